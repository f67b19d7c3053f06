"""What an attack, a power or a maneuver would roll, and its odds."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from msgspec.structs import replace

from combat.engine.actions import choices, costs
from combat.engine.apply import Applied, apply
from combat.engine.catalog import descriptions
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from combat.engine.model.action import Action
from combat.engine.model.dice import Pool, Term
from combat.engine.model.fight import Fight, Prompt
from combat.engine.rules import defenses, pools
from combat.engine.visibility import held
from combat.engine.words import counted
from combat.odds import pool_odds
from combat.odds.attacks import odds_by_defense
from combat.odds.definitions import chance_to_work
from combat.odds.wording import percent
from combat.screens.fragments import fragment
from combat.services import players

DEFENDING = {"dodge": "Dodging", "block": "Blocking", "parry": "Parrying"}


class Odds(NamedTuple):
    case: str
    hit: str
    creative: str
    drop: str
    levels: str


class Weighed(NamedTuple):
    """What a command would first roll, as far as the viewer may know."""

    warnings: list[str]
    pool: Pool | None = None
    # Nothing where it comes from another's traits, which a player learns only on rolling.
    difficulty: int | None = None
    chance: str = ""
    opposed: bool = False
    odds: str = ""
    # The pool is of damage, as the definition has no roll of its own.
    harms: bool = False

    @property
    def in_short(self) -> str:
        if self.pool is None:
            return ""
        if self.harms:
            return counted(self.pool.size, "damage die", "damage dice")
        dice = counted(self.pool.size, "die", "dice") + (f" at {self.difficulty}" if self.difficulty else "")
        return " · ".join(filter(None, [f"{dice}, opposed" if self.opposed else dice, self.chance]))


def forecast(fight: Fight, command: c.Attack | c.Use, *, storyteller: bool) -> SafeString:
    """The Storyteller gets the odds of the whole; a player, their own pool's alone."""
    definition = fight.catalog.actions.get(command.what) if isinstance(command, c.Use) else None
    return fragment(
        "cards/forecast",
        **weigh(fight, command, storyteller=storyteller, with_odds=storyteller)._asdict(),
        cost=definition and descriptions.cost(definition.cost),
        owed=_owed(fight, command) if isinstance(command, c.Use) else "",
        about=definition and definition.about,
        goal="to work" if definition and storyteller and not definition.strike else "for a success",
    )


def weigh(fight: Fight, command: c.Attack | c.Use, *, storyteller: bool, with_odds: bool = False) -> Weighed:
    try:
        tried = _rehearsed(fight, command, storyteller=storyteller)
    except Refused as refusal:
        return _unrehearsed(fight, command, [str(refusal)])
    warnings = [entry.text.removeprefix("Overruled: ") for entry in tried.entries if entry.kind == "override"]
    if (action := tried.fight.action) and action.strike:
        pool = pools.to_hit(tried.fight, action)
        pool = with_willpower(pool) if command.willpower else pool
        if with_odds and action.strike.harm == "wounds":
            return Weighed(warnings, pool, pool.difficulty, odds=odds(tried.fight, action))
        skilled = pools.specialty_for(fight.fighters[command.by], Prompt("", "to_hit", command.by, pool=pool))
        return Weighed(warnings, pool, pool.difficulty, percent(pool_odds(pool, bool(skilled)).success))
    asked = (
        prompt.pool for prompt in tried.fight.prompts if (prompt.kind, prompt.who) == ("use", command.by)
    )
    if isinstance(command, c.Use) and (own := next(asked, None)):
        return _of_a_use(fight, command, own, storyteller=storyteller)._replace(warnings=warnings)
    harm = (
        prompt.pool for prompt in tried.fight.prompts if (prompt.kind, prompt.who) == ("damage", command.by)
    )
    return Weighed(warnings, next(harm, None), harms=True)


def with_willpower(pool: Pool) -> Pool:
    return pool.granting(Term("Willpower", 1))


def odds(fight: Fight, action: Action) -> SafeString:
    """One row for each thing that the target may yet do."""
    cases = [(DEFENDING[action.defense.verb] if action.defense else "No dodge", action.defense)]
    undecided = not any(
        prompt.kind in ("abort", "dodge", "damage", "soak") for prompt in fight.prompts if prompt.in_action
    )
    if undecided and action.wanted_defense != "none":
        cases += [
            (f"Half {defense.verb}" if defense.halved else defense.verb.title(), defense)
            for defense, _ in defenses.choices(held.as_known(fight), action)
        ]
    each_case = odds_by_defense(fight, action, [defense for _, defense in cases], every_specialty=True)
    rows = [
        Odds(case, percent(found.hit), percent(found.five_net), percent(found.drop), f"{found.levels:.1f}")
        for (case, _), found in zip(cases, each_case, strict=True)
    ]
    creative = fight.sheet.creative_successes if fight.sheet.aims == "creative" else 0
    share_of = fight.fighters[action.target].name if action.fire == "spray" else ""
    return fragment("cards/odds", rows=rows, creative=creative, share_of=share_of)


def _owed(fight: Fight, command: c.Use) -> str:
    """What would be left to pay after this use."""
    definition, user = fight.catalog.actions.get(command.what), fight.fighters.get(command.by)
    paid = costs.payment(user, definition, command.blood).unfinished if definition and user else None
    return (
        descriptions.still_owed(definition, paid.x, paid.blood, paid.actions) if definition and paid else ""
    )


def _rehearsed(fight: Fight, command: c.AnyAction, *, storyteller: bool) -> Applied:
    """The command as if its slot had come."""
    command = replace(command, slot="")
    if storyteller:
        return apply(
            replace(players.after_declaring(fight), actions=[], prompts=[]), replace(command, force=True)
        )
    return players.rehearse(fight, command)


def _unrehearsed(fight: Fight, command: c.Attack | c.Use, warnings: list[str]) -> Weighed:
    """A definition that cannot be used just now still shows its dice."""
    definition = fight.catalog.actions.get(command.what) if isinstance(command, c.Use) else None
    if (
        definition is None
        or command.by not in fight.fighters
        or (definition.strike and definition.strike.weapon == "thrown")
    ):
        return Weighed(warnings)
    return Weighed(warnings, choices.first_pool(fight, fight.fighters[command.by], definition, []))


def _of_a_use(fight: Fight, command: c.Use, pool: Pool, *, storyteller: bool) -> Weighed:
    definition, user = fight.catalog.actions[command.what], fight.fighters[command.by]
    opposed = definition.against is not None
    if storyteller:
        named = (
            command.target
            or next(iter(command.targets), "")
            or next(iter(choices.bound_to(fight, user, definition)), "")
        )
        target = fight.fighters.get(named)
        return Weighed(
            [], pool, pool.difficulty, percent(chance_to_work(fight, user, definition, target, pool)), opposed
        )
    if choices.difficulty_is_secret(definition):
        return Weighed([], pool, opposed=opposed)
    return Weighed([], pool, pool.difficulty, "" if opposed else percent(pool_odds(pool).success), opposed)
