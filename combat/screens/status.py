"""The head of a phone and of the table screen: whose turn it is, and who is awaited."""

from typing import Any

from django.utils.safestring import SafeString

from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.turns import declarations
from combat.engine.words import capital, listed
from combat.screens.fragments import as_html, fragment


def up_next(known: Fight) -> str | None:
    """Nobody is next across a round's end if initiative will be rolled again."""
    if declaring := declarations.still_to_declare(known):
        return declaring[1].id if declaring[1:] else None
    current = known.current.who if known.current else None
    if later := next((slot.who for slot in known.queue[1:2]), None):
        return later
    if known.informal or known.phase in ("initiative", "over") or known.sheet.initiative_each_round:
        return None
    able = (fighter for fighter in known.lineup if not fighter.down and not fighter.owes_action)
    return next((fighter.id for fighter in able if fighter.id in known.order), current)


def status_of(known: Fight, own: Fighter | None, since: int) -> dict[str, Any]:
    def name(who: str) -> str:
        return known.fighters[who].name if who in known.fighters else "someone"

    def whom(who: str) -> str:
        return "you" if own and who == own.id else name(who)

    current, following = declarations.who_is_up(known), up_next(known)
    asked = [prompt for prompt in known.prompts if own and prompt.who == own.id]
    yours = bool(own and current == own.id)
    waiting_on = list(dict.fromkeys(whom(prompt.who) for prompt in [*asked, *known.prompts]))
    if not waiting_on and known.phase != "over":
        players_move = current and known.fighters[current].player and not known.action
        awaited = current and players_move and current not in known.readied
        waiting_on = [whom(current) if current and awaited else "the Storyteller"]
    if declarations.declarer(known):
        headline = "Declare your action" if yours else f"{name(current)} declares"
    elif current:
        headline = "Your turn" if yours else f"{name(current)}'s turn"
    else:
        quiet = {"initiative": "Initiative", "over": "The fight is over"}
        headline = quiet.get(known.phase, "Informal combat" if known.informal else "The round ends")
    cue = ""
    if yours:
        cue = "Your turn"
    elif asked:
        cue = "You are attacked" if asked[0].in_action else "Your roll" if asked[0].pool else "Your move"
    elif own and following == own.id:
        cue = "You are next"
    attack = ""
    if (action := known.action) and action.strike:
        attack = (
            f"{name(action.by)} attacks {whom(action.target) if action.by != action.target else 'themselves'}"
        )
    return {
        "round": known.round,
        "headline": headline,
        "cue": cue,
        "celerity": bool(known.current and known.current.celerity),
        "next": "" if following is None else whom(following),
        "attack": attack,
        "waiting_on": listed(waiting_on),
        "since": as_html(int(min((prompt.since for prompt in known.prompts), default=since))),
    }


def header(template: str, status: dict[str, Any], **context: Any) -> SafeString:
    """The sentences differ at nearly every step, so they are set into a frame that does not."""
    placed = {key: as_html(capital(status[key])) for key in ("headline", "attack")}
    placed |= {key: as_html(status[key]) for key in ("round", "next", "waiting_on")}
    return fragment(template, **status | placed, you_are_next=status["next"] == "you", **context)
