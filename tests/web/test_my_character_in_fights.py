"""In a fight, a player's own sheet shows the fight's figures, and what they do from it is a step."""

import html
import re

from combat.engine.model import commands as c
from tests.web.game import words


def do(game, what, **fields):
    return game.post("character/", "Marcus", **{"do": what, "difficulty": 6, "points": 1} | fields)


def test_a_roll_goes_into_the_fights_log_once_and_leaves_nobody_waiting(game):
    game.start()
    game.order(Marcus=3)
    for _ in range(2):
        assert do(game, "roll", traits=["wits", "alertness"], willpower="on", key="k").url == game.url(
            "", "Marcus"
        )
    assert game.sees().count("Marcus rolls Wits + Alertness") == 1
    assert (game.fight.prompts, game["Marcus"].willpower, game.queue[0]) == ([], 4, "Marcus")


def test_a_refused_roll_leaves_no_step(game):
    game.start()
    before = game.fight
    assert "faces for 3 dice" in words(do(game, "roll", traits="wits", dice="7 7 7 7"))
    assert game.fight == before


def test_healing_keeps_to_the_rounds_limit_and_hunting_waits(game):
    game.start()
    game.edit("Marcus", track="LLL")
    do(game, "heal", points=2)
    assert game["Marcus"].track == "L"
    assert "a round" in words(do(game, "heal"))
    assert "You are in a fight" in words(do(game, "hunt", traits="wits"))


def test_a_held_wound_does_not_show_on_the_sheet(game):
    def page():
        return re.sub(r'value="[\w-]{20,}"|"X-CSRFToken": "\w+"', "", game.get("character/", "Marcus").text)

    game.start()
    before = page()
    game.do(c.Wound(target=game["Marcus"].id, type="lethal", levels=4, hold=True))
    assert game.fight.waiting and page() == before


def test_standing_orders_leave_an_own_roll_its_real_dice_and_a_guessed_name_stays(game):
    game.post("by-post/", "Marcus", do="orders", roll="on", dodge="ask", silent="wait")
    game.start()
    game.edit("Jan", shown_name="The stranger")
    do(game, "roll", traits="wits", dice="2 3 9", willpower="on", purpose="Is that Jan?")
    assert "Marcus rolls Wits: 2 successes" in game.sees() and game["Marcus"].willpower == 4
    assert "Marcus rolls unasked. Is that Jan?" in game.sees()


def watcher(game):
    """Asks as the page that is open now would."""
    address = html.unescape(re.search(r'id="now" hx-get="([^"]+)"', game.get("character/", "Marcus").text)[1])
    return lambda: game.client("Marcus").get(address, headers={"HX-Request": "true"})


def test_an_open_sheet_follows_the_fight_but_not_its_secrets(game):
    before_the_fight = watcher(game)
    game.start()
    assert before_the_fight()["HX-Redirect"] == game.url("character/", "Marcus")
    game.order(Livia=3, Jan=2, Marcus=1)
    ask = watcher(game)
    game.do(c.Wound(target=game["Marcus"].id, type="lethal", levels=4, hold=True))
    assert ask().status_code == 204 and "HX-Redirect" not in ask()
    game.passes("Livia", "Jan")
    assert "Your turn · Back to the fight" in words(ask()) and "Unhurt" in words(ask())


def test_under_a_held_wound_the_pool_is_the_one_they_know_and_the_roll_does_not_vanish(game):
    game.start()
    game.do(c.Wound(target=game["Marcus"].id, type="lethal", levels=4, hold=True))
    url, fields = game.url("character/", "Marcus"), {"traits": "wits", "difficulty": 6}
    assert "Wits 3 = 3 dice" in game.client("Marcus").get(url, fields, headers={"HX-Request": "true"}).text
    do(game, "roll", traits="wits", dice="7 7 7")
    assert "Marcus rolls Wits: 3 successes" in game.sees("Marcus")


def test_extra_dice_that_a_player_adds_are_not_called_the_storytellers(game):
    game.start()
    do(game, "roll", traits="wits", bonus=2, dice="7 7 7 2 2")
    assert "Wits 3 + extra dice 2 = 5 dice" in game.sees()
