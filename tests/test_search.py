"""The shop search: each pruning step against a search with none, the counts, and the limits."""

import pytest
from plain_shop import PlainShop

from sapsim.errors import SapsimError, TooLarge
from sapsim.formats.notation import read_team
from sapsim.game.dice import RandomDie
from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import food_offer
from sapsim.rules.patches import load_rules
from sapsim.turn1.shop import search
from sapsim.turn1.shop.fielding import is_ranked
from sapsim.turn1.shop.limits import likely_depth, refuse_early
from sapsim.turn1.shop.options import Shopkeeper
from sapsim.turn1.shop.search import Search


def only(patch, pack, keep, **changes):
    """A pack cut down to a few of its pets and foods, with one pet slot."""
    full = load_rules(patch, pack)
    gone = [
        name for name in full.shop_pets + full.rewards + full.shop_foods if name not in keep.split()
    ]
    return load_rules(patch, pack, "cut", {"remove": gone, "pet_slots": 1} | changes)


SMALL_SHOPS = [
    ("article", "turtle", "duck otter pig honey", {"pet_slots": 2, "gold": 8}),
    ("0.16", "turtle", "duck horse rat apple", {"pet_slots": 3, "food_slots": 0}),
    ("0.16", "turtle", "pig swan", {"pet_slots": 3}),
    ("0.16", "puppy", "beetle bluebird ladybug apple", {"pet_slots": 2, "gold": 7}),
    ("0.46", "turtle", "pigeon beaver rat peacock", {"pet_slots": 2, "gold": 9}),
    ("0.46", "puppy", "chinchilla bat robin", {"pet_slots": 2}),
    ("0.46", "puppy", "chipmunk ladybug egg", {"gold": 9}),
    ("0.46", "golden", "opossum groundhog stoat squid", {"pet_slots": 3}),
    ("0.46", "unicorn", "cuddle-toad bunyip leafling murmel", {"gold": 9}),
    ("0.46", "star", "pillbug cockroach firefly", {"pet_slots": 2, "gold": 8}),
    ("0.46", "star", "frog marmoset mouse pheasant peach", {"gold": 7}),
    ("0.46", "danger", "iriomote-cat tooth-billed-pigeon fresh-water", {"pet_slots": 2}),
]


@pytest.mark.parametrize(("patch", "pack", "keep", "changes"), SMALL_SHOPS)
@pytest.mark.slow
def test_search_finds_what_an_unpruned_one_finds(patch, pack, keep, changes):
    rules = only(patch, pack, keep, **changes)
    expected = PlainShop(rules).teams()
    pruned, unpruned = Search(rules).finish(), Search(rules, prune=False).finish()
    assert set(pruned.found().teams) == set(unpruned.found().teams) == expected
    assert sum(pruned.active) <= sum(unpruned.active)


# Found teams from a separate plain model of the rules.
@pytest.mark.parametrize(
    ("patch", "pack", "switches", "found"),
    [
        ("0.16", "turtle", {"level_up_reward": False}, 3525),
        ("0.16", "puppy", {"level_up_reward": False}, 1581),
        ("0.46", "turtle", {"level_up_reward": False}, 4290),
        ("0.16", "puppy", {"freezing": False}, 1591),
    ],
)
def test_reference_counts(patch, pack, switches, found):
    rules = load_rules(patch, pack, "x", {"switches": switches})
    assert len(Search(rules).finish().found().teams) == found


# Snapshots of our own output. Turtle's is checked with its tournament.
@pytest.mark.parametrize(
    ("pack", "found"),
    [("puppy", 4265), ("golden", 1589), ("unicorn", 2864), ("star", 11598), ("danger", 2601)],
)
@pytest.mark.slow
def test_no_team_of_a_whole_pack_is_refused(pack, found):
    assert len(Search(load_rules("0.48", pack)).finish().found().teams) == found


def test_the_articles_teams_by_size():
    rules = load_rules("article")
    teams = [team for team in Search(rules).finish().found().teams if is_ranked(team, rules)]
    sizes = [sum(len(team.pets) == size for team in teams) for size in (1, 2, 3)]
    assert sizes == [209, 1234, 1981]  # from the article's program


def test_a_search_resumes_from_any_depth():
    rules = only("0.16", "turtle", "duck otter rat apple", pet_slots=2)
    resumed = Search(rules)
    while resumed.frontier or not resumed.active:
        resumed.deepen()
        resumed = Search.restore(rules, resumed.save())
    assert resumed.found() == Search(rules).finish().found()


def test_an_unfinished_search_goes_on_before_it_lists_its_teams():
    unfinished = Search(load_rules("article"))
    unfinished.deepen()
    assert len(unfinished.found().teams) == 3514


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pets": {"pig": {"ability": {"amount": 2}}}}, "pig gives back as much gold as it costs"),
        ({"price": 1}, "gives back as much gold"),
        (
            {"pets": {"pig": {"ability": {"trigger": "sell", "effect": "summon", "pet": "pig"}}}},
            "pig gives back",
        ),
        ({"gold": 12}, "(crab|spider).* (alone|without friends)"),
        ({"gold": 20}, "(crab|spider).* (alone|without friends)"),
    ],
)
def test_impossible_shops_are_refused_before_the_search(changes, message):
    with pytest.raises(SapsimError, match=message):
        refuse_early(load_rules("0.16", "turtle", "x", changes))


GOLD = {"effect": "gold", "amount": 2}


@pytest.mark.parametrize(
    "ant",
    [
        {"ability": GOLD | {"trigger": "level_up"}},
        {"ability": GOLD | {"trigger": "sell", "when": "attack > 10"}},
        {
            "ability": GOLD | {"trigger": "start_turn"},
            "also": [{"trigger": "buy", "effect": "buff", "attack": 1}],
        },
    ],
)
def test_gold_that_a_pet_seldom_gives_is_not_endless(ant):
    small = {"remove": ["beaver", "duck", "fish", "horse", "otter", "pig", "pigeon"]}
    changes = small | {"pets": {"ant": ant}, "switches": {"level_up_reward": False}}
    refuse_early(rules := load_rules("0.48", "turtle", "x", changes))
    assert Search(rules).found().teams


def test_too_many_teams_stop_the_search(monkeypatch):
    monkeypatch.setattr(search, "MAX_TEAMS", 200)
    with pytest.raises(TooLarge, match="more than 200 teams"):
        Search(load_rules("article")).finish()


@pytest.mark.parametrize("patch", ["article", "0.16", "0.48"])
@pytest.mark.slow
def test_the_likely_depth_is_a_little_past_the_true_one(patch):
    rules = load_rules(patch)
    assert 0 <= likely_depth(rules) - (len(Search(rules).finish().active) - 1) <= 3


def test_experience_from_food_brings_a_level_up_like_a_merge():
    chocolate = {
        "foods": {"chocolate": {"effect": "experience", "amount": 1}},
        "add": ["chocolate"],
    }
    rules = load_rules("0.16", "turtle", "x", chocolate)
    hand, food = Hand(read_team("fish 3/4 xp1, pig", rules), 3), food_offer("chocolate", rules)
    after, shelf = Shopkeeper(rules).act(hand, (food,), Action("feed", food), RandomDie(0))
    # Worked out: +1/+1 for the experience, and a level-2 Fish gives its friends +1/+1.
    assert str(after.team) == "fish 4/5 L2, pig 4/2"
    assert [offer.name in rules.rewards for offer in shelf] == [True]


@pytest.mark.parametrize("field", [{"per": "roll"}, {"per": "summon"}, {"when": "toy"}])
def test_a_shop_ability_cannot_read_what_only_a_battle_knows(field):
    with pytest.raises(SapsimError, match=r"otter.*only for .* ability in battle"):
        load_rules("0.16", "turtle", "x", {"pets": {"otter": {"ability": field}}})
