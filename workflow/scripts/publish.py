from pathlib import Path

import msgspec

from sapsim.store.provenance import Source
from sapsim.workflow.files import in_results
from sapsim.workflow.job import run
from sapsim.workflow.publishing import publish_tree


def main(source: str, wanted: str, *inputs: str) -> str:
    files, folders = in_results(inputs), list(map(Path, wanted.split()))
    publish_tree(files, msgspec.json.decode(source, type=Source), folders)
    return f"put the results in {files[0].parents[2]}"


run(main)
