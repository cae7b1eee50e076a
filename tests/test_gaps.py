"""Gaps on turn 1: those that the search leaves out change no battle, and the rest are counted."""

import os
import random
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from test_search import only

import sapsim
from sapsim.errors import SapsimError
from sapsim.evaluate.compiled import LOSS, WIN, WholeBoard
from sapsim.evaluate.matchup import book_for
from sapsim.formats.notation import read_team
from sapsim.game.team import Pet, Team
from sapsim.report.page import write_report
from sapsim.results.field import Field
from sapsim.results.queries import as_listed, team_profile, top_teams
from sapsim.rules.patches import load_rules
from sapsim.turn1.shop.gaps import Gaps, placements
from sapsim.turn1.shop.search import Search

SEEDS = int(os.environ.get("SAPSIM_SEEDS", "8"))
WORK = 20_000
NOT_FOLLOWED = {"iriomote-cat", "golden-tamarin"}  # they transform at random before the battle

# A field draws its pets from one of these, and from a few of the whole patch.
FAMILIES = [
    "chihuahua seahorse iguana cockroach firefly pig",
    "chihuahua mosquito cone-snail ant cricket pig",
    "mosquito dolphin cricket sheep spider rat horse hedgehog pheasant beluga-sturgeon",
    "tsuchinoko sneaky-egg drop-bear door-head-ant robin pygmy-seahorse lizard mosquito",
]


def listed(team, field, rules):
    """The team in each placement that is told apart."""
    gaps = Gaps(rules, [read_team(text, rules) for text in (team, *field)])
    read = read_team(team, rules)
    return [str(read.placed(places)) for places in dict.fromkeys(gaps.alike(read).values())]


@pytest.mark.parametrize(
    ("team", "enemy", "count"),
    [
        ("pig 4/1, fish 2/3", "ant, mosquito", 1),
        ("fish 2/3, pig 4/1", "chihuahua", 1),  # the healthiest is in front already
        ("pig 4/1, fish 2/3", "chihuahua", 2),
        ("pig 4/1, fish 2/3", "3x chihuahua", 4),
        ("3x pig", "3x chihuahua", 1),
        ("fish 2/3, pig 4/1", "seahorse", 2),
        ("fish 2/3, pig 4/1", "fruit-fly", 10),
        ("door-head-ant, pig", "pig", 2),
        ("cricket honey, pig", "mosquito", 1),  # a Bee and a Zombie Cricket fight alike
        ("cricket L2 honey, pig", "mosquito", 10),
        ("cricket L2 honey, pig", "ant", 1),
    ],
)
def test_how_many_placements_are_told_apart(team, enemy, count):
    assert len(listed(team, [enemy], load_rules("0.48", whole=True))) == count


def random_field(rng, rules):
    names = rng.choice(FAMILIES).split()
    names = [*rng.sample(names, 4), rng.choice(sorted(rules.pets.keys() - NOT_FOLLOWED))]

    def pet():
        xp, perk = rng.choice([0, 0, 0, 2]), rng.choice(["", "", "", "", "honey"])
        return Pet(rng.choice(names), rng.randint(1, 4), rng.randint(1, 3), xp, perk)

    return [Team(tuple(pet() for _ in range(rng.randint(1, 4)))) for _ in range(3)]


def test_placements_that_are_one_team_have_the_same_odds():
    rules, compared = load_rules("0.48", whole=True), 0
    for seed in range(8 * SEEDS):
        field = random_field(random.Random(seed), rules)
        try:
            book = book_for(field, field, rules, rules, turn=1)
        except SapsimError:
            continue
        board, gaps = WholeBoard(book), Gaps(book.packs[0], field)
        for team in field:
            for places, usual in gaps.alike(team).items():
                for enemy in field if places != usual else ():
                    enemy = enemy.placed(random.Random(seed).choice(placements(len(enemy.pets))))
                    one, other = (
                        board.enumerate(team.placed(p), enemy, WORK) for p in (places, usual)
                    )
                    if not (one.fault or other.fault):
                        compared += 1
                        assert one.value[[WIN, LOSS]] == pytest.approx(other.value[[WIN, LOSS]]), (
                            f"{team.placed(places)} | {team.placed(usual)} | {enemy}"
                        )
    assert compared > 20 * SEEDS


def test_a_pusher_that_a_variant_adds_brings_gaps():
    def spaced(**changes):
        rules = only("0.48", "turtle", "pig fish", gold=6, pet_slots=2, **changes)
        return {str(team) for team in Search(rules).found().teams if team.gaps or team.back}

    assert spaced() == set()
    assert "pig 4/1, _, fish 2/3" in spaced(add=["chihuahua"])


@pytest.fixture(scope="module")
def pushed(make_tree):
    whole = load_rules("0.48", "star")
    gone = {*whole.shop_pets, *whole.rewards, *whole.shop_foods} - {"chihuahua", "pillbug", "frog"}
    changes = {"remove": sorted(gone), "gold": 9, "switches": {"freezing": False}}
    return make_tree("0.48", "star", "pushed", changes, solved=True)


def test_every_placement_has_the_odds_of_the_team_that_a_tree_lists_for_it(pushed):
    results = sapsim.load(pushed.folder)
    teams, rules = Field(results).teams, results.rules
    assert list(map(str, teams)) == results.teams and any(team.gaps for team in teams)
    board = WholeBoard(book_for(teams, teams, rules, rules))
    for team in random.Random(1).sample(teams, 4):
        for placed in map(team.placed, placements(len(team.pets))):
            profile = team_profile(results, str(placed))
            wins = [board.enumerate(placed, other).value[WIN] for other in teams]
            assert profile["win"] == pytest.approx(sum(wins) / len(wins))
            assert str(team) in [order["team"] for order in profile["orders"]]
            assert profile["recipe"][-1] == f"end as {profile['team']}"
    assert top_teams(results, size=3).height == sum(len(team.pets) == 3 for team in teams)


def test_gaps_that_the_search_leaves_out_get_no_figures_of_another_placement(make_tree):
    whole = load_rules("0.48", "danger")
    gone = {*whole.shop_pets, *whole.rewards, *whole.shop_foods} - {
        "iriomote-cat",
        "bombus-dahlbomii",
    }
    changes = {"remove": sorted(gone), "gold": 6, "switches": {"freezing": False}}
    results = sapsim.load(make_tree("0.48", "danger", "two-pets", changes).folder)
    assert str(as_listed(results, "2x bombus-dahlbomii")).count("bombus") == 2
    with pytest.raises(SapsimError, match="the search does not count those"):
        as_listed(results, "bombus-dahlbomii, _, bombus-dahlbomii")


@pytest.mark.slow
def test_a_report_draws_finds_and_opens_teams_by_their_gaps(pushed, browser):
    write_report(pushed)
    results, page = sapsim.load(pushed.folder), browser.new_page()
    team = next(team for team in Field(results).teams if team.back and team.gaps)
    pets = dict(zip(team.places, map(str, team.pets), strict=True))
    line = [pets.get(place, "empty") for place in range(max(pets) + 1)]
    for typed in str(team), "; ".join(line), ", ".join(line).replace("empty", "_") + ", _":
        page.goto(f"{pushed.report.as_uri()}#team={quote(typed)}")
        page.reload()
        shown = page.locator("dialog .large .team").first
        assert shown.get_attribute("title") == str(team)
        drawn = shown.locator(".pet, .gap").evaluate_all("all => all.map(each => each.className)")
        assert drawn == ["gap" if each == "empty" else "pet" for each in line]
    count = top_teams(results, "frog, _, empty").height
    assert count == sum("frog" in str(t) and t.back + len(t.gaps) > 1 for t in Field(results).teams)
    page.goto(f"{pushed.report.as_uri()}#search=frog, _, empty")
    expect(page.locator("#count")).to_contain_text(f"of {count:,} teams")
    page.close()
