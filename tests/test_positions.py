"""Positions and actions: their text, what a run keeps of them, and where luck can take them."""

import random
from collections import Counter
from contextlib import suppress
from functools import cache

import pytest

from sapsim.compiler.records import FIELDS, copy
from sapsim.errors import SapsimError, TooLarge
from sapsim.formats.actions import action_text, offer_names, read_action
from sapsim.formats.positions import PositionText, position_text, read_position
from sapsim.game import battle
from sapsim.game.dice import RandomDie
from sapsim.game.position import Action, Choice, Offer, Position
from sapsim.game.run import course, play, squad
from sapsim.game.run.book import book_for
from sapsim.game.run.state import Game, Member, Run, Squad
from sapsim.game.run.successors import Explorer
from sapsim.game.state import Bonus, Counts, Detail, Side
from sapsim.game.team import PET_COUNTS, Pet, Team
from sapsim.rules.patches import load_rules, pack_names
from sapsim.rules.whole_runs import cut_for_runs, mixed_for_runs, tier_pets

WEIGHTS = {"onto": 40, "merge": 20, "feed": 4, "buy": 4, "roll": 10, "move": 0.2, "end": 0}
COUNTING = {"add": ["olm", "slime", "black-bear"], "foods": {"canned-food": {"health": 2}}}


@cache
def book_of(pack="turtle", variant=None):
    if variant == "turn 1":
        return book_for(load_rules("0.48", pack))
    return book_for(cut_for_runs(load_rules("0.48", pack, variant, variant and COUNTING, True)))


def walk(book, seed, turns):
    """Each position of a random run with gold to spare, and its legal actions."""
    game, luck, run = book.fill(Game()), random.Random(seed), Run()
    game.board.die = RandomDie(seed)
    course.begin(game, run)
    for _ in range(turns):
        position = book.position(run)._replace(gold=40, lives=3)
        for _ in range(15):
            legal = play.legal_actions(book, game, position)
            yield position, legal
            (action,) = luck.choices(legal, [WEIGHTS.get(each.verb, 1) for each in legal])
            position = play.take(book, game, position, action)
        if turns > 1:
            course.end_turn(game, run := book.run(position))
            course.count_result(game, run, luck.choice([battle.DRAW, battle.LOSS]))


@pytest.mark.parametrize(
    ("book", "seeds", "turns"),
    [(("turtle",), 1, 12), (("turtle", "counting"), 1, 12), (("unicorn", "turn 1"), 10, 1)],
)
def test_positions_and_actions_read_back_from_their_text(book, seeds, turns):
    book, luck, verbs = book_of(*book), random.Random(1), set()
    rules = book.rules
    for position, legal in (each for seed in range(seeds) for each in walk(book, seed, turns)):
        assert read_position(position_text(position, rules), rules) == position
        assert book.position(book.run(position)) == position
        names, places = offer_names(position, rules, luck.random() < 0.5), position.team.places
        assert len({action_text(action, names) for action in legal}) == len(legal)
        for action in luck.sample(legal, min(len(legal), 8)):
            if action.verb in ("buy", "sell") and len(places) > 1:
                action = action._replace(order=tuple(luck.sample(places, len(places))))
            if action.verb == "sell":
                action = action._replace(option=luck.choice(["", *rules.toys]))
            assert read_action(action_text(action, names), position, rules) == action
            verbs.add(action.verb)
    assert verbs >= {
        "buy",
        "onto",
        "feed",
        "sell",
        "merge",
        "move",
        "freeze",
        "thaw",
        "roll",
        "end",
    }
    assert ("choose" in verbs) == bool(rules.toys)


@pytest.mark.parametrize("pack", ["puppy", "star", "golden", "unicorn", "danger"])
def test_positions_of_every_pack_read_back_from_their_text(pack):
    book = book_of(pack)
    rules = book.rules
    for position, legal in walk(book, 1, 12):
        assert read_position(position_text(position, rules), rules) == position
        assert book.position(book.run(position)) == position
        names = offer_names(position, rules)
        assert len({action_text(action, names) for action in legal}) == len(legal)
        assert read_action(action_text(legal[0], names), position, rules) == legal[0]


@pytest.mark.parametrize(
    ("extras", "words"),
    [
        ("toy-turn 1", "Did you mean 'toy-turns'"),
        ("toy-turns 1", "the team has none"),
        ("next-gold lots", "needs a whole number from -99 to 99"),
        ("next-gold 1, next-gold 2", "gives next-gold twice"),
        ("choose", "unknown kind of choice"),
        ("choose toy baloon", "balloon"),
        ("choose toy", "needs 1 to 3 names"),
        ("choose species moth bat place3", "the place of the pet"),
        ("tier-bonus 5", "like 'tier-bonus 5 1/1'"),
    ],
)
def test_bad_extras_get_one_message(extras, words):
    with pytest.raises(SapsimError, match=words):
        read_position(PositionText("moth", "moth", extras=extras), book_of("puppy").rules)


def test_extras_can_be_typed_loosely():
    texts = (
        "Next Gold 2; Choose toy Tennis Ball radio level 2",
        "next-gold 2, choose toy tennis-ball radio level2",
    )
    rules = book_of("puppy").rules
    position = read_position(PositionText("moth", extras=texts[0]), rules)
    assert position_text(position, rules).extras == texts[1]


def position_of(shop, team="", turn=5, book=None):
    return read_position(PositionText(shop, team, turn=turn), (book or book_of()).rules)


@pytest.mark.parametrize(
    "shop", ["unlinked boar, unlinked tiger", "linked boar, linked cat, linked boar, linked fly"]
)
def test_rare_shops_read_back_too(shop):
    position, rules = position_of(shop), book_of().rules
    assert position_text(position, rules).shop == shop
    assert len({*offer_names(position, rules).values()}) == len(position.offers)


@pytest.mark.parametrize(
    ("text", "words"),
    [("buy antt", "Did you mean 'ant'"), ("sell 6", "The forms are"), ("sell 1 for x", "toy")],
)
def test_a_bad_action_gets_one_message(text, words):
    with pytest.raises(SapsimError, match=words):
        read_action(text, position_of("ant"), book_of().rules)


def test_damage_in_the_shop_is_forgotten_before_the_battle():
    book = book_for(mixed_for_runs(load_rules("0.48", "turtle", whole=True)))
    run = book.run(position_of("", "brahma-chicken, yak 1/6", book=book))
    course.end_turn(book.fill(Game()), run)
    assert run.squad.pets[1].health == 5 and run.squad.pets[1].detail.hits == 0


def shop_of(shop, **numbers):
    rules = mixed_for_runs(load_rules("0.48", "turtle", whole=True))
    position = read_position(PositionText(shop, turn=9, **numbers), rules)
    return position, position_text(position, rules).shop


def test_a_food_of_another_pack_is_not_free():
    position, _ = shop_of("cheese, sleeping-pill, milk, bacon, free potato")
    assert [offer.price for offer in position.offers] == [3, 1, 0, 3, 0]
    puppy = book_for(mixed_for_runs(load_rules("0.48", "puppy", whole=True)))
    assert position_of("chicken-leg", book=puppy).offers[0].price == 0  # from Oven Mitts


@pytest.mark.parametrize(
    ("shop", "meant"),
    [
        ("2 gold fish", "gold-fish, gold-fish"),
        ("ant 3/3\ngold fish, fish 2 gold", "ant 3/3, gold-fish, fish 2g"),
        ("ant, fish xp1", "ant, fish 5/6 xp1"),
        ("free 🐜, 2x 🐟 frozen, 🐷 frozen", "free ant, frozen fish, frozen fish, frozen pig"),
        ("“ant frozen”, “fish”", "frozen ant, fish"),
        ("Tand and Tand and ant", "tand-and-tand, ant"),
    ],
)
def test_shops_as_typed(shop, meant):
    assert shop_of(shop, shop_bonus="+2/+2")[1] == meant


@pytest.mark.parametrize(
    ("shop", "words"),
    [
        ("🐜 free 🍎", "put commas between"),
        ("❄️🐜 ❄️🐟", "put commas between"),
        ("2x frozen 🐟", "right after its emoji"),
        ("dog, apple 2", "like 'apple 2g'"),
        ("ant, frozen", "names no offer"),
    ],
)
def test_an_unclear_shop_is_refused(shop, words):
    with pytest.raises(SapsimError, match=words):
        shop_of(shop)


def test_the_order_of_offers_never_decides_which_are_a_choice():
    for shop in "frozen dog, camel, sheep", "camel, sheep, frozen dog":
        assert {each.name for each in position_of(shop, turn=3).offers if each.choice} == {
            "camel",
            "sheep",
        }
    with pytest.raises(SapsimError, match="mark the two"):
        position_of("dog, camel, sheep", turn=3)


@pytest.mark.parametrize(
    ("shop", "text", "left"),
    [
        ("emu, pig, emu", "buy emu", "pig, emu"),
        ("emu, pig, emu", "buy the second emu", "emu, pig"),
        ("frozen emu, pig, emu", "buy the second emu", "frozen emu, pig"),
        ("emu, emu, pig, frozen emu, emu", "buy the third emu", "emu, emu, pig, frozen emu"),
        ("emu 9/9, emu, pig, emu", "buy the third emu", "emu 9/9, emu, pig"),
        ("emu, pig, emu", "end keeping pig, emu", "emu, frozen pig, frozen emu"),
        ("emu, pig, emu", "end keeping emu, pig", "frozen emu, frozen pig, emu"),
        ("emu, emu, pig", "end keeping pig, emu, emu", "frozen emu, frozen emu, frozen pig"),
    ],
)
def test_equal_offers_are_told_apart_where_an_ability_takes_the_leftmost(shop, text, left):
    rules = (book := book_of("golden")).rules
    position = read_position(PositionText(shop, "beluga-whale", turn=11), rules)
    game, action = book.fill(Game()), read_action(text, position, rules)
    assert position_text(play.take(book, game, position, action), rules).shop == left
    legal = [each.anywhere._replace(kept=()) for each in play.legal_actions(book, game, position)]
    assert action._replace(kept=()) in legal
    assert action_text(action, offer_names(position, rules)) == text
    other = read_position(PositionText(shop, "pig", turn=11), rules)
    assert not any(each.passed for each in play.legal_actions(book, game, other))


def test_two_pets_of_a_list_are_not_taken_for_one():
    rules = load_rules("0.48", whole=True)
    extras = "last-enemies cat fish peacock spider fire ant, last-food chocolate cake"
    position = read_position(PositionText("ant", extras=extras), rules)
    assert position.last_enemies == ("cat", "fire-ant", "fish", "peacock", "spider")
    assert position.last_food == "chocolate-cake"
    assert read_position(position_text(position, rules), rules) == position
    untold = position._replace(choice=Choice("toy", ()))  # as a replay's declined choice is
    assert read_position(position_text(untold, rules), rules) == position


def test_a_pet_can_be_bought_beside_its_like():
    book, position = book_of(), position_of("ant 5/5", "pig, ant")
    action = read_action("buy ant 5/5 into place 2", position, book.rules)
    after = play.take(book, book.fill(Game()), position, action)
    assert str(after.team) == "pig 4/1, ant 5/5, ant 2/2"


# The fields that a run's text leaves out. A new field must be written, or be listed here.
UNWRITTEN = {
    Run: {"actions", "serial"},  # which end a turn that goes on too long, and read a replay
    Squad: {"detailed", "turn", "pack"},  # which follow from the rest
    Member: {"status", "place", "first_place", "seat", "slot", "swallower"},  # of the board
    Detail: {"marked", "mark", "lent_attack", "lent_health", "hits", "attacks", "jumps"}
    | {"value", "lessons", "origin"},  # which `Bonus`, a learner and a battle have
    Counts: {"tally", "retriever_perk", "blows", "marks"},
    Bonus: {"serial"},
}
# Likewise, those of a side that last no longer than one action or one battle.
FLEETING = {"hears", "seat", "stage", "line", "fighter", "jumper", "jump_damage", "fainted"}
FLEETING |= {"front_changed", "trumpets", "retrieved", "records", "waiting", "triggers"}


def test_no_field_is_dropped_in_silence():
    """A position with every field given fills every field of a run, and comes through whole."""
    reads = " + ".join(["battles", "hurts", "eaten", "ailments", "tally", "rolls", "summons"])
    ability = {
        "trigger": "sell",
        "effect": "buff",
        "attack": f"{reads} + spent + transforms + sold",
    }
    rules = load_rules("0.48", "turtle", "all", {"pets": {"pig": {"ability": ability}}}, True)
    book = book_for(mixed_for_runs(rules))
    counts = tuple(
        (name, 1 if name in ("expires", "fainted") else 2) for name in PET_COUNTS if name != "spare"
    )
    pet = Pet("parrot", 9, 9, 1, "maple-syrup", 1, 1, 1, 1, ("whale",), 1, ("ant",), counts)
    team = Team((pet,), "tennis-ball", 1, 1, False, (0,), 1, 1, True, 2, 1)
    offers = tuple(
        Offer(False, name, 2, 5, 5, 1, True, 1, 1, 1, True, True) for name in ("ant", "pig", "fish")
    )
    memories = ((5, 1, 2),), (("cloudberry", 2),), "apple", ("ant", "fish"), ("pig",)
    choice = Choice("species", ("ant", "fish"), 2, 2, 1, 2, 1)
    position = Position(team, offers, 1, 1, 2, 1, 1, 1, 2, -1, 1, 1, 1, *memories, choice)
    for given in (pet, team._replace(back=True), position, offers[0], choice):
        assert not any(
            getattr(given, name) == blank for name, blank in given._field_defaults.items()
        )
    assert read_position(position_text(position, rules), rules) == position

    run, game = book.run(position), book.fill(Game())
    member = run.squad.pets[1]
    records = run, run.squad, member, member.detail, run.squad.counts, member.bonus
    for record in records:
        blank = {name for name in FIELDS[type(record)] if not getattr(record, name)}
        assert blank <= UNWRITTEN[type(record)]
    assert FIELDS[Side].keys() - FLEETING - {"details"} <= FIELDS[Squad].keys()
    member.detail.hits = run.squad.counts.blows = 3
    copy(after := Run(), run)
    squad.enter_shop(game, after)
    squad.leave_shop(game, after)
    assert book.position(after) == position
    assert after.squad.pets[1].detail.hits == after.squad.counts.blows == 3


@pytest.mark.parametrize(
    ("shop", "team", "move", "ways", "unknown"),
    [
        ("ant, fish, apple", "pig", "roll keeping fish", 1, [30, 30, 30, 8, 8]),
        ("otter", "otter 2/5 xp1, ant, pig, fish", "buy otter onto 1", 3, [10, 10]),
        ("sleeping pill", "spider, ant", "feed sleeping-pill to 1", 10, []),
        ("frozen rat, ant", "squirrel, penguin, 3x fish L2", "", 3, [30, 30, 30, 8, 8]),
    ],
)
def test_whatever_luck_does_is_among_the_successors(shop, team, move, ways, unknown):
    book, start = book_of(), position_of(shop, team)
    explorer, game = Explorer(book), book.fill(Game())
    action = read_action(move, start, book.rules) if move else Action("end")
    if move:
        found = explorer.after_action(start, action)
    else:
        found = explorer.after_battle(start, battle.LOSS, lambda run, _: [run])
    assert [list(map(len, each.unknown)) for each in found] == [unknown] * ways
    by_team = {each.position.team: each for each in found}
    for seed in range(30):
        game.board.die = RandomDie(seed)
        if move:
            after = play.take(book, game, start, action)
        else:
            course.end_turn(game, run := book.run(start))
            course.count_result(game, run, battle.LOSS)
            after = book.position(run)
        known, slots, _ = by_team[after.team]
        drawn = (Counter(after.offers) - Counter(known.offers)).elements()
        assert all(offer in slot for offer, slot in zip(drawn, slots, strict=True))


@pytest.mark.parametrize("pack", pack_names("0.48"))
def test_the_successors_hold_what_real_dice_do_with_any_pet_that_hears_the_shop(pack):
    book, luck = book_of(pack), RandomDie(1)
    rules, game = book.rules, book.fill(Game())
    for name in (name for tier in tier_pets(rules) for name in tier):
        for verb in {"roll", "buy"} & {*rules.pets[name].triggers}:
            start = read_position(PositionText(name, name, turn=11), rules)
            action = Action(verb, start.offers[0] if verb == "buy" else None)
            with suppress(TooLarge):
                found, game.board.die = Explorer(book).after_action(start, action), luck
                listed = {each.position._replace(offers=(), choice=None) for each in found}
                for _ in range(5):
                    after = play.take(book, game, start, action)
                    assert after._replace(offers=(), choice=None) in listed, name


@pytest.mark.parametrize(
    ("team", "shop", "move", "ways", "unknown"),
    [
        ("hawk, ostrich", "orca, pug", "roll keeping orca, pug", 5, 5),
        ("hawk, ostrich", "pug, pug, pug", "roll keeping pug, pug, pug", 5, 4),
        ("ostrich, dumbo-octopus counted2", "pug", "roll", 5, 8),
        ("hawk, dumbo-octopus counted2", "pug", "roll", 1, 8),
        ("hawk, albino-squirrel", "pug, pear", "sell 2", 1, 3),
    ],
)
def test_what_is_drawn_is_asked_for_and_not_listed_in_every_way(team, shop, move, ways, unknown):
    book = book_for(mixed_for_runs(load_rules("0.48", "star", whole=True)))
    start = read_position(PositionText(shop, team, turn=11), book.rules)
    action, game = read_action(move, start, book.rules), book.fill(Game())
    found = {each.position.team: each for each in Explorer(book).after_action(start, action)}
    assert (len(found), len(next(iter(found.values())).unknown)) == (ways, unknown)
    for seed in range(20):
        game.board.die = RandomDie(seed)
        after = play.take(book, game, start, action)
        known, slots, _ = found[after.team]
        drawn = [*(Counter(after.offers) - Counter(known.offers)).elements()]
        assert len(drawn) == len(slots) and {*drawn} <= {each for slot in slots for each in slot}


def test_a_turn_can_begin_although_an_ability_freezes_by_what_is_drawn():
    book = book_of("unicorn")
    start = read_position(PositionText("empty", "yeti, bigfoot", 0, turn=11), book.rules)
    (found,) = Explorer(book).after_battle(start, battle.WIN, lambda run, _: [run])
    game = book.fill(Game())
    for seed in range(30):
        game.board.die = RandomDie(seed)
        course.end_turn(game, run := book.run(start))
        course.count_result(game, run, battle.WIN)
        after = book.position(run)
        assert after._replace(offers=()) == found.position
        for offer, slot in zip(after.offers, found.unknown, strict=True):
            assert offer in slot


def test_a_pet_of_level_3_takes_no_chocolate():
    book = book_of()
    text = PositionText("chocolate", "ant 9/9 L3, fish 5/5 L2", turn=9)
    legal = play.legal_actions(book, book.fill(Game()), read_position(text, book.rules))
    assert [action.place for action in legal if action.verb == "feed"] == [1]
