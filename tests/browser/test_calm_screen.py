"""The Storyteller's turn shows what it needs, and the rest is a key or a click away."""

from playwright.sync_api import expect

from benchmarks.browsing import press, tap
from combat.engine.model import commands as c
from tests.browser.table import attack, cards, click, log, roll, unfold


def test_a_switch_shows_only_while_on_and_keys_reach_into_menus_and_folds(table, assert_accessible):
    laptop = table.rome().start("Marcus", "Livia", "Tanit")
    held = laptop.get_by_role("button", name="Turn off: Results held")
    expect(laptop.get_by_role("button", name="Hold results")).to_have_count(0)
    unfold(laptop, "Switches")
    assert_accessible(laptop)
    click(laptop, "Hold results")
    expect(laptop.locator(".menu[open]")).to_have_count(0)
    tap(held)
    expect(held).to_have_count(0)
    press(laptop, "h", "g", "z")
    expect(held).to_be_visible()
    expect(table.row("Livia")).to_contain_text("waiting")
    press(laptop, "x")
    expect(laptop.get_by_label("Split: keep half")).to_be_visible()
    expect(laptop.locator(".forecast")).to_contain_text("halved")

    # No key acts for a player who is on a phone, until F opens their card.
    table.seat("Tanit")
    expect(laptop.locator(".on-a-phone")).to_be_visible()
    press(laptop, "g")
    expect(table.row("Tanit")).to_have_attribute("aria-current", "true")


def test_odds_are_one_figure_and_their_table_stays_as_it_was_set(table):
    laptop = table.rome().start("Marcus", "Livia")
    odds = laptop.locator("table.odds")
    expect(odds).to_be_hidden()
    unfold(laptop, "to hit")
    press(laptop, "x")
    expect(laptop.locator(".forecast")).to_contain_text("halved")
    expect(odds).to_be_visible()
    press(laptop, "n")
    expect(odds).to_be_visible()


def test_initiative_and_older_dice_are_folded(table):
    laptop = table.rome().start()
    press(laptop, "Enter")
    expect(log(laptop).locator(".dice:visible")).to_have_count(0)
    unfold(log(laptop), "Initiative")
    expect(log(laptop).locator(".dice:visible")).to_have_count(10)
    unfold(log(laptop), "Initiative")
    for name in "Marcus", "Livia":
        table.arrange(c.CallRoll(who=[table.fighter(name).id], bonus=2))
        roll(table.caught_up(), name, "67")
    expect(log(laptop).locator(".dice:visible")).to_have_count(1)
    expect(log(laptop).get_by_text("Marcus rolls dice: 2 successes")).to_be_visible()
    unfold(log(laptop), "Dice")
    expect(log(laptop).locator(".dice:visible")).to_have_count(2)


def test_aims_and_range_follow_the_weapon(table):
    table.rome().start("Tanit")
    table.edit("Tanit", weapon="Stake")
    table.edit("Tanit", weapon="Bow")
    laptop = table.caught_up()
    weapon, aim, close = (laptop.locator(f"[name={name}]").first for name in ("weapon", "aim", "range"))
    press(laptop, "v")
    expect(close).to_be_checked()
    expect(aim.locator("[value=stake]")).to_be_disabled()
    weapon.select_option("Stake")
    expect(close).to_be_hidden()
    aim.select_option("stake")
    weapon.select_option("Fists")
    expect(aim).to_have_value("")


def test_a_phone_finds_feeding_and_powers_by_name_and_its_chance_counts_willpower(table):
    table.rome().start("Livia")
    table.edit("Livia", blood=5)
    phone = table.seat("Livia")
    click(cards(phone), "Dread Gaze")
    expect(phone.locator("#dialog-title")).to_contain_text("Dread Gaze")
    click(phone, "Close")
    click(cards(phone), "Feed")
    phone.get_by_label("Points").select_option("2")
    click(phone, "Feed on Legionary")
    assert table.fighter("Livia").blood == 7

    press(table.caught_up(), "u")
    attack(phone, "Legionary 1")
    pool = cards(phone).locator(".pool")
    expect(pool).to_contain_text("90% for a success", use_inner_text=True)
    phone.get_by_label("Willpower: +1").check()
    expect(pool).to_contain_text("100% for a success", use_inner_text=True)


def test_five_edits_and_an_offered_checks_difficulty_are_in_sight_with_the_red_button(table):
    laptop = table.rome().start("Marcus", "Livia")
    for item in table.campaign.items.filter(
        name__in=["Gladius", "Spear", "Pilum", "Scutum", "Lorica Hamata"]
    ):
        item.name += " of Mars"
        item.save()
    table.arrange(c.Wound(target=table.fighter("Brennus").id, levels=1, type="aggravated", source="fire"))
    expect(laptop.locator(".edits li")).to_have_count(5)
    expect(laptop.locator(".edits li").last).to_be_in_viewport(ratio=0.95)
    expect(laptop.locator(".declare [data-primary]")).to_be_in_viewport(ratio=1)
    difficulty = laptop.get_by_label("Difficulty of Brennus’s Rötschreck")
    assert difficulty.evaluate("input => input.scrollWidth <= input.clientWidth")
