"""A weekly or custom pack, from the JSON that the game copies or from a replay."""

import json

import pytest
from click.testing import CliRunner
from replay_files import USER, board, pack_json, write_replay

from sapsim import SapsimError
from sapsim.arena.pools import sold_in
from sapsim.cli import main
from sapsim.rules.listed_packs import pack_name, pack_option
from sapsim.rules.patches import load_rules, pack_names
from sapsim.rules.whole_runs import cut_for_runs, tier_foods, tier_pets
from sapsim.workflow.config import read_config
from sapsim.workflow.plan import make_plan

WEEK = pack_json(dog="slime", ant="moth", garlic="fig")


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my week, 1.json").write_text(json.dumps(WEEK))


def test_each_pet_and_food_goes_to_its_tier():
    rules = cut_for_runs(load_rules("0.48", "my week, 1.json", whole=True))
    pets, foods = tier_pets(rules), tier_foods(rules)
    assert "moth" in pets[0] and "ant" not in pets[0] and "slime" in pets[2]
    assert foods[2] == ("cake", "fig", "salad-bowl") and rules.pack.startswith("my-week-")
    assert "moth" in load_rules("0.48", "my week, 1.json").shop_pets


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_same_list_is_the_same_pack_however_it_is_saved(encoding, tmp_path):
    other = WEEK | {"Minions": [str(n) for n in reversed(WEEK["Minions"])]}
    (tmp_path / "other.JSON").write_text(json.dumps(other, indent=2), encoding, newline="\r\n")
    names = map(pack_name, ("other.JSON", json.dumps(WEEK), pack_option("my week, 1.json")))
    assert {*names} == {pack_name("my week, 1.json")} != {pack_name(json.dumps(pack_json()))}


def test_a_pack_can_be_a_mapping_and_can_lack_later_foods():
    rules = cut_for_runs(load_rules("0.48", WEEK | {"Spells": [0]}, whole=True))
    assert tier_foods(rules) == [("apple",), *[()] * 5]


def test_a_replay_gives_its_pack_and_no_name_of_a_player(tmp_path):
    week = board("ant", 1, "weekly", deck=["ant", "moth"], foods=["apple"])
    path = write_replay(tmp_path / f"{USER['DisplayName']}.json", [(week, week, "draw", 1)])
    rules = load_rules("0.48", path)
    assert rules.shop_pets == ("ant", "moth") and rules.pack.startswith("weekly-")
    assert USER["DisplayName"].lower() not in f"{rules.pack} {rules.listing}".lower()
    star = board("ant", 1, "star")
    assert load_rules("0.48", write_replay(path, [(star, star, "draw", 1)])).pack == "star"


@pytest.mark.parametrize(
    ("pack", "words"),
    [
        ("none.json", "none.json: it cannot be opened"),
        ("~nobody-here/a.json", "it cannot be opened"),
        ("a\0.json", "it cannot be opened"),
        ('{"Minions": [1', "not JSON, or is cut short"),
        ('{"Minions": ["ant"]}', r"Expected int, got str for Minions"),
        ('{"Title": "x"}', "lists no pets under Minions"),
        (json.dumps(WEEK | {"Spells": []}), "lists no foods"),
        (json.dumps(WEEK | {"Minions": [99999]}), "pet number 99999 is unknown"),
        (json.dumps(WEEK | {"Minions": [*range(500)]}), "the limit is 120"),
        (json.dumps(pack_json(apple="milk")), "no shop of patch 0.48 sells milk"),
    ],
)
def test_a_bad_pack_gets_one_message(pack, words):
    with pytest.raises(SapsimError, match=words):
        load_rules("0.48", pack, whole=True)


def test_a_battle_draws_from_the_pack():
    tier_3 = tier_pets(load_rules("0.48", whole=True))[2]
    pack = json.dumps(pack_json(lacking=tier_3[1:], **{tier_3[0]: "porcupine"}))
    done = CliRunner().invoke(main, ["battle", "spider", "pig 2/6", "--pack", pack, "--json"])
    assert json.loads(done.stdout)["draw"] == 1


def test_a_config_finds_the_file_beside_it_or_holds_the_json(tmp_path):
    (tmp_path / "configs").mkdir()
    (tmp_path / "configs" / "week.json").write_text(json.dumps(WEEK))
    path, wanted = tmp_path / "configs" / "c.yaml", [pack_option(json.dumps(WEEK)), "star"]
    for given in "[week.json, star]", "week.json, star", f"[{json.dumps(WEEK)}, star]":
        path.write_text(f"pack: {given}\n")
        assert read_config([path], {}).pack == wanted
    assert read_config([], {"pack": "my week, 1.json"}).pack == wanted[:1]


@pytest.mark.parametrize("patch", ["0.44", "0.48"])
def test_a_packs_list_is_what_its_rules_sell(patch):
    for pack in pack_names(patch):
        rules = load_rules(patch, pack, whole=True)
        foods = (name for tier in tier_foods(rules) for name in tier)
        assert {*sold_in(pack, load_rules(patch, whole=True))} == {*rules.pools["pack"], *foods}


def test_a_pack_that_turn_1_refuses_is_still_planned_for_its_league():
    pack = json.dumps(pack_json(crab="sphinx"))
    plan = make_plan(read_config([], {"patch": ["0.16", "0.48"], "pack": pack}))
    (found,) = plan.sets.values()
    assert "sphinx" in found.refusal and not plan.first_turns
    assert "sphinx" in cut_for_runs(found.whole()).pets
    assert "0.16 has no weekly or custom packs" in plan.notices[0]
