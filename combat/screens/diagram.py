"""The diagram of where everyone stands, and the piece that stands for a fighter."""

import zlib
from collections.abc import Iterable

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.turns import declarations, squads
from combat.engine.visibility import view
from combat.screens import faces, lineup
from combat.screens.faces import Face
from combat.screens.fragments import as_html, cached, fragment, joined
from combat.screens.loading import Scene
from combat.services import placing, sketch

# How much of a piece is filled with blood, in quarters.
QUARTERS = {"hurt": 1, "badly hurt": 2, "barely standing": 3}


def storytellers(scene: Scene) -> SafeString:
    fight, known = scene.fight, faces.of(scene, storyteller=True)
    tokens = (
        _token(
            scene,
            fight,
            fighter,
            known,
            movable=True,
            squad=f"s{zlib.crc32(repr(sketch.squad_name(fighter)).encode()):x}",
            size=sketch.size_of(scene.sketch, fighter),
        )
        for fighter in _lowest_first(scene, fight)
    )
    return _box(scene, tokens, erasable=True)


def public(scene: Scene, known: Fight, own: Fighter | None = None) -> SafeString:
    """`known` is the fight as the table knows it, or as the player of `own` does."""
    seen = faces.of(scene, storyteller=False)
    # All but a player's own look the same on every screen.
    if _token not in scene.drawn:
        scene.drawn[_token] = {
            each.id: _token(scene, scene.table, each, seen, movable=False)
            for each in _lowest_first(scene, scene.table)
        }
    tokens = dict(scene.drawn[_token])
    for who in tokens.keys() & (sketch.played_by(known, own.owner or own.id) if own else ()):
        tokens[who] = _token(scene, known, known.fighters[who], seen, movable=not scene.sketch.locked)
    return _box(scene, tokens.values(), erasable=False)


def _lowest_first(scene: Scene, fight: Fight) -> list[Fighter]:
    """The fallen lie under those who stand, and the large under the small. A horse is in its rider's."""
    ridden = {horse.id for horse in fight.horses.values()}
    drawn = [fighter for fighter in fight.present if fighter.id not in ridden]
    return sorted(drawn, key=lambda fighter: (not fighter.down, -scene.spots[fighter.id].radius))


def _box(scene: Scene, tokens: Iterable[SafeString], *, erasable: bool) -> SafeString:
    drawn = fragment("sketch/marks", marks=scene.sketch.marks, erasable=erasable)
    return fragment(
        "sketch/box", ground=faces.address(scene.pictures.ground), marks=drawn, tokens=joined(tokens)
    )


def _token(
    scene: Scene, fight: Fight, fighter: Fighter, seen: dict[str, Face], **handling: object
) -> SafeString:
    current = declarations.who_is_up(fight) == fighter.id
    horse = fight.horses.get(fighter.id) if fighter.horse else None
    ridden = (horse, seen[horse.id]) if horse else None
    return _placed(fighter, current, seen[fighter.id], ridden, scene.spots[fighter.id], handling)


@cached
def _placed(
    fighter: Fighter,
    current: bool,
    face: Face,
    ridden: tuple[Fighter, Face] | None,
    spot: placing.Spot,
    handling: dict[str, object],
) -> SafeString:
    # A rider and their horse share the token's room, the horse behind and to one side.
    radius = spot.radius * 3 // 4 if ridden else spot.radius
    name = f"{fighter.name} {lineup.riding(ridden[0])}" if ridden else fighter.name
    return fragment(
        "sketch/token",
        id=as_html(fighter.id),
        label=as_html(", ".join([name, health_word(fighter), *conditions(fighter)])),
        marks=" ".join(marks(fighter, fighter.id if current else "")),
        at=as_html(f"{spot.x} {spot.y}"),
        piece=piece(fighter, face, radius),
        horse=ridden
        and {"marks": " ".join(marks(ridden[0])), "piece": piece(*ridden, radius), "aside": radius * 2 // 3},
        **handling,
    )


def piece(fighter: Fighter, face: Face, radius: int = placing.RADIUS) -> SafeString:
    """Drawn around 0, 0, inside an element that has the fighter's `marks` as its classes."""
    afflicted = [name for name in conditions(fighter) if name != "mounted"]
    return fragment(
        "sketch/piece",
        side=fighter.side,
        scale=radius != placing.RADIUS and round(radius / placing.RADIUS, 2),
        picture=face.picture,
        # Copies have one picture, and only this tells them apart.
        number=face.shared and (fighter.name.removeprefix(squads.stem(fighter.name)).strip() or face.letters),
        initials=as_html(face.letters),
        # Two letters fill a piece.
        letter_scale=len(face.letters) > 2 and round(2.3 / len(face.letters), 2),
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
    return [each.label for each in fighter.shown_conditions if each.name != "Summoned"]
