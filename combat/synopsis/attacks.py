"""The sentences for attacks: one, several in a row, a gang's, and a count of a crowd's."""

from collections.abc import Sequence
from dataclasses import replace

from combat.engine import words
from combat.engine.words import listed
from combat.synopsis import conditions, describing, weapons
from combat.synopsis.board import Person
from combat.synopsis.facts import Fact
from combat.synopsis.narrator import Sentence, literal
from combat.synopsis.results import Voice, alike, by_target, is_slight, predicate

# An aim that came off, and the condition that its words tell.
AIMS = {
    "open_armor": ("tear~ open {T's} armor", "armor_open"),
    "sever": ("sever~ one of {T's} limbs", "maimed"),
    "blind": ("blind~ {T}", "blinded"),
    "decapitate": ("take~ off {T's} head", "dead"),
    "head": ("hit~ {T} in the head", ""),
    "unarmored": ("hit~ {T} where no armor covers", ""),
}
TIMES = {2: "twice", 3: "three times"}


def tell(facts: Sequence[Fact], voice: Voice) -> list[Sentence]:
    by = _each([fact.by for fact in facts])
    targets = by_target(facts)
    hits = [fact for fact in facts if fact.levels or fact.gained]
    if facts[0].volley and len({*facts[0].sprayed, *targets}) > 1:
        return _spray(facts, voice)
    if len(facts) == 1:
        return _one(facts[0], voice)
    if len(targets) > 1:
        return [
            _count(by, targets)
            if hits
            else Sentence("{A} " + voice.pick("attack~ in vain|attack~, and get~ nowhere"), by)
        ]
    [(target, whole)] = targets.items()
    if len(by) == 1 and (len(hits) == 1 or whole.fall):
        return _one(whole, voice)
    times = TIMES.get(len(hits or facts), "again and again")
    if len(by) == 1:
        deed = f"hit~ {{T}} {times}" if hits else f"go~ for {{T}} {times}"
    else:
        deed = voice.pick("attack~ {T}|go~ for {T}" + "|set~ upon {T}" * all(map(_is_close, facts)))
    if not hits:
        return [Sentence(f"{{A}} {deed}, {voice.pick('to no effect|and get~ nowhere')}", by, [target])]
    wound = "" if len(by) == 1 else "take^ only a scratch" if is_slight(whole) else "be^ wounded"
    return [Sentence(f"{{A}} {deed}{_after(whole, voice, wound=wound)}", by, [target])]


def _spray(facts: Sequence[Fact], voice: Voice) -> list[Sentence]:
    first, targets = facts[0], by_target(facts)
    assert first.by
    told = [describing.lead(first, describing.turn(first.words, first.by, None))] if first.words else []
    deed, cast = "{A} spray~ shots at {T}", ([first.by], _each([*first.sprayed, *targets]))
    rests = {
        who: predicate(fact, Voice(), wound="take^ a scratch" if is_slight(fact) else "be^ wounded")
        for who, fact in targets.items()
    }
    hit = {rest: people for rest, people in alike(rests).items() if rest}
    if hit:
        if len(hit) == 1 and len(*hit.values()) == len(cast[1]):
            return [*told, Sentence(f"{deed}, and {{S}} {next(iter(hit))}", *cast)]
        return [*told, Sentence(deed, *cast), *(Sentence("{S} " + rest, to=to) for rest, to in hit.items())]
    results = {fact.result for fact in facts}
    result = (
        "unseen" if "unseen" in results else first.result if results <= {"missed", "botched"} else "failed"
    )
    return [*told, Sentence(deed + _failure(Fact("attack", result=result), voice), *cast)]


def _is_close(fact: Fact) -> bool:
    return bool(fact.weapon and not fact.weapon.ranged)


def _each(people: Sequence[Person | None]) -> list[Person]:
    return [person for person in dict.fromkeys(people) if person]


def _count(by: list[Person], targets: dict[Person, Fact]) -> Sentence:
    verbs = {"dead": "kill~", "down": "bring~ down", "": "wound~"}
    victims = {
        verb: [who for who, fact in targets.items() if fact.fall == fall] for fall, verb in verbs.items()
    }
    told = {verb: people for verb, people in victims.items() if people}
    clauses = [f"{verb} {{{place}}}" for place, verb in enumerate(told)]
    return Sentence("{A} " + listed(clauses), by, more=list(told.values()))


def _one(fact: Fact, voice: Voice) -> list[Sentence]:
    assert fact.by and fact.target
    cast = [fact.by], [fact.target]
    turned = describing.turn(fact.words, fact.by, fact.target) if fact.words else None
    if turned and turned.names_target and not fact.line:
        return [Sentence("{A} " + _described(fact, turned, voice), *cast)]
    template = _in_its_line(fact, voice) if fact.line else "{A} " + _plain(fact, voice)
    if turned and turned.is_a_move and template.startswith("{A} "):
        return [Sentence(f"{{A}} {turned.does} and {template[4:]}", *cast)]
    lead = [describing.lead(fact, turned)] if fact.words else []
    return [*lead, Sentence(template, *cast)]


def _described(fact: Fact, turned: describing.Turned, voice: Voice) -> str:
    if fact.result not in ("wounded", "unharmed"):
        return turned.tries + _failure(fact, voice)
    deed = turned.tries if turned.attempt and not fact.aim_landed else turned.does
    if not (fact.levels or fact.gained):
        return deed + _failure(fact, voice)
    if is_slight(fact):
        return deed + ", but it is only a scratch"
    if turned.attempt and not (fact.gained or fact.leaves):
        return deed + (", and wound~ {T}" if fact.aim_landed or fact.fells else ", but only wound~ {T}")
    return deed + _after(fact, voice, wound="be^ wounded")


def _in_its_line(fact: Fact, voice: Voice) -> str:
    """A maneuver or a power that strikes."""
    if not (fact.complete or fact.gained or fact.levels):
        return fact.line + _failure(fact, voice)
    told = [name for name in fact.gained if fact.complete and conditions.tells(fact.line, name)]
    return fact.line + _after(fact, voice, told, wound="be^ wounded")


def _plain(fact: Fact, voice: Voice) -> str:
    manner, weapon = weapons.manner(fact.weapon, fact.way), weapons.named(fact.weapon)
    if not (fact.levels or set(fact.gained) - {"shield_lost"}):
        return voice.pick(manner.tries) + _failure(fact, voice)
    if fact.aim == "stake" and fact.aim_landed:
        deed = f"drive~ {weapon or 'a stake'} into {{T's}} heart"
        rigid = ", and {S} fall^ rigid" if "down" in fact.gained else ""
        return deed + (
            rigid + _after(fact, voice, ["staked"]) if fact.fall == "staked" else _after(fact, voice)
        )
    deed, told = AIMS.get(fact.aim, ("", ""))
    if deed and fact.aim_landed and (told in fact.gained or not told):
        deed += f" with {weapon}" if weapon else ""
        wound = "be^ wounded" if told in ("armor_open", "blinded") else ""
        return deed + _after(fact, voice, [told], wound=wound)
    if not fact.levels:
        return voice.pick(manner.tries) + _after(fact, voice)
    if voice.terse and fact.plain and not (fact.weapon and fact.weapon.leaves_the_hand):
        verb = {"dead": "kill~", "down": "bring~ down", "": "graze~" if is_slight(fact) else "wound~"}[
            fact.fall
        ]
        return f"{verb} {{T}}" + _after(replace(fact, gained=[]), voice)
    wordings, after = manner.grazes if is_slight(fact) else manner.wounds, _after(fact, voice)
    # A wording that ends on the target can go on with `who`.
    last = "|".join(each for each in wordings.split("|") if each.endswith("{T}") and "{S}" in after)
    return voice.pick(last or wordings) + after


def _after(fact: Fact, voice: Voice, told: Sequence[str] = (), *, wound: str = "") -> str:
    """What follows a blow that landed."""
    rest = predicate(replace(fact, leaves=""), voice, told, wound="" if fact.leaves else wound)
    if fact.leaves and not rest:
        return f", leaving {{T}} {fact.leaves}"
    if rest == "be^ wounded" and (fact.words or fact.line or told):
        return ", wounding {T}"
    return f", and {{S}} {rest}" + f" and be^ {fact.leaves}" * bool(fact.leaves) if rest else ""


def _failure(fact: Fact, voice: Voice) -> str:
    weapon = fact.weapon
    if "shield_lost" in fact.gained:
        return ", and ruin~ the shield that stops it"
    if fact.result == "dodged" and fact.defense:
        return f", but {{S}} {fact.defense}"
    if fact.result == "dodged" and fact.detail:
        blocks = voice.pick(", but {S} block^ with {w}|, but {S} get^ {w} in the way")
        return blocks.replace("{w}", literal(words.an_item(fact.detail)))
    if fact.result == "unharmed" and fact.words:
        return ", but the hit does no harm"
    if fact.result == "broke":
        return f", but {literal(words.the_item(weapon.name)) if weapon else 'it'} breaks on {{T's}} armor"
    return voice.pick(
        {
            "missed": ", but miss~|, and miss~",
            "botched": ", but fumble~ it|, and miss~ wildly",
            "dodged": ", but {S} dodge^|, but {S} twist^ clear",
            "unharmed": ", but the hit does no harm|, but {S} shrug^ it off",
            "failed": ", to no effect",
        }.get(fact.result, "")
    )
