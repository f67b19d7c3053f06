"""Who must roll initiative, and what follows once they have (G1, G2, F1)."""

from msgspec.structs import replace

from combat.engine.errors import Refused, Stale
from combat.engine.model.commands import RollInitiative, Trade
from combat.engine.model.dice import Given, Pool, Roll
from combat.engine.model.fight import Prompt
from combat.engine.model.fighter import Fighter, Initiative
from combat.engine.model.play import Play
from combat.engine.rules import pools, restrictions, rolls
from combat.engine.turns import order
from combat.engine.words import counted


def roll_initiative(play: Play, command: RollInitiative) -> None:
    fight = play.fight
    for fighter in fight.present:
        if fighter.id in command.rolls and _may_roll_afresh(play, fighter):
            play.ask("initiative", fighter, pool=pools.initiative(fight, fighter))
    waiting = [prompt for prompt in fight.prompts if prompt.kind == "initiative"]
    if not waiting:
        raise Stale("Initiative is already rolled.")
    for who, actions in command.trade.items():
        trade(play, Trade(by=who, actions=actions))
    rolled: dict[str, Given] = {}
    shared: dict[tuple[str, Pool | None], Given] = {}
    for prompt in waiting:
        fighter = fight.fighters[prompt.who]
        prompt.pool = pools.of_prompt(fight, prompt) if fighter.id in command.trade else prompt.pool
        given = command.rolls.get(fighter.id)
        if given is None:
            if not _is_rolled_for(play, fighter, command.rest):
                continue
            given = shared.get((fighter.group, prompt.pool))
        try:
            roll = rolls.make(play, prompt, given)
        except Refused as refusal:
            raise type(refusal)(f"{fighter.name}: {refusal}") from None
        if command.shared and fighter.group:
            shared.setdefault((fighter.group, prompt.pool), roll.given)
        rolled[fighter.id] = roll.given
        rolls.commit(play, prompt, roll)
        score(play, prompt, roll)
    play.command = replace(command, rolls=rolled, rest="nobody", shared=False)


def score(play: Play, prompt: Prompt, roll: Roll) -> None:
    fighter = play.fight.fighters[prompt.who]
    set_score(play, fighter, roll.score, botch=roll.botch)


def set_score(play: Play, fighter: Fighter, points: int, *, botch: bool = False, moved: bool = False) -> None:
    """`moved`: by the Storyteller's word, and not by a roll."""
    fight = play.fight
    late, fighter.fell = fighter.initiative is None, False
    fighter.initiative = Initiative(points, pools.traits(fighter, *fight.sheet.initiative_traits).sum, botch)
    if fight.phase == "initiative" and not fight.order:
        return
    order.place(fight, fighter)
    if fight.phase == "acting" and not fight.informal:
        nobody_is_up = fight.current is None
        fight.queue += order.slots_of(fighter) if late else []
        if (late or moved) and not nobody_is_up:
            order.after_moving(fight, fighter)
        else:
            order.sort_queue(fight, keep_current=False)


def trade(play: Play, command: Trade) -> None:
    fighter = play.fight.fighter(command.by)
    if command.actions == fighter.turn.traded:
        return
    if not play.fight.sheet.celerity_trade_dice:
        raise Refused(f"{play.fight.rules_name} has no trading of Celerity for initiative.")
    if fighter.initiative is not None or fighter.turn.out:
        raise Refused(f"Celerity is traded before the initiative roll, and {fighter.name} has none to come.")
    paid = fighter.turn.celerity or fighter.turn.bought
    if not paid:
        play.forbid(f"{fighter.name} has not paid for Celerity this round.")
    if command.actions > (dots := fighter.celerity_actions if paid else fighter.dots("celerity")):
        play.forbid(f"{fighter.name} has only {counted(dots, 'Celerity action')} to trade.")
    fighter.turn.traded = command.actions
    actions = counted(command.actions, "Celerity action")
    play.tell(
        "trade",
        lambda name: f"{name(fighter)} trades {actions} for initiative.",
        fighter,
        secret=not fighter.player,
    )


def settle(play: Play) -> None:
    """Ask whoever lacks a score; when nobody does, the round's actions begin."""
    fight = play.fight
    all_count = fight.phase == "initiative" or not fight.setup.sheet.initiative_each_round
    unplaced = [
        each
        for each in fight.fighters.values()
        if each.initiative is None and (all_count or each.owner or not each.turn.out)
    ]
    if unplaced or fight.phase == "initiative" or "initiative" in [each.kind for each in fight.prompts]:
        _ask_the_unplaced(play, unplaced)


def _ask_the_unplaced(play: Play, unplaced: list[Fighter]) -> None:
    fight, each_round = play.fight, play.fight.sheet.initiative_each_round
    if any(fighter.owner for fighter in unplaced):
        follow_owners(play)
    horses = {
        each.horse for each in fight.fighters.values() if each.horse and not each.gone and each.has("mounted")
    }
    due = [
        fighter
        for fighter in unplaced
        if not (each_round and (fighter.turn.out or fight.phase == "synopsis"))
        and not (fighter.owner or fighter.id in horses or restrictions.is_running(fighter))
        and not (fight.informal or fighter.gone or fighter.known_down)
    ]
    if not due and fight.phase != "initiative" and all(each.kind != "initiative" for each in fight.prompts):
        return
    wanted = {fighter.id for fighter in due}
    fight.prompts = [
        prompt for prompt in fight.prompts if prompt.kind != "initiative" or prompt.who in wanted
    ]
    asked = {prompt.who for prompt in fight.prompts if prompt.kind == "initiative"}
    for fighter in due:
        if fighter.id not in asked:
            play.ask("initiative", fighter)
    if fight.phase == "initiative" and not fight.informal and all(fighter.turn.out for fighter in due):
        _begin_acting(play)


def _is_rolled_for(play: Play, fighter: Fighter, rest: str) -> bool:
    """With no die to roll and no Celerity to buy first, there is nothing to wait on a player for."""
    sheet = play.fight.sheet
    settled = sheet.initiative_roll == "none" and sheet.celerity != "before_initiative"
    return rest == "all" or (rest == "npcs" and (settled or not fighter.player))


def follow_owners(play: Play) -> None:
    """The summoned roll nothing: they act on their owner's score."""
    fighters = play.fight.fighters
    for fighter in fighters.values():
        owner = fighters.get(fighter.owner) if fighter.owner else None
        is_free = not (fighter.gone or play.fight.rider_of(fighter))
        if fighter.initiative is not None or not is_free:
            continue
        if fighter.shambles:
            set_score(play, fighter, 0)
        elif owner and owner.initiative:
            set_score(play, fighter, owner.initiative.score, botch=owner.initiative.botch)


def _may_roll_afresh(play: Play, fighter: Fighter) -> bool:
    """Someone who gets up keeps their place in a fixed order, unless a new roll is given for them."""
    fixed = not (play.fight.sheet.initiative_each_round or play.fight.informal)
    return fixed and fighter.fell and fighter.initiative is not None and not fighter.known_down


def _begin_acting(play: Play) -> None:
    fight = play.fight
    scored = [fighter for fighter in fight.present if fighter.initiative and not fight.rider_of(fighter)]
    for fighter in scored:
        if fighter.id not in fight.order:
            order.place(fight, fighter)
    fight.queue += [slot for fighter in scored for slot in order.slots_of(fighter)]
    order.sort_queue(fight, keep_current=False)
    fight.phase = "acting"
