"""Players' questions to a results tree: which teams are best, and how good is this one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any

import numpy as np
import polars as pl

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.formats.notation import read_pet, read_team
from sapsim.formats.spelling import LATER_TURNS, find_name, not_found, split_items, tidy
from sapsim.game.team import Team, nearest_teams
from sapsim.results.search import search_filters
from sapsim.results.stored import Results
from sapsim.rules.model import Rules
from sapsim.store.summary import read_solution
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.shop.gaps import Gaps
from sapsim.turn1.strategy.records import read_guide, read_recipes
from sapsim.turn1.tournament.entrants import Teams
from sapsim.turn1.tournament.schedule import read_schedule

NEAREST = 5
DECIMALS = 9

# These take apart what `str(Team)` writes.
_TEAM = pl.col("team")
_LINE = _TEAM.str.replace(r" \[.*", "")
_PETS = _LINE.str.replace_all("_, ", "", literal=True).str.split(", ")
_SPECIES = _PETS.list.eval(pl.element().str.extract(r"^(\S+)"))
_EXTRAS = _TEAM.str.extract(r"\[(.*)\]").fill_null("").str.replace("(, )?back$", "")


def is_solved(results: Results) -> bool:
    solution = read_solution(results.tree)
    return solution is not None and not solution.unsolved


def has_recipes(results: Results) -> bool:
    """Whether build chances were worked out. If only one of their files is gone, it is missed."""
    tree = results.tree
    return read_solution(tree) is not None and (tree.recipes.exists() or tree.build_chance.exists())


def standings(results: Results) -> pl.DataFrame:
    """The leaderboard with each team's build chance, which is null in an unsolved tree."""
    if not has_recipes(results):
        return results.leaderboard.with_columns(chance=pl.lit(None, pl.Float64))
    return results.leaderboard.join(results.build_chance, on="team", how="left").sort("rank")


def _holds(perks: Sequence[str]) -> pl.Expr:
    names = "|".join(map(pl.escape_regex, perks))
    return _LINE.str.contains(rf"\d (?:{names})(?:[ ,]|$)") if perks else pl.lit(False)


def _perk_filter(text: str, rules: Rules) -> pl.Expr:
    wanted = tidy(text)
    if wanted in ("any", "none"):
        return _holds(list(rules.perks)) == (wanted == "any")
    by_emoji = (name for name, perk in rules.perks.items() if wanted == tidy(perk.emoji))
    perk = find_name(wanted, rules.perks) or next(by_emoji, None)
    if perk is None:
        raise SapsimError(f"{not_found(wanted, 'perks', rules)} Or give 'any' or 'none'.")
    return _holds([perk])


def _pet_filters(texts: Sequence[str], rules: Rules) -> list[pl.Expr]:
    wanted: Counter[str] = Counter()
    for item in split_items(",".join(texts), rules, rules.perks):
        pet, marks = read_pet(item, rules)
        if marks or pet.perk:
            raise SapsimError(f"'{item}': filter by a pet's name alone, and search for the rest")
        wanted[pet.species] += 1
    return [_SPECIES.list.count_matches(name) >= count for name, count in wanted.items()]


def top_teams(
    results: Results,
    search: str = "",
    pets: Sequence[str] = (),
    size: int | None = None,
    perk: str | None = None,
    sort: str = "win",
    reverse: bool = False,
) -> pl.DataFrame:
    """The ranked teams that pass every filter, best first by `sort`; ties go by rank."""
    rules, table = results.rules, standings(results)
    if sort == "chance" and table["chance"].null_count() == table.height:
        raise SapsimError(
            f"{results.tree.folder} has no build chances to sort by. "
            "`sapsim run` works them out, unless the rule set is too large to solve."
        )
    filters = [*search_filters(search, rules), *_pet_filters(pets, rules)]
    filters += [_PETS.list.len() == size] if size else []
    filters += [_perk_filter(perk, rules)] if perk else []
    table = table.filter(*filters) if filters else table
    if sort != "win":  # which is the order of the ranks
        table = table.sort(sort, "rank", descending=[sort != "loss", False], nulls_last=True)
    return table.reverse() if reverse else table


def _listed_teams(results: Results, only_ranked: bool = False) -> Iterator[Team]:
    """They are read only if a placement has to be judged."""
    listed = store.read_record(results.tree.teams, "teams", Teams)
    yield from compress(listed.teams, listed.ranked) if only_ranked else listed.teams


def as_listed(results: Results, text: str) -> Team:
    """A typed team, in the one form under which a tree lists all that fight as it does."""
    rules, typed = results.rules, read_team(text, results.rules)
    team = Fielder(rules, _listed_teams(results)).essence(typed)
    if team.places != typed.places:
        alike = Gaps(rules, _listed_teams(results, True), follows_luck=True).alike(team)
        if alike[tuple(team.places)] != alike[tuple(typed.places)]:
            raise SapsimError(
                f"{rules.name} has no figures for '{typed}': its gaps can matter once a pet has "
                f"transformed at random, and the search does not count those. Ask for '{team}', "
                "or give the team with its gaps to `sapsim battle` or `sapsim order`."
            )
    return team


def _not_ranked(results: Results, team: Team) -> SapsimError:
    why = (
        "the ranking leaves out fewer than three tier-1 pets with base stats and no perk"
        if str(team) in read_schedule(results.tree).teams
        else "turn 1 cannot field exactly that team. Give the stats that it enters battle with"
    )
    if str(team.placed(())) in results.teams:
        why = "this tree was made before such gaps were counted. `sapsim run` makes it again"
    near = map(str, nearest_teams(team, _listed_teams(results, True), NEAREST))
    nearest = "".join(f"\n  {other}  (rank {results.teams.index(other) + 1})" for other in near)
    return SapsimError(
        f"'{team}' is not ranked in {results.rules.name}: {why}. {LATER_TURNS} "
        f"The nearest ranked teams:{nearest}"
    )


def _match_ups(results: Results, rank: int) -> pl.DataFrame:
    """One team's chances against each ranked team."""
    (win,), (loss,) = results.matchups.rows(results.places[rank - 1 : rank], results.places)
    rates = {"win": win, "draw": np.maximum(1 - win - loss, 0), "loss": loss, "edge": win - loss}
    # Stored chances are rounded, so equal edges must be made equal again.
    rounded = {name: pl.Series(values.round(DECIMALS)) for name, values in rates.items()}
    return results.leaderboard.select("rank", "team").with_columns(**rounded)


def _rivals(match_ups: pl.DataFrame, sign: int, limit: int) -> tuple[int, list[dict[str, Any]]]:
    """How many teams it has an edge over (`sign` 1) or under (-1), and the plainest cases."""
    edge = sign * pl.col("edge")
    rivals = match_ups.filter(edge > 0).sort(-edge, "rank").drop("edge")
    return rivals.height, rivals.head(limit or rivals.height).to_dicts()


def team_profile(results: Results, text: str, limit: int = 5) -> dict[str, Any]:
    """All that a tree knows of one ranked team. docs/cli.md lists the keys."""
    team = as_listed(results, text)
    name, table = str(team), standings(results)
    found = table.filter(_TEAM == name)
    if found.is_empty():
        raise _not_ranked(results, team)
    profile: dict[str, Any] = found.row(0, named=True)
    profile["teams_ranked"] = table.height
    profile |= dict.fromkeys(("recipe", "against_best_play", "share"))
    if profile["chance"] is not None:
        profile["recipe"] = read_recipes(results.tree).get(name)
    if is_solved(results):
        rates = read_guide(results.tree).against_best_play[name]
        profile["against_best_play"] = dict(zip(("win", "draw", "loss"), rates, strict=True))
        profile["share"] = float(results.equilibrium.filter(_TEAM == name)["share"].sum())

    match_ups = _match_ups(results, profile["rank"])
    profile["counter_count"], profile["counters"] = _rivals(match_ups, -1, limit)
    profile["prey_count"], profile["prey"] = _rivals(match_ups, 1, limit)
    kin = pl.concat_str(_PETS.list.sort().list.join(","), _EXTRAS, separator=";")
    profile["orders"] = table.filter(kin == found.select(kin).item()).to_dicts()
    best = profile["orders"][0]
    return profile | {"best_order": name if best["win"] == profile["win"] else best["team"]}
