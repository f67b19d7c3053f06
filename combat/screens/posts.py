"""The public log as text to paste into a forum or a chat. Users' words stay words in every format."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.visibility.view import Said, health_word
from combat.screens import badges
from combat.screens.status import status_of


class Format(NamedTuple):
    label: str
    escape: Callable[[str], str]
    bold: str
    italic: str
    line_break: str


# Without the punctuation of the sentence around it.
URL = re.compile(r"(\bhttps?://(?:[^\s<>()\[\]\\`|]|\([\w%-]*\))+(?<![.,;:!?*_~'\"”’]))")


def _markdown(text: str) -> str:
    parts = URL.split(text)
    parts[::2] = [re.sub(r"([\\`*_\[\]<>#|~&!@])", r"\\\1", words) for words in parts[::2]]
    # Nothing between angle brackets is read as markup.
    parts[1::2] = [f"<{url}>" for url in parts[1::2]]
    return re.sub(r"(?m)^([0-9]*)([-+=.)])", r"\1\\\2", "".join(parts))


def _bbcode(text: str) -> str:
    # No escape works on all forums, but none reads a tag, or the smiley 8), with a zero-width space in it.
    parts = URL.split(text)
    parts[::2] = [re.sub(r"\[|[8B](?=-?\))", "\\g<0>\u200b", words) for words in parts[::2]]
    return "".join(parts)


FORMATS = {
    "text": Format("Plain text", str, "{}", "“{}”", "\n"),
    "markdown": Format("Markdown", _markdown, "**{}**", "*{}*", "  \n"),
    "bbcode": Format("BBCode", _bbcode, "[b]{}[/b]", "[i]{}[/i]", "\n"),
}
HEADINGS = ("attack", "act", "round", "synopsis", "correction")


def post(lines: Iterable[Said], format: Format) -> str:
    written = []
    for line in lines:
        text = format.escape(line.text)
        text = format.bold.format(text) if line.kind in HEADINGS else text
        if line.roll:
            faces = f"; rolled {' '.join(map(str, line.roll.faces))}" if line.roll.faces else ""
            difficulty = "" if line.roll.pool.flat else f", difficulty {line.roll.pool.difficulty}"
            text += format.escape(f" ({line.roll.pool.working}{difficulty}{faces})")
        written.append(text)
        words = [format.escape(part.strip()) for part in line.words.splitlines()]
        if line.kind == "synopsis":
            written += words
        elif line.kind != "outcome":
            written += [format.italic.format(part) for part in words if part]
    return format.line_break.join(written)


def standing(table: Fight, format: Format, after: int = 0) -> str:
    """The order, everyone's state and whose turn it is, from the table's view. `after` is a past round."""
    heading = f"After round {after}" if after else f"Round {table.round}"
    lines = [format.bold.format(heading)]
    for place, fighter in enumerate(table.lineup, 1):
        number = f"{place}. " if fighter.id in table.order else ""
        lines.append(format.escape(f"{number}{fighter.name}: {', '.join(_state(fighter))}"))
    if not after:
        status = status_of(table, None, 0)
        turn = [
            status["headline"],
            status["waiting_on"] and f"Waiting on {status['waiting_on']}",
            status["next"] and f"Next: {status['next']}",
        ]
        lines.append(format.bold.format(format.escape(". ".join(filter(None, turn)) + ".")))
    return format.line_break.join(lines)


def _state(fighter: Fighter) -> list[str]:
    if not fighter.player:
        return [health_word(fighter.track), *(each.label for each in fighter.shown_conditions)]
    level = fighter.health.level(fighter.track).lower()
    if not fighter.down and (lost := fighter.health.dice_lost(fighter.track)):
        level += f" (-{lost})"
    return list(dict.fromkeys([level, *(words for words, _ in badges.tags(fighter))]))
