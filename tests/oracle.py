"""Pets and teams to try, and their odds by brute force: a whole battle for each run of the die."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from sapsim.errors import SapsimError
from sapsim.evaluate.matchup import matchup_of
from sapsim.evaluate.selection import find_odds
from sapsim.game.boards import with_rules
from sapsim.game.dice import ExhaustiveDie
from sapsim.game.encoding import codebook_for
from sapsim.game.play import play
from sapsim.game.refusals import refuse_unmodelled
from sapsim.game.state import Board
from sapsim.game.team import Pet, Team
from sapsim.rules.patches import load_rules


class Chances(NamedTuple):
    win: Fraction
    draw: Fraction
    loss: Fraction


def exact_odds(first, second, rules, second_rules=None):
    odds = find_odds(matchup_of(first, second, rules, second_rules), exact=True)
    return Chances(odds.win, odds.draw, odds.loss)


@cache
def _board(book):
    return with_rules(Board(), book)


def played(book, first, second, die):
    """The result of one battle, and the board as it is left."""
    board = _board(book)
    board.die = die
    return play(board, book, first, second), board


def with_pets(abilities, pack="danger", **changes):
    pets = {name: {"attack": 2, "health": 2, "ability": does} for name, does in abilities.items()}
    return load_rules("0.46", pack, "x", {"pets": pets, "add": [*pets], **changes})


def random_team(rules, rng, most=3):
    """Any pets of the rule set, with any stats and perks, as long as they are modelled."""
    names = [name for name, pet in rules.pets.items() if pet.ability or pet.guard]
    names += [*rules.shop_pets] * 2
    while True:
        pets = tuple(
            Pet(
                rng.choice(names),
                attack=rng.randint(1, 4),
                health=rng.randint(1, 4),
                xp=rng.choice([0, 0, 0, 0, 1, 2, 5]) if rules.switches.levels else 0,
                perk=rng.choice(["", "", "", rng.choice([*rules.perks])]),
                mana=rng.choice([0] * 9 + [2]) if rules.toys else 0,
            )
            for _ in range(rng.randint(1, most))
        )
        toy = rng.choice(["", "", *rules.toys])
        gaps = (1,) if 1 < len(pets) < 5 and rng.random() < 0.2 else ()
        team = Team(pets, toy, rolls=rng.randint(0, 2), summons=rng.randint(0, 2), gaps=gaps)
        try:
            refuse_unmodelled(team, rules, guest=True)
        except SapsimError:
            continue
        return team


def enumerated(rules, first, second, limit=600, second_rules=None):
    """(win, draw, loss, runs) from whole battles, one for each run of the die; None if too many."""
    book, die = codebook_for(*filter(None, (rules, second_rules))), ExhaustiveDie()
    weights, runs = dict.fromkeys((1, 0, -1), Fraction(0)), 0
    while die.next_run():
        result, _ = played(book, first, second, die)
        weights[result] += 1 if rules.switches.count_outcomes else die.probability
        if (runs := runs + 1) > limit:
            return None
    total = sum(weights.values())
    assert rules.switches.count_outcomes or total == 1
    return (*(weight / total for weight in weights.values()), runs)
