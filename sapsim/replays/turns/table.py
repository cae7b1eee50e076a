"""Judge the turns of some games, and count the offers that they show."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

import polars as pl

from sapsim.game.shop.offers import tier_on
from sapsim.replays import schema
from sapsim.replays.games import SPECIAL_RULES, Game
from sapsim.replays.packs import pack_rules
from sapsim.replays.turns.judge import EXPLAINED, UNJUDGED, Verdict, judge_for
from sapsim.replays.turns.records import RecordedTurn, offers_of
from sapsim.rules.ids import ids
from sapsim.rules.model import MAX_COUNT
from sapsim.rules.patches import pack_names
from sapsim.rules.whole_runs import tier_foods, tier_pets

WACKY = "wacky"  # in place of the pack of a game with special rules
_TURN_COLUMNS = {
    **{"file": str, "patch": str, "pack": str, "turn": int, "verdict": str},
    **{"cause": str, "item": str, "tries": int, "by_seeds": bool, "content": int},
}
_OFFER_COLUMNS = {
    **{"content": int, "pack": str, "kind": str, "item": str},
    **{"seen": int, "expected": float, "variance": float},
}

# The offers that were seen, by patch, pack, the shop's tier, and `pet` or `food`.
Shelves = dict[tuple[str, str, int, str], Counter[str]]


@cache
def _built_in_packs(patch: str) -> list[str]:
    return pack_names(patch)


def _count(
    shelves: Shelves, turn: RecordedTurn, pack: str, items: list[schema.Item], board: schema.Board
) -> None:
    foods = {item.id.serial for item in board.shop_foods or ()}
    for item in items if pack in _built_in_packs(turn.patch) else ():
        kind, names = ("food", ids().foods) if item.id.serial in foods else ("pet", ids().pets)
        shelf = turn.patch, pack, tier_on(turn.end.turn), kind
        shelves.setdefault(shelf, Counter())[names[item.number]] += 1


def _judge(turn: RecordedTurn, pack: str, shelves: Shelves) -> Verdict:
    """The offers that the turn shows are added to `shelves`."""
    verdict = (judge := judge_for(turn.patch)).judge(turn)
    if verdict.verdict != UNJUDGED and turn.start and turn.end.turn == 1:
        _count(shelves, turn, pack, offers_of(turn.start), turn.start)
    if verdict.verdict == EXPLAINED:
        _count(shelves, turn, pack, judge.blind_offers(turn), turn.end)
    return verdict


def _offer_rows(shelves: Shelves) -> Iterator[tuple[Any, ...]]:
    """We take all that a shop can offer to be equally likely."""
    for (patch, pack, tier, kind), seen in shelves.items():
        tiers = (tier_foods if kind == "food" else tier_pets)(pack_rules(patch, pack))
        sold = {name for names in tiers[:tier] for name in names}
        for name in sorted(sold | seen.keys()):
            chance = (name in sold) / max(len(sold), 1)
            expected = seen.total() * chance
            yield pack, kind, name, seen[name], expected, expected * (1 - chance)


class TurnTables:
    def __init__(self) -> None:
        self._rows: list[tuple[Any, ...]] = []
        self._games: dict[int, pl.DataFrame] = {}

    def add(self, game: Game) -> None:
        shelves: Shelves = {}
        for turn in game.turns:
            pack = WACKY if game.skipped == SPECIAL_RULES else ids().packs.get(turn.end.pack, "")
            verdict = (
                Verdict(UNJUDGED, game.skipped) if game.skipped else _judge(turn, pack, shelves)
            )
            number = max(min(turn.end.turn, MAX_COUNT), 0)
            self._rows.append((game.file, turn.patch, pack, number, *verdict, game.content))
        rows = ((game.content, *row) for row in _offer_rows(shelves))
        table = pl.DataFrame(rows, _OFFER_COLUMNS, orient="row")
        self._games[game.content] = table.group_by(
            "content", "pack", "kind", "item", maintain_order=True
        ).sum()

    def turns(self) -> pl.DataFrame:
        return pl.DataFrame(self._rows, _TURN_COLUMNS, orient="row")

    def offers(self) -> pl.DataFrame:
        """Of each game, which is named by its file's `content`."""
        return pl.concat([pl.DataFrame(schema=_OFFER_COLUMNS), *self._games.values()])
