"""A variant's own `order` decides when summons come, whatever the patch's order is."""

import pytest
from oracle import exact_odds

from sapsim.formats.notation import read_team
from sapsim.rules.patches import load_rules

AFTER_REMOVAL = ["hurt", "summoned", "faint", "mana_damage", "removal", "late_faint", "perk_summon"]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (None, (1, 0, 0)),  # the blast is over when the zombie comes
        (AFTER_REMOVAL, (1, 0, 0)),
        (
            [["faint", "late_faint"], "hurt", "perk_summon"],
            (0, 1, 0),
        ),  # the Cricket has more attack
        (["late_faint", "faint"], (0, 1, 0)),
    ],
)
def test_a_zombie_meets_the_blast_only_if_the_order_lets_it_come_first(order, expected):
    rules = load_rules("0.46", "turtle", "x", {"order": order} if order else {})
    teams = read_team("cricket 5/1", rules), read_team("hedgehog", rules)
    assert exact_odds(*teams, rules) == expected
