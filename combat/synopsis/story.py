"""The round as a short story."""

import re
from collections.abc import Sequence

from combat.engine.log import Entry
from combat.engine.state import Fight
from combat.synopsis import blows, deeds, english, wordings
from combat.synopsis.closing import closing
from combat.synopsis.known import SOMEONE, Beat, Person, known
from combat.synopsis.scenes import Run, Scene, moment, news, scenes, weight
from combat.synopsis.teller import Teller, names

# About three quarters of a minute aloud. A longer draft is told again more briefly.
WORDS = 115
BRIEFEST = 3
SHORT_PARAGRAPH = 22
LONG_PARAGRAPH = 60
SHORT_SENTENCE = 9
QUIET = (
    "For a moment, nobody makes a move.|The moment stretches, and no blow falls.|"
    "Everyone waits for someone else to move first."
)


def draft(fight: Fight, entries: Sequence[Entry]) -> str:
    """What the players are told of the round, given the fight at its end and the entries that stand."""
    people, beats = known(fight, entries)
    _share_words(beats)
    for brevity in range(BRIEFEST + 1):
        story = _story(Teller(fight.round, brevity), people, beats)
        if len(story.split()) <= WORDS:
            break
    return story


def _share_words(beats: list[Beat]) -> None:
    """A description that was used again, as for each blow of a flurry, is told only once."""
    first: dict[tuple[Person | None, str], Beat] = {}
    for beat in sorted(beats, key=weight, reverse=True):
        if beat.kind == "blow" and first.setdefault((beat.by, beat.words), beat) is not beat:
            beat.words = ""


def _story(teller: Teller, people: list[Person], beats: list[Beat]) -> str:
    entrances, middle, exits = scenes(
        [beat for beat in beats if not _trifle(beat, teller.brevity)], teller.brevity
    )
    idle = [run for scene in middle for run in scene if _idle(run, teller.brevity)]
    middle = [kept for scene in middle if (kept := [run for run in scene if run not in idle])]
    parts = [scene for scene in (entrances, *middle) if scene]
    fallen: dict[Person, int] = {}
    paragraphs = [_headline(teller, parts, beats)]
    for scene in parts:
        paragraphs += _paragraphs(teller, scene, fallen)
        teller.new_paragraph()
    busy = {beat.by for scene in middle for run in scene for beat in run if beat.kind == "blow"}
    if idle := [[beat for beat in run if beat.by not in busy and beat.by not in fallen] for run in idle]:
        paragraphs.append(_sentence(deeds.in_vain(teller, idle)) if any(idle) else "")
    paragraphs += _paragraphs(teller, exits, fallen)
    told = _joined(paragraphs) or [teller.pick(QUIET)]
    return "\n\n".join(filter(None, [*told, closing(teller, people, beats)]))


def _trifle(beat: Beat, brevity: int) -> bool:
    if beat.kind in ("pass", "guard", "cancel") or (beat.kind, beat.result) == ("ride", "success"):
        return brevity > 0 and not beat.words
    return brevity == BRIEFEST and beat.kind == "harm" and not (beat.levels or beat.fall)


def _idle(run: Run, brevity: int) -> bool:
    """Attacks that changed nothing, which a crowded round sums up. A player's are the last to go."""
    return brevity > 1 and all(
        beat.kind == "blow"
        and beat.by not in (None, SOMEONE)
        and not (weight(beat) or beat.result == "broke")
        and not (beat.by and beat.by.player and (beat.words or brevity < BRIEFEST))
        for beat in run
    )


def _headline(teller: Teller, parts: list[Scene], beats: list[Beat]) -> str:
    """What mattered most, unless the story's first sentence is about to tell it."""
    top = max(beats, key=weight, default=None)
    if top is None or not (fact := news(top)) or top in parts[0][0]:
        return ""
    alike = (beat.by if fact == "botched" else beat.target for beat in beats if news(beat) == fact)
    who = [person for person in dict.fromkeys(alike) if person and person is not SOMEONE]
    if not who:
        return ""
    headline = teller.say(teller.pick(wordings.HEADLINES[fact]), who, who=names(who))
    teller.speak_of(who if len(who) == 1 else [])
    return _sentence(headline)


def _paragraphs(teller: Teller, scene: Scene, fallen: dict[Person, int]) -> list[str]:
    paragraphs: list[list[str]] = [[]]
    last: Run = []
    looked_back = False
    for run in scene:
        if sum(len(sentence.split()) for sentence in paragraphs[-1]) > LONG_PARAGRAPH:
            teller.new_paragraph()
            paragraphs.append([])
            last = []
        told, by = paragraphs[-1], blows.actors(run)
        sentence, cry = _line(teller, run)
        cast = [run[0].target, *(by if len(by) == 1 else [])]
        # Another scene has told of a fall that this comes before.
        if not looked_back and any(person and fallen.get(person, -1) > moment(run) for person in cast):
            sentence, looked_back = teller.pick("earlier, |moments before, ") + sentence, True
        elif last and not cry and (both := _linked(teller, told[-1], sentence, last, run)):
            sentence = both
            told.pop()
        elif last and not cry and _answers(last, run):
            sentence = teller.pick("in return, ||in answer, ") + sentence
        told += [cry, sentence] if cry else [sentence]
        fallen.update({beat.target: beat.time for beat in run if beat.fall and beat.target})
        last = run
    return [" ".join(map(_sentence, told)) for told in paragraphs]


def _line(teller: Teller, run: Run) -> blows.Line:
    if run[0].kind == "blow":
        return blows.attack(teller, run)
    return blows.Line((blows.harm if run[0].kind == "harm" else deeds.deed)(teller, run))


def _answers(last: Run, run: Run) -> bool:
    both_blows = last[0].kind == run[0].kind == "blow"
    return both_blows and blows.actors(run) == [last[0].target] and run[0].target in blows.actors(last)


def _linked(teller: Teller, first: str, second: str, last: Run, run: Run) -> str:
    """Two short sentences as one, so that the story does not plod. Nothing, if they are better apart."""
    if (
        any(beat.kind in ("note", "feat", "consequence") or news(beat) for beat in last)
        or run[0].kind == "note"
    ):
        return ""
    if re.search(r"[,;:.]| and ", first) or re.search(r"[;:.]", second):
        return ""
    by = blows.subjects(run)
    if len(by) == 1 and by == blows.subjects(last):
        for subject in (by[0].pronoun, by[0].name):
            if second.startswith(f"{subject} "):
                return f"{first}, then{second.removeprefix(subject)}"
    if re.search(r",| and ", second) or max(len(first.split()), len(second.split())) > SHORT_SENTENCE:
        return ""
    if _answers(last, run):
        return f"{first}, but {second}" if news(run[-1]) else f"{first}, and {second} in return"
    at_once = run[0].target is not last[0].target and not any(map(news, run))
    return first + (teller.pick(", while |, and ") if at_once else ", and ") + second


def _sentence(text: str) -> str:
    return english.stopped(english.capital(text))


def _joined(paragraphs: list[str]) -> list[str]:
    """A line too short to stand alone takes the next with it."""
    joined: list[str] = []
    for paragraph in filter(None, paragraphs):
        if joined and len(joined[-1].split()) < SHORT_PARAGRAPH:
            joined[-1] += f" {paragraph}"
        else:
            joined.append(paragraph)
    return joined
