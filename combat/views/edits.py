"""The Storyteller's form for one fighter. Only what was changed is sent on: a stale form undoes nothing."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec
from django.http import QueryDict

from campaign.services import stale
from combat.engine.basics import MOST_BOXES, Condition, Count
from combat.engine.errors import Forbidden, Refused
from combat.engine.model.commands import Edit
from combat.engine.model.fight import Fight
from combat.engine.model.fighter import Fighter
from combat.engine.model.items import PLACES, Item
from combat.engine.traits import label
from combat.engine.words import listed
from combat.views.forms import convert

CONDITIONS = get_args(Condition)
WOUNDS = {"aggravated": "A", "lethal": "L", "bashing": "B"}
# A campaign's own trait may share its name with another field.
TRAIT = "traits."
SWITCHES = (
    "pinned", "owes_action", "lost_reach", "celerity_paid",
    "hidden", "passes_as_mortal", "rolls_automatically",
)  # fmt: skip
NUMBERS = ("blood", "willpower", "initiative")
WORDS = (*PLACES, "name", "horse", "side", "shown_name", "dodges", "dodging")


def form_values(fighter: Fighter, traits: Iterable[str]) -> dict[str, str]:
    """Each field as the form would post it if left alone."""
    elsewhere = {
        "initiative": fighter.initiative and fighter.initiative.score,
        "dodging": fighter.turn.dodging,
    }
    values: dict[str, Any] = {
        **{
            name: elsewhere[name] if name in elsewhere else getattr(fighter, name) for name in NUMBERS + WORDS
        },
        **{name: getattr(fighter, name) for name in SWITCHES},
        **{name: fighter.track.count(letter) for name, letter in WOUNDS.items()},
        **{name: fighter.has(name) for name in CONDITIONS},
        **{TRAIT + name: fighter.traits.get(name, 0) for name in traits if name != "willpower"},
    }
    return {
        name: "true" if value is True else "" if value is False or value is None else str(value)
        for name, value in values.items()
    }


def _edits(posted: QueryDict, fighter: Fighter) -> tuple[dict[str, str], dict[str, str]]:
    """The fields as they stand now, and those that the form changes. Play goes on while it is open."""
    if (seen := stale.recall(posted.get(stale.OPENED, ""))) is None:
        raise Refused("The form is incomplete. Open the fighter's card again.")
    now = form_values(fighter, [name.removeprefix(TRAIT) for name in seen if name.startswith(TRAIT)])
    values, clashes, _ = stale.combine(seen, {name: posted.get(name, "").strip() for name in seen}, now)
    if clashes and not posted.get("force"):
        changes = listed(
            [f"{label(name.removeprefix(TRAIT))} is now {now[name] or 'none'}" for name in clashes]
        )
        raise Forbidden(f"Not saved: {fighter.name} changed while your form was open. {changes}.")
    return now, {name: value for name, value in values.items() if value != now[name]}


def edit_from(posted: QueryDict, catalog: dict[str, Item], fight: Fight) -> Edit:
    now, new = _edits(posted, fight.fighter(posted.get("target", "")))
    sent = {name: posted.get(name, "").strip() for name in posted}
    fields: dict[str, Any] = {
        **{name: sent[name] for name in ("target", "reason", "corrects") if sent.get(name)},
        **{name: bool(new[name]) for name in SWITCHES if name in new},
        **{name: new[name] for name in NUMBERS if new.get(name)},
        **{name: new[name] for name in WORDS if name in new},
        "traits": {
            name.removeprefix(TRAIT): dots or 0 for name, dots in new.items() if name.startswith(TRAIT)
        },
        "add": [name for name in CONDITIONS if new.get(name)],
        "remove": [name for name in CONDITIONS if new.get(name) == ""] + posted.getlist("remove"),
        "items": [msgspec.to_builtins(catalog[new[place]]) for place in PLACES if new.get(place) in catalog],
    }
    if new.keys() & WOUNDS.keys():
        counts = convert({name: (now | new)[name] or 0 for name in WOUNDS}, dict[str, Count])
        fields["track"] = "".join(letter * counts[name] for name, letter in WOUNDS.items())
        if len(fields["track"]) > MOST_BOXES:
            raise Refused(f"That is {len(fields['track'])} levels, and no track has so many boxes.")
    # The Storyteller's own condition, and one from the catalog.
    for name in ("effect", "lay"):
        if sent.get(name):
            dice, turns = sent.get(f"{name}_dice") or 0, sent.get(f"{name}_turns") or None
            fields[name] = {"name": sent[name], "dice": dice, "turns": turns}
    if sent.get("effect") and sent.get("effect_rounds"):
        fields["effect"]["rounds"] = sent["effect_rounds"]
    return convert(fields, Edit)
