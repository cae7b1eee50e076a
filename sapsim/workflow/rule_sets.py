"""A rule set of the config, and how it is handed to a job."""

from typing import Any, NamedTuple

import msgspec

from sapsim.errors import SapsimError
from sapsim.rules.model import Rules
from sapsim.rules.patches import load_rules
from sapsim.workflow.digests import rules_digest


class RuleSet(NamedTuple):
    patch: str  # as in the config
    changes: dict[str, Any]
    rules: Rules  # of the first turn

    def whole(self) -> Rules:
        return load_rules(self.patch, self.rules.pack, self.rules.variant, self.changes, whole=True)

    def as_argument(self, whole: bool = False) -> str:
        """What `load_argument` takes."""
        check = rules_digest(self.whole() if whole else self.rules)
        given = [self.patch, self.rules.pack, self.rules.variant, self.changes, whole, check]
        return msgspec.json.encode(given).decode()

    def describe(self) -> str:
        variant = f", variant {self.rules.variant}" if self.rules.variant else ""
        return f"patch {self.patch}, pack {self.rules.pack}{variant}"


def load_argument(argument: str) -> Rules:
    *given, check = msgspec.json.decode(argument)
    rules = load_rules(*given)
    if rules_digest(rules) != check:
        raise SapsimError(f"the rules of {rules.name} were edited during this run. Run it again.")
    return rules
