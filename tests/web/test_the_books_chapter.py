"""Guns, position, defenses, hazards, running away and declaring, as the pages offer them."""

import json
import re

import pytest

from combat.by_post import waits
from combat.engine import standing_orders
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.visibility import view
from combat.services.snapshot import snapshot_of
from tests.web.game import Game, words
from tests.web.pressing import Page


def armed(game, name="Jan", gun="SMG", **others):
    game.start(**others)

    item = snapshot_of(game.campaign.pk, game.campaign.change_mark).items[gun]
    game.edit(name, weapon=gun, items=[item], traits={"firearms": 3})
    game.order(**{name: 10})
    return game


def offered(page, field):
    inputs = re.findall(rf'<input[^>]*name="{field}"[^>]*>', page.html)
    return [re.search(r'value="(\w+)"', each)[1] for each in inputs if "disabled" not in each]


def forecast(page, **changes):
    fields = page.red.form.fields | {"do": "attack"} | changes
    return words(page.game.client(page.who).get(page.game.url("forecast/", page.who), fields))


@pytest.mark.parametrize(("name", "who"), [("Jan", None), ("Marcus", "Marcus")])
def test_a_gun_offers_its_ways_of_firing_and_counts_its_rounds(forum, name, who):
    page = Page(armed(forum, name), who)
    assert offered(page, "fire") == ["single", "burst", "auto", "spray"]
    assert "30 of 30 rounds" in page.words
    page.press(page.red, fire="burst")
    assert forum[name].fired == {"SMG": 3}


def test_a_pistol_has_rounds_and_no_burst(forum):
    page = Page(armed(forum, gun="Light Pistol"))
    assert offered(page, "fire") == []
    assert "17 of 17 rounds" in page.words


@pytest.mark.parametrize(("name", "who"), [("Jan", None), ("Marcus", "Marcus")])
def test_an_empty_guns_red_button_reloads_it(forum, name, who):
    page = Page(armed(forum, name), who)
    page.press(page.red, fire="auto")
    forum.do(c.Cancel(prompt=forum.prompt.id)) if who else forum.do(c.StopRound(force=True))
    forum.next_round()
    page = Page(forum, who)
    assert page.red.label.startswith("Reload")
    assert "is empty" in page.words
    if who:
        orders = standing_orders.StandingOrders(silent="attack")
        known = view.project(forum.fight, forum[name].id)
        assert standing_orders.for_the_silent(known, forum[name].id, orders)[0].what == "Reload"
    page.press(page.red)
    assert not forum[name].fired.get("SMG")


def test_a_spray_takes_its_targets_in_the_order_picked_and_never_a_hidden_one(forum):
    page = Page(armed(forum, "Marcus", Legionary=1, hidden=["Legionary"]), "Marcus")
    lurker = next(each.id for each in forum.fight.present if each.hidden)
    jan, livia = forum["Jan"].id, forum["Livia"].id

    def spray(*targets):
        fields = page.red.form.fields | {"do": "attack", "fire": "spray", "sprayed": " ".join(targets)}
        return words(forum.post("act/", "Marcus", **fields))

    assert "Pick two or more targets" in spray(jan)
    assert spray(jan, lurker) == spray(jan, "nobody")
    assert forum.fight.action is None
    spray(livia, jan)
    assert [forum.fight.action.target, *forum.fight.action.waiting] == [livia, jan]


def test_a_sprays_odds_are_of_the_targets_share(forum):
    page = Page(armed(forum))
    marcus, livia = forum["Marcus"].id, forum["Livia"].id

    def levels(**fields):
        return float(re.search(r"No dodge \S+ \S+ (\S+)", forecast(page, target=marcus, **fields))[1])

    assert 0 < levels(fire="spray", sprayed=f"{marcus} {livia}") < levels(fire="auto")


def test_cover_range_and_position_are_in_the_working_and_are_remembered(forum):
    page = Page(armed(forum))
    target = page.red.form.fields["target"][0]
    page = page.press("Superior").press("Light")
    assert [each.name for each in forum.fight.fighters[target].shown_conditions] == ["Light Cover"]
    working = forecast(page, range="long", position="rear", fire="single")
    for term in ("rear 2", "+2 difficulty (long range)", "+1 difficulty (Light Cover)"):
        assert term in working
    page.press(page.red, range="long", position="rear")
    forum.do(c.StopRound(force=True))
    forum.next_round()
    page = Page(forum)
    assert (page.red.form.fields["range"], page.red.form.fields["position"]) == (["long"], ["rear"])
    page.press("None")
    assert not forum.fight.fighters[target].shown_conditions


def test_a_phone_cannot_set_cover(forum):
    armed(forum, "Marcus")
    answer = forum.post(
        "act/", "Marcus", edit=json.dumps({"lay": {"name": "Good Cover"}}), target=forum["Marcus"].id
    )
    assert "Only the Storyteller" in words(answer)


def test_outnumbered_is_set_and_lowered_from_the_fighters_card(forum):
    armed(forum)
    for label, harder in (("By 3", 3), ("By 1", 1)):
        page = Page(forum, path=f"dialog/fighter/?who={forum['Jan'].id}").press(label)
        assert f"+{harder} difficulty (Outnumbered)" in page.words
        assert "dice on every action" not in page.words


def test_defenses_are_offered_best_first_and_the_roll_is_named(forum):
    forum.start()
    forum.order(Jan=10)
    forum.attack("Jan", "Marcus")
    page = Page(forum, "Marcus")
    choices = [each.attrs["value"] for each in page.buttons if each.attrs.get("name") == "choice"]
    assert choices == ["parry", "dodge", "block", "none"]
    assert page.find("Parry").label.startswith("Parry P 7 dice, and you lose this round's action")
    page = page.press("Parry")
    assert re.search(r"<h3>\s*Parry", page.html)
    assert "Parry" in forum.sees("table")


def test_healing_asks_for_a_roll_unless_they_rest(db, monkeypatch):
    game = Game(monkeypatch, "v20")
    game.start()
    game.edit("Marcus", track="LL")
    game.edit("Livia", track="L")
    game.order(Marcus=10)
    assert "own turn" in words(game.send(c.Spend(by=game["Livia"].id, on="heal", rests=True), "Livia"))
    assert "A failure wastes the blood" in Page(game, "Marcus").press("Heal").words
    game.back()
    Page(game, "Marcus").press("Rest and heal")
    assert (game["Marcus"].track, game.fight.prompts) == ("L", [])
    assert "Marcus" not in game.queue


@pytest.mark.parametrize(
    ("hazard", "fields", "harm"),
    [
        ("Fire", {"soak_difficulty": 5, "levels": 2}, ("fire", "aggravated", 2, 0, 5, False)),
        ("Sun", {}, ("sunlight", "aggravated", 1, 0, 3, False)),
        ("A fall", {"feet": 39}, ("a fall", "bashing", 0, 3, 6, False)),
        ("A fall", {"feet": 250}, ("a fall", "lethal", 0, 10, 6, True)),
    ],
)
def test_the_harm_dialog_deals_the_books_hazards(forum, hazard, fields, harm):
    forum.start()
    forum.edit("Marcus", traits={"fortitude": 1})
    Page(forum, path=f"dialog/harm/?who={forum['Marcus'].id}").press(hazard).press("Deal it", **fields)
    dealt = forum.fight.actions[0].harm
    assert dealt.target == forum["Marcus"].id
    assert (
        dealt.source,
        dealt.type,
        dealt.levels,
        dealt.dice,
        dealt.soak_difficulty,
        dealt.half_armor,
    ) == harm


@pytest.mark.parametrize("who", [None, "Marcus"])
def test_one_tap_gives_chase_after_the_rounds_last_action(forum, who):
    forum.start()
    forum.order(Marcus=10, Livia=9)
    forum.passes("Marcus", "Livia")
    forum.do(c.Use(by=forum["Jan"].id, what="Flee"))
    assert forum.fight.phase == "synopsis"
    Page(forum, who).press("Give Chase")
    forum.face = 2
    forum.answer(3, "Marcus")
    assert not forum["Jan"].has("Running")
    assert "Give Chase:" not in forum.sees()


def test_a_tap_keeps_a_bolting_horse(game):
    game.start()
    game.edit("Jan", lay=ActiveCondition("Bolting"))
    assert "Keep in the fight" not in game.sees("Marcus")
    Page(game).press("Keep in the fight")
    game.next_round()
    assert not game["Jan"].gone


@pytest.fixture
def declaring(db, monkeypatch):
    """From the slowest: two Legionaries, Livia, Jan, Marcus."""
    game = Game(monkeypatch, "forum", house_rules={"declaration": "slowest_first"})
    game.start(Legionary=2)
    game.order(Marcus=10, Jan=10, Livia=7, Legionary_1=2)
    assert game.queue == ["Marcus", "Jan", "Livia", "Legionary 1", "Legionary 2"]
    return game


def test_everyone_declares_in_order_and_hears_those_before(declaring):
    game = declaring
    page = Page(game)
    assert "Legionary 2 Declaring" in page.words
    assert page.red.label.startswith("Declare: attack")
    assert "declares first" not in page.words
    assert Page(game, "Livia").red is None
    assert "Legionary 2 declares" in game.sees("table")
    page.press("Declare for the NPCs")

    assert "not your turn" in words(game.send(c.Pass(by=game["Marcus"].id), "Marcus"))
    table = view.for_table(game.fight)
    assert [each.words for each in waits.asked_of(table, shared=True).values()] == [
        "Livia is to declare an action."
    ]
    phone = Page(game, "Livia")
    assert "Declare your action" in phone.words
    assert len(re.findall(r"<li>Legionary \d declares an attack on \w+.</li>", phone.html)) == 2
    assert "for a success" in phone.words
    phone = phone.press(phone.red)
    assert "Declared Attack" in phone.words
    assert "Only the Storyteller" in words(game.send(c.Ready(by=game["Livia"].id), "Livia"))

    Page(game).press("Declare for the NPCs")
    phone = Page(game, "Marcus")
    phone.press(phone.red)
    assert (game.prompt.kind, game.prompt.who) == ("to_hit", game["Marcus"].id)


def test_defending_after_declaring_asks_to_abort(declaring):
    game = declaring
    Page(game).press("Declare for the NPCs")
    game.attack("Livia", "Jan", "Livia")
    game.attack("Jan", "Livia")
    game.do(c.Pass(by=game["Marcus"].id), "Marcus")
    phone = Page(game, "Livia")
    assert "if you abort it with Willpower" in phone.find("Dodge").label
    phone = phone.press("Dodge")
    assert "Abort to defend" in phone.words
    assert "Abort" in game.sees("table")
    phone.press(phone.red, willpower="true")
    assert game.prompt.kind == "dodge"


@pytest.mark.parametrize("hold", [False, True])
def test_a_phone_says_that_a_held_damage_roll_may_be_trimmed(game, hold):
    game.start()
    game.order(Marcus=9)
    game.attack("Marcus", "Jan", hold=hold)
    game.answer(3, "Marcus")
    assert game.prompt.kind == "damage"
    assert ("this roll may be trimmed" in game.sees("Marcus")) == hold
    assert "may be trimmed" not in game.sees()


def test_one_ordered_to_attack_an_ally_has_that_target_in_view_and_no_horse_to_send(forum):
    forum.start(Legionary=2)
    forum.order(Jan=10, Marcus=2)
    forum.edit("Jan", horse=forum["Legionary 2"].id)
    assert "Legionary 2 attacks" in forum.sees()
    victim = forum["Legionary 1"].id
    forum.edit("Jan", lay=ActiveCondition("Commanded", order="attack", victim=victim))
    card = forum.get().text.partition('id="turn-')[2]
    assert "Legionary 2 attacks" not in words(forum.get())
    assert card.index(f'value="{victim}"') < card.index("<details")


def test_a_zombie_whose_maker_is_down_still_shows_its_pool(forum):
    forum.sheets["Marcus"].traits |= {"bone_path": 3, "occult": 3}
    forum.sheets["Marcus"].save()
    forum.start()
    forum.order(Marcus=10, Jan=2, Livia=1)
    forum.do(c.Use(by=forum["Marcus"].id, what="Shambling Hordes"))
    forum.answer(1)
    forum.edit("Marcus", track="LLLLLLL")
    for _ in range(2):
        forum.do(c.Pass(by=forum.fight.current.who))
    assert "Dexterity 2 + Brawl 2" in forum.sees("Marcus")
