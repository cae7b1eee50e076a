"""summary.json: the tournament's figures, and the solver's once it has run on that tournament."""

from typing import Any

import msgspec

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.store import Tree


class Totals(msgspec.Struct):
    """What the aggregation leaves for later stages."""

    draw: str  # the digest of the tournament's draw
    results: str  # and that of its results
    chunks: int
    figures: dict[str, Any]


class Solution(msgspec.Struct):
    """What the solver leaves. docs/outputs.md describes `figures` and `details`."""

    results: str  # the digest of the tournament that was solved
    figures: dict[str, Any]
    details: dict[str, Any]
    unsolved: str = ""  # why there is no equilibrium, if there is none


def read_solution(tree: Tree) -> Solution | None:
    """The solver's results, unless there are none or they are for an older tournament."""
    if not tree.solution.exists():
        return None
    solution = store.read_json(tree.solution, Solution)
    return solution if solution.results == store.read_json(tree.totals, Totals).results else None


def write_summary(tree: Tree) -> None:
    figures = store.read_json(tree.totals, Totals).figures
    try:
        solution = read_solution(tree)
    except SapsimError:  # the solver's stage will report its own damaged file
        solution = None
    store.write_json(tree.summary, figures | (solution.figures if solution else {}))
