"""What is a player's own on their phone: the cards to answer, vitals, blood and kit."""

from django.utils.safestring import SafeString
from msgspec.structs import replace

from combat.engine.actions import choices
from combat.engine.model.dice import Pool
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.setup import Setup
from combat.engine.rules import pools
from combat.engine.turns import declarations
from combat.engine.words import listed
from combat.screens import buttons, conditions, declaring, prompts, running, stat_block, tracks
from combat.screens.fragments import as_html, cached, fragment, joined
from combat.screens.turns import Actor


def cards(known: Fight, own: Fighter, declared: list[str]) -> SafeString:
    """`declared` is what the table has heard declared, while that goes on."""
    asked = [prompt for prompt in known.prompts if prompt.who == own.id]
    shown = [prompts.card(known, prompt, storyteller=False) for prompt in asked]
    yours = declarations.who_is_up(known) == own.id
    acting = known.action is not None and known.action.by == own.id
    lapsed = [fragment("cards/lapsed", reason=known.lapsed[own.id])] if own.id in known.lapsed else []
    if command := known.readied.get(own.id):
        what = buttons.in_words(known, command)
        shown.append(fragment("cards/readied", who=own.id, what=what, declared=own.turn.declared))
    elif yours and not known.action:
        shown.append(declaring.form(Actor(known, own, storyteller=False), declared=declared))
    elif not shown and not acting and _may_ready(known, own):
        shown.append(fragment("cards/ready"))
    return joined([*lapsed, *running.cards(known, own), *shown])


def _may_ready(known: Fight, own: Fighter) -> bool:
    if known.sheet.declaration != "on_turn":
        return False
    if known.phase == "initiative":
        return not own.down and not own.turn.skipped
    return any(slot.who == own.id for slot in known.queue)


def vitals(own: Fighter, known: Fight | None = None) -> SafeString:
    """Between fights there is no `known`, and no condition."""
    noticed = [each.name for each in known.present if each.vanished] if known else []
    return _vitals(own, conditions.of(known, own) if known else [], noticed)


@cached
def _vitals(own: Fighter, borne: list[conditions.Shown], noticed: list[str]) -> SafeString:
    return fragment(
        "player/vitals",
        name=as_html(own.name),
        track=tracks.boxes(own.track, own.health),
        blood=own.blood,
        blood_pool=own.blood_pool,
        willpower=own.willpower,
        tags=conditions.other_tags(own, borne),
        conditions=borne,
        noticed=listed(noticed),
    )


def blood(known: Fight, own: Fighter) -> SafeString:
    spends = buttons.spends(known, own)
    reasons = {each.why_not for each in spends}
    return fragment("player/blood", spends=spends, why_not=reasons.pop() if len(reasons) == 1 else "")


def kit(known: Fight, own: Fighter) -> SafeString:
    """Drawn as if they stood alone outside any round, so that it is not drawn again at each step."""
    setup, own = Setup(known.rules, known.sheet, known.items), replace(own, initiative=None)
    alone = Fight(known.schema, setup, fighters={own.id: own})
    has_powers = any(
        choices.knows(own, each) for each in known.catalog.actions.values() if each.sort == "power"
    )
    return _kit(alone, own.id, has_powers=has_powers)


@cached
def _kit(known: Fight, who: str, *, has_powers: bool) -> SafeString:
    own = known.fighters[who]
    return fragment(
        "player/kit", pools=_pools(known, own), gear=buttons.gear(known, own), has_powers=has_powers
    )


def _pools(known: Fight, own: Fighter) -> list[tuple[str, Pool]]:
    weapon, to_hit, damage = stat_block.strike(known, own, known.weapons(own)[0])
    return [
        ("Initiative", pools.initiative(known, own)),
        (f"To hit, {weapon.name}", to_hit),
        (f"Damage, {weapon.damage_type}", damage),
        *stat_block.defenses(known, own),
    ]
