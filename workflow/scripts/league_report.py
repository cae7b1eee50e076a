from pathlib import Path

from sapsim.workflow.job import run
from sapsim.workflow.league_pages import write_own_page


def main(page: str) -> str:
    write_own_page(Path(page).parent)
    return f"wrote {page}"


run(main)
