"""`sapsim.fight` and `sapsim battle`: which evaluator answers, and what a sample is worth."""

import json

import pytest
from click.testing import CliRunner

import sapsim
from sapsim.cli import main
from sapsim.evaluate import positions
from sapsim.evaluate.classes import keys_of
from sapsim.evaluate.compiled import Apart
from sapsim.evaluate.factored.preparation import shortcuts_for
from sapsim.evaluate.matchup import matchup_of
from sapsim.evaluate.outcome import error_of
from sapsim.formats.notation import read_battle_team
from sapsim.rules.patches import load_rules

SMALL = ("3x mosquito", "fish, ant, cricket", "0.16")  # 11/24, 11/36 and 17/72, by a plain model
LARGE = ("3x iriomote-cat", "3x iriomote-cat", "0.48", "danger")


def test_a_small_battle_is_exact_and_so_are_its_endings():
    odds = sapsim.fight(*SMALL)
    assert (odds.win, odds.draw, odds.loss) == (11 / 24, 11 / 36, 17 / 72)
    assert odds.exact and odds.error == 0 and not any(end.error for end in odds.endings)
    for result in ("win", "draw", "loss"):
        share = sum(end.chance for end in odds.endings if end.result == result)
        assert share == pytest.approx(getattr(odds, result))
    assert [end[:3] for end in sapsim.fight("pig, ant", "fish 1/5").endings] == [
        ("win", "ant 2/1", 1)
    ]


def test_a_large_battle_is_sampled_and_says_so():
    odds = sapsim.fight(*LARGE)
    assert not odds.exact and 0 < odds.error <= 0.005
    assert odds.win == pytest.approx(odds.loss, abs=3 * odds.error)  # a mirror match
    assert sum(end.chance for end in odds.endings if end.result == "win") == pytest.approx(odds.win)
    assert sapsim.fight(*LARGE) == odds != sapsim.fight(*LARGE, seed=1)


def test_the_stated_error_holds_the_truth_95_times_in_100():
    runs = [sapsim.fight(*SMALL, samples=400, seed=seed) for seed in range(200)]
    assert 180 <= sum(abs(odds.win - 11 / 24) <= odds.error for odds in runs) < 200
    assert [error_of(0, 400), error_of(1, 400)] == pytest.approx([0.0095] * 2, abs=1e-4)  # Wilson's


def test_samples_of_counted_outcomes_estimate_the_counted_shares():
    teams = "ant 0/1, pig 0/2, pig 0/2", "mosquito 0/2"  # one outcome in 4, but one time in 6
    odds = sapsim.fight(*teams, "article", samples=50_000)
    assert odds.win == pytest.approx(1 / 4, abs=2 * odds.error) and odds.error < 0.01


def test_exact_odds_of_a_battle_too_large_for_plain_enumeration():
    win, draw, loss = sapsim.odds("2x iriomote-cat", "2x iriomote-cat", "0.48", "danger")
    sampled = sapsim.fight("2x iriomote-cat", "2x iriomote-cat", "0.48", "danger", samples=200_000)
    assert win == pytest.approx(loss, abs=1e-12)
    assert draw == pytest.approx(sampled.draw, abs=2 * sampled.error)


@pytest.mark.parametrize(
    "options", [{"samples": 0}, {"samples": 1.5}, {"samples": 10**9}, {"samples": 9, "exact": True}]
)
def test_a_bad_number_of_samples_gets_a_message(options):
    with pytest.raises(sapsim.SapsimError, match="samples"):
        sapsim.fight("ant", "pig", **options)


def test_the_command_says_when_it_samples():
    command = ["battle", *SMALL[:2], "--patch", "0.16", "--samples", "1000"]
    assert "Sampled from 1,000 battles" in CliRunner().invoke(main, command).output
    answer = json.loads(CliRunner().invoke(main, [*command, "--json", "--endings"]).stdout)
    odds = sapsim.fight(*SMALL, samples=1000)
    assert (answer["win"], answer["exact"], answer["error"]) == (odds.win, False, odds.error)
    assert answer["endings"] == [end._asdict() for end in odds.endings]


def test_from_0_46_on_any_pet_stands_in_any_team():
    assert sapsim.odds("hedgehog", "moth", pack="danger") == (0, 1, 0)
    with pytest.raises(sapsim.SapsimError, match="pack puppy"):
        sapsim.odds("bluebird", "pig", patch="0.16")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("ant, _, pig", "ant 2/2, _, pig 4/1"),
        ("_, _, ant, _", "_, ant 2/2 [back]"),
        (
            "ant [lost, spent 12, rolls 3, transforms 1]",
            "ant 2/2 [rolls 3, spent 12, transforms 1, lost]",
        ),
    ],
)
def test_gaps_and_counts_are_read_back(text, written):
    assert sapsim.read_team(text).text == sapsim.read_team(written).text == written


def test_a_pool_changes_with_the_turn():
    def summoned(turn):
        endings = sapsim.fight("eagle", "pig 6/1", pack="puppy", turn=turn).endings
        return {ending.survivors.split()[0] for ending in endings}

    assert "bat" in summoned(2) - summoned(3) and "hare" in summoned(3) - summoned(2)
    with pytest.raises(sapsim.SapsimError, match="from 1 to 99"):
        sapsim.fight("stork", "pig", turn=0)


def test_a_step_with_countless_rolls_is_sampled_or_refused_and_not_tried_for_ever():
    teams = "locust L3 eaten9", "pig 9/50"  # 27 foods, each one of 11
    assert not sapsim.fight(*teams, "0.48").exact
    with pytest.raises(sapsim.SapsimError, match="too many different outcomes"):
        sapsim.fight(*teams, "0.48", exact=True)


def test_the_factored_try_stops_within_a_move_when_its_work_is_spent(tmp_path):
    """One attack of this Duck rolls so many dice that its move alone takes a minute to list."""
    duck = "trigger: attacks, effect: damage, target: random_friend, count: 2, amount: 1"
    (tmp_path / "slow.yaml").write_text(
        f"base: '0.46'\npets:\n  duck: {{ability: {{{duck}, uses: 10, repeats: 10}}}}\n"
        "  pig: {ability: {trigger: before_battle, effect: push, target: friend_behind, amount: 5}}"
    )
    rules = load_rules(tmp_path / "slow.yaml", whole=True)
    team = "otter 3/2, mosquito 5/7, ant 5/3 honey, pig 5/7 honey, duck 1/1"
    book, *teams = matchup_of(*(read_battle_team(text, rules) for text in (team, "ant 5/3")), rules)
    shortcuts = shortcuts_for(book)
    apart = Apart(shortcuts, 18)
    fault, _ = apart.fight(*(keys_of([each], shortcuts) for each in teams), 1000)
    assert fault == positions.OUT_OF_WORK and apart._memory.work > -10


def test_a_list_in_place_of_a_pack_is_named():
    with pytest.raises(sapsim.SapsimError, match="Did you mean 'star'"):
        sapsim.fight("ant", "pig", pack_b=["star"])
