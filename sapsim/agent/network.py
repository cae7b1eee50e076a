"""A network's weights as plain arrays, which serve any rule set.

An *entry* is a pet, a perk, a toy or a food. Its embedding is the sum of a part of its own, which
goes by its name, and one for each word of its rules. So an entry that the network has never met
is taken for those that do the like.

A network that has practised several packs also has each one's *corrections*, which are added to
the weights of the layers while that pack is played. They take no time in a search.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapsim import store
from sapsim.agent.inputs import OFFER_NUMBERS, PACKS, PET_NUMBERS, RUN_NUMBERS
from sapsim.agent.state import FIRST, OUTPUTS, ROLES, SECOND, STANDINGS, THIRD
from sapsim.agent.value import standing_after
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import LAST_TURN, TROPHIES
from sapsim.rules.model import Carrier, Food, Step, all_levels
from sapsim.sources import PACKAGE

SHIPPED = PACKAGE / "data" / "agent"
EMBEDDING = 48
EVEN_ODDS = {-1: 0.42, 0: 0.16, 1: 0.42}  # by result; only a start for learning
EMBEDDED = "entries", "words"  # the arrays that have no corrections
BY_PACK = " by pack"  # after an array's name, that of its corrections
_KIND = "agent 3"  # the number goes with the meaning of the inputs and the layers

Singles = NDArray[np.float32]


class Stored(NamedTuple):
    entries: list[str]
    words: list[str]
    lessons: int
    arrays: dict[str, tuple[list[int], bytes]]  # each one's shape and content


def _step_words(step: Step, trigger: str) -> Iterator[str]:
    yield from (f"effect {step.effect}", f"target {step.target}")
    yield from (f"{trigger} {step.effect}", f"{step.effect} {step.target}")
    for field in "attack", "health", "amount", "count":
        size = all_levels(getattr(step, field))[0]
        yield f"{step.effect} {field} {'formula' if isinstance(size, str) else size}"
    yield from (f"perk {name}" for name in all_levels(step.perk))
    yield from (field for field in ("temporary", "permanent", "per") if getattr(step, field))


def _words(section: str, entry: Carrier | Food) -> Iterator[str]:
    yield section
    if isinstance(entry, Food):
        yield from (word for step in entry.steps for word in _step_words(step, "food"))
        return
    yield f"{section} tier {getattr(entry, 'tier', 0)}"
    marks = "guard", "strike", "aura", "repeater", "copies", "learns", "ailment", "token"
    yield from (mark for mark in marks if getattr(entry, mark, None))
    for ability in entry.abilities:
        for trigger in ability.triggers:
            yield f"trigger {trigger}"
            yield from (word for step in ability.steps for word in _step_words(step, trigger))


@lru_cache(maxsize=8)
def entries_of(book: RunBook) -> dict[str, list[str]]:
    """The words of each entry, by names such as `pets ant`. The first stands for none."""
    found: dict[str, list[str]] = {"": []}
    for section in "pets", "perks", "toys", "foods":
        entries = getattr(book.rules, section)
        for name in book.species if section == "pets" else entries:
            found[f"{section} {name}"] = sorted({*_words(section, entries[name])})
    return found


def _even_shares() -> Singles:
    """By turn and output, in a run whose battles are all even."""
    shares = np.full((LAST_TURN + 2, OUTPUTS), EVEN_ODDS[1], np.float32)
    for turn in range(LAST_TURN, 0, -1):
        for before in range(STANDINGS):
            gain = EVEN_ODDS[1]
            for result, chance in EVEN_ODDS.items():
                if (after := standing_after(turn, before, result)) >= 0:
                    gain += chance * (TROPHIES - after % TROPHIES) * shares[turn + 1, after]
            shares[turn, before] = gain / (TROPHIES - before % TROPHIES)
    return shares


def _widened(arrays: dict[str, Singles]) -> dict[str, Singles]:
    """A network with fewer units or roles gets the rest, which as yet change none of its values."""
    if (width := arrays["numbers"].shape[1]) == FIRST:
        return arrays
    new = Network.untrained().arrays
    for name in "numbers", "roles", "run_to_second", "second", "third":
        old, full = arrays[name], new[name]
        if name == "roles":
            old, full = old.reshape(EMBEDDING, -1, width), full.reshape(EMBEDDING, -1, FIRST)
        full[..., : old.shape[-1]] = 0
        full[tuple(map(slice, old.shape))] = old
        arrays[name] = new[name]
    return arrays


class Wording(NamedTuple):
    """For each word of each entry: the two rows, and how much the word counts."""

    entries: NDArray[np.int64]
    words: NDArray[np.int64]
    shares: Singles


class Network(NamedTuple):
    entries: list[str]
    words: list[str]
    lessons: int  # positions that it has learned from
    arrays: dict[str, Singles]

    @classmethod
    def untrained(cls, seed: int = 0) -> "Network":
        rng, even = np.random.default_rng(seed), _even_shares()
        shapes = {
            "numbers": (RUN_NUMBERS + PET_NUMBERS + OFFER_NUMBERS, FIRST, 0.15),
            "roles": (EMBEDDING, ROLES * FIRST, 0.1),
            "run_to_second": (RUN_NUMBERS, SECOND, 0.1),
            "second": (FIRST, SECOND, 0.04),
            "third": (SECOND, THIRD, 0.15),
        }
        arrays: dict[str, Any] = {n: rng.normal(0, s[2], s[:2]) for n, s in shapes.items()}
        arrays |= {name: np.zeros((0, EMBEDDING)) for name in EMBEDDED}
        arrays |= {"third_biases": np.full(THIRD, 0.1), "outputs": np.zeros((OUTPUTS, THIRD))}
        arrays["output_biases"] = np.log(even / (1 - even))
        return cls([], [], 0, {name: each.astype(np.float32) for name, each in arrays.items()})

    def for_book(self, book: RunBook) -> "Network":
        """With a row for just the entries and the words of a rule set. A new one's row is 0."""
        entries, arrays = entries_of(book), dict(self.arrays)
        words = sorted({word for each in entries.values() for word in each})
        for part, old, new in ("entries", self.entries, entries), ("words", self.words, words):
            rows = {name: row for row, name in enumerate(old)}
            padded = np.vstack([arrays[part], np.zeros((1, EMBEDDING), np.float32)])
            arrays[part] = padded[[rows.get(name, -1) for name in new]]
        return Network(list(entries), words, self.lessons, arrays)

    @property
    def shared(self) -> dict[str, Singles]:
        return {name: each for name, each in self.arrays.items() if not name.endswith(BY_PACK)}

    @property
    def corrections(self) -> dict[str, Singles]:
        """By the name of the array that they correct, and then by the pack's number."""
        return {n: self.arrays[n + BY_PACK] for n in self.arrays if n + BY_PACK in self.arrays}

    def with_corrections(self) -> "Network":
        """If it has none, they are all 0."""
        if self.corrections:
            return self
        blank = {
            name + BY_PACK: np.zeros((len(PACKS) + 1, *each.shape), np.float32)
            for name, each in self.arrays.items()
            if name not in EMBEDDED
        }
        return self._replace(arrays=self.arrays | blank)

    def for_pack(self, number: int) -> "Network":
        """With that pack's corrections made, and no others kept."""
        corrected = {n: self.arrays[n] + each[number] for n, each in self.corrections.items()}
        return self._replace(arrays=self.shared | corrected)

    def wording(self, book: RunBook) -> Wording:
        """For a network that is `for_book`."""
        numbers = {word: number for number, word in enumerate(self.words)}
        listed = enumerate(entries_of(book).values())
        pairs = np.array([(row, numbers[word]) for row, words in listed for word in words])
        shares = np.bincount(pairs[:, 0])[pairs[:, 0], None] ** -0.5
        return Wording(pairs[:, 0], pairs[:, 1], shares.astype(np.float32))

    def stored(self) -> Stored:
        arrays = {n: (list(a.shape), a.astype("<f4").tobytes()) for n, a in self.arrays.items()}
        return Stored(self.entries, self.words, self.lessons, arrays)

    @classmethod
    def of_stored(cls, stored: Stored) -> "Network":
        arrays = {
            n: np.frombuffer(data, "<f4").reshape(s) for n, (s, data) in stored.arrays.items()
        }
        return cls(*stored[:3], arrays)

    def write(self, path: Path) -> None:
        store.write_records(path, _KIND, [self.stored()])

    @classmethod
    def read(cls, path: Path) -> "Network":
        found = cls.of_stored(store.read_record(path, _KIND, Stored))
        return found._replace(arrays=_widened(found.arrays))


@cache
def shipped_network() -> Network:
    return Network.read(SHIPPED / "agent.zst")
