"""Standing orders: rolling, dodging, and a silent player's turn."""

import pytest

from combat import archive
from combat.engine.model import commands as c
from combat.models import Encounter
from tests.by_post.conftest import HOUR
from tests.factories import UserFactory
from tests.site.forms import untouched
from tests.web.game import words


@pytest.mark.parametrize("rules", ["game", "forum"])
def test_one_post_finishes_an_attack_on_an_npc_with_a_standing_dodge(request, rules):
    game = request.getfixturevalue(rules)
    game.orders("Marcus", roll="on")
    game.start()
    game.edit("Jan", dodges="always")
    game.order(Marcus=9, Livia=5, Jan=1)
    game.faces = [10] * 7 + [2] * 4
    game.attack("Marcus", "Jan", "Marcus", willpower=True)
    assert (game.fight.action, game.queue[0], game["Marcus"].willpower) == (None, "Livia", 4)
    # With a club and no Dodge, his best defense is a parry where the rules have one.
    defense = "Jan rolls to parry" if game.fight.sheet.block_and_parry else "Jan rolls to dodge"
    assert all(step in game.sees() for step in (defense, "Marcus rolls damage", "to soak"))
    game.back()
    assert (game.queue[0], game["Jan"].track, game["Marcus"].willpower) == ("Marcus", "", 5)


@pytest.mark.parametrize(
    ("order", "before_acting", "after_acting"),
    [
        ("never", None, None),
        ("free", None, None),
        ("half", "splitting this round's action", None),
        ("this_round", "giving up this round's action", None),
        ("always", "giving up this round's action", "on borrowed time"),
    ],
)
def test_being_attacked_needs_no_visit_and_keeps_within_the_limit(game, order, before_acting, after_acting):
    game.orders("Marcus", roll="on", dodge=order)
    game.orders("Livia", roll="on", dodge=order)
    game.start(Legionary=1)
    game.order(Livia=4, Jan=3, Legionary=2, Marcus=1)
    game.passes("Livia")
    for by, target, price in (("Jan", "Marcus", before_acting), ("Legionary", "Livia", after_acting)):
        game.attack(by, target)
        assert (game.fight.action, game.fight.prompts) == (None, [])
        dodged = [line for line in game.sees().split(".") if f"{target} dodges" in line]
        assert [price in line for line in dodged] == ([True] if price else [])
    assert game["Livia"].owes_action == (order == "always")


def test_a_dodge_already_paid_for_is_free(game):
    game.orders("Marcus", dodge="free")
    game.start()
    game.order(Marcus=3, Jan=2)
    game.do(c.Defer(by=game["Marcus"].id, to="dodge"))
    game.attack("Jan", "Marcus")
    assert (game.prompt.kind, game.prompt.who) == ("dodge", game["Marcus"].id)


def test_initiative_goes_with_the_storytellers_unless_celerity_comes_first(game):
    for who in game.phones:
        game.orders(who, roll="on")
    game.start()
    game.do(c.RollInitiative(rest="npcs"))
    assert [game.fight.fighters[prompt.who].name for prompt in game.fight.prompts] == ["Livia"]
    game.back()
    assert len(game.fight.prompts) == 3


def test_orders_end_with_the_seat_and_a_reopened_roll_waits(game):
    game.orders("Marcus", roll="on")
    game.start()
    game.order(Marcus=3)
    game.face = 2
    game.attack("Marcus", "Jan")
    game.back(step=1)
    game.do(c.Note(text="Roll it yourself."))
    assert game.prompt.kind == "to_hit"
    game.do(c.Cancel(prompt=game.prompt.id))
    game.sheets["Marcus"].seat.delete()
    game.do(c.CallRoll(who=[game["Marcus"].id], traits=["wits"]))
    assert game.prompt.kind == "feat"


def test_the_page_offers_only_limits_that_the_rules_have_and_refuses_others(game, forum):
    assert "half my action" in words(game.get("by-post/", "Marcus"))
    assert "half my action" not in words(forum.get("by-post/", "Marcus"))
    refused = game.sets("Marcus", "orders", dodge="sideways", silent="wait")
    assert refused.status_code == 422 and "sideways is not one of" in refused.text
    assert game.sets("Marcus", "mail", email="marcus@example.org").status_code == 422


def test_orders_and_the_hours_go_through_the_campaign_file(game):
    game.set_up(silent_hours=48)
    game.orders("Marcus", roll="on", dodge="always", silent="guard")
    text = archive.export(game.campaign)
    copy = archive.restore(archive.read(text), UserFactory())
    assert copy.silent_hours == 48
    assert copy.characters.get(name="Marcus").orders == {"roll": True, "dodge": "always", "silent": "guard"}
    with pytest.raises(archive.BadArchive, match="flee"):
        archive.read(text.replace(b'"guard"', b'"flee"'))


def silent_marcus(game, order, **roster):
    game.set_up(silent_hours=24)
    game.orders("Marcus", silent=order)
    game.start(**roster)
    game.order(Marcus=7, Livia=5, Jan=4, Legionary=10)
    game.work()


@pytest.mark.parametrize(
    ("order", "done"),
    [("attack", "Marcus rolls damage"), ("guard", "Marcus stands ready to dodge"), ("pass", "Marcus passes")],
)
def test_a_silent_players_turn_is_taken_when_the_time_is_up_and_an_undo_stands(game, order, done):
    silent_marcus(game, order)
    game.work(24 * HOUR - 1)
    assert game.queue[0] == "Marcus"
    game.work(1)
    assert game.queue[0] == "Livia"
    assert done in game.sees("Livia") and "after 24 hours of silence" in game.sees("Livia")
    game.do(c.StopRound())
    assert "standing orders" not in game.draft()
    game.back()
    game.settle()
    game.back()
    game.work(60)
    game.work(100 * HOUR)
    assert game.queue[0] == "Marcus"


def test_without_an_order_or_without_a_time_the_fight_waits(game):
    silent_marcus(game, "wait")
    game.work(100 * HOUR)
    game.set_up()
    game.orders("Marcus", silent="pass")
    game.work()
    game.work(100 * HOUR)
    assert game.queue[0] == "Marcus"


def test_the_clock_starts_again_with_an_answer_a_new_order_and_the_servers_start(game):
    silent_marcus(game, "wait")
    game.work(30 * HOUR)
    game.orders("Marcus", silent="pass")
    game.work()
    game.work(23 * HOUR)
    game.attack("Marcus", "Jan", "Marcus")
    game.work()
    game.work(23 * HOUR)
    woke = game.clock + 50 * HOUR
    game.work(50 * HOUR, awake_since=woke)
    assert game.prompt.kind == "to_hit"
    game.work(HOUR, awake_since=woke)
    assert (game.fight.action, game.queue[0]) == (None, "Livia")


def test_a_silent_player_never_strikes_at_a_hidden_foe_and_never_borrows(game):
    silent_marcus(game, "attack", Legionary=1, hidden=["Legionary"])
    game.faces = [2] * 7
    game.work(24 * HOUR)
    assert game["Marcus"].last_target == game["Jan"].id
    game.attack("Legionary", "Marcus")
    assert game.prompt.kind == "defend"
    game.work()
    game.work(24 * HOUR)
    assert game.fight.action is None and not game["Marcus"].owes_action


def test_a_fault_in_one_fight_stops_no_other(game, forum, caplog):
    silent_marcus(game, "pass")
    silent_marcus(forum, "pass")
    Encounter.objects.get(pk=game.encounter.pk).steps.update(state="{}")
    forum.work(24 * HOUR)
    assert forum.queue[0] == "Livia" and "could not be followed" in caplog.text


@pytest.mark.parametrize("button", [{}, {"do": "feed"}, {"do": "stop_mail"}])
def test_any_button_saves_all_that_was_entered_on_the_page(game, button):
    typed = {"dodge": "never", "roll": "on", "discord_id": "1" * 18}
    game.post("by-post/", "Marcus", **untouched(game.get("by-post/", "Marcus")) | typed | button)
    marcus = game.campaign.characters.get(name="Marcus")
    assert (marcus.orders["dodge"], marcus.orders["roll"]) == ("never", True)
    assert marcus.seat.follower.discord_id == "1" * 18
