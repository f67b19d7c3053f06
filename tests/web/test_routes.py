"""Every route, by GET and POST, as everyone who might ask. A new route fails here until it has a row."""

import json
import pkgutil
import secrets
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from campaign.models import Campaign, Invitation
from campaign.services import stale
from combat.engine.model.commands import Note
from combat.services import roster, writing
from tests.factories import CampaignFactory, CharacterFactory, SeatFactory, UserFactory
from tests.web import roles
from tests.web.roles import OWNER

LAPTOP_KEY = "the-laptops-key"
SUBJECTS = [import_module(f"{roles.__name__}.{found.name}") for found in pkgutil.iter_modules(roles.__path__)]
ROUTES = {name: route for subject in SUBJECTS for name, route in subject.ROUTES.items()}


def site_routes(patterns=None, namespace="", arguments=()):
    """Each route's name, and the names of its arguments."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        taken = (*arguments, *each.pattern.regex.groupindex)
        if hasattr(each, "url_patterns"):
            yield from site_routes(
                each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, taken
            )
        else:
            yield f"{namespace}{each.name or each.pattern}", taken


def furnish(mark=""):
    """A campaign with one of everything that a route can name. `mark` goes into all its text."""
    campaign = CampaignFactory(name=f"Roma{mark}")
    partner = UserFactory(username=f"partner{mark}")
    campaign.storytellers.add(partner)
    item = campaign.items.create(name=f"Falx{mark}", dice=2, notes=f"Hooked{mark}")

    def sheet(name, **fields):
        words = {"notes": f"Notes{mark}", "specialties": {"melee": f"Blades{mark}"}}
        traits = {"strength": 4, "dexterity": 4, "melee": 4}
        wears = {"weapon": item.name}
        return CharacterFactory(
            campaign=campaign, name=name + mark, traits=traits, wears=wears, **words, **fields
        )

    seats = [SeatFactory(character=sheet(name)) for name in ("Livia", "Marcus")]
    guard = sheet("Guard", role="template", plural=f"Guards{mark}", shown_name=f"Shape{mark}")
    spare = sheet("Tanit")
    fight = campaign.encounters.create(name=f"Ambush{mark}", sketch={"shown": True})
    for seat in seats:
        fight.entrants.create(character=seat.character, side="coterie")
    fight.entrants.create(character=guard, count=2)
    roster.start(fight.pk)
    for text in ("Stands", "Undone"):
        writing.submit(fight.pk, lambda *_, text=text: Note(text=text + mark))
    fight.refresh_from_db()
    writing.undo(fight.pk, fight.revision)
    fight.refresh_from_db()
    item.dice = 3  # So that there is a change to apply.
    item.save()
    prepared = campaign.encounters.create(name=f"Later{mark}")
    prepared.entrants.create(character=spare)
    trashed = {"deleted_at": timezone.now()}
    world = SimpleNamespace(
        **{"campaign": campaign, "partner": partner, "item": item, "seats": seats, "spare": spare},
        **{"fight": fight, "prepared": prepared, "fighter": seats[0].character.parts.get().fighter},
        invitation=Invitation.objects.create(sender=campaign.owner, campaign=campaign),
        old_campaign=Campaign.objects.create(
            name=f"Old{mark}", rules="forum", owner=campaign.owner, **trashed
        ),
        old_sheet=sheet("Dust", **trashed),
        old_fight=campaign.encounters.create(name=f"Forgotten{mark}", **trashed),
    )
    for subject in SUBJECTS:
        if hasattr(subject, "furnish"):
            subject.furnish(world, mark)
    return world


def cast(world):
    """Each person's cookies."""

    def signed_in(user):
        client = Client()
        client.force_login(user)
        return {"sessionid": client.cookies["sessionid"].value}

    elsewhere, seat = SeatFactory(), f"seat{world.campaign.pk}"
    return {
        "ST": signed_in(world.campaign.owner),
        "co-ST": signed_in(world.partner),
        "player": {seat: world.seats[0].key},
        "another player": {seat: world.seats[1].key},
        "table screen": {},
        "another campaign's ST": signed_in(elsewhere.character.campaign.owner),
        "another campaign's player": {
            seat: elsewhere.key,
            f"seat{elsewhere.character.campaign_id}": elsewhere.key,
        },
        "stranger": {},
    }


def address(world, name, arguments, who):
    campaign = world.campaign
    values = {
        "campaign_id": (world.old_campaign if name == "take_back_campaign" else campaign).pk,
        "character_id": (world.old_sheet if name == "take_back_sheet" else world.spare).pk,
        "fight_id": {"take_back_fight": world.old_fight, "start_fight": world.prepared}.get(
            name, world.fight
        ).pk,
        "seat_id": world.seats[0].pk,
        "user_id": world.partner.pk,
        "invitation_id": world.invitation.pk,
        "object_id": world.item.pk,
        "app_label": "equipment",
        "name": {"manual_page": "guide", "manual_image": "map.png"}.get(name, "attack"),
    }
    if "key" in arguments:
        # A link is its own proof. Whoever was not given this one tries another link's key in its place.
        keys = {"enter": LAPTOP_KEY, "join": campaign.join_key, "invitation": world.invitation.key}
        wrong = campaign.table_key if name in keys else campaign.join_key
        values["key"] = keys.get(name, campaign.table_key) if who in ROUTES[name].get else wrong
    values |= ROUTES[name].arguments(world)
    path = reverse(name, kwargs={argument: values[argument] for argument in arguments})
    return f"{path}?campaign={campaign.pk}" + (f"&who={world.fighter}" if "dialog" in name else "")


def fields(world):
    """One body that every form finds its own fields in."""
    return {
        **{
            "name": "Changed",
            "rules": "forum",
            "then": "save",
            "character": world.spare.pk,
        },
        **{"campaign": world.campaign.pk, "dice": 1, "damage_type": "lethal", "ability": "melee"},
        **{
            "initiative_dice": 0,
            "combat_dice": 0,
            "athletics_dice": 0,
            "post": "yes",
            "willpower_a_night": 1,
        },
        **{"revision": world.fight.revision, "round": 1, "text": "Changed", f"count.{world.spare.pk}": 1},
        **{"target": world.fighter, "opened": stale.remember({"blood": "10"}), "blood": 3},
        "command": json.dumps({"do": "drop", "by": world.fighter, "item": world.item.name}),
        "change": json.dumps({"token": world.fighter, "to": [5, 5]}),
    }


def contents():
    tables = connection.introspection.django_table_names()
    rows = " UNION ALL ".join(f"SELECT t::text AS row FROM {table} t" for table in tables)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*), sum(hashtextextended(row, 0)) FROM ({rows}) rows")
        return cursor.fetchone()


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def outcome(response, name):
    if response.status_code == 405:
        return "not offered"
    to_sign_in = response.get("Location", "").startswith(reverse("sign_in")) and name != "sign_out"
    if response.status_code in (403, 404) or to_sign_in or response.has_header("Refused"):
        return "refused"
    return "in" if response.status_code < 500 else "broken"


@pytest.fixture(params=["laptop", "hosted"])
def mode(request, settings, tmp_path):
    settings.STORYTELLER_KEY = LAPTOP_KEY if request.param == "laptop" else ""
    settings.SIGNUP = False
    settings.VIEWER_RATE = settings.ADDRESS_RATE = (10**6, 10**6)
    settings.ASSETS = tmp_path
    (tmp_path / "docs/images").mkdir(parents=True)
    (tmp_path / "docs/guide.md").write_text("# Guide\n\nWords.\n")
    (tmp_path / "docs/images/map.png").write_bytes(b"")
    return request.param


def test_every_route_is_in_the_table():
    assert sorted(name for name, _ in site_routes()) == sorted(ROUTES)


def outcomes_allowed(route, roles, who, mode):
    if roles is None:
        return ["refused", "not offered"]
    return ["in"] if who in roles and route.only in ("", mode) else ["refused"]


def sit_down(world, client, people, token):
    """A seat notes each new device, once."""
    for who in roles.PLAYERS:
        client.cookies.load(people[who] | {"csrftoken": token})
        client.get(reverse("seat", args=[world.campaign.pk]))


@pytest.mark.slow
def test_each_route_lets_in_only_its_own_and_a_refusal_changes_nothing(db, mode, settings):
    world = furnish()
    people, body, faults = cast(world), fields(world), []
    client, token = Client(enforce_csrf_checks=True), secrets.token_hex(16)
    sit_down(world, client, people, token)
    before = contents()

    def check(name, arguments, who, method, expected, headers):
        client.cookies.clear()
        client.cookies.load(people[who] | {"csrftoken": token})
        path = address(world, name, arguments, who)
        posted = body | ROUTES[name].fields(world)
        with taken_back():
            response = client.get(path) if method == "GET" else client.post(path, posted, headers=headers)
            changed = contents() != before
        found, say = outcome(response, name), f"{method} {name} as {who} with {[*headers]}:"
        if found not in expected:
            faults.append(f"{say} {found} ({response.status_code}), not {expected[0]}")
        if changed and (found != "in" or (method == "GET" and name != "enter")):
            faults.append(f"{say} changed the database")
        if found == "in" and method == "POST" and ROUTES[name].writes and not changed:
            faults.append(f"{say} changed nothing")
        if response.get("Content-Security-Policy") != settings.CONTENT_SECURITY_POLICY:
            faults.append(f"{say} no content security policy")

    signed = {"X-CSRFToken": token}
    for name, arguments in site_routes():
        route = ROUTES[name]
        for method, allowed in (("GET", route.get), ("POST", route.post)):
            for who in people:
                check(name, arguments, who, method, outcomes_allowed(route, allowed, who, mode), signed)
        insider = min(route.post or route.get or OWNER)
        for forged in ({}, signed | {"Origin": "http://elsewhere.invalid"}):
            check(name, arguments, insider, "POST", ["refused"], forged)
    assert not faults, "\n".join(faults)


def test_no_script_or_style_may_come_from_a_page_or_from_elsewhere(settings):
    policy = dict(rule.split(maxsplit=1) for rule in settings.CONTENT_SECURITY_POLICY.split("; "))
    assert [policy[rule] for rule in ("default-src", "script-src", "style-src")] == [
        "'none'",
        "'self'",
        "'self'",
    ]
