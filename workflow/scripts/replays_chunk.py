from pathlib import Path

from sapsim.errors import SapsimError
from sapsim.replays.folder import content_digest
from sapsim.replays.tables import check_chunk
from sapsim.workflow.job import run
from sapsim.workflow.replays import find_chunks


def main(output: str, source: str, number: str, content: str) -> str:
    files = dict(enumerate(find_chunks(source))).get(int(number), [])
    if content_digest(files) != content:
        raise SapsimError("the folder of replays has changed since this run began. Run it again.")
    return f"fought {check_chunk(files, Path(output).parent):,} battles of {len(files):,} files"


run(main)
