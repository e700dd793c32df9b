"""Programs that run side by side, each with a log, and that all end together."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

POLL_SECONDS = 0.1


class Job:
    def __init__(self, log: Path, command: Sequence[object]) -> None:
        self.log = log
        with log.open("ab") as file:
            self.start = file.tell()
            words = [str(word) for word in command]
            self.process = subprocess.Popen(words, stdout=file, stderr=subprocess.STDOUT)

    def output(self) -> str:
        return self.log.read_bytes()[self.start :].decode(errors="replace")

    def is_done(self) -> bool:
        return self.process.poll() == 0


class Jobs:
    """`tick` is called all the while that it waits."""

    def __init__(self, logs: Path, tick: Callable[[], None]) -> None:
        self.logs, self.tick = logs, tick
        self.jobs: list[Job] = []
        logs.mkdir(parents=True, exist_ok=True)

    def start(self, name: str, *command: object) -> Job:
        self.jobs.append(Job(self.logs / f"{name}.log", command))
        return self.jobs[-1]

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        """Fails as soon as any job does, with the end of its output."""
        while not is_ready():
            for job in self.jobs:
                if status := job.process.poll():
                    end = job.output()[-4000:]
                    raise ValueError(f"{job.log.stem} failed with status {status}:\n{end}")
            self.tick()
            time.sleep(POLL_SECONDS)

    def wait_for(self, jobs: Sequence[Job]) -> None:
        self.wait_until(lambda: all(job.is_done() for job in jobs))

    def stop(self) -> None:
        for job in reversed(self.jobs):
            job.process.kill()
            job.process.wait()
        self.jobs.clear()
