"""Every later version must go on opening a tree of format 1.

The tree was made by version 0.1.0, with `sapsim run --configfile config.yaml` in tests/format-1.
Its logs, report and shop depths were then deleted, with .snakemake and results/.kernels. Do not
make it again after a release: it stands for the trees that users keep.
"""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import sapsim
from sapsim.cli import main

RESULTS = Path(__file__).parent / "format-1" / "results"


def ask(*arguments):
    where = ("--patch", "tiny", "--results", str(RESULTS), "--json")
    result = CliRunner().invoke(main, [*arguments, *where], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_load():
    results = sapsim.load(RESULTS / "tiny-turtle")
    assert results.provenance["format"] == 1
    assert len(results.teams) == results.summary["teams_ranked"]
    assert results.win.mean(axis=1) == pytest.approx(results.leaderboard["win"].to_numpy())
    assert results.equilibrium["share"].sum() == pytest.approx(1)
    # By hand: the two trade blows, and only the Cricket leaves a pet behind.
    cricket, ant = map(results.teams.index, ("cricket 2/3", "ant 3/2"))
    assert results.win[cricket, ant] == 1


def test_chance():
    # Six gold leave no roll, so the opening shop needs an Ant among three pets, and Honey.
    assert ask("chance", "ant 2/1 honey")["chance"] == pytest.approx((1 - (2 / 3) ** 3) / 2)


def test_advise():
    actions = ask("advise", "--shop", "ant, cricket, mosquito, apple")["actions"]
    values = {action["action"]: action["value"] for action in actions}
    assert {"buy ant", "buy cricket", "buy mosquito", "end"} <= set(values)
    assert values["end"] == pytest.approx(-1)  # an empty team loses
