"""The lines with which a run ends."""

from collections.abc import Iterator
from pathlib import Path

from sapsim.league.kept import describe, kept_leagues
from sapsim.league.stored import LeagueFiles
from sapsim.store import Tree
from sapsim.workflow import pages, replays, sweeps
from sapsim.workflow.files import RESULTS
from sapsim.workflow.run import Run


def _of_trees(run: Run) -> Iterator[str]:
    trees = [Tree(RESULTS / name) for name in run.trees_asked_for()]
    for tree in (trees := list(filter(Tree.is_ranked, trees))):
        _, team, win, *_ = tree.read_table(Tree.leaderboard)[0]
        yield f"{tree.folder.name}: the best team is {team}, which wins {win:.1%}."
    if len(trees) > 1 and pages.is_current(pages.COMPARISON):
        yield f"Open {pages.COMPARISON}, which leads to each report."
    elif trees:
        pages_made = (tree.report if tree.report.exists() else tree.leaderboard for tree in trees)
        yield f"Open {', '.join(map(str, pages_made))}."


def _of_leagues(run: Run) -> Iterator[str]:
    counts = []
    for league in run.used_leagues():
        if (used := LeagueFiles(league.used.folder)).name:
            yield f"{used.folder.parent.name}: the commands now use the league {describe(used)}."
            yield f"Open {used.report}."
            counts.append(len(kept_leagues(used)))
    if counts and pages.LEAGUES.exists():
        yield f"Open {pages.LEAGUES}, which compares the leagues."
    if counts:
        yield (
            f"Leagues kept for these rule sets: {sum(counts)}. `sapsim leagues` lists them, and "
            "`sapsim leagues use NAME` chooses another."
        )


def closing_lines(run: Run) -> Iterator[str]:
    yield from _of_trees(run)
    yield from _of_leagues(run)
    if Path("balance") in run.targets:
        yield f"Open {sweeps.PAGE}{' for the changes that turn 1 shows' * run.trains}."
    if run.targets & {Path("replays"), replays.PAGE}:
        yield f"Open {replays.PAGE}."
