import pytest

from campaign.models import Character, Seat
from campaign.services.sheet_values import values_of
from combat.models import Encounter, Participant
from equipment.services.catalog import equip
from sictransit.samples import first_run
from tests.factories import CampaignFactory, CharacterFactory, SeatFactory
from tests.site.forms import untouched


@pytest.fixture
def marcus(campaign):
    wears = {"weapon": "Gladius", "carried": ["Pilum", "Pilum"]}
    return CharacterFactory(campaign=campaign, name="Marcus", track="B", blood=9, notes="a\nb", wears=wears)


def opened(client, sheet):
    return untouched(client.get(f"/characters/{sheet.pk}/?edit"))


def save(client, sheet, form, **edits):
    page = client.post(f"/characters/{sheet.pk}/", form | edits, follow=True)
    sheet.refresh_from_db()
    return page


def hold(sheet):
    fight = Encounter.objects.create(campaign=sheet.campaign, name="Ambush", status="running")
    return Participant.objects.create(encounter=fight, character=sheet, fighter="a")


def close(part, **written):
    Character.objects.filter(pk=part.character_id).update(**written)
    part.delete()


def gear(sheet):
    return [(one.place, one.item.name) for one in sheet.gear.all()]


def test_one_form_makes_a_whole_sheet(st, campaign):
    url = f"/campaigns/{campaign.pk}/characters/new/?role=npc"
    item = {one.name: one.pk for one in campaign.items.all()}
    edits = {
        "name": "Cassius", "strength": 4, "appearance": 0, "melee": 3, "dominate": 2, "generation": 8,
        "blood": 15, "track": "bal", "conditions": ["maimed"], "shown_name": "The Tribune", "dodges": "split",
        "weapon": item["Spear"], "shield": item["Scutum"], "carried": [item["Stake"], "", item["Stake"]],
        "specialty_trait": ["melee", ""], "specialty_text": ["Spears", ""], "passes_as_mortal": "on",
    }  # fmt: skip
    st.post(url, untouched(st.get(url)) | edits)
    sheet = Character.objects.get()
    assert (sheet.role, sheet.track, sheet.blood, sheet.conditions) == ("npc", "ALB", 15, ["maimed"])
    assert {"strength": 4, "appearance": 0, "wits": 2, "dominate": 2}.items() <= sheet.traits.items()
    assert (sheet.specialties, sheet.dodges, sheet.passes_as_mortal) == ({"melee": "Spears"}, "split", True)
    assert gear(sheet) == [("weapon", "Spear"), ("shield", "Scutum"), *[("carried", "Stake")] * 2]


@pytest.mark.slow
def test_saving_an_untouched_form_changes_no_sample(client, db):
    client.force_login(first_run())
    for sheet in Character.objects.all():
        before = values_of(sheet), sheet.edited_at
        assert "is saved" in save(client, sheet, opened(client, sheet)).text
        assert (values_of(sheet), sheet.edited_at) == before


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"strength": "16"}, "Strength: Ensure this value is less than or equal to 15"),
        ({"occult": "9" * 5000}, "Occult: Enter a whole number"),
        ({"generation": "2"}, "Generation: Ensure"),
        ({"blood": "11"}, "The blood pool holds 10, so 11 is too many"),
        ({"willpower": "6"}, "Willpower is rated 5"),
        ({"track": "LLLLLLLL"}, "The track has 7 boxes"),
        ({"name": "LIVIA"}, "already has a character of that name"),
        ({"notes": "a\0b"}, "Null characters"),
        ({"kind": "werewolf"}, "Kind: Select a valid choice"),
        ({"carried": "\0"}, "no longer in the equipment table"),
        ({"specialty_trait": "melee", "specialty_text": "\0"}, "plain text"),
        ({"specialty_trait": "", "specialty_text": "Swords"}, "Choose the trait"),
        ({"specialty_trait": "luck", "specialty_text": "Dice"}, "an Attribute or an Ability"),
        ({"opened": "nonsense"}, "Melee is now"),
    ],
)
@pytest.mark.slow
def test_a_bad_value_is_named_and_what_was_typed_stays_on_the_form(st, marcus, bad, said):
    CharacterFactory(campaign=marcus.campaign, name="Livia")
    before = values_of(marcus)
    page = save(st, marcus, opened(st, marcus), melee="4", **bad)
    assert said in page.text
    assert untouched(page)["melee"] == ["4"]
    assert values_of(marcus) == before


def test_another_campaigns_item_cannot_be_equipped(st, marcus):
    foreign = CampaignFactory().items.get(name="Spear").pk
    for place in ("weapon", "carried"):
        assert "Not saved" in save(st, marcus, opened(st, marcus), **{place: foreign}).text


def test_a_held_sheet_takes_traits_but_not_health_blood_or_willpower(st, marcus):
    hold(marcus)
    form = opened(st, marcus)
    assert not {"track", "blood", "willpower"} & form.keys()
    save(st, marcus, form, melee=4, track="AAA", blood=1, willpower=1)
    assert (marcus.traits["melee"], marcus.track, marcus.blood, marcus.willpower) == (4, "B", 9, None)


def test_a_form_opened_before_a_fight_cannot_write_health_during_it(st, marcus):
    form = opened(st, marcus)
    hold(marcus)
    assert "your edit to health was left out" in save(st, marcus, form, track="").text
    assert marcus.track == "B"


@pytest.mark.parametrize("during", [False, True])
def test_a_form_left_open_across_a_fight_keeps_all_that_the_fight_wrote(st, marcus, during):
    before = opened(st, marcus)
    part = hold(marcus)
    form = opened(st, marcus) if during else before
    close(part, track="LLB", blood=2, willpower=3, conditions=["maimed"], traits={"humanity": 4})
    equip(marcus)
    assert "left out" not in save(st, marcus, form, melee=4).text
    assert (marcus.track, marcus.blood, marcus.willpower, marcus.conditions) == ("LLB", 2, 3, ["maimed"])
    assert (marcus.traits["humanity"], marcus.traits["melee"], gear(marcus)) == (4, 4, [])


def test_an_edit_to_blood_made_before_a_fight_clashes_with_it(st, marcus):
    form = opened(st, marcus)
    close(hold(marcus), blood=2)
    page = save(st, marcus, form, blood=10)
    assert "Blood now is now “2”" in page.text and marcus.blood == 2
    save(st, marcus, untouched(page))
    assert marcus.blood == 10


def test_gear_and_specialties_from_two_tabs_add_up(st, marcus):
    spear, net = (str(marcus.campaign.items.get(name=name).pk) for name in ("Spear", "Net"))
    older, had = opened(st, marcus), gear(marcus)
    for item, trait in ((spear, "brawl"), (net, "wits")):
        added = {"carried": item, "specialty_trait": trait, "specialty_text": "Quick"}
        save(st, marcus, older | {name: [*older[name], value] for name, value in added.items()})
    assert sorted(gear(marcus)) == sorted([*had, ("carried", "Spear"), ("carried", "Net")])
    assert {"brawl", "wits"} <= marcus.specialties.keys()


def test_an_item_deleted_while_the_form_is_open_stops_no_other_edit(st, marcus):
    older = opened(st, marcus)
    marcus.campaign.items.filter(gear__character=marcus).delete()
    assert "is saved" in save(st, marcus, older, melee=4).text
    assert (marcus.traits["melee"], gear(marcus)) == (4, [])


def test_a_pool_that_shrinks_takes_its_blood_down(st, marcus):
    save(st, marcus, opened(st, marcus), kind="ghoul")
    assert marcus.blood == 2


def test_a_copy_has_the_traits_and_gear_but_not_the_wounds(st, marcus):
    save(st, marcus, opened(st, marcus), melee=4)
    url = f"/characters/{marcus.pk}/copy/"
    st.post(url, untouched(st.get(url)))
    copy = Character.objects.get(name="Marcus (2)")
    assert (copy.traits, gear(copy), copy.track, copy.blood) == (marcus.traits, gear(marcus), "", None)


def test_a_player_character_turned_npc_loses_its_phone(st, marcus):
    SeatFactory(character=marcus)
    save(st, marcus, opened(st, marcus), role="npc")
    assert not Seat.objects.exists()
