"""The config: the shipped defaults, then the user's files, then the command line."""

import re
from collections.abc import Iterable, Mapping
from os.path import exists, expanduser, isfile
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from sapsim.errors import SapsimError
from sapsim.league.work import SCRATCH, SHIPPED_START
from sapsim.rules.listed_packs import is_pack_file, is_pack_json, pack_option
from sapsim.rules.patches import check_name, find_patch, is_built_in
from sapsim.rules.reading import convert, fields, listed, mapping, named, read_yaml, term, word
from sapsim.turn1.balance.sweeps import read_sweep
from sapsim.workflow.files import CONFIGS

MAX_CHUNKS = 1000
MAX_GENERATIONS = 200
MAX_RUNS = 100_000
MAX_SEEDS = 100

Chunks = Annotated[int, Meta(ge=1, le=MAX_CHUNKS)]


class League(Struct, frozen=True):
    generations: Annotated[int, Meta(ge=1, le=MAX_GENERATIONS)] = 5
    runs: Annotated[int, Meta(ge=1, le=MAX_RUNS)] = 2500  # that each generation practises
    seed: Annotated[
        tuple[Annotated[int, Meta(ge=0, lt=2**32)], ...], Meta(min_length=1, max_length=MAX_SEEDS)
    ] = (1,)
    start: str = SHIPPED_START  # or SCRATCH, or the folder of a league
    # The packs that it plays, each with its share of the runs, if not just the rule set's own.
    packs: dict[str, Annotated[float, Meta(gt=0, le=1e6)]] = {}
    opponents: str | None = None  # a field that it meets in practice, beside its own teams


class Config(Struct, frozen=True):
    """Each key, with the value that it has if no file gives it."""

    # Names of built-in patches, and paths from the working folder.
    patch: list[str] = field(default_factory=lambda: ["article", "0.16", "latest"])
    pack: list[str] = field(default_factory=lambda: ["turtle"])
    chunks: Chunks | Literal["auto"] = "auto"
    cross_play: bool = False
    variants: dict[str, dict[str, Any]] = {}
    sweeps: dict[str, dict[str, Any]] = {}
    league: League = League()
    replays: str | None = None  # a folder, which only the target `replays` opens
    custom: dict[str, Any] = {}  # for the user's own rules, which check it themselves


def _items(value: object, place: str, what: str = "name") -> list[object]:
    """One name or a list of them. `turtle, puppy` is a list too, but `0,16` is a number."""
    items: list[object] = []
    for item in listed(value):
        if item is None or isinstance(item, dict | list):
            raise SapsimError(
                f"{place}: expected a {what} or a list of {what}s, but found {item!r}"
            )
        if isinstance(item, str) and not re.fullmatch(r"\s*v?\d+,\d+\s*|.*/.*", item):
            items += [part for part in re.split("[,;]", item) if part.strip()]
        else:
            items.append(item)
    if not items:
        raise SapsimError(f"{place} is empty: give one {what}, or a list of them")
    return items


def _patches(value: object, folder: Path, place: str) -> list[str]:
    """A patch file is sought beside the config that names it, then in the working folder."""
    found = []
    for item in _items(value, place):
        try:
            name = str(item).strip()
            here = not isfile(folder / name) and isfile(name)
            path = find_patch(item, Path() if here else folder)
        except SapsimError as error:
            raise SapsimError(f"{place}: {error}") from None
        found.append(path.stem if is_built_in(path) else str(path.absolute()))
    return list(dict.fromkeys(found))


def _packs(value: object, folder: Path, place: str) -> list[str]:
    """A pack's file is sought like a patch's. What it lists takes the place of its path."""
    found = []
    for given in listed(value) or [value]:
        is_file = is_pack_file(given) and any(isfile(at / str(given)) for at in (folder, Path()))
        for item in [given] if is_file or is_pack_json(given) else _items(given, place):
            try:
                here = not isfile(folder / str(item).strip()) and isfile(str(item).strip())
                found.append(pack_option(item, Path() if here else folder))
            except SapsimError as error:
                raise SapsimError(f"{place}: {error}") from None
    return list(dict.fromkeys(found))


def _path(value: object, folder: Path, place: str) -> str | None:
    """It is sought beside the config that names it, then in the working folder."""
    if isinstance(value, dict | list):
        raise SapsimError(f"{place}: expected the path of one file or folder, but found {value!r}")
    if value is None or not (name := expanduser(str(value).strip())):
        return None
    return str(Path(folder if exists(folder / name) else "", name).absolute())


def _league(value: object, folder: Path, place: str) -> League:
    settings = fields(value, League.__struct_fields__, place, "key")
    if re.fullmatch(r"\d+\.000", runs := str(settings.get("runs"))):
        raise SapsimError(f"{place}.runs: write {runs} as a whole number, with no point in it")
    if "seed" in settings:
        settings["seed"] = _items(settings["seed"], f"{place}.seed", "number")
    if (start := word(settings.get("start") or SHIPPED_START)) not in (SHIPPED_START, SCRATCH):
        start = _path(settings["start"], folder, f"{place}.start") or ""
        if not isfile(Path(start, "field.parquet")):
            raise SapsimError(
                f"{place}.start: give {SHIPPED_START}, {SCRATCH}, or the folder of a league that "
                f"this version can go on from, not {settings['start']!r}"
            )
    settings["start"] = start
    settings["packs"] = named(settings.get("packs"), f"{place}.packs", word)
    settings["opponents"] = _path(settings.get("opponents"), folder, f"{place}.opponents")
    return convert(settings, League, place)


def _scoped(value: object, folder: Path, place: str) -> dict[str, dict[str, Any]]:
    """Entries by name, each of which may be for only some patches and packs."""
    entries = {}
    for name, content in named(value, place, str.strip).items():
        entry = entries[name] = named(content, f"{place}.{name}", term)
        if "patch" in entry:
            entry["patch"] = _patches(entry["patch"], folder, f"{place}.{name}.patch")
        if "pack" in entry:
            entry["pack"] = _packs(entry["pack"], folder, f"{place}.{name}.pack")
    return entries


def _layer(content: object, folder: Path, source: str) -> dict[str, Any]:
    try:
        layer = fields(content, Config.__struct_fields__, source, "config key")
    except SapsimError as error:
        hint = " A setting of your own goes under `custom`." * ("unknown" in str(error))
        raise SapsimError(f"{error}{hint}") from None
    for key, value in layer.items():
        place = f"{source}: {key}"
        if key == "patch":
            layer[key] = _patches(value, folder, place)
        elif key == "pack":
            layer[key] = _packs(value, folder, place)
        elif key == "variants":
            layer[key] = {
                check_name(n, "variant"): v for n, v in _scoped(value, folder, place).items()
            }
        elif key == "sweeps":
            layer[key] = _scoped(value, folder, place)
            for name, sweep in layer[key].items():
                read_sweep(sweep, f"{place}.{name}")
        elif key == "league":
            layer[key] = _league(value, folder, place)
        elif key == "replays":
            layer[key] = _path(value, folder, place)
        elif key == "chunks":
            is_auto = word(value) == "auto"
            layer[key] = "auto" if is_auto else convert(value, Chunks, place)
        elif key == "custom":
            layer[key] = mapping(value, place)
        else:
            layer[key] = convert(value, Config.__annotations__[key], place)
    return layer


def read_config(files: Iterable[Path], overrides: Mapping[str, Any]) -> Config:
    """Each key has the value that it was given last.

    The files are read here, and not by Snakemake, which takes the patch `0.20` for the number 0.2
    and lets a key that is given twice pass.
    """
    standing = [p for p in (CONFIGS / "config.yaml", Path("config", "config.yaml")) if p.is_file()]
    merged = _layer({"patch": Config().patch}, Path(), "the defaults")  # which names `latest`
    for path in (*standing, *files):
        if not (content := read_yaml(path)) and path not in standing:
            raise SapsimError(f"{path} sets none of the keys {', '.join(Config.__struct_fields__)}")
        for key in (key for key in content if term(key) == "custom"):
            content[key] = read_yaml(path, decimals=True)[key]
        merged |= _layer(content, path.parent, str(path))
    return Config(**merged | _layer(dict(overrides), Path(), "command line"))
