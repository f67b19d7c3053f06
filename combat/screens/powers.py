"""A fighter's powers and maneuvers as buttons, each with its cost, pool and chance."""

import string
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec

from combat.engine.actions import choices
from combat.engine.actions.choices import Choice
from combat.engine.catalog import descriptions
from combat.engine.catalog.schema import ActionDefinition, Cause
from combat.engine.model import commands as c
from combat.engine.tactics import as_used, asks_more
from combat.engine.words import counted
from combat.screens import forecasts
from combat.screens.turns import Actor

# The dialog's own controls have E, T and X. A second D, or a U meant for Undo, must play nothing.
TAKEN_KEYS = "detux"
HEADINGS = {"power": "Powers", "maneuver": "Maneuvers"}
ONLY_A_ROLL = "Powers that are only a roll"
ORDERS = {"flee": "Flee", "drop": "Drop the weapon"}
NAMED_ON_THE_CARD = 3


class UseButton(NamedTuple):
    name: str
    # What the button says over its form's fields, as JSON.
    value: str
    # The dialog that asks for the rest, and whether the definition cannot do without it.
    details: str
    asks_more: bool
    # Whom it is bound to, where the target is not theirs to choose.
    only_on: str
    aimed: bool


class Offer(NamedTuple):
    button: UseButton
    key: str
    about: str
    figures: str
    why_not: str
    # It changes nothing in a fight, and so waits behind a fold.
    only_a_roll: bool


class Opener(NamedTuple):
    heading: str
    # A few that are not the red button's, in words.
    likeliest: str
    # The powers among them, which a phone has as buttons.
    named: list[UseButton]
    all_named: bool


def use_button(actor: Actor, choice: Choice) -> UseButton:
    definition = choice.definition
    aimed = definition.targets != "self" and not choice.only_on
    said: dict[str, object] = {"what": definition.name}
    if not aimed:
        # The rules know whom it is bound to.
        said["target"] = None
    if not choice.takes_action:
        said["at_once"] = True
    bound = actor.fight.fighters.get(choice.only_on)
    return UseButton(
        definition.name,
        msgspec.json.encode(said).decode(),
        f"dialog/use/?{urlencode({'who': actor.fighter.id, 'what': definition.name})}",
        asks_more(definition) or bool(definition.causes) or choices.gives_orders(actor.fight, definition),
        bound.name if bound else "",
        aimed,
    )


def causes(definition: ActionDefinition) -> list[tuple[Cause, str]]:
    """Each named difficulty, with what its button says over the form's fields."""
    return [
        (each, msgspec.json.encode({"what": definition.name, "difficulty": each.difficulty}).decode())
        for each in definition.causes
    ]


def orders(actor: Actor, definition: ActionDefinition) -> dict[str, object]:
    """A button for each order but the usual one, and for each fighter who could be a victim."""
    if not choices.gives_orders(actor.fight, definition):
        return {}

    def value(**said: str) -> str:
        return msgspec.json.encode({"what": definition.name, **said}).decode()

    victims = [each for each in (*actor.enemies, *actor.allies) if actor.can_target(each)]
    return {
        "orders": [(label, value(order=order)) for order, label in ORDERS.items()],
        "victims": [(each.id, each.name, value(order="attack", victim=each.id)) for each in victims],
        "target_id": actor.target.id if actor.target else "",
    }


def offers(actor: Actor, form: c.Use) -> dict[str, list[Offer]]:
    found: dict[str, list[Offer]] = {}
    keys = (
        _keys([choice.definition for choice in filter(_matters, actor.choices)]) if actor.storyteller else {}
    )
    for choice in _likeliest_first(actor):
        definition = choice.definition
        weighed = forecasts.weigh(actor.fight, as_used(form, choice), storyteller=actor.storyteller)
        figures = " · ".join(filter(None, [price(definition), weighed.in_short]))
        why_not = choice.why_not or next(iter(weighed.warnings), "")
        only_a_roll = not choices.matters_in_a_fight(definition)
        key = keys.get(definition.name, "")
        offer = Offer(use_button(actor, choice), key, definition.about, figures, why_not, only_a_roll)
        found.setdefault(ONLY_A_ROLL if only_a_roll else HEADINGS[definition.sort], []).append(offer)
    return found


def price(definition: ActionDefinition) -> str:
    """All but the one action that goes without saying."""
    return descriptions.cost(definition.cost).removesuffix("an action").removesuffix(" and ")


def opener(actor: Actor, favorite: Choice | None) -> Opener | None:
    if not actor.choices:
        return None
    others = [each for each in _likeliest_first(actor) if not each.why_not and each != favorite]
    known = [each for each in actor.choices if each.definition.sort == "power"]
    named = [each for each in others[:NAMED_ON_THE_CARD] if each in known and _matters(each)]
    return Opener(
        HEADINGS["power" if known else "maneuver"],
        ", ".join(each.definition.name for each in others[:NAMED_ON_THE_CARD]),
        [use_button(actor, each) for each in named],
        all(each in (*named, favorite) for each in known),
    )


def known(actor: Actor) -> list[tuple[str, str, str]]:
    """Each of their powers for the stat block: its name, its figures, and all that it says."""
    found = []
    for definition in (
        choice.definition for choice in _likeliest_first(actor) if choice.definition.sort == "power"
    ):
        pool = choices.first_pool(actor.fight, actor.fighter, definition, [])
        dice = counted(pool.size, "die", "dice") if pool else ""
        if pool and not choices.difficulty_is_secret(definition):
            dice += f" at {pool.difficulty}"
        found.append(
            (
                definition.name,
                " · ".join(filter(None, [price(definition), dice])),
                descriptions.sentence(definition),
            )
        )
    return found


def _likeliest_first(actor: Actor) -> list[Choice]:
    """Powers from the highest down, roll-only ones last; then the maneuvers that their state calls for."""

    def rank(choice: Choice) -> tuple[bool, bool, bool, int]:
        definition = choice.definition
        return (
            definition.sort != "power",
            not _matters(choice),
            not definition.needs.user_has,
            -definition.needs.level,
        )

    return sorted(actor.choices, key=rank)


def _matters(choice: Choice) -> bool:
    return choices.matters_in_a_fight(choice.definition)


def _keys(definitions: list[ActionDefinition]) -> dict[str, str]:
    """A letter of each name, if possible an initial. Anyone's maneuvers choose first, and so keep theirs."""
    keys: dict[str, str] = {}
    for definition in sorted(
        definitions, key=lambda definition: (definition.sort == "power", bool(definition.needs.user_has))
    ):
        name = definition.name.lower()
        letters = [*(word[0] for word in name.split()), *name, *string.ascii_lowercase]
        free = set(string.ascii_lowercase) - {*TAKEN_KEYS, *keys.values()}
        keys[definition.name] = next((letter for letter in letters if letter in free), "")
    return keys
