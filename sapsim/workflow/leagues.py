"""The leagues that a config asks for, and the folders in which they are trained and kept."""

from pathlib import Path

from sapsim.league.stored import KEPT, KEPT_FILES, LeagueFiles
from sapsim.league.work import Work
from sapsim.rules.model import without_notes
from sapsim.rules.whole_runs import NoRuns, cut_for_runs
from sapsim.sources import digest
from sapsim.store import Tree
from sapsim.store.folder import WORK
from sapsim.workflow.config import League
from sapsim.workflow.digests import code_digest, rules_digest
from sapsim.workflow.files import RESULTS
from sapsim.workflow.plan import Plan
from sapsim.workflow.rule_sets import RuleSet

_TRAINING = ("league_start", "league_play", "league_gather", "league_fit")


Needs = tuple[list[Path], bool]  # a job's inputs, and whether it is done


class LeagueWork:
    """The league of one rule set and seed. More generations go on in the same folder of work/."""

    def __init__(self, found: RuleSet, settings: League, seed: int, chunks: int) -> None:
        rules = without_notes(cut_for_runs(found.whole()))
        self.used = LeagueFiles(Tree(RESULTS / rules.name).league_folder)
        self.first_turn, self._last = rules_digest(without_notes(found.rules)), settings.generations
        key = digest(code_digest(*_TRAINING), rules_digest(rules), f"{settings.runs} {seed}")
        self.work = Work(self.used.folder / WORK / f"seed-{seed}-{key}", settings.runs, seed)
        key = digest(key, code_digest("league_results"), str(self._last), self.first_turn)
        self.name, self._chunks = f"seed-{seed}-{key[:8]}", chunks
        self.kept = [self.used.folder / KEPT / self.name / name for name in KEPT_FILES]

    def is_in_use(self) -> bool:
        copies = (self.used.folder / name for name in KEPT_FILES)
        is_copied = self.used.record is not None and self.used.record.copied is not None
        return self.used.name == self.name and is_copied and all(map(Path.exists, copies))

    def is_finished(self) -> bool:
        return self.is_in_use() or all(map(Path.exists, self.kept))

    def _has_played(self, kind: str, number: int) -> bool:
        """Practice is deleted once no generation is still to learn from it."""
        learned = kind == "practice" and self.work.generation(number + 1).exists()
        return learned or self.work.gathered(kind, number).exists()

    def to_play(self, kind: str, number: int) -> Needs:
        players = map(self.work.generation, range(0 if kind == "trials" else number, number + 1))
        return [self.work.rules, *players], self._has_played(kind, number)

    def to_gather(self, kind: str, number: int) -> Needs:
        count = min(self._chunks, len(self.work.blocks(kind, number)))
        chunks = [self.work.chunk(kind, number, chunk, count) for chunk in range(count)]
        return chunks, self._has_played(kind, number)

    def to_fit(self, _: str, number: int) -> Needs:
        earlier = [self.work.generation(number - 1), *self.work.lessons(number)]
        return [self.work.rules, *earlier], self.work.generation(number).exists()

    def to_rate(self, *_: object) -> Needs:
        last = [self.work.generation(self._last), self.work.gathered("trials", self._last)]
        return [self.work.rules, *last], False


def plan_leagues(plan: Plan, chunks: int) -> tuple[dict[str, dict[int, LeagueWork]], list[str]]:
    """By tree and seed, and why each other tree has none."""
    settings, leagues, refusals = plan.config.league, {}, []
    for name, found in plan.sets.items():
        try:
            leagues[name] = {
                seed: LeagueWork(found, settings, seed, chunks) for seed in settings.seed
            }
        except NoRuns as refusal:
            refusals.append(str(refusal))
    if not leagues:
        raise NoRuns(f"{' '.join(refusals)} Whole runs need patch 0.44 or later.")
    return leagues, refusals
