"""Which rule sets have a league, and where each one's work is kept."""

import sys
from functools import cached_property
from pathlib import Path

from sapsim.errors import SapsimError
from sapsim.league.work import Work
from sapsim.rules.whole_runs import NoRuns
from sapsim.workflow.files import RESULTS
from sapsim.workflow.league_jobs import run_rules, work_key
from sapsim.workflow.plan import Plan


class Leagues:
    """Nothing is worked out until a league is asked for, so that other targets start no later."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.settings = plan, plan.config.league

    @cached_property
    def keys(self) -> dict[str, str]:
        """By tree, for those that can play whole runs."""
        keys, refusals = {}, []
        for name, found in self._plan.sets.items():
            try:
                rules = run_rules(found.arguments())
            except NoRuns as refusal:
                refusals.append(str(refusal))
            except SapsimError as error:
                sys.exit(f"Error: {error}")
            else:
                keys[name] = work_key(rules, self.settings.runs, self.settings.seed)
        if not keys:
            sys.exit(
                f"Error: {' '.join(refusals)} Whole runs need the turtle pack of 0.46 or later."
            )
        for reason in refusals:
            print(f"Skipped: {reason}", file=sys.stderr)
        return keys

    def work(self, tree: str, key: str = "") -> Work:
        folder = RESULTS / tree / "league" / "work" / (key or self.keys[tree])
        return Work(folder, self.settings.runs, self.settings.seed)

    def chunks(self, work: Work, kind: str, number: int, cores: int | None) -> list[Path]:
        """On one machine they are no more than its `cores`, since each job is slow to start."""
        most = self._plan.config.chunks
        count = min(most, cores or most, len(work.blocks(kind, number)))
        return [work.chunk(kind, number, chunk, count) for chunk in range(count)]
