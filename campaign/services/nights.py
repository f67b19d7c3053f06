"""Passing nights for a campaign's sheets, and taking them back. The rules are in `campaign.nights`."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from campaign import nights
from campaign.models import Campaign, Character, SheetEntry
from campaign.nights import Plan, Result, Vitals
from combat.engine.errors import Refused, Stale
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.words import counted
from combat.models import Participant
from combat.services import holds, sheets

Feeding = Literal["hunts", "enough", "fill"]
# More than anyone can drink.
PLENTY = 10**6


@dataclass(frozen=True)
class Adjustment:
    """What the Storyteller has typed for one character. None: the default."""

    skip: bool = False
    feed: int | None = None
    heal: int | None = None
    aggravated: int | None = None


@dataclass(frozen=True)
class Downtime:
    """A stretch of nights, as the Storyteller has set it up."""

    nights: int = 1
    feeding: Feeding = "hunts"
    story_ended: bool = False
    # By character id.
    adjustments: Mapping[int, Adjustment] = field(default_factory=dict)


@dataclass
class PreviewLine:
    """One character's line of the preview."""

    character: Character
    fighter: Fighter
    before: Vitals
    hunt: SheetEntry | None
    # The running fight that holds the sheet.
    fight: str
    # None for someone who is left out.
    result: Result | None = None

    @property
    def after(self) -> Vitals:
        return self.result.after if self.result else self.before

    @property
    def warnings(self) -> list[str]:
        after = self.after
        return nights.warnings(
            msgspec.structs.replace(
                self.fighter,
                track=after.track,
                blood=after.blood,
                conditions=[ActiveCondition(name) for name in after.conditions],
            )
        )


def preview(campaign: Campaign, downtime: Downtime) -> list[PreviewLine]:
    """Player characters first. Templates are nobody, and the dead are past it."""
    characters = Character.kept.filter(campaign=campaign).exclude(role=Character.Role.TEMPLATE)
    held = Participant.objects.filter(character__in=characters, held=True)
    fights = dict(held.values_list("character", "encounter__name"))
    hunts = {hunt.character_id: hunt for hunt in tonights_hunts(campaign)}
    rule_sheet = sheets.rule_sheet_of(campaign)
    lines = []
    for character in characters.exclude(conditions__contains=["dead"]).prefetch_related("gear__item"):
        fighter = sheets.at_rest(character, rule_sheet)
        before = nights.vitals_of(fighter, character.days_healing)
        line = PreviewLine(character, fighter, before, hunts.get(character.pk), fights.get(character.pk, ""))
        adjustment = downtime.adjustments.get(character.pk, Adjustment())
        if not line.fight and not adjustment.skip:
            plan = Plan(
                downtime.nights,
                _usual_feed(line, downtime) if adjustment.feed is None else adjustment.feed,
                adjustment.heal,
                adjustment.aggravated,
                campaign.willpower_a_night,
                downtime.story_ended,
                rule_sheet.bashing_healed_a_point,
            )
            line.result = nights.pass_nights(fighter, before, plan)
        lines.append(line)
    return sorted(lines, key=lambda line: not line.fighter.player)


def tonights_hunts(campaign: Campaign) -> QuerySet[SheetEntry]:
    """Those whose blood is yet to be drunk. A hunt waits for the next night that passes for its hunter."""
    standing = SheetEntry.objects.filter(character__campaign=campaign, taken_back=False)
    slept = standing.filter(
        kind=SheetEntry.Kind.NIGHT, character=OuterRef("character"), night__gt=OuterRef("night")
    )
    return standing.filter(~Exists(slept), kind=SheetEntry.Kind.HUNT, night__lte=campaign.nights_passed)


def blood_found(hunt: SheetEntry | None) -> int:
    found = hunt.details.get("blood") if hunt else 0
    return max(0, found) if isinstance(found, int) else 0


def fingerprint(lines: Sequence[PreviewLine]) -> str:
    """Of all that a preview starts from, so that what is confirmed is what was seen."""
    seen = [(each.character.pk, each.before, each.hunt and each.hunt.pk, each.fight) for each in lines]
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


@transaction.atomic
def confirm(campaign_id: int, downtime: Downtime, from_night: int, seen: str) -> None:
    campaign = _locked(campaign_id)
    if campaign.nights_passed != from_night:
        raise Stale("Time has already moved since this page was opened. These are the next nights.")
    lines = preview(campaign, downtime)
    if fingerprint(lines) != seen:
        raise Stale("A sheet has changed, or someone has hunted, since the preview. Look again, and confirm.")
    if not any(line.result for line in lines):
        raise Refused("Nobody is free to pass the night.")
    campaign.nights_passed += downtime.nights
    for line in lines:
        if line.result:
            sheets.set_vitals(line.character, line.before, line.after)
            _log(line, line.result, downtime, campaign.nights_passed)
    campaign.save(update_fields=["nights_passed"])


def latest(campaign: Campaign) -> QuerySet[SheetEntry]:
    """The entries of the last nights that were confirmed, and not taken back."""
    return SheetEntry.objects.filter(
        character__campaign=campaign,
        kind=SheetEntry.Kind.NIGHT,
        night=campaign.nights_passed,
        taken_back=False,
    )


@transaction.atomic
def take_back(campaign_id: int, night: int) -> tuple[int, list[str]]:
    """Returns how many nights, and whose hunts went with them. All else that has happened since stays."""
    campaign = _locked(campaign_id)
    entries = list(latest(campaign).select_related("character"))
    if campaign.nights_passed != night or not entries:
        raise Stale("Those nights have already been taken back, or others have passed since.")
    if participant := Participant.objects.filter(character__entries__in=entries, held=True).first():
        raise Refused(
            f"{participant.character} is in “{participant.encounter}”. Close that fight, or delete it, first."
        )
    rule_sheet = sheets.rule_sheet_of(campaign)
    for entry in entries:
        fighter, record = sheets.at_rest(entry.character, rule_sheet), _record_of(entry)
        now = nights.vitals_of(fighter, entry.character.days_healing)
        sheets.set_vitals(entry.character, now, nights.carry_over(fighter, now, record.after, record.before))
    latest(campaign).update(taken_back=True)
    campaign.nights_passed = max(0, campaign.nights_passed - record.nights)
    campaign.save(update_fields=["nights_passed"])
    since = SheetEntry.objects.filter(character__campaign=campaign, night__gte=night, taken_back=False)
    hunts = since.filter(kind=SheetEntry.Kind.HUNT)
    hunters = list(hunts.values_list("character__name", flat=True))
    hunts.update(taken_back=True)
    # Or they would be news again when that night comes a second time.
    since.update(night=campaign.nights_passed)
    return record.nights, hunters


class _Record(msgspec.Struct):
    """What a night's entry keeps in its `details`."""

    nights: int
    before: Vitals
    after: Vitals


def _record_of(entry: SheetEntry) -> _Record:
    try:
        return msgspec.convert(entry.details, _Record)
    except msgspec.ValidationError:
        raise Refused(f"The record of {entry.character}'s nights is damaged, so they stay.") from None


def _locked(campaign_id: int) -> Campaign:
    """The sheets first and then the campaign, in the order that a fight takes them."""
    holds.lock(list(Character.objects.filter(campaign=campaign_id).values_list("pk", flat=True)))
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)


def _usual_feed(line: PreviewLine, downtime: Downtime) -> int:
    """NPCs look after themselves. A ghoul's blood comes from a vampire, so it is always typed."""
    if line.fighter.kind != "vampire":
        return 0
    if downtime.feeding == "fill":
        return PLENTY
    upkeep = downtime.nights if downtime.feeding == "enough" or not line.fighter.player else 0
    return upkeep + blood_found(line.hunt)


def _log(line: PreviewLine, result: Result, downtime: Downtime, night: int) -> None:
    before, after, level = line.before, line.after, line.fighter.health.level
    changes = [
        f"{label}{was} to {now}"
        for label, was, now in (
            ("", level(before.track), level(after.track)),
            ("blood ", before.blood, after.blood),
            ("Willpower ", before.willpower, after.willpower),
        )
        if was != now
    ]
    text = f"{counted(downtime.nights, 'night')}: {'; '.join(result.phrases) or 'nothing changes'}."
    line.character.entries.create(
        kind=SheetEntry.Kind.NIGHT,
        text=f"{text} ({', '.join(changes)})" if changes else text,
        night=night,
        details=msgspec.to_builtins(_Record(downtime.nights, before, after)),
    )
