"""A league's figures, the agent that it leaves, and the verdict on a change."""

import json
import shutil

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from scipy.special import expit

from sapsim import store
from sapsim.agent.budgets import Manner
from sapsim.agent.network import Network, shipped_network
from sapsim.agent.player import Player, final_trophies
from sapsim.arena import arrays
from sapsim.arena.opponents import WEIGHT_UNITS
from sapsim.cli import main
from sapsim.game.run.book import book_for
from sapsim.game.run.state import Squad
from sapsim.league import generations
from sapsim.league.ratings import rate_pets
from sapsim.league.stored import KEPT, LeagueFiles
from sapsim.league.work import Work
from sapsim.results.differences import differences
from sapsim.results.leagues import League, changes_by_turn
from sapsim.results.verdicts import ONE_SEED, TOO_WIDE, UNLIKE, WIDEST, changed_pets, verdict_on
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import cut_for_runs

pytestmark = pytest.mark.slow


def test_no_figure_of_a_league_is_certain(tiny_league):
    league = League(tiny_league)
    assert min(each.error for each in (*league.summary.curve, *league.summary.pets)) > 0
    assert league.pets["share"].min() == 0
    assert changes_by_turn(league, league)["share_change_error"].min() > 0


def test_no_pet_is_rated_that_only_a_reward_would_offer_if_there_is_none():
    changes = {"switches": {"level_up_reward": False}}
    book = book_for(cut_for_runs(load_rules("0.48", "turtle", "v", changes, whole=True)))
    player = Player(book, shipped_network())
    ends = player.play(range(3), 1, Manner(battles=0, last_turn=1)).ends
    assert {each.tier for each in rate_pets(player, ends, 1)} == {1}


def test_the_figures_agree_with_the_teams(tiny_league):
    teams, summary = pl.read_parquet(tiny_league.teams), tiny_league.read_summary()
    for pet in (each for each in summary.pets if each.turn == 2):
        holds = teams.filter(turn=2)["team"].str.contains(rf"(^|, ){pet.pet} ")
        assert pet.share == pytest.approx(holds.mean())
    won = sum(turn.result == "win" for turn in summary.story[:-1])
    assert summary.story[-1].trophies == won and summary.story[0].lives == 5


def test_the_commands_use_a_leagues_agent(tiny_league):
    position = [
        "advise",
        "--turn",
        "3",
        "--team",
        "ant",
        "--results",
        tiny_league.folder.parents[1],
    ]
    told = " ".join(CliRunner().invoke(main, list(map(str, position))).output.split())
    assert f"the agent of the league {tiny_league.name}" in told
    for folder in tiny_league.folder, tiny_league.folder.parent:
        result = CliRunner().invoke(
            main, ["evaluate", "--agent", str(folder), "--runs", "1", "--json"]
        )
        assert 0 <= json.loads(result.stdout)["trophies"] <= 10


def test_a_leagues_agent_is_measured_under_its_own_rules_unless_others_are_named(
    tiny_league, tmp_path
):
    files = LeagueFiles(shutil.copytree(tiny_league.folder, tmp_path / "league"))
    changes = {"pets": {"hippo": {"attack": 9}}}
    store.write_json(files.all_rules, load_rules("0.48", "turtle", "v", changes, whole=True))
    for more, rules in ([], "0.48-turtle-v"), (["--pack", "turtle"], "0.48-turtle"):
        words = ["evaluate", "--agent", str(files.folder), "--runs", "1", "--json", *more]
        assert json.loads(CliRunner().invoke(main, words).stdout)["rules"] == rules


def test_in_the_practice_of_several_packs_each_meets_its_own_more_often(tmp_path):
    """The one Turtle team always loses, and the one Star team always wins."""
    (field := tmp_path / "field.csv").write_text("team,pack\npig 1/1,turtle\nmouse 50/50,star\n")
    work, rules = Work(tmp_path, 10, 1), load_rules("0.48", "turtle", whole=True)
    generations.start(work, rules, "default", {"turtle": 1}, str(field))
    book, setup = generations.book_for_work(work), generations.setup_of(work)
    (player := Player(book, shipped_network())).world.set_pool(setup.guests())
    for manner, share in (generations.PRACTICE, 1 / 2), (generations.MIXED_PRACTICE, 7 / 8):
        ends = generations.play(player, setup, range(40), 1, manner._replace(last_turn=1)).ends
        assert ends["win"][~ends["has_strayed"]].mean() == pytest.approx(share, abs=0.07)


def test_a_league_plays_several_packs_and_meets_a_field_half_of_the_time(tmp_path):
    (field := tmp_path / "field.csv").write_text("turn,team,pack\n" + "2,mouse 9/9,star\n" * 300)
    work, packs = Work(tmp_path, 120, 1), {"turtle": 1, "random": 1}
    generations.start(work, load_rules("0.48", "turtle", whole=True), "scratch", packs, str(field))
    first = generations.Generation.read(work.generation(0))
    assert first.network.corrections
    pool = first.practice_pool(generations.setup_of(work))
    names = np.array([pool.packs[number - 1][0] for number in pool.squads["pack"]])
    assert {*names[pool.turns == 1]} == {"turtle", "weekly"}
    shares = np.diff(pool.weights[pool.turns == 2], prepend=0) / WEIGHT_UNITS
    assert shares[names[pool.turns == 2] == "star"].sum() == pytest.approx(0.5, abs=1e-3)


def test_a_quarter_of_practice_goes_on_from_a_team_of_the_same_pack(tmp_path):
    rows = (f"{turn},pig 40/40,turtle\n{turn},mouse,star\n" for turn in range(1, 14))
    (field := tmp_path / "field.csv").write_text("turn,team,pack\n" + "".join(rows))
    work, rules = Work(tmp_path, 10, 1), load_rules("0.48", "turtle", whole=True)
    generations.start(work, rules, "default", {"turtle": 1}, str(field))
    book, setup = generations.book_for_work(work), generations.setup_of(work)
    (player := Player(book, shipped_network())).world.set_pool(setup.guests())
    ends = generations.play(player, setup, range(20), 1, generations.PRACTICE).ends
    firsts = ends[np.unique(ends["number"], return_index=True)[1]]
    taken = firsts[firsts["run"]["turn"] > 1]
    assert taken["number"].tolist() == [1, 5, 9, 13, 17] and taken["has_strayed"].all()
    assert (taken["fielded"]["pets"]["attack"].max(axis=1) >= 40).sum() >= 4
    trial = generations.play(player, setup, range(4), 1, generations.TRIAL).ends
    assert (trial["run"]["turn"] == 1).sum() == 4


@pytest.mark.parametrize(("last", "mean"), [(5, 5), (24, 22)])
def test_a_long_league_leaves_the_mean_of_its_last_networks(tmp_path, last, mean):
    work, pool = Work(tmp_path, 1, 1), (np.zeros(0, np.int64), arrays.blank(Squad, 0))
    for number in range(last + 1):
        network = Network([], [], number, {"second": np.full(2, number, np.float32)})
        generations.Generation(network, *pool).write(work.generation(number))
    found = generations.final_network(work, last)
    assert found.lessons == last and found.arrays["second"].tolist() == [mean, mean]


def seeded(tiny_league, folder, seeds, luck, gain=0.0, pet="hippo", **changes):
    """Copies of the league, whose figures differ by the luck of learning. `pet` gains in value."""
    rules, summary = tiny_league.read_rules(), tiny_league.read_summary()
    rules = replace(rules, pets=rules.pets | {pet: replace(rules.pets[pet], **changes)})
    for seed in range(seeds):
        place = folder / KEPT / f"seed-{seed}" if seed else folder
        files = LeagueFiles(shutil.copytree(tiny_league.folder / KEPT / tiny_league.name, place))
        training = replace(files.record.training, name=f"seed-{seed}")
        store.write_json(files.provenance, replace(files.record, training=training))
        noise = luck.normal(0, 0.05)
        pets = [replace(p, value=p.value + noise + gain * (p.pet == pet)) for p in summary.pets]
        store.write_json(files.summary, replace(summary, pets=pets))
        store.write_json(files.rules, rules)
    return League(LeagueFiles(folder))


def test_a_pet_counts_as_changed_if_its_token_is(tiny_league, tmp_path):
    luck = np.random.default_rng(1)
    plain = seeded(tiny_league, tmp_path / "plain", 1, luck)
    other = seeded(tiny_league, tmp_path / "other", 1, luck, pet="chick", health=9)
    assert changed_pets(plain, other) == ["rooster"]


def test_a_verdict_tells_a_change_from_the_luck_of_learning(tiny_league, tmp_path, monkeypatch):
    luck = np.random.default_rng(1)
    plain, lone = (seeded(tiny_league, tmp_path / f"plain-{n}", n, luck) for n in (3, 1))
    same = verdict_on(plain, seeded(tiny_league, tmp_path / "same", 3, luck, health=7))
    assert same.text == TOO_WIDE and same.seeds == (3, 3)  # from so few runs
    for figure in WIDEST:
        monkeypatch.setitem(WIDEST, figure, np.inf)
    assert verdict_on(plain, plain).text.startswith("No change: ")
    assert [each[:2] for each in same.effects] == [
        ("hippo", "share"),
        ("hippo", "value"),
        ("", "trophies"),
    ]
    better = seeded(tiny_league, tmp_path / "better", 3, luck, gain=1, attack=20)
    assert verdict_on(plain, better).text.startswith("Hippo's value rises by ")
    for pet in "dragon", "seal", "squirrel", "worm", "pigeon", "duck":
        better.rules.pets[pet] = replace(better.rules.pets[pet], health=9)
    assert [each.pet for each in verdict_on(plain, better).effects] == ["hippo", ""]
    monkeypatch.setitem(WIDEST, "trophies", 0)
    assert verdict_on(plain, better).text.endswith(f" trophies. {TOO_WIDE}")
    assert verdict_on(lone, better).text == ONE_SEED
    better.summary = replace(better.summary, settings=replace(better.summary.settings, runs=9))
    assert verdict_on(plain, better).text == UNLIKE
    moved = changes_by_turn(plain, better).filter(
        pl.col("value_change").abs() > pl.col("value_change_error")
    )
    assert {*moved["pet"]} == {"hippo"}


def test_a_pet_that_comes_later_has_a_lower_share_and_the_same_value(tiny_league, tmp_path):
    plain, later = (
        seeded(
            tiny_league, tmp_path / f"{tier}", 2, np.random.default_rng(1), pet="deer", tier=tier
        )
        for tier in (4, 5)
    )
    for league in later.seeds:
        league.pets = league.pets.filter((pl.col("pet") != "deer") | (pl.col("turn") > 8))
    share, value, _ = verdict_on(plain, later).effects
    assert share.change < 0 and value.change == pytest.approx(0)


def test_a_new_pet_has_its_figures(tiny_league, tmp_path):
    luck = np.random.default_rng(1)
    plain, other = (seeded(tiny_league, tmp_path / name, 2, luck) for name in "ab")
    for league in plain.seeds:
        league.pets = league.pets.filter(pl.col("pet") != "ant")
    tier = tuple(pet for pet in plain.rules.pools["tier-1"] if pet != "ant")
    plain.rules = replace(plain.rules, pools=plain.rules.pools | {"tier-1": tier})
    share, value, _ = verdict_on(plain, other).effects
    assert (share.pet, share.before, share.change) == ("ant", None, share.after)
    assert value.after is not None and value.error > 0


def test_the_rules_that_differ_describe_a_new_pet():
    newt = {"add": ["newt"], "pets": {"newt": {"tier": 4, "attack": 2, "health": 7}}}
    plain, variant = (
        cut_for_runs(load_rules("0.48", "turtle", *v, whole=True)) for v in ((), ("x", newt))
    )
    rule, before, after = differences(plain, variant)[0].words
    assert (rule, before) == ("newt", "not sold") and after.startswith("Tier 4, 2/7.")


def test_a_league_starts_with_the_forecasts_of_its_own_opponents(tmp_path):
    """The shipped network expects 7.8 trophies in Turtle, and one that meets itself wins 5.5."""
    work = Work(tmp_path, 200, 1)
    generations.start(work, load_rules("0.48", "turtle", whole=True), "default", {}, None)
    first, setup = generations.Generation.read(work.generation(0)), generations.setup_of(work)
    player = Player(generations.book_for_work(work), first.network)
    player.world.set_pool(first.pool(setup))
    ends = generations.play(player, setup, range(200), 2, generations.TRIAL).ends
    assert 10 * expit(ends["forecast"][0]) == pytest.approx(final_trophies(ends).mean(), abs=0.8)
