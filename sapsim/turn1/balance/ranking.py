"""The changes to one patch and pack, ranked by the imbalance that they leave."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from sapsim.turn1.balance.numbers import Change
from sapsim.turn1.balance.records import Balance, Imbalance

SAME = 1e-5  # imbalances this close are equal: the solver's own error is smaller still


class Row(NamedTuple):
    balance: Balance
    change: Change | None = None  # None for the plain rules, and for a variant of several changes
    rank: int | None = None  # None for the plain rules, and without an imbalance
    best_rank: int | None = None  # with each rule set at whichever equilibrium favours this one
    worst_rank: int | None = None

    @property
    def label(self) -> str:
        variant = self.balance.rules.variant
        return str(self.change or (f"The variant {variant}" if variant else "No change"))


class Ranking(NamedTuple):
    plain: Row
    changes: list[Row]  # best first; then those without an imbalance

    @property
    def rows(self) -> list[Row]:
        return [self.plain, *self.changes]

    def answer(self) -> str:
        """A sentence that names the best change."""
        now, best = self.plain.balance.imbalance, [row for row in self.changes if row.rank == 1]
        if not best or not (then := best[0].balance.imbalance):
            figure = f"The imbalance is {_points(now.found)} points. " if now else ""
            cause = "None of the changes has an imbalance" if self.changes else "There is no change"
            return f"{figure}{cause} to rank."
        subject = f"Changing {best[0].change}" if best[0].change else best[0].label
        if now and then.found > now.found - SAME:
            return (
                f"No change balances the pack better than its own {_points(now.found)} points of "
                f"imbalance. {subject} comes closest, with {_points(then.found)}."
            )
        figures = f"falls from {_points(now.found)} to" if now else "is"
        ties = f" It ties with {len(best) - 1} more." if len(best) > 1 else ""
        return (
            f"{subject} balances the pack best: "
            f"the imbalance {figures} {_points(then.found)} points.{ties}"
        )

    def caveat(self) -> str:
        """How far the ranking depends on which equilibrium was found."""
        ranges = [row.balance.imbalance for row in self.rows if row.balance.imbalance]
        if not ranges:
            return ""
        widest = max(found.high - found.low for found in ranges)
        amount = f"up to {100 * widest:.2f} points" if widest > 1e-4 else "less than 0.01 points"
        moved = f"Other equilibria that were sought move an imbalance by {amount}"
        unsure = [row for row in self.changes if row.best_rank != row.worst_rank]
        if not unsure:
            return f"{moved}, and change no rank."
        rivals = sum(row.best_rank == 1 for row in self.changes)
        top = (
            f"Any of {rivals} changes could come first."
            if any(row.best_rank == 1 for row in unsure)
            else "The best stays first."
        )
        return f"{moved}, which could alter {len(unsure)} of the ranks. {top}"


def _points(imbalance: float) -> str:
    return f"{100 * imbalance:.1f}"


def _ranks(own: Imbalance, others: list[Imbalance]) -> tuple[int, int, int]:
    return (
        1 + sum(other.found < own.found - SAME for other in others),
        1 + sum(other.high < own.low - SAME for other in others),
        1 + sum(other.low < own.high - SAME for other in others),
    )


def _ranking(plain: Balance, variants: list[Balance]) -> Ranking:
    rows = []
    for balance in variants:
        others = [b.imbalance for b in variants if b is not balance and b.imbalance]
        ranks = _ranks(balance.imbalance, others) if balance.imbalance else ()
        rows.append(Row(balance, balance.change, *ranks))
    rows.sort(key=lambda row: (row.rank is None, row.rank, row.balance.rules.name))
    return Ranking(Row(plain), rows)


def rankings(balances: Iterable[Balance]) -> list[Ranking]:
    """One for each patch and pack. The plain rules of each must be among `balances`."""
    groups: dict[tuple[str, str], dict[str | None, Balance]] = {}
    for balance in balances:
        rules = balance.rules
        groups.setdefault((rules.patch, rules.pack), {})[rules.variant] = balance
    return [_ranking(group.pop(None), list(group.values())) for group in groups.values()]


def item_table(ranked: list[Ranking]) -> pl.DataFrame:
    """balance.csv."""
    rows = [
        (row.balance.rules.name, item.name, item.worth, item.share)
        for ranking in ranked
        for row in ranking.rows
        for item in row.balance.items
    ]
    schema = {"tree": pl.String, "item": pl.String, "worth": pl.Float64, "share": pl.Float64}
    return pl.DataFrame(rows, schema, orient="row")


def rank_table(ranked: list[Ranking]) -> pl.DataFrame:
    """balance_ranking.csv."""
    rows = []
    for ranking in ranked:
        for row in ranking.rows:
            found = row.balance.imbalance
            figures = (found.found, found.low, found.high) if found else (None,) * 3
            names = row.balance.rules.name, ranking.plain.balance.rules.name, row.label
            rows.append((*names, *figures, row.rank, row.best_rank, row.worst_rank))
    schema = {
        **dict.fromkeys(("tree", "plain", "change"), pl.String),
        **dict.fromkeys(("imbalance", "imbalance_low", "imbalance_high"), pl.Float64),
        **dict.fromkeys(("rank", "best_rank", "worst_rank"), pl.Int64),
    }
    return pl.DataFrame(rows, schema, orient="row")
