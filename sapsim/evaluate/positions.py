"""A position is the part of a board that is in use, as words. A frontier is a queue of them.

Saving forgets nothing: a field that is added to the state is saved with no edit here.
"""

from typing import Annotated

from sapsim.compiler.records import (
    WORD,
    Array,
    Float,
    Long,
    Pointer,
    Record,
    address,
    offset_of,
    record,
    record_at,
    size_of,
    words_at,
    wrapped_product,
)
from sapsim.game import state
from sapsim.game.luck import SCRAMBLER, mix
from sapsim.game.state import Counts, Detail, Pet, Side, Trigger

HEADER_BYTES = offset_of(Side, "pets")
LONGEST = 2 * size_of(Side) + 8 * WORD  # bytes, of a position with both sides
BUCKETS = 1 << 16

# Faults of an evaluator, beside those of the game.
OUT_OF_MEMORY, OUT_OF_WORK = state.UNHANDLED_WORD + 1, state.UNHANDLED_WORD + 2

assert HEADER_BYTES % WORD == 0


@record
class Position(Record):
    """Its words follow it in memory."""

    length: Long  # of its words, in bytes
    digest: Long
    earlier: Pointer["Position"]  # in the same bucket
    weight: Float
    runs: Float  # of the dice that lead to it


@record
class Frontier(Record):
    start: Long  # these four are addresses
    cursor: Long  # of the first position that has not been taken
    end: Long
    limit: Long
    mask: Long  # chooses a bucket; a small one keeps a short queue within the processor's cache
    stamp: Long  # marks the buckets that are of this queue
    buckets: Annotated[Array[Long], BUCKETS]


def copy_words(target: int, source: int, length: int) -> None:
    """`length` is in bytes."""
    into, words = words_at(target), words_at(source)
    for word in range(length // WORD):
        into[word] = words[word]


def same_words(one: int, other: int, length: int) -> bool:
    ours, theirs, differences = words_at(one), words_at(other), 0
    for word in range(length // WORD):
        differences |= ours[word] ^ theirs[word]
    return differences == 0


def digest_of(place: int, length: int) -> int:
    words, even, odd = words_at(place), 0, 0
    for word in range(length // WORD):  # two chains, which the processor can work on at once
        even, odd = odd, wrapped_product(even ^ even >> 29 ^ words[word], SCRAMBLER)
    return mix(mix(0, even), odd)


def detail_bytes(side: Side) -> int:
    """Of a side's counts, and the details that follow them."""
    return size_of(Counts) + side.records * size_of(Detail) if side.detailed else 0


def save_side(side: Side, place: int) -> int:
    """Write a side's words at an address. Returns the address after them."""
    pets, waiting = HEADER_BYTES + side.records * size_of(Pet), side.waiting * size_of(Trigger)
    copy_words(place, address(side), pets)
    copy_words(place + pets, address(side.triggers[0]), waiting)
    copy_words(place + pets + waiting, address(side.counts), detail_bytes(side))
    return place + pets + waiting + detail_bytes(side)


def load_side(side: Side, place: int) -> int:
    """The reverse of `save_side`."""
    saved = record_at(Side, place)
    pets, waiting = HEADER_BYTES + saved.records * size_of(Pet), saved.waiting * size_of(Trigger)
    copy_words(address(side), place, pets)
    copy_words(address(side.triggers[0]), place + pets, waiting)
    copy_words(address(side.counts), place + pets + waiting, detail_bytes(side))
    return place + pets + waiting + detail_bytes(side)


def restart(frontier: Frontier) -> None:
    frontier.cursor = frontier.end = frontier.start
    frontier.stamp = frontier.stamp + 1 & 0x7FFFFFFF
    if frontier.stamp == 0:
        for bucket in range(BUCKETS):
            frontier.buckets[bucket] = -1


def words_of(position: Position) -> int:
    return address(position) + size_of(Position)


def next_words(frontier: Frontier) -> int:
    """Where to write the words of a position that is to be added."""
    return frontier.end + size_of(Position)


def add(frontier: Frontier, end: int, weight: float, runs: float) -> Position:
    """Add the position whose words end at `end`, or merge it into an equal one that still waits.

    Returns it, or none if there is no room for another.
    """
    words = next_words(frontier)
    digest = digest_of(words, end - words)
    bucket = frontier.buckets[digest & frontier.mask]
    first = frontier.start + (bucket & 0xFFFFFFFF) if bucket >> 32 == frontier.stamp else 0
    other = record_at(Position, first)
    while address(other) >= frontier.cursor:
        if other.digest == digest and other.length == end - words:
            if same_words(words_of(other), words, other.length):
                other.weight += weight
                other.runs += runs
                return other
        other = other.earlier
    if end + size_of(Position) + LONGEST > frontier.limit:
        return record_at(Position, 0)
    new = record_at(Position, frontier.end)
    new.length, new.digest, new.earlier = end - words, digest, record_at(Position, first)
    new.weight, new.runs = weight, runs
    frontier.buckets[digest & frontier.mask] = frontier.stamp << 32 | frontier.end - frontier.start
    frontier.end = end
    return new


def is_empty(frontier: Frontier) -> bool:
    return frontier.cursor == frontier.end


def take(frontier: Frontier) -> Position:
    position = record_at(Position, frontier.cursor)
    frontier.cursor = words_of(position) + position.length
    return position
