"""Every shortcut in adding up a battle's outcomes, against plain enumeration of whole battles."""

import random
from fractions import Fraction
from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from oracle import enumerated, random_team, with_pets

from sapsim.battle.arena import Arena, entries_of
from sapsim.battle.classes import keys_of
from sapsim.battle.crowds import MOST_LINKS
from sapsim.battle.exact import exact_odds, fresh_memory
from sapsim.battle.forms import forms_by_class
from sapsim.battle.meetings import MEETING_SIZE, new_matrix, new_root
from sapsim.battle.play import play
from sapsim.battle.veiling import veiled_table
from sapsim.engine import columns as col
from sapsim.engine.boards import in_line
from sapsim.engine.hooks import Board
from sapsim.engine.layout import FAULT, OUT_OF_MEMORY, SIDE_B
from sapsim.engine.tables import table_for
from sapsim.evaluate.mixes import against_mix
from sapsim.game.dice import ExhaustiveDie
from sapsim.game.team import Pet, Team
from sapsim.rules.patches import load_rules, pack_names
from sapsim.text.notation import read_team

PACKS = pack_names("0.46")
RULE_SETS = [
    ("article", "turtle", {}),
    ("0.15", "turtle", {}),
    ("0.16", "puppy", {}),
    ("0.16", "turtle", {"random_ties": False}),
    ("0.16", "turtle", {"faints_one_by_one": True, "fallen_targets": True}),
    ("0.16", "turtle", {"fallen_start_abilities": False, "fallen_targets": True}),
    ("0.16", "puppy", {"faints_one_by_one": True}),
    ("0.46", "unicorn", {"faints_one_by_one": True}),
    ("0.46", "unicorn", {"fallen_start_abilities": False, "fallen_targets": True}),
    ("0.46", "unicorn", {"random_ties": False}),
    ("0.46", "danger", {"random_ties": False}),
    ("0.46", "danger", {"random_ties": False, "count_outcomes": True}),
    *(("0.46", pack, {}) for pack in PACKS),
]
each_rule_set = pytest.mark.parametrize(
    ("patch", "pack", "switches"), RULE_SETS, ids=["-".join([p, k, *s]) for p, k, s in RULE_SETS]
)


def one_form_each(keys):
    return entries_of((number, key, 1, 1) for number, key in enumerate(keys))


@each_rule_set
def test_merged_and_separated_sums_equal_plain_enumeration(patch, pack, switches):
    rules, rng = load_rules(patch, pack, "x", {"switches": switches}), random.Random(1)
    checked = 0
    while checked < 40:
        first, second = random_team(rules, rng, 4), random_team(rules, rng, 4)
        if plain := enumerated(rules, first, second, limit=120):
            odds = exact_odds(first, second, rules)
            assert odds[:3] == plain[:3], f"{first} against {second}"
            if rules.switches.count_outcomes:
                assert odds.outcomes == plain[3]
            checked += 1


@pytest.mark.parametrize(("pack", "other"), [*pairwise([*PACKS, PACKS[0]])])
def test_sums_across_two_packs_equal_plain_enumeration(pack, other):
    ours, theirs, rng = load_rules("0.46", pack), load_rules("0.46", other), random.Random(6)
    checked = 0
    while checked < 20:
        first, second = random_team(ours, rng, 4), random_team(theirs, rng, 4)
        if plain := enumerated(ours, first, second, 60, theirs):
            assert exact_odds(first, second, ours, theirs)[:3] == plain[:3], f"{first}; {second}"
            checked += 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("malay-tapir, iriomote-cat", "african-wild-dog, ili-pika"),  # a veil falls at the start
        ("iriomote-cat, ethiopian-wolf", "fan-mussel 3/3, togian-babirusa"),  # Nudibranch compares
        ("iriomote-cat gros-michel-banana, ili-pika [rolls 1]", "volcano-snail, bombus-dahlbomii"),
        ("iriomote-cat, iriomote-cat", "ili-pika 3/5"),
    ],
)
def test_veils_change_no_chance(first, second):
    rules = load_rules("0.46", "danger")
    teams = read_team(first, rules), read_team(second, rules)
    assert exact_odds(*teams, rules)[:3] == enumerated(rules, *teams, limit=10_000)[:3]


@pytest.mark.parametrize(
    ("first", "second", "win"),
    [
        # The Wolf's ability goes before its Strawberry, so it beats the Cricket two times in three.
        ("ethiopian-wolf 2/2 strawberry, saola 1/3", "cricket 2/2, saola 3/2", Fraction(2, 3)),
        # The Takhi ties the sides together in mid-jump, and the Dog's blow still has its level.
        ("cone-snail 2/2, takhi 2/2", "hummingbird 2/1, african-wild-dog 2/4 L2", 0),
    ],
)
def test_sides_fought_apart_keep_what_ties_them_together(first, second, win):
    rules = load_rules("0.46", "danger")
    teams = read_team(first, rules), read_team(second, rules)
    odds = exact_odds(*teams, rules)
    assert odds[:3] == enumerated(rules, *teams)[:3]
    assert odds.win == win


def jumping_team(rules, rng):
    """Mostly pets of attack 2, so that the jumps tie with each other and with other abilities."""
    names = [*rules.members("cat-1"), *["african-wild-dog", "leaper"] * 5]
    names += ["bombus-dahlbomii", "firefly", "ili-pika", "malay-tapir", "saker-falcon", "takhi"]
    perks = [""] * 8 + ["egg", "gros-michel-banana", "gros-michel-banana", "strawberry", "toasty"]
    pets = [
        Pet(
            rng.choice(names),
            attack=rng.choice([2, 2, 2, 3]),
            health=rng.randint(1, 4),
            perk=rng.choice(perks),
            mana=rng.choice([0] * 9 + [2]),
        )
        for _ in range(rng.randint(2, 3))
    ]
    return Team(tuple(pets), rolls=rng.randint(0, 1))


def with_leaper(target, switches):
    ability = {"trigger": "start", "effect": "jump", "target": target}
    return with_pets({"leaper": ability}, switches=switches)


@pytest.mark.parametrize(
    ("target", "switches"),
    [
        ("random_enemy", {}),
        ("weakest_enemy", {"random_ties": False}),
        ("rear_enemy", {"faints_one_by_one": True, "fallen_targets": True}),
    ],
)
def test_jumps_fought_apart_equal_plain_enumeration(target, switches):
    rules, rng = with_leaper(target, switches), random.Random(4)
    checked = 0
    while checked < 40:
        first, second = jumping_team(rules, rng), jumping_team(rules, rng)
        jumps = any(name in f"{first}{second}" for name in ("leaper", "wild-dog"))
        if jumps and (plain := enumerated(rules, first, second, limit=150)):
            assert exact_odds(first, second, rules)[:3] == plain[:3], f"{first} against {second}"
            checked += 1


def test_crowds_equal_pairs_fought_one_at_a_time():
    rules, rng = with_leaper("random_enemy", {}), random.Random(5)
    table, name = table_for(rules), "{} against {}".format
    keys = keys_of([jumping_team(rules, rng) for _ in range(100)], table)
    arena = Arena(veiled_table(table))
    whole = arena.fight(one_form_each(keys), one_form_each(keys), name, mirrored=True)
    chances = whole.chances()
    for _ in range(400):
        i, j = rng.randrange(len(keys)), rng.randrange(len(keys))
        pair = arena.fight(one_form_each([keys[i]]), one_form_each([keys[j]]), name)
        assert chances[:, i, j] == pytest.approx(pair.chances()[:, 0, 0], abs=1e-13)
        assert whole.runs[i, j] == pair.runs[0, 0]


def test_a_matrix_larger_than_the_memory_is_a_fault_and_is_written_nowhere():
    memory = fresh_memory(9, Fraction(1))
    memory[-1] = 1
    root = new_root(memory, memory, 1, 1)
    before = memory[root + MEETING_SIZE :]
    new_matrix(memory, memory, root, 300, 300)
    assert memory[FAULT] == OUT_OF_MEMORY and memory[root + MEETING_SIZE :] == before


def test_three_cats_against_a_dog_equal_the_sum_over_their_forms():
    # The three have more forms than one meeting takes.
    rules = load_rules("0.46", "danger")
    table, name = table_for(rules), "{} against {}".format
    teams = read_team("3x iriomote-cat", rules), read_team("african-wild-dog 3/9", rules)
    cats, dog = keys_of(teams, table)
    forms = forms_by_class({cats: teams[0]}, table)[cats]
    assert len(forms) > MOST_LINKS
    arena, rival = Arena(veiled_table(table)), one_form_each([dog])
    whole = arena.fight(one_form_each([cats]), rival, name)
    summed = arena.fight(entries_of((0, *form) for form in forms), rival, name)
    assert whole.chances() == pytest.approx(summed.chances(), abs=1e-12)
    assert whole.runs == summed.runs


def test_a_mix_of_cats_equals_single_battles():
    rules = load_rules("0.46", "danger", "x", {"switches": {"random_ties": False}})
    texts = ("iriomote-cat, ili-pika", "african-wild-dog, volcano-snail", "iriomote-cat 3/3")
    teams = [read_team(text, rules) for text in texts]
    mix = dict(zip(teams[1:], (1, 3), strict=True))
    for team, win, loss in zip(teams, *against_mix(teams, rules, mix, rules), strict=True):
        first = {rival: exact_odds(team, rival, rules) for rival in mix}
        second = {rival: exact_odds(rival, team, rules) for rival in mix}
        wins = sum(weight * (first[r].win + second[r].loss) for r, weight in mix.items())
        losses = sum(weight * (first[r].loss + second[r].win) for r, weight in mix.items())
        assert (win, loss) == pytest.approx((wins / 8, losses / 8), abs=1e-12)


def test_a_revived_pet_is_never_a_sixth():
    # The blast leaves four pets at 0 health. Both Crickets summon two before the Ant revives one.
    rules = load_rules(
        "0.16", "turtle", "x", {"switches": {"faints_one_by_one": True, "fallen_targets": True}}
    )
    first = read_team("hedgehog 1/1", rules)
    second = read_team("cricket 1/1 honey, cricket 1/1 honey, ant 1/1, fish 1/1, pig 1/3", rules)
    die = ExhaustiveDie()
    while die.next_run():
        board = Board(die)
        play(board, table_for(rules), first, second)
        assert len(in_line(board, SIDE_B)) <= 5


@each_rule_set
def test_kernel_equals_interpreter_whatever_its_caches_hold(patch, pack, switches):
    rules, rng = load_rules(patch, pack, "x", {"switches": switches}), random.Random(2)
    teams = [random_team(rules, rng, most=3) for _ in range(60)]
    teams = [team for team in teams if "iriomote" not in str(team) and "stork" not in str(team)]
    table = table_for(rules)
    keys, name = one_form_each(keys_of(teams, table)), partial("{} against {}".format)
    roomy = Arena(veiled_table(table)).fight(keys, keys, name)
    cramped = Arena(veiled_table(table), bits=9, most_bits=12).fight(keys, keys, name)
    assert np.array_equal(roomy.chances(), cramped.chances())
    assert np.array_equal(roomy.runs, cramped.runs)

    win, loss = roomy.chances()
    assert (win >= 0).all() and (loss >= 0).all() and (win + loss <= 1 + 1e-15).all()
    if table.cells[col.SYMMETRIC]:
        assert np.allclose(win, loss.T, rtol=0, atol=1e-13)
    for _ in range(15):
        i, j = rng.randrange(len(teams)), rng.randrange(len(teams))
        odds = exact_odds(teams[i], teams[j], rules)
        assert odds.win + odds.draw + odds.loss == 1
        assert (win[i, j], loss[i, j]) == pytest.approx((odds.win, odds.loss), abs=1e-13)
        assert roomy.runs[i, j] == odds.outcomes


def test_mirror_symmetry_is_used_only_where_it_holds():
    rules = load_rules("0.16", "turtle", "x", {"switches": {"faints_one_by_one": True}})
    assert not table_for(rules).cells[col.SYMMETRIC]
    # Both fronts fall. The first team's faint is handled first, so the Hedgehog's blast either
    # comes before the zombie or kills it.
    hedgehog, cricket = read_team("hedgehog 3/1", rules), read_team("cricket", rules)
    assert exact_odds(hedgehog, cricket, rules).loss == 1
    assert exact_odds(cricket, hedgehog, rules).draw == 1


def test_teams_that_fight_alike_share_a_class():
    rules = load_rules("0.16", "turtle")
    pig, fish, ant = keys_of(
        [read_team(text, rules) for text in ("pig 2/3", "fish 2/3", "ant 2/3")], table_for(rules)
    )
    assert pig == fish != ant
