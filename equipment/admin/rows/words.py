"""What the form calls each field and choice, and which fields wait behind "More"."""

from combat.engine.catalog import schema as p

# By field name, or by part and field name where one name has two meanings.
LABELS = {
    "about": "Description",
    "ActionDefinition.needs": "Who can use it",
    "needs": "Only if",
    "level": "At least",
    "user_kinds": "The user is",
    "user_has": "The user has",
    "on_other": "Only on the other party to that",
    "user_lacks": "The user does not have",
    "target_kinds": "The target is",
    "target_has": "The target has",
    "target_lacks": "The target does not have",
    "not_elder": "Not on a vampire of lower generation",
    "chosen_blood": "The user chooses the blood (X)",
    "most_targets": "A limit to its targets",
    "ActionDefinition.roll": "A roll",
    "against": "An opposing roll by the target",
    "adds_up": "Successes add up over tries",
    "sure_against": "No roll against",
    "strike": "An attack",
    "success": "On a success",
    "failure": "On a failure",
    "botch": "On a botch, if not as a failure",
    "offered": "When a check is offered",
    "success_line": "The synopsis, when it works",
    "failure_line": "The synopsis, when it fails",
    "botch_line": "The synopsis, on a botch",
    "attack_line": "The synopsis, before “but it is dodged” and the like",
    "line": "The synopsis, at this level",
    "dice": "Extra dice",
    "most_dice": "A limit to its dice",
    "potence": "Potence adds to Strength",
    "adds_weapon_ability": "Add the weapon's Ability",
    "Strike.difficulty": "Its own difficulty",
    "harder": "Added difficulty",
    "Strike.weapon": "With",
    "Strike.strength": "Damage adds",
    "Strike.damage": "Damage dice, with no weapon",
    "harm": "On a hit",
    "at_least": "Successes needed (only the highest level reached counts)",
    "of_damage": "Count the damage roll's successes",
    "upshots": "",
    "resist": "A roll by the target to escape it",
    "to": "To",
    "rolled": "These are dice to roll, not levels",
    "adds_strength": "Strength and Potence add to the dice",
    "Damage.soak": "Soaked by",
    "spares": "Never past Incapacitated",
    "kept": "The user gains it",
    "AddCondition.count": "How many turns or hits",
    "AddCondition.dice": "Dice gained, or lost if negative",
    "Summon.count": "How many",
    "boxes": "Health boxes",
    "weapon": "A natural weapon",
    "Weapon.dice": "Dice added to Strength",
    "source": "Its figures",
    "role": "It is",
    "Trigger.dice": "Dice that wounds cost",
    "seen": "Players can tell it on an NPC",
    "boosts": "Changes to traits",
    "changes": "Changes to rolls",
    "grants": "Lets the bearer use",
    "allows": "But still allows",
    "ignores_wounds": "No wound penalties",
    "hides": "Their attacks cannot be dodged",
    "wards": "Only fire, sun and powers harm them",
    "offers": "A check that it offers",
    "tied_to": "Ends with the other party's",
    "kept_up": "Ends when its causer lets go or goes down",
    "binds": "They cannot run",
    "burns": "Dice of fire at each round's end",
    "halves": "Halves the dice",
    "only_type": "Soak: only against",
    "Modifier.trait": "Add a trait",
    "Modifier.difficulty": "Set the difficulty",
    "becomes": "Damage: becomes",
    "Offering.check": "Check, if not the one that laid it",
    "Offering.difficulty": "Its own difficulty",
    "most": "A cap",
}
HINTS = {
    "ActionDefinition.success_line": "Such as: {user} glares, and {target} quails. "
    + f"It can hold {', '.join(f'{{{name}}}' for name in p.PLACEHOLDERS)}.",
    "AddCondition.condition": "Choose one, or type a new name.",
    "Cost.actions": "0 makes it free.",
}
CHOICES = {
    "self": "The user",
    "one": "One",
    "body": "The body",
    "Strike.power": "The power itself",
    "in_hand": "The weapon in hand",
    "bite": "The campaign's bite",
    "thrown": "A weapon carried, thrown",
    "wounds": "It wounds",
    "measures": "Damage is rolled, but does not wound",
    "Strike.none": "No damage",
    "usual": "All that soaks a blow",
    "no_armor": "All but armor",
    "fortitude": "Fortitude dice alone",
    "Damage.none": "Nothing",
    "fight": "The fight",
    "removed": "Until removed",
    "turns": "A number of turns",
    "hits": "A number of hits",
    "until_attack": "Until the bearer attacks",
    "kept": "While its causer keeps it",
    "grip": "Until the bearer lets go",
    "own": "As given here",
    "table": "The campaign's item of this name",
    "extra": "One more weapon",
    "default": "Their default weapon",
    "only": "Their only weapon",
    "deeds": "Other actions",
    "actions": "Every action",
    "athletics": "Feats of Athletics",
    "bearer": "The bearer's",
    "against": "Their opponent's",
    "horse_hit": "Their horse is hit",
    "wounded": "Wounds first cost dice",
}
UPSHOTS = {
    "damage": "Damage",
    "lay": "Add a condition",
    "lift": "End a condition",
    "take_blood": "Take blood",
    "drop_weapon": "Disarm",
    "call_check": "Call a check",
    "summon": "Summon",
    "release": "Let go",
    "note": "A note for you",
}
# What one of a list's items is called.
ITEMS = {
    "success": "Another level of success",
    "offered": "A moment",
    "boosts": "A trait",
    "changes": "A roll",
}
MORE: dict[type, tuple[str, ...]] = {
    p.ActionDefinition: ("most_targets", "adds_up", "sure_against", "failure", "botch", "offered"),
    p.Needs: p.Needs.__struct_fields__[2:],
    p.RollSpec: ("dice", "most_dice", "potence"),
    p.Tier: ("of_damage",),
    p.Damage: ("to", "adds_strength", "soak_difficulty", "fire", "spares", "needs", "resist"),
    p.ConditionDefinition: (
        "weapon",
        "grants",
        "allows",
        "ignores_wounds",
        "hides",
        "wards",
        "offers",
        "tied_to",
        "kept_up",
        "binds",
        "burns",
    ),
    p.Modifier: ("whose", "weapons", "only_type", "trait", "difficulty", "becomes", "halves"),
}
MORE_OF_AN_UPSHOT = ("needs", "resist")


def label(part: type, field: str) -> str:
    return LABELS.get(f"{part.__name__}.{field}", LABELS.get(field, field.replace("_", " ").capitalize()))


def choice(part: type, value: str) -> str:
    return CHOICES.get(f"{part.__name__}.{value}", CHOICES.get(value, value.replace("_", " ").capitalize()))


def place(part: type, field: str) -> int:
    """Fields keep their order, but for a tier's threshold, which leads, and an upshot's guards."""
    if field == "at_least":
        return -1
    return 1 if issubclass(part, p.BaseEffect) and field in MORE_OF_AN_UPSHOT else 0


def is_more(part: type, field: str) -> bool:
    return field in MORE.get(part, MORE_OF_AN_UPSHOT if issubclass(part, p.BaseEffect) else ())
