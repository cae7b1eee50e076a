"""What holds for every battle: refusals, endings, limits, and agreement with other sources."""

import random
from fractions import Fraction
from pathlib import Path

import pytest
from oracle import exact_odds

from sapsim.errors import SapsimError
from sapsim.formats.notation import read_team
from sapsim.game.boards import with_rules
from sapsim.game.dice import RandomDie
from sapsim.game.encoding import codebook_for
from sapsim.game.play import play
from sapsim.game.refusals import refuse_unmodelled
from sapsim.game.shop.actions import Hand
from sapsim.game.shop.shelf import food_offer, pet_offer
from sapsim.game.state import Board
from sapsim.game.team import Pet, Team
from sapsim.rules.model import MAX_STAT
from sapsim.rules.patches import load_rules, pack_names, patch_names
from sapsim.turn1.shop.options import Shopkeeper

RULE_SETS = [(patch, pack) for patch in patch_names() for pack in pack_names(patch)]
PACKS = pack_names("0.46")


def odds(first, second, patch="0.46", pack="turtle", changes=None):
    rules = load_rules(patch, pack, changes=changes)
    return exact_odds(read_team(first, rules), read_team(second, rules), rules)[:3]


@pytest.mark.parametrize(
    ("patch", "pack", "team", "message"),
    [
        ("0.46", "star", "mouse, dove", "dove's ability is missing.*only alone"),
        ("0.16", "turtle", "spider, ant", "spider can bring dog.*only alone"),
        ("0.16", "turtle", "spider honey", "spider can bring dog.*only alone"),
        ("0.16", "puppy", "caterpillar", "caterpillar's ability is missing.*only as a summon"),
        ("0.16", "turtle", "dodo L2", "dodo's ability is missing.*up to level 1"),
        ("0.46", "unicorn", "gargoyle mana2", "gargoyle's ability is missing"),
        ("0.46", "unicorn", "frost-wolf xp1 [magic-wand]", "frost-wolf's ability.*up to level 1"),
        ("0.46", "danger", "iriomote-cat L2, ili-pika", "iriomote-cat can bring"),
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
    rules = load_rules("0.16", "turtle")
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
        odds("pig 1/2", "pig 1/1", "0.16", changes={"pets": {"pig": {"ability": phoenix}}})
    assert odds("pig 1/2", "pig 1/1", changes={"pets": {"pig": {"ability": phoenix}}}) == (0, 1, 0)


def random_team(luck, rules, most_pets, most_stat):
    """A team that is not refused, with any of the rule set's pets, perks and toys."""

    def pet():
        names = rules.shop_pets if luck.random() < 0.6 else sorted(rules.pets)
        perk = luck.choice(sorted(rules.perks)) if luck.random() < 0.3 else ""
        xp = luck.choice([0, 0, 1, 2, 5]) if rules.switches.levels else 0
        low = max(most_stat - 5, 1)
        stats = luck.randint(low, most_stat), luck.randint(low, most_stat)
        return Pet(luck.choice(names), *stats, xp, perk, mana=2 * (luck.random() < 0.1))

    while True:
        pets = tuple(pet() for _ in range(luck.randint(1, most_pets)))
        toy = luck.choice(["", *rules.toys])
        team = Team(pets, toy, rolls=luck.randrange(3), summons=luck.randrange(3))
        try:
            refuse_unmodelled(team, rules)
        except SapsimError:
            continue
        return team


class Gauge(Board):
    highest = 0

    def note(self, what, pet, first, second):
        self.highest = max(self.highest, pet.attack, pet.health)


@pytest.mark.parametrize(("patch", "pack"), RULE_SETS)
def test_stats_never_pass_the_limit_in_battle(patch, pack):
    rules, luck = load_rules(patch, pack), random.Random(patch + pack)
    board = with_rules(Gauge(), codebook_for(rules))
    for seed in range(40):
        board.die = RandomDie(seed)
        play(board, codebook_for(rules), *(random_team(luck, rules, 5, MAX_STAT) for _ in "ab"))
    assert board.highest == MAX_STAT


def test_stats_never_pass_the_limit_in_the_shop():
    rules = load_rules("0.46", "turtle")
    hand = Hand(read_team("ant 50/50, ant 50/50, horse 50/50, beaver 50/50", rules), 10)
    offers = [pet_offer("otter", rules), pet_offer("ant", rules), food_offer("apple", rules)]
    options = Shopkeeper(rules).options(hand, offers)
    pets = [pet for _, results in options for after, _, _ in results for pet in after.team.pets]
    assert max(max(pet.attack, pet.health) for pet in pets) == MAX_STAT


@pytest.mark.parametrize(
    ("patch", "first", "second", "expected"),
    [
        # From brooklyndistance.com/SuperAutoPetsFirstRound.
        ("0.16", "3x duck 2/3", "3x mosquito", "7/9 2/9 0"),
        ("0.16", "mosquito, 2x pig 4/1", "ant, beaver 3/2, duck 2/3", "1/6 5/6 0"),
        # From a plain model of the rules that was written before this engine.
        ("0.16", "3x mosquito", "fish, ant, cricket", "11/24 11/36 17/72"),
        ("0.16", "spider", "fish, otter", "1/11 1/11 9/11"),
        ("article", "2x mosquito, cricket", "2x cricket 3/1, horse", "1/3 4/9 2/9"),
    ],
)
def test_known_odds(patch, first, second, expected):
    assert odds(first, second, patch) == tuple(map(Fraction, expected.split()))


# Wins, draws and losses in 200 battles that we sampled in SAP-Calculator at d165eb0a.
@pytest.mark.parametrize(
    ("pack", "first", "second", "counts"),
    [
        ("turtle", "ant, mosquito, cricket", "horse, ant, mosquito", (175, 20, 5)),
        ("puppy", "moth, ladybug, beetle", "robin", (200, 0, 0)),
        ("golden", "groundhog, pied-tamarin, silkmoth", "bulldog, lemming, chipmunk", (0, 200, 0)),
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
