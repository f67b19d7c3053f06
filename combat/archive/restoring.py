"""Makes a new campaign of a file that `reading` has passed: all of it, or nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from django.db.models import JSONField, Model
from psycopg import sql
from psycopg.types.json import Jsonb

from campaign.changes import touch
from campaign.models import Campaign
from campaign.services.names import unused_name
from combat.archive import layout
from combat.archive.changes import with_states
from combat.archive.layout import CampaignFile, FightRow, Progress, Row, columns, damaged, lists, references
from combat.archive.upgrading import bring_up_to_date
from combat.engine.model import codec, packing
from combat.models import Encounter, FightSetup, Line, Step

BROKEN_CONSTRAINTS = {
    "one_character_a_name": ("Its characters", "two have the same name"),
    "one_item_a_name": ("Its items", "two have the same name"),
    "one_item_a_place": ("Its characters", "one has two items in the same place"),
    "one_action_a_name": ("Its powers", "two have the same name"),
    "one_condition_a_name": ("Its conditions", "two have the same name"),
    "one_portrait_a_name": ("Its characters", "one has two portraits for the same name"),
    "one_hold_a_sheet": ("Its fights", "a character is in two at once"),
}
# The driver keeps in memory what PostgreSQL has not yet taken, so one COPY carries no more than this.
BYTES_A_COPY = 4 * 1024 * 1024


def restore(file: CampaignFile, owner: User, *, progress: Progress = layout.unwatched) -> Campaign:
    try:
        with transaction.atomic():
            campaign = _Restorer(file, progress).campaign(owner)
            bring_up_to_date(campaign, file.version)
            touch(campaign.pk)
            return campaign
    except IntegrityError as error:
        constraint = error.__cause__.diag.constraint_name  # type: ignore[union-attr]
        raise damaged(*BROKEN_CONSTRAINTS.get(constraint, ("Its rows", f"they break {constraint}"))) from None


class _Restorer:
    """Ids are drawn first, so rows can point at each other in any order: foreign keys wait for the commit."""

    def __init__(self, file: CampaignFile, progress: Progress) -> None:
        self.file, self.progress = file, progress
        self.ids = {
            kind.model: _new_ids(kind.model, len(getattr(file, name)))
            for name, kind in lists(CampaignFile).items()
        }
        self.instances: defaultdict[type[Model], list[Model]] = defaultdict(list)
        self.steps, self.steps_saved = sum(len(fight.steps) for fight in file.fights), 0

    def campaign(self, owner: User) -> Campaign:
        campaign: Campaign = self.build("The campaign", self.file, owner=owner)
        own = Campaign.kept.filter(storytellers=owner).values_list("name", flat=True)
        campaign.name = unused_name(campaign.name, own)
        campaign.save()
        campaign.storytellers.add(owner)
        for name, kind in lists(CampaignFile).items():
            for pk, row in zip(self.ids[kind.model], getattr(self.file, name), strict=True):
                self.add(row, pk, campaign.pk)
        for model, instances in self.instances.items():
            fields = [field for field in model._meta.fields if model in self.ids or not field.primary_key]
            rows = ([_stored(field, instance) for field in fields] for instance in instances)
            _copy(model, [str(field.column) for field in fields], rows)
        for pk, fight in zip(self.ids[Encounter], self.file.fights, strict=True):
            self.save_history(fight, pk)
        return campaign

    def add(self, row: Row, pk: int, campaign_id: int) -> None:
        """A row of one of the campaign's lists, and the rows of its own."""
        kind, where = type(row), layout.title(row)
        self.instances[kind.model].append(self.build(where, row, pk=pk, campaign_id=campaign_id))
        for name, inner in lists(kind).items():
            if inner not in layout.HISTORY:
                parent = {layout.parent_key(kind, inner): pk}
                self.instances[inner.model] += [
                    self.build(where, one, **parent) for one in getattr(row, name)
                ]

    def build(self, where: str, row: Row, **given: Any) -> Any:
        values = {name: getattr(row, name) for name in columns(type(row))}
        for name, model in references(type(row)).items():
            place = values.pop(name)
            values[f"{name}_id"] = None if place is None else self.ids[model][place]
        instance = row.model(**values, **given)
        _check_fields(where, instance)
        return instance

    def save_history(self, fight: FightRow, pk: int) -> None:
        names = [name for name in columns(layout.StepRow) if name not in ("state", "command")]
        packer = packing.Packer()

        def steps() -> Iterator[list[Any]]:
            for step, state in with_states(fight.steps):
                self.steps_saved += 1
                self.progress("Saving", self.steps_saved / self.steps)
                today, command = codec.load_fight(state), step.command and codec.upgrade_command(step.command)
                yield [pk, "", packer.pack(today), command, *(getattr(step, name) for name in names)]

        _copy(Step, ["encounter_id", "request_key", "state", "command", *names], steps())
        FightSetup.objects.bulk_create(
            FightSetup(encounter_id=pk, key=key, text=text) for key, text in packer.texts.items()
        )
        line_names = columns(layout.LineRow)
        lines = ([pk, *(getattr(line, name) for name in line_names)] for line in fight.lines)
        _copy(Line, ["encounter_id", *line_names], lines)


def _check_fields(where: str, instance: Model) -> None:
    """Holds a row to what its form would: lengths, ranges and choices."""
    # A form takes an empty list for a blank, but it is as good a value as any.
    unchecked = [
        field.name
        for field in instance._meta.fields
        if field.is_relation or (isinstance(field, JSONField) and not getattr(instance, field.name))
    ]
    try:
        instance.clean_fields(exclude=unchecked)
    except ValidationError as error:
        name, problems = next(iter(error.message_dict.items()))
        raise damaged(f"{where}, {name}", problems[0]) from None


def _stored(field: Any, instance: Model) -> Any:
    value = getattr(instance, field.attname)
    if isinstance(field, JSONField) and not (value is None and field.null):
        return Jsonb(value)
    return value


def _new_ids(model: type[Model], count: int) -> list[int]:
    with connection.cursor() as cursor:
        query = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
        cursor.execute(query, [model._meta.db_table, count])
        return [pk for (pk,) in cursor.fetchall()]


def _copy(model: type[Model], names: list[str], rows: Iterable[Sequence[Any]]) -> None:
    """COPY keeps each row's own time, which the ORM would overwrite, and a long history goes in quickly."""
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(
        sql.Identifier(model._meta.db_table), sql.SQL(", ").join(map(sql.Identifier, names))
    )
    for batch in _batches(rows):
        with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
            for row in batch:
                copy.write_row(row)


def _batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) for value in row if isinstance(value, str | bytes))
        if size >= BYTES_A_COPY:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
