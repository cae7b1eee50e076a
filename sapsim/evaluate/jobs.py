"""The one entry point of compiled code: a job names an evaluator, and where its memory lies."""

from sapsim.compiler.records import Long, Record, record, record_at
from sapsim.evaluate import pairings
from sapsim.evaluate.enumerated import Enumeration
from sapsim.evaluate.factored import batches
from sapsim.evaluate.factored.memory import Memory

WHOLE_BOARD, FACTOR = range(2)


@record
class Job(Record):
    evaluator: Long
    memory: Long  # the address of a `Memory` to FACTOR, and otherwise of an `Enumeration`
    first: Long  # the address of some sides' words to FACTOR, and otherwise of some pairings
    rows: Long  # how many
    second: Long  # these three are to FACTOR
    columns: Long
    values: Long  # the address at which it leaves its matrix
    work: Long  # these two are as in `pairings.fight`
    samples: Long


def run(place: int) -> None:
    job = record_at(Job, place)
    if job.evaluator == WHOLE_BOARD:
        plain = record_at(Enumeration, job.memory)
        pairings.fight_each(plain, job.first, job.rows, job.work, job.samples)
    else:
        memory = record_at(Memory, job.memory)
        job.values = batches.fight(memory, job.first, job.rows, job.second, job.columns)
