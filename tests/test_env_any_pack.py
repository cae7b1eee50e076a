"""Arena-v1: any pack, choices as actions, and opponents of any pack."""

import copy
import json
import pickle
import warnings

import gymnasium
import numpy as np
import polars as pl
import pytest
from gymnasium.utils.env_checker import check_env
from replay_files import pack_json

from sapsim import SapsimError
from sapsim.env import ArenaEnv, ArenaEnvV1, load_agent

pytestmark = pytest.mark.slow

ID, NAMES = "sapsim/Arena-v1", ArenaEnvV1.action_names
WEEK = json.dumps(pack_json(ant="quoll", dog="slime", boar="farmer-dog", garlic="lollipop"))
PACKS = ["turtle", "puppy", "star", "golden", "unicorn", "danger", pytest.param(WEEK, id="weekly")]
LIKING = {"buy": 1, "merge": 1, "roll": 0.5, "choose": 1}


def make(**options):
    return gymnasium.make(
        ID, **{"render_mode": "ansi", "opponents": {1: "pig 1/1"}} | options
    ).unwrapped


def holding(env, pet):
    """Begin a run that has bought this pet."""
    for seed in range(200):
        env.reset(seed=seed)
        for action in np.flatnonzero(env.action_masks()):
            if env.describe_action(action).startswith(f"buy {pet} "):
                return env.step(action)
    raise AssertionError(f"no shop offers {pet}")


def test_gymnasiums_checker_has_nothing_to_say():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, pack="unicorn").unwrapped)


@pytest.mark.parametrize("pack", PACKS)
def test_a_million_random_legal_steps(pack):
    """Half of the runs mostly buy, and their weak opponents let them reach the last tier."""
    envs = gymnasium.make_vec(ID, 500, pack=pack, opponents={1: "pig 50/50", 4: "pig 1/1"})
    rng, space = np.random.default_rng(1), envs.single_observation_space
    keen = [LIKING.get(name.split()[0], 0.2) for name in NAMES]
    weights = np.array([np.ones(len(NAMES)), keen] * 250, np.float32)
    (observations, info), last_turn = envs.reset(seed=1), 0
    for _ in range(2000):
        marks = info["action_mask"] * weights * (rng.random(weights.shape, np.float32) + 0.01)
        observations, *_, info = envs.step(marks.argmax(axis=1))
        assert not info["illegal"].any()
        assert (space.low <= observations).all() and (observations <= space.high).all()
        last_turn = max(last_turn, observations[:, 0].max())
    assert last_turn >= 12


def test_a_choice_is_seen_and_comes_before_all_else():
    env = make(pack="puppy")
    holding(env, "ferret")
    observation, *_, info = env.step(NAMES.index("end"))
    seen = dict(zip(env.observation_names, observation.tolist(), strict=True))
    options = [env.toys[seen[f"choice.option{number}"]] for number in (1, 2)]
    assert sorted(options) == ["balloon", "stick"] and seen["choice.what"] == 1
    legal = [NAMES[action] for action in np.flatnonzero(info["action_mask"])]
    assert legal == ["choose 1", "choose 2", "choose nothing"]
    assert "Extras: choose toy" in env.render()
    for each in copy.deepcopy(env), pickle.loads(pickle.dumps(env)):
        assert each.describe_action(NAMES.index("choose 2")) == f"choose {options[1]}"
        seen = dict(zip(env.observation_names, each.step(NAMES.index("choose 2"))[0], strict=True))
        assert (env.toys[seen["toy"]], seen["toy_turns"], seen["choice.what"]) == (options[1], 2, 0)


def test_each_opponent_draws_from_its_own_pack(tmp_path):
    """The Pig beats a Spider and its Dog, but not the Badger that the other pack gives it."""
    patch = tmp_path / "two.yaml"
    pets = "spider, ant, skunk, cow, boar"
    patch.write_text(f"""
        base: "0.48"
        packs:
          weak: {{pets: [{pets}, dog], foods: [apple]}}
          strong: {{pets: [{pets}, badger], foods: [apple]}}
        pets:
          pig: {{attack: 2, health: 5}}
          badger: {{ability: {{target: enemies, amount: 9, per: null}}}}
    """)
    results = {}
    for pack in "weak", "strong":
        field = pl.DataFrame({"turn": [1], "team": ["spider 2/2"], "pack": [pack]})
        holding(env := make(patch=str(patch), opponents=field), "pig")
        results[pack] = env.step(NAMES.index("end"))[1]
    assert results == {"weak": 1, "strong": 0}


def test_every_pack_has_the_same_spaces_and_they_begin_with_those_of_v0():
    turtle, danger = make(), make(pack="danger")
    assert turtle.observation_space == danger.observation_space and turtle.species == danger.species
    assert NAMES[:117] == ArenaEnv.action_names and len(NAMES) == 121
    assert turtle.observation_names[:129] == ArenaEnv.observation_names


def test_v0_keeps_its_numbers_and_points_other_packs_here():
    old = ArenaEnv("0.48", opponents={1: "pig"})
    assert [len(names) for names in (old.species, old.foods, old.perks)] == [68, 25, 12]
    assert old.observation_space.high.sum() == 6104
    with pytest.raises(SapsimError, match="Use sapsim/Arena-v1"):
        ArenaEnv("0.48", "puppy")


def test_an_unknown_pack_of_an_opponent_is_named():
    with pytest.raises(SapsimError, match=r"row 1: .*Did you mean 'star'"):
        make(opponents=pl.DataFrame({"turn": [1], "team": ["ant"], "pack": ["starr"]}))


def test_an_agent_that_has_acted_can_be_pickled():
    env, agent = gymnasium.make(ID, pack="star"), load_agent("quick")
    env.reset(seed=1)
    assert agent.act(env) == pickle.loads(pickle.dumps(agent)).act(env)
