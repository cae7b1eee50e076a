"""Best play for any payoff over the final teams."""

import numpy as np

from sapsim.turn1.strategy import kernel
from sapsim.turn1.strategy.graph import Floats, Graph


class Planner:
    """Holds one plan at a time: that of the last call to `optimise`."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self._kernels = graph, kernel.load()
        self._arrays = kernel.unsigned(graph.arrays)
        self.value = np.zeros(graph.state_count)
        self.plan = np.zeros(graph.state_count, dtype=np.int64)
        self.live = np.zeros(len(graph.hands), dtype=bool)
        self._mass = np.zeros(graph.state_count)
        self._reached = np.zeros(len(graph.hands), dtype=bool)
        self._totals = np.zeros(graph.arrays.option_count.max(initial=1))
        self._sizes = np.diff(graph.arrays.state_first)
        self._in_a_roll = np.repeat([hand is None for hand in graph.hands], self._sizes)

    def optimise(self, payoff: Floats, sparse: bool = False) -> float:
        """Plan for `payoff`, and return its expectation before the shop opens."""
        graph = self.graph
        self._kernels.optimise(
            self._arrays, payoff, self.value, self.plan, self.live, self._totals, sparse
        )
        if not self.live[graph.opening_block]:
            return 0.0
        return float((graph.arrays.opening * self.value[graph.states(graph.opening_block)]).sum())

    def evaluate(self, payoff: Floats) -> Floats:
        """Each state's expectation of another payoff, under the plan."""
        value = np.zeros(self.graph.state_count)
        self._kernels.evaluate(self._arrays, payoff, value, self.plan)
        return value

    def shares(self, opening: Floats | None = None) -> Floats:
        """How often the plan ends on each team. `opening` weighs the opening shops differently."""
        shares = np.zeros(len(self.graph.teams))
        arrays = self._arrays if opening is None else self._arrays._replace(opening=opening)
        self._kernels.flow(arrays, self.plan, self._mass, self._reached, shares)
        return shares

    def decisions(self) -> tuple[np.ndarray, np.ndarray]:
        """The states that the plan can reach, and its choice in each. Call it after `shares`."""
        # Discards pass through states that hold no mass, so a roll's states all count.
        wanted = np.repeat(self._reached, self._sizes) & ((self._mass != 0) | self._in_a_roll)
        reached = np.flatnonzero(wanted)
        return reached, self.plan[reached]
