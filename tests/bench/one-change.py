#!/usr/bin/env python3
"""Changes one arithmetic instruction at a time in the code of real kernels, and counts what still passes.

    tests/bench/one-change.py [--llc llc-22] [--most 60] FILE.ll...

Each file is compiled for its own target. An instruction is changed in two ways: its operation is swapped for a
neighbour, where it has one, and its result is replaced by 42. Every change that passes is listed.
tests/bench/real-kernels.sh makes suitable files.
"""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

WAVEFUZZ = os.environ.get("WAVEFUZZ", str(Path(__file__).parents[2] / "build/wavefuzz"))
VERDICTS = ("caught", "other finding", "incomplete", "pass")

ARITHMETIC = re.compile(
    r"\t([sv])_(?:pk_|dual_)?(?:add|sub|mul|mad|mac|fma|min|max|med3|and|or|xor|xad|not|lshl|lshr|ashr|bfe|bfi|cvt|"
    r"rcp|rsq|sqrt|exp|log|ldexp|div|floor|ceil|trunc|rndne|fract|mfma)\w* ([sva])\[?(\d+)"
)
SWAPS = (
    (r"_add_", "_sub_"), (r"_sub(rev)?_", "_add_"), (r"_addc_", "_subb_"), (r"_mul_f", "_add_f"),
    (r"_mul_lo_u32", "_mul_hi_u32"), (r"s_mul_i32", "s_add_i32"), (r"_fmac_f32", "_mul_f32"),
    (r"v_fma_f32", "v_max3_f32"), (r"_min(3?)_", r"_max\1_"), (r"_max(3?)_", r"_min\1_"), (r"_and_b", "_or_b"),
    (r"_x?or_b", "_and_b"), (r"_lshl(rev)?_b", r"_lshr\1_b"), (r"_lshr(rev)?_b", r"_lshl\1_b"),
    (r"_ashr(rev)?_i", r"_lshl\1_b"), (r"_floor_", "_ceil_"), (r"v_add3_u32", "v_xad_u32"),
    (r"v_lshl_(add_u32|or_b32)", "v_add3_u32"),
)  # fmt: skip
# A swap that gives one of these has made up an instruction.
MADE_UP = re.compile(r"_(pk_sub_f|lshl_sub|sub_lshl|sub_f64|subb_co_ci)")


def changes_of(line: str) -> Iterator[str]:
    found = ARITHMETIC.match(line)
    if not found or "saveexec" in line or re.search(r"\bexec|@", line):
        return
    unit, file, number = found.groups()
    mnemonic = line.split()[0]
    swaps = (re.sub(old, new, mnemonic, count=1) for old, new in SWAPS)
    swapped = next((swap for swap in swaps if swap != mnemonic and not MADE_UP.search(swap)), None)
    if swapped:
        yield line.replace(mnemonic, swapped, 1)
    if file == unit:  # it still runs, as it may write a carry or further words
        yield f"{line}\n\t{unit}_mov_b32 {file}{number}, 42"


def check(source: Path, lines: list[str], backend: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".s") as code:
        code.write("\n".join(lines) + "\n")
        code.flush()
        command = [WAVEFUZZ, "check", str(source), "--asm", code.name, "--backend", backend, "--no-known", "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 1:
        kinds = {finding["kind"] for finding in json.loads(done.stdout)["findings"]}
        return "caught" if "miscompile" in kinds else "other finding"
    if done.returncode not in (0, 3):
        raise SystemExit(f"{source}: {done.stderr}")
    return "incomplete" if done.returncode else "pass"


def compile_file(source: Path, llc: str) -> list[str]:
    run_line = re.search(r"RUN: llc (.*?) *<", source.read_text())
    flags = run_line[1].split() if run_line else []
    return subprocess.run([llc, *flags, str(source), "-o", "-"], capture_output=True, text=True, check=True).stdout.splitlines()


def measure(source: Path, llc: str, most: int) -> tuple[str, Counter[str]]:
    lines = compile_file(source, llc)
    backend = llc.replace("llc", "llvm")
    changes = [(index, change) for index, line in enumerate(lines) for change in changes_of(line)]
    counts: Counter[str] = Counter()
    for index, change in sorted(random.Random(1).sample(changes, min(most, len(changes)))):
        verdict = check(source, [*lines[:index], change, *lines[index + 1 :]], backend)
        counts[verdict] += 1
        if verdict == "pass":
            print(f"    passes: {source.name}, line {index + 1} of its code: {' '.join(change.split())}")
    return check(source, lines, backend), counts


def print_row(name: str, counts: Counter[str]) -> None:
    shares = ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS)
    print(f"{name}: {counts.total()} changes: {shares} ({100 * counts['pass'] / max(counts.total(), 1):.1f}%)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--llc", default="llc-22")
    parser.add_argument("--most", type=int, default=60, help="changes for each file, drawn from all that there are")
    parser.add_argument("files", nargs="+", type=Path)
    options = parser.parse_args()
    total: Counter[str] = Counter()
    of_passing: Counter[str] = Counter()
    for source in options.files:
        unchanged, counts = measure(source, options.llc, options.most)
        print_row(f"{source.name} ({unchanged})", counts)
        total += counts
        if unchanged == "pass":
            of_passing += counts
    print_row("files that pass unchanged", of_passing)
    print_row("all files", total)


if __name__ == "__main__":
    main()
