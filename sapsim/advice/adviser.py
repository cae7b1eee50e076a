"""What every adviser is asked, and what it answers."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from msgspec import Struct

from sapsim.formats.actions import action_text, offer_names
from sapsim.formats.positions import PositionText, position_text
from sapsim.game.position import Action, Position
from sapsim.game.run.successors import Successor
from sapsim.game.team import Team
from sapsim.rules.model import Rules

LUCK_NEXT = "see what that brings"  # the end of a plan that luck cuts short
_FOR_CODE = ("move", "lineup", "then", "last_sure")
Rates = tuple[float, float, float]  # to win, draw and lose


class Rating(Struct):
    """One action, with best play after it. The rates are those of this turn's battle."""

    action: str
    value: float  # win minus loss, if it is exact; otherwise the trophies at the run's end
    error: float
    win: float
    draw: float
    loss: float
    order: str  # for `end`: the team in its best order
    # The action and the order, for code.
    move: Action
    lineup: Team | None
    words: str = ""  # the action, with the pets by their names
    tied: bool = False  # whether it is the best, or cannot be told apart from the best
    plan: list[str] = []  # the actions that follow it, as far as they can be known
    now: float = 0.0  # in a run, the trophies that it gains in this battle over ending the turn
    later: float = 0.0  # and in the later ones
    gain_error: float = 0.0  # of those two
    rate_error: float = 0.0  # of the three rates
    then: str = ""  # for code: the plan, as it is shown
    last_sure: tuple[Position, Action, int] | None = None  # for code: a `plans.Step`


class Advice(NamedTuple):
    position: Position
    team: str
    actions: list[Rating]  # best first
    exact: bool
    agent: str = ""  # that plays on, if it is not exact
    rules: str = ""  # likewise, their name
    against: str = ""  # likewise, the opponents of this turn's battle

    @property
    def other_errors(self) -> str:
        """A sentence on those that a table of estimates has no column for."""
        first = self.actions[0]
        gain = max(each.gain_error for each in self.actions)
        rate = max(each.rate_error for each in self.actions)
        return (
            f"The gains have an error of ±{first.gain_error:.2f} in the first row and "
            f"at most ±{gain:.2f}, and the rates of ±{100 * first.rate_error:.0f} "
            f"and at most ±{100 * rate:.0f} points."
        )

    def as_json(self) -> dict[str, Any]:
        numbers = {n: getattr(self.position, n) for n in ("gold", "turn", "lives", "trophies")}
        told = [name for name in Rating.__struct_fields__ if name not in _FOR_CODE]
        actions = [{name: getattr(each, name) for name in told} for each in self.actions]
        return {"team": self.team, **numbers, "actions": actions, "exact": self.exact}


class Adviser(ABC):
    """It serves one thread at a time."""

    rules: Rules

    @abstractmethod
    def advise(self, text: PositionText) -> Advice:
        """Without a shop, the only action is to end the turn."""

    def text_of(self, position: Position) -> PositionText:
        """A position, as it is to be put to this adviser."""
        return position_text(position, self.rules)

    def spelt(self, action: Action, position: Position) -> str:
        """An action, as the advice on that position's text has it."""
        action = action._replace(kept=tuple(sorted(action.kept)))
        return action_text(action, offer_names(position, self.rules))

    def as_it_stands(self, position: Position, end: Action) -> tuple[float, float, Rates] | None:
        """The value of ending the turn in this order, its error and the rates, if it can tell."""
        return None

    def relevant(self, successor: Successor) -> Successor:
        """A successor without what cannot change the advice, so that nobody is asked for that."""
        return successor
