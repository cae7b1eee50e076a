"""A finished league's figures, and how those of two leagues differ."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
import polars as pl

from sapsim.errors import SapsimError
from sapsim.evaluate.outcome import Z
from sapsim.formats.notation import read_battle_team
from sapsim.game.team import Team
from sapsim.league.stored import LeagueFiles
from sapsim.results.compare import reference
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import NoRuns, cut_for_runs
from sapsim.store import Tree
from sapsim.store.frames import read_parquet
from sapsim.store.outdated import remake_command
from sapsim.store.provenance import Source

_PETS = {
    "pet": pl.String,
    "turn": pl.Int64,
    "tier": pl.Int64,
    "share": pl.Float64,
    "value": pl.Float64,
    "error": pl.Float64,
    "score": pl.Float64,
}
_CHANGES = ("share_change", "share_change_error", "value_change", "value_change_error")


class League:
    """`pets` has a row for each pet and turn, with the number and mean stats of its teams."""

    def __init__(self, files: LeagueFiles) -> None:
        self.files = files
        self.summary, self.rules = self.files.read_summary(), self.files.read_rules()
        self.name = self.summary.name
        stages = pl.DataFrame(
            [(stage.turn, stage.teams, stage.stats) for stage in self.summary.stages],
            {"turn": pl.Int64, "teams": pl.Int64, "stats": pl.Float64},
            orient="row",
        )
        pets = pl.DataFrame(msgspec.to_builtins(self.summary.pets), _PETS)
        self.pets = pets.join(stages, "turn", maintain_order="left")

    def __repr__(self) -> str:
        return f"<sapsim league of {self.files.folder}: {self.files.name}>"

    @cached_property
    def teams(self) -> pl.DataFrame:
        return read_parquet(self.files.teams)

    @cached_property
    def curve(self) -> pl.DataFrame:
        return pl.DataFrame(msgspec.to_builtins(self.summary.curve))

    def read(self, text: str) -> Team:
        return read_battle_team(text, self.rules)


def league_command(tree: Tree) -> str | None:
    """The command that runs a tree's league, or None if its rules cannot play whole runs."""
    rules = tree.read_rules()
    source = (tree.record and tree.record.source) or Source(rules.patch)
    with suppress(SapsimError):  # a tree can outlive the patch file that it was made from
        try:
            cut_for_runs(
                load_rules(
                    source.patch, rules.pack_option, rules.variant, source.changes, whole=True
                )
            )
        except NoRuns:
            return None
    config = Path(source.configs[-1]) if rules.variant and source.configs else None
    return remake_command(source.patch, rules.pack_option, rules.variant, config, "league")


def _variance(share: pl.Expr, teams: pl.Expr) -> pl.Expr:
    """With one made-up team on either side, as Agresti and Caffo have it, so that it is never 0."""
    padded = (share * teams + 1) / (teams + 2)
    return padded * (1 - padded) / (teams + 2)


def changes_by_turn(base: League, other: League) -> pl.DataFrame:
    """`other.pets`, with each figure's change from `base` where both rate the pet on that turn."""
    both = other.pets.join(base.pets, ["pet", "turn"], suffix="_base", maintain_order="left")
    spreads = [_variance(pl.col(f"share{end}"), pl.col(f"teams{end}")) for end in ("", "_base")]
    return both.with_columns(
        share_change=pl.col("share") - pl.col("share_base"),
        share_change_error=Z * (spreads[0] + spreads[1]).sqrt(),
        value_change=pl.col("value") - pl.col("value_base"),
        value_change_error=(pl.col("error") ** 2 + pl.col("error_base") ** 2).sqrt(),
    )


def changes_by_pet(by_turn: pl.DataFrame) -> pl.DataFrame:
    """Means over turns, by the fewer teams. The turns share their runs, so errors stay."""
    figures = pl.col("share", "share_base", "value", "value_base", *_CHANGES)
    weight = pl.min_horizontal("teams", "teams_base")
    return by_turn.group_by("pet", maintain_order=True).agg((figures * weight).sum() / weight.sum())


def pairs(leagues: Sequence[League]) -> list[tuple[League, League]]:
    """Each league that is set against another, after that other."""
    return [(base, league) for league in leagues if (base := reference(league, leagues))]


def side_by_side(leagues: Sequence[League]) -> pl.DataFrame:
    """The table of leagues.csv."""
    bases, tables = {league: base for base, league in pairs(leagues)}, []
    for league in leagues:
        table = league.pets.select(pl.lit(league.name).alias("tree"), pl.all())
        if base := bases.get(league):
            changed = changes_by_turn(base, league).select(
                "pet", "turn", pl.lit(base.name).alias("against"), *_CHANGES
            )
            table = table.join(changed, ["pet", "turn"], "left", maintain_order="left")
        tables.append(table)
    # Full rows come first, since a reader guesses each column's type from the first rows.
    return pl.concat(sorted(tables, key=lambda table: -table.width), how="diagonal")
