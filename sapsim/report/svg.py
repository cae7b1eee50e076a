"""matplotlib figures as inline SVG whose colours and font come from the page's style sheet."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Stand-ins, each swapped for the CSS variable of its name so that dark mode reaches the charts.
_NAMES = ("ink", "soft", "line", "blue", "orange", "green", "purple", "sky", "card")
COLOUR = {name: f"#0102{index:02x}" for index, name in enumerate(_NAMES)}

# Narrow enough that the text is still legible when a phone shows the whole chart.
WIDTH = 5.0

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "sapsim",  # for the same ids on every run
    "text.parse_math": False,  # a name with dollar signs stays text
    "font.size": 11,
    "text.color": COLOUR["ink"],
    "figure.facecolor": "none",
    "axes.facecolor": "none",
    "axes.edgecolor": COLOUR["line"],
    "axes.labelcolor": COLOUR["soft"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "grid.color": COLOUR["line"],
    "xtick.color": COLOUR["soft"],
    "ytick.color": COLOUR["soft"],
    "xtick.major.pad": 6,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "ytick.minor.size": 0,
    "xtick.minor.size": 0,
    "legend.frameon": False,
    "legend.fontsize": 10,
}


class Chart:
    def __init__(self, title: str, axes: Axes) -> None:
        self.title, self.axes = title, axes
        self.svg = Markup()

    def __html__(self) -> Markup:
        return self.svg


def _inline(figure: Figure, title: str) -> Markup:
    file = io.StringIO()
    figure.savefig(
        file, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    svg = file.getvalue()
    box = re.findall(r'viewBox="([^"]*)"', svg)[0]
    body = svg[svg.index("</defs>") + len("</defs>") :]  # past a style that would leak to the page
    # Several charts share a page, so ids go unless something refers to them, and those are unique.
    body = re.sub(r'<g id="(?!plot")[^"]*"', "<g", body).replace('<g id="plot"', '<g class="plot"')
    prefix = re.sub(r"\W+", "-", title.lower(), flags=re.ASCII)
    body = re.sub(r'(<\w+ id="|xlink:href="#|clip-path="url\(#)', rf"\g<1>{prefix}-", body)
    body = re.sub(r"font-family: [^;\"]*;? ?", "", body)
    for name, colour in COLOUR.items():
        body = body.replace(f": {colour}", f": var(--{name})")
    body = re.sub(r"\s*\n\s*", " ", body)
    head = Markup('<svg class="chart" role="img" aria-label="{}" viewBox="{}">').format(title, box)
    return head + Markup(body)  # matplotlib escapes the text that it draws


@contextmanager
def chart(title: str, x: str, y: str, height: float = 3.3) -> Iterator[Chart]:
    """A titled chart with labelled axes to draw on. Its `svg` is ready when the block ends."""
    # "default" first, so that a user's matplotlibrc changes no byte.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser draws the text, so it does not matter which glyphs matplotlib has.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(WIDTH, height), layout="constrained")
        figure.suptitle(title, x=0.01, ha="left", size=12, weight="bold")
        drawn = Chart(title, figure.add_subplot(xlabel=x, ylabel=y))
        drawn.axes.patch.set_gid("plot")
        yield drawn
        drawn.svg = _inline(figure, title)
