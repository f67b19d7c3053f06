"""The rule sets. Another table's rules are one more file here, named in `RULE_SETS`."""

from combat.engine.rules.forum import Forum
from combat.engine.rules.gloria_mundi import GloriaMundi
from combat.engine.rules.protocol import RuleSet
from combat.engine.state import Fight

__all__ = ["RULE_SETS", "RuleSet", "rules_of"]

_ALL: tuple[RuleSet, ...] = (GloriaMundi(), Forum())
RULE_SETS = {rules.key: rules for rules in _ALL}


def rules_of(fight: Fight) -> RuleSet:
    return RULE_SETS[fight.rules]
