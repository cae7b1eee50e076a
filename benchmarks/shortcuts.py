"""What each shortcut of the factored evaluator gains. Linux only.

python benchmarks/shortcuts.py

The same Danger teams are fought with all shortcuts, and then with each one turned off. Each run has
a process of its own. Turning the batches off compiles the kernel again. A run that fills
the caches is ended there, so its ratio is a lower bound.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import measure
import numpy as np

from sapsim.evaluate import kernel, positions
from sapsim.evaluate.classes import keys_of
from sapsim.evaluate.compiled import Apart
from sapsim.evaluate.factored import batches
from sapsim.evaluate.factored.preparation import Shortcuts
from sapsim.evaluate.factored.traits import WHOLE_BOARD
from sapsim.evaluate.units import SCALE, in_units
from sapsim.game.encoding import codebook_for
from sapsim.kernel_cache import cache_folder
from sapsim.rules.patches import load_rules
from sapsim.text.notation import read_team

ROWS = ("2x iriomote-cat, ili-pika", "volcano-snail, 2x iriomote-cat")
COLUMNS = ("2x iriomote-cat, fan-mussel", "iriomote-cat, malay-tapir, iriomote-cat")
SHORTCUTS = ("sides apart", "forgetting", "deferred rolls", "known values", "batches")


def fight(without: str) -> dict[str, object]:
    if without == "batches":
        batches.LONGEST = 0
    if without == "deferred rolls":
        Shortcuts._defer_rolls = lambda self: None
    rules = load_rules("0.48", "danger")
    shortcuts = Shortcuts(codebook_for(rules))
    shortcuts.traits.forgets = without != "forgetting"
    shortcuts.traits.needs |= WHOLE_BOARD if without == "sides apart" else 0
    keys = [keys_of([read_team(t, rules) for t in teams], shortcuts) for teams in (ROWS, COLUMNS)]
    apart = Apart(shortcuts, 21, kernel.load())
    if without == "known values":
        apart._memory.known_mask = 0
    started = time.process_time()
    fault, values = apart.fight(*keys)
    cpu = time.process_time() - started
    assert fault in (0, positions.OUT_OF_MEMORY), fault
    return {"cpu": cpu, "chances": None if fault else (in_units(values) / SCALE).tolist()}


def main() -> None:
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        for without in ("none", *SHORTCUTS):
            cache = Path(scratch) if without == "batches" else cache_folder()
            usage = measure.python(
                Path(__file__).resolve(), without, folder=Path(scratch), cache=cache
            )
            found[without] = json.loads(usage.output.splitlines()[-1])
            chances = found[without]["chances"]
            if chances and not np.allclose(chances, found["none"]["chances"], 0, 1e-11):
                sys.exit(f"The answers differ without the {without}, so no timing counts.")
    usual = found["none"]["cpu"]
    rows = []
    for name, run in found.items():
        ratio = f"{run['cpu'] / usual:.1f}"
        rows.append((name, f"{run['cpu']:.2f}", ratio if run["chances"] else f"over {ratio}"))
    measure.show("Each shortcut turned off", ("turned off", "CPU s", "times as long"), rows)


if __name__ == "__main__":
    print(json.dumps(fight(sys.argv[1]))) if sys.argv[1:] else main()
