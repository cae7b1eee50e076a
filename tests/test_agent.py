"""The agent: its network, its search, its lessons, and how people reach it."""

import json
import random
from itertools import pairwise

import gymnasium
import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner
from replay_files import pack_json

import sapsim
from sapsim.agent import benchmark, lessons, orders, tasks
from sapsim.agent.budgets import FULL, NEXT_BATTLE, QUICK, Manner
from sapsim.agent.inputs import ENDING, FIELDED, ROLLING, pack_number
from sapsim.agent.network import SHIPPED, Network, entries_of
from sapsim.agent.player import Player, final_trophies, queries_about
from sapsim.agent.policy import actions_for, decide
from sapsim.agent.state import CLOSE_AIMS, FIRST, LOSES, WINS
from sapsim.agent.tasks import Query
from sapsim.agent.trained import shipped
from sapsim.agent.value import standing
from sapsim.arena import arrays, requests
from sapsim.arena.pools import pool_of
from sapsim.cli import main
from sapsim.env import STANDARD_FIELD, load_agent
from sapsim.formats.field import read_field
from sapsim.formats.positions import PositionText, read_position
from sapsim.game.run.book import book_for
from sapsim.game.run.play import action_of
from sapsim.game.run.state import END, LAST_TURN, MOVE, ROLL, Run
from sapsim.league.calibration import calibrated, without_luck
from sapsim.league.generations import PRACTICE
from sapsim.rules.patches import load_rules, pack_names
from sapsim.rules.whole_runs import mixed_for_runs, tier_pets

slow = pytest.mark.slow


def book_of(pack="turtle", changes=None):
    return book_for(mixed_for_runs(load_rules("0.48", pack, changes and "v", changes, whole=True)))


def run_of(book, team, shop="", **numbers):
    return book.run(read_position(PositionText(shop, team, **numbers), book.rules))


def player_of(book, budget=QUICK, network=None):
    player = Player(book, network or shipped().network, budget)
    for session in player.mind, player.world:
        session.set_pool(shipped().teams(book))
    return player


@pytest.fixture(scope="module")
def practice():
    return player_of(book_of()).play(range(1, 31), 1, PRACTICE)


def evaluated(*arguments):
    result = CliRunner().invoke(main, ["evaluate", *map(str, arguments), "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_shipped_files_are_small_and_the_field_has_every_turn_and_pack():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 10e6
    field = pl.read_parquet(STANDARD_FIELD)
    assert set(field["turn"]) == {*range(1, LAST_TURN + 1)}
    assert set(field["pack"]) == {*pack_names("0.48"), "weekly"}


def test_every_team_of_the_standard_field_can_be_read():
    teams = pool_of(book_of(), read_field(STANDARD_FIELD))
    assert len(teams.turns) == pl.read_parquet(STANDARD_FIELD).height


def test_the_standard_field_has_a_variants_stats():
    def ants(book):
        pets = shipped().teams(book, 1).squads["pets"]
        own = pets[pets["kind"] == book.codes.kind("pets", "ant")]
        return own["attack"], own["health"]

    plain, changed = ants(book_of()), ants(book_of(changes={"pets": {"ant": {"attack": 9}}}))
    assert len(plain[0]) and (changed[0] == plain[0] + 7).all() and (changed[1] == plain[1]).all()


def test_few_runs_have_a_wide_error():
    assert benchmark._mean(np.array([7.0, 9.0])) == pytest.approx((8, 12.706), abs=0.01)


def test_a_new_pet_has_the_embedding_of_the_words_of_its_rules():
    ability = {"trigger": "faint", "effect": "buff", "target": "random_friend", "attack": 1}
    pet = {"attack": 2, "health": 2, "ability": ability}
    book = book_of(changes={"add": ["newt"], "pets": {"newt": pet}})
    network = shipped().network.for_book(book)
    words, wording = entries_of(book)["pets newt"], network.wording(book)
    assert {"faint buff", "target random_friend"} <= {*words} & {*entries_of(book)["pets ant"]}
    assert not network.arrays["entries"][row := network.entries.index("pets newt")].any()
    assert network.arrays["words"][wording.words[wording.entries == row]].any()


def test_one_battle_teaches_the_value_at_every_standing():
    trail, written = lessons.Trail(), arrays.blank(lessons.Lesson, 1)
    fielded, after = trail.estimates[0], trail.estimates[1]
    fielded.inputs.turn, fielded.inputs.stage, fielded.win, fielded.loss = 5, FIELDED, 0.5, 0.25
    np.ctypeslib.as_array(after.shares)[:], trail.length = 0.5, 2
    lessons.write_lessons(trail, arrays.address_of(written))
    shares = written["shares"][0] / lessons.WHOLE
    assert shares[[WINS, LOSES]] == pytest.approx([0.5, 0.25], abs=1e-4)
    # With one life and nine trophies, a win ends the run, and a draw leaves half a trophy to come.
    assert shares[standing(1, 9)] == pytest.approx(0.5 + 0.25 * 0.5, abs=1e-4)
    assert shares[standing(2, 0)] * 10 == pytest.approx(0.5 * 5.5 + 0.5 * 5, abs=1e-3)


@slow
def test_the_compiled_network_is_the_one_that_is_fitted(practice):
    from sapsim.league import fitting

    book, queries = book_of(), arrays.blank(Query, len(practice.ends))
    queries["run"], queries["stage"] = practice.ends["run"], np.arange(len(queries)) % 4
    player_of(book).answer(tasks.RATE, queries)
    assert queries["inputs"]["offers"]["item"].any() and queries["inputs"]["pets"]["perk"].any()
    network = shipped().network.for_book(book).for_pack(pack_number("turtle"))
    parts = fitting.jax.device_put(network.arrays)
    logits = fitting.logits(parts, network.wording(book), fitting.columns(queries["inputs"]))
    chances = 1 / (1 + np.exp(-np.asarray(logits)))
    assert queries["win"] == pytest.approx(chances[:, WINS], abs=1e-4)
    run = queries["run"]
    own = chances[np.arange(len(run)), list(map(standing, run["lives"], run["trophies"]))]
    assert queries["value"] == pytest.approx(
        run["trophies"] + (10 - run["trophies"]) * own, abs=1e-3
    )


@slow
def test_a_network_of_fewer_units_and_roles_opens_with_the_same_values(practice, tmp_path):
    """The leagues of earlier versions have 160 and 96 units, and 7 roles."""
    book, network = book_of(), shipped().network.for_pack(0)
    padded = {name: each.copy() for name, each in network.arrays.items()}
    roles = padded["roles"].reshape(len(padded["roles"]), -1, FIRST)
    narrow = padded | {
        "numbers": padded["numbers"][:, :160],
        "roles": roles[:, :7, :160].reshape(len(roles), -1),
        "run_to_second": padded["run_to_second"][:, :96],
        "second": padded["second"][:160, :96],
        "third": padded["third"][:96],
    }
    network._replace(arrays=narrow).write(tmp_path / "agent.zst")
    roles[:, 7:] = padded["second"][160:] = padded["third"][96:] = 0
    values = []
    for each in Network.read(tmp_path / "agent.zst"), network._replace(arrays=padded):
        queries = arrays.blank(Query, len(practice.ends))
        queries["run"], queries["stage"] = practice.ends["run"], np.arange(len(queries)) % 4
        values.append(player_of(book, network=each).answer(tasks.RATE, queries)["value"])
    assert values[0] == pytest.approx(values[1], abs=1e-4) and values[0].std() > 0.1


@slow
def test_the_quick_search_puts_each_pet_right_behind_each_other():
    aims = Player(book_of(), None).agent.orders[: QUICK.aims]
    lines = [[orders.source(order, place) for place in range(5)] for order in aims]
    assert len({pair for line in lines for pair in pairwise(line)}) == 20
    assert len({line[0] for line in lines}) == len({line[-1] for line in lines}) == 5


@slow
def test_a_plans_search_puts_each_pet_between_each_two_others():
    aims = Player(book_of(), None).agent.orders[:CLOSE_AIMS]
    lines = [[orders.source(order, place) for place in range(5)] for order in aims]
    between = {(line[n], *sorted(line[n - 1 : n + 2 : 2])) for line in lines for n in (1, 2, 3)}
    assert len(between) == 30


@slow
def test_an_untrained_network_learns_who_wins():
    from sapsim.league import fitting

    book, held = book_of(), player_of(book_of()).play(range(60), 2, PRACTICE).lessons
    wins = held["shares"][:, WINS] / lessons.WHOLE

    def miss(network):
        parts, inputs = fitting.jax.device_put(network.arrays), fitting.columns(held["inputs"])
        logits = np.asarray(fitting.logits(parts, network.wording(book), inputs))
        return ((1 / (1 + np.exp(-logits[:, WINS])) - wins) ** 2).mean()

    untrained = Network.untrained().for_book(book)
    taught = fitting.fit(book, untrained, player_of(book).play(range(400), 3, PRACTICE).lessons, 1)
    assert miss(taught) < 0.9 * miss(untrained) and taught.lessons > 0


@slow
def test_a_packs_lessons_teach_only_its_own_corrections():
    from sapsim.league import fitting

    book, old = book_of(), shipped().network.for_pack(0).with_corrections()
    (player := player_of(book)).set_shop(
        "star", tier_pets(book.rules), book.rules.packs["star"].foods
    )
    taught = fitting.fit(book, old, player.play(range(20), 3, PRACTICE).lessons, 1)
    for each in taught.corrections.values():
        assert np.flatnonzero(each.reshape(len(each), -1).any(axis=1)) == [pack_number("star")]


@slow
def test_a_player_that_changes_its_pack_takes_that_packs_corrections():
    book, network = book_of(), shipped().network.for_pack(0).with_corrections()
    network.corrections["output_biases"][pack_number("star")] = 1
    shop, forecasts = (tier_pets(book.rules), book.rules.packs["turtle"].foods), []
    for each in network, network.for_pack(0):
        player = player_of(book, network=each)
        for pack in "turtle", "star", "turtle":
            player.set_shop(pack, *shop)
            forecasts.append(player.play(range(1), 1, Manner(last_turn=1)).ends["forecast"][0])
    assert np.subtract(forecasts[:3], forecasts[3:]) == pytest.approx([0, 1, 0], abs=1e-5)


@slow
def test_a_run_depends_only_on_its_seed_and_number(practice):
    late, other = (player_of(book_of()).play(range(28, 31), seed, PRACTICE) for seed in (1, 2))
    assert late.lessons.tobytes() == practice.lessons[-len(late.lessons) :].tobytes()
    assert late.lessons.tobytes() != other.lessons.tobytes()


@slow
def test_calibration_brings_the_mean_forecast_to_what_was_won():
    network = shipped().network
    biases = network.arrays["output_biases"] + 1
    wrong = network._replace(arrays=network.arrays | {"output_biases": biases})
    ends = player_of(book_of(), network=wrong).play(range(300), 1, Manner()).ends

    def forecast(of):
        first = player_of(book_of(), network=of).play(range(1), 1, Manner(last_turn=1)).ends
        return 10 / (1 + np.exp(-first["forecast"][0]))

    won = final_trophies(ends).mean()
    assert forecast(wrong) > won + 1 and abs(forecast(calibrated(wrong, ends)) - won) < 0.01


@slow
def test_calibration_corrects_each_pack_by_its_own_runs():
    network = shipped().network.with_corrections()
    ends = player_of(book_of()).play(range(600), 1, Manner()).ends
    ends["fielded"]["pack"] = 1 + (is_star := ends["number"] % 2)
    ends["forecast"] += is_star
    found = calibrated(network, ends, ["turtle", "star"]).corrections["output_biases"]
    shifts = (found - network.corrections["output_biases"])[:, 1, 0]
    assert shifts[0] - shifts[2] == pytest.approx(300 / 350, abs=0.3) and shifts[1] == 0


@slow
def test_taking_off_the_battles_luck_keeps_the_mean_and_narrows_the_spread():
    ends = player_of(book_of()).play(range(300), 1, Manner(battles=8)).ends
    won, surer = final_trophies(ends), without_luck(ends)[ends["run"]["turn"] == 1]
    assert surer.std() < 0.8 * won.std() and abs(surer.mean() - won.mean()) < 0.4


@slow
def test_no_order_of_the_pets_changes_a_decision(practice):
    player, luck = player_of(book := book_of(), FULL), random.Random(1)
    for item in practice.ends["run"][::12]:
        found = set()
        for _ in range(2):
            run = arrays.one(Run, item)
            run.gold = 4
            orders.arrange(player.agent, run, player.agent.orders[luck.randrange(120)])
            for action in actions_for(run, decide(player, run)):
                if MOVE <= action < ROLL:
                    requests.take(player.mind.host, run, action)
            position = book.position(run)
            meant = action_of(book, position, action)
            pets = dict(zip(position.team.places, position.team.pets, strict=True))
            target = (
                position.team if action == END else meant.verb != "buy" and pets.get(meant.place)
            )
            found.add((meant.verb, meant.offer, meant.kept, target))
        assert len(found) == 1


@slow
def test_a_pet_is_moved_to_aim_a_pill():
    book = book_of()
    run = run_of(book, "hippo 16/18, ox 6/7, turtle", "sleeping-pill", turn=8)
    aimed = decide(player_of(book, FULL), run, 2)  # the first offer, to the third place
    assert aimed.needs_order and [old for old in aimed.arranged if old >= 0][-1] != 2


@slow
def test_for_the_first_battle_plans_are_played_out():
    """The exact solver rolls here too."""
    book = book_of()
    run = run_of(book, "fish, ant", "cricket, honey", turn=1, gold=4)
    assert decide(player_of(book, NEXT_BATTLE), run).action == ROLL
    assert decide(player_of(book, NEXT_BATTLE._replace(playouts=0)), run).action != ROLL
    run = run_of(book, "", "pig, pig, otter, apple", turn=1, gold=10)
    found = decide(player_of(book, NEXT_BATTLE), run)
    assert found.action == ROLL and found.frozen[:3] == (False, False, True)  # the Apple is a tie


def test_the_value_sees_frozen_offers_and_only_in_the_end_the_order():
    def value(team, stage, shop=""):
        query = queries_about(run_of(book_of(), team, shop, turn=5, gold=2))
        query["stage"] = stage
        return player_of(book_of()).answer(tasks.RATE, query)["value"][0]

    one, other = "kangaroo 4/4, sheep, ox, dog 5/5 xp1", "sheep, dog 5/5 xp1, kangaroo 4/4, ox"
    assert value(one, ENDING) == pytest.approx(value(other, ENDING), abs=1e-4)
    assert abs(value(one, FIELDED) - value(other, FIELDED)) > 1e-3
    assert value(one, ROLLING, "frozen dog") > value(one, ROLLING, "frozen duck")


@slow
@pytest.mark.parametrize(
    ("name", "pack", "version"),
    [
        *(("quick", pack, 1) for pack in ("puppy", "star", "golden", "unicorn", "danger")),
        ("quick", json.dumps(pack_json(ant="bulldog", tiger="sauropod")), 1),
        ("default", "turtle", 1),
        ("greedy", "turtle", 0),
    ],
)
def test_an_agent_takes_only_legal_actions(name, pack, version):
    opponents = pl.read_parquet(STANDARD_FIELD).filter(pack="turtle").group_by("turn").head(5)
    env = gymnasium.make(f"sapsim/Arena-v{version}", patch="0.48", pack=pack, opponents=opponents)
    agent, verbs = load_agent(name, patch="0.48", pack=pack), set()
    for seed in range(3):
        over = not env.reset(seed=seed)
        while not over:
            verbs.add(env.unwrapped.describe_action(action := agent.act(env)).split()[0])
            _, _, terminated, truncated, info = env.step(action)
            assert not info["illegal"]
            over = terminated or truncated
    assert {"buy", "sell", "roll", "move", "end"} <= verbs and ("freeze" in verbs) == (
        name != "greedy"
    )


@slow
def test_an_agent_sees_neither_its_luck_nor_its_opponents():
    envs = [
        gymnasium.make_vec("sapsim/Arena-v1", 4, opponents={1: team}) for team in ("ant", "hippo")
    ]
    for env in envs:
        env.reset(seed=3)
    envs[1].unwrapped._arena.seats["seed"] += 2
    assert load_agent().act(envs[0]).tolist() == load_agent().act(envs[1]).tolist()
    with pytest.raises(sapsim.SapsimError, match=r"loaded for star, but"):
        load_agent(pack="star").act(envs[0])


@slow
def test_an_agent_of_a_patch_plays_any_pack_and_gymnasiums_own_vector():
    options = {"vectorization_mode": "sync", "pack": "star", "opponents": {1: "pig"}}
    envs = gymnasium.make_vec("sapsim/Arena-v1", 2, **options)
    masks = envs.reset(seed=1)[1]["action_mask"]
    assert masks[[0, 1], load_agent("greedy", patch="0.48").act(envs)].all()


@slow
def test_the_benchmark_repeats_itself_and_ranks_the_agents(tmp_path):
    quick, greedy = (evaluated("--agent", name, "--runs", 100) for name in ("quick", "greedy"))
    assert quick["trophies"] - quick["error"] > greedy["trophies"] + greedy["error"] + 2
    assert quick == evaluated("--agent", "Quick", "--runs", 100)
    assert quick != evaluated("--agent", "quick", "--runs", 100, "--seed", 1)
    (tmp_path / "field.csv").write_text("turn,team\n1,empty\n4,5x hippo 50/50\n")
    found = evaluated("--runs", 3, "--against", tmp_path / "field.csv")
    assert found["trophies"] == 3 and [t["score"] for t in found["turns"]] == [1] * 3 + [-1] * 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--agent", "gredy"], "Did you mean 'greedy'?"),
        (["--agent", "."], "has no finished league"),
        (["--patch", "0.16"], "cannot play whole runs"),
        (["--against", "none.csv"], "none.csv"),
    ],
)
def test_a_benchmark_that_cannot_run_gets_one_message(arguments, message):
    result = CliRunner().invoke(main, ["evaluate", *arguments])
    assert result.exit_code == 1 and message in result.output
