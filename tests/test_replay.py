"""tests/replays/ holds snapshots of our own output, read against the rules by a model.

After a change meant to alter them, run pytest with SAPSIM_SNAPSHOTS=write and read the diff.
"""

import os
import random
from fractions import Fraction
from pathlib import Path

import pytest
from oracle import exact_odds, played

from sapsim.errors import TooLarge
from sapsim.evaluate import witness
from sapsim.evaluate.matchup import Matchup
from sapsim.evaluate.outcome import RESULTS
from sapsim.evaluate.witness import ScriptedDie, find_rolls, search_rolls
from sapsim.formats.notation import read_team
from sapsim.formats.replay import narrate
from sapsim.game.dice import RandomDie, distribution
from sapsim.game.encoding import codebook_for
from sapsim.rules.patches import load_rules, pack_names

pytestmark = pytest.mark.slow

SNAPSHOTS = [
    ("article", "turtle", "2x mosquito, cricket", "ant honey, cricket 3/1, horse"),
    ("0.16", "turtle", "fish, ant, cricket honey", "2x mosquito, spider"),
    ("0.46", "golden", "groundhog egg, goose, silkmoth", "bulldog, pied tamarin"),
    ("0.46", "unicorn", "pengobble, alchemedes [witch broom]", "sneaky egg, tsuchinoko"),
    ("0.46", "danger", "african wild dog, fan mussel", "volcano snail, iriomote cat"),
]


def battle(patch, pack, a, b):
    rules = load_rules(patch, pack)
    return Matchup(codebook_for(rules), read_team(a, rules), read_team(b, rules))


@pytest.mark.parametrize(("patch", "pack", "a", "b"), SNAPSHOTS)
def test_snapshot(patch, pack, a, b):
    lines = narrate(*battle(patch, pack, a, b), RandomDie(1)).lines
    text = "\n".join([f"# Snapshot, seed 1: {a} against {b}", *lines, ""])
    path = Path(__file__).parent / "replays" / f"{patch}-{pack}.txt"
    if os.environ.get("SAPSIM_SNAPSHOTS") == "write":
        path.write_text(text)
    assert text == path.read_text()


def test_the_narrated_battles_add_up_to_the_published_odds():
    # From brooklyndistance.com/SuperAutoPetsFirstRound.
    fought = battle("0.16", "turtle", "3x duck 2/3", "3x mosquito")
    results = distribution(lambda die: narrate(*fought, die).result)
    assert results == {"win": Fraction(7, 9), "draw": Fraction(2, 9)}


def test_a_stalemate_is_told_and_found():
    fought = battle("0.16", "turtle", "pig 0/1", "pig 0/1")
    assert "changed nothing" in narrate(*fought, RandomDie(0)).lines[-1]
    assert (search_rolls(fought, 0), search_rolls(fought, 1)) == ((), None)


@pytest.mark.parametrize(
    ("patch", "pack"), [(p, pack) for p in ("article", "0.16", "0.46") for pack in pack_names(p)]
)
def test_the_search_finds_just_the_results_that_can_happen(patch, pack):
    rng, rules = random.Random(3), load_rules(patch, pack)

    def team():
        names = rng.choices(rules.shop_pets, k=rng.randint(2, 3))
        perks = ["", "", "", *(food.perk or "" for food in rules.foods.values())]
        return ", ".join(f"{name} {rng.choice(perks)}" for name in names)

    for _ in range(12):
        table, a, b = battle(patch, pack, team(), team())
        odds = exact_odds(a, b, rules)
        for result, wanted in RESULTS.items():
            rolls = search_rolls(Matchup(table, a, b), wanted)
            assert (rolls is not None) == (getattr(odds, result) > 0), (str(a), str(b), result)
            if rolls is not None:
                assert narrate(table, a, b, ScriptedDie(rolls)).result == result


def test_a_rare_result_is_found(monkeypatch):
    # Worked out: the mosquitoes have no attack, so they lose unless all five shots fell the one pig
    # that has any. The rest is then a stalemate: a draw, once in 5 ** 5 battles.
    fought = battle("0.16", "turtle", "5x mosquito 0/1", "pig 9/5, 4x pig 0/9")
    assert exact_odds(*fought[1:], fought[0].packs[0]).draw == pytest.approx(1 / 5**5)
    monkeypatch.setattr(witness, "RANDOM_TRIES", 5)
    assert played(*fought, ScriptedDie(find_rolls(fought, 0, seed=0)))[0] == 0
    monkeypatch.setattr(witness, "QUICK_POSITIONS", 5)  # so that it is left to the sampler
    assert played(*fought, ScriptedDie(find_rolls(fought, 0, seed=0)))[0] == 0
    with pytest.raises(TooLarge, match="did not come in 1,000,000 sampled battles"):
        find_rolls(fought, 1, seed=0)
    monkeypatch.setattr(witness, "BATCHES", 0)
    assert played(*fought, ScriptedDie(find_rolls(fought, 0, 0, possible=True)))[0] == 0
    monkeypatch.setattr(witness, "MAX_POSITIONS", 5)
    with pytest.raises(TooLarge, match="the limit is 5 positions"):
        find_rolls(fought, 0, seed=0, possible=True)
