"""A tree whose rules are no longer the current ones says so, and says how to make it again."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from experiment import rank_teams
from msgspec.structs import replace

import sapsim
from sapsim import store
from sapsim.cli import main
from sapsim.league.stored import LeagueFiles
from sapsim.rules.patches import load_rules
from sapsim.store import Tree
from sapsim.store.locate import find_mixed_rules
from sapsim.store.outdated import outdated
from sapsim.store.provenance import Source, provenance_now
from sapsim.turn1.balance.numbers import one_change
from sapsim.turn1.balance.records import Balance, Swept, write_balance

FORMAT_1 = Path(__file__).parent / "format-1"
POOR = {"gold": 6, "remove": ["beaver", "duck", "fish", "horse", "otter", "pig"]}


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def edit(name, old, new):
    assert old in Path(name).read_text()
    Path(name).write_text(Path(name).read_text().replace(old, new, 1))


def write_provenance(tree, source):
    store.write_json(tree.provenance, provenance_now(source))


def warnings(*arguments):
    result = CliRunner().invoke(main, [*arguments, "--json"], catch_exceptions=False)
    assert result.exit_code == 0 and json.loads(result.stdout), result.output
    return [line for line in result.stderr.splitlines() if "the kernel" not in line]


def define(name, gold):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(
        json.dumps({"variants": {"poor": POOR | {"gold": gold, "patch": "0.16"}}})
    )


@pytest.fixture
def variant():
    tree = Tree("results/0.16-turtle-poor")
    rank_teams(load_rules("0.16", "turtle", "poor", POOR), tree)
    return tree


@pytest.mark.parametrize("patch", ["tiny", "tiny.yaml"])
def test_a_tree_of_the_first_release_answers_with_the_warning(patch):
    shutil.copytree(FORMAT_1, ".", dirs_exist_ok=True)
    edit("tiny.yaml", "gold: 6", "gold: 7")
    questions = [["top"], ["team", "ant 3/2"], ["chance", "ant 3/2"]]
    for question in [*questions, ["advise", "--shop", "ant, ant, ant, apple"]]:
        (line,) = warnings(*question, "--patch", patch)
        assert line.startswith("Warning: results/tiny-turtle was made from other rules")
        assert line.endswith("sapsim run --patch tiny.yaml --pack turtle")


def test_a_patch_files_tree_is_refused_only_if_the_edit_was_the_users():
    patch = str(shutil.copy(FORMAT_1 / "tiny.yaml", "tiny.yaml"))
    rank_teams(load_rules(patch), tree := Tree("results/tiny-turtle"))
    write_provenance(tree, Source(patch))
    edit(patch, "gold: 6", "gold: 7")
    assert CliRunner().invoke(main, ["top", "--patch", patch]).exit_code == 1
    store.write_json(tree.provenance, replace(provenance_now(Source(patch)), built_in=""))
    assert "other rules" in warnings("top", "--patch", patch)[0]


def test_a_patch_file_is_found_where_the_tree_says_that_it_was(capsys):
    Path("patches").mkdir()
    patch = shutil.copy(FORMAT_1 / "tiny.yaml", "patches")
    rank_teams(load_rules(patch), tree := Tree("results/tiny-turtle"))
    write_provenance(tree, Source(patch))
    edit(patch, "shop:", "source: a citation is no rule\nshop:")
    tree.rules.write_text(json.dumps(json.loads(tree.rules.read_text())))
    assert warnings("top", "--patch", "tiny") == []

    edit(patch, "gold: 6", "gold: 7")
    assert "--patch patches/tiny.yaml" in warnings("top", "--patch", "tiny")[0]
    assert len(warnings("compare", "results/tiny-turtle", "results/tiny-turtle")) == 2
    sapsim.load(tree.folder)
    assert "--patch patches/tiny.yaml" in capsys.readouterr().err

    Path(patch).unlink()
    assert warnings("top", "--patch", "tiny") == []


def test_a_changed_built_in_patch(variant):
    write_provenance(variant, Source("0.16", POOR))
    assert warnings("top", "--patch", "0.16", "--variant", "poor") == []
    edit(variant.rules, '"attack": 2', '"attack": 3')  # as if the patch had said so then
    assert "of patch 0.16" in warnings("top", "--patch", "0.16", "--variant", "poor")[0]


@pytest.mark.parametrize("config", ["config/config.yaml", "mine.yaml", "elsewhere/mine.yaml"])
def test_an_edited_variant(variant, config):
    where = ("--patch", "0.16", "--variant", "poor")
    if config.startswith("elsewhere"):
        write_provenance(variant, Source("0.16", POOR, [config]))
        define("unrelated.yaml", gold=6)
    define(config, gold=6)
    assert warnings("top", *where) == []
    define(config, gold=7)
    # A battle needs no results, so it takes up an edit to the config that was run.
    others = [] if config.startswith("elsewhere") else [["battle", "ant", "cricket"], ["rules"]]
    for question in (["top"], *others):
        (line,) = warnings(*question, *where)
        assert line.endswith(f"sapsim run --patch 0.16 --pack turtle --configfile {config}")


def test_rules_that_are_now_refused_are_not_to_be_run_again(variant):
    define("mine.yaml", gold=-1)
    assert "Those are refused" in outdated(variant) and "sapsim run" not in outdated(variant)


def test_an_edited_variant_outdates_its_balance_figures():
    swept = Swept("results/sweeps/0.16-turtle-poor")
    write_balance(swept.figures, Balance(load_rules("0.16", "turtle", "poor", POOR), []))
    define("mine.yaml", gold=6)
    assert not outdated(swept)
    define("mine.yaml", gold=7)
    assert "sapsim run balance" in outdated(swept)


def test_a_variant_of_the_command_line_is_not_that_of_a_file(variant):
    write_provenance(variant, Source("0.16", POOR, []))
    define("mine.yaml", gold=7)
    assert not outdated(Tree(variant.folder))


def test_a_swept_change_of_an_earlier_patch_file_is_outdated():
    Path("mine.yaml").write_text("base: '0.16'\n")
    rules = load_rules("mine.yaml", "turtle", "up", {"pets": {"ant": {"attack": 3}}})
    swept = Swept("results/sweeps/mine-turtle-up")
    write_balance(
        swept.figures, Balance(rules, [], change=one_change(load_rules("mine.yaml"), rules))
    )
    assert not outdated(swept)
    Path("mine.yaml").write_text("base: '0.16'\npets: {cricket: {health: 5}}")
    assert outdated(swept)


def test_a_battle_has_a_variant_as_its_config_is_now(variant):
    write_provenance(variant, Source("0.16", POOR, ["mine.yaml"]))
    strong = POOR | {"pets": {"ant": {"attack": 9, "health": 9}}}
    Path("mine.yaml").write_text(json.dumps({"variants": {"poor": strong}}))
    assert sapsim.fight("ant", "cricket 4/4", patch="0.16", variant="poor").win == 1


def test_a_slip_in_a_variants_config_does_not_bring_back_the_old_rules(variant):
    write_provenance(variant, Source("0.16", POOR, ["mine.yaml"]))
    Path("mine.yaml").write_text(json.dumps({"variants": {"poor": POOR | {"gold": 7}}})[:-1])
    with pytest.raises(sapsim.SapsimError, match=r"mine.yaml, line \d: not valid YAML"):
        sapsim.fight("ant", "cricket", patch="0.16", variant="poor")
    (line,) = warnings("top", "--patch", "0.16", "--variant", "poor")
    assert "may be outdated" in line and "not valid YAML" in line


def test_a_variant_keeps_its_later_pets_when_its_config_is_moved_and_edited(variant):
    write_provenance(variant, Source("0.16", POOR, ["gone.yaml"]))
    define("mine.yaml", gold=7)
    (line,) = warnings("battle", "flamingo, ant", "cricket", "--patch", "0.16", "--variant", "poor")
    assert line.endswith("--configfile mine.yaml")


def test_a_run_meets_another_pack_as_its_own_tree_of_the_variant_has_it():
    changes = {"add": ["giant"], "pets": {"giant": {"tier": 3, "attack": 9, "health": 9}}}
    for pack in "turtle", "puppy":
        (tree := Tree(f"results/0.48-{pack}-giant")).folder.mkdir(parents=True)
        store.write_json(tree.rules, load_rules("0.48", pack, "giant", changes))
        write_provenance(tree, Source("0.48", changes))
    packs = find_mixed_rules("0.48", "turtle", "giant", "results").packs
    assert {name for name, sold in packs.items() if "giant" in sold.pets} == {"turtle", "puppy"}


def test_an_opponent_of_another_pack_needs_no_tree_of_the_variant(variant):
    strong = POOR | {"pets": {"ant": {"attack": 9, "health": 9}}}
    write_provenance(variant, Source("0.16", strong))
    where = {"patch": "0.16", "variant": "poor", "pack_b": "puppy"}
    assert sapsim.fight("cricket 4/4", "ant, ladybug", **where).loss == 1
    Path("results/0.48-star-big").mkdir()
    big = {"pets": {"hippo": {"attack": 9, "health": 9}}}
    store.write_json(
        Tree("results/0.48-star-big").rules, load_rules("0.48", "star", "big", big, True)
    )
    write_provenance(Tree("results/0.48-star-big"), Source("0.48", big))
    assert sapsim.fight("hippo", "pig 8/8", pack="any", variant="big").win == 1
    assert sapsim.fight_many([("cricket 4/4", "ant")], pack=["turtle"], **where).loss == [1]
    for packs in ["turtle", "puppy"], ["puppy", "turtle"]:
        assert all(sapsim.fight_many([("cricket 4/4", "ant")] * 2, pack=packs, **where).loss == 1)


@pytest.mark.slow
def test_a_league_is_outdated_by_an_edit_to_a_pet_of_another_pack(tiny_league):
    files = LeagueFiles(shutil.copytree(tiny_league.folder, "results/0.48-turtle/league"))
    rules = files.read_all_rules()
    store.write_json(files.all_rules, replace(rules, packs={}))  # as an earlier release stored it
    assert outdated(files) is None and files.read_all_rules() == rules
    pets = rules.pets | {"bulldog": replace(rules.pets["bulldog"], attack=40)}
    store.write_json(files.all_rules, replace(rules, pets=pets))
    assert "sapsim run league" in outdated(files)
