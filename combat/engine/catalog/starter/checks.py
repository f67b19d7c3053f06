"""The Beast, and other rolls that the Storyteller is offered."""

from combat.engine.catalog.schema import (
    ActionDefinition,
    AddCondition,
    Cause,
    Cost,
    Factor,
    Needs,
    Notice,
    Number,
    Remind,
    RemoveCondition,
    RollSpec,
    Tier,
    Trigger,
)
from combat.engine.catalog.starter.shorthand import brings, roll, users

FREE = Cost(actions=0)
CALM = RemoveCondition(to="user", condition="Struggling")
FRENZY = (CALM, AddCondition(to="user", condition="Frenzied", lasts="removed"))
STRUGGLE = (AddCondition(to="user", condition="Struggling", lasts="removed"),)
MASTERY = Tier((CALM,), Number(5))

ALL = (
    ActionDefinition(
        "Frenzy",
        "check",
        "Hold down the Beast's rage.",
        Needs(user_kinds=("vampire",)),
        FREE,
        "self",
        roll=RollSpec(("self_control",), most_dice=users("blood")),
        adds_up=True,
        success=(Tier(STRUGGLE, line="the Beast claws at {user}, who holds it back for now"), MASTERY),
        failure=FRENZY,
        offered=(Trigger("wounded", 4),),
        causes=(
            Cause("Smell of blood when hungry", 3),
            Cause("Taunts", 4),
            Cause("Mortal danger", 4),
            Cause("A blow", 6),
            Cause("Taste of blood when hungry", 6),
            Cause("A loved one at risk", 7),
            Cause("Public humiliation", 8),
        ),
        success_line="the Beast claws at {user}, and is forced back down",
        failure_line="the Beast slips its chain, and looks out through {user's} eyes",
    ),
    ActionDefinition(
        "Rötschreck",
        "check",
        "Stand your ground before fire or sun.",
        Needs(user_kinds=("vampire",), user_lacks="Frenzied"),
        FREE,
        "self",
        roll=roll("courage", at=6),
        adds_up=True,
        success=(Tier(STRUGGLE, line="{user} fights the red fear, and holds it back for now"), MASTERY),
        failure=(CALM, AddCondition(to="user", condition="Fleeing", lasts="removed")),
        botch=FRENZY,
        offered=(Trigger("attacked_with_fire", 5), Trigger("burned", 7)),
        causes=(
            Cause("A cigarette", 3),
            Cause("A torch", 5),
            Cause("A bonfire", 6),
            Cause("Being burned", 7),
            Cause("Direct sun", 8),
            Cause("A burning building", 9),
        ),
        success_line="{user} flinches from the blaze, but masters the fear",
        failure_line="the red fear takes {user}, and there is nothing left but the need to run",
        botch_line="the red fear turns to fury, and the Beast takes {user}",
    ),
    ActionDefinition(
        "Courage",
        "check",
        "Dare to raise a hand against one who overawes you.",
        cost=FREE,
        targets="self",
        roll=roll("courage", at=6),
        failure=(Remind(text="They cannot bring themselves to strike: cancel or undo the attack."),),
        success_line="{user} steels {own} nerve",
        failure_line="{user's} nerve fails",
    ),
    ActionDefinition(
        "Terror",
        "check",
        "Stand before something that no living person should see.",
        Needs(user_kinds=("mortal",)),
        FREE,
        "self",
        roll=roll("courage", at=8),
        failure=(AddCondition(to="user", condition="Fleeing", lasts="removed"),),
        success_line="{user} blanches, but does not break",
        failure_line="{user} screams, and flees in terror",
    ),
    ActionDefinition(
        "Keep the Saddle",
        "check",
        "Control a horse that has been hit.",
        Needs(user_has="mounted"),
        FREE,
        "self",
        roll=roll("wits", "ride", at=6),
        failure=(Remind(text="The horse is out of hand: say what follows."),),
        offered=(Trigger("horse_hit", 6),),
        success_line="{user} masters {own} plunging horse",
        failure_line="{user's} horse rears out of hand",
    ),
)


def looks(ability: str) -> tuple[ActionDefinition, ...]:
    """Auspex against Obfuscate (D1). `ability` is what the edition rolls with Perception."""
    lead = (Factor("user", "auspex"), Factor("target", "obfuscate", -1))
    lag = (Factor("user", "auspex", -1), Factor("target", "obfuscate"))

    def look(
        name: str, about: str, only_if: Number, at: Number, against: RollSpec | None
    ) -> ActionDefinition:
        return ActionDefinition(
            name,
            "check",
            about,
            Needs("auspex", only_if=only_if),
            FREE,
            roll=roll("perception", ability, at=at),
            against=against,
            success=brings(Notice()),
            offered=(Trigger("someone_hides", 7),),
            success_line="{user's} eyes narrow at an empty place",
            failure_line="{user} sees nothing amiss",
        )

    is_even, hiding = Number(1, lead, most=Number(1, lag)), roll("manipulation", "subterfuge", at=7)
    return (
        look(
            "See the Unseen", "With more Auspex than their Obfuscate.", Number(0, lead), Number(7, lag), None
        ),
        look("Seek the Unseen", "With as much Auspex as their Obfuscate.", is_even, Number(7), hiding),
    )
