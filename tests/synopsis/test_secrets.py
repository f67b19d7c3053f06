"""Two fights that differ only in a secret give the same story."""

import random
import re
from contextlib import suppress

import pytest

from combat import synopsis
from combat.engine.errors import Refused
from combat.engine.model import commands as c
from tests.engine.builder import fighter, seeded_table
from tests.engine.random_play import random_command, random_fight
from tests.synopsis.playing import Game, copies, duel, marcus


def game(*others):
    return Game(marcus(), *others).do(c.Wound(target="Marcus", type="lethal", levels=1))


def test_a_hidden_fighter_who_strikes_nobody_leaves_no_trace():
    lurking = game(fighter("Lurker", hidden=True)).do(
        c.Wound(target="Lurker", type="lethal", levels=7),
        c.Join(fighters=[fighter("Second", hidden=True)]),
        c.Act(by="Second", description="I creep closer", force=True),
        c.Leave(target="Second"),
    )
    assert lurking.draft == game().draft


def test_a_hidden_attacker_is_someone_whoever_they_are_and_though_they_then_appear():
    for name, pronoun, weapon in (("Lurker", "he", "Gladius"), ("Archer", "she", "Bow")):
        played = Game(marcus(), fighter(name, hidden=True, pronoun=pronoun, weapon=weapon))
        played.cut("Marcus", 2, by=name).do(c.Edit(target=name, hidden=False))
        assert played.facts == ["Someone unseen wounds Marcus.", f"{name} appears."]


def test_hidden_copies_are_not_counted():
    seen, unseen = copies("Legionary", "Legionaries", 2)
    unseen.hidden = True
    assert game(seen, unseen).cut(seen.id, 7).draft == game(seen).cut(seen.id, 7).draft


def test_a_shown_name_hides_the_true_name_and_the_group():
    drafts = {
        game(fighter(name, shown_name="The Stranger", group=group)).miss("Marcus", by=name).draft
        for name, group in (("Lucius", ""), ("Assassin 1", "Assassin"))
    }
    [text] = drafts
    assert "The Stranger" in text


@pytest.mark.parametrize(("levels", "as_a_mortal", "aim"), [(3, 7, "stake"), (8, 7, None), (2, 2, "stake")])
def test_one_who_passes_as_mortal_falls_as_a_mortal_does(levels, as_a_mortal, aim):
    def told(levels, **nature):
        return Game(marcus(weapon="Stake"), fighter("Brute", **nature)).cut(levels=levels, aim=aim).draft

    assert told(levels, passes_as_mortal=True) == told(as_a_mortal, kind="mortal")


def test_an_npcs_torpor_is_as_secret_as_on_the_board():
    assert duel().cut(levels=8).draft == duel().cut(levels=7).draft


@pytest.mark.parametrize(
    "secret",
    [
        c.Spend(by="Cato", on="strength"),
        c.Spend(by="Cato", on="heal"),
        c.Edit(target="Cato", blood=3, track="LLL"),
        c.Note(text="Cato is the traitor", private=True),
        c.CallRoll(who=["Marcus", "Cato"], bonus=4, description="Spot the ambush", private=True),
        c.Consequence(target="Cato", text="Swears revenge"),
        c.Use(by="Cato", what="Courage"),
    ],
)
def test_the_storytellers_own_business_is_left_out(secret):
    cato = fighter("Cato", track="LL")
    assert game(cato).do(secret).roll_all().draft == game(cato).draft


def test_what_was_done_to_a_foe_before_he_hid_is_told_and_nothing_after():
    def hiding():
        return duel().cut(levels=3).do(c.Edit(target="Brute", hidden=True))

    assert hiding().facts == ["Marcus cuts into Brute with his gladius.", "Brute is nowhere to be seen."]
    secrets = (c.Wound(target="Brute", type="aggravated", levels=9), c.Edit(target="Brute", track=""))
    for secret in (*secrets, c.Leave(target="Brute"), c.Spend(by="Brute", on="heal")):
        assert hiding().do(secret).draft == hiding().draft


def test_a_foe_who_is_hidden_before_anything_happens_is_not_told():
    assert duel().do(c.Edit(target="Brute", hidden=True)).facts == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_commands_can_be_told_and_names_nobody_who_stayed_hidden(seed):
    """Forced, mistaken and absurd commands, which a sensible fight never has."""
    chance, played = random.Random(seed), Game()
    played.table = seeded_table(seed)
    played.start = played.fight = random_fight(("gloria-mundi", "forum")[seed % 2], chance, played.table)
    seen, first, everything = set(), played.fight, []
    for step in range(150):
        seen |= {each.name for each in played.fight.fighters.values() if not (each.hidden or each.shown_name)}
        with suppress(Refused):
            played.do(random_command(played.fight, chance))
        if played.fight.round != played.start.round:
            everything += played.entries
            played.start, played.entries = played.fight, []
        seen |= {each.name for each in played.fight.fighters.values() if not (each.hidden or each.shown_name)}
        if step % 5 == 0:
            text = " ".join([played.draft, *played.facts])
            assert set(played.numbers) <= {each.name for each in played.fight.fighters.values()}
            assert set(re.findall(r"Fighter \d+", text)) <= seen, text
            assert not re.search(r"[{}~^|]|  | [,.]", text), text
    assert not re.search(r"[{}~^|]", synopsis.recap(first, played.fight, everything + played.entries).draft)


def priest(*others, **given):
    return duel(*others, shown_name="An old priest", passes_as_mortal=True, **given)


def test_a_disguised_power_on_oneself_is_a_move_like_any_other():
    game = priest(hands_of_destruction=3).strike(c.Use(by="Brute", what="Acidic Touch"), use=3)
    assert (
        game.facts
        == priest().strike(c.Act(by="Brute", traits=["wits"]), feat=3).facts
        == ["The old priest makes a move."]
    )


def test_an_unnamed_condition_that_ends_with_the_round_is_told_once():
    game = priest(dominate=1).strike(
        c.Use(by="Brute", what="Command", target="Marcus", order="freeze"), use=3
    )
    assert game.facts == ["The old priest turns on Marcus, who seems strangely changed."]


@pytest.mark.parametrize("name", ["Brute", "an old priest", "the priest"])
def test_a_described_blow_at_one_in_disguise_is_told_once(name):
    game = priest().cut(levels=2, description=f"I stab {name} in the back")
    assert game.facts == ["Marcus stabs the old priest in the back, wounding him."]


def test_a_bite_that_the_log_does_not_name_has_no_weapon():
    game = priest(fighter("Cy", kind="mortal"), clan="Giovanni", blood=2)
    game.strike(c.Drink(by="Brute", target="Cy", points=1)).roll_all()
    assert game.facts == ["The old priest turns on Cy.", "The old priest wounds Cy."]
