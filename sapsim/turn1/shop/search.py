"""Find every team that turn 1 can field: a breadth-first search, one action deep at a time."""

from collections.abc import Iterator
from math import factorial
from typing import NamedTuple

import msgspec

from sapsim import progress
from sapsim.errors import SapsimError, TooLarge
from sapsim.game.refusals import refuse_battles
from sapsim.game.shop.actions import Hand
from sapsim.game.shop.shelf import Shelf
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.turn1.shop.budget import Budget
from sapsim.turn1.shop.fielding import all_endings
from sapsim.turn1.shop.options import KnownWays, Shopkeeper
from sapsim.turn1.shop.shelf_sets import Known, ShelfSets, set_of

MAX_TEAMS = 100_000


class Saved(msgspec.Struct):
    """A search between two depths. Hands refer to sets of shelves by their place in `sets`."""

    shelves: list[Shelf]
    sets: list[bytes]
    seen: list[tuple[Hand, int]]
    frontier: list[tuple[Hand, int]]
    depths: list[tuple[Team, int]]
    active: list[int]
    known: Known
    ways: KnownWays = []


class Found(NamedTuple):
    teams: dict[Team, int]  # each team, and the fewest actions that field it
    active_shops: list[int]  # by depth

    def census(self) -> list[tuple[int, int, int]]:
        """For each depth: the positions still to explore, and the teams found up to there."""
        depths = list(self.teams.values())
        return [
            (depth, active, sum(first <= depth for first in depths))
            for depth, active in enumerate(self.active_shops)
        ]


def too_many_teams(rules: Rules) -> TooLarge:
    return TooLarge(
        f"{rules.name} can field more than {MAX_TEAMS:,} teams, which is the limit. "
        "Try less gold or fewer pets."
    )


class Search:
    """The positions seen so far, as a set of shelves for each hand.

    With `prune`, a position is dropped if it was seen with more gold. That loses no team, since no
    ability looks at the gold: the richer twin can do all that the poorer one can. It does change
    the odds, so the solver searches without it.
    """

    def __init__(self, rules: Rules, prune: bool = True) -> None:
        self.rules, self.prune = rules, prune
        self.keeper = Shopkeeper(rules)
        self.budget = Budget(self.keeper)
        self.shelf_sets = ShelfSets(rules)
        self.seen: dict[Hand, int] = {}
        self.frontier: dict[Hand, int] = {}
        self.depths: dict[Team, int] = {}  # of the teams in hand, with their pets sorted
        self.active: list[int] = []

    def successors(self, hand: Hand, shelves: int) -> Iterator[tuple[Hand, int]]:
        shelf_sets = self.shelf_sets
        for _, results in self.keeper.options(hand, shelf_sets.offers(shelves)):
            for after, changes, _ in results:
                yield after, shelf_sets.image(shelves, self.budget.felt(after, changes))
        if rolled := self.keeper.rolled(hand):
            yield rolled, shelf_sets.rolled(shelves, self.budget.is_broke(rolled))

    def deepen(self) -> None:
        """Take one more action in every position of the frontier. The first call opens the shop."""
        reached: dict[Hand, int] = {}
        if not self.active:
            reached[self.keeper.opening_hand()] = set_of(self.shelf_sets.opening())
        depth = len(self.active)
        orders = sum(factorial(len(team.pets)) for team in self.depths)
        for hand, shelves in progress.counted(self.frontier.items(), f"hands at depth {depth}"):
            for after, image in self.successors(hand, shelves):
                reached[after] = reached.get(after, 0) | image
                if after.team not in self.depths:
                    self.depths[after.team] = len(self.active)
                    orders += factorial(len(after.team.pets))
            if orders > 4 * MAX_TEAMS:  # equal teams are not merged yet, hence the margin
                raise too_many_teams(self.rules)

        self.frontier = {}
        shared: dict[int, int] = {}  # one copy of each set
        start = self.rules.shop.gold
        for hand in sorted(reached, key=lambda hand: -hand.gold):
            if hand.gold > start:
                raise SapsimError(f"{self.rules.name}: gold is endless, by way of '{hand.team}'")
            self.depths.setdefault(hand.team, len(self.active))
            new = reached[hand]
            for gold in range(hand.gold, (start if self.prune else hand.gold) + 1):
                new &= ~self.seen.get(Hand(hand.team, gold, hand.free_rolls), 0)
            if new:
                self.frontier[hand] = shared.setdefault(new, new)
                seen = self.seen.get(hand, 0) | new
                self.seen[hand] = shared.setdefault(seen, seen)
        self.active.append(sum(shelves.bit_count() for shelves in self.frontier.values()))

    def has_ended(self) -> bool:
        return bool(self.active) and not self.frontier

    def finish(self) -> "Search":
        while not self.has_ended():
            self.deepen()
        return self

    def found(self) -> Found:
        """Every order of every team in hand, as it enters battle. It finishes the search first."""
        self.finish()
        endings = all_endings(self.depths, self.rules)
        teams: dict[Team, int] = {}
        for in_hand, depth in self.depths.items():  # in order of depth
            for _, fielded in endings[in_hand]:
                for team in fielded:
                    teams.setdefault(team, depth)
        if len(teams) > MAX_TEAMS:
            raise too_many_teams(self.rules)
        refuse_battles(list(teams), list(teams), self.rules, self.rules)
        return Found(teams, self.active[: self.active.index(0)])

    def save(self) -> Saved:
        if not self.frontier:  # only the teams and the census are still needed
            return Saved([()], [], [], [], list(self.depths.items()), self.active, Known())
        sets = {shelves: 0 for part in (self.seen, self.frontier) for shelves in part.values()}
        index = {shelves: number for number, shelves in enumerate(sets)}
        # The last depths ask so little that reading the caches would take longer than they save.
        busy = self.active[-1] * 10 >= max(self.active)
        return Saved(
            shelves=self.shelf_sets.shelves,
            sets=[shelves.to_bytes(shelves.bit_length() // 8 + 1) for shelves in sets],
            seen=[(hand, index[shelves]) for hand, shelves in self.seen.items()],
            frontier=[(hand, index[shelves]) for hand, shelves in self.frontier.items()],
            depths=list(self.depths.items()),
            active=self.active,
            known=self.shelf_sets.known() if busy else Known(),
            ways=self.keeper.known() if busy else [],
        )

    @classmethod
    def restore(cls, rules: Rules, saved: Saved) -> "Search":
        search = cls(rules)
        sets = list(map(int.from_bytes, saved.sets))
        search.shelf_sets = ShelfSets(rules, saved.shelves)
        search.shelf_sets.recall(saved.known)
        search.keeper.recall(saved.ways)
        search.seen = {hand: sets[number] for hand, number in saved.seen}
        search.frontier = {hand: sets[number] for hand, number in saved.frontier}
        search.depths, search.active = dict(saved.depths), saved.active
        return search
