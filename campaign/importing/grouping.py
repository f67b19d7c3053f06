"""Parts lines into characters. A new one starts on evidence, never on a blank line or a heading alone."""

from dataclasses import dataclass, field
from itertools import takewhile

from campaign.importing.facts import BONUS, HINT, KEPT, is_rating, is_understood
from campaign.importing.lexicon import ATTRIBUTE_GROUPS
from campaign.importing.phrases import ALTERED
from campaign.importing.readings import Name, Reading
from combat.engine.traits import ABILITIES, ATTRIBUTES, TRAITS

# Given again under a name, these are another character's. A Discipline is not: powers are listed under it.
TELLING = {*ABILITIES, "generation", "clan", "willpower_rating"}
MOST_LINES_BACK = 200
MOST_LINES_AHEAD = 40


@dataclass
class Block:
    readings: list[Reading] = field(default_factory=list)
    named_by: Reading | None = None
    # It may as well be the rest of the block before it.
    doubtful: bool = False
    meanings: set[str] = field(default_factory=set)
    has_traits: bool = False

    def add(self, reading: Reading) -> None:
        self.readings.append(reading)
        self.meanings |= {fact.meaning for fact in reading.facts}
        self.has_traits = self.has_traits or bool(reading.traits)
        if reading.sureness == Name.STATED:
            self.named_by = reading


def blocks_of(readings: list[Reading]) -> list[Block]:
    blocks = [Block()]
    for index, reading in enumerate(readings):
        start, doubtful = _start(blocks[-1], reading, readings[index + 1 : index + 1 + MOST_LINES_AHEAD])
        if start is not None:
            old = blocks.pop()
            blocks += [_block(old.readings[:start], old.doubtful), _block(old.readings[start:], doubtful)]
        blocks[-1].add(reading)
    return _named(blocks, readings)


def as_one_block(readings: list[Reading]) -> Block:
    return _named([_block(readings, False)], readings)[0]


def _named(blocks: list[Block], readings: list[Reading]) -> list[Block]:
    # "Titus: Str 3" and "Livia: Str 2" make a list, in which a line above is a title.
    is_list = len({r.name for r in readings if r.sureness and r.traits & set(ATTRIBUTES)}) > 1
    for block in blocks:
        block.named_by = block.named_by or _name_line(block.readings, is_list=is_list)
    return [block for block in blocks if block.readings]


def _block(readings: list[Reading], doubtful: bool) -> Block:
    block = Block(doubtful=doubtful)
    for reading in readings:
        block.add(reading)
    return block


def _start(block: Block, reading: Reading, following: list[Reading]) -> tuple[int | None, bool]:
    """If this line is another character's: where in the block that starts, and whether it is in doubt."""
    if reading.sureness == Name.STATED:
        return (None if _names_it(block, [reading, *following]) else _stated_start(block, reading)), False
    said = {fact.meaning for fact in reading.facts if is_understood(fact)} - {HINT, KEPT, BONUS}
    if not block.has_traits or not said:
        return None, False
    tail = _tail(block)
    is_inline = bool(reading.sureness and any(map(is_rating, reading.facts)))
    named = reading if is_inline else _best([*tail, reading])
    if (
        is_inline
        and (above := _best(tail))
        and (above.sureness >= Name.BOLD or reading.sureness == Name.HARDLY)
    ):
        named = above
    start = len(block.readings) - _lines_from(named, tail)
    again = said & block.meanings
    if again.intersection(ATTRIBUTES):
        if named:
            # "Horrid Form" over a second set of Attributes is likely the same character's.
            return start, bool(ALTERED.search(named.name))
        if (earlier := _name_further_up(block)) is not None:
            return earlier, False
        # One rating on its own is asked about where it stands.
        alone = len(reading.traits.union(*(other.traits for other in following[:2]))) == 1
        return (None if alone and not reading.line.after_gap else _paragraph_start(block, reading)), True
    if not named or named.sureness < Name.PERHAPS or not (named.line.after_gap or is_inline):
        return None, False
    if again & TELLING and (named.line.after_gap or "generation" in again):
        return start, False
    return (start if _begins_anew(block, reading, named) else None), True


def _name_further_up(block: Block) -> int | None:
    """Where a name stands since the last Attribute, for a sheet that gives its other traits first."""
    end = len(block.readings)
    for index in reversed(range(max(0, end - MOST_LINES_BACK), end)):
        reading = block.readings[index]
        if reading.traits.intersection(ATTRIBUTES):
            break
        if reading.sureness >= Name.PERHAPS and reading.line.after_gap:
            before, after = (_block(part, False) for part in (block.readings[:index], block.readings[index:]))
            return index if before.meanings & after.meanings & set(TRAITS) else None
    return None


def _begins_anew(block: Block, reading: Reading, named: Reading) -> bool:
    """Nothing is repeated, but a name stands over what the block has been through already."""
    if not block.meanings.intersection(ATTRIBUTES):
        return named.line.after_gap and bool(reading.traits) and not reading.traits.intersection(ATTRIBUTES)
    groups = ATTRIBUTE_GROUPS.values()
    return any(reading.traits.intersection(group) and block.meanings.intersection(group) for group in groups)


def _tail(block: Block) -> list[Reading]:
    """The lines since the last trait."""
    tail = []
    for reading in reversed(block.readings[-MOST_LINES_BACK:]):
        if reading.traits:
            break
        tail.append(reading)
    return tail[::-1]


def _lines_from(first: Reading | None, tail: list[Reading]) -> int:
    return next((len(tail) - index for index, reading in enumerate(tail) if reading is first), 0)


def _paragraph_start(block: Block, reading: Reading) -> int:
    tail = _tail(block)
    first = next((each for each in reversed([*tail, reading]) if each.line.after_gap), None)
    return len(block.readings) - _lines_from(first, tail)


def _names_it(block: Block, readings: list[Reading]) -> bool:
    """Whether a "Name:" line belongs to the block: above its ratings, or below those of one with no name."""
    if block.named_by or not block.has_traits:
        return not block.named_by
    ahead = takewhile(lambda each: each is readings[0] or each.sureness != Name.STATED, readings)
    has_name = any(each.sureness for each in block.readings)
    return not has_name and not any(each.traits & block.meanings for each in ahead)


def _stated_start(block: Block, reading: Reading) -> int:
    tail = _tail(block)
    if any(each is block.named_by for each in tail):
        return len(block.readings)
    title = next((each for each in tail if each.name == reading.name), None)
    return len(block.readings) - _lines_from(title, tail) if title else _paragraph_start(block, reading)


def _says_something(reading: Reading) -> bool:
    return any(map(is_understood, reading.facts))


def _best(readings: list[Reading]) -> Reading | None:
    """The likeliest name: the surest, then the nearest to the ratings, but above a subtitle and the clan."""
    best = None
    gap = False
    for reading in readings:
        gap = gap or reading.line.after_gap
        if reading.sureness:
            surer = not best or reading.sureness > best.sureness
            if surer or (
                best and reading.sureness == best.sureness and (gap or best.sureness == Name.HEADING)
            ):
                best = reading
            gap = False
        if best and best.sureness >= Name.PERHAPS and _says_something(reading):
            break
    return best


def _name_line(readings: list[Reading], *, is_list: bool) -> Reading | None:
    first = next((index for index, reading in enumerate(readings) if reading.traits), len(readings))
    above = _best(readings[:first])
    if first == len(readings) or not readings[first].sureness:
        return above
    inline = readings[first]
    if not above or above.sureness < min(inline.sureness, Name.PERHAPS):
        return inline
    if inline.sureness == Name.HARDLY or any(map(_says_something, readings[:first])):
        return above
    return inline if is_list or (inline.line.after_gap and above.sureness == Name.PERHAPS) else above
