"""What a draft claims, found as a listener would find it: by its words alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

UNITS = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
COUNTS = {word: count for count, word in enumerate(UNITS.split())}
PRONOUNS = (
    r"he|him|she|her|they|them|himself|herself|^it|(?<=leaving )it|(?<=wounding )it"
    r"|(?<=, and )it(?= (?!goes badly|seems|is wasted|hisses|stays|will not|clings))"
)
BE = r"\b(?:is|are) "
# Said of whoever is named before the words.
OF_THE_SUBJECT = {
    "wounded": BE + r"(wounded|burned|struck by|(badly|slightly|worse) hurt|barely standing|beheaded)"
    r"|takes? (only )?a scratch",
    "healed": r"looks? less hurt|blood to heal|wounds begin to close",
    "down": r"go(es)? down|collapses?\b|(falls?|drops?) (dead|rigid)|into torpor|Final Death"
    r"|\bdies?\b|beheaded|staked",
    "dead": r"(falls?|drops?) dead|Final Death|\bdies?\b|beheaded",
    "staked": r"staked|falls? rigid",
    "torpor": r"into torpor",
    "up": r"back on \w+ feet|can move again",
    "burning": r"catch(es)? fire",
    "netted": r"caught in a net",
    "blinded": BE + "blinded",
    "maimed": r"loses? a limb",
    "armor_open": r"left with \w+ armor open",
    "mounted": r"mounts? up",
    "Prone": r"knocked flat",
    "Held": r"held fast",
    "Blurred": r"fades? to a blur",
    "Unseen": r"slips? out of sight",
    "Something strange": r"strangely changed",
    "Running": r"turns? and runs?",
    "Bolting": r"\bbolts?$|\bbolts? and",
    "Aiming": r"takes? aim",
    "Devouring": r"devouring a soul",
    "Good Cover": r"takes? cover|finds? better cover|(has|have) less cover",
    **{name: BE + name.lower() for name in ("Dazed", "Cowed", "Quelled", "Transfixed")},
    "Commanded": r"must obey",
    "Seized": r"hangs? helpless",
    "In Shadow": r"swallowed by darkness",
    "Shadow Play": r"wrapped in shadows",
    "Shape of the Beast": r"becomes? a wolf",
    "Mist Form": r"turns? to mist",
    "Horrid Form": r"swells? into a monster",
    "Out of Body": r"limp and vacant",
    "Ghost": BE + "a ghost",
    "Black Metamorphosis": r"sprouts? coils",
    "Tenebrous Form": r"turns? to shadow",
    "Bloodform": r"turns? to blood",
    "Form of the Cobra": r"becomes? a serpent",
    "Fleeing": r"turns? and flees?|in terror|need to run|still fleeing",
    "Frenzied": r"into a frenzy|slips its chain|turns to fury",
    "ended": r"not get away|under control|leaves? cover"
    r"|no longer|free (again|of)|stops? \w+ing|out of the \w+|back into sight|shakes? off the"
    r"|gets? up\b"
    r"|see again|sheds? |loses? (\w+ talons|the forked)|used up|closed again|unhorsed|puts? out the flames$"
    r"|throws? off the net|stake pulled out|wakes? from|not dead after all",
    "arrived": r"joins? the fight|returns? to the fight|\bappears?\b",
    "left": r"(?<!and )(?<!who )\bflees?$|(?<!not )gets? away|leaves? the fight|nowhere to be seen",
    "gear": r"armor is ruined|read(y|ies) an? |takes? up |puts? on |left without"
    r"|picks? up |puts? away |\bdrops? the |\bhurls? ",
    "side": r"changes? sides",
    "standing": BE + "still standing",
    "unharmed": BE + "(unharmed|still on fire)",
    "blood": r"calls? on the blood",
    "acted": r"drinks? from|\borders? |power lashes|beats? at the flames|but it fails"
    r"|(?<!Nobody )makes? a move$|begins? to reload|keeps? reloading|ready to dodge|struggles? in the net"
    r"|mount in hand|turns? on |a power|"
    r"(keeps?|fails? to keep) \w+ feet|do(es)? not$",
}
# Said of whoever is named after them.
OF_THE_OBJECT = {
    "wounded": r"\b(wound(s|ing)?|graze?s?|nicks?|clips?|scratch(es)?(?= \w)|singes?|sears?|stabs?"
    r"|punch(es)?(?= (?!at))"
    r"|bites?|shoots?(?! at)|hits?(?! does)|strikes?(?! at)|cuts? into|leaving|severs? one of"
    r"|(drives?|rams?|slams?|smash(es)?|puts?|sinks?|tears?|rakes?|slash(es)?) (his|her|its|their"
    r"|an?) [\w ]+? (into|across))\b",
    "down": r"\b(kills?|brings? down|takes? off)\b",
    "dead": r"\b(kills?|takes? off)\b",
    "blinded": r"\bblinds?\b",
    "maimed": r"severs? one of",
    "armor_open": r"tears? open",
    "ended": r"flames on|stake is pulled out of",
    "name": r"turns out to be",
}
FAILED = (
    r"(blocks|parries)$|"
    r"\bmiss(es)?\b|fumbles?|\bdodges?$|twists? clear|blocks? with|in the way|no harm"
    r"|shrugs? it off|in vain|nowhere$|to no effect|breaks on|ruins? the shield"
)
ATTACKS = r"\b((?<!to )attacks?|sets? upon|go(es)? for|(?<!out )at(?! the flames))\b"


class Mention(NamedTuple):
    start: int
    end: int
    # Any `number` of these may be meant.
    who: frozenset[str | None]
    number: int


class Claim(NamedTuple):
    what: str
    about: list[Mention]


class Cast:
    """The names that a listener knows."""

    def __init__(self, names: dict[str, set[str]], pronouns: dict[str, str]) -> None:
        self.names = {name.casefold(): frozenset(who) for name, who in names.items()}
        self.pronouns = pronouns
        choices = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        count = f"({'|'.join(COUNTS)})"
        one = r"(?:an?|yet another|another|the)(?: \w+ed| same| burning| fallen)?"
        name = rf"(?:one of the |(?:the )?{count} (?:more )?|{one} )?({choices})"
        facing = rf"(?: facing (?:the )?(?:{choices}))?"
        self.pattern = re.compile(rf"(?i)\b(?:{name}{facing}|({PRONOUNS})|{count} more)\b")

    def mentions(self, sentence: str, earlier: list[Mention]) -> list[Mention]:
        found: list[Mention] = []
        for each in self.pattern.finditer(sentence):
            count, name, pronoun, more = each.groups()
            if more:
                who, number = found[-1].who if found else frozenset(), COUNTS[more.lower()]
            elif name:
                who, number = self.names[name.casefold()], COUNTS.get((count or "one").lower(), 1)
            elif pronoun.lower() == "her" and re.match(
                r" (?!with|in |twice|badly|barely|where|and )\w", sentence[each.end() :]
            ):
                continue
            else:
                near = {who for mention in (*earlier, *found) for who in mention.who}
                sex = {"h": "she" if pronoun.lower().startswith("her") else "he", "s": "she", "i": "it"}.get(
                    pronoun[0].lower()
                )
                who, number = frozenset(who for who in near if sex in (None, self.pronouns.get(who or ""))), 1
            found.append(Mention(each.start(), each.end(), who, number))
        return found


def sentences(text: str) -> list[str]:
    return [
        each.strip(" .")
        for each in re.split(r"(?:(?<=[.!?]”)|(?<=[.!?]))\s+(?![^“]*”)", text)
        if each.strip()
    ]


def lists(sentence: str, mentions: list[Mention]) -> list[list[Mention]]:
    """`Livia, Marcus and two legionaries` is one list."""
    runs: list[list[Mention]] = []
    for mention in mentions:
        if runs and sentence[runs[-1][-1].end : mention.start] in (", ", " and "):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


def claims(sentence: str, mentions: list[Mention]) -> Iterator[Claim]:
    runs = lists(sentence, mentions)
    for what, words in OF_THE_SUBJECT.items():
        for found in re.finditer(words, sentence):
            before = [run for run in runs if run[-1].end <= found.start()]
            yield Claim(what, before[-1] if before else runs[0] if runs else [])
    for what, words in OF_THE_OBJECT.items():
        for found in re.finditer(words, sentence):
            after = [run for run in runs if run[0].start >= found.end()]
            yield Claim(what, after[0] if after else [])
