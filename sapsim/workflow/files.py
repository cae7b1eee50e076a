"""Where the workflow's own files are: inside the package once installed, else in the checkout."""

from collections.abc import Iterable
from pathlib import Path

from sapsim.sources import PACKAGE

_SHIPPED = PACKAGE / "workflow" / "shipped"
HOME = _SHIPPED if _SHIPPED.is_dir() else PACKAGE.parent

SNAKEFILE = HOME / "Snakefile"
CONFIGS = HOME / "config"
SCRIPTS = HOME / "workflow" / "scripts"
PROFILES = HOME / "workflow" / "profiles"

# These are relative to the working folder.
RESULTS = Path("results")
CUSTOM = Path("custom")  # the user's own rule files
STATE = Path(".snakemake", "sapsim")

# `sapsim run` gives Snakemake one merged config, and names the user's own files in this variable.
CONFIG_FILES_VARIABLE = "SAPSIM_CONFIG_FILES"


def in_results(inputs: Iterable[str]) -> list[Path]:
    """A publishing job's inputs, without the empty file that only tells Snakemake to run it."""
    return [path for path in map(Path, inputs) if path.is_relative_to(RESULTS)]
