"""The frame of every script in workflow/scripts."""

import hashlib
import os
import sys
from collections.abc import Callable

import msgspec

from sapsim.errors import SapsimError
from sapsim.rules.model import Rules
from sapsim.store import Tree, damaged


def rules_digest(rules: Rules) -> str:
    return hashlib.sha256(msgspec.json.encode(rules)).hexdigest()[:16]


def checked_tree(folder: str, rules: str) -> Tree:
    """The tree, if its rules.json has the digest `rules`. That file has no checksum of its own."""
    tree = Tree(folder)
    if rules_digest(tree.read_rules()) != rules:
        raise damaged(tree.rules, "does not hold the rules that the config asks for")
    return tree


def run(stage: Callable[..., object]) -> None:
    """Call `stage` with the script's arguments, and end the process."""
    try:
        stage(*sys.argv[1:])
    except SapsimError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: this job ran out of memory. Run fewer jobs at once, or give it more.")
    sys.stdout.flush()
    sys.stderr.flush()
    # Every output is on disk by now. Taking numba or a search apart is a good part of a short job.
    os._exit(0)
