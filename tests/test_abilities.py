"""Every ability, perk, toy, food and switch, against the worked cases in `ability_cases`."""

import contextlib
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest
import weekly_cases as weekly
from ability_cases import BATTLES, OPEN_BATTLES, PATCH_BATTLES, SHOPPING, SWITCHES
from msgspec.structs import replace
from oracle import exact_odds, played
from pack_cases import LATER_TURNS, PACK_BATTLES, PACK_PATCH_BATTLES

from sapsim.evaluate.matchup import matchup_of
from sapsim.formats.notation import read_battle_team, read_team
from sapsim.game import codes, state
from sapsim.game.boards import in_line, read_pet, with_rules
from sapsim.game.dice import distribution
from sapsim.game.encoding import codebook_for
from sapsim.game.play import play
from sapsim.game.shop.actions import Action, Hand
from sapsim.game.shop.shelf import food_offer, freezes, pet_offer
from sapsim.game.state import Board
from sapsim.game.team import Team
from sapsim.rules.model import Switches
from sapsim.rules.patches import load_rules, pack_names, patch_names
from sapsim.turn1.shop.fielding import Fielder
from sapsim.turn1.shop.options import Shopkeeper

GOLD = 10
PLAIN_PETS = ("pig", "beaver", "lemming", "baku")


@cache
def rules_of(name, **switches):
    return load_rules(*name.split(), changes={"switches": switches})


@cache
def open_rules(patch, pack):
    """Not `shipped`, so that no case is fought under the simpler rules of turn 1."""
    return replace(load_rules(patch, pack, whole=True), shipped=False)


def spell(text, rules):
    plain = next(name for name in PLAIN_PETS if name in rules.pets)
    return re.sub(r"\bx\b", plain, text)


class Stopped(Exception):
    pass


class Stopwatch(Board):
    """Stops a battle after so many rounds; after -1, only what comes before the start is over."""

    last = 0

    def note(self, what, pet, first, second):
        if what == codes.NOTE_PHASE and first > state.BEFORE_BATTLE and self.rounds > self.last:
            raise Stopped


def fight(rules, first, second, rounds, turn=1):
    """The chance of each position after so many rounds."""
    teams = [read_battle_team(spell(text, rules), rules) for text in (first, second)]
    whole = "parrot" in rules.pets
    book = matchup_of(*teams, rules, turn=turn).book if whole else codebook_for(rules)
    board = with_rules(Stopwatch(), book)

    def position(die):
        board.die, board.last = die, rounds
        with contextlib.suppress(Stopped):
            play(board, book, *teams)
        lines = (in_line(board.sides[seat]) for seat in (0, 1))
        pets = ([read_pet(book, pet)._replace(used=0) for pet in line] for line in lines)
        return " | ".join(str(Team(tuple(line))) for line in pets)

    return distribution(position)


def read_shelf(text, rules):
    offers = []
    for item in filter(None, text.split(", ")):
        name = item.rstrip("*")
        offer = (food_offer if name in rules.foods else pet_offer)(name, rules)
        offers.append(offer._replace(price=0) if item != name else offer)
    return tuple(sorted(offers))


def read_action(text, shelf, team):
    verb, *words = text.split()
    if verb == "merge":
        return Action(verb, other=int(words[0]) - 1, place=int(words[1]) - 1)
    if verb == "sell":
        return Action(verb, place=int(words[0]) - 1, toy="".join(words[1:]))
    offer = next(offer for offer in shelf if offer.name == words[0])
    return Action(verb, offer, len(team.pets) if verb == "buy" else int(words[1]) - 1)


def shown(hand, shelf):
    offers = (
        offer.name + ("" if offer.is_food else f" {offer.attack}/{offer.health}") + free
        for offer in shelf
        for free in ["" if offer.price else "*"]
    )
    rolls = f", {hand.free_rolls} free rolls" if hand.free_rolls else ""
    return f"{hand.team._replace(summons=0)} | {hand.gold - GOLD}{rolls} | {', '.join(offers)}"


def shop(rules, team, shelf, action):
    """The chance of each position after an action, which must be one that the shop offers."""
    team, shelf = read_team(spell(team, rules), rules), read_shelf(shelf, rules)
    if action == "end":
        _, fielded = next(Fielder(rules).orders(team))  # the first keeps the order
        return {shown(Hand(team, GOLD), ()): chance for team, chance in fielded.items()}
    keeper, hand, action = Shopkeeper(rules), Hand(team, GOLD), read_action(action, shelf, team)
    assert action in dict(keeper.options(hand, shelf))
    return distribution(lambda die: shown(*keeper.act(hand, shelf, action, die)))


def fill_in(result, rules):
    """The results that one stands for, if it draws from a pool or brings a reward."""

    def base(name):
        return f"{name} {rules.pets[name].attack}/{rules.pets[name].health}"

    if pool := re.search(r"POOL (\S+) (\S+)", result):
        pets = [base(n) if pool[2] == "base" else f"{n} {pool[2]}" for n in rules.pools[pool[1]]]
        return [result.replace(pool[0], pet) for pet in pets]
    if "REWARD" in result:
        offers = combinations(sorted(rules.rewards), 2 if rules.patch >= "0.46" else 1)
        return [result.replace("REWARD", ", ".join(map(base, names))) for names in offers]
    return [result]


def check(rules, case, results):
    def plain(text):  # shopping sorts the team, and `x` sorts differently from pack to pack
        team, *rest = (part.strip() for part in text.split("|"))
        return ", ".join(sorted(team.split(", "))) if sorts else team, *rest

    shopping = isinstance(case[-1], str)
    sorts = shopping and case[-1] != "end"
    listed = [plain(one) for result in results for one in fill_in(spell(result, rules), rules)]
    found = (shop if shopping else fight)(rules, *case)
    assert {plain(text): chance for text, chance in found.items()} == {
        text: Fraction(count, len(listed)) for text, count in Counter(listed).items()
    }


def cases(table):
    return [
        pytest.param(name, case[1:4], case[4:], id=f"{name} {case[0]}".replace(" ", "-"))
        for name, listed in table.items()
        for case in listed
    ]


@pytest.mark.parametrize(("name", "case", "results"), cases(BATTLES) + cases(SHOPPING))
def test_worked_case(name, case, results):
    check(rules_of(name), case, results)


@pytest.mark.parametrize("patch", ["0.46", "0.48"])
@pytest.mark.parametrize(("pack", "case", "results"), cases(OPEN_BATTLES) + cases(PACK_BATTLES))
def test_case_of_any_teams(patch, pack, case, results):
    check(open_rules(patch, pack), case, results)


@pytest.mark.parametrize(
    ("name", "case", "results"), cases(PATCH_BATTLES) + cases(PACK_PATCH_BATTLES)
)
def test_case_of_one_patch(name, case, results):
    check(open_rules(*name.split()), case, results)


@pytest.mark.parametrize("case", LATER_TURNS, ids=lambda case: case[0])
def test_case_of_a_later_turn(case):
    _, first, second, turn, rounds, *results = case
    check(open_rules("0.48", "puppy"), (first, second, rounds, turn), results)


@pytest.mark.parametrize("name", [name for name in BATTLES if "article" not in name])
def test_exact_odds_of_each_case_equal_those_of_playing_it_through(name):
    rules = rules_of(name)
    table = codebook_for(rules)
    for case in BATTLES[name]:
        teams = [read_team(spell(text, rules), rules) for text in case[1:3]]
        results = distribution(lambda die, teams=teams: played(table, *teams, die)[0])
        assert exact_odds(*teams, rules) == tuple(results.get(r, 0) for r in (1, 0, -1)), case


@pytest.mark.parametrize("switch", SWITCHES)
def test_switch(switch):
    name, case, usual, flipped = SWITCHES[switch]
    rules = rules_of(name)
    default = rules.readings.get(switch, getattr(rules.switches, switch, None))
    check(rules, case, usual)
    check(rules_of(name, **{switch: not default}), case, flipped)


def test_switch_count_outcomes():
    # Nobody has any attack, so the first team wins only if the shot fells the Ant (1 in 3) and the
    # Ant's bonus then goes to the front Pig (1 in 2). That is one of four outcomes.
    for counted, win in (True, Fraction(1, 4)), (False, Fraction(1, 6)):
        rules = rules_of("article turtle", count_outcomes=counted)
        teams = read_team("ant 0/1, pig 0/2, pig 0/2", rules), read_team("mosquito 0/2", rules)
        assert exact_odds(*teams, rules)[:3] == (win, 1 - win, 0)


def test_switch_freezing():
    rules = rules_of("0.16 turtle")
    ant, apple = shelf = read_shelf("ant, apple", rules)
    assert list(freezes(shelf, rules)) == [(), (ant,), (apple,), (ant, apple)]
    assert list(freezes(shelf, rules_of("0.16 turtle", freezing=False))) == [()]


@pytest.mark.parametrize(
    ("name", "pool", "size"),
    [
        ("0.16 turtle", "tier-3", 11),
        ("0.16 puppy", "tier-3", 11),
        ("0.46 turtle", "tier-3", 10),
        ("0.46 danger", "tier-3", 10),
        ("0.46 danger", "cat-1", 24),
        ("0.46 danger", "cat-2", 23),
        ("0.46 star", "any-tier-1", 71),
    ],
)
def test_pool_has_the_size_that_its_source_gives(name, pool, size):
    assert len(set(rules_of(name).pools[pool])) == len(rules_of(name).pools[pool]) == size


def effects(rules):
    """All that acts on turn 1. An entry that two rule sets share is the same in both."""
    for name, data in rules.carriers():
        on_turn_1 = (each for each in data.abilities if each.triggers != ("start_turn",))
        if data.guard or any(ability.effect != "nothing" for ability in on_turn_1):
            yield name, "ability", data.abilities, data.guard
    for name, food in rules.foods.items():
        yield name, "food", food


def test_everything_in_the_data_has_a_case():
    covered = set()
    for table in (BATTLES, SHOPPING):
        for name, listed in table.items():
            subjects = {case[0] for case in listed}
            eaten = {case[0] for case in listed if str(case[3]).startswith("feed")}
            for effect in effects(rules_of(name)):
                if effect[0] in (eaten if effect[1] == "food" else subjects):
                    covered.add(effect)
    for pack, listed in OPEN_BATTLES.items():
        subjects = {case[0] for case in listed}
        covered |= {effect for effect in effects(open_rules("0.46", pack)) if effect[0] in subjects}
    switches = {*SWITCHES, "count_outcomes", "freezing"}
    for patch in patch_names():
        for pack in pack_names(patch):
            rules = rules_of(f"{patch} {pack}")
            assert [effect[0] for effect in effects(rules) if effect not in covered] == [], (
                rules.name
            )
            assert {*rules.readings, *Switches.__struct_fields__} <= switches


def test_bay_cat_activates_what_it_summons():
    found = fight(open_rules("0.48", "danger"), "bay-cat", "x 20/37", 1)
    assert found["hawk 5/4 | pig 20/23"] == found["skunk 3/5 | pig 20/20"] == Fraction(1, 6)
    assert found["doberman 9/4 coconut | pig 20/30"] == Fraction(1, 6)


def test_liquorice_fires_the_ability_of_the_pet_that_gains_it():
    gift = {"trigger": "start", "effect": "perk", "perk": "liquorice", "target": "friend_ahead"}
    rules = load_rules("0.48", changes={"pets": {"duck": {"ability": gift}}}, whole=True)
    case = "boar 10/6 L3, duck", "x 1/1", 0
    check(rules, case, ["boar 14/8 L3 liquorice, duck 2/2 | x 1/1"])


def test_pandoras_box_gives_each_pet_a_perk_or_an_ailment():
    rules = open_rules("0.48", "unicorn")
    found = Counter()
    for position, chance in fight(rules, "x 1/1 [pandoras-box]", "x 1/1", 0).items():
        found[position.split(" |")[0]] += chance
    for pool in "useful-perks", "ailments":
        for name, count in Counter(rules.pools[pool]).items():
            assert found[f"pig 1/1 {name}"] == Fraction(count, 2 * len(rules.pools[pool]))


def acts(data):
    traits = ("guard", "strike", "aura", "repeater", "learns", "mutes", "confuses", "lures")
    return data.in_battle or any(getattr(data, name, None) for name in (*traits, "priority"))


@pytest.mark.parametrize("patch", ["0.46", "0.48"])
def test_all_that_acts_in_any_battle_has_a_case(patch):
    tables = (BATTLES, OPEN_BATTLES, PATCH_BATTLES, PACK_BATTLES, PACK_PATCH_BATTLES, SHOPPING)
    tables += ({"any": weekly.BATTLES}, weekly.CHANGED)
    subjects = {case[0] for table in tables for listed in table.values() for case in listed}
    subjects |= {"bay-cat", "liquorice", "pandoras-box"}  # which have tests of their own
    subjects |= {"bigfoot", "mimic", "sauropod", "silver-fox", "weasel"}  # see test_shop_cases
    subjects |= {"lobster", "tand-and-tand", "holy-grail", "oven-mitts"}
    subjects |= {"treasure-chest", "treasure-map"}
    acting = (name for name, data in open_rules(patch, "turtle").carriers() if acts(data))
    assert [name for name in acting if name not in subjects] == []
