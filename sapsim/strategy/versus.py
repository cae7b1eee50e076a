"""Packs against each other: each one's best play against every other's."""

import csv
import io
from pathlib import Path

from sapsim import store
from sapsim.battle.mixes import against_mix
from sapsim.notation import read_team
from sapsim.rules.model import Rules
from sapsim.store import Tree
from sapsim.team import Team


def _best_play(tree: Tree, rules: Rules) -> dict[Team, float]:
    rows = csv.DictReader(store.read_bytes(tree.equilibrium).decode(errors="replace").splitlines())
    try:
        mix = {read_team(row["team"], rules): float(row["share"]) for row in rows}
    except (KeyError, TypeError, ValueError):
        raise store.damaged(tree.equilibrium) from None
    if mix and abs(sum(mix.values()) - 1) > 1e-9:
        raise store.damaged(tree.equilibrium)
    return mix


def cross_play(trees: list[Tree], path: Path) -> None:
    """Write `a, b, win, draw, loss` for each two solved trees of one patch and variant.

    Each side plays its own pack's equilibrium: it does not know which pack it will meet.
    """
    entries = [(rules := tree.read_rules(), _best_play(tree, rules)) for tree in trees]
    solved = [(rules, mix) for rules, mix in entries if mix]
    results = {}
    for index, (ours, mix) in enumerate(solved):
        for theirs, their_mix in solved[index:]:
            if (ours.patch, ours.variant) == (theirs.patch, theirs.variant):
                chances = against_mix(list(mix), ours, their_mix, theirs)
                win, loss = (
                    float(sum(map(float.__mul__, mix.values(), c.tolist()))) for c in chances
                )
                results[theirs.name, ours.name], results[ours.name, theirs.name] = (
                    (loss, win),
                    (win, loss),
                )
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("a", "b", "win", "draw", "loss"))
    for names, (win, loss) in sorted(results.items()):
        writer.writerow((*names, *(f"{rate:.12f}" for rate in (win, max(1 - win - loss, 0), loss))))
    store.write_bytes(path, text.getvalue().encode())
