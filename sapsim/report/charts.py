"""The charts. Their colours are Okabe and Ito's, and no two series differ by colour alone."""

from collections.abc import Sequence
from itertools import cycle
from textwrap import fill
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter, StrMethodFormatter

from sapsim.report.render import percent
from sapsim.report.svg import COLOUR, Chart, chart
from sapsim.turn1.tournament.matchups import Floats

_BINS = np.linspace(0, 1, 41)
_COUNTS = StrMethodFormatter("{x:,.0f}")
_LABEL_WIDTH = 22  # letters
SERIES = ("blue", "orange", "green", "purple", "sky")
DASHES = ("-", "--", ":", "-.", (0, (6, 1, 1, 1, 1, 1)))


def _win_axis(axes: Axes) -> None:
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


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
        axes.grid(axis="y")
        _win_axis(axes)
    return drawn


def distributions(wins: dict[str, pl.Series], title: str) -> Chart:
    """Overlaid histograms, each as a share of its own field."""
    with chart(title, "Win rate in its own field", "Share of teams", 3.1 + len(wins) / 5) as drawn:
        axes = drawn.axes
        bins = _BINS[::2]
        for (name, rates), colour, dashes in zip(wins.items(), cycle(SERIES), cycle(DASHES)):
            shares = np.histogram(rates, bins)[0] / len(rates)
            middles = (bins[1:] + bins[:-1]) / 2
            axes.plot(middles, shares, color=COLOUR[colour], ls=dashes, lw=2, label=fill(name, 50))
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.figure.legend(loc="outside lower left")
        axes.grid(axis="y")
        _win_axis(axes)
    return drawn


def spreads(wins: dict[str, pl.Series]) -> Chart:
    title, labels = "The spread of win rates", [fill(n, _LABEL_WIDTH, max_lines=3) for n in wins]
    lines = 1 + max(label.count("\n") for label in labels)
    height = 1.6 + (0.07 + 0.17 * lines) * len(wins)
    with chart(title, "Win rate in its own field", "Rule set", height) as drawn:
        axes, line = drawn.axes, {"color": COLOUR["blue"], "linewidth": 1.5}
        axes.boxplot(
            [rates.to_numpy() for rates in wins.values()],
            tick_labels=labels,
            orientation="horizontal",
            whis=(0, 100),
            widths=0.5,
            boxprops=line,
            whiskerprops=line,
            capprops=line,
            medianprops={"color": COLOUR["orange"], "linewidth": 2.5},
        )
        axes.invert_yaxis()
        axes.tick_params("y", labelsize=10)
        _win_axis(axes)
        axes.grid(axis="x")
    return drawn


def win_against_chance(wins: Floats, chances: Floats, unbeaten: Sequence[int]) -> Chart:
    """`unbeaten` are the teams to mark; every chance must be above 0."""
    title = "Win rate against build chance"
    with chart(title, "Build chance (log scale)", "Win rate", 4.0) as drawn:
        axes = drawn.axes
        # Dots that would cover one another are drawn once, which keeps a large field light.
        spots = np.stack([(np.log10(chances) * 40).round(), (wins * 150).round()])
        shown = np.unique(spots, axis=1, return_index=True)[1]
        dots: dict[str, Any] = {"ms": 3.5, "mew": 0, "alpha": 0.4, "color": COLOUR["blue"]}
        axes.plot(chances[shown], wins[shown], "o", label="Team", **dots)
        label = "No team is both stronger and likelier"
        marked = list(unbeaten)
        axes.plot(chances[marked], wins[marked], "D", color=COLOUR["orange"], ms=5, label=label)
        axes.set(xscale="log", ylim=(-0.02, 1.02))
        axes.set_xlim(right=min(axes.get_xlim()[1], 1.3))
        axes.xaxis.set_major_formatter(FuncFormatter(_small_percent))
        axes.xaxis.set_minor_formatter("")
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid()
        axes.figure.legend(loc="outside lower left", ncols=2, handletextpad=0, columnspacing=1)
    return drawn


def _small_percent(chance: float, _: int) -> str:
    return np.format_float_positional(chance * 100, 3, fractional=False, trim="-") + "%"


def _whole_points(margin: float) -> str:
    points = round(margin * 100)
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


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
        low, high = 0 if signed else np.nanmin(values), np.nanmax(abs(values))
        # Shades are a colour's opacity, so they suit either theme and the text stays legible.
        strength = np.nan_to_num((abs(values) - low) / (high - low or 1))
        colours = np.where(values < 0, COLOUR["orange"], COLOUR["blue"]).ravel().tolist()
        shades = to_rgba_array(colours, (0.04 + 0.56 * strength.ravel()).round(2))
        cells = shades.reshape(*values.shape, 4)
        axes.pcolormesh(cells, edgecolors=COLOUR["card"], lw=2, antialiased=True)
        for (row, column), value in np.ndenumerate(values):
            if not np.isnan(value):
                best = not signed and value == np.nanmax(values[row])
                text = _whole_points(value) if signed else percent(value)
                style = {
                    "size": 9.5 if len(columns) > 6 else 10.5,
                    "weight": "bold" if best else "normal",
                }
                label = axes.text(column + 0.5, row + 0.5, text, style, ha="center", va="center")
                label.set_in_layout(False)
        axes.set_xticks(np.arange(len(columns)) + 0.5, columns, color=COLOUR["ink"])
        axes.set_yticks(np.arange(len(rows)) + 0.5, rows, color=COLOUR["ink"])
        axes.xaxis.tick_top()
        axes.xaxis.set_label_position("top")
        axes.spines[:].set_visible(False)
        axes.invert_yaxis()
    return drawn
