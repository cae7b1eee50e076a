from sapsim.compiler.kernel_cache import cache_folder
from sapsim.evaluate import kernel
from sapsim.workflow.job import run


def main() -> str:
    kernel.load()
    return f"the battle kernel is ready in {cache_folder()}"


run(main)
