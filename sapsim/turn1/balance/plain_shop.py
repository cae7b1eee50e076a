"""The shop under a patch and pack's plain rules, mapped once for all their variants."""

from pathlib import Path

import msgspec

from sapsim import store
from sapsim.errors import TooLarge
from sapsim.rules.model import Rules
from sapsim.turn1.strategy.graph import Stored
from sapsim.turn1.strategy.mapping import map_rules


class PlainShop(msgspec.Struct):
    rules: Rules
    graph: Stored


def map_plain_shop(rules: Rules) -> PlainShop:
    try:
        return PlainShop(rules, map_rules(rules))
    except TooLarge as error:
        return PlainShop(rules, Stored(unsolved=str(error)))


def read_plain_shop(path: Path) -> PlainShop:
    return store.read_record(path, "plain shop", PlainShop)


def write_plain_shop(path: Path, shop: PlainShop) -> None:
    store.write_records(path, "plain shop", [shop])
