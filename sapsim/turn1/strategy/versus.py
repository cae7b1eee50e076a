"""Packs against each other: each one's best play against every other's."""

from math import fsum
from pathlib import Path

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.evaluate.mixes import against_mix
from sapsim.formats.notation import read_team
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.store.summary import Solution
from sapsim.store.tables import CROSS_PLAY, write_table


def _best_play(tree: Tree, rules: Rules) -> dict[Team, float]:
    rows = tree.read_table(Tree.equilibrium)
    try:
        return {read_team(team, rules): share for team, share in rows}
    except SapsimError:
        raise store.damaged(tree.equilibrium) from None


def cross_play(trees: list[Tree], path: Path) -> None:
    """Write `a, b, win, draw, loss` for each two solved trees of one patch and variant.

    Each side plays its own pack's equilibrium: it does not know which pack it will meet.
    """
    entries = [(tree, rules := tree.read_rules(), _best_play(tree, rules)) for tree in trees]
    solved = [(tree, rules, mix) for tree, rules, mix in entries if mix]
    results = {}
    for index, (tree, ours, mix) in enumerate(solved):
        draw = store.read_json(tree.solution, Solution).details["draw"]  # of the mirror match
        results[ours.name, ours.name] = (1 - draw) / 2, draw, (1 - draw) / 2
        for _, theirs, their_mix in solved[index + 1 :]:
            if (ours.patch, ours.variant) == (theirs.patch, theirs.variant):
                by_team = against_mix(list(mix), ours, their_mix, theirs)
                win, loss = (fsum(chances * list(mix.values())) for chances in by_team)
                draw = max(1 - win - loss, 0.0)
                results[ours.name, theirs.name] = win, draw, loss
                results[theirs.name, ours.name] = loss, draw, win
    rows = [(*names, *rates) for names, rates in sorted(results.items())]
    write_table(path, CROSS_PLAY, rows)
