"""Whom a fighter may aim at, as chips. A squad is one chip, and its members wait behind a fold."""

from django.utils.safestring import SafeString

from combat.engine.model.fighter import Fighter
from combat.engine.turns import squads
from combat.engine.turns.squads import Squad
from combat.engine.visibility import view
from combat.screens import position
from combat.screens.fragments import as_html, cached, fragment, joined
from combat.screens.turns import Actor

KEYS = "1234567890"


def chips(actor: Actor, *, several: bool = False) -> dict[str, str]:
    """Enemies come first, with keys. Allies take their place in a fight that has no other side."""
    first, rest = (actor.enemies, actor.allies) if actor.enemies else (actor.allies, [])
    keys = KEYS if actor.storyteller else ""
    rows = squads.folded(actor.fight, first)
    if any(each is actor.target for each in rest):
        # As when they are ordered to attack an ally.
        rows = [*rows, *(each for each in rest if each is actor.target)]
        rest = [each for each in rest if each is not actor.target]

    def chip(row: Fighter | Squad, key: str = "") -> SafeString:
        if isinstance(row, Squad):
            return whole_squad(row, key) if several else _one_of(actor, row, key)
        return _fighter(row, key, checked=row is actor.target, several=several)

    members = [each for each in first if each.id in actor.squad_of]
    singly = (_fighter(each, checked=several and each is actor.target, several=several) for each in members)
    return {
        "enemies": joined(chip(row, keys[place : place + 1]) for place, row in enumerate(rows)),
        "members": joined(singly),
        "allies": joined(map(chip, rest)),
        "target": as_html(actor.target.name) if actor.target else "",
    }


@cached
def _fighter(other: Fighter, key: str = "", *, checked: bool, several: bool) -> SafeString:
    hurt = view.health_word(other.track, other.health) if other.track else ""
    return fragment(
        "cards/target",
        id=as_html(other.id),
        name=as_html(other.name),
        label=as_html(other.name),
        state="down" if other.down else hurt,
        cover=position.cover_of(other),
        key=as_html(key),
        checked=checked,
        several=several,
    )


def _one_of(actor: Actor, squad: Squad, key: str) -> SafeString:
    """It stands for the member whom they would strike."""
    aimed = any(member is actor.target for member in squad.members)
    member = (actor.target if aimed else actor.among(squad.members)) or squad.members[0]
    return fragment(
        "cards/target",
        id=member.id,
        name=member.name,
        label=squad.name,
        squad=True,
        cover=position.cover_of(member),
        state=_state(squad),
        key=key,
        checked=aimed,
    )


def whole_squad(squad: Squad, key: str = "") -> SafeString:
    standing = " ".join(each.id for each in squad.members if not each.down)
    return fragment("cards/whole_squad", name=squad.name, state=_state(squad), ids=standing, key=key)


def _state(squad: Squad) -> str:
    if not squad.tally.standing:
        return "down"
    return f"{squad.tally.standing} {'hidden' if squad.hidden else 'standing'}"
