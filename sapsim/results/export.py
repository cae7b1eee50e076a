"""Write frames as Parquet files, each whole or not at all."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from sapsim.errors import SapsimError

_ROW_GROUP = 1 << 16


def write_parquet(path: Path, parts: Iterable[pl.DataFrame]) -> None:
    """One file from parts that need not fit in memory together.

    polars cannot append to a file, so each part is written by itself, and it then joins the files.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent.absolute()) as folder:
            files = []
            for number, part in enumerate(parts):
                files.append(Path(folder, f"{number}.part"))
                part.write_parquet(files[-1], compression="lz4", row_group_size=_ROW_GROUP)
            whole = Path(folder, "whole")
            joined = pl.scan_parquet(files, glob=False, hive_partitioning=False)
            joined.sink_parquet(whole, row_group_size=_ROW_GROUP, sync_on_close="data")
            whole.replace(path)
    except (OSError, pl.exceptions.PolarsError) as error:
        # polars puts the system's reason last, after its own words.
        reason = getattr(error, "strerror", None) or str(error).rpartition("error: ")[2]
        raise SapsimError(
            f"cannot write {path}: {reason}. Export to a folder that has room and that you may "
            "write to."
        ) from None
