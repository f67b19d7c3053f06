"""What earlier releases stored, made into today's form. It works on plain JSON, once, at the door."""

from collections.abc import Callable
from typing import Any, TypeAlias

import msgspec

from combat.engine.catalog import built_in
from combat.engine.model.presets import AS_BEFORE, PRESETS, make_sheet

Json: TypeAlias = dict[str, Any]

EFFORT = ("split", "penalty", "bonus", "willpower", "specialty", "share")
STAGES = {"defend": "defend", "dodge": "dodge", "damage": "damage", "burn": "damage", "soak": "soak"}
# As format 2 had them, before they ended with whoever keeps them up.
KEPT_UP = [
    {"name": name, "forbids": ["attacks", "deeds", "dodging", "powers"]} for name in ("Seized", "Transfixed")
]


def of_state(stored: Json) -> Json:
    try:
        while stored["schema"] in STEPS:
            STEPS[stored["schema"]](stored)
            stored["schema"] += 1
    except (LookupError, TypeError, AttributeError, StopIteration) as error:
        raise msgspec.ValidationError(f"It is no fight of format {stored['schema']} ({error!r})") from None
    return stored


def of_command(stored: Json) -> Json:
    """A command carries no version, so this leaves one of today's as it is."""
    stored.pop("believed", None)
    if stored.get("rule_sheet"):
        stored["rule_sheet"] = AS_BEFORE | stored["rule_sheet"]
    for fighter in (*stored.get("fighters", ()), *stored.get("sheets", ())):
        _join_conditions(fighter)
    return stored


def _add_rule_sheet(stored: Json) -> None:
    if stored["rules"] in PRESETS:
        stored["sheet"] = msgspec.to_builtins(make_sheet(stored["rules"], stored.get("options")))


def _one_of_each(stored: Json) -> None:
    """One set-up, one list of actions, one list of conditions, and no masks."""
    stored.pop("rulings", None)
    if "sheet" not in stored:
        _add_rule_sheet(stored)
    stored.pop("options", None)
    if "sheet" in stored:
        stored["sheet"] |= AS_BEFORE
    stored["setup"] = {
        key: stored.pop(key) for key in ("rules", "sheet", "items", "catalog") if key in stored
    }
    for definition in stored["setup"].get("catalog", {}).get("conditions", {}).values():
        _keep_up(definition)
    stored["ground"] = [each for each in stored.get("ground", []) if not each.get("ruined")]
    stored["actions"] = _actions(stored)
    for fighter in stored.get("fighters", {}).values():
        mask = fighter.pop("mask", None)
        if mask:
            mask.setdefault("effects", fighter.get("effects", []))
            mask["burning_since"] = fighter.get("burning_since", 0)
            _join_conditions(mask, stored.get("round", 1))
        _join_conditions(fighter, stored.get("round", 1))
        if mask:
            (_make_wait if fighter.get("player") else _remember)(stored, fighter, mask)
        _lose_ruined_gear(stored, fighter)


def _keep_up(definition: Json | None) -> None:
    if definition is not None and definition in KEPT_UP:
        definition["kept_up"] = True


def _join_conditions(fighter: Json, round: int = 0) -> None:
    since, joined = fighter.pop("burning_since", 0), []
    for each in (*fighter.get("conditions", ()), *fighter.pop("effects", ())):
        condition: Json = {"name": each} if isinstance(each, str) else dict(each)
        if each == "burning":
            condition["since"] = since
        if round and (rounds := condition.pop("rounds", None)):
            condition |= {"until": round + rounds - 1, "lasts": "turns"}
        _keep_up(condition.get("rule"))
        joined.append(condition)
    fighter["conditions"] = joined
    if "last_row" in fighter:
        fighter["last_action"] = fighter.pop("last_row")


def _remember(stored: Json, fighter: Json, mask: Json) -> None:
    ended = [each for each in mask["conditions"] if each not in fighter["conditions"]]
    stored.setdefault("last_seen", {})[fighter["id"]] = {"track": mask["track"], "ended": ended}
    for each in fighter["conditions"]:
        each["held"] = each not in mask["conditions"]


def _make_wait(stored: Json, fighter: Json, mask: Json) -> None:
    """A player's character goes back to how their phone has them, and the difference waits."""
    who, track, now, was = fighter["id"], fighter.get("track", ""), fighter["conditions"], mask["conditions"]
    changes: list[Json] = [
        {"is": "hurt", "type": kind, "levels": levels}
        for kind in ("bashing", "lethal", "aggravated")
        if (levels := track.count(kind[0].upper()) - mask["track"].count(kind[0].upper())) > 0
    ]
    changes += [{"is": "lose", "name": each["name"]} for each in was if each not in now]
    changes += [{"is": "gain", "condition": each} for each in now if each not in was]
    if lost := mask.get("blood"):
        changes.append({"is": "blood", "points": -lost})
        fighter["blood"] = max(0, min(fighter.get("blood_pool", 10), fighter.get("blood", 10) + lost))
    if fighter.get("lost_reach") and mask.get("lost_reach") is False:
        changes.append({"is": "struck"})
        fighter["lost_reach"] = False
    if not any(each["kind"] == "fate" and each["who"] == who for each in stored.get("prompts", ())):
        falls = [name for name in ("dead", "torpor") if {"name": name} in now]
        stored.setdefault("fates", {})[who] = falls[0] if falls else "spared"
    fighter["track"], fighter["conditions"] = mask["track"], was
    fighter.setdefault("turn", {}).update(felled=False, awaits_result=True)
    stored.setdefault("waiting", []).extend(each | {"who": who} for each in changes)


def _lose_ruined_gear(stored: Json, fighter: Json) -> None:
    turn = fighter.get("turn", {})
    dropped = turn.pop("dropped", [])
    for item in turn.pop("ruined", []):
        how: Json = {"to": "ground"} if item in dropped else {"used_up": True}
        stored.setdefault("waiting", []).append(
            {"is": "lose_item", "who": fighter["id"], "item": item, **how}
        )


def _actions(stored: Json) -> list[Json]:
    """Every action of format 2 waited on one prompt, which says where it stood."""
    turns, underway = stored.pop("action", None) or {}, stored.pop("underway", [])
    actions: list[Json] = []
    for prompt in stored.get("prompts", ()):
        feat, harm, use = prompt.pop("feat", None), prompt.pop("harm", None), prompt.pop("use", "")
        in_action, kind, who = prompt.get("in_action", False), prompt["kind"], prompt["who"]
        if not (in_action or feat or harm):
            continue
        row: Json = next(
            (each for each in underway if each["id"] == use or (in_action and each.get("in_action"))), {}
        )
        action = {"id": f"a{prompt['id']}", "by": who, "target": who, "takes_slot": in_action}
        action["stage"], prompt["action"] = STAGES.get(kind, "roll"), action["id"]
        if in_action and turns["type"] == "blow":
            attack = action | _of_definition(row) | _of_blow(turns)
            prompt["for_show"] = "failed" in turns
            if feat:
                actions.append(attack | {"id": f"b{prompt['id']}"})
                action |= _of_feat(feat, kind) | {"takes_slot": False, "part_of": actions[-1]["id"]}
            else:
                action = attack
        elif row:
            own_roll = _of_feat(feat, kind) if feat and "reached" not in row else {}
            action |= own_roll | _of_definition(row) | _of_progress(row, kind)
        elif feat:
            action |= _of_feat(feat, kind if in_action else "call_roll")
        else:
            action |= {
                "kind": "burn" if kind == "burn" else "hazard",
                "definition": msgspec.to_builtins(built_in.PLAIN),
            }
            action["held"] = "mask" in stored["fighters"][who]
        prompt["trait_roll"] = feat and _trait_roll(feat, called=not (in_action or row))
        actions.append(action | {"harm": harm})
    return actions


def _of_blow(blow: Json) -> Json:
    dropped = ("type", "row", "strike", "believed", "hits")
    return {key: value for key, value in blow.items() if key not in dropped} | {
        "successes": blow.get("hits", 0)
    }


def _of_feat(feat: Json, kind: str) -> Json:
    plain = {"escape": built_in.ESCAPE, "ride": built_in.RIDE}.get(kind, built_in.PLAIN)
    definition = msgspec.to_builtins(plain) | ({"targets": "one"} if feat.get("target") else {})
    return {
        "kind": kind if kind in ("escape", "ride", "call_roll") else "act",
        "definition": definition,
        "target": feat.get("target") or feat["by"],
        "trait_roll": _trait_roll(feat),
        **{key: feat[key] for key in (*EFFORT, "description", "unasked") if key in feat},
    }


def _trait_roll(feat: Json, *, called: bool = False) -> Json:
    return {
        "traits": feat.get("traits", []),
        "difficulty": feat.get("difficulty") or 6,
        "name": feat.get("row", ""),
        "dice": feat.get("own_dice", 0),
        "description": feat.get("description", "") if called else "",
        **{key: feat[key] for key in ("most_dice", "potence") if key in feat},
    }


def _of_definition(underway: Json) -> Json:
    if not underway:
        return {}
    kept = {key: underway[key] for key in ("by", "x", "description", "held", "private") if key in underway}
    return kept | {"kind": "use" if underway["row"]["name"] else "act", "definition": underway["row"]}


def _of_progress(underway: Json, asked: str) -> Json:
    left, reached = underway.get("left", []), underway.get("reached")
    if reached is None:
        return {"target": left[0], "waiting": left[1:]} | ({"kind": "called"} if asked == "resist" else {})
    found = {key: underway[key] for key in ("count", "successes", "botch", "damage") if key in underway}
    found |= {"target": reached.pop("target"), "waiting": left, "net": reached.pop("net")}
    if "upshots" not in reached:
        return found | {"stage": "defend"}
    reached["effects"], reached["added"] = reached.pop("upshots"), reached.pop("laid", [])
    return found | {"stage": STAGES.get(asked, "effects"), "progress": reached}


# By the format that each upgrades from, to the next.
STEPS: dict[int, Callable[[Json], None]] = {1: _add_rule_sheet, 2: _one_of_each}
