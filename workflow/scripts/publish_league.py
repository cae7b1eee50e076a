import msgspec

from sapsim.league.kept import use
from sapsim.league.stored import LeagueFiles
from sapsim.store.provenance import Source
from sapsim.workflow.files import in_results
from sapsim.workflow.job import run


def main(source: str, *inputs: str) -> str:
    kept = in_results(inputs)[0].parent
    use(kept.name, LeagueFiles(kept.parents[1]), msgspec.json.decode(source, type=Source))
    return f"put {kept.name} in {kept.parents[1]}"


run(main)
