"""Whether the files that some stored rules came from still hold those rules."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.rules.model import Rules, without_notes
from sapsim.rules.patches import load_rules, patch_names
from sapsim.rules.reading import mapping, read_yaml, term
from sapsim.rules.whole_runs import cut_for_runs
from sapsim.store.files import read_json
from sapsim.store.folder import Folder
from sapsim.store.provenance import Source

ALL_RULES = "all-rules.json"  # of a league: those of every pet, with which its advice plays
_LOCAL_CONFIG = Path("config", "config.yaml")


class Definition(NamedTuple):
    """A rule set as some files have it now."""

    patch: str
    changes: dict[str, Any]
    config: Path | None = None  # that has the changes
    is_guess: bool = False  # the config only lies nearby, and the run did not read it

    def load(self, stored: Rules, whole: bool = False, other_pack: object = None) -> Rules:
        pack, is_other = other_pack or stored.pack_option, bool(other_pack)
        return load_rules(self.patch, pack, stored.variant, self.changes, whole, is_other)


def _is_league(made: Folder) -> bool:
    return made.record is not None and bool(made.record.training)


def _target(made: Folder) -> str:
    return "league" if _is_league(made) else made.target


def _patch(name: str, source: Source, homes: list[Path]) -> str | None:
    if name in patch_names():
        return name
    files = (source.patch, f"{name}.yaml", f"{name}.yml", f"config/{name}.yaml")
    paths = (home / file for file in files for home in homes)
    return next((os.path.relpath(path) for path in paths if path.is_file()), None)


def _changes_in(config: Path, variant: str) -> list[dict[str, Any]]:
    sections = {term(key): value for key, value in read_yaml(config).items()}
    variants = mapping(sections.get("variants"), place := f"{config}: variants").items()
    found = (mapping(each, f"{place}.{name}") for name, each in variants if name.strip() == variant)
    return [{k: v for k, v in each.items() if term(k) not in ("patch", "pack")} for each in found]


def _in_configs(patch: str, variant: str, configs: list[Path]) -> Iterator[Definition]:
    for path in configs:
        with suppress(SapsimError):  # the file is gone, or is no config
            yield from (Definition(patch, changes, path) for changes in _changes_in(path, variant))


def _homes(made: Folder) -> list[Path]:
    results = Path(os.path.abspath(made.folder)).parents[bool(_target(made))]
    return list(dict.fromkeys([results.parent, Path.cwd()]))


def _own_configs(made: Folder) -> list[Path]:
    """Those that its run read, where they still are. One that was read later comes first."""
    configs = made.source.configs if made.source else []
    paths = (home / config for config in reversed(configs) for home in _homes(made))
    return [path for path in paths if path.is_file()]


def config_fault(made: Folder, variant: str | None) -> str | None:
    """Why the config that defined a variant cannot be read now. It may hide an edit."""
    try:
        any(_changes_in(path, variant) for path in _own_configs(made) if variant)
    except SapsimError as error:
        return f"the config of the variant {variant} cannot be read: {error}"
    return None


def definitions(made: Folder, patch_file: str | None = None) -> list[Definition]:
    """As the run's own config has it now, or else as any config nearby has, or else as recorded.

    There is none if the patch, or the variant, cannot be found.
    """
    stored = made.read_rules()
    source = made.source or Source(stored.patch)
    homes = _homes(made)
    if not (patch := patch_file or _patch(stored.patch, source, homes)):
        return []
    if not stored.variant:
        return [Definition(patch, {})]
    if found := list(_in_configs(patch, stored.variant, _own_configs(made))):
        return found[:1]
    if made.record and made.record.source and source.changes and not source.configs:
        return [Definition(patch, source.changes)]  # from the command line
    folders = [folder for home in homes for folder in (home / _LOCAL_CONFIG.parent, home)]
    nearby = [path for folder in folders for path in sorted(folder.glob("*.y*ml"))]
    guesses = [each._replace(is_guess=True) for each in _in_configs(patch, stored.variant, nearby)]
    return guesses or [Definition(patch, source.changes)] * bool(source.changes)


def gives_stored_rules(definition: Definition, made: Folder) -> bool:
    has_all = _is_league(made) and (made.folder / ALL_RULES).exists()
    stored = read_json(made.folder / ALL_RULES, Rules) if has_all else made.read_rules()
    try:
        current = definition.load(stored, whole=_is_league(made))
        if has_all:
            current = current if stored.packs else replace(current, packs={})
        elif _is_league(made):
            current = cut_for_runs(current)
    except SapsimError:  # the files gave these rules once, so they have changed
        return False
    return without_notes(current) == without_notes(stored)


def remake_command(
    patch: str, pack: str, variant: str | None, config: Path | None = None, target: str = ""
) -> str:
    words = ["sapsim", "run", target, "--patch", patch, "--pack", pack]
    command = shlex.join(filter(None, words))
    if config:
        return f"{command} --configfile {shlex.quote(os.path.relpath(config))}"
    defined = variant or "the sweep" * (target == "balance")
    return f"{command} --configfile <the config that defines {defined}>" if defined else command


def outdated(made: Folder, patch_file: str | None = None) -> str | None:
    """A sentence with the remedy, if the current rules can be found and differ from the stored."""
    stored = made.read_rules()
    if fault := config_fault(made, stored.variant):
        return f"{made.folder} may be outdated, since {fault}"
    found = definitions(made, patch_file)
    if not found or any(gives_stored_rules(each, made) for each in found):
        return None
    patch, _, config, _ = found[0]
    now = f"patch {patch}" + (f" and the variant {stored.variant}" if stored.variant else "")
    problem = f"{made.folder} was made from other rules than the current ones of {now}."
    try:
        found[0].load(stored, whole=_is_league(made))
    except SapsimError as error:
        return f"{problem} Those are refused, so mend them or delete the folder: {error}"
    if _is_league(made) and not stored.variant:  # its settings are in the config too
        config = next(iter(_own_configs(made)), None)
    command = remake_command(patch, stored.pack_option, stored.variant, config, _target(made))
    return f"{problem} Make it again with: {command}"


def warn(message: str | None) -> None:
    if message:
        print(f"Warning: {message}", file=sys.stderr)
