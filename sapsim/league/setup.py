"""What stays the same through a league: the packs that it plays, and any teams that it is given."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from sapsim.agent.network import SHIPPED
from sapsim.arena import arrays
from sapsim.arena.hosting import Teams
from sapsim.arena.pools import pool_of, sold_in
from sapsim.errors import SapsimError
from sapsim.formats.field import read_field
from sapsim.game.run.book import ByTier, RunBook
from sapsim.game.run.state import Squad
from sapsim.league.work import RANDOM, SCRATCH, SHIPPED_START
from sapsim.rules.listed_packs import OWN_LISTS
from sapsim.rules.model import FOOD_TIERS, MAX_TIER, Rules
from sapsim.rules.whole_runs import by_tier

RANDOM_PETS, RANDOM_FOODS = 10, 3  # of each tier, as in the game's weekly packs


class Pack(msgspec.Struct):
    """A random one lists all that it is drawn from."""

    name: str
    share: float
    pets: list[tuple[str, ...]]
    foods: list[tuple[str, ...]]
    is_random: bool = False

    def shop(self, rng: np.random.Generator) -> tuple[ByTier, ByTier]:
        def drawn(tiers: ByTier, count: int) -> ByTier:
            return [rng.permutation(np.array(tier, object))[:count].tolist() for tier in tiers]

        if not self.is_random:
            return self.pets, self.foods
        return drawn(self.pets, RANDOM_PETS), drawn(self.foods, RANDOM_FOODS)


class Setup(msgspec.Struct):
    packs: list[Pack]
    sold: list[tuple[str, tuple[str, ...]]]  # `Teams.packs`: these, and then those of the guests
    guest_turns: bytes = b""
    guest_squads: bytes = b""
    guest_weights: bytes = b""

    def guests(self) -> Teams:
        squads, weights = arrays.from_bytes(Squad, self.guest_squads), self.guest_weights
        turns = np.frombuffer(self.guest_turns, np.int64)
        return Teams(turns, squads, tuple(self.sold), np.frombuffer(weights, np.int64))


def _pack(name: str, share: float, rules: Rules) -> Pack:
    if name == RANDOM:
        pools: Any = rules.pools | rules.wide_pools
        pets = [pools[f"tier-{tier}"] for tier in range(1, MAX_TIER + 1)]
        return Pack(OWN_LISTS[0], share, pets, [pools[pool] for pool in FOOD_TIERS], True)
    sold = rules.packs[name]
    pets = by_tier("pets", sold.pets, rules)
    if not all(pets) or len(sold.foods) < MAX_TIER:
        raise SapsimError(f"league.packs: {name} lacks the pets or the list of foods of some tier.")
    return Pack(name, share, pets, list(sold.foods))


def set_up(book: RunBook, shares: dict[str, float], opponents: str | None) -> Setup:
    rules = book.rules
    packs = [_pack(name, share, rules) for name, share in (shares or {rules.pack: 1.0}).items()]
    sold = {
        pack.name: sold_in(pack.name, rules)
        if pack.is_random
        else tuple(name for tier in (*pack.pets, *pack.foods) for name in tier)
        for pack in packs
    }
    if not opponents:
        return Setup(packs, list(sold.items()))
    # Under several packs, no team that names its own is of the one that is played.
    guests = pool_of(book, read_field(Path(opponents)), own=RANDOM if shares else "")
    sold |= {name: names for name, names in guests.packs if name not in sold}
    numbers = np.array([0, *(1 + list(sold).index(name) for name, _ in guests.packs)])
    guests.squads["pack"] = numbers[guests.squads["pack"]]
    parts = guests.turns, arrays.raw(guests.squads), guests.weights
    return Setup(packs, list(sold.items()), *(part.tobytes() for part in parts))


def given_files(start: str, opponents: str | None) -> list[Path]:
    """Those that a league reads as it starts."""
    return [Path(path) for path in (start_file(start), opponents) if path]


def start_file(start: str) -> Path | None:
    """The network from which a league starts, if any."""
    return (
        None
        if start == SCRATCH
        else Path(SHIPPED if start == SHIPPED_START else start, "agent.zst")
    )
