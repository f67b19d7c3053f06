"""Bringing sheets into a fight, and a fight into or out of the trash."""

from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from msgspec.structs import replace

from campaign import nights
from campaign.changes import touch
from campaign.models import NAME_LENGTH, Campaign, Character
from combat.engine import apply
from combat.engine.catalog import links
from combat.engine.catalog.schema import Catalog
from combat.engine.model.commands import Command, Edit, Join, Leave
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.models import Encounter, Entrant, Ground, Participant
from combat.services import copies, holds, new_fighters, sheets, writing
from combat.services.new_fighters import NewFighters
from equipment.models import Item
from equipment.services.powers import catalog_of

# What a fight in the trash remembers of each sheet, to tell on its return what happened meanwhile.
WATCHED = ("track", "blood", "willpower", "conditions")


def opening(encounter: Encounter, campaign: Campaign | None = None, without: Collection[str] = ()) -> Fight:
    """The state that a prepared fight would start from, under this campaign's rules. Nothing is stored.

    `without` names rules that always apply, and here do not.
    """
    entrants = _entrants(encounter)
    characters = Character.kept.prefetch_related("gear__item").in_bulk(new_fighters.sheet_ids(entrants))
    entering = new_fighters.from_roster(entrants, characters)
    return _first_state(campaign or encounter.campaign, entering, without=without)


def start(encounter_id: int, *, informal: bool = False) -> None:
    """Copy in the roster's sheets and gear as they are now. A second start does nothing."""
    with writing.locked(encounter_id) as encounter:
        if encounter.status != Encounter.Status.PREPARED:
            return
        entering = _enlist(encounter, _entrants(encounter), [], {})
        fight = _first_state(encounter.campaign, entering, informal=informal)
        writing.begin(encounter, fight)
        copies.keep_items(encounter, fight.items)
        holds.hold(encounter, fight.fighters)
        encounter.status, encounter.started_at = Encounter.Status.RUNNING, timezone.now()
        encounter.save()


def enlist(encounter: Encounter, entrants: Sequence[Entrant], already: Iterable[Fighter]) -> Join:
    """The command that brings these into a running fight. The caller holds the encounter's lock."""
    fight = writing.state_of(encounter)
    joining = _enlist(encounter, entrants, already, _item_names(encounter, fight)).join
    catalog = catalog_of(encounter.campaign_id)
    reached = links.within_reach(catalog, [fighter.traits for fighter in joining.fighters])
    had = set(map(links.link_to, fight.catalog.definitions))
    # What needs no dots is the fight's already, or is offered to it.
    needed = links.with_all_named(catalog, set(reached) - set(links.within_reach(catalog, []))).definitions
    joining.catalog = Catalog.of(*(each for each in needed if links.link_to(each) not in had)) or None
    if joining.catalog:
        named = Item.objects.filter(
            campaign=encounter.campaign_id, name__in=links.items_named(joining.catalog)
        )
        joining.items += map(sheets.item_of, named)
    return joining


def remember_sides(entrants: Iterable[Entrant]) -> None:
    """An NPC stands in the next roster where they stood in this one."""
    for side in Character.Side.values:
        standing = [entrant.character_id for entrant in entrants if entrant.side == side]
        Character.objects.filter(pk__in=standing).exclude(role=Character.Role.PLAYER).update(side=side)


def follow_role(character: Character, was: str) -> None:
    """Bring prepared fights into line with a sheet's new role."""
    if character.role == was:
        return
    lines = Entrant.objects.filter(character=character, encounter__status=Encounter.Status.PREPARED)
    if character.role != Character.Role.TEMPLATE:
        lines.update(count=1)
    if character.role == Character.Role.PLAYER:
        lines.update(side=Character.Side.COTERIE, hidden=False)
    elif was == Character.Role.PLAYER:
        lines.update(side=character.side)


@transaction.atomic
def copy(encounter: Encounter) -> Encounter:
    """A prepared fight with the same roster, and the same ground drawn."""
    name = f"{encounter.name[: NAME_LENGTH - 7]} (copy)"
    twin = Encounter.objects.create(
        campaign=encounter.campaign, name=name, sketch=encounter.sketch | {"tokens": {}}
    )
    for ground in Ground.objects.filter(encounter=encounter):
        Ground.objects.create(encounter=twin, image=ground.image)
    entrants = list(encounter.entrants.all())
    for entrant in entrants:
        entrant.pk, entrant.encounter = None, twin
    Entrant.objects.bulk_create(entrants)
    return twin


def trash(encounter: Encounter) -> None:
    """Its sheets are free again, as they were before the fight."""
    with writing.locked(encounter.pk) as fresh:
        for participant in fresh.parts.filter(held=True).select_related("character"):
            # So that taking the fight back can tell what has happened to the sheet meanwhile.
            sheet = nights.vitals_of(sheets.fighter_of(participant.character, participant.fighter))
            participant.overwritten = {name: getattr(sheet, name) for name in WATCHED}
            participant.save(update_fields=["overwritten"])
        holds.hold(fresh, ())
        fresh.deleted_at = encounter.deleted_at = timezone.now()
        fresh.save(update_fields=["deleted_at"])


@transaction.atomic
def take_back(encounter: Encounter) -> list[str]:
    """Returns the names of those whose sheets changed meanwhile. The fight takes those changes too."""
    fresh = Encounter.objects.select_for_update(no_key=True).get(pk=encounter.pk)
    trashed_at, encounter.deleted_at = fresh.deleted_at, None
    Encounter.objects.filter(pk=fresh.pk).update(deleted_at=None)
    changed = []
    if fresh.status == Encounter.Status.RUNNING and trashed_at:
        fight = writing.state_of(fresh)
        holds.hold(fresh, fight.fighters)
        for participant in fresh.parts.filter(held=True, character__edited_at__gte=trashed_at).order_by("pk"):
            fighter = fight.fighters[participant.fighter]
            if edit := _meanwhile(fighter, participant):
                _catch_up(fresh, fighter, edit)
                changed.append(fighter.name)
    touch(fresh.campaign_id)
    return changed


def _meanwhile(fighter: Fighter, participant: Participant) -> Edit | None:
    """What has happened to a sheet since its fight was trashed, added to what the fight did."""
    now = nights.vitals_of(sheets.fighter_of(participant.character, ""))
    was = replace(
        now, **{name: participant.overwritten[name] for name in WATCHED if name in participant.overwritten}
    )
    if was == now:
        return None
    before = nights.vitals_of(fighter)
    after = nights.carry_over(fighter, before, was, now)
    edit = Edit(
        target=fighter.id,
        track=after.track,
        blood=min(after.blood, fighter.blood_pool),
        willpower=after.willpower,
        add=[name for name in after.conditions if name not in before.conditions],
        remove=[name for name in before.conditions if name not in after.conditions],
    )
    same = (edit.track, edit.blood, edit.willpower) == (before.track, before.blood, before.willpower)
    return None if same and not edit.add and not edit.remove else edit


def _catch_up(encounter: Encounter, fighter: Fighter, edit: Edit) -> None:
    """The engine edits only those who are present, so a leaver comes back for as long as it takes."""

    def submit(command: Command) -> None:
        writing.submit(encounter.pk, lambda *_: command)

    if fighter.gone:
        submit(Leave(target=fighter.id, back=True))
    submit(edit)
    if fighter.gone:
        submit(Leave(target=fighter.id))


def _entrants(encounter: Encounter) -> list[Entrant]:
    entrants = list(encounter.entrants.filter(character__deleted_at=None).select_related("horse"))
    for entrant in entrants:
        if entrant.horse and entrant.horse.deleted_at:
            entrant.horse = None
    return entrants


def _enlist(
    encounter: Encounter, entrants: Sequence[Entrant], already: Iterable[Fighter], item_names: dict[str, str]
) -> NewFighters:
    characters = {each.pk: each for each in holds.lock(new_fighters.sheet_ids(entrants))}
    holds.check_free([each for each in characters.values() if each.role != Character.Role.TEMPLATE])
    entering = new_fighters.from_roster(entrants, characters, already, item_names)
    Participant.objects.bulk_create(
        Participant(encounter=encounter, character_id=character_id, fighter=fighter, held=False)
        for character_id, fighter in entering.parts.items()
    )
    copies.keep(encounter, entering.copies)
    remember_sides(entrants)
    return entering


def _item_names(encounter: Encounter, fight: Fight) -> dict[str, str]:
    """By its name in the table, what the fight calls each item: a new name may not have been applied yet."""
    table = dict(Item.objects.filter(campaign=encounter.campaign_id).values_list("pk", "name"))
    names = copies.of(encounter).names(fight.items, table)
    return {table[row]: name for row, name in names.items()}


def _first_state(
    campaign: Campaign, entering: NewFighters, *, informal: bool = False, without: Collection[str] = ()
) -> Fight:
    catalog = catalog_of(campaign.pk)
    lifted = [replace(rule, always=None) for rule in catalog.standing_rules if rule.name in without]
    needed = links.needed(
        Catalog.of(*catalog.definitions, *lifted), [each.traits for each in entering.join.fighters]
    )
    uncarried = Item.objects.filter(
        ~Q(innate="") | Q(name__in=links.items_named(needed)), campaign=campaign.pk
    )
    return apply.start(
        campaign.rules,
        entering.join.fighters,
        [*map(sheets.item_of, uncarried), *entering.join.items],
        informal=informal,
        catalog=needed,
        house_rules=sheets.rule_sheet_of(campaign),
    )
