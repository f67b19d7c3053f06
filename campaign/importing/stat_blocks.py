"""Typed stat blocks: `Titus: Str 3, Dex 4, Melee •••, Celerity 2, 10th gen, gladius`.

`markup` makes plain lines, `readings` says what each holds, `grouping` parts them into characters, and this
module fills a draft from each. What is not understood is told with its line and kept as text.
"""

import re
from collections.abc import Sequence

from campaign.importing import cells
from campaign.importing.drafts import Draft, GivenTwice, OtherCreature, label
from campaign.importing.facts import (
    BONUS,
    GENERATION_DOTS,
    HINT,
    KEPT,
    LOOSE,
    LOW_GENERATION,
    OTHER_CREATURE,
    OTHER_TRAIT,
    UNREAD,
    Fact,
    all_understood,
    is_understood,
)
from campaign.importing.files import MOST_ROWS, TOO_MANY_ROWS, Unreadable, quoted
from campaign.importing.grouping import Block, as_one_block, blocks_of
from campaign.importing.lexicon import FIGURES, NOT_ENGLISH, RATED_WORDS
from campaign.importing.markup import DOTS, LONGEST_LINE, Line, lines_of
from campaign.importing.owners import not_its_own, tells_of_someone, unknown_labels
from campaign.importing.phrases import MOST_BACKGROUND, described
from campaign.importing.readings import read_lines
from combat.engine import traits

MOST_LOOSE = 100
USUAL_GENERATION = 13
MENTION = re.compile(rf"(?i)\b([^\W\d]{{2,20}}):? ?(?:\d+|[{DOTS}]+)|\b\d+th[ -]gen\w*")
IN_ENGLISH = "Trait names must be in English"


def read_stat_blocks(text: str, remarks: list[str]) -> list[Draft]:
    if sum(bool(line.strip()) for line in text.split("\n")) > MOST_ROWS:
        raise Unreadable(TOO_MANY_ROWS)
    drafts: list[Draft] = []
    refusals = []
    for block in blocks_of(list(read_lines(lines_of(text)))):
        first = block.named_by or block.readings[0]
        draft = Draft(f"Line {first.line.number}", may_join=block.doubtful and bool(drafts))
        try:
            _fill(draft, block)
        except OtherCreature as cause:
            refusals.append(f"{draft.place}: {cause}")
            continue
        if draft.traits or draft.unsure or draft.fields.keys() & FIGURES:
            drafts.append(draft)
        else:
            remarks.append(f"{draft.place} has no ratings, and was not read: {quoted(first.line.text)}.")
    if refusals and not drafts:
        raise Unreadable(refusals[0])
    remarks += [f"{refusal} That one was left out." for refusal in refusals]
    return drafts


def refuse_other_languages(text: str) -> None:
    words = {cells.key(word) for word in set(re.findall(r"[^\W\d_]+", text[:100_000]))}
    if len(words & NOT_ENGLISH) > 1 and not words & {"str", "strength", "dexterity", "stamina", "brawl"}:
        raise Unreadable(f"{IN_ENGLISH}, as in “Strength 3, Dexterity 4”. These are in another language.")


def read_ratings(draft: Draft, text: str) -> None:
    """Text that is known to be about one character: a spreadsheet's cell, or a correction in the preview."""
    readings = read_lines(lines_of(text))
    take_facts(draft, [(0, fact) for reading in readings for fact in reading.otherwise + reading.facts])


def read_source(source: Sequence[tuple[int, str, bool, int]]) -> Draft:
    """Some of a draft's lines, read again as one character."""
    draft = Draft(f"Line {source[0][0]}")
    _fill(draft, as_one_block(list(read_lines([Line(*line) for line in source]))))
    return draft


def _fill(draft: Draft, block: Block) -> None:
    facts = []
    others = dict(not_its_own(block))
    for at, reading in enumerate(block.readings):
        line, said = reading.line, reading.otherwise + reading.facts
        draft.source.append((line.number, line.text[: LONGEST_LINE + 1], line.after_gap, line.emphasis))
        if reading is block.named_by:
            said = [Fact("name", reading.name), *reading.facts]
        elif at in others:
            said = []
            draft.kept.append((line.number, line.text, ""))
            if tells_of_someone(reading):
                under = "" if line.text.startswith(others[at]) else f", under {quoted(others[at])},"
                told = f"{quoted(line.text)}{under} is kept as text: it may not be this character's own."
                draft.unread.append((line.number, told))
        elif block.named_by and reading.name == block.named_by.name:
            said = reading.facts  # a title that repeats the name
        elif block.named_by and line.number < block.named_by.line.number and not all_understood(said):
            # What stands over the name is a title or a greeting, and no part of the sheet.
            said = [fact for fact in reading.facts if is_understood(fact)]
            if reading.name or said != reading.facts:
                draft.unread.append((line.number, f"{quoted(line.text)} was not understood."))
        elif reading.unnamed:
            said = reading.unnamed
        elif reading.name and not reading.otherwise and not described(reading.name):
            said = [Fact(UNREAD, reading.name), *said]  # a label that could have been a name
        facts += [(line.number, fact) for fact in said]
    take_facts(draft, facts)
    draft.unread += [
        (
            block.readings[at].line.number,
            f"The ratings after {quoted(words)} were taken as this character's own.",
        )
        for at, words in unknown_labels(block)
        if at not in others
    ]


def take_facts(draft: Draft, facts: list[tuple[int, Fact]]) -> None:
    """Each fact comes with its line's number, or 0."""
    generations: dict[str, list[str]] = {GENERATION_DOTS: [], LOW_GENERATION: []}
    for number, fact in facts:
        meaning, text, under, rest, phrase = fact
        if rest:
            draft.unsure.append((number, meaning, text, rest, phrase))
        elif meaning in generations:
            generations[meaning].append(text)
        elif meaning == HINT:
            draft.hints.append(text)
        elif meaning == OTHER_CREATURE:
            raise OtherCreature(text)
        elif meaning == OTHER_TRAIT:
            draft.other_traits.append((number, text, under))
        elif meaning == LOOSE and len(draft.loose) < MOST_LOOSE:
            draft.loose.append((number, text, under))
        elif meaning in (LOOSE, UNREAD, BONUS, KEPT):
            _keep(draft, number, fact)
        else:
            _take(draft, number, meaning, text)
    _generation(draft, generations[GENERATION_DOTS], generations[LOW_GENERATION])


def _keep(draft: Draft, number: int, fact: Fact) -> None:
    draft.kept.append((number, fact.text, fact.under))
    if fact.meaning == BONUS:
        draft.unread.append((number, f"Of {quoted(fact.text)}, only the first figure was taken."))
    elif fact.meaning != KEPT:
        draft.unread.append((number, f"{quoted(fact.text)} was not understood."))
    else:
        _tell_of_ratings(draft, number, fact.text)


def _tell_of_ratings(draft: Draft, number: int, text: str) -> None:
    """Text may have swallowed a rating, as when a line break is lost."""
    for found in MENTION.finditer(text):
        meaning = RATED_WORDS.get(cells.key(found[1] or "gen"))
        is_own = found[0] == text[: found.end()] and meaning in ("generation", *draft.traits)
        if meaning and not is_own and found[1] not in ("will", "per", "man", "path", "road"):
            draft.unread.append((number, f"{quoted(found[0])} is kept as text, and not taken as a rating."))
            return


def _take(draft: Draft, number: int, meaning: str, text: str) -> None:
    if meaning in ("notes", "clan", "name"):
        _tell_of_ratings(draft, number, text)
    if meaning in ("notes", "track") and meaning in draft.fields:
        text = f"{draft.fields[meaning]}\n{text}"
    earlier = draft.fields.pop(meaning, None) if meaning in ("notes", "track") else None
    try:
        draft.take(meaning, text)
    except GivenTwice as twice:
        if isinstance(twice.second, int):
            draft.doubt(twice.meaning, twice.second)
            if twice.meaning in traits.DISCIPLINES:
                # Powers are often listed by level, up to the rating.
                draft.doubts[twice.meaning].sort(reverse=True)
                draft.traits[twice.meaning] = draft.doubts[twice.meaning][0]
        else:
            draft.unread.append((number, str(twice)))
    except OtherCreature:
        raise
    except ValueError as cause:
        draft.unread.append((number, f"{label(meaning)}: {cause}"))
        if earlier is not None:
            draft.fields[meaning] = earlier
        elif meaning not in ("name", "notes"):
            draft.kept.append((number, text, label(meaning)))


def _generation(draft: Draft, backgrounds: list[str], low: list[str]) -> None:
    """A stated generation wins. Each dot of the Background is one generation below the 13th."""
    if "generation" in draft.fields:
        return
    if low:
        stated = int(low[0])
        as_background = USUAL_GENERATION - stated
        pool = draft.fields.get("blood_pool")
        draft.fields["generation"] = (
            as_background if pool == traits.limits("vampire", as_background).pool else stated
        )
        dots = [dots for trait, dots in draft.traits.items() if trait != "humanity"]
        if not pool and not backgrounds and max(dots, default=0) <= MOST_BACKGROUND:
            draft.doubt("generation", as_background)
    elif backgrounds:
        try:
            dots_of_it = cells.dots(backgrounds[0], USUAL_GENERATION - FIGURES["generation"][0])
        except ValueError as cause:
            draft.unread.append((0, f"Generation: {cause}"))
            return
        # A mortal's sheet has the line too, left empty.
        if not dots_of_it:
            return
        draft.fields["generation"] = USUAL_GENERATION - dots_of_it
        draft.remarks.append(
            f"Generation {dots_of_it} as a Background is the {cells.ordinal(draft.fields['generation'])}."
        )
