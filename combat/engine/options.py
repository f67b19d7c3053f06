"""What tables really dispute. A fight keeps the options that it started with."""

from combat.engine.basics import Value


class Options(Value, frozen=True):
    ones_cancel_damage_and_soak: bool = False
    wounds_reduce_damage: bool = False
    vampires_halve_bashing: bool = True
    initiative_each_round: bool = True
    mounted_halves_damage: bool = True
    net_halves_damage_and_soak: bool = True
    potence_and_fortitude_per_dot: bool = True


OPTION_TEXT = {
    "ones_cancel_damage_and_soak": "1s cancel successes on damage and soak rolls.",
    "wounds_reduce_damage": "Wound penalties come off damage that adds Strength.",
    "vampires_halve_bashing": "Vampires halve bashing damage after soak.",
    "initiative_each_round": "Initiative is rolled every round.",
    "mounted_halves_damage": "A mounted fighter's damage is halved.",
    "net_halves_damage_and_soak": "A net halves damage and soak too.",
    "potence_and_fortitude_per_dot": "Potence and Fortitude give a success a dot, not one for any rating.",
}

SHARED_OPTIONS = ("ones_cancel_damage_and_soak", "wounds_reduce_damage", "vampires_halve_bashing")
