from itertools import groupby

from sapsim.report.balance import write_answer
from sapsim.store.provenance import provenance_now
from sapsim.store.publishing import drop_other_work, publish
from sapsim.turn1.balance.records import SWEEPS, Swept, read_balance
from sapsim.workflow.files import in_results
from sapsim.workflow.job import run
from sapsim.workflow.pages import making
from sapsim.workflow.publishing import drop_leftovers
from sapsim.workflow.sweeps import PAGE, page_key


def main(*inputs: str) -> str:
    files = [path for path in in_results(inputs) if path.parts[1] == SWEEPS]
    record = provenance_now()
    balances = [read_balance(path) for path in files if path.name == Swept.figures]
    with making(PAGE, page_key(files)):
        rankings = write_answer(balances, PAGE.parent)
        for folder, paths in groupby(sorted(files), lambda path: path.parents[2]):
            publish(folder, record, made := {path.name: path for path in paths})
            drop_leftovers(folder)
            drop_other_work(folder, (path.parent for path in made.values()))
    answers = (f"{r.plain.balance.rules.name}: {r.answer()} {r.caveat()}" for r in rankings)
    return "\n".join(answers)


run(main)
