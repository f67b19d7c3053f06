import pytest

from combat.engine import words


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Eques", "Equites"),
        ("legionary", "legionaries"),
        ("Man in Black", "Men in Black"),
        ("Roman", "Romans"),
        ("retiarius", "retiarii"),
        ("dire wolf", "dire wolves"),
        ("Anarch", "Anarchs"),
        ("Brujah", "Brujah"),
    ],
)
def test_plurals(one, many):
    assert words.plural(one) == many


@pytest.mark.parametrize(
    ("name", "any_one", "his"),
    [
        ("Gladius", "a gladius", "his gladius"),
        ("Axe", "an axe", "his axe"),
        ("Claws", "claws", "his claws"),
        ("SMG", "an SMG", "his SMG"),
        ("Pistol, Heavy", "a heavy pistol", "his heavy pistol"),
        ("Leather / Hide", "leather", "his leather"),
        ("Molotov Cocktail", "a Molotov cocktail", "his Molotov cocktail"),
        ("The Widowmaker", "the Widowmaker", "the Widowmaker"),
        ("Caesar's Sword", "Caesar's sword", "Caesar's sword"),
        ("Spear of Longinus", "the Spear of Longinus", "his Spear of Longinus"),
    ],
)
def test_an_item_in_a_sentence(name, any_one, his):
    assert (words.an_item(name), words.the_item(name, "his")) == (any_one, his)


def test_possessives_and_capitals():
    assert (words.possessive("Marcus"), words.possessive("the Gauls", many=True)) == (
        "Marcus's",
        "the Gauls'",
    )
    assert words.capital("until Brennus lets go") == "Until Brennus lets go"
