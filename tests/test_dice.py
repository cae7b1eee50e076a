from collections import Counter
from fractions import Fraction

import pytest

from sapsim import ExhaustiveDie, RandomDie, outcomes


def toy_game(die):
    """The article's game: roll a die, and roll again on its highest face."""
    first = die.roll(6)
    return (first, die.roll(6)) if first == 5 else (first,)


# Worked out: five plain rolls at 1/6 each, then six bonus rolls at 1/36 each.
TOY_GAME = [((face,), Fraction(1, 6)) for face in range(5)]
TOY_GAME += [((5, face), Fraction(1, 36)) for face in range(6)]


def test_the_toy_game_takes_eleven_runs():
    die, runs = ExhaustiveDie(), []
    while die.next_run():
        runs.append((toy_game(die), die.probability))
    assert runs == TOY_GAME
    assert not die.next_run()
    assert list(outcomes(toy_game)) == TOY_GAME


def test_the_same_game_runs_on_a_random_die():
    die, games = RandomDie(1), 20_000
    seen = Counter(toy_game(die) for _ in range(games))
    assert seen.keys() == dict(TOY_GAME).keys()
    for outcome, chance in TOY_GAME:
        assert abs(seen[outcome] - games * chance) < 5 * (games * chance) ** 0.5


def test_a_seed_fixes_the_rolls():
    def rolls(seed):
        die = RandomDie(seed)
        return [die.roll(100) for _ in range(20)]

    assert rolls(0) == rolls(0) != rolls(1)


def test_a_game_without_luck_has_one_run():
    assert list(outcomes(lambda die: "end")) == [("end", 1)]


@pytest.mark.parametrize("seed", range(20))
def test_any_game_has_each_run_once_and_chances_that_add_up(seed):
    def game(die):
        rolls = ()
        while len(rolls) < 6 and (sides := hash((seed, *rolls)) % 5):
            rolls += (die.roll(sides),)
        return rolls

    runs = list(outcomes(game))
    assert len(dict(runs)) == len(runs)
    assert sum(chance for _, chance in runs) == 1
    assert {game(RandomDie(other)) for other in range(50)} <= dict(runs).keys()


@pytest.mark.parametrize("die", [RandomDie(0), ExhaustiveDie()])
def test_a_die_needs_a_side(die):
    with pytest.raises(ValueError, match="at least one side"):
        die.roll(0)


def test_a_game_with_luck_of_its_own_is_caught():
    sides = iter([2, 3])
    with pytest.raises(ValueError, match="different die"):
        list(outcomes(lambda die: die.roll(next(sides))))
