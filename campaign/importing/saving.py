"""Plans and saves an import of characters. A name that the campaign already has is that sheet, updated."""

import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import dataclass
from itertools import count

from django.core.exceptions import ValidationError
from django.db import IntegrityError

from campaign.changes import touch
from campaign.importing import cells, combatants
from campaign.importing.changes import ASSUMED, CLASH, Change, first_fault
from campaign.importing.details import Piece, as_lines, merged
from campaign.importing.drafts import Draft, label, usual_blood
from campaign.importing.facts import LOOSE, UNREAD, Fact
from campaign.importing.files import CONTROL, Unreadable, quoted
from campaign.importing.gear import Armory, Kit, Notes
from campaign.importing.kinds import likeliest_kind
from campaign.importing.phrases import RATED
from campaign.importing.stat_blocks import take_facts
from campaign.models import NOTES_LENGTH, Campaign, Character
from campaign.services.names import name_key, tidy_name, unused_name
from campaign.services.sheet_values import NEW_TRAITS
from combat.engine import traits
from combat.services.roster import follow_role
from equipment.models import Gear, Item

# While a fight holds a sheet, these are the fight's to write.
HELD_FIELDS = ("blood", "willpower", "track", "conditions", "role")
MOST_NAMESAKES = 100
MOST_HUMANITY = 10
WRITTEN_FIELDS = [
    field.name for field in Character._meta.fields if field.name not in ("id", "campaign", "deleted_at")
]


@dataclass
class SheetChange(Change):
    sheet: Character
    kit: Kit
    draft: Draft
    # The lines of the file that a remark speaks of.
    marked: set[int]

    @property
    def questions(self) -> list[str]:
        """For a terminal, which cannot ask: each with the answer that stands."""
        asked = [
            f"Is {label(meaning)} {' or '.join(map(str, choices))}? It was taken as {choices[0]}."
            for meaning, choices in self.draft.doubts.items()
        ]
        if self.draft.may_join:
            asked.append(f"Is this ({self.draft.place.lower()}) a new character? It was taken as one.")
        return asked


def plan_characters(
    drafts: Sequence[Draft],
    campaign: Campaign | None,
    *,
    role: str = "",
    items: Iterable[Item] = (),
    own_traits: Sequence[str] = (),
    lock: bool = False,
) -> list[SheetChange]:
    """With no campaign every sheet is new, `items` and `own_traits` stand in, and no database is needed."""
    existing: dict[str, Character] = {}
    held: set[int] = set()
    kits: dict[int, Kit] = {}
    if campaign:
        sheets = Character.kept.filter(campaign=campaign)
        # The lock comes first, so that no fight can take a hold once the holds have been read.
        found = list(sheets.select_for_update(no_key=True) if lock else sheets)
        existing = dict(zip(map(name_key, _told_apart([sheet.name for sheet in found])), found, strict=True))
        held = set(sheets.filter(parts__held=True).values_list("pk", flat=True))
        kits = combatants.kits_of(sheets)
        items, own_traits = campaign.items.all(), campaign.own_traits
    armory = Armory(items)
    changes = []
    for draft, name in zip(drafts, _names(drafts, existing), strict=True):
        old = existing.get(name_key(name))
        sheet = copy(old) if old else Character(name=name, role=role or draft.usual_role)
        draft = _settled(draft, armory, sheet)
        remarks = _fill(sheet, draft, old, held=sheet.pk in held)
        if not draft.name:
            remarks.insert(0, "It has no name.")
        elif name != draft.name:
            remarks.insert(0, f"{quoted(draft.name)} is in the file twice, so this one is numbered.")
        kept = [Piece(*piece) for piece in draft.kept]
        notes = _own_traits(sheet, draft, own_traits, kept)
        kit = armory.kit(draft, kits.get(sheet.pk, {}), notes, kept)
        if kept and "details" not in draft.fields:
            _add_details(sheet, kept, remarks)
        notes = sorted([*draft.unread, *notes], key=lambda note: note[0])
        remarks += [f"Line {line}: {text}" if line else text for line, text in notes]
        if old:
            before = combatants.whole_sheet(old, kits.get(old.pk, {}))
            lines = combatants.differences(before, combatants.whole_sheet(sheet, kit))
        else:
            lines = combatants.summary(sheet, kit)
        marked = {line for line, _ in notes if line}
        changes.append(SheetChange(sheet.name, not old, lines, remarks, sheet, kit, draft, marked))
    return changes


def _settled(draft: Draft, armory: Armory, sheet: Character) -> Draft:
    """ "Gen 10 gladius" is a rating and a weapon. In "Melee 3 or so" the rating is only asked about."""
    if not draft.unsure:
        return draft
    draft = deepcopy(draft)
    unsure, draft.unsure = draft.unsure, []
    for line, meaning, rating, rest, phrase in unsure:
        if armory.has(rest):
            take_facts(draft, [(line, Fact(meaning, rating)), (line, Fact(LOOSE, rest))])
            continue
        if (line, phrase, "") not in draft.kept:
            take_facts(draft, [(line, Fact(UNREAD, phrase))])
        if meaning in traits.TRAITS and meaning not in draft.traits:
            standing = traits.with_defaults(sheet.traits if sheet.pk else NEW_TRAITS).get(meaning, 0)
            with suppress(ValueError):
                if (dots := cells.dots(rating.partition(" (")[0], traits.MOST_DOTS)) != standing:
                    draft.doubts[meaning] = [standing, dots]
    return draft


def _add_details(sheet: Character, kept: list[Piece], remarks: list[str]) -> None:
    details = merged(sheet.details, [unicodedata.normalize("NFC", line) for line in as_lines(kept)])
    if len(details) > NOTES_LENGTH:
        remarks.append(f"Its details are cut short at {NOTES_LENGTH:,} characters.")
    sheet.details = CONTROL.sub(" ", details[:NOTES_LENGTH]).strip()


def _told_apart(names: Sequence[str]) -> list[str]:
    """Namesakes are numbered in their order, in a campaign as in its export, so that the two match."""
    taken, seen, apart = set(names), set(), []
    for name in names:
        if name and name_key(name) in seen:
            if len(taken) - len(set(names)) >= MOST_NAMESAKES:
                raise Unreadable(f"{quoted(name)} is in the file twice, as are over {MOST_NAMESAKES} more.")
            name = unused_name(tidy_name(name), taken)
            taken.add(name)
        seen.add(name_key(name))
        apart.append(name)
    return apart


def _names(drafts: Sequence[Draft], existing: Iterable[str]) -> list[str]:
    names = _told_apart([draft.name for draft in drafts])
    taken = {*map(name_key, names), *existing}
    spare = (f"Unnamed {number}" if number > 1 else "Unnamed" for number in count(1))
    return [name or next(other for other in spare if name_key(other) not in taken) for name in names]


def _fill(sheet: Character, draft: Draft, old: Character | None, *, held: bool) -> list[str]:
    """Put the draft on the sheet, and return what is to be said about that."""
    remarks = [*draft.remarks]
    for field, value in draft.fields.items():
        if field != "name":
            setattr(sheet, field, value)
    sheet.traits = combatants.dots_of(sheet.traits | draft.traits)
    sheet.specialties = {name: text for name, text in (sheet.specialties | draft.specialties).items() if text}
    if not old:
        _assume(sheet, draft, remarks)
    remarks += _against_its_kind(sheet, draft, old or Character())
    if sheet.kind in ("mortal", "animal") and draft.fields.get("blood_pool") and not draft.usual_kind:
        # The books give the living a blood pool, which is what can be drunk from them.
        sheet.blood_pool = sheet.blood = sheet.blood_per_round = None
        remarks.append(f"Its blood pool of {draft.fields['blood_pool']} is not used: the living spend none.")
    remarks += _beyond_reach(sheet, draft) if not old or old.traits != sheet.traits else []
    _settle_pools(sheet, old or Character(), remarks)
    if old and held:
        if any(getattr(sheet, field) != getattr(old, field) for field in HELD_FIELDS):
            remarks.append("A running fight holds this sheet, so its wounds, blood, Willpower and role stay.")
        for field in HELD_FIELDS:
            setattr(sheet, field, getattr(old, field))
    if sheet.health_track and len(sheet.track) > len(sheet.health_track) + 1 and not held:
        sheet.track = sheet.track[: len(sheet.health_track) + 1]
        remarks.append(f"It has more wounds than boxes; the worst {len(sheet.track)} were kept.")
    try:
        sheet.clean_fields(exclude=["campaign"])
    except ValidationError as error:
        field, cause = first_fault(error)
        raise Unreadable(f"{draft.place}, {field}: {cause}") from None
    return remarks


def _assume(sheet: Character, draft: Draft, remarks: list[str]) -> None:
    """What a new sheet needs and the file leaves out."""
    if "kind" not in draft.fields:
        sheet.kind, why = (
            (draft.usual_kind, "the file does not say") if draft.usual_kind else likeliest_kind(draft)
        )
        remarks.append(f"Assumed to be {_a(sheet.kind)}: {why}.")
    usual = {
        trait: dots for trait, dots in traits.with_defaults(NEW_TRAITS).items() if trait not in draft.traits
    }
    sheet.traits = combatants.dots_of(sheet.traits | usual)
    assumed = [f"{label(trait)} {dots}" for trait, dots in usual.items()]
    if "willpower_rating" not in draft.fields:
        assumed.append(f"Willpower {sheet.willpower_rating}")
    if sheet.kind == Character.Kind.VAMPIRE and "generation" not in draft.fields:
        assumed.append(f"the {cells.ordinal(sheet.generation)} generation")
    if assumed:
        remarks.append(f"{ASSUMED}as on a new sheet: {', '.join(assumed)}.")


def _against_its_kind(sheet: Character, draft: Draft, old: Character) -> list[str]:
    """A generation or a clan beside another kind may be a domitor's, or the kind may be a servant's."""
    is_as_before = all(getattr(old, name) == getattr(sheet, name) for name in ("kind", "clan", "generation"))
    # Our own export gives every kind a generation.
    if sheet.kind == Character.Kind.VAMPIRE or draft.usual_kind or is_as_before:
        return []
    given = [f"the {cells.ordinal(sheet.generation)} generation"] if "generation" in draft.fields else []
    given += [f"the clan {sheet.clan}"] if draft.fields.get("clan") else []
    told = f"It is {_a(sheet.kind)}, but is given {' and '.join(given)}. If it is a vampire, change its kind."
    return [told] if given else []


def _a(kind: str) -> str:
    return f"{'an' if kind == 'animal' else 'a'} {kind}"


def _beyond_reach(sheet: Character, draft: Draft) -> list[str]:
    """A beast may be of any strength. In anyone else such a rating is often a dice pool, or a slip."""
    most = sheet.trait_maximum or traits.limits(sheet.kind, sheet.generation).trait_maximum
    high = [
        f"{label(trait)} {dots}"
        for trait, dots in draft.traits.items()
        if dots > (MOST_HUMANITY if trait == "humanity" else most)
    ]
    is_beast = sheet.kind == Character.Kind.ANIMAL
    return [f"Higher than the rules allow it: {', '.join(high)}."] if high and not is_beast else []


def _own_traits(sheet: Character, draft: Draft, own_traits: Iterable[str], kept: list[Piece]) -> Notes:
    known = {cells.key(name): name for name in own_traits}
    notes, without_dots = [], []
    for line, text, under in draft.other_traits:
        found = RATED.match(text)
        name, rating = (found["label"], found["rating"]) if found else ("", "?")
        try:
            trait = known[cells.key(name.removesuffix(" x"))]
            sheet.traits = combatants.dots_of(sheet.traits | {trait: cells.dots(rating, traits.MOST_DOTS)})
            if found and any(found.group("early", "again", "bonus", "late", "rate")):
                kept.append(Piece(line, text, under))
        except (KeyError, ValueError):
            if rating.strip(f"0 {cells.EMPTY_DOTS}") or (found and any(found.group("early", "late"))):
                kept.append(Piece(line, text, under))
                notes.append((line, f"{quoted(text)} is kept as text: a sheet here has no such trait."))
            else:
                without_dots.append(name)
    if without_dots:
        notes.append((0, f"Left off, with no dots and no place on a sheet here: {', '.join(without_dots)}."))
    if added := [
        trait
        for trait in sheet.traits
        if draft.traits.get(trait) and trait not in {*traits.TRAITS, *own_traits}
    ]:
        notes.append((0, f"The campaign gains traits of its own: {', '.join(map(traits.label, added))}."))
    return notes


def _settle_pools(sheet: Character, old: Character, remarks: list[str]) -> None:
    """Leave ordinary figures empty, so that they go on following the generation and the rating."""
    usual = usual_blood(sheet.kind, sheet.generation)
    for field, figure in zip(("blood_pool", "blood_per_round"), usual, strict=True):
        given = getattr(sheet, field)
        if given is not None and given != getattr(old, field):
            if given == figure:
                setattr(sheet, field, None)
            elif figure is not None:
                remarks.append(f"Its {field.replace('_', ' ')} is {given}, where the rules give {figure}.")
    for field, most, old_most in (
        ("blood", combatants.full_pool(sheet), combatants.full_pool(old)),
        ("willpower", sheet.willpower_rating, old.willpower_rating),
    ):
        left = getattr(sheet, field)
        if left is None or most is None or (left, most) == (getattr(old, field), old_most):
            continue
        if left >= most:
            setattr(sheet, field, None)
        if left > most:
            remarks.append(f"{field.capitalize()} {left} is more than it can hold, so it is {most}.")


def save_characters(changes: Sequence[SheetChange], campaign: Campaign) -> None:
    """Call it in the transaction that made the plan, with `lock`."""
    written = [change for change in changes if change.is_written]
    if not written:
        return
    for change in written:
        change.sheet.campaign = campaign
    sheets = [change.sheet for change in written]
    roles = dict(campaign.characters.values_list("pk", "role"))
    try:
        Character.objects.bulk_create(
            sheets, batch_size=500, update_conflicts=True, unique_fields=["id"], update_fields=WRITTEN_FIELDS
        )
    except IntegrityError:
        raise Unreadable(CLASH) from None
    for sheet in sheets:
        follow_role(sheet, roles.get(sheet.pk, sheet.role))
    brought = {trait for change in written for trait, dots in change.draft.traits.items() if dots}
    if added := sorted(brought.difference(traits.TRAITS, campaign.own_traits)):
        campaign.own_traits = [*campaign.own_traits, *added]
        campaign.save(update_fields=["own_traits"])
    Gear.objects.filter(character__in=sheets).delete()
    gear = [
        Gear(character=change.sheet, item=item, place=place)
        for change in written
        for place, items in change.kit.items()
        for item in items
    ]
    Gear.objects.bulk_create(gear, batch_size=2000)
    touch(campaign.pk)
