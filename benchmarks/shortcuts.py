"""What each shortcut of the factored evaluator gains, and the wrapping of numba. Linux only.

python benchmarks/shortcuts.py [compiling | heaviest]

Some teams are fought with all shortcuts, and then with one turned off, on the kind of team that it
is meant for. Each run has a process of its own. Turning the batches off compiles the kernel again.
`compiling` instead compiles the kernel twice: as it is, and with numba's methods left unwrapped.
`heaviest` fights Danger's heaviest pair without the deferred rolls, which takes minutes and 4 GB.
"""

import json
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import measure
import numpy as np

from sapsim.compiler import jit
from sapsim.compiler.kernel_cache import cache_folder
from sapsim.errors import TooLarge
from sapsim.evaluate import kernel
from sapsim.evaluate.classes import classes_of
from sapsim.evaluate.factored import batches
from sapsim.evaluate.factored.preparation import Shortcuts
from sapsim.evaluate.factored.traits import WHOLE_BOARD
from sapsim.evaluate.matrices import BAND_CLASSES, FIRST_BITS, MOST_BITS, Matrices
from sapsim.evaluate.units import SCALE, in_units
from sapsim.formats.notation import read_team
from sapsim.game.encoding import codebook_for
from sapsim.game.team import Team
from sapsim.rules.model import Rules
from sapsim.rules.patches import load_rules
from sapsim.turn1.shop.search import Search

TRIALS = {
    "article": ("sides apart", "batches"),
    "Danger": ("forgetting", "deferred rolls"),
}


def teams_of(trial: str) -> tuple[Rules, list[Team], list[Team]]:
    if trial == "Blowfish":  # one battle, to check a kernel by
        rules = load_rules("0.16")
        return rules, *([read_team(f"3x blowfish 1/{health}", rules)] for health in (4, 5))
    rules = load_rules("article") if trial == "article" else load_rules("0.48", "danger")
    if trial == "heaviest":
        return rules, *([read_team("3x iriomote-cat", rules)] for _ in range(2))
    teams = sorted(Search(rules).finish().found().teams, key=str)
    if trial == "article":
        return rules, teams, teams
    # One tile of the tournament: three Cats against the middle band of the teams with one.
    classes, _ = classes_of(teams, Shortcuts(codebook_for(rules)))
    one, three = ([t for _, t in classes if str(t).count("iriomote-cat") == n] for n in (1, 3))
    return rules, three, one[len(one) // 2 :][:BAND_CLASSES]


def fight(trial: str, without: str) -> dict[str, object]:
    """Fight a trial's teams in tiles. The answer is the mean chances against each second team."""
    if without == "batches":
        batches.LONGEST = 0
    if without == "deferred rolls":
        Shortcuts._defer_rolls = lambda self: None
    rules, firsts, seconds = teams_of(trial)
    shortcuts = Shortcuts(codebook_for(rules))
    shortcuts.traits.forgets = without != "forgetting"
    shortcuts.traits.needs |= WHOLE_BOARD if without == "sides apart" else 0
    (ours, our_class), (theirs, their_class) = (classes_of(t, shortcuts) for t in (firsts, seconds))
    matrices = Matrices(
        shortcuts, MOST_BITS if rules.pack == "danger" else FIRST_BITS, run=kernel.load()
    )
    chances, spent = np.zeros((len(ours), len(theirs), 2)), 0.0
    for row in range(0, len(ours), BAND_CLASSES):
        for column in range(row, len(theirs), BAND_CLASSES):
            rows, columns = slice(row, row + BAND_CLASSES), slice(column, column + BAND_CLASSES)
            started = time.process_time()
            values = matrices.fight(ours[rows], theirs[columns])
            spent += time.process_time() - started
            chances[rows, columns] = in_units(values) / SCALE
            if firsts is seconds:
                chances[columns, rows] = chances[rows, columns].swapaxes(0, 1)[..., ::-1]
    means = np.einsum("ijk,i->jk", chances, np.bincount(our_class) / len(firsts))
    return {"cpu": spent, "answer": means[their_class].tolist()}


def compile_and_fight(wrapping: str) -> dict[str, object]:
    if wrapping == "unwrapped":
        jit._as_one_program = lambda *_: nullcontext()
    started = time.process_time()
    kernel.load()
    return {"cpu": time.process_time() - started, "answer": fight("Blowfish", "none")["answer"]}


def heaviest() -> str:
    try:
        return f"It took {fight('heaviest', 'deferred rolls')['cpu']:.0f} CPU s."
    except TooLarge:
        return f"It overflowed the largest caches after {time.process_time():.0f} CPU s."


def run(*arguments: str, folder: Path, cache: Path) -> dict[str, object]:
    usage = measure.python(Path(__file__).resolve(), "one", *arguments, folder=folder, cache=cache)
    return json.loads(usage.output.splitlines()[-1])


def beside(usual: dict, other: dict, what: str) -> list[str]:
    if not np.allclose(usual["answer"], other["answer"], 0, 1e-11):
        sys.exit(f"The answers differ without the {what}, so no timing counts.")
    return [f"{usual['cpu']:.2f}", f"{other['cpu']:.2f}", f"{other['cpu'] / usual['cpu']:.1f}"]


def main(scratch: Path, compiling: bool) -> None:
    rows = []
    if compiling:
        runs = (run(how, folder=scratch, cache=scratch / how) for how in ("wrapped", "unwrapped"))
        rows.append(["wrapping", "compiling", *beside(*runs, "wrapping")])
    else:
        for trial, shortcuts in TRIALS.items():
            usual = run(trial, "none", folder=scratch, cache=cache_folder())
            for without in shortcuts:
                cache = scratch / "kernels" if without == "batches" else cache_folder()
                other = run(trial, without, folder=scratch, cache=cache)
                rows.append([without, trial, *beside(usual, other, without)])
    headers = ("turned off", "in", "CPU s with it", "without", "times as long")
    measure.show("Each shortcut turned off", headers, rows)


if __name__ == "__main__":
    if sys.argv[1:2] == ["one"]:
        print(json.dumps((fight if sys.argv[3:] else compile_and_fight)(*sys.argv[2:])))
    elif "heaviest" in sys.argv:
        print(heaviest())
    else:
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder), "compiling" in sys.argv)
