"""Sorting a round into scenes: who fought whom, and what mattered most."""

from collections import Counter

from combat.synopsis import blows, deeds
from combat.synopsis.known import FALLS, SOMEONE, Beat, Person

# Beats that are told as one sentence, and the sentences of one paragraph.
Run = list[Beat]
Scene = list[Run]

MATTERS = (*FALLS, "maimed", "blinded", "botched")
NEWS = 100
ENTRANCES = ("join", "intent")
EXITS = ("leave", "consequence", "ending")


def news(beat: Beat) -> str:
    """The most that can be made of this beat in an opening line, if anything."""
    facts = (beat.fall, *beat.effects, "botched" if beat.result in ("botch", "botched") else "")
    return next((fact for fact in MATTERS if fact in facts), "")


def weight(beat: Beat) -> int:
    if fact := news(beat):
        return NEWS * (len(MATTERS) - MATTERS.index(fact)) + bool(beat.target and beat.target.player)
    return min(NEWS - 1, beat.levels + 3 * len(beat.effects))


def scenes(beats: list[Beat], brevity: int) -> tuple[Scene, list[Scene], Scene]:
    """The entrances, the scenes with the weightiest first, and the exits."""
    fights = [beat for beat in beats if beat.kind == "blow"]
    falls = {beat.target: weight(beat) for beat in beats if beat.fall}
    crowd = Counter(person for beat in fights for person in (beat.by, beat.target))

    def center(beat: Beat) -> Person | None:
        pair = [person for person in (beat.target, beat.by) if person and person is not SOMEONE]
        return max(pair, key=lambda person: (falls.get(person, 0), person.player, crowd[person]))

    centers = {beat: center(beat) for beat in fights}
    grouped: dict[Person | str | None, list[Beat]] = {}
    for beat in beats:
        who = beat.target if beat.kind == "harm" else beat.by
        place: Person | str | None
        if beat in centers:
            place = centers[beat]
        elif beat.kind in ENTRANCES or beat.kind in EXITS:
            place = "exits" if beat.kind in EXITS else "entrances"
        elif beat.kind == "harm" and who in falls and fights:
            place = who
        elif beat.kind in ("feat", "note", "pass", "guard", "harm"):
            place = None
        else:
            # Beside the doer's own next blow, or failing that the nearest they were in.
            near = [blow for blow in fights if who in (blow.by, blow.target)]
            near.sort(
                key=lambda blow: (blow.by is not who, blow.time < beat.time, abs(blow.time - beat.time))
            )
            place = centers[near[0]] if near else None
        grouped.setdefault(place, []).append(beat)
    entrances, exits = grouped.pop("entrances", []), grouped.pop("exits", [])
    rest = grouped.pop(None, [])
    middle = sorted(grouped.values(), key=lambda scene: -max(map(weight, scene)))
    if rest:
        leads = not middle or max(map(weight, rest)) > max(NEWS - 1, *map(weight, middle[0]))
        middle.insert(0 if leads else len(middle), rest)
    exits.sort(key=lambda beat: beat.kind == "ending")
    return _runs(entrances, 0), [_runs(scene, brevity) for scene in middle], _runs(exits, 0, in_order=True)


def _runs(beats: list[Beat], brevity: int, *, in_order: bool = False) -> Scene:
    merged: dict[object, Run] = {}
    for beat in beats:
        key = blows.merge_key(beat, brevity) if beat.kind in ("blow", "harm") else deeds.merge_key(beat)
        merged.setdefault(key, []).append(beat)
    return list(merged.values()) if in_order else sorted(merged.values(), key=moment)


def moment(run: Run) -> int:
    """When a run happened: at its turning point if it has one, else at its start."""
    return next((beat.time for beat in reversed(run) if beat.fall or beat.effects), run[0].time)
