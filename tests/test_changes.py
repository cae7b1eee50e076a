"""A user's change is honoured by every stage, or refused by name."""

import random
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from msgspec.structs import replace

import sapsim
from sapsim.advice.opponents import read_opponents
from sapsim.errors import SapsimError
from sapsim.evaluate.matchup import matchup_of
from sapsim.evaluate.selection import in_fractions
from sapsim.formats.notation import read_battle_team
from sapsim.formats.positions import PositionText, read_position
from sapsim.game.dice import distribution
from sapsim.game.run import course, play
from sapsim.game.run.book import book_for
from sapsim.game.run.state import Game
from sapsim.game.shop.actions import Hand
from sapsim.game.shop.shelf import food_offer, pet_offer
from sapsim.game.team import Team
from sapsim.league.setup import set_up
from sapsim.results.differences import differences
from sapsim.rules.listed_packs import listing_of
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import cut_for_runs, mixed_for_runs
from sapsim.turn1.shop.options import Shopkeeper
from sapsim.turn1.shop.search import Search
from sapsim.turn1.strategy.wording import plain_action, plain_position

ABILITIES = [
    {"when": "attacks <= 3"},
    {"uses": 2},
    {"repeats": 2},
    {"trigger": "start"},
    {"trigger": "faint"},
    {"trigger": "start", "effect": "experience", "target": "friends", "amount": 2},
    {"trigger": "hurt", "effect": "damage", "target": "random_enemy", "amount": 2},
]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def as_file(changes):
    Path("mine.yaml").write_text(yaml.safe_dump({"base": "0.48"} | changes))
    return "mine.yaml"


def odds(first, second, rules):
    teams = (read_battle_team(text, rules) for text in (first, second))
    found = in_fractions(matchup_of(*teams, rules), 10**6)
    return found.win, found.draw, found.loss


def test_a_simpler_entry_masks_no_change():
    dog = {"pets": {"bulldog": {"ability": {"when": "attacks <= 3"}}}}
    assert odds("bulldog", "cone-snail 1/9", load_rules("0.46", "golden", "dog", dog)) == (1, 0, 0)


def test_a_simpler_entry_gives_way_to_what_it_ignores():
    """In battle the Fish reaches level 2, which its simpler entry knows nothing of."""
    teacher = {"pets": {"pig": {"ability": ABILITIES[5]}}}
    assert load_rules("0.48", "turtle", "teacher", teacher).pets["fish"].also


@pytest.mark.parametrize(
    "changes", [{"gold": 12}, {"pets": {"fish": {"health": 4, "ability": {"count": 1}}}}]
)
def test_a_simpler_entry_stays_where_the_change_has_no_bearing_on_it(changes):
    assert not load_rules("0.48", "turtle", "other", changes).pets["fish"].also


@pytest.mark.parametrize("patch", ["0.44", "0.45", "0.46", "0.48", "changed"])
def test_turn_1_draws_what_the_full_entries_draw(patch):
    changes = {"perks": {"melon": {"tier": 1}}, "pools": {"stork-pets": ["cricket", "hippo"]}}
    patch = as_file(changes) if patch == "changed" else patch
    simple, full = (load_rules(patch, "danger", whole=whole) for whole in (False, True))
    for name in "stork", "mink":
        drawn = (rules.drawn(rules.pets[name].ability, 1) for rules in (simple, full))
        assert sorted(next(drawn)) == sorted(next(drawn))


@pytest.mark.parametrize(("pack", "pools"), [("danger", "cat-1 cat-2"), ("star", "any-tier-1")])
def test_a_pet_that_turn_1_brings_by_luck_fights_as_its_full_entry_does(pack, pools):
    simple, full = (load_rules("0.48", pack, whole=whole) for whole in (False, True))
    pets = [name for name in simple.shop_pets if name != "iriomote-cat"]
    perks = ["", *(simple.foods[name].perk or "" for name in simple.shop_foods)]
    brought = {name for pool in pools.split() for name in simple.pools[pool]} - {"iriomote-cat"}
    rng, full, compared = random.Random(1), replace(full, shipped=False), set()
    for name in sorted(brought):
        for _ in range(4):
            other = ", ".join(f"{pet} {rng.choice(perks)}" for pet in rng.choices(pets, k=2))
            with suppress(SapsimError):
                found = odds(f"{name} 4/4", other, simple)
                assert found == odds(f"{name} 4/4", other, full), (name, other)
                compared.add(name)
    assert compared == brought


def test_a_fruit_fly_of_turn_1_takes_the_perk_of_its_target():
    other = "togian-babirusa gros-michel-banana, volcano-snail"
    assert odds("fruit-fly 4/4", other, load_rules("0.48", "danger")) == (1, 0, 0)


@pytest.mark.parametrize(
    ("patch", "pack", "changes", "section", "name"),
    [
        ("0.48", "star", {"add": ["opossum"]}, "pets", "dove"),
        ("0.48", "danger", {"add": ["weevil"]}, "pets", "farmer-mouse"),
        ("0.48", "unicorn", {"add": ["fish"]}, "pets", "fish"),
        ("0.48", "puppy", {"add": ["sleeping-pill"]}, "perks", "rice"),
        ("0.48", "danger", {"add": ["blueberry"]}, "perks", "blueberry"),
        ("0.45", "puppy", {"perks": {"walnut": {"guard": {"amount": 1}}}}, "pets", "beetle"),
    ],
)
def test_a_simpler_entry_gives_way_to_what_is_newly_on_offer(patch, pack, changes, section, name):
    simple, full = (load_rules(patch, pack, "v", changes, whole) for whole in (False, True))
    assert getattr(simple, section)[name] == getattr(full, section)[name]


@pytest.mark.parametrize(
    ("pack", "changes", "message"),
    [
        ("golden", {"pets": {"magpie": {"ability": {"trigger": "buy"}}}}, "cannot offer magpie"),
        (
            "unicorn",
            {"pets": {"bunyip": {"ability": {"trigger": "friend_summoned"}}}},
            "offer bunyip",
        ),
        ("turtle", {"pets": {"horse": {"ability": {"every": 2}}}}, "horse.* earlier actions"),
        (
            "turtle",
            {"pets": {"otter": {"ability": {"then": {"effect": "tally", "amount": 1}}}}},
            "otter.* earlier actions",
        ),
        ("turtle", {"add": ["sleeping-pill", "nightcrawler"]}, "nightcrawler"),
        ("star", {"pools": {"any-tier-1": ["ant"]}}, "follows from 'stork-pets'"),
    ],
)
def test_turn_1_refuses_what_its_shop_would_pass_over(pack, changes, message):
    with pytest.raises(SapsimError, match=message):
        load_rules("0.48", pack, "v", changes)


def test_a_team_that_turn_1_cannot_build_fights_by_the_full_entries():
    teams = "tsuchinoko, frost-wolf, alchemedes", "barghest L2, frost-wolf cold, wyvern"
    assert sapsim.fight(*teams, "0.48", "unicorn").loss == 1


def test_rice_that_is_put_on_sale_brings_its_gold_on_turn_1():
    few = {"turtle": {"pets": ["ant", "beaver", "fish"], "foods": ["rice"]}}
    patch = as_file({"foods": {"rice": {"price": 1}}, "shop": {"gold": 7}, "packs": few})
    assert sapsim.chance("fish 3/3, ant", patch) > 0


def test_a_weekly_pack_loses_what_is_removed_and_follows_a_foods_tier():
    week = listing_of("weekly", ["ant", "fish"], ["apple", "honey", "chocolate"])
    changes = {"pets": {"fish": None}, "foods": {"honey": None}}
    changes["pools"] = {"tier-1-foods": ["apple", "chocolate"]}
    with pytest.raises(SapsimError, match="chocolate, which is in tier-1-foods and tier-5-foods"):
        load_rules("0.48", week, "mine", changes)
    changes["pools"]["tier-5-foods"] = ["sushi"]
    as_variant = load_rules("0.48", week, "mine", changes, whole=True)
    for rules in as_variant, load_rules(as_file(changes), week, whole=True):
        assert (rules.shop_pets, rules.shop_foods) == (("ant",), ("apple", "chocolate"))


@pytest.mark.parametrize(("price", "chance"), [(1, True), (None, False)])
def test_turn_1_pays_a_foods_own_price(price, chance):
    few = {"turtle": {"pets": ["ant", "pig"]}}
    patch = as_file({"foods": {"apple": {"price": price}}, "shop": {"gold": 4}, "packs": few})
    assert (sapsim.chance("ant 3/3", patch) > 0) == chance


def test_the_search_allows_for_cheap_food():
    few = {"turtle": {"pets": ["pig"], "foods": ["apple"]}}
    shop = {"gold": 9, "roll_price": 5, "food_slots": 2}
    rules = load_rules(as_file({"foods": {"apple": {"price": 1}}, "shop": shop, "packs": few}))
    assert read_battle_team("pig 6/3", rules) in Search(rules).finish().found().teams


def random_change(rng, plain, pet):
    food = {rng.choice(plain.shop_foods): {"price": rng.randint(1, 4)}}
    own = {"health": rng.randint(1, 5), "ability": rng.choice(ABILITIES)}
    return {"pets": {pet: own}, "foods": food, "shop": {"price": rng.randint(2, 3)}}


def shops_agree(first_turn, whole, team):
    """Each offer, taken for the front pet, can leave the same teams and the same gold."""
    keeper, book = Shopkeeper(first_turn), book_for(cut_for_runs(whole))
    game, pets = book.fill(Game()), tuple(sorted(read_battle_team(team, whole).pets))
    offers = [pet_offer(name, first_turn) for name in first_turn.shop_pets]
    for offer in offers + [food_offer(name, first_turn) for name in first_turn.shop_foods]:
        action, results = next(keeper.options(Hand(Team(pets), 5), [offer]))

        def take(die, offer=offer, action=action):
            position, game.board.die = plain_position(Hand(Team(pets), 5), (offer,)), die
            after = play.take(book, game, position, plain_action(action))
            return tuple(sorted(after.team.pets)), after.gold

        assert {(hand.team.pets, hand.gold) for hand, _, _ in results} == {*distribution(take)}


@pytest.mark.parametrize("seed", range(24))
def test_a_random_change_means_the_same_as_a_variant_as_a_patch_file_and_in_a_run(seed):
    rng, pack = random.Random(seed), ("turtle", "golden", "puppy", "turtle")[seed % 4]
    plain, whole = load_rules("0.48", pack), load_rules("0.48", pack, whole=True)
    simpler = [name for name in plain.shop_pets if plain.pets[name] != whole.pets[name]]
    pet = rng.choice(rng.choice([simpler or plain.shop_pets, plain.shop_pets]))
    changes = random_change(rng, plain, pet)
    try:
        variant = load_rules("0.48", pack, "mine", changes)
        filed, whole = (load_rules(as_file(changes), pack, whole=each) for each in (False, True))
    except SapsimError as error:
        assert pet in str(error)
        return
    assert (variant.pets, variant.foods, variant.shop) == (filed.pets, filed.foods, filed.shop)
    for _ in range(4):
        friends = [rng.choice(simpler or plain.shop_pets), rng.choice(plain.shop_pets)]
        team = ", ".join(rng.sample([pet, *friends], 3))
        rival = f"{rng.choice(plain.shop_pets)} {rng.randint(1, 3)}/{rng.randint(5, 14)}"
        assert odds(team, rival, variant) == odds(team, rival, whole)
    if pack == "turtle" and "when" not in changes["pets"][pet]["ability"]:  # runs count no attacks
        shops_agree(variant, whole, f"{pet}, {friends[1]}")


def test_a_run_meets_the_packs_of_a_patch_file():
    pets = ("ant", "cow", "crab", "dog", "hippo", "snake")
    rules = load_rules(as_file({"packs": {"puppy": {"pets": list(pets)}}}), whole=True)
    book = book_for(mixed_for_runs(rules))
    Path("field.csv").write_text("turn,team,pack\n3,ant,puppy\n")
    ((name, sold),) = read_opponents(book, "field.csv", 3).packs
    assert (name, sold[:7]) == ("puppy", (*pets, *rules.packs["puppy"].foods[0][:1]))
    assert sorted(sum(set_up(book, {"puppy": 1}, None).packs[0].pets, ())) == list(pets)


def test_without_levels_no_pet_gains_experience_and_no_run_is_played():
    rules = load_rules(as_file({"switches": {"levels": False}}), whole=True)
    fought = sapsim.fight("pig 1/1, tsuchinoko 5/5", "pig 1/1", patch="mine.yaml")
    assert fought.win == 1 and "xp" not in fought.endings[0].survivors
    with pytest.raises(SapsimError, match="the switch `levels` is off"):
        mixed_for_runs(rules)


def test_no_run_is_played_if_outcomes_are_counted():
    rules = load_rules(as_file({"switches": {"count_outcomes": True}}), whole=True)
    with pytest.raises(SapsimError, match="the switch `count_outcomes` is on"):
        mixed_for_runs(rules)


def test_a_food_is_sold_on_one_tier():
    early = load_rules("0.48", "turtle", "x", {"add": ["pizza"]}, whole=True)
    assert "pizza" in early.shop_foods and "pizza" not in sum(early.later_foods, ())
    late = load_rules("0.48", "turtle", "x", {"tier_6_foods": ["lemon"]}, whole=True)
    assert late.later_foods[-1] == ("lemon",) and late.shop_foods == ("apple", "honey")
    moved = load_rules("0.48", "turtle", "x", {"tier_2_foods": ["garlic"]}, whole=True)
    assert sum(moved.later_foods, ()).count("garlic") == 1
    plain = cut_for_runs(load_rules("0.48", whole=True))
    assert differences(plain, cut_for_runs(moved))[0].rule.startswith("foods of tier 2")


def test_opponents_still_play_a_pack_that_a_patch_drops():
    rules = load_rules(as_file({"packs": {"golden": None}}), whole=True)
    assert rules.packs == load_rules("0.48", whole=True).packs


def newt(**ability):
    pet = {"attack": 3, "health": 9, "ability": {"trigger": "start"} | ability}
    return {"pets": {"newt": pet}, "packs": {"turtle": {"add": ["newt"]}}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"perks": {"garlick": {"guard": {"amount": 5}}}}, "Did you mean 'garlic'"),
        ({"toys": {"baloon": {"turns": 5}}}, "Did you mean 'balloon'"),
        ({"pools": {"tier-1-food": ["apple"]}}, "Did you mean 'tier-1-foods'"),
        ({"packs": {"turtel": {"add": ["beetle"]}}}, "Did you mean 'turtle'"),
        ({"packs": {"turtel": None}}, "Did you mean 'turtle'"),
        ({"foods": {"garlic": {"tier": 1}}}, "tier_2_foods"),
        ({"foods": {"pear": {"tier": 2}}}, "tier_2_foods"),
        ({"perks": {"honey": None}}, "cannot be removed"),
        ({"pools": {"tier-3": ["pig"]}}, "follows from the pack's list"),
        ({"perks": {"melon": {"guard": {"amount": [1, 2, 3]}}}}, "one value for all levels"),
        ({"pets": {"hedgehog": {"ability": {"count": 2}}}}, "no use for 'count'"),
        (newt(effect="damage", target="enemies", by="target.health", count=1, amount=1), "count"),
        ({"pets": {"ram": {"health": 20}}}, "ram's health would never count.* sheep"),
        ({"foods": {"milk": {"price": 2}}}, "milk's price would never count.* cow"),
        ({"pets": {"chick": {"attack": 20}}}, "chick's attack would never count.* rooster"),
        (newt(effect="damage", target="front_enemy"), "needs 'amount'"),
        (newt(effect="buff", attack=1, trigger=[]), "needs a 'trigger'"),
        (newt(effect="buff", attack=1, trigger="hurt", when="by_jump"), "like attacks"),
        (newt(effect="buff", health="damage", trigger="attacks"), "like hurt or knock_out"),
        (newt(effect="buff", health="random(100 * level)"), "random.. is 200"),
        (newt(effect="buff", health=["attack", "2 * attack"]), "or else one formula"),
        (newt(effect="buff", health=[1, 2]), "newt lacks a value for level 3"),
    ],
)
def test_what_would_do_nothing_or_something_else_is_refused(changes, message):
    with pytest.raises(SapsimError, match=message):
        cut_for_runs(load_rules(as_file(changes), whole=True))


def test_a_tokens_stat_may_change_where_it_counts_or_together_with_its_summoner():
    bus = {"bus": {"attack": 6}, "deer": {"ability": {"attack": [6, 12, 18]}}}
    rules = load_rules(as_file({"pets": bus | {"chick": {"health": 9}}}), whole=True)
    assert (rules.pets["bus"].attack, rules.pets["chick"].health) == (6, 9)


def test_a_new_perk_may_have_a_like_name_if_it_is_used():
    changes = newt(effect="perk", perk="Garlicky") | {
        "perks": {"garlicky": {"guard": {"amount": 5}}}
    }
    assert odds("newt 1/1", "pig 5/3", load_rules(as_file(changes), whole=True)) == (1, 0, 0)


def test_a_food_with_a_new_effect_keeps_its_price():
    changes = {"foods": {"sleeping-pill": {"effect": "buff", "attack": 1}}}
    assert load_rules(as_file(changes), whole=True).foods["sleeping-pill"].price == 1


@pytest.mark.parametrize(
    ("ability", "left"),
    [
        ({"effect": "drain_mana", "target": "front_enemy", "amount": [0, 1, 2]}, "mana9"),
        ({"effect": "drain_mana", "target": "front_enemy", "amount": "level - 1"}, "mana9"),
        ({"effect": "set", "target": "front_enemy", "attack": "level - 1"}, "pig 1/"),
        ({"effect": "damage", "target": "front_enemy", "amount": 2, "per": 3}, "pig 20/43"),
    ],
)
def test_a_size_that_comes_to_0_is_still_given(ability, left):
    fought = sapsim.fight("newt 1/1", "pig 20/50 mana9", patch=as_file(newt(**ability)))
    assert left in str(fought.endings)


def toy(**ability):
    return {"toys": {"yo-yo": {"ability": {"trigger": "start"} | ability}}}


def food(**step):
    return {"foods": {"apple": {"effect": "buff", "attack": 1} | step}}


BUFF, BUYS = {"effect": "buff", "attack": 1}, {"trigger": "buy"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (newt(**BUYS, effect="damage", target="front_enemy", amount=5), "no enemy in the shop"),
        (newt(**BUYS, effect="summon", pet="ant", place="enemy_front"), "no enemy in the shop"),
        (newt(**BUYS, effect="team_tally", amount=1), "only in battle"),
        (newt(**BUFF, health=-2, temporary=True), "a loss cannot"),
        (newt(**BUFF, health="-level * 2", temporary=True), "a loss cannot"),
        (newt(effect="perk", perk="melon", strength=3, permanent=True), "'strength'"),
        (newt(effect="perk", perk="melon", per=3), "no size for 'per'"),
        (newt(**BUYS, effect="stock", pet="tier-2", choices=2, level=2), "with 'choices'"),
        (newt(**BUYS, effect="stock", pet="tier-2", choices=2, repeats=2), "be repeated"),
        (newt(**BUYS, effect="transform", target="friends", pet="pack", choices=2), "one target"),
        (newt(**BUYS, effect="swallow", target="front_friend"), "only an offer"),
        (newt(**BUYS, effect="transform", target="shop_pets", pet="dog", level=2), "no 'level'"),
        (newt(**BUYS, effect="stock", food="apple", attack=7), "takes no stats"),
        (newt(**BUYS, effect="stock", pet="pack", where="target.attack > 5"), "cannot read stats"),
        (
            newt(**BUYS, effect="freeze", target="shop_foods", where="target.species"),
            "no 'species'",
        ),
        (newt(**BUYS, effect="boost_food", amount=1), "stat_food_bought"),
        (newt(**BUYS, effect="extra_reward", amount=1), "like level_up"),
        (newt(effect="activate", target="friends", level=3), "no 'level'"),
        (newt(**BUFF, trigger="start_turn", every=2), "never fire"),
        (newt(**BUFF, trigger="roll", once_each=True), "only for a battle"),
        (newt(**BUFF, trigger="sell", alive=True), "not 'alive'"),
        (newt(**BUFF, trigger="sell", target="friends", per="percent_of_health"), "sold_health"),
        (newt(**BUFF, trigger="breaks"), "toy_breaks"),
        (newt(trigger="end_turn", effect="copy_ahead"), "only one pet can 'copy_ahead'"),
        (newt(effect="trumpets", amount=5, pet="dog"), "newt.* summon different pets"),
        (toy(**BUFF, trigger="buy", target="allies"), "a toy's own triggers"),
        (toy(**BUFF), "a toy is no pet"),
        (food(attack=[1, 2, 3]), "self.level"),
        (food(attack="level"), "self.level"),
        (food(target="subject"), "no event"),
        (food(shared=True, target="friends"), "no eater"),
        (food(target="shop_pets", then=[BUFF | {"target": "it"}]), "name the next target"),
        ({"perks": {"peanut": {"strike": {"one_in": 10}}}}, "'one_in'"),
        ({"perks": {"chili": {"strike": {"of": "abilities"}}}}, "'splash'"),
        ({"perks": {"shell": {"guard": {"blocks": "ailments", "uses": 2}}}}, "used up at once"),
    ],
)
def test_words_that_the_game_would_not_carry_out_together_are_refused(changes, message):
    with pytest.raises(SapsimError, match=message):
        load_rules(as_file(changes), whole=True)


def test_two_new_toys_may_have_like_names():
    rules = load_rules(as_file({"toys": {"golf-club": {}, "gold-club": {}}}), whole=True)
    assert {"golf-club", "gold-club"} <= rules.toys.keys()


def played(changes, team, *steps):
    book = book_for(cut_for_runs(load_rules(as_file(changes), whole=True)))
    game, run = book.fill(Game()), book.run(read_position(PositionText("", team, 0), book.rules))
    for step in steps:
        step(game, run)
    return book.position(run)


def test_a_permanent_tally_can_go_back_to_0():
    changes = newt(effect="tally", amount="-tally", permanent=True)
    after = played(changes, "newt tally4", lambda game, run: course.fight_for(game, run, run.squad))
    assert not dict(after.team.pets[0].counts).get("tally")


def test_gold_never_goes_below_0():
    changes = newt(trigger="start_turn", effect="sell", amount="0 - 9")
    after = played(changes | {"shop": {"gold": 1}}, "newt", course.start_turn)
    assert (after.team.pets, after.gold) == ((), 0)


def test_a_second_pet_may_copy_in_battle(tmp_path):
    (path := tmp_path / "mimic.yaml").write_text("base: '0.48'\npets: {ant: {copies: true}}")
    assert sapsim.odds("ant 1/1 copy:deer", "pig 3/3", str(path)) == (0, 1, 0)
