"""The charts of whole runs."""

from collections.abc import Mapping, Sequence
from textwrap import fill

from matplotlib.ticker import MaxNLocator

from sapsim.league.summary import CurvePoint
from sapsim.report.charts import DASHES, SERIES
from sapsim.report.svg import COLOUR, Chart, chart


def learning_curve(curve: Sequence[CurvePoint], most: int) -> Chart:
    with chart("The learning curve", "Generation", "Trophies") as drawn:
        axes = drawn.axes
        numbers, means = [each.generation for each in curve], [each.trophies for each in curve]
        errors = [each.error for each in curve]
        axes.errorbar(numbers, means, errors, fmt="o-", color=COLOUR["blue"], ms=4, capsize=4)
        axes.set_ylim(0, most * 1.04)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(axis="y")
    return drawn


def stats_by_turn(stats: Mapping[str, Mapping[int, float]]) -> Chart | None:
    """None for more leagues than there are kinds of line."""
    if len(stats) > len(SERIES):
        return None
    title, height = "A team's stats by turn", 3.1 + len(stats) / 5
    with chart(title, "Turn", "Mean attack plus health", height) as drawn:
        axes = drawn.axes
        for (name, means), colour, dashes in zip(stats.items(), SERIES, DASHES, strict=False):
            line = list(means), list(means.values())
            axes.plot(*line, color=COLOUR[colour], ls=dashes, lw=2, label=fill(name, 50))
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.figure.legend(loc="outside lower left")
        axes.grid(axis="y")
    return drawn
