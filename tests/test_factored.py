"""The factored evaluator against plain enumeration, for any ability that a variant can write."""

import os
import random
from itertools import pairwise

import numpy as np
import pytest
from oracle import enumerated, random_team, with_pets
from random_rules import battle_words, is_declared, random_rules, random_side

from sapsim.evaluate import jobs
from sapsim.evaluate.classes import keys_of
from sapsim.evaluate.compiled import LOSS, RUNS, TOTAL, WIN, Apart, WholeBoard
from sapsim.evaluate.factored import declarations
from sapsim.evaluate.factored.preparation import Shortcuts
from sapsim.evaluate.matchup import book_for
from sapsim.evaluate.matrices import Matrices
from sapsim.evaluate.mixes import against_mix
from sapsim.formats.notation import read_team
from sapsim.game.encoding import codebook_for
from sapsim.rules import vocabulary
from sapsim.rules.patches import load_rules, pack_names, patch_names

SEEDS = int(os.environ.get("SAPSIM_SEEDS", "8"))  # rule sets for each word; more for a deep check
WORK = 20_000  # random abilities may loop for ever, and such pairs are left out


def chances(value):
    return value[..., [WIN, LOSS]] / value[..., [TOTAL]]


def differences(book, firsts, seconds, run=None, work=WORK):
    """The pairs on which the two evaluators differ, and how many were compared."""
    shortcuts, whole = Shortcuts(book), WholeBoard(book, run)
    plain = {(a, b): whole.enumerate(a, b, work) for a in firsts for b in seconds}
    while faulty := [pair for pair in plain if plain[pair].fault]:
        first = max(firsts, key=lambda a: sum(pair[0] == a for pair in faulty))
        firsts = [a for a in firsts if a != first]
        plain = {pair: tally for pair, tally in plain.items() if pair[0] != first}
    if not firsts:
        return [], 0
    rows = list(zip(keys_of(firsts, shortcuts), firsts, strict=True))
    columns = list(zip(keys_of(seconds, shortcuts, len(book.packs) - 1), seconds, strict=True))
    factored = chances(Matrices(shortcuts, 12, run=run).fight(rows, columns))
    wrong = [
        f"{a} against {b}"
        for i, a in enumerate(firsts)
        for j, b in enumerate(seconds)
        if not np.allclose(factored[i, j], chances(plain[a, b].value), rtol=0, atol=1e-11)
    ]
    if shortcuts.symmetric and firsts == seconds:
        assert np.allclose(factored[..., 0], factored[..., 1].T, rtol=0, atol=1e-11)
    return wrong, len(plain)


def trial(field, word, seed, teams=12, run=None):
    rng = random.Random(f"{field} {word} {seed}")
    rules, sides = random_rules(rng, field, word), [random_side(rng) for _ in range(teams)]
    wrong, compared = differences(book_for(sides, sides, rules, rules), sides, sides, run)
    odd = {name: entry for name, entry in rules.carriers() if name.startswith("odd")}
    return wrong, compared, (odd, rules.switches)


@pytest.mark.slow
@pytest.mark.parametrize(("field", "word"), battle_words())
def test_factored_equals_plain_for_each_word(field, word):
    total, seeds = 0, SEEDS if is_declared(field, word) else 1 + SEEDS // 8  # no shortcut is on
    for seed in range(seeds):
        wrong, compared, rules = trial(field, word, seed)
        assert not wrong, (seed, wrong[0], rules)
        total += compared
    assert total > 12 * seeds


def test_most_trials_of_a_declared_word_have_the_shortcuts_on():
    def has_shortcuts(rng):
        rules, sides = random_rules(rng, "effect", "buff"), [random_side(rng) for _ in range(12)]
        return not Shortcuts(book_for(sides, sides, rules, rules)).undeclared

    assert sum(has_shortcuts(random.Random(seed)) for seed in range(10)) > 6


@pytest.fixture
def new_multiplier(monkeypatch):
    """`per: levelled_friend`, added as docs/architecture.md says."""
    formula = "100 * count(friends, pet.level > 1)"
    monkeypatch.setitem(vocabulary.MULTIPLIERS, "levelled_friend", formula)
    bonus = {"trigger": "start", "effect": "buff", "attack": 3, "health": 3}
    rules = with_pets({"odd": bonus | {"per": "levelled_friend"}}, "turtle")
    return rules, [read_team("odd 1/1, fish 1/1 L2", rules)], [read_team("pig 2/4", rules)]


def test_a_word_that_declares_nothing_turns_the_shortcuts_off(new_multiplier):
    rules, first, second = new_multiplier
    assert Shortcuts(codebook_for(rules)).undeclared == ["levelled_friend"]
    assert enumerated(rules, *first, *second)[:3] == (1, 0, 0)
    assert differences(codebook_for(rules), first, second, jobs.run) == ([], 1)


@pytest.mark.parametrize("reads_levels", [False, True])
def test_a_wrong_declaration_is_caught(new_multiplier, monkeypatch, reads_levels):
    access = declarations.Access.OWN_SIDE | declarations.Access.LEVELS * reads_levels
    monkeypatch.setitem(declarations.WORDS["per"], "levelled_friend", access)
    rules, first, second = new_multiplier
    assert bool(differences(codebook_for(rules), first, second, jobs.run)[0]) != reads_levels
    if not reads_levels:  # and the property test finds such a pair by itself
        assert ("per", "levelled_friend") in battle_words()
        seeds = range(60)  # about one in six finds it
        assert any(trial("per", "levelled_friend", seed, run=jobs.run)[0] for seed in seeds)


def test_every_word_that_is_declared_exists():
    for field, words in declarations.WORDS.items():
        assert set(words) - {"mana"} <= set(vocabulary.WORDS[field])


@pytest.mark.parametrize(("patch", "pack"), [(p, k) for p in patch_names() for k in pack_names(p)])
@pytest.mark.slow
def test_every_shipped_rule_set_qualifies(patch, pack):
    shortcuts = Shortcuts(codebook_for(load_rules(patch, pack)))
    assert shortcuts.undeclared == [] and shortcuts.symmetric


PACKS = pack_names("0.48")
RULE_SETS = [
    ("article", "turtle", {}),
    ("0.15", "turtle", {}),
    ("0.16", "puppy", {}),
    ("0.16", "turtle", {"random_ties": False}),
    ("0.16", "turtle", {"faints_one_by_one": True, "fallen_targets": True}),
    ("0.16", "turtle", {"fallen_start_abilities": False, "fallen_targets": True}),
    ("0.46", "unicorn", {"faints_one_by_one": True}),
    ("0.46", "unicorn", {"random_ties": False, "egg_hatches_in_first_place": True}),
    ("0.46", "danger", {"random_ties": False, "count_outcomes": True}),
    *(("0.48", pack, {}) for pack in PACKS),
]
each_rule_set = pytest.mark.parametrize(
    ("patch", "pack", "switches"), RULE_SETS, ids=["-".join([p, k, *s]) for p, k, s in RULE_SETS]
)


@each_rule_set
def test_factored_equals_plain_on_the_games_pets(patch, pack, switches):
    rules, rng = load_rules(patch, pack, "x", {"switches": switches}), random.Random(1)
    teams = [random_team(rules, rng, 4) for _ in range(45)]
    wrong, compared = differences(codebook_for(rules), teams, teams)
    assert not wrong and compared > 1000


@each_rule_set
def test_plain_equals_one_whole_battle_for_each_run_of_the_die(patch, pack, switches):
    rules, rng = load_rules(patch, pack, "x", {"switches": switches}), random.Random(2)
    whole, checked = WholeBoard(codebook_for(rules)), 0
    while checked < 25:
        first, second = random_team(rules, rng, 4), random_team(rules, rng, 4)
        if brute := enumerated(rules, first, second, limit=60):
            value = whole.enumerate(first, second).value
            assert chances(value) == pytest.approx([brute[0], brute[2]], abs=1e-12), (first, second)
            assert value[RUNS] == brute[3]
            checked += 1


@pytest.mark.parametrize(("pack", "other"), [*pairwise([*PACKS, PACKS[0]])])
def test_factored_equals_plain_across_two_packs(pack, other):
    ours, theirs, rng = load_rules("0.48", pack), load_rules("0.48", other), random.Random(6)
    firsts, seconds = ([random_team(rules, rng, 4) for _ in range(20)] for rules in (ours, theirs))
    wrong, compared = differences(codebook_for(ours, theirs), firsts, seconds)
    assert not wrong and compared > 200


def test_deferred_rolls_and_tied_jumps_change_no_chance():
    rules = load_rules("0.48", "danger")
    cats = ["iriomote-cat gros-michel-banana, ili-pika [rolls 1]", "malay-tapir, iriomote-cat"]
    others = ["african-wild-dog 2/3, volcano-snail, goose", "darwins-fox", "bombus-dahlbomii mana2"]
    firsts = [read_team(text, rules) for text in (*cats, "2x iriomote-cat")]
    seconds = [read_team(text, rules) for text in others]
    assert (
        Shortcuts(codebook_for(rules)).forms([codebook_for(rules).kind("pets", "iriomote-cat")])
        < 24
    )
    assert differences(codebook_for(rules), firsts, seconds, work=10**7) == ([], 9)
    assert differences(codebook_for(rules), firsts[:2], firsts[:2]) == ([], 4)


def test_a_battle_that_reaches_the_last_round_is_not_cut_short():
    rules = load_rules("0.46")
    # Worked out: the second team's last pet falls in round 71, or would in round 72.
    texts = ["2x pig 1/50", "pig 1/50, pig 1/21", "pig 1/50, pig 1/22", "pig 0/1"]
    teams = [read_team(text, rules) for text in texts]
    assert differences(codebook_for(rules), teams, teams) == ([], 16)
    wins = [against_mix(teams[:1], rules, {team: 1}, rules)[0][0] for team in teams[1:3]]
    assert wins == [1, 0]


def test_no_value_depends_on_the_caches_or_on_compiling():
    rules, rng = load_rules("0.48", "danger"), random.Random(5)
    shortcuts = Shortcuts(codebook_for(rules))
    teams = [team for _ in range(60) if "iriomote" not in str(team := random_team(rules, rng))]
    classes = list(zip(keys_of(teams, shortcuts), teams, strict=True))
    roomy = Matrices(shortcuts)
    values = roomy.fight(classes, classes)
    assert np.array_equal(values, roomy.fight(classes, classes))
    cramped = Matrices(shortcuts, bits=8, most_bits=12).fight(classes, classes)
    assert np.allclose(chances(values), chances(cramped), rtol=0, atol=1e-13)
    keys = [key for key, _ in classes[:4]]
    _, interpreted = Apart(shortcuts, 12, jobs.run).fight(keys, keys)
    assert np.allclose(values[:4, :4], interpreted, rtol=1e-13, atol=0)


def test_a_mix_under_rules_that_favour_a_side_equals_single_battles():
    rules = load_rules("0.16", "turtle", "x", {"switches": {"faints_one_by_one": True}})
    assert not Shortcuts(codebook_for(rules)).symmetric
    # Both fronts fall. The first team's faint is handled first, so the Hedgehog's blast either
    # comes before the zombie or kills it.
    hedgehog, cricket = read_team("hedgehog 3/1", rules), read_team("cricket", rules)
    assert enumerated(rules, hedgehog, cricket)[:3] == (0, 0, 1)
    assert enumerated(rules, cricket, hedgehog)[:3] == (0, 1, 0)
    win, loss = against_mix([hedgehog, cricket], rules, {cricket: 3, hedgehog: 1}, rules)
    assert ([*win], [*loss]) == ([0, 1 / 8], [3 / 8, 0])


def test_teams_that_fight_alike_share_a_class():
    rules = load_rules("0.16", "turtle")
    teams = [read_team(text, rules) for text in ("pig 2/3", "fish 2/3", "ant 2/3")]
    pig, fish, ant = keys_of(teams, Shortcuts(codebook_for(rules)))
    assert pig == fish != ant
