"""Damage reaching a body, from a weapon or from none (B7 to B9, G6)."""

from combat.engine.actions import reactions, results
from combat.engine.model.action import Action, Harm
from combat.engine.model.changes import Gain, Hurt
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.log import Outcome
from combat.engine.model.play import Namer, Play
from combat.engine.rules import pools
from combat.engine.visibility import held
from combat.engine.words import counted, listed

PASS_ARMOR_BY = ("fire", "sun", "sunlight")
STATES = {"armor_open": "left with armor open", "torpor": "in torpor", "shield_lost": "left without a shield"}


def injure(play: Play, harm: Harm, soaked: int, *, is_held: bool) -> Outcome:
    target = play.fight.fighters[harm.target]
    levels, track = pools.levels_taken(play.fight, harm, soaked), target.track
    if harm.spares:
        levels = min(levels, target.health.boxes - len(track))
    if levels:
        results.land(
            play, Hurt(target.id, harm.type, levels, burns(harm), harm.spares, harm.by), is_held=is_held
        )
    result = Outcome("wounded" if levels else "unharmed", harm.source, levels=levels, damage_type=harm.type)
    result.track = track
    return result


def land(play: Play, harm: Harm, soaked: int, *, is_held: bool) -> None:
    """Harm that is nobody's attack."""
    target = play.fight.fighters[harm.target]
    before = status(play.fight, target)
    report(play, None, target, injure(play, harm, soaked, is_held=is_held), before, is_held=is_held)


def react(play: Play, action: Action, victim: Fighter, levels: int) -> None:
    """What conditions do when one fighter has wounded another."""
    attacker = play.fight.fighters[action.by]
    if levels and victim is not attacker:
        reactions.react(play, attacker, "wounds", victim, successes=levels, cause=action)
        reactions.react(play, victim, "is_wounded", attacker, successes=levels, cause=action)


def status(fight: Fight, fighter: Fighter) -> list[str]:
    """With the built-in conditions that wait for them. A fall by wounds is known only once those land."""
    coming = [each.condition for each in fight.waiting if isinstance(each, Gain) and each.who == fighter.id]
    return list(dict.fromkeys([*fighter.status, *(each.name for each in coming if each.is_built_in)]))


def report(
    play: Play,
    by: Fighter | None,
    target: Fighter,
    outcome: Outcome,
    before: list[str],
    words: str = "",
    *,
    is_held: bool,
) -> None:
    """Log what a hit or other harm came to. Players read an NPC's hurt in words alone."""
    outcome.was = before
    outcome.effects += [name for name in status(play.fight, target) if name not in before]
    cause = f" from {outcome.source}" if by is None and outcome.source else ""

    def sentence(name: Namer, levels: str, effects: list[str]) -> str:
        states = [STATES.get(effect, effect) for effect in effects if effect != "aim"]
        if states and not (outcome.levels or outcome.source):
            return f"{name(target)} is {listed(list(dict.fromkeys(states)))}."
        after = f", and is {listed(list(dict.fromkeys(states)))}" if states else ""
        aim = " The aim comes off." if "aim" in effects else ""
        return f"{name(target)} takes {levels if outcome.levels else 'no damage'}{cause}{after}.{aim}"

    levels = f"{counted(outcome.levels, 'level')} of {outcome.damage_type} damage"
    play.tell(
        "outcome",
        lambda name: sentence(name, levels, outcome.effects),
        by,
        target,
        secret=target.hidden,
        public=lambda name: sentence(name, levels if target.player else "a wound", _seen(target, outcome)),
        held=is_held or held.covers(play.fight, target),
        outcome=outcome,
        words=words,
    )


def burns(harm: Harm) -> bool:
    return harm.weapon.fire if harm.weapon else harm.source.strip().lower() in PASS_ARMOR_BY


def _seen(target: Fighter, outcome: Outcome) -> list[str]:
    # Torpor and death are told once confirmed; a stake that paralyzes would give a vampire away.
    vague = {"incapacitated", "torpor", "dead", *(["staked"] if target.passes_as_mortal else [])}
    untold = "aim" if target.passes_as_mortal and outcome.aim == "stake" else ""
    return ["down" if effect in vague else effect for effect in outcome.effects if effect != untold]
