"""CPU time and peak memory of one piece of work, with a cold word cache."""

import gc
import time
import tracemalloc
from collections.abc import Callable

from spacy_chant.marks.batch import clear_caches


def seconds(work: Callable[[], object]) -> float:
    clear_caches()
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def megabytes(work: Callable[[], object]) -> float:
    clear_caches()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
