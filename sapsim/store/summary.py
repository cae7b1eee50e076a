"""summary.json: the tournament's figures, and the solver's once it has run on that tournament."""

from typing import Any

import msgspec

from sapsim.errors import SapsimError
from sapsim.store.files import read_json
from sapsim.store.tree import Tree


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
    solution = read_json(tree.solution, Solution)
    return solution if solution.results == read_json(tree.totals, Totals).results else None


def summary(tree: Tree) -> dict[str, Any]:
    """What summary.json is to hold. Readers ask for this, since that file is written last."""
    figures = read_json(tree.totals, Totals).figures
    try:
        solution = read_solution(tree)
    except SapsimError:  # it is named once the solution is asked for
        solution = None
    return figures | (solution.figures if solution else {})
