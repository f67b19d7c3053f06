"""The fight's hand-written SQL. It runs at every step, where building a query costs more than running it."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec
import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField
from django.utils import timezone

from campaign.changes import CHANNEL
from combat.models import Encounter


def rows(sql: str, parameters: Any) -> list[Any]:
    """Django's cursors bind on the client, so PostgreSQL plans each query anew. This one is prepared."""
    connection = connections[DEFAULT_DB_ALIAS]
    connection.ensure_connection()
    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with connection.wrap_database_errors, wrap(psycopg.Cursor(connection.connection)) as cursor:  # type: ignore[arg-type]
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


class SignedIn(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str


def campaign_if_storyteller(fight_id: int, who: SignedIn) -> int | None:
    """Who may open a fight: its campaign's Storyteller, still signed in, while neither is in the trash."""
    query = """
        SELECT c.id FROM combat_encounter e
        JOIN campaign_campaign c ON c.id = e.campaign_id AND c.deleted_at IS NULL
        JOIN campaign_campaign_storytellers s ON s.campaign_id = c.id
        JOIN auth_user u ON u.id = s.user_id AND u.is_active
        WHERE e.id = %s AND e.deleted_at IS NULL
          AND EXISTS (SELECT FROM django_session WHERE expire_date > %s AND session_key = %s)
          AND u.id = %s AND u.password = %s
    """
    return next((campaign_id for (campaign_id,) in rows(query, [fight_id, timezone.now(), *who])), None)


# Writing


def lock(encounter_id: int) -> Encounter | None:
    """Locks the row, and tells the screens. They hear of it only if the transaction commits."""
    fields = Encounter._meta.concrete_fields
    query = f"""
        SELECT {", ".join(field.attname for field in fields)}, pg_notify(%s, campaign_id::text)
        FROM combat_encounter WHERE id = %s AND deleted_at IS NULL FOR NO KEY UPDATE
    """
    for *row, _ in rows(query, [CHANNEL, encounter_id]):
        values = [
            json.loads(value) if isinstance(field, JSONField) else value
            for field, value in zip(fields, row, strict=True)
        ]
        return Encounter.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)
    return None


class Head(NamedTuple):
    state: str
    action: int
    # The request key has been applied before.
    key_is_used: bool
    # JSON: the standing orders of seated players, by fighter. None if nobody has any.
    orders: str | None


def head(encounter: Encounter, key: str) -> Head:
    query = """
        SELECT state, action, EXISTS (
            SELECT FROM combat_step
            WHERE encounter_id = %(id)s AND request_key = %(key)s AND request_key <> ''), (
            SELECT json_object_agg(fighter, orders)::text FROM combat_participant p
            JOIN campaign_character sheet ON sheet.id = p.character_id AND orders <> '{}'
            JOIN campaign_seat seat ON seat.character_id = sheet.id
            WHERE encounter_id = %(id)s AND held)
        FROM combat_step WHERE encounter_id = %(id)s AND number = %(head)s
    """
    [row] = rows(query, {"id": encounter.pk, "head": encounter.head, "key": key})
    return Head(*row)


class NewStep(NamedTuple):
    number: int
    parent: int
    action: int
    command: str
    state: str
    request_key: str


class NewLine(NamedTuple):
    step: int
    action: int
    round: int
    kind: str
    public: bool
    held: bool
    entry: str


def store(encounter: Encounter, steps: Sequence[NewStep], lines: Sequence[NewLine]) -> None:
    """New steps, their lines and the encounter's new head, in one trip to the database."""
    # One JSON value is far quicker to send than an array for each column.
    query = """
        WITH steps AS (
            INSERT INTO combat_step
                (encounter_id, undone, created_at, number, parent, action, command, state, request_key)
            SELECT %(id)s, false, %(now)s, * FROM json_to_recordset(%(steps)s::json)
                AS (number int, parent int, action int, command text, state text, request_key text)
        ), lines AS (
            INSERT INTO combat_line
                (encounter_id, undone, created_at, step, action, round, kind, public, held, entry)
            SELECT %(id)s, false, %(now)s, * FROM json_to_recordset(%(lines)s::json)
                AS (step int, action int, round int, kind text, public bool, held bool, entry text)
        )
        UPDATE combat_encounter
        SET revision = %(revision)s, head = %(head)s, redo = %(redo)s::jsonb, status = %(status)s,
            closed_at = %(closed_at)s
        WHERE id = %(id)s RETURNING id
    """
    values = {
        "id": encounter.pk,
        "now": timezone.now(),
        "steps": msgspec.json.encode([step._asdict() for step in steps]).decode(),
        "lines": msgspec.json.encode([line._asdict() for line in lines]).decode(),
        "revision": encounter.revision,
        "head": encounter.head,
        "redo": json.dumps(encounter.redo),
        "status": str(encounter.status),
        "closed_at": encounter.closed_at,
    }
    rows(query, values)


# Drawing


class FightRow(NamedTuple):
    """All that a scene is made from."""

    id: int
    name: str
    running: bool
    revision: int
    head: int
    can_redo: bool
    # These three are JSON. `participants` pairs each character with a fighter.
    sketch: str
    drafts: str
    participants: str
    state: str


class CampaignRow(NamedTuple):
    name: str
    change_mark: str
    # Running fights, the latest first; then closed ones.
    fights: list[FightRow]


def campaign(campaign_id: int, also: Collection[int]) -> CampaignRow | None:
    """With its running fights, the last one closed, and those whose ids are in `also`."""
    query = """
        SELECT c.name, c.change_mark,
               e.id, e.name, e.status = 'running', e.revision, e.head, e.redo <> '[]',
               e.sketch::text, e.drafts::text,
               (SELECT coalesce(json_agg(json_build_array(character_id, fighter) ORDER BY id), '[]')::text
                FROM combat_participant WHERE encounter_id = e.id),
               (SELECT state FROM combat_step WHERE encounter_id = e.id AND number = e.head)
        FROM campaign_campaign c
        LEFT JOIN combat_encounter e
          ON e.campaign_id = c.id AND e.deleted_at IS NULL AND e.head > 0
         AND (e.status = 'running' OR e.id = ANY(%(also)s) OR e.id = (
              SELECT id FROM combat_encounter
              WHERE campaign_id = c.id AND status = 'closed' AND deleted_at IS NULL
              ORDER BY closed_at DESC LIMIT 1))
        WHERE c.id = %(campaign)s AND c.deleted_at IS NULL
        ORDER BY e.status = 'running' DESC, coalesce(e.closed_at, e.started_at) DESC
    """
    found = rows(query, {"campaign": campaign_id, "also": list(also) or [0]})
    if not found:
        return None
    name, change_mark, *_ = found[0]
    fights = [FightRow(*fight) for _name, _change_mark, *fight in found]
    return CampaignRow(name, change_mark, [fight for fight in fights if fight.id])


def opening_state(fight_id: int, head: int, round: int) -> str:
    """As that round began. The reader may be behind an undo, so an undone opening serves if need be."""
    query = """
        SELECT state FROM combat_step WHERE encounter_id = %(id)s AND number = coalesce((
            SELECT step FROM combat_line
            WHERE encounter_id = %(id)s AND round = %(round)s AND kind = 'round' AND step <= %(head)s
            ORDER BY undone, step DESC LIMIT 1), 1)
    """
    [(stored,)] = rows(query, {"id": fight_id, "head": head, "round": round})
    return str(stored)


class Logged(NamedTuple):
    action: int
    undone: bool
    # Still waiting for its round's synopsis.
    held: bool
    # In the Storyteller's list: the whole table has seen it happen in this round.
    shown: bool
    # As stored, which is also what its rendering is cached by.
    entry: str
    at: int


# The Storyteller has the whole current round, and at least this many lines.
STORYTELLERS_LINES = 50
PLAYERS_LINES = 14


def log(fight_id: int, revision: int, round: int, told: int) -> dict[str, list[Logged]]:
    """`all` is the Storyteller's; `public` and `synopsis` are what players may have. Oldest first."""
    # With the FILTER in its WHERE, a database with no statistics yet would count by reading the whole fight.
    query = f"""
        SELECT list, action, undone, held, shown, entry, date_part('epoch', created_at)::bigint FROM (
          (SELECT 'all' AS list, step, id, action, undone, held AND round > %(told)s AS held,
                  round = %(round)s AND public AND NOT held AND NOT undone AS shown, entry, created_at
           FROM combat_line WHERE encounter_id = %(id)s AND step <= %(revision)s
           ORDER BY step DESC, id DESC LIMIT greatest({STORYTELLERS_LINES}, (
               SELECT count(*) FILTER (WHERE step <= %(revision)s) FROM combat_line
               WHERE encounter_id = %(id)s AND round >= %(round)s)))
          UNION ALL
          (SELECT 'public', step, id, action, undone, false, false, entry, created_at
           FROM combat_line WHERE encounter_id = %(id)s AND step <= %(revision)s AND public
             AND NOT (held AND (undone OR round > %(told)s))
           ORDER BY step DESC, id DESC LIMIT {PLAYERS_LINES})
          UNION ALL
          (SELECT 'synopsis', step, id, action, undone, false, false, entry, created_at
           FROM combat_line
           WHERE encounter_id = %(id)s AND round = %(told)s AND kind = 'synopsis' AND NOT undone)
        ) AS line ORDER BY step, id
    """
    found: dict[str, list[Logged]] = {"all": [], "public": [], "synopsis": []}
    for which, *line in rows(query, {"id": fight_id, "revision": revision, "round": round, "told": told}):
        found[which].append(Logged(*line))
    return found
