"""The files on the way to a league, and how its runs are shared out.

Their folder is named after the code, the rules, the runs and the seed that make them. So a file
that exists is up to date, here or in a copy, and a further generation finds the earlier ones.
"""

from pathlib import Path
from typing import NamedTuple

BLOCK = 100  # runs
REMEMBERED = 3  # generations whose practice the next one learns from
# The last generation plays one final run for so many in practice. The results are made from those.
FINAL_SPACING, FINAL_BLOCK = 3, 20
AVERAGED_SPACING = 6  # for so many generations, one more of the last is averaged into the result
CURVE_RUNS = 250  # of each generation, for the learning curve
FINAL = -1  # in place of the generation that plays a block of the final runs

# The words of the config: two places to start from, and a new weekly pack every few runs.
SHIPPED_START, SCRATCH, RANDOM = "default", "scratch", "random"


class Work(NamedTuple):
    folder: Path
    runs: int  # that each generation practises
    seed: int

    @property
    def rules(self) -> Path:
        return self.folder / "rules.json"

    @property
    def setup(self) -> Path:
        return self.folder / "setup.zst"

    def generation(self, number: int | str) -> Path:
        return self.folder / f"generation-{number}.zst"

    def chunk(self, kind: str, number: int | str, chunk: int | str, chunks: int | str) -> Path:
        return self.folder / f"{kind}-{number}-chunk-{chunk}-of-{chunks}.parquet"

    def gathered(self, kind: str, number: int | str) -> Path:
        return self.folder / f"{kind}-{number}.parquet"

    @staticmethod
    def player(kind: str, number: int) -> int:
        """Practice is played by the generation before, so that it need not wait for a fit."""
        return number if kind == "trials" else max(number - 1, 0)

    def lessons(self, number: int) -> list[Path]:
        """What a generation is fitted to, newest first."""
        return [self.gathered("practice", each) for each in range(number)[::-1][:REMEMBERED]]

    def blocks(self, kind: str, number: int) -> list[tuple[int, range]]:
        """The generation that plays each block, and the numbers of its runs."""
        counts = [(number, self.runs, BLOCK)]
        if kind == "trials":
            counts = [(each, min(self.runs, CURVE_RUNS), BLOCK) for each in range(number + 1)]
            counts.append((FINAL, -(-self.runs // FINAL_SPACING), FINAL_BLOCK))
        return [
            (generation, range(first, min(first + size, count)))
            for generation, count, size in counts
            for first in range(0, count, size)
        ]
