"""The board stays true: gear that leaves the hand, mends, and steps that interrupt one another."""

import re

import pytest

from campaign.models import Character
from combat.engine.model import codec
from combat.engine.model import commands as c
from tests.web.game import words
from tests.web.pressing import Page


def card(game, name, dialog="fighter"):
    return Page(game, path=f"dialog/{dialog}/?who={game[name].id}")


def edit_on_card(game, name, **changes):
    return card(game, name, "edit").press("Save", **changes)


def strike(game, by, target, *dice, **details):
    game.attack(by, target, defense="none", **details)
    for each in dice:
        game.do(c.Answer(prompt=next(p.id for p in game.fight.prompts if p.in_action), dice=each))


def give(game, name, item):
    """Into what they carry: the card puts it in their hand, and then their own weapon again."""
    weapon = game[name].weapon
    edit_on_card(game, name, weapon=item)
    edit_on_card(game, name, weapon=weapon)


def ground(game):
    return [lying.item for lying in game.fight.ground]


def test_choosing_a_weapon_on_the_card_stows_the_one_in_hand(game):
    game.start()
    edit_on_card(game, "Marcus", weapon="Longsword")
    assert (game["Marcus"].weapon, game["Marcus"].carried) == ("Longsword", ["Stake", "Gladius"])
    edit_on_card(game, "Marcus", weapon="Stake")
    assert (game["Marcus"].weapon, game["Marcus"].carried) == ("Stake", ["Gladius", "Longsword"])


def test_a_stake_that_broke_in_a_held_attack_cannot_stake_and_goes_with_the_synopsis(game):
    game.start(Legionary=1)
    edit_on_card(game, "Legionary", armor="Lorica Hamata")
    game.do(c.Set(hold=True))
    game.order(Marcus=5)
    strike(game, "Marcus", "Legionary", 2, 2, weapon="Stake", draw=True)
    assert "The stake breaks" in game.sees()
    assert "breaks" not in game.sees("Marcus")
    game.do(c.Grant(target=game["Marcus"].id))
    game.face = 2
    strike(game, "Marcus", "Jan", 7, 7, aim="stake")
    assert (game.fight.action, game["Jan"].track, game["Jan"].built_in_conditions) == (None, "", [])
    game.next_round()
    assert (game["Marcus"].weapon, game["Marcus"].carried, ground(game)) == ("Gladius", [], [])


@pytest.mark.parametrize(("weapon", "hits"), [("Pilum", 0), ("Pilum", 1), ("Net", 0)])
def test_what_is_thrown_leaves_the_hand_and_the_former_weapon_comes_back(game, weapon, hits):
    game.start()
    give(game, "Marcus", weapon)
    game.order(Marcus=5)
    strike(game, "Marcus", "Jan", *[hits, 0][: hits + 1], weapon=weapon, draw=True)
    assert (game["Marcus"].weapon, game["Marcus"].carried, ground(game)) == ("Gladius", ["Stake"], [weapon])
    game.do(c.Grant(target=game["Marcus"].id))
    again = game.send(c.Attack(by=game["Marcus"].id, target=game["Jan"].id, weapon=weapon), "Marcus")
    assert f"You have no {weapon}" in words(again)
    Page(game, "Marcus").press(f"Pick up {weapon}")
    assert (game["Marcus"].weapon, ground(game)) == (weapon, [])


def test_a_net_stays_on_its_victim_until_they_throw_it_off(game):
    game.start()
    give(game, "Marcus", "Net")
    game.order(Marcus=5, Livia=2)
    strike(game, "Marcus", "Livia", 1, 0, weapon="Net", draw=True)
    assert (game["Marcus"].weapon, game["Livia"].built_in_conditions, ground(game)) == (
        "Gladius",
        ["netted"],
        [],
    )
    Page(game, "Livia").press("Escape the net")
    game.answer(1, who="Livia")
    assert (game["Livia"].built_in_conditions, ground(game)) == ([], ["Net"])


def test_a_stake_stays_in_the_heart_until_it_is_pulled_out(game):
    game.start()
    game.order(Marcus=5)
    game.face = 2
    strike(game, "Marcus", "Jan", 5, 3, weapon="Stake", draw=True, aim="stake")
    assert (game["Jan"].down, game["Marcus"].weapon, game["Marcus"].carried) == ("staked", "Gladius", [])
    assert ground(game) == []
    edit_on_card(game, "Jan", staked="")
    assert ground(game) == ["Stake"]


def test_a_death_mended_on_the_card_costs_no_action(game):
    game.start()
    game.order(Marcus=5, Jan=2, Livia=1)
    game.do(c.Wound(target=game["Jan"].id, type="aggravated", levels=8))
    assert game.queue == ["Marcus", "Livia"]
    edit_on_card(game, "Jan", dead="", aggravated=2)
    assert (game.queue, game.fight.prompts) == (["Marcus", "Jan", "Livia"], [])


def test_a_mortal_npcs_death_is_softened_with_one_press_on_the_card(game):
    game.start(Legionary=1)
    game.order(Marcus=5)
    strike(game, "Marcus", "Legionary", 3, 8)
    assert game["Legionary"].worst == "dead"
    card(game, "Legionary").press("Spare")
    assert game["Legionary"].worst == "incapacitated"
    assert "Spare" not in card(game, "Legionary").words
    game.do(c.StopRound())
    assert not re.search("dead|dies|kill|slay|slain|lifeless", game.draft())


def test_informal_and_back_goes_on_where_the_round_stood(game):
    game.start()
    game.order(Marcus=5, Jan=2, Livia=1)
    game.passes("Marcus")
    for informal in (True, False):
        Page(game).press("Informal")
        assert game.fight.informal == informal
    assert (game.fight.round, game.queue, game.fight.prompts) == (1, ["Jan", "Livia"], [])


def test_undo_takes_back_a_mend_and_leaves_the_attack_that_was_waiting(game):
    game.start()
    game.order(Marcus=5)
    game.attack("Marcus", "Jan", who="Marcus")
    edit_on_card(game, "Livia", lethal=2)
    game.back()
    assert (game["Livia"].track, game.prompt.kind) == ("", "to_hit")
    edit_on_card(game, "Livia", lethal=2)
    game.answer(0, who="Marcus")
    game.back()
    assert (game["Livia"].track, game.prompt.kind) == ("LL", "to_hit")


@pytest.mark.parametrize("press", ["Pass", "Attack"])
def test_someone_down_who_is_given_an_action_can_take_it(game, press):
    game.start()
    game.order(Marcus=5)
    game.do(c.Wound(target=game["Jan"].id, type="lethal", levels=7))
    game.edit("Jan", traits={"melee": 9})
    game.do(c.Grant(target=game["Jan"].id, force=True))
    game.face = 2
    Page(game).press(press)
    assert game.queue == ["Marcus", "Livia"]


def test_a_one_turn_penalty_on_someone_who_has_acted_falls_on_their_next_turn(game):
    def dice():
        game.attack("Marcus", "Jan")
        size = game.prompt.pool.size
        game.answer(0)
        return size

    game.start()
    game.order(Marcus=3)
    sizes = [dice()]
    edit_on_card(game, "Marcus", effect="Dazed", effect_dice=-2, effect_turns=1)
    for _ in range(2):
        game.next_round()
        game.order(Marcus=3)
        sizes.append(dice())
    assert sizes == [7, 5, 7]


def test_the_odds_beside_an_attack_count_a_specialty_that_the_dice_will_though_it_is_not_declared(game):
    def odds(**details):
        attack = c.Attack(by=game["Jan"].id, target=game["Marcus"].id, **details)
        return words(game.post("forecast/", command=codec.dump(attack)))

    Character.objects.filter(name="Jan").update(traits={"melee": 8}, specialties={"melee": "Clubs"})
    game.start()
    game.order(Jan=3)
    assert "No dodge" in odds()
    assert odds() == odds(specialty=True)


def test_a_phones_chance_to_hit_counts_the_specialty_as_the_storytellers_does(forum):
    Character.objects.filter(name="Marcus").update(specialties={"melee": "Swords"})
    forum.start()
    forum.order(Marcus=9)
    attack = codec.dump(c.Attack(by=forum["Marcus"].id, target=forum["Jan"].id))
    phone, laptop = (words(forum.post("forecast/", who, command=attack)) for who in ("Marcus", None))
    assert re.search(r"(\d+)% for a success", phone)[1] == re.search(r"(\d+)% to hit", laptop)[1]
