"""Ratings in a block that are someone else's, or not the character's yet."""

import pytest

from campaign.importing.combatants import combatant
from tests.importing.test_characters import has, plan, read

ANSELM = "Name: Anselm\nGeneration: 9\nStr 2, Dex 2, Sta 3\nDisciplines: Auspex 2\nWillpower: 8\n"


@pytest.mark.parametrize(
    "written",
    [
        "Ghoul: Potence 1, Brawl 3",
        "Ghouls: Potence 1, Brawl 3",
        "Mortal: Brawl 3",
        "Retainer: Hugo, ghoul, Potence 1, Brawl 3",
        "Hugo (ghoul): Potence 1, Brawl 3",
        "Wishlist: Celerity 2, Brawl 3\nNext XP: Dominate 3\nTo buy: Fortitude 1",
        "Horse: Athletics 3, Brawl 3",
        "Abilities (horse): Brawl 3",
        "XP: Celerity 2, Brawl 3",
        "Brawl 3 (planned)",
        "Goals:\nBrawl 3",
        "Childer\nBrawl 3",
        "Ghoul #2\nBrawl 3",
        "Horse - Athletics 3, Brawl 3",
        "Horse (Athletics 3, Brawl 3)",
        "Horse, Athletics 3, Brawl 3",
        "Allies: Hugo, Brawl 3",
        "Sire: Tullia, Potence 5, Brawl 3",
        "Pack: Hugo, Brawl 3",
        "Planned Disciplines: Celerity 2, Brawl 3",
        "Ghoul's abilities: Melee 2, Brawl 3",
        "His ghoul has Potence 1, Brawl 3",
        "Auspex 2, Horse: Athletics 3, Brawl 3",
        "Auspex 2; Retainer: Hugo, ghoul, Brawl 3",
        "Auspex 2 | Horse: Athletics 3, Brawl 3",
        "His ghoul\nMelee 4, Potence 1\nBrawl 3",
        "His ghoul\nAbilities\nBrawl 3\nDisciplines\nPotence 1",
        "Ghoul\nPotence 1, Brawl 3",
        "Ghoul:\nPotence 1, Brawl 3",
        "Horse Stats\nBrawl 3",
        "Retainers\nHugo\nBrawl 3",
        "Wolf form\nBrawl 3",
        "Next XP:\n- Celerity 2\n- Brawl 3",
        "\n## His ghoul\n\nPotence 1\n\nBrawl 3",
    ],
)
def test_ratings_of_another_or_for_later_are_kept_as_text(written):
    [change] = plan(ANSELM + written)
    assert [combatant(change.sheet, change.kit)] == read(ANSELM)
    assert "Brawl 3" in change.sheet.details
    assert change.marked


@pytest.mark.parametrize(
    "label",
    [
        "Talents",
        "Primary",
        "Combat",
        "Key Abilities",
        "Out of clan",
        "Good at",
        "Trained",
        "Ranged",
        "Anselm",
    ],
)
@pytest.mark.parametrize(
    "shape", ["{}: Melee 2, Brawl 3", "{}:\nMelee 2, Brawl 3", "**{}**\nMelee 2\nBrawl 3"]
)
def test_a_label_that_only_sorts_ratings_is_read(label, shape):
    [change] = plan(ANSELM + shape.format(label))
    has(combatant(change.sheet, change.kit), melee=2, brawl=3)
    assert "ratings after" not in " ".join(change.remarks)


@pytest.mark.parametrize(
    "written",
    [
        "Bucephalus: Athletics 3, Brawl 3",
        "what he learns in the spring: Melee 2, Brawl 3",
        "Hugo, Melee 4, Brawl 3",
        "Hugo (Melee 4, Brawl 3)",
        "Hugo\nBrawl 3",
        "**Hugo**\nBrawl 3",
        "Someday:\n- Brawl 3",
        "Retainer: Hugo\nBrawl 3",
    ],
)
def test_ratings_after_an_unknown_label_are_not_taken_in_silence(written):
    [change] = plan(ANSELM + written)
    assert any(remark.startswith("Line 6: The ratings after") for remark in change.remarks)


@pytest.mark.parametrize(
    "written",
    [
        "His ghoul\nMelee 4\n\nBrawl 3",
        "Gear:\nHorse\n\nBrawl 3",
        "Horse: Melee 4\nBrawl 3",
        "Retainers 2, Brawl 3",
        "Allies (police) 2, Brawl 3",
        "Animal Ken: 2, Brawl 3",
        "Animal Ken\nBrawl 3",
        "Ride (horse): 2, Brawl 3",
        "Retainers: 2\nBrawl 3",
        "Sire:\nBrawl 3",
        "gladius\nBrawl 3",
    ],
)
def test_the_characters_own_lines_go_on(written):
    has(read(ANSELM + written)[0], melee=None, brawl=3)


@pytest.mark.parametrize(
    "written",
    [
        "Hugo\nStr 2\nGhoul\nPotence 1",
        "Hugo\nStr 2\nGhoul, Potence 1",
        "Hugo\nGhoul: Str 2, Potence 1",
        "Hugo\nKind: ghoul\nStr 2\nGhoul Disciplines: Potence 1",
        "Hugo, ghoul\nStr 2\nGhoul Disciplines: Potence 1",
    ],
)
def test_a_ghoul_keeps_its_own_ratings(written):
    has(read(written)[0], name="Hugo", kind="ghoul", strength=2, potence=1)


@pytest.mark.parametrize(
    ("written", "told"),
    [
        (ANSELM + "ghoul", "a ghoul, but is given the 9th generation"),
        (ANSELM + "Hugo, ghoul, Potence 1", "a ghoul, but is given the 9th generation"),
        ("Ivo\nmortal, Clan: Brujah, Str 3", "a mortal, but is given the clan Brujah"),
        ("Ivo\nKind: ghoul\nClan: Brujah\nStr 3", "a ghoul, but is given the clan Brujah"),
        ("Name,Kind,Gen,Str\nIvo,animal,13,3", "an animal, but is given the 13th generation"),
    ],
)
def test_a_kind_that_clashes_with_a_generation_or_a_clan_is_remarked_on(written, told):
    assert told in " ".join(plan(written)[0].remarks)
