"""Thaumaturgy's paths that unmake and make things: Hands of Destruction, and Conjuring."""

from combat.engine.catalog.schema import (
    FIGURE,
    ActionDefinition,
    AddCondition,
    Boost,
    CallCheck,
    ConditionDefinition,
    Cost,
    DropWeapon,
    Effect,
    Modifier,
    Needs,
    Number,
    Remind,
    Tier,
)
from combat.engine.catalog.starter.shorthand import ONE_BLOOD, brings, dots, means, roll, upkeep

HAND_IT_OVER = Remind(text="Add the object to their gear, if it matters. The successes are its quality.")
CONJURED = brings(AddCondition(to="user", condition="Conjured Object"), HAND_IT_OVER)


def _withered(harder: int) -> tuple[Effect, ...]:
    return (AddCondition(to="user", condition="Withered", lasts="removed", dice=Number(harder)),)


ROWS = (
    ActionDefinition(
        "Decay",
        about="Age a lifeless thing with your touch.",
        needs=dots("hands_of_destruction", 1),
        cost=ONE_BLOOD,
        targets="self",
        roll=roll("willpower", at=4),
        success=means("The object ages ten years for each minute that it is touched."),
        success_line="rust and rot spread from {user's} fingertips",
        failure_line="{user's} fingertips leave only a smudge",
    ),
    ActionDefinition(
        "Gnarl Wood",
        about="Warp wood at a glance, and with it every stake that the targets have.",
        needs=dots("hands_of_destruction", 2),
        cost=ONE_BLOOD,
        targets="several",
        roll=roll("willpower", at=5),
        success=means(
            "Fifty pounds of wood are ruined for each point of blood.", DropWeapon(ruins_stakes=True)
        ),
        success_line="{user} glares, and whatever wood is near {target} groans and twists",
        failure_line="{user} glares toward {target}, and nothing so much as creaks",
    ),
    ActionDefinition(
        "Acidic Touch",
        about="Sweat an acid that eats flesh and steel, for a point of blood each turn.",
        needs=dots("hands_of_destruction", 3),
        cost=ONE_BLOOD,
        targets="self",
        roll=roll("willpower", at=6),
        success=brings(AddCondition(to="user", condition="Acidic Touch", lasts="kept")),
        success_line="something drips from {user's} hands, and hisses where it falls",
        failure_line="{user's} hands glisten, and dry again",
    ),
    ActionDefinition(
        "Atrophy",
        about="Wither a limb with a touch. A vampire mends it for 5 blood, and a mortal never.",
        needs=dots("hands_of_destruction", 4),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=7),
        success=brings(CallCheck(check="Withering", difficulty=Number(8))),
        success_line="{user} grips {target's} arm, and a gray chill creeps along it",
        failure_line="{user} grips {target's} arm, and nothing comes of it",
    ),
    ActionDefinition(
        "Withering",
        "check",
        "Keep the use of a limb that Atrophy has touched.",
        cost=Cost(actions=0),
        targets="self",
        roll=roll("stamina", "athletics", at=8),
        success=(
            Tier(_withered(2), line="{user's} arm shrinks and stiffens"),
            Tier(_withered(1), Number(2), line="{user's} arm shrinks and stiffens"),
            Tier(at_least=Number(3), means="The limb is unharmed."),
        ),
        failure=(AddCondition(to="user", condition="maimed"),),
        success_line="{user} shakes the chill out of {own} arm",
        failure_line="{user's} arm shrivels to a dead stick",
    ),
    ActionDefinition(
        "Turn to Dust",
        about="Heap years on the target with a touch. They escape only with more successes than yours.",
        needs=dots("hands_of_destruction", 5),
        cost=ONE_BLOOD,
        roll=roll("willpower", at=8),
        against=roll("stamina", "courage", at=8),
        success=brings(
            AddCondition(condition="Aged"),
            Remind(
                text="They age ten years for each success that the user rolled, with none taken off.",
                needs=Needs(target_kinds=("animal", "ghoul", "mortal")),
            ),
        ),
        failure=(Remind(text="If the target only equaled the successes, it works all the same: add Aged."),),
        success_line="{user} lays a finger on {target}, whose skin creases like old paper",
        failure_line="{user} lays a finger on {target}, and the years pass {them} by",
    ),
    ActionDefinition(
        "Summon the Simple Form",
        about="Call a plain object out of nothing, for a point of Willpower each turn.",
        needs=dots("path_of_conjuring", 1),
        cost=Cost(blood=1, willpower=1),
        targets="self",
        roll=roll("willpower", at=4),
        success=brings(AddCondition(to="user", condition="Fleeting Object", lasts="kept"), HAND_IT_OVER),
        success_line="{user} closes an empty hand, and there is something in it",
        failure_line="{user} closes a hand on empty air",
    ),
    ActionDefinition(
        "Lasting Conjuration",
        about="Call a plain object out of nothing, to stay.",
        needs=dots("path_of_conjuring", 2),
        cost=Cost(blood=3),
        targets="self",
        roll=roll("willpower", at=5),
        success=CONJURED,
        success_line="{user} draws something solid out of the air",
        failure_line="a shape shimmers in {user's} hand, and is lost",
    ),
    ActionDefinition(
        "Magic of the Smith",
        about="Conjure a thing with working parts, such as a gun. It may need a Knowledge roll too.",
        needs=dots("path_of_conjuring", 3),
        cost=Cost(blood=5),
        targets="self",
        roll=roll("willpower", at=6),
        success=CONJURED,
        success_line="piece by piece, something intricate takes shape in {user's} hands",
        failure_line="pieces gather in {user's} hands, and will not fit",
    ),
    ActionDefinition(
        "Reverse Conjuration",
        about="Unmake something that was conjured.",
        needs=dots("path_of_conjuring", 4),
        cost=ONE_BLOOD,
        targets="self",
        roll=roll("willpower", at=7),
        success=means("Add the successes to those so far. The thing is unmade when they reach its maker's."),
        success_line="{user} picks at the air, as if pulling a thread",
        failure_line="{user} picks at the air, and finds no thread",
    ),
    ActionDefinition(
        "Power Over Life",
        about="Conjure the likeness of a living creature, with no will of its own.",
        needs=dots("path_of_conjuring", 5),
        cost=Cost(blood=10),
        targets="self",
        roll=roll("willpower", at=8),
        success=means("The creature obeys its maker for a week. The Storyteller gives it traits."),
        success_line="a shape thickens out of the air before {user}, and draws breath",
        failure_line="a shape thickens out of the air before {user}, and falls apart",
    ),
    ConditionDefinition(
        "Acidic Touch",
        "A point of blood eats a quarter inch of steel, or three inches of wood. Let Go ends it.",
        "unless_disguised",
        modifiers=(Modifier("damage", weapons="hand_to_hand", becomes="aggravated"),),
        reactions=upkeep("Acidic Touch", "blood"),
    ),
    ConditionDefinition(
        "Withered",
        "One limb is shrunken. End this for an attack that does without it.",
        modifiers=(Modifier("to_hit", harder=1, per=FIGURE),),
        most_figure=2,
    ),
    ConditionDefinition(
        "Aged",
        "A vampire only looks it, for a night. The living have truly lost the years.",
        boosts=(Boost("appearance", -1),),
    ),
    ConditionDefinition(
        "Fleeting Object",
        "It vanishes when they Let Go, or stop paying.",
        "never",
        reactions=upkeep("Fleeting Object", "willpower_left"),
    ),
    ConditionDefinition(
        "Conjured Object", "They have something that Reverse Conjuration could unmake.", "never"
    ),
)
