"""A rule set of the config, and how it is handed to a job."""

from typing import Any, NamedTuple

import msgspec

from sapsim.errors import SapsimError
from sapsim.rules.listed_packs import is_pack_json
from sapsim.rules.model import Rules
from sapsim.rules.patches import load_rules
from sapsim.turn1.balance.numbers import Change, one_change
from sapsim.turn1.shop.limits import refuse_early, refuse_unranked
from sapsim.workflow.digests import rules_digest


class RuleSet(NamedTuple):
    patch: str  # as in the config
    changes: dict[str, Any]
    rules: Rules  # of the first turn, unless there is a `refusal`
    refusal: str = ""  # why the first turn cannot be searched

    def whole(self) -> Rules:
        return load_rules(
            self.patch, self.rules.pack_option, self.rules.variant, self.changes, whole=True
        )

    def as_argument(self, whole: bool = False) -> str:
        """What `load_argument` takes."""
        check = rules_digest(self.whole() if whole else self.rules)
        given = [self.patch, self.rules.pack_option, self.rules.variant, self.changes, whole, check]
        return msgspec.json.encode(given).decode()

    def describe(self) -> str:
        variant = f", variant {self.rules.variant}" if self.rules.variant else ""
        return f"patch {self.patch}, pack {self.rules.pack}{variant}"


def load_set(
    patch: str, pack: str, variant: str | None = None, changes: dict[str, Any] | None = None
) -> RuleSet:
    """Rules that can play whole runs can have a league, whatever turn 1 makes of them."""
    try:
        rules = load_rules(patch, pack, variant, changes)
        refuse_unranked(rules)
        if is_pack_json(pack):
            refuse_early(rules)
    except SapsimError as error:
        whole = load_rules(patch, pack, variant, changes, whole=True)
        return RuleSet(patch, changes or {}, whole, str(error))
    return RuleSet(patch, changes or {}, rules)


def change_in(argument: str) -> Change | None:
    """By the whole rules, since in turn 1 a change can bring in a pet's full entry."""
    patch, pack, variant, changes, *_ = msgspec.json.decode(argument)
    plain = load_rules(patch, pack, whole=True)
    return one_change(plain, load_rules(patch, pack, variant, changes, whole=True))


def load_argument(argument: str) -> Rules:
    *given, check = msgspec.json.decode(argument)
    rules = load_rules(*given)
    if rules_digest(rules) != check:
        raise SapsimError(f"the rules of {rules.name} were edited during this run. Run it again.")
    return rules
