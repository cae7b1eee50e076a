"""A tree keeps every league that it has trained. Choose the one in use, list them, delete one."""

import shutil
from pathlib import Path

from msgspec.structs import replace

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.league.stored import KEPT, RESULT_FILES, LeagueFiles
from sapsim.store.files import checksum
from sapsim.store.folder import WORK
from sapsim.store.provenance import PROVENANCE, Provenance, Source
from sapsim.store.publishing import publish


def kept_leagues(used: LeagueFiles) -> list[LeagueFiles]:
    """Oldest first. The one in use stands for itself if kept/ has no copy of it."""
    folders = (path.parent for path in used.folder.glob(f"{KEPT}/*/{PROVENANCE}"))
    found = {each.name: each for each in (used, *map(LeagueFiles, folders)) if each.name}
    return sorted(found.values(), key=lambda each: (finished(each), each.name))


def finished(league: LeagueFiles) -> str:
    assert league.record and league.record.training
    return league.record.training.finished


def describe(league: LeagueFiles) -> str:
    settings = league.read_summary().settings
    return f"{league.name} (generations: {settings.generations}, runs: {settings.runs:,})"


def work_of(league: LeagueFiles, used: LeagueFiles) -> Path | None:
    """The folder of its generations, which leagues that differ only in their number share."""
    assert league.record and league.record.training
    names = {path.name: path for path in used.folder.glob(f"{WORK}/*")}
    return names.get(league.record.training.work)


def _is_whole(path: Path, record: Provenance) -> bool:
    return path.exists() and record.checksums.get(path.name) in (None, checksum(path))


def _keep(used: LeagueFiles) -> None:
    """Give kept/ all of the league in use that it lacks, or has only in a damaged form.

    That league may have come without kept/, or from a version that had none.
    """
    if not (record := used.record):
        return
    copy = used.folder / KEPT / used.name
    files = list(map(used.find, RESULT_FILES))
    if (copy / PROVENANCE).exists():
        for path in files:
            if _is_whole(path, record) and not _is_whole(copy / path.name, record):
                store.write_bytes(copy / path.name, store.read_bytes(path))
        return
    for path in filter(Path.exists, [*files, used.report]):
        store.write_bytes(copy / path.name, store.read_bytes(path))
    sums = LeagueFiles(copy).checksums()
    store.write_json(copy / PROVENANCE, replace(record, files={}, copied=[], checksums=sums))


def use(name: str, used: LeagueFiles, source: Source | None = None) -> None:
    """Put a kept league in the place of the one in use, which stays among the kept."""
    _keep(used)
    kept = LeagueFiles(used.folder / KEPT / name)
    assert kept.record
    lacking = () if kept.has_network else (LeagueFiles.field, LeagueFiles.all_rules)
    files = {file: kept.folder / file for file in RESULT_FILES if file not in lacking}
    for path in filter(Path.exists, files.values()):
        if not _is_whole(path, kept.record):
            raise store.damaged(path)
    record = replace(kept.record, source=source or kept.record.source)
    publish(used.folder, record, files, RESULT_FILES)


def unfinished_work(used: LeagueFiles) -> list[Path]:
    owned = {work_of(league, used) for league in kept_leagues(used)}
    return sorted(set(used.folder.glob(f"{WORK}/*")) - owned)


def freed_by(names: set[str], used: LeagueFiles) -> list[Path]:
    """All that goes when the leagues, and the unfinished work, with these names are deleted."""
    leagues = kept_leagues(used)
    going = [league for league in leagues if league.name in names]
    staying = {work_of(league, used) for league in leagues if league not in going}
    paths = [used.folder / KEPT / league.name for league in going]
    paths += sorted(filter(None, {work_of(league, used) for league in going} - staying))
    paths += [path for path in unfinished_work(used) if path.name in names]
    if used.name in names:
        paths[:0] = [used.provenance, *(used.folder / name for name in RESULT_FILES), used.report]
    return list(filter(Path.exists, paths))


def size_of(path: Path) -> int:
    return sum(each.stat().st_size for each in (path, *path.rglob("*")) if each.is_file())


def delete(path: Path) -> None:
    try:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    except OSError as error:
        raise SapsimError(f"cannot delete {path}: {error.strerror}") from None
