"""A run's first turn agrees with the exact shop of turn 1, and a compiled run with a plain one."""

import random
from collections import Counter
from functools import partial

import pytest
from test_runs import PATCHES, Table, table_of

from sapsim.game.dice import RandomDie, distribution
from sapsim.game.run import actions, course, state
from sapsim.game.run.book import Item
from sapsim.game.run.state import Run
from sapsim.game.shop.actions import Action, legal_actions
from sapsim.game.shop.shelf import freezes, refilled
from sapsim.game.state import MAX_OFFERS
from sapsim.game.team import Team
from sapsim.league import requests
from sapsim.league.hosting import Session
from sapsim.opening.shop.fielding import Fielder
from sapsim.opening.shop.options import Shopkeeper
from sapsim.records import address, copy
from sapsim.rules.patches import load_rules

# Few pets and more gold, so that level-ups and the pets of their rewards are common.
RICH = {"gold": 20, "remove": ["ant", "beaver", "cricket", "mosquito", "pig", "duck"]}
VERB_WEIGHTS = {"onto": 6, "merge": 4, "buy": 3, "feed": 2, "sell": 1, "roll": 1}


def summary(pets, gold, offers):
    """What both shops know of a position. Choices have different numbers in the two."""
    return tuple(sorted(pets)), gold, tuple(sorted((*item[:5], item[5] > 0) for item in offers))


class BothShops:
    def __init__(self, patch, changes):
        self.table = Table(patch, changes) if changes else table_of(patch)
        self.rules = load_rules(patch, "turtle", changes and "changed", changes)
        self.keeper, self.fielder = Shopkeeper(self.rules), Fielder(self.rules)

    def run_of(self, hand, shelf, kept=()):
        run, book, kept = Run(turn=1, gold=hand.gold, lives=5), self.table.book, Counter(kept)
        copy(run.squad, book.squad(hand.team))
        for run.offer_count, offer in enumerate(shelf, start=1):
            alone = offer._replace(choice=0)
            found = offer if kept[offer] else alone if kept[alone] else None
            kept[found] -= found is not None
            book.put(run.offers[run.offer_count - 1], Item(*offer, frozen=found is not None))
        return run

    def number(self, action, shelf):
        if action.offer:
            return state.BUY + 5 * shelf.index(action.offer) + action.place
        if action.verb == "merge":
            return state.MERGE + 5 * action.other + action.place
        return state.SELL + action.place if action.verb == "sell" else state.ROLL

    def seen(self, run):
        return summary(self.table.book.team(run.squad).pets, run.gold, self.table.items(run))

    def in_run(self, hand, shelf, action, die):
        run, self.table.game.board.die = self.run_of(hand, shelf, action.kept), die
        actions.take(self.table.game, run, self.number(action, shelf))
        return self.seen(run)

    def on_turn_1(self, hand, shelf, action, die):
        hand, shelf = self.keeper.act(hand, shelf, action, die)
        return summary(hand.team.pets, hand.gold, shelf)

    def fielded_in_run(self, hand, die):
        run, self.table.game.board.die = self.run_of(hand, ()), die
        course.end_turn(self.table.game, run)
        return self.fielder.essence(Team(self.table.book.team(run.squad).pets))

    def comparable(self, hand, shelf):
        """A run's legal actions, less those that differ from another only in slots or places."""
        pets, legal = hand.team.pets, self.table.legal(self.run_of(hand, shelf))
        for action in legal - {*range(state.MOVE, state.ROLL), state.END}:
            index, place = divmod(action, 5)
            if action >= state.SELL:
                yield action
            elif shelf.index(offer := shelf[index]) == index and place <= len(pets):
                if offer.is_food or place == len(pets) or pets[place].species == offer.name:
                    yield action


@pytest.mark.parametrize("patch", PATCHES)
def test_a_run_opens_with_the_shops_of_turn_1(patch):
    shops = BothShops(patch, None)

    def begin(die):
        run, shops.table.game.board.die = Run(), die
        course.begin(shops.table.game, run)
        return shops.seen(run)

    exact = distribution(lambda die: summary((), 10, refilled((), shops.rules, die)))
    assert len(exact) == 440 and distribution(begin) == exact


@pytest.mark.parametrize(("patch", "changes"), [("0.46", None), ("0.48", None), ("0.48", RICH)])
def test_each_action_of_turn_1_has_the_same_outcomes_in_a_run(patch, changes):
    shops, luck, die, verbs = BothShops(patch, changes), random.Random(patch), RandomDie(1), set()
    for _ in range(30 if changes else 12):
        hand, shelf = shops.keeper.opening_hand(), refilled((), shops.rules, die)
        while len(shelf) <= MAX_OFFERS - 3:  # turn 1's shelf has no limit
            options = list(legal_actions(hand, dict.fromkeys(shelf)))
            if shops.keeper.rolled(hand):  # with two pets kept if there are two, to save time
                sets = list(freezes(shelf, shops.rules))
                pets = [min(sum(not offer.is_food for offer in kept), 2) for kept in sets]
                sets = [kept for kept, count in zip(sets, pets, strict=True) if count == max(pets)]
                options.append(Action("roll", kept=luck.choice(sets)))
            numbers = sorted(shops.number(action, shelf) for action in options)
            assert sorted(shops.comparable(hand, shelf)) == numbers
            end = Action("end", order=tuple(range(len(hand.team.pets))))
            fielded = distribution(partial(shops.fielder.end_turn, hand.team, end))
            assert distribution(partial(shops.fielded_in_run, hand)) == fielded
            if not options:
                break
            (action,) = luck.choices(options, [VERB_WEIGHTS[option.verb] for option in options])
            exact = distribution(partial(shops.on_turn_1, hand, shelf, action))
            assert distribution(partial(shops.in_run, hand, shelf, action)) == exact, action
            hand, shelf = shops.keeper.act(hand, shelf, action, die)
            verbs |= {action.verb, *("reward" for offer in shelf if offer.choice)}
    assert verbs >= ({*VERB_WEIGHTS, "reward"} if changes else {"buy", "feed", "sell", "roll"})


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
def test_compiled_and_interpreted_runs_are_the_same(patch):
    table = table_of(patch)
    compiled, plain = Session(table.book), Session(table.book, compiled=False)
    for seed in range(8):
        seed += 8 * PATCHES.index(patch)
        assert list(random_run(compiled, table, seed)) == list(random_run(plain, table, seed))
