"""What the page says of the judged turns and the counted offers."""

import polars as pl

VERDICTS = ("explained", "unexplained", "unjudged")
LEAST_EXPECTED = 5  # sightings of an item, below which it is left out of the test


def by_pack(turns: pl.LazyFrame) -> pl.DataFrame:
    counts = {name: (pl.col("verdict") == name).sum() for name in VERDICTS}
    return (
        turns.group_by("pack")
        .agg(turns=pl.len(), **counts)
        .sort("pack")
        .collect(engine="streaming")
    )


def causes(turns: pl.LazyFrame) -> pl.DataFrame:
    """The commonest first, each with the earliest turn that shows it."""
    left = turns.filter(pl.col("verdict") != VERDICTS[0]).collect(engine="streaming")
    grouped = left.sort("turn", "file").group_by("verdict", "cause", "item")
    found = grouped.agg(pl.col("file", "turn").first(), count=pl.len())
    return found.sort(-pl.col("count").cast(int), "verdict", "cause", "item")


def offer_tests(offers: pl.DataFrame) -> pl.DataFrame:
    """A chi-squared test for the pets and for the foods of each pack.

    Its result is given in standard errors, by the cube root of Wilson and Hilferty.
    """
    lean = (pl.col("seen") - pl.col("expected")) / pl.col("variance").sqrt()
    tested = offers.filter(pl.col("expected") >= LEAST_EXPECTED, pl.col("variance") > 0)
    mean, spread = (pl.col("lean") ** 2).mean(), 2 / (9 * (pl.len() - 1))
    return (
        tested.with_columns(lean=lean)
        .sort(-pl.col("lean").abs(), "item")
        .group_by("pack", "kind")
        .agg(
            pl.col("item", "seen", "expected").first(),
            offers=pl.col("seen").sum(),
            names=pl.len(),
            z=(mean ** (1 / 3) - 1 + spread) / spread.sqrt(),
        )
        .filter(pl.col("names") > 1)
        .sort("pack", "kind", descending=[False, True])
    )
