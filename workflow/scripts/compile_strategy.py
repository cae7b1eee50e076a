from sapsim.kernel_cache import cache_folder
from sapsim.opening.strategy import kernel
from sapsim.workflow.job import run


def main() -> str:
    kernel.load()
    return f"the solver's kernel is ready in {cache_folder()}"


run(main)
