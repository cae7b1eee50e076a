import pickle
import random
import shutil
import subprocess
import sys

import numpy as np
import polars as pl
import pytest

import sapsim


@pytest.mark.parametrize(
    ("patch", "a", "b", "expected"),
    [
        # From brooklyndistance.com/SuperAutoPetsFirstRound.
        ("0.16", "3x duck 2/3", "3x mosquito", (7 / 9, 2 / 9, 0)),
        ("0.16", "mosquito, 2x pig 4/1", "ant, beaver 3/2, duck 2/3", (1 / 6, 5 / 6, 0)),
        # From a separate, plain model of the rules.
        (0.16, "3x mosquito", "fish, ant, cricket", (11 / 24, 11 / 36, 17 / 72)),
        ("0.16", "spider", "fish, otter", (1 / 11, 1 / 11, 9 / 11)),
        ("article", "2x mosquito, cricket", "2x cricket 3/1, horse", (1 / 3, 4 / 9, 2 / 9)),
        # Worked out: five trades of equals; and two pets that cannot hurt each other.
        ("0.46", "5x pig 50/50", "5x fish 50/50 L3", (0, 1, 0)),
        ("0.46", "pig 0/1", "fish 0/9", (0, 1, 0)),
    ],
)
def test_odds(patch, a, b, expected):
    assert sapsim.odds(a, b, patch=patch, pack="turtle") == expected


def test_odds_name_a_pet_that_is_not_modelled_there():
    with pytest.raises(sapsim.SapsimError, match="ox's ability"):
        sapsim.odds("fish, ox", "ant", patch="0.16")


def test_every_public_name_exists():
    assert all(callable(getattr(sapsim, name)) for name in sapsim.__all__)
    with pytest.raises(AttributeError):
        _ = sapsim.distribution


def test_the_matrix_agrees_with_the_leaderboard_and_with_odds(small_tree):
    results = sapsim.load(small_tree.folder)
    assert results.teams == results.leaderboard["team"].to_list()
    for rate in ("win", "draw", "loss"):
        means = getattr(results, rate).mean(axis=1)
        np.testing.assert_allclose(means, results.leaderboard[rate], atol=1e-9)
    rng = random.Random(0)
    for _ in range(30):
        i, j = rng.choices(range(len(results.teams)), k=2)
        win, _, _ = sapsim.odds(results.teams[i], results.teams[j], patch="0.16")
        assert results.win[i, j] == pytest.approx(win, abs=1e-9)


def test_the_matrix_is_not_read_until_it_is_used(small_tree, tmp_path):
    folder = shutil.copytree(small_tree.folder, tmp_path / "tree")
    for chunk in folder.glob("battles/chunk-*"):
        chunk.unlink()
    results = sapsim.load(str(folder))
    assert len(results.teams) == results.summary["teams_ranked"]
    with pytest.raises(sapsim.SapsimError, match="chunk-0"):
        _ = results.win


def test_a_cut_leaderboard_is_refused(small_tree, tmp_path):
    path = shutil.copytree(small_tree.folder, tmp_path / "tree") / "leaderboard.csv"
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    with pytest.raises(sapsim.SapsimError, match=r"leaderboard\.csv is cut short"):
        _ = sapsim.load(path.parent).teams


def test_a_wrong_folder_gets_the_trees_that_there_are(small_tree):
    for wrong in (small_tree.folder.parent, small_tree.folder.with_name("0.16-trutle")):
        with pytest.raises(sapsim.SapsimError, match=small_tree.folder.name):
            sapsim.load(wrong)


def test_an_unfinished_tree_is_not_offered_as_a_finished_one(small_tree, tmp_path):
    folder = shutil.copytree(small_tree.folder, tmp_path / "tree")
    (folder / "provenance.json").unlink()
    with pytest.raises(sapsim.SapsimError, match=r"not a finished results tree.* makes one\.$"):
        sapsim.load(folder)


def test_numpy_numbers_mean_what_pythons_do():

    teams, numbers = ("3x mosquito", "fish, ant, cricket"), {"turn": 3, "samples": 500, "seed": 1}
    theirs = {name: np.int64(number) for name, number in numbers.items()}
    assert sapsim.fight(*teams, **theirs) == sapsim.fight(*teams, **numbers)
    assert sapsim.fight_many([teams], **theirs).win[0] == sapsim.fight(*teams, **numbers).win
    with pytest.raises(sapsim.SapsimError, match="seed must be a whole number"):
        sapsim.fight(*teams, seed=None)


@pytest.mark.parametrize("samples", [None, 100])
def test_odds_come_back_from_another_process_with_their_endings(samples):
    teams = "3x mosquito", "fish, ant, cricket"
    code = f"sys.stdout.buffer.write(pickle.dumps(sapsim.fight(*{teams}, samples={samples})))"
    sent = subprocess.check_output([sys.executable, "-c", f"import pickle, sapsim, sys; {code}"])
    assert pickle.loads(sent).endings == sapsim.fight(*teams, samples=samples).endings


def test_a_frame_of_pairs_is_read_by_its_rows_and_may_name_a_weekly_pack():
    frame = pl.DataFrame({"a": ["ant", "fish"], "b": ["pig 9/9", "pig 8/8"]})
    assert list(sapsim.fight_many(frame, pack_b=["weekly", "star"]).loss) == [1, 1]
