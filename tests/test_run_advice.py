"""Advice and ratings for any turn, which need no results."""

import json
import re
from itertools import takewhile
from random import Random

import pytest
from click.testing import CliRunner

import sapsim
from sapsim.advice import race
from sapsim.advice.opponents import read_opponents
from sapsim.advice.plans import with_plans
from sapsim.advice.whole_run import RunAdviser
from sapsim.agent.trained import shipped
from sapsim.cli import main
from sapsim.formats.actions import named_order
from sapsim.formats.notation import read_team
from sapsim.formats.positions import PositionText, read_position
from sapsim.game.run import play
from sapsim.game.run.book import book_for
from sapsim.league.agents import find_agent
from sapsim.rules.patches import load_rules
from sapsim.rules.whole_runs import mixed_for_runs, tier_pets

slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def without_results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def offers_of(text, turn):
    rules = mixed_for_runs(load_rules("0.48", "turtle", whole=True))
    return read_position(PositionText(text, turn=turn), rules).offers


def ask(*arguments, command="advise"):
    return CliRunner().invoke(main, [command, *arguments])


def rated(team, turn, *more):
    return json.loads(ask(team, "--turn", str(turn), *more, "--json", command="rate").stdout)


@pytest.mark.parametrize(
    "text",
    [
        "frozen dog, Ant 3/3, apple 2g, free pear",
        "2 gold apple; Dog (frozen); ant 3 / 3; pear (free).",
        "❄️ dog, ant 3/3, apple (2 gold), pear 0g",
    ],
)
def test_a_shop_is_read_as_people_type_it(text):
    found = [(i.name, i.price, i.attack, i.frozen) for i in offers_of(text, 5)]
    pets = [("dog", 3, 3, True), ("ant", 3, 3, False)]
    assert found == [*pets, ("apple", 2, 0, False), ("pear", 0, 0, False)]


def test_pets_above_the_tier_are_one_choice():
    assert [i.choice for i in offers_of("dog, ant, camel, milk", 3)] == [1, 0, 1, 0]
    assert [i.choice for i in offers_of("dog, ant, camel", 5)] == [0, 0, 0]
    assert offers_of("milk, better apple", 9)[1].price == 2


@slow
def test_a_parrot_merges_whatever_it_has_copied():
    position = ["--turn", "9", "--shop", "parrot", "--team", "ant, parrot copy:ant", "--gold", "3"]
    assert "buy parrot onto 2" in ask(*position, "--json").output


@slow
def test_advice_lists_each_action_with_its_trophies_and_error():
    position = ["--turn", "4", "--shop", "ant, rat, rat, apple", "--team", "ant, fish, ant"]
    result = ask(*position, "--gold", "4", "--trophies", "2", "--json")
    advice = json.loads(result.output)
    listed = {each["action"].partition(" keeping")[0] for each in advice["actions"]}
    assert listed == {
        *(
            "buy ant",
            "buy ant onto 1",
            "buy ant onto 3",
            "buy rat",
            "merge 3 into 1",
            "roll",
            "end",
        ),
        *(f"{verb} {place}" for verb in ("sell", "feed apple to") for place in (1, 2, 3)),
    }
    values = [each["value"] for each in advice["actions"]]
    assert values == sorted(values, reverse=True) and 2 <= values[-1] < values[0] <= 10
    assert advice["exact"] is False and all(each["error"] > 0 for each in advice["actions"])
    assert "This is an estimate" in ask(*position).output

    options = {"patch": "0.48"}
    same = sapsim.advise("ant, rat, rat, apple", "ant, fish, ant", 4, turn=4, trophies=2, **options)
    assert [each.value for each in same] == values


@slow
def test_advice_for_a_run_takes_a_team_or_a_field_for_this_battle(tmp_path):
    def loss(against):
        options = {"turn": 3, "against": against}
        return sapsim.advise(team="pig 5/5", **options)[0].loss

    (tmp_path / "field.csv").write_text("turn,team,weight\n3,hippo 9/9,1\n3,ant,3\n2,hippo,9\n")
    assert (loss("ant"), loss("hippo 9/9")) == pytest.approx((0, 1), abs=0.05)
    assert loss(tmp_path / "field.csv") == pytest.approx(0.25, abs=0.05)


@slow
def test_advice_is_the_same_for_any_typed_order():
    def advice(pets, shop):
        options = {"turn": 8, "lives": 2, "trophies": 5}
        names = [pet.split()[0] for pet in pets]
        return [
            (re.sub(r"\d", lambda n: names[int(n[0]) - 1], each.action), each.value, each.order)
            for each in sapsim.advise(shop, ", ".join(pets), 4, **options)
        ]

    pets = ["hippo 16/18", "camel 8/10 garlic", "ox 6/7", "giraffe 3/4", "turtle"]
    told = advice(pets, "sleeping-pill, skunk, ant, frozen pizza")
    assert told == advice([pets[4], *pets[:4]], "frozen pizza, ant, skunk, sleeping-pill")
    (pill,) = (text for text, _, _ in told if text.startswith("feed sleeping-pill to turtle"))
    assert " with the team in the order " in pill and not pill.endswith("turtle")


@slow
def test_the_final_order_is_the_one_that_fights_best():
    result = ask("--turn", "3", "--team", "kangaroo L3, 2x cricket", "--json")
    (end,) = json.loads(result.output)["actions"]
    assert end["order"].count("cricket") == 2 and not end["order"].startswith("kangaroo")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--turn 31", "turn must be a whole number from 1 to 30, not 31"),
        ("--turn 0", "turn must be a whole number from 1 to 30, not 0"),
        ("--turn 3 --lives 6", "In a Versus game with more, give 5"),
        ("--turn 3 --lives 0", "lives must be a whole number from 1 to 5"),
        ("--turn 3 --trophies 10", "trophies must be a whole number from 0 to 9"),
        ("--lives 3", "give the turn too"),
        ("--turn 3 --against uniform", "leave out the opponent"),
        ("--turn 3 --shop kangeroo", "Did you mean 'kangaroo'?"),
        ("--turn 3 --shop 5x_ant,5x_pig,apple", "this shop has 11 offers"),
        ("--turn 3 --shop linked_dog,ant", "linked pets come in twos"),
        ("--turn 3 --team beetel", "Did you mean 'beetle'?"),
        ("--turn 3 --patch 0.16", "cannot play whole runs"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    result = ask(*(word.replace("_", " ") for word in arguments.split()))
    assert result.exit_code == 1 and message in result.output and "copy:" not in result.output


@slow
def test_a_sure_win_of_the_last_trophy_is_worth_ten():
    (end,) = sapsim.advise(team="5x mammoth 50/50", turn=4, lives=1, trophies=9)
    assert end.action == "end" and end.value == pytest.approx(10) and end.error > 0
    told = ask("--turn", "4", "--trophies", "9", "--team", "5x mammoth 50/50").output
    assert ">99%" in told and "<1%" in told and "100%" not in told


@slow
@pytest.mark.parametrize(
    ("pack", "team"), [("golden", "bulldog 3/4, goose, silkmoth"), ("turtle", "ant, pig, fish")]
)
def test_a_team_that_is_far_behind_is_not_sold_for_nothing(pack, team):
    best, *others = sapsim.advise("apple", team, 0, turn=5, pack=pack)
    (end,) = (each for each in (best, *others) if each.order)
    assert best.value < end.value + 0.15


@slow
def test_a_plan_that_luck_cuts_short_says_so():
    advice = sapsim.advise("fish", "fish xp1, ant", 7, turn=3)
    cut = {each.action for each in advice if each.then.endswith("see what that brings")}
    assert "buy fish onto 1" in cut and not any(each.startswith(("roll", "end")) for each in cut)


@slow
def test_each_action_has_its_plan_by_name_and_its_gains():
    team = "duck, camel 6/7, ox 5/6, dog 6/5, sheep 4/4"
    best, *others = sapsim.advise("scorpion, crocodile 20/20", team, 2, turn=9, lives=1, trophies=5)
    assert (best.action, best.words, best.plan[0]) == ("sell 1", "sell duck", "buy crocodile 20/21")
    *moves, last = best.plan[1:]
    assert last.startswith("end") and all(words.startswith("move") for words in moves)
    assert len(moves) + ("in the order" in last) <= 1
    (end,) = (each for each in others if each.order)
    assert best.tied and not end.tied and (end.now, end.later, end.plan) == (0, 0, [])
    assert best.now > abs(best.later)  # on the last life, a team that loses has no later turn
    assert best.value == pytest.approx(end.value + best.now + best.later)


@slow
def test_no_gap_is_advised_that_changes_nothing():
    for team in "fish, ant, otter", "ant L2, fish, ox, pigeon", "pig, cricket", "duck, beaver, ant":
        for against in "2x mosquito, ant", "ant, 2x cricket":
            assert "_" not in sapsim.advise(None, team, turn=2, against=against)[0].order


@slow
def test_a_shop_of_another_pack_needs_its_pack():
    shop = "--turn", "7", "--lives", "1", "--gold", "0", "--shop", "unicorn, kraken, ant"
    refused = ask(*shop)
    assert refused.exit_code == 1 and "not sell unicorn, kraken. Give --pack" in refused.output
    with pytest.raises(sapsim.SapsimError, match="not sell unicorn, kraken"):
        sapsim.advise(shop[-1], turn=7)
    told = ask(*shop, "--pack", "unicorn").output
    assert "with 1 life and 0 trophies\nRules: 0.48-unicorn" in told


def test_a_slip_among_many_names_lists_only_the_nearest():
    told = ask("--turn", "9", "--shop", "pill").output
    assert "Did you mean 'sleeping-pill'?" in told and len(told) < 300


@slow
def test_actions_that_come_to_the_same_are_tied():
    best, second, *others = sapsim.advise("camel 20/20, hippo 20/20", "fish", 6, turn=5)
    assert {best.words, second.words} == {"buy camel 20/20", "buy hippo 20/20"}
    assert best.tied and second.tied and not others[-1].tied


@slow
def test_a_seen_opponent_of_any_pack_gets_the_order_that_beats_it():
    team, against = "ant 1/1, scorpion 1/1 peanut", "mammoth 30/30 garlic"
    for opponent in against, "bulldog 30/30":
        (end,) = sapsim.advise(team=team, turn=9, against=opponent)
        assert (end.win, end.loss) == pytest.approx(sapsim.odds(end.order, opponent)[::2])
    assert end.win == 1


@slow
def test_a_choice_that_waits_is_weighed():
    advice = sapsim.advise("", "ferret", 0, turn=3, pack="puppy", extras="choose toy balloon stick")
    assert {each.action for each in advice} == {"choose balloon", "choose stick", "choose nothing"}


@slow
def test_a_rating_gives_the_odds_the_place_and_the_order(tmp_path):
    (tmp_path / "field.csv").write_text("turn,team,weight\n3,hippo 9/9,1\n3,pig 1/1,3\n2,hippo,9\n")
    found = rated("pig 5/5", 3, "--against", "field.csv")
    assert abs(found["loss"] - 0.25) < 2 * found["error"] and found["draw"] == 0
    assert found["percentile"] == pytest.approx(75, abs=4)
    assert found["percentile_error"] == pytest.approx(6.4, abs=0.5)
    weak, strong = rated("ant, fish", 8), rated("5x mammoth 40/40", 8)
    assert weak["percentile"] < 2 and strong["percentile"] > 97 and strong["win"] > 0.9
    found = rated("kangaroo 1/3 L3, pig 1/5", 3, "--against", "pig 5/5")
    assert found["order"].startswith("pig") and found["order_gain"] > 0


@slow
def test_a_rating_ends_the_turn_unless_it_has_ended():
    arguments = "pig 1/1, monkey 1/1", 9, "--against", "pig 2/3"
    assert (rated(*arguments)["win"], rated(*arguments, "--ended")["win"]) == (1, 0)


@slow
@pytest.mark.parametrize(("mark", "result"), [("", "win"), ("used1", "loss")])
def test_a_rating_counts_the_spent_uses_of_a_learned_ability(mark, result):
    team = f"abomination 12/8 {mark} copy:raccoon"
    assert rated(team, 9, "--against", "pig 8/8 melon", "--ended")[result] == 1


@pytest.mark.parametrize("shop", ["{roll_price: 2}", "{gold: 12, price: 4}"])
def test_advice_counts_gold_by_the_prices_of_the_rules(shop, tmp_path):
    (patch := tmp_path / "dear.yaml").write_text(f"base: '0.48'\nshop: {shop}")
    best = sapsim.advise("ant, fish, pig, apple", turn=1, patch=patch)[0]
    assert sum(step.startswith("buy") for step in (best.action, *best.plan)) == 3


def test_a_frozen_bargain_is_worth_what_buying_it_will_bring():
    team = "hippo 10/10, bison 8/8, ox 6/8, giraffe 4/6 L2, camel 6/6"
    best = sapsim.advise("fish 20/20", team, 0, turn=7, lives=3, trophies=3)[0]
    assert best.action == "end keeping fish 20/20"


def test_a_free_food_that_is_kept_is_not_taken_for_another_offer():
    team = "fish 4/5, ox 5/6, dog 6/6, camel 5/5"
    best = sapsim.advise("dog, dog, bread-crumbs", team, 0, turn=5, lives=3, trophies=2)[0]
    assert best.action.startswith("feed bread-crumbs")


def test_a_plan_names_the_order_of_pets_that_could_go_anywhere():
    assert "in the order" in sapsim.advise("ant, horse, cricket", gold=9, turn=1)[0].plan[-1]
    assert sapsim.advise("ant", gold=3, turn=1)[0].plan == ["end"]


def test_a_plan_stops_at_a_random_transformation():
    actions = sapsim.advise("chickpea", "bonobo, takin", 3, turn=8, pack="danger")
    assert [each.plan for each in actions if each.action.startswith("feed")] == [[], []]


def test_a_parrot_keeps_no_prey_in_the_shop():
    team = "beluga-whale swallowed:deer, parrot copy:beluga-whale swallowed:deer"
    assert rated(team, 9, "--against", "pig 9/19")["order"].count("swallowed") == 1


def test_the_leftmost_offer_is_the_one_that_is_typed_first():
    position = ["--turn", "2", "--pack", "star", "--team", "duckling", "--gold", "3", "--shop"]
    assert "chihuahua 4/3" in ask(*position, "chihuahua, mouse").output
    assert "chihuahua 4/3" not in ask(*position, "mouse, chihuahua").output


@slow
def test_the_gains_of_the_best_action_are_as_sure_as_its_tries_allow():
    """Ending the turn is far behind here. It once had 20 tries, and `now` was out by 0.25."""
    team = "parrot 9/6, spider 9/9 L2, rabbit 6/6 L2, snail 7/6 L2, monkey 1/2 [lost]"
    shop = "whale, hippo, worm, crab, honey, apple"
    position = "--team", team, "--shop", shop, "--turn", "8", "--lives", "3", "--trophies", "2"
    best, *_ = json.loads(ask(*position, "--json").stdout)["actions"]
    assert 0.01 < best["gain_error"] < 0.07 and 0.01 <= best["rate_error"] < 0.04
    assert f"of ±{best['gain_error']:.2f} in the first" in " ".join(ask(*position).stdout.split())


@slow
def test_a_merge_that_can_wait_gains_nothing_for_later():
    position = ["--turn", "2", "--team", "3x fish, ant, pig", "--shop", "duck", "--gold", "0"]
    actions = json.loads(ask(*position, "--json").output)["actions"]
    assert next(each for each in actions if each["action"].startswith("merge"))["later"] < 0.05


@slow
def test_a_chipmunks_perk_is_worth_what_its_sale_will_stock():
    def value(perk):
        team = f"owl 9/10 L2, chipmunk 8/7 L2 {perk}, puppy 9/9, buffalo 8/8, hare 9/12"
        position = ["--turn", "8", "--pack", "puppy", "--lives", "3", "--trophies", "4"]
        return json.loads(ask(*position, "--team", team, "--json").output)["actions"][0]["value"]

    assert 0.6 < value("melon") - value("") < 1.6  # whole runs from there give 1.0 ± 0.2


@slow
def test_a_toy_is_worth_the_food_that_it_stocks_as_it_breaks():
    def value(toy):
        team = f"puppy 5/6, toucan 6/5, owl 6/6, hare 7/7, panda 6/9{toy}"
        position = ["--turn", "8", "--pack", "puppy", "--lives", "3", "--trophies", "4"]
        more = ["--team", team, *["--extras", "toy-turns 1"] * bool(toy), "--json"]
        return json.loads(ask(*position, *more).output)["actions"][0]["value"]

    assert value(" [oven-mitts]") > value("") + 0.1


@slow
def test_a_treasure_chest_is_worth_the_pet_that_it_stocks():
    def value(toy, extras=""):
        team = f"cyclops 5/6, roc 6/5, unicorn 6/6, kraken 7/7, minotaur 6/9 {toy}"
        position = {"pack": "unicorn", "turn": 8, "lives": 3, "trophies": 4, "extras": extras}
        return sapsim.advise("", team, 0, **position)[0].value

    assert value("[treasure-chest L2]", "toy-turns 1") > value("") + 0.7


@slow
def test_free_food_that_is_left_over_is_kept():
    position = ["--turn", "6", "--team", "ox 5/6, dog 6/5, camel 6/7", "--shop", "free milk"]
    assert "end keeping milk" in ask(*position, "--gold", "0").output


@slow
@pytest.mark.parametrize(
    ("lives", "team", "against"),
    [
        (
            1,
            "skunk 30/18, rooster 12/26, camel 16/29, crab 27/20, peacock 26/17",
            "skunk 17/11 melon, dodo 13/22, rooster 28/13 melon, boar 21/27, sheep 20/23",
        ),
        (  # which is so strong for its turn that the network rates all orders alike
            5,
            "crab 20/45 garlic, gorilla 37/38 garlic, deer 35/31, shark 30/23 garlic, "
            "dodo 31/31 melon",
            "skunk 38/29 garlic, dodo 36/22 melon, deer 41/37, shark 43/44 melon, "
            "turkey 39/44 garlic",
        ),
    ],
)
def test_the_few_orders_that_beat_a_seen_opponent_are_found(lives, team, against):
    turn = 15 if lives == 1 else 12
    best, *_ = sapsim.advise("ant", team, 0, against=against, turn=turn, lives=lives, trophies=9)
    assert (best.move.verb, best.win, best.value) == ("end", 1, pytest.approx(10))
    for order in best.order, rated(team, turn, "--against", against)["order"]:
        assert sapsim.fight(order, against, turn=turn).win == 1


@slow
def test_a_plan_has_the_odds_of_the_order_that_it_names():
    team = "deer 2/2, deer 2/2, dolphin 6/5 L2, cricket 10/12 L3 garlic, shark 10/19 L2 bread"
    against = "otter 23/29 L3 chili, deer 4/5 L2, crocodile 10/6 L2, dolphin 7/8 L2, monkey 1/2"
    book = book_for(mixed_for_runs(load_rules("0.48", "turtle", whole=True)))
    adviser = RunAdviser(book, shipped(), against)
    actions = adviser.advise(PositionText("apple", team, 3, turn=11)).actions
    feeding = [each for each in actions if each.move.verb == "feed"]
    assert len(feeding) == 5
    for each in feeding:
        lineup = adviser.analyst.lineup(each.last_sure[0])
        assert rated(str(lineup), 11, "--against", against)["win"] == pytest.approx(
            each.win, abs=0.15
        )


@slow
def test_a_food_that_does_nothing_leaves_the_odds_as_they_are():
    team = "hippo 50/50 L3, scorpion 20/20, ox 30/30, boar 40/40, turkey 10/10"
    actions = sapsim.advise("pear", team, 3, turn=30, lives=1, trophies=9)
    fed, end = (
        next(a for a in actions if a.words.startswith(w)) for w in ("feed pear to hi", "end")
    )
    assert fed.win == pytest.approx(end.win, abs=0.05)
    assert end.value == pytest.approx(9 + end.win, abs=0.04)


@slow
def test_a_battle_that_never_ends_is_no_draw(tmp_path):
    ability = "{trigger: hurt, effect: buff, health: 1, then: {effect: damage, amount: 1}}"
    (tmp_path / "loop.yaml").write_text(f'base: "0.48"\npets: {{pig: {{ability: {ability}}}}}')
    options = "--turn", "2", "--against", "ant", "--patch", "loop.yaml"
    for told in ask("pig 1/5", *options, command="rate"), ask("--team", "pig 1/5", *options):
        assert told.exit_code == 1 and "never ends" in told.output


@slow
def test_twins_that_differ_only_in_mana_are_told_apart():
    team, against = "pig 4/4 mana10, pig 4/4", "pig 5/3, pig 9/9"
    actions = sapsim.advise("apple", team, 3, against=against, turn=5)
    end = next(each for each in actions if each.move.verb == "end")
    assert end.win == 1 and all(each.value < end.value for each in actions if each.win == 0)


@slow
def test_every_order_is_tried_against_a_small_field(tmp_path):
    team = "skunk 30/18, rooster 12/26, camel 16/29, crab 27/20, peacock 26/17"
    rival = "skunk 17/11 melon, dodo 13/22, rooster 28/13 melon, boar 21/27, sheep 20/23"
    (tmp_path / "two.csv").write_text(f'team,weight\n"{rival}",99\nant,1\n')
    best, *rest = sapsim.advise("ant", team, 0, against="two.csv", turn=15, lives=1, trophies=9)
    assert (best.move.verb, best.win) == ("end", 1) and all(each.win < 0.1 for each in rest)


@slow
def test_a_roll_is_worth_as_much_as_ending_the_turn_after_it():
    team = (
        "beluga-whale 5/8 chocolate-cake xp1 swallowed:slug, poison-dart-frog 5/2, squid 10/7 L2, "
        "baboon 16/11 durian xp1, manatee 8/13 L2 [rolls 5, spent 11]"
    )
    shop = "frozen beluga-whale, flea, meerkat, chipmunk, lemming, bok-choy, cherries"
    actions = sapsim.advise(shop, team, 2, pack="golden", turn=9, lives=2, trophies=3)
    roll, end = (
        [each.value for each in actions if each.move.verb == verb] for verb in ("roll", "end")
    )
    assert len(roll) == 1 and roll[0] > end[0] - 0.05


@slow
def test_the_plan_that_counters_a_seen_team_is_found():
    team, seen = "hippo 10/12, ox, dog, sheep, camel", {"against": "rhino 50/50", "trophies": 6}
    best, *others = sapsim.advise("scorpion, pear", team, 0, turn=9, lives=1, **seen)
    assert best.win == 1 and best.words.startswith("sell") and "buy scorpion" in best.plan
    assert best.action not in [each.action for each in others]
    seen = {"against": "pig 20/20", "trophies": 0}
    best, *_ = sapsim.advise("melon, ant", "pig 10/10, otter", 2, turn=6, lives=1, **seen)
    assert (best.draw, best.words, best.plan) == (1, "sell otter", ["feed melon to pig", "end"])


@slow
def test_after_a_sure_last_win_the_best_pet_is_not_sold():
    team = "monkey, hippo 10/12, ox 5/6, dog 6/5, sheep 4/4"
    found = sapsim.advise("boar", team, 0, against="pig 20/20", turn=11, lives=1, trophies=9)
    assert all(each.tied for each in found) and found[0].action.startswith("end")


@slow
def test_luck_at_the_turns_end_does_not_hide_the_best_order():
    team = (
        "chihuahua 6/6 xp1, orangutan 1/7, cockroach 3/6 L2 seaweed, orangutan 1/7, "
        "dumbo-octopus 3/6 counted2"
    )
    against = "frog 8/7 L3 seaweed, platypus 2/2, _, marmoset 4/7 L2, capybara 2/6"
    where = {"patch": "0.45", "pack": "star", "turn": 5, "lives": 1, "trophies": 9}
    for rolls in range(6):
        (end,) = sapsim.advise(team=f"{team} [rolls {rolls}]", against=against, **where)
        assert end.win - end.loss > -0.1


@slow
@pytest.mark.parametrize("pack", ["turtle", "puppy", "star"])
def test_an_opponent_draws_from_its_own_pack(pack, tmp_path):
    odds = sapsim.fight("hippo 14/16", "eagle L2", pack_b=pack, turn=11)
    (tmp_path / "field.csv").write_text(f"team,pack\neagle L2,{pack}\nant,golden\n")
    for against in "eagle L2", "field.csv":
        found = rated("hippo 14/16", 11, "--against", against, "--pack-b", pack)
        assert (found["win"], found["loss"]) == pytest.approx((odds.win, odds.loss), abs=0.03)
    (end,) = sapsim.advise(team="hippo 14/16", against="eagle L2", pack_b=pack, turn=11)
    assert (end.win, end.loss) == pytest.approx((odds.win, odds.loss), abs=0.03)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("rate ant --turn 1 --against equilibrium", "equilibrium.csv is a field"),
        ("rate ant --turn 1 --pack-b star", "give the opponent too"),
        ("advise --team ant --against ant --pack-b star", "give the turn too"),
        ("rate fox --turn 9 --pack star", "fox does at the turn's end depends on the shop"),
        ("advise --team fox --turn 9 --pack star", "depends on the shop. Give the shop too"),
    ],
)
def test_what_cannot_be_honoured_is_refused(words, message):
    result = CliRunner().invoke(main, words.split())
    assert result.exit_code == 1 and message in result.stderr


@slow
def test_a_counter_names_its_own_freezes_and_every_way_into_it_wins():
    team = "monkey 8/9 xp1, turkey 8/9 xp1, ox 10/12 L2, camel 8/8 L2, dog 10/10 L2"
    where = {"against": "pig 50/50 garlic", "turn": 9, "lives": 1, "trophies": 5}
    shop = "scorpion, frozen monkey, frozen turkey, ant, frozen chocolate, pear"
    marked, plain = (sapsim.advise(s, team, 2, **where) for s in (shop, shop.replace("frozen", "")))
    assert marked[0].plan == plain[0].plan and "keeping" in plain[0].plan[-1]
    assert marked[0].value == pytest.approx(plain[0].value, abs=0.02)
    assert [each.win for each in plain if each.move.verb == "sell"] == [1] * 5


@slow
def test_a_roll_is_no_worse_than_the_same_roll_after_a_sale():
    team = "hare 5/5, mandrill 4/5 xp1, gecko 8/6 L2 xp4, lemur 3/4, chinchilla [plastic-saw, lost]"
    shop, where = "robin, shrimp, beluga-sturgeon, lime, lime", {"patch": "0.44", "pack": "puppy"}
    found = {a.words: a for a in sapsim.advise(shop, team, 7, turn=5, trophies=1, **where)}
    roll = next(each for each in found.values() if each.move.verb == "roll")
    assert roll.value > found["sell chinchilla"].value - 0.1


@slow
def test_a_plan_is_as_good_as_asking_again_once_the_gold_is_gone():
    team = (
        "flea 12/7 fig, flea 3/2, beluga-whale 2/5 banana swallowed:fire-ant, "
        "flying-fish 10/5 xp1, royal-flycatcher 8/8 L2"
    )
    where = {"patch": "0.44", "pack": "golden", "turn": 8, "trophies": 4}
    found = sapsim.advise("vaquita, weasel, avocado", team, 3, **where)
    again = sapsim.advise("vaquita, weasel", team, 0, extras="next-gold 3", **where)
    bought = next(each for each in found if each.action == "buy avocado")
    assert bought.value == pytest.approx(again[0].value, abs=0.07)


@slow
@pytest.mark.parametrize("pack", ["turtle", "puppy", "star", "golden", "unicorn", "danger"])
def test_every_step_of_a_plan_is_legal(pack):
    book, rng = book_for(mixed_for_runs(load_rules("0.48", pack, whole=True))), Random(pack)
    sold, analyst = book.rules.packs[pack], RunAdviser(book, shipped()).analyst
    for turn in 4, 7, 11:
        pets = [pet for tier in tier_pets(book.rules)[: (turn + 1) // 2] for pet in tier]
        team, foods = rng.choices(pets, k=5), rng.sample(sum(sold.foods[: turn // 2], ()), 2)
        text = PositionText(
            ", ".join([*team[:2], *rng.choices(pets, k=2), *foods]), ", ".join(team)
        )
        position = read_position(text._replace(turn=turn), book.rules)
        analyst.meet(turn, read_opponents(book, "hippo 9/9, ant", turn) if turn == 7 else None)
        ways = [w for way in analyst.ways(position) for w in with_plans(analyst, position, way)]
        steps = {step for way in ways for step in way.then}
        assert steps
        for at, action in steps:
            legal = play.legal_actions(book, analyst.player.mind.game, at)
            assert action._replace(order=(), kept=()).anywhere in [
                each._replace(kept=()).anywhere for each in legal
            ]


@slow
@pytest.mark.parametrize("others", ["camel 6/8, giraffe 3/4, penguin", "camel 6/8, swan, worm"])
def test_a_pill_is_aimed_at_any_of_four_friends(others):
    position = "sleeping-pill", f"turtle, hippo 10/12, {others}", 1
    best = sapsim.advise(*position, turn=7, lives=3, trophies=3)[0]
    assert re.match("feed sleeping-pill to turtle .*turtle, hippo", best.words)


@slow
@pytest.mark.parametrize(("pack", "food"), [("turtle", "bread-crumbs"), ("danger", "seed-pile")])
def test_a_small_free_food_is_eaten_and_not_kept(pack, food):
    best = sapsim.advise(f"free {food}", "ant, otter, fish", 0, turn=1, pack=pack)[0]
    assert best.words.startswith(f"feed {food}")


@slow
def test_a_plan_sells_a_pet_that_strengthens_the_offers():
    team, last = "capybara 1/1 L3, pug 1/1, dove 1/1, tuna 2/2, mouse", {"lives": 1, "trophies": 9}
    actions = sapsim.advise("donkey, hawk, fossa, sparrow", team, 7, turn=7, pack="star", **last)
    for sale in "sell pug", "sell dove", "sell tuna":
        plan = next(each.plan for each in actions if each.words == sale)
        assert "sell capybara" in takewhile(lambda step: not step.startswith("buy"), plan)


@slow
@pytest.mark.parametrize("mark", ["", "frozen "])
def test_ending_the_turn_freezes_for_what_an_abomination_swallows(mark):
    team = "abomination 20/20 L2, roc 14/14, kraken 16/17, minotaur 16/16, chimera 16/16"
    shop = f"hydra, {mark}phoenix, barghest, leafling, murmel"
    actions = sapsim.advise(shop, team, 0, turn=12, lives=1, trophies=9, pack="unicorn")
    (end,) = (each for each in actions if each.words.startswith("end"))
    assert "phoenix" not in end.words and end.value >= 9 + end.win - 0.05 and end.win > 0.5


def test_a_roll_keeps_the_cheap_food_that_a_siamese_counts_on():
    team = "siamese 6/6 L2, toad 9/9, pug 8/8, hawk 9/9"
    more, less = (
        sapsim.advise("anteater, lollipop", team, gold, turn=7, lives=3, trophies=3, pack="star")[0]
        for gold in (4, 3)
    )
    assert more.value > less.value - 0.1


def test_a_plan_leaves_gold_for_a_magpie():
    team, at = "magpie 3/4 L2, bulldog 3/5, groundhog 2/3, goose 2/3", {"turn": 3, "pack": "golden"}
    actions = sapsim.advise("lizard, cone-snail", team, 4, **at)
    (bought,) = (each for each in actions if each.words == "buy lizard")
    assert bought.value > sapsim.advise("cone-snail", f"{team}, lizard", 1, **at)[0].value - 0.08


def test_a_pet_that_will_transform_is_bought_into_the_place_that_helps():
    team = "blue-throated-macaw 9/9 L3, takin 12/14, hirola 10/10, kakapo 12/12"
    actions = sapsim.advise("red-panda", team, 3, turn=9, lives=3, trophies=4, pack="danger")
    (bought,) = (each for each in actions if each.words.startswith("buy red-panda"))
    assert bought.move.order and bought.move.place is not None


def test_an_order_tells_twins_of_equal_stats_apart():
    team = read_team("ant 8/8 melon, pig, ant 8/8, pig 5/5", load_rules("0.48", whole=True))
    assert named_order(team) == "ant 8/8 melon, pig 4/1, ant 8/8, pig 5/5"


@pytest.mark.slow
def test_a_long_turn_gets_fewer_tries_whatever_the_order_of_the_pets(monkeypatch):
    adviser = RunAdviser(*find_agent("0.48", "turtle", None, ""))

    def advised(team):
        text = PositionText("dog, camel, ox, pear", team, 30, turn=7)
        return [(each.words, each.value, each.error) for each in adviser.advise(text).actions]

    monkeypatch.setattr(race, "MOST_REQUESTS", 500_000)
    few = advised("ant, sheep, rat")
    assert advised("rat, ant, sheep") == few
    monkeypatch.setattr(race, "MOST_REQUESTS", 10**9)
    assert advised("ant, sheep, rat")[0][2] < few[0][2]
