"""The Storyteller's form for one fighter. Only what was changed is sent on: a stale form undoes nothing."""

from collections import Counter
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
from combat.engine.model.log import Entry
from combat.engine.storyteller.overrides import track_as_edited
from combat.engine.traits import label
from combat.engine.words import listed
from combat.synopsis import wounds_of
from combat.views.forms import convert

CONDITIONS = get_args(Condition)
WOUNDS = {"aggravated": "A", "lethal": "L", "bashing": "B"}
# A campaign's own trait may share its name with another field.
TRAIT = "traits."
SWITCHES = (
    "pinned", "owes_action", "lost_reach", "celerity_paid",
    "hidden", "passes_as_mortal", "rolls_automatically",
)  # fmt: skip
# Two of the things that an edit can be. The others name a round, and perhaps a wound: `3.1`.
HAPPENS, BEFORE = "now", "before"
NUMBERS = ("blood", "willpower", "initiative")
WORDS = (*PLACES, "name", "horse", "side", "shown_name", "dodges", "dodging")


def form_values(fight: Fight, fighter: Fighter, traits: Iterable[str]) -> dict[str, str]:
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
        **{name: track_as_edited(fight, fighter).count(letter) for name, letter in WOUNDS.items()},
        **{name: fighter.has(name) for name in CONDITIONS},
        **{TRAIT + name: fighter.traits.get(name, 0) for name in traits if name != "willpower"},
    }
    return {
        name: "true" if value is True else "" if value is False or value is None else str(value)
        for name, value in values.items()
    }


def meanings(fight: Fight, fighter: Fighter, entries: list[Entry]) -> list[tuple[str, str]]:
    """What an edit can be. `entries` are this round's."""

    def cause(entry: Entry) -> str:
        assert entry.outcome
        by = fight.fighters[entry.by].name if entry.by else entry.outcome.source or "a wound"
        return f"{by}, {entry.outcome.levels} {entry.outcome.damage_type}"

    wounds = enumerate(wounds_of(entries, fighter.id), 1)
    return [
        (HAPPENS, "It happens now: tell it"),
        *((f"{fight.round}.{place}", f"It corrects this wound: {cause(entry)}") for place, entry in wounds),
        (str(fight.round), "It corrects this round"),
        *((str(round), f"It corrects round {round}") for round in range(fight.round - 1, 0, -1)),
        *([] if fight.round > 1 else [(BEFORE, "It corrects a wound from before the fight")]),
    ]


def _meant(choice: str) -> dict[str, Any]:
    round, _, wound = choice.partition(".")
    if choice in (HAPPENS, BEFORE):
        return {"happened": choice == HAPPENS}
    return {name: value for name, value in (("corrects", round), ("wound", wound)) if value}


def check_wound_meant(posted: QueryDict, edit: Edit, fighter: Fighter, entries: list[Entry]) -> None:
    """Levels that are rubbed out could be this round's or older ones, and the synopsis must know which."""
    if edit.track is None or posted.get("corrects"):
        return
    removed, new = Counter(fighter.track) - Counter(edit.track), Counter[str]()
    for outcome in filter(None, (entry.outcome for entry in wounds_of(entries, fighter.id))):
        new[(outcome.damage_type or "lethal")[0].upper()] += outcome.levels
    if removed & new and removed <= Counter(fighter.track) - new:
        raise Refused(
            f"Which wound do you mean? {fighter.name} has one from this round, and older ones. "
            "Choose under “What this edit is”."
        )


def _edits(posted: QueryDict, fight: Fight, fighter: Fighter) -> tuple[dict[str, str], dict[str, str]]:
    """The fields as they stand now, and those that the form changes. Play goes on while it is open."""
    if (seen := stale.recall(posted.get(stale.OPENED, ""))) is None:
        raise Refused("The form is incomplete. Open the fighter's card again.")
    now = form_values(fight, fighter, [name.removeprefix(TRAIT) for name in seen if name.startswith(TRAIT)])
    values, clashes, _ = stale.combine(seen, {name: posted.get(name, "").strip() for name in seen}, now)
    if clashes and not posted.get("force"):
        changes = listed(
            [f"{label(name.removeprefix(TRAIT))} is now {now[name] or 'none'}" for name in clashes]
        )
        raise Forbidden(f"Not saved: {fighter.name} changed while your form was open. {changes}.")
    return now, {name: value for name, value in values.items() if value != now[name]}


def edit_from(posted: QueryDict, catalog: dict[str, Item], fight: Fight) -> Edit:
    now, new = _edits(posted, fight, fight.fighter(posted.get("target", "")))
    sent = {name: posted.get(name, "").strip() for name in posted}
    fields: dict[str, Any] = {
        **{name: sent[name] for name in ("target", "reason") if sent.get(name)},
        **_meant(sent.get("corrects", "")),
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
