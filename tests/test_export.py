"""The tidy frames of the Python API, and `sapsim export`."""

import random
import shutil
import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner
from conftest import SMALL

import sapsim
from sapsim.cli import main
from sapsim.results import frames
from sapsim.results.strength import item_figures
from sapsim.store import Tree
from sapsim.turn1.strategy.records import read_guide

FILES = ["items.parquet", "matchups.parquet", "openings.parquet", "teams.parquet"]


@pytest.fixture(scope="module")
def results(small_tree):
    return sapsim.load(small_tree.folder)


@pytest.fixture
def tree(small_tree, tmp_path, monkeypatch):
    """A copy of the small tree in results/ of the working folder."""
    monkeypatch.chdir(tmp_path)
    return Tree(shutil.copytree(small_tree.folder, f"results/{small_tree.folder.name}"))


def export(*arguments):
    return CliRunner().invoke(main, ["export", "--patch", "0.16", "--variant", "small", *arguments])


def test_every_found_team_has_a_row_with_its_figures(results):
    teams, ranked = results.team_table, len(results.teams)
    assert teams.height == teams["team"].n_unique() == results.summary["teams_found"] > ranked
    assert teams.head(ranked).select(results.leaderboard.columns).equals(results.leaderboard)
    assert teams["rank"].null_count() == teams["chance"].null_count() == teams.height - ranked
    assert dict(teams.select("team", "chance").drop_nulls().rows()) == dict(
        results.build_chance.rows()
    )
    played = teams.filter(pl.col("share") > 0)
    assert dict(played.select("team", "share").rows()) == dict(results.equilibrium.rows())
    # Best play against itself wins as often as it loses.
    edge = (played["share"] * (played["win_best_play"] - played["loss_best_play"])).sum()
    assert edge == pytest.approx(0, abs=1e-9)


def test_the_columns_of_each_place_spell_the_team(results):
    for row in results.team_table.to_dicts():
        pets = [
            f"{row[f'species_{n}']} {row[f'attack_{n}']}/{row[f'health_{n}']}"
            + (f" L{row[f'level_{n}']}" if row[f"level_{n}"] > 1 else "")
            + (f" {row[f'perk_{n}']}" if row[f"perk_{n}"] else "")
            for n in range(1, 6)
            if row[f"species_{n}"]
        ]
        assert (", ".join(pets) or "empty", len(pets)) == (row["team"], row["size"])


def test_the_matchups_cover_unranked_teams_too(results, monkeypatch):
    monkeypatch.setattr(frames, "_PAIRS_AT_ONCE", 5000)
    table, teams = results.matchup_table(), results.team_table["team"].to_list()
    assert table["team"].to_list() == [team for team in teams for _ in teams]
    assert table["opponent"].to_list() == teams * len(teams)
    ranked = len(results.teams)
    for rate in ("win", "draw", "loss"):
        matrix = table[rate].to_numpy().reshape(len(teams), -1)
        np.testing.assert_allclose(matrix[:ranked, :ranked], getattr(results, rate), atol=1e-12)
    for team, opponent, *odds in random.Random(0).sample(table[ranked * len(teams) :].rows(), 30):
        assert odds == pytest.approx(sapsim.odds(team, opponent, patch="0.16"), abs=1e-9)


def test_the_matchups_of_some_teams(results):
    whole, some = results.matchup_table(), results.equilibrium["team"].sort()
    expected = whole.filter(pl.col("team").is_in(some.to_list()), opponent="ant 2/1, ant 2/1")
    assert expected.height == len(some)
    assert results.matchup_table(some, "two ants").equals(expected.sort("team"))
    assert results.matchup_table([]).equals(whole.clear())
    assert results.matchup_table(against=[]).equals(whole.clear())
    with pytest.raises(sapsim.SapsimError, match="cannot field 'ant 9/9'"):
        results.matchup_table("Ant 9/9")


def test_the_opening_table_is_the_guide(results):
    table = results.opening_table
    openings = read_guide(results.tree).openings
    assert table.select("shop", "action", "value").rows() == [
        (", ".join(opening.shop), choice.action, choice.value)
        for opening in openings
        for choice in opening.choices
    ]
    slots = pl.concat_str("pet_1", "pet_2", "pet_3", "food_1", separator=", ")
    assert table.select(slots == pl.col("shop")).to_series().all()
    best = table.filter(rank=1)
    assert (best.height, best["cost"].max()) == (results.summary["initial_shops"], 0)
    assert best["chance"].sum() == pytest.approx(1)
    costs = table.select(pl.col("value").max().over("shop") - pl.col("value")).to_series()
    assert table["cost"].to_list() == pytest.approx(costs.to_list())


def test_the_item_table_has_worth_share_and_win_rates(results):
    table = results.item_table
    assert table.select("item", "worth", "share").equals(item_figures(results.tree))
    assert table["kind"].to_list() == ["pet"] * 4 + ["food"] * 2
    ant, teams = table.row(0, named=True), results.team_table
    assert (ant["item"], ant["attack"], ant["health"]) == ("ant", 2, 1)
    with_ant = teams.filter(pl.any_horizontal(pl.col("^species_.$") == "ant"))
    assert ant["win"] == pytest.approx(with_ant["win"].mean())
    assert ant["share"] == pytest.approx(with_ant["share"].sum())
    assert ant["win_back"] == pytest.approx(teams.filter(species_3="ant")["win"].mean())


def test_the_command_writes_the_frames(tree, results, tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "_PAIRS_AT_ONCE", 5000)
    done = export("--json")
    assert (done.exit_code, done.stdout) == (0, "")
    folder = tmp_path / "export" / tree.folder.name
    assert sorted(path.name for path in folder.iterdir()) == FILES
    tables = (
        results.item_table,
        results.matchup_table(),
        results.opening_table,
        results.team_table,
    )
    for name, frame in zip(FILES, tables, strict=True):
        assert pl.read_parquet(folder / name).equals(frame)
    assert "items.parquet" in export("--table", "Items", "-o", "it's [*] here").stderr
    assert [path.name for path in (tmp_path / "it's [*] here").iterdir()] == ["items.parquet"]


def test_an_unsolved_tree_exports_what_it_has(tree, results):
    shutil.rmtree(tree.solution.parent)
    done = export("-o", "out")
    assert done.exit_code == 0
    assert "is not solved" in done.stderr
    items, matchups, openings, teams = (pl.read_parquet(f"out/{name}") for name in FILES)
    assert (openings.height, openings.schema) == (0, results.opening_table.schema)
    assert (items.schema, teams.schema) == (results.item_table.schema, results.team_table.schema)
    assert teams["share"].null_count() == teams.height == matchups.height**0.5
    assert items["worth"].null_count() == items["share"].null_count() == items.height


def test_a_tree_without_build_chances_keeps_its_other_figures(tree, results):
    tree.recipes.unlink()
    with pytest.raises(sapsim.SapsimError, match=r"recipes\.zst"):
        _ = sapsim.load(tree.folder).item_table
    tree.build_chance.unlink()
    teams = sapsim.load(tree.folder).team_table
    assert teams["chance"].null_count() == teams.height
    assert teams.drop("chance").equals(results.team_table.drop("chance"))


def test_bad_input_gets_one_message_and_loses_nothing(tree, tmp_path):
    assert "Did you mean 'teams'?" in export("--table", "team").stderr
    (tmp_path / "taken").write_text("mine")
    refused = export("-o", "taken")
    assert refused.exit_code == 1
    assert refused.stderr.startswith("Error: cannot write taken/teams.parquet")
    assert (tmp_path / "taken").read_text() == "mine"
    next(tree.folder.glob("battles/chunk-*.zst")).write_bytes(b"")
    damaged = export("-o", "out")
    assert damaged.exit_code == 1
    assert "chunk-0" in damaged.stderr
    assert not (tmp_path / "out").exists()


def test_a_team_is_read_into_places():
    team = sapsim.read_team("2 ants, Cricket 4/5 lvl 2 with honey", patch="0.16")
    assert str(team) == team.text == "ant 2/1, ant 2/1, cricket 4/5 L2 honey"
    assert [(p.place, p.species, p.attack, p.health, p.level, p.perk) for p in team.pets] == [
        (1, "ant", 2, 1, 1, None),
        (2, "ant", 2, 1, 1, None),
        (3, "cricket", 4, 5, 2, "honey"),
    ]
    team = sapsim.read_team("drop bear xp1 mana2 [magic wand, back]", pack="unicorn")
    assert (team.toy, team.pets[0].place, team.pets[0].xp, team.pets[0].mana) == (
        "magic-wand",
        2,
        1,
        2,
    )
    with pytest.raises(sapsim.SapsimError, match="Did you mean 'cricket'"):
        sapsim.read_team("crickt")


def test_odds_and_reading_take_a_variant(make_tree, results_folder):
    make_tree("0.16", "turtle", "small-tough", SMALL | {"pets": {"mosquito": {"health": 3}}})
    where = {"patch": "0.16", "variant": "small-tough", "results": results_folder}
    assert sapsim.read_team("mosquito", **where).text == "mosquito 2/3"
    # Worked out: the sting leaves Otter 2/2, and its one blow kills a Mosquito of 2 health only.
    assert sapsim.odds("mosquito", "otter 2/3", patch="0.16") == (0, 1, 0)
    assert sapsim.odds("mosquito", "otter 2/3", **where) == (1, 0, 0)
    with pytest.raises(sapsim.SapsimError, match="sapsim run"):
        sapsim.odds("ant", "ant", **where | {"variant": "absent"})


def test_the_command_holds_polars_to_two_threads(tree, monkeypatch):
    monkeypatch.delenv("POLARS_MAX_THREADS", raising=False)
    script = "import os; from sapsim.cli import main; main(standalone_mode=False)"
    arguments = ["export", "--patch", "0.16", "--variant", "small", "--table", "openings"]
    command = [sys.executable, "-c", f"{script}; print(os.environ['POLARS_MAX_THREADS'])"]
    assert subprocess.check_output([*command, *arguments], text=True) == "2\n"
