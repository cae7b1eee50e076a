"""The rules of a whole run, interpreted: each ability in the shop, and the course of the turns."""

# ruff: noqa: E501

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest
import yaml
from run_cases import FOODS, MOVES, PETS

from sapsim.compiler.records import copy
from sapsim.errors import SapsimError
from sapsim.formats.notation import read_battle_team
from sapsim.game import battle, codes, picks
from sapsim.game.dice import RandomDie, distribution
from sapsim.game.position import Offer, Position
from sapsim.game.run import actions, course, state
from sapsim.game.run.book import book_for
from sapsim.game.run.state import Game, Run
from sapsim.game.team import Team
from sapsim.rules.patches import load_rules, pack_names
from sapsim.rules.whole_runs import NoRuns, cut_for_runs, is_unmodelled, tier_foods, tier_pets

PATCHES = ["0.46", "0.48"]
RESULTS = {"win": battle.WIN, "draw": battle.DRAW, "loss": battle.LOSS}
OFFER = re.compile(r"([a-z-]+)(?: (\d+)/(\d+))?(?: \$(\d))?(&?)(\*?)")
BATTLE_TRIGGERS = {"start", "before_attack", "attacks", "friend_ahead_attacks", "knock_out"}


class Table:
    """A game, and positions to and from the text of `run_cases`."""

    def __init__(self, patch="0.48", changes=None):
        self.whole = load_rules(patch, "turtle", changes and "changed", changes, whole=True)
        self.book = book_for(cut_for_runs(self.whole))
        self.game, self.rules = self.book.fill(Game()), self.book.rules

    def team(self, text):
        return read_battle_team(re.sub(r"\bx\b", "boar", text), self.whole)

    def item(self, text):
        name, attack, health, price, choice, frozen = OFFER.fullmatch(text.strip()).groups()
        name = "boar" if name == "x" else name
        if name in self.rules.foods:
            return Offer(True, name, int(price or 3), frozen=bool(frozen))
        pet = self.rules.pets[name]
        stats = int(attack or pet.attack), int(health or pet.health)
        return Offer(False, name, int(price or 3), *stats, len(choice), bool(frozen))

    def read(self, text):
        """The team, the offers and the gold. A part that is not written is None."""
        team, shop, gold = (part.strip() for part in f"{text}||".split("|")[:3])
        items = () if shop in ("", "none") else tuple(map(self.item, shop.split(",")))
        return self.team(team), items if shop else None, int(gold) if gold else None

    def position(self, text, turn=1):
        team, items, gold = self.read(text)
        return self.book.run(Position(team, items or (), 10 if gold is None else gold, turn=turn))

    def items(self, run):
        return self.book.position(run).offers

    def legal(self, run):
        marks = [False] * state.ACTIONS
        actions.mark_legal(self.game, run, marks)
        return {action for action, mark in enumerate(marks) if mark}

    def offer_of(self, run, name):
        """Where the offer stands. If there is none, one is put first or, for a food, last."""
        if name not in [item.name for item in self.items(run)]:
            item = self.item(name + " $1" * (name == "sleeping-pill"))
            position = self.book.position(run)
            shop = (*position.offers, item) if item.is_food else (item, *position.offers)
            shop = self.book.run(position._replace(offers=shop))
            copy(shop.squad, run.squad)
            copy(run, shop)
        return [item.name for item in self.items(run)].index(name)

    def play(self, run, script):
        for verb, *words in map(str.split, script.split(";")):
            if verb == "end":
                course.end_turn(self.game, run)
            elif verb in RESULTS:
                assert course.count_result(self.game, run, RESULTS[verb])
            else:
                words[: verb == "buy"] = [self.offer_of(run, words[0])] if verb == "buy" else []
                first, second = [0, 0, *map(int, words)][-2:]
                action = getattr(state, verb.upper()) + 5 * first + second
                assert action in self.legal(run)
                actions.take(self.game, run, action)
        self.book.check(self.game)
        return run

    def seeded(self, seed):
        self.game.board.die = RandomDie(seed)
        return self


table_of = cache(Table)


@pytest.fixture
def table():
    return table_of("0.48").seeded(1)


def shown(team):
    return str(Team(team.pets, gaps=(0,) * team.back + team.gaps))


@pytest.mark.parametrize("patch", PATCHES)
@pytest.mark.parametrize("case", PETS + FOODS + MOVES, ids=lambda case: case[0])
def test_a_worked_case(patch, case, monkeypatch):
    table, (_, before, script, *after) = table_of(patch), case
    expected = [table.read(text) for text in after]
    _, has_offers, has_gold = (part is not None for part in expected[0])
    if not has_offers:  # then there is no need to go through every new shop and reward
        roll = picks.roll
        monkeypatch.setattr(picks, "roll", lambda *ask: ask[2] == codes.FOR_KIND and roll(*ask))

    def play(die):
        table.game.board.die = die
        run = table.play(table.position(before), script)
        items, gold = table.items(run) if has_offers else None, run.gold if has_gold else None
        return shown(table.book.team(run.squad)), items, gold

    counts = Counter((shown(team), items, gold) for team, items, gold in expected)
    assert distribution(play) == {end: Fraction(n, len(after)) for end, n in counts.items()}


@pytest.mark.parametrize("patch", PATCHES)
def test_every_food_and_every_ability_that_can_fire_in_the_shop_has_a_case(patch):
    rules = table_of(patch).rules
    assert sum(map(len, tier_pets(rules))) == 60
    needed = {
        name
        for name, entry in rules.carriers()
        if {*entry.triggers} - BATTLE_TRIGGERS and "copy:" not in name
    }
    assert needed | {*rules.foods} == {case[0] for case in PETS + FOODS} - {"tiger"}
    assert [name for name, before, script, *_ in PETS + FOODS if name not in before + script] == []


@pytest.mark.parametrize(
    ("turn", "tier", "pets", "foods"),
    [
        *((1, 1, 3, 1), (2, 1, 3, 1), (3, 2, 3, 1), (4, 2, 3, 1), (5, 3, 4, 2), (6, 3, 4, 2)),
        *((7, 4, 4, 2), (8, 4, 4, 2), (9, 5, 5, 2), (10, 5, 5, 2), (11, 6, 5, 2), (25, 6, 5, 2)),
    ],
)
def test_tiers_and_slots_go_by_the_turn(table, turn, tier, pets, foods):
    run, seen = table.position("empty", turn), set()
    for _ in range(150):
        run.gold = 1
        actions.take(table.game, run, state.ROLL)
        items = table.items(run)
        assert [item.is_food for item in items] == [False] * pets + [True] * foods
        tiers = [table.rules.pets[item.name].tier for item in items[:pets]]
        assert tiers == sorted(tiers, reverse=True)
        seen.update(items)
    names = [*tier_pets(table.rules)[:tier], *tier_foods(table.rules)[:tier]]
    texts = [name + " $1" * (name == "sleeping-pill") for group in names for name in group]
    assert seen == {*map(table.item, texts)}


def test_the_foods_of_each_tier(table):
    assert [" ".join(sorted(foods)) for foods in tier_foods(table.rules)] == [
        "apple honey",
        "cupcake meat-bone sleeping-pill",
        "cake garlic salad-bowl",
        "bread canned-food pear",
        "chili chocolate sushi",
        "melon mushroom pizza steak",
    ]


@pytest.mark.parametrize(
    ("frozen", "count"), [("x*, x*, x*, x*, pear*, pear*", 60), ("x*, x*, x*, x*, x*, pear*", 18)]
)
def test_a_slot_is_drawn_uniformly_from_all_unlocked_tiers(table, frozen, count):
    def play(die):
        table.game.board.die = die
        return table.items(table.play(table.position(f"empty | {frozen}", 11), "roll"))

    assert [*distribution(play).values()] == [Fraction(1, count)] * count


@pytest.mark.parametrize(
    ("turn", "tier", "before", "script"),
    [
        (1, 2, "pig xp1", "buy pig 0"),
        (4, 3, "pig, pig xp1", "merge 0 1"),
        (9, 6, "pig xp4", "buy chocolate 0"),
        (13, 6, "pig xp4, pig", "merge 0 1"),
    ],
)
def test_a_level_up_offers_two_different_pets_of_the_next_tier(table, turn, tier, before, script):
    def play(die):
        table.game.board.die = die
        return table.items(table.play(table.position(f"{before} | fish, apple", turn), script))

    pairs = permutations(tier_pets(table.rules)[tier - 1], 2)
    shops = [table.read(f"empty | {one}&, {other}&, fish, apple")[1] for one, other in pairs]
    assert distribution(play) == dict.fromkeys(shops, Fraction(1, 90))


def test_two_rewards_are_two_choices_and_have_had_the_canned_food(table):
    run = table.position("pig xp1, ant xp1")
    table.play(run, "buy canned-food 0; buy pig 0; buy ant 1")
    items = table.items(run)
    assert items[0].choice == items[1].choice != items[2].choice == items[3].choice
    assert [item.attack - table.rules.pets[item.name].attack for item in items] == [1] * 4
    run.gold = 3
    actions.take(table.game, run, state.BUY + 5 * 1 + 4)
    assert table.items(run) == tuple(item._replace(choice=1) for item in items[2:])


def test_a_reward_that_finds_room_for_one_pet_is_no_choice(table):
    run = table.play(table.position("pig xp1, pig | " + ", ".join(["x*"] * 8)), "merge 1 0")
    assert [item.choice for item in table.items(run)] == [0] * 9


def test_a_frozen_pet_keeps_its_place_and_its_slot_when_the_shop_grows(table):
    run = table.play(table.position("empty | fish, pig 9/9*, ant, apple*", 4), "end; draw")
    items = table.items(run)
    assert (items[0], items[4]) == (table.item("pig 9/9*"), table.item("apple*"))
    assert [item.frozen for item in items] == [True, False, False, False, True, False]


@pytest.mark.parametrize(
    ("results", "lives", "trophies", "goes_on"),
    [
        ("l", 4, 0, True),
        ("ld", 5, 0, True),  # turn 3 gives a life back
        ("ll", 4, 0, True),
        ("ww", 5, 2, True),  # but none beyond the five
        ("wwl", 4, 2, True),
        ("lllll", 1, 0, True),
        ("llllll", 0, 0, False),
        ("dwlllll", 0, 1, False),
        ("w" * 9 + "dl", 4, 9, True),
        ("w" * 10, 5, 10, False),
        ("d" * 29, 5, 0, True),
        ("d" * 30, 5, 0, False),
    ],
)
def test_lives_and_trophies(table, results, lives, trophies, goes_on):
    run, by_letter = Run(), {word[0]: result for word, result in RESULTS.items()}
    course.begin(table.game, run)
    assert (run.turn, run.gold, run.lives, run.trophies) == (1, 10, 5, 0)
    went_on = [course.count_result(table.game, run, by_letter[letter]) for letter in results]
    assert went_on == [True] * (len(results) - 1) + [goes_on]
    assert (run.lives, run.trophies, run.turn) == (lives, trophies, len(results) + goes_on)


@pytest.mark.parametrize(
    ("own", "script", "other", "result"),
    [
        ("pig 1/1", "buy cupcake 0; end", "pig 3/4", "win"),
        ("pig 1/1", "buy cupcake 0; end; draw; end", "pig 3/4", "loss"),
        ("pig 1/1 bread", "end", "pig 1/7", "win"),
        ("pig 1/1, ox 1/1", "end", "pig 9/3", "win"),
        ("pig 1/1, ox 1/1 used1", "end", "pig 9/3", "loss"),
        ("pig 1/1, ox 1/1 used1", "end; draw; end", "pig 9/3", "win"),
        ("cricket 1/1, parrot 1/1", "end", "pig 9/4", "draw"),
        ("empty", "end", "empty", "draw"),
        ("empty", "end", "_, _, pig", "loss"),
    ],
)
def test_the_battle_takes_the_team_as_it_stands_and_leaves_it_so(table, own, script, other, result):
    run, enemy = table.play(table.position(own), script), table.position(other)
    before = bytes(run), bytes(enemy)
    assert course.fight(table.game, run.squad, enemy.squad) == RESULTS[result]
    assert (bytes(run), bytes(enemy)) == before


def kinds_of(legal, first, end):
    return sorted(divmod(action - first, 5) for action in legal if first <= action < end)


def test_which_actions_are_legal(table):
    shop = "fish, pig, ant $4, apple, sushi, sleeping-pill $1"
    legal = table.legal(table.position(f"pig, pig L2, pig L3, x, x L3 | {shop} | 3"))
    everywhere = [(offer, place) for offer in (3, 5) for place in range(5)]
    assert kinds_of(legal, state.BUY, state.SELL) == sorted([(1, 0), (1, 1), (4, 0), *everywhere])
    assert kinds_of(legal, state.MERGE, state.MOVE) == [(0, 1), (1, 0)]
    assert kinds_of(legal, state.MOVE, state.FREEZE) == [*permutations(range(5), 2)]
    assert {*range(state.FREEZE, state.CHOOSE)} - legal == {*range(state.FREEZE + 6, state.ROLL)}

    legal = table.legal(table.position("_, pig | fish, milk $0 | 0"))
    moves = {state.MOVE + 5 + place for place in (0, 2, 3, 4)}
    freezes = {state.FREEZE, state.FREEZE + 1}
    assert legal == {state.BUY + 5 + 1, state.SELL + 1, *moves, *freezes, state.END}


def test_after_200_actions_a_turn_can_only_end(table):
    run = table.play(table.position("pig | fish"), "; ".join(["freeze 0"] * 200))
    assert table.legal(run) == {state.END}
    assert state.ROLL in table.legal(table.play(run, "end; draw"))


def test_a_variant_changes_the_run():
    changes = {"gold": 12, "pet_slots": 4, "switches": {"freezing": False}}
    table, run = Table("0.48", changes | {"pets": {"swan": {"ability": {"amount": 5}}}}), Run()
    course.begin(table.seeded(1).game, run)
    assert (run.gold, run.offer_count) == (12, 5) and state.FREEZE not in table.legal(run)
    assert table.play(run, "buy swan 0; end; draw").gold == 17


def test_a_variant_can_do_without_rewards():
    table = Table("0.48", {"switches": {"level_up_reward": False}}).seeded(1)
    assert table.items(table.play(table.position("pig xp1"), "buy pig 0")) == ()


@pytest.mark.parametrize(
    ("patch", "pack"),
    [("0.16", "turtle"), ("0.15", "puppy"), ("article", "turtle")],
)
def test_a_pack_that_is_not_modelled_in_full_is_refused_by_name(patch, pack):
    with pytest.raises(NoRuns, match=f"{patch}-{pack} cannot play whole runs: its shop"):
        cut_for_runs(load_rules(patch, pack, whole=True))


@pytest.mark.parametrize("patch", ["0.44", "0.45", "0.46", "0.48"])
def test_every_pack_of_today_plays_runs_and_no_pet_has_a_limit(patch):
    for pack in pack_names(patch):
        whole = load_rules(patch, pack, whole=True)
        assert [len(tier) for tier in tier_pets(cut_for_runs(whole))] == [10] * 6
    assert [name for name, pet in whole.pets.items() if is_unmodelled(pet)] == []
    assert [name for name, perk in whole.perks.items() if is_unmodelled(perk)] == []


def pig_that(**ability):
    return Table("0.48", {"pets": {"pig": {"ability": {"trigger": "sell"} | ability}}}).seeded(1)


def test_a_variant_that_a_run_cannot_follow_is_refused():
    with pytest.raises(NoRuns, match="cannot play whole runs: the shop ability of pig is not"):
        pig_that(effect="nothing")


@pytest.mark.parametrize(
    ("step", "after"),
    [
        ("buff, target: left_shop_pet, health: attack", "fish 2/7, ant*, x, apple, pear"),
        ("buff, target: shop_pets, where: target.frozen, attack: -5", "fish, ant 1/2*, x, apple, pear"),
        ("buff, target: random_shop_pet, by: target.tier, attack: gold", "fish, ant*, x 21/6, apple, pear"),
        ("discount, target: left_shop_food, amount: turn", "fish, ant*, x, apple $1, pear"),
        ("discount, target: shop_pets, amount: 'count(shop_pets, pet.faint_ability)'", "fish $2, ant $2*, x $2, apple, pear"),
        ("discount, target: shop_foods, amount: 'count(shop_foods, pet.price)'", "fish, ant*, x, apple $1, pear $1"),
        ("discard, target: shop_pets, max_tier: 1", "x, apple, pear"),
    ],
)  # fmt: skip
def test_the_offers_are_targets(step, after):
    table = pig_that(**yaml.safe_load(f"{{effect: {step}}}"))
    run = table.play(table.position("pig | fish, ant*, x, apple, pear", turn=2), "sell 0")
    assert table.items(run) == table.read(f"empty | {after}")[1]


def test_a_later_step_reads_the_offer_that_was_chosen():
    table = pig_that(
        effect="choose", target="left_shop_pet", then={"effect": "summon", "like": "it"}
    )
    run = table.play(table.position("pig | fish, ant"), "sell 0")
    assert str(table.book.team(run.squad)) == "fish 2/3"


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        ({"effect": "damage", "amount": 1, "target": "shop_pets"}, "unknown effect on offers"),
        ({"effect": "discard", "target": "friends"}, "unknown target of 'discard'"),
        ({"effect": "buff", "attack": 1, "target": "shop_foods"}, "unknown target of 'buff'"),
        ({"effect": "buff", "attack": 1, "target": "shop_pets", "trigger": "start"}, "while shopping"),
        ({"effect": "buff", "attack": "gold", "trigger": "start"}, "only an ability of the shop"),
    ],
)  # fmt: skip
def test_a_step_that_cannot_reach_the_offers_is_refused(ability, words):
    with pytest.raises(SapsimError, match=words):
        pig_that(**ability)


@pytest.mark.parametrize(
    "step", [{"target": "left_shop_pet", "health": 1}, {"target": "friends", "health": "gold"}]
)
def test_turn_1_names_the_pet_whose_use_of_the_shop_it_cannot_follow(step):
    changes = {"pets": {"pig": {"ability": {"trigger": "sell", "effect": "buff"} | step}}}
    with pytest.raises(SapsimError, match="pig"):
        load_rules("0.48", "turtle", "changed", changes)


@pytest.mark.parametrize(
    ("measure", "script", "gain"),
    [
        ("turn", "end; draw; end; draw", 3),
        ("shop_tier", "end; draw; end; draw", 2),
        ("battles", "end; draw; buy pig 0; end; draw", 2),
        ("eaten", "buy apple 0; end; draw; buy honey 0; buy apple 0", 2),
        ("spent", "roll; end; draw; roll; buy apple 0", 4),
        ("rolls", "roll; end; draw; roll; roll", 2),
        ("sold", "sell 2; end; draw", 1),
    ],
)
def test_a_run_keeps_what_abilities_count(measure, script, gain):
    """The position is read back from its text before the Pig is sold."""
    table = pig_that(effect="buff", target="front_friend", attack=measure)
    run = table.play(table.position("pig, x 1/1, x L3"), script)
    copy(run.squad, table.book.squad(table.team(str(table.book.team(run.squad)))))
    assert table.play(run, "sell 0").squad.pets[1].attack == 1 + gain


def test_a_battle_is_fought_on_the_runs_turn():
    table = pig_that(trigger="start", effect="buff", health="turn")
    runs = [table.play(table.position("pig 1/1", turn), "end") for turn in (4, 5)]
    other = table.position("fish 5/1").squad
    assert [course.fight(table.game, run.squad, other) for run in runs] == [battle.DRAW, battle.WIN]


def test_each_roll_says_what_it_is_for(table):
    class Listener:
        def roll(self, sides):
            purposes.append(table.game.board.purpose)
            return 0

    purposes, table.game.board.die = [], Listener()
    table.play(table.position("otter xp1, 3x x 1/1 | otter, x*, x*"), "buy otter 0; roll")
    assert purposes == [
        *(codes.FOR_REWARD, codes.FOR_REWARD, codes.FOR_TARGET, codes.FOR_TARGET),
        *(codes.FOR_SHOP_PET, codes.FOR_SHOP_FOOD),
    ]
