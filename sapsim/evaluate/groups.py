"""Put many pairs of teams into a few groups, each of which shares a table.

Writing a table takes as long as thousands of battles, so one holds as many teams and packs as fit.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim.errors import SapsimError
from sapsim.evaluate.matchup import (
    Matchup,
    has_unusual_perk,
    matchup_of,
    with_strengths,
)
from sapsim.formats.pairs import Pairs
from sapsim.game.encoding import Codebook, codebook_for
from sapsim.game.needs import CROSSES, DETAILED, DRAWS_BY_PACK
from sapsim.game.refusals import has_limits, refuse_battles, refuse_turn
from sapsim.game.team import Team, entries_of
from sapsim.rules.crossing import crosses, draws_by_pack, with_crossings
from sapsim.rules.model import Rules
from sapsim.rules.reach import cut_down, led_to
from sapsim.rules.whole_runs import Entry

Indices = NDArray[np.int64]


class Group(NamedTuple):
    book: Codebook
    members: Indices  # of its pairs
    packs: tuple[dict[int, int], dict[int, int]]  # for each seat: each team's pack in the book


def matchup_at(pairs: Pairs, index: int) -> Matchup:
    first, second, turn = pairs.first[index], pairs.second[index], int(pairs.turn[index])
    teams, packs = pairs.teams, pairs.packs
    return matchup_of(teams[first], teams[second], packs[first], packs[second], turn)


def _group(pairs: Pairs, members: Indices, packs: list[Rules], pack_of: Indices) -> Group:
    """Refused if any of its firsts cannot meet any of its seconds, or if the table is too small."""
    turn = int(pairs.turn[members[0]])
    seats = [np.unique(teams[members]).tolist() for teams in (pairs.first, pairs.second)]
    by_pack: dict[int, tuple[list[Team], list[Team]]] = {}
    for seat, numbers in enumerate(seats):
        for number in numbers:
            by_pack.setdefault(pack_of[number], ([], []))[seat].append(pairs.teams[number])
    cuts = []
    for pack, (firsts, seconds) in by_pack.items():
        teams = firsts + seconds
        cuts.append(with_strengths(cut_down(packs[pack], entries_of(teams), turn), teams))
        refuse_turn(turn, teams, cuts[-1])
    if any(map(has_limits, cuts)):
        for ours, (firsts, _) in zip(cuts, by_pack.values(), strict=True):
            for theirs, (_, seconds) in zip(cuts, by_pack.values(), strict=True):
                refuse_battles(firsts, seconds, ours, theirs)
    book = codebook_for(*with_crossings(cuts, [packs[pack] for pack in by_pack]))
    in_book = {pack: book.packs.index(cut) for pack, cut in zip(by_pack, cuts, strict=True)}
    first, second = ({number: in_book[pack_of[number]] for number in seat} for seat in seats)
    return Group(book, members, (first, second))


def _alone(pairs: Pairs, members: Indices) -> Group:
    (index,) = members
    try:
        book = matchup_at(pairs, index).book
    except SapsimError as error:
        raise SapsimError(f"pairs[{index}]: {error}") from None
    return Group(
        book, members, ({pairs.first[index]: 0}, {pairs.second[index]: len(book.packs) - 1})
    )


def _halves(pairs: Pairs, members: Indices, pack_of: Indices) -> list[Indices]:
    """By the packs of the seat that has more of them, or else in order."""
    seats = (pack_of[teams[members]] for teams in (pairs.first, pairs.second))
    packs = max(seats, key=lambda packs: len(np.unique(packs)))
    if len(different := np.unique(packs)) == 1:
        return np.array_split(members, 2)
    early = packs < different[len(different) // 2]
    return [members[early], members[~early]]


def groups_of(pairs: Pairs, members: Indices) -> Iterator[Group]:
    """The pairs with these indices. There is one group for each turn, as a rule.

    Halving a refused group finds the pair at fault, or parts teams that were never meant to meet.
    """
    numbers: dict[Rules, int] = {}
    pack_of = np.array([numbers.setdefault(rules, len(numbers)) for rules in pairs.packs])
    turns = pairs.turn[members]
    waiting = [members[turns == turn] for turn in np.unique(turns)[::-1]]
    while waiting:
        if len(part := waiting.pop()) == 1:
            yield _alone(pairs, part)
            continue
        try:
            yield _group(pairs, part, list(numbers), pack_of)
        except SapsimError:
            waiting += reversed(_halves(pairs, part, pack_of))


class Needs:
    """What the table of one team of a pack alone would turn on. See `game.needs`."""

    def __init__(self, book: Codebook, pack: int, whole: Rules) -> None:
        rules, self._of_entry, leads = book.packs[pack], dict[Entry, int](), {}
        for section in ("pets", "perks", "toys"):
            for name, data in getattr(rules, section).items():
                own = book.needs[book.kind(section, name, pack)]
                own |= CROSSES * crosses(data, rules) | DRAWS_BY_PACK * draws_by_pack(data, whole)
                self._of_entry[section, name] = own
                if others := {*led_to(section, name, rules)} - {(section, name)}:
                    leads[section, name] = others
        before = None
        while before != self._of_entry:
            before = dict(self._of_entry)
            for entry, others in leads.items():
                self._of_entry[entry] |= self._joined(others)

    def _joined(self, entries: Iterable[Entry]) -> int:
        return reduce(or_, (self._of_entry[entry] for entry in entries if entry[1]), 0)

    def of(self, team: Team) -> int:
        return self._joined(entries_of([team])) | DETAILED * has_unusual_perk(team)
