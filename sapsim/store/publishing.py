"""Put finished files in the place of a folder's earlier ones, so that a reader never gets a mix."""

import shutil
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from sapsim.store.files import checksum, read_bytes, write_bytes, write_json
from sapsim.store.folder import WORK, name_of
from sapsim.store.provenance import PROVENANCE, Provenance
from sapsim.store.tables import digest_file


def _copy(source: Path, target: Path) -> None:
    """A table with the same values is left as it is, since its user may have sorted it."""
    if digest_file(source).exists():
        digest = read_bytes(digest_file(source))
        if all(map(Path.exists, (target, digest_file(target)))):
            if read_bytes(digest_file(target)) == digest:
                return
        target.unlink(missing_ok=True)
        write_bytes(digest_file(target), digest)
    write_bytes(target, read_bytes(source))


def publish(
    folder: Path, record: Provenance, files: Mapping[str, Path], shown: Collection[str] = ()
) -> None:
    """Make `files`, which are in subfolders and go by their names, the folder's results.

    `shown` has the usual places that people use. Each gets a copy of its file, or is emptied if
    there is no such file. The first write sends readers to `files`, and the last to the copies, so
    they find whole results wherever this is stopped.
    """
    places = {name: path.relative_to(folder).as_posix() for name, path in files.items()}
    # A page differs each time that it is made.
    sums = {name: checksum(path) for name, path in files.items() if path.suffix != ".html"}
    record = replace(record, files=places, checksums=sums)
    write_json(folder / PROVENANCE, replace(record, copied=None))
    for place in shown:
        if name_of(place) in files:
            _copy(files[name_of(place)], folder / place)
        else:
            (folder / place).unlink(missing_ok=True)
            digest_file(folder / place).unlink(missing_ok=True)
    copied = [name for name in map(name_of, shown) if name in files]
    write_json(folder / PROVENANCE, replace(record, copied=copied))


def drop_other_work(folder: Path, wanted: Iterable[Path]) -> None:
    for other in {*(folder / WORK).iterdir()} - {*wanted}:
        shutil.rmtree(other, ignore_errors=True)  # NFS keeps a file that is still open
