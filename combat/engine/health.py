"""The health track (B7 to B9), written worst first: `ALLB`."""

from combat.engine.basics import DamageType, Kind

BOXES = 7
LEVELS = ("Unhurt", "Bruised", "Hurt", "Injured", "Wounded", "Mauled", "Crippled", "Incapacitated")
# The Incapacitated roll only when the Storyteller says so, and then as the Crippled do.
DICE_LOST = (0, 0, 1, 1, 2, 2, 5, 5)


def in_order(track: str) -> str:
    return "".join(sorted(track, key="ALB".index))


def mark(track: str, kind: Kind, damage_type: DamageType, levels: int) -> tuple[str, str | None]:
    """The track after these levels, and `torpor` or `dead` if they ran past its end."""
    fate = None
    letter = damage_type[0].upper()
    for _ in range(levels):
        if len(track) < BOXES:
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


def healable(track: str) -> int:
    return len(track) - track.count("A")


def healed(track: str, levels: int) -> str:
    """Bashing goes first, then lethal, never aggravated: the track's own order, from its end."""
    return track[: len(track) - min(levels, healable(track))]
