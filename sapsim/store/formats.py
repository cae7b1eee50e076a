"""The version of the results format, and the refusal of a newer one."""

from pathlib import Path

from sapsim.errors import SapsimError
from sapsim.store.files import damaged

FORMAT = 2


def check_format(version: object, path: Path) -> None:
    if not isinstance(version, int):
        raise damaged(path)
    if version > FORMAT:
        raise SapsimError(
            f"{path} is in results format {version}, but this sapsim reads formats up to {FORMAT}. "
            "Upgrade sapsim to open it."
        )
