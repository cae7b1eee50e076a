"""The page on real games: whether our rules explain them, and what players do."""

from pathlib import Path
from typing import Any

import polars as pl
from matplotlib.ticker import PercentFormatter

from sapsim import store
from sapsim.replays import agreement, chances, field, first_turn, openings, survivors, tables
from sapsim.replays.games import LACKS_PATCH
from sapsim.replays.turns import summary
from sapsim.report.render import write_page
from sapsim.report.svg import COLOUR, Chart, chart
from sapsim.store.frames import read_parquet, write_parquet

PAGE, SURPRISES = "report.html", "surprises.parquet"
LISTED = 20  # rows of the ranking, impossible battles, and reasons for skipping
NAMED_FILES = 3  # for each such reason


def _calibration_chart(bands: pl.DataFrame) -> Chart:
    title = "How far what happened is from our chances"
    with chart(title, "Our chance", "Happened, less our chance") as drawn:
        axes, expected = drawn.axes, bands["expected"]
        axes.axhline(0, color=COLOUR["soft"], lw=1, ls="--")
        axes.errorbar(expected, 0 * expected, bands["error"], fmt="none", ecolor=COLOUR["soft"])
        axes.plot(expected, bands["observed"] - expected, "o", color=COLOUR["blue"], ms=5)
        axes.set(xlim=(-0.03, 1.03))
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid()
    return drawn


def _rows(frame: pl.LazyFrame) -> list[dict[str, Any]]:
    return frame.collect(engine="streaming").to_dicts()


def _earliest(battles: pl.LazyFrame) -> list[dict[str, Any]]:
    order = ["turn", "file", "key"]
    return _rows(battles.bottom_k(LISTED, by=order).sort(order))


def _by_parts(battles: pl.LazyFrame) -> dict[str, agreement.Agreement]:
    met = _rows(battles.group_by("patch", "pack", "pack_b").agg())
    patches = sorted({row["patch"] for row in met})
    packs = sorted({row[side] for row in met for side in ("pack", "pack_b")})
    parts = {f"patch {patch}": pl.col("patch") == patch for patch in patches}
    parts |= {pack: (pl.col("pack") == pack) | (pl.col("pack_b") == pack) for pack in packs}
    parts |= {"a last life": agreement.LAST_LIFE, "no last life": ~agreement.LAST_LIFE}
    for patch in patches * (len(patches) > 1):
        parts[f"no last life, in {patch}"] = parts["no last life"] & parts[f"patch {patch}"]
    found = {name: agreement.agreement(battles.filter(part)) for name, part in parts.items()}
    return {name: each for name, each in found.items() if each.battles}


def _reasons(skipped: pl.LazyFrame) -> list[dict[str, Any]]:
    reasons = skipped.group_by("reason", whole=pl.col("turn").is_null()).agg(
        count=pl.len(), files=pl.col("file").unique().sort().head(NAMED_FILES)
    )
    return _rows(reasons.sort("whole", "count", "reason", descending=[True, True, False]))


def _in_thousandths(table: pl.DataFrame) -> list[tuple[Any, ...]]:
    return table.with_columns(pl.col(pl.Float64).round(3)).rows()


def write_report(gathered: Path, scores: Path, first_turns: Path, folder: Path) -> str:
    """Write the page and the whole ranking. Returns the page's verdict in a line."""
    battles, files = (tables.scan(gathered / name) for name in (tables.BATTLES, tables.FILES))
    found, bands = agreement.agreement(battles), agreement.calibration(battles)
    ranking = agreement.surprises(battles)
    (counts,) = _rows(
        files.select(
            all=pl.len(),
            used=pl.col("skipped").is_null().sum(),
            versus=(pl.col("skipped").is_null() & (pl.col("mode") == "versus")).sum(),
        )
    )
    lacking = files.filter(pl.col("skipped").str.starts_with(LACKS_PATCH))
    patches = _rows(lacking.group_by("patch").len().sort("patch"))
    pets, packs = (read_parquet(scores / name) for name in (field.PETS, field.PACKS))
    turns, offers = tables.scan(gathered / tables.TURNS), read_parquet(gathered / tables.OFFERS)
    turns = turns.unique(["content", "turn"], keep="first")  # a file may be there twice
    all_turns = (verdicts := summary.by_pack(turns)).drop("pack").sum().row(0, named=True)
    write_parquet(folder / SURPRISES, ranking)
    write_page(
        folder / PAGE,
        "replays.html",
        files=counts,
        lacking=patches,
        found=found,
        parts=_by_parts(battles),
        bands=bands.to_dicts(),
        calibration=_calibration_chart(bands),
        ranking=ranking.head(LISTED).to_dicts(),
        impossible=_earliest(battles.filter(agreement.IMPOSSIBLE)),
        other_survivors=_earliest(battles.filter(agreement.OTHER_SURVIVORS)),
        reasons=_reasons(tables.scan(gathered / tables.SKIPPED)),
        openings=store.read_json(first_turns, list[first_turn.Comparison]),
        pets=_in_thousandths(
            pets.drop("share").sort("teams", descending=True, maintain_order=True)
        ),
        packs=_in_thousandths(packs),
        turns=verdicts.to_dicts(),
        all_turns=all_turns,
        causes=summary.causes(turns).to_dicts(),
        offer_tests=summary.offer_tests(offers).to_dicts(),
        strays=offers.filter(expected=0).to_dicts(),
        listed=LISTED,
        limits={"chances": chances, "survivors": survivors, "field": field}
        | {"openings": openings, "turns": summary},
    )
    lacks = "".join(
        f"; {row['len']:,} are of {row['patch']}, which sapsim lacks" for row in patches
    )
    return (
        f"{found.impossible:,} of {found.battles:,} battles are impossible under our rules. "
        f"{found.other_survivors:,} of {found.with_survivors:,} have other survivors. "
        f"{all_turns['unexplained']:,} of {all_turns['turns']:,} turns are unexplained. "
        f"{counts['all'] - counts['used']:,} of {counts['all']:,} files are skipped{lacks}"
    )
