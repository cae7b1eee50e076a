"""Best play for any payoff over the final teams."""

import numpy as np

from sapsim.opening.strategy import kernel
from sapsim.opening.strategy.graph import Floats, Graph


class Planner:
    """Holds one plan at a time: that of the last call to `optimise`."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self._kernels = graph, kernel.load()
        self.value = np.zeros(graph.state_count)
        self.plan = np.zeros(graph.state_count, dtype=np.int64)
        self.live = np.zeros(len(graph.hands), dtype=bool)
        self._mass = np.zeros(graph.state_count)
        self._reached = np.zeros(len(graph.hands), dtype=bool)
        self._totals = np.zeros(graph.arrays.option_count.max(initial=1))

    def optimise(self, payoff: Floats, sparse: bool = False) -> float:
        """Plan for `payoff`, and return its expectation before the shop opens."""
        graph = self.graph
        self._kernels.optimise(
            graph.arrays, payoff, self.value, self.plan, self.live, self._totals, sparse
        )
        if not self.live[graph.opening_block]:
            return 0.0
        return float((graph.arrays.opening * self.value[graph.states(graph.opening_block)]).sum())

    def evaluate(self, payoff: Floats) -> Floats:
        """Each state's expectation of another payoff, under the plan."""
        value = np.zeros(self.graph.state_count)
        self._kernels.evaluate(self.graph.arrays, payoff, value, self.plan)
        return value

    def shares(self) -> Floats:
        """How often the plan ends on each team."""
        shares = np.zeros(len(self.graph.teams))
        self._kernels.flow(self.graph.arrays, self.plan, self._mass, self._reached, shares)
        return shares

    def decisions(self) -> tuple[np.ndarray, np.ndarray]:
        """The states that the plan can reach, and its choice in each. Call it after `shares`."""
        graph, states = self.graph, []
        for block in np.flatnonzero(self._reached).tolist():
            span = graph.states(block)
            if graph.hands[block] is None:  # discards pass through states that hold no mass
                states.append(np.r_[span])
            else:
                states.append(span.start + np.flatnonzero(self._mass[span]))
        reached = np.concatenate(states)
        return reached, self.plan[reached]
