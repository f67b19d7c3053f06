"""The phones. All that is drawn here comes from `engine.view`."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight
from combat.engine.turns import declarations
from combat.engine.visibility import view
from combat.engine.visibility.sight import now_playing
from combat.screens import closed, diagram, faces, lineup, log, player_cards
from combat.screens.fragments import as_html, fragment, fresh
from combat.screens.loading import LoadedCampaign, Scene, entry_of
from combat.screens.status import header, status_of
from combat.services import players
from combat.sql import Logged

ACTIONS = ("attack", "act", "use", "pass", "guard", "escape", "extinguish", "drink", "pick_up")


@dataclass(frozen=True)
class Common:
    """What is the same on every phone."""

    order: SafeString
    log: SafeString
    synopsis: SafeString
    declared: list[str]
    # When the players last saw something happen.
    since: int


def common(scene: Scene) -> Common:
    table, lines = scene.table, scene.lines["public"]
    told = [view.said(entry_of(line.entry), table.told) for line in scene.lines["synopsis"]]
    return Common(
        faces.filled(lineup.public(table), scene, storyteller=False),
        log.public(lines, table.told),
        fragment("player/synopsis", told=told[-1] if told else None, fresh=_just_told(table, lines)),
        _declared(scene) if declarations.declarer(table) else [],
        lines[-1].at if lines else 0,
    )


def _declared(scene: Scene) -> list[str]:
    said = (view.said(each, scene.table.told) for each in scene.round_entries if each.kind == "declare")
    return [each.text for each in said if each]


def idle(campaign: LoadedCampaign, character_id: int) -> SafeString:
    return fresh("player/idle", campaign=campaign.name, vitals=_at_rest(campaign, character_id))


def _at_rest(campaign: LoadedCampaign, character_id: int) -> SafeString | None:
    sheet = campaign.snapshot.sheets.get(character_id)
    return player_cards.vitals(sheet) if sheet else None


def screen(campaign: LoadedCampaign, scene: Scene, shared: Common, character_id: int) -> SafeString:
    who = scene.participants.get(character_id)
    who = who and now_playing(scene.fight, who)
    known = view.for_player(scene.fight, scene.table, who)
    own = known.fighters.get(who or "")
    status = status_of(known, own, shared.since)
    title = " · ".join(filter(None, [status["cue"], scene.name]))
    heading = header("player/status", status, name=scene.name)
    sketch = scene.running and scene.sketch.shown and diagram.public(scene, known, own)
    # A running fight has the wounds and blood of all who joined it. Otherwise the sheet has them.
    joined = scene.running and who in scene.fight.fighters
    left = who and joined and not own and players.own_view(scene.fight, who).fighters.get(who)
    vitals = own and player_cards.vitals(own, known) if joined else _at_rest(campaign, character_id)
    return fragment(
        "player/screen",
        fight_id=as_html(scene.id if scene.running else ""),
        left=bool(left),
        title=title,
        cue=status["cue"],
        fighting=bool(own) and scene.running,
        watching=not own and scene.running,
        status=heading,
        vitals=player_cards.vitals(left) if left else vitals,
        blood=own and scene.running and player_cards.blood(known, own),
        kit=own and scene.running and player_cards.kit(known, own),
        cards=own and scene.running and player_cards.cards(known, own, shared.declared),
        sketch=sketch,
        aftermath="" if scene.running else closed.for_players(scene, who),
        synopsis=shared.synopsis,
        log=shared.log,
        order=shared.order if scene.running else "",
    )


def _just_told(table: Fight, lines: list[Logged]) -> bool:
    """The last synopsis stays open until someone is seen to act, as a fixed order rolls no initiative."""
    if table.phase in ("initiative", "over") or table.informal:
        return True
    for line in reversed(lines):
        kind = entry_of(line.entry).kind
        if not line.undone and kind in ("round", *ACTIONS):
            return kind == "round"
    return not lines
