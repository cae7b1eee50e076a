"""The shop as a decision problem, in flat arrays.

A *block* is a hand with each of the shelves that it can face; every such pair is a *state*. Blocks
are in an order in which each leads only to earlier ones, and the opening block is last.

A *move* is one action of a block. Its *options* are the states where it can be taken, and its
*terms* are the blocks that it can lead to. A term's *link* maps each option to states of that
block, with their chances. Links are shared between all hands that face the same sets of shelves,
which is why tens of millions of transitions fit in a few megabytes.

A roll goes through a block of its own, whose states are the offers still kept: one move discards an
offer, and another refills the shelf.
"""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from sapsim import store
from sapsim.errors import TooLarge
from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import Offer, Shelf
from sapsim.game.team import Team

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]


class Arrays(NamedTuple):
    """What the kernels read. An array named `x_first` has one more entry than there are x."""

    state_first: Ints  # by block
    move_first: Ints  # by block
    ending_first: Ints  # by block; the blocks of a roll have none
    options: Ints  # by move: where its options begin in `option_state`
    option_count: Ints  # by move
    term_first: Ints  # by move
    target: Ints  # by term: a block
    spans: Ints  # by term: where its link begins in `entry_first`
    weights: Ints  # by term: where its link begins in `entry_weight`
    entries: Ints  # by term: where its link begins in `entry_state`
    option_state: Ints  # within the move's block
    entry_first: Ints
    entry_state: Ints  # within the term's block
    fielded_first: Ints  # by ending
    fielded: Ints  # a team
    term_chance: Floats
    entry_weight: Floats
    fielded_chance: Floats
    opening: Floats  # the chance of each state of the last block


class Stored(msgspec.Struct):
    """A graph on disk. If the shop was too large, only `unsolved` is filled in, with the reason."""

    unsolved: str = ""
    arrays: list[bytes] = []
    teams: list[Team] = []  # every found team, in the order of their notation
    hands: list[Hand | None] = []  # by block; None for a roll's
    offers: list[Offer] = []
    shelves: bytes = b""  # int16 rows of `width` offers, padded with -1
    width: int = 0
    sets: list[bytes] = []  # int32 numbers of shelves
    set_of: list[int] = []  # by block
    actions: msgspec.Raw = msgspec.Raw(b"\x90")  # a list of `Action`
    move_action: bytes = b""  # int32, by move
    ending_action: bytes = b""  # int32, by ending


def dtype_of(field: str) -> str:
    return "<f8" if Arrays.__annotations__[field] is Floats else "<i4"


class Graph:
    def __init__(self, stored: Stored) -> None:
        if stored.unsolved:
            raise TooLarge(stored.unsolved)
        self._stored = stored
        self.teams, self.hands = stored.teams, stored.hands
        self.arrays = Arrays(
            *(
                np.frombuffer(data, dtype=dtype_of(field)).copy()
                for field, data in zip(Arrays._fields, stored.arrays, strict=True)
            )
        )
        self.state_count = int(self.arrays.state_first[-1])
        self.opening_block = len(self.hands) - 1
        self.block_of = {hand: block for block, hand in enumerate(self.hands) if hand}
        self._rows = np.frombuffer(stored.shelves, dtype="<i2").reshape(-1, stored.width)
        self._offer_number = {offer: number for number, offer in enumerate(stored.offers)}
        self._indices: dict[int, dict[bytes, int]] = {}

    @classmethod
    def read(cls, path: Path) -> "Graph":
        return cls(store.read_record(path, "graph", Stored))

    @cached_property
    def team_number(self) -> dict[Team, int]:
        return {team: number for number, team in enumerate(self.teams)}

    @cached_property
    def hands_by_species(self) -> dict[tuple[str, ...], list[Hand]]:
        """A hand's pets are sorted, and so is each key."""
        hands: dict[tuple[str, ...], list[Hand]] = {}
        for hand in self.block_of:
            hands.setdefault(tuple(pet.species for pet in hand.team.pets), []).append(hand)
        return hands

    @cached_property
    def _actions(self) -> list[Action]:
        return msgspec.msgpack.decode(self._stored.actions, type=list[Action])

    def move_action(self, move: int) -> Action:
        return self._actions[int(np.frombuffer(self._stored.move_action, dtype="<i4")[move])]

    def ending_action(self, ending: int) -> Action:
        return self._actions[int(np.frombuffer(self._stored.ending_action, dtype="<i4")[ending])]

    def states(self, block: int) -> slice:
        return slice(*self.arrays.state_first[block : block + 2].tolist())

    def _numbers(self, block: int) -> Ints:
        return np.frombuffer(self._stored.sets[self._stored.set_of[block]], dtype="<i4")

    def _decoded(self, row: list[int]) -> Shelf:
        return tuple(self._stored.offers[offer] for offer in row if offer >= 0)

    def shelf(self, block: int, index: int) -> Shelf:
        return self._decoded(self._rows[self._numbers(block)[index]].tolist())

    def shelves(self, block: int) -> dict[Shelf, int]:
        """The shelves of a block, and the index of each one's state within it."""
        rows = self._rows[self._numbers(block)].tolist()
        return {self._decoded(row): index for index, row in enumerate(rows)}

    def _index(self, block: int, shelf: Shelf) -> int | None:
        """As in `shelves`. A level-up brings tens of thousands, so they stay encoded."""
        key, width = self._stored.set_of[block], self._stored.width
        if key not in self._indices:
            rows = self._rows[self._numbers(block)].view(f"V{2 * width}").ravel().tolist()
            self._indices[key] = {row: index for index, row in enumerate(rows)}
        row = [self._offer_number.get(offer, -2) for offer in shelf] + [-1] * (width - len(shelf))
        return self._indices[key].get(np.array(row, dtype="<i2").tobytes())

    def can_face(self, hand: Hand, shelf: Shelf) -> bool:
        return self._index(self.block_of[hand], shelf) is not None

    def state(self, hand: Hand, shelf: Shelf) -> int:
        block = self.block_of[hand]
        index = self._index(block, shelf)
        assert index is not None, "a shelf that the hand cannot face"
        return int(self.arrays.state_first[block]) + index
