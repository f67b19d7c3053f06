"""The definitions that every fight has, whatever its catalog. Fight files name them in lower case."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    ConditionDefinition,
    Cost,
    Damage,
    Effect,
    Factor,
    Heal,
    Modifier,
    Needs,
    Number,
    RemoveCondition,
    RollSpec,
    Strike,
    TakeBlood,
    Tier,
)

# The Storyteller's own condition, which has only the dice that it was given.
UNDEFINED = ConditionDefinition("", seen="never")

# What `mounted` and `netted` do to pools is the rule sheet's to say: see `rules.modifiers`.
BUILT_IN_CONDITIONS = {
    each.name: each
    for each in (
        ConditionDefinition("mounted"),
        ConditionDefinition("netted", binds=True),
        ConditionDefinition("burning", burns=1),
        ConditionDefinition("grappled", forbids=("attacks", "deeds", "dodging"), binds=True),
        ConditionDefinition("blinded", forbids=("dodging",), modifiers=(Modifier("to_hit", harder=2),)),
        ConditionDefinition("maimed", "A limb is lost: the Storyteller says what follows."),
        ConditionDefinition("armor_open", "A stake passes their armor."),
        ConditionDefinition("staked", "No actions and no dodge.", seen="unless_disguised"),
        ConditionDefinition("torpor", seen="never"),
        ConditionDefinition("dead", seen="never"),
    )
}
# These leave a fighter down, which is the one state that is code and not a definition.
FALLS = ("staked", "torpor", "dead")

# What the rules give by themselves, where the catalog has no condition of the name.
DAZED = ConditionDefinition("Dazed", forbids=("attacks", "deeds", "powers"))
BOLTING = ConditionDefinition("Bolting", "End this to keep the horse in the fight.", runs=True)

# What an item's flag adds to a hit.
ON_A_HIT = {"ignites": AddCondition(condition="burning"), "entangles": AddCondition(condition="netted")}


def _brings(effect: Effect) -> tuple[Tier, ...]:
    return (Tier((effect,)),)


ATTACK = ActionDefinition("", "maneuver", strike=Strike(("dexterity",), True, weapon="in_hand"))
DRINK = ActionDefinition(
    "", "maneuver", success=_brings(TakeBlood(amount=Number(plus=(Factor("x"),)), kept=True))
)
ESCAPE = ActionDefinition(
    "",
    "maneuver",
    needs=Needs(user_has="netted"),
    targets="self",
    roll=RollSpec(("strength", "athletics"), difficulty=Number(8), potence=True),
    success=_brings(RemoveCondition(to="user", condition="netted")),
)
EXTINGUISH = ActionDefinition("", "maneuver", success=_brings(RemoveCondition(condition="burning")))
RIDE = ActionDefinition(
    "", "maneuver", needs=Needs(user_has="mounted"), targets="self", roll=RollSpec(("wits", "ride"))
)
HEAL = ActionDefinition(
    "",
    "maneuver",
    cost=Cost(actions=0),
    targets="self",
    roll=RollSpec(("stamina", "survival"), difficulty=Number(8)),
    success=_brings(Heal(amount=Number(plus=(Factor("x"),)))),
    botch=(TakeBlood(), Damage(to="user", amount=Number(1), soak="none")),
)
# For what has no rules of its own: a roll that the Storyteller calls for, or harm from no weapon.
PLAIN = ActionDefinition("", "maneuver", targets="self")
