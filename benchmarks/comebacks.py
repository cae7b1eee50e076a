"""Whether a folder of replays is a fair sample of games.

python benchmarks/comebacks.py results/replays/battles.parquet

A battle knows nothing of the game's score. So in a fair sample, the side that has won more of the
earlier battles does as well as our chances say, even where those chances are wrong at random. If
it does worse, the games were picked for their comebacks.
"""

import argparse

import measure
import polars as pl

MARGIN = pl.col("result").replace_strict({"win": 1, "draw": 0, "loss": -1})
TURTLES = (pl.col("pack") == "turtle") & (pl.col("pack_b") == "turtle")


def with_a_leader(battles: pl.DataFrame) -> pl.DataFrame:
    """The battles with luck in them and a side in the lead, as that side sees them."""
    lead = (MARGIN.cum_sum().over("file", order_by="turn") - MARGIN).sign()
    return (
        battles.with_columns(lead=lead)
        .filter(pl.col("lead") != 0, pl.max_horizontal("win", "draw", "loss") < 1 - 1e-9)
        .with_columns(
            margin=MARGIN * pl.col("lead"), due=(pl.col("win") - pl.col("loss")) * pl.col("lead")
        )
    )


def row(name: str, battles: pl.DataFrame) -> tuple[str, ...]:
    variance = (1 - pl.col("draw") - pl.col("due") ** 2).sum()
    margin, due, error = battles.select(pl.sum("margin", "due"), error=variance.sqrt()).row(0)
    return name, str(len(battles)), f"{margin:+d}", f"{due:+.0f}", f"{error:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles")
    battles = with_a_leader(pl.read_parquet(parser.parse_args().battles))
    rows = [row("all", battles), row("Turtle against Turtle", battles.filter(TURTLES))]
    headers = ("packs", "battles", "recorded", "expected", "standard error")
    measure.show("The leader's wins minus its losses", headers, rows)


if __name__ == "__main__":
    main()
