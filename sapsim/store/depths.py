"""What can be read from a depth of the shop search without loading the search's code."""

import msgspec

from sapsim.store.files import read_bytes, write_bytes
from sapsim.store.records import read_record
from sapsim.store.tree import Tree


class _Depth(msgspec.Struct):
    active: list[int]


def new_positions(tree: Tree, depth: int) -> list[int]:
    """The number at each depth up to this one. It ends in 0 once the search has ended."""
    return read_record(tree.depth(depth), "shops", _Depth).active


def pass_on_if_ended(tree: Tree, depth: int) -> bool:
    """If the search ended before this depth, copy the last depth's file."""
    ended = depth > 0 and new_positions(tree, depth - 1)[-1] == 0
    if ended:
        write_bytes(tree.depth(depth), read_bytes(tree.depth(depth - 1)))
    return ended
