"""The Gymnasium environment, as a user meets it."""

import copy
import pickle
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import polars as pl
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import sapsim.env
from sapsim import SapsimError, store
from sapsim.game.run import state
from sapsim.league.stored import LeagueFiles
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import cut_for_runs
from sapsim.store.provenance import Provenance, Training

pytestmark = pytest.mark.slow

ID = "sapsim/Arena-v0"
NAMES = sapsim.env.ArenaEnv.action_names
FIELDS = sapsim.env.ArenaEnv.observation_names
END = NAMES.index("end")
TOP_TEAMS = Path(__file__).parent.parent / "benchmarks" / "top_teams.csv"
WEAK = {1: "pig 1/1"}


@pytest.fixture(autouse=True)
def _no_results_tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(**options):
    return gymnasium.make(ID, **{"render_mode": "ansi"} | options).unwrapped


def seen(observation):
    return dict(zip(FIELDS, observation.tolist(), strict=True))


def random_actions(rng, masks, weights=1.0):
    return (masks * weights * (rng.random(masks.shape, np.float32) + 0.01)).argmax(axis=-1)


def last_opponent(env):
    return env.render().split(" against ")[1].splitlines()[0]


@pytest.mark.parametrize("patch", ["0.46", "0.48"])
def test_gymnasiums_checker_has_nothing_to_say(patch, tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", ".*is out of date")
        env = gymnasium.make(ID, patch=patch, pack="turtle")
        check_env(env.unwrapped)
        _, info = env.reset(seed=1)
        env.step(env.action_space.sample(mask=info["action_mask"]))
        gymnasium.make_vec(ID, 2, patch=patch).close()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("patch", ["0.46", "0.48"])
def test_a_million_random_legal_steps(patch):
    """Half of the runs pick evenly among the legal actions, and half mostly buy, and so go far."""
    envs, rng = gymnasium.make_vec(ID, 500, patch=patch), np.random.default_rng(1)
    liking = {"buy": 1, "merge": 1, "roll": 0.5, "sell": 0.15, "move": 0.1, "freeze": 0.15}
    keen = [liking.get(name.split()[0], 0.2) for name in NAMES]
    weights = np.array([np.ones(len(NAMES)), keen] * 250, np.float32)
    observations, info = envs.reset(seed=int(patch[2:]) * 1000)
    highest, taken, runs, species = observations.max(axis=0), set(), 0, set()
    for step in range(2100):
        if step == 1000:
            envs.set_opponents({1: ["pig 1/1", "empty"], 11: "5x fly 9/9 L3 mushroom"})
        actions = random_actions(rng, info["action_mask"], weights)
        observations, _, terminated, _, info = envs.step(actions)
        assert observations.min() >= 0 and not info["illegal"].any()
        highest, runs = np.maximum(highest, observations.max(axis=0)), runs + terminated.sum()
        taken.update(np.unique(actions).tolist())
        species.update(np.unique(observations[:, FIELDS.index("pet1.species")]).tolist())
    assert highest in envs.single_observation_space
    assert {NAMES[action].split()[0] for action in taken} == {*liking, "end"}
    assert 5000 < runs < 50_000  # the step after each begins a run, and so does not count
    assert seen(highest)["trophies"] == 10 and len(species) > 60


def test_the_vector_form_is_so_many_single_environments():
    compiled = gymnasium.make_vec(ID, 4, render_mode="ansi")
    singles = gymnasium.make_vec(ID, 4, vectorization_mode="sync", render_mode="ansi")
    assert isinstance(compiled, sapsim.env.ArenaVectorEnv)
    assert compiled.observation_space == singles.observation_space
    assert compiled.action_space == singles.action_space
    rng, ends = np.random.default_rng(2), 0
    for seed in 7, None, [3, None, 3, 1]:
        assert data_equivalence(compiled.reset(seed=seed), singles.reset(seed=seed), exact=True)
        for step in range(400):
            actions = random_actions(rng, compiled.action_masks() | (step % 10 == 0))
            result = compiled.step(actions)
            assert data_equivalence(result, singles.step(actions), exact=True)
            ends += result[2].sum()
        assert compiled.render() == singles.render()
    some = np.array([True, False, False, True])
    first, second = (envs.reset(options={"reset_mask": some})[0] for envs in (compiled, singles))
    assert ends > 10 and (first == second).all() and (first[1] == result[0][1]).all()


def test_a_seed_decides_a_run_and_later_runs_differ():
    def openings(seed):
        env = make()
        return [env.reset(seed=seed)[0].tobytes(), *(env.reset()[0].tobytes() for _ in range(9))]

    assert openings(0) == openings(0) != openings(1)
    assert openings(None) != openings(None) and len({*openings(0)}) > 5


def test_an_illegal_action_changes_nothing_not_even_the_luck():
    env, twin, rng = make(), make(), np.random.default_rng(3)
    (observation, info), done = env.reset(seed=5), False
    twin.reset(seed=5)
    while not done:
        mask, text = info["action_mask"], env.render()
        after = env.step(rng.choice(np.flatnonzero(mask == 0)))
        same = observation, 0.0, False, False, {"action_mask": mask, "illegal": True}
        assert data_equivalence(after, same, exact=True) and env.render() == text
        assert (env.action_masks() == mask).all() and env.action_masks().dtype == bool
        action = random_actions(rng, mask)
        observation, _, done, _, info = result = env.step(action)
        assert data_equivalence(result, twin.step(action), exact=True)


def test_what_is_handed_out_belongs_to_the_caller():
    for env, action in (make(), END), (gymnasium.make_vec(ID, 1), [END]):
        observation, info = env.reset(seed=1)
        handed = observation, info, env.action_masks()
        kept = copy.deepcopy(handed)
        _, _, _, _, info = env.step(action)
        assert data_equivalence(handed, kept, exact=True)
        info["action_mask"][...] = env.action_masks()[...] = 0
        assert not np.any(env.step(action)[4]["illegal"])


def test_the_names_of_the_actions():
    firsts = state.BUY, state.SELL, state.MERGE, state.MOVE, state.FREEZE, state.ROLL, state.END
    names = "buy 1 1", "sell 1", "merge 1 1", "move 1 1", "freeze 1", "roll", "end"
    assert tuple(NAMES[first] for first in firsts) == names
    env = make()
    shop = seen(env.reset(seed=1)[0])
    pet, food = env.species[shop["offer2.species"]], env.foods[shop["offer4.food"]]
    assert env.describe_action(NAMES.index("buy 2 4")) == f"buy {pet} into place 4"
    assert env.describe_action(NAMES.index("sell 1")) == "sell 1 (illegal)"
    for name in "buy 2 4", "move 4 2", "freeze 3":
        now = seen(env.step(NAMES.index(name))[0])
    assert (env.species[now["pet2.species"]], now["pet4.species"]) == (pet, 0)
    assert (env.foods[now["offer3.food"]], now["offer3.frozen"]) == (food, 1)
    assert (now["turn"], now["gold"], now["lives"], now["actions"]) == (1, 7, 5, 3)


def test_the_observation_says_what_the_text_says():
    env, rng, perks = make(opponents=WEAK), np.random.default_rng(4), set()
    keen = np.array([1 if name.startswith("buy") else 0.2 for name in NAMES])
    observation, info = env.reset(seed=1)
    for _ in range(500):
        now, (head, team, shop, *_) = seen(observation), env.render().splitlines()
        assert head == "Turn {turn}: gold {gold}, lives {lives}, trophies {trophies}".format(**now)
        assert ("[lost]" in team) == now["lost"]
        texts = team.removeprefix("Team: ").removesuffix(" [lost]").split(", ")
        for place, text in enumerate([*texts, *"_____"][:5], start=1):
            pet = {key[5:]: value for key, value in now.items() if key.startswith(f"pet{place}.")}
            if text in ("_", "empty"):
                assert not any(pet.values())
                continue
            words, perk = text.split(), env.perks[pet["perk"]]
            assert words[:2] == [env.species[pet["species"]], "{attack}/{health}".format(**pet)]
            assert {*words} & {*env.perks} == {perk} - {""}
            marks = "xp{xp} used{used} value{value} temp{temp_attack}/{temp_health}".format(**pet)
            assert {*marks.split()} - {*words} <= {
                "xp0",
                "xp2",
                "xp5",
                "used0",
                "value0",
                "temp0/0",
            }
            perks.add(perk)
        for number, text in enumerate(shop.removeprefix("Shop: ").split(", "), start=1):
            species, food = (now[f"offer{number}.{key}"] for key in ("species", "food"))
            assert (env.species[species] + env.foods[food] or "empty") in text.split()
            assert ("frozen" in text) == now[f"offer{number}.frozen"]
            assert ("linked" in text) == (now[f"offer{number}.choice"] > 0)
        observation, _, done, _, info = env.step(random_actions(rng, info["action_mask"], keen))
        observation, info = env.reset() if done else (observation, info)
    assert len(perks) > 4


@pytest.mark.parametrize(
    ("first", "opponent", "turns", "rewards", "ends", "result"),
    [
        ("buy 1 1", "empty", 10, 10, (True, False), "won"),
        ("roll", "pig 4/1", 6, 0, (True, False), "lost"),
        ("roll", "empty", 30, 0, (False, True), "drawn"),
    ],
)
def test_how_a_run_ends(first, opponent, turns, rewards, ends, result):
    env = make(opponents={1: opponent})
    env.reset(seed=1)
    env.step(NAMES.index(first))
    steps = [env.step(END) for _ in range(turns)]
    assert [step[2:4] for step in steps] == [(False, False)] * (turns - 1) + [ends]
    assert sum(step[1] for step in steps) == rewards == seen(steps[-1][0])["trophies"]
    assert env.render().endswith(f"Last battle: {result} against {opponent}\nThe run is over.\n")
    with pytest.raises(ResetNeeded, match="the run is over"):
        env.step(END)
    assert seen(env.reset()[0])["turn"] == 1 and "Last battle" not in env.render()


def test_human_rendering_prints_each_step(capsys):
    env = gymnasium.make(ID, render_mode="human")
    env.reset(seed=1)
    env.step(END)
    printed = capsys.readouterr().out
    assert printed.startswith("Turn 1: gold 10, lives 5") and "Turn 2: gold 10, lives 4" in printed


ROWS = [(2, "_, parrot 4/2 copy:deer"), (4, "ant 9/9 L2 melon, fish 2/3")]


@pytest.mark.parametrize("form", ["pairs", "mapping", "frame", "pool.csv", "teams.parquet"])
def test_a_turn_draws_from_its_own_teams_or_else_the_nearest_before_or_else_after(form):
    frame = pl.DataFrame(ROWS[::-1], ["turn", "team"], orient="row").with_columns(more=1)
    frame.write_csv("pool.csv")
    frame.write_parquet("teams.parquet")
    forms = {"pairs": ROWS, "mapping": {turn: [team] for turn, team in ROWS}, "frame": frame}
    env, met = make(opponents=forms.get(form, form)), []
    env.reset(seed=1)
    for _ in range(5):
        env.step(END)
        met.append(last_opponent(env))
    assert met == [ROWS[0][1]] * 3 + [ROWS[1][1]] * 2


@pytest.mark.parametrize(
    ("text", "team"),
    [
        ("_, ant, _, fish, _", "_, ant 2/2, _, fish 2/3"),
        ("2x ant, fish L2 honey", "ant 2/2, ant 2/2, fish 4/5 L2 honey"),
        ("ant; fish, pig [rolls 2, lost]", "ant 2/2, fish 2/3, pig 4/1"),
    ],
)
def test_a_pool_takes_the_whole_notation(text, team):
    env = make(opponents={1: text})
    env.reset(seed=1)
    env.step(END)
    assert last_opponent(env) == team


def test_each_row_of_a_pool_is_as_likely_as_another():
    envs = gymnasium.make_vec(ID, 4000, opponents={1: ["pig", "pig", "pig", "empty"]})
    envs.reset(seed=1)
    lost = envs.step([END] * 4000)[0][:, FIELDS.index("lost")]
    assert lost.mean() == pytest.approx(0.75, abs=0.03)


def test_a_field_has_weights_and_only_the_runs_own_pack_counts():
    rows = ["2;empty;;9", "1;pig [rolls 2];turtle;1", "1;empty;Turtle;4", "1;moth;puppy;5"]
    Path("field.csv").write_text("\n".join(["Turn;Team;Pack;Weight", *rows]))
    envs = gymnasium.make_vec(ID, 2000, opponents="field.csv")
    envs.reset(seed=1)
    assert envs.step([END] * 2000)[0][:, FIELDS.index("lost")].mean() == pytest.approx(
        0.2, abs=0.03
    )


@pytest.mark.parametrize(
    ("plain", "mark"), [("whale 0/1", "swallowed:rhino"), ("pig 1/1 honey hurts3", "strength9")]
)
def test_a_pool_keeps_what_a_pet_has_beyond_its_stats(plain, mark):
    """A lone pet of turn 1 beats the plain team, or falls with it, but never beats the other."""
    envs = [make(opponents={1: team}) for team in (plain, f"{plain} {mark}")]
    envs.append(pickle.loads(pickle.dumps(envs[1])))
    wins = []
    for env in envs:
        env.reset(seed=1)
        env.step(NAMES.index("buy 2 1"))  # an Otter, which is 1/4
        wins.append(env.step(END)[1])
    assert wins == [1, 0, 0] and mark in last_opponent(envs[2])


def test_a_picture_shows_the_run():
    env = gymnasium.make(ID, render_mode="rgb_array", opponents=WEAK)
    env.reset(seed=1)
    before = env.render()
    env.step(END)
    assert (before.shape, before.dtype) == ((256, 640, 3), np.uint8)
    assert (before != env.render()).any()


def test_a_step_limit_in_the_vector_form_is_that_of_single_runs():
    options = {"num_envs": 3, "max_episode_steps": 5, "opponents": WEAK}
    both = [gymnasium.make_vec(ID, vectorization_mode=m, **options) for m in (None, "sync")]
    rng, truncations = np.random.default_rng(1), 0
    for envs in both:
        envs.reset(seed=1)
    for _ in range(40):
        actions = rng.choice([0, 7, END], 3)  # which are often illegal
        own, single = (envs.step(actions)[:4] for envs in both)
        assert data_equivalence(own, single)
        truncations += own[3].sum()
    assert truncations >= 15


@pytest.mark.parametrize("form", ["pool.parquet", "pool.csv", "frame"])
def test_workers_that_are_forked_after_polars_has_run_read_their_pool(form):
    frame = pl.DataFrame(ROWS, ["turn", "team"], orient="row").sort("turn")
    frame.write_parquet("pool.parquet"), frame.write_csv("pool.csv")
    envs = gymnasium.make_vec(ID, 2, "async", opponents=frame if form == "frame" else form)
    envs.reset(seed=1)
    assert envs.step([END, END])[0][:, FIELDS.index("lost")].tolist() == [1, 1]
    envs.close()


def test_the_pool_can_be_replaced_during_a_run_and_a_bad_one_leaves_it():
    env = make(opponents=TOP_TEAMS)
    env.reset(seed=1)
    env.step(END)
    env.set_opponents(WEAK)
    assert "Last battle" not in env.render()
    with pytest.raises(SapsimError):
        env.set_opponents([])
    env.step(END)
    assert last_opponent(env) == "pig 1/1"


def test_the_default_opponents_grow_with_the_turn():
    envs, stats = gymnasium.make_vec(ID, 30, render_mode="ansi"), []
    envs.reset(seed=1)
    for _ in range(6):
        envs.step([END] * 30)
        teams = [text.split(" against ")[1].splitlines()[0] for text in envs.render()]
        assert len({*teams}) > 20
        pets = [pet for team in teams for pet in sapsim.read_team(team).pets]
        stats.append(sum(pet.attack + pet.health for pet in pets))
    assert stats == sorted(stats) and stats[-1] > 3 * stats[0]


@pytest.mark.parametrize(
    ("opponents", "message"),
    [
        ([], "opponents holds no team"),
        (5, "5 is no table of teams; give a .parquet or .csv file"),
        ("ant, fish", "'ant, fish' is no table of teams"),
        (["ant, fish"], "row 1: 'ant, fish' is not a turn and a team"),
        ([(1, "ant"), (0, "ant")], "row 2: the turn must be a whole number from 1 to 99, not 0"),
        ({31: "ant"}, "a run has 30 turns"),
        ([(1.5, "ant")], "not 1.5"),
        ([("ant", 1)], "a team is text"),
        ({1: None}, "a team is text"),
        ({1: [["ant", "fish"]]}, "a team is text"),
        ({1: "moskito"}, "Did you mean 'mosquito'"),
        ({1: "unicorn"}, "unicorn"),
        ({1: "ant, ant, ant, _, ant, ant"}, "a team has 5 places"),
        ("missing.csv", "cannot read missing.csv: No such file"),
        ("columns.csv", "no column turn or weight. Its columns are: stage, team"),
        ("header.csv", "header.csv holds no team"),
        ("nothing.csv", "nothing.csv holds no team"),
        ("commas.csv", "commas.csv, line 2: .* double quotes"),
        ("blank.csv", "blank.csv, line 4: a team is text"),
        ("text.parquet", "cannot read text.parquet: it is damaged"),
        (pl.DataFrame({"team": "ant", "pack": ["turtle", "turtel"]}), "row 2.*mean 'turtle'"),
        (pl.DataFrame({"team": ["ant"], "pack": ["Star"]}), "no team of the pack turtle.*: star"),
    ],
)
def test_a_bad_pool_is_refused_with_its_cause(opponents, message):
    Path("columns.csv").write_text("stage,team\n1,ant\n")
    Path("header.csv").write_text("turn,team\n")
    Path("nothing.csv").write_text("")
    Path("commas.csv").write_text("turn,team\n1,ant, fish\n")
    Path("blank.csv").write_text("turn,team\n1,ant\n\n2,\n")
    Path("text.parquet").write_text("turn,team\n1,ant\n")
    with pytest.raises(SapsimError, match=message):
        make(opponents=opponents)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pack": "star"}, "0.48-star has toys or choices"),
        ({"patch": "0.16"}, "0.16-turtle cannot play whole runs"),
        ({"pack": "turtel"}, "Did you mean 'turtle'"),
        ({"patch": "0.99"}, "0.48"),
        ({"variant": "mine"}, "does not exist yet. Make it with: .* defines mine"),
        ({"render_mode": "picture"}, "Valid choices: ansi, human, rgb_array"),
        ({"max_episode_steps": 0}, "max_episode_steps must be"),
        ({"num_envs": 0}, "num_envs must be"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, message):
    with pytest.raises(SapsimError, match=message):
        gymnasium.make_vec(ID, **options)


def test_bad_calls_are_refused_with_their_cause():
    env, envs = make(), gymnasium.make_vec(ID, 2)
    some = {"reset_mask": np.array([True, False])}
    for call in env.action_masks, lambda: envs.step([0, 0]), lambda: envs.reset(options=some):
        with pytest.raises(ResetNeeded, match="call reset"):
            call()
    env.reset(), envs.reset()
    for call, message in [
        (lambda: env.step(117), "there is no action 117: they are 0 to 116"),
        (lambda: env.step("roll"), "one whole number"),
        (lambda: env.step(1.5), "one whole number"),
        (lambda: envs.step([0, -1]), "there is no action -1"),
        (lambda: envs.step(0), "2 whole numbers"),
        (lambda: envs.reset(seed=[1]), "one for each of 2 runs"),
        (lambda: envs.reset(options={"reset_mask": [0, 1]}), "2 booleans"),
    ]:
        with pytest.raises(SapsimError, match=message):
            call()


def test_a_variant_plays_by_the_rules_in_its_league():
    rules = cut_for_runs(load_rules("0.48", "turtle", "rich", {"gold": 14}, whole=True))
    files = LeagueFiles(Path("elsewhere", rules.name, "league"))
    store.write_json(files.rules, rules)
    store.write_json(files.provenance, Provenance(training=Training("seed-1-0", "", "")))
    env = make(patch="0.48", variant="rich", results="elsewhere")
    assert seen(env.reset(seed=1)[0])["gold"] == 14


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_by_itself_with_the_same_luck(clone):
    env = make()
    env.reset(seed=1)
    env.step(0), env.step(END)
    twin = clone(env)
    assert twin.render() == env.render()
    played = [env.step(action) for action in (1, END, END)]
    del env
    for action, result in zip((1, END, END), played, strict=True):
        assert data_equivalence(twin.step(action), result, exact=True)


def test_the_standard_field_loses_the_teams_that_an_older_patch_cannot_hold(capsys):
    made = gymnasium.make("sapsim/Arena-v0", patch="0.44", opponents=sapsim.env.STANDARD_FIELD)
    assert "of the standard field's" in capsys.readouterr().err
    made.reset(seed=1)
    assert made.step(made.unwrapped.action_names.index("end"))[1] == 0  # no pets, so no trophy
