"""A formula is a whole number that is worked out in battle, such as `1 + attack / 10`.

It is written like a Python expression, and read here into a checked tree of plain tuples.
"""

import ast
import operator
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sapsim.errors import SapsimError, unknown
from sapsim.rules import vocabulary as words

MAX_LENGTH = 300  # characters
MAX_DEPTH = 12
MAX_SIDES = 200  # of the die in `random`
MAX_VALUE = 9999  # no part of a formula goes past this, either way


class Node(NamedTuple):
    """`what` is an operator, a function, or one of: number, name, constant, pet, team, in."""

    what: str
    parts: tuple["Node", ...] = ()
    word: str = ""  # a measure, a name or a pool
    whose: str = ""  # the pet that is measured, or the group that is gone through
    number: int = 0


OPERATORS: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda a, b: a // b if b else 0,
    "remainder": lambda a, b: a % b if b else 0,
    "min": min,
    "max": max,
    "equal": operator.eq,
    "unequal": operator.ne,
    "below": operator.lt,
    "at_most": operator.le,
    "above": operator.gt,
    "at_least": operator.ge,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "not": operator.not_,
    "if": lambda test, a, b: a if test else b,
}
_SYMBOLS: dict[type, str] = {
    **{ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"},
    **{ast.Mod: "remainder", ast.Eq: "equal", ast.NotEq: "unequal", ast.Lt: "below"},
    **{ast.LtE: "at_most", ast.Gt: "above", ast.GtE: "at_least", ast.And: "and", ast.Or: "or"},
}
_FUNCTIONS = ("min", "max", "random", "size", *words.FOLDS)


def _measure(name: str, whose: str, looping: bool) -> Node:
    pets = [pet for pet in words.FORMULA_PETS if looping or pet != "pet"]
    if whose not in pets:
        raise unknown("pet of a formula", whose, pets)
    if name not in words.PET_MEASURES:
        raise unknown("measure", name, words.PET_MEASURES)
    return Node("pet", word=name, whose=whose)


def _name(name: str) -> Node:
    if name in words.CONSTANTS:
        return Node("constant", word=name)
    if name in words.TEAM_MEASURES:
        return Node("team", word=name)
    if name not in words.PET_MEASURES:
        raise unknown(
            "measure", name, [*words.CONSTANTS, *words.TEAM_MEASURES, *words.PET_MEASURES]
        )
    return Node("pet", word=name, whose="self")


def _call(name: str, given: list[ast.expr], looping: bool, depth: int) -> Node:
    if name not in _FUNCTIONS:
        raise unknown("function", name, _FUNCTIONS)
    if name == "size":
        match given:
            case [ast.Constant(str(pool))]:
                return Node(name, word=pool)
        raise SapsimError('write it like size("tier-3")')
    if name not in words.FOLDS:
        wanted = 1 if name == "random" else 2
        if len(given) != wanted:
            raise SapsimError(f"{name}() takes {wanted} value{'s' * (wanted > 1)}")
        parts = tuple(_read(part, looping, depth) for part in given)
        if name == "random" and any(folded(parts[0], n, 0).number > MAX_SIDES for n in (1, 2, 3)):
            raise SapsimError(f"the limit for random() is {MAX_SIDES}")
        return Node(name, parts)
    if looping:
        raise SapsimError(f"{name}() cannot stand inside another function of a group")
    if not (1 if name == "count" else 2) <= len(given) <= 2:
        raise SapsimError(f"write it like {name}(friends, pet.level)")
    if (group := ast.unparse(given[0])) not in words.FORMULA_GROUPS:
        raise unknown("group", group, words.FORMULA_GROUPS)
    value = _read(given[1], True, depth) if len(given) == 2 else Node("number", number=1)
    return Node(name, (value,), whose=group)


def _read(tree: ast.expr, looping: bool, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise SapsimError(f"the limit is {MAX_DEPTH} levels of nesting")

    def node(what: str, *parts: ast.expr) -> Node:
        return Node(what, tuple(_read(part, looping, depth + 1) for part in parts))

    match tree:
        case ast.Constant(int(number)) if number <= MAX_VALUE:
            return Node("number", number=int(number))
        case ast.Constant(str(name)):
            return Node("name", word=name)
        case ast.Name(name):
            return _name(name)
        case ast.Attribute(ast.Name(whose), name):
            return _measure(name, whose, looping)
        case ast.UnaryOp(ast.Not(), part):
            return node("not", part)
        case ast.UnaryOp(ast.USub(), part):
            return node("subtract", ast.Constant(0), part)
        case ast.BinOp(left, symbol, right) if type(symbol) in _SYMBOLS:
            return node(_SYMBOLS[type(symbol)], left, right)
        case ast.BoolOp(joint, [*early, last]):
            first = early[0] if len(early) == 1 else ast.BoolOp(joint, early)
            return node(_SYMBOLS[type(joint)], first, last)
        case ast.Compare(left, [ast.In()], [ast.Constant(str(pool))]):
            return node("in", left)._replace(word=pool)
        case ast.Compare(left, [test], [right]) if type(test) in _SYMBOLS:
            return node(_SYMBOLS[type(test)], left, right)
        case ast.IfExp(question, yes, no):
            return node("if", question, yes, no)
        case ast.Call(ast.Name(name), given, []):
            return _call(name, given, looping, depth + 1)
    raise SapsimError(
        f"cannot use '{ast.unparse(tree)}'. A formula has whole numbers up to {MAX_VALUE}, "
        "measures, + - * / %, one comparison at a time, and, or, not, and 'A if B else C'."
    )


@lru_cache(maxsize=4096)
def parse(text: str, checked: bool = False) -> Node:
    """A `checked` text is joined from formulas that were each within the limits."""
    if len(text) > MAX_LENGTH and not checked:
        raise SapsimError(f"the limit for a formula is {MAX_LENGTH} characters")
    try:
        tree = ast.parse(" ".join(text.split()), mode="eval")
    except (SyntaxError, ValueError):
        raise SapsimError(
            f"expected a whole number, or a formula like 'attack / 2', but found {text!r}"
        ) from None
    return _read(tree.body, False, -MAX_DEPTH if checked else 0)


def walk(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts:
        yield from walk(part)


@lru_cache(maxsize=4096)
def _measures(text: str) -> frozenset[str]:
    nodes = list(walk(parse(text)))
    groups = frozenset(n.whose for n in nodes).intersection(words.SHOP_WORDS)
    return groups | {n.word for n in nodes if n.what in ("constant", "pet", "team")}


def measures(*texts: str) -> frozenset[str]:
    """All that some formulas read, and any group of offers that they go through."""
    return frozenset[str]().union(*map(_measures, texts))


@lru_cache(maxsize=4096)
def reads_target(text: str, checked: bool = False) -> bool:
    return any(node.whose == "target" for node in walk(parse(text, checked)))


def shop_tier(turn: int) -> int:
    return min((turn + 1) // 2, 6)


@lru_cache(maxsize=16384)
def folded(node: Node, level: int, turn: int) -> Node:
    """A formula with all worked out that is known before the battle. Turn 0 is not known."""
    if node.what == "constant":
        if not turn and node.word != "level":
            return Node("team", word=node.word)
        known = {"level": level, "turn": turn, "shop_tier": shop_tier(turn)}
        return Node("number", number=known[node.word])
    parts = tuple(folded(part, level, turn) for part in node.parts)
    if node.what in OPERATORS and all(part.what == "number" for part in parts):
        value = int(OPERATORS[node.what](*(part.number for part in parts)))
        return Node("number", number=max(-MAX_VALUE, min(value, MAX_VALUE)))
    return node._replace(parts=parts)


def constant(value: int | str, level: int, turn: int) -> int | None:
    """The value of a number or a formula, if it is known before the battle."""
    if isinstance(value, int):
        return value
    node = folded(parse(value), level, turn)
    return node.number if node.what == "number" else None
