"""Reading a match-up from a query. Whatever cannot be used is named, and its default stands in."""

from collections.abc import Collection
from typing import NamedTuple, cast

from django.db.models import QuerySet
from django.http import QueryDict
from msgspec.structs import replace

from campaign.models import Campaign, Character
from combat.engine.basics import Fire
from combat.engine.model.fight import SCHEMA, Fight
from combat.engine.model.fighter import ActiveCondition, Fighter
from combat.engine.model.items import Item
from combat.engine.model.presets import OPTION_TEXT, PRESETS
from combat.engine.model.setup import Setup
from combat.engine.traits import ABILITIES, ATTRIBUTES, TRAITS
from combat.odds.balance import DODGES, Matchup, afflicted
from combat.rulebook.sheet import with_options
from combat.services import sheets
from equipment import models
from equipment.services.powers import catalog_of

# They stand in where a campaign has no sheets, and make a fair yardstick where it has.
TYPICAL = {
    "vampire": Fighter(
        "", "Typical vampire", traits=dict.fromkeys(ATTRIBUTES, 3) | dict.fromkeys(ABILITIES, 2)
    ),
    "mortal": Fighter(
        "", "Typical mortal", "mortal", traits=dict.fromkeys(ATTRIBUTES, 2) | dict.fromkeys(ABILITIES, 1)
    ),
}
DODGE_TEXT = {
    "dodge": "Full dodge",
    "split": "Split dodge",
    "block": "Block",
    "parry": "Parry",
    "none": "No dodge",
}
FIRE_TEXT: dict[Fire, str] = {"single": "Single shots", "burst": "Bursts", "auto": "The whole clip"}
COVER = "Good Cover"
CIRCUMSTANCES = {
    "willpower": "The attacker spends Willpower",
    "specialty": "The attacker has a specialty",
    "split": "The attacker splits the action",
    "mounted": "The attacker is mounted",
    "netted": "The defender is netted",
    "close": "Ranged attacks are close up",
    "cover": f"The defender has {COVER}",
    "rear": "The attack is from behind",
    "wounds": "Both keep the wounds on their sheets",
}
ROLES = {"player": "Player characters", "npc": "NPCs", "template": "Templates"}


class Sheet(NamedTuple):
    key: str
    name: str
    role: str
    kind: str


class Choices:
    def __init__(self, campaign: Campaign, query: QueryDict) -> None:
        self.campaign, self.query = campaign, query
        self.rule_sheet = sheets.rule_sheet_of(campaign)
        self.catalog = catalog_of(campaign.pk)
        self.traits = [*TRAITS, *campaign.own_traits]
        self.chosen: dict[str, str] = {}
        self.problems: list[str] = []
        rows = Character.kept.filter(campaign=campaign).values_list("pk", "name", "role", "kind")
        self.sheets = [Sheet(str(pk), name, role, kind) for pk, name, role, kind in rows]
        self.weapons = campaign.items.exclude(dice=None)
        self.armors = campaign.items.exclude(soak=None)

    @property
    def fighters(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """The options of a select, in groups."""
        groups = [
            (heading, [(sheet.key, sheet.name) for sheet in self.sheets if sheet.role == role])
            for role, heading in ROLES.items()
        ]
        typical = [(key, fighter.name) for key, fighter in TYPICAL.items()]
        return [*(group for group in groups if group[1]), ("With no sheet", typical)]

    @property
    def stake(self) -> Item | None:
        found = self.weapons.filter(stake=True).first()
        return sheets.item_of(found) if found else None

    @property
    def dodges(self) -> dict[str, str]:
        splits = self.rule_sheet.splits and self.rule_sheet.dodge_cost != "free"
        offered = {"split": splits} | dict.fromkeys(("block", "parry"), self.rule_sheet.block_and_parry)
        return {key: text for key, text in DODGE_TEXT.items() if offered.get(key, True)}

    @property
    def fires(self) -> dict[Fire, str]:
        return FIRE_TEXT if self.weapons.filter(automatic=True).exists() else {}

    @property
    def circumstances(self) -> dict[str, str]:
        """Only those that these rules have."""
        offered = {
            "split": self.rule_sheet.splits,
            "mounted": self.rule_sheet.mounted_halves,
            "cover": COVER in self.catalog.conditions,
        }
        return {key: text for key, text in CIRCUMSTANCES.items() if offered.get(key, True)}

    @property
    def options(self) -> dict[str, str]:
        offered = PRESETS[self.campaign.rules].options
        return {name: OPTION_TEXT[name] for name in offered if name != "initiative_each_round"}

    def opponents(self) -> tuple[str, str]:
        """A player and, so that staking has odds to show, a vampire of the Storyteller's."""
        players = [sheet for sheet in self.sheets if sheet.role == "player"]
        foes = sorted((s for s in self.sheets if s.role != "player"), key=lambda s: s.kind != "vampire")
        keys = [sheet.key for sheet in (*players[:1], *foes, *players[1:])]
        return (keys[0] if keys else "vampire"), (keys[1] if keys[1:] else "vampire")

    def pick(self, name: str, allowed: Collection[str], default: str) -> str:
        value = self.query.get(name) or default
        if value not in allowed:
            self._cannot_use(name)
            value = default
        self.chosen[name] = value
        return value

    def item(self, name: str, items: QuerySet[models.Item]) -> Item | None:
        value = self.query.get(name, "")
        found = items.filter(pk=number(value)).first() if value else None
        if value and not found:
            self._cannot_use(name)
        self.chosen[name] = str(found.pk) if found else ""
        return sheets.item_of(found) if found else None

    def pair(self, attacker: str, defender: str) -> Matchup:
        """The chosen two, or else these: unhurt, as their sheets equip them, and with no dodge."""
        gear: dict[str, Item] = {}
        striker, target = self._fighter("attacker", attacker, gear), self._fighter("defender", defender, gear)
        # Empty hands strike with whatever the table gives to everyone.
        for item in self.weapons.filter(innate="everyone")[:1]:
            gear[item.name] = sheets.item_of(item)
        weapon = Fight(SCHEMA, Setup(self.campaign.rules, self.rule_sheet, gear)).weapons(striker)[0]
        return Matchup(
            self.campaign.rules, self.rule_sheet, striker, target, gear, weapon, catalog=self.catalog
        )

    def matchup(self) -> Matchup:
        pair = self.pair(*self.opponents())
        given = self.query.getlist("if")
        sheet = self.rule_sheet
        # An unticked box sends nothing, so the form says that it has spoken for all of them.
        if "tried" in self.query:
            sheet = with_options(sheet, {name: name in self.query.getlist("rule") for name in self.options})
        holds = {name: name in given for name in self.circumstances}
        defender = pair.defender
        if holds.get("cover"):
            defender = replace(
                defender, conditions=[ActiveCondition(COVER, rule=self.catalog.conditions[COVER])]
            )
        matchup = Matchup(
            pair.rules,
            sheet,
            afflicted(pair.attacker, "mounted") if holds.get("mounted") else pair.attacker,
            afflicted(defender, "netted") if holds["netted"] else defender,
            pair.gear,
            self.item("weapon", self.weapons) or pair.weapon,
            DODGES[self.pick("dodge", self.dodges, "dodge")],
            close=holds["close"],
            split=holds.get("split", False),
            willpower=holds["willpower"],
            specialty=holds["specialty"],
            fire=cast(Fire, self.pick("fire", FIRE_TEXT, "single")),
            position="rear" if holds["rear"] else "front",
            catalog=self.catalog,
        )
        if self.query.get("armor") == "none":
            self.chosen["armor"] = "none"
            return matchup.against(None)
        return matchup.against(self.item("armor", self.armors) or matchup.armor)

    def _fighter(self, name: str, default: str, gear: dict[str, Item]) -> Fighter:
        key = self.pick(name, [*TYPICAL, *(sheet.key for sheet in self.sheets)], default)
        if key in TYPICAL:
            return TYPICAL[key]
        character = Character.objects.prefetch_related("gear__item").get(pk=key)
        gear |= {each.item.name: sheets.item_of(each.item) for each in character.gear.all()}
        fighter = sheets.at_rest(character, self.rule_sheet)
        track = fighter.track if "wounds" in self.query.getlist("if") else ""
        return replace(fighter, conditions=[], track=track)

    def _cannot_use(self, name: str) -> None:
        self.problems.append(
            f"This campaign has no such {name.replace('_', ' ')}, so the usual one is shown."
        )


def number(text: str) -> int:
    """An id from a query; or 0, which is no row's."""
    return int(text) if text.isdecimal() and len(text) < 19 else 0
