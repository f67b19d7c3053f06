"""The health track (B7 to B9), written worst first: `ALLB`."""

from typing import NamedTuple

from combat.engine.basics import DamageType, Kind

# The usual track. A rule sheet or a fighter may have another: ask `Fighter.health`.
BOXES = 7
LEVELS = ("Unhurt", "Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Crippled", "Incapacitated")
USUAL_TRACK = (0, 1, 1, 2, 2, 5)


class Health(NamedTuple):
    """What wounds mean on one track. Its methods take the wounds: `ALLB`."""

    # The dice lost at each box. One more box, Incapacitated, follows.
    penalties: tuple[int, ...] = USUAL_TRACK

    @property
    def boxes(self) -> int:
        return len(self.penalties) + 1

    def dice_lost(self, track: str) -> int:
        """The Incapacitated roll only when the Storyteller says so, and then as at the box before."""
        return self.penalties[min(len(track), len(self.penalties)) - 1] if track else 0

    def rank(self, track: str) -> int:
        """The boxes that as bad a hurt would fill on the usual track."""
        if not track:
            return 0
        if len(track) >= self.boxes:
            return BOXES
        return 1 + (len(track) - 1) * (len(USUAL_TRACK) - 1) // max(1, len(self.penalties) - 1)

    def level(self, track: str) -> str:
        return LEVELS[self.rank(track)]


USUAL = Health()


def in_order(track: str) -> str:
    return "".join(sorted(track, key="ALB".index))


def mark(
    track: str, kind: Kind, damage_type: DamageType, levels: int, boxes: int = BOXES
) -> tuple[str, str | None]:
    """The track after these levels, and `torpor` or `dead` if they ran past its end."""
    fate = None
    letter = damage_type[0].upper()
    for _ in range(levels):
        if len(track) < boxes:
            track = in_order(track + letter)
            continue
        worse = "L" if letter == "B" and kind != "vampire" else letter
        overwrites = worse != "B" and "B" in track
        if overwrites:
            track = in_order(track[:-1] + worse)
        if kind == "vampire":
            fate = "dead" if letter == "A" else "torpor"
        elif not overwrites:
            fate = "dead"
    return track, fate


def devoured(track: str, levels: int, boxes: int) -> tuple[str, str | None]:
    """With so many more boxes aggravated, and `dead` once all are."""
    aggravated = min(boxes, track.count("A") + levels)
    return "A" * aggravated + track[aggravated:], "dead" if aggravated == boxes else None


def healable(track: str, bashing_a_point: int = 1) -> int:
    """The points of blood that these wounds can use."""
    return track.count("L") + (track.count("B") + bashing_a_point - 1) // bashing_a_point


def healed(track: str, levels: int, bashing_a_point: int = 1) -> str:
    """After `levels` points of blood. Bashing goes first, then lethal, never aggravated."""
    for _ in range(min(levels, healable(track, bashing_a_point))):
        track = track[: -(min(bashing_a_point, track.count("B")) or 1)]
    return track
