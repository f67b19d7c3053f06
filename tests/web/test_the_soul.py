"""Orders, feeding, the unseen and Humanity, played through the buttons of the laptop and the phones."""

import json

import pytest
from msgspec.structs import replace

from combat.engine.catalog import schema as s
from combat.engine.model import commands as c
from equipment.services.powers import save_definitions
from sictransit.commands import replay
from tests.web.pressing import Page
from tests.web.test_powers_at_the_table import gift, holds, leads, logged, opened, play_out

OMEN = s.ActionDefinition(
    "Read Omens",
    needs=s.Needs("auspex", 1),
    cost=s.Cost(blood=1),
    targets="self",
    roll=s.RollSpec(("wits", "occult")),
    success=(s.Tier(means="A vague sign."), s.Tier(at_least=s.Number(3), means="A clear sign.")),
)


def test_a_power_that_is_only_a_roll_waits_behind_a_fold_and_says_what_it_means(game):
    save_definitions(game.campaign, OMEN)
    gift(game, "Marcus", auspex=1, presence=2)
    leads(game, "Marcus")
    assert "Dread Gaze…" in game.sees("Marcus") and "Read Omens…" not in game.sees("Marcus")
    powers = opened(game, "Marcus")
    shown, _, folded = powers.html.partition('<details id="only-a-roll">')
    assert "Dread Gaze" in shown and "Read Omens" not in shown and "Read Omens" in folded
    powers.press("Read Omens").press("Roll for me", dice="3")
    assert "A clear sign." in game.sees("Marcus") and "A clear sign." in game.sees()


@pytest.mark.parametrize(
    ("order", "red"), [("Command: freeze", "Pass"), ("Flee", "Flee"), ("Attack Jan", "Attack Jan")]
)
def test_an_order_from_a_phone_is_the_targets_red_button(game, order, red):
    gift(game, "Marcus", dominate=1)
    game.face = 10
    game.start(Legionary=1)
    legionary = next(each for each in game.fight.fighters.values() if each.kind == "mortal")
    game.order(Marcus=3, **{legionary.name.replace(" ", "_"): 2})
    Page(game, "Marcus").press("Command…", target=legionary.id).press(order).press("Roll for me")
    assert Page(game).red.label.startswith(red)


def test_an_order_to_a_players_character_is_their_phones_red_button(game):
    gift(game, "Jan", dominate=1)
    leads(game, "Jan")
    opened(game).press("Command", target=game["Marcus"].id).press("Attack Livia")
    game.do(c.Grant(target=game["Marcus"].id))
    assert Page(game, "Marcus").red.label.startswith("Attack Livia")


def test_an_order_to_drop_disarms_at_once(game):
    gift(game, "Jan", dominate=1)
    leads(game, "Jan")
    opened(game).press("Command", target=game["Marcus"].id).press("Drop the weapon")
    assert game["Marcus"].weapon is None


def thirsty(game, kind):
    game.sheets["Jan"].kind = kind
    game.sheets["Jan"].save()
    game.sheets["Marcus"].blood = 1
    gift(game, "Marcus")
    leads(game, "Marcus")
    assert "Feed on" not in game.sees("Marcus")
    holds(game, "Marcus", "Jan")


def feeding(game, who="Marcus"):
    game.next_round()
    game.order(Marcus=3)
    return Page(game, who).press("Feed on Jan…")


@pytest.mark.parametrize("kind", ["mortal", "vampire"])
def test_a_drinker_is_warned_alike_whatever_the_victim_is(game, kind):
    thirsty(game, kind)
    for warning, gain in [
        ("", 3),
        ("drunk 3 from Jan. If they are mortal, 2 more points would send them to a hospital.", 1),
        ("1 more point would send them to a hospital.", 1),
        ("", 3),
        ("drunk 8 from Jan. If they are mortal, 2 more points would kill them.", 1),
    ]:
        dialog, blood = feeding(game), game["Marcus"].blood
        assert warning in dialog.words and ("If they are mortal" in dialog.words) == bool(warning)
        dialog.press(dialog.red)
        assert game["Marcus"].blood == blood + gain
    game.back()
    assert "drunk 8 from Jan" in Page(game, "Marcus").press("Feed on Jan…").words


def test_the_storyteller_is_warned_of_what_is_so(game):
    game.sheets["Jan"].drained = 8
    thirsty(game, "mortal")
    assert "Jan has lost 8 blood: 2 more points would kill them." in feeding(game, None).words


def test_a_check_is_called_by_its_cause(game):
    gift(game, "Marcus")
    leads(game, "Jan")
    Page(game, path=f"dialog/check/?who={game['Marcus'].id}").press("A burning building")
    assert (game.prompt.trait_roll.name, game.prompt.pool.difficulty) == ("Rötschreck", 9)


def test_a_player_picks_a_powers_difficulty_only_among_its_causes(game):
    save_definitions(game.campaign, replace(OMEN, causes=(s.Cause("By night", 4), s.Cause("By day", 9))))
    gift(game, "Marcus", auspex=1)
    leads(game, "Marcus")
    cheat = c.Use(by=game["Marcus"].id, what="Read Omens", difficulty=2)
    assert "Only the Storyteller can change" in game.send(cheat, "Marcus").text
    opened(game, "Marcus").press("Read Omens…").press("By day")
    assert game.prompt.pool.difficulty == 9


def test_degeneration_offers_no_willpower(game):
    kills(game)
    Page(game).press("Roll Marcus’s Degeneration")
    for who in None, "Marcus":
        assert "Roll for me" in game.sees(who) and "+1 success" not in game.sees(who)


def test_a_look_shows_an_unseen_npc_on_one_phone_alone(game):
    gift(game, "Marcus", auspex=3)
    gift(game, "Jan", obfuscate=2)
    leads(game, "Jan")
    opened(game).press("Unseen Presence")
    play_out(game)

    def boards():
        return [who for who in ("Marcus", "Livia", "table") if game["Jan"].id in game.get(who=who).text]

    assert boards() == []
    others = [game.sees(who) for who in ("Livia", "table")]
    Page(game).press("Roll Marcus’s See the Unseen")
    while game.fight.prompts:
        page = Page(game)
        page.press(page.red)
    assert boards() == ["Marcus"]
    assert "You see the unseen: Jan" in game.sees("Marcus")
    assert [game.sees(who) for who in ("Livia", "table")] == others
    game.back()
    assert boards() == []


def kills(game):
    game.sheets["Jan"].kind = "mortal"
    game.sheets["Jan"].save()
    gift(game, "Marcus", humanity=7, strength=5, potence=5)
    leads(game, "Marcus")
    game.attack("Marcus", "Jan")
    play_out(game)
    assert game["Jan"].has("dead")


def on_the_sheet(game):
    sheet = game.sheets["Marcus"]
    sheet.refresh_from_db()
    return sheet.traits["humanity"], sheet.traits["conscience"]


def test_lost_humanity_reaches_the_sheet_once(game):
    kills(game)
    Page(game).press("Roll Marcus’s Degeneration").press("Roll for me", dice="0s")
    assert on_the_sheet(game) == (7, 2)
    game.do(c.Publish(close=True))
    assert on_the_sheet(game) == (6, 2)
    game.back()
    assert on_the_sheet(game) == (7, 2)
    game.back("redo/")
    assert on_the_sheet(game) == (6, 2)


def test_degeneration_that_is_owed_is_rolled_after_closing(game, tmp_path, capsys):
    kills(game)
    game.do(c.Set(hold=True))
    game.do(c.Publish(close=True))
    closed = Page(game)
    assert "Marcus: Degeneration? killed Jan" in closed.words
    after = closed.press("Roll Marcus’s Degeneration").press("Roll for me", dice="botch")
    assert on_the_sheet(game) == (6, 1)
    assert "Humanity −1, Conscience −1" in after.words and "Degeneration?" not in after.words
    closed_form = closed.find("Roll Marcus’s Degeneration").form.fields
    assert game.post("act/", **closed_form).status_code != 200
    assert len(logged(game, "close")) == 1
    (path := tmp_path / "fight.json").write_bytes(game.get("file/").content)
    assert replay.main([str(path), "--json"]) == 0
    assert not any(step["refused"] for step in json.loads(capsys.readouterr().out)["steps"])
    game.back()
    assert on_the_sheet(game) == (7, 2) and game.fight.phase == "over"
    game.back()
    assert "Marcus: Degeneration?" in game.sees()
    game.back()
    assert on_the_sheet(game) == (7, 2) and game.fight.phase != "over"


def test_a_diablerists_generation_reaches_the_sheet(game):
    game.sheets["Jan"].generation, game.sheets["Jan"].blood = 6, 0
    game.sheets["Jan"].save()
    gift(game, "Marcus", humanity=7, strength=7)
    leads(game, "Marcus")
    game.edit("Jan", add=["torpor"])
    opened(game, "Marcus").press("Diablerie", target=game["Jan"].id).press("Roll for me")
    game.do(c.Publish(close=True, force=True))
    assert (on_the_sheet(game)[0], game.sheets["Marcus"].generation) == (6, 7)
    game.back()
    assert (on_the_sheet(game)[0], game.sheets["Marcus"].generation) == (7, 8)
