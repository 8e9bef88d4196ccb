"""Figures that several benchmarks report."""

from collections.abc import Sequence

import numpy as np
import psutil


def spread(milliseconds: Sequence[float], percentile: int) -> dict[str, float]:
    figures = np.percentile(milliseconds, (50, percentile, 100)).round(2).tolist()
    return dict(zip(("median_ms", f"p{percentile}_ms", "max_ms"), figures, strict=True))


class Processes:
    """A process, by default this one, together with all that it has started."""

    def __init__(self, pid: int | None = None) -> None:
        root = psutil.Process(pid)
        self._all = [root, *root.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._all)

    def holdings(self) -> dict[str, int]:
        """Resident memory counts the libraries once for each process, so the true total is somewhat less."""
        return {
            "processes": len(self._all),
            "resident_mb": round(sum(process.memory_info().rss for process in self._all) / 1e6),
            "open_files": sum(len(process.open_files()) + len(process.net_connections()) for process in self._all),
        }
