"""How well our chances agree with the recorded results, and where they do not.

Each function takes the table of battles as a lazy frame, and holds only sums in memory.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from sapsim.evaluate.outcome import RESULTS, Z

# The edges of the calibration's bands. Chances of exactly 0 and 1 are left to the impossible count.
BANDS = (0, 0.02, 0.1, 0.25, 0.4, 0.6, 0.75, 0.9, 0.98, 1)
SURE = 1 - 1e-9

# The ranking allows for this share of results that no one item is to blame for. It weighs that
# against each of these shares of an item's battles being misjudged.
STRAY = 0.001
FAULT_SHARES = (0.003, 0.01, 0.03, 0.1, 0.3, 0.9)

IMPOSSIBLE = pl.col("chance") == 0
OTHER_SURVIVORS = pl.col("survivors_explained").eq_missing(False)
LAST_LIFE = (pl.col("lives") == 1) | (pl.col("lives_b") == 1)
_MARGIN = pl.col("result").replace_strict({"win": 1.0, "draw": 0.0, "loss": -1.0})


class Agreement(NamedTuple):
    battles: int
    sampled: int
    impossible: int
    unseen: int  # those of the impossible ones that are sampled, and so not proved
    with_survivors: int  # battles whose survivors could be checked
    other_survivors: int  # those of them whose survivors never came in our samples
    uncertain: int  # battles that can end in more than one way
    likeliest: int  # how many of those had our likeliest result
    expected: float  # and how many should have
    deviation: float  # the standard one of that count

    @property
    def z(self) -> float:
        return (self.likeliest - self.expected) / self.deviation if self.deviation else 0.0


def agreement(battles: pl.LazyFrame) -> Agreement:
    top, sampled = pl.max_horizontal(*RESULTS), pl.col("samples") > 0
    likeliest = pl.coalesce(pl.when(pl.col(name) == top).then(pl.lit(name)) for name in RESULTS)
    uncertain = top < SURE
    sums = battles.select(
        battles=pl.len(),
        sampled=sampled.sum(),
        impossible=IMPOSSIBLE.sum(),
        unseen=(IMPOSSIBLE & sampled).sum(),
        with_survivors=pl.col("survivors_explained").count(),
        other_survivors=OTHER_SURVIVORS.sum(),
        uncertain=uncertain.sum(),
        likeliest=(uncertain & (likeliest == pl.col("result"))).sum(),
        expected=(top * uncertain).sum(),
        deviation=(top * (1 - top) * uncertain).sum().sqrt(),
    )
    return Agreement(**sums.collect(engine="streaming").row(0, named=True))


def calibration(battles: pl.LazyFrame) -> pl.DataFrame:
    """For each band of chances: the results given such a chance, and the share that came true.

    `error` is how far from `expected` that share lies 19 times in 20, if the chances are right.
    """
    bands = []
    for low, high in pairwise(BANDS):
        inside = {
            name: pl.col(name).is_between(low, min(high, SURE), closed="right") for name in RESULTS
        }
        # One battle's results exclude each other, so those in one band count as one event.
        chance = pl.sum_horizontal(pl.col(name) * within for name, within in inside.items())
        came = pl.any_horizontal(within & (pl.col("result") == n) for n, within in inside.items())
        count = pl.sum_horizontal(inside.values()).sum()
        band = battles.select(
            low=pl.lit(low, pl.Float64),
            high=pl.lit(high, pl.Float64),
            count=count,
            expected=chance.sum() / count,
            observed=came.sum() / count,
            error=Z * (chance * (1 - chance)).sum().clip(0).sqrt() / count,
        )
        bands.append(band.collect(engine="streaming"))
    return pl.concat(bands).filter(pl.col("count") > 0)


def surprises(battles: pl.LazyFrame) -> pl.DataFrame:
    """Each pet, perk and toy, with the most surprising first.

    `surprise` is a Bayes factor in bits: how much likelier the results of its battles are if some
    of them are misjudged than if none is. Survivors that never came count as an impossible result.
    `lean` is how far its teams did better than our chances say, in standard errors.
    """
    ours, theirs = (pl.col(name).str.extract_all(r"\S+") for name in ("items", "items_b"))
    chance = (1 - STRAY) * pl.col("chance") * ~OTHER_SURVIVORS + STRAY / len(RESULTS)
    mean = pl.col("win") - pl.col("loss")
    side = ours.list.contains(pl.col("item")).cast(int) - theirs.list.contains(pl.col("item"))
    gains = {
        str(share): (1 - share + share / len(RESULTS) / chance).log(2).sum()
        for share in FAULT_SHARES
    }
    sums = (
        battles.with_columns(item=ours.list.set_union(theirs))
        .explode("item")
        .drop_nulls("item")
        .with_columns(side=side)
        .group_by("item")
        .agg(
            battles=pl.len(),
            impossible=IMPOSSIBLE.sum(),
            other_survivors=OTHER_SURVIVORS.sum(),
            gain=(pl.col("side") * (_MARGIN - mean)).sum(),
            variance=(pl.col("side").abs() * (1 - pl.col("draw") - mean**2 + STRAY)).sum(),
            **gains,
        )
        .collect(engine="streaming")
    )
    bits = np.logaddexp2.reduce(sums.select(list(gains)).to_numpy(), axis=1) - np.log2(len(gains))
    return (
        sums.with_columns(surprise=pl.Series(bits, dtype=pl.Float64).round(6))
        .select(
            pl.col("item").str.split_exact(":", 1).struct.rename_fields(["kind", "name"]),
            *("battles", "impossible", "surprise"),
            lean=(pl.col("gain") / pl.col("variance").sqrt()).fill_nan(0).round(6),
            other_survivors="other_survivors",
        )
        .unnest("item")
        .sort("surprise", "kind", "name", descending=[True, False, False])
    )
