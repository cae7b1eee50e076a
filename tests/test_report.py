"""The figures in report.html, and the file itself. test_browser.py uses the page."""

import shutil
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from conftest import SMALL

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.formats.notation import read_team
from sapsim.report.page import highlights, write_report
from sapsim.report.render import percent, points
from sapsim.report.words import Steps, small_points
from sapsim.results import rivals, strength
from sapsim.results.field import Field
from sapsim.results.queries import team_profile
from sapsim.results.stored import Results
from sapsim.rules.patches import load_rules
from sapsim.store import Tree
from sapsim.store.summary import Solution, read_solution
from sapsim.store.tables import BUILD_CHANCE, EQUILIBRIUM, write_table
from sapsim.turn1.strategy.graph import Graph
from sapsim.turn1.strategy.passes import OPTION_BITS
from sapsim.turn1.strategy.records import Choice, Guide, Opening, Policy, read_guide, read_recipes


@pytest.fixture
def tree(small_tree, tmp_path):
    return Tree(shutil.copytree(small_tree.folder, tmp_path / small_tree.folder.name))


@pytest.fixture(scope="module")
def field(small_tree):
    return Field(Results(small_tree.folder))


def test_the_highlighted_teams_are_the_articles(make_tree):
    found = highlights(Field(Results(make_tree("article").folder)))
    # The article's five teams, with more digits from its program. The last is one of a tie.
    assert [(row["team"], round(row["win"], 6)) for _, row in found] == [
        ("mosquito 2/2, mosquito 2/2, cricket 2/1", 0.946070),
        ("cricket 3/1, cricket 3/1, horse 1/2", 0.934017),
        ("otter 4/3, cricket 3/2", 0.709769),
        ("pig 3/5 honey", 0.505257),
        ("horse 1/2, otter 2/1, duck 4/1", 0.039720),
    ]


def test_teams_read_piecemeal_are_those_of_the_notation(field):
    assert field.teams == [read_team(text, field.rules) for text in field.results.teams]
    assert field.read("empty [rolls 1, back]") == read_team("empty [rolls 1, back]", field.rules)


def test_counters_and_prey_are_those_of_sapsim_team(field, monkeypatch):
    monkeypatch.setattr(rivals, "_PAIRS_AT_ONCE", 1000)
    teams = field.results.teams
    found = rivals.counters_and_prey(field.results, 5)
    for row in [*range(0, len(teams), 23), len(teams) - 1]:
        profile = team_profile(field.results, teams[row])
        for listed, kind, chance in zip(
            found[row], ("counters", "prey"), ("loss", "win"), strict=True
        ):
            assert [teams[rival.team] for rival in listed] == [r["team"] for r in profile[kind]]
            assert [rival.win for rival in listed] == pytest.approx(
                [r[chance] for r in profile[kind]]
            )


def test_strengths_are_plain_means_over_the_teams(field):
    wins = dict(field.results.leaderboard.select("team", "win").rows())
    shares = dict(field.results.equilibrium.rows())

    def mean(holds):
        return pytest.approx(np.mean([win for team, win in wins.items() if holds(team)]))

    for pet in field.rules.shop_pets:
        assert strength.pet_wins(field)[pet] == mean(lambda team, pet=pet: pet in team)
        played = sum(share for team, share in shares.items() if pet in team)
        assert strength.pet_shares(field)[pet] == pytest.approx(played)
    assert strength.place_wins(field)["ant"] == [
        mean(lambda team, place=place: team.count(",") == 2 and "ant" in team.split(",")[place])
        for place in range(3)
    ]
    honey = mean(lambda team: "honey" in team)
    assert strength.food_wins(field, {}) == {"honey": honey}
    by_recipe = strength.food_wins(field, read_recipes(field.results.tree))
    assert by_recipe.keys() == {"apple", "honey"}
    assert by_recipe["honey"] == honey


def test_an_items_worth_weighs_shops_by_their_chance():
    def opening(shop, chance, value):
        return Opening([shop, "apple"], chance, [Choice("end", value, 0, 0, 0)])

    openings = [opening("ant", 0.5, 0.2), opening("pig", 0.4, -0.1), opening("duck", 0.1, -0.6)]
    # Worked out: the shops without Ant are worth (0.4 * -0.1 + 0.1 * -0.6) / 0.5 = -0.2.
    assert strength.opening_worth(openings, "ant") == pytest.approx(0.4)
    assert strength.opening_worth(openings, "apple") is None


def fed_by_walking(tree, food):
    """The chance that best play feeds `food`, by a plain recursion over each policy."""
    graph = Graph.read(tree.graph)
    g, total = graph.arrays, 0.0
    for policy in store.read_records(tree.policies, "policies", Policy):
        parts = (np.frombuffer(part, "<i8").tolist() for part in (policy.states, policy.choices))
        plan = dict(zip(*parts, strict=True))

        @cache
        def fed(state, plan=plan):
            if plan[state] < 0:
                return 0.0
            move, option = divmod(plan[state], 1 << OPTION_BITS)
            action = graph.move_action(move)
            if action.verb == "feed" and action.offer.name == food:
                return 1.0
            return sum(
                g.term_chance[term]
                * g.entry_weight[g.weights[term] + entry]
                * fed(g.state_first[g.target[term]] + g.entry_state[g.entries[term] + entry])
                for term in range(*g.term_first[move : move + 2])
                for entry in range(*g.entry_first[g.spans[term] + option :][:2])
            )

        first = graph.states(graph.opening_block).start
        total += policy.weight * sum(p * fed(first + n) for n, p in enumerate(g.opening))
    return total


def test_item_figures_need_only_what_the_solver_wrote(make_tree, tmp_path):
    # With one pet on offer, food is often the best buy.
    changes = SMALL | {"shop": {"pet_slots": 1}}
    made = make_tree("0.16", "turtle", "one-slot", changes, solved=True)
    tree = Tree(shutil.copytree(made.folder, tmp_path / "tree"))
    for path in (tree.recipes, tree.build_chance, tree.leaderboard):
        path.unlink()
    figures = strength.item_figures(tree)
    assert figures.columns == ["item", "worth", "share"]
    assert figures["item"].to_list() == ["ant", "cricket", "mosquito", "otter", "apple", "honey"]
    shares = strength.pet_shares(Field(Results(made.folder)))
    shares |= {food: fed_by_walking(tree, food) for food in ("apple", "honey")}
    assert min(shares.values()) > 0.01
    openings = read_guide(tree).openings
    for item, worth, share in figures.rows():
        assert worth == pytest.approx(strength.opening_worth(openings, item))
        assert share == pytest.approx(shares[item])
    tree.solution.unlink()
    assert strength.item_figures(tree).rows() == [(item, None, None) for item in figures["item"]]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("buy cuddle-toad", "buy cuddle toad"),
        (
            "merge murmel 2/4 temp1/0 into murmel 2/5 xp1",
            "merge murmel 2/4 (1 of its attack is temporary) into murmel 2/5 (1 experience)",
        ),
        ("sell cuddle-toad 4/5 L2 for magic-wand", "sell cuddle toad 4/5 (level 2) for magic wand"),
        (
            "buy baku, and with luck have baku 1/2 spooked mana2 used1 [magic-wand]",
            "buy baku, and with luck have baku 1/2 (with spooked, 2 mana, ability used)"
            " (with the magic wand toy)",
        ),
        (
            "end as _, drop-bear 2/2, _, baku 1/2 [back]",
            "end the turn in this order, front first: an empty place, an empty place, "
            "drop bear 2/2, an empty place, baku 1/2",
        ),
    ],
)
def test_a_recipe_is_put_into_words(step, words):
    field = Field(SimpleNamespace(rules=load_rules("0.46", "unicorn")))
    assert Steps(field).words(step) == words


def test_a_tiny_exploitability_has_no_exponent():
    assert small_points(3.9e-10) == small_points(0) == "less than a millionth of a point"
    assert small_points(3.94e-7) == "0.000039 points"


def test_rounding_hides_no_chance():
    rates = (0, 1e-5, 0.25, 0.99999, 1)
    assert list(map(percent, rates)) == ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]
    assert list(map(points, (0.123, -1e-9, -0.5))) == ["+12.3", "0.0", "\N{MINUS SIGN}50.0"]


def test_the_same_tree_gives_the_same_bytes_anywhere(tree, tmp_path):
    moved = Tree(shutil.copytree(tree.folder, tmp_path / "elsewhere"))
    write_report(tree)
    write_report(moved)
    assert tree.report.read_bytes() == moved.report.read_bytes()
    assert b'href="../comparison.html"' in tree.report.read_bytes()


def test_an_unsolved_tree_says_why(tree):
    # What the solver leaves for a rule set that is too large for it.
    unsolved = Solution(read_solution(tree).results, {}, {}, unsolved="It has too many positions.")
    store.write_json(tree.solution, unsolved)
    store.write_records(tree.guide, "guide", [Guide([], {}, {})])
    store.write_records(tree.recipes, "recipes", [{}])
    write_table(tree.build_chance, BUILD_CHANCE, [])
    write_table(tree.equilibrium, EQUILIBRIUM, [])
    write_report(tree)
    page = tree.report.read_text("utf-8")
    assert "Best play is unsolved" in page
    assert unsolved.unsolved in page


@pytest.mark.parametrize("name", ["build_chance", "equilibrium", "leaderboard"])
def test_a_table_cut_at_a_line_end_is_refused(tree, name):
    path = getattr(tree, name)
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:3]))
    with pytest.raises(SapsimError, match=rf"{name}\.csv is cut short"):
        write_report(tree)
    assert not tree.report.exists()
