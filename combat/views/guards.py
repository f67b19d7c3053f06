"""What the pages ask about first, though a fight file may say it outright."""

from campaign.models import Campaign
from combat.engine.errors import Forbidden, Refused
from combat.engine.model import commands as c
from combat.engine.model.dice import Given
from combat.engine.model.fight import Fight, Prompt
from combat.engine.traits import TRAITS

TWO_MEANINGS = {"0": "a ten or no successes", "1": "the face 1 or one success"}


def check_dice(fight: Fight, command: c.Command) -> None:
    for prompt in fight.prompts:
        answered = isinstance(command, c.Answer) and command.prompt == prompt.id and command.dice
        if meanings := _two_meanings(prompt, answered):
            raise Refused(f"{meanings} Choose Success, Failure or Botch.")
        in_its_row = isinstance(command, c.RollInitiative) and command.rolls.get(prompt.who)
        if prompt.kind == "initiative" and (meanings := _two_meanings(prompt, in_its_row)):
            name = fight.fighters[prompt.who].name
            raise Refused(f"{name}: {meanings} Press … on that row for Success, Failure or Botch.")


def check_traits(command: c.Command, campaign_id: int) -> None:
    deed = command.deed if isinstance(command, c.Ready) else command
    named = [*getattr(deed, "traits", ()), *getattr(deed, "against", ()), getattr(deed, "trait", None)]
    known = (*TRAITS, "willpower")
    for name in named:
        if name and name not in known and name not in Campaign.objects.get(pk=campaign_id).own_traits:
            raise Refused(f"There is no trait called “{name}”.")


def check_fates(fight: Fight, command: c.Publish) -> None:
    undecided = [fight.fighters[prompt.who].name for prompt in fight.prompts if prompt.kind == "fate"]
    if undecided and not command.force:
        step = "Closing" if command.close else "Publishing"
        raise Forbidden(f"{undecided[0]}’s fate is undecided. {step} would confirm it.")


def _two_meanings(prompt: Prompt, given: Given | None) -> str:
    one_die = prompt.pool and prompt.pool.size == 1 and not prompt.pool.flat
    typed = given.strip(" ,;.") if isinstance(given, str) else ""
    return f"On one die, {typed} could be {TWO_MEANINGS[typed]}." if one_die and typed in TWO_MEANINGS else ""
