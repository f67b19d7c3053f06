"""A fighter's own words: turned into the third person where that is safe, and quoted where it is not."""

import re
from typing import NamedTuple

from combat.engine import words as english
from combat.engine.words import vocabulary
from combat.synopsis.board import Person
from combat.synopsis.facts import Fact
from combat.synopsis.narrator import Sentence, literal

VERBS = vocabulary("""
    advance aim attack back bar bare barricade bash batter beat beg behead bellow bite blast block bolt brace
    break bring burn bury call calm carry carve cast catch charge chase check chop circle claw cleave climb
    close club command convince cover crack crash crawl creep crouch crush cut dart dash decapitate defend
    demand disarm dive dodge dominate douse drag draw drink drive drop duck elbow empty escape fade fall feed
    feint fight find finish fire flee fling follow force free gallop get give glare go gore grab grapple grin
    grip guard hack hammer haul head headbutt heave help hide hit hold howl hunt hurl impale intimidate jab
    jam join jump keep kick kill knee kneel knock lash laugh launch lead lean leap let lie lift light listen
    lock look loose lower lunge make melt mount move offer open order parry pick pin plant plead plunge point
    pounce pour pray press protect pull pummel punch push put raise rake rally ram reach rear reload resist
    retreat ride rip rise roar roll run rush scan scramble scream search seize send set sever shatter shield
    shoot shoulder shout shove sink skewer slam slap slash slice slide slip smash snap snarl snatch sneak
    spin spit spray spring sprint spur squeeze stab stake stand stare stay steady step stick stomp stop
    strike summon surrender sweep swing swipe tackle take talk taunt tear tell threaten throw thrust toss
    trample trip try turn twist unload use vanish vault wade wait walk warn watch wave wheel whip whirl
    whisper wrench wrestle yank yell
""")
BASES = {english.third(verb): verb for verb in VERBS}
# After "and" these may be things, as in "sword and shield", unless an object follows.
ALSO_NOUNS = vocabulary("back bolt claw club elbow fire guard hammer head knee shield shoulder stake whip")
DETERMINERS = vocabulary("the a an my his her their its him them it")
LINKS = vocabulary("and then or but")
PARTICLES = vocabulary("""
    with in on at to into onto from off down up over across through against by for and then back away out as
    aside around hard again before while between under apart open the a an
""")
# Another subject or a clause of its own, whose verbs could not be followed.
UNSAFE = vocabulary("i we us our ours mine you your he she they")
# Words that claim a result, which only the dice can give.
CLAIMS = re.compile(
    r"\b(kill|behead|decapitate|sever|stake|finish|impale|heart|off|through|down|out|apart|half|two|dea[dt])"
)
OPENING = re.compile(r"(?i)(?:I(?:['’]ll| will| am going to|['’]m going to)? )?((?:try|want|attempt) to )?")
LONGEST_QUOTE = 30
# What can come before an attack without being one.
MOVES = vocabulary("""
    advance charge circle climb crouch dart dash dive duck feint gallop grin jump kneel laugh leap ride rise
    roar roll run rush scream slide slip snarl spin spring sprint step turn twist vault wade wheel whirl
""")


class Turned(NamedTuple):
    """Templates for what follows the fighter's name, and for what follows "tries to"."""

    does: str
    to_do: str
    # Cannot be told as plain fact unless it came off.
    attempt: bool
    names_target: bool

    @property
    def is_a_move(self) -> bool:
        """One clause, to which an attack can be joined: `vaults the bar`."""
        return self.does.partition("~")[0] in MOVES and not (
            self.attempt or re.search(r",| and | then ", self.does)
        )

    @property
    def tries(self) -> str:
        """Only the last thing is in doubt: `vaults the bar and tries to hit him`."""
        if found := re.fullmatch(r"([^{]*(?:\{A's\}[^{]*)*(?:,| and| then) )(\w+~.*)", self.does):
            lead_up, last = found.groups()
            if not (self.does.startswith("try~") or CLAIMS.search(lead_up)):
                return f"{lead_up}try~ to {last.replace('~', '')}"
        return f"try~ to {self.to_do}"


def turn(words: str, by: Person, target: Person | None) -> Turned | None:
    """The words in the third person. None where that is not safe, and they are better quoted."""
    words = " ".join(words.split())
    text = re.sub(r"(?<=\w),? (?:and )?(?:then )?I (?=[a-z])", _drop_subject, words.rstrip(".! "))
    text = text.removeprefix(f"{by.name} ").removeprefix(f"{english.capital(by.name)} ")
    opening = OPENING.match(text)
    if not opening or re.search(r"[{}~^|.!?;:\"“”()]", text):
        return None
    tokens = text[opening.end() :].replace(",", " ,").split()
    bare = [token.lower() for token in tokens]
    if not _is_an_action(bare) or (not opening[0] and _is_a_cry(words, bare)):
        return None
    first_person = bare[0] in VERBS
    if not _mark_verbs(tokens, first_person=first_person):
        return None
    if first_person and not _repoint(tokens, by, target):
        return None
    does = " ".join(tokens).replace(" ,", ",")
    if target:
        does = _mark_target(does, target, first_person=first_person)
    to_do = does.replace("~", "")
    if opening[1]:
        does = f"try~ to {to_do}"
    return Turned(does, to_do, bool(opening[1] or CLAIMS.search(to_do)), "{T" in does)


def task(words: str, by: Person) -> Turned | None:
    """What the Storyteller asked for, `Keep your feet`, as a thing done. None for a label, `Fall damage`."""
    bare = words.lower().split()
    of_others = {"him", "his", "her", "them", "their", "my"}.intersection(bare)
    if not bare or bare[0] not in VERBS - {"roll", "check", "make", "try"} or of_others:
        return None
    return turn(re.sub(r"(?i)\byour\b", "my", words), by, None)


def _is_an_action(bare: list[str]) -> bool:
    """It starts with a verb that is known, and has no other subject."""
    if not bare or any(re.split("['’]", word)[0] in UNSAFE for word in bare):
        return False
    return bare[0] in VERBS or bare[0] in BASES


def _is_a_cry(words: str, bare: list[str]) -> bool:
    """With no "I", "Take that!" and "Get off me" are things shouted, and "Claws out" has no verb at all."""
    shouted = words.endswith("!") or "me" in bare or not DETERMINERS.intersection(bare)
    a_thing = BASES.get(bare[0], bare[0]) in ALSO_NOUNS and not DETERMINERS.intersection(bare[1:2])
    return (bare[0] in VERBS and shouted) or a_thing


def _mark_verbs(tokens: list[str], *, first_person: bool) -> bool:
    """Mark the verb of each clause. False if a clause starts with a word that cannot be placed."""
    bare = [token.lower() for token in tokens]
    for place, word in enumerate(bare):
        before, after = bare[place - 1] if place else "and", "".join(bare[place + 1 : place + 2])
        if word in LINKS or not (before in LINKS or before == ","):
            continue
        verb = word if first_person else BASES.get(word, "")
        if verb in VERBS and (not place or verb not in ALSO_NOUNS or after in DETERMINERS):
            # In "I run to grab it and throw it", the second verb may belong to "to".
            if "to" in bare[:place] and VERBS.intersection(bare[bare.index("to") + 1 :][:1]):
                return False
            tokens[place] = f"{verb}~"
        elif word not in DETERMINERS and not word.endswith("ing") and not tokens[place][0].isupper():
            return False
    return True


def _mark_target(does: str, target: Person, *, first_person: bool) -> str:
    if not first_person and re.search(r"\b(him|them)\b", does):
        does = re.sub(rf"\b{english.OBJECT[target.pronoun]}\b", "{T}", does, count=1)
    if "{T" in does:
        return does
    # A player who sees `Legionary 3` on the board may write that, or `the legionary`.
    noun, head = re.escape(target.noun), re.escape(target.noun.rpartition(" ")[2])
    name = rf"(?:{re.escape(target.label)}|(?:the )?{noun} H?\d+|the {noun}|the {head})"
    name = name if noun else re.escape(target.name)
    return re.sub(
        rf"(?i)(?<!\w){name}(['’]s)?(?![\w'’])", lambda found: "{T's}" if found[1] else "{T}", does, count=1
    )


def _drop_subject(found: re.Match[str]) -> str:
    """`I duck and I stab` has one subject; `I duck as I stab` is left to be quoted."""
    return found[0][:-2] if found[0] != " I " else found[0]


def _repoint(tokens: list[str], by: Person, target: Person | None) -> bool:
    """Make `my` theirs and `him` the target. False if a listener could not tell the two apart."""
    theirs = {english.OBJECT[by.pronoun], english.POSSESSIVE[by.pronoun]} - {"it"}
    aimed = {english.OBJECT[target.pronoun], english.POSSESSIVE[target.pronoun]} if target else set()
    if target and target.pronoun in ("they", "it"):
        # At the table an animal, or a foe whose sheet does not say, is often `him`.
        aimed |= {"him", "his", "her"}
    for place, token in enumerate(tokens):
        word, after = token.lower(), "".join(tokens[place + 1 : place + 2]).lower()
        if word == "my":
            alike = target and target.pronoun == by.pronoun and any("{T" in each for each in tokens[:place])
            tokens[place] = "{A's} own" if alike and after != "own" else "{A's}"
        elif word == "myself":
            tokens[place] = english.REFLEXIVE[by.pronoun]
        elif word == "me":
            if target and target.pronoun == by.pronoun:
                return False
            tokens[place] = english.OBJECT[by.pronoun]
        elif word in aimed - {"it"}:
            owns = word in ("his", "their", "its") or (word == "her" and after not in (*PARTICLES, "", ","))
            tokens[place] = "{T's}" if owns else "{T}"
        elif word in theirs and word not in ("them", "their"):
            return False
    return True


def lead(fact: Fact, turned: Turned | None) -> Sentence:
    """A deed's own words as a sentence, to come before the one that tells its result."""
    by, to = [fact.by] if fact.by else [], [fact.target] if fact.target else []
    if turned:
        return Sentence(
            "{A} " + (turned.tries if turned.attempt and not fact.aim_landed else turned.does), by, to
        )
    shout = fact.words.endswith("!") and not re.match(r"I\b", fact.words)
    return Sentence(("{A} shout~: " if shout else "in {A's} words: ") + quoted(fact.words), by)


def quoted(words: str) -> str:
    """Fit for a template."""
    words = " ".join(words.split())
    if len(words.split()) > LONGEST_QUOTE:
        first = re.split(r"(?<=[.!?]) ", words)[0].split()
        words = " ".join(first[:LONGEST_QUOTE]) + ("…" if len(first) > LONGEST_QUOTE else "")
    if re.fullmatch(r'["“][^"“”]*["”]', words):
        words = words[1:-1]
    inner = re.sub(r'["“]([^"“”]*)["”]', r"‘\1’", words)
    stop = "" if inner.rstrip(")’").endswith((".", "!", "?", "…")) else "."
    return f"“{literal(english.capital(inner))}{stop}”"
