"""What holds for every battle: refusals, endings, limits, and agreement with other sources."""

import random
from pathlib import Path

import pytest
from oracle import random_team

from sapsim.battle.exact import exact_odds
from sapsim.battle.play import play
from sapsim.dice import RandomDie
from sapsim.engine import layout as at
from sapsim.engine.hooks import Board
from sapsim.engine.tables import table_for
from sapsim.errors import SapsimError
from sapsim.notation import read_team
from sapsim.rules.model import MAX_STAT
from sapsim.rules.patches import load_rules, pack_names, patch_names
from sapsim.shop.actions import Hand, Shopkeeper
from sapsim.shop.shelf import food_offer, pet_offer
from sapsim.team import Pet, Team

RULE_SETS = [(patch, pack) for patch in patch_names() for pack in pack_names(patch)]


def odds(first, second, patch="0.46", pack="turtle", changes=None):
    rules = load_rules(patch, pack, changes=changes)
    return exact_odds(read_team(first, rules), read_team(second, rules), rules)[:3]


@pytest.mark.parametrize(
    ("patch", "pack", "team", "message"),
    [
        ("0.46", "turtle", "ant, crab", "crab's ability is missing.*only alone"),
        ("0.46", "turtle", "spider, ant", "spider can bring ox.*only alone"),
        ("0.16", "turtle", "spider honey", "spider can bring dog.*only alone"),
        ("0.16", "puppy", "caterpillar", "caterpillar's ability is missing.*only as a summon"),
        ("0.46", "turtle", "dolphin L2", "dolphin's ability is missing.*up to level 1"),
        ("0.46", "unicorn", "gargoyle mana2", "gargoyle's ability is missing"),
        ("0.46", "unicorn", "frost-wolf xp1 [magic-wand]", "frost-wolf's ability.*up to level 1"),
        ("0.46", "danger", "iriomote-cat L2, ili-pika", "iriomote-cat can bring bass"),
        ("0.46", "danger", "iriomote-cat L3", "iriomote-cat.*ability is missing"),
        ("0.46", "star", "iriomote-cat L2", "iriomote-cat's ability.*up to level 1"),
        ("0.46", "danger", "takhi popcorn", "takhi.*popcorn is modelled only up to tier 1"),
    ],
)
def test_a_pet_whose_ability_is_missing_is_refused_by_name(patch, pack, team, message):
    for teams in (team, "empty"), ("empty", team):
        with pytest.raises(SapsimError, match=message):
            odds(*teams, patch, pack)


def test_a_lone_pet_is_refused_if_an_enemy_rat_can_give_it_a_friend():
    rules = load_rules("0.46", "turtle")
    ox = read_team("ox", rules)
    exact_odds(ox, read_team("rat", rules), rules)  # the battle ends with the Rat
    for enemy in "rat, pig", "rat honey":
        with pytest.raises(SapsimError, match=r"summons into it: ox's ability is missing"):
            exact_odds(read_team(enemy, rules), ox, rules)


def test_the_shop_refuses_a_pet_whose_shop_ability_is_missing():
    rules = load_rules("0.16", "turtle")
    with pytest.raises(SapsimError, match="crab's ability is missing"):
        list(
            Shopkeeper(rules).options(Hand(read_team("ant", rules), 3), [pet_offer("crab", rules)])
        )


@pytest.mark.parametrize(("patch", "pack"), RULE_SETS)
def test_every_pet_without_an_ability_says_why_or_is_a_token(patch, pack):
    rules = load_rules(patch, pack)
    sold = {*rules.shop_pets, *rules.rewards, *(n for pool in rules.pools.values() for n in pool)}
    for name in sold & {*rules.pets}:
        pet = rules.pets[name]
        assert pet.ability or pet.guard or pet.note or pet.only, name


@pytest.mark.parametrize("patch", patch_names())
def test_two_pets_without_attack_draw(patch):
    assert odds("pig 0/1, pig 9/9", "pig 0/5", patch) == (0, 1, 0)


def test_pets_that_cannot_wear_each_other_down_draw():
    healer = {"ability": {"trigger": "hurt", "effect": "buff", "health": 1}}
    assert odds("pig 1/5", "pig 1/5", changes={"pets": {"pig": healer}}) == (0, 1, 0)


def test_an_ability_that_sets_itself_off_gets_a_message():
    sting = {"effect": "damage", "amount": 1}
    ability = {"trigger": "hurt", "effect": "buff", "health": 1, "then": sting}
    with pytest.raises(SapsimError, match="never ends"):
        odds("pig 1/9", "ant 1/9", changes={"pets": {"pig": {"ability": ability}}})


def test_a_pet_that_summons_itself_for_ever_gets_a_message():
    # The two take turns to faint, so no round leaves the board as it was.
    phoenix = {"trigger": "faint", "effect": "summon", "pet": "pig", "attack": 1, "health": 2}
    with pytest.raises(SapsimError, match=r"'pig 1/2' and 'pig 1/1' never ends"):
        odds("pig 1/2", "pig 1/1", changes={"pets": {"pig": {"ability": phoenix}}})


class Gauge(Board):
    highest = 0

    def note(self, what, pet, first, second):
        self.highest = max(self.highest, self[pet + at.ATTACK], self[pet + at.HEALTH])


@pytest.mark.parametrize(("patch", "pack"), RULE_SETS)
def test_stats_never_pass_the_limit_in_battle(patch, pack):
    rules, luck = load_rules(patch, pack), random.Random(patch + pack)
    highest = 0
    for seed in range(40):
        b = Gauge(RandomDie(seed))
        play(b, table_for(rules), *(random_team(rules, luck, 5, MAX_STAT) for _ in "ab"))
        highest = max(highest, b.highest)
    assert highest == MAX_STAT


def test_stats_never_pass_the_limit_in_the_shop():
    rules = load_rules("0.46", "turtle")
    hand = Hand(read_team("ant 50/50, ant 50/50, horse 50/50, beaver 50/50", rules), 10)
    offers = [pet_offer("otter", rules), pet_offer("ant", rules), food_offer("apple", rules)]
    options = Shopkeeper(rules).options(hand, offers)
    pets = [pet for _, results in options for after, _, _ in results for pet in after.team.pets]
    assert max(max(pet.attack, pet.health) for pet in pets) == MAX_STAT


# Wins, draws and losses in 200 battles that we sampled in SAP-Calculator at d165eb0a.
@pytest.mark.parametrize(
    ("pack", "first", "second", "counts"),
    [
        ("turtle", "ant, mosquito, cricket", "horse, ant, mosquito", (175, 20, 5)),
        ("puppy", "moth, ladybug, beetle", "robin", (200, 0, 0)),
        ("golden", "groundhog, pied-tamarin, silkmoth", "bulldog, lemming, chipmunk", (0, 200, 0)),
        ("unicorn", "sneaky-egg, tsuchinoko", "baku 2/3, baku", (0, 200, 0)),
        ("unicorn", "pengobble, alchemedes", "barghest, bunyip, murmel", (0, 0, 200)),
        ("star", "firefly, cockroach, chihuahua", "hummingbird, kiwi, firefly", (0, 200, 0)),
        ("danger", "volcano-snail, togian-babirusa", "fan-mussel, malay-tapir", (0, 0, 200)),
        ("danger", "2x african-wild-dog", "frilled-dragon 2/2, togian-babirusa, ant", (0, 0, 200)),
    ],
)
def test_odds_agree_with_battles_sampled_in_the_calculator(pack, first, second, counts):
    for count, chance in zip(counts, odds(first, second, pack=pack), strict=True):
        assert abs(count - 200 * chance) <= 4 * (200 * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize(("patch", "pack"), RULE_SETS)
def test_the_rules_page_lists_every_switch_and_open_point(patch, pack):
    page = (Path(__file__).parent.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    rules = load_rules(patch, pack)
    for switch in *rules.readings, *rules.switches.__struct_fields__:
        assert f"| `{switch}` |" in page
    for point in rules.unconfirmed:
        assert point in page.replace("`", "")


@pytest.mark.parametrize(("patch", "pack"), RULE_SETS)
def test_no_team_of_the_shops_tier_1_pets_is_refused(patch, pack):
    rules = load_rules(patch, pack)
    for name in rules.shop_pets:
        xp = 5 if rules.switches.levels and name != "iriomote-cat" else 0
        team = Team((Pet(name, 1, 1, xp),) * 2)
        assert sum(exact_odds(team, Team(), rules)[:3]) == 1
