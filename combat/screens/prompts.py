"""A card for each open prompt. For a player, `fight` is their projection of it."""

from typing import Any

from django.utils.safestring import SafeString

from combat.engine.actions import attack, fates, results
from combat.engine.model import commands as c
from combat.engine.model.action import Action, Defense
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight, Prompt
from combat.engine.rules import defenses, pools, sharing
from combat.engine.visibility import held
from combat.engine.words import counted
from combat.odds import pool_odds
from combat.odds.wording import percent
from combat.screens import buttons, dice
from combat.screens.buttons import button
from combat.screens.forecasts import with_willpower
from combat.screens.fragments import as_html, fragment

TITLES = {
    "initiative": "Initiative",
    "to_hit": "To hit",
    "defend": "Dodge?",
    "abort": "Abort to defend",
    "heal": "Healing",
    "dodge": "Dodge",
    "damage": "Damage",
    "soak": "Soak",
    "burn": "Burning",
    "escape": "Escape",
    "ride": "Ride",
    "feat": "Roll",
    "use": "Roll",
    "resist": "Resist",
    "fate": "Fate",
    "intent": "General action",
}
STAKES = {
    "abort": "A success drops the declared action for a defense. A point of Willpower makes sure of it.",
    "heal": "A failure wastes the blood. A botch also costs another point, and a lethal level.",
}
TRIMMED = "The result is held, so this roll may be trimmed: the Storyteller knows whether they dodged."


def card(fight: Fight, prompt: Prompt, *, storyteller: bool, **extra: Any) -> SafeString:
    fighter = fight.fighters[prompt.who]
    shared = {
        "id": as_html(prompt.id),
        "name": as_html(fighter.name),
        "title": _title(fight, prompt),
        "since": as_html(int(prompt.since)),
        "storyteller": storyteller,
        "summoned": bool(fighter.owner),
        **extra,
    }
    if prompt.kind == "fate":
        choices = [
            button(results.FATES[fate], c.Answer(prompt=prompt.id, choice=fate))
            for fate in fates.choices(fighter, prompt)
        ]
        choices[0] = choices[0]._replace(key="y")
        if fighter.kind != "vampire":
            choices[0] = choices[0]._replace(label="Death")
        return fragment("cards/fate", choices=choices, **shared)
    if prompt.kind == "intent":
        return fragment("cards/intent", question=prompt.text, **shared)
    if prompt.kind == "defend" and fight.action:
        return _defend(held.as_known(fight), prompt, fight.action, shared)
    harm = action.harm if (action := fight.action_of(prompt)) else None
    trimmed = prompt.held and prompt.kind == "damage" and not storyteller
    acting = prompt.kind in pools.ACTION_ROLLS
    may_will = acting and not (prompt.pool and prompt.pool.no_willpower)
    specialty = pools.specialty_for(fighter, prompt)
    skilled = bool(specialty or prompt.specialty)
    odds = pool_odds(prompt.pool, skilled) if prompt.pool and acting else None
    return fragment(
        "cards/roll",
        kind=prompt.kind,
        # Only the Storyteller's prompt holds the harm.
        against=prompt.kind == "soak" and harm and f"{harm.levels} {harm.type}",
        pool=prompt.pool,
        calls=_calls(prompt.pool) if prompt.pool else [],
        chance=odds and percent(odds.success),
        willed_chance=prompt.pool
        and may_will
        and percent(pool_odds(with_willpower(prompt.pool), skilled).success),
        draft=prompt.draft,
        draft_dice=prompt.draft and dice.shown(prompt.draft),
        private=prompt.private,
        stakes=TRIMMED if trimmed else STAKES.get(prompt.kind, ""),
        about=prompt.trait_roll.description if prompt.trait_roll and not prompt.in_action else "",
        willpower=fighter.willpower if may_will and not fighter.turn.willpower_spent else 0,
        specialty=specialty,
        tens="10s count twice" if fight.sheet.specialty_tens == "double" else "reroll 10s",
        first=buttons.before_initiative(fight, fighter) if prompt.kind == "initiative" else [],
        **shared,
    )


def _title(fight: Fight, prompt: Prompt) -> str:
    if prompt.kind == "dodge" and fight.action and fight.action.defense:
        return fight.action.defense.verb.title()
    if prompt.kind == "defend" and fight.sheet.block_and_parry:
        return "Defend?"
    name = prompt.trait_roll.name if prompt.trait_roll else ""
    if name and prompt.kind == "resist":
        return f"Resist {name}"
    return name or TITLES[prompt.kind]


def _calls(pool: Pool) -> list[tuple[str, str]]:
    """What digits cannot say: a phone's number pad has no `b`, and on one die a 1 has two meanings."""
    if pool.flat:
        return []
    calls = [("Success", "1s"), ("Failure", "0s")] if pool.size == 1 else []
    if pool.can_botch and not pool.automatic:
        calls.append(("Botch", "botch"))
    return calls


def _defend(fight: Fight, prompt: Prompt, action: Action, shared: dict[str, Any]) -> SafeString:
    def offer(defense: Defense, pool: Pool) -> dict[str, str]:
        size = counted(pool.size, "die", "dice")
        harder = f" at difficulty {pool.difficulty}" if pool.difficulty != pools.USUAL_DIFFICULTY else ""
        aborts = attack.must_abort(fight, fight.fighters[action.target], defense)
        return {
            "choice": defense.choice,
            "label": defense.choice.title(),
            "key": defense.choice[0],
            "cost": f"{size}{harder}, {defenses.COSTS[defense.pays]}"
            + ", if you abort it with Willpower" * aborts,
            "working": pool.working,
        }

    choices = defenses.choices(fight, action)
    offers = [offer(defense, pool) for defense, pool in choices]
    turn = fight.fighters[action.target].turn
    shares = [sharing.left(turn, pool.whole) for _, pool in choices if pool.share is not None]
    wanted = None if action.wanted_defense == "none" else action.wanted_defense
    attacker = fight.fighters.get(action.by)
    return fragment(
        "cards/defend",
        offers=offers,
        most_shared=max(shares, default=0),
        rolls_at_once=shared["storyteller"] and not fight.real_dice,
        attacker=as_html(attacker.name) if attacker else "Someone",
        hits=action.hits,
        wanted=wanted,
        why_not=wanted and defenses.why_not(fight, action, wanted),
        **shared,
    )
