"""The diagram of where everyone stands, and the piece that stands for a fighter."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache

from django.utils.safestring import SafeString

from combat.engine import view
from combat.engine.fighter import Fighter
from combat.engine.state import Fight
from combat.screens.fragments import fragment, framed, joined, remembered
from combat.screens.loading import Scene
from combat.services import placing, sketch

# How much of a piece is filled with blood, in quarters.
QUARTERS = {"hurt": 1, "badly hurt": 2, "barely standing": 3}


def storytellers(scene: Scene) -> SafeString:
    fight, letters = scene.fight, initials(scene.fight)
    tokens = (
        _token(
            scene,
            fight,
            fighter,
            letters[fighter.id],
            movable=True,
            squad=f"s{zlib.crc32(repr(sketch.squad_name(fighter)).encode()):x}",
            size=sketch.size_of(scene.sketch, fighter),
        )
        for fighter in _lowest_first(fight)
    )
    return _box(scene, tokens, erasable=True)


def public(scene: Scene, known: Fight, own: Fighter | None = None) -> SafeString:
    """`known` is the fight as the table knows it, or as the player of `own` does."""
    letters = initials(known)

    def token(fighter: Fighter) -> SafeString:
        if fighter is own:
            return _token(scene, known, own, letters[own.id], movable=not scene.sketch.locked)
        # Everyone else looks the same on every phone.
        key = ("token", fighter.id, letters[fighter.id])
        if key not in scene.drawn:
            scene.drawn[key] = _token(scene, known, fighter, letters[fighter.id], movable=False)
        drawn: SafeString = scene.drawn[key]
        return drawn

    return _box(scene, map(token, _lowest_first(known)), erasable=False)


def _lowest_first(fight: Fight) -> list[Fighter]:
    """The fallen lie under those who stand."""
    return sorted(fight.present, key=lambda fighter: not fighter.down)


def _box(scene: Scene, tokens: Iterable[SafeString], *, erasable: bool) -> SafeString:
    drawn = fragment("sketch/marks", marks=scene.sketch.marks, erasable=erasable)
    return framed("sketch/box", marks=drawn, tokens=joined(tokens))


def _token(scene: Scene, fight: Fight, fighter: Fighter, letters: str, **handling: object) -> SafeString:
    current, spot = fight.current.who if fight.current else "", scene.spots[fighter.id]

    def draw() -> SafeString:
        return fragment(
            "sketch/token",
            id=fighter.id,
            name=fighter.name,
            state=", ".join([health_word(fighter), *conditions(fighter)]),
            marks=" ".join(marks(fighter, current)),
            at=spot,
            piece=piece(fighter, letters, spot.radius),
            **handling,
        )

    return remembered(["token", fighter, fighter.id == current, letters, spot, handling], draw)


def piece(fighter: Fighter, letters: str, radius: int = placing.RADIUS) -> SafeString:
    """Drawn around 0, 0, inside an element that has the fighter's `marks` as its classes."""
    afflicted = [name for name in conditions(fighter) if name != "mounted"]
    return fragment(
        "sketch/piece",
        side=fighter.side,
        scale=radius != placing.RADIUS and round(radius / placing.RADIUS, 2),
        initials=letters,
        # Two letters fill a piece.
        letter_scale=len(letters) > 2 and round(2.3 / len(letters), 2),
        down=bool(fighter.down),
        quarters=QUARTERS.get(health_word(fighter)),
        burning=fighter.has("burning"),
        afflicted=bool(afflicted),
    )


def marks(fighter: Fighter, current: str = "") -> list[str]:
    states = {"hidden": fighter.hidden, "down": fighter.down, "current": fighter.id == current}
    return [fighter.side, *(name for name, so in states.items() if so)]


def health_word(fighter: Fighter) -> str:
    return "down" if fighter.down else view.health_word(fighter.track, fighter.health)


def conditions(fighter: Fighter) -> list[str]:
    plain = [name for name in fighter.conditions if name in view.PLAIN_TO_SEE or name == "staked"]
    laid = [effect.name for effect in fighter.effects if effect.name != "Summoned"]
    return [*(name.replace("_", " ") for name in plain), *laid]


def initials(fight: Fight) -> dict[str, str]:
    """Each fighter's letters. Where Livia has `Li`, the Lion has `Lo`."""
    fighters = sorted(fight.present, key=lambda fighter: (fighter.hidden, not fighter.player))
    letters = _unlike(tuple(fighter.name for fighter in fighters))
    return {fighter.id: letters[fighter.name] for fighter in fighters}


@lru_cache(maxsize=256)
def _unlike(names: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        choices = _letters_for(name)
        found[name] = next((each for each in choices if each not in found.values()), choices[0])
    return found


def _letters_for(name: str) -> list[str]:
    first, *rest = re.sub(r"(?i)\A(an?|the) +(?=\S)", "", name.strip()).split() or ["?"]
    capital, others = first[0].upper(), [letter for letter in first[1:] if letter.isalpha()]
    if rest and rest[-1][-1].isdigit() and len(rest[-1]) < 4:
        return [capital + letter + rest[-1] for letter in ("", *others)]
    surname = [rest[-1][0].upper()] if rest else []
    return [capital + letter for letter in (*surname, *others)] or [capital]
