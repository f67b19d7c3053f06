"""What one line of a stat block says, and whether it could be a character's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from campaign.importing import lexicon
from campaign.importing.accounting import left_over
from campaign.importing.cells import is_blank, key, listed
from campaign.importing.facts import (
    HINT,
    KEPT,
    LOOSE,
    OTHER_TRAIT,
    UNREAD,
    Fact,
    all_understood,
    is_rating,
    is_understood,
    put_under,
)
from campaign.importing.lexicon import ASIDES, FIELD_WORDS, RATED_WORDS, SECTIONS
from campaign.importing.markup import DOTS, Line, is_too_much
from campaign.importing.phrases import ALTERED, described, facts_in
from combat.engine import traits

GEAR = ("weapon", "armor", "shield", "gear", "carried")
SENTENCE_WORDS = lexicon.keys(
    "i,me,my,we,our,you,your,he,she,his,her,him,they,their,it,is,are,was,were,has,have,had,here,heres,this,"
    "these,that,if,when,while,can,will,would,should,what,how,thanks,please,hi,hello,hey,edit"
)
SMALL_WORDS = lexicon.keys("the,of,and,de,da,di,du,del,der,den,la,le,van,von,al,el,ibn,bin,y")
# Sections whose lines are text, and what becomes of it.
TEXT = {"text": KEPT, "notes": "notes"}
TITLED_NAME = re.compile(
    r"(?i)(?:stats|sheet|stat ?block) (?:for|of) (.+?):?"
    r"|(.+?)(?:['’]s| [-–—])? (?:stats|statistics|stat ?block|(?:character )?sheet):?"
)
RATINGS_ALONE = re.compile(rf"(?:[^\d,{DOTS}]{{1,25}} (?:\d|[{DOTS}]++)(?:, |$))+")
AFTER_NAME = re.compile(
    rf"(?i) [-–—|] |[,;] ?| is an? | has "
    rf"| (?=(?:str|strength|dex|dexterity)(?:/\w+)*:? ?[\d{DOTS}]|\d+th[ -]gen)"
)


class Name(IntEnum):
    """How surely a line names a character."""

    NO = 0
    HARDLY = 1
    PERHAPS = 2
    BOLD = 3
    HEADING = 4
    STATED = 5


@dataclass
class Reading:
    line: Line
    facts: list[Fact] = field(default_factory=list)
    name: str = ""
    sureness: Name = Name.NO
    # What the name's words say if they turn out to be no name.
    otherwise: list[Fact] = field(default_factory=list)
    # What the whole line says then, where only a space ends the name: "Titus Str 3", but "Needs Str 3".
    unnamed: list[Fact] = field(default_factory=list)

    @property
    def traits(self) -> set[str]:
        return {fact.meaning for fact in self.facts if fact.meaning in traits.TRAITS}


def read_lines(lines: list[Line]) -> Iterator[Reading]:
    section = title = ""
    under_heading = 0
    for line in lines:
        if is_too_much(line.text):
            yield Reading(line, [Fact(UNREAD, line.text)])
        elif (heading := _heading(line.text)) is not None:
            section, title, under_heading = heading, re.sub(r"[:(\[|].*", "", line.text).strip(), 0
            yield _accounted(Reading(line))
        else:
            runs_on = section == "notes" or (
                section == "text" and re.search(r"( [^\d ]+){5}[.!?”]$", line.text[-80:])
            )
            if under_heading and (line.after_gap or line.emphasis == 2) and not runs_on:
                section = title = ""
            under_heading += 1
            try:
                reading = _in_gear_list(line, section) or _as_text(_read(line, section), section)
            except ValueError:  # a list that is too long
                reading = Reading(line, [Fact(UNREAD, line.text)])
            meanings = {fact.meaning for fact in reading.facts}
            # Among paths "Blood 3" is one of them, and after Willpower it is not.
            if (section == "paths" and meanings & {"willpower_rating", "humanity"}) or (
                section in TEXT and any(map(is_rating, reading.facts))
            ):
                section = title = ""
            reading.facts, reading.otherwise = (
                put_under(title, f) for f in (reading.facts, reading.otherwise)
            )
            yield _accounted(reading)


def _accounted(reading: Reading) -> Reading:
    if lost := left_over(reading.line.text, reading.name, reading.facts):
        reading.facts.append(Fact(UNREAD, lost))
    if reading.otherwise and (lost := left_over(reading.name, "", reading.otherwise + reading.facts)):
        reading.otherwise.append(Fact(UNREAD, lost))
    return reading


def _heading(text: str) -> str | None:
    """The section that a heading opens, which may be "". None if this is no heading."""
    words = [key(word) for word in re.findall(r"[^\W\d_]+", re.sub(r"\([^()]*\)|\[.*?\]", "", text))]
    if not words or len(words) > 9 or re.search(rf": *[^\s|(\[]|\d/\d+/\d|[{DOTS}]", text):
        return None
    if re.search(r"\d", text) and not all(word in SECTIONS for word in words):
        return None
    whole = "".join(words)
    titled = words[-1] in lexicon.HEADING_ENDS and len(words) <= 4 and not _titled_name(text)
    if not (
        titled
        or whole in SECTIONS
        or whole in ASIDES
        or FIELD_WORDS.get(whole) == "notes"
        or lexicon.HEADING_WORDS.issuperset(words)
    ):
        return None
    if FIELD_WORDS.get(whole) in GEAR:
        return FIELD_WORDS[whole]
    if whole.endswith(("dicepool", "dicepools")):
        return "dice pools"
    if whole == "attacks" or FIELD_WORDS.get(whole) == "notes":
        return FIELD_WORDS.get(whole, whole)
    if whole != "background" and (whole in lexicon.PROSE or whole == "appearance"):
        return "text"
    sections = {SECTIONS.get(word, "") for word in words}
    if "backgrounds" in sections or whole == "background":
        return "backgrounds"
    return SECTIONS.get(whole) or SECTIONS.get(words[-1], "")


def _titled_name(text: str) -> str:
    """The name in "Stats for Titus" or "Titus Stats", but not in "Combat Stats" or "Ghoul Stats"."""
    found = TITLED_NAME.fullmatch(text[:200])
    name = found[1] or found[2] if found else ""
    is_heading = (
        lexicon.HEADING_WORDS.issuperset(map(key, name.split())) or key(name) in lexicon.CHOICES["kind"]
    )
    return "" if is_heading else name


def _in_gear_list(line: Line, section: str) -> Reading | None:
    facts = _gear(section, line.text) if section in GEAR and ":" not in line.text else []
    if not facts or any(map(is_rating, facts)):
        return None
    return Reading(line, [], line.text, min(_sureness(line.text), Name.HARDLY), facts)


def _as_text(reading: Reading, section: str) -> Reading:
    """Under Merits or History a line is text, unless it is plainly the sheet again or the next one."""
    line = reading.line
    # The ratings in a sentence of a life story may be anyone's.
    is_story = section in (*TEXT, "backgrounds") and re.match(r"[^:(]* (was|were|had) ", line.text)
    if not is_story:
        is_sheet = sum(map(is_rating, reading.facts)) > 1 or all_understood(reading.otherwise + reading.facts)
        is_labeled = bool(_pieces(line.text)[:1] and _pieces(line.text)[0][0])
        if section not in TEXT or is_sheet or is_labeled:
            return reading
    text = [Fact(TEXT.get(section, KEPT), line.text)]
    if reading.sureness and not is_story and line.after_gap and any(map(is_understood, reading.facts)):
        return reading
    if reading.name == line.text:
        return Reading(line, [], reading.name, reading.sureness, text)
    return Reading(line, text)


def _read(line: Line, section: str) -> Reading:
    reading = Reading(line)
    if re.match(rf"(?i)appearance: (?![\d{DOTS}(])[^|:]+$", line.text):
        return Reading(line, [Fact(KEPT, line.text)])
    for label, body in _pieces(line.text):
        if not label:
            _unlabeled(reading, body, section)
        elif FIELD_WORDS.get(key(label)) == "name" or key(label) in ("character", "npc"):
            _stated_name(reading, body, section)
        else:
            reading.facts += _labeled(label, body, section)
    if re.search(r"(?i)(?<!['’]s) (stats|statistics)$", line.text):
        # It may as well be a heading under the name.
        return reading
    if reading.sureness == Name.PERHAPS:
        reading.sureness = Name(Name.PERHAPS + line.emphasis)
    elif reading.sureness == Name.HARDLY and line.emphasis == 2:
        reading.sureness = Name.HEADING
    return reading


def _pieces(text: str) -> list[tuple[str, str]]:
    """The line cut at each known label: "Clan: Brujah Sire: Titus" is two pieces."""
    pieces, label, start = [], "", 0
    for colon in re.finditer(":", text):
        before = text[start : colon.start()]
        is_prose = key(label) in lexicon.PROSE or FIELD_WORDS.get(key(label)) in ("notes", "specialties")
        if is_prose and " | " not in before:
            continue
        at = _label_at(before, in_list=not label or key(label) in SECTIONS, first=not start)
        if at is not None and before.count("(") == before.count(")"):
            pieces.append((label, before[:at]))
            label, start = re.sub(r"[(\[].*", "", before[at:]).strip(), colon.end()
    pieces.append((label, text[start:]))
    return [(label, body.strip(" ,;|")) for label, body in pieces if label or body.strip(" ,;|")]


def _label_at(text: str, *, in_list: bool, first: bool) -> int | None:
    """Where the known label begins that ends this text."""
    text = re.sub(r" ?[(\[][^()\[\]]*[)\]]$", "", text)
    starts = [found.start() for found in re.finditer(r"(?<![^\s,;|])[^\W\d]", text)][-5:]
    for at in starts:
        word = key(text[at:])
        if word in RATED_WORDS:
            return None if in_list else at
        # The end of an unknown label is not a label: "Pet Name:".
        stands_alone = not first or not re.search(r"[^\W\d] $", text[:at])
        if stands_alone and (word in FIELD_WORDS or word in SECTIONS or word in ASIDES):
            return at
    return 0 if first and key(text) in ("character", "npc") else None


def _labeled(label: str, body: str, section: str) -> list[Fact]:
    word = key(label)
    meaning = FIELD_WORDS.get(word, "")
    if word in RATED_WORDS:
        return facts_in(f"{label}: {body}", section)
    if word in lexicon.ATTRIBUTE_GROUPS and re.fullmatch(r"\d+(?:[ ,/]+\d+){2}", body):
        return facts_in(f"{label} {'/'.join(re.findall(r'[0-9]+', body))}")
    # "Background:" opens a life story, unless it is a list of ratings.
    if word in SECTIONS or (word == "background" and RATINGS_ALONE.fullmatch(body[:200])):
        facts = put_under(label, facts_in(body, SECTIONS.get(word, "backgrounds")))
        return [fact._replace(meaning=UNREAD) if fact.meaning == LOOSE else fact for fact in facts]
    if meaning in GEAR:
        return _gear(meaning, body)
    if (
        meaning in ("notes", "details", "specialties", "health_track", "conditions")
        or word in lexicon.PROSE
        # "XP: Celerity 2, Melee 4" is all one list.
        or (word in ASIDES and any(map(is_rating, facts_in(body.partition(",")[0])[:1])))
        or (
            word in lexicon.OTHER_PEOPLE
            and not any(fact.meaning in traits.ATTRIBUTES for fact in facts_in(body))
        )
    ):
        value, _, rest = body.partition(" | ")
    else:
        value, rest = _first_and_rest(body)
    return _value(word, label, value) + facts_in(rest, section)


def _first_and_rest(body: str) -> tuple[str, str]:
    """A value runs to the end of its column, or to a comma with something known after it."""
    first, *more = listed(body) or [""]
    rest = ", ".join(more)
    if any(map(is_understood, facts_in(rest))):
        return first, rest
    value, _, rest = body.partition(" | ")
    return value, rest


def _value(word: str, label: str, value: str) -> list[Fact]:
    if is_blank(value):
        return []
    if word in ("domitor", "regnant"):
        return [Fact(HINT, "domitor"), Fact(KEPT, value, label)]
    if word in ("sire", "embrace", "embraced"):
        return [Fact(HINT, "sire"), Fact(KEPT, value, label)]
    if word == "concept":
        return [Fact(HINT, value), Fact(KEPT, value, label)]
    if word in ASIDES or word == "details":
        return [Fact(KEPT, value, label)]
    if FIELD_WORDS[word] in ("kind", "clan"):
        # "Clan: Brujah (9th generation)"
        name, _, aside = value.partition("(")
        facts = facts_in(aside.rstrip(")")) if key(name) not in ("", "na", "none") else []
        if all_understood(facts):
            return [Fact(FIELD_WORDS[word], name.strip()), *facts]
        if any(map(is_rating, facts := facts_in(value))):
            return facts
    return [Fact(FIELD_WORDS[word], value if FIELD_WORDS[word] == "notes" else value.removesuffix("."))]


def _gear(place: str, body: str) -> list[Fact]:
    facts = [Fact(place, "none")] if key(body) == "none" else []
    for entry in listed(body):
        said = facts_in(entry)
        facts += (
            said
            if all_understood(said) and all(map(is_rating, said))
            else [Fact(place, entry.removesuffix("."))]
        )
    return facts


def _stated_name(reading: Reading, body: str, section: str) -> None:
    name, facts = _name_and_facts(body, section)
    if not any(map(is_understood, facts)):
        name, _, rest = body.partition(" | ")
        facts = facts_in(rest, section)
    if name:
        reading.name, reading.sureness = name, Name.STATED
    reading.facts += facts


def _name_and_facts(text: str, section: str) -> tuple[str, list[Fact]]:
    masked = re.sub(r"\([^()]*\)", lambda found: "_" * len(found[0]), text)
    cut = re.search(r": ?(?!\d)", masked) or AFTER_NAME.search(masked)
    if (sooner := AFTER_NAME.search(masked)) and cut and sooner.start() < cut.start():
        cut = sooner
    name, rest = (text[: cut.start()], text[cut.end() :]) if cut else (text, "")
    facts = facts_in(rest, section)
    if aside := re.fullmatch(r"([^()]+)\(([^()]+)\)", name):
        said = facts_in(aside[2], section)
        if any(map(is_understood, said)):
            name, facts = aside[1], said + facts
    return name.strip(), facts


def _unlabeled(reading: Reading, text: str, section: str) -> None:
    name, facts = _name_and_facts(_titled_name(text) or text, section)
    labeled = text.startswith(f"{name}:") and bool(facts)
    own = facts_in(name, section)
    is_run_on = bool(facts and re.match(rf"{re.escape(name)} (?!is |has )\w", text))
    if (heading := _heading(name)) is not None and facts and key(name) not in RATED_WORDS:
        said = facts_in(text.partition(":")[2], heading or section) if labeled else facts
        reading.facts += put_under(name, said)
    elif (
        any(map(is_rating, own))
        or key(name.partition("(")[0]) in RATED_WORDS
        or (own and all(f.meaning == KEPT for f in own) and not described(name))
    ):
        reading.facts += _unless_prose(text, facts_in(text, section))
    elif labeled and (ALTERED.search(name) or not any(map(is_understood, facts))):
        known = facts_in(text, section)
        reading.facts += (
            known
            if all(f.meaning not in (LOOSE, UNREAD) for f in known) and not ALTERED.search(name)
            else [Fact(UNREAD, text)]
        )
    elif sureness := _sureness(name):
        reading.facts += _unless_prose(text, facts)
        if Fact(UNREAD, text) not in reading.facts:
            _may_be_name(reading, name, sureness, [] if labeled else own)
            reading.unnamed = facts_in(text, section) if is_run_on and text == reading.line.text else []
    else:
        reading.facts += _unless_prose(text, facts_in(text, section) if is_run_on else own + facts)


def _may_be_name(reading: Reading, name: str, sureness: Name, own: list[Fact]) -> None:
    reading.name, reading.sureness = name, sureness
    if described(name):
        # "Brujah Neonate" says what it says, name or not.
        reading.facts += [fact for fact in described(name) if fact.meaning != KEPT]
        reading.otherwise = [fact for fact in described(name) if fact.meaning == KEPT]
        reading.sureness = Name.HARDLY if reading.line.after_gap or reading.traits else Name.NO
        return
    reading.otherwise = own
    if any(fact.meaning in (OTHER_TRAIT, UNREAD) for fact in own):
        # "Legionary 2" is a name, and "Haggling 2" is not: only its place can tell.
        reading.sureness = Name.HARDLY


def _unless_prose(text: str, facts: list[Fact]) -> list[Fact]:
    """A sentence may mention a rating or a clan that is not the character's."""
    unread = (fact.rest if is_understood(fact) else fact.text for fact in facts)
    rest = " ".join(re.sub(r"\(.*", "", each) for each in unread).split()
    is_sentence = len(rest) > 3 and any(key(word) in SENTENCE_WORDS for word in rest)
    return [Fact(UNREAD, text)] if is_sentence and sum(map(is_rating, facts)) < 2 else facts


def _sureness(name: str) -> Name:
    words = re.sub(r"\(.*|[\"“].*[\"”]", "", name).split()
    small = [word for word in words if word[0].islower() and key(word) not in SMALL_WORDS]
    if not 0 < len(words) <= 8 or len(name) > 60 or not re.search(r"[^\W\d_]", name) or name[-1] in "?!":
        return Name.NO
    if not small:
        is_greeting = key(words[0]) in ("hi", "hello", "hey", "thanks", "edit", "here", "heres")
        return Name.NO if is_greeting else Name.PERHAPS
    if (name.endswith(".") and len(words) > 1) or any(key(word) in SENTENCE_WORDS for word in words):
        return Name.NO
    return Name.HARDLY
