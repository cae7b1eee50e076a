"""`sapsim order`: every order, against figures that the other evaluators give one by one."""

import json

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

import sapsim
from sapsim.cli import main
from sapsim.evaluate import orders, threads
from sapsim.game.team import Team

TEAM, RIVAL = "ant, cricket, fish, mosquito", "3x mosquito, ant"
MIX = {RIVAL: 3, "fish, ant, cricket, pig": 1, "2x ant, 2x mosquito": 4}


def run(team, against, *options, patch="0.16"):
    line = ["order", team, "--against", str(against), "--patch", str(patch), *options]
    return CliRunner().invoke(main, line, catch_exceptions=False)


def ask(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def write(path, mix):
    path.write_text("team,weight\n" + "".join(f'"{team}",{n}\n' for team, n in mix.items()))
    return path


@pytest.fixture
def rivals(tmp_path):
    return write(tmp_path / "rivals.csv", MIX)


@pytest.fixture
def only_samples(monkeypatch):
    monkeypatch.setattr(orders, "MATRIX_WORK", 0)
    monkeypatch.setattr(orders, "RUNS_PER_BATTLE", 0)


def true_values(rows):
    pairs = [(row["team"], rival) for row in rows for rival in MIX]
    many = sapsim.fight_many(pairs, "0.16", exact=True)
    return (many.win - many.loss).reshape(len(rows), -1) @ list(MIX.values()) / sum(MIX.values())


@pytest.mark.parametrize(
    ("team", "patch"), [("ant, cricket, fish", "0.16"), (TEAM, "0.16"), (TEAM, "article")]
)
def test_every_order_has_the_odds_of_its_battle(team, patch):
    answer = ask(team, RIVAL, patch=patch)
    rows = answer["orders"]
    assert len({row["team"] for row in rows}) == len(rows) == (24 if team == TEAM else 6)
    assert answer["exact"] and answer["error"] == 0
    values = [round(row["value"], 12) for row in rows]
    assert values == sorted(values, reverse=True)
    for row in rows[0], rows[-1]:
        win, draw, loss = sapsim.odds(row["team"], RIVAL, patch)
        figures = [row[name] for name in ("value", "win", "draw", "loss")]
        assert figures == pytest.approx([win - loss, win, draw, loss])


def test_gaps_and_counts_stay_and_equal_pets_make_one_order():
    rows = ask("ant, _, ant, pig [rolls 3]", "fish")["orders"]
    assert {row["team"] for row in rows} == {
        "ant 2/1, _, ant 2/1, pig 3/1 [rolls 3]",
        "ant 2/1, _, pig 3/1, ant 2/1 [rolls 3]",
        "pig 3/1, _, ant 2/1, ant 2/1 [rolls 3]",
    }
    assert [row["loss"] for row in ask("empty", "fish")["orders"]] == [1]


@pytest.mark.parametrize("matrix_work", [orders.MATRIX_WORK, 0])
def test_a_file_weighs_its_teams(rivals, monkeypatch, matrix_work):
    monkeypatch.setattr(orders, "MATRIX_WORK", matrix_work)
    rows = ask(TEAM, rivals)["orders"]
    assert rows[0]["exact"]
    for row, value in zip(rows, true_values(rows), strict=True):
        assert row["value"] == pytest.approx(value, abs=2 * row["error"] + 1e-12)


@pytest.mark.parametrize("many", [orders.MANY_PAIRS, 1])
def test_samples_go_to_the_close_race_and_their_error_holds(
    rivals, only_samples, monkeypatch, many
):
    monkeypatch.setattr(orders, "MANY_PAIRS", many)
    answer = ask(TEAM, rivals)
    rows = answer["orders"]
    assert not answer["exact"] and answer["error"] == max(row["error"] for row in rows) > 0
    assert rows[0]["samples"] > 4 * rows[-1]["samples"]
    values = true_values(rows)
    assert values[0] > values.max() - rows[0]["error"]
    held = [
        abs(row["value"] - true) <= row["error"] for row, true in zip(rows, values, strict=True)
    ]
    assert sum(held) >= 21
    assert "are sampled, from" in run(TEAM, rivals).stdout


def test_the_first_of_many_equal_orders_is_within_its_error():
    """Each of 120 orders is worth 0, and has a sample of its own."""
    error, team = 0.02, Team(())
    covered = 0
    for values in np.random.default_rng(1).normal(0, error / 1.96, (100, 120)):
        rows = [orders.Order(team, team, value, 0, 0, 0, error, 1) for value in sorted(-values)]
        first = orders._with_joint_errors(rows[::-1])[0]
        covered += first.value <= first.error
    assert covered >= 90


def test_a_sample_depends_only_on_the_question(rivals, tmp_path, only_samples, monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: 1)
    alone = ask(TEAM, rivals)
    monkeypatch.setattr(threads, "cores", lambda: 3)
    turned = write(tmp_path / "turned.csv", dict(reversed(MIX.items())) | {"pig": 0})
    assert ask("mosquito, fish, cricket, ant", turned) == alone


def test_a_file_keeps_the_counts_of_a_late_turn(tmp_path):
    path = write(tmp_path / "one.csv", {"pig [spent 12, lost]": 1})
    assert "Against: pig 3/1 [spent 12, lost]" in run("ant", path).stdout


def test_a_field_gives_its_teams_of_the_turn_each_with_its_own_pack(tmp_path):
    rows = [("turtle", 3, "spider 1/1 [rolls 2, spent 9]"), ("star", 3, "spider 1/1")]
    rows += [("star", 3, "spider 1/1"), ("turtle", 4, "hippo")]
    table = pl.DataFrame(rows, ["pack", "turn", "team"], orient="row").with_columns(patch=0.46)
    table.write_parquet(path := tmp_path / "teams.parquet")
    turtle, star = (
        sapsim.fight("pig 3/4", "spider 1/1", pack_b=pack, turn=3).win
        for pack in ("turtle", "star")
    )
    for options, win in ((), (turtle + 2 * star) / 3), (("--pack-b", "star"), star):
        (row,) = ask("pig 3/4", path, "--turn", "3", *options, patch="0.48")["orders"]
        assert turtle != star and row["win"] == pytest.approx(win)
    table.with_columns(pl.col("pack").replace("star", "weekly")).write_parquet(path)
    (row,) = ask("pig 3/4", path, "--turn", "3", "--pack-b", "weekly", patch="0.48")["orders"]
    assert abs(row["win"] - sapsim.fight("pig 3/4", "spider 1/1", pack_b="any", turn=3).win) < 1e-9
    table[1:2].with_columns(pack=pl.lit("weekly-096278")).write_parquet(path)  # as a league has it
    assert ask("pig 3/4", path, "--turn", "3", patch="0.48")["orders"] == [row]
    rated = CliRunner().invoke(
        main, ["rate", "pig 3/4", "--against", str(path), "--turn", "3", "--json"]
    )
    assert json.loads(rated.stdout)["win"] == pytest.approx(row["win"], abs=0.03)
    table.write_parquet(path)
    assert "no team of turn 1. Its turns are: 3, 4" in run("pig", path).stderr


def test_the_strength_of_a_perk_counts_whatever_else_is_in_the_battle(tmp_path):
    path = write(tmp_path / "one.csv", {"ant 1/1 meat-bone strength2": 1})
    assert ask("pig 1/7", path, patch="0.48")["orders"][0]["draw"] == 1
    pairs = [("ant 1/1 meat-bone strength2", "pig 1/7"), ("ant 1/1 meat-bone", "pig 1/7")]
    assert sapsim.fight_many(pairs).draw.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("ant", "missing.csv"), "cannot read missing.csv"),
        (("ant", "crickt"), "team B: 0.16-turtle: unknown pet 'crickt'"),
        (("", "ant"), "team A is blank"),
        (("ant", "pig", "--turn", "0"), "the turn must be"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    done = run(*arguments)
    assert done.exit_code == 1 and message in done.stderr


def late(team, against, *options):
    return ask(team, against, "--turn", "9", *options, patch="0.48")["orders"]


def test_a_parrot_copies_the_pet_ahead_in_each_order():
    team = "ant 3/3, turtle, parrot copy:turtle, rhino 8/8"
    rival = "hippo 7/10, crocodile, dog 6/6"
    rows = late(team, rival)
    for row in rows:
        pets = [pet.split() for pet in row["fielded"].split(", ")]
        place = [pet[0] for pet in pets].index("parrot")
        assert pets[place][2:] == [f"copy:{pets[place - 1][0]}"] * (place > 0)
        assert "copy" not in row["team"]
    assert rows[0]["win"] == pytest.approx(sapsim.fight(rows[0]["fielded"], rival, turn=9).win)
    assert all("copy:turtle" in row["team"] for row in late(team, rival, "--ended"))


def test_the_turns_end_can_turn_a_draw_into_a_win():
    team, rival = "hippo 8/9, monkey, parrot, deer", "rhino 10/10, sheep, dog"
    rows = {row["team"]: row for row in late(team, rival)}
    best = rows["hippo 8/9, deer 2/2, parrot 4/2, monkey 1/2"]
    assert best["fielded"] == "hippo 10/11, deer 2/2, parrot 4/2 copy:deer, monkey 1/2"
    assert (best["win"], best["exact"]) == (1, True)
    assert late(team, rival, "--ended")[0]["draw"] == 1


@pytest.mark.parametrize(
    ("team", "fielded"),
    [
        ("_, pig bread, _, snail [lost]", "pig 5/8 bread, _, snail 2/3 [lost, back]"),
        (
            "whale swallowed:deer melon strength2, monkey",
            "whale 5/9 melon strength2 swallowed:deer",
        ),
        (
            "pig 1/3, leech 1/1, wolverine 1/1 counted2",
            "pig 1/2, leech 1/2, wolverine 1/1 counted3",
        ),
        ("pig 1/9 melon-slice spare1, leech 1/1", "pig 1/9 melon-slice, leech"),
        ("pig 2/2 bread strength2", "pig 2/16 bread strength2"),
        ("abomination copy:monkey, parrot", "abomination 8/7 copy:monkey, parrot 4/2 copy:abom"),
    ],
)
def test_the_turns_end_keeps_places_and_marks(team, fielded):
    rows = {row["team"]: row for row in late(team, "pig")}
    assert rows[sapsim.read_team(team).text]["fielded"].startswith(fielded)


def test_luck_at_the_turns_end_is_added_up_or_else_sampled(monkeypatch, tmp_path):
    """This Penguin helps two of three friends, and so gives three teams, each as likely."""
    patch = tmp_path / "early.yaml"
    patch.write_text("base: latest\npets: {penguin: {ability: {trigger: end_turn}}}")
    pets, rival = ["pig 4/3 L2", "duck 3/4 L2", "beaver 5/4 L2"], "pig 3/25"
    helped = ["pig 5/4 L2", "duck 4/5 L2", "beaver 6/5 L2"]
    team = ", ".join([*pets, "penguin 2/3"])
    ends = [", ".join([*helped[:n], pets[n], *helped[n + 1 :], "penguin 2/3"]) for n in range(3)]
    values = [(odds := sapsim.fight(end, rival)).win - odds.loss for end in ends]
    (row,) = (row for row in ask(team, rival, patch=patch)["orders"] if row["team"] == team)
    assert len({*values}) > 1 and row["exact"] and row["value"] == pytest.approx(sum(values) / 3)
    monkeypatch.setattr(orders, "TURN_ENDS", 2 * 24)
    (rough,) = (row for row in ask(team, rival, patch=patch)["orders"] if row["team"] == team)
    assert not rough["exact"] and abs(rough["value"] - row["value"]) < 2 * rough["error"]


@pytest.mark.parametrize(
    ("team", "why"),
    [
        ("ant, pig [boot]", "boot does at the turn's end is not modelled"),
        *(
            (f"ant, {pet}", f"{pet} does at the turn's end depends on the shop")
            for pet in ("siamese", "fox", "abomination")
        ),
    ],
)
def test_a_turns_end_that_cannot_be_played_is_refused_by_name(team, why):
    done = run(team, "fish", patch="0.48")
    assert done.exit_code == 1 and why in done.stderr
    assert len(late(team, "fish", "--ended")) == 2


def test_the_turns_end_counts_transformations():
    rows = {
        row["team"]: row
        for row in late("quail-chick 2/2, farmer-chicken 3/3, giant-pangasius 4/5", "pig")
    }
    assert (
        "transforms 1"
        in rows["quail-chick 2/2, farmer-chicken 3/3, giant-pangasius 4/5"]["fielded"]
    )


def test_orders_of_one_value_share_a_rank():
    told = " ".join(run("pig, fish, ant", "pig 50/50").stdout.split())
    assert "Your order is 1 of 6, level with 5 more." in told


def test_a_pet_that_goes_by_the_turn_is_named_unless_that_is_given():
    assert "The turn matters to eagle." in run("pig", "eagle", patch="0.48").stdout
    assert "matters" not in run("pig", "eagle", "--turn", "1", patch="0.48").stdout


def test_a_ranking_is_a_field(tmp_path):
    (path := tmp_path / "leaderboard.csv").write_text("rank,team,win\n1,ant,0.9\n2,fish,0.1\n")
    assert "Against: 2 teams" in run("pig", path).stdout
