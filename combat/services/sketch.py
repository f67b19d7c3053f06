"""The pizza box: a rough diagram that no rule depends on (G13)."""

import hashlib
import secrets
from collections import Counter, defaultdict
from itertools import chain
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from combat.engine.basics import Record
from combat.engine.errors import Refused
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.turns import squads
from combat.services import placing
from combat.services.placing import HEIGHT, WIDTH, Spot

MOST_MARKS = 60
Size = Literal["small", "medium", "large", "huge"]
# Each as a share of a person's width.
SIZES: dict[Size, float] = {"small": 0.7, "medium": 1, "large": 1.35, "huge": 2}
# Where each side's first rank stands, and how far back its last may.
LINES = {"coterie": (255, 280), "foes": (70, 20), "others": (165, 200), "hidden": (150, 110)}

X = Annotated[int, Meta(ge=0, le=WIDTH)]
Y = Annotated[int, Meta(ge=0, le=HEIGHT)]
Point = tuple[X, Y]


class Mark(Record):
    kind: Literal["wall", "ditch", "label"]
    points: Annotated[list[Point], Meta(min_length=1, max_length=40)]
    text: Annotated[str, Meta(max_length=40)] = ""


class Sketch(Record):
    shown: bool = False
    locked: bool = False
    tokens: dict[str, Point] = {}
    marks: dict[str, Mark] = {}
    # Only those that the Storyteller has set.
    sizes: dict[str, Size] = {}


class Change(Record):
    shown: bool | None = None
    locked: bool | None = None
    token: str = ""
    to: Point | None = None
    mark: Mark | None = None
    erase: str = ""
    size: Size | None = None
    # The place or the size is for all of the token's squad.
    squad: bool = False


def load(stored: dict[str, Any]) -> Sketch:
    return msgspec.convert(stored, Sketch)


def size_of(sketch: Sketch, fighter: Fighter) -> Size:
    """Until the Storyteller says otherwise, a rider is large, and a beast goes by its Stamina."""
    if fighter.id in sketch.sizes:
        return sketch.sizes[fighter.id]
    if fighter.kind == "animal" and not (fighter.passes_as_mortal or fighter.owner):
        stamina = fighter.traits.get("stamina", 0)
        return "huge" if stamina >= 8 else "large" if stamina >= 4 else "medium" if stamina >= 2 else "small"
    return "large" if fighter.has("mounted") else "medium"


def squad_name(fighter: Fighter) -> tuple[str, str, bool]:
    """The same for all who are placed together: a side's players, or those known by one name and a number."""
    known_as = "" if fighter.player else squads.stem(fighter.shown_name or fighter.name)
    return fighter.side, known_as, fighter.hidden


def spots(sketch: Sketch, fight: Fight) -> dict[str, Spot]:
    """Where each token is, and how big. The hidden come last, so they leave no gap among the rest."""
    riders = {horse.id: rider for rider, horse in fight.horses.items()}
    placed = [fighter for fighter in fight.present if fighter.id not in riders]
    sizes = {fighter.id: SIZES[size_of(sketch, fighter)] for fighter in placed}
    usual = placing.usual_radius(sizes[fighter.id] for fighter in placed if not fighter.hidden)
    radii = {who: int(usual * size) for who, size in sizes.items()}
    found: dict[str, Spot] = {}
    for hidden in (False, True):
        fighters = [fighter for fighter in placed if fighter.hidden == hidden]
        put = {
            each.id: Spot(*sketch.tokens[each.id], radii[each.id])
            for each in fighters
            if each.id in sketch.tokens
        }
        found |= zip(put, placing.uncovered(tuple(put.values()), tuple(found.values())), strict=True)
        if any(each.id not in found for each in fighters):
            wanted = {who: spot for who, spot in _drawn_up(fighters, radii).items() if who not in found}
            found |= zip(wanted, placing.settled(tuple(wanted.values()), tuple(found.values())), strict=True)
    return found | {horse: found[rider] for horse, rider in riders.items() if rider in found}


def _drawn_up(fighters: list[Fighter], radii: dict[str, int]) -> dict[str, Spot]:
    """Side by side, with each squad in ranks of its own and the rest behind them."""
    numbers = Counter(map(squad_name, fighters))
    lines: defaultdict[str, defaultdict[object, list[str]]] = defaultdict(lambda: defaultdict(list))
    for fighter in fighters:
        squad = squad_name(fighter)
        in_ranks = not fighter.player and numbers[squad] >= squads.SMALLEST_SQUAD
        lines["hidden" if fighter.hidden else fighter.side][squad if in_ranks else None].append(fighter.id)
    found: dict[str, Spot] = {}
    for line, by_squad in lines.items():
        groups = [by_squad[squad] for squad in sorted(by_squad, key=lambda squad: squad is None)]
        ranks = placing.ranks([[radii[who] for who in group] for group in groups], *LINES[line])
        found |= zip(chain(*groups), ranks, strict=True)
    return found


def _change_tokens(sketch: Sketch, fight: Fight, change: Change, now: dict[str, Spot]) -> None:
    chosen, horses = fight.fighter(change.token), fight.horses
    mates = [each for each in fight.present if change.squad and squad_name(each) == squad_name(chosen)]
    if change.size:
        sketch.sizes |= {each.id: change.size for each in mates or [chosen]}
    # The fallen stay where they lie.
    movers = [each.id for each in mates if not each.known_down]
    if change.to:
        movers = movers if len(movers) > 1 else [chosen.id]
        # Stepping aside for a hidden token would tell where it is. It is the hidden one that gives way.
        moving = {*movers, *(horses[who].id for who in movers if who in horses)}
        staying = [each for each in fight.present if each.id not in moving]
        taken = tuple(now[each.id] for each in staying if chosen.hidden or not each.hidden)
        if len(movers) > 1:
            wanted = placing.block([now[who].radius for who in movers], *change.to)
            placed = placing.settled(tuple(wanted), taken)
        else:
            placed = placing.uncovered((Spot(*change.to, now[chosen.id].radius),), taken)
        sketch.tokens |= {who: (spot.x, spot.y) for who, spot in zip(movers, placed, strict=True)}
        sketch.tokens |= {horses[who].id: sketch.tokens[who] for who in movers if who in horses}


def played_by(fight: Fight, player: str) -> set[str]:
    """A player's own fighter, and those that it has summoned."""
    return {player, *(each.id for each in fight.present if each.player and each.owner == player)}


def changed(
    sketch: Sketch, fight: Fight, change: Change, player: str | None = None, key: str = ""
) -> dict[str, Any]:
    """The sketch to store. `player` is the fighter of the player who asks; None is the Storyteller.

    A mark is named after its request's `key`, so a resend draws it once.
    """
    if player is not None:
        if change.token not in played_by(fight, player) or change != Change(token=change.token, to=change.to):
            raise Refused("You can move only your own token, and what you have summoned.")
        if sketch.locked or not sketch.shown:
            raise Refused("The Storyteller has locked the diagram.")
    # From now on nobody's token shifts because another came or went. Whoever has left gives up their place.
    now = spots(sketch, fight)
    sketch.tokens = {
        who: (spot.x, spot.y)
        for who, spot in now.items()
        if who in sketch.tokens or not fight.fighters[who].hidden
    }
    if change.to or change.size:
        _change_tokens(sketch, fight, change, now)
    if change.mark:
        name = "m" + hashlib.sha256((key or secrets.token_hex()).encode()).hexdigest()[:8]
        if name not in sketch.marks and len(sketch.marks) >= MOST_MARKS:
            raise Refused(f"The diagram holds at most {MOST_MARKS} marks. Erase one first.")
        if "\0" in change.mark.text or (change.mark.kind == "label" and not change.mark.text.strip()):
            raise Refused("Type the label's text first.")
        sketch.marks[name] = change.mark
    sketch.marks.pop(change.erase, None)
    if change.shown is not None:
        sketch.shown = change.shown
    if change.locked is not None:
        sketch.locked = change.locked
    stored: dict[str, Any] = msgspec.to_builtins(sketch)
    return stored
