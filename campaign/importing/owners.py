"""Finds the lines of a block whose ratings may not be its character's: a horse's, a ghoul's, a wish list."""

import re
from collections.abc import Iterator

from campaign.importing import lexicon
from campaign.importing.cells import key
from campaign.importing.facts import GENERATION_DOTS, LOW_GENERATION, is_rating, is_understood
from campaign.importing.grouping import Block
from campaign.importing.markup import DOTS
from campaign.importing.phrases import RATED, described, is_over_ratings, words_of
from campaign.importing.readings import Name, Reading
from combat.engine import traits

LABEL = re.compile(rf"[^\d{DOTS}:,;|]*(?=:)|[^\d{DOTS}:,;|(]*")
OWN_KIND = re.compile(r"(?i)(an? )?(ghoul|mortal|animal)\b(?!['’]s| #?\d| stat)[^:]*$")
# Not the Virtues or Humanity, which often follow a Background or an item that stands alone on its line.
SKILLS = frozenset((*traits.ATTRIBUTES, *traits.ABILITIES, *traits.DISCIPLINES, *traits.PATHS))


def not_its_own(block: Block) -> Iterator[tuple[int, str]]:
    """Each line that a label or heading gives to another, by its place in the block, with that label."""
    readings, first = block.readings, _first_rated(block)
    own = {*words_of(block.named_by.name), *_kinds(block.named_by)} if block.named_by else set()
    has_generation = bool(block.meanings & {"generation", GENERATION_DOTS, LOW_GENERATION})
    end = 0
    for at, reading in enumerate(readings):
        if at < end or at == first or reading is block.named_by:
            continue
        text, label = reading.line.text, _label(reading)
        is_kind = OWN_KIND.match(text)
        if not _names_another(reading, own) or (is_kind and not has_generation):
            own |= _kinds(reading)
        elif at > first and _is_heading(readings, at):
            end = _end_of(readings, at)
            yield from ((each, label) for each in range(at, end))
        elif tells_of_someone(reading) and not is_kind:
            yield at, label


def unknown_labels(block: Block) -> Iterator[tuple[int, str]]:
    """Each label that says nothing of whose ratings follow it: "Tricks of the Trade", or a horse's name."""
    readings, first = block.readings, _first_rated(block)
    own = set(words_of(block.named_by.name if block.named_by else ""))
    for at, reading in enumerate(readings):
        label = _label(reading)
        if reading is block.named_by or is_over_ratings(label) or described(label):
            continue
        is_unread = any(not is_understood(fact) and fact.text.startswith(label) for fact in reading.facts)
        is_label = reading.line.text.startswith(f"{label}:") and (reading.name or is_unread)
        is_over = at > first and any(each.traits & SKILLS for each in readings[at + 1 : at + 2])
        if reading.traits:
            is_unknown = is_label or (reading.name and reading.sureness >= Name.PERHAPS)
        else:
            is_bare = reading.sureness >= Name.PERHAPS or reading.line.text == f"{label}:"
            is_unknown = is_over and (
                (is_bare and reading.name) or (is_label and _names_another(reading, own))
            )
        if is_unknown and not own.issuperset(words_of(label)):
            yield at, reading.name or label


def tells_of_someone(reading: Reading) -> bool:
    return any(is_rating(fact) or fact.meaning in ("kind", "clan") for fact in reading.facts)


def _first_rated(block: Block) -> int:
    """The first Attributes are the character's, whatever they are labeled."""
    readings = block.readings
    rated = (at for at, each in enumerate(readings) if each.traits)
    with_attributes = (at for at, each in enumerate(readings) if each.traits.intersection(traits.ATTRIBUTES))
    return next(with_attributes, next(rated, len(readings)))


def _label(reading: Reading) -> str:
    found = LABEL.match(reading.line.text)
    return found[0].strip(" #") if found else ""


def _kinds(reading: Reading) -> set[str]:
    return {key(fact.text) for fact in reading.facts if fact.meaning == "kind"}


def _names_another(reading: Reading, own: set[str]) -> bool:
    """Not a trait or a Background: "Ride (horse): 2", "Retainers 2". "Sire:" has a reader of its own."""
    text, label = reading.line.text, _label(reading)
    rated = RATED.match(text)
    is_background = rated and key(rated["label"].removesuffix(" x")) in lexicon.BACKGROUNDS
    if key(label.partition("(")[0].removesuffix(" x")) in lexicon.RATED_WORDS:
        return False
    is_read = key(label) in ("sire", "domitor") or (key(label) in lexicon.ASIDES and ": " in text)
    return not (is_background or is_read or lexicon.NOT_ITS_OWN.isdisjoint({*words_of(label)} - own))


def _is_heading(readings: list[Reading], at: int) -> bool:
    text = readings[at].line.text
    is_alone = not any(map(is_rating, readings[at].facts)) and ": " not in text and len(text.split()) <= 6
    near = readings[at : at + 3]
    return is_alone and any(each.traits & SKILLS for each in near[1 : _end_of(near, 0)])


def _end_of(readings: list[Reading], heading: int) -> int:
    """Another's lines run to the end of their paragraph, or from a marked-up heading to the next."""
    emphasis = readings[heading].line.emphasis
    for at in range(heading + 1, len(readings)):
        line = readings[at].line
        # A blank line after "Horse" in a list of gear ends that list.
        opens = at == heading + 1 and (emphasis or readings[heading].line.after_gap)
        if line.emphasis >= max(emphasis, 1) or (line.after_gap and emphasis < 2 and not opens):
            return at
    return len(readings)
