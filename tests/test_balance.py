"""The balance figures: those of a full tree, their range over equilibria, and their ranking."""

import random
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from sapsim.report.balance import write_answer
from sapsim.results.strength import item_figures
from sapsim.rules.patches import load_rules, pack_names
from sapsim.turn1.balance.imbalance import opening_values, other_imbalances, worth_weights
from sapsim.turn1.balance.numbers import one_change
from sapsim.turn1.balance.plain_shop import map_plain_shop
from sapsim.turn1.balance.ranking import rank_table, rankings
from sapsim.turn1.balance.records import Balance, Imbalance, Item
from sapsim.turn1.balance.stages import balance_of
from sapsim.turn1.strategy import mapping
from sapsim.turn1.strategy.equilibrium import double_oracle
from sapsim.turn1.strategy.graph import Graph
from sapsim.turn1.strategy.mapping import map_rules
from sapsim.turn1.strategy.planner import Planner
from sapsim.turn1.strategy.reuse import reused_graph

pytestmark = pytest.mark.slow


def only(pets, patch="0.16", pack="turtle", **more):
    """The changes that leave a pack with just these pets, and no level-up reward."""
    gone = [name for name in load_rules(patch, pack).shop_pets if name not in pets]
    return {"remove": gone, "switches": {"level_up_reward": False}, **more}


@pytest.mark.parametrize(("pack", "seed"), list(product(pack_names("0.46"), range(3))))
def test_a_reused_graph_is_the_one_that_mapping_gives(pack, seed):
    rng, whole = random.Random(seed), load_rules("0.46", pack)
    pets = rng.sample(whole.shop_pets, 3)
    small = only(pets, "0.46", pack, gold=7, pet_slots=2)
    stat = rng.choice(["attack", "health"])
    change = {pets[0]: {stat: getattr(whole.pets[pets[0]], stat) + rng.choice([1, 2, 8])}}
    plain = load_rules("0.46", pack, "plain", small)
    variant = load_rules("0.46", pack, "changed", small | {"pets": change})
    reused = reused_graph(map_rules(plain), plain, variant)
    # These two packs have abilities that compare or swap stats in the shop.
    assert reused == map_rules(variant) or (reused is None and pack in ("danger", "star"))


@pytest.mark.parametrize(
    ("change", "reused"),
    [
        ({"pets": {"ant": {"ability": {"attack": 5}}}}, True),  # it acts only in battle
        ({"pets": {"duck": {"health": 1}, "otter": {"attack": 0}}}, True),
        ({"pets": {"otter": {"ability": {"attack": 2}}}}, False),
        ({"pets": {"duck": {"ability": {"health": 2}}}}, False),
        ({"pets": {"ant": {"attack": 49}}}, False),  # a second bonus would be cut short
        ({"pets": {"duck": {"health": 50}}}, False),
        ({"foods": {"apple": {"attack": 2}}}, False),
        ({"gold": 6}, False),
    ],
)
def test_a_graph_is_reused_only_if_the_shop_keeps_its_structure(change, reused):
    small = only(["ant", "duck", "otter"], gold=9, pet_slots=2)
    plain, variant = (load_rules("0.16", "turtle", "v", small | more) for more in ({}, change))
    expected = map_rules(variant) if reused else None
    assert reused_graph(map_rules(plain), plain, variant) == expected


def test_a_level_up_rewards_stats_are_shifted_too():
    small = only(["fish"], gold=12, pet_slots=1, food_slots=0) | {"switches": {}}
    small["remove"] += [name for name in load_rules("0.16").rewards if name not in ("rat", "swan")]
    plain = load_rules("0.16", "turtle", "v", small)
    variant = load_rules("0.16", "turtle", "v", small | {"pets": {"swan": {"attack": 9}}})
    reused = reused_graph(map_rules(plain), plain, variant)
    assert reused == map_rules(variant) and any("swan 9/" in str(team) for team in reused.teams)


@pytest.mark.parametrize("change", [{"health": 4}, {"ability": {"attack": 2}}])
def test_the_figures_are_those_of_a_full_tree(make_tree, change):
    small = only(["ant", "cricket", "otter"], gold=7)
    name = f"otter-{next(iter(change))}"
    tree = make_tree("0.16", "turtle", name, small | {"pets": {"otter": change}}, solved=True)
    plain = map_plain_shop(load_rules("0.16", "turtle", "plain", small))
    balance, full = balance_of(tree.read_rules(), plain), item_figures(tree)
    assert [item.name for item in balance.items] == full["item"].to_list()
    figures = np.array([(item.worth, item.share) for item in balance.items])
    assert figures == pytest.approx(full.drop("item").to_numpy(), abs=1e-10)
    assert balance.imbalance.found == pytest.approx(np.std(full["worth"][:3].to_numpy()))


def test_a_rule_set_past_the_solvers_limits_has_no_figures(monkeypatch):
    rules = load_rules("0.16", "turtle", "v", only(["ant", "pig"], gold=6))
    monkeypatch.setattr(mapping, "MAX_STATES", 10)
    balance = balance_of(rules, map_plain_shop(rules))
    assert "the solver's limit" in balance.unsolved and balance.imbalance is None
    assert {(item.worth, item.share) for item in balance.items} == {(None, None)}


def test_the_range_spans_a_known_set_of_equilibria():
    """One pet from two slots, with made-up battles in which Ant and Beaver tie exactly.

    Best play fields Duck in 1 of 16 shops and Cricket in 3, and 3 * 0.5 + 0.6 = 3 * 0.4 + 0.9. So
    any choice in the 2 shops that offer both Ant and Beaver is an equilibrium.
    """
    pets = ["ant", "beaver", "cricket", "duck"]
    upper = np.array([[0, 0, 0.5, 0.6], [0, 0, 0.4, 0.9], [0, 0, 0, 1], [0, 0, 0, 0]])
    rules = load_rules("0.16", "turtle", "v", only(pets, gold=3, pet_slots=2, food_slots=0))
    graph = Graph(map_rules(rules))
    places = [pets.index(team.pets[0].species) if team.pets else 4 for team in graph.teams]
    edges = np.pad(upper, (0, 1))
    edges[:4, 4] = 1  # against no pet
    edges = (edges - edges.T)[np.ix_(places, places)]
    game = SimpleNamespace(size=len(places), edge=lambda shares: edges @ shares)

    def by_hand(ants):
        value = (upper - upper.T) @ np.array([ants, 12 - ants, 3, 1]) / 16
        shops = np.maximum.outer(value, value)
        offers = [np.logical_or.outer(*[np.arange(4) == pet] * 2) for pet in range(4)]
        return np.std([shops[offer].mean() - shops[~offer].mean() for offer in offers])

    planner = Planner(graph)

    def respond(payoff):
        return planner.optimise(payoff), planner.shares(), payoff

    best = double_oracle(game, respond, edges.mean(axis=1))
    weights = np.array(list(worth_weights(graph, pets).values()))
    values = opening_values(planner, game, best.shares)
    low, high = other_imbalances(planner, game, respond, best, weights, values)
    assert [low, high] == pytest.approx(sorted([by_hand(5), by_hand(7)]), abs=1e-7)
    assert high - low > 5e-4


def made_up(variant, changes, *imbalance, unsolved=""):
    rules = load_rules("0.16", "turtle", variant, changes)
    items = [Item("ant", False, 0.25, 0.5), Item("apple", True, None, 0.0)]
    change, found = one_change(load_rules("0.16"), rules), imbalance and Imbalance(*imbalance)
    return Balance(rules, items, found or None, unsolved=unsolved, change=change)


PLAIN = made_up(None, None, 0.2, 0.2, 0.2)


def ant(attack, *imbalance, **more):
    return made_up(f"ant-{attack}", {"pets": {"ant": {"attack": attack}}}, *imbalance, **more)


def test_ranks_and_how_far_other_equilibria_could_move_them():
    balances = [ant(1, 0.3, 0.3, 0.3), ant(3, 0.11, 0.09, 0.11), ant(4, 0.1, 0.1, 0.1), ant(5)]
    (ranking,) = ranked = rankings([*balances, PLAIN, made_up("rich", {"gold": 11}, 0.3, 0.3, 0.3)])
    assert rank_table(ranked).select("change", "rank", "best_rank", "worst_rank").rows() == [
        ("No change", None, None, None),
        ("Ant's attack from 2 to 4", 1, 1, 2),
        ("Ant's attack from 2 to 3", 2, 1, 2),
        ("Ant's attack from 2 to 1", 3, 3, 3),
        ("The variant rich", 3, 3, 3),
        ("Ant's attack from 2 to 5", None, None, None),
    ]
    assert ranking.answer() == (
        "Changing Ant's attack from 2 to 4 balances the pack best: "
        "the imbalance falls from 20.0 to 10.0 points."
    )
    assert "up to 2.00 points" in ranking.caveat() and "Any of 2 changes" in ranking.caveat()


@pytest.mark.parametrize(
    ("balances", "answer"),
    [
        ([], "The imbalance is 20.0 points. There is no change to rank."),
        ([ant(1)], "None of the changes has an imbalance"),
        ([ant(1, 0.2, 0.2, 0.2)], "No change balances the pack better than its own 20.0 points"),
        ([ant(1, 0.1, 0.1, 0.1), ant(3, 0.1, 0.1, 0.1)], "It ties with 1 more."),
    ],
)
def test_the_answer_claims_no_more_than_is_so(tmp_path, balances, answer):
    (ranking,) = write_answer([PLAIN, *balances], tmp_path)
    assert answer in ranking.answer() and "change no rank" in ranking.caveat()
    assert answer in (tmp_path / "balance.html").read_text("utf-8")


def test_a_users_text_stays_text_on_the_page(tmp_path):
    plain = made_up(None, None)
    marked = made_up("odd", {"pets": {"ant": {"emoji": "<img>"}}}, unsolved="<script>")
    marked.items.append(Item("pig", False))
    plain.items = []
    write_answer([plain, marked], tmp_path)
    page = (tmp_path / "balance.html").read_text("utf-8")
    assert "&lt;img&gt;" in page and "&lt;script&gt;" in page and "<img>" not in page
