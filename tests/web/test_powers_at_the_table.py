"""Powers, maneuvers, conditions and the Beast, played through the buttons of the laptop and the phones."""

from combat.engine.model import codec
from combat.engine.model import commands as c
from combat.engine.model.fighter import ActiveCondition
from combat.engine.traits import ABILITIES, ATTRIBUTES, VIRTUES
from equipment.services.powers import catalog_of
from tests.factories import CharacterFactory
from tests.web.game import words
from tests.web.pressing import Page

ABLE = dict.fromkeys((*ATTRIBUTES, *ABILITIES, *VIRTUES), 2)


def gift(game, name, **traits):
    sheet = game.sheets[name]
    sheet.traits, sheet.generation = ABLE | sheet.traits | traits, 8
    sheet.save()


def leads(game, name, **others):
    """Start a fight in which this fighter acts first, and every die is a success."""
    game.face = 10
    game.start(**others)
    game.order(**{name: 3 if game.fight.sheet.initiative_roll == "pool" else 10})


def opened(game, who=None):
    page = Page(game, who)
    return page.press(page.having("title", "Powers and maneuvers"))


def play_out(game):
    """Answer each roll with its red button and take each hit, on the laptop."""
    while asked := [prompt.kind for prompt in game.fight.prompts if prompt.kind != "initiative"]:
        page = Page(game)
        page.press({"defend": "Take the hit", "fate": "Spared"}.get(asked[0], "Roll for me"))


def logged(game, kind):
    lines = game.encounter.lines.filter(kind=kind, undone=False).order_by("id")
    return [codec.load_entry(line.entry).text for line in lines]


def holds(game, holder, held):
    game.do(c.Use(by=game[holder].id, what="Hold", target=game[held].id, force=True))
    play_out(game)


def test_a_row_shows_its_cost_pool_and_chance_and_a_player_no_secret_difficulty(game):
    for name in "Jan", "Marcus":
        gift(game, name, presence=2, path_of_blood=5)
    leads(game, "Jan")
    laptop, phone = opened(game), Page(game, "Marcus", "dialog/powers/")
    for page in laptop, phone:
        assert "1 blood · 5 dice at 8 · " in page.find("Cauldron of Blood").label
    assert "4 dice at 5 · " in laptop.find("Dread Gaze").label
    assert " at " not in phone.find("Dread Gaze").label.partition("dice")[2][:5]
    assert "%" not in phone.find("Dread Gaze").label
    halved = Page(game, path=f"dialog/offers/?who={game['Jan'].id}&target={game['Marcus'].id}&split=dodge")
    assert "2 dice at 8" in halved.find("Cauldron of Blood").label


def test_the_red_button_is_break_free_for_the_held_and_never_attack_for_the_fleeing(game):
    gift(game, "Jan")
    leads(game, "Jan")
    holds(game, "Jan", "Marcus")
    phone = Page(game, "Marcus")
    assert phone.red.label.startswith("Break Free: Jan")
    assert not [button for button in phone.buttons if button.label.startswith(("Attack", "Guard"))]
    assert (
        "Held until Jan lets go or goes down. +2 dice to hit for those who fight them, but not the other "
        "party. No actions and no dodge, but for Break Free and powers." in phone.words
    )
    phone.press("Pass")
    game.edit("Livia", lay=ActiveCondition("Fleeing"))
    for who in None, "Livia":
        assert Page(game, who).red.label.startswith("Flee")


def test_the_red_button_is_a_sorcerers_power_until_they_attack(game):
    gift(game, "Jan", path_of_blood=5, melee=0)
    leads(game, "Jan")
    page = Page(game)
    assert page.red.label.startswith("Cauldron of Blood: ")
    attack = page.press("Attack…", target=game["Livia"].id)
    attack.press("Attack Livia")
    play_out(game)
    game.do(c.Grant(target=game["Jan"].id))
    assert Page(game).red.label.startswith("Attack Livia")


def test_a_power_that_brings_its_own_name_is_named_once(game):
    gift(game, "Marcus", protean=2)
    leads(game, "Jan")
    Page(game, "Marcus").press("Your powers").press("Feral Claws")
    assert "Feral Claws works, for the fight." in game.sees()
    assert "Feral Claws works." in game.sees("Livia")


def test_a_power_is_readied_but_a_free_one_works_at_once(game):
    gift(game, "Marcus", presence=2, protean=2)
    leads(game, "Jan")
    Page(game, "Marcus").press("Your powers").press("Feral Claws")
    assert game["Marcus"].has("Feral Claws")
    assert "Readied Dread Gaze: Jan" in Page(game, "Marcus").press("Your powers").press("Dread Gaze").words
    game.passes("Jan")
    phone = Page(game, "Marcus")
    phone.press("Roll for me", dice="2", willpower="true")
    assert (game["Jan"].condition("Cowed").dice, game["Marcus"].willpower) == (-3, 4)
    game.back()
    assert not game["Jan"].has("Cowed")


def test_the_beasts_offer_is_taken_or_dismissed_with_one_key_and_no_player_sees_it(game):
    gift(game, "Marcus")
    leads(game, "Jan")
    for name in "Marcus", "Livia":
        game.do(c.Wound(target=game[name].id, type="lethal", levels=4))
    page = Page(game)
    assert "Marcus: Frenzy?" in page.words
    assert page.red.label.startswith("Attack")
    assert "Frenzy" not in game.sees("Marcus")
    page = page.press(page.having("data-key", "y"))
    assert (game.prompt.who, game.prompt.pool.difficulty) == (game["Marcus"].id, 4)
    assert "Frenzy?" not in page.press(page.having("data-key", "-")).words


def test_a_condition_is_laid_for_turns_and_ended_on_the_stat_block(game):
    leads(game, "Marcus")
    game.passes("Marcus")
    card = f"dialog/fighter/?who={game['Marcus'].id}"
    Page(game, path=card).press("Edit").press(
        "Save", effect="Winded", effect_dice=-2, effect_turns=1, lay="Prone"
    )
    assert "Winded through next round. −2 dice on every action." in game.sees("Marcus")
    Page(game, path=card).press("End Prone")
    game.next_round()
    assert [effect.name for effect in game["Marcus"].other_conditions] == ["Winded"]
    game.order(Marcus=1)
    game.next_round()
    assert "Winded" not in Page(game, path=card).words


def test_other_is_opposed_and_kept_in_the_catalog(game):
    gift(game, "Jan")
    leads(game, "Jan")
    shove = {"traits": ["strength", "brawl"], "against": ["strength"], "target": game["Marcus"].id}
    Page(game).press("Other…").press("Do it", keep_as="Shove", **shove)
    assert (game.prompt.kind, game.prompt.who) == ("resist", game["Marcus"].id)
    play_out(game)
    assert catalog_of(game.campaign.pk).actions["Shove"].against.traits == ("strength",)
    assert "opposed" in opened(game, "Marcus").find("Shove").label


def test_other_is_not_kept_under_a_name_in_use_or_when_it_is_refused(game):
    leads(game, "Jan")
    jan, marcus = game["Jan"].id, game["Marcus"].id
    taken = game.post("act/", do="act", by=jan, traits=["wits"], keep_as="kick")
    assert "already has a maneuver called “Kick”" in words(taken)
    assert "not Marcus's turn" in words(
        game.post("act/", do="act", by=marcus, traits=["wits"], keep_as="Feint")
    )
    assert "Feint" not in catalog_of(game.campaign.pk).actions


def test_a_player_plays_their_summoned_arms(game):
    gift(game, "Marcus", obtenebration=3)
    leads(game, "Marcus")
    opened(game, "Marcus").press("Arms of the Abyss").press("Roll for me", dice="1")
    [arm] = [fighter for fighter in game.fight.present if fighter.owner]
    if game.queue[0] != arm.name:
        game.do(c.Grant(target=arm.id))
    phone = Page(game, "Marcus")
    assert arm.name in phone.words
    phone.press("Attack Jan").press("Roll for me")
    assert logged(game, "attack")[-1].startswith(f"{arm.name} attacks Jan")


def test_a_rider_is_tied_to_a_horse_whose_wound_offers_a_ride_roll(game):
    game.sheets["Horse"] = CharacterFactory(campaign=game.campaign, name="Horse", role="npc", kind="animal")
    leads(game, "Marcus", Horse=1)
    form = Page(game, path=f"dialog/edit/?who={game['Jan'].id}")
    assert "No horse in the fight Horse" in form.words
    form.press("Save", horse=game["Horse"].id)
    assert "Rides Horse." in Page(game, path=f"dialog/fighter/?who={game['Jan'].id}").words
    game.attack("Marcus", "Horse", defense="none")
    game.answer(1)
    game.answer(1)
    play_out(game)
    assert "Jan: Keep the Saddle?" in game.sees()


def test_the_laptop_waits_for_the_phone_of_whoever_summoned_an_arm(game):
    gift(game, "Marcus", obtenebration=3)
    leads(game, "Marcus")
    opened(game, "Marcus").press("Arms of the Abyss").press("Roll for me", dice="1")
    assert "Act for Shadow Arm 1" in game.sees()
    assert "Guard" not in Page(game, "Marcus").words
    assert "Shadow Arm" not in Page(game, path=f"dialog/edit/?who={game['Jan'].id}").words


def test_a_player_breaks_free_of_a_hidden_foe_and_never_learns_who(game):
    gift(game, "Marcus", strength=5)
    leads(game, "Jan")
    game.edit("Jan", hidden=True)
    holds(game, "Jan", "Marcus")
    phone = Page(game, "Marcus")
    assert "Held until someone lets go" in phone.words
    assert phone.red.label.split() in (["Break", "Free"], ["Break", "Free", "Enter"])
    forged = game.post(
        "act/", "Marcus", do="use", by=game["Marcus"].id, what="Break Free", target=game["Livia"].id
    )
    assert "can be used only on someone" in words(forged)
    phone.press(phone.red).press("Roll for me")
    assert not game["Marcus"].has("Held")
    assert "Jan" not in game.sees("Marcus")


def test_a_cost_paid_in_parts_says_what_is_left_and_can_be_given_up(game):
    gift(game, "Marcus", protean=5)
    leads(game, "Marcus")
    assert "after this it takes 2 more actions" in opened(game, "Marcus").press("All about Mist Form").words
    assert "It takes 2 more actions." in opened(game, "Marcus").press("Mist Form").words
    Page(game, path=f"dialog/fighter/?who={game['Marcus'].id}").press("End Working on Mist Form")
    assert game["Marcus"].preparing == {}


def test_a_squeeze_shows_its_damage_and_a_hold_only_the_steps_that_it_has(game):
    gift(game, "Jan", strength=4)
    leads(game, "Jan")
    game.do(c.Use(by=game["Jan"].id, what="Hold", target=game["Marcus"].id))
    assert "To hit Dodge Marcus" in game.sees()
    play_out(game)
    game.do(c.Grant(target=game["Jan"].id))
    assert "4 damage dice" in opened(game).find("Squeeze").label


def test_the_log_says_each_thing_once(game):
    gift(game, "Marcus", presence=2)
    leads(game, "Marcus")
    opened(game, "Marcus").press("Kick").press("Roll for me", dice="0")
    for who in None, "Marcus":
        assert "Marcus misses." in game.sees(who)
        assert "uses Kick" not in game.sees(who) and "Kick has no effect" not in game.sees(who)
    game.do(c.Grant(target=game["Marcus"].id))
    opened(game, "Marcus").press("Dread Gaze").press("Roll for me", dice="3")
    assert "Dread Gaze works on Jan: Cowed (−3 dice) and Fleeing, through this round." in game.sees()
    assert "Dread Gaze works on Jan: Cowed and Fleeing." in game.sees("Marcus")
