"""The leagues that a config asks for, and the folders in which they are trained and kept."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import msgspec

from sapsim.errors import SapsimError, unknown
from sapsim.game.run.book import book_for
from sapsim.league.setup import given_files, set_up
from sapsim.league.stored import KEPT, KEPT_FILES, LeagueFiles, league_of
from sapsim.league.summary import Settings
from sapsim.league.work import RANDOM, SCRATCH, SHIPPED_START, Work
from sapsim.rules.model import Rules, without_notes
from sapsim.rules.whole_runs import NoRuns, mixed_for_runs
from sapsim.sources import digest
from sapsim.store.files import checksum
from sapsim.store.folder import WORK
from sapsim.store.provenance import Source
from sapsim.workflow.config import League
from sapsim.workflow.digests import code_digest, rules_digest
from sapsim.workflow.files import RESULTS
from sapsim.workflow.plan import Plan
from sapsim.workflow.rule_sets import RuleSet

_TRAINING = ("league_start", "league_play", "league_gather", "league_fit")


Needs = tuple[list[Path], bool]  # a job's inputs, and whether it is done


def _checksums(settings: League, rules: Rules) -> list[str]:
    """The files that a league starts from go by their content, and not by their paths."""
    if settings.packs and rules.pack not in settings.packs:
        raise SapsimError(f"league.packs must hold {rules.pack}, the pack of {rules.name}")
    for name in settings.packs.keys() - {RANDOM, rules.pack}:
        if name not in rules.packs:
            raise unknown("pack under league.packs", name, [*rules.packs, RANDOM])
    for path in (files := given_files(settings.start, settings.opponents)):
        if not path.is_file():
            raise SapsimError(f"league: {path} does not exist")
    return list(map(checksum, files))


class LeagueWork:
    """The league of one rule set and seed. More generations go on in the same folder of work/."""

    def __init__(
        self, found: RuleSet, source: Source, settings: League, seed: int, chunks: int
    ) -> None:
        self._source = source
        rules = without_notes(mixed_for_runs(found.whole()))
        checksums = _checksums(settings, rules)
        given = [settings.start, settings.packs, settings.opponents, checksums]
        self.given = msgspec.json.encode(given).decode()
        self.used = league_of(RESULTS / rules.name)
        self.first_turn, self._last = rules_digest(without_notes(found.rules)), settings.generations
        method = digest(code_digest(*_TRAINING), str(settings.packs), *checksums)
        shared = digest(method, rules_digest(rules))
        key = digest(shared, f"{settings.runs} {seed}")
        self.work = Work(self.used.folder / WORK / f"seed-{seed}-{key}", settings.runs, seed)
        rated = code_digest("league_results"), f"{self._last} {settings.runs}", self.first_turn
        family, key = digest(shared, *rated), digest(key, *rated)
        start = {SHIPPED_START: SHIPPED_START, SCRATCH: "greedy"}.get(settings.start, "league")
        told = Settings(self._last, settings.runs, seed, family, start, method)
        self.settings = msgspec.json.encode(told).decode()
        self.name, self._chunks = f"seed-{seed}-{key[:8]}", chunks
        self.kept = [self.used.folder / KEPT / self.name / name for name in KEPT_FILES]
        is_new = seed == settings.seed[0] and not self.work.folder.exists()  # seeds share a set-up
        if is_new and (settings.packs or settings.opponents):
            set_up(book_for(rules), settings.packs, settings.opponents)  # to name a slip at once

    def is_in_use(self) -> bool:
        copies = (self.used.folder / name for name in KEPT_FILES)
        is_copied = self.used.record is not None and self.used.record.copied is not None
        return self.used.name == self.name and is_copied and all(map(Path.exists, copies))

    def is_published(self) -> bool:
        return self.is_in_use() and self._source.is_that_of(self.used.record)

    def is_finished(self) -> bool:
        return self.is_in_use() or all(map(Path.exists, self.kept))

    def _has_played(self, kind: str, number: int) -> bool:
        """Practice is deleted once no generation is still to learn from it."""
        learned = kind == "practice" and self.work.generation(number + 1).exists()
        return learned or self.work.gathered(kind, number).exists()

    def to_play(self, kind: str, number: int) -> Needs:
        players = map(
            self.work.generation,
            range(number + 1) if kind == "trials" else [self.work.player(kind, number)],
        )
        return [self.work.rules, self.work.setup, *players], self._has_played(kind, number)

    def to_gather(self, kind: str, number: int) -> Needs:
        count = min(self._chunks, len(self.work.blocks(kind, number)))
        chunks = [self.work.chunk(kind, number, chunk, count) for chunk in range(count)]
        return chunks, self._has_played(kind, number)

    def to_fit(self, _: str, number: int) -> Needs:
        earlier = [self.work.generation(number - 1), *self.work.lessons(number)]
        return [self.work.rules, *earlier], self.work.generation(number).exists()

    def to_rate(self, *_: object) -> Needs:
        last = [self.work.generation(self._last), self.work.gathered("trials", self._last)]
        return [self.work.rules, self.work.setup, *last], False


def _refuse_replaced(settings: League, used: LeagueFiles) -> None:
    """Its leagues would otherwise start from different files, by the order of the jobs."""
    for path in given_files(settings.start, settings.opponents):
        if path.parent.resolve() == used.folder.resolve():
            kept = used.folder / KEPT / used.name
            raise SapsimError(
                f"league: this run replaces {used.folder / path.name}, so it cannot start from it. "
                f"In place of {used.folder}, write {kept if kept.exists() else 'a copy of it'}."
            )


def plan_leagues(
    plan: Plan, source: Callable[[str], Source], chunks: int, only_swept: bool
) -> tuple[dict[str, dict[int, LeagueWork]], list[str]]:
    """By tree and seed, and why each other tree has none."""
    settings, leagues, refusals = plan.config.league, {}, []
    for name, found in plan.sets.items():
        if only_swept and name not in (*plan.unranked, *plan.unranked.values()):
            continue
        try:
            leagues[name] = {
                seed: LeagueWork(found, source(name), settings, seed, chunks)
                for seed in settings.seed
            }
            _refuse_replaced(settings, leagues[name][settings.seed[0]].used)
        except NoRuns as refusal:
            refusals.append(str(refusal))
    if not leagues:
        raise NoRuns(f"{' '.join(refusals)} Whole runs need patch 0.44 or later.")
    every = (league for seeds in leagues.values() for league in seeds.values())
    if not all(map(find_spec, ("jax", "optax"))) and not all(map(LeagueWork.is_finished, every)):
        raise SapsimError("training a league needs JAX. Run: pip install jax optax")
    return leagues, refusals
