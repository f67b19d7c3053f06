"""What the table screen shows of each moment. Its secrets are also tested in the two-worlds tests."""

import html
import re

import pytest

from campaign.models import Character
from combat.engine.model import commands as c
from combat.live import swaps
from tests.web.test_secrets import begin, compare


def part(game, name):
    """The words of one part of the table screen."""
    found = swaps.partial(game.get(who="table").content, name).decode()
    return " ".join(html.unescape(re.sub(r"<svg.*?</svg>|<[^>]+>", " ", found, flags=re.S)).split())


def teach(name, **traits):
    Character.objects.filter(name=name).update(traits=traits | {"melee": 3})


@pytest.fixture
def duel(game):
    game.start()
    game.order(Marcus=3, Jan=2, Livia=1)
    return game


def test_an_attack_is_shown_roll_by_roll_and_stays_until_the_next_action(duel):
    assert part(duel, "spotlight") == "Initiative Marcus 3 successes Livia 1 success"
    duel.attack("Marcus", "Jan", description="A low cut")
    assert part(duel, "spotlight") == "Marcus attacks Jan with a gladius A low cut To hit Marcus ? Waiting"
    duel.answer([8, 10, 1, 4, 7, 2, 3])
    assert part(duel, "roll-0") == "To hit Marcus 8 10 1 4 7 2 3 2 successes"
    duel.face = 2
    duel.answer(3)
    assert part(duel, "roll-1") == "Damage Marcus 3 successes"
    assert part(duel, "result") == "Wounded Jan takes a wound."
    assert "Soak" not in part(duel, "spotlight")
    assert "Jan's turn" in part(duel, "status")
    duel.attack("Jan", "Livia")
    assert part(duel, "spotlight") == (
        "Jan attacks Livia with a club To hit Jan 0 successes Miss Jan misses. "
        "Marcus attacks Jan with a gladius. Wounded"
    )


def test_what_comes_between_an_attacks_rolls_does_not_break_it_up(duel):
    duel.attack("Marcus", "Jan")
    duel.answer(2)
    duel.do(c.Spend(by=duel["Livia"].id, on="strength"))
    assert "Livia spends 1 blood" in part(duel, "margin")
    duel.do(c.Note(text="A bell tolls."))
    assert part(duel, "opener") == "The Storyteller notes A bell tolls."
    duel.answer(0)
    assert re.match("Marcus attacks Jan .* To hit .* Damage .* Unharmed", part(duel, "spotlight"))


def test_harm_after_an_attack_is_a_moment_of_its_own(duel):
    duel.attack("Marcus", "Jan")
    duel.answer(0)
    duel.do(c.Wound(target=duel["Marcus"].id, type="aggravated", levels=2, source="fire"))
    assert part(duel, "result") == "Wounded Marcus takes 2 levels of aggravated damage from fire."
    assert part(duel, "opener") == ""


def test_undo_takes_a_moment_off_the_screen_and_redo_puts_it_back(duel):
    before = part(duel, "spotlight")
    duel.attack("Marcus", "Jan")
    duel.answer(0)
    after = part(duel, "spotlight")
    duel.back()
    assert part(duel, "spotlight") == before
    duel.back("redo/")
    assert part(duel, "spotlight") == after != before


def test_a_players_power_is_named_and_an_npcs_is_only_seen(game):
    for name in ("Marcus", "Jan"):
        teach(name, presence=2, charisma=3, intimidation=3)
    game.start()
    game.order(Marcus=3, Jan=2, Livia=1)
    game.face = 10
    game.do(c.Use(by=game["Marcus"].id, what="Dread Gaze", target=game["Jan"].id))
    game.answer(1)
    assert part(game, "opener") == "Marcus uses Dread Gaze on Jan"
    assert part(game, "result").startswith("It works Dread Gaze works on Jan: Cowed.")
    game.do(c.Use(by=game["Jan"].id, what="Dread Gaze", target=game["Livia"].id))
    assert part(game, "opener") == "Jan uses a power on Livia"
    assert re.fullmatch(r"Roll Jan \d successes", part(game, "roll-0"))
    assert part(game, "result").startswith("It works The power works on Livia: Cowed and Fleeing.")


def test_a_power_in_disguise_looks_like_any_other_action(game):
    def play(witness, secret):
        teach("Jan", presence=2, charisma=3, intimidation=3)
        Character.objects.filter(name="Jan").update(passes_as_mortal=True)
        begin(game)
        game.order(Jan=3, Marcus=2)
        game.face = 2
        deed = {"by": game["Jan"].id, "target": game["Livia"].id, "difficulty": 9}
        game.do(c.Use(**deed, what="Dread Gaze") if secret else c.Act(**deed, traits=["charisma"]))
        assert part(game, "spotlight") == "Jan acts on Livia Roll Jan 0 successes"

    compare(game, play)


def test_a_held_blow_shows_its_first_roll_and_no_outcome(duel):
    duel.attack("Marcus", "Jan", hold=True)
    duel.face = 2
    duel.answer(3)
    duel.answer(6)
    assert duel["Jan"].track
    assert part(duel, "spotlight") == (
        "Marcus attacks Jan with a gladius To hit Marcus 3 successes "
        "To be told The outcome waits for the synopsis."
    )


def test_revealing_an_attacker_afterwards_does_not_put_him_in_the_picture(game):
    game.start(hidden=["Jan"])
    game.order(Jan=3, Marcus=2)
    game.face = 2
    game.attack("Jan", "Livia")
    game.edit("Jan", hidden=False)
    assert part(game, "opener") == "Someone attacks Livia"
    assert swaps.partial(game.get(who="table").content, "opener").count(b"<svg") == 1


def test_the_synopsis_stays_through_initiative_until_someone_acts(duel):
    duel.next_round("Steel rings.\n\nNobody falls.")
    duel.order(Marcus=3)
    assert part(duel, "spotlight") == "Round 1, as told Steel rings. Nobody falls."
    duel.passes("Marcus")
    assert part(duel, "spotlight") == "Marcus passes"
    duel.do(c.Publish(text="It ends.", close=True))
    assert part(duel, "spotlight") == "Round 2, as told It ends."


def test_a_battle_shows_squads_and_each_sides_tally(game):
    game.start(Legionary=14)
    game.edit("Legionary 2", track="L")
    game.edit("Legionary 3", track="L" * 7)
    assert "Legionaries 13 standing" in part(game, "order")
    assert "Foes 14 standing (1 hurt), 1 down" in part(game, "order")


def test_the_phones_and_the_table_load_nothing_of_each_others(duel):
    assert not re.search(r"table\.\w*\.?(css|js)", duel.get("", "Livia").text)
    assert re.search(r"table\.\w*\.?css", duel.get("", "table").text)
    assert not re.search(r"phone\.\w*\.?(css|js)", duel.get("", "table").text)
