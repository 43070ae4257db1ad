#!/usr/bin/env python3
"""Runs `wavefuzz check` on each file, and counts the verdicts. Each that is no pass is listed with its reason.

    tests/bench/verdicts.py [--half 0|1] [--backend llvm-24] FILE...

The checksum of its name puts each file in one of two halves, so that one can be kept unseen.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

WAVEFUZZ = os.environ.get("WAVEFUZZ", str(Path(__file__).parents[2] / "build/wavefuzz"))


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def check(path: Path, backend: str) -> Any:
    command = [WAVEFUZZ, "check", str(path), "--backend", backend, "--no-known", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    files = json.loads(done.stdout or "{}").get("files")
    return files[0] if files else {"verdict": "error", "reason": done.stderr.strip()}


def reason_of(file: Any) -> str:
    unwitnessed = (file.get("witness") or {}).get("unwitnessed")
    reason = ", ".join(str(finding["title"]) for finding in file.get("findings", [])) or str(file["reason"])
    return f"{reason}: line {unwitnessed['line']}: {unwitnessed['reason']}" if unwitnessed else reason


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--half", type=int, choices=(0, 1))
    parser.add_argument("--backend", default="llvm-24")
    args = parser.parse_args()
    verdicts: Counter[str] = Counter()
    seconds, shares = [], []
    for path in args.files:
        if args.half not in (None, zlib.crc32(path.name.encode()) % 2):
            continue
        start = cpu_seconds()
        file = check(path, args.backend)
        seconds.append(cpu_seconds() - start)
        verdicts[file["verdict"]] += 1
        if file["verdict"] != "pass":
            print(f"{path.name}: {file['verdict']} in {seconds[-1]:.1f} s: {reason_of(file)}", flush=True)
        elif file["witness"]:
            shares.append(file["witness"]["exercised"] / file["witness"]["instructions"])
    print(", ".join(f"{count} {verdict} ({count / len(seconds):.1%})" for verdict, count in verdicts.most_common()))
    print(f"CPU seconds: {sum(seconds):.0f} in all, {statistics.median(seconds):.1f} median, {max(seconds):.1f} most")
    if shares:
        print(f"exercised by a pass: {statistics.mean(shares):.1%} mean, {min(shares):.1%} least")


if __name__ == "__main__":
    main()
