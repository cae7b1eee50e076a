"""The config as people write it, and what they are told when it is wrong."""

import re
from pathlib import Path

import jsonschema
import msgspec
import pytest
import yaml
from click.testing import CliRunner

from sapsim.cli import main
from sapsim.errors import SapsimError
from sapsim.rules import model, vocabulary
from sapsim.rules.patches import PATCH_KEYS, VARIANT_KEYS, latest_patch, load_rules
from sapsim.turn1.balance.sweeps import SWEEP_KEYS
from sapsim.workflow.config import Config, read_config
from sapsim.workflow.plan import make_plan

from .harness import ROOT, TINY


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def plan(text, encoding="utf-8"):
    Path("mine.yaml").write_bytes(text.encode(encoding))
    return make_plan(read_config([Path("mine.yaml")], {}))


def variant(changes):
    return f"patch: 0.16\nvariants:\n  mine: {changes}\n"


def trees(project, *arguments):
    return {tree for _, tree in project.due(*arguments)} - {""}


@pytest.mark.parametrize(
    "text",
    [
        "patch: 0.16\npack: Turtle\n",
        "patch: '0.16'\npack: ' turtle '\n",
        "patch: v0.16\n",
        "patch: 0,16\n",
        "Patch: [0.16, V0.16]\nPACK: [turtle, \uff34urtle]\nchunks: '8'\nvariants:\n",
        '{"patch": 0.16}',
    ],
)
def test_spellings_of_one_parameter_set(text):
    assert list(plan(text).sets) == ["0.16-turtle"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(encoding):
    found = plan("patch: 0.16  # février\r\npack: turtle, puppy\r\n", encoding)
    assert list(found.sets) == ["0.16-turtle", "0.16-puppy"]


@pytest.mark.slow
def test_snakemake_takes_a_number_for_a_patch(fresh):
    assert trees(fresh, "--config", "patch=0.16", "pack= Puppy ") == {"0.16-puppy"}


@pytest.mark.slow
def test_snakemake_takes_a_list_over_a_file_with_a_byte_order_mark(fresh):
    (fresh.folder / "mine.yaml").write_bytes("patch: v0.46\r\npack: Puppy\r\n".encode("utf-8-sig"))
    found = trees(fresh, "--configfile", "mine.yaml", "--config", "patch=[0.15,0.16]")
    assert found == {"0.15-puppy", "0.16-puppy"}


@pytest.mark.slow
def test_a_patch_named_0_20_keeps_its_name(fresh):
    fresh.write("sapsim/data/0.20.yaml", TINY)
    fresh.write("mine.yaml", "patch: 0.20\n")
    assert trees(fresh, "--config", "patch=0.20") == {"0.20-turtle"}
    fresh.write("sapsim/data/0.2.yaml", TINY)
    assert trees(fresh, "--configfile", "mine.yaml") == {"0.20-turtle"}
    assert "write v0.20" in fresh.run("--config", "patch=0.20", ok=False)


def test_snakemake_stops_with_one_message_before_the_first_job(fresh):
    output = fresh.run("--config", "pach=0.16", ok=False)
    assert output.splitlines()[1:] == [
        "Error: command line: unknown config key 'pach'. Did you mean 'patch'? "
        "Valid choices: chunks, cross_play, custom, league, pack, patch, replays, sweeps, "
        "variants. A setting of your own goes under `custom`."
    ]
    assert not fresh.results.exists()


@pytest.mark.parametrize("kept", ["", "# chunks: 4\n", "patch: [article, 0.16, latest]\n"])
def test_a_key_deleted_from_the_shipped_config_has_its_default(monkeypatch, kept):
    shipped = read_config([], {})
    Path("config").mkdir()
    Path("config/config.yaml").write_text(kept)
    monkeypatch.setattr("sapsim.workflow.config.CONFIGS", Path("config").absolute())
    assert read_config([], {}) == shipped


def test_the_latest_patchs_trees_carry_its_number():
    found = plan(
        f"patch: [latest, {latest_patch()}]\nvariants: {{poor: {{patch: latest, gold: 6}}}}"
    )
    assert list(found.sets) == [f"{latest_patch()}-turtle", f"{latest_patch()}-turtle-poor"]


def test_a_pack_that_a_patch_lacks_is_skipped_within_lists():
    found = plan("patch: [article, 0.16]\npack: [turtle, puppy]\n")
    assert list(found.sets) == ["article-turtle", "0.16-turtle", "0.16-puppy"]
    assert found.notices == ["Skipped: patch article has no pack 'puppy'. Its packs: turtle."]


def test_a_variant_runs_where_it_fits():
    found = plan(
        "patch: [0.16, 0.46]\nvariants:\n"
        "  bird: {pets: {pigeon: {health: 5}}}\n"
        "  no: {patch: 0.16, gold: 9}\n"
        "  elsewhere: {pack: star, gold: 9}\n"
    )
    assert list(found.sets) == ["0.16-turtle", "0.46-turtle", "0.46-turtle-bird", "0.16-turtle-no"]
    assert found.sets["0.16-turtle-no"].rules.shop.gold == 9
    assert "0.16-turtle-bird" in found.notices[0] and "elsewhere" in found.notices[1]


def test_a_change_to_a_pet_that_the_pack_never_gets_is_pointed_out():
    changes = "pets: {llama: {attack: 9}, hippo: {attack: 9}, bee: {attack: 9}}"
    variants = f"variants: {{out: {{{changes}}}, added: {{{changes}, add: [llama]}}}}"
    (notice,) = plan(f"patch: 0.48\n{variants}").notices
    assert "variant out changes llama, which" in notice and "`add: [llama]`" in notice


def test_so_is_a_change_to_a_toy_or_a_food_that_it_never_gets():
    changes = "toys: {balloon: {turns: 5}}, foods: {peach: {price: 1}, pear: {price: 1}}"
    (notice,) = plan(f"patch: 0.48\nvariants: {{out: {{{changes}}}}}").notices
    assert "balloon" in notice and "peach" in notice and "pear" not in notice


def test_a_variant_that_changes_nothing_is_pointed_out():
    (notice,) = plan(variant("{pets: {ladybug: {attack: 5}}}")).notices
    assert "changes nothing in 0.16-turtle" in notice


def test_what_a_variant_can_change():
    changes = """
    pets:
      Mosquito: {Health: 1, ability: {amount: 2}}
      newt: {attack: 1, health: 4, ability: {trigger: hurt, effect: buff, attack: 1}}
      pig: {ability: null}
    foods: {pear: {effect: buff, attack: 2, health: 2}}
    add: [newt, pear, ladybug]
    remove: [duck, honey]
    gold: 010
    pet slots: 4
    switches: {freezing: off}
    """
    rules = plan(variant(changes)).sets["0.16-turtle-mine"].rules
    mosquito = rules.pets["mosquito"]
    assert (mosquito.attack, mosquito.health, mosquito.ability.amount) == (2, 1, 2)
    assert mosquito.ability.target == "random_enemy" and rules.pets["pig"].ability is None
    assert set(rules.shop_pets) ^ set(load_rules("0.16").shop_pets) == {"newt", "ladybug", "duck"}
    assert rules.shop_foods == ("apple", "pear")
    assert (rules.shop.gold, rules.shop.pet_slots, rules.switches.freezing) == (10, 4, False)


def test_a_variant_with_no_team_to_rank_is_known_before_any_job():
    found = plan("patch: 0.48\nvariants: {poor: {gold: 6, price: 4}, dear: {price: 4}}")
    assert "no team worth ranking" in found.sets["0.48-turtle-poor"].refusal
    assert list(found.first_turns) == ["0.48-turtle", "0.48-turtle-dear"]


def test_a_patch_file_is_found_beside_its_config_and_takes_variants():
    Path("lab").mkdir()
    Path("lab/tiny.yaml").write_text(TINY)
    Path("lab/on-top.yml").write_text("base: tiny.yaml\npets: {ant: {attack: 9}}\n")
    Path("lab/config.yaml").write_text("patch: on-top.yml\nvariants: {poor: {gold: 5}}\n")
    found = make_plan(read_config([Path("lab/config.yaml")], {}))
    rules = found.sets["on-top-turtle-poor"].rules
    assert (rules.pets["ant"].attack, rules.shop.gold, len(rules.shop_pets)) == (9, 5, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "mine.yaml sets none of the keys"),
        (
            "patch: 0.17",
            "mine.yaml: patch: unknown patch '0.17'.*0.15, 0.16, .*0.46, .*article, latest",
        ),
        ("patch: 0.20", "unknown patch '0.20'"),
        ("patch: gone.yaml", "there is no patch file"),
        ("patch: []", "patch is empty"),
        ("patch: {a: b}", "expected a name or a list"),
        ("pack: [turtle, pupy]", "unknown pack 'pupy'. Did you mean 'puppy'"),
        ("patch: article\npack: puppy", "patch article has no pack 'puppy'. Its packs: turtle"),
        ("chunks: 0", "chunks: expected int >= 1"),
        ("chunks:", "chunks has no value"),
        ("chunks: many", "chunks: expected int"),
        ("cross_play: perhaps", "cross_play: expected bool"),
        ("chunks: 2\nchunks: 3", "line 2.*'chunks' is given twice"),
        ("variants:\n\tmine: {}", "line 2.*a tab"),
        ("variants: [mine]", "expected `name: value` entries"),
        ("variants: {../up: {gold: 9}}", "cannot name a results folder"),
        ("variants: {/tmp/x: {gold: 9}}", "cannot name a results folder"),
        ("variants: {<script>: {gold: 9}}", "cannot name a results folder"),
        ("variants: {=1+1: {gold: 9}}", "cannot name a results folder"),
        ("variants: {poor: {gold: 9}, Poor: {gold: 8}}", "would hold both"),
        (variant("{pets: {mosqito: {attack: 1}}}"), "variants.mine.pets: .*mean 'mosquito'"),
        (variant("{pets: {ant: {atack: 1}}}"), "variants.mine.pets.ant: .*mean 'attack'"),
        (variant("{switches: {frezing: no}}"), "variants.mine.switches: .*mean 'freezing'"),
        (variant("{pack: turtle, Pack: puppy}"), "variants.mine: 'pack' is given twice"),
        (variant("{golld: 9}"), "variants.mine: .*mean 'gold'"),
        (variant("{pack: pupy}"), "mean 'puppy'"),
        (variant("{remove: pigg}"), "variants.mine.remove: .*mean 'pig'"),
        (variant("{pets: {ant: {ability: {trigger: feint}}}}"), "ant.ability: .*mean 'faint'"),
        (variant("{pets: {ant: {attack: 51}}}"), "ant.attack: expected int <= 50"),
        (variant("{pets: {ant: {health: 0}}}"), "ant.health: expected int >= 1"),
        (variant("{pets: {ant: {attack: {up: 1}}}}"), "ant.attack: expected int"),
        (variant("{pets: {ant: 3/2}}"), "expected `name: value` entries"),
        (variant("{gold: 1000}"), "gold: expected int <= 20"),
        (variant("{pets: {pig: {ability: {amount: 2}}}}"), "pig gives back as much gold"),
        (variant("{gold: 14}"), "crab"),
    ],
)
def test_a_wrong_config_is_told_why(text, message):
    with pytest.raises(SapsimError, match=message):
        plan(text)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("own.yaml", "", "needs a `base`"),
        ("own.yaml", "base: own.yaml", "its own base"),
        ("own.yaml", "base: 0.16\npets: {antt: {attack: 1}}", "own.yaml.pets: .*mean 'ant'"),
        ("0.16.yaml", TINY, "share its results with the built-in patch"),
    ],
)
def test_a_wrong_patch_file_is_told_why(name, text, message):
    Path(name).write_text(text)
    with pytest.raises(SapsimError, match=message):
        plan(f"patch: {name}")


def test_two_patch_files_of_one_name_are_refused():
    for folder in map(Path, "ab"):
        folder.mkdir()
        (folder / "own.yaml").write_text(TINY)
    with pytest.raises(SapsimError, match="results/own-turtle would hold both"):
        plan("patch: [a/own.yaml, b/own.yaml]")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--patch 0.17", "unknown patch"),
        ("--configfile gone.yaml", "cannot read gone.yaml"),
        ("--profile slrum", "Did you mean 'slurm'"),
        ("leaderboard", "Did you mean 'leaderboards'"),
        ("--cores 0", "from 1 up"),
    ],
)
def test_sapsim_run_refuses_bad_options(arguments, message):
    result = CliRunner().invoke(main, ["run", *arguments.split()], catch_exceptions=False)
    assert result.exit_code and message in result.output


def test_the_schema_agrees_with_the_code_and_the_shipped_configs():
    configs = {path.name: yaml.safe_load(path.read_text()) for path in ROOT.glob("config/*.yaml")}
    schema = configs.pop("config.schema.yaml")
    keys = schema["properties"]
    assert set(keys) == set(Config.__struct_fields__)
    assert set(schema["$defs"]["variant"]["properties"]) == {*VARIANT_KEYS, "patch", "pack"}
    assert set(schema["$defs"]["sweep"]["properties"]) == set(SWEEP_KEYS)
    assert {k: keys[k]["default"] for k in keys if "default" in keys[k]} == configs["config.yaml"]
    lists = {"pack": ["turtle"], "league": configs["config.yaml"]["league"] | {"seed": [1]}}
    assert msgspec.convert(configs["config.yaml"] | lists, Config) == Config()
    for config in configs.values():
        jsonschema.validate(config, schema)


def test_every_field_and_word_is_documented():
    kinds = (model.Ability, model.Guard, model.Species, model.Perk, model.Switches)
    words = {name for kind in kinds for name in kind.__struct_fields__}
    words |= {*Config.__struct_fields__, *PATCH_KEYS, *VARIANT_KEYS, *vocabulary.SETTLE_CLASSES}
    for name in ("TRIGGERS", "TARGETS", "EFFECTS", "PLACES", "CONDITIONS", "MULTIPLIERS", "LIMITS"):
        words.update(getattr(vocabulary, name))
    pages = "".join((ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("config", "abilities"))
    documented = set(re.findall(r"`([\w…]+)`", pages))
    rows = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/rules.md").read_text("utf-8"), re.M)
    documented |= {*rows} & {*model.Switches.__struct_fields__}  # which have their table there
    for event in vocabulary.EVENTS:  # which the page lists apart from the pets that go with them
        if documented & {event.format(""), event.format("…_")}:
            hearers = documented & vocabulary.HEARERS.keys()
            documented |= {event.format(f"{who}_") for who in hearers}
    assert words - documented == set()


def test_a_users_own_settings_keep_their_decimals():
    Path("c.yaml").write_text("patch: 0.16\nCustom: {limit: 0.5, names: ['0.20', 1.5]}")
    assert read_config([Path("c.yaml")], {}).custom == {"limit": 0.5, "names": ["0.20", 1.5]}
