"""What is said, to whom and when."""

import re
from xml.etree import ElementTree

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaign.models import Character
from combat.by_post.models import Follower, Message
from combat.engine.model import commands as c
from combat.screens import posts
from tests.by_post.conftest import HOUR, IDS, link_in
from tests.by_post.stand_ins import Answer

ATOM = "{http://www.w3.org/2005/Atom}"


def feed_of(game, who):
    game.sets(who, "feed")
    return reverse("feed", args=[Follower.objects.get(seat__character=game.sheets[who]).feed_key])


def entries(address):
    found = ElementTree.fromstring(Client().get(address).content).iter(f"{ATOM}entry")
    return [(entry.findtext(f"{ATOM}title"), entry.findtext(f"{ATOM}summary")) for entry in found]


def test_an_action_and_who_is_up_go_in_one_message_after_the_wait(turn, hook):
    turn.attack("Marcus", "Jan", "Marcus", description="He steps in.\n\nThe blade falls.")
    turn.answer(0, "Marcus")
    turn.work()
    turn.work(29)
    assert hook.taken == []
    turn.work(1)
    [body] = hook.taken
    assert body["allowed_mentions"] == {"parse": [], "users": [IDS["Livia"]]}
    lines = body["content"].splitlines()
    assert lines[:4] == [
        "__Ambush, round 1__",
        "**Marcus attacks Jan with a gladius.**",
        "> He steps in.",
        "> The blade falls.",
    ]
    assert lines[-2:] == [
        f"**Livia is up.** <@{IDS['Livia']}>",
        f"<http://testserver{turn.url('', 'Livia')}>",
    ]
    assert hook.paths[-1].endswith("?wait=true")


def test_an_undo_within_the_wait_sends_nothing_and_a_later_one_is_told(turn, hook):
    turn.passes("Marcus")
    turn.work()
    turn.clock += 20
    turn.back()
    turn.settle()
    assert hook.read() == []
    turn.back("redo/")
    turn.settle()
    assert "Marcus passes." in hook.read()[0]
    turn.back()
    turn.settle()
    [said] = hook.read()
    assert "Taken back: Marcus passes." in said and f"**Marcus is up.** <@{IDS['Marcus']}>" in said


def test_a_player_is_told_once_a_turn_and_reminded_once(turn, hook):
    turn.attack("Marcus", "Jan", "Marcus")
    turn.settle()
    turn.answer(3, "Marcus")
    turn.settle()
    assert turn.prompt.kind == "damage" and "<@" not in "".join(hook.read())
    turn.work(23 * HOUR)
    assert hook.read() == []
    turn.work(HOUR)
    assert f"A reminder: Marcus has dice to roll.** <@{IDS['Marcus']}>" in hook.read()[0]
    turn.work(1000 * HOUR)
    assert hook.read() == []


def test_a_table_that_never_pauses_is_still_told_but_not_of_its_last_moments(turn, hook):
    for number in range(16):
        turn.do(c.Note(text=f"Omen {number}."))
        turn.work()
        turn.clock += 20
    [said] = hook.read()
    assert re.findall(r"Omen (\d+)", said) == list(map(str, range(14)))


def test_the_storyteller_is_called_and_a_held_result_comes_with_the_synopsis(turn, hook):
    turn.do(c.Wound(target=turn["Marcus"].id, type="lethal", levels=2, hold=True))
    turn.passes("Marcus", "Livia")
    turn.settle()
    [said] = hook.read()
    assert f"Waiting on the Storyteller.** <@{IDS['ST']}>" in said and "2 levels" not in said
    turn.orders("Marcus", roll="on")
    turn.next_round("Marcus bleeds.")
    turn.settle()
    [said] = hook.read()
    assert "Marcus takes 2 levels" in said and "Marcus bleeds." in said
    assert "Livia has initiative to roll" in said and IDS["Marcus"] not in said


def test_a_fight_under_way_is_not_retold_when_a_webhook_is_given(game, hook):
    game.start()
    game.order(Marcus=3, Livia=2)
    game.passes("Marcus")
    game.clock += 1
    game.on_discord(hook)
    game.settle()
    [said] = hook.read()
    assert "Livia is up" in said and "Marcus" not in said


def test_names_and_words_stay_text_and_a_long_story_is_cut_to_fit(game, hook):
    Character.objects.filter(name="Jan").update(name="@everyone")
    game.on_discord(hook)
    game.start()
    game.order(Marcus=3, Livia=2)
    game.attack("Marcus", "@everyone", "Marcus", description=f"<@{IDS['ST']}> <@&5> **hi** " + "🦇*" * 1400)
    game.answer(0, "Marcus")
    game.do(c.Publish(text=" ".join(f"word{number}" for number in range(1000)), close=True))
    game.settle()
    assert {str(body["allowed_mentions"]) for body in hook.taken} == {"{'parse': [], 'users': []}"}
    parts = hook.read()
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    said = "\n".join(parts)
    assert r"\@everyone" in said and r"\*\*hi\*\*" in said and not re.search(r"(?<!\\)@", said)
    assert said.count("🦇") == said.count(r"\*") - 4 == 1400
    assert re.findall(r"word(\d+)", said) == list(map(str, range(1000)))


@pytest.mark.parametrize("secret", ["hidden foe", "held wound", "true name", "private note"])
@pytest.mark.slow
def test_two_fights_that_differ_in_a_secret_send_the_same_messages(game, hook, smtp, secret):
    game.on_discord(hook)
    game.on_mail("Livia", smtp)
    feed, start, worlds = feed_of(game, "Livia"), game.clock, []
    for on in (False, True):
        with transaction.atomic():
            game.clock = start
            game.start(Legionary=int(on and secret == "hidden foe"), hidden=["Legionary"])
            foe, name = game["Jan"].id, "Vlad" if on and secret == "true name" else "Jan"
            game.do(c.Edit(target=foe, shown_name="The stranger", name=name))
            game.order(Marcus=7, Legionary=6, Livia=5)
            game.settle()
            game.do(c.Wound(target=foe, type="lethal", levels=5 * (on and secret == "held wound"), hold=True))
            if on and secret == "private note":
                game.do(c.Note(text="He is her sire.", private=True))
            game.passes("Marcus")
            game.settle()
            game.work(24 * HOUR)
            letters = [(letter["Subject"], letter.get_content()) for letter in smtp.read()]
            worlds.append(((hook.read(), letters, entries(feed)), game.sees()))
            transaction.set_rollback(True)
    (plain, storytellers), (other, other_storytellers) = worlds
    assert plain == other and all(plain) and storytellers != other_storytellers
    keys = [sheet.seat.key for sheet in map(game.sheets.get, game.phones)]
    keys += [game.campaign.join_key, game.campaign.table_key]
    assert not [key for key in keys if key in str((plain[0], plain[2]))]


def test_a_held_roll_is_asked_of_its_player_alone(turn, hook, smtp):
    turn.on_mail("Livia", smtp)
    turn.do(c.Hazard(target=turn["Livia"].id, type="bashing", source="a fall", levels=2, hold=True))
    turn.settle()
    assert turn.prompt.held and IDS["Livia"] not in "".join(hook.read())
    assert [letter["Subject"] for letter in smtp.read()] == ["Livia has dice to roll · Ambush"]


def test_mail_goes_only_to_a_confirmed_address_and_one_click_stops_it(turn, smtp):
    turn.set_up(silent_hours=48)
    turn.orders("Livia", silent="guard")
    turn.sets("Livia", "mail", email="livia@example.org")
    turn.passes("Marcus")
    turn.settle()
    [asking] = smtp.read()
    stranger = Client(enforce_csrf_checks=True)
    assert "Confirm my address" in stranger.get(link_in(asking, "confirm")).text
    assert not Follower.objects.filter(confirmed=True) and "/me/" not in asking.get_content()
    assert link_in(asking, "confirm").split("/")[2] not in turn.get("by-post/", "Livia").text
    Client().post(link_in(asking, "confirm"))
    turn.do(c.Wound(target=turn["Livia"].id, type="lethal", levels=2))
    turn.settle()
    turn.work(24 * HOUR - 60)
    [letter] = smtp.read()
    assert (letter["To"], letter["Subject"]) == ("livia@example.org", "A reminder: Livia is up · Ambush")
    for words in ("take over in 24 hours", "Livia takes 2 levels", "2. Livia: hurt (-1)", "Livia's turn"):
        assert words in letter.get_content()
    assert "Play Livia" in stranger.get(link_in(letter, "me")).text
    assert "livia@" not in turn.storyteller.get(reverse("by_post", args=[turn.campaign.pk])).text

    assert letter["List-Unsubscribe"].strip() == f"<http://testserver{link_in(letter, 'stop')}>"
    one_click = dict([letter["List-Unsubscribe-Post"].split("=")])
    assert "is stopped" in stranger.post(link_in(letter, "stop"), one_click).text
    assert Client().post(link_in(asking, "confirm")).status_code == 404
    turn.do(c.Publish(close=True))
    turn.settle()
    assert smtp.read() == [] and not Message.objects.filter(text__contains="/me/")


def test_the_last_mail_tells_how_the_fight_ended(turn, smtp):
    turn.on_mail("Livia", smtp)
    turn.do(c.Publish(text="Dawn comes.", close=True))
    turn.settle()
    [letter] = smtp.read()
    assert letter["Subject"] == "The fight is over · Ambush" and "Dawn comes." in letter.get_content()


def test_a_recap_is_posted_after_the_fight_has_closed(turn, hook):
    turn.do(c.Publish(close=True))
    turn.settle()
    turn.post("recap/", text="All is ash.")
    turn.settle()
    assert ["All is ash." in body["content"] for body in hook.taken] == [False, True]


def test_a_link_confirms_only_its_own_address_and_few_are_sent(game, smtp):
    for name in "abc":
        game.sets("Livia", "mail", email=f"{name}@example.org")
        game.work()
    first, _, last = smtp.read()
    assert [Client().get(link_in(each, "confirm")).status_code for each in (first, last)] == [404, 200]
    assert "Too many addresses" in game.sets("Livia", "mail", email="d@example.org").text
    assert "valid email" in game.sets("Marcus", "mail", email="a@example.org\nBcc: b@example.org").text


def test_a_feed_has_the_story_and_only_its_own_turns(turn):
    livia, marcus = feed_of(turn, "Livia"), feed_of(turn, "Marcus")
    turn.do(c.Pass(by=turn["Marcus"].id, description="<b>No</b>\x07 & never."), "Marcus")
    turn.settle()
    assert [title for title, _ in entries(livia)] == ["Livia is up · Ambush", "Ambush, round 1"]
    [(_, story)] = entries(marcus)
    assert "&lt;b&gt;No&lt;/b&gt; &amp; never." in story
    turn.sets("Livia", "stop_feed")
    assert Client().get(livia).status_code == 404


def test_a_new_personal_link_stops_whatever_the_old_ones_holder_set_up(turn, smtp):
    turn.on_mail("Livia", smtp)
    feed = feed_of(turn, "Livia")
    smtp.answers = ["451 Busy"]
    turn.passes("Marcus")
    turn.settle()
    turn.post("link/replace/", "Livia")
    turn.work(25 * HOUR)
    assert smtp.read() == [] and Client().get(feed).status_code == 404


def standing(game, **query):
    address = reverse("transcript", args=[game.campaign.pk, game.encounter.pk])
    return game.phones["Livia"].get(address, query).context["standing"].splitlines()


def test_a_copied_post_gives_the_order_each_state_and_whose_turn_it_is(game):
    game.start(Legionary=1, hidden=["Legionary"])
    game.order(Jan=3, Livia=2, Marcus=1)
    game.edit("Jan", track="LLLL", add=["netted"])
    game.do(c.Wound(target=game["Marcus"].id, type="lethal", levels=4, hold=True))
    game.passes("Jan")
    assert standing(game) == [
        "Round 1",
        "1. Jan: badly hurt, netted",
        "2. Livia: unhurt",
        "3. Marcus: unhurt",
        "Livia's turn. Waiting on Livia. Next: Marcus.",
    ]
    game.next_round()
    assert standing(game, round=1)[::3] == ["After round 1", "3. Marcus: wounded (-2)"]


def test_a_description_can_be_paragraphs_and_a_longer_one_is_refused_by_name(game):
    game.start()
    game.order(Marcus=3)
    fields = {"do": "attack", "by": game["Marcus"].id, "target": game["Jan"].id}
    assert "at most 3000 characters" in game.post("act/", "Marcus", description="x" * 3001, **fields).text
    paragraphs = "\r\n\r\n".join(["He waits, and the rain falls. " * 30] * 3)
    game.post("act/", "Marcus", description=paragraphs, **fields)
    assert game.fight.action.description.count("\n\n") == 2
    game.answer(0)
    game.do(c.StopRound())
    assert len(game.draft()) < 500


def test_opening_the_stop_link_stops_nothing_until_a_person_presses_its_button(turn, smtp):
    turn.on_mail("Livia", smtp)
    turn.passes("Marcus")
    turn.settle()
    stop = link_in(smtp.read()[0], "stop")
    [form] = re.findall(r"<form[^>]*>", Client().get(stop).text)
    assert "hx-" not in form and Follower.objects.filter(confirmed=True)
    assert "is stopped" in Client().post(stop).text and not Follower.objects.filter(confirmed=True)


def test_mail_takes_back_what_it_told_and_only_that(turn, smtp):
    for who in ("Marcus", "Livia"):
        turn.on_mail(who, smtp)
    turn.passes("Marcus")
    turn.settle()
    [letter] = smtp.read()
    assert "Marcus passes." in letter.get_content()
    turn.back()
    turn.settle()
    letters = {letter["To"]: letter.get_content() for letter in smtp.read()}
    assert "Taken back: Marcus passes." in letters["livia@example.org"]
    assert "Marcus is up." in letters["marcus@example.org"] and "passes" not in letters["marcus@example.org"]
    turn.back("redo/")
    turn.settle()
    [letter] = smtp.read()
    assert "Marcus passes." in letter.get_content() and "Taken back" not in letter.get_content()


def test_after_an_outage_nobody_is_asked_for_what_they_have_done_and_no_news_is_lost(turn, hook, smtp):
    turn.on_mail("Livia", smtp)
    hook.answers, smtp.answers = [Answer(502)], ["451 Busy"]
    turn.passes("Marcus")
    turn.settle()
    turn.passes("Livia")
    turn.settle()
    assert smtp.read() == []
    first, second = hook.read()
    assert first == "__Ambush, round 1__\nMarcus passes." and "Livia passes." in second
    turn.do(c.Publish(close=True))
    turn.settle()
    [letter] = smtp.read()
    assert [letter.get_content().count(f"{who} passes.") for who in ("Marcus", "Livia")] == [1, 1]


def test_a_call_that_waited_is_made_afresh_for_those_who_have_not_answered(game, hook):
    game.on_discord(hook)
    hook.answers = [Answer(502)]
    game.start()
    game.settle()
    [asked] = [prompt for prompt in game.fight.prompts if prompt.who == game["Marcus"].id]
    game.do(c.Answer(prompt=asked.id), "Marcus")
    game.settle()
    said = "".join(hook.read())
    assert IDS["Marcus"] not in said and said.count(IDS["Livia"]) == 1


def test_a_held_result_is_told_under_its_own_round(turn, hook):
    feed = feed_of(turn, "Livia")
    turn.do(c.Wound(target=turn["Marcus"].id, type="lethal", levels=2, hold=True))
    turn.passes("Marcus", "Livia")
    turn.settle()
    hook.read()
    turn.next_round("Marcus bleeds.")
    turn.settle()
    first, second = hook.read()[0].split("__Ambush, round 2__")
    assert first.startswith("__Ambush, round 1__") and "Marcus takes 2 levels" in first
    assert "has initiative to roll" in second
    assert [title for title, story in entries(feed) if "2 levels" in story] == ["Ambush, round 1"]


def test_the_storyteller_is_called_again_when_the_turn_leaves_and_is_soon_back(game, hook):
    game.on_discord(hook)
    game.start()
    game.order(Jan=3, Marcus=2, Livia=1)
    game.settle()
    assert IDS["ST"] in "".join(hook.read())
    game.passes("Jan")
    game.work(1)
    game.passes("Marcus", "Livia")
    game.settle()
    assert IDS["ST"] in "".join(hook.read())


def test_whoever_is_asked_again_after_another_has_answered_is_called_again(turn, hook):
    turn.attack("Marcus", "Livia", "Marcus")
    turn.answer(3, "Marcus")
    turn.work(1)
    turn.answer(who="Livia", choice="none")
    turn.settle()
    assert f"Marcus has dice to roll.** <@{IDS['Marcus']}>" in "".join(hook.read())


def test_an_address_in_a_description_still_opens(turn, hook):
    url = "https://example.org/wiki/Legio_IX_(Hispana)?a=1&b=2#fate"
    turn.do(c.Pass(by=turn["Marcus"].id, description=f"See {url}. _Not_ (https://example.org/a_b)!"))
    turn.settle()
    assert rf"See <{url}>. \_Not\_ (<https://example.org/a_b>)\!" in hook.read()[0]


def test_bbcode_makes_no_smiley_of_a_roll():
    escape = posts.FORMATS["bbcode"].escape
    assert escape("(difficulty 6; rolled 3 8)") == "(difficulty 6; rolled 3 8\u200b)"
    assert escape("https://example.org/Year_(198)") == "https://example.org/Year_(198)"


def test_a_game_that_is_only_on_the_wifi_says_so_and_sends_no_link(turn, hook, smtp, settings):
    turn.on_mail("Livia", smtp)
    settings.STORYTELLER_KEY, settings.PUBLIC_URL = "laptop", "http://192.168.1.20:8000"
    assert "only on your Wi-Fi" in turn.set_up().text and "Wi-Fi" in turn.get("by-post/", "Livia").text
    turn.passes("Marcus")
    turn.settle()
    [said], [letter] = hook.read(), smtp.read()
    assert "Livia is up" in said and "Livia is up" in letter.get_content()
    assert "http" not in said + letter.get_content() and "List-Unsubscribe" not in letter
    settings.PUBLIC_URL = "https://table.example.org"
    turn.work(24 * HOUR)
    assert "<https://table.example.org/" in hook.read()[0] and "Wi-Fi" not in turn.set_up().text
