from sapsim.evaluate import kernel
from sapsim.kernel_cache import cache_folder
from sapsim.workflow.job import run


def main() -> str:
    kernel.load()
    return f"the battle kernel is ready in {cache_folder()}"


run(main)
