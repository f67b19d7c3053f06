"""Exact odds, from the pools that the fight itself rolls. Plain Python: no Django and no sampling."""

from combat.odds.attacks import AttackOdds, attack_odds
from combat.odds.rolls import PoolOdds, pool_odds

__all__ = ["AttackOdds", "PoolOdds", "attack_odds", "pool_odds"]
