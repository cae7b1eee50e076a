from sapsim.opening.strategy import kernel
from sapsim.workflow.job import run

run(kernel.load)
