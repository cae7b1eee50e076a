"""What the solver leaves for the report and the command line to read."""

import msgspec

from sapsim import store
from sapsim.store import Tree


class Choice(msgspec.Struct):
    """One action, with best play after it. `value` is `win` minus `loss`."""

    action: str
    value: float
    win: float
    draw: float
    loss: float
    order: str = ""  # for `end`: the team in its best order


class Opening(msgspec.Struct):
    shop: list[str]  # pets, then foods, each sorted by name
    chance: float
    choices: list[Choice]  # best first, against the equilibrium


class Guide(msgspec.Struct):
    """All parts are empty if the rule set was too large to solve."""

    openings: list[Opening]
    against_best_play: dict[str, tuple[float, float, float]]  # each found team's win, draw, loss
    against_field: dict[str, tuple[float, float, float]]  # likewise, against the ranked teams


class Policy(msgspec.Struct):
    """One policy of the equilibrium: its choice in every state of the graph that it can reach."""

    weight: float
    states: bytes  # int64, rising
    choices: bytes  # int64


def read_guide(tree: Tree) -> Guide:
    return store.read_record(tree.guide, "guide", Guide)


def read_recipes(tree: Tree) -> dict[str, list[str]]:
    """For each ranked team, the actions of its likeliest recipe."""
    return store.read_record(tree.recipes, "recipes", dict[str, list[str]])
