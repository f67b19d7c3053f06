"""The phones and the table screen. All that is drawn here comes from `engine.view`."""

from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from combat.engine import codec, pools, view
from combat.engine.basics import listed
from combat.engine.dice import Pool
from combat.engine.fighter import Fighter
from combat.engine.items import Item
from combat.engine.rules import rules_of
from combat.engine.state import Blow, Defense, Fight, Harm
from combat.screens import board, buttons, declaring, log, prompts
from combat.screens.fragments import fragment, fresh, joined, remembered
from combat.screens.loading import Scene, Stage

# Stand-ins, to show the dodge against each kind of attack.
THREATS = {"Dodge": Item("", dice=0), "Dodge a missile": Item("", dice=0, ranged=True)}


@dataclass(frozen=True)
class Common:
    """What is the same on every phone and on the table screen."""

    order: SafeString
    log: SafeString
    synopsis: SafeString
    # When the players last saw something happen.
    since: int


def common(scene: Scene) -> Common:
    table, lines = scene.table, scene.lines["public"]
    told = [view.said(codec.load_entry(line.entry), table.told) for line in scene.lines["synopsis"]]
    return Common(
        board.public(table),
        log.public(lines, table.told),
        fragment("player/synopsis", told=told[-1] if told else None, fresh=not lines or _just_told(table)),
        lines[-1].at if lines else 0,
    )


def idle(stage: Stage, character_id: int) -> SafeString:
    sheet = stage.edition.sheets.get(character_id)
    return fresh("player/idle", campaign=stage.name, vitals=sheet and _vitals(sheet))


def screen(scene: Scene, shared: Common, who: str | None, *, phone: bool) -> SafeString:
    known = view.for_player(scene.fight, scene.table, who)
    own = known.fighters.get(who or "")
    status = _status(known, own, shared.since)
    drawn = scene.sketch
    return fresh(
        "player/screen" if phone else "player/table",
        title=" · ".join(filter(None, [status["cue"], scene.name])),
        cue=status["cue"],
        status=fragment("player/status", name=scene.name, **status),
        vitals=own and _vitals(own),
        blood=own and scene.running and _blood(known, own),
        kit=own and scene.running and _kit(known, own),
        cards=own and scene.running and _cards(known, own),
        sketch=drawn.shown and board.diagram(drawn, known, own.id if own and not drawn.locked else ""),
        shared=shared,
    )


def up_next(known: Fight) -> str | None:
    """Nobody is next across a round's end if initiative will be rolled again."""
    current = known.current.who if known.current else None
    if later := next((slot.who for slot in known.queue[1:2]), None):
        return later
    if (
        known.informal
        or known.phase in ("initiative", "over")
        or rules_of(known).initiative_each_round(known)
    ):
        return None
    able = (fighter for fighter in known.lineup if not fighter.down and not fighter.owes_action)
    return next((fighter.id for fighter in able if fighter.id in known.order), current)


def _just_told(table: Fight) -> bool:
    return table.phase in ("initiative", "over") or table.informal


def _status(known: Fight, own: Fighter | None, since: int) -> dict[str, Any]:
    def name(who: str) -> str:
        return known.fighters[who].name if who in known.fighters else "someone"

    def whom(who: str) -> str:
        return "you" if own and who == own.id else name(who)

    current, following = known.current and known.current.who, up_next(known)
    asked = [prompt for prompt in known.prompts if own and prompt.who == own.id]
    yours = bool(own and current == own.id)
    waiting_on = list(dict.fromkeys(whom(prompt.who) for prompt in [*asked, *known.prompts]))
    if not waiting_on and known.phase != "over":
        players_move = current and known.fighters[current].player and not known.action
        waiting_on = [whom(current) if current and players_move and not known.readied else "the Storyteller"]
    if current:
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
    blow = known.action if isinstance(known.action, Blow) else None
    return {
        "round": known.round,
        "headline": headline,
        "cue": cue,
        "celerity": bool(known.current and known.current.celerity),
        "next": "" if following is None else whom(following),
        "blow": blow
        and f"{name(blow.by)} attacks {whom(blow.target) if blow.by != blow.target else 'themselves'}",
        "waiting_on": listed(waiting_on),
        "since": int(min((prompt.since for prompt in known.prompts), default=since)),
    }


def _cards(known: Fight, own: Fighter) -> SafeString:
    asked = [prompt for prompt in known.prompts if prompt.who == own.id]
    cards = [prompts.card(known, prompt, storyteller=False) for prompt in asked]
    yours = known.current is not None and known.current.who == own.id
    acting = known.action is not None and known.action.by == own.id
    if deed := known.readied.get(own.id):
        target = known.fighters.get(getattr(deed, "target", None) or "")
        what = str(deed.__struct_config__.tag).replace("_", " ")
        cards.append(fragment("cards/readied", who=own.id, what=what, target=target and target.name))
    elif yours and not known.action:
        cards.append(declaring.form(known, own, storyteller=False))
    elif not cards and not acting and _will_act(known, own):
        cards.append(fragment("cards/ready"))
    return joined(cards)


def _will_act(known: Fight, own: Fighter) -> bool:
    if known.phase == "initiative":
        return not own.down and not own.turn.skipped
    return any(slot.who == own.id for slot in known.queue)


def _vitals(own: Fighter) -> SafeString:
    return remembered(
        "player/vitals", own, lambda: {"own": own, "track": board.boxes(own.track), "tags": board.tags(own)}
    )


def _blood(known: Fight, own: Fighter) -> SafeString:
    spends = buttons.spends(known, own)
    reasons = {each.why_not for each in spends}
    return fragment("player/blood", spends=spends, why_not=reasons.pop() if len(reasons) == 1 else "")


def _kit(known: Fight, own: Fighter) -> SafeString:
    key = [own, known.rules, known.options, known.weapons(own), known.worn(own), own.carried]
    return remembered(
        "player/kit", key, lambda: {"pools": _pools(known, own), "gear": buttons.gear(known, own)}
    )


def _pools(known: Fight, own: Fighter) -> list[tuple[str, Pool]]:
    weapon = known.weapons(own)[0]
    blow = Blow(by=own.id, target=own.id, weapon=weapon, net=1)
    whole = Defense("dodge", "nothing")
    dodges = {
        pools.dodge(known, Blow(by=own.id, target=own.id, weapon=threat), whole): label
        for label, threat in reversed(THREATS.items())
    }
    return [
        ("Initiative", rules_of(known).initiative(known, own)),
        (f"To hit, {weapon.name}", pools.to_hit(known, blow)),
        (f"Damage, {weapon.damage_type}", pools.damage(known, blow)),
        *((label, pool) for pool, label in reversed(dodges.items())),
        ("Soak lethal", pools.soak(known, Harm(own.id, "lethal", ""))),
        ("Soak aggravated", pools.soak(known, Harm(own.id, "aggravated", ""))),
    ]
