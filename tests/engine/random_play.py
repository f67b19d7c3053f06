"""Random fights and commands. Most commands are sensible, so that fights get somewhere; many are not."""

from typing import get_args

from msgspec.structs import replace

from combat.engine.basics import Condition
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.model.presets import OPTION_TEXT
from combat.engine.rules import aims, restrictions
from combat.engine.turns import declarations
from tests.engine.builder import fight_of, fighter

TRAITS = ("strength", "dexterity", "stamina", "wits", "alertness", "athletics", "brawl", "dodge", "melee")
RARER_TRAITS = ("celerity", "potence", "fortitude", "firearms", "archery", "ride", "courage", "valeren")
DAMAGE_TYPES = ("bashing", "lethal", "aggravated")


def random_fight(rules, rng, table=None):
    starter = fight_of(rules).items
    items = [_edited(item, rng) for item in starter.values() if rng.random() < 0.05]
    fighters = [random_fighter(starter, rng) for _ in range(rng.randint(2, 5))]
    options = {name: rng.random() < 0.5 for name in OPTION_TEXT if rng.random() < 0.3}
    return fight_of(rules, *fighters, items=items, table=table, **options)


def random_fighter(items, rng):
    def gear(place, chance):
        fitting = [name for name, item in items.items() if item.fits(place)]
        return rng.choice(fitting) if fitting and rng.random() < chance else None

    player = rng.random() < 0.5
    made = fighter(
        f"Fighter {rng.randrange(10**6)}",
        kind=rng.choice(["vampire", "vampire", "vampire", "ghoul", "mortal"]),
        generation=rng.choice([5, 8, 9, 13]),
        player=player,
        side="coterie" if player else "foes",
        group="" if player else rng.choice(["", "Legionary"]),
        hidden=not player and rng.random() < 0.1,
        rolls_automatically=rng.random() < (0.1 if player else 0.7),
        dodges="ask" if player else rng.choice(["ask", "never", "split", "always"]),
        weapon=gear("weapon", 0.8),
        armor=gear("armor", 0.5),
        shield=gear("shield", 0.4),
        carried=[name for name in (gear("weapon", 0.5), gear("weapon", 0.3)) if name],
        track=rng.choice(["", "", "", "B", "ALB", "LLLLB", "LLLLLLB"]),
        conditions=[name for name in ("burning", "mounted", "netted") if rng.random() < 0.12],
        specialties=rng.choice([{}, {"dexterity": "Swift"}, {"melee": "Blades"}]),
        celerity_paid=rng.random() < 0.3,
        willpower=rng.randint(0, 5),
        **{name: rng.randint(1, 5) for name in TRAITS},
        **{name: rng.randint(1, 3) for name in RARER_TRAITS if rng.random() < 0.4},
    )
    return replace(made, id=f"{rng.getrandbits(40):010x}", blood=rng.randint(0, made.blood_pool))


def random_command(fight, rng, *, force=0.12):
    """Any command, for the fight as it stands. It may well be refused. `force` is the share forced."""
    command = _onward(fight, rng) if rng.random() < 0.6 else rng.choice(ANY_COMMAND)(fight, rng)
    command.force = rng.random() < force
    return command


def plain_move(fight):
    """A command that any running fight must accept, and that brings the next round nearer."""
    if fight.prompts:
        prompt = fight.prompts[0]
        return c.Answer(prompt=prompt.id, choice="none" if prompt.kind == "defend" else "", text="I hold.")
    if fight.phase == "synopsis" or fight.informal:
        return c.Publish()
    if declarer := declarations.declarer(fight):
        return c.Ready(by=declarer.id, deed=c.Pass(by=declarer.id))
    if fight.current and not fight.fighters[fight.current.who].known_down:
        return c.Pass(
            by=fight.current.who, force=bool(restrictions.order_to(fight.fighters[fight.current.who]))
        )
    return c.StopRound()


def _onward(fight, rng):
    if fight.prompts and rng.random() < 0.95:
        return _answer(fight, rng)
    if fight.current and not fight.action:
        return _deed(fight, rng, fight.current.who)
    return plain_move(fight)


def _who(fight, rng):
    return rng.choice(list(fight.fighters) or ["nobody"])


def _item(fight, rng):
    return rng.choice(list(fight.items) or ["Nothing"])


def _own_item(fight, rng, who):
    own = fight.fighters.get(who)
    names = [name for name in (*own.carried, own.weapon, own.shield) if name] if own else []
    return rng.choice(names or [_item(fight, rng)])


def _some(rng, chance=0.12, **choices):
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < chance}


def _edited(item, rng):
    return replace(
        item, dice=rng.randint(0, 5), **_some(rng, ignites=[True], entangles=[True], innate=["everyone"])
    )


def _dice(pool, rng):
    size = pool.size if pool else 1
    faces = [rng.randint(1, 10) for _ in range(size)]
    typed = " ".join(map(str, faces))
    return rng.choice([None, None, faces, faces, typed, rng.randint(0, size), size, size + 1, "botch"])


def _at_prompt(fight, rng):
    return rng.choice(fight.prompts).id if fight.prompts else "gone"


def _answer(fight, rng):
    if not fight.prompts:
        return c.Answer(prompt="gone")
    prompt = rng.choice(fight.prompts)
    choices = ["", "torpor", "spared"] if prompt.kind == "fate" else ["dodge", "dodge", "split", "none"]
    if prompt.pool is None:
        return c.Answer(prompt=prompt.id, choice=rng.choice(choices), text="I charge.")
    extras = _some(rng, 0.07, willpower=[True], specialty=[True], peek=[True])
    return c.Answer(prompt=prompt.id, dice=_dice(prompt.pool, rng), **extras)


def _deed(fight, rng, by=None):
    by, target = by or _who(fight, rng), _who(fight, rng)
    deed = {
        "by": by,
        **_some(rng, 0.1, split=["dodge", "ride"], actions=[1, 2, 3], description=["With a roar"]),
    }
    if fight.current and rng.random() < 0.3:
        deed["slot"] = fight.current.key(fight.round)
    rolled = deed | _some(rng, 0.08, willpower=[True], specialty=[True], bonus=[-9, 3], difficulty=[2, 9])
    if rng.random() < 0.6:
        flags = {name: [True] for name in ("draw", "unseen", "hold", "private", "reveal")}
        extras = _some(rng, **flags) | _some(
            rng,
            0.25,
            weapon=[_item(fight, rng), _own_item(fight, rng, by)],
            aim=list(aims.offered(fight.sheet)),
            range=["close"],
            defense=["none", "dodge", "split"],
        )
        return c.Attack(target=target, **rolled, **extras)
    lying = [dropped.item for dropped in fight.ground] or [_item(fight, rng)]
    return rng.choice(
        [
            c.Act(target=rng.choice([None, target]), traits=rng.sample(TRAITS + RARER_TRAITS, 2), **rolled),
            c.Act(by=by, description="I howl."),
            c.Escape(**rolled),
            c.Ride(**rolled),
            c.Extinguish(target=rng.choice([None, target]), **deed),
            c.Drink(target=target, points=rng.randint(1, 4), **deed),
            c.PickUp(item=rng.choice(lying), **deed),
            c.Pass(**deed),
            c.Defer(to="end", **deed),
            c.Defer(to="dodge", **deed),
        ]
    )


def _ready(fight, rng):
    deed = _deed(fight, rng)
    return c.Ready(by=deed.by, deed=rng.choice([deed, deed, None]))


def _spend(fight, rng):
    by = fight.current.who if fight.current and rng.random() < 0.5 else _who(fight, rng)
    on = rng.choice(["celerity", "celerity", "heal", "heal", "strength", "dexterity", "stamina", "other"])
    return c.Spend(by=by, on=on, points=rng.choice([1, 1, 1, 2, 60]))


def _initiative(fight, rng):
    waiting = [prompt for prompt in fight.prompts if prompt.kind == "initiative"]
    rolls = {prompt.who: dice for prompt in waiting if (dice := _dice(prompt.pool, rng)) is not None}
    return c.RollInitiative(
        rolls=rng.choice([{}, rolls, {_who(fight, rng): 1}]),
        rest=rng.choice(["nobody", "npcs", "all"]),
        **_some(rng, 0.2, shared=[True], trade=[{_who(fight, rng): 1}]),
    )


def _gear(fight, rng):
    by = _who(fight, rng)
    item = _own_item(fight, rng, by)
    return rng.choice([c.Draw(by=by), c.Draw(by=by, item=item), c.Drop(by=by, item=item)])


def _edit(fight, rng):
    conditions, either = get_args(Condition), [True, False]
    switches = ("pinned", "owes_action", "lost_reach", "celerity_paid", "hidden", "passes_as_mortal")
    changes = _some(
        rng,
        0.1,
        reason=["A miscount"],
        corrects=[1, 99],
        track=["", "", "BL", "LLLLLLL"],
        blood=[0, 2, 9, 70],
        willpower=[0, 10],
        traits=[{rng.choice(TRAITS + RARER_TRAITS): rng.randint(0, 10)}],
        add=[[rng.choice(conditions)]],
        remove=[list(conditions), ["Dread"]],
        effect=[ActiveCondition("Dread", -3, 2), ActiveCondition("Fury", 2)],
        weapon=["", _item(fight, rng)],
        armor=["", _item(fight, rng)],
        initiative=[-3, 0, 30],
        dodging=["", "whole", "half"],
        shown_name=["A stranger"],
        **dict.fromkeys(switches, either),
    )
    if fight.items and rng.random() < 0.1:
        relic = replace(_edited(fight.items[_item(fight, rng)], rng), name=f"Relic {rng.randint(1, 3)}")
        changes |= {"items": [relic], "weapon": relic.name}
    return c.Edit(target=_who(fight, rng), **changes)


def _take_edits(fight, rng):
    sheet = replace(random_fighter(fight.items, rng), id=_who(fight, rng))
    if sheet.id in fight.fighters and rng.random() < 0.5:
        sheet.name = fight.fighters[sheet.id].name
    items = [_edited(item, rng) for item in fight.items.values() if rng.random() < 0.1]
    return c.TakeEdits(items=items, sheets=rng.choice([[], [sheet]]))


def _hazard(fight, rng):
    return c.Hazard(
        target=_who(fight, rng),
        source=rng.choice(["fire", "sunlight", "magic"]),
        type=rng.choice(DAMAGE_TYPES),
        **{rng.choice(["dice", "levels"]): rng.randint(0, 4)},
        **_some(rng, 0.2, ignores_armor=[True], hold=[True]),
    )


def _wound(fight, rng):
    levels, hold = rng.choice([0, 1, 2, 3, 8]), rng.random() < 0.2
    return c.Wound(target=_who(fight, rng), type=rng.choice(DAMAGE_TYPES), levels=levels, hold=hold)


def _call(fight, rng):
    who, traits = [_who(fight, rng), _who(fight, rng)], rng.choice([["courage"], ["willpower"], TRAITS[:2]])
    return c.CallRoll(who=who, traits=list(traits), **_some(rng, 0.3, private=[True], bonus=[-2, 4]))


def _consequence(fight, rng):
    trait = rng.choice(["courage", "willpower", "valeren"])
    return c.Consequence(target=_who(fight, rng), text="A debt", trait=trait, change=rng.randint(-1, 1))


def _leave(fight, rng):
    target = _who(fight, rng)
    return c.Leave(target=target, back=target in fight.fighters and fight.fighters[target].gone)


def _set(fight, rng):
    informal = _some(rng, 0.9 if fight.informal else 0.25, informal=[not fight.informal])
    return c.Set(**_some(rng, 0.3, hold=[True, False], private=[True, False]), **informal)


ANY_COMMAND = (
    *[_deed, _spend, _spend, _edit, _edit, _ready, _initiative, _gear, _take_edits],
    *[_hazard, _wound, _call, _consequence, _leave, _set],
    lambda fight, rng: c.Trade(by=_who(fight, rng), actions=rng.randint(0, 2)),
    lambda fight, rng: c.Adjust(prompt=_at_prompt(fight, rng), dice=rng.choice([0, 3, 100]), difficulty=7),
    lambda fight, rng: c.Cancel(prompt=_at_prompt(fight, rng)),
    lambda fight, rng: c.Ask(text="What now?"),
    lambda fight, rng: c.Note(text="The rain thickens.", **_some(rng, 0.3, private=[True], corrects=[1])),
    lambda fight, rng: c.Reorder(target=_who(fight, rng), before=rng.choice([None, _who(fight, rng)])),
    lambda fight, rng: c.Grant(target=_who(fight, rng)),
    lambda fight, rng: c.Join(fighters=[random_fighter(fight.items, rng)]),
    lambda fight, rng: c.StopRound(**_some(rng, 0.3, by=[_who(fight, rng)], round=[fight.round])),
    lambda fight, rng: c.Publish(text=rng.choice(["", "Steel rang."]), close=rng.random() < 0.04),
)
