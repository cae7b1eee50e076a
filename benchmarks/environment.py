"""The environment's steps for each CPU second, beside sapai-gym.

python benchmarks/environment.py --peer path/to/venv/bin/python

The peer is a Python, outside this project, that can import github.com/alexdriedger/sapai-gym at
8d7e317 and github.com/manny405/sapai at e1da759. They need gym 0.23 and scikit-learn 1.1.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import measure
import numpy as np
from numpy.typing import NDArray

from sapsim.env import ArenaEnvV1

POLICIES = {"actions": "any legal action", "kinds": "any legal kind of action"}
VERBS = [name.split()[0] for name in ArenaEnvV1.action_names]
KINDS = ("buy", "sell", "merge", "move", "roll", "end", "choose")  # the peer cannot freeze
PACKS = ("turtle", "puppy", "star", "golden", "unicorn", "danger")
OF_KIND = np.array([[verb == kind for verb in VERBS] for kind in KINDS])
END = VERBS.index("end")


class Timing(NamedTuple):
    steps: int
    battles: int
    stepping: float  # CPU seconds in the environment: steps, masks and new runs
    total: float  # with the choice of the actions


def any_marked(masks: NDArray[Any], rng: np.random.Generator) -> NDArray[np.intp]:
    return (masks * (1 - rng.random(masks.shape, np.float32))).argmax(axis=-1)


def choose(masks: NDArray[np.int8], policy: str, rng: np.random.Generator) -> NDArray[np.intp]:
    if policy == "kinds":
        of_kind = OF_KIND[:, : masks.shape[-1]]
        masks = masks * of_kind[any_marked(masks.astype(np.float32) @ of_kind.T > 0, rng)]
    return any_marked(masks, rng)


def time_ours(count: int, policy: str, seconds: float, seed: int, pack: str = "") -> Timing:
    """A `count` of 0 is the single form. A step that only begins a new run does not count.

    With a `pack` it is Arena-v1, and otherwise Arena-v0.
    """
    name, options = f"sapsim/Arena-v{int(bool(pack))}", {"patch": "0.48", "pack": pack or "turtle"}
    env = gymnasium.make_vec(name, count, **options) if count else gymnasium.make(name, **options)
    rng, (_, info), acting = np.random.default_rng(seed), env.reset(seed=seed * 10_000), np.True_
    steps, battles, stepping, started = 0, 0, 0.0, time.process_time()
    while time.process_time() - started < seconds:
        actions, before = choose(info["action_mask"], policy, rng), time.process_time()
        _, _, terminated, truncated, info = env.step(actions)
        if not count and (terminated or truncated):
            _, info = env.reset()
        stepping += time.process_time() - before
        assert not np.any(info["illegal"])
        steps += int(np.broadcast_to(acting, actions.shape).sum())
        battles += int((acting & (actions == END)).sum())
        acting = ~(terminated | truncated) if count else acting
    return Timing(steps, battles, stepping, time.process_time() - started)


def time_peer(python: Path, policy: str, seconds: float, seed: int) -> Timing:
    script = Path(__file__).with_name("environment_peer.py")
    command = list(map(str, (python, script, policy, seconds, seed)))
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"the peer failed:\n{done.stderr}")
    return Timing(*json.loads(done.stdout.splitlines()[-1]))


def row(label: str, timings: list[Timing], peers: list[Timing]) -> list[str]:
    pairs = [(a.steps / b.steps, a, b) for a, b in zip(timings, peers, strict=True)]
    return [
        label,
        f"{100 * sum(t.battles for t in timings) / sum(t.steps for t in timings):.0f}",
        measure.spread((t.steps / t.stepping for t in timings), 0),
        measure.spread((more * b.stepping / a.stepping for more, a, b in pairs), 0),
        measure.spread((more * b.total / a.total for more, a, b in pairs), 0),
    ]


def compare_versions(count: int, seconds: float, repeats: int) -> None:
    speeds: dict[str, list[float]] = {pack: [] for pack in ("", *PACKS)}
    for seed in range(repeats):
        for pack, each in speeds.items():
            timing = time_ours(count, "kinds", seconds, seed, pack)
            each.append(timing.steps / timing.stepping)
    rows = [
        [
            f"v1, {pack}" if pack else "v0",
            measure.spread(each, 0),
            measure.spread((a / b for a, b in zip(each, speeds[""], strict=True)), 2),
        ]
        for pack, each in speeds.items()
    ]
    measure.show(f"Vectors of {count}", ["", "steps a CPU second", "times v0"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", type=Path, help="its Python; without it, v1 is timed beside v0")
    parser.add_argument("--seconds", type=float, default=2, help="of CPU, for each timing")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--runs", type=int, nargs="+", default=[64, 1024], help="in a vector")
    given = parser.parse_args()
    if not given.peer:
        return compare_versions(max(given.runs), given.seconds, given.repeats)
    forms = {"single": 0} | {f"vector of {count}": count for count in given.runs}
    headers = ["", "battles in 100 steps", "steps a CPU second", "times the peer", "with choosing"]
    for policy, title in POLICIES.items():
        timings: dict[str, list[Timing]] = {label: [] for label in ("sapai-gym", *forms)}
        for seed in range(given.repeats):
            timings["sapai-gym"].append(time_peer(given.peer, policy, given.seconds, seed))
            for label, count in forms.items():
                timings[label].append(time_ours(count, policy, given.seconds, seed))
        rows = [row(label, each, timings["sapai-gym"]) for label, each in timings.items()]
        measure.show(f"Random play: {title}", headers, rows)


if __name__ == "__main__":
    main()
