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
from combat.engine.model.fight import Fight
from combat.engine.rules import defenses, pools
from combat.engine.visibility import held
from combat.engine.words import counted
from combat.odds import pool_odds
from combat.odds.attacks import odds_by_defense
from combat.odds.rows import row_chance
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
    """What a deed would first roll, as far as the viewer may know."""

    warnings: list[str]
    pool: Pool | None = None
    # Nothing where it comes from another's traits, which a player learns only on rolling.
    difficulty: int | None = None
    chance: str = ""
    opposed: bool = False
    odds: str = ""
    # The pool is of damage, as the row has no roll of its own.
    harms: bool = False

    @property
    def in_short(self) -> str:
        if self.pool is None:
            return ""
        if self.harms:
            return counted(self.pool.size, "damage die", "damage dice")
        dice = counted(self.pool.size, "die", "dice") + (f" at {self.difficulty}" if self.difficulty else "")
        return " · ".join(filter(None, [f"{dice}, opposed" if self.opposed else dice, self.chance]))


def forecast(fight: Fight, deed: c.Attack | c.Use, *, storyteller: bool) -> SafeString:
    """The Storyteller gets the odds of the whole; a player, their own pool's alone."""
    row = fight.catalog.actions.get(deed.what) if isinstance(deed, c.Use) else None
    return fragment(
        "cards/forecast",
        **weigh(fight, deed, storyteller=storyteller, with_odds=storyteller)._asdict(),
        cost=row and descriptions.cost(row.cost),
        owed=_owed(fight, deed) if isinstance(deed, c.Use) else "",
        about=row and row.about,
        goal="to work" if row and storyteller and not row.strike else "for a success",
    )


def weigh(fight: Fight, deed: c.Attack | c.Use, *, storyteller: bool, with_odds: bool = False) -> Weighed:
    try:
        tried = _rehearsed(fight, deed, storyteller=storyteller)
    except Refused as refusal:
        return _unrehearsed(fight, deed, [str(refusal)])
    warnings = [entry.text.removeprefix("Overruled: ") for entry in tried.entries if entry.kind == "override"]
    if (blow := tried.fight.action) and blow.strike:
        pool = pools.to_hit(tried.fight, blow)
        pool = with_willpower(pool) if deed.willpower else pool
        if with_odds and blow.strike.harm == "wounds":
            return Weighed(warnings, pool, pool.difficulty, odds=odds(tried.fight, blow))
        return Weighed(warnings, pool, pool.difficulty, percent(pool_odds(pool).success))
    asked = (prompt.pool for prompt in tried.fight.prompts if (prompt.kind, prompt.who) == ("use", deed.by))
    if isinstance(deed, c.Use) and (own := next(asked, None)):
        return _of_a_row(fight, deed, own, storyteller=storyteller)._replace(warnings=warnings)
    harm = (prompt.pool for prompt in tried.fight.prompts if (prompt.kind, prompt.who) == ("damage", deed.by))
    return Weighed(warnings, next(harm, None), harms=True)


def with_willpower(pool: Pool) -> Pool:
    return pool.granting(Term("Willpower", 1))


def odds(fight: Fight, blow: Action) -> SafeString:
    """One row for each thing that the target may yet do."""
    cases = [(DEFENDING[blow.defense.verb] if blow.defense else "No dodge", blow.defense)]
    undecided = not any(
        prompt.kind in ("abort", "dodge", "damage", "soak") for prompt in fight.prompts if prompt.in_action
    )
    if undecided and blow.wanted_defense != "none":
        cases += [
            (f"Half {defense.verb}" if defense.halved else defense.verb.title(), defense)
            for defense, _ in defenses.choices(held.as_known(fight), blow)
        ]
    each_case = odds_by_defense(fight, blow, [defense for _, defense in cases], every_specialty=True)
    rows = [
        Odds(case, percent(found.hit), percent(found.five_net), percent(found.drop), f"{found.levels:.1f}")
        for (case, _), found in zip(cases, each_case, strict=True)
    ]
    creative = fight.sheet.creative_successes if fight.sheet.aims == "creative" else 0
    share_of = fight.fighters[blow.target].name if blow.fire == "spray" else ""
    return fragment("cards/odds", rows=rows, creative=creative, share_of=share_of)


def _owed(fight: Fight, deed: c.Use) -> str:
    """What would be left to pay after this use."""
    row, user = fight.catalog.actions.get(deed.what), fight.fighters.get(deed.by)
    paid = costs.payment(user, row, deed.blood).unfinished if row and user else None
    return descriptions.still_owed(row, paid.x, paid.blood, paid.actions) if row and paid else ""


def _rehearsed(fight: Fight, deed: c.AnyAction, *, storyteller: bool) -> Applied:
    """The deed as if its slot had come."""
    deed = replace(deed, slot="")
    if storyteller:
        return apply(
            replace(players.after_declaring(fight), actions=[], prompts=[]), replace(deed, force=True)
        )
    return players.rehearse(fight, deed)


def _unrehearsed(fight: Fight, deed: c.Attack | c.Use, warnings: list[str]) -> Weighed:
    """A row that cannot be used just now still shows its dice."""
    row = fight.catalog.actions.get(deed.what) if isinstance(deed, c.Use) else None
    if row is None or deed.by not in fight.fighters or (row.strike and row.strike.weapon == "thrown"):
        return Weighed(warnings)
    return Weighed(warnings, choices.first_pool(fight, fight.fighters[deed.by], row, []))


def _of_a_row(fight: Fight, deed: c.Use, pool: Pool, *, storyteller: bool) -> Weighed:
    row, user = fight.catalog.actions[deed.what], fight.fighters[deed.by]
    opposed = row.against is not None
    if storyteller:
        named = (
            deed.target or next(iter(deed.targets), "") or next(iter(choices.bound_to(fight, user, row)), "")
        )
        target = fight.fighters.get(named)
        return Weighed(
            [], pool, pool.difficulty, percent(row_chance(fight, user, row, target, pool)), opposed
        )
    if choices.difficulty_is_secret(row):
        return Weighed([], pool, opposed=opposed)
    return Weighed([], pool, pool.difficulty, "" if opposed else percent(pool_odds(pool).success), opposed)
