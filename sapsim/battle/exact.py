"""The exact odds of one pair of teams, as fractions and with no wait for the compiler."""

from fractions import Fraction
from typing import Any, NamedTuple

from sapsim.battle import crowds, sides
from sapsim.battle import memory as mem
from sapsim.battle.classes import keys_of
from sapsim.battle.memory import Key
from sapsim.battle.veiling import veiled_table
from sapsim.engine import layout as at
from sapsim.engine.hooks import Board
from sapsim.engine.tables import Table, table_for
from sapsim.errors import endless
from sapsim.game.team import Team
from sapsim.rules.lineage import refuse_battles
from sapsim.rules.model import Rules

# Events that the interpreter may fire (a few seconds' worth) before the kernel takes over.
INTERPRETER_BUDGET = 150_000


class Odds(NamedTuple):
    """Fractions, unless the battle was too large for the interpreter."""

    win: Fraction | float
    draw: Fraction | float
    loss: Fraction | float
    outcomes: int  # runs of the die, as the engine branches


def fresh_memory(bits: int, one: Fraction | float, budget: int = 1 << 62) -> Any:
    """A memory for the interpreter, whose weights are of the same type as `one`."""
    header, size = mem.plan(bits)
    m: Any = Board(size=size)
    for cell, content in header.items():
        m[cell] = content
    m[mem.WORK_LIMIT] = budget
    m[mem.ONE] = m[mem.UNIT_MOVE + mem.MOVE_SIZE + mem.RUNS] = one
    return m


def record_of(m: Any, key: Key) -> int:
    m[mem.KEY : mem.KEY + mem.KEY_SIZE] = key
    return sides.intern_side(m)


def interpret(
    table: Table, a: Key, b: Key, what: str, budget: int = INTERPRETER_BUDGET
) -> Odds | None:
    """The odds of two sides' keys, or None if that takes more than `budget` events."""
    for bits in (9, 13, 16):
        m = fresh_memory(bits, Fraction(1), budget)
        result = crowds.fight_pair(m, m, veiled_table(table), record_of(m, a), record_of(m, b))
        if m[at.FAULT] == at.FINE:
            win, loss, total, runs = m[result : result + mem.VALUE_SIZE]
            return Odds(win / total, (total - win - loss) / total, loss / total, int(runs))
        if m[at.FAULT] in (at.CROWDED, at.ENDLESS):
            raise endless(what)
        if m[at.FAULT] == at.OUT_OF_WORK:
            break
    return None


def exact_odds(first: Team, second: Team, rules: Rules, second_rules: Rules | None = None) -> Odds:
    """The odds for `first`. `second_rules` is the second team's pack, if it is another one."""
    packs = (rules,) if second_rules in (None, rules) else (rules, second_rules)
    refuse_battles([first], [second], packs[0], packs[-1])
    table = table_for(*packs)
    (a,), (b,) = keys_of([first], table), keys_of([second], table, len(packs) - 1)
    what = f"the battle of '{first}' and '{second}'"
    odds = interpret(table, a, b, what)
    if odds is None:
        from sapsim.evaluate.mixes import fight_classes

        ((_, _, tile),) = fight_classes(table, {a: first}, {b: second})
        win, loss = tile.chances()[:, 0, 0].tolist()
        odds = Odds(win, max(1 - win - loss, 0.0), loss, int(tile.runs[0, 0]))
    return odds
