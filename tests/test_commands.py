"""`sapsim battle`, `rules`, `top` and `team`, as a user calls them."""

import base64
import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

import sapsim
from sapsim.cli import COMMANDS, main
from sapsim.cli.common import percent
from sapsim.formats.notation import read_team

SAPSIM = [sys.executable, "-m", "sapsim"]


def run(line, status=0):
    result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def ask(line):
    return json.loads(run(f"{line} --json"))


def where(tree):
    variant = "--variant small" if tree.folder.name.endswith("small") else ""
    return f"--patch 0.16 {variant} --results {shlex.quote(str(tree.folder.parent))}"


@pytest.fixture(scope="module")
def turtle(make_tree):
    return make_tree("0.16", "turtle", solved=True)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_examples(name):
    assert f"  sapsim {name}" in run(f"{name} --help").partition("Examples:")[2]
    assert name in run("--help")


def test_battle_gives_numbers_and_fractions():
    # From brooklyndistance.com/SuperAutoPetsFirstRound.
    line = "battle '3x duck 2/3' '3x mosquito' --patch 0.16"
    assert ask(line) == {"win": 7 / 9, "draw": 2 / 9, "loss": 0, "exact": True, "error": 0}
    assert "A wins 77.78% 7/9 draw 22.22% 2/9 B wins 0.00% 0" in " ".join(run(line).split())


def test_only_what_is_certain_shows_as_certain():
    shown = [percent(chance) for chance in (0, 1e-6, 1 - 1e-6, 1)]
    assert shown == ["0.00%", "<0.01%", ">99.99%", "100.00%"]


def test_battle_between_packs():
    # Worked out: the moth starts as 3/3, and trades with the 4/1 pig.
    assert ask("battle pig moth --pack-b puppy")["draw"] == 1
    assert "B's moth gets +2/+0" in run("battle pig moth --pack-b puppy --replay")


def test_a_replay_can_be_repeated_and_chosen():
    line = "battle '3x mosquito' 'fish, ant, cricket' --patch 0.16"
    replay = ask(f"{line} --replay")["replay"]
    assert ask(f"{line} --seed {replay['seed']}")["replay"] == replay
    for result, last in (("win", "A wins"), ("draw", "Draw"), ("loss", "B wins")):
        replay = ask(f"{line} --result {result} --seed 0")["replay"]
        assert replay["result"] == result
        assert replay["lines"][-1].startswith(last)


def link_state(line):
    address, _, code = ask(f"battle {line} --link")["link"].partition("#c=")
    assert address == "https://sap-calculator.com/"
    assert "=" not in code
    return json.loads(base64.urlsafe_b64decode(code + "=="))


def test_the_calculator_link():
    # Keys and names are from github.com/robertley/SAP-Calculator at d165eb0a.
    assert link_state("'ant honey, otter 3/6 L2' 'zombie cricket'") == {
        **{"t": 1, "m": True},
        **{"pP": "Turtle", "oP": "Turtle", "pRA": 0, "oRA": 0, "pGS": 0, "oGS": 0},
        "p": [
            {"n": "Ant", "a": 2, "h": 2, "e": 0, "eq": {"n": "Honey"}},
            {"n": "Otter", "a": 3, "h": 6, "e": 2},
        ],
        "o": [{"n": "Zombie Cricket", "a": 1, "h": 1, "e": 0}],
    }
    teams = "'??? spooked mana2 [rolls 1, crystal ball, back]' 'darwins fox used1 [summons 2]'"
    assert link_state(f"{teams} --pack unicorn --pack-b danger") == {
        "t": 1,
        **{"pP": "Unicorn", "oP": "Danger", "pRA": 1, "oRA": 0, "oSA": 2, "pT": "Crystal Ball"},
        **{"pGS": 0, "oGS": 0, "m": True, "tc": True, "ae": True},
        "p": [None, {"n": "???", "a": 3, "h": 2, "e": 0, "eq": {"n": "Spooked"}, "m": 2}],
        "o": [{"n": "Darwin's Fox", "a": 3, "h": 4, "e": 0, "tc": 1}],
    }


def test_a_patch_file_works_like_a_built_in_patch(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(
        "base: '0.16'\nsource: a guess\npacks: {turtle: {add: [woozle]}}\n"
        "pets: {woozle: {attack: 9, health: 9}}\n"
        "readings: {snow: {about: It snows., default: true}}\n"
    )
    patch = f"--patch {shlex.quote(str(path))}"
    assert ask(f"battle woozle pig {patch}")["win"] == 1
    assert "SAP-Calculator has no woozle" in run(f"battle woozle pig --link {patch}", 1)
    sheet = ask(f"rules {patch}")
    assert {"name": "snow", "on": True, "text": "It snows."} in sheet["switches"]
    assert "a guess" in sheet["sources"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("battle ant crickt", "team B: 0.48-turtle: unknown pet 'crickt'. Did you mean 'cricket'?"),
        ("battle moth ant --patch 0.16", "patch 0.46, pack puppy"),
        ("battle '' ant", "team A is blank"),
        ("battle 'ant, ox' ant --patch 0.16", "ox's ability"),
        ("battle ant ant --patch 0.17", "Valid choices: 0.15, 0.16"),
        ("battle ant ant --pack-b pupy", "Did you mean 'puppy'?"),
        ("battle 'pig 9/9' pig --result loss", "It can end in: win."),
        ("battle ant ant --results win", "Did you mean --result win?"),
        ("batle ant ant", "Did you mean 'battle'?"),
        ("rules --patch article --pack puppy", "Valid choices: turtle."),
        ("top --patch 0.16", "Make it with: sapsim run --patch 0.16 --pack turtle"),
        ("top --pack trutle", "Did you mean 'turtle'?"),
        ("team ant --variant ../x", "cannot name a results folder"),
    ],
)
def test_bad_input_gets_one_message(line, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert message in run(line, status=1)


def test_battle_imports_nothing_heavy_and_writes_nothing(tmp_path):
    line = ["battle", "3x mosquito", "fish, ant, cricket honey", "--replay", "--link"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *SAPSIM[1:], *line],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert "sapsim.evaluate.selection" in imported
    assert not imported & {"numba", "numpy", "polars", "snakemake", "matplotlib"}
    assert not list(tmp_path.iterdir())


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*SAPSIM, "rules", "--pack", "star"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert done.stderr == b""


def test_a_terminal_that_is_not_utf8(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("base: '0.16'\nsource: a 🐜 told me\n", encoding="utf-8")

    def output(*line):
        env = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.check_output([*SAPSIM, *line], env=env).decode("cp1252")

    assert "told me" in output("rules", "--patch", str(path))
    assert json.loads(output("rules", "--pack", "turtle", "--json"))["pets"][0]["emoji"] == "🐜"


def test_rules_lists_the_patches_and_prints_one():
    assert {"patch": "0.16", "packs": ["turtle", "puppy"]} in ask("rules")["patches"]
    assert "article" in run("rules")
    sheet = ask("rules --patch article")
    ant = next(pet for pet in sheet["pets"] if pet["name"] == "ant")
    assert (ant["attack"], ant["health"], ant["from"]) == (1, 2, "shop")  # the article's stats
    switches = {switch["name"]: switch["on"] for switch in sheet["switches"] if switch["text"]}
    assert switches["swapped_stats"] and switches["count_outcomes"] and not switches["levels"]
    text = run("rules --patch 0.16 --pack puppy")
    for part in ("tabby-cat 5/3", "honey", "bluebird_buffs_itself", "Sources", "Unconfirmed"):
        assert part in text


def test_a_variant_is_read_from_its_tree(small_tree):
    pets = ask(f"rules {where(small_tree)}")["pets"]
    sold = [pet["name"] for pet in pets if pet["from"] == "shop"]
    assert sold == ["ant", "cricket", "mosquito", "otter"]
    assert "has no pet 'pig'" in run(f"battle pig ant {where(small_tree)}", 1)


def test_top_gives_the_reference_teams(turtle):
    # From a separate, plain model of the rules; the chance is 1 - 3(8/9)^6 + 3(7/9)^6 - (6/9)^6.
    answer = ask(f"top {where(turtle)}")
    assert (answer["matches"], len(answer["teams"])) == (3455, 10)
    best = answer["teams"][0]
    assert best["team"] == "fish 2/3, ant 2/1, cricket 1/2"
    assert (best["win"], best["chance"]) == pytest.approx((0.932871, 0.09653), abs=1e-6)
    assert ask(f"top --size 1 {where(turtle)}")["teams"][0]["team"] == "cricket 4/5"
    assert "93.29%" in run(f"top {where(turtle)}")


def count(team, species):
    return sum(pet.species == species for pet in team.pets)


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ("--pet Ant --pet 🦦", lambda t: count(t, "ant") and count(t, "otter")),
        ("--pet '2x cricket'", lambda t: count(t, "cricket") >= 2),
        ("--size 2 --perk 🍯", lambda t: len(t.pets) == 2 and any(p.perk for p in t.pets)),
        ("--perk any", lambda t: any(pet.perk for pet in t.pets)),
        ("--perk None", lambda t: not any(pet.perk for pet in t.pets)),
        ("--search 'OTTER; l2'", lambda t: count(t, "otter") and "L2" in str(t)),
        ("--search 'ant  3/2'", lambda t: "ant 3/2" in str(t)),
    ],
)
def test_top_filters(small_tree, options, passes):
    results = sapsim.load(small_tree.folder)
    expected = [team for team in results.teams if passes(read_team(team, results.rules))]
    assert 0 < len(expected) < len(results.teams)
    assert [r["team"] for r in ask(f"top -n 0 {options} {where(small_tree)}")["teams"]] == expected


def test_top_sorts(small_tree):
    for options, key, falls in (
        ("--sort chance", "chance", True),
        ("--sort loss", "loss", False),
        ("--reverse", "win", False),
    ):
        values = [row[key] for row in ask(f"top -n 0 {options} {where(small_tree)}")["teams"]]
        assert values == sorted(values, reverse=falls)


def test_top_takes_a_search_as_text_and_checks_names(small_tree):
    assert "No ranked team" in run(f"top --search '.*(' {where(small_tree)}")
    assert "Did you mean 'otter'?" in run(f"top --pet oter {where(small_tree)}", 1)
    assert "Did you mean 'honey'?" in run(f"top --perk hony {where(small_tree)}", 1)


def test_team_gives_the_reference_figures(turtle):
    # From a separate, plain model of the rules.
    profile = ask(f"team '2x mosquito, cricket' {where(turtle)}")
    assert (profile["rank"], profile["win"]) == (24, pytest.approx(0.876073, abs=1e-6))
    profile = ask(f"team '🦗🐜🐟' {where(turtle)}")
    assert profile["best_order"] == "fish 2/3, ant 2/1, cricket 1/2"
    assert len(profile["orders"]) == 6
    assert {"buy ant", "buy cricket", "buy fish"} <= set(profile["recipe"])
    assert "Best order: fish 2/3" in " ".join(run(f"team '🦗🐜🐟' {where(turtle)}").split())


def test_counters_and_prey_agree_with_single_battles(small_tree):
    profile = ask(f"team 'ant, mosquito, cricket' {where(small_tree)}")
    results = sapsim.load(small_tree.folder)
    edges = (results.win - results.loss)[profile["rank"] - 1]
    for key, total, sign in (("counters", "counter_count", -1), ("prey", "prey_count", 1)):
        assert profile[total] == (sign * edges > 1e-9).sum()
        first = profile[key][0]
        assert sign * (first["win"] - first["loss"]) == pytest.approx(max(sign * edges))
        for row in profile[key]:
            odds = sapsim.odds(profile["team"], row["team"], patch="0.16")
            assert (row["win"], row["draw"], row["loss"]) == pytest.approx(odds, abs=1e-8)


def test_a_team_that_is_not_ranked_gets_the_nearest(small_tree):
    message = run(f"team 'ant 9/9, mosquito, cricket' {where(small_tree)}", 1).splitlines()
    assert "cannot field" in message[0]
    assert message[1].strip().startswith("ant 2/1, mosquito 2/2, cricket 1/2")
    for plain in ("ant", "empty"):
        assert "the ranking leaves out" in run(f"team {plain} {where(small_tree)}", 1)


def test_a_tree_that_is_not_solved_still_answers(small_tree, tmp_path):
    unsolved = shutil.ignore_patterns("strategy", "build_chance.csv", "equilibrium.csv")
    shutil.copytree(small_tree.folder, tmp_path / small_tree.folder.name, ignore=unsolved)
    place = f"--patch 0.16 --variant small --results {shlex.quote(str(tmp_path))}"
    assert ask(f"top {place}")["teams"][0]["chance"] is None
    assert "not solved" in run(f"team '3x ant' {place}")
    assert "no build chances" in run(f"top --sort chance {place}", 1)
    assert "has 0.16-turtle-small" in run(f"top --results {shlex.quote(str(tmp_path))}", 1)


def test_help_loads_no_heavy_library():
    script = (
        "import sys; from sapsim.cli import main; main(['--help'], standalone_mode=False); "
        "assert not {'polars', 'numba', 'numpy', 'snakemake'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_a_variant_of_just_one_patch_needs_no_patch(small_tree, tmp_path):
    shutil.copytree(small_tree.folder, tmp_path / small_tree.folder.name)
    asked = ["battle", "ant", "ant", "--variant", "small", "--results", str(tmp_path)]
    assert "0.16-turtle-small" in CliRunner().invoke(main, asked).output
    assert CliRunner().invoke(main, [*asked, "--patch", "latest"]).exit_code
