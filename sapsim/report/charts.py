"""The charts. Their colours are Okabe and Ito's, and no two series differ by colour alone."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter, StrMethodFormatter

from sapsim.battle.matchups import Floats
from sapsim.report.svg import COLOUR, Chart, chart

_BINS = np.linspace(0, 1, 41)
_COUNTS = StrMethodFormatter("{x:,.0f}")
_SERIES = ("blue", "orange", "green", "purple", "sky", "ink")
_DASHES = ("-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1)))


def _win_axis(axes: Axes) -> None:
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


def census(table: pl.DataFrame) -> Chart:
    with chart("Active shops and teams per action", "Actions taken", "Count (log scale)") as drawn:
        axes = drawn.axes
        for column, label, colour, style in (
            ("active_shops", "Active shops", "blue", "o-"),
            ("teams", "Teams found so far", "orange", "s--"),
        ):
            rows = table.filter(pl.col(column) > 0)
            axes.plot(rows["depth"], rows[column], style, color=COLOUR[colour], label=label, ms=5)
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(_COUNTS)
        axes.yaxis.set_minor_formatter("")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(axis="y")
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderpad=0)
    return drawn


def histogram(wins: pl.Series, median: float) -> Chart:
    with chart("Win rates of all ranked teams", "Win rate", "Teams") as drawn:
        axes = drawn.axes
        axes.hist(wins.to_numpy(), _BINS.tolist(), color=COLOUR["blue"], rwidth=0.85)
        axes.axvline(median, color=COLOUR["orange"], ls="--", label=f"Median, {median:.1%}")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), borderpad=0)
        _win_axis(axes)
    return drawn


def distributions(wins: dict[str, pl.Series], title: str) -> Chart:
    """Overlaid histograms, each as a share of its own field."""
    with chart(title, "Win rate in its own field", "Share of teams", 3.1 + len(wins) / 5) as drawn:
        axes = drawn.axes
        bins = _BINS[::2]
        for (name, rates), colour, dashes in zip(wins.items(), cycle(_SERIES), cycle(_DASHES)):
            shares = np.histogram(rates, bins)[0] / len(rates)
            middles = (bins[1:] + bins[:-1]) / 2
            axes.plot(middles, shares, color=COLOUR[colour], ls=dashes, lw=2, label=name)
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.figure.legend(loc="outside lower left")
        _win_axis(axes)
    return drawn


def win_against_chance(wins: Floats, chances: Floats, unbeaten: Sequence[int]) -> Chart:
    """`unbeaten` are the teams to mark; every chance must be above 0."""
    title = "Win rate against build chance"
    with chart(title, "Build chance (log scale)", "Win rate", 4.0) as drawn:
        axes = drawn.axes
        # Dots that would cover one another are drawn once, which keeps a large field light.
        spots = np.stack([(np.log10(chances) * 40).round(), (wins * 150).round()])
        shown = np.unique(spots, axis=1, return_index=True)[1]
        dots = {"ms": 3.5, "mew": 0, "alpha": 0.4}
        axes.plot(chances[shown], wins[shown], "o", color=COLOUR["blue"], label="Team", **dots)
        label = "No team is both stronger and likelier"
        marked = list(unbeaten)
        axes.plot(chances[marked], wins[marked], "D", color=COLOUR["orange"], ms=5, label=label)
        axes.set(xscale="log", ylim=(0, 1.02))
        axes.xaxis.set_major_formatter(FuncFormatter(_small_percent))
        axes.xaxis.set_minor_formatter("")
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid()
        axes.figure.legend(loc="outside lower left", ncols=2, handletextpad=0, columnspacing=1)
    return drawn


def _small_percent(chance: float, _: int) -> str:
    return np.format_float_positional(chance * 100, 3, fractional=False, trim="-") + "%"


def heat_map(
    title: str,
    labels: tuple[str, str],
    rows: Sequence[str],
    columns: Sequence[str],
    values: Floats,
    signed: bool = False,
) -> Chart:
    """Rates, or with `signed` margins about 0. Each cell also holds its number; NaN is blank."""
    with chart(title, *labels, 1.2 + 0.31 * len(rows)) as drawn:
        axes = drawn.axes
        scale = Normalize(-1, 1) if signed else Normalize(np.nanmin(values), np.nanmax(values))
        shades = colormaps["RdBu" if signed else "Blues"]
        cells = np.ma.masked_invalid(values)
        axes.pcolormesh(cells, cmap=shades, norm=scale, edgecolors=COLOUR["card"], lw=1.5)
        for (row, column), value in np.ndenumerate(values):
            if np.isnan(value):
                continue
            points = round(value * 100)
            text = (f"{points:+}" if points else "0") if signed else f"{value:.1%}"
            light = np.dot(shades(scale(value))[:3], (0.3, 0.59, 0.11)) > 0.5
            colour = "#111111" if light else "#ffffff"
            size = 9 if signed else 10
            axes.text(
                column + 0.5, row + 0.5, text, ha="center", va="center", c=colour, size=size
            ).set_in_layout(False)
        axes.set_xticks(np.arange(len(columns)) + 0.5, columns, color=COLOUR["ink"])
        axes.set_yticks(np.arange(len(rows)) + 0.5, rows, color=COLOUR["ink"])
        axes.xaxis.tick_top()
        axes.xaxis.set_label_position("top")
        axes.spines[:].set_visible(False)
        axes.invert_yaxis()
    return drawn
