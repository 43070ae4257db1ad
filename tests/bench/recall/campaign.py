"""One blind campaign, watched from outside.

A campaign replaces a finding when it meets a smaller example, so each version is copied as it appears, with the
time. The copies are what is matched against the bugs.
"""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from bugs import BadInput

POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Clock:
    wall: float = 0
    cpu: float = 0


@dataclass(frozen=True)
class Sighting:
    path: Path  # the copy of a reduced finding's folder
    when: Clock


def write_json(path: Path, value: object) -> None:
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(value, indent=1))
    draft.replace(path)


def tree_cpu(pid: int) -> float:
    """The CPU seconds of a process and its descendants, those that have ended included."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(tree_cpu(int(child)) for child in children)


class Campaign:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record = self.folder / "recall.json"
        (self.folder / "seen").mkdir(parents=True, exist_ok=True)
        state = json.loads(self.record.read_text()) if self.record.exists() else {"used": {}, "seen": {}}
        self.used = Clock(**state["used"])
        self.seen = {name: Clock(**when) for name, when in state["seen"].items()}

    def sightings(self) -> list[Sighting]:
        """The earliest first."""
        return [Sighting(self.folder / "seen" / name, when) for name, when in self.seen.items()]

    def reached(self, limit: Clock) -> bool:
        return self.used.wall >= limit.wall or self.used.cpu >= limit.cpu

    def run(self, wavefuzz: str, options: list[str], limit: Clock, done: Callable[[], bool]) -> None:
        """Starts or resumes it, until `done` or the limit."""
        log = self.folder / "run.log"
        command = [wavefuzz, "run", *options, "--no-seeds", "--no-known", "--out", str(self.folder / "campaign")]
        before, started = self.used, time.monotonic()
        with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
            try:
                while process.poll() is None and not self.reached(limit):
                    time.sleep(POLL_SECONDS)
                    self.used = Clock(before.wall + time.monotonic() - started,
                                      max(self.used.cpu, before.cpu + tree_cpu(process.pid)))
                    if self.collect() and done():
                        return
                if process.returncode is not None:
                    raise BadInput(f"the campaign {self.folder.name} ended: {log.read_text().strip()[-300:]}")
            finally:
                process.send_signal(signal.SIGINT)

    def collect(self) -> bool:
        """Copies the findings that are new or changed; true if there are any."""
        count = len(self.seen)
        for finding in sorted((self.folder / "campaign" / "findings").glob("[!.]*")):
            try:
                name = f"{finding.name[:8]}-{hashlib.sha1((finding / 'case.ll').read_bytes()).hexdigest()[:4]}"
                if name not in self.seen:
                    shutil.copytree(finding, self.folder / "seen" / name, dirs_exist_ok=True)
                    self.seen[name] = self.used
            except OSError:
                continue  # it is being replaced
        write_json(self.record, {"used": asdict(self.used),
                                 "seen": {name: asdict(when) for name, when in self.seen.items()}})
        return len(self.seen) > count
