"""The middle of the table screen: the latest moment of the round or, before any, the last synopsis."""

import re
import zlib

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight
from combat.engine.turns import squads
from combat.engine.visibility import view
from combat.screens import diagram, dice, faces
from combat.screens.fragments import as_html, fragment, joined
from combat.screens.loading import Scene, entry_of
from combat.screens.table.moments import ACTIONS, Moment, Seen, gathered, seen

ROLLS = {
    "initiative": "Initiative",
    "to_hit": "To hit",
    "dodge": "Dodge",
    "defend": "Dodge",
    "damage": "Damage",
    "soak": "Soak",
    "burn": "Fire",
    "escape": "Escape",
    "ride": "Ride",
    "resist": "Resist",
    "abort": "Abort",
    "heal": "Healing",
}
# Each verdict's words and tone. Where a moment has several, the earliest here is the one proclaimed.
VERDICTS = {
    "dead": ("Dead", "grave"),
    "torpor": ("Torpor", "grave"),
    "staked": ("Staked", "grave"),
    "down": ("Down", "grave"),
    "wounded": ("Wounded", "harm"),
    "works": ("It works", "power"),
    "gives_way": ("Overcome", "harm"),
    "holds": ("Holds firm", "safe"),
    "success": ("Success", "safe"),
    "botched": ("Botch", "harm"),
    "broke": ("It breaks", "safe"),
    "dodged": ("Stopped", "safe"),
    "unharmed": ("Unharmed", "safe"),
    "missed": ("Miss", "faint"),
    "no_effect": ("No effect", "faint"),
    "failure": ("Failure", "faint"),
    "held": ("To be told", "power"),
}
MOST_ROLLS, MOST_RESULTS, MOST_ASIDES, MOST_EARLIER = 8, 6, 2, 6
MOST_FACES = 8
# More than the screen has room for, even after a power with many targets.
MOST_LINES = 120


def shown(scene: Scene) -> tuple[SafeString, SafeString]:
    """The middle, and the margin that tells what came before."""
    table = scene.table
    lines = [line for line in scene.lines["all"] if line.shown][-MOST_LINES:]
    moments, before = gathered(seen(lines, table))
    asides = moments[-1].asides if moments else before
    told = [view.said(entry_of(line.entry), table.told) for line in scene.lines["synopsis"]]
    over = table.phase == "over"
    # Initiative is often rolled while the synopsis is still being read.
    if told and told[-1] and (over or all(moment.kind == "initiative" for moment in moments)):
        return _synopsis(told[-1], last=over), SafeString()
    if over or not moments:
        middle = fragment("table/lull", round=table.round, over=over, name=scene.name, sides=_sides(table))
    else:
        middle = _moment(moments[-1], table, faces.of(scene, storyteller=False))
    earlier = [] if over else [_in_a_line(moment) for moment in moments[:-1] if moment.opener]
    return middle, fragment(
        "table/margin",
        asides=[] if over else [each.said for each in asides[-MOST_ASIDES:]],
        earlier=earlier[: -MOST_EARLIER - 1 : -1],
    )


def _sides(table: Fight) -> list[list[tuple[str, bool]]]:
    """Whose faces stand for each side, and whether for a squad. The fallen are left out."""
    sides: dict[str, list[tuple[str, bool]]] = {"coterie": [], "foes": [], "others": []}
    for row in squads.folded(table, table.lineup):
        members = row.members if isinstance(row, squads.Squad) else [row]
        if standing := [each.id for each in members if not each.down]:
            sides[row.side].append((standing[0], len(members) > 1))
    return [side[:MOST_FACES] for side in sides.values() if side]


def _synopsis(told: view.Said, *, last: bool) -> SafeString:
    paragraphs = [line for line in told.words.splitlines() if line.strip()]
    return fragment("table/synopsis", heading=told.text, paragraphs=paragraphs, last=last)


def _moment(moment: Moment, table: Fight, faces_of: dict[str, faces.Face]) -> SafeString:
    """Its parts are named by what they show, so that only new ones are sent, and only they are animated."""
    first, opener = moment.first, moment.opener and moment.opener.said
    cast = [table.fighters[who] for who, _ in first.named] if opener else []
    parts = [
        fragment(
            "table/opener",
            cast=[
                (" ".join(diagram.marks(fighter)), diagram.piece(fighter, faces_of[fighter.id]))
                for fighter in cast
            ],
            text=_unbroken(opener.text.removesuffix(".")) if opener else ROLLS.get(moment.kind, ""),
            words=opener and opener.words,
        ),
        *(_roll(roll, place) for place, roll in list(enumerate(moment.rolls))[-MOST_ROLLS:]),
        *_awaited(moment, table),
    ]
    if results := moment.results:
        words, tone = _verdict(moment)
        lines = [(each.said.text, each.said.words if each.kind == "intent" else "") for each in results]
        parts.append(
            fragment(
                "table/result",
                verdict=words,
                tone=tone,
                lines=lines[-MOST_RESULTS:],
                more=max(0, len(lines) - MOST_RESULTS),
            )
        )
    name = f"{zlib.crc32(first.said.text.encode()):x}-{first.at}"
    return fragment("table/moment", name=as_html(name), power=moment.kind == "use", parts=joined(parts))


def _unbroken(text: str) -> str:
    """A line never ends between `Gaul` and `12`."""
    return re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", text)


def _roll(line: Seen, place: int) -> SafeString:
    roll = line.said.roll
    who = line.named[0][1] if line.named else ""
    what, who = (who, "") if line.rolled == "initiative" else (_name_of(line), who)
    return fragment(
        "table/roll",
        place=place,
        what=what,
        who=as_html(who),
        dice=dice.shown(roll) if roll and roll.faces else "",
        # An NPC's faces would tell their pool, and real dice may be given as a count.
        blanks=[None] * line.successes,
        result=line.result,
    )


def _name_of(roll: Seen) -> str:
    """A block and a parry are rolled as a dodge is, and only their words tell them from one."""
    met = re.search(r"\b(block|parry)\)?: [^:]*\Z", roll.said.text) if roll.rolled == "dodge" else None
    return met[1].title() if met else ROLLS.get(roll.rolled, "Roll")


def _awaited(moment: Moment, table: Fight) -> list[SafeString]:
    """The roll that a player has yet to make, while their part in the action is awaited."""
    asked = [prompt for prompt in table.prompts if prompt.in_action and moment.kind in ACTIONS]
    met = table.action.defense.verb.title() if table.action and table.action.defense else ""
    return [
        fragment(
            "table/awaited", what=met or ROLLS.get(prompt.kind, "Roll"), who=table.fighters[prompt.who].name
        )
        for prompt in asked[:1]
    ]


def _verdict(moment: Moment) -> tuple[str, str]:
    verdicts = {result.verdict for result in moment.results}
    return next((said for verdict, said in VERDICTS.items() if verdict in verdicts), ("", ""))


def _in_a_line(moment: Moment) -> tuple[str, str, str]:
    return moment.first.said.text, *_verdict(moment)
