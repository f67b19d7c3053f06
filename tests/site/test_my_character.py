"""A player's own sheet between fights: reading, rolling, blood, and proposals."""

import pytest
from django.test import Client
from django.urls import reverse

from campaign.models import Character, Proposal
from campaign.services import stale
from tests.factories import CharacterFactory, SeatFactory
from tests.site.forms import untouched


@pytest.fixture
def livia(campaign):
    return CharacterFactory(
        campaign=campaign,
        name="Livia",
        clan="Toreador",
        traits={"wits": 3, "occult": 2, "presence": 2},
        track="ALB",
        blood=6,
        notes="Is a traitor",
        shown_name="The Traitor",
        wears={"weapon": "Knife"},
    )


@pytest.fixture
def phone(livia):
    client = Client()
    client.cookies[f"seat{livia.campaign_id}"] = SeatFactory(character=livia).key
    client.sheet = reverse("my_character", args=[livia.campaign_id])
    client.change = reverse("propose_change", args=[livia.campaign_id])
    return client


def do(phone, what, **fields):
    return phone.post(phone.sheet, {"do": what, "difficulty": 6, "points": 1} | fields, follow=True).text


def sheet_form(page):
    """The page has a second form, for pasting."""
    return {name: value for name, value in untouched(page).items() if name != "pasted"}


def answer(st, proposal, **fields):
    url = reverse("answer_proposal", args=[proposal.campaign_id, proposal.pk])
    return st.post(url, fields, follow=True).text


def test_the_sheet_shows_the_powers_that_its_dots_give_and_what_they_do(phone):
    page = phone.get(phone.sheet).text
    assert "Toreador" in page and "Knife" in page
    assert "Dread Gaze" in page and "Charisma + Intimidation" in page and "Majesty" not in page


def test_no_page_of_a_players_holds_the_storytellers_notes_or_items(phone, campaign):
    campaign.items.create(name="Traitor's blade", dice=9)
    form = phone.get(phone.change)
    hidden = stale.recall(untouched(form)["opened"][0])
    assert "raitor" not in phone.get(phone.sheet).text + form.text + str(hidden)


def test_a_roll_counts_wounds_is_logged_once_and_is_seen_by_the_storyteller(phone, st, campaign, livia):
    for _ in range(2):
        do(
            phone,
            "roll",
            traits=["wits", "occult"],
            dice="7 8 1 9",
            willpower="on",
            purpose="A rune",
            key="k",
        )
    [entry] = livia.entries.all()
    assert entry.text.startswith("Rolls Wits + Occult (A rune): 3 successes. Wits 3 + Occult 2 − ")
    assert entry.text in st.get(reverse("campaign_news", args=[campaign.pk])).text
    livia.refresh_from_db()
    assert livia.willpower == 4


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "Tap one, two or three"),
        ({"traits": "luck"}, "Select a valid choice"),
        ({"traits": "wits", "difficulty": 11}, "Difficulty: "),
        ({"traits": "wits", "dice": "7 7 7 7 7"}, "5 faces for 2 dice"),
        ({"traits": "wits", "purpose": "\0"}, "Null characters"),
        ({"traits": "wits", "key": "\0"}, "could not be read"),
    ],
)
def test_a_bad_roll_is_explained_and_not_logged(phone, livia, fields, said):
    assert said in do(phone, "roll", **fields)
    assert not livia.entries.exists()


def test_a_pool_with_no_dice_fails(phone):
    assert "0 successes" in do(phone, "roll", traits="law")


@pytest.mark.parametrize("rules", ["gloria-mundi", "forum", "v20"])
def test_blood_heals_by_the_rules(phone, campaign, livia, rules):
    campaign.rules = rules
    campaign.save()
    assert "Spends 2 blood to heal 2 levels: 4 left." in do(phone, "heal", points=2)
    assert "notice error" in do(phone, "heal")
    assert "has only 4 points" in do(phone, "spend", points=5)
    assert "Spends 1 blood (To blush): 3 left." in do(phone, "spend", spent_on="To blush")
    livia.refresh_from_db()
    assert (livia.track, livia.blood) == ("A", 3)


def test_a_hunt_is_rolled_once_a_night_and_feeds_the_preview(phone, st, campaign):
    assert "for 2 blood" in do(phone, "hunt", traits="wits", dice="6 9 2", difficulty=2, bonus=1)
    assert "You have hunted tonight" in do(phone, "hunt", traits="wits")
    url = reverse("next_night", args=[campaign.pk])
    page = st.get(url)
    assert "feeds for 2" in page.text
    st.post(url, untouched(page))
    assert "feeds for" not in st.get(url).text and "Hunt with it" in phone.get(phone.sheet).text


def pass_night(st, campaign, **typed):
    url = reverse("next_night", args=[campaign.pk])
    assert st.post(url, untouched(st.get(url)) | typed).status_code == 302
    return st.get(url).text


def test_a_hunt_waits_for_a_hunter_who_is_left_out(phone, st, campaign, livia):
    CharacterFactory(campaign=campaign)
    do(phone, "hunt", traits="wits", dice="6 9")
    assert "feeds for 2" in pass_night(st, campaign, **{f"skip.{livia.pk}": "on"})
    assert "feeds for 2" not in pass_night(st, campaign)


def test_a_hunt_goes_with_the_night_that_is_taken_back_and_the_one_before_counts_again(phone, st, campaign):
    do(phone, "hunt", traits="wits", dice="6 9")
    pass_night(st, campaign)
    assert "for 1 blood" in do(phone, "hunt", traits="wits", dice="1")
    page = st.post(reverse("take_back_nights", args=[campaign.pk]), {"night": 1}, follow=True)
    assert "So is the hunting done since, by Livia" in page.text
    assert "feeds for 2" in st.get(reverse("next_night", args=[campaign.pk])).text
    assert "feeds for" not in pass_night(st, campaign)
    assert "Hunt with it" in phone.get(phone.sheet).text


def test_a_change_waits_with_its_differences_and_only_they_are_accepted(phone, st, campaign, livia):
    spear = campaign.items.get(name="Spear")
    forbidden = {"notes": "Loyal", "track": "", "blood": 10, "role": "npc", "blood_pool": 50}
    phone.post(
        phone.change, sheet_form(phone.get(phone.change)) | {"wits": 4, "weapon": spear.pk} | forbidden
    )
    proposal = Proposal.objects.get()
    assert proposal.values == {"wits": 4, "weapon": "Spear"}
    assert "<del>Knife</del>" in st.get(reverse("campaign", args=[campaign.pk])).text
    Character.objects.update(clan="Caitiff")
    answer(st, proposal, yes=1)
    livia.refresh_from_db()
    assert (livia.traits["wits"], livia.clan, livia.notes, livia.track) == (
        4,
        "Caitiff",
        "Is a traitor",
        "ALB",
    )
    assert "accepts: Wits 3 to 4, Weapon Knife to Spear." in phone.get(phone.sheet).text


def test_a_proposal_changed_after_it_was_shown_is_not_accepted_unseen(phone, st, livia):
    phone.post(phone.change, sheet_form(phone.get(phone.change)) | {"wits": 4})
    shown = Proposal.objects.get()
    phone.post(phone.change, sheet_form(phone.get(phone.change)) | {"potence": 5})
    assert "Nothing was done" in answer(st, shown, yes=1)
    answer(st, Proposal.objects.get())
    assert "declines: Wits 3 to 4, Potence 0 to 5." in phone.get(phone.sheet).text
    assert Character.objects.get(pk=livia.pk).traits["wits"] == 3


def test_a_pasted_character_is_looked_over_sent_accepted_and_seated(client, st, campaign, livia):
    url, join = (reverse(name, args=[campaign.join_key]) for name in ("propose_character", "join"))
    assert "notice error" in client.post(url, {"pasted": "hello"}).text
    page = client.post(url, {"pasted": "Name: Livia\nGeneration: 10\nStrength 4, Melee 3\nWeapon: Gladius"})
    form = sheet_form(page)
    for _ in range(2):
        assert "Waiting" in client.post(url, form, follow=True).text
    assert client.get(join, headers={"HX-Request": "true"}).get("HX-Redirect") is None
    answer(st, Proposal.objects.get(), yes=1)
    made = Character.objects.get(name="Livia (2)")
    assert (made.role, made.generation, made.traits["melee"], made.gear.get().item.name) == (
        "player",
        10,
        3,
        "Gladius",
    )
    assert client.get(join).url == reverse("seat", args=[campaign.pk])
    assert Client().get(reverse("propose_character", args=[campaign.table_key])).status_code == 404


@pytest.mark.parametrize("pasted", ["Titus: Str 3, Sea Lore ● ● ●", "Name,Strength,Sea Lore\nTitus,3,3"])
def test_a_pasted_sheet_knows_the_campaigns_own_traits(client, st, campaign, pasted):
    campaign.own_traits = ["sea_lore"]
    campaign.save()
    url = reverse("propose_character", args=[campaign.join_key])
    page = client.post(url, {"pasted": pasted})
    assert "not understood" not in page.text
    client.post(url, sheet_form(page))
    answer(st, Proposal.objects.get(), yes=1)
    assert Character.objects.get(name="Titus").traits["sea_lore"] == 3


def test_the_sheet_says_what_the_fighting_disciplines_do_at_this_table(phone, livia):
    assert "Each dot of Potence" not in phone.get(phone.sheet).text
    Character.objects.update(traits=livia.traits | {"celerity": 2, "fortitude": 1, "potence": 3})
    page = phone.get(phone.sheet).text
    assert "Each dot of Potence adds a success" in page and "Each dot of Fortitude adds" in page
    assert "Celerity costs a point" in page and "Needs Presence" not in page


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"traits": ["wits", "occult"], "bonus": 2}, "= 6 dice"),
        ({"traits": "law"}, "0 dice"),
    ],
)
def test_a_pool_is_counted_before_it_is_rolled(phone, livia, fields, said):
    assert said in phone.get(phone.sheet, {"difficulty": 6} | fields, headers={"HX-Request": "true"}).text
    assert not livia.entries.exists()


def test_a_hunt_with_no_trait_is_not_used_up_and_a_hunt_says_when_its_blood_comes(phone):
    assert "Tap the traits to hunt with" in do(phone, "hunt", bonus=2)
    page = do(phone, "hunt", traits="wits", dice="6 9")
    assert "difficulty 6; rolled 6 9." in page and "The 2 blood from your hunt comes with" in page


def test_a_night_that_was_taken_back_is_not_shown_as_news(phone, st, campaign):
    url = reverse("next_night", args=[campaign.pk])
    st.post(url, untouched(st.get(url)))
    assert 'role="status">1 night:' in phone.get(phone.sheet).text
    st.post(reverse("take_back_nights", args=[campaign.pk]), {"night": 1})
    assert 'role="status">Taken back: 1 night:' in phone.get(phone.sheet).text


def ids(campaign, *names):
    return [str(campaign.items.get(name=name).pk) for name in names]


def edit_sheet(st, sheet, **edits):
    url = reverse("sheet", args=[sheet.pk], query={"edit": ""})
    assert st.post(url, untouched(st.get(url)) | edits).status_code == 302


def test_accepting_keeps_the_edits_and_gear_given_since_the_player_asked(phone, st, campaign, livia):
    asked = {"wits": 4, "occult": 3, "carried": ids(campaign, "Spear")}
    phone.post(phone.change, sheet_form(phone.get(phone.change)) | asked)
    edit_sheet(st, livia, wits=5, carried=ids(campaign, "Net"))
    # Sending it again, with more, must not make the older request look new.
    phone.post(phone.change, sheet_form(phone.get(phone.change)) | {"melee": 1})
    assert "Wits stays 5, as edited since" in answer(st, Proposal.objects.get(), yes=1)
    livia.refresh_from_db()
    assert [livia.traits[name] for name in ("wits", "occult", "melee")] == [5, 3, 1]
    assert sorted(livia.gear.values_list("item__name", flat=True)) == ["Knife", "Net", "Spear"]


@pytest.mark.parametrize(("again", "wits"), [(5, 4), (1, 1)])
def test_a_ticked_line_overrules_only_the_edit_that_it_showed(phone, st, campaign, livia, again, wits):
    phone.post(phone.change, sheet_form(phone.get(phone.change)) | {"wits": 4})
    edit_sheet(st, livia, wits=5)
    assert 'name="overrule" value="Wits 5 to 4"' in st.get(reverse("campaign", args=[campaign.pk])).text
    edit_sheet(st, livia, wits=again)
    answer(st, Proposal.objects.get(), yes=1, overrule="Wits 5 to 4")
    livia.refresh_from_db()
    assert livia.traits["wits"] == wits


def test_a_proposal_from_a_second_device_joins_the_one_that_waits(phone):
    older = sheet_form(phone.get(phone.change))
    phone.post(phone.change, older | {"wits": 4, "message": "For the siege"})
    phone.post(phone.change, older | {"occult": 3})
    proposal = Proposal.objects.get()
    assert (proposal.values, proposal.message) == ({"wits": 4, "occult": 3}, "For the siege")
    assert "Not withdrawn" in phone.post(phone.change, {"withdraw": proposal.pk - 1}, follow=True).text
    phone.post(phone.change, {"withdraw": proposal.pk})
    assert not Proposal.objects.exists()


def test_a_declined_change_is_logged_with_its_reason(phone, st):
    phone.post(phone.change, sheet_form(phone.get(phone.change)) | {"wits": 4})
    assert "Not declined yet" in answer(st, Proposal.objects.get(), reason="x" * 301)
    answer(st, Proposal.objects.get(), reason="Too soon")
    assert "declines: Wits 3 to 4. “Too soon”" in phone.get(phone.sheet).text


def test_a_declined_new_character_goes_back_whole_and_can_be_sent_again(st, campaign):
    player, join = Client(), reverse("join", args=[campaign.join_key])
    form = reverse("propose_character", args=[campaign.join_key])
    player.post(form, sheet_form(player.get(form)) | {"name": "Titus", "strength": 5, "melee": 4})
    page = answer(st, Proposal.objects.get(), reason="Too strong")
    assert "Titus is sent back" in page and "A player sends a new character" not in page
    assert player.get(join, headers={"HX-Request": "true"})["HX-Redirect"].startswith(join)
    assert "“Too strong”" in player.get(join).text
    player.post(form, sheet_form(player.get(form)) | {"strength": 3})
    answer(st, Proposal.objects.get(), yes=1)
    assert {"strength": 3, "melee": 4}.items() <= Character.objects.get(name="Titus").traits.items()
