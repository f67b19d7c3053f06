"""Quietus and Serpentis."""

from combat.engine.catalog.schema import (
    FIGURE,
    ActionDefinition,
    AddCondition,
    Boost,
    ConditionDefinition,
    Cost,
    Damage,
    Factor,
    Modifier,
    Needs,
    Number,
    Reaction,
    Strike,
    Weapon,
)
from combat.engine.catalog.starter.conditions import EVERYTHING
from combat.engine.catalog.starter.shorthand import (
    CHOSEN_BLOOD,
    SUCCESSES,
    brings,
    dots,
    lasting,
    roll,
    targets,
    users,
)

POISONED = AddCondition(condition="Poisoned", dice=Number(plus=(Factor("x"),), most=users("stamina")))
SUCCUMBS = AddCondition(
    condition="torpor",
    needs=Needs(target_kinds=("vampire",), only_if=Number(1, (Factor("target", "stamina", -1),))),
)


ALL = (
    ActionDefinition(
        "Silence of Death",
        about="Smother every sound within twenty feet of you.",
        needs=dots("quietus", 1),
        cost=Cost(blood=1, actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Ringed in Silence")),
        success_line="a perfect silence falls around {user}",
    ),
    ActionDefinition(
        "Scorpion's Touch",
        about="Use it once a touch, a blade or spit (Stamina + Athletics, 2 blood at most) has hit. "
        "Each point of blood, up to your Stamina, takes a dot of theirs.",
        needs=dots("quietus", 2),
        cost=Cost(chosen_blood=True, actions=0),
        roll=roll("willpower", at=6),
        against=roll("stamina", "fortitude", at=6),
        success=lasting(("a turn", "an hour", "a day", "a month", "for good"), POISONED, SUCCUMBS),
        success_line="{user's} venom takes hold, and {target} sags",
        failure_line="{user's} venom finds no hold in {target}",
    ),
    ActionDefinition(
        "Dagon's Call",
        about="Drown the target in their own blood.",
        needs=dots("quietus", 3),
        cost=Cost(willpower=1),
        roll=roll("stamina", at=targets("willpower")),
        against=roll("stamina", at=users("willpower")),
        success=brings(Damage(amount=SUCCESSES, soak="none")),
        success_line="{user} clenches a fist, and {target} chokes on {their} own blood",
        failure_line="{user} reaches for {target's} blood, and it will not answer",
    ),
    ActionDefinition(
        "Baal's Caress",
        about="Anoint a blade with blood turned to venom.",
        needs=dots("quietus", 4),
        cost=Cost(chosen_blood=True, actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Baal's Caress", lasts="hits", count=CHOSEN_BLOOD)),
        success_line="{user} draws {own} tongue along the blade, and the metal smokes",
    ),
    ActionDefinition(
        "Taste of Death",
        about="Spit blood that burns like acid.",
        needs=dots("quietus", 5),
        cost=Cost(chosen_blood=True),
        strike=Strike(
            ("stamina", "athletics"),
            weapon="power",
            ranged=True,
            strength="",
            damage=Number(plus=(Factor("x", times=2),)),
            damage_type="aggravated",
        ),
        success_line="{user} spits black blood over {target}",
        failure_line="{user} spits black blood at {target}, and it hisses on the ground",
        attack_line="{user} spits black blood at {target}",
    ),
    ActionDefinition(
        "Eyes of the Serpent",
        about="Hold the target still with a golden stare.",
        needs=dots("serpentis", 1),
        roll=roll("willpower", at=9),
        sure_against=("mortal",),
        success=brings(AddCondition(condition="Transfixed", lasts="removed")),
        success_line="{user's} eyes turn to gold, and {target} cannot look away",
        failure_line="{user's} eyes turn to gold, but {target} tears {their} gaze free",
    ),
    ActionDefinition(
        "Tongue of the Asp",
        about="Lash with a forked tongue as sharp as a razor.",
        needs=dots("serpentis", 2),
        cost=Cost(actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Tongue of the Asp")),
        success_line="a long forked tongue flickers from {user's} lips",
    ),
    ActionDefinition(
        "Skin of the Adder",
        about="Grow scales that turn claws and fangs.",
        needs=dots("serpentis", 3),
        cost=Cost(blood=1, willpower=1, actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Skin of the Adder")),
        success_line="scales ripple over {user's} skin",
    ),
    ActionDefinition(
        "Form of the Cobra",
        about="Become a huge black cobra until dawn.",
        needs=dots("serpentis", 4),
        cost=Cost(blood=1, actions=3),
        targets="self",
        success=brings(AddCondition(to="user", condition="Form of the Cobra")),
        success_line="{user} pours to the ground and rears up a hooded serpent",
    ),
    ActionDefinition(
        "Heart of Darkness",
        about="Your heart was drawn out under a new moon, and lies hidden. Use this to bring that "
        "into a fight.",
        needs=dots("serpentis", 5),
        cost=Cost(actions=0),
        targets="self",
        success=brings(AddCondition(to="user", condition="Heartless")),
        success_line="a dreadful calm lies on {user}",
    ),
    ConditionDefinition(
        "Ringed in Silence", "For an hour, nothing within twenty feet makes a sound.", "unless_disguised"
    ),
    ConditionDefinition(
        "Poisoned",
        "A vampire left with no Stamina falls into torpor.",
        boosts=(Boost("stamina", -1, FIGURE),),
    ),
    ConditionDefinition(
        "Baal's Caress", seen="never", modifiers=(Modifier("damage", weapons="metal", becomes="aggravated"),)
    ),
    ConditionDefinition("Transfixed", forbids=EVERYTHING, kept_up=True),
    ConditionDefinition(
        "Tongue of the Asp",
        seen="unless_disguised",
        weapon=Weapon("Tongue of the Asp", damage_type="aggravated"),
    ),
    ConditionDefinition(
        "Skin of the Adder",
        seen="unless_disguised",
        modifiers=(
            Modifier("soak", difficulty=5),
            Modifier("soak", weapons="natural", only_type="aggravated", trait="stamina"),
        ),
    ),
    ConditionDefinition(
        "Form of the Cobra",
        "They bite with no hold. Hearing is at +2 difficulty.",
        weapon=Weapon("Fangs", "bite", damage_type="aggravated", role="only"),
        reactions=(
            Reaction("wounds", (AddCondition(condition="dead", needs=Needs(target_kinds=("mortal",))),)),
        ),
    ),
    ConditionDefinition(
        "Heartless",
        "If the hidden heart is staked they fall into torpor, and if it burns they die.",
        "never",
        modifiers=(Modifier("check", named="Frenzy", harder=-2),),
        immune=("staked",),
    ),
)
