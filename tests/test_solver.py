"""Best play, build chances and the equilibrium, against brute force, closed forms and sampling."""

import csv
import math
import random
import shutil
from collections import Counter
from functools import cache

import highspy
import numpy as np
import pytest
from conftest import SMALL
from experiment import rank_teams, solve_tree
from plain_shop import PlainShop
from test_search import only

import sapsim
from sapsim import store
from sapsim.game.position import Action
from sapsim.game.shop.shelf import refilled
from sapsim.rules.patches import load_rules
from sapsim.store import Tree
from sapsim.store.summary import read_solution
from sapsim.turn1.shop.budget import Budget
from sapsim.turn1.strategy import mapping
from sapsim.turn1.strategy.advisor import Advisor
from sapsim.turn1.strategy.graph import Graph
from sapsim.turn1.strategy.mapping import map_rules
from sapsim.turn1.strategy.passes import OPTION_BITS
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.records import Policy, read_guide, read_recipes
from sapsim.turn1.strategy.stages import solve
from sapsim.turn1.strategy.wording import plain_action

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("patch", "pack", "keep", "changes"),
    [
        ("0.16", "turtle", "duck otter apple", {"pet_slots": 2, "gold": 8}),
        ("0.16", "turtle", "pig rat swan", {"pet_slots": 3}),
        ("article", "turtle", "ant beaver honey", {"gold": 9}),
        ("0.46", "puppy", "bluebird chipmunk egg", {"gold": 8}),
        ("0.46", "golden", "opossum groundhog", {"pet_slots": 2, "gold": 7}),
        ("0.46", "star", "pillbug cockroach marmoset", {"gold": 7}),
        ("0.46", "unicorn", "bunyip cuddle-toad", {"gold": 8}),
    ],
)
def test_values_equal_a_brute_force_game_tree(patch, pack, keep, changes):
    rules = only(patch, pack, keep, **changes)
    shop, planner = PlainShop(rules), Planner(Graph(mapping.map_rules(rules)))
    teams = planner.graph.teams
    win, loss = np.random.default_rng(4).random((2, len(teams))) / 2
    payoff = dict(zip(teams, win - loss, strict=True))

    @cache
    def worths(hand, shelf):
        ends = (sum(p * payoff[team] for team, p in end.items()) for end in shop.endings(hand))
        return {Action("end"): max(ends)} | {
            plain_action(action, shelf): sum(p * best(*after) for after, p in results.items())
            for action, results in shop.actions(hand, shelf).items()
        }

    seen = []

    def best(hand, shelf):
        seen.append((hand, shelf))
        return max(worths(hand, shelf).values())

    expected = sum(chance * best(*position) for position, chance in shop.openings().items())
    assert planner.optimise(win - loss) == pytest.approx(expected, abs=1e-12)
    assert planner.shares().sum() == pytest.approx(1, abs=1e-12)
    assert planner.shares() @ (win - loss) == pytest.approx(expected, abs=1e-12)

    advisor, positions = Advisor(planner, rules, win, loss), sorted(set(seen))
    for position in random.Random(5).sample(positions, min(40, len(positions))):
        advice = {action: choice.value for action, choice in advisor.weigh(*position)}
        assert advice == pytest.approx(worths(*position), abs=1e-11)


def test_build_chances_meet_their_closed_forms(tmp_path):
    # Nine gold buys three pets and leaves one roll, so six slots are seen.
    two_and_one = sum(
        math.comb(6, m) * math.comb(6 - m, c) * 7 ** (6 - m - c) / 9**6
        for m in range(2, 6)
        for c in range(1, 7 - m)
    )
    three_kinds = 1 - 3 * (8 / 9) ** 6 + 3 * (7 / 9) ** 6 - (6 / 9) ** 6
    assert two_and_one == pytest.approx(0.0546363566, abs=1e-10)
    found = sapsim.chance("2x mosquito, cricket", "article", results=tmp_path)
    assert found == pytest.approx(two_and_one, abs=1e-14)
    found = sapsim.chance("fish, ant, cricket", "0.16", "puppy", results=tmp_path)
    assert found == pytest.approx(three_kinds, abs=1e-14)


def test_stored_chances_equal_a_full_pass_for_each_team(small_tree):
    results, planner = sapsim.load(small_tree.folder), Planner(Graph.read(small_tree.graph))
    chances, recipes = dict(results.build_chance.iter_rows()), read_recipes(small_tree)
    assert chances.keys() == recipes.keys() == set(results.teams)
    names = list(map(str, planner.graph.teams))
    for team in results.teams[::7]:
        payoff = np.array([float(name == team) for name in names])
        assert chances[team] == pytest.approx(planner.optimise(payoff), abs=1e-12)
        assert chances[team] > 0 and recipes[team][0].startswith(("buy", "roll"))
    assert recipes["ant 2/1, ant 2/1, ant 2/1"].count("buy ant") == 3


def test_the_equilibrium_cannot_be_exploited(make_tree):
    tree = make_tree("0.16", "turtle", solved=True)
    results, planner = sapsim.load(tree.folder), Planner(Graph.read(tree.graph))
    shares = dict(results.equilibrium.iter_rows())
    assert sum(shares.values()) == pytest.approx(1, abs=1e-12)
    matchups = results.matchups
    win, loss = matchups.rows(np.array([matchups.teams.index(team) for team in shares]))
    gain = planner.optimise(np.array([*shares.values()]) @ (loss - win))
    assert -1e-12 <= gain <= 1e-6
    assert results.summary["exploitability"] == pytest.approx(gain, abs=1e-11)

    # In a symmetric game best play breaks even, habits lose, and a free choice can only gain.
    openings, details = read_guide(tree).openings, read_solution(tree).details
    assert sum(o.chance * o.choices[0].value for o in openings) == pytest.approx(0, abs=1e-6)
    assert all(habit["value"] < 0 for habit in details["habits"])
    assert details["free_choice_gain"] > 0
    free = {entry["team"]: entry["share"] for entry in details["free_equilibrium"]}
    win, loss = matchups.rows(np.array([matchups.teams.index(team) for team in free]))
    assert (np.array([*free.values()]) @ (loss - win)).max() <= 1e-6


def planned_action(graph, plan, hand, shelf):
    """What a plan does in a position, as an action of the shop."""
    arrays, choice = graph.arrays, plan(graph.state(hand, shelf))
    if choice < 0:
        return graph.ending_action(-1 - choice)
    action = graph.move_action(choice >> OPTION_BITS)
    while action.verb == "roll":  # follow the discards to what is kept
        move, option = divmod(choice, 1 << OPTION_BITS)
        term = arrays.term_first[move]
        block, index = (
            int(arrays.target[term]),
            int(arrays.entry_state[arrays.entries[term] + option]),
        )
        choice = plan(graph.states(block).start + index)
        if graph.move_action(choice >> OPTION_BITS).verb == "refill":
            return action._replace(kept=graph.shelf(block, index))
    return action


def test_playing_the_stored_policies_fields_the_stored_shares(make_tree):
    tree = make_tree("0.16", "turtle", solved=True)
    rules, graph = tree.read_rules(), Graph.read(tree.graph)
    stored = list(store.read_records(tree.policies, "policies", Policy))
    plans = [
        dict(zip(*(np.frombuffer(a, "<i8").tolist() for a in (p.states, p.choices)), strict=True))
        for p in stored
    ]
    shop, die, games = PlainShop(rules), sapsim.RandomDie(6), 12_000
    budget, fielded = Budget(shop.keeper), Counter()
    for plan in random.Random(6).choices(plans, [policy.weight for policy in stored], k=games):
        hand, shelf = shop.keeper.opening_hand(), refilled((), rules, die)
        while True:
            known = tuple(o for o in shelf if not o.price) if budget.is_broke(hand) else shelf
            action = planned_action(graph, plan.__getitem__, hand, known)
            if action.verb == "end":
                break
            hand, shelf = shop.keeper.act(hand, shelf, action, die)
        fielded[str(shop.fielder.end_turn(hand.team, action, die))] += 1

    shares = dict(sapsim.load(tree.folder).equilibrium.iter_rows())
    assert fielded.keys() <= shares.keys()
    for team, share in shares.items():
        assert abs(fielded[team] - games * share) <= 4.5 * math.sqrt(games * share) + 2, team


def test_the_solution_is_the_same_on_every_run(small_tree, tmp_path):
    again = Tree(tmp_path)
    rank_teams(load_rules("0.16", "turtle", "small", SMALL), again, chunks=3)
    solve_tree(again)
    for name in ("equilibrium", "build_chance", "summary", "solution", "policies"):
        assert getattr(again, name).read_bytes() == getattr(small_tree, name).read_bytes()


def test_a_shop_past_the_solvers_limit_still_finishes(tmp_path, monkeypatch):
    monkeypatch.setattr(mapping, "MAX_STATES", 100)
    tree = Tree(tmp_path / "0.16-turtle-small")
    rank_teams(load_rules("0.16", "turtle", "small", SMALL), tree)
    solve_tree(tree)
    assert "more than 100 shop positions" in read_solution(tree).unsolved
    assert list(csv.reader(tree.equilibrium.open())) == [["team", "share"]]
    with pytest.raises(sapsim.SapsimError, match="solver's limit"):
        sapsim.advise("3x ant, apple", patch="0.16", variant="small", results=tmp_path)


def test_a_linear_program_that_fails_twice_leaves_the_tree_unsolved(
    small_tree, tmp_path, monkeypatch
):
    tree = Tree(shutil.copytree(small_tree.folder, tmp_path / "tree"))
    monkeypatch.setattr(highspy.Highs, "run", lambda _: highspy.HighsStatus.kError)
    assert "HiGHS did not solve" in solve(tree).unsolved
    assert sapsim.load(tree.folder).equilibrium.is_empty()


def test_a_summoned_pet_may_repay_what_its_summoner_cost():
    """In 0.44, a Stork that eats a free pill can leave a Silverfish, which sells for 3."""
    few = [pet for pet in load_rules("0.44", "star").shop_pets if pet != "pillbug"]
    hands = Graph(map_rules(load_rules("0.44", "star", "few", {"remove": few}))).block_of
    assert {hand.team.summons for hand in hands if hand.gold == 3 and not hand.team.pets} == {0, 1}
