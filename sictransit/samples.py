"""What a laptop starts with: its Storyteller, and a campaign with ready fights for each of two tables."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from campaign.models import Campaign, Character
from campaign.services import stock
from campaign.services.accounts import laptop_account
from campaign.services.founding import found_campaign
from combat.engine.traits import ATTRIBUTES, VIRTUES
from combat.models import Encounter
from equipment.services.catalog import equip


@transaction.atomic
def first_run() -> User:
    """The laptop's Storyteller. The samples are made only along with the account, so never twice."""
    user, made = laptop_account()
    if made:
        tomb_of_sethos(roma_nocturna(user))
        pier_nine(neon_requiem(user))
    return user


def _sheet(
    campaign: Campaign,
    name: str,
    attributes: str,
    virtues: str,
    traits: dict[str, int],
    *,
    weapon: str = "",
    armor: str = "",
    shield: str = "",
    carried: Sequence[str] = (),
    **fields: Any,
) -> Character:
    """`attributes` and `virtues` are digits in the order of a paper sheet."""
    digits = map(int, (attributes + virtues).replace(" ", ""))
    dots = dict(zip(ATTRIBUTES + VIRTUES, digits, strict=True))
    character = Character.objects.create(campaign=campaign, name=name, traits=dots | traits, **fields)
    items = {item.name: item for item in campaign.items.all()}
    worn = {"weapon": weapon, "armor": armor, "shield": shield}
    equip(
        character,
        **{place: items[item] for place, item in worn.items() if item},
        carried=[items[item] for item in carried],
    )
    return character


def roma_nocturna(owner: User) -> Campaign:
    rome = found_campaign(owner, "Roma Nocturna", "gloria-mundi")
    # fmt: off
    coterie = [
        _sheet(
            rome, "Marcus", "333 322 223", "234",
            {"melee": 4, "brawl": 2, "alertness": 2, "athletics": 2, "ride": 2, "leadership": 3,
             "intimidation": 3, "fortitude": 2, "dominate": 2, "presence": 1, "humanity": 6},
            weapon="Gladius", armor="Lorica Hamata", carried=["Knife"],
            pronoun="he", generation=9, willpower_rating=7,
            clan="Ventrue", notes="A centurion who outlived his legion, and still counts its dead.",
        ),
        _sheet(
            rome, "Livia", "242 334 323", "333",
            {"melee": 3, "brawl": 1, "alertness": 3, "athletics": 2, "subterfuge": 3, "etiquette": 3,
             "performance": 2, "intimidation": 2, "celerity": 2, "auspex": 1, "presence": 2, "humanity": 7},
            weapon="Hoplite Sword", carried=["Stake", "Knife"],
            pronoun="she", generation=8, willpower_rating=6,
            clan="Toreador", notes="A senator's widow, quicker than gossip. The stake is for Cassius.",
        ),
        _sheet(
            rome, "Brennus", "434 211 222", "225",
            {"melee": 3, "brawl": 4, "alertness": 1, "athletics": 3, "intimidation": 3,
             "potence": 2, "celerity": 1, "presence": 2, "humanity": 5},
            weapon="Spear", armor="Light Gladiator Armor", shield="German Shield", carried=["Net"],
            pronoun="he", generation=11, willpower_rating=5, specialties={"brawl": "The arena"},
            clan="Brujah", notes="A Gaul who won his wooden sword in Capua and died the same night.",
        ),
        _sheet(
            rome, "Tanit", "243 122 423", "343",
            {"archery": 4, "melee": 1, "brawl": 2, "alertness": 3, "athletics": 3, "ride": 3, "stealth": 3,
             "survival": 3, "intimidation": 3, "fortitude": 1, "protean": 2, "animalism": 3, "humanity": 6},
            weapon="Bow", armor="Leather / Hide", carried=["Claws", "Knife"],
            pronoun="she", generation=10, willpower_rating=6, specialties={"archery": "By moonlight"},
            clan="Gangrel", notes="She watched Carthage burn, and has not forgiven the road that led there.",
        ),
    ]
    legionary = _sheet(
        rome, "Legionary", "323 222 222", "233",
        {"melee": 3, "brawl": 2, "alertness": 2, "athletics": 2, "humanity": 7},
        weapon="Gladius", armor="Lorica Hamata", shield="Scutum", carried=["Pilum"],
        role="template", kind="mortal", plural="Legionaries", pronoun="he", dodges="split",
        willpower_rating=4,
    )
    _sheet(
        rome, "Cassius", "434 342 334", "144",
        {"melee": 4, "brawl": 3, "alertness": 3, "athletics": 2, "ride": 4, "leadership": 4, "politics": 4,
         "potence": 2, "fortitude": 1, "dominate": 3, "obtenebration": 3, "humanity": 4,
         "intimidation": 2, "occult": 2},
        weapon="Cavalry Sword", armor="Lorica Segmentata", carried=["Stake"],
        role="npc", shown_name="The Tribune", passes_as_mortal=True, pronoun="he", generation=8,
        willpower_rating=8,
        clan="Lasombra", notes="He paid for the ambush. Bring him in late if it goes too well.",
    )
    _sheet(
        rome, "Locusta", "333 140 433", "233",
        {"melee": 2, "brawl": 3, "alertness": 3, "athletics": 3, "stealth": 4, "medicine": 4,
         "potence": 1, "obfuscate": 3, "humanity": 4},
        weapon="Sling", carried=["Knife", "Torch"],
        role="npc", shown_name="A veiled woman", pronoun="she", generation=9, dodges="always",
        willpower_rating=6,
        clan="Nosferatu", notes="She lives among the roadside tombs, and sells to both sides.",
    )
    # fmt: on
    fight = Encounter.objects.create(campaign=rome, name="Ambush on the Appian Way")
    for character in coterie:
        fight.entrants.create(character=character, side="coterie")
    fight.entrants.create(character=legionary, count=6, side="foes")
    return rome


def tomb_of_sethos(rome: Campaign) -> Encounter:
    """A sorcerer, a torch and a beast."""
    # fmt: off
    sethos = _sheet(
        rome, "Sethos", "223 332 343", "243",
        {"melee": 1, "brawl": 1, "alertness": 2, "occult": 5, "intimidation": 2, "thaumaturgy": 5,
         "path_of_blood": 5, "movement_of_the_mind": 4, "lure_of_flames": 3, "serpentis": 3, "humanity": 3},
        carried=["Stake", "Knife"],
        role="npc", pronoun="he", generation=8, willpower_rating=8, dodges="never",
        clan="Followers of Set", notes="A priest of Alexandria, who keeps a lion fed on pilgrims.",
    )
    torchbearer = _sheet(
        rome, "Torchbearer", "232 222 222", "223",
        {"melee": 2, "brawl": 1, "alertness": 2, "humanity": 5},
        weapon="Torch", carried=["Knife"],
        role="template", kind="mortal", plural="Torchbearers", pronoun="he", dodges="never",
        willpower_rating=4,
    )
    # fmt: on
    fight = Encounter.objects.create(campaign=rome, name="The Tomb of Sethos")
    for character in rome.characters.filter(role=Character.Role.PLAYER):
        fight.entrants.create(character=character, side="coterie")
    for character, count in (sethos, 1), (torchbearer, 2), (stock.template(rome, "Lion"), 1):
        fight.entrants.create(character=character, count=count, side="foes")
    return fight


def neon_requiem(owner: User) -> Campaign:
    city = found_campaign(owner, "Neon Requiem", "forum")
    # fmt: off
    clarissa = _sheet(
        city, "Clarissa", "332 323 223", "324",
        {"brawl": 3, "dodge": 2, "alertness": 2, "athletics": 2, "streetwise": 3,
         "intimidation": 2, "celerity": 2, "presence": 2, "humanity": 7},
        pronoun="she", generation=11, willpower_rating=6,
        clan="Brujah", notes="She has never needed a weapon.",
    )
    damien = _sheet(
        city, "Damien", "233 232 333", "333",
        {"firearms": 3, "melee": 2, "brawl": 1, "dodge": 2, "alertness": 3, "investigation": 3,
         "intimidation": 2, "leadership": 1, "fortitude": 2, "dominate": 2, "humanity": 6},
        weapon="Heavy Pistol", armor="Reinforced Clothing", carried=["Stake", "Knife"],
        pronoun="he", generation=9, willpower_rating=6,
        clan="Ventrue", notes="Once a detective, now a collector.",
    )
    stephan = _sheet(
        city, "Stephan", "233 334 222", "233",
        {"brawl": 2, "melee": 3, "dodge": 3, "alertness": 2, "celerity": 3, "presence": 2, "humanity": 5},
        carried=["Knife"],
        role="npc", pronoun="he", generation=10,
        clan="Toreador", notes="He owns the club, and owes for it.",
    )
    william = _sheet(
        city, "William", "423 221 222", "234",
        {"brawl": 3, "melee": 3, "dodge": 1, "firearms": 2, "alertness": 2, "intimidation": 3,
         "potence": 2, "humanity": 5},
        weapon="Club", armor="Reinforced Clothing",
        role="npc", pronoun="he", generation=12,
        clan="Caitiff", notes="Stephan's doorman.",
    )
    _sheet(
        city, "Bouncer", "323 222 222", "233",
        {"brawl": 3, "melee": 2, "dodge": 2, "firearms": 1, "alertness": 2, "humanity": 6},
        weapon="Sap", carried=["Light Pistol"],
        role="template", kind="mortal", plural="Bouncers", dodges="never", willpower_rating=3,
    )
    # fmt: on
    fight = Encounter.objects.create(campaign=city, name="Last Call at the Velvet Room")
    for character, side in (clarissa, "coterie"), (damien, "coterie"), (stephan, "foes"), (william, "foes"):
        fight.entrants.create(character=character, side=side)
    return city


def pier_nine(city: Campaign) -> Encounter:
    """Automatic weapons on both sides, and things to dive behind."""
    # fmt: off
    mara = _sheet(
        city, "Mara", "233 222 323", "334",
        {"firearms": 4, "dodge": 2, "athletics": 2, "alertness": 3, "brawl": 2, "potence": 1, "humanity": 6},
        weapon="Assault Rifle", armor="Kevlar Vest", carried=["Light Pistol"],
        role="npc", side="coterie", kind="ghoul", pronoun="she", willpower_rating=6,
        notes="Damien's driver. She saves full auto for when they bunch up.",
    )
    smuggler = _sheet(
        city, "Smuggler", "232 222 222", "223",
        {"firearms": 2, "dodge": 2, "brawl": 2, "alertness": 2, "athletics": 2, "humanity": 5},
        weapon="SMG", armor="Reinforced Clothing", carried=["Knife"],
        role="template", kind="mortal", plural="Smugglers", dodges="never", willpower_rating=4,
        notes="They Take Cover behind the crates, and then fire bursts. The last one standing runs.",
    )
    # fmt: on
    marks = {
        "crates": {"kind": "wall", "points": [[100, 110], [300, 110]]},
        "crates-label": {"kind": "label", "points": [[200, 130]], "text": "Crates: Good Cover"},
        "car": {"kind": "wall", "points": [[140, 215], [260, 215]]},
        "car-label": {"kind": "label", "points": [[200, 200]], "text": "The car: Good Cover"},
    }
    diagram = {"shown": True, "marks": marks}
    fight = Encounter.objects.create(campaign=city, name="Crossfire on Pier Nine", sketch=diagram)
    for character in *city.characters.filter(role=Character.Role.PLAYER), mara:
        fight.entrants.create(character=character, side="coterie")
    fight.entrants.create(character=smuggler, count=4, side="foes")
    return fight
