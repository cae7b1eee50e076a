"""Fill a template, with every value escaped, and write the page whole."""

import os
from functools import reduce
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from sapsim import store
from sapsim.report import words
from sapsim.rules.model import Rules

_TEMPLATES = Path(__file__).with_name("templates")


def percent(rate: float) -> str:
    """A rate. What is possible never reads as 0%, nor what is uncertain as 100%."""
    if not 1e-9 < rate < 1 - 1e-9:
        return f"{abs(rate):.0%}"
    return "<0.1%" if rate < 0.0005 else ">99.9%" if rate >= 0.9995 else f"{rate:.1%}"


def points(margin: float) -> str:
    """A difference of rates, in percentage points."""
    rounded = round(margin * 100, 1)
    return f"{rounded:+.1f}".replace("-", "\N{MINUS SIGN}") if rounded else "0.0"


def signed(number: float) -> str:
    """A number of trophies that may lie on either side of 0."""
    return f"{number:+.2f}".replace("-", "\N{MINUS SIGN}") if round(number, 2) else "0.00"


def error(size: float, digits: int = 2) -> str:
    """An estimate's error never reads as 0."""
    return f"{max(size, 10**-digits):.{digits}f}"


def link(target: Path, page: Path) -> str:
    return quote(Path(os.path.relpath(target, page.parent)).as_posix())


def name(word: str) -> str:
    return word.replace("-", " ").title()


def picture(word: str, emoji: str) -> str:
    """What has no emoji gets its first letters on a colour, as on the live page."""
    if emoji:
        return emoji
    first, *others = (titled := name(word)).split()
    hue = reduce(lambda total, letter: (31 * total + ord(letter)) % 360, titled, 0)
    letters = first[0] + (others[0][0] if others else first[1:2])
    span = Markup('<span class="monogram" data-letters="{}" style="--turn:{}"></span>')
    return span.format(letters, hue)


def heading(rules: Rules) -> str:
    patch = "the article's rules" if rules.patch == "article" else f"patch {rules.patch}"
    variant = f", variant {rules.variant}" if rules.variant else ""
    return f"{name(rules.pack)} pack, {patch}{variant}"


def write_page(path: Path, template: str, **values: Any) -> None:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        lstrip_blocks=True,
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    pages.filters |= {
        "percent": percent,
        "points": points,
        "signed": signed,
        "error": error,
        "name": name,
        "picture": picture,
        "heading": heading,
        "spaced": words.spaced,
        "pet_marks": words.pet_marks,
        "carried_marks": words.carried_marks,
        "without_switch": words.without_switch,
        "small_points": words.small_points,
        "number": "{:,}".format,
        "quote": lambda text: quote(text, safe=""),
    }
    pages.globals["asset"] = lambda file: Markup((_TEMPLATES / file).read_text(encoding="utf-8"))
    store.write_bytes(path, pages.get_template(template).render(values).encode())
