"""Playing the NPCs: what comes next with nobody choosing, where to stop, and a line that tells of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from combat.engine import tactics
from combat.engine.basics import TEXT_LENGTH
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight, Prompt
from combat.engine.model.fighter import Fighter
from combat.engine.model.log import Entry
from combat.engine.tactics import Chooser
from combat.engine.turns import declarations, squads
from combat.engine.words import counted, listed

# One press stores every step that it plays, so it plays only so many actions.
MOST_ACTIONS = 60
MOST_NAMED = 3
ACTIONS = {"attack": "attack", "use": "power or maneuver", "guard": "guard", "pass": "pass"}
PLURALS = {"use": "powers or maneuvers", "pass": "passes"}


def moment(fight: Fight) -> str:
    """Names what the fight waits on, so that a stale page cannot play on from somewhere else."""
    asked = [prompt.id for prompt in fight.prompts if prompt.in_action]
    declaring = [each.id for each in declarations.still_to_declare(fight)[:1]]
    return " ".join([fight.current.key(fight.round) if fight.current else "", *asked, *declaring])


def whose_move(fight: Fight) -> Fighter:
    """Of a round under way: whoever is to declare, or else whoever is up."""
    return fight.fighters[declarations.who_is_up(fight)]


def first_command(fight: Fight, rolls_for: Sequence[str]) -> c.Command | None:
    """What a press begins with, if there is anything for it to do.

    The Storyteller has seen this much, so it may be a hidden NPC's turn, or dice that wait for no phone.
    """
    if fight.phase != "acting" or fight.informal or fight.current is None:
        return None
    if fight.action:
        return answer(fight, rolls_for)
    chooser = Chooser(fight, whose_move(fight))
    return None if chooser.fighter.player or chooser.needs_details else chooser.command


def answer(fight: Fight, rolls_for: Sequence[str] = ()) -> c.Answer | None:
    """For the action under way: a squad's choice to dodge, or the dice of one of `rolls_for`."""
    prompt = next((prompt for prompt in fight.prompts if prompt.in_action), None)
    if prompt is None:
        return None
    if prompt.kind == "defend" and fight.action:
        in_a_squad = prompt.who in squads.by_member(fight) and not prompt.private
        return (
            c.Answer(prompt=prompt.id, choice=tactics.defense(fight, fight.action, "if_worth_it"))
            if in_a_squad
            else None
        )
    return c.Answer(prompt=prompt.id) if prompt.who in rolls_for and _is_plain_roll(fight, prompt) else None


def next_command(fight: Fight, before: Fight) -> c.Command | None:
    """The next NPC's turn, unless something since `before` wants a person."""
    if fight.action or fight.phase != "acting" or fight.current is None:
        return None
    if declarations.declarer(before) and not declarations.declarer(fight):
        return None
    asked = {prompt.id for prompt in before.prompts}
    if any(prompt.id not in asked for prompt in fight.prompts):
        return None
    if any(offer not in before.offers for offer in fight.offers):
        return None
    chooser = Chooser(fight, fighter := whose_move(fight))
    # Striking from hiding gives an ambush away, so the first blow is the Storyteller's.
    lurks = fighter.hidden and not (fighter.last_target or chooser.duty)
    won = all(enemy.known_down for enemy in chooser.enemies)
    return None if fighter.player or lurks or won or chooser.needs_details else chooser.command


def aims_at_a_player(fight: Fight, command: c.Command) -> bool:
    target = fight.fighters.get(command.target or "") if isinstance(command, c.Attack | c.Use) else None
    return target is not None and target.player and not declarations.declarer(fight)


def recap(before: Fight, after: Fight, entries: Sequence[Entry]) -> str:
    """`14 attacks, 5 wounds. Gaul 3 and Gaul 9 fall. Marcus is up.`"""
    kinds = Counter(entry.kind for entry in entries)
    counts = [
        counted(kinds[kind], word, PLURALS.get(kind, "")) for kind, word in ACTIONS.items() if kinds[kind]
    ]
    wounds = sum(bool(entry.outcome and entry.outcome.levels) for entry in entries)
    if wounds:
        counts.append(counted(wounds, "wound"))
    changed = [(each, after.fighters[each.id]) for each in before.present]
    sentences = [
        ", ".join(counts),
        _some(before, [now.id for was, now in changed if now.down and not was.down], "falls", "fall"),
        _some(before, [now.id for _, now in changed if now.gone], "is gone", "are gone"),
        _where_it_stands(after, entries),
    ]
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each)[:TEXT_LENGTH]


def _is_plain_roll(fight: Fight, prompt: Prompt) -> bool:
    typed_in = fight.real_dice and not fight.fighters[prompt.who].player
    return prompt.pool is not None and not (prompt.private or prompt.draft or typed_in)


def _some(fight: Fight, ids: list[str], one: str, many: str) -> str:
    """A few by name; more by the squad, as `fight` had them."""
    squad_of = squads.by_member(fight) if len(ids) > MOST_NAMED else {}
    alike: dict[str, list[str]] = defaultdict(list)
    for who in ids:
        name = fight.fighters[who].name
        alike[squad_of[who].name if who in squad_of else name].append(name)
    names = [f"{len(each)} {squad}" if len(each) > 1 else each[0] for squad, each in alike.items()]
    return f"{listed(names)} {one if len(ids) == 1 else many}" if ids else ""


def _where_it_stands(fight: Fight, entries: Sequence[Entry]) -> str:
    last = next((entry for entry in reversed(entries) if entry.kind in ("attack", "use")), None)
    by, target = (fight.fighters.get(who or "") for who in (last.by, last.target)) if last else (None, None)
    if by and target and (fight.action or target.player):
        return f"{by.name} {'goes' if fight.action else 'went'} for {target.name}"
    return f"{whose_move(fight).name} is up" if fight.current else "the round is over"
