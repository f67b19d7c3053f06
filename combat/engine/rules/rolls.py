"""Turning an answer into a roll, and logging it for the right eyes."""

from combat.engine.basics import MOST_DICE
from combat.engine.errors import Refused
from combat.engine.model import dice
from combat.engine.model.dice import Given, Roll
from combat.engine.model.fight import Prompt
from combat.engine.model.play import Namer, Play
from combat.engine.rules import pools
from combat.engine.words import counted

LABELS = {
    "initiative": "initiative",
    "to_hit": "to hit",
    "dodge": "to dodge",
    "damage": "damage",
    "soak": "to soak",
    "burn": "for the fire",
    "escape": "to escape",
    "ride": "Ride",
    "resist": "to resist",
    "abort": "to abort",
    "heal": "to heal",
}
# An NPC's other results would tell of their traits or their health.
SEEN_OF_NPCS = ("to_hit", "dodge", "damage", "escape", "ride", "feat", "use", "resist")
NO_SPECIALTY = "No specialty applies to this roll."
NO_BOTCH = "A roll with an automatic success cannot botch: enter 0."


def make(play: Play, prompt: Prompt, given: Given | None, *, specialty: bool = False) -> Roll:
    pool = prompt.pool or dice.Pool()
    if (
        specialty
        and not prompt.specialty
        and not pools.specialty_for(play.fight.fighters[prompt.who], prompt)
    ):
        play.forbid(NO_SPECIALTY)
    if not pool.size:
        return Roll(pool)
    if given is None:
        return dice.throw(pool, play.env.die, specialty=specialty)
    roll = dice.take(pool, given, specialty=specialty)
    play.forbid(why_impossible(roll, specialty))
    if roll.called_botch and pool.automatic:
        raise Refused(NO_BOTCH)
    return roll


def why_impossible(roll: Roll, specialty: bool) -> str | None:
    size = roll.pool.size
    most = MOST_DICE if roll.pool.rerolls(specialty) else 2 * size if specialty else size
    return (
        f"{counted(size, 'die', 'dice')} cannot give {roll.count} successes." if roll.count > most else None
    )


def commit(play: Play, prompt: Prompt, roll: Roll) -> None:
    fight = play.fight
    fighter = fight.fighters[prompt.who]
    fight.prompts = [other for other in fight.prompts if other is not prompt]
    if prompt.for_show or not play.env.logs:
        return
    what = LABELS.get(prompt.kind, "dice")
    if prompt.kind == "dodge" and (action := fight.action_of(prompt)) and action.defense:
        what = f"to {action.defense.verb}"
    if prompt.trait_roll and prompt.kind in ("feat", "use"):
        what = " + ".join(term.label for term in roll.pool.terms[: len(prompt.trait_roll.traits)]) or "dice"

    def sentence(name: Namer) -> str:
        if roll.pool.no_die:
            return f"{name(fighter)} has initiative {roll.result}."
        if roll.pool.unrolled:
            return f"{name(fighter)} counts {what}: {roll.result}."
        if not roll.pool.size:
            return f"{name(fighter)} has no dice ({what.removeprefix('to ')}): {roll.result}."
        return f"{name(fighter)} rolls {what}: {roll.result}."

    def of_an_npc(name: Namer) -> str:
        verb = "counts" if roll.pool.unrolled else "rolls"
        return f"{name(fighter)} {verb}{'' if prompt.kind in ('feat', 'use') else ' ' + what}: {roll.result}."

    play.tell(
        "roll",
        sentence,
        fighter,
        secret=(prompt.private and not prompt.held) or not (fighter.player or prompt.kind in SEEN_OF_NPCS),
        held=prompt.held,
        public=None if fighter.player else of_an_npc,
        roll=roll,
        roll_kind=prompt.kind,
        open_dice=fighter.player,
    )
