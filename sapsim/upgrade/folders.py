"""The provenance that a tree, a league or a swept rule set of format 1 would have today."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from sapsim.sources import digest
from sapsim.store.files import read_bytes, read_json
from sapsim.store.formats import FORMAT
from sapsim.store.provenance import PROVENANCE, Provenance, Training

# The stages' own files. Format 2 has them under work/, or has no use for them.
_INTERMEDIATES = (
    *("shops/*.zst", "battles/*.zst", "battles/totals.json", "strategy/*.zst", "jobs/*.json"),
    *(".next/**/*", "figures-*.zst", "graph-*.zst"),
)


def _time(path: Path) -> float:
    return path.stat().st_mtime


def _league(folder: Path) -> Provenance:
    """It had no provenance, and its generations were in the one folder of work/ that had ended."""
    summary = folder / "summary.json"
    settings = read_json(summary, dict[str, Any])["settings"]
    ended = folder.glob(f"work/*/trials-{settings['generations']}.parquet")
    works = [path.parent.name for path in ended if re.fullmatch("[0-9a-f]+", path.parent.name)]
    name = f"seed-{settings['seed']}-{digest(read_bytes(summary))[:8]}"
    finished = datetime.fromtimestamp(_time(summary), UTC).isoformat(timespec="seconds")
    training = Training(name, works[0] if len(works) == 1 else "", finished)
    return Provenance(versions={"sapsim": "0.1.0"}, training=training, upgraded_from=1)


def upgrade(folder: Path) -> Provenance | None:
    if (folder / PROVENANCE).exists():  # a tree, with each file in its usual place
        return replace(read_json(folder / PROVENANCE, Provenance), format=FORMAT, upgraded_from=1)
    if (folder / "agent.zst").exists() and (folder / "summary.json").exists():
        return _league(folder)
    if figures := sorted(folder.glob("figures-*.zst"), key=_time):  # the newest counted
        return Provenance(files={"figures.zst": figures[-1].name}, upgraded_from=1)
    return None


def leftovers(folder: Path) -> Iterator[Path]:
    """What is of no use once format 2 is published. A folder comes after all that it held."""
    files = {path for pattern in _INTERMEDIATES for path in folder.glob(pattern)}
    yield from sorted(files | {path.parent for path in files} - {folder}, reverse=True)
