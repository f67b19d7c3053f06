"""Each kind of action, reached through the pages: from the laptop, and from the player's phone."""

import pytest
from django.db import transaction
from playwright.sync_api import expect

from benchmarks.browsing import press
from combat.engine.model import commands as c
from tests.browser.table import attack, cards, click, log, roll, unfold


class Seat:
    """Where one character is played: the Storyteller's laptop, or their own phone."""

    def __init__(self, table, name, on_phone):
        self.table, self.name, self.on_phone = table, name, on_phone
        self.page = table.seat(name) if on_phone else table.laptop
        self.cards = cards(self.page)

    @property
    def fighter(self):
        return self.table.fighter(self.name)

    def again(self):
        """A fresh turn."""
        self.table.arrange(c.Grant(target=self.fighter.id))
        expect(self.cards).to_contain_text("Extra action")

    def options(self):
        unfold(self.cards, "Weapon" if self.on_phone else "Aim")
        return self.cards

    def other(self, action):
        if not self.on_phone:
            unfold(self.cards, "Other actions")
        click(self.cards, action)

    def spend(self, on):
        if not self.cards.get_by_role("button", name=on).is_visible():
            unfold(self.cards, "Blood")
        click(self.cards, on)

    def gear(self, label):
        click(self.page if self.on_phone else self.table.card_of(self.name), label)


@pytest.fixture(params=["laptop", "phone"])
def play(request, table):
    return lambda name: Seat(table, name, on_phone=request.param == "phone")


def test_celerity_blood_willpower_and_a_staking_in_the_players_words(table, play):
    laptop = table.rome().start()
    table.edit("Legionary 1", dodges="never", armor="")
    table.edit("Livia", track="B")
    livia = play("Livia")
    row = livia.cards if livia.on_phone else laptop.locator(".initiative li", has_text="Livia")
    click(row, "Celerity: 1 blood")
    click(row, "Trade an action")
    expect(row).to_contain_text("= 11 dice")
    table.arrange(c.RollInitiative(rolls={livia.fighter.id: 11}, rest="all"))
    expect(laptop.locator(".passes")).to_contain_text("Livia")
    livia.spend("Heal")
    livia.spend("Str +1")
    assert (livia.fighter.track, livia.fighter.blood, livia.fighter.dots("strength")) == ("", 12, 3)

    livia.options().get_by_label("Weapon").select_option("Stake")
    livia.cards.get_by_label("Aim").select_option("stake")
    livia.cards.get_by_label("Description").fill("up under the ribs")
    attack(livia.page, "Legionary 1")
    livia.cards.get_by_label("Willpower").check()
    roll(livia.page, "To hit", "4", dice=7)
    roll(livia.page, "Damage", "3", dice=7)
    expect(log(laptop)).to_contain_text("(aim: stake)")
    expect(log(laptop)).to_contain_text("up under the ribs")
    assert (livia.fighter.weapon, livia.fighter.willpower) == ("Stake", 5)
    assert table.fighter("Legionary 1").track == "LLL"


def test_gear_the_net_the_flames_drinking_and_an_action_in_free_text(table, play):
    laptop = table.rome().start("Brennus")
    table.edit("Brennus", add=["netted", "burning"], blood=5)
    brennus = play("Brennus")
    page = brennus.page
    expect(brennus.cards.get_by_role("button", name="Escape the net")).to_be_visible()
    brennus.options().get_by_label("Split: keep").check()
    click(page, "Escape the net")
    click(page, "Failure")
    assert brennus.fighter.turn.dodging == "half"
    brennus.again()
    click(page, "Put out the flames")
    assert brennus.fighter.built_in_conditions == []

    brennus.again()
    brennus.gear("Drop Spear")
    brennus.gear("Draw Net")
    brennus.gear("Put away Net")
    click(page, "Pick up Spear")
    assert (brennus.fighter.weapon, brennus.fighter.carried) == ("Spear", ["Net"])

    brennus.again()
    brennus.cards.get_by_role("radio", name="Legionary 5").check()
    brennus.other("Feed…")
    page.get_by_label("Points").select_option("2")
    click(page, "Feed on Legionary 5")
    assert brennus.fighter.blood == 7

    brennus.again()
    brennus.other("Other…")
    page.get_by_label("What is it?").fill("hurls the milestone")
    page.get_by_label("At whom").select_option(label="Legionary 2")
    for place, trait in enumerate(["strength", "brawl"]):
        page.locator("[name=traits]").nth(place).select_option(trait)
    click(page, "Do it")
    expect(brennus.cards.get_by_label("Specialty (The arena)")).to_be_checked()
    roll(page, "Roll", "234567809", dice=8)
    expect(log(laptop)).to_contain_text("hurls the milestone")
    expect(log(laptop).locator(".dice").first.locator("i")).to_have_count(9)


def test_riding_splitting_waiting_and_each_way_to_dodge(table, play):
    laptop = table.rome().start("Legionary 1", "Marcus")
    marcus = play("Marcus")
    page = marcus.page
    attack(laptop, "Marcus")
    roll(laptop, "To hit", "1")
    click(page, "Split 3 dice" if marcus.on_phone else "Split with own dice")
    roll(page, "Dodge", "1", dice=3)
    expect(marcus.cards).to_contain_text("Half an action")
    marcus.other("Wait")
    expect(table.row("Marcus")).to_contain_text("waiting")

    table.edit("Marcus", add=["mounted"])
    marcus.again()
    click(page, "Ride at spears (8)")
    expect(marcus.cards).to_contain_text("difficulty 8")
    roll(page, "Ride", "1", dice=5)
    marcus.again()
    marcus.options().get_by_label("Split with").select_option("ride")
    attack(page, "Legionary 2")
    roll(page, "Ride", "1", dice=2)
    roll(page, "To hit", "2", dice=1)
    marcus.again()
    marcus.options().get_by_label("Split with").select_option("dodge")
    marcus.other("Guard")
    assert marcus.fighter.turn.dodging == "whole"


def test_several_actions_a_gun_at_close_range_and_dodges_kept_under_the_forum_rules(table, play):
    laptop = table.city().start("Damien", "William")
    damien = play("Damien")
    page = damien.page
    damien.options().get_by_label("Actions").select_option("2")
    damien.cards.get_by_label("Close range").check()
    expect(damien.cards.locator(".forecast")).to_contain_text("4 dice, difficulty 4")
    damien.cards.get_by_label("Aim").select_option("head")
    attack(page, "William")
    roll(page, "To hit", "1", dice=4)
    click(laptop, "Take the hit")
    roll(page, "Damage", "0", dice=6)
    expect(damien.cards).to_contain_text("Action 2 of 2")
    damien.other("Guard")
    expect(table.row("Damien")).to_contain_text("1 dodge kept")
    attack(laptop, "Damien")
    roll(laptop, "To hit", "1")
    expect(damien.cards).to_contain_text("2 dice, and it uses one of the actions you kept")


def test_acting_for_a_phone_shows_odds_that_follow_the_fight_and_move_no_button(table):
    table.rome().seat("Marcus")
    laptop, waiting = table.start("Marcus"), []
    forecast, button = cards(laptop).locator(".forecast"), cards(laptop).locator("[value=attack]")
    laptop.route("**/forecast/*", lambda route: waiting.append(route), times=1)
    with laptop.expect_request("**/forecast/*"):
        laptop.keyboard.press("f")
    place = button.bounding_box()["y"]
    waiting.pop().continue_()
    expect(forecast).to_contain_text("to hit")
    assert button.bounding_box()["y"] == pytest.approx(place, abs=2)

    expect(forecast).not_to_contain_text("wounds")
    unfold(forecast, "to hit")
    place = button.bounding_box()["y"]
    laptop.route("**/forecast/*", lambda route: waiting.append(route))
    with laptop.expect_request("**/forecast/*"):
        table.edit("Marcus", track="LLL")
    assert button.bounding_box()["y"] == pytest.approx(place, abs=2)
    laptop.unroute("**/forecast/*")
    expect(forecast).to_contain_text("wounds 1")
    expect(forecast.locator("table")).to_be_visible()
    # A step within the same second leaves the card itself as it was.
    then = table.encounter.lines.latest("pk").created_at
    with transaction.atomic():
        table.edit("Marcus", track="LLLLL")
        table.encounter.lines.update(created_at=then)
    expect(forecast).to_contain_text("wounds 2")
    button.click()
    expect(log(laptop)).to_contain_text("Marcus attacks")


def test_a_torch_burns_a_net_entangles_and_a_pilum_ruins_a_shield(table):
    laptop = table.rome().start("Brennus", "Legionary 1", "Marcus")
    table.edit("Legionary 2", dodges="never")
    table.caught_up().get_by_label("Weapon").select_option("Net")
    attack(laptop, "Legionary 2")
    roll(laptop, "To hit", "1")
    roll(laptop, "Damage", "0")
    roll(laptop, "Soak", "2")
    expect(table.row("Legionary 2")).to_contain_text("netted")

    laptop.get_by_label("Weapon").select_option("Pilum")
    attack(laptop, "Brennus")
    roll(laptop, "To hit", "1")
    press(laptop, "Shift+D")
    roll(laptop, "Dodge", "1")
    expect(table.row("Brennus")).not_to_contain_text("German Shield")

    card = table.edit_form_of("Marcus")
    card.get_by_label("Weapon").select_option("Torch")
    click(card, "Save")
    attack(laptop, "Legionary 2")
    roll(laptop, "To hit", "1")
    roll(laptop, "Damage", "0", dice=2)
    table.arrange(c.StopRound())
    table.arrange(c.Publish())
    table.arrange(c.StopRound())
    roll(laptop, "Burning", "7", dice=1)
    assert table.fighter("Legionary 2").track == "A"
    press(laptop, "u")
    assert table.fighter("Legionary 2").track == ""
    expect(table.row("Legionary 2")).to_contain_text("burning")


def test_informal_combat_collects_actions_calls_rolls_and_writes_consequences(table):
    laptop = table.rome().laptop
    laptop.goto(f"/fights/{table.encounter.pk}/")
    click(laptop, "Start it informal")
    phone = table.seat("Livia")
    laptop.get_by_label("Your question").fill("The villa burns. What now?")
    click(laptop, "Ask the players")
    phone.get_by_label("The villa burns.").fill("I go back for the child")
    click(phone, "Declare")
    expect(table.row("Livia")).to_contain_text("I go back for the child")
    laptop.get_by_label("The villa burns.").first.fill("Holds the gate")
    press(laptop, "Enter")
    expect(table.row("Marcus")).to_contain_text("Holds the gate")
    for _ in "Brennus", "Tanit":
        click(cards(laptop).locator(".wanted").first, "Skip")

    call = table.dialog("c")
    for name in "Marcus", "Brennus", "Tanit":
        call.get_by_label(name).uncheck()
    call.locator("[name=traits]").first.select_option("courage")
    call.get_by_label("Difficulty").fill("7")
    click(call, "Call for it")
    roll(phone, "Roll", "167", dice=3)
    noted = table.dialog("o")
    noted.locator("[name=target]").select_option(label="Livia")
    noted.get_by_label("Trait").select_option("humanity")
    noted.get_by_label("Loses").check()
    click(noted, "Note it")
    laptop.get_by_label("Tell round 1").fill("The roof falls in.")
    press(laptop, "Control+Enter")
    expect(phone.locator(".told")).to_contain_text("The roof falls in.")

    click(laptop, "Turn formal")
    expect(phone.locator("h1")).to_have_text("Initiative")
    press(laptop, "Shift+I")
    expect(phone.locator("h1")).to_have_text("Informal combat")
    click(laptop, "Publish and close")
    assert table.campaign.characters.get(name="Livia").traits["humanity"] == 6
