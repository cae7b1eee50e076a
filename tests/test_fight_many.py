"""`sapsim.fight_many` gives what `sapsim.fight` gives, however the work is shared."""

from itertools import islice, product
from random import Random

import numpy as np
import polars as pl
import pytest
from random_teams import TAME, pack_pets, random_teams

import sapsim
from sapsim.evaluate import many, threads
from sapsim.game import encoding
from sapsim.store.locate import find_battle_rules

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


def test_a_pair_has_its_own_packs_and_turn():
    teams = ["spider L2, ant honey", "2x spider, cricket", "stork L2, orca, fish"]
    packs = ["turtle", "star", "golden"]
    cases = list(product(zip(teams, packs, strict=True), repeat=2))
    pairs, pack, pack_b = zip(*(((a, b), p, q) for (a, p), (b, q) in cases), strict=True)
    turn = np.arange(len(pairs)) % 2 * 6 + 3
    found = sapsim.fight_many(pairs, "0.48", pack, pack_b, turn, samples=300)
    each = zip(pairs, pack, pack_b, turn.tolist(), strict=True)
    expected = [row(sapsim.fight(*pair, "0.48", *own, samples=300)) for pair, *own in each]
    assert rows(found) == expected
    assert expected != rows(sapsim.fight_many(pairs, "0.48", turn=turn, samples=300))


@pytest.mark.parametrize("options", [{"samples": 20}, {}])
def test_random_teams_of_many_packs_fare_as_they_do_alone(options, monkeypatch):
    """With little work allowed, some pairs are near the line between exact and sampled."""
    monkeypatch.setattr(many, "PLAIN_WORK", 300)
    monkeypatch.setattr(many, "DEFAULT_SAMPLES", 20)
    sides = []
    for pack in "turtle", "unicorn", "danger":
        rules = find_battle_rules("0.48", pack, None, "results")
        teams = random_teams(rules, pack_pets(rules), TAME, pack)
        sides += [(str(team), pack) for team in islice(teams, 12)]
    Random(1).shuffle(sides)
    (firsts, pack), (seconds, pack_b) = (zip(*sides[seat::2], strict=True) for seat in (0, 1))
    pairs = list(zip(firsts, seconds, strict=True))
    alone = [
        rows(sapsim.fight_many([pair], "0.48", *packs, 7, **options))[0]
        for pair, *packs in zip(pairs, pack, pack_b, strict=True)
    ]
    assert rows(sapsim.fight_many(pairs, "0.48", pack, pack_b, 7, **options)) == alone
    assert len({figures[3] for figures in alone}) == (1 if options else 2)


def test_packs_that_overflow_one_table_are_parted(monkeypatch):
    packs = ["turtle", "star", "golden", "puppy"]
    arguments = [("spider, ant", "spider")] * 16, "0.48", *zip(*product(packs, packs), strict=True)
    together = rows(sapsim.fight_many(*arguments, turn=4, samples=50))
    encoding._codebook.cache_clear()
    monkeypatch.setitem(encoding._LIMITS, "kinds", 70)
    assert rows(sapsim.fight_many(*arguments, turn=4, samples=50)) == together


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"turn": [1]}, "give one turn, or one for each of 2 pairs, not 1"),
        ({"turn": [1, 0]}, r"turn\[1\]: the turn must be"),
        ({"pack": ["star", "turtel"]}, r"pack\[1\]: .*Did you mean 'turtle'"),
        ({"pack_b": [None, ["star"]]}, r"pack_b\[1\] must be one value"),
    ],
)
def test_a_bad_pack_or_turn_is_named(options, message):
    with pytest.raises(sapsim.SapsimError, match=message):
        sapsim.fight_many(PAIRS[:2], **options)


@pytest.mark.parametrize("kind", [None, "string"])
def test_a_cell_that_pandas_lacks_is_no_pack(kind):
    packs = pl.Series([None, "puppy"]).to_pandas().astype(kind or "str")
    found = sapsim.fight_many([("spider", "pig")] * 2, pack_b=packs, turn=np.array(3))
    assert found.win[0] == sapsim.fight("spider", "pig", pack_b=packs[0], turn=3).win


def test_a_turn_that_only_equals_a_good_one_is_refused():
    with pytest.raises(sapsim.SapsimError, match=r"turn\[1\]: .*not True"):
        sapsim.fight_many(PAIRS[:2], turn=[1, True])
