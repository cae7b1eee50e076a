from sapsim.battle import kernel
from sapsim.workflow.job import run

run(kernel.load)
