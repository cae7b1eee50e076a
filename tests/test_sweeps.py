"""Sweeps as designers write them, and the variants that they stand for."""

from pathlib import Path

import pytest

from sapsim.errors import SapsimError
from sapsim.rules.patches import load_rules
from sapsim.turn1.balance.numbers import one_change
from sapsim.workflow.config import read_config
from sapsim.workflow.files import CONFIGS
from sapsim.workflow.plan import make_plan
from sapsim.workflow.rule_sets import change_in
from sapsim.workflow.sweeps import SweepWork

PLAIN = load_rules("0.16")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def plan(sweep, rest="patch: 0.16"):
    Path("mine.yaml").write_text(f"{rest}\nsweeps:\n  My sweep, 2nd try: {sweep}\n", "utf-8")
    return make_plan(read_config([Path("mine.yaml")], {}))


def changes(found):
    return {s.rules.variant: str(one_change(PLAIN, s.rules)) for s in found.swept.values()}


def test_each_variant_makes_one_change():
    found = plan(
        "{pets: [ant, mosquito], attack: [-1, 2], ability: {health: 1, count: 1}, "
        "set: {health: 5, ability: {amount: 3}}}"
    )
    assert changes(found) == {
        "ant-attack-down-1": "Ant's attack from 2 to 1",
        "ant-attack-up-2": "Ant's attack from 2 to 4",
        "ant-ability-health-up-1": "Ant's ability health from 1/2/3 to 2/3/4",
        "ant-ability-count-up-1": "Ant's ability count from 1 to 2",
        "ant-health-to-5": "Ant's health from 1 to 5",
        "mosquito-attack-down-1": "Mosquito's attack from 2 to 1",
        "mosquito-attack-up-2": "Mosquito's attack from 2 to 4",
        "mosquito-ability-count-up-1": "Mosquito's ability count from 1/2/3 to 2/3/4",
        "mosquito-health-to-5": "Mosquito's health from 2 to 5",
        "mosquito-ability-amount-to-3": "Mosquito's ability amount from 1 to 3",
    }
    assert list(found.sets) == ["0.16-turtle"]  # which is all that the other targets make
    assert "make 10 trees" in found.notices[-1] and "11 trees in all" in found.notices[-1]


@pytest.mark.parametrize(
    "sweep",
    [
        "{pets: [ant, pig], attack: [-1, 1]}",
        "{Pets: [Ants, ' PIG', ant], Attack: ['-1', +1, 1.0]}",
        "\n    pets: ant, pig\n    attack: \u22121, +1\n    health:\n    # - 1",
        "{pets: [ant, pig], attack: [-1, 1], set: {attack: []}, patch: v0.16, pack: Turtle}",
    ],
)
def test_spellings_of_one_sweep(sweep):
    names = {f"{pet}-attack-{way}-1" for pet in ("ant", "pig") for way in ("down", "up")}
    assert set(changes(plan(sweep))) == names


@pytest.mark.parametrize(
    ("sweep", "reason"),
    [
        ("{pets: ant, health: -1}", "Ant's health from 1 to 0 is out of range"),
        ("{pets: ant, attack: 49}", "Ant's attack from 2 to 51 is out of range"),
        ("{pets: ant, attack: 0}", "ant's attack is 2 already"),
        ("{pets: ant, ability: {health: -2}}", "would pass 0"),
        ("{pets: ant, ability: {amount: 1}}", "ant has no ability amount"),
        ("{pets: horse, ability: {count: 1}}", "horse has no ability count"),
        ("{pets: pig, ability: {amount: 1}}", "pig gives back as much gold as it costs"),
    ],
)
def test_a_change_out_of_range_is_skipped_with_its_reason(sweep, reason):
    found = plan(sweep)
    assert not found.swept
    assert found.notices[0].startswith("Skipped: in 0.16-turtle") and reason in found.notices[0]


def test_a_change_that_is_asked_for_twice_is_made_once():
    rest = "patch: 0.16\nvariants: {mine: {pets: {ant: {attack: 1}}}}"
    found = plan("{pets: ant, attack: [-1, 1], set: {attack: 3}}", rest)
    assert list(found.swept) == ["0.16-turtle-ant-attack-up-1"]
    assert "ant-attack-down-1, since 0.16-turtle-mine has the same first turn" in found.notices[0]


def test_a_sweep_runs_where_its_pets_are():
    found = plan("{pets: [pigeon, duck], health: 1}", "patch: [0.16, 0.46]")
    assert len(found.swept) == 3 and "0.16-turtle has no pigeon" in found.notices[0]


def test_the_shipped_sweep_moves_every_turtle_pet_by_a_point():
    found = make_plan(read_config([CONFIGS / "balance.yaml"], {}))
    rules = load_rules("0.46")
    frail = sum(rules.pets[name].health == 1 for name in rules.shop_pets)
    assert len(found.swept) == 4 * len(rules.shop_pets) - frail


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ("{pets: [antt], attack: 1}", "pets: unknown pet 'antt'. Did you mean 'ant'"),
        ("{pets: Whale, attack: 1}", "0.16-turtle never meets whale.*choices: ant, "),
        ("{pets: [all, ant], attack: 1}", "unknown pet 'all'"),
        ("{attack: 1}", "give the pets to change"),
        ("{pets: {ant: 1}, attack: 1}", "give the pets to change"),
        ("{pets: ant}", "changes nothing"),
        ("{pets: ant, atack: 1}", "mine.yaml: sweeps.*Did you mean 'attack'"),
        ("{pets: ant, attack: 0.5}", "attack: expected whole numbers"),
        ("{pets: ant, attack: '1,5'}", "attack: expected whole numbers"),
        ("{pets: ant, attack: yes}", "attack: expected whole numbers"),
        ("{pets: ant, ability: {amont: 1}}", "Did you mean 'amount'"),
        ("{pets: ant, ability: [1]}", "expected `name: value`"),
        ("{pets: ant, attack: 1, pack: pupy}", "Did you mean 'puppy'"),
        (f"{{pets: all, attack: {list(range(1, 101))}}}", "900 trees; the limit is 500"),
    ],
    ids=lambda value: value[:40],
)
def test_a_wrong_sweep_is_told_why(sweep, message):
    with pytest.raises(SapsimError, match=message):
        plan(sweep)


def test_a_variant_may_not_take_the_name_of_another_change():
    with pytest.raises(SapsimError, match="would hold both"):
        plan("{pets: ant, attack: 1}", "patch: 0.16\nvariants: {ant-attack-up-1: {gold: 9}}")


def test_every_pet_above_tier_1_has_a_league():
    found = plan("{pets: [ant, swan, dog, hippo], health: 1}", "patch: latest")
    later, ranked, unranked = (
        {name.split("-")[2] for name in names}
        for names in (found.later, found.swept, found.unranked)
    )
    assert (later, ranked, unranked) == (
        {"swan", "dog", "hippo"},
        {"ant", "swan"},
        {"dog", "hippo"},
    )


def test_a_formula_is_skipped():
    found = plan("{pets: werewolf, ability: {attack: 1}}", "patch: latest\npack: unicorn")
    assert "attack is a formula" in found.notices[0] and not found.later


def test_a_change_that_turn_1_cannot_search_still_has_a_league():
    variant = "variants: {mine: {pets: {stoat: {ability: {attack: 3}}}}}"
    found = plan("{pets: stoat, ability: {attack: 1}}", f"patch: latest\npack: golden\n{variant}")
    assert [*found.unranked] == ["0.48-golden-stoat-ability-attack-up-1"]
    assert found.sets["0.48-golden-mine"].refusal and [*found.first_turns] == ["0.48-golden"]


def test_rules_that_turn_1_cannot_search_still_have_their_later_pets_swept():
    ability = "{trigger: start, effect: buff, attack: spent}"
    Path("odd.yaml").write_text(f"base: '0.48'\npets: {{ant: {{ability: {ability}}}}}")
    rest = "patch: odd.yaml\nvariants: {antless: {remove: [ant]}}"
    found = plan("{pets: [hippo, cricket], health: 2}", rest)
    assert [*found.unranked] == ["odd-turtle-hippo-health-up-2"] and "'spent'" in found.notices[0]
    assert found.first_turns and not SweepWork(found.first_turns | found.swept).sets


def test_figures_are_made_again_if_only_their_label_changes():
    def made(more):
        rest = f"patch: latest\nvariants: {{v: {{pets: {{ant: {{attack: 3}}{more}}}}}}}"
        sets = plan("{pets: pig, health: 1}", rest).first_turns
        return sets["0.48-turtle-v"], SweepWork(sets).files()

    (one, old), (two, new) = made(""), made(", hippo: {attack: 20}")
    assert one.rules == two.rules and old != new
    assert change_in(one.as_argument()) and not change_in(two.as_argument())


def test_a_change_that_brings_in_a_full_entry_keeps_its_name():
    found = plan("{pets: bulldog, ability: {attack: 1}}", "patch: latest\npack: golden")
    (swept,) = found.swept.values()
    assert str(change_in(swept.as_argument())) == "Bulldog's ability attack from 2/4/6 to 3/5/7"


def test_a_simpler_entry_hides_no_number_from_a_sweep():
    found = plan("{pets: dromedary, ability: {attack: 1}}", "patch: latest\npack: puppy")
    (name,) = found.later
    assert found.sets[name].whole().pets["dromedary"].ability.attack == (2, 3, 4)


def test_a_variant_may_not_take_the_name_of_a_later_change():
    variant = "patch: latest\nvariants: {dog-health-up-1: {pets: {dog: {health: 9}}}}"
    with pytest.raises(SapsimError, match="Rename one of them"):
        plan("{pets: dog, health: 1}", variant)
