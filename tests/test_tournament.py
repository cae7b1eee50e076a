"""The tournament's tiles, classes and forms, against single battles; and the reference figures."""

import random

import numpy as np
import pytest
from experiment import rank_teams
from oracle import exact_odds

import sapsim
from sapsim.formats.notation import read_team
from sapsim.rules.patches import load_rules
from sapsim.store import Tree

pytestmark = pytest.mark.slow

CATS = {
    "remove": ["fan-mussel", "malay-tapir", "togian-babirusa", "tooth-billed-pigeon"],
    "pools": {"cat-1": ["african-wild-dog", "ant", "bunyip", "cricket", "mosquito", "nudibranch"]},
    "gold": 7,
}
LOPSIDED = {"remove": ["beaver", "duck", "fish", "pig"], "switches": {"faints_one_by_one": True}}


# From a separate plain model of the rules: found, ranked, mean and median win, the best team and
# its rate. The article's figures and those of 0.16 turtle are checked on the real workflow.
@pytest.mark.parametrize(
    ("patch", "pack", "figures", "teams"),
    [
        (
            "0.15",
            "turtle",
            (3545, 3455, 0.355932, 0.328258),
            {"fish 2/3, ant 2/1, cricket 1/2": 0.938250},
        ),
        (
            "0.16",
            "puppy",
            (1591, 1518, 0.339141, 0.319275),
            {
                "beetle 2/3, ant 2/1, cricket 1/2": 0.936146,
                "fish 2/3, ant 2/1, cricket 1/2": 0.936146,
                "ladybug 4/6 honey": 0.876093,
            },
        ),
        (
            "0.46",
            "turtle",
            (4330, 4220, 0.344888, 0.309727),
            {
                "ant 2/3, ant 2/2, otter 1/4": 0.963316,
                "otter 3/8 L2": 0.485806,
                "rat 3/8": 0.485095,
            },
        ),
    ],
)
def test_reference_figures(make_tree, patch, pack, figures, teams):
    results = sapsim.load(make_tree(patch, pack).folder)
    names = ("teams_found", "teams_ranked", "mean_win", "median_win")
    assert [results.summary[name] for name in names] == pytest.approx(figures, abs=5e-7)
    assert results.teams[0] == next(iter(teams))
    rates = dict(results.leaderboard.select("team", "win").iter_rows())
    assert {team: rates[team] for team in teams} == pytest.approx(teams, abs=5e-7)


@pytest.mark.parametrize(
    ("patch", "pack", "variant", "changes"),
    [
        ("0.46", "danger", "few-cats", CATS),
        ("0.16", "turtle", "lopsided", LOPSIDED),
        ("0.46", "golden", None, None),
    ],
)
def test_stored_matrix_equals_single_battles(make_tree, patch, pack, variant, changes):
    results = sapsim.load(make_tree(patch, pack, variant, changes).folder)
    rules, rng = results.rules, random.Random(3)
    for _ in range(60):
        i, j = rng.randrange(len(results.teams)), rng.randrange(len(results.teams))
        odds = exact_odds(
            read_team(results.teams[i], rules), read_team(results.teams[j], rules), rules
        )
        stored = results.win[i, j], results.draw[i, j], results.loss[i, j]
        assert stored == pytest.approx(odds[:3], abs=1e-12), (results.teams[i], results.teams[j])
    for column, matrix in (("win", results.win), ("loss", results.loss)):
        assert np.allclose(matrix.mean(axis=1), results.leaderboard[column], rtol=0, atol=1e-11)


def test_chunk_count_changes_no_byte_where_forms_are_summed(make_tree, tmp_path):
    whole, split = make_tree("0.46", "danger", "few-cats", CATS), Tree(tmp_path)
    rank_teams(load_rules("0.46", "danger", "few-cats", CATS), split, chunks=5)
    for name in ("leaderboard", "summary", "census"):
        assert getattr(whole, name).read_bytes() == getattr(split, name).read_bytes()
