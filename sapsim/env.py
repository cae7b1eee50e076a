"""Whole runs as a Gymnasium environment.

Importing this module registers `sapsim/Arena-v1`, for any pack, and `sapsim/Arena-v0`.
"""

import os
import warnings
from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from sapsim.agent.budgets import Budget
from sapsim.agent.policy import Policy
from sapsim.agent.trained import STANDARD_FIELD, Trained, greedy_teams, standard_rules
from sapsim.arena import arrays
from sapsim.arena.hosting import Teams
from sapsim.arena.picture import picture_of
from sapsim.arena.pools import Opponents, pool_of
from sapsim.arena.runs import ACTION_NAMES, OBSERVATION_NAMES, Arena
from sapsim.arena.seats import OBSERVED
from sapsim.errors import SapsimError, unknown
from sapsim.formats.field import read_field
from sapsim.game.run.book import RunBook, book_for
from sapsim.game.run.state import CHOOSE, END, Run
from sapsim.league.agents import named_agent
from sapsim.league.stored import find_run_rules
from sapsim.rules.model import Rules
from sapsim.rules.patches import DEFAULT_PACK, DEFAULT_PATCH
from sapsim.rules.whole_runs import has_choices
from sapsim.store.locate import Where, find_battle_rules, find_mixed_rules
from sapsim.store.outdated import warn

__all__ = [
    "STANDARD_FIELD",
    "Agent",
    "ArenaEnv",
    "ArenaEnvV1",
    "ArenaVectorEnv",
    "ArenaVectorEnvV1",
    "load_agent",
]

Observation = NDArray[np.int16]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

_RENDER_MODES = ("ansi", "human", "rgb_array")
_METADATA = {"render_modes": list(_RENDER_MODES), "render_fps": 1}


def _read_actions(actions: ArrayLike, shape: tuple[int, ...], count: int) -> NDArray[Any]:
    """One that is outside the action space is the caller's mistake, unlike an illegal one."""
    read = np.asarray(actions)
    if read.shape != shape or read.dtype.kind not in "iu":
        wanted = f"{shape[0]} whole numbers, one for each run" if shape else "one whole number"
        raise SapsimError(f"a step takes {wanted}, not {actions!r}")
    if (outside := (read < 0) | (read >= count)).any():
        raise SapsimError(f"there is no action {read[outside][0]}: they are 0 to {count - 1}")
    return read


def _read_count(value: object, name: str) -> int:
    if not isinstance(value, Integral) or value < 1:
        raise SapsimError(f"{name} must be a whole number of 1 or more, not {value!r}")
    return int(value)


def read_pool(book: RunBook, opponents: Opponents) -> Teams:
    if opponents is None:
        return greedy_teams(book)
    field, rules = read_field(opponents), book.rules
    if not (isinstance(opponents, str | os.PathLike) and Path(opponents) == STANDARD_FIELD):
        return pool_of(book, field)
    field = field if rules.mixed else field.of_pack(rules.pack)
    pool = pool_of(book, field, skips=True, built=standard_rules())
    if left := len(field.entries) - len(pool.turns):
        warn(
            f"leaving out {left:,} of the standard field's {len(field.entries):,} teams, which "
            f"have something that this environment lacks under {rules.name}."
        )
    return pool


class _Runs:
    """What the single form and the vector form share."""

    action_names = ACTION_NAMES[:CHOOSE]
    observation_names = OBSERVATION_NAMES[:OBSERVED]
    render_mode: str | None

    @staticmethod
    def _find_rules(patch: object, pack: object, variant: str | None, results: Where) -> Rules:
        rules = find_run_rules(patch, pack, variant, results)
        if has_choices(rules):
            raise SapsimError(
                f"{rules.name} has toys or choices, and Arena-v0 has no actions for those. "
                "Use sapsim/Arena-v1."
            )
        return rules

    def _open(
        self, count: int, rules: tuple[Any, ...], opponents: Opponents, render_mode: str | None
    ) -> tuple[Any, Any]:
        """Returns the spaces of one run."""
        if render_mode not in (None, *_RENDER_MODES):
            raise unknown("render_mode", render_mode, _RENDER_MODES)
        book = book_for(self._find_rules(*rules))
        arena = self._arena = Arena(book, read_pool(book, opponents), count)
        self.species, self.foods, self.perks = arena.species, arena.foods, arena.perks
        self.toys, self._actions = arena.toys, len(self.action_names)
        self.render_mode, self._begun = render_mode, False
        return Box(arena.lowest(), arena.highest(), dtype=np.int16), Discrete(self._actions)

    def set_opponents(self, opponents: Opponents) -> None:
        """Replace the pool from the next battle on. None is the greedy player's."""
        self._arena.set_pool(read_pool(self._arena.book, opponents))

    def _seats(self) -> Any:
        if not self._begun:
            raise ResetNeeded("no run has begun: call reset() first")
        return self._arena.seats

    def _masks(self) -> Flags:
        masks: Flags = self._seats()["mask"][:, : self._actions].copy()
        return masks

    def _observations(self) -> Observation:
        observations: Observation = self._seats()["observation"][:, : len(self.observation_names)]
        return observations.copy()

    def _texts(self) -> tuple[str, ...]:
        return tuple(map(self._arena.text, range(len(self._seats()))))

    def _rendered(self) -> tuple[Any, ...] | None:
        """For each run."""
        self._show()
        if self.render_mode == "rgb_array":
            return tuple(map(picture_of, self._texts()))
        return self._texts() if self.render_mode == "ansi" else None

    def _show(self) -> None:
        if self.render_mode == "human":
            print(*self._texts(), sep="\n")


class ArenaEnv(_Runs, gymnasium.Env[Observation, np.int64]):
    """One run. The reward is 1 for each trophy. docs/environment.md describes the rest."""

    metadata = _METADATA

    def __init__(
        self,
        patch: object = DEFAULT_PATCH,
        pack: object = DEFAULT_PACK,
        *,
        variant: str | None = None,
        results: Where = "results",
        opponents: Opponents = None,
        render_mode: str | None = None,
    ) -> None:
        spaces = self._open(1, (patch, pack, variant, results), opponents, render_mode)
        self.observation_space, self.action_space = spaces

    def _observe(self) -> tuple[Observation, Info]:
        self._show()
        illegal = bool(self._arena.seats["illegal"][0])
        info = {"action_mask": self._masks()[0].astype(np.int8), "illegal": illegal}
        return self._observations()[0].copy(), info

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._arena.begin(0, None if seed is None and self._begun else self.np_random)
        self._begun = True
        return self._observe()

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        seat = self._seats()[0]
        if seat["restarts"]:
            raise ResetNeeded("the run is over: call reset() to begin another")
        self._arena.step(_read_actions(action, (), self._actions))
        observation, info = self._observe()
        ends = bool(seat["terminated"]), bool(seat["truncated"])
        return observation, float(seat["reward"]), *ends, info

    def action_masks(self) -> Flags:
        """Whether each action is legal now."""
        mask: Flags = self._masks()[0]
        return mask

    def describe_action(self, action: int | np.int64) -> str:
        """What an action would do now, such as `buy fish onto 2`."""
        number = int(_read_actions(action, (), self._actions))
        if not self.action_masks()[number]:
            return f"{ACTION_NAMES[number]} (illegal)"
        return self._arena.describe(0, number)

    def render(self) -> Any:
        rendered = self._rendered()
        return rendered[0] if rendered else None


class ArenaVectorEnv(_Runs, VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Many runs in one compiled call. The step after a run's end begins that run anew."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        patch: object = DEFAULT_PATCH,
        pack: object = DEFAULT_PACK,
        *,
        variant: str | None = None,
        results: Where = "results",
        opponents: Opponents = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = count = _read_count(num_envs, "num_envs")
        unlimited = max_episode_steps in (None, -1)  # as `gymnasium.make` has it
        self._most_steps = 0 if unlimited else _read_count(max_episode_steps, "max_episode_steps")
        self._steps = np.zeros(count, np.int64)  # of each run, illegal ones included
        spaces = self._open(count, (patch, pack, variant, results), opponents, render_mode)
        self.single_observation_space, self.single_action_space = spaces
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def _observe(self) -> tuple[Observation, Info]:
        self._show()
        seats = self._arena.seats
        info = {
            "action_mask": self._masks().view(np.int8),
            "illegal": seats["illegal"].copy(),
        }
        info |= {f"_{key}": np.ones(self.num_envs, bool) for key in info}
        return self._observations(), info

    def _read_seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds: Any = seed
        if isinstance(seed, int | np.integer):
            seeds = range(seed, seed + self.num_envs)
        if np.shape(seeds) != (self.num_envs,):
            raise SapsimError(
                f"give one seed, or one for each of {self.num_envs} runs, not {seed!r}"
            )
        return [int(each) if isinstance(each, Integral) else each for each in seeds]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Run i has the seed `seed + i`. `options["reset_mask"]` picks the runs to begin anew."""
        seeds, every = self._read_seeds(seed), np.ones(self.num_envs, bool)
        chosen = np.asarray((options or {}).get("reset_mask", every))
        if chosen.shape != every.shape or chosen.dtype != bool:
            raise SapsimError(f"reset_mask must hold {self.num_envs} booleans, not {chosen!r}")
        if not chosen.all():
            self._seats()
        super().reset(seed=seeds[0])
        for number in map(int, np.flatnonzero(chosen)):
            goes_on = seeds[number] is None and self._begun
            self._arena.begin(number, None if goes_on else seeding.np_random(seeds[number])[0])
        self._begun, self._steps[chosen] = True, 0
        return self._observe()

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        seats = self._seats()
        read = _read_actions(actions, (self.num_envs,), self._actions)
        if self._most_steps:
            self._steps = np.where(seats["restarts"], 0, self._steps + 1)
        self._arena.step(read)
        if self._most_steps:
            for flag in "truncated", "restarts":
                seats[flag] |= self._steps >= self._most_steps
        observations, info = self._observe()
        ends = seats["terminated"].copy(), seats["truncated"].copy()
        return observations, seats["reward"].astype(np.float64), *ends, info

    def action_masks(self) -> Flags:
        """Whether each action is legal now, with a row for each run."""
        return self._masks()

    def render(self) -> Any:
        return self._rendered()


class _AnyPack(_Runs):
    """The rules hold all of the patch, so every pack has the same spaces."""

    action_names = ACTION_NAMES
    observation_names = OBSERVATION_NAMES

    @staticmethod
    def _find_rules(patch: object, pack: object, variant: str | None, results: Where) -> Rules:
        return find_mixed_rules(patch, pack, variant, results)


class ArenaEnvV1(_AnyPack, ArenaEnv):
    """One run in any pack, against teams of any pack."""


class ArenaVectorEnvV1(_AnyPack, ArenaVectorEnv):
    """Many of those."""


class Agent:
    """A policy for any of these environments. It sees a run's position, and nothing else."""

    def __init__(self, trained: Trained, budget: Budget, wanted: dict[str, str]) -> None:
        """`wanted` has the `patch` and the `pack` of the environment, as far as they are given."""
        self._trained, self._budget, self._wanted = trained, budget, wanted
        self._policies: dict[RunBook, Policy] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Agent, (self._trained, self._budget, self._wanted)

    def _policy(self, book: RunBook) -> Policy:
        if any(getattr(book.rules, part) != name for part, name in self._wanted.items()):
            raise SapsimError(
                f"this agent was loaded for {'-'.join(self._wanted.values())}, "
                f"but the environment plays {book.rules.name}. "
                "Load it with the environment's patch and pack, or with neither."
            )
        if book not in self._policies:
            self._policies[book] = Policy(self._trained.player(book, self._budget))
        return self._policies[book]

    def act(self, env: Any) -> Any:
        """A legal action; or for a vector form, an array of them."""
        if isinstance(runs := getattr(env, "unwrapped", None), SyncVectorEnv):
            return np.array(list(map(self.act, runs.envs)))
        if not isinstance(runs, _Runs):
            raise SapsimError(
                "act takes an environment of sapsim's, or a vector of them in this process"
            )
        seats, policy = runs._seats(), self._policy(runs._arena.book)
        found = [
            END if seat["restarts"] else policy.action(arrays.one(Run, seat["run"]))
            for seat in seats
        ]
        return np.array(found) if isinstance(runs, VectorEnv) else found[0]


def load_agent(
    name: str | os.PathLike[str] = "default", patch: object = None, pack: object = None
) -> Agent:
    """A built-in agent, or that of a league's folder. With no patch or pack it plays any."""
    if patch is None and pack is None:
        return Agent(*named_agent(name), {})
    rules = find_battle_rules(patch or DEFAULT_PATCH, pack or DEFAULT_PACK, None, "")
    given = {"patch": patch, "pack": pack}
    return Agent(*named_agent(name), {part: getattr(rules, part) for part in given if given[part]})


# Gymnasium calls any version but the last out of date. Arena-v0 is kept, and has fewer numbers.
warnings.filterwarnings("ignore", ".*sapsim/Arena-v0 is out of date", DeprecationWarning)
for _version, _suffix in enumerate(("", "V1")):
    gymnasium.register(
        f"sapsim/Arena-v{_version}",
        entry_point=f"sapsim.env:ArenaEnv{_suffix}",
        vector_entry_point=f"sapsim.env:ArenaVectorEnv{_suffix}",
    )
