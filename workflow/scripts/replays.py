from sapsim.store.folder import WORK
from sapsim.store.provenance import provenance_now
from sapsim.store.publishing import drop_other_work, publish
from sapsim.workflow.files import in_results
from sapsim.workflow.job import run
from sapsim.workflow.replays import FOLDER, OPENINGS, folder_of, shops_in


def main(wanted: str, *inputs: str) -> str:
    files, work = {path.name: path for path in in_results(inputs)}, FOLDER / WORK
    publish(FOLDER, provenance_now(), files, shown=files)
    shops = shops_in(files["teams.parquet"].with_name(OPENINGS))
    kept = (*(work / name for name in wanted.split()), *(folder_of("shop", key) for key in shops))
    drop_other_work(FOLDER, (*kept, *(path.parent for path in files.values())))
    return f"put the results in {FOLDER}"


run(main)
