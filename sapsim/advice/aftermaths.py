"""What a battle that the player has fought in the real game can have left to the run."""

import numpy as np

from sapsim.agent.trained import FEWEST_TEAMS
from sapsim.arena import arrays, requests
from sapsim.arena.arrays import Records
from sapsim.arena.hosting import Session, Teams
from sapsim.arena.opponents import squad_at
from sapsim.compiler.records import address
from sapsim.game.position import Position
from sapsim.game.run.book import RunBook
from sapsim.game.run.state import Run
from sapsim.rules.formulas import measures

BATTLES = 600


class Aftermaths:
    """It goes by a sample of battles, so a rare one can be missing."""

    def __init__(self, book: RunBook, opponents: Teams, position: Position) -> None:
        self._session, self._found = Session(book), dict[tuple[bytes, int], Records]()
        self._session.set_pool(opponents, FEWEST_TEAMS)
        steps = book.steps_in(position)
        # Nobody is asked for what varies from battle to battle, but which no pet here reads.
        self._asks_who_fell = any("fainted" in measures(*step.formulas) for step in steps)
        self._knows_enemies = len(opponents.turns) == 1
        self._asks_survivors = self._knows_enemies and any(s.like == "survivor" for s in steps)

    def _sample(self, content: bytes, result: int) -> Records:
        host, runs = self._session.host, arrays.from_bytes(Run, content * BATTLES)
        turn, results = int(runs["turn"][0]), []
        for number in range(BATTLES):
            other = squad_at(host.pool, host.pool.first[turn] + number % host.pool.count[turn])
            place = arrays.address_of(runs) + number * runs.itemsize
            results.append(requests.ask(host, requests.FIGHT_FOR, place, address(other)))
        runs["squad"]["pets"]["detail"]["fainted"] *= self._asks_who_fell
        runs["last_enemies"] *= self._knows_enemies
        runs["survivors"] *= self._asks_survivors
        fitting = np.equal(results, result) | (result not in results)
        found, counts = np.unique(arrays.raw(runs)[fitting], return_counts=True)
        return arrays.select(found, np.argsort(-counts, kind="stable"))

    def __call__(self, run: Run, result: int) -> list[Run]:
        """For a run whose turn has ended, with the likeliest first. Its offers take no part."""
        given, blank = (arrays.from_bytes(Run, bytes(run)) for _ in range(2))  # type: ignore[call-overload]
        blank["offers"], blank["offer_count"] = arrays.blank(Run, 1)["offers"], 0
        if (key := (blank.tobytes(), result)) not in self._found:
            self._found[key] = self._sample(*key)
        found = arrays.joined(Run, [self._found[key]])
        found["offers"], found["offer_count"] = given["offers"], given["offer_count"]
        return [arrays.one(Run, each) for each in found]
