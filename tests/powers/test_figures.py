"""What each power costs and rolls in Revised and in V20, found by using it."""

from itertools import product

import pytest

from combat.engine.catalog import validation
from combat.engine.catalog.starter import BY_PRESET
from combat.engine.traits import COMBAT_DISCIPLINES, DISCIPLINES, PATHS, TRAITS
from tests.powers.bouts import ada, by_the_book, jan

# The target's Willpower, their points left, their Humanity, and their Perception + Self-Control.
WILL, LEFT, HUMANITY, SENSE = 9, 3, 4, 5
# Name: trait, level, blood, Willpower, pool, difficulty. X is 1, unless more is chosen.
REVISED = {
    "Feral Whispers": ("animalism", 1, 0, 0, "manipulation animal_ken", 6),
    "Beckoning": ("animalism", 2, 0, 0, "charisma survival", 6),
    "Subsume the Spirit": ("animalism", 4, 0, 0, "manipulation animal_ken", 8),
    "Drawing Out the Beast": ("animalism", 5, 0, 0, "manipulation self_control", 8),
    "Heightened Senses": ("auspex", 1, 0, 0, "", None),
    "Aura Perception": ("auspex", 2, 0, 0, "perception empathy", 8),
    "The Spirit's Touch": ("auspex", 3, 0, 0, "perception empathy", 6),
    "Telepathy": ("auspex", 4, 0, 0, "intelligence subterfuge", WILL),
    "Psychic Projection": ("auspex", 5, 0, 1, "perception occult", 7),
    "Ignis Fatuus": ("chimerstry", 1, 0, 1, "", None),
    "Fata Morgana": ("chimerstry", 2, 1, 1, "", None),
    "Apparition": ("chimerstry", 3, 1, 0, "", None),
    "Permanency": ("chimerstry", 4, 1, 0, "", None),
    "Passion": ("dementation", 1, 0, 0, "charisma empathy", HUMANITY),
    "The Haunting": ("dementation", 2, 1, 0, "manipulation subterfuge", SENSE),
    "Eyes of Chaos": ("dementation", 3, 0, 0, "perception occult", 7),
    "Total Insanity": ("dementation", 5, 1, 0, "manipulation intimidation", WILL),
    "Command": ("dominate", 1, 0, 0, "manipulation intimidation", WILL),
    "Mesmerize": ("dominate", 2, 0, 0, "manipulation leadership", WILL),
    "The Forgetful Mind": ("dominate", 3, 0, 0, "wits subterfuge", WILL),
    "Conditioning": ("dominate", 4, 0, 0, "charisma leadership", WILL),
    "Possession": ("dominate", 5, 0, 1, "charisma intimidation", 7),
    "Take the Body": ("dominate", 5, 0, 0, "manipulation intimidation", 7),
    "Cloak of Shadows": ("obfuscate", 1, 0, 0, "", None),
    "Mask of a Thousand Faces": ("obfuscate", 3, 0, 0, "manipulation performance", 7),
    "Cloak the Gathering": ("obfuscate", 5, 0, 0, "", None),
    "Black Metamorphosis": ("obtenebration", 4, 2, 0, "manipulation courage", 7),
    "Tenebrous Form": ("obtenebration", 5, 3, 0, "", None),
    "Awe": ("presence", 1, 0, 0, "charisma performance", 7),
    "Entrancement": ("presence", 3, 0, 0, "appearance empathy", WILL),
    "Summon": ("presence", 4, 0, 0, "charisma subterfuge", 5),
    "Eyes of the Beast": ("protean", 1, 0, 0, "", None),
    "Earth Meld": ("protean", 3, 1, 0, "", None),
    "Silence of Death": ("quietus", 1, 1, 0, "", None),
    "Scorpion's Touch": ("quietus", 2, 1, 0, "willpower", 6),
    "Form of the Cobra": ("serpentis", 4, 1, 0, "", None),
    "Heart of Darkness": ("serpentis", 5, 0, 0, "", None),
    "Malleable Visage": ("vicissitude", 1, 1, 0, "intelligence medicine", 6),
    "Fleshcraft": ("vicissitude", 2, 0, 0, "dexterity medicine", 5),
    "Bonecraft": ("vicissitude", 3, 0, 0, "strength medicine", 7),
    "Bloodform": ("vicissitude", 5, 0, 0, "", None),
    "A Taste for Blood": ("path_of_blood", 1, 1, 0, "willpower", 4),
    "Blood Rage": ("path_of_blood", 2, 1, 0, "willpower", 5),
    "Blood of Potency": ("path_of_blood", 3, 1, 0, "willpower", 6),
    "Candle": ("lure_of_flames", 1, 1, 0, "willpower", 4),
    "Palm of Flame": ("lure_of_flames", 2, 1, 0, "willpower", 5),
    "Nudge": ("movement_of_the_mind", 1, 1, 0, "willpower", 4),
    "Lift": ("movement_of_the_mind", 2, 1, 0, "willpower", 5),
    "Heave": ("movement_of_the_mind", 5, 1, 0, "willpower", 8),
    "Decay": ("hands_of_destruction", 1, 1, 0, "willpower", 4),
    "Gnarl Wood": ("hands_of_destruction", 2, 1, 0, "willpower", 5),
    "Acidic Touch": ("hands_of_destruction", 3, 1, 0, "willpower", 6),
    "Atrophy": ("hands_of_destruction", 4, 1, 0, "willpower", 7),
    "Turn to Dust": ("hands_of_destruction", 5, 1, 0, "willpower", 8),
    "Summon the Simple Form": ("path_of_conjuring", 1, 1, 1, "willpower", 4),
    "Lasting Conjuration": ("path_of_conjuring", 2, 3, 0, "willpower", 5),
    "Magic of the Smith": ("path_of_conjuring", 3, 5, 0, "willpower", 6),
    "Reverse Conjuration": ("path_of_conjuring", 4, 1, 0, "willpower", 7),
    "Power Over Life": ("path_of_conjuring", 5, 10, 0, "willpower", 8),
    "Insight": ("sepulchre_path", 1, 0, 0, "perception occult", 8),
    "Summon Soul": ("sepulchre_path", 2, 0, 0, "perception occult", 7),
    "Compel Soul": ("sepulchre_path", 3, 0, 0, "manipulation occult", WILL),
    "Haunting": ("sepulchre_path", 4, 0, 0, "manipulation occult", WILL),
    "Torment": ("sepulchre_path", 5, 0, 0, "stamina empathy", WILL),
    "Tremens": ("bone_path", 1, 1, 0, "dexterity occult", 6),
    "Apprentice's Brooms": ("bone_path", 2, 1, 1, "wits occult", 7),
    "Shambling Hordes": ("bone_path", 3, 0, 1, "wits occult", 8),
    "Soul Stealing": ("bone_path", 4, 0, 1, "willpower", 6),
    "Daemonic Possession": ("bone_path", 5, 0, 0, "", None),
    "Shroudsight": ("ash_path", 1, 0, 0, "perception alertness", 7),
    "Lifeless Tongues": ("ash_path", 2, 0, 1, "perception occult", 6),
    "Dead Hand": ("ash_path", 3, 0, 1, "wits occult", 7),
    "Ex Nihilo": ("ash_path", 4, 2, 2, "stamina occult", 8),
    "Shroud Mastery": ("ash_path", 5, 0, 2, "willpower", 9),
}
V20 = {name: figures for name, figures in REVISED.items() if name != "Insight"} | {
    "Psychic Projection": ("auspex", 5, 0, 1, "perception awareness", 7),
    "Command": ("dominate", 1, 0, 0, "manipulation intimidation", LEFT),
    "Mesmerize": ("dominate", 2, 0, 0, "manipulation leadership", LEFT),
    "The Forgetful Mind": ("dominate", 3, 0, 0, "wits subterfuge", LEFT),
    "Conditioning": ("dominate", 4, 0, 0, "charisma leadership", LEFT),
    "Awe": ("presence", 1, 1, 0, "charisma performance", 7),
    "Entrancement": ("presence", 3, 1, 0, "appearance empathy", LEFT),
    "Summon": ("presence", 4, 1, 0, "charisma subterfuge", 5),
    "Fleshcraft": ("vicissitude", 2, 1, 0, "dexterity medicine", 5),
    "Bonecraft": ("vicissitude", 3, 1, 0, "strength medicine", 7),
    "Witness of Death": ("sepulchre_path", 1, 0, 0, "perception awareness", 5),
    "Summon Soul": ("sepulchre_path", 2, 1, 0, "manipulation occult", 7),
    "Compel Soul": ("sepulchre_path", 3, 1, 0, "manipulation occult", 6),
    "Haunting": ("sepulchre_path", 4, 1, 0, "manipulation occult", WILL),
    "Shroudsight": ("ash_path", 1, 0, 0, "perception awareness", 7),
}
FIGURES = {"gloria-mundi": REVISED, "forum": REVISED, "v20": V20}


@pytest.mark.parametrize(("rules", "name"), [(rules, name) for rules in FIGURES for name in FIGURES[rules]])
def test_a_power_costs_and_rolls_what_its_edition_says(rules, name):
    trait, level, blood, willpower, pool, difficulty = FIGURES[rules][name]
    user = ada(
        generation=4, blood=20, **dict.fromkeys(pool.replace("willpower", "").split(), 3), **{trait: level}
    )
    target = jan(willpower_rating=WILL, willpower=LEFT, humanity=HUMANITY, self_control=SENSE - 2)
    duel = by_the_book(user, target, rules=rules).use("Ada", name, "Jan")
    assert (20 - duel["Ada"].blood, 5 - duel["Ada"].willpower) == (blood, willpower)
    rolled = [
        ([term.label.lower() for term in it.pool.terms if term.dice], it.pool.difficulty)
        for it in duel.fight.prompts
    ]
    assert rolled == ([([each.replace("_", " ") for each in pool.split()], difficulty)] if pool else [])
    assert BY_PRESET[rules].actions[name].needs.level == level


@pytest.mark.parametrize(
    ("name", "revised", "v20"),
    [
        ("The Spirit's Touch", (5, 9), (4, 9)),
        ("Psychic Projection", (7, 10), (5, 9)),
        ("Eyes of Chaos", (5, 9), (6, 9)),
    ],
)
def test_a_difficulty_that_is_a_range_has_a_cause_for_each_end(name, revised, v20):
    for rules, ends in ("forum", revised), ("v20", v20):
        difficulties = [each.difficulty for each in BY_PRESET[rules].actions[name].causes]
        assert (min(difficulties), max(difficulties)) == ends


@pytest.mark.parametrize("rules", FIGURES)
def test_every_dot_has_a_power_and_every_outcome_a_line(rules):
    catalog = BY_PRESET[rules]
    powers = [each for each in catalog.actions.values() if each.sort == "power"]
    # The physical Disciplines are the rules' own, and the two magics have paths.
    traits = {*DISCIPLINES, *PATHS} - {*COMBAT_DISCIPLINES, "thaumaturgy", "necromancy"}
    assert {(each.needs.trait, each.needs.level) for each in powers} == set(product(traits, range(1, 6)))
    assert ("Insight" in catalog.actions, "Witness of Death" in catalog.actions) == (
        rules != "v20",
        rules == "v20",
    )
    for each in powers:
        assert each.about and each.success_line, each.name
        assert bool(each.failure_line) == bool(each.roll or each.strike), each.name
        assert bool(each.botch_line) == bool(each.botch), each.name
    validation.check(catalog, TRAITS)
