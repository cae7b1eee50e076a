"""The pages that are made from whatever `results/` holds, whichever runs put it there.

A hidden file beside each has a digest of all that it was made from.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.league.kept import kept_leagues
from sapsim.league.stored import LeagueFiles, league_of
from sapsim.rules.model import Rules, without_notes
from sapsim.rules.patches import DEFAULT_PACK
from sapsim.sources import digest
from sapsim.store import Tree
from sapsim.store.folder import Folder
from sapsim.store.outdated import Definition, definitions, gives_stored_rules, outdated
from sapsim.workflow.digests import code_digest, rules_digest
from sapsim.workflow.files import RESULTS

F = TypeVar("F", bound=Folder)

COMPARISON, CROSS_PLAY = RESULTS / "comparison.html", RESULTS / "cross_play.csv"
LEAGUES = RESULTS / "leagues.html"


def _place(rules: Rules) -> tuple[object, ...]:
    """The article, the game's patches in order, and then the user's. A variant follows them all."""
    kind = 0 if rules.patch == "article" else 1 if re.fullmatch(r"[\d.]+", rules.patch) else 2
    return rules.variant or "", kind, rules.patch, rules.pack != DEFAULT_PACK, rules.pack


def _on_disk(results: Path, find: Callable[[Tree], F | None]) -> list[F]:
    """One that cannot be opened, or is a copy under another name, is left out."""
    found = []
    for folder in filter(Path.is_dir, results.glob("*")):
        with suppress(SapsimError):
            if (made := find(Tree(folder))) and (rules := made.read_rules()).name == folder.name:
                found.append((_place(rules), made))
    return [made for _, made in sorted(found, key=lambda pair: pair[0])]


def trees_on_disk() -> list[Tree]:
    return _on_disk(RESULTS, lambda tree: tree if tree.is_ranked() else None)


def leagues_on_disk(results: Path = RESULTS) -> list[LeagueFiles]:
    return _on_disk(results, lambda t: each if (each := league_of(t.folder)).name else None)


def has_learnt(league: LeagueFiles, found: list[Definition]) -> bool:
    """Whether its later turns have the rules of a definition, as far as that can be told."""
    with suppress(SapsimError):
        return not (league.has_network and found) or any(
            gives_stored_rules(d, league) for d in found
        )
    return False


def matching_league(tree: Tree) -> LeagueFiles | None:
    """The league in use, if it can be read and its first turn has the rules of the tree."""
    with suppress(SapsimError):
        league, rules = league_of(tree.folder), tree.read_rules()
        digests = map(rules_digest, (without_notes(rules), rules))
        if league.name and league.read_summary().first_turn in digests:
            return league
        # The digest of format 1 counts the notes on the rules, which may have been reworded.
        if league.record and league.record.upgraded_from and not outdated(league):
            return league
    return None


def matching_leagues(trees: list[Tree]) -> Iterator[LeagueFiles]:
    for tree in trees:
        if (league := matching_league(tree)) and has_learnt(league, definitions(tree)):
            yield league


def outdated_names(leagues: list[LeagueFiles]) -> list[str]:
    """Of the trees whose leagues have learnt other rules than their files now give."""
    return [each.folder.parent.name for each in leagues if not has_learnt(each, definitions(each))]


def rivals(every: Iterable[Rules]) -> set[str]:
    """The names of those that have another pack to meet, of the same patch and variant."""
    group = {rules.name: (rules.patch, rules.variant) for rules in every}
    size = Counter(group.values())
    return {name for name in group if size[group[name]] > 1}


def solved_on_disk() -> dict[Tree, Rules]:
    return {tree: tree.read_rules() for tree in trees_on_disk() if tree.solution.exists()}


def outdated_trees(trees: Iterable[Tree]) -> list[str]:
    return [tree.folder.name for tree in trees if outdated(tree)]


def rivals_on_disk() -> list[Tree]:
    """An outdated tree meets no current one, since they are of different games."""
    solved = solved_on_disk()
    old = outdated_trees(solved)
    renewed = {(rules.patch, rules.variant) for rules in solved.values() if rules.name not in old}
    names = rivals(
        rules
        for rules in solved.values()
        if rules.name not in old or (rules.patch, rules.variant) not in renewed
    )
    return [tree for tree in solved if tree.folder.name in names]


def _key_file(page: Path) -> Path:
    return page.with_name(f".{page.name}.key")


def _stored_key(page: Path) -> str:
    return store.read_bytes(_key_file(page)).decode()


def key_of(page: Path) -> str:
    """That of a page which is made now."""
    leagues = leagues_on_disk(page.parents[2] if page.name == Tree.report else page.parent)
    names = [kept.name for each in leagues for kept in (each, *kept_leagues(each))]
    if page.name == LEAGUES.name:
        return digest(code_digest("league_comparison"), *names, *outdated_names(leagues))
    if page == CROSS_PLAY:
        files = (path for tree in rivals_on_disk() for path in (tree.rules, tree.solution))
        return digest(code_digest("cross_play"), *map(store.read_bytes, files))
    if page == COMPARISON:
        trees, met = trees_on_disk(), _stored_key(CROSS_PLAY) if is_current(CROSS_PLAY) else ""
        records = (repr(tree.record) for tree in trees)
        return digest(code_digest("comparison"), met, *records, *outdated_trees(trees), *names)
    own = LeagueFiles(page.parent).name
    return digest(code_digest("league_report"), own, str(len(leagues) > 1))


def is_current(page: Path, key: str = "") -> bool:
    with suppress(SapsimError):
        return page.exists() and _stored_key(page) == (key or key_of(page))
    return False


@contextmanager
def making(page: Path, key: str = "") -> Iterator[None]:
    """The key is taken first, so that a change to `results/` meanwhile leaves the page outdated."""
    key = key or key_of(page)
    yield
    store.write_bytes(_key_file(page), key.encode())
