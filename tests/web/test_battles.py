"""A battle through the pages: one press, one Undo, squads as rows and targets, and a tally with no secret."""

import re

import pytest

from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.tactics import Chooser
from combat.models import Step
from tests.web.pressing import Page
from tests.web.test_secrets import compare


def begin(game, **scores):
    """Jan and twelve legionaries against Marcus and Livia."""
    game.start(Legionary=12)
    game.order(**scores)


def order(game, to):
    board = Page(game)
    return board.press("Legionaries:").press(to)


def test_a_small_fight_has_nothing_of_a_battle(game):
    game.start(Legionary=9)
    game.order(Jan=3)
    for who in (None, "Marcus"):
        assert not re.search("squad|tally|Play the NPCs", game.get(who=who).text)


def test_one_undo_takes_back_all_that_was_played(game):
    begin(game, **{f"Legionary_{number}": 3 for number in range(1, 13)})
    order(game, "Guard")
    before = game.fight
    assert "12 guards. Marcus is up." in Page(game).press("Play the NPCs").words
    after = game.fight
    game.back()
    assert game.fight == before
    game.back("redo/")
    assert game.fight == after
    game.back(step="true")
    game.back()
    assert game.queue[0] == "Legionary 12"


def test_a_players_answer_is_undone_apart_from_the_play_before_it(game):
    begin(game, Legionary_1=3)
    before = game.fight
    Page(game).press("Play the NPCs")
    asked = game.fight
    assert asked.prompts[0].kind == "defend"
    assert "disabled" in Page(game).find("Play the NPCs").attrs
    Page(game, asked.fighters[asked.action.target].name).press("Take the hit")
    game.back()
    assert game.fight == asked
    game.back()
    assert game.fight == before


def test_a_second_tap_a_stale_tab_and_a_player_play_nothing(game):
    begin(game, Legionary_1=3, Legionary_2=2)
    command = Page(game).find("Play the NPCs").attrs["value"]
    assert game.post("act/", "Marcus", command=command).status_code == 422
    game.passes("Legionary 1")
    assert game.post("act/", command=command).status_code == 409
    assert game.queue[0] == "Legionary 2"


@pytest.mark.parametrize("state", ["plain", "Guard", "Flee", "Attack Livia", "Held", "Fleeing", "power"])
def test_playing_does_what_the_red_button_does(game, state):
    game.sheets["Legionary"].traits |= (
        {"presence": 2, "intimidation": 5, "charisma": 4} if state == "power" else {}
    )
    game.sheets["Legionary"].save()
    begin(game, Legionary_1=3)
    if state == "Held":
        game.do(c.Use(by=game["Marcus"].id, what="Hold", target=game["Legionary 1"].id, force=True))
        while game.fight.action:
            game.answer(choice="none")
        assert game["Legionary 1"].condition("Held")
    elif state == "Fleeing":
        game.edit("Legionary 1", lay=ActiveCondition(state))
    elif state not in ("plain", "power"):
        order(game, state)
    habit, head = Chooser(game.fight, game["Legionary 1"]).command, game.encounter.head
    page = Page(game)
    page.press(page.red)
    pressed = codec.load_command(Step.objects.filter(number__gt=head).earliest("number").command)
    if state == "Held":
        # The button names nobody, since the rules know who has hold of him.
        pressed.target = game.fight.action.target
    telling = ("target", "what", "to", "split", "flees")
    assert isinstance(habit, c.Use) == (state in ("Held", "Fleeing", "power"))
    assert type(pressed) is type(habit)
    assert [getattr(pressed, name, None) for name in telling] == [
        getattr(habit, name, None) for name in telling
    ]


def test_a_squad_is_one_target_on_a_phone(game):
    begin(game, Marcus=3)
    game.do(c.Losses(target=game["Legionary 1"].id, down=2, hurt=3))
    html = game.get(who="Marcus").text
    chips = re.findall(r'value="(\w+)" data-name="(.*?)"', html[: html.index('<details id="more-')])
    assert [name for _, name in chips] == ["Jan", "Legionary 3"]
    assert "Legionaries 10 standing (3 hurt), 2 down" in game.sees("Marcus")
    assert "One of a squad" in game.sees("Marcus")


def test_a_battle_turns_informal_in_mid_attack_and_keeps_its_tally(game):
    begin(game, Legionary_1=3)
    Page(game).press("Play the NPCs")
    game.do(c.Set(informal=True, force=True))
    Page(game).press("Legionaries:").press("Take the losses", down=3, gone=8)
    for who in (None, "Marcus"):
        assert "Foes 2 standing, 3 down, 8 gone" in game.sees(who)
    game.do(c.Set(informal=False))
    assert "Foes 2 standing, 3 down, 8 gone" in game.sees()


def test_conditions_say_what_they_do_and_when_they_end(game):
    game.start()
    for name in ("Marcus", "Jan"):
        game.edit(name, lay=ActiveCondition("Prone", turns=1))
    meaning = "−2 dice to hit. −2 dice to dodge."
    assert game.sees().count(f"Prone through this round. {meaning}") == 2
    assert f"Prone through this round. {meaning}" in game.sees("Livia")
    assert f"Jan unhurt Prone . {meaning}" in game.sees("Livia")


def test_squads_and_tallies_tell_no_secret(game):
    def play(witness, secret):
        begin(game, Marcus=3)
        game.do(c.Set(hold=True))
        game.do(c.Losses(target=game["Legionary 1"].id, down=4 * secret, hurt=1))
        if secret:
            game.post("join/", **game.roster({"Legionary": 4}, hidden=["Legionary"]))
            game.do(c.Losses(target=game["Legionary H1"].id, down=1, gone=1))
            game.do(c.SquadOrder(by=game["Legionary 1"].id, to="flee"))
            game.edit("Legionary 7", passes_as_mortal=True, shown_name="Legionary 7")
            game.do(c.Edit(target=game["Legionary 7"].id, name="Cassius"))

    compare(game, play)
