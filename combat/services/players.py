"""What a player may ask of a fight.

It is judged on the fight as they know it, so that neither a refusal nor its absence tells a secret.
"""

from msgspec.structs import replace

from combat.engine.actions import blood, declaring, prompts
from combat.engine.apply import Applied, apply
from combat.engine.errors import Forbidden, Refused, Stale
from combat.engine.model import commands as c
from combat.engine.model.fight import Fight, Slot
from combat.engine.model.fighter import Fighter
from combat.engine.turns import declarations, order
from combat.engine.visibility import held_dice, sight
from combat.engine.visibility.view import project

NOT_YOURS = "Only the Storyteller can do that."
NOT_YOUR_OWN = "You can act only for your own character."


def admit(fight: Fight, who: str, command: c.Command) -> c.Command:
    """The command that a player's request comes to."""
    who = _speaking_for(fight, who, command)
    known = project(fight, who)
    if who not in known.fighters:
        raise Refused("You are not in this fight.")
    if command.force:
        raise Refused(NOT_YOURS)
    command = replace(command, from_player=True)
    if isinstance(command, c.Answer):
        return _answer(fight, known, who, command)
    if not isinstance(command, c.AnyAction | c.Ready | c.Spend | c.Trade | c.Draw | c.Drop):
        raise Refused(NOT_YOURS)
    if known.acts_through(command.by) != who or (command.by != who and not isinstance(command, c.Attack)):
        raise Refused(NOT_YOUR_OWN)
    return _for_their_own(fight, known, command)


def _for_their_own(
    fight: Fight, known: Fight, command: c.AnyAction | c.Ready | c.Spend | c.Trade | c.Draw | c.Drop
) -> c.Command:
    who = known.acts_through(command.by)
    if isinstance(command, c.Ready):
        if not command.deed and known.fighters[who].turn.declared:
            raise Refused("Only the Storyteller can take a declaration back.")
        return _ready(known, who, command.deed) if command.deed else c.Ready(by=who)
    if isinstance(command, c.Use) and not declaring.takes_action(known, command):
        return _use_at_once(fight, known, command)
    if isinstance(command, c.ActionCommand):
        return _take_turn(fight, known, who, command)
    if isinstance(command, c.Spend):
        return _spend(fight, known, command)
    if isinstance(command, c.Draw | c.Drop) and command.item and command.item not in known.items:
        raise Refused(f"You have no {command.item}.")
    return command


def own_view(fight: Fight, who: str) -> Fight:
    """The fight as they know it, with their own fighter in it even after leaving."""
    back = {each.id: replace(each, gone=False) for each in fight.fighters.values() if each.id == who}
    return project(replace(fight, fighters=fight.fighters | back), who)


def rehearse(known: Fight, deed: c.AnyAction) -> Applied:
    """Try a player's deed as if their next slot had come."""
    _check_is_theirs(known, deed)
    slot = next((slot for slot in known.queue if slot.who == deed.by), Slot(deed.by))
    ready = replace(after_declaring(known), phase="acting", queue=[slot], actions=[], prompts=[])
    return apply(ready, replace(deed, slot=""))


def after_declaring(fight: Fight) -> Fight:
    """For a rehearsal: nobody has yet to declare, and whoever was to is up."""
    if fight.sheet.declaration == "on_turn":
        return fight
    up = declarations.who_is_up(fight)
    setup = replace(fight.setup, sheet=replace(fight.sheet, declaration="on_turn"))
    return replace(fight, setup=setup, queue=sorted(fight.queue, key=lambda slot: slot.who != up))


def _check_is_theirs(known: Fight, deed: c.AnyAction) -> None:
    own = known.fighters[deed.by]
    if isinstance(deed, c.Use) and declaring.definition_of(known, deed).sort == "check":
        raise Refused(NOT_YOURS)
    # No rule gives these two a difficulty: the Storyteller says it aloud.
    fixed = not isinstance(deed, c.Act | c.Ride)
    if isinstance(deed, c.Use):
        fixed = deed.difficulty not in [
            each.difficulty for each in declaring.definition_of(known, deed).causes
        ]
    if isinstance(deed, c.RolledCommand) and (deed.bonus or (deed.difficulty and fixed)):
        raise Refused("Only the Storyteller can change a pool or its difficulty.")
    if deed.force:
        raise Refused(NOT_YOURS)
    if isinstance(deed, c.Attack | c.Use):
        if deed.unseen or deed.hold or deed.private or deed.defense:
            raise Refused(NOT_YOURS)
        if deed.weapon and deed.weapon not in [item.name for item in known.weapons(own)]:
            raise Refused(f"You have no {deed.weapon}.")


def _speaking_for(fight: Fight, who: str, command: c.Command) -> str:
    """A player also plays whatever their fighter has summoned."""
    actor = fight.fighters.get(getattr(command, "by", "") or sight.now_playing(fight, who))
    return actor.id if actor and actor.owner == who else who


def _use_at_once(fight: Fight, known: Fight, deed: c.Use) -> c.Command:
    """What takes no action needs no turn. The Storyteller's word covers what only a secret forbids."""
    _check_is_theirs(known, deed)
    apply(replace(known, actions=[], prompts=[]), deed)
    try:
        apply(fight, deed)
    except Forbidden:
        return replace(deed, force=True)
    return deed


def _answer(fight: Fight, known: Fight, who: str, answer: c.Answer) -> c.Answer:
    if not any(prompt.id == answer.prompt and prompt.who == who for prompt in known.prompts):
        raise Stale("That has already been answered, or is no longer asked.")
    return held_dice.fitted(fight, prompts.find(fight, answer), replace(answer, peek=False))


def _spend(fight: Fight, known: Fight, spend: c.Spend) -> c.Spend:
    if reason := blood.why_not_spend(known, known.fighters[spend.by], spend.on, spend.points):
        raise Refused(reason)
    if spend.rests and not can_rest(known, known.fighters[spend.by]):
        raise Stale("You can rest only on your own turn.")
    # Their turn may only seem to have come, with a hidden foe in the middle of an action.
    early = blood.why_not_spend(fight, fight.fighters[spend.by], spend.on, spend.points)
    return replace(spend, force=bool(early))


def can_rest(fight: Fight, fighter: Fighter) -> bool:
    """Whether they have an action in hand to give to healing."""
    is_up = fight.current is not None and fight.current.who == fighter.id
    return is_up and not (fight.action or declarations.declarer(fight))


def _take_turn(fight: Fight, known: Fight, who: str, deed: c.AnyAction) -> c.Command:
    slot = next((slot for slot in known.queue if slot.who == who), None)
    is_up = declarations.who_is_up(known) == who and not known.action
    if slot is None or not is_up or deed.slot not in ("", slot.key(known.round)):
        raise Stale("It is not your turn.")
    readied = _ready(known, who, deed)
    truly_theirs = order.seems_current(fight, fight.fighters[who]) and not fight.action
    return replace(deed, slot="") if truly_theirs else readied


def _ready(known: Fight, who: str, deed: c.AnyAction) -> c.Ready:
    if known.acts_through(deed.by) != who:
        raise Refused(NOT_YOUR_OWN)
    if known.phase != "initiative" and not any(slot.who == who for slot in known.queue):
        raise Refused("You have no action left this round.")
    if deed.by == who:
        rehearse(known, deed)
    else:
        _check_horses_attack(known, deed)
    return c.Ready(by=who, deed=replace(deed, from_player=True))


def _check_horses_attack(known: Fight, deed: c.AnyAction) -> None:
    """A player does not know their horse's traits, so this one cannot be rehearsed."""
    target = known.fighter(getattr(deed, "target", None) or "")
    plain = c.Attack(by=deed.by, target=target.id, slot=deed.slot, description=deed.description)
    if replace(deed, from_player=False) != plain:
        raise Refused("A rider can ask only a plain attack of their horse.")
