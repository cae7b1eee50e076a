"""`sapsim.fight_many` gives what `sapsim.fight` gives, however the work is shared."""

from itertools import product

import numpy as np
import pytest

import sapsim
from sapsim.evaluate import many, threads

TEAMS = ["3x mosquito", "fish, _, ant, cricket honey", "hedgehog, 2x ant [rolls 2]", "empty"]
PAIRS = list(product(TEAMS, TEAMS))
LARGE = ("3x iriomote-cat", "3x iriomote-cat")
FIELDS = ("win", "draw", "loss", "exact", "error", "samples")


def rows(found):
    return list(zip(*(getattr(found, name).tolist() for name in FIELDS), strict=True))


def row(odds):
    return tuple(getattr(odds, name) for name in FIELDS)


def test_small_battles_are_exact():
    found = sapsim.fight_many(iter(PAIRS + PAIRS[:2]), pack_b="puppy")
    for figures, pair in zip(rows(found), PAIRS + PAIRS[:2], strict=True):
        assert figures == pytest.approx(row(sapsim.fight(*pair, pack_b="puppy")))


@pytest.mark.parametrize("patch", ["0.48", "article"])
def test_samples_are_those_of_fight(patch):
    pairs, options = PAIRS[:2] + PAIRS[4:6], {"patch": patch, "samples": 500, "seed": 3}
    expected = [row(sapsim.fight(*pair, **options)) for pair in pairs]
    assert rows(sapsim.fight_many(np.array(pairs), **options)) == expected


def test_figures_depend_neither_on_the_cores_nor_on_the_other_pairs(monkeypatch):
    pairs = [*PAIRS[:5], LARGE, *PAIRS[5:]]
    monkeypatch.setattr(threads, "cores", lambda: 1)
    alone = rows(sapsim.fight_many(pairs, pack="danger"))
    assert [figures[3] for figures in alone] == [pair != LARGE for pair in pairs]
    assert alone[5] == row(sapsim.fight(*LARGE, pack="danger", samples=40_000))
    monkeypatch.setattr(threads, "cores", lambda: 3)
    assert rows(sapsim.fight_many(pairs[:2:-1], pack="danger")) == alone[:2:-1]


def test_exact_never_samples(monkeypatch):
    monkeypatch.setattr(many, "PLAIN_WORK", 1)
    assert not sapsim.fight_many(PAIRS[1:2]).exact[0]
    assert rows(sapsim.fight_many(PAIRS[1:2], exact=True)) == [
        row(sapsim.fight(*PAIRS[1]).in_floats())
    ]


def test_no_pairs_give_empty_arrays():
    assert sapsim.fight_many([]).win.shape == (0,)


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ("ant", "give a list of pairs"),
        (("ant", "pig"), r"pairs\[0\] must be two teams"),
        ([("ant", "pig"), ("ant", None)], r"pairs\[1\] must be two teams"),
        ([("ant", "pig"), ("ant", "pgi")], r"pairs\[1\]: .*unknown pet 'pgi'"),
        ([("ant", "pig"), ("ant", "pig"), ("ant, ox", "pig")], r"pairs\[2\]: .*ox's ability"),
    ],
)
def test_a_bad_pair_is_named(pairs, message):
    with pytest.raises(sapsim.SapsimError, match=message):
        sapsim.fight_many(pairs, "0.16")
