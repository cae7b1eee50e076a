"""A random pet is of the pack of the side that it joins, whoever has made its summoner."""

import re
from itertools import permutations
from random import Random

import pytest

import sapsim
from sapsim.arena.pools import sold_in
from sapsim.evaluate import many
from sapsim.evaluate.matchup import matchup_of
from sapsim.formats.notation import read_battle_team
from sapsim.formats.replay import narrate
from sapsim.game.boards import in_line, with_rules
from sapsim.game.dice import RandomDie
from sapsim.game.play import play
from sapsim.game.run import course
from sapsim.game.run.book import book_for
from sapsim.game.run.state import Game
from sapsim.game.state import Board
from sapsim.rules.whole_runs import mixed_for_runs
from sapsim.store.locate import find_battle_rules

PACKS, TURN = ("turtle", "golden", "danger"), 9
PETS = (
    *("falcon", "tree-kangaroo", "red-lipped-batfish", "pig webbed", "ant cocoa-bean", "rat"),
    *("spider", "eagle", "stork", "orca", "ant popcorn", "cricket confused", "spider silly"),
)


def rules_of(pack):
    return find_battle_rules("0.48", pack, None, "results")


def matchup(first, second, pack, pack_b):
    packs = rules_of(pack), rules_of(pack_b)
    return matchup_of(*map(read_battle_team, (first, second), packs), *packs, TURN)


def cases(count):
    rng = Random(1)
    for _ in range(count):
        teams = (", ".join(rng.choices(PETS, k=3)) for _ in "ab")
        yield *teams, *rng.choice([*permutations(PACKS, 2)])


@pytest.mark.parametrize("pack", ["golden", "star"])
@pytest.mark.parametrize(
    ("first", "second"),
    [("falcon", "spider 1/1, pig 9/50"), ("pig 1/2", "pig 1/1 webbed, pig 9/50")],
    ids=["a copy of the enemy", "a summon by the enemy"],
)
def test_a_spider_summons_from_its_own_sides_pack(first, second, pack):
    stories = (narrate(*matchup(first, second, pack, "turtle"), RandomDie(n)) for n in range(9))
    joined = (re.findall(r"([\w-]+) \S+ joins A", " ".join(each.lines))[1] for each in stories)
    assert 3 < len(names := {*joined}) and names <= {*rules_of(pack).pools["tier-3"]}


def test_a_battle_between_two_packs_goes_as_it_does_in_a_run():
    games = {pack: book_for(mixed_for_runs(rules_of(pack))) for pack in PACKS}
    games = {pack: (book, book.fill(Game())) for pack, book in games.items()}

    def ending(board, book):
        return [[(book.names[p.kind], p.health) for p in in_line(board.sides[n])] for n in (0, 1)]

    for seed, (*teams, pack, pack_b) in enumerate(cases(40)):
        (book, first, second), (run_book, game) = matchup(*teams, pack, pack_b), games[pack]
        board = with_rules(Board(), book)
        board.die, game.board.die = RandomDie(seed), RandomDie(seed)
        run_book.set_pack(game, 1, sold_in(pack_b, run_book.rules))
        ours, theirs = run_book.squad(first), run_book.squad(second)
        ours.turn, theirs.pack = TURN, 1
        assert play(board, book, first, second) == course.fight(game, ours, theirs)
        assert ending(board, book) == ending(game.board, run_book.codes), teams


def test_pairs_that_cross_fare_among_others_as_they_do_alone(monkeypatch):
    monkeypatch.setattr(many, "PLAIN_WORK", 300)
    monkeypatch.setattr(many, "DEFAULT_SAMPLES", 50)

    def figures(some):
        firsts, seconds, *packs = zip(*some, strict=True)
        odds = sapsim.fight_many(zip(firsts, seconds, strict=True), "0.48", *packs, TURN)
        return list(zip(odds.win, odds.loss, odds.exact, strict=True))

    every = list(cases(20))
    assert figures(every) == [figures([case])[0] for case in every]


def test_a_formula_reads_the_pack_of_its_own_side(tmp_path):
    """B's Spider summons a Dugong, to which B's Pig is of another pack, though A's pack has it."""
    lists = "week: {pets: [ant, dugong]}, other: {pets: [pig, dugong]}"
    (patch := tmp_path / "week.yaml").write_text(f'base: "0.48"\npacks: {{{lists}}}')
    pair = "pig 1/1 webbed, pig 4/9", "fish 1/1, pig 1/5"
    where = {"patch": str(patch), "pack": "other", "pack_b": "week", "turn": TURN}
    assert sapsim.fight(*pair, **where).draw == 1
    assert sapsim.fight_many([pair, ("ant", "dugong")], **where).draw[0] == 1
