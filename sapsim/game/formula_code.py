"""Turn a formula into the operations that `formulas.value_of` carries out."""

from collections.abc import Callable, Iterator
from functools import cache

from sapsim.game import codes
from sapsim.rules import vocabulary as words
from sapsim.rules.formulas import Node

Operation = tuple[int, int, int]


@cache
def code_of(prefix: str, name: str) -> int:
    """The number that `codes` has for a word."""
    code: int = getattr(codes, prefix + name.upper())
    return code


def operations(
    node: Node,
    name_number: Callable[[str], int],
    name_pool: Callable[[str], tuple[int, int, bool]],
    each: int = codes.EACH,
) -> Iterator[Operation]:
    """`name_pool` gives where the names of a pool's members are listed, and how many they are.

    It also says whether only those count that are in the pack of the formula's owner.
    """
    each = codes.EACH_OFFER if node.whose in words.SHOP_WORDS else each
    parts = [one for part in node.parts for one in operations(part, name_number, name_pool, each)]
    if node.what in words.FOLDS:
        yield codes.OP_NUMBER, 0, 0
    yield from parts
    if node.what in ("number", "name"):
        yield codes.OP_NUMBER, name_number(node.word) if node.word else node.number, 0
    elif node.what == "pet":
        whose = each if node.whose == "pet" else code_of("", node.whose)
        yield codes.OP_PET, code_of("OF_", node.word), whose
    elif node.what == "team":
        yield codes.OP_TEAM, code_of("OF_", node.word), 0
    elif node.what == "size":
        first, size, of_pack = name_pool(node.word)
        yield (codes.OP_SIZE_IN_PACK, first, size) if of_pack else (codes.OP_NUMBER, size, 0)
    elif node.what == "in":
        first, size, of_pack = name_pool(node.word)
        yield codes.OP_IN_PACK if of_pack else codes.OP_IN, first, size
    elif node.what in words.FOLDS:
        group = code_of("", words.FORMULA_GROUPS[node.whose])
        yield code_of("OP_", node.what), group, 3 * len(parts)
    else:
        yield code_of("OP_", node.what), 0, 0
