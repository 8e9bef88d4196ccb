"""Figures that several benchmarks report."""

import time
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import psutil

from ddz.referee.view import View


def spread(milliseconds: Sequence[float], percentile: int) -> dict[str, float]:
    figures = np.percentile(milliseconds, (50, percentile, 100)).round(2).tolist()
    return dict(zip(("median_ms", f"p{percentile}_ms", "max_ms"), figures, strict=True))


def timed(action: Callable[[View], object], views: Iterable[View]) -> dict[str, float]:
    milliseconds = []
    for view in views:
        started = time.perf_counter()
        action(view)
        milliseconds.append(1000 * (time.perf_counter() - started))
    return spread(milliseconds, 95)


class Processes:
    """A process, by default this one, together with all that it has started."""

    def __init__(self, pid: int | None = None) -> None:
        root = psutil.Process(pid)
        self._all = [root, *root.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._all)

    def holdings(self) -> dict[str, int]:
        """`megabytes` counts the libraries that they share once, where the system tells that. The sum does not."""
        usages = [process.memory_info() for process in self._all]
        resident, shared = sum(usage.rss for usage in usages), [getattr(usage, "shared", 0) for usage in usages]
        return {
            "processes": len(self._all),
            "megabytes": round((resident - sum(shared) + max(shared)) / 1e6),
            "sum_of_resident_megabytes": round(resident / 1e6),
            "open_files": sum(len(process.open_files()) + len(process.net_connections()) for process in self._all),
        }
