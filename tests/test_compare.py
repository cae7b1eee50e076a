"""The comparison: matching teams across rules, `sapsim compare`, and the CSV."""

import json
import shutil

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner
from conftest import SMALL
from msgspec.structs import replace

import sapsim
from sapsim.cli import main
from sapsim.errors import SapsimError
from sapsim.formats.notation import read_team
from sapsim.formats.phrases import CLASSES, SWITCHES
from sapsim.report.comparison import write_comparison
from sapsim.results import rivals
from sapsim.results.compare import compare, reference
from sapsim.results.differences import differences
from sapsim.results.field import Field, identity
from sapsim.results.stored import Results
from sapsim.results.strength import item_figures
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import cut_for_runs
from sapsim.store import Tree
from sapsim.turn1.balance.records import Balance, Item, write_balance

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def tough_tree(make_tree):
    """The same teams as the small tree, in another text."""
    return make_tree("0.16", "turtle", "small-tough", SMALL | {"pets": {"mosquito": {"health": 3}}})


@pytest.fixture(scope="module")
def antless_tree(make_tree):
    changes = SMALL | {"remove": [*SMALL["remove"], "ant"]}
    return make_tree("0.16", "turtle", "small-antless", changes)


def field(tree):
    return Field(Results(tree.folder))


def run(*arguments):
    return CliRunner().invoke(main, ["compare", *map(str, arguments)])


@pytest.mark.parametrize(
    ("patch", "pack", "team", "expected"),
    [
        # Cricket is 2/1 in the article and 1/2 in 0.16; Ant is 1/2 and 2/1.
        ("article", "turtle", "cricket 3/2 honey, ant 1/2", "cricket +1/+1 honey, ant +0/+0"),
        ("0.16", "turtle", "cricket 2/3 honey, ant 2/1", "cricket +1/+1 honey, ant +0/+0"),
        ("0.16", "turtle", "ant 2/11, ant 2/1, ant 1/1", "ant +0/+10, ant +0/+0, ant -1/+0"),
        ("0.16", "turtle", "otter 3/4 L2", "otter +2/+2 L2"),
        ("0.46", "unicorn", "bunyip [magic-wand, rolls 1]", "bunyip +0/+0 [magic-wand, rolls 1]"),
    ],
)
def test_a_team_is_known_by_its_bonuses(patch, pack, team, expected):
    rules = load_rules(patch, pack)
    assert identity(read_team(team, rules), rules) == expected


def test_a_variant_differs_in_just_what_it_changes():
    changes = {
        "pets": {"mosquito": {"health": 1}, "ant": {"emoji": "A", "ability": {"attack": 5}}},
        "remove": ["pig"],
        "shop": {"roll_price": 2},
        "switches": {"random_ties": False},
    }
    plain = load_rules("0.16", "turtle")
    found = differences(plain, load_rules("0.16", "turtle", "changed", changes))
    found = {difference.rule: (difference.a, difference.b) for difference in found}
    assert "+5 attack" in found.pop("ant ability")[1]
    assert found == {
        "shop pets that the other lacks": ("pig", "none"),
        "mosquito stats": ("2 attack, 2 health", "2 attack, 1 health"),
        "shop roll_price": ("1", "2"),
        "switch random_ties": ("on", "off"),
    }
    assert differences(plain, plain) == []


def test_a_change_is_not_repeated_for_the_pets_that_copy_it():
    changes = {"pets": {"ant": {"ability": {"attack": 5}}}}
    rules = (cut_for_runs(load_rules("0.48", "turtle", None, c, whole=True)) for c in ({}, changes))
    assert [difference.rule for difference in differences(*rules)] == ["ant ability"]


def test_differences_are_also_put_into_words():
    changes = {
        "pets": {"ant": {"ability": {"late": True}}},
        "shop": {"roll_price": 2},
        "switches": {"hurt_on_killing_blow": True, "bluebird_buffs_itself": False},
        "order": ["hurt", ["faint", "mana_damage"]],
    }
    found = differences(load_rules("0.16", "turtle"), load_rules("0.16", "turtle", "x", changes))
    words = {difference.rule: difference.words for difference in found}
    assert words["ant ability"][1:] == (
        "The same, with the usual settings.",
        "The same, with late: on.",
    )
    assert words["shop roll_price"] == ("shop roll price", "1", "2")
    assert words["switch hurt_on_killing_blow"] == (SWITCHES["hurt_on_killing_blow"], "no", "yes")
    assert words["switch bluebird_buffs_itself"][0].startswith("Bluebird's bonus")
    together = f"{CLASSES['hurt']}; then {CLASSES['faint']} together with {CLASSES['mana_damage']}"
    assert together in words["order of abilities"][2]


def test_each_tree_is_set_against_its_nearest():
    class Named:
        def __init__(self, patch, pack, variant=None):
            self.rules = load_rules(patch, pack, variant, {} if variant else None)

    fields = [
        Named("article", "turtle"),
        Named("0.16", "turtle", "x"),
        Named("0.16", "turtle"),
        Named("0.46", "turtle"),
        Named("0.46", "star"),
        Named("0.46", "star", "x"),
    ]
    expected = [None, *(fields[index] for index in (2, 0, 2, 3, 4))]
    assert [reference(one, fields) for one in fields] == expected
    variants = [fields[1], fields[5]]
    assert [reference(one, variants) for one in variants] == [None, fields[1]]


def test_a_tree_does_not_differ_from_itself(small_tree):
    found = compare(field(small_tree), field(small_tree))
    assert found["matched"] == found["summary_a"]["teams_ranked"]
    assert (found["only_a"], found["only_b"], found["pairs_changed"]) == (0, 0, 0)
    assert (found["top_ten_changed"], found["top_ten_kept"]) == (False, 10)
    assert found["rules"] == found["risers"] == found["fallers"] == []


def test_streamed_pairs_agree_with_the_whole_matrices(small_tree, tough_tree, monkeypatch):
    monkeypatch.setattr(rivals, "_PAIRS_AT_ONCE", 1000)
    a, b = sapsim.load(small_tree.folder), sapsim.load(tough_tree.folder)

    def toughened(text):
        team = read_team(text, a.rules)
        pets = [pet._replace(health=pet.health + (pet.species == "mosquito")) for pet in team.pets]
        return str(team._replace(pets=tuple(pets)))

    order = [b.teams.index(toughened(text)) for text in a.teams]
    same = np.ix_(order, order)
    changed = ~np.isclose(a.win, b.win[same]) | ~np.isclose(a.loss, b.loss[same])
    gains = b.leaderboard["win"].to_numpy()[order] - a.leaderboard["win"].to_numpy()

    found = compare(field(small_tree), field(tough_tree))
    assert (found["matched"], found["only_a"], found["only_b"]) == (len(a.teams), 0, 0)
    assert 0 < found["pairs_changed"] == changed.sum() < found["pairs"] == changed.size
    assert [row["change"] for row in found["risers"]] == pytest.approx(np.sort(gains)[::-1][:10])
    assert [row["change"] for row in found["fallers"]] == pytest.approx(np.sort(gains)[:10])
    assert [row["rank_b"] - 1 for row in found["top_a"]] == order[:10]
    assert found["top_ten_kept"] == sum(place < 10 for place in order[:10])
    assert found["top_ten_changed"] == (order[:10] != list(range(10)))


def test_teams_without_a_match_are_counted(small_tree, antless_tree):
    found = compare(field(small_tree), field(antless_tree))
    with_ant = sum("ant " in team for team in sapsim.load(small_tree.folder).teams)
    # Ant does nothing in the shop, so no other team needs one, and no other battle changes.
    assert (found["only_a"], found["only_b"], found["pairs_changed"]) == (with_ant, 0, 0)
    assert next(row for row in found["pets"] if row["pet"] == "ant")["win_b"] is None


def test_the_command_takes_folders_names_and_variants(small_tree, tough_tree, results_folder):
    by_folder = run(small_tree.folder, f"{tough_tree.folder}/", "--json")
    assert json.loads(by_folder.stdout) == compare(field(small_tree), field(tough_tree))
    options = ("--results", results_folder, "--patch", "0.16", "--json")
    assert run("0.16-turtle-small", " small-tough ", *options).stdout == by_folder.stdout
    text = run(small_tree.folder, tough_tree.folder).stdout
    assert "against its own field" in text
    assert "2 attack, 3 health" in text


def test_worth_and_share_are_shown_where_a_tree_is_solved(small_tree, tough_tree):
    found = compare(field(tough_tree), field(small_tree))
    rows = [*found["pets"], *found["foods"]]
    figures = item_figures(small_tree).rows()
    assert [(r.get("pet") or r["food"], r["worth_b"], r["share_b"]) for r in rows] == figures
    assert {row[key] for row in rows for key in ("worth_a", "share_a")} == {None}
    lines = [line.split() for line in run(tough_tree.folder, small_tree.folder).stdout.splitlines()]
    _, worth, share = figures[0]
    assert ["ant", "-", f"{100 * worth:+.1f}", "-", f"{share:.1%}"] in [line[:5] for line in lines]


def test_a_tree_needs_no_build_chances_to_be_compared(small_tree, tmp_path):
    bare = Tree(shutil.copytree(small_tree.folder, tmp_path / small_tree.folder.name))
    bare.recipes.unlink()
    bare.build_chance.unlink()
    found = run(small_tree.folder, bare.folder, "--json")
    assert found.stdout == run(small_tree.folder, small_tree.folder, "--json").stdout != ""


def test_many_trees_get_a_row_each_within_the_terminal(many_trees, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    folders = [tree.folder for tree in many_trees]
    figures = item_figures(many_trees[0])
    found = json.loads(run(*folders, "--json").stdout)["trees"]
    assert [(tree["tree"], tree["items"]) for tree in found] == [
        (folder.name, figures.to_dicts()) for folder in folders
    ]
    lines = run(*folders).stdout.splitlines()
    assert max(map(len, lines)) <= 50
    cells = [cell for line in lines if line.startswith("copy-3 ") for cell in line.split()[1:]]
    assert [float(cell.rstrip("%")) for cell in cells] == pytest.approx(
        [100 * figure for figure in (*figures["worth"], *figures["share"])], abs=0.0501
    )


def sweep(results, rules, worth):
    """Leave what `snakemake balance` does for a rule set in which Ant has this worth."""
    path = results / "sweeps" / rules.name / "figures-0123.zst"
    write_balance(path, Balance(rules, [Item("ant", False, worth, 0.5), Item("apple", True)]))


def test_a_swept_rule_set_is_compared_by_its_figures(small_tree, tough_tree, tmp_path):
    for tree in (small_tree, tough_tree):
        shutil.copytree(tree.folder, tmp_path / tree.folder.name)
    plain = load_rules("0.16")
    sweep(tmp_path, plain, 0.25)
    sweep(tmp_path, load_rules("0.16", "turtle", "ant-up", {"pets": {"ant": {"attack": 3}}}), 0.4)
    sweep(tmp_path, tough_tree.read_rules(), -0.1)  # whose own tree is not solved
    options = ("--results", tmp_path, "--patch", "0.16")

    found = json.loads(run("small", "ant-up", "small-tough", *options, "--json").stdout)["trees"]
    worths = [tree["items"][0]["worth"] for tree in found]
    assert worths == [item_figures(small_tree)["worth"][0], 0.4, -0.1]
    done = run("turtle", tmp_path / "sweeps/0.16-turtle-ant-up", *options)
    assert "3 attack, 1 health" in done.stdout
    assert ["ant-up", "+40.0", "-"] in [line.split() for line in done.stdout.splitlines()]
    assert done.stderr == ""

    sweep(tmp_path, replace(plain, shop_pets=plain.shop_pets[1:]), 0.25)
    assert "other rules than the current ones" in run("small", "ant-up", *options).stderr
    for number in range(50):
        sweep(tmp_path, replace(plain, variant=f"fish-{number}"), 0)
    refused = run("small", "ant-upp", *options).stderr
    assert "Did you mean 'ant-up'? Valid choices: 0.16-turtle, ant-up," in refused


def test_the_command_names_the_trees_that_there_are(small_tree, results_folder, tmp_path):
    misspelt = run("0.16-turtle-smal", small_tree.folder, "--results", results_folder)
    assert misspelt.exit_code == 1
    assert "Did you mean '0.16-turtle-small'?" in misspelt.stderr
    nothing = run("0.16", "0.46", "--results", tmp_path)
    assert nothing.exit_code == 1
    assert "sapsim run" in nothing.stderr


def test_the_csv_holds_every_leaderboard(small_tree, tough_tree, antless_tree, tmp_path):
    trees = [antless_tree, small_tree, tough_tree]
    html, csv = tmp_path / "comparison.html", tmp_path / "comparison.csv"
    write_comparison(trees, html, csv, None)
    table = pl.read_csv(csv, infer_schema_length=None)
    assert table["identity"].is_unique().all()
    assert table.height == len(sapsim.load(small_tree.folder).teams)
    for tree in trees:
        leaderboard = sapsim.load(tree.folder).leaderboard
        columns = {name: f"{tree.folder.name}:{name}" for name in leaderboard.columns}
        assert table.select(**columns).drop_nulls().sort("rank").equals(leaderboard)

    first = html.read_bytes(), csv.read_bytes()
    write_comparison(trees, html, csv, None)
    assert (html.read_bytes(), csv.read_bytes()) == first


def test_a_cut_cross_play_table_is_refused(small_tree, tough_tree, tmp_path):
    cut = tmp_path / "cross_play.csv"
    cut.write_text("a,b,win,draw,loss\nx,y,0.5,0.2")
    with pytest.raises(SapsimError, match=r"cross_play\.csv is cut short"):
        write_comparison([small_tree, tough_tree], tmp_path / "c.html", tmp_path / "c.csv", cut)
    assert list(tmp_path.iterdir()) == [cut]


def test_a_users_patch_keeps_the_meanings_of_its_bases_switches(tmp_path):
    (patch := tmp_path / "mine.yaml").write_text('base: "0.16"')
    flipped = {"switches": {"bluebird_buffs_itself": False}}
    found = differences(load_rules(patch, "puppy"), load_rules(patch, "puppy", "v", flipped))
    assert any(each.words[0].startswith("Bluebird's bonus") for each in found)
