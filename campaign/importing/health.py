"""Health as sheets write it: the wounds taken, and the levels that there are to take."""

import re

from campaign.importing import cells
from campaign.importing.files import quoted

# The dice lost at each level before Incapacitated.
LEVELS = {"bruised": 0, "hurt": 1, "injured": 1, "wounded": 2, "mauled": 2, "crippled": 5}
USUAL = list(LEVELS.values())
MOST_BOXES = 30
MOST_LOST = 15
LAST = re.compile(r"\b(incap[a-z]*|inc|i|dead|destroyed|dispersed|torpor|final death)\b[ .,;/()\[\]]*")
# A level has a name, the dice lost, or both, and may be there several times: "Thinned (-1) x3".
LEVEL = re.compile(
    r"(?:(?P<first>\d) ?[x×] ?)?(?=[a-z(\d-])"
    r"(?P<name>(?!x ?\d)[a-z]+?(?: (?!x ?\d)[a-z]+?)?(?=x ?\d|[^a-z]|$))?"
    r"(?:(?<!ok)(?<!ok )[ :]?[(\[]?(?P<lost>-?\d{1,2})(?! ?[x×] ?[a-z-])[)\]]?)?"
    r"(?: ?\(?[x×] ?(?P<times>\d)\)?| \((?P<count>[1-9])\))?[ ,;/.]*"
)


def wounds(text: str) -> str:
    """ "LBB" from itself, or from "1 lethal, 2 bashing"."""
    marks = "" if cells.is_blank(text) or text == "0" else text[:200].upper()
    marks = re.sub(r"(\d) ?([ALB])(?:GG\w*|ETHAL|ASHING)?\b,?", lambda found: found[2] * int(found[1]), marks)
    marks = "".join(marks.split())
    if not re.fullmatch(f"[ALB]{{0,{MOST_BOXES}}}", marks):
        raise ValueError(f"{quoted(text)} is not a health track. Write a letter a box, such as LBB.")
    return "".join(sorted(marks, key="ALB".index))


def levels(text: str) -> list[int]:
    """The dice lost at each box, from "OK, OK, -1 x2, -2, -5, Incapacitated"."""
    written = cells.plain(text[:300]).lower().strip("[] ")
    written, *after = LAST.split(written)
    track: list[int] = []
    while (level := LEVEL.match(written)) and (level["lost"] or level["name"] in ("ok", *LEVELS)):
        dice = abs(int(level["lost"])) if level["lost"] else LEVELS.get(level["name"], 0)
        track += [dice] * int(level["first"] or level["times"] or level["count"] or 1)
        written = written[level.end() :]
    if (
        written.strip("(")
        or max(track, default=0) > MOST_LOST
        or any(after[1::2])
        or not 1 < len(track) < MOST_BOXES
        or track != sorted(track)
    ):
        raise ValueError(f"{quoted(text)} is not a list of levels, such as “OK, -1, -1, -2, -2, -5”.")
    return track


def own_track(track: list[int]) -> list[int]:
    """The usual track is left empty, so that it goes on following the campaign's rules."""
    return [] if track == USUAL else track
