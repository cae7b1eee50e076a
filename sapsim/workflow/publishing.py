"""Publish a tree's finished stages, and tell whether that is still to do."""

import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.sources import digest
from sapsim.store import Tree
from sapsim.store.files import checksum
from sapsim.store.folder import WORK, Folder, name_of
from sapsim.store.provenance import Source
from sapsim.store.publishing import drop_other_work, publish
from sapsim.store.summary import Solution, Totals, summary
from sapsim.store.tables import IN_A_TREE, digest_file, read_table
from sapsim.upgrade.folders import leftovers

# The files that people open, which get a copy outside work/.
OF_THE_RANKING = (Tree.rules, Tree.census, Tree.leaderboard, Tree.summary)
OF_THE_SOLUTION = (Tree.build_chance, Tree.equilibrium, Tree.solution, Tree.report)
_SHOWN = (*OF_THE_RANKING, *OF_THE_SOLUTION)


def _published(folder: Folder) -> dict[str, Path]:
    files = folder.record.files if folder.record else {}
    return {name: folder.folder / place for name, place in files.items()}


def is_published(folder: Folder, files: Collection[Path], shown: Iterable[str] = ()) -> bool:
    """Whether these are among the folder's results, and nothing of them has been deleted."""
    published = _published(folder)
    copies = [folder.folder / place for place in shown]
    return (
        folder.record is not None
        and folder.record.copied is not None
        and all(published.get(path.name) == path for path in files)
        and all(path.exists() for path in (*files, *copies))
    )


def check_contents(folder: Folder, wanted: Collection[Path]) -> None:
    """Name a file in these subfolders, or its copy, if it is no longer what was published."""
    sums = folder.record.checksums if folder.record else {}
    places = {name_of(place): place for place in _SHOWN}
    for name, made in _published(folder).items():
        if name in sums and made.parent in wanted:
            for path in filter(Path.exists, {made, folder.find(places.get(name, name))}):
                if checksum(path) == sums[name]:
                    continue
                if name in IN_A_TREE and digest_file(path).exists():
                    read_table(path, IN_A_TREE[name])  # which passes a table that is only sorted
                elif path == made or path.suffix != ".csv":  # a league's copy is never read back
                    raise store.damaged(path)


def drop_leftovers(folder: Path) -> None:
    for path in leftovers(folder):
        with suppress(OSError):  # as for a folder that has a file of the user's
            path.rmdir() if path.is_dir() else path.unlink()


def _standing_solution(tree: Tree, new: Tree) -> dict[str, Path]:
    """The published files, if their solution is that of the new tournament too."""
    with suppress(SapsimError):
        solved = store.read_json(tree.solution, Solution).results
        if solved == store.read_json(new.totals, Totals).results:
            files = _published(tree).items()
            return {n: p for n, p in files if p.exists() and not n.startswith("chunk-")}
    return {}


def _copy_notes(tree: Tree, stages: Collection[Path]) -> None:
    """Gather the jobs' logs and benchmarks, in place of those of the jobs before."""
    for subfolder, pattern in (("logs", "*.log"), ("benchmarks", "*.tsv")):
        (target := tree.folder / subfolder).mkdir(exist_ok=True)
        for path in target.glob(pattern):
            if re.fullmatch(r"(shop|battles)-\d+(-of-\d+)?", path.stem):
                path.unlink(missing_ok=True)
        for path in (path for stage in stages for path in stage.glob(pattern)):
            shutil.copyfile(path, target / path.name)


def publish_tree(made: Collection[Path], source: Source, wanted: Collection[Path]) -> None:
    """Then delete the folders of work/ that are neither published nor `wanted` by this config."""
    new, tree = Tree.of(made), Tree(Tree.of(made).folder)
    files = _standing_solution(tree, new) | {path.name: path for path in made}
    figures = summary(Tree.of(files.values()))
    files[Tree.summary] = tree.folder / WORK / f"summary-{digest(repr(figures))}" / Tree.summary
    store.write_json(files[Tree.summary], figures)
    assert new.record
    publish(tree.folder, replace(new.record, source=source), files, _SHOWN)
    stages = {path.parent for path in files.values()}
    with suppress(OSError):  # the results stand without the rest
        _copy_notes(tree, stages)
        drop_leftovers(tree.folder)
        drop_other_work(tree.folder, {*stages, *wanted})
