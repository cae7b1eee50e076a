"""The files on the way to the balance table.

Each is named after the code and the rules that make it. So one that exists is up to date, here or
in a copy of `results/`, and an edit never touches a finished one.
"""

from sapsim.workflow.digests import job_key
from sapsim.workflow.files import RESULTS
from sapsim.workflow.plan import ParameterSet, Plan

SWEEPS = RESULTS / "sweeps"
GRAPH = SWEEPS / "{name}" / "graph-{key}.zst"
FIGURES = SWEEPS / "{name}" / "figures-{key}.zst"


class BalanceFiles:
    def __init__(self, plan: Plan) -> None:
        self.sets = plan.sets | plan.swept

    def plain(self, name: str) -> ParameterSet:
        rules = self.sets[name].rules
        return self.sets[f"{rules.patch}-{rules.pack}"]

    def graph(self, name: str) -> str:
        """The shop's graph under the plain rules of this tree."""
        rules = self.plain(name).rules
        return str(GRAPH).format(name=rules.name, key=job_key("plain_shop", rules))

    def figures(self, name: str) -> str:
        return str(FIGURES).format(name=name, key=job_key("item_worths", self.sets[name].rules))
