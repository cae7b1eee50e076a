"""`sapsim run`: the workflow, from any folder."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import click
import yaml
from msgspec import to_builtins

from sapsim import store
from sapsim.errors import SapsimError, unknown
from sapsim.sources import digest
from sapsim.workflow.config import Config, read_config
from sapsim.workflow.files import CONFIG_FILES_VARIABLE, CONFIGS, CUSTOM, PROFILES, SNAKEFILE, STATE

_TARGETS = ("all", "leaderboards", "balance", "league", "replays")


def _config_file(path: Path) -> Path:
    """The user's file, or else the shipped one of that name: an install has no config folder."""
    shipped = CONFIGS / path.with_suffix(".yaml").name if path.name else path
    by_name = path.parent in (Path(), Path(CONFIGS.name))
    return shipped if by_name and not path.exists() and shipped.exists() else path


def _profile(name: str) -> Path:
    shipped = [folder.name for folder in PROFILES.iterdir()]
    if name in shipped and not Path(name, "config.yaml").exists():
        return PROFILES / name
    if not Path(name).exists():
        raise unknown("profile", name, [*shipped, "or the folder of your own profile"])
    return Path(name).absolute()


def _hand_over(config: Config) -> Path:
    """The config as one plain file, since Snakemake reads fewer encodings than we do."""
    content = yaml.safe_dump(to_builtins(config), sort_keys=False).encode()
    path = STATE / f"config-{digest(content)}.yaml"
    store.write_bytes(path, content)
    return path


def _spare_a_read_only_home() -> None:
    """Snakemake does not start unless it can write to the user's cache folder."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "snakemake")
    with suppress(OSError):
        cache.mkdir(parents=True, exist_ok=True)
    if not os.access(cache, os.W_OK):
        os.environ["XDG_CACHE_HOME"] = str(STATE.absolute() / "cache")


def _split(arguments: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The targets, and the options for Snakemake that follow them."""
    first = next((i for i, word in enumerate(arguments) if word.startswith("-")), len(arguments))
    for target in arguments[:first] * (not any(CUSTOM.glob("*.smk"))):  # which may add targets
        if target not in _TARGETS and not target.startswith("results/"):
            raise unknown("target", target, [*_TARGETS, "or a file under results/"])
    return list(arguments[:first]), list(arguments[first:])


@click.command("run")
@click.option("--patch", multiple=True, help="A patch, or a patch file. May be repeated.")
@click.option("--pack", multiple=True, help="A pack, or its JSON file. May be repeated.")
@click.option(
    "--configfile",
    "--config-file",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A config file, or the name of a shipped one, such as all-packs.",
)
@click.option("--replays", metavar="FOLDER", help="A folder of the game's replays.")
@click.option("-j", "-c", "--cores", "--jobs", metavar="N", help="Jobs at once.  [default: all]")
@click.option("--profile", default="default", help="slurm, or the folder of a Snakemake profile.")
@click.option("-n", "--dry-run", is_flag=True, help="List the jobs, and run none.")
@click.option("--json", "as_json", is_flag=True, help="Print nothing on standard output.")
@click.argument("arguments", nargs=-1, metavar="[TARGET]... [-- SNAKEMAKE OPTIONS]")
def command(
    patch: tuple[str, ...],
    pack: tuple[str, ...],
    configfile: tuple[Path, ...],
    replays: str | None,
    cores: str | None,
    profile: str,
    dry_run: bool,
    as_json: bool,
    arguments: tuple[str, ...],
) -> None:
    """Run the experiment into ./results, or whatever of it is out of date.

    TARGET is all (the default), leaderboards, balance, league, replays (the default with
    --replays), or a file under results/. Without --patch and --pack, the config decides; the
    default has article, 0.16 and latest, with turtle.

    \b
    Examples:
      sapsim run
      sapsim run --patch 0.16 --pack puppy leaderboards
      sapsim run --configfile my-variants.yaml --dry-run
      sapsim run --configfile all-packs --profile slurm
      sapsim run --replays my-games
    """
    if sys.platform == "win32":
        raise SapsimError(
            "on Windows the workflow needs WSL (`wsl --install`). Install sapsim there, and run "
            "it in this folder. All other commands work here, also with the results that it makes."
        )
    if cores not in (None, "all") and not (cores.isdecimal() and int(cores)):
        raise click.BadParameter("give a number from 1 up, or 'all'", param_hint="--cores")
    targets, extra = _split(arguments)
    targets = targets or ["replays"] * bool(replays)
    given = {"patch": patch, "pack": pack, "replays": replays}
    overrides = {key: value for key, value in given.items() if value}
    files = list(map(_config_file, configfile))
    config = read_config(files, overrides)
    os.environ[CONFIG_FILES_VARIABLE] = json.dumps(list(map(str, files)))
    line = [sys.executable, "-P", "-m", "snakemake", *targets, "--snakefile", str(SNAKEFILE)]
    line += ["--workflow-profile", str(_profile(profile)), "--configfile", str(_hand_over(config))]
    if cores and cores.isdecimal():
        line += ["--jobs", cores]  # cores on one machine, and places in the queue on a cluster
    elif cores or profile == "default":
        line += ["--cores", "all"]
    line += ["--dry-run"] if dry_run else ["--quiet", "rules", "host"]
    _spare_a_read_only_home()
    if as_json:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    os.execv(sys.executable, line + extra)  # so that signals and the exit status are Snakemake's
