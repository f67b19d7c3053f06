"""Keeping up a disguise: true names are taken out of typed words, and powers go unnamed."""

import re
from collections.abc import Collection

from combat.engine.basics import DESCRIPTION_LENGTH, NAME_LENGTH, SYNOPSIS_LENGTH, TEXT_LENGTH, Kind
from combat.engine.catalog.schema import ActionDefinition
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import Item

# The fields of any command that hold typed words, and the room in each.
TYPED = {"description": DESCRIPTION_LENGTH, "text": TEXT_LENGTH, "reason": TEXT_LENGTH, "source": NAME_LENGTH}
LONGER_TEXT: dict[type, int] = {c.Publish: SYNOPSIS_LENGTH, c.Answer: DESCRIPTION_LENGTH}
SHORTEST_PART = 3
# Two names that begin with so many of the same letters are one word: Entrancement and Entranced.
ALIKE_LETTERS = 5
UNNAMED = "Something strange"


def apparent_kind(fighter: Fighter) -> Kind:
    return "mortal" if fighter.passes_as_mortal else fighter.kind


def gives_away(user: Fighter, definition: ActionDefinition) -> bool:
    """Whether its very use would show that one who passes as mortal is not."""
    kinds = definition.needs.user_kinds
    return user.passes_as_mortal and (definition.sort == "power" or bool(kinds and "mortal" not in kinds))


def name_for(user: Fighter, definition: ActionDefinition) -> str:
    """What the table may call it. The name of an NPC's power would tell their traits."""
    if user.player or definition.sort != "power":
        return definition.name
    return "something" if user.passes_as_mortal else "a power"


def name_for_condition(user: Fighter, definition: ActionDefinition, condition: str) -> str:
    """Another name for it, if its own would name the power of one who passes as mortal."""
    one, other = definition.name.casefold(), condition.casefold()
    alike = one in other or other in one or one[:ALIKE_LETTERS] == other[:ALIKE_LETTERS]
    return UNNAMED if gives_away(user, definition) and alike else ""


def hides_weapon(attacker: Fighter, weapon: Item) -> bool:
    """Fangs, claws and the like are not named, on one who passes as mortal."""
    if not (attacker.passes_as_mortal and weapon.natural):
        return False
    granted = any(each.weapon and each.weapon.name == weapon.name for each in attacker.conditions)
    return granted or weapon.innate == "vampires" or weapon.damage_type == "aggravated"


def mask_command(fight: Fight, command: c.Command) -> dict[str, str]:
    """Rewrites the command's words before any rule reads them, and returns them as they were typed.

    A player's own words stay: changing a name that they guessed would confirm the guess.
    """
    if isinstance(command, c.Ready) and command.deed:
        return mask_command(fight, command.deed)
    if command.from_player or _for_the_storyteller(fight, command):
        return {}
    as_typed = {}
    for field, room in TYPED.items():
        if typed := getattr(command, field, ""):
            words = masked(fight, typed, unless=_revealed(fight, command))
            words = words[: LONGER_TEXT.get(type(command), room)]
            if words != typed:
                setattr(command, field, words)
                as_typed[words.strip()] = typed
    return as_typed


def masked(fight: Fight, words: str, unless: Collection[str] = ()) -> str:
    """The words with each secret name as the players know it. `unless` has the ids of those to leave."""
    covers = _covers(fight, unless)
    if not covers:
        return words
    # The longest first, so that a name which holds another is taken whole.
    names = sorted(covers, key=len, reverse=True)
    choices = "|".join(f"({name})" for name in names)

    def cover(found: re.Match[str]) -> str:
        shown = covers[names[(found.lastindex or 1) - 1]]
        if shown is None:
            return found[0]
        opens_sentence = re.search(r"(\A|[.!?]\s|\n)\s*\Z", words[: found.start()])
        if opens_sentence:
            return shown[0].upper() + shown[1:]
        return "a" + shown[1:] if shown.startswith(("A ", "An ")) else shown

    return re.sub(rf"(?<!\w)(?:[Tt]he )?(?:{choices})(?!\w)", cover, words)


def _covers(fight: Fight, unless: Collection[str]) -> dict[str, str | None]:
    """What stands for each name, by its pattern. None leaves a name that is no secret."""
    fighters = fight.fighters.values()
    secret = [
        fighter for fighter in fighters if fighter.public_name != fighter.name and fighter.id not in unless
    ]
    if not secret:
        return {}
    known = [fighter.name if fighter.id in unless else fighter.public_name for fighter in fighters]
    known_words = {word.casefold() for name in known for word in name.split()} | {"the"}
    covers: dict[str, str | None] = {_pattern(name): None for name in known if name.strip()}
    for fighter in secret:
        # A lone copy is named for its kind, and `wolf` in small letters is just a word.
        whole = re.escape(fighter.name) if fighter.name == fighter.group else _pattern(fighter.name)
        parts = [] if fighter.group else re.findall(r"\w+", fighter.name)
        telling = [part for part in parts if len(part) >= SHORTEST_PART and part[0].isupper()]
        for name in (whole, *(part for part in telling if part.casefold() not in known_words)):
            covers.setdefault(name, fighter.public_name)
    return covers


def _pattern(name: str) -> str:
    return "(?i:" + r"\s+".join(map(re.escape, name.split())) + ")"


def _for_the_storyteller(fight: Fight, command: c.Command) -> bool:
    if isinstance(command, c.Consequence):
        return command.target in fight.fighters and not fight.fighters[command.target].player
    return isinstance(command, c.PlayOn) or (isinstance(command, c.Note) and command.private)


def _revealed(fight: Fight, command: c.Command) -> list[str]:
    """Whoever this very command shows under their own name. A synopsis tells of those who slipped away."""
    if isinstance(command, c.Publish):
        return [each.id for each in fight.fighters.values() if each.turn.left_sight and not each.shown_name]
    if isinstance(command, c.Attack | c.Use) and command.reveal:
        return [command.by]
    if isinstance(command, c.Edit) and (command.hidden is False or command.shown_name == ""):
        return [command.target]
    return []
