"""The one exit for secrets: `project` builds, field by field, the fight as a player may know it.

Player and table screens, and the checks on what a player sends, are given nothing else. Whatever is not
copied here does not exist for them, so a field that is added to the state is secret until it is named.
"""

from msgspec.structs import replace

from combat.engine.basics import Value
from combat.engine.catalog import links
from combat.engine.catalog.built_in import PLAIN
from combat.engine.model import health
from combat.engine.model.action import Action, Defense, TraitRoll
from combat.engine.model.dice import Roll
from combat.engine.model.fight import Dropped, Fight, Prompt, Slot
from combat.engine.model.fighter import Fighter, Turn
from combat.engine.model.items import PLACES, Item
from combat.engine.model.log import Entry
from combat.engine.model.setup import Setup
from combat.engine.turns import order, squads
from combat.engine.visibility import disguise, held, held_dice, sight

# An NPC's boxes are rounded up to the end of their band, which has one word. Any track shows as the usual.
BANDS = {0: "unhurt", 3: "hurt", 5: "badly hurt", 6: "barely standing", health.BOXES: "down"}
UNSEEN = "unseen"
# What a player knows of their own fighter beyond what the table sees. No held result may change these at
# once: that is why `tallies` is not here.
OWN_FIELDS = (
    "name", "kind", "pronoun", "clan", "generation", "traits", "specialties", "boosts",
    "blood", "blood_pool", "blood_per_round", "trait_maximum", "willpower", "willpower_rating",
    "carried", "former_weapon", "initiative", "pinned", "celerity_paid", "lost_reach",
    "rolls_automatically", "dodges", "last_action", "last_weapon",
    "last_range", "last_position", "last_fire", "fired", "armor_wear", "preparing",
)  # fmt: skip
OWN_TURN = (
    "blood_spent", "blood_drunk", "willpower_spent", "celerity", "traded", "bought", "last_pass", "potence",
    "dodging", "dodges", "kept_parts", "shared_dice", "smallest_pool", "skipped", "out", "lost_slot_early",
    "shots", "declared",
)  # fmt: skip


class Said(Value, frozen=True):
    """A log entry, as players get it."""

    kind: str
    text: str
    words: str = ""
    roll: Roll | None = None


def health_word(track: str, scale: health.Health = health.USUAL) -> str:
    """`scale` is the fighter's `health`."""
    return BANDS[_band(scale.rank(track))]


def said(entry: Entry, told: int) -> Said | None:
    """`told` is the last round whose synopsis is out."""
    if entry.public is None or (entry.held and entry.round > told):
        return None
    if entry.kind == "held" and entry.round <= told:
        return None
    return Said(
        entry.public_kind or entry.kind, entry.public, entry.words, entry.roll if entry.open_dice else None
    )


def project(fight: Fight, viewer: str | None = None) -> Fight:
    """The fight for the player of one fighter or, with None, for the whole table."""
    return for_player(fight, for_table(fight), viewer)


def for_table(fight: Fight) -> Fight:
    undecided = {prompt.who: prompt.text for prompt in fight.prompts if prompt.kind == "fate"}
    fight = held.as_known(fight)
    fighters = {
        fighter.id: _as_seen(fight, fighter, undecided.get(fighter.id))
        for fighter in fight.present
        if not fighter.hidden
    }
    queue = [
        Slot(slot.who, slot.celerity, slot.waited, parts_done=slot.parts_done, granted=min(1, slot.granted))
        for slot in fight.queue
        if slot.who in fighters and not order.is_unseen(fight, slot)
    ]
    ground = [Dropped(dropped.item) for dropped in fight.ground if dropped.seen]
    in_sight = {getattr(fighter, place) for fighter in fighters.values() for place in PLACES}
    in_sight |= {dropped.item for dropped in ground}
    # While only hidden fighters have actions left, the round looks as if it were over.
    ended = fight.phase == "acting" and not queue and not fight.informal
    return Fight(
        fight.schema,
        Setup(fight.rules, fight.sheet, {name: fight.items[name] for name in sorted(filter(None, in_sight))}),
        fighters=fighters | _seen_to_leave(fight),
        ground=ground,
        round=fight.round,
        phase="synopsis" if ended else fight.phase,
        informal=fight.informal,
        order=[who for who in fight.order if who in fighters],
        queue=queue,
        actions=_action(fight, fighters),
        prompts=[_awaited(prompt) for prompt in _open_prompts(fight) if not prompt.held],
    )


def for_player(fight: Fight, table: Fight, viewer: str | None) -> Fight:
    """The table's view, and what is the viewer's own."""
    if viewer not in table.fighters:
        return table
    table = _with_those_noticed(fight, table, viewer)
    own = _own(fight.fighters[viewer], table)
    catalog = sight.definitions_known(fight, own)
    owned = {*own.carried, *links.items_named(catalog), *(getattr(own, place) for place in PLACES)}
    items = {name: item for name, item in sorted(fight.items.items()) if item.innate or name in owned}
    slots = iter(slot for slot in fight.queue if slot.who == viewer)
    return replace(
        table,
        setup=Setup(fight.rules, fight.sheet, items | table.items, catalog),
        fighters=table.fighters | {viewer: own},
        queue=[
            replace(next(slots), granted=slot.granted) if slot.who == viewer else slot for slot in table.queue
        ],
        prompts=[
            _own_prompt(fight, prompt) if prompt.who == viewer else _awaited(prompt)
            for prompt in _open_prompts(fight)
            if prompt.who == viewer or not prompt.held
        ],
        readied={who: readied for who, readied in fight.readied.items() if who == viewer},
        lapsed={who: reason for who, reason in fight.lapsed.items() if who == viewer},
    )


def _with_those_noticed(fight: Fight, table: Fight, viewer: str) -> Fight:
    """Whom this player's character sees, though they are unseen by the rest (D1)."""
    noticed = [each for each in fight.present if each.vanished and viewer in each.seen_by]
    if not noticed:
        return table
    seen = {
        each.id: replace(
            _as_seen(fight, replace(held.as_seen(fight, each), hidden=False), None), vanished=True
        )
        for each in noticed
    }
    gear = {
        name: fight.items[name]
        for each in seen.values()
        for place in PLACES
        if (name := getattr(each, place))
    }
    return replace(
        table, fighters=table.fighters | seen, setup=replace(table.setup, items=table.items | gear)
    )


def _seen_to_leave(fight: Fight) -> dict[str, Fighter]:
    """A battle's tally goes on counting the NPCs who have left it."""
    known = [fighter for fighter in fight.fighters.values() if not fighter.hidden]
    left = [each for each in known if each.gone and not each.player] if len(known) > squads.MOST_ROWS else []
    return {each.id: Fighter(each.id, each.public_name, side=each.side, gone=True) for each in left}


def _band(boxes: int) -> int:
    return next(end for end in BANDS if boxes <= end)


def _as_seen(fight: Fight, fighter: Fighter, undecided: str | None) -> Fighter:
    seen = Fighter(fighter.id, fighter.public_name, player=fighter.player, side=fighter.side)
    seen.armor, seen.shield, seen.turn.declared = fighter.armor, fighter.shield, fighter.turn.declared
    seen.conditions = sight.conditions_seen(fight, fighter)
    seen.horse = fighter.horse if fighter.horse and not fight.fighters[fighter.horse].hidden else ""
    if (weapon := fight.item(fighter.weapon)) and (fighter.player or not weapon.natural):
        seen.weapon = fighter.weapon
    if fighter.player:
        seen.track, seen.owes_action = fighter.track, fighter.owes_action
        # A death that the Storyteller may yet soften is not known.
        seen.remove(undecided or "")
        seen.turn.dodging, seen.turn.skipped = fighter.turn.dodging, fighter.turn.skipped
        seen.intent, seen.owner, seen.shambles = fighter.intent, fighter.owner, fighter.shambles
        seen.health_track, seen.usual_track = fighter.health_track, fighter.usual_track
        seen.extra_boxes = fighter.extra_boxes
        return seen
    if fighter.group == squads.stem(seen.name):
        seen.group, seen.plural = fighter.group, fighter.plural
    # Dead, torpid or senseless, an NPC is simply down: the difference would tell what they are.
    seen.track = "B" * (health.BOXES if fighter.down else _band(fighter.health.rank(fighter.track)))
    return seen


def _own(fighter: Fighter, table: Fight) -> Fighter:
    """Their player knows what the table does of them, and these besides."""
    return replace(
        table.fighters[fighter.id],
        conditions=[
            *(each for each in fighter.conditions if each.lasts == "always"),
            *table.fighters[fighter.id].conditions,
        ],
        **{name: getattr(fighter, name) for name in OWN_FIELDS},
        turn=Turn(**{name: getattr(fighter.turn, name) for name in OWN_TURN}),
        last_target=fighter.last_target if fighter.last_target in table.fighters else "",
    )


def _open_prompts(fight: Fight) -> list[Prompt]:
    return [prompt for prompt in fight.prompts if fight.fighters[prompt.who].player and not prompt.private]


def _awaited(prompt: Prompt) -> Prompt:
    return Prompt("", prompt.kind, prompt.who, prompt.since, in_action=prompt.in_action)


def _own_prompt(fight: Fight, prompt: Prompt) -> Prompt:
    roll = prompt.trait_roll
    return Prompt(
        prompt.id,
        prompt.kind,
        prompt.who,
        prompt.since,
        held_dice.shown_pool(fight, prompt),
        in_action=prompt.in_action,
        willpower=prompt.willpower,
        specialty=prompt.specialty,
        trait_roll=roll and TraitRoll(roll.traits, name=roll.name, description=roll.description),
        text=prompt.text,
        held=prompt.held,
    )


def _action(fight: Fight, seen: dict[str, Fighter]) -> list[Action]:
    """The current turn's, if they can see anyone in it."""
    action = fight.action
    if action is None or (action.by not in seen and action.target not in seen):
        return []
    if not action.strike:
        plain = Action(
            by=action.by, target=action.by, kind="act", definition=PLAIN, description=action.description
        )
        return [plain] if action.by in seen else []
    attacker, weapon = fight.fighters[action.by], action.weapon
    if action.by not in seen or disguise.hides_weapon(attacker, weapon):
        # The defense depends on these.
        weapon = Item(
            "", dice=0, ranged=weapon.ranged, natural=weapon.natural, damage_type=weapon.damage_type
        )
    met = action.defense.choice if action.defense and action.stage == "dodge" else None
    dice_seen = not attacker.hidden and (attacker.player or not (action.private or fight.private))
    return [
        Action(
            by=action.by if action.by in seen else UNSEEN,
            target=action.target if action.target in seen else UNSEEN,
            weapon=weapon,
            description=action.description,
            close=action.close,
            fire=action.fire,
            # The log has said how they defend, but not at what price.
            defense=Defense(met, "nothing") if met in ("block", "parry") else None,
            successes=action.hits if dice_seen else 0,
        )
    ]
