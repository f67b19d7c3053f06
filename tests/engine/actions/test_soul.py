"""D1 to D6."""

import pytest

from combat.engine.errors import Forbidden
from combat.engine.model import commands as c
from combat.engine.tactics import Chooser
from combat.engine.visibility import view
from tests.engine.builder import fighter
from tests.powers.bouts import ada, by_the_book, jan


def sees(duel, viewer):
    return sorted(each.name for each in view.project(duel.fight, viewer).present)


def vanished(auspex):
    watcher, friend = ada(player=True, auspex=auspex), fighter("Bo", player=True, side="coterie")
    return by_the_book(jan(obfuscate=2), watcher, friend).use("Jan", "Unseen Presence")


@pytest.mark.parametrize(
    ("auspex", "offers"), [(4, [("Ada", "See the Unseen", 5)]), (2, [("Ada", "Seek the Unseen", 7)]), (1, [])]
)
def test_auspex_is_offered_a_look_by_its_lead(auspex, offers):
    assert vanished(auspex).offers == offers


def test_a_look_shows_the_unseen_to_that_player_alone_who_can_then_attack():
    duel = vanished(4).use("Ada", "See the Unseen", "Jan", offered=True, use=1)
    assert (sees(duel, "Ada"), sees(duel, "Bo"), sees(duel, None)) == (
        ["Ada", "Bo", "Jan"],
        *[["Ada", "Bo"]] * 2,
    )
    assert not any("Jan" in line.text for entry in duel.log if (line := view.said(entry, 0)))
    assert duel.passes("Jan").attack("Ada", "Jan", 0).roll("to_hit")


def test_an_unseen_players_character_is_no_npcs_target():
    duel = by_the_book(jan(), ada(player=True, obfuscate=2)).use("Ada", "Unseen Presence")
    assert Chooser(duel.fight, duel["Jan"]).command == c.Pass(by="Jan")
    with pytest.raises(Forbidden, match="unseen"):
        duel.attack("Jan", "Ada")


def ordered(order, **more):
    duel = by_the_book(ada(dominate=1), jan(kind="mortal", weapon="Knife"), fighter("Bo"))
    return duel.use("Ada", "Command", "Jan", order=order, use=1, **more)


def test_an_order_is_its_targets_default_and_all_that_they_can_do():
    def default(duel):
        return Chooser(duel.fight, duel["Jan"]).command

    assert default(ordered("freeze")) == c.Pass(by="Jan")
    assert default(ordered("flee")) == c.Use(by="Jan", what="Flee")
    assert default(ordered("attack", victim="Bo")).target == "Bo"
    assert (ordered("drop")["Jan"].weapon, default(ordered("drop"))) == (None, c.Pass(by="Jan"))
    for other in (c.Pass(by="Jan"), c.Use(by="Jan", what="Kick", target="Ada"), c.Use(by="Jan", what="Flee")):
        with pytest.raises(Forbidden, match="Commanded"):
            ordered("attack", victim="Bo").do(other)


@pytest.mark.parametrize(("rules", "difficulty"), [("forum", 8), ("v20", 3)])
def test_dominate_meets_the_rating_in_revised_and_the_points_in_v20(rules, difficulty):
    duel = by_the_book(ada(dominate=1), jan(willpower_rating=8, willpower=3), rules=rules)
    assert duel.use("Ada", "Command", "Jan").pool("use")[1] == difficulty


@pytest.mark.parametrize("how", ["blade", "thirst"])
@pytest.mark.parametrize("player", [True, False])
def test_a_players_killing_owes_degeneration_for_as_long_as_it_takes(how, player):
    victim = jan(kind="mortal", track="L" * 7, drained=8)
    duel = by_the_book(ada(player=player, weapon="Axe", blood=1), victim)
    if how == "blade":
        duel.attack("Ada", "Jan", 1, damage=2)
    else:
        duel.do(c.Drink(by="Ada", target="Jan"))
    assert duel["Jan"].has("dead")
    assert how == "blade" or "Jan is dead." in [entry.text for entry in duel.log]
    assert duel.next_round().next_round().next_round().offers == [("Ada", "Degeneration", 8)] * player


def drained(**given):
    return by_the_book(ada(generation=12, humanity=7, strength=5), jan(track="L" * 7, blood=0, **given))


@pytest.mark.parametrize(("victims", "gained"), [(8, 11), (12, 12)])
def test_diablerie(victims, gained):
    duel = drained(generation=victims).use("Ada", "Diablerie", "Jan", use=4)
    assert (duel["Jan"].track, duel["Jan"].has("dead")) == ("AAAALLL", False)
    duel.next_round().do(Chooser(duel.fight, duel["Ada"]).command, use=3)
    assert (duel["Jan"].has("dead"), duel["Ada"].generation, duel["Ada"].dots("humanity")) == (
        True,
        gained,
        6,
    )
    assert (duel.offers, duel.effects("Ada")) == ([("Ada", "Frenzy", 4)], [])


def test_diablerie_needs_an_empty_victim_and_is_lost_by_anything_else():
    with pytest.raises(Forbidden, match="no blood left"):
        by_the_book(ada(), jan(track="L" * 7)).use("Ada", "Diablerie", "Jan")
    duel = drained().use("Ada", "Diablerie", "Jan", use=1).next_round().passes("Ada").next_round()
    with pytest.raises(Forbidden, match="soul is lost"):
        duel.use("Ada", "Diablerie", "Jan")


@pytest.mark.parametrize(
    ("clan", "frenzy", "sun", "kiss"),
    [
        ("Brujah", 8, "A", ""),
        ("Followers of Set", 6, "AAA", ""),
        ("Giovanni", 6, "A", "LLLL"),
        ("", 6, "A", ""),
    ],
)
def test_the_clans_weaknesses(clan, frenzy, sun, kiss):
    duel = by_the_book(ada(clan=clan, blood=5, self_control=3, courage=3), jan(kind="mortal"))
    assert duel.use("Ada", "Frenzy", use=3).pool("use")[1] == frenzy
    assert duel.use("Ada", "Rötschreck", use=3).pool("use")[1] == 6
    assert duel.do(c.Drink(by="Ada", target="Jan", points=2))["Jan"].track == kiss
    assert duel.do(c.Hazard(target="Ada", source="sunlight", levels=1))["Ada"].track == sun


@pytest.mark.parametrize(
    ("given", "told"), [({}, "Jan"), ({"hidden": True}, "Someone"), ({"shown_name": "A monk"}, "Someone")]
)
def test_a_synopsis_can_name_one_who_slipped_away_in_its_round(given, told):
    def published(duel):
        duel.do(c.StopRound()).do(c.Publish(text="Jan is nowhere to be seen."))
        return next(entry.words for entry in duel.log if entry.kind == "synopsis").split()[0]

    duel = by_the_book(jan(obfuscate=2, **given), ada(player=True)).use("Jan", "Unseen Presence")
    assert (published(duel), published(duel)) == (told, "Someone")
