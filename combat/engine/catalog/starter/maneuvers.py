"""What anyone can try."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Cost,
    Damage,
    DropWeapon,
    Factor,
    Needs,
    Number,
    Release,
    RemoveCondition,
    RollSpec,
    Strike,
    Tier,
)
from combat.engine.catalog.starter.shorthand import brings, roll

GRAPPLE = brings(
    AddCondition(condition="Held", lasts="kept"), AddCondition(to="user", condition="Holding", lasts="grip")
)
WRESTLE = RollSpec(("strength", "brawl"), potence=True)

ALL = (
    ActionDefinition(
        "Kick",
        "maneuver",
        "Harder to land than a punch, and heavier.",
        strike=Strike(harder=1, damage=Number(1)),
        success_line="{user} drives a kick into {target's} ribs",
        failure_line="{user} kicks at {target} and finds only air",
        attack_line="{user} kicks at {target}",
    ),
    ActionDefinition(
        "Sweep",
        "maneuver",
        "Take the target's legs from under them.",
        strike=Strike(harder=1),
        success=brings(
            AddCondition(condition="Prone", lasts="removed", resist=roll("dexterity", "athletics", at=8))
        ),
        success_line="{user} sweeps {target's} legs from under {them}",
        failure_line="{user} goes for {target's} legs, and cannot bring {them} down",
        attack_line="{user} goes for {target's} legs",
    ),
    ActionDefinition(
        "Tackle",
        "maneuver",
        "Bear the target to the ground by sheer weight.",
        strike=Strike(("strength", "brawl"), harder=1, damage=Number(1)),
        success=brings(
            AddCondition(condition="Prone", lasts="removed", resist=roll("dexterity", "athletics", at=7))
        ),
        success_line="{user} crashes into {target} and bears {them} to the ground",
        failure_line="{user} charges {target}, and cannot bring {them} down",
        attack_line="{user} charges {target}",
    ),
    ActionDefinition(
        "Hold",
        "maneuver",
        "Pin the target without hurting them.",
        strike=Strike(("strength", "brawl"), harm="none"),
        success=GRAPPLE,
        success_line="{user} seizes {target} and pins {them} fast",
        failure_line="{user} grabs for {target} and cannot get a grip",
        attack_line="{user} grabs for {target}",
    ),
    ActionDefinition(
        "Clinch",
        "maneuver",
        "A crushing hold.",
        strike=Strike(("strength", "brawl")),
        success=GRAPPLE,
        success_line="{user} locks {target} in a crushing grip",
        failure_line="{user} tries to close with {target} and is shaken off",
        attack_line="{user} tries to close with {target}",
    ),
    ActionDefinition(
        "Squeeze",
        "maneuver",
        "Crush the one you hold.",
        Needs(user_has="Holding", on_other=True),
        success=brings(Damage(rolled=True, adds_strength=True, type="bashing")),
        success_line="{user} tightens {own} grip on {target} until something creaks",
    ),
    ActionDefinition(
        "Bite",
        "maneuver",
        "Sink your fangs into the one you hold.",
        Needs(user_kinds=("vampire",), user_has="Holding", on_other=True),
        strike=Strike(dice=1, weapon="bite", damage_type="aggravated"),
        success_line="{user} sinks {own} fangs into {target}",
        failure_line="{user's} teeth snap shut just short of {target's} throat",
        attack_line="{user} snaps at {target's} throat",
    ),
    ActionDefinition(
        "Break Free",
        "maneuver",
        "Wrestle out of a hold.",
        Needs(user_has="Held", on_other=True),
        roll=WRESTLE,
        against=WRESTLE,
        success=brings(RemoveCondition(to="user", condition="Held")),
        success_line="{user} tears free of {target}",
        failure_line="{user} strains against {target's} grip in vain",
    ),
    ActionDefinition(
        "Let Go",
        "maneuver",
        "End a hold, or anything else that you are keeping up.",
        cost=Cost(actions=0),
        targets="self",
        success=brings(Release()),
        success_line="{user} lets go",
    ),
    ActionDefinition(
        "Disarm",
        "maneuver",
        "Strike at the weapon, and not at its wielder.",
        strike=Strike(("dexterity",), adds_weapon_ability=True, harder=1, weapon="in_hand", harm="measures"),
        success=(Tier((DropWeapon(),), Number(1, (Factor("target", "strength"),)), of_damage=True),),
        success_line="{user} knocks the weapon from {target's} hand",
        failure_line="{user} strikes at {target's} weapon, and cannot shake it loose",
        attack_line="{user} strikes at {target's} weapon",
    ),
    ActionDefinition(
        "Get Up",
        "maneuver",
        "Find your feet.",
        Needs(user_has="Prone"),
        targets="self",
        success=brings(RemoveCondition(to="user", condition="Prone")),
        success_line="{user} scrambles to {own} feet",
    ),
)
