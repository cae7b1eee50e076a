"""What is kept of each rule set for the balance table and page."""

from functools import cached_property
from pathlib import Path

import msgspec

from sapsim import store
from sapsim.rules.model import Rules
from sapsim.store.folder import File, Folder
from sapsim.store.provenance import Source
from sapsim.turn1.balance.numbers import Change

SWEEPS = "sweeps"  # the folder of `results` that has a folder for each rule set


class Swept(Folder):
    figures = File("figures.zst")
    target = "balance"

    @cached_property
    def balance(self) -> "Balance":
        return read_balance(self.figures)

    @property
    def source(self) -> Source | None:
        """A swept change is in no config, but it is kept with its figures."""
        change = self.balance.change
        return change and Source(self.balance.rules.patch, change.as_variant())

    def read_rules(self) -> Rules:
        return self.balance.rules


class Item(msgspec.Struct):
    """A pet or a food of the shop. Its figures are None if they are not defined."""

    name: str
    is_food: bool
    worth: float | None = None
    share: float | None = None


class Imbalance(msgspec.Struct):
    found: float  # at the equilibrium that the solver found
    low: float  # at the equilibria that push it furthest down, and up
    high: float


class Balance(msgspec.Struct):
    rules: Rules
    items: list[Item]
    imbalance: Imbalance | None = None  # None if unsolved, or if no two pets have a worth
    exploitability: float | None = None
    unsolved: str = ""  # the reason, if the rule set was too large
    change: Change | None = None  # from the plain rules, if that is of one number


def read_balance(path: Path) -> Balance:
    return store.read_record(path, "balance", Balance)


def write_balance(path: Path, balance: Balance) -> None:
    store.write_records(path, "balance", [balance])
