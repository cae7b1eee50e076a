"""What one run's targets ask of each tree, and which of that is published already."""

import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from sapsim.errors import SapsimError
from sapsim.league.stored import league_of
from sapsim.rules.patches import find_patch, is_built_in
from sapsim.store import Tree
from sapsim.store.outdated import Definition
from sapsim.store.provenance import PROVENANCE, Source, read_provenance
from sapsim.workflow import pages
from sapsim.workflow.config import Config
from sapsim.workflow.files import RESULTS
from sapsim.workflow.leagues import LeagueWork, plan_leagues
from sapsim.workflow.plan import Plan
from sapsim.workflow.publishing import OF_THE_RANKING, OF_THE_SOLUTION, check_contents, is_published
from sapsim.workflow.replays import SHOWN, ReplayWork, refuse_as_opponents
from sapsim.workflow.stages import RANKED, REPORTED, SOLVED, TreeWork
from sapsim.workflow.sweeps import SweepWork

# Any other rule, such as a user's own, may need all of a tree.
_NEED_NO_SOLUTION = ("leaderboards", "league", "balance", "replays")
_WITHOUT_TURN_1 = (
    "turn 1 cannot be searched exactly. {}. Battles, the environment and `sapsim run league` "
    "still work with these rules, but `--variant` finds them only once that league is trained."
)
_MOST_CHUNKS = 8  # for `chunks: auto`


def portable(file: str | Path) -> str:
    path = Path(os.path.abspath(file))
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _needs_solution(target: Path, tree: str) -> bool:
    if target.parts[:1] != RESULTS.parts:
        return str(target) not in _NEED_NO_SOLUTION
    if len(target.parts) <= 2:
        return not target.name.startswith(("leagues.", "balance"))
    ranking = (*OF_THE_RANKING, PROVENANCE, "league", "work")
    return target.parts[1] == tree and target.parts[2] not in ranking


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except SapsimError as error:
        sys.exit(f"Error: {error}")


class Request(NamedTuple):
    """What Snakemake was asked to do."""

    targets: Collection[str]
    is_forced: bool  # by `--forcerun`
    cores: int | None  # of this machine, if they were given and all jobs run on it


def _name_unused_rules(config: Config, only_replays: bool) -> None:
    """Those of the user's own, which the target `replays` does not go by."""
    why = "each replay is judged by the built-in patch that it was played under"
    files = [Path(patch).name for patch in config.patch if not is_built_in(find_patch(patch))]
    if files and only_replays:
        sys.exit(f"Error: the target `replays` cannot use {', '.join(files)}, since {why}.")
    for unused in (*files, *(f"the variant {name}" for name in config.variants)):
        print(f"Skipped: {unused} for `replays`, since {why}.", file=sys.stderr)


class Run:
    def __init__(self, plan: Plan, configs: list[str], request: Callable[[], Request]) -> None:
        """Snakemake knows the request only once it has read the Snakefile, and lists the jobs."""
        self._plan, self.config, self._configs = plan, plan.config, configs
        self.request, self.sweeps = cache(request), SweepWork(plan.first_turns | plan.swept)
        self.sets = plan.sets
        self.league_shown = cache(self._league_shown)
        self.replays = ReplayWork(plan.config.replays)
        self.trees = {
            name: TreeWork(
                found, plan.config.chunks, self._chunks, partial(self.league_shown, name)
            )
            for name, found in plan.first_turns.items()
        }

    def _chunks(self) -> int:
        """On one machine, more chunks than cores would mostly cost the time to start them."""
        if isinstance(self.config.chunks, int):
            return self.config.chunks
        cores = self.request().cores
        return max(min(cores, os.cpu_count() or 1, _MOST_CHUNKS), 2) if cores else _MOST_CHUNKS

    @cached_property
    def targets(self) -> set[Path]:
        targets = {Path(portable(target)) for target in self.request().targets or ["all"]}
        asked = (found for name, found in self.sets.items() if name not in self._plan.later)
        refusals = [found.refusal.rstrip(".") for found in asked if found.refusal]
        if refusals and any({"league", "replays"}.isdisjoint(each.parts) for each in targets):
            message = _WITHOUT_TURN_1.format(". ".join(refusals))
            if not (self.sweeps.sets if Path("balance") in targets else self.trees):
                sys.exit(f"Error: {message}")
            print(f"Skipped: {message}", file=sys.stderr)
        if any("replays" in each.parts for each in targets):
            _name_unused_rules(self.config, all("replays" in each.parts for each in targets))
        return targets

    @cached_property
    def _asks_for_leagues(self) -> bool:
        return any("league" in target.parts for target in self.targets)

    @cached_property
    def trains(self) -> bool:
        return self._asks_for_leagues or bool(
            self._plan.unranked and Path("balance") in self.targets
        )

    @cached_property
    def solved(self) -> set[str]:
        """The trees that this run takes as far as their reports."""
        return set(filter(self._is_to_be_solved, self.trees))

    def _is_to_be_solved(self, tree: str) -> bool:
        """A league starts no work on turn 1, but a solved tree's report is to show it."""
        if any(_needs_solution(target, tree) for target in self.targets):
            return True
        work = self.trees[tree]
        record = work.tree.record
        if record and record.upgraded_from and work.tree.solution.exists() and self._ranks(tree):
            return True  # since a solution of format 1 cannot stand beside a new ranking
        return self.trains and tree in self.leagues and is_published(work.tree, work.files(SOLVED))

    def to_publish(self, tree: str, solved: bool) -> tuple[list[Path], bool]:
        """The inputs of a tree's publishing rule, and whether they are published.

        The rule that this run has no use for gets an input that nothing makes, so Snakemake takes
        the other.
        """
        if refusal := self.sets[tree].refusal:
            sys.exit(f"Error: {_WITHOUT_TURN_1.format(refusal.rstrip('.'))}")
        if tree in self._plan.later:
            sys.exit(f"Error: {tree} has only a league, since a sweep has made it.")
        if solved != (tree in self.solved):
            return [RESULTS / tree / "not-asked-for"], True
        return self.trees[tree].files(REPORTED if solved else RANKED), self.is_published(tree)

    def check_trees(self) -> None:
        """Refuse a newer format, and name a damaged file, before any job is listed."""
        for work in self.trees.values():
            check_contents(work.tree, [*map(work.folder, SOLVED)])
            read_provenance(work.tree.league_folder)

    def source(self, tree: str) -> str:
        """Where a tree's rules were read, as JSON."""
        found = self._plan.sets[tree]
        patch = portable(found.patch) if os.path.isabs(found.patch) else found.patch
        return msgspec.json.encode(Source(patch, found.changes, self._configs)).decode()

    def _recorded_source(self, tree: str) -> Source:
        return msgspec.json.decode(self.source(tree), type=Source)

    def is_published(self, tree: str) -> bool:
        """A variant's changes are recorded too, for the battles that turn 1 does not have."""
        work = self.trees[tree]
        shown = OF_THE_RANKING + OF_THE_SOLUTION * (tree in self.solved)
        files = work.files(REPORTED if tree in self.solved else RANKED)
        has_source = self._recorded_source(tree).is_that_of(work.tree.record)
        return has_source and is_published(work.tree, files, shown)

    def _ranks(self, tree: str) -> bool:
        files = (RESULTS / tree / name for name in (*OF_THE_RANKING, PROVENANCE))
        return not self.targets.isdisjoint([Path("leaderboards"), *files])

    def trees_asked_for(self) -> list[str]:
        return [tree for tree in self.trees if tree in self.solved or self._ranks(tree)]

    @cached_property
    def leagues(self) -> dict[str, dict[int, LeagueWork]]:
        """By tree and seed. They are worked out only for a run that needs them."""
        chunks = min(self._chunks(), self.request().cores or self._chunks())
        with plain_errors():
            if any("replays" in target.parts for target in self.targets):
                refuse_as_opponents(self.config.league.opponents)
            leagues, refusals = plan_leagues(
                self._plan,
                self._recorded_source,
                chunks,
                self.trains and not self._asks_for_leagues,
            )
            for league in (league for seeds in leagues.values() for league in seeds.values()):
                check_contents(league.used, [league.kept[0].parent])
        for reason in refusals:
            print(f"Skipped: {reason}", file=sys.stderr)
        return leagues

    def league(self, tree: str, seed: str = "", key: str = "") -> LeagueWork:
        """Without a seed, it is that of the first, which the commands are to use."""
        league = self.leagues.get(tree, {}).get(int(seed or self.config.league.seed[0]))
        if not league or not any(n.endswith(key) for n in (league.name, league.work.folder.name)):
            raise SapsimError(f"the config, the rules and the code give {tree} no such league")
        return league

    def used_leagues(self) -> list[LeagueWork]:
        return [self.league(tree) for tree in self.leagues] if self.trains else []

    def _league_shown(self, tree: str) -> str:
        """The name of the one that a tree's report shows, if any has learnt the present rules."""
        if self.trains and tree in self.leagues:
            return self.league(tree).name
        used, found = league_of(RESULTS / tree), self.sets[tree]
        return used.name * pages.has_learnt(used, [Definition(found.patch, found.changes)])

    def league_to_use(self, tree: str) -> tuple[list[Path], bool]:
        """A user's rule that reads the league gets the one in use, if there is one."""
        if not self.trains and league_of(RESULTS / tree).name:
            return [], True
        return self.league(tree).kept, self.league(tree).is_published()

    def league_outputs(self, trees: Iterable[str]) -> list[Path]:
        """A file of each league that this run publishes for these trees."""
        names = [tree for tree in trees if self.trains and tree in self.leagues]
        return [self.league(tree).used.provenance for tree in names]

    def _every_league(self) -> list[LeagueWork]:
        return [league for seeds in self.leagues.values() for league in seeds.values()]

    def swept_leagues(self) -> list[Path]:
        """The goals of the changes that a sweep makes to pets which turn 1 cannot buy."""
        return self.league_goals() if self._plan.unranked else []

    def league_goals(self) -> list[Path]:
        every = self._every_league()
        return [
            *(path for league in every if not league.is_in_use() for path in league.kept),
            *(league.used.report for league in self.used_leagues()),
            *(RESULTS / tree / Tree.report for tree in sorted(self.solved)),
            *self.shared_pages(),
        ]

    def replays_to_publish(self) -> tuple[list[Path], bool]:
        with plain_errors():
            _ = self.targets  # which are checked when they are first read
            self.replays.check_contents()
            return self.replays.files(*SHOWN), self.replays.is_published()

    def _rivals(self) -> set[str]:
        solved = pages.solved_on_disk().values()
        return pages.rivals([*solved, *(self.trees[tree].found.rules for tree in self.solved)])

    def shared_pages(self) -> list[Path]:
        """Those that span trees. One that exists is kept current, whatever the target."""
        is_all, wanted = Path("all") in self.targets, []
        if is_all and (pages.CROSS_PLAY.exists() or (self.config.cross_play and self._rivals())):
            wanted.append(pages.CROSS_PLAY)
        is_linked = is_all or pages.COMPARISON.exists()  # by each report, even the only one
        if is_linked and (self.trees_asked_for() or pages.trees_on_disk()):
            wanted += [pages.COMPARISON, pages.COMPARISON.with_suffix(".csv")]
        leagues = {each.folder for each in pages.leagues_on_disk()}
        leagues |= {league.used.folder for league in self.used_leagues()}
        exists = pages.LEAGUES.exists()
        if (self.trains or exists) and len(leagues) > (not exists):
            wanted += [pages.LEAGUES, pages.LEAGUES.with_suffix(".csv")]
        return wanted

    def page_inputs(self, name: str) -> tuple[list[Path], bool]:
        """What this run publishes before a page, and whether the page is current and stays so."""
        page, trees, met = Path(name), self.trees_asked_for(), False
        leagues = [] if page == pages.CROSS_PLAY else self.used_leagues()
        if page == pages.CROSS_PLAY:
            trees = sorted(self.solved & self._rivals())
            works = map(self.trees.__getitem__, trees)
            stays = all(is_published(work.tree, work.files(SOLVED)) for work in works)
        elif page == pages.COMPARISON:
            met = pages.CROSS_PLAY in {*self.shared_pages(), *self.targets}
            stays = all(map(self.is_published, trees))
            stays = stays and (not met or pages.is_current(pages.CROSS_PLAY))
        else:
            trees, stays = [], True
        paths = [RESULTS / tree / PROVENANCE for tree in trees] + [pages.CROSS_PLAY] * met
        paths += [league.used.provenance for league in leagues]
        if leagues and page in (pages.LEAGUES, pages.COMPARISON):  # which give errors over seeds
            coming = [each.kept[-1] for each in self._every_league() if not each.is_finished()]
            paths, stays = paths + coming, stays and not coming
        return paths, stays and all(map(LeagueWork.is_published, leagues)) and pages.is_current(
            page
        )
