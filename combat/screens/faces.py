"""Each fighter's face: their picture, or else their letters in their side's color.

A template only marks the place, with `combat/face.html`. The faces go in last, when it is known who is
looking, so no remembered fragment holds one, and a player can be given only those of the players' view.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.turns import squads
from combat.screens.loading import Scene

# Users' text is escaped, so it can never look like this.
MARK_BEGINS, MARK_ENDS = "<!--", "-->"


class Face(NamedTuple):
    side: str
    letters: str
    # Its address, from the page that shows it.
    picture: str = ""
    # Others in the fight have the same picture.
    shared: bool = False


def address(key: str) -> str:
    return key and f"pictures/{key}"


def of(scene: Scene, *, storyteller: bool) -> dict[str, Face]:
    """By fighter id. The Storyteller knows true faces; anyone else, those that are shown."""
    if (Face, storyteller) not in scene.drawn:
        fight = scene.fight if storyteller else scene.table
        letters = _initials(fight)
        keys = {who: _picture(scene, each, storyteller) for who, each in fight.fighters.items()}
        uses = Counter(filter(None, keys.values()))
        scene.drawn[Face, storyteller] = {
            who: Face(each.side, letters[each.name], address(keys[who]), uses[keys[who]] > 1)
            for who, each in fight.fighters.items()
        }
    found: dict[str, Face] = scene.drawn[Face, storyteller]
    return found


def filled(html: str, scene: Scene, *, storyteller: bool) -> SafeString:
    faces = of(scene, storyteller=storyteller)
    first, *marked = html.split(MARK_BEGINS)
    pieces = [first]
    for each in marked:
        mark, _, rest = each.partition(MARK_ENDS)
        kind, _, who = mark.partition(" ")
        pieces += _in_its_place(faces.get(who), kind), rest
    return SafeString("".join(pieces))


@lru_cache(maxsize=4096)
def _in_its_place(face: Face | None, kind: str) -> str:
    if face is None:
        return ""
    return drawn(face._replace(letters=re.sub(r"H?\d+\Z", "", face.letters)) if kind == "squad" else face)


def drawn(face: Face) -> SafeString:
    """A name always stands beside it, so it says nothing to a screen reader."""
    if face.picture:
        return format_html('<img class="face {}" src="{}" alt="">', face.side, face.picture)
    return format_html(
        '<span class="face {}{}" data-letters="{}"></span>',
        face.side,
        " long" * (len(face.letters) > 2),
        face.letters,
    )


def character_of(scene: Scene, fighter: Fighter) -> int | None:
    """None for one who has no sheet, as when summoned."""
    own = (character for character, who in scene.participants.items() if who == fighter.id)
    return next(own, scene.pictures.characters.get(fighter.stamp))


def disguise_of(fighter: Fighter) -> str:
    """What players call them, without a copy's number. Empty if that is only their true name."""
    shown = squads.stem(fighter.shown_name)
    return "" if shown in (fighter.group, squads.stem(fighter.name)) else shown


def _picture(scene: Scene, seen: Fighter, storyteller: bool) -> str:
    fighter, portraits = scene.fight.fighters[seen.id], scene.pictures.portraits
    if seen.gone or not portraits or (character := character_of(scene, fighter)) is None:
        return ""
    shown = portraits.get((character, disguise_of(fighter)), "")
    return portraits.get((character, ""), shown) if storyteller else shown


def _initials(fight: Fight) -> dict[str, str]:
    """Each name's letters. Where Livia has `Li`, the Lion has `Lo`."""
    fighters = sorted(fight.fighters.values(), key=lambda each: (each.hidden, each.gone, not each.player))
    return _unlike(tuple(fighter.name for fighter in fighters))


@lru_cache(maxsize=256)
def _unlike(names: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        choices = letters_for(name)
        found[name] = next((each for each in choices if each not in found.values()), choices[0])
    return found


def letters_for(name: str) -> list[str]:
    """The best first."""
    first, *rest = _words(name)
    capital, others = first[0].upper(), [letter for letter in first[1:] if letter.isalpha()]
    if rest and rest[-1][-1].isdigit() and len(rest[-1]) < 4:
        return [capital + letter + rest[-1] for letter in ("", *others)]
    surname = [letter.upper() for letter in "".join(rest[-1:]) if letter.isalnum()][:1]
    return [capital + letter for letter in (*surname, *others)] or [capital]


def _words(name: str) -> list[str]:
    """With no article, and no quotation mark or bracket before a word."""
    words = re.sub(r"(?i)\A(an?|the) +(?=\S)", "", name.strip()).split() or ["?"]
    return [re.sub(r"\A\W+(?=\w)", "", word) for word in words]
