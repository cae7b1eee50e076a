"""Whether the files that a tree's rules came from still hold those rules."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from sapsim.errors import SapsimError
from sapsim.rules.model import Rules
from sapsim.rules.patches import load_rules, patch_names
from sapsim.rules.reading import mapping, read_yaml, term
from sapsim.store.provenance import Source, read_source
from sapsim.store.tree import Tree

_LOCAL_CONFIG = Path("config", "config.yaml")
Definition = tuple[dict[str, Any], Path | None]  # a variant's changes, and the config with them


def _patch(name: str, source: Source, homes: list[Path]) -> str | None:
    if name in patch_names():
        return name
    files = (source.patch, f"{name}.yaml", f"{name}.yml", f"config/{name}.yaml")
    paths = (home / file for file in files for home in homes)
    return next((os.path.relpath(path) for path in paths if path.is_file()), None)


def _definitions(variant: str, configs: list[Path]) -> Iterator[Definition]:
    for path in configs:
        with suppress(SapsimError):  # the file is gone, or is no config
            sections = {term(key): value for key, value in read_yaml(path).items()}
            for name, content in mapping(sections.get("variants"), "").items():
                if name.strip() == variant:
                    fields = mapping(content, "").items()
                    yield {k: v for k, v in fields if term(k) not in ("patch", "pack")}, path


def _variant(name: str, source: Source, homes: list[Path]) -> list[Definition]:
    """The variant as the tree's own config has it now, or else as any config nearby has it."""
    own = [home / config for config in reversed(source.configs) for home in homes]
    if found := list(_definitions(name, own)):
        return found[:1]
    folders = [folder for home in homes for folder in (home / _LOCAL_CONFIG.parent, home)]
    nearby = [path for folder in folders for path in sorted(folder.glob("*.y*ml"))]
    recorded: list[Definition] = [(source.changes, None)] if source.changes else []
    return list(_definitions(name, nearby)) or recorded


def _gives(stored: Rules, patch: str, changes: dict[str, Any]) -> bool:
    try:
        current = load_rules(patch, stored.pack, stored.variant, changes)
    except SapsimError:  # the files gave these rules once, so they have changed
        return False
    return replace(current, sources=stored.sources) == stored


def remake_command(patch: str, pack: str, variant: str | None, config: Path | None = None) -> str:
    command = shlex.join(["sapsim", "run", "--patch", patch, "--pack", pack])
    if config:
        return f"{command} --configfile {shlex.quote(os.path.relpath(config))}"
    return f"{command} --configfile <the config that defines {variant}>" if variant else command


def outdated(tree: Tree, patch_file: str | None = None) -> str | None:
    """A sentence with the remedy, if the current rules can be found and differ from the tree's."""
    stored = tree.read_rules()
    source = read_source(tree) or Source(stored.patch)
    homes = list(dict.fromkeys([Path(os.path.abspath(tree.folder)).parent.parent, Path.cwd()]))
    patch = patch_file or _patch(stored.patch, source, homes)
    versions = _variant(stored.variant, source, homes) if stored.variant else [({}, None)]
    if not patch or not versions or any(_gives(stored, patch, changes) for changes, _ in versions):
        return None
    now = f"patch {patch}" + (f" and the variant {stored.variant}" if stored.variant else "")
    command = remake_command(patch, stored.pack, stored.variant, versions[0][1])
    return (
        f"{tree.folder} was made from other rules than the current ones of {now}. "
        f"Make it again with: {command}"
    )


def warn(message: str | None) -> None:
    if message:
        print(f"Warning: {message}", file=sys.stderr)
