from sapsim.turn1.strategy.versus import cross_play
from sapsim.workflow.job import run
from sapsim.workflow.pages import CROSS_PLAY, making, rivals_on_disk


def main() -> str:
    with making(CROSS_PLAY):
        cross_play(trees := rivals_on_disk(), CROSS_PLAY)
    return f"fought the best play of {len(trees)} trees, and wrote {CROSS_PLAY}"


run(main)
