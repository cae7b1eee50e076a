"""The rules of the game, and nothing else: dice, state, the battle and the shop.

The core knows kinds of trigger, target and effect, and never a species or a patch. It is written
once, as plain functions over the records of `state`, and runs both interpreted and compiled. So the
modules that `CORE` names hold only what `sapsim.compiler.records` allows.
"""

CORE = (
    "luck",
    "picks",
    "line",
    "shop.offers",
    "formulas",
    "draws",
    "auras",
    "triggers",
    "targets",
    "effects",
    "damage",
    "summons",
    "toys",
    "attacks",
    "shop.effects",
    "shop.stocking",
    "steps",
    "abilities",
    "scheduler",
    "battle",
)
