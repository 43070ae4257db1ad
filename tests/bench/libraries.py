#!/usr/bin/env python3
"""Runs `wavefuzz verify` on a random sample of the code objects in unpacked ROCm libraries.

    tests/bench/libraries.py FOLDER --each 30 --seed 1

It prints how many objects were checked in full, and the errors by rule. With --keep, each object's JSON is saved.
"""

import argparse
import json
import os
import random
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

WAVEFUZZ = os.environ.get("WAVEFUZZ", str(Path(__file__).resolve().parents[2] / "build/wavefuzz"))


def sample(folder: Path, chip: str, count: int, seed: int) -> list[Path]:
    name = re.compile(rf"[-_]{chip}\b.*\.(co|hsaco)$")
    objects = sorted(path for path in folder.rglob("*") if name.search(path.name))
    return random.Random(seed).sample(objects, min(count, len(objects)))


def verify(path: Path) -> dict[str, Any]:
    run = subprocess.run([WAVEFUZZ, "verify", "--json", "--limit", "3", str(path)], capture_output=True, check=False)
    result: dict[str, Any] = json.loads(run.stdout)
    return result


def report(chip: str, results: list[dict[str, Any]]) -> None:
    errors: Counter[str] = Counter()
    objects: Counter[str] = Counter()
    for row in (row for result in results for row in result.get("summary", [])):
        errors[row["rule"]] += row["count"]
        objects[row["rule"]] += 1
    gaps = Counter(gap.split("incomplete: ")[-1] for result in results for gap in result.get("incomplete", []))
    whole = sum(result.get("incomplete") == [] for result in results)
    clean = sum(result.get("summary") == [] for result in results)
    instructions = sum(result.get("stats", {}).get("instructions", 0) for result in results)
    print(f"{chip}: {len(results)} objects, {instructions:,} instructions; {whole} checked in full, {clean} with no error")
    for rule, count in errors.most_common():
        print(f"  {count:9,} in {objects[rule]:3} objects  {rule}")
    for gap, count in gaps.most_common():
        print(f"  {'':9}    {count:3} objects  {gap}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--chips", default="gfx90a,gfx942,gfx1100,gfx1201")
    parser.add_argument("--each", type=int, default=30, help="objects for each chip")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the results")
    args = parser.parse_args()
    for chip in args.chips.split(","):
        paths = sample(args.folder, chip, args.each, args.seed)
        results = [verify(path) for path in paths]
        for path, result in zip(paths, results) if args.keep else []:
            args.keep.mkdir(parents=True, exist_ok=True)
            (args.keep / f"{path.name}.json").write_text(json.dumps(result))
        report(chip, results)


if __name__ == "__main__":
    main()
