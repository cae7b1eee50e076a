"""A folder of results, whose provenance says where each of its files is."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Self, overload

from sapsim.rules.model import Rules
from sapsim.store.files import read_json
from sapsim.store.provenance import PROVENANCE, Provenance, Source, read_provenance

WORK = "work"  # the subfolder in which the workflow makes the files


class File:
    """On a `Folder` it gives the file's path, and on the class the file's usual place."""

    def __init__(self, place: str) -> None:
        self._place = place

    @overload
    def __get__(self, folder: None, owner: type) -> str: ...
    @overload
    def __get__(self, folder: "Folder", owner: type) -> Path: ...
    def __get__(self, folder: "Folder | None", owner: type) -> str | Path:
        return self._place if folder is None else folder.find(self._place)


def name_of(place: str) -> str:
    return PurePosixPath(place).name


class Folder:
    """A tree, a league, or a rule set of a sweep. It reads its provenance once, when asked."""

    rules = File("rules.json")
    target = ""  # of the workflow, that makes it in a subfolder; a league's record tells its own

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self._given: dict[str, Path] | None = None

    @classmethod
    def of(cls, files: Iterable[str | os.PathLike[str]]) -> Self:
        """As a job sees it: with these files, each in a folder of `work/`, and with no others."""
        paths = list(map(Path, files))
        folder = cls.__new__(cls)
        Folder.__init__(folder, paths[0].parents[2])
        folder._given = {path.name: path for path in paths}
        return folder

    @property
    def provenance(self) -> Path:
        return (self._given or {}).get(PROVENANCE, self.folder / PROVENANCE)

    @cached_property
    def record(self) -> Provenance | None:
        """The content of `provenance`. There is none until the results are finished."""
        return read_provenance(self.provenance.parent)

    @property
    def source(self) -> Source | None:
        return self.record.source if self.record else None

    def find(self, place: str) -> Path:
        """Where the file with this usual place is, or would be."""
        name = name_of(place)
        if self._given is not None:
            return self._given.get(name, self.folder / WORK / name)
        if (record := self.record) is None:
            return self.folder / place
        if record.copied is None:  # the usual places may still hold older results
            return self.folder / record.files.get(name, f"{WORK}/{name}")
        return self.folder / (place if name in record.copied else record.files.get(name, place))

    def read_rules(self) -> Rules:
        return read_json(self.rules, Rules)
