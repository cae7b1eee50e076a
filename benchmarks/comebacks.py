"""Whether a folder of replays is a fair sample of games.

python benchmarks/comebacks.py results/replays/battles.parquet

A battle knows nothing of the game's score. So in a fair sample, a side on its last life loses as
often as our chances say, even where those are wrong at random. If it loses less often, the games
were picked for their comebacks. A draw, too, makes a game longer.
"""

import argparse

import measure
import polars as pl

from sapsim.evaluate.outcome import RESULTS
from sapsim.replays.agreement import SURE

LAST, LAST_B = pl.col("lives") == 1, pl.col("lives_b") == 1
# The battles that count, and the result that is counted in each.
EVENTS = {
    "the one side on its last life loses": (
        LAST != LAST_B,
        pl.when(LAST).then(pl.lit("loss")).otherwise(pl.lit("win")),
    ),
    "a draw": (pl.lit(True), pl.lit("draw")),
}


def row(name: str, battles: pl.DataFrame, result: pl.Expr) -> tuple[str, ...]:
    chance = pl.sum_horizontal(pl.col(each) * (result == each) for each in RESULTS)
    came, due, error = battles.select(
        (pl.col("result") == result).sum(),
        due=chance.sum(),
        error=(chance * (1 - chance)).sum().sqrt(),
    ).row(0)
    return name, str(len(battles)), str(came), f"{due:.0f}", f"{error:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles")
    battles = pl.read_parquet(parser.parse_args().battles)
    lucky = battles.filter(pl.max_horizontal(*RESULTS) < SURE)
    rows = [row(name, lucky.filter(part), result) for name, (part, result) in EVENTS.items()]
    headers = ("event", "battles", "recorded", "expected", "standard error")
    measure.show("In battles with luck", headers, rows)


if __name__ == "__main__":
    main()
