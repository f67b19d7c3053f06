"""What to say of one who gains a condition, or loses it. Any that is not here has a plain wording."""

import re
from typing import NamedTuple

from combat.synopsis.narrator import literal


class Wording(NamedTuple):
    """Each follows its bearer's name."""

    gained: str
    ended: str
    # A power's line with one of these words has told it already.
    cue: str = ""


# The rules' own, which an attack or an edit can bring.
PLAIN = {
    "burning": Wording("catch^ fire", "be^ no longer burning", "flame|inferno|fire|blaze"),
    "netted": Wording("be^ caught in a net", "be^ out of the net"),
    "grappled": Wording("be^ held fast", "be^ free again"),
    "blinded": Wording("be^ blinded", "can see again"),
    "maimed": Wording("lose^ a limb", "be^ no longer maimed"),
    "armor_open": Wording("be^ left with {their} armor open", "have^ {their} armor closed again"),
    "mounted": Wording("mount^ up", "be^ out of the saddle"),
    "shield_lost": Wording("lose^ {their} shield", ""),
}
# From the least to the best.
COVER = ("Light Cover", "Good Cover", "Superior Cover")
WORDINGS = PLAIN | {
    "down": Wording("go^ down", "be^ back on {their} feet"),
    "staked": Wording("be^ staked", "have^ the stake pulled out"),
    "torpor": Wording("sink^ into torpor", "wake^ from torpor"),
    "dead": Wording("die^", "be^ not dead after all"),
    "Held": Wording("be^ held fast", "be^ free again", r"\bpins?\b|grip|free"),
    # The other side of `Held` tells it.
    "Holding": Wording("", ""),
    "Prone": Wording("be^ knocked flat", "get^ up", "ground|legs|feet|flat"),
    "Fleeing": Wording("turn^ and flee^", "stop^ fleeing", r"\b(run|runs|flees?)\b"),
    "Frenzied": Wording("fly^ into a frenzy", "come^ out of the frenzy", "Beast|frenzy"),
    "Struggling": Wording("struggle^ with the Beast", "stop^ struggling with the Beast", "Beast|fear"),
    "Unseen": Wording("slip^ out of sight", "come^ back into sight", "notice|sight"),
    "Blurred": Wording("fade^ to a blur", "be^ no longer a blur", "fades"),
    "Something strange": Wording("seem^ strangely changed", "no longer seem^ changed"),
    "Running": Wording("turn^ and run^", "do^ not get away", r"\bruns\b"),
    "Bolting": Wording("bolt^", "be^ brought under control"),
    **dict.fromkeys(COVER, Wording("take^ cover", "leave^ cover", "cover")),
    # These end with the next thing that their bearer does, or with the round.
    "Aiming": Wording("take^ aim", ""),
    "Ambushing": Wording("lie^ in ambush", ""),
    "Devouring": Wording("be^ devouring a soul", ""),
    "Ignoring Wounds": Wording("ignore^ the pain", ""),
    "Outrun": Wording("be^ outrun", ""),
    "Commanded": Wording("must obey", "shake^ off the command"),
    "Seized": Wording("hang^ helpless in the air", "be^ let out of the unseen grip"),
    "Shadow Play": Wording("be^ wrapped in shadows", "be^ free of the shadows"),
    "In Shadow": Wording("be^ swallowed by darkness", "be^ free of the darkness"),
    "Majesty": Wording("stand^ forth in majesty", "no longer overawe^ anyone"),
    "Feral Claws": Wording("grow^ talons", "lose^ {their} talons"),
    "Shape of the Beast": Wording("become^ a wolf", "be^ no longer a wolf"),
    "Mist Form": Wording("turn^ to mist", "be^ no longer mist"),
    "Baal's Caress": Wording("hold^ a blade that smokes with venom", "have^ used up the venom"),
    "Tongue of the Asp": Wording("grow^ a forked tongue", "lose^ the forked tongue"),
    "Skin of the Adder": Wording("grow^ scales", "shed^ {their} scales"),
    "Horrid Form": Wording("swell^ into a monster", "be^ no longer a monster"),
    "Cloaked": Wording("slip^ out of sight", "come^ back into sight", "notice|sight"),
    "Out of Body": Wording("lie^ limp and vacant", "be^ no longer vacant", "limp"),
    "Catatonic": Wording("stand^ empty", "be^ no longer empty", "empty"),
    "Ghost": Wording("be^ a ghost", "be^ no longer a ghost"),
    "Blind to the Living": Wording("see^ only the dead", "can see again", "through the living"),
    "Black Metamorphosis": Wording("sprout^ coils of darkness", "be^ no longer half shadow", "coils"),
    "Tenebrous Form": Wording("turn^ to shadow", "be^ no longer a shadow", "darkness"),
    "Bloodform": Wording("turn^ to blood", "be^ no longer a pool of blood", "wave of blood"),
    "Form of the Cobra": Wording("become^ a serpent", "be^ no longer a serpent", "serpent"),
    "Eyes of the Beast": Wording("have^ eyes that glow red", "no longer have^ glowing eyes", "kindle"),
    "Ringed in Silence": Wording("be^ ringed in silence", "be^ no longer ringed in silence", "silence"),
    "Acidic Touch": Wording("drip^ with acid", "no longer drip^ with acid", "hisses"),
}


def wording(name: str) -> Wording:
    if name in WORDINGS:
        return WORDINGS[name]
    said = literal(name.replace("_", " "))
    if re.fullmatch(r"(?i)\w+(ed|ing|en)|(in|on|under|behind) .*|blind|prone|drunk|afraid|asleep", said):
        return Wording(f"be^ {said.lower()}", f"be^ no longer {said.lower()}")
    return Wording(f"be^ affected by {said}", f"be^ no longer affected by {said}")


def tells(line: str, name: str) -> bool:
    cue = wording(name).cue
    return bool(cue and re.search(cue, line))
