"""Typed text as plain lines: no BBCode, Markdown or HTML, columns parted, and wrapped lines joined."""

import html
import re
from dataclasses import dataclass

from campaign.importing import obsidian
from campaign.importing.cells import EMPTY_DOTS, FULL_DOTS, key, unmarked
from campaign.importing.lexicon import ASIDES, FIELD_WORDS, HEADING_WORDS, PROSE, RATED_WORDS, SECTIONS, keys

LONGEST_LINE = 2000
MOST_COLONS = 60
MOST_BRACKETS = 200
DOTS = FULL_DOTS + EMPTY_DOTS
TAGS = (
    "b|i|u|s|em|strong|size|color|colour|font|center|centre|left|right|align|justify|indent|spoiler|quote|code|"
    "list|ul|ol|li|url|img|hr|h[1-6]|table|tbody|thead|tr|div|span|p|br|sub|sup|details|summary|hide|pre|box"
)
TAG = re.compile(rf"(?i)\[/?(?:{TAGS}|\*)(?:[= ][^\[\]]{{0,200}})?\]|</?(?:{TAGS})(?: [^<>]{{0,200}})?/?>")
CELL_TAG = re.compile(r"(?i)[\[<]/?t[dh](?:[= ][^\[\]<>]{0,200})?[\]>]")
HEADING = re.compile(r"(?i)^#{1,6} ?(?=[^\s#])|^={2,6}(?=[^=]+=+$)|\[h[1-6]\]|<h[1-6]>|\[size")
BOLD_LINE = re.compile(r"(?i)(\*\*|__|\[b\]|<b>|''')[^*_\[<]+(\*\*|__|\[/b\]|</b>|''')")
RULE = re.compile(r"[-=_*~#+|:─━═ ]*|(```|~~~)\w*|\{\|.*|\{\{[\w ]*|\}\}|\|\}")
RATING_ALONE = re.compile(rf"\d+(?:st|nd|rd|th)?(?: ?/ ?\d+)*|[{DOTS}XxOo ]+")
OPENS_WITH_RATING = re.compile(rf"(?:{RATING_ALONE.pattern})(?: ?[,;(]|\.?$)")
# Dots typed as letters: XXXOO and OOOoo.
LETTER_DOTS = re.compile(
    rf"(?<!\w)(?:([Xx@#{FULL_DOTS}]{{1,10}})([Oo0]{{1,9}})|(O{{1,9}}|0{{1,9}})(o{{1,9}}))(?!\w)"
)
ONE_LETTER = re.compile(
    rf"(?<=[\s:.|])([Xx@]{{1,10}}|O{{1,10}}|o{{1,10}}|0{{5,10}})(?![\w'’-]| ?\d\b| [{DOTS}])"
)
GROUP_OF_THREE = re.compile(r"(?i)\b((?:physical|social|mental):? \d)[-–, ]+(\d)[-–, ]+(\d)\b")
# Up to V, it could be the Background.
ROMAN_GENERATIONS = ("VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV")
ROMAN_GENERATION = re.compile(rf"\b((?i:gen|generation):? )({'|'.join(ROMAN_GENERATIONS)})(?= ?[,;|(.]|$)")
# Labels that a wiki's infobox, once copied, has on the line above their values.
STACKED = keys("name,clan,sire,nature,demeanor,demeanour,concept,sect")
# Soft hyphens and spaces with no width, which come along from PDFs and web pages.
UNSEEN = re.compile("[\xad\u200b\u2060\ufe0f]")


@dataclass
class Line:
    number: int
    text: str
    after_gap: bool = False
    # 2 for a heading, 1 for a line in bold.
    emphasis: int = 0


def lines_of(text: str) -> list[Line]:
    empty_letters = {(found[2] or found[4])[0] for found in LETTER_DOTS.finditer(text) if len(found[0]) >= 5}
    has_x_dots = "XX" in text
    lines: list[Line] = []
    gap = True
    for number, written in enumerate(obsidian.as_stat_blocks(text.split("\n")), 1):
        if is_too_much(written):
            lines.append(Line(number, written, gap))
        elif plain := _dots(_ordinals(_plain(written), has_x_dots=has_x_dots), empty_letters):
            emphasis = (
                2 if HEADING.search(written.strip()) else int(bool(BOLD_LINE.fullmatch(written.strip())))
            )
            _add(lines, Line(number, plain, gap, emphasis))
        else:
            # The rule under a table's header is no gap.
            gap = gap or "|" not in written
            continue
        gap = False
    for line in lines:
        line.text = line.text if is_too_much(line.text) else _labeled(line.text)
    return lines


def is_too_much(line: str) -> bool:
    """No sheet has such a line, and reading it would take long."""
    return (
        len(line) > LONGEST_LINE
        or line.count(":") > MOST_COLONS
        or max(map(line.count, "([<")) > MOST_BRACKETS
    )


def without_tags(text: str) -> str:
    """A table's cell tags become bars."""
    return TAG.sub("", re.sub(r"\| *\|", "|", CELL_TAG.sub("|", text)) if CELL_TAG.search(text) else text)


def _plain(line: str) -> str:
    line = re.sub(r"(?i)\[img\].*?\[/img\]|!\[\[.*?\]\]|!\[[^\]]*\]\([^)]*\)|<!--.*?-->", "", line)
    line = UNSEEN.sub("", re.sub("\xad$", "-", line))
    line = GROUP_OF_THREE.sub(r"\1/\2/\3", line)
    line = re.sub(r"(?i)<br ?/?>|</?ref\b[^<>]{0,200}>|(?<=\S)\[\*\]", "|", line)
    line = re.sub(r"&#?\w+;", lambda found: html.unescape(found[0]), without_tags(line)).strip()
    if RULE.fullmatch(line) and not re.fullmatch(r"\*{1,2}|\*{4,10}", line):
        return ""
    line = re.sub(
        r"^(?:> ?)*(?:\[!\w+\][-+]? *)?(?:#{1,6} *)?(?:(?:[-+*•·–]|\d{1,2}[.)]) +(?=[\w*\[]))?", "", line
    )
    line = unmarked(re.sub(r"^[-=~<]{2,} *| *[-=~#>]{2,}$", "", line)).replace("::", ":")
    line = re.sub(r"\[[xX]\] ?", "●", re.sub(r"\[ \] ?", "○", line))
    line = re.sub(r"(?<=[\w):]) ?(?:(?:\. ?){2,}|[…_]{2,}|…|-{2,}) *(?=\S)", " ", line)
    # Columns are parted by a bar, whatever parted them before.
    line = re.sub(r"\s*[\t|│]\s*|\s{3,}|(?<=\d) [•·] (?=[^\W\d])", "|", line)
    return " ".join(re.sub(r"\|+", " | ", line.strip("|")).split())


def _ordinals(line: str, *, has_x_dots: bool) -> str:
    """A generation in Roman numerals, or with a raised ending, as "9th"."""

    def numbered(found: re.Match[str]) -> str:
        is_dot = has_x_dots and found[2] == "X"
        return found[0] if is_dot else f"{found[1]}{ROMAN_GENERATIONS.index(found[2]) + 6}th"

    return ROMAN_GENERATION.sub(numbered, line.replace("ᵗʰ", "th"))


def _dots(line: str, empty_letters: set[str]) -> str:
    """A run of one letter is empty dots only where the text uses that letter so."""

    def mixed(found: re.Match[str]) -> str:
        full, empty = found[1] or found[3], found[2] or found[4]
        return "●" * len(full) + "○" * len(empty) if len(found[0]) >= 5 else found[0]

    def alike(found: re.Match[str]) -> str:
        if not _last_label(line[: found.start()].rstrip(" :|-–=")):
            return found[0]
        return ("○" if found[0][0] in {"0", *empty_letters} else "●") * len(found[0])

    line = LETTER_DOTS.sub(mixed, line)
    return ONE_LETTER.sub(alike, line)


def _last_label(text: str) -> bool:
    words = re.sub(r"\([^()]*\)$", "", text[-100:]).split()
    return any(key("".join(words[-count:])) in RATED_WORDS for count in range(1, 5))


def _add(lines: list[Line], line: Line) -> None:
    last = lines[-1] if lines and len(lines[-1].text) + len(line.text) < LONGEST_LINE else None
    if last and (joined := _under_headings(last.text, line.text) or _unwrapped(last.text, line)):
        last.text = joined
    else:
        lines.append(line)


def _under_headings(above: str, below: str) -> str:
    """A row of ratings under a row of their names."""
    names, ratings = (text.split(" | ") if " | " in text else text.split() for text in (above, below))
    if len(names) != len(ratings) or len(names) < 2 or not all(map(RATING_ALONE.fullmatch, ratings)):
        return ""
    if 2 * sum(key(name) in RATED_WORDS for name in names) <= len(names):
        return ""
    return " | ".join(f"{name} {rating}" for name, rating in zip(names, ratings, strict=True))


def _unwrapped(above: str, line: Line) -> str:
    below = line.text
    in_list = bool(re.search(rf"[\d{DOTS}][,;] [^\d]+$|: [^\d,]{{1,30}}$", above[-100:]))
    if OPENS_WITH_RATING.match(below) and (_last_label(above.rstrip(":")) or in_list):
        return f"{above} {below}"
    if line.after_gap or line.emphasis or re.match(r"[^,(]*:", below):
        return ""
    if key(above) in STACKED and " | " not in below and not _is_label(below) and not re.search(r"\d", below):
        return f"{above.rstrip(':')}: {below}"
    if key(above.partition(":")[0]) in PROSE and _runs_on(above, below):
        return f"{above} {below}"
    broken = key(re.split(r"[,;:]", above)[-1] + re.split(r"[\d,;(]", below)[0])
    if above.endswith("-") and below[0].isalpha():
        return above.removesuffix("-") + below if broken in RATED_WORDS or below[0].islower() else ""
    open_bracket = above.count("(") > above.count(")") and ")" in below
    goes_on = above.endswith((",", " and")) or (in_list and (below[0] == "(" or broken in RATED_WORDS))
    return f"{above} {below}" if open_bracket or goes_on else ""


def _runs_on(above: str, below: str) -> bool:
    """A life story may name a sire's generation or clan at the start of a wrapped line."""
    return bool(
        re.search(r" (a|an|the|of|by|to|his|her|their)$", above)
        or (len(above) > 50 and above[-1].islower() and re.match(r"(?:[a-z][^\s\d]* ){3}", below))
    )


def _is_label(text: str) -> bool:
    word = key(text[:60])
    return word in FIELD_WORDS or word in ASIDES or word in RATED_WORDS or word in SECTIONS


def _labeled(line: str) -> str:
    """Puts a colon after a label that has a bar or a dash instead: "Clan | Brujah", "Name - Titus"."""
    cells: list[str] = []
    for cell in line.split(" | "):
        label, *value = re.split(r" [-–—=] |(?<=[a-z])[,=](?=\S)", cell, maxsplit=1)
        if value and _is_label(label) and ":" not in label and not _is_label(value[0]):
            cell = f"{label}: {value[0]}"
        last = cells[-1] if cells else ""
        if last and ":" not in cell and _is_value_of(last, cell):
            cells[-1] = f"{last.rstrip(':')}: {cell}"
        else:
            cells.append(cell)
    return " | ".join(cells)


def _is_value_of(label: str, cell: str) -> bool:
    if RATING_ALONE.fullmatch(cell):
        return not re.search(rf"[\d{DOTS}]", label)
    is_heading = _is_label(cell) or key(cell) in HEADING_WORDS
    return _is_label(label) and not is_heading and key(label) not in RATED_WORDS
