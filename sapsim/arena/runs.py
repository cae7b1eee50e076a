"""Many runs at once, for the environment: their memory, and what their numbers mean."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sapsim.arena import arrays, requests, seats
from sapsim.arena.hosting import Session, Teams
from sapsim.arena.seats import Seat
from sapsim.compiler.records import size_of
from sapsim.formats.actions import action_text, offer_names
from sapsim.formats.positions import position_text
from sapsim.game import battle, line
from sapsim.game.position import CHOICES, NOTHING
from sapsim.game.run import state
from sapsim.game.run.book import RunBook, book_for
from sapsim.game.run.play import action_of
from sapsim.game.run.state import Squad
from sapsim.game.state import BYTE_LIMIT, MAX_OFFERS, MAX_PURSE
from sapsim.rules.model import LEVEL_XP, MAX_OPTIONS, MAX_PETS, MAX_STAT, Rules

_PLACES, _OFFERS = range(1, MAX_PETS + 1), range(1, MAX_OFFERS + 1)
_RESULTS = {battle.WIN: "won", battle.DRAW: "drawn", battle.LOSS: "lost"}

# Cow stocks these after a Chocolate. Observations that are not full have no numbers for them.
_PLAIN_FOODS = {f"{grade}chocolate-milk": f"{grade}milk" for grade in ("", "better-", "best-")}

ACTION_NAMES = (
    *(f"buy {offer} {place}" for offer in _OFFERS for place in _PLACES),
    *(f"sell {place}" for place in _PLACES),
    *(f"{verb} {old} {new}" for verb in ("merge", "move") for old in _PLACES for new in _PLACES),
    *(f"freeze {offer}" for offer in _OFFERS),
    *("roll", "end"),
    *(f"choose {option}" for option in (*range(1, MAX_OPTIONS + 1), NOTHING)),
)
OBSERVATION_NAMES = (
    *seats.RUN_FIELDS,
    *(f"pet{place}.{field}" for place in _PLACES for field in seats.PET_FIELDS),
    *(f"offer{offer}.{field}" for offer in _OFFERS for field in seats.OFFER_FIELDS),
    *seats.MORE_RUN_FIELDS,
    *(f"pet{place}.{field}" for place in _PLACES for field in seats.MORE_PET_FIELDS),
    *(f"offer{offer}.{field}" for offer in _OFFERS for field in seats.MORE_OFFER_FIELDS),
)
assert len(ACTION_NAMES) == state.ACTIONS and len(OBSERVATION_NAMES) == seats.FULLY_OBSERVED


class Arena:
    """Runs that share one game and one pool. Each has its own luck.

    Mixed rules have full observations, and choices among their actions. Others have neither.
    """

    def __init__(self, book: RunBook, pool: Teams, count: int) -> None:
        self.book, self._session, self.seats = book, Session(book), arrays.blank(Seat, count)
        self._address = arrays.address_of(self.seats)
        self.species, self.perks = ("", *book.species), ("", *book.perks)
        self.toys, is_full = ("", *book.rules.toys), book.rules.mixed
        self._fields = OBSERVATION_NAMES[: None if is_full else seats.OBSERVED]
        shown = {n: n if is_full else _PLAIN_FOODS.get(n, n) for n in book.rules.foods}
        self.foods = ("", *(name for name in shown if name in shown.values()))
        numbering = self._session.host.numbering
        numbering.is_full = is_full
        lists = self.species, self.perks, self.toys
        species, perks, toys = ({name: n for n, name in enumerate(names)} for names in lists)
        for kind, name in book.codes.names.items():
            entry = book.codes.table.kinds[kind]
            numbers = perks if entry.is_perk else toys if entry.is_toy else species
            numbering.kinds[kind] = numbers.get(name, 0)
        for name, step in book.codes.foods.items():
            numbering.foods[step] = self.foods.index(shown[name])
        self.set_pool(pool)

    def set_pool(self, pool: Teams) -> None:
        self._session.set_pool(pool)
        self.seats["opponent"] = -1

    def lowest(self) -> NDArray[np.int16]:
        """Of each number of an observation."""
        return np.array([-MAX_PURSE * (n == "next_gold") for n in self._fields], np.int16)

    def highest(self) -> NDArray[np.int16]:
        """Likewise."""
        pets = self.book.rules.pets.values()
        attack, health = max(p.attack_limit for p in pets), max(p.health_limit for p in pets)
        options = max(map(len, (self.species, self.foods, self.toys)))
        limits = {
            **dict.fromkeys(("gold", "free_rolls", "price"), MAX_PURSE),
            **dict.fromkeys(("shop_attack", "shop_health", "value", "mana"), MAX_STAT),
            **{"turn": state.LAST_TURN, "lives": state.LIVES, "trophies": state.TROPHIES},
            **{"attack": attack, "temp_attack": attack, "health": health, "temp_health": health},
            **{"species": len(self.species) - 1, "perk": len(self.perks) - 1},
            **{"food": len(self.foods) - 1, "xp": line.LEVEL_3, "used": BYTE_LIMIT},
            **{"actions": state.MAX_ACTIONS, "lost": 1, "frozen": 1, "choice": MAX_OFFERS},
            **dict.fromkeys(("next_gold", "next_rolls"), MAX_PURSE),
            **dict.fromkeys(("rolls", "summons", "spent", "counted", "battles"), BYTE_LIMIT),
            **dict.fromkeys(("toy_turns", "toy_count"), BYTE_LIMIT),
            **dict.fromkeys(("level", "toy_level"), len(LEVEL_XP)),
            **{"toy": len(self.toys) - 1, "swallowed": len(self.species) - 1, "expires": 1},
            **{"what": len(CHOICES), "place": MAX_PETS, "option": options - 1},
        }
        fields = (name.split(".")[-1].rstrip("0123456789") for name in self._fields)
        return np.array([limits[field] for field in fields], np.int16)

    def _ask(self, first: int, count: int) -> None:
        place = self._address + first * size_of(Seat)
        requests.ask(self._session.host, requests.STEP_SEATS, place, count)
        self.book.check(self._session.game)

    def begin(self, number: int, luck: np.random.Generator | None) -> None:
        """A new run in one seat. Without new `luck`, the seat's dice go on from where they are."""
        if luck:
            self.seats["seed"][number] = luck.integers(1 << 62) | 1
        self.seats["restarts"][number] = True
        self._ask(number, 1)

    def step(self, actions: Any) -> None:
        """An action for each seat. One whose run is over begins a new run instead."""
        self.seats["action"] = actions
        self._ask(0, len(self.seats))

    def describe(self, number: int, action: int) -> str:
        """A legal action in one seat. Rolling and ending freeze nothing by themselves."""
        position = self.book.position(arrays.one(Seat, self.seats[number]).run)
        meant = action_of(self.book, position, action)._replace(kept=())
        return action_text(meant, offer_names(position, self.book.rules))

    def text(self, number: int) -> str:
        seat = arrays.one(Seat, self.seats[number])
        position = self.book.position(seat.run)._replace(
            last_enemies=(), survivors=(), last_food=""
        )
        here = position_text(position, self.book.rules)
        free = f", free rolls {here.free_rolls}" if here.free_rolls else ""
        text = f"Turn {here.turn}: gold {here.gold}{free}, lives {here.lives}, "
        text += f"trophies {here.trophies}\nTeam: {here.team}\nShop: {here.shop}\n"
        text += f"Extras: {here.extras}\n" * bool(here.extras)
        if seat.opponent >= 0:
            squad = arrays.one(Squad, self._session.pool.squads[seat.opponent])
            team = self.book.team(squad, False)
            text += f"Last battle: {_RESULTS[seat.result]} against {team}\n"
        return text + "The run is over.\n" * seat.restarts

    # The game holds addresses, so a copy is built anew and not field by field.

    def _contents(self) -> tuple[Teams, bytes]:
        return self._session.pool, arrays.raw(self.seats).tobytes()

    def __deepcopy__(self, memo: object) -> "Arena":
        return _refilled(self.book, *self._contents())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.book.rules, *self._contents())


def _refilled(book: RunBook, pool: Teams, content: bytes) -> Arena:
    arena = Arena(book, pool, len(content) // size_of(Seat))
    arrays.raw(arena.seats)[:] = arrays.raw(arrays.from_bytes(Seat, content))
    return arena


def _unpickled(rules: Rules, pool: Teams, content: bytes) -> Arena:
    return _refilled(book_for(rules), pool, content)
