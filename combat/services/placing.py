"""Where tokens go when nobody has put them anywhere: in ranks, and never on one another."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

WIDTH, HEIGHT = 400, 300
RADIUS = 16
# Between two tokens, and so between two ranks.
GAP = 4
# With more ordinary tokens than this, all of them shrink.
ROOMY = 48
# Two tokens may overlap, as in a grapple, but stay this share of their two radii apart.
CLOSEST = 0.8


class Spot(NamedTuple):
    x: int
    y: int
    radius: int


def usual_radius(sizes: Iterable[float]) -> float:
    """`sizes` has each token's width, where a person's is 1."""
    crowd = sum(size * size for size in sizes)
    return RADIUS if crowd <= ROOMY else max(3, (2 * RADIUS + GAP) / 2 * math.sqrt(ROOMY / crowd) - GAP / 2)


def ranks(groups: Sequence[Sequence[int]], front: int, back: int) -> list[Spot]:
    """Each group, given as its radii, in ranks of its own across the ground, from `front` toward `back`."""
    rows: list[Sequence[int]] = []
    for radii in groups:
        most = WIDTH // _pitch(radii) - 1
        across = math.ceil(len(radii) / math.ceil(len(radii) / most))
        rows += [radii[start : start + across] for start in range(0, len(radii), across)]
    way = 1 if back > front else -1
    depths = [sum(map(_pitch, rows[: place + 1])) - (_pitch(row) + _pitch(rows[0])) // 2
              for place, row in enumerate(rows)]  # fmt: skip
    # Ranks that would run off the back begin further forward.
    first = front - way * max(0, depths[-1] - abs(back - front))
    return [
        Spot(WIDTH * (place + 1) // (len(row) + 1), first + way * depth, radius)
        for row, depth in zip(rows, depths, strict=True)
        for place, radius in enumerate(row)
    ]


def block(radii: Sequence[int], x: int, y: int) -> list[Spot]:
    """Close ranks around a point, about twice as wide as deep, and clear of the edges."""
    pitch = _pitch(radii)
    across = min(len(radii), WIDTH // pitch, math.ceil(math.sqrt(2 * len(radii))))
    deep = math.ceil(len(radii) / across)
    left = _within(x, across * pitch // 2, WIDTH) - (across - 1) * pitch // 2
    top = _within(y, deep * pitch // 2, HEIGHT) - (deep - 1) * pitch // 2
    return [
        Spot(left + place % across * pitch, top + place // across * pitch, radius)
        for place, radius in enumerate(radii)
    ]


# Latecomers are placed anew at every step, until the diagram is next changed.
@lru_cache(maxsize=256)
def settled(wanted: tuple[Spot, ...], taken: tuple[Spot, ...]) -> tuple[Spot, ...]:
    """Each where it is wanted or, if someone is there, on the nearest clear ground."""
    placed = list(taken)
    ground: dict[tuple[int, int], float] = {}
    counted = 0
    for spot in wanted:
        x, y = _within(spot.x, spot.radius, WIDTH), _within(spot.y, spot.radius, HEIGHT)
        if _room(x, y, placed) <= spot.radius:
            ground = ground or _grid(min(each.radius for each in wanted))
            ground = {at: min(room, _room(*at, placed[counted:])) for at, room in ground.items()}
            counted = len(placed)
            x, y = _nearest(ground, spot)
        placed.append(Spot(x, y, spot.radius))
    return tuple(placed[len(taken) :])


@lru_cache(maxsize=256)
def uncovered(wanted: tuple[Spot, ...], taken: tuple[Spot, ...]) -> tuple[Spot, ...]:
    """Each where it was put or, if it would cover another or be covered, just beside."""
    placed = list(taken)
    for spot in wanted:
        placed.append(_beside(spot, placed) if _covers(spot, placed) else spot)
    return tuple(placed[len(taken) :])


def _beside(spot: Spot, others: Sequence[Spot]) -> Spot:
    for distance in range(GAP, HEIGHT // 2, GAP):
        for angle in (math.tau * step / 12 for step in range(12)):
            x, y = round(spot.x + distance * math.cos(angle)), round(spot.y + distance * math.sin(angle))
            near = Spot(_within(x, spot.radius, WIDTH), _within(y, spot.radius, HEIGHT), spot.radius)
            if not _covers(near, others):
                return near
    return spot


def _covers(spot: Spot, others: Iterable[Spot]) -> bool:
    x, y, radius = spot
    return any(math.hypot(x - each.x, y - each.y) < CLOSEST * (radius + each.radius) for each in others)


def _nearest(ground: dict[tuple[int, int], float], spot: Spot) -> tuple[int, int]:
    """Where nothing is clear, the place with the most room."""
    enough = spot.radius + GAP / 2
    return min(ground, key=lambda at: (max(0, enough - ground[at]), math.dist(at, spot[:2])))


def _grid(radius: int) -> dict[tuple[int, int], float]:
    """Points all over the ground, each with its room: for now, the way to the nearest edge."""
    step = radius + GAP // 2
    return {
        (x, y): min(x, y, WIDTH - x, HEIGHT - y)
        for x in range(step, WIDTH, step)
        for y in range(step, HEIGHT, step)
    }


def _room(x: int, y: int, others: Iterable[Spot]) -> float:
    return min((math.hypot(x - other.x, y - other.y) - other.radius for other in others), default=math.inf)


def _pitch(radii: Iterable[int]) -> int:
    return 2 * max(radii) + GAP


def _within(value: int, margin: int, most: int) -> int:
    return max(margin, min(most - margin, value))
