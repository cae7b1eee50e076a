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
from sapsim.league.kept import kept_leagues
from sapsim.league.stored import LeagueFiles
from sapsim.results.compare import reference
from sapsim.rules.model import Rules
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

    @cached_property
    def all_rules(self) -> Rules:
        """With the pets of other packs, which its teams may hold."""
        return self.files.read_all_rules()

    @cached_property
    def seeds(self) -> list["League"]:
        """Itself, and the kept leagues that differ from it only in their seeds."""
        family = self.summary.settings.family
        others = (each for each in kept_leagues(self.files) if each.name != self.files.name)
        kin = (each for each in others if family and each.read_summary().settings.family == family)
        return [self, *map(League, kin)]

    def read(self, text: str) -> Team:
        return read_battle_team(text, self.all_rules)


def league_command(tree: Tree) -> str | None:
    """The command that runs a tree's league, or None if its rules cannot play whole runs."""
    rules = tree.read_rules()
    source = tree.source or Source(rules.patch)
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


def _over_seeds(league: League) -> pl.DataFrame:
    """The means of `pets`, each with its variance: that between seeds, or of the samples."""
    count, tables = len(league.seeds), pl.concat(each.pets for each in league.seeds)

    def variance(figure: str, sampled: pl.Expr) -> pl.Expr:
        return pl.max_horizontal(pl.col(figure).var().fill_null(0), sampled.mean()) / count

    means = tables.group_by("pet", "turn", maintain_order=True).agg(
        pl.col("tier").first(),
        pl.col("share", "value", "error", "score", "stats").mean(),
        pl.col("teams").sum(),
        share_variance=variance("share", _variance(pl.col("share"), pl.col("teams"))),
        value_variance=variance("value", (pl.col("error") / Z) ** 2),
        seeds=pl.len(),
    )
    return means.filter(seeds=count).drop("seeds")


def stats_by_turn(league: League) -> dict[int, float]:
    return dict(sorted(_over_seeds(league).select("turn", "stats").rows()))


def reach(base: League, other: League, level: float = 0.95) -> float:
    """How many standard errors an interval reaches on each side. Few seeds make it wide."""
    from scipy.special import ndtri, stdtrit

    freedom, share = len(base.seeds) + len(other.seeds) - 2, (1 + level) / 2
    return float(stdtrit(freedom, share) if freedom else ndtri(share))


def changes_by_turn(base: League, other: League) -> pl.DataFrame:
    """The means of `other.pets`, with each one's change from `base` where both rate the pet."""
    tables = _over_seeds(other), _over_seeds(base)
    both = tables[0].join(tables[1], ["pet", "turn"], suffix="_base", maintain_order="left")
    for figure in "share", "value":
        variance = pl.col(f"{figure}_variance") + pl.col(f"{figure}_variance_base")
        both = both.with_columns(
            (pl.col(figure) - pl.col(f"{figure}_base")).alias(f"{figure}_change"),
            (reach(base, other) * variance.sqrt()).alias(f"{figure}_change_error"),
        )
    return both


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
        table = _over_seeds(league).select(pl.lit(league.name).alias("tree"), *league.pets.columns)
        if base := bases.get(league):
            changed = changes_by_turn(base, league).select(
                "pet", "turn", pl.lit(base.name).alias("against"), *_CHANGES
            )
            table = table.join(changed, ["pet", "turn"], "left", maintain_order="left")
        tables.append(table)
    # Full rows come first, since a reader guesses each column's type from the first rows.
    return pl.concat(sorted(tables, key=lambda table: -table.width), how="diagonal")
