"""Run the article's own program, and read its teams and scores."""

import os
import struct
import subprocess
import time
import zlib
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from measure import Usage, finish

SPECIES = ("ant", "beaver", "cricket", "duck", "fish", "horse", "mosquito", "otter", "pig")


class Run(NamedTuple):
    usage: Usage
    shop_cpu: float
    battle_cpu: float  # without the time that it takes to compress its scores
    scores: dict[str, float]


def _cpu_so_far(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def read_teams(path: Path) -> list[str]:
    """Its cache of teams: bincode in zlib, with five optional pets to a team."""
    data = BytesIO(zlib.decompress(path.read_bytes()))

    def take(layout: str) -> tuple[int, ...]:
        return struct.unpack(f"<{layout}", data.read(struct.calcsize(f"<{layout}")))

    def pet() -> str:
        if not take("B")[0]:
            return ""
        species, attack, health, honey = take("IQQB")
        take("IQ" if honey else "Q")  # which perk, and experience
        return f"{SPECIES[species]} {attack}/{health}" + " honey" * honey

    return [", ".join(filter(None, [pet() for _ in range(5)])) for _ in range(take("Q")[0])]


def run(program: Path, folder: Path) -> Run:
    """Its stages are timed by the lines that it prints: one when the teams are found, then a
    score for each team."""
    folder.mkdir(parents=True)
    started = time.perf_counter()
    process = subprocess.Popen(
        [program.resolve()],
        cwd=folder,
        env=os.environ | {"RUST_LOG": "info"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert process.stdout
    shop = battles_begin = battles_end = 0.0
    scores: list[float] = []
    for line in process.stdout:
        if "non-dumb teams" in line:
            shop = _cpu_so_far(process.pid)
        elif "Scoring teams" in line:
            battles_begin = _cpu_so_far(process.pid)
        elif line.strip().replace(".", "", 1).isdigit():
            scores.append(float(line))
            battles_end = _cpu_so_far(process.pid)
    usage = finish(process, started)
    teams = read_teams(folder / "teams.binz")
    return Run(usage, shop, battles_end - battles_begin, dict(zip(teams, scores, strict=True)))
