"""A run of blows on one fighter, or of harm from no weapon, as one sentence."""

import re
from typing import NamedTuple

from combat.engine.basics import listed
from combat.synopsis import english, wordings
from combat.synopsis.describing import Turned, quoted, turn
from combat.synopsis.known import FALLS, Beat, Person
from combat.synopsis.teller import Teller


class Line(NamedTuple):
    sentence: str
    # Words that could not be turned into the sentence, and go before it.
    cry: str = ""


def actors(run: list[Beat]) -> list[Person]:
    return list(dict.fromkeys(beat.by for beat in run if beat.by))


def subjects(run: list[Beat]) -> list[Person]:
    """Whom the sentence is about: harm from no weapon is told of its victims."""
    return actors(run) or list(dict.fromkeys(beat.target for beat in run if beat.target))


def worst_fall(run: list[Beat]) -> str:
    return min((beat.fall for beat in run if beat.fall), key=FALLS.index, default="")


def told(beat: Beat) -> bool:
    """It changed something for its target."""
    return bool(beat.levels or beat.fall or set(beat.effects) - {"shield_lost", "head", "unarmored"})


def attack(teller: Teller, run: list[Beat]) -> Line:
    by, target = actors(run), run[0].target
    assert target
    landed = [beat for beat in run if told(beat)]
    best = max(landed or run, key=lambda beat: (bool(beat.fall), bool(beat.effects), beat.levels))
    manner = wordings.manner(best.weapon)
    words = best.words or next((beat.words for beat in run if beat.words), "")
    turned = turn(words, by[0], target) if words else None
    weapon = "" if turned or len(by) > 1 else _weapon(teller, by[0], best, target, manner)
    if len(by) > 1:
        template = _gang(teller, run, landed, manner)
    elif turned:
        template = _described(teller, turned, run, landed)
    elif landed and len(run) == 1 and not _aim_fell_short(best):
        template = _result(teller, landed, manner)
    else:
        template = _attempt(teller, run, manner)
        template += f" and {_result(teller, landed, '')}" if landed else _failure(teller, run)
    # The weapon is named once, at the first place for it.
    before, slot, after = template.partition("{w}")
    template = before + slot + after.replace("{w}", "")
    if slot and weapon and best.weapon:
        teller.armed.add((by[0], best.weapon.name))
    shield = english.common(best.detail).removeprefix("the ") or "shield"
    thing = english.common(best.weapon.name) if best.weapon else ""
    thing = english.plural(thing) if by[1:] and not english.is_plural(thing) else english.indefinite(thing)
    if "{thing}" in template:
        weapon = ""
    if words and not turned:
        teller.new_paragraph()
    sentence = teller.say("{A} " + template, by, target, w=weapon, shield=shield, thing=thing)
    return Line(sentence, quoted(words) if words and not turned else "")


def _described(teller: Teller, turned: Turned, run: list[Beat], landed: list[Beat]) -> str:
    """The fighter's words say what was tried, and the dice say what came of it."""
    only_aims = re.search(r" at |^go~ for ", turned.does)
    opening = turned.does if (landed or only_aims) and not turned.attempt else f"try~ to {turned.to_do}"
    plain = not any(beat.fall or beat.effects for beat in landed)
    if not landed:
        ending = _failure(teller, run)
        if opening.startswith("try~") and run[0].result == "missed":
            ending = teller.pick(", but miss~|, but the attack goes wide")
        if not turned.names_target and "{S}" not in ending and "{T" not in ending:
            opening = "turn~ on {T} and " + opening
    elif plain and turned.attempt:
        ending = ", but only wound~ {T}"
    elif plain and turned.names_target:
        ending = teller.pick(wordings.TELLS[wordings.severity(sum(beat.levels for beat in landed))])
    else:
        ending = f" and {_result(teller, landed, '')}"
    pause = not ending.startswith(",") and (" and " in opening or "," in opening)
    return opening + "," * pause + ending


def _aim_fell_short(beat: Beat) -> bool:
    return beat.aim in wordings.AIMS and not beat.fall and not set(beat.effects) - {"burning", "netted"}


def _weapon(teller: Teller, by: Person, beat: Beat, target: Person, manner: str) -> str:
    weapon = beat.weapon
    if weapon is None or (by, weapon.name) in teller.armed or manner in ("fist", "bite"):
        return ""
    if teller.brevity and not (beat.fall or beat.effects or (by.player and teller.brevity == 1)):
        return ""
    if shot := wordings.missile(weapon):
        return f" with {shot}"
    noun = english.common(weapon.name)
    owned = by.pronoun not in (target.pronoun, "they") and not english.is_definite(noun)
    if owned and (weapon.gun or not weapon.ranged):
        return f" with {english.POSSESSIVE[by.pronoun]} {noun}"
    return f" with {english.indefinite(noun)}"


def _attempt(teller: Teller, run: list[Beat], manner: str) -> str:
    aims = {beat.aim for beat in run}
    aimed = wordings.AIMS.get(aims.pop()) if len(aims) == 1 else None
    if len(run) == 1:
        return teller.pick(aimed or wordings.ATTEMPTS[manner]) + "{w}"
    plain = {"fist": "blunt", "bite": "any"}.get(manner, manner)
    return f"{teller.pick(aimed or wordings.ATTEMPTS[plain])} {english.times(len(run))}{{w}}"


def _failure(teller: Teller, run: list[Beat]) -> str:
    beat = run[0]
    result = beat.result
    if len(run) > 1:
        results = {each.result for each in run}
        if results == {"dodged"}:
            return teller.pick(", but {S} avoids every attack|, but cannot get past {T's} guard")
        return teller.pick(wordings.FAILURES["mixed"])
    if "shield_lost" in beat.effects:
        result = "shield_lost"
    elif result == "dodged" and beat.detail:
        result = "shielded"
    return teller.pick(wordings.FAILURES[result])


def _result(teller: Teller, landed: list[Beat], manner: str) -> str:
    """What the blows came to. With no manner, the attack itself has been told already."""
    fall, levels = worst_fall(landed), sum(beat.levels for beat in landed)
    effects = [name for name in wordings.EFFECTS if any(name in beat.effects for beat in landed)]
    if fall:
        effects = [name for name in effects if name in ("maimed", "burning")]
    parts = [teller.pick(wordings.EFFECTS[name]) for name in effects]
    if fall:
        parts.append(teller.pick(wordings.FALLS_BY_MANNER.get((fall, manner), wordings.FALLS[fall])))
    elif not parts:
        parts.append(
            teller.pick((wordings.WOUNDS[manner] if manner else wordings.HURTS)[wordings.severity(levels)])
        )
    elif manner and levels > 1 and len(parts) == 1 and not {"maimed", "blinded"}.intersection(effects):
        parts.append(teller.pick(wordings.HURTS[wordings.severity(levels)]))
    return listed(parts) if manner else listed(parts).replace("{w}", "")


def _gang(teller: Teller, run: list[Beat], landed: list[Beat], manner: str) -> str:
    ranged = [bool(beat.weapon and beat.weapon.ranged) for beat in run]
    if all(ranged):
        opening = teller.pick(wordings.ATTEMPTS[manner])
    elif any(ranged):
        opening = teller.pick("turn~ on {T}|attack~ {T}")
    else:
        opening = teller.pick("close~ on {T}|set~ upon {T}|press~ in on {T}|rush~ {T}")
    if not landed:
        return opening + _failure(teller, run)
    if len(actors(landed)) > 1:
        return f"{opening} and between them {_result(teller, landed, '')}"
    their = english.POSSESSIVE[actors(landed)[0].pronoun]
    one = _result(teller, landed, manner).replace("{w}", "").replace("{A's}", their)
    one = " ".join(english.third(word[:-1]) if word.endswith("~") else word for word in one.split())
    return f"{opening}, and one {one}"


def harm(teller: Teller, run: list[Beat]) -> str:
    """Fire, a fall, the Storyteller's word. All in the run have one source and fared alike."""
    victims = subjects(run)
    source = english.common(run[0].detail)
    fall, levels = worst_fall(run), sum(beat.levels for beat in run) // len(victims)
    burns = source in ("fire", "flames", "sunlight", "sun", "the sun")
    cause = "the flames" if source == "fire" else source if source == "sunlight" else english.definite(source)
    if not levels and not fall:
        wording = "come~ through {cause} unharmed|take~ no harm from {cause}" if source else "escape~ harm"
    elif burns:
        wording = (
            "be~ singed by {cause}|be~ scorched by {cause}",
            "be~ badly burned by {cause}|be~ seared by {cause}",
            "be~ horribly burned by {cause}|be~ charred by {cause}",
        )[wordings.severity(levels)]
    else:
        hurt = ("a light wound", "a wound", "a terrible wound")[wordings.severity(levels)]
        wording = f"take~ {hurt} from {{cause}}" if source else f"take~ {hurt}|suffer~ {hurt}"
        if len(victims) > 1:
            wording = wording.replace(" a ", " ").replace("wound", "wounds")
    template = teller.pick(wording)
    if fall:
        collapse = teller.pick(wordings.COLLAPSES[fall])
        template = f"{template} and {collapse}" if source else collapse
    return teller.say("{A} " + template, victims, cause=cause)


def merge_key(beat: Beat, brevity: int) -> object:
    """Beats with the same key are told as one."""
    if beat.kind == "harm":
        return ("harm", beat.detail, beat.fall, bool(beat.levels), wordings.severity(beat.levels))
    assert beat.by
    if beat.result in ("botched", "broke") or "shield_lost" in beat.effects:
        return beat
    if beat.by.plural and not beat.by.player and not beat.words:
        return (beat.by.plural, beat.target)
    return (beat.by, beat.target) if brevity > 1 else (beat.by, beat.target, beat.weapon)
