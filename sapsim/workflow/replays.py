"""The folders in which the tables and the page of the target `replays` are made."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sapsim import store
from sapsim.errors import SapsimError
from sapsim.replays.folder import chunks_of, content_digest, find_replays
from sapsim.replays.openings import Opening, unnamed_digest
from sapsim.rules.patches import BUILT_IN
from sapsim.sources import digest
from sapsim.store.folder import WORK, Folder
from sapsim.workflow.digests import code_digest
from sapsim.workflow.files import RESULTS
from sapsim.workflow.publishing import check_contents, is_published

FOLDER = RESULTS / "replays"
PAGE = FOLDER / "report.html"
OPENINGS = "openings.json"

# The published files, by the stage that makes them.
SHOWN = {
    "gather": (
        "battles.parquet",
        "teams.parquet",
        "files.parquet",
        "skipped.parquet",
        "turns.parquet",
        "offers.parquet",
    ),
    "scores": ("pets.parquet", "packs.parquet"),
    "report": ("surprises.parquet", PAGE.name),
}


class Chunk(NamedTuple):
    number: int
    content: str  # a digest of its files


def folder_of(stage: str, key: str) -> Path:
    return FOLDER / WORK / f"{stage}-{key}"


def find_chunks(source: str) -> list[list[Path]]:
    """The folder may hold `results/`, whose files are no replays."""
    return chunks_of(find_replays(Path(source), without=RESULTS))


def shops_in(openings: Path) -> dict[str, Opening]:
    """By key. No replay bears on a key, so new files find the shops made."""
    listed, code = store.read_json(openings, list[Opening]), code_digest("replays_shop")
    return {digest(code, unnamed_digest(each.rules), str(each.solved)): each for each in listed}


def refuse_as_opponents(path: str | None) -> None:
    """For a run that makes these tables, whose league would be named after the earlier ones."""
    if path and Path(path).resolve().parent == FOLDER.resolve():
        raise SapsimError(f"league: this run makes {path} anew. Run `replays` alone first.")


class ReplayWork:
    """Nothing is read until a target needs it."""

    def __init__(self, source: str | None) -> None:
        self.source = source

    @cached_property
    def chunks(self) -> dict[str, Chunk]:
        """By key. Any file can be of any patch, so a key covers all of the rule data."""
        if self.source is None:
            raise SapsimError(
                "the target `replays` needs a folder of replays. Put `replays: FOLDER` in the "
                "config, or give snakemake `--config replays=FOLDER`, or give `sapsim run` "
                "`--replays FOLDER`."
            )
        files = sorted(BUILT_IN.rglob("[!.#]*.yaml"))
        rules = digest(*(path.name for path in files), *map(Path.read_bytes, files))
        contents = map(content_digest, find_chunks(self.source))
        return {
            digest(code_digest("replays_chunk"), rules, content): Chunk(number, content)
            for number, content in enumerate(contents)
        }

    def key(self, stage: str) -> str:
        before: dict[str, Callable[[], Iterable[str]]] = {
            "gather": lambda: self.chunks,
            "scores": lambda: [self.key("gather")],
            "first_turn": lambda: [self.key("gather"), code_digest("replays_shop")],
            "report": lambda: [self.key("scores"), self.key("first_turn")],
        }
        return digest(code_digest(f"replays_{stage}"), *before[stage]())

    def file(self, stage: str, name: str) -> Path:
        return folder_of(stage, self.key(stage)) / name

    def files(self, *stages: str) -> list[Path]:
        return [self.file(stage, name) for stage in stages for name in SHOWN[stage]]

    def chunk_files(self) -> list[Path]:
        return [folder_of("chunk", key) / "battles.parquet" for key in self.chunks]

    @cached_property
    def shops(self) -> dict[str, Opening]:
        """They are known only once the chunks are gathered."""
        return shops_in(self.file("gather", OPENINGS))

    def shop_files(self) -> list[Path]:
        return [folder_of("shop", key) / "found.parquet" for key in self.shops]

    def wanted(self) -> str:
        """The folders to keep beside the published ones and those of the shops."""
        files = (*self.chunk_files(), self.file("first_turn", "first_turn.json"))
        return " ".join(path.parent.name for path in files)

    def check_contents(self) -> None:
        check_contents(Folder(FOLDER), {path.parent for path in self.files(*SHOWN)})

    def is_published(self) -> bool:
        made = self.files(*SHOWN)
        return is_published(Folder(FOLDER), made, (path.name for path in made))
