"""What a player does from their own sheet: rolling, hunting, using a power and spending blood.

In a fight these are steps of that fight. Outside one, the engine plays them in a fight of one that is
never stored, so the same rules hold, and the sheet's log keeps what it said.
"""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from django.db import transaction
from msgspec.structs import replace

from campaign import nights
from campaign.models import Character, SheetEntry
from campaign.services import own_powers
from campaign.services.nights import tonights_hunts
from combat.engine import apply
from combat.engine.basics import MOST_DICE
from combat.engine.catalog import descriptions
from combat.engine.catalog.schema import Catalog
from combat.engine.errors import Refused
from combat.engine.model.commands import Answer, CallRoll, Spend, Use
from combat.engine.model.dice import Pool, Roll
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.fighter import Fighter
from combat.engine.traits import label
from combat.engine.visibility import view
from combat.engine.words import counted
from combat.models import Participant
from combat.services import holds, players, sheets, writing
from equipment.services.powers import catalog_of

HUNTING_DIFFICULTY = 6
# Where the result is.
Outcome = Literal["sheet", "fight"]


@dataclass(frozen=True)
class Attempt:
    """A roll, as the player has set it up."""

    traits: list[str]
    difficulty: int = 6
    bonus: int = 0
    willpower: bool = False
    specialty: bool = False
    # The faces of real dice, or a count of successes. Empty: roll for me.
    dice: str = ""
    purpose: str = ""


def participant_of(character: Character) -> Participant | None:
    return character.parts.filter(held=True).select_related("encounter").first()


def as_they_know_it(character: Character, participant: Participant | None) -> tuple[Fight, Fighter]:
    """Their fighter, and the fight around them. A held result stays hidden here too."""
    if participant:
        known = players.own_view(writing.state_of(participant.encounter), participant.fighter)
        if participant.fighter in known.fighters:
            return known, known.fighters[participant.fighter]
    alone = _alone(character)
    return alone, alone.fighters[sheets.AT_REST]


def pool_of(known: Fight, who: str, attempt: Attempt) -> Pool | None:
    """What the roll would be, for someone about to pick up real dice."""
    calm = replace(known, actions=[], prompts=[])
    fight, entries, *_ = apply.apply(calm, _call(who, attempt))
    if prompt := _new_prompt(calm, fight):
        return prompt.pool
    return next((entry.roll.pool for entry in entries if entry.roll), None)


def roll(character: Character, attempt: Attempt, key: str) -> Outcome:
    if participant := participant_of(character):
        return _roll_in_fight(participant, attempt, key)
    _between_fights(character, key, lambda _, alone: _roll(alone, attempt))
    return "sheet"


def hunt(character: Character, attempt: Attempt, key: str) -> None:
    """Each success finds a point of blood, which the Storyteller confirms with the night."""

    def play(fresh: Character, alone: Fight) -> tuple[Fight, SheetEntry]:
        if fresh.kind != Character.Kind.VAMPIRE:
            raise Refused("Only a vampire hunts.")
        if not attempt.traits:
            raise Refused("Tap the traits to hunt with.")
        if tonights_hunts(fresh.campaign).filter(character=fresh).exists():
            raise Refused("You have hunted tonight. The next hunt comes with the next night.")
        after, rolled = _thrown(alone, dataclasses.replace(attempt, difficulty=HUNTING_DIFFICULTY))
        purpose = f" ({attempt.purpose})" if attempt.purpose else ""
        text = f"Hunts{purpose}: {rolled.result}, for {rolled.successes} blood. {_working(rolled, attempt)}"
        return after, SheetEntry(kind=SheetEntry.Kind.HUNT, text=text, details={"blood": rolled.successes})

    _between_fights(character, key, play)


@dataclass(frozen=True)
class PowerUse:
    power: str
    # Where the power has none of its own.
    difficulty: int | None = None
    # X, where the blood is chosen.
    blood: int | None = None
    willpower: bool = False
    dice: str = ""


def use_power(character: Character, use: PowerUse, key: str) -> None:
    def play(fresh: Character, _: Fight) -> tuple[Fight, SheetEntry]:
        catalog = catalog_of(fresh.campaign_id)
        power = catalog.actions.get(use.power)
        # The same words for a power that is not theirs as for none: it may be the Storyteller's secret.
        if not (
            power and power.sort == "power" and fresh.traits.get(power.needs.trait, 0) >= power.needs.level
        ):
            raise Refused(f"You have no power called “{use.power}”.")
        asks = own_powers.asks_difficulty(power)
        if asks and not use.difficulty:
            raise Refused(f"Ask the Storyteller for the difficulty of {power.name}.")
        played = own_powers.with_no_target(power, use.difficulty if asks else None)
        alone = _alone(fresh, Catalog.of(played, *catalog.conditions.values()))
        attempt = Attempt([], willpower=use.willpower, dice=use.dice)
        after, entries, *_rest = apply.apply(alone, Use(by=sheets.AT_REST, what=power.name, blood=use.blood))
        for prompt in after.prompts:
            after, entries, *_rest = apply.apply(after, _answer(prompt, attempt))
        rolled = next((entry.roll for entry in entries if entry.roll), None)
        price = descriptions.cost(replace(power.cost, blood=use.blood or power.cost.blood, actions=1))
        paid = f", for {price.removesuffix(' and an action')}" if price != "an action" else ""
        said = [
            f"Uses {power.name}{paid}{f': {rolled.result}' if rolled else ''}.",
            own_powers.meaning(power, after.fighters[sheets.AT_REST], rolled),
            _working(rolled, attempt) if rolled else "",
        ]
        return after, SheetEntry(kind=SheetEntry.Kind.ROLL, text=" ".join(filter(None, said)))

    _between_fights(character, key, play)


def spend(character: Character, command: Spend, purpose: str, key: str) -> Outcome:
    def play(_: Character, alone: Fight) -> tuple[Fight, SheetEntry]:
        after = apply.apply(alone, replace(command, by=sheets.AT_REST)).fight
        was, now = alone.fighters[sheets.AT_REST], after.fighters[sheets.AT_REST]
        text = f"Spends {command.points} blood{f' ({purpose})' if purpose else ''}"
        if healed := len(was.track) - len(now.track):
            text += f" to heal {counted(healed, 'level')}"
        torpor = ", and falls into torpor" if now.has("torpor") else ""
        return after, SheetEntry(kind=SheetEntry.Kind.BLOOD, text=f"{text}{torpor}: {now.blood} left.")

    if participant := participant_of(character):
        who = participant.fighter
        writing.submit(
            participant.encounter_id,
            lambda _, fight: players.admit(fight, who, replace(command, by=who)),
            key,
        )
    else:
        _between_fights(character, key, play)
    return "fight" if participant else "sheet"


def _alone(character: Character, catalog: Catalog | None = None) -> Fight:
    rule_sheet = sheets.rule_sheet_of(character.campaign)
    fighter = sheets.at_rest(character, rule_sheet)
    # There are no rounds between fights, and so no limit to what one may spend.
    fighter.blood_per_round = MOST_DICE
    gear = sheets.gear_of(character)
    return apply.start(
        character.campaign.rules, [fighter], gear, informal=True, house_rules=rule_sheet, catalog=catalog
    )


@transaction.atomic
def _between_fights(
    character: Character, key: str, play: Callable[[Character, Fight], tuple[Fight, SheetEntry]]
) -> None:
    [fresh] = holds.lock([character.pk])
    if key and fresh.entries.filter(request_key=key).exists():
        return
    if participant_of(fresh):
        raise Refused("You are in a fight, so that has to wait.")
    alone = _alone(fresh)
    if reason := nights.why_inactive(alone.fighters[sheets.AT_REST].built_in_conditions):
        raise Refused(f"{fresh.name} is {reason}.")
    after, entry = play(fresh, alone)
    was, now = (
        nights.vitals_of(each.fighters[sheets.AT_REST], fresh.days_healing) for each in (alone, after)
    )
    sheets.set_vitals(fresh, was, now)
    entry.character, entry.request_key, entry.night = fresh, key, fresh.campaign.nights_passed
    entry.save()


def _roll(alone: Fight, attempt: Attempt) -> tuple[Fight, SheetEntry]:
    after, rolled = _thrown(alone, attempt)
    purpose = f" ({attempt.purpose})" if attempt.purpose else ""
    text = f"Rolls {' + '.join(map(label, attempt.traits)) or 'dice'}{purpose}: {rolled.result}."
    return after, SheetEntry(kind=SheetEntry.Kind.ROLL, text=f"{text} {_working(rolled, attempt)}")


def _thrown(alone: Fight, attempt: Attempt) -> tuple[Fight, Roll]:
    fight, entries, *_ = apply.apply(alone, _call(sheets.AT_REST, attempt))
    if prompt := _new_prompt(alone, fight):
        fight, entries, *_ = apply.apply(fight, _answer(prompt, attempt))
    return fight, next(entry.roll for entry in entries if entry.roll)


def _working(rolled: Roll, attempt: Attempt) -> str:
    faces = " ".join(map(str, rolled.faces))
    text = f"{rolled.pool.working}, difficulty {rolled.pool.difficulty}{faces and '; rolled '}{faces}."
    return f"{text} Real dice." if attempt.dice else text


def _roll_in_fight(participant: Participant, attempt: Attempt, key: str) -> Outcome:
    """Called for and answered together, so that nobody is left waiting on it."""
    with writing.locked(participant.encounter_id) as encounter:
        before = writing.state_of(encounter)
        if participant.fighter not in view.project(before, participant.fighter).fighters:
            raise Refused("You are not in this fight.")
        writing.submit(encounter.pk, lambda *_: _call(participant.fighter, attempt), key)
        encounter.refresh_from_db()
        if prompt := _new_prompt(before, view.project(writing.state_of(encounter), participant.fighter)):
            answer = _answer(prompt, attempt)
            writing.submit(encounter.pk, lambda _, fight: players.admit(fight, participant.fighter, answer))
    return "fight"


def _call(who: str, attempt: Attempt) -> CallRoll:
    return CallRoll(
        who=[who],
        traits=attempt.traits,
        bonus=attempt.bonus,
        difficulty=attempt.difficulty,
        description=attempt.purpose,
        unasked=True,
        from_player=True,
    )


def _new_prompt(before: Fight, after: Fight) -> Prompt | None:
    old = {prompt.id for prompt in before.prompts}
    return next((prompt for prompt in after.prompts if prompt.kind == "feat" and prompt.id not in old), None)


def _answer(prompt: Prompt, attempt: Attempt) -> Answer:
    dice = attempt.dice or None
    return Answer(prompt=prompt.id, dice=dice, willpower=attempt.willpower, specialty=attempt.specialty)
