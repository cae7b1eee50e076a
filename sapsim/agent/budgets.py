"""How hard the agent thinks, and how it plays a run. `state` and `playing` explain the fields."""

from typing import NamedTuple

from sapsim.agent.state import AIMS
from sapsim.game.run.state import LAST_TURN


class Budget(NamedTuple):
    width: int = 1
    slack: float = 0.15
    aims: int = AIMS // 2
    samples: int = 1
    endings: int = 1
    orders: int = 0
    battles: int = 0
    trust: float = 0.0
    playouts: int = 0
    counters: bool = False
    only_battle: bool = False
    keeps_marks: bool = False
    has_ended: bool = False


class Manner(NamedTuple):
    battles: int = 1
    last_turn: int = LAST_TURN
    curiosity: float = 0.0
    detours: int = 0
    pack: int = 0
    redraws: int = 0


QUICK = Budget()  # it fights no battles, and so needs no opponents
FULL = Budget(width=3, aims=AIMS, samples=4, orders=24, battles=1280, trust=0.4)
# For a whole run, comparing the ways to end a turn in real battles gains nothing.
NEXT_BATTLE = FULL._replace(
    only_battle=True, width=6, slack=0.3, endings=12, battles=640, trust=0.0, playouts=400
)
