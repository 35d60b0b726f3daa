"""Running a command, and measuring its time and its memory over all its processes."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Run(NamedTuple):
    seconds: float
    gigabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:,.0f} s, {self.gigabytes:.1f} GB"

    def job_seconds(self, job: str) -> float:
        return sum(map(float, re.findall(rf"Ran {job} \S+ in ([\d.]+) s", self.output)))


def timed(*command: object) -> Run:
    """Memory is the highest sum of resident sizes, sampled five times a second."""
    peak, started = 0, time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        process = psutil.Popen(list(map(str, command)), stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - started
        log.seek(0)
        run = Run(seconds, peak / 1e9, log.read())
    print(f"{run}: {' '.join(map(str, command))}\n{run.output[-1500:]}", file=sys.stderr, flush=True)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return run


def letterbook(*arguments: object) -> Run:
    return timed(sys.executable, "-m", "letterbook", *arguments)
