"""Turn 1's fast shop agrees with the plain game, and a compiled run with an interpreted one."""

import random
from functools import partial

import pytest
from test_runs import PATCHES, table_of

from sapsim.arena import requests
from sapsim.arena.hosting import Session
from sapsim.compiler.records import address, copy
from sapsim.game.dice import RandomDie, distribution
from sapsim.game.position import Position
from sapsim.game.run import course, play, state
from sapsim.game.run.book import book_for
from sapsim.game.run.state import Game, Run
from sapsim.game.shop.actions import Action
from sapsim.game.shop.shelf import freezes, refilled
from sapsim.game.state import MAX_OFFERS
from sapsim.rules.model import MAX_ROLLS_COUNTED
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import cut_for_runs
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.shop.options import Shopkeeper
from sapsim.turn1.strategy.wording import plain_action, plain_position

# Few pets and more gold, so that level-ups and the pets of their rewards are common.
RICH = {"gold": 20, "remove": ["ant", "beaver", "cricket", "mosquito", "pig", "duck"]}
VERB_WEIGHTS = {"onto": 6, "merge": 4, "buy": 3, "feed": 2, "sell": 1, "roll": 1}


class BothShops:
    """Turtle's plain game has the rules of whole runs, and any other those of its first turn."""

    def __init__(self, patch, pack, changes=None):
        named = patch, pack, changes and "changed", changes
        self.rules, has_runs = load_rules(*named), pack == "turtle" and patch in PATCHES
        self.book = book_for(cut_for_runs(load_rules(*named, True)) if has_runs else self.rules)
        self.game = self.book.fill(Game())
        self.keeper, self.fielder = Shopkeeper(self.rules), Fielder(self.rules)

    def summary(self, position):
        """What both shops know of a position. Choices have different numbers in the two."""
        team, counted = position.team, self.keeper.counted
        counts = {"roll": min(team.rolls, MAX_ROLLS_COUNTED), "summon": team.summons}
        offers = sorted((*offer[:5], offer.choice > 0) for offer in position.offers)
        purse = position.gold, position.free_rolls
        return (
            tuple(sorted(team.pets)),
            team.toy,
            *map(counts.get, sorted(counted)),
            *purse,
            *offers,
        )

    def plainly(self, hand, shelf, action, die):
        self.game.board.die, position = die, plain_position(hand, shelf)
        return self.summary(play.take(self.book, self.game, position, plain_action(action, shelf)))

    def quickly(self, hand, shelf, action, die):
        return self.summary(plain_position(*self.keeper.act(hand, shelf, action, die)))

    def fielded_plainly(self, hand, die):
        run, self.game.board.die = self.book.run(Position(hand.team)), die
        course.end_turn(self.game, run)
        return self.fielder.essence(self.book.team(run.squad)._replace(gaps=()))

    def kinds(self, actions):
        """Of actions, whatever the order, the toy, the freezing and a new pet's place."""
        return {
            (verb, offer, None if verb == "buy" else place, other)
            for verb, offer, place, other, *_ in actions
            if verb in VERB_WEIGHTS
        }


@pytest.mark.parametrize("patch", PATCHES)
def test_a_run_opens_with_the_shops_of_turn_1(patch):
    shops = BothShops(patch, "turtle")

    def begin(die):
        run, shops.game.board.die = Run(), die
        course.begin(shops.game, run)
        return shops.summary(shops.book.position(run))

    def open_quickly(die):
        shelf = refilled((), shops.rules, die)
        return shops.summary(plain_position(shops.keeper.opening_hand(), shelf))

    exact = distribution(open_quickly)
    assert len(exact) == 440 and distribution(begin) == exact


@pytest.mark.parametrize(
    ("patch", "pack", "changes", "turns"),
    [
        ("0.48", "turtle", RICH, 20),
        *((patch, "turtle", None, 6) for patch in ("0.16", "0.48")),
        *(("0.48", pack, None, 6) for pack in ("puppy", "star", "golden", "unicorn", "danger")),
    ],
)
def test_each_action_of_turn_1_has_the_same_outcomes_in_the_plain_game(patch, pack, changes, turns):
    shops, luck, die, verbs = BothShops(patch, pack, changes), random.Random(1), RandomDie(1), set()
    for _ in range(turns):
        hand, shelf = shops.keeper.opening_hand(), refilled((), shops.rules, die)
        while len(shelf) <= MAX_OFFERS - 3:  # turn 1's shelf has no limit
            options = [action for action, _ in shops.keeper.options(hand, dict.fromkeys(shelf))]
            if shops.keeper.rolled(hand):  # with two pets kept if there are two, to save time
                sets = list(freezes(shelf, shops.rules))
                pets = [min(sum(not offer.is_food for offer in kept), 2) for kept in sets]
                sets = [kept for kept, count in zip(sets, pets, strict=True) if count == max(pets)]
                options.append(Action("roll", kept=luck.choice(sets)))
            legal = play.legal_actions(shops.book, shops.game, plain_position(hand, shelf))
            assert shops.kinds(legal) == shops.kinds(map(plain_action, options))
            end = Action("end", order=tuple(range(len(hand.team.pets))))
            fielded = distribution(partial(shops.fielder.end_turn, hand.team, end))
            assert distribution(partial(shops.fielded_plainly, hand)) == fielded
            if not options:
                break
            (action,) = luck.choices(options, [VERB_WEIGHTS[option.verb] for option in options])
            exact = distribution(partial(shops.quickly, hand, shelf, action))
            if action.verb != "roll" or len(exact) < 50:  # which takes long
                assert distribution(partial(shops.plainly, hand, shelf, action)) == exact, action
            hand, shelf = shops.keeper.act(hand, shelf, action, die)
            verbs |= {action.verb, *("reward" for offer in shelf if offer.choice)}
    assert verbs >= ({*VERB_WEIGHTS, "reward"} if changes else {"buy", "sell"})


def random_run(session, table, seed):
    """Every state of a run that favours buying, has gold to spare, and fights its last team."""
    host, luck, run, last = session.host, random.Random(seed), Run(), Run()
    session.game.board.dice.seed = 2 * seed + 1
    requests.ask(host, requests.BEGIN, address(run), 0)
    for _ in range(14):
        run.gold += 10
        for _ in range(12):
            legal = sorted(table.legal(run) - {state.END})
            weights = [1 if state.MOVE <= action < state.ROLL else 8 for action in legal]
            requests.take(host, run, luck.choices(legal, weights)[0])
            yield bytes(run)
        requests.ask(host, requests.END_TURN, address(run), 0)
        result = requests.fight(host, run.squad, last.squad)
        copy(last, run)
        run.lives, run.trophies = 3, 0
        assert requests.ask(host, requests.COUNT_RESULT, address(run), result)
        yield bytes(run), result, session.game.board.dice.seed
    session.book.check(session.game)


@pytest.mark.parametrize("patch", PATCHES)
@pytest.mark.slow
def test_compiled_and_interpreted_runs_are_the_same(patch):
    table = table_of(patch)
    compiled, plain = Session(table.book), Session(table.book, compiled=False)
    for seed in range(8):
        seed += 8 * PATCHES.index(patch)
        assert list(random_run(compiled, table, seed)) == list(random_run(plain, table, seed))
