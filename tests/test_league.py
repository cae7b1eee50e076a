"""The agent: its runs, its learning, and its advice."""

import json
import re

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

import sapsim
from sapsim.advice.whole_run import RunAdviser
from sapsim.cli import main
from sapsim.formats.positions import PositionText, read_position
from sapsim.game.run import actions
from sapsim.game.run.book import book_for
from sapsim.game.run.state import ACTIONS, LAST_TURN, Squad
from sapsim.league import arrays, learning
from sapsim.league.agent import state, tasks
from sapsim.league.agent.plain_inputs import plain_width
from sapsim.league.agent.state import Entry
from sapsim.league.generations import GROWN_UP, PRACTICE, Generation, newest_share
from sapsim.league.knowledge import Knowledge, input_count, known_species
from sapsim.league.knowledge import greedy as greedy_knowledge
from sapsim.league.player import Manner, Player, fielded_teams, final_trophies
from sapsim.league.prospects import Prospects
from sapsim.league.stored import find_run_rules
from sapsim.results.leagues import League, changes_by_turn
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import cut_for_runs

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def book():
    return book_for(find_run_rules("0.48", "turtle", None, "results"))


@pytest.fixture(scope="module")
def greedy(tiny_league):
    return Generation.read(next(tiny_league.folder.glob("work/*/generation-0.zst")))


@pytest.fixture(scope="module")
def learned(book, greedy):
    """The agent after three short generations."""
    generation, logs = greedy, []
    for number in 1, 2, 3:
        player = generation.player(book, PRACTICE._replace(order_spacing=1, curiosity=0.02))
        logs = [player.log(range(first, first + 100), number) for first in (0, 100, 200, 300)]
        lessons = [learning.Lesson(0, lambda log=log: log) for log in logs * 3]
        knowledge = learning.learn(book, lessons, generation.knowledge, number, 1)
        generation = Generation(knowledge, fielded_teams(logs[0]))
    return generation


@pytest.fixture(scope="module")
def moves_made(book, learned):
    player = learned.player(book, Manner(width=1, logs_actions=True))
    log = player.log(range(40), 7)
    return player, [arrays.one(Entry, item) for item in log[log["what"] == state.ACTION]]


def offers_of(text, book, turn):
    return read_position(PositionText(text, turn=turn), book.rules).offers


def ask(league, *arguments):
    place = ["--patch", "0.48", "--results", str(league.folder.parents[1])]
    return CliRunner().invoke(main, ["advise", *place, *arguments])


def test_a_few_generations_beat_the_greedy_player(book, greedy, learned):
    rivals = learned, learned._replace(knowledge=greedy.knowledge)
    own, other = (final_trophies(r.player(book, Manner()).log(range(200), 9)) for r in rivals)
    assert own.mean() > other.mean() + 2


def test_a_run_depends_only_on_its_seed_and_number(book, learned):
    whole = learned.player(book, PRACTICE).log(range(12), 3)
    late = learned.player(book, PRACTICE).log(range(9, 12), 3)
    assert arrays.select(whole, whole["number"] >= 9).tobytes() == late.tobytes()
    assert learned.player(book, PRACTICE).log(range(9, 12), 4).tobytes() != late.tobytes()


def test_the_agent_takes_only_legal_actions(moves_made):
    player, entries = moves_made
    legal = [False] * ACTIONS
    for entry in entries:
        actions.mark_legal(player.session.game, entry.run, legal)
        assert legal[entry.action]
    assert len({entry.action for entry in entries}) > 50


def test_targets_are_the_scores_that_a_position_led_to():
    log = arrays.blank(Entry, 5)
    log["what"], log["run"]["turn"] = [0, state.TURN_END, 0, state.TURN_END, 0], [1, 1, 2, 2, 3]
    log["score"], log["is_last"] = [0, 0.5, 0, -0.5, 0], [0, 0, 0, 0, 1]
    estimates = np.array([[0, 0]] * 4 + [[0.6, 0.2]])
    found, known = learning.targets(log, estimates, 1.0, np.array([0, 4.0, 2.0]))
    # After turn 2, two battles are left: (0.6 + 0.2) / 2. After turn 1, four: (-0.5 + 3 * 0.4) / 4.
    assert found[known] == pytest.approx(np.array([[0.5, 0.175]] * 2 + [[-0.5, 0.4]] * 2))


@pytest.mark.parametrize(
    ("standing", "now", "later", "trophies"),
    [
        ((5, 1, 3), -1, 1, 3),
        ((5, 1, 3), 1, -1, 4),
        ((5, 1, 9), 0, -1, 9.5),
        ((5, 1, 3), 0, 0, 3 + 1 - 0.5**7),  # a coin, until it is lost or has won seven times
        ((LAST_TURN, 5, 0), 1, 1, 1),
    ],
)
def test_prospects_count_lives_and_trophies(standing, now, later, trophies):
    prospects = Prospects(np.zeros(LAST_TURN + 2))
    assert prospects.trophies(*standing, np.array([now]), np.array([later])) == pytest.approx(
        trophies
    )


@pytest.mark.parametrize(
    "text",
    [
        "frozen dog, Ant 3/3, apple 2g, free pear",
        "2 gold apple; Dog (frozen); ant 3 / 3; pear (free).",
        "❄️ dog, ant 3/3, apple (2 gold), pear 0g",
    ],
)
def test_a_shop_is_read_as_people_type_it(book, text):
    found = [(i.name, i.price, i.attack, i.frozen) for i in offers_of(text, book, 5)]
    pets = [("dog", 3, 3, True), ("ant", 3, 3, False)]
    assert found == [*pets, ("apple", 2, 0, False), ("pear", 0, 0, False)]


def test_pets_above_the_tier_are_one_choice(book):
    assert [i.choice for i in offers_of("dog, ant, camel, milk", book, 3)] == [1, 0, 1, 0]
    assert [i.choice for i in offers_of("dog, ant, camel", book, 5)] == [0, 0, 0]
    assert offers_of("milk, better apple", book, 9)[1].price == 2


def test_a_parrot_merges_whatever_it_has_copied(tiny_league):
    position = ["--turn", "9", "--shop", "parrot", "--team", "ant, parrot copy:ant", "--gold", "3"]
    assert "buy parrot onto 2" in ask(tiny_league, *position).output


def test_advice_lists_each_action_with_its_trophies_and_error(tiny_league):
    position = ["--turn", "4", "--shop", "ant, rat, rat, apple", "--team", "ant, fish, ant"]
    result = ask(tiny_league, *position, "--gold", "4", "--trophies", "2", "--json")
    advice = json.loads(result.output)
    listed = {each["action"].partition(" keeping")[0] for each in advice["actions"]}
    assert listed == {
        *(
            "buy ant",
            "buy ant onto 1",
            "buy ant onto 3",
            "buy rat",
            "merge 3 into 1",
            "roll",
            "end",
        ),
        *(f"{verb} {place}" for verb in ("sell", "feed apple to") for place in (1, 2, 3)),
    }
    values = [each["value"] for each in advice["actions"]]
    assert values == sorted(values, reverse=True) and 2 <= values[-1] < values[0] <= 10
    assert advice["exact"] is False and all(each["error"] > 0 for each in advice["actions"])
    assert "This is an estimate" in ask(tiny_league, *position).output

    options = {"patch": "0.48", "results": tiny_league.folder.parents[1]}
    same = sapsim.advise("ant, rat, rat, apple", "ant, fish, ant", 4, turn=4, trophies=2, **options)
    assert [each.value for each in same] == values


def test_a_sure_win_of_the_last_trophy_is_worth_ten(tiny_league):
    text = PositionText(team="5x mammoth 50/50", turn=6, lives=1, trophies=9)
    (end,) = RunAdviser(tiny_league).advise(text).actions
    assert end.action == "end" and end.value == pytest.approx(10)
    assert end.error == pytest.approx(0.0095, abs=1e-4)  # Wilson's, for 0 of 400
    told = ask(tiny_league, "--turn", "6", "--trophies", "9", "--team", "5x mammoth 50/50").output
    assert ">99%" in told and "<1%" in told and "100%" not in told


def test_no_figure_of_a_league_is_certain(tiny_league):
    league = League(tiny_league)
    assert min(each.error for each in (*league.summary.curve, *league.summary.pets)) > 0
    assert league.pets["share"].min() == 0
    assert changes_by_turn(league, league)["share_change_error"].min() > 0


def test_advice_for_a_run_takes_a_team_or_a_field_for_this_battle(tiny_league, tmp_path):
    def loss(against):
        options = {"turn": 3, "against": against, "results": tiny_league.folder.parents[1]}
        return sapsim.advise(team="pig 5/5", **options)[0].loss

    (tmp_path / "field.csv").write_text("turn,team,weight\n3,hippo 9/9,1\n3,ant,3\n2,hippo,9\n")
    assert (loss("ant"), loss("hippo 9/9")) == pytest.approx((0, 1), abs=0.05)
    assert loss(tmp_path / "field.csv") == pytest.approx(0.25, abs=0.05)


def test_advice_is_the_same_for_any_typed_order(tiny_league):
    def advice(pets, shop):
        options = {"turn": 8, "lives": 2, "trophies": 5, "results": tiny_league.folder.parents[1]}
        names = [pet.split()[0] for pet in pets]
        return [
            (re.sub(r"\d", lambda n: names[int(n[0]) - 1], each.action), each.value, each.order)
            for each in sapsim.advise(shop, ", ".join(pets), 4, **options)
        ]

    pets = ["hippo 16/18", "camel 8/10 garlic", "ox 6/7", "giraffe 3/4", "turtle"]
    told = advice(pets, "sleeping-pill, skunk, ant, frozen pizza")
    assert told == advice([pets[4], *pets[:4]], "frozen pizza, ant, skunk, sleeping-pill")
    (pill,) = (text for text, _, _ in told if text.startswith("feed sleeping-pill to turtle"))
    assert " with the team in the order " in pill and not pill.endswith("turtle")


def test_the_final_order_is_the_one_that_fights_best(tiny_league):
    result = ask(tiny_league, "--turn", "3", "--team", "kangaroo L3, 2x cricket", "--json")
    (end,) = json.loads(result.output)["actions"]
    assert end["order"].count("cricket") == 2 and not end["order"].startswith("kangaroo")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--turn 31", "turn must be a whole number from 1 to 30, not 31"),
        ("--turn 0", "turn must be a whole number from 1 to 30, not 0"),
        ("--turn 3 --lives 0", "lives must be a whole number from 1 to 5"),
        ("--turn 3 --trophies 10", "trophies must be a whole number from 0 to 9"),
        ("--lives 3", "give the turn too"),
        ("--turn 3 --against uniform", "leave out the opponent"),
        ("--turn 3 --shop kangeroo", "Did you mean 'kangaroo'?"),
        ("--turn 3 --shop 5x_ant,5x_pig,apple", "this shop has 11 offers"),
        ("--turn 3 --shop linked_dog,ant", "linked pets come in twos"),
        ("--turn 3 --team beetle", "has no pet 'beetle'"),
        ("--turn 3 --patch 0.46", "sapsim run league --patch 0.46 --pack turtle"),
        ("--turn 3 --pack star", "sapsim run league --patch 0.48 --pack star"),
    ],
)
def test_bad_input_gets_one_message(tiny_league, arguments, message):
    result = ask(tiny_league, *(word.replace("_", " ") for word in arguments.split()))
    assert result.exit_code == 1 and message in result.output and "copy:" not in result.output


def test_the_figures_agree_with_the_teams(tiny_league):
    teams, summary = pl.read_parquet(tiny_league.teams), tiny_league.read_summary()
    for pet in (each for each in summary.pets if each.turn == 2):
        holds = teams.filter(turn=2)["team"].str.contains(rf"(^|, ){pet.pet} ")
        assert pet.share == pytest.approx(holds.mean())
    won = sum(turn.result == "win" for turn in summary.story[:-1])
    assert summary.story[-1].trophies == won and summary.story[0].lives == 5


def test_a_stored_agent_fits_its_rules(tiny_league, book):
    knowledge = Knowledge.read(tiny_league.agent)
    with pytest.raises(sapsim.SapsimError, match="sapsim run league"):
        Player(book, knowledge._replace(weights=knowledge.weights[1:]), Manner())


def uneven(*shape):
    return np.sin(np.arange(np.prod(shape)) ** 2.0).reshape(shape) / 4


def uneven_network(knowledge, inputs):
    return knowledge._replace(
        weights=uneven(inputs, state.HIDDEN),
        hidden_biases=uneven(state.HIDDEN),
        outputs=uneven(state.HIDDEN + 1, 2),
    )


def entries_of(book, team, count=1, **numbers):
    entries = arrays.blank(Entry, count)
    run = book.run(read_position(PositionText("", team, **numbers), book.rules))
    entries["run"] = RunAdviser._plans(run, 1)["run"]
    return entries


def test_an_agent_stored_without_crossed_inputs_gives_its_old_scores(book, greedy, tmp_path):
    """The scores are those of the code at 959d4cb, whose agents had only the plain inputs."""
    uneven_network(greedy.knowledge, plain_width(len(book.species))).write(tmp_path / "agent.zst")
    player = Player(book, Knowledge.read(tmp_path / "agent.zst"), Manner())
    team = "bison 9/12 L2 garlic, monkey, 2x ant xp1, swan 2/4"
    (row,), _ = player.describe(
        entries_of(book, team, turn=10, gold=4), tasks.DESCRIBE_POSITIONS, 0
    )
    assert (row["now"], row["later"]) == pytest.approx((-0.279944, -0.389594), abs=1e-5)


def test_the_compiled_network_is_the_one_that_is_fitted(book, learned):
    known = uneven_network(learned.knowledge, input_count(book))
    log = learned.player(book, PRACTICE).log(range(30), 1)
    rows, cells = Player(book, known, Manner()).describe(log, tasks.DESCRIBE_POSITIONS, 2)
    inputs = learning._matrix(rows, cells, input_count(book))
    inputs.check_format()
    hidden = np.maximum(inputs @ known.weights + known.hidden_biases, 0)
    scores = np.tanh((hidden @ known.outputs[:-1] + known.outputs[-1]) / 2)
    assert np.column_stack([rows["now"], rows["later"]]) == pytest.approx(scores, abs=1e-4)


def test_the_fullest_position_has_room_for_its_inputs(book, greedy):
    pets = "swan", "monkey", "bison", "wolverine", "zombie-fly"
    team = ", ".join(f"{pet} 31/47 xp4 melon" for pet in pets) + " [lost]"
    entries = entries_of(book, team, turn=10, gold=40, shop_bonus=1)
    entries["what"] = state.REWARD_DUE
    _, cells = greedy.player(book, Manner()).describe(entries, tasks.DESCRIBE_POSITIONS, 2)
    assert 0.8 * state.MAX_ACTIVE < len(cells) <= state.MAX_ACTIVE
    assert cells["number"].max() < input_count(book)


def test_an_order_counts_what_a_giraffe_gives_for_later(book, greedy):
    """Either order loses every battle, but only in one has the Giraffe a friend ahead."""
    player = greedy.player(book, Manner())
    entries = entries_of(book, "giraffe L3, pig", 2, turn=11)
    entries["trial_orders"][1, 0] = player.orders.tolist().index([1, 0, 2, 3, 4])
    player.work_on(entries, tasks.SCORE_ORDERS, 20, 1)
    assert entries["score"][1] > entries["score"][0]


def test_grown_generations_have_equal_shares_of_the_pool():
    shares = np.zeros(0)
    for number in range(1, 31):
        shares = np.append(shares * (1 - newest_share(number)), newest_share(number))
    assert shares.sum() == pytest.approx(1) and shares[0] < shares[-1] / 50
    assert shares[GROWN_UP - 1 :] == pytest.approx(shares[-1])


def weekly_book(*pets):
    return book_for(cut_for_runs(load_rules("0.48", "turtle", "w", {"add": pets}, whole=True)))


def test_a_pack_with_pets_that_count_can_have_a_league():
    book = weekly_book("budgie", "olm", "slime", "porcupine", "harpy-eagle")
    rivals = Player(book, greedy_knowledge(book), Manner(battles=0, last_turn=12))
    player = Player(book, greedy_knowledge(book), Manner(curiosity=0.05))
    player.session.set_pool(fielded_teams(rivals.log(range(20), 1)))
    squads = fielded_teams(player.log(range(200), 2)).squads
    teams = [book.team(arrays.one(Squad, each), in_shop=False) for each in squads]
    slimes = [pet for team in teams for pet in team.pets if pet.species == "slime"]
    assert any(dict(pet.counts).get("battles") for pet in slimes)
    assert any(team.rolls for team in teams)  # which an Olm reads


def test_the_agent_plays_a_pack_with_more_species_than_it_tells_apart():
    book = weekly_book("olm", "stork")
    assert len(book.species) > len(known_species(book)) == 128
    assert {"olm", "stork", "boar"} <= {*known_species(book)}
    player = Player(book, greedy_knowledge(book), Manner(battles=0, last_turn=8))
    assert fielded_teams(player.log(range(5), 1)).turns.max() == 8
