"""One fight from its first roll to its end, with `tactics` in the place of every person."""

import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple

from combat.engine import autoplay, tactics
from combat.engine.apply import apply, step
from combat.engine.errors import Refused
from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.play import Environment
from combat.engine.turns import declarations

# A fight that is still undecided after this many rounds is a stalemate.
MOST_ROUNDS = 50
FACES = range(1, 11)


class Ending(NamedTuple):
    # The only side with anyone standing. None for a stalemate, or if nobody is left.
    winner: str | None
    rounds: int
    # By name. Whoever fell counts, even if they got up again; so do the dead.
    down: frozenset[str]
    dead: frozenset[str]


def unattended(opening: Fight) -> Fight:
    """A copy in which all are NPCs, with no secrets and no dice to wait for. Refuses one with no enemies."""
    fight = codec.copy_fight(opening)
    fight.hold = fight.private = fight.real_dice = False
    for fighter in fight.fighters.values():
        fighter.rolls_automatically, fighter.hidden, fighter.player = True, False, False
    sides = standing_sides(fight)
    if len(sides) < 2:
        found = f"everyone standing is on the side “{min(sides)}”" if sides else "nobody is standing"
        raise Refused(f"A forecast needs fighters on two sides, and {found}.")
    return apply(fight, c.Set(informal=False)).fight if fight.informal else fight


def standing_sides(fight: Fight) -> set[str]:
    """Whoever is down or gone is also out of the round, which is quicker to ask."""
    return {
        fighter.side
        for fighter in fight.fighters.values()
        if not (fighter.turn.out and (fighter.gone or fighter.down))
    }


def seeded(seed: int, run: int) -> Environment:
    """Each run has dice of its own, so runs can be played in any order, and in any process."""
    source = random.Random(f"{seed} {run}")
    faces = itertools.chain.from_iterable(source.choices(FACES, k=200) for _ in itertools.count())
    ids = map("r{}".format, itertools.count())
    return Environment(faces.__next__, ids.__next__, lambda: 0.0, logs=False)


def play(first: Fight, seed: int, run: int, most_rounds: int = MOST_ROUNDS) -> Ending:
    """`first` comes from `unattended`, and is left as it is."""
    try:
        return play_out(codec.copy_fight(first), seeded(seed, run), most_rounds, step)[0]
    except Refused:
        # Played in place, a fight cannot go back to before a refusal. With copies it can, on the same dice.
        return play_out(first, seeded(seed, run), most_rounds)[0]


def play_out(
    fight: Fight, env: Environment, most_rounds: int = MOST_ROUNDS, way: autoplay.Apply = apply
) -> tuple[Ending, Fight]:
    fallen: set[str] = set()
    while len(sides := standing_sides(fight)) > 1:
        if fight.phase == "synopsis" and not _awaited(fight):
            fallen.update(fighter.name for fighter in fight.present if fighter.fell or fighter.down)
            if fight.round >= most_rounds:
                break
        fight = _go_on(fight, env, way)
    fallen.update(fighter.name for fighter in fight.present if fighter.fell or fighter.down)
    dead = frozenset(fighter.name for fighter in fight.present if fighter.has("dead"))
    return Ending(min(sides) if len(sides) == 1 else None, fight.round, frozenset(fallen), dead), fight


def _go_on(fight: Fight, env: Environment, way: autoplay.Apply) -> Fight:
    for command in _wishes(fight):
        try:
            return autoplay.run(fight, command, env, apply=way)[-1].applied.fight
        except Refused:
            if way is step:
                raise
    # Whatever forbids all of those, the Storyteller can end a round, and tell it.
    last_resort = c.Publish(force=True) if fight.phase == "synopsis" else c.StopRound(force=True)
    return way(fight, last_resort, env).fight


def _wishes(fight: Fight) -> Iterator[c.Command]:
    """What to do next, and after it what to do if the rules refuse that."""
    if prompt := _awaited(fight):
        if prompt.kind == "defend" and fight.action:
            yield c.Answer(prompt=prompt.id, choice=tactics.defense(fight, fight.action, "if_worth_it"))
        else:
            yield c.Answer(prompt=prompt.id)
        yield c.Cancel(prompt=prompt.id)
    elif fight.phase == "acting" and (slot := fight.current):
        fighter = declarations.declarer(fight) or fight.fighters[slot.who]
        if preparation := tactics.preparation(fight, fighter):
            yield preparation
        yield tactics.Chooser(fight, fighter).command
        yield c.Pass(by=fighter.id, force=True)
    elif fight.phase == "initiative":
        yield from filter(None, (tactics.preparation(fight, fighter) for fighter in fight.present))
        yield c.RollInitiative(rest="all")
    elif fight.phase == "synopsis":
        # Whoever lost their slot has had no other moment to spend.
        idle = (fighter for fighter in fight.present if fighter.turn.out or fighter.turn.skipped)
        yield from filter(None, (tactics.preparation(fight, fighter) for fighter in idle))
        yield c.Publish()
    else:
        yield c.StopRound()


def _awaited(fight: Fight) -> Prompt | None:
    """The first question that holds up play. A fate stands as the rules gave it."""
    for prompt in fight.prompts:
        if prompt.kind == "initiative" and fight.phase == "initiative":
            continue
        if prompt.pool or prompt.in_action:
            return prompt
    return None
