"""Share battles among the cores. The kernel frees the GIL, so threads are enough."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sapsim.evaluate.compiled import WholeBoard
from sapsim.game.encoding import Codebook

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_all_cores(book: Codebook, work: Callable[[WholeBoard, T], R], items: Iterable[T]) -> list[R]:
    """`work` for each item, in their order. Each thread has a board of its own."""
    from sapsim.evaluate import kernel  # numba takes a while to import

    run, own = kernel.load(), threading.local()

    def on_own_board(item: T) -> R:
        if not hasattr(own, "board"):
            own.board = WholeBoard(book, run)
        return work(own.board, item)

    with ThreadPoolExecutor(cores()) as pool:  # on Ctrl-C, `map` cancels the queue
        return list(pool.map(on_own_board, items))
