"""Two fights that differ only in a secret give the same draft."""

import pytest

from combat.engine import commands as c
from tests.engine.builder import fighter
from tests.synopsis.playing import Game, copies
from tests.synopsis.test_story import blow, marcus, told

SURE = {"force": True, "bonus": 12, "defense": "none"}


def game(*others):
    return Game("gloria-mundi", marcus(), *others).do(c.Wound(target="Marcus", type="lethal", levels=1))


def test_a_hidden_fighter_who_strikes_nobody_leaves_no_trace():
    lurking = game(fighter("Lurker", hidden=True)).do(
        c.Wound(target="Lurker", type="lethal", levels=7),
        c.Join(fighters=[fighter("Second", hidden=True)]),
        c.Act(by="Second", description="I creep closer", force=True),
        c.Leave(target="Second"),
    )
    assert lurking.draft == game().draft


def test_a_hidden_attacker_is_someone_whoever_they_are():
    drafts = {
        told(
            [marcus(), fighter(name, hidden=True, pronoun=pronoun)],
            blow(name, "Marcus", source=arm, words=name),
        )
        for name, pronoun, arm in (("Lurker", "he", "Gladius"), ("Archer", "she", "Bow"))
    }
    [text] = drafts
    assert text.startswith("Someone")


def test_a_blow_from_hiding_stays_unsigned_after_a_reveal():
    played = (
        game(fighter("Lurker", hidden=True)).do(c.Attack(by="Lurker", target="Marcus", **SURE)).roll_all()
    )
    played.do(c.Edit(target="Lurker", hidden=False))
    assert played.draft.count("Lurker") == 1
    assert "omeone unseen" in played.draft


def test_hidden_copies_are_not_counted():
    seen, unseen = copies("Legionary", "Legionaries", 2)
    unseen.hidden = True
    strike = blow(seen.id, "Marcus")
    assert told([marcus(), seen, unseen], strike) == told([marcus(), seen], strike)


def test_a_shown_name_hides_the_true_name_and_the_group():
    drafts = set()
    for name, group in (("Lucius", ""), ("Assassin 1", "Assassin")):
        masked = fighter(name, shown_name="The Stranger", group=group)
        drafts.add(told([marcus(), masked], blow(name, "Marcus", words=f"Nobody stops {name}")))
    [text] = drafts
    assert "Nobody stops the Stranger" in text


@pytest.mark.parametrize(
    ("conditions", "effects", "living", "living_effects"),
    [
        (["torpor"], ["torpor"], [], ["incapacitated"]),
        (["staked"], ["aim", "staked"], [], ["incapacitated"]),
        (["dead"], ["dead"], ["dead"], ["dead"]),
    ],
)
def test_one_who_passes_as_mortal_falls_as_a_mortal_does(conditions, effects, living, living_effects):
    vampire = fighter("Cato", passes_as_mortal=True, conditions=conditions, track="LLL")
    mortal = fighter("Cato", kind="mortal", conditions=living, track="L" * 7)
    stake = {"source": "Stake", "aim": "stake", "levels": 3}
    assert told([marcus(), vampire], blow("Marcus", "Cato", effects=effects, **stake)) == told(
        [marcus(), mortal], blow("Marcus", "Cato", effects=living_effects, **stake)
    )


@pytest.mark.parametrize(
    "secret",
    [
        c.Spend(by="Cato", on="strength"),
        c.Edit(target="Cato", blood=3),
        c.Note(text="Cato is the traitor", private=True),
        c.CallRoll(who=["Marcus", "Cato"], bonus=4, description="Spot the ambush", private=True),
        c.Consequence(target="Cato", text="Swears revenge"),
    ],
)
def test_the_storytellers_own_business_is_left_out(secret):
    cato = fighter("Cato", track="LL")
    assert game(cato).do(secret).roll_all().draft == game(cato).draft


def test_a_players_blood_use_is_told():
    assert "blood" in game().do(c.Spend(by="Marcus", on="strength")).draft
