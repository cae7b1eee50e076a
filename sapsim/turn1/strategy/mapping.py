"""Build the `graph` of a rule set from the shop's own actions, with their true chances."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from sapsim.errors import TooLarge
from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import FORGET_PRICED, Change
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.turn1.shop.fielding import all_endings
from sapsim.turn1.shop.search import Search
from sapsim.turn1.shop.shelf_sets import Chances, members
from sapsim.turn1.strategy.graph import Arrays, Ints, Stored, dtype_of

MAX_STATES = 60_000_000  # at about 45 bytes each while solving
MAX_ENTRIES = 150_000_000

Rows = Iterable[tuple[int, Chances]]  # for each option: its shelf, and where that can lead
Name = tuple[Hand, bool]  # a block: the hand, and whether this is the block of its roll


class _Link(NamedTuple):
    options: int
    option_count: int
    spans: int
    weights: int
    leads_to: Ints  # shelves, by their numbers in the `ShelfSets`


class _Term(NamedTuple):
    target: Name
    chance: float
    link: _Link
    entries: int


class _Pool:
    """An array that is put together from pieces."""

    def __init__(self) -> None:
        self.pieces: list[Any] = []
        self.size = 0

    def add(self, piece: Any) -> int:
        self.pieces.append(piece)
        self.size += len(piece)
        return self.size - len(piece)


class _Mapper:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.search = Search(rules, prune=False)
        while self.search.frontier or not self.search.active:
            self.search.deepen()
            self.check_size(sum(self.search.active), MAX_STATES, "shop positions")
        self.shelf_sets = self.search.shelf_sets
        self.sets: dict[int, int] = {}  # each different set of shelves, numbered
        self.members: list[Ints] = []
        self.set_of: dict[Name, int] = {}
        self.moves: dict[Name, list[tuple[Action, list[_Term]]]] = {}
        self.pools = {
            name: _Pool() for name in ("option_state", "entry_first", "entry_state", "entry_weight")
        }
        self._links: dict[tuple[int, object], _Link] = {}
        self._entries: dict[tuple[int, int], int] = {}

    def check_size(self, size: int, limit: int, what: str) -> None:
        if size > limit:
            raise TooLarge(f"{self.rules.name} has more than {limit:,} {what}, the solver's limit")

    def add_block(self, name: Name, shelves: int) -> None:
        if shelves not in self.sets:
            self.sets[shelves] = len(self.sets)
            self.members.append(np.array(members(shelves), dtype=np.int32))
        self.set_of[name], self.moves[name] = self.sets[shelves], []

    def _link(self, source: int, kind: object, rows: Callable[[], Rows]) -> _Link:
        if (source, kind) not in self._links:
            shelves, results = zip(*rows(), strict=True)
            weights = chain.from_iterable(map(dict.values, results))
            self._links[source, kind] = _Link(
                self.pools["option_state"].add(np.searchsorted(self.members[source], shelves)),
                len(shelves),
                self.pools["entry_first"].add(_firsts(map(len, results))),
                self.pools["entry_weight"].add(np.fromiter(weights, dtype=float)),
                np.fromiter(chain.from_iterable(results), dtype=np.int32),
            )
        return self._links[source, kind]

    def _term(
        self, name: Name, target: Name, chance: float, kind: object, rows: Callable[[], Rows]
    ) -> _Term:
        link, there = self._link(self.set_of[name], kind, rows), self.set_of[target]
        if (link.spans, there) not in self._entries:
            states = np.searchsorted(self.members[there], link.leads_to).astype(np.int32)
            self._entries[link.spans, there] = self.pools["entry_state"].add(states)
            self.check_size(self.pools["entry_state"].size, MAX_ENTRIES, "different transitions")
        return _Term(target, chance, link, self._entries[link.spans, there])

    def _changing(
        self, hand: Hand, target: Name, chance: Fraction | float, changes: tuple[Change, ...]
    ) -> _Term:
        def rows() -> Rows:
            return self.shelf_sets.after(self.search.seen[hand], changes).items()

        return self._term((hand, False), target, float(chance), changes, rows)

    def add_moves(self, hand: Hand) -> None:
        search, moves = self.search, self.moves[hand, False]
        for action, results in search.keeper.options(
            hand, self.shelf_sets.offers(search.seen[hand])
        ):
            if all(after == hand for after, _, _ in results):
                continue  # such as a free perk for a pet that has it: it only wastes the offer
            terms = [
                self._changing(hand, (after, False), chance, search.budget.felt(after, changes))
                for after, changes, chance in results
            ]
            moves.append((action, terms))
        if rolled := search.keeper.rolled(hand):
            self._add_roll(hand, rolled)

    def _add_roll(self, hand: Hand, rolled: Hand) -> None:
        shelf_sets, name = self.shelf_sets, (hand, True)
        broke = self.search.budget.is_broke(rolled)
        changes = (FORGET_PRICED,) if broke else ()
        kept = shelf_sets.thinned(shelf_sets.image(self.search.seen[hand], changes))
        self.add_block(name, kept)
        self.moves[hand, False].append((Action("roll"), [self._changing(hand, name, 1, changes)]))

        def refills() -> Rows:
            return (
                (s, {s: 1.0} if broke else shelf_sets.refills(s)) for s in shelf_sets.keepable(kept)
            )

        def discards() -> Rows:  # smallest first, so that each finds its results already valued
            by_size = sorted(members(kept), key=lambda shelf: len(shelf_sets.shelves[shelf]))
            return ((s, {fewer: 1.0}) for s in by_size for fewer in shelf_sets.discards(s))

        refill = self._term(name, (rolled, False), 1, ("refill", broke), refills)
        self.moves[name].append((Action("refill"), [refill]))
        if kept > 1:  # more than the empty shelf
            self.moves[name].append(
                (Action("discard"), [self._term(name, name, 1, "discard", discards)])
            )

    def order(self) -> list[Name]:
        after = {
            name: [
                term.target
                for _, terms in moves
                for term in terms
                if not (name[1] and term.target == name)
            ]
            for name, moves in self.moves.items()
        }
        try:
            return list(TopologicalSorter(after).static_order())
        except CycleError as error:
            team = error.args[1][0][0].team
            raise TooLarge(
                f"{self.rules.name}: free actions can lead from '{team}' back to itself"
            ) from None


def _firsts(sizes: Iterable[int]) -> Any:
    return np.cumsum([0, *sizes])


def _packed(values: Sequence[int], dtype: str = "<i4") -> bytes:
    return np.asarray(values, dtype=dtype).tobytes()


def _all_packed(**arrays: Any) -> dict[str, bytes]:
    return {field: _packed(values, dtype_of(field)) for field, values in arrays.items()}


def with_endings(
    stored: Stored, arrays: dict[str, bytes], moves: list[Action], rules: Rules
) -> Stored:
    """Finish a graph: add each hand's ways to end the turn, and the teams that they field.

    `arrays` are the packed arrays by name, and `moves` is the action of each move.
    """
    in_hand = dict.fromkeys(hand.team for hand in stored.hands if hand)
    ends = all_endings(in_hand, rules)
    teams: list[Team] = sorted(
        {t for ways in ends.values() for _, can in ways for t in can}, key=str
    )
    team_number = {team: index for index, team in enumerate(teams)}
    by_block = [ends[hand.team] if hand else [] for hand in stored.hands]
    endings = [ending for ways in by_block for ending in ways]
    arrays = arrays | _all_packed(
        ending_first=_firsts(map(len, by_block)),
        fielded_first=_firsts(len(fielded) for _, fielded in endings),
        fielded=[team_number[team] for _, fielded in endings for team in fielded],
        fielded_chance=[float(p) for _, fielded in endings for p in fielded.values()],
    )
    different = dict.fromkeys([*moves, *(action for action, _ in endings)])
    actions = {action: index for index, action in enumerate(different)}
    return replace(
        stored,
        arrays=[arrays[field] for field in Arrays._fields],
        teams=teams,
        actions=msgspec.Raw(msgspec.msgpack.encode(list(actions))),
        move_action=_packed([actions[action] for action in moves]),
        ending_action=_packed([actions[action] for action, _ in endings]),
    )


def map_rules(rules: Rules) -> Stored:
    """Raises `TooLarge` if the shop is past the solver's limits."""
    mapper = _Mapper(rules)
    for hand, faced in mapper.search.seen.items():
        mapper.add_block((hand, False), faced)
    for hand in mapper.search.seen:
        mapper.add_moves(hand)
    names = mapper.order()
    number = {name: block for block, name in enumerate(names)}
    sizes = [len(mapper.members[mapper.set_of[name]]) for name in names]
    mapper.check_size(sum(sizes), MAX_STATES, "shop positions")

    moves = [move for name in names for move in mapper.moves[name]]
    terms = [term for _, its_terms in moves for term in its_terms]
    opening = mapper.shelf_sets.opening()
    arrays = _all_packed(
        state_first=_firsts(sizes),
        move_first=_firsts(len(mapper.moves[name]) for name in names),
        options=[its_terms[0].link.options for _, its_terms in moves],
        option_count=[its_terms[0].link.option_count for _, its_terms in moves],
        term_first=_firsts(len(its_terms) for _, its_terms in moves),
        target=[number[term.target] for term in terms],
        spans=[term.link.spans for term in terms],
        weights=[term.link.weights for term in terms],
        entries=[term.entries for term in terms],
        term_chance=[term.chance for term in terms],
        opening=[opening[shelf] for shelf in sorted(opening)],
        **{name: np.concatenate(pool.pieces or [[]]) for name, pool in mapper.pools.items()},
    )

    shelves = mapper.shelf_sets.shelves
    offers = {offer: index for index, offer in enumerate(sorted({o for s in shelves for o in s}))}
    width = max(map(len, shelves))
    rows = [offers[s[slot]] if slot < len(s) else -1 for s in shelves for slot in range(width)]
    stored = Stored(
        hands=[None if roll else hand for hand, roll in names],
        offers=list(offers),
        shelves=_packed(rows, "<i2"),
        width=width,
        sets=[numbers.astype("<i4").tobytes() for numbers in mapper.members],
        set_of=[mapper.set_of[name] for name in names],
    )
    return with_endings(stored, arrays, [action for action, _ in moves], rules)
