#!/usr/bin/env python3
"""Runs piglit's OpenCL tests of float built-ins in the interpreter and the emulator, and compares each with piglit.

    tests/bench/piglit-maths.py [--mcpu gfx900] [--widths 1,4] [--only REGEX] BUILTIN_FOLDER BITCODE_FOLDER

BUILTIN_FOLDER is generated_tests/cl/builtin of Debian's piglit, and BITCODE_FOLDER is amdgcn/bitcode of its
rocm-device-libs. A test's work-items are the lanes of one wave. Every test that misses is listed, with its
worst value; --keep leaves the cases, for `wavefuzz exec --trace`.
"""

import argparse
import json
import math
import os
import re
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WAVEFUZZ = os.environ.get("WAVEFUZZ", str(Path(__file__).parents[2] / "build/wavefuzz"))
FOLDERS = ("math", "common", "relational")
# From best to worst. A test has the grade of its worst value.
# "meets": its bounds reach into piglit's range. "accepted": piglit lists a NaN, and then takes any number.
RIGHT = ("within", "meets", "accepted")
GRADES = (*RIGHT, "too wide", "open", "not run", "wrong")
VAGUE = 1 << 17  # floats between bounds that do not count as compared, as in docs/floats.md
SIGN = 1 << 31
ARGUMENT = re.compile(r"^arg_(in|out): (\d+) buffer (float|int)\[\d+\] (.*?)(?:tolerance (\d+).*)?$", re.M)


@dataclass
class Buffer:
    index: int
    is_output: bool
    is_float: bool
    words: list[int]
    tolerance: int

    @property
    def address(self) -> int:
        return (self.index + 1) << 16


@dataclass
class Test:
    kernel: str
    source: str
    lanes: int
    buffers: list[Buffer]

    @property
    def launches(self) -> list[str]:
        """Work-items would race for a local variable, so each then gets a group of its own."""
        if re.search(r"\blocal ", self.source):
            return [f"exec=0x1 group={item}" for item in range(self.lanes)]
        return [f"exec={(1 << self.lanes) - 1:#x}"]


def word_of(text: str, is_float: bool) -> int:
    return int.from_bytes(struct.pack("<f", float(text)), "little") if is_float else int(text) % (2 * SIGN)


def number_of(word: int, is_float: bool) -> float:
    return float(struct.unpack("<f" if is_float else "<i", word.to_bytes(4, "little"))[0])


def rank_of(word: int) -> int:
    return SIGN - 1 - word if word & SIGN else word


def read_tests(path: Path) -> Iterator[Test]:
    header, code = path.read_text().split("!*/")
    sources = {found[1]: found[0] for found in re.finditer(r"kernel void (\w+)\(.*?\n}", code, re.S)}
    for section in header.split("[test]")[1:]:
        fields = dict(re.findall(r"^(\w+): (\w+)", section, re.M))
        buffers = [
            Buffer(int(index), way == "out", kind == "float", [word_of(v, kind == "float") for v in values.split()],
                   int(tolerance or 0))
            for way, index, kind, values, tolerance in ARGUMENT.findall(section)
        ]  # fmt: skip
        yield Test(fields["kernel_name"], sources[fields["kernel_name"]], int(fields["global_size"]), buffers)


def compile_to_ir(tests: list[Test], args: argparse.Namespace) -> str:
    """All in one module, since loading the library costs more than a kernel does."""
    command = [args.clang, "-x", "cl", "-cl-std=CL1.2", "--target=amdgcn-amd-amdhsa", f"-mcpu={args.mcpu}", "-O2", "-w",
               "-Wno-incompatible-pointer-types", f"--rocm-device-lib-path={args.bitcode}",
               "-S", "-emit-llvm", "-o", "-", "-"]  # fmt: skip
    source = "\n".join(test.source for test in tests)
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


class Module:
    """IR from which one kernel can be cut out, with all that it refers to."""

    def __init__(self, text: str) -> None:
        definition = re.compile(r"^(?:define [^@]*(@[\w.]+)(?s:.*?)\n}|declare [^@]*(@[\w.]+).*|(@[\w.]+) =.*)\n", re.M)
        self.parts = {found[1] or found[2] or found[3]: found[0] for found in definition.finditer(text)}
        self.rest = re.sub(r"^(;.*)?\n", "", definition.sub("", text), flags=re.M)

    def cut(self, kernel: str) -> str:
        names = [f"@{kernel}"]
        for name in names:
            names += sorted(set(re.findall(r"@[\w.]+", self.parts[name])) - set(names))
        return self.rest + "".join(self.parts[name] for name in names)


def case_of(test: Test, module: Module, mcpu: str) -> str:
    lines = ["wavefuzz case 1", f"RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu={mcpu} -O2 %s -o -",
             f"entry: @{test.kernel}"]  # fmt: skip
    for launch in test.launches:
        lines.append(f"input: {launch} memory=1")
        for buffer in test.buffers:
            lines.append(f"  %{buffer.index} = {buffer.address:#x}")
            if not buffer.is_output:
                lines.append(f"  global[{buffer.address:#x}] = {', '.join(map(hex, buffer.words))}")
    return "".join(f"; {line}\n" for line in lines) + "\n" + module.cut(test.kernel)


def tolerated(buffer: Buffer, word: int) -> tuple[float, float]:
    """For piglit, a ULP is the step from the expected float away from zero."""
    value = number_of(word, buffer.is_float)
    if not math.isfinite(value):
        return value, value
    slack = buffer.tolerance * (abs(number_of(word + 1, True) - value) if buffer.is_float else 1)
    return value - slack, value + slack


def grade_value(buffer: Buffer, expected: int, store: dict[str, Any] | None) -> str:
    if not store:
        return "wrong"
    if store.get("state") == "open":
        return "open"
    if store.get("state") == "any NaN":
        return "within" if math.isnan(number_of(expected, buffer.is_float)) else "wrong"
    ends = [int(end, 16) for end in store["bounds"]] if "bounds" in store else [store["value"]] * 2
    least, greatest = sorted(number_of(end, buffer.is_float) for end in ends)
    low, high = tolerated(buffer, expected)
    if math.isnan(low):
        return "within" if math.isnan(least) else "accepted"
    if math.isnan(least):
        return "wrong"
    if low <= least and greatest <= high:
        return "within"
    if greatest < low or high < least:
        return "wrong"
    return "too wide" if not buffer.is_float or rank_of(ends[1]) - rank_of(ends[0]) >= VAGUE else "meets"


def wavefuzz(*args: str | Path) -> Any:
    done = subprocess.run([WAVEFUZZ, *args, "--json"], capture_output=True, text=True, check=False)
    return json.loads(done.stdout or "{}") | {"stderr": done.stderr.strip()}


def grade_runs(test: Test, results: list[Any]) -> list[tuple[str, str]]:
    """A grade and a description for each value."""
    outputs = [(buffer, i, word) for buffer in test.buffers if buffer.is_output for i, word in enumerate(buffer.words)]
    stores: dict[int, dict[str, Any]] = {}
    for result in results:
        run = result.get("run", {"end": "error", "reason": result["stderr"]})
        if run["end"] not in ("returned", "ended"):
            return [("not run", f"{run['end']}: {run['reason']}")] * len(outputs)
        for entry in run["memory"] + run["inexact"]:
            if entry.get("space") == "global":
                stores.setdefault(int(entry["address"], 16) & ~3, {}).update(entry)
    grades = []
    for buffer, i, word in outputs:
        store = stores.get(buffer.address + 4 * i)
        got = store and (store.get("state") or f"{number_of(store['value'], buffer.is_float):.9g}")
        wanted = f"{number_of(word, buffer.is_float):.9g}"
        grades.append((grade_value(buffer, word, store), f"output {buffer.index}[{i}] is to be {wanted}: {got}"))
    return grades


def run_side(side: str, cases: list[tuple[Test, Path]], options: list[str]) -> None:
    tests: Counter[str] = Counter()
    values: Counter[str] = Counter()
    for test, path in cases:
        results = [wavefuzz("exec", path, "--input", str(i), *options) for i in range(len(test.launches))]
        grades = grade_runs(test, results)
        worst, description = max(grades, key=lambda grade: GRADES.index(grade[0]))
        tests[worst] += 1
        values.update(grade for grade, _ in grades)
        if worst not in ("within", "meets"):
            print(f"{side}: {test.kernel}: {worst}: {description}", flush=True)
    for unit, counts in (("tests", tests), ("values", values)):
        right = sum(counts[grade] for grade in RIGHT)
        shares = ", ".join(f"{counts[grade]} {grade}" for grade in GRADES)
        print(f"{side}: {right} of {counts.total()} {unit} are right ({right / counts.total():.1%}): {shares}")


def run_check(paths: list[Path], backend: str) -> None:
    result = wavefuzz("check", *paths, "--backend", backend)
    for file in result["files"]:
        if file["verdict"] != "pass":
            reasons = [finding["rule"] for finding in file["findings"]] or [file["reason"]]
            print(f"check: {Path(file['path']).stem}: {file['verdict']}: {', '.join(map(str, reasons))}")
    print(f"check: {dict(Counter(file['verdict'] for file in result['files']))}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("builtins", type=Path)
    parser.add_argument("bitcode", type=Path)
    parser.add_argument("--mcpu", default="gfx900")
    parser.add_argument("--clang", default="clang-24")
    parser.add_argument("--backend", default="llvm-24")
    parser.add_argument("--widths", default="1,4", help="of the vectors")
    parser.add_argument("--only", default="", help="a pattern for the names of kernels")
    parser.add_argument("--sides", default="interpreter,disputed,emulator,check", help="what to run")
    parser.add_argument("--keep", type=Path, help="a folder for the cases; those already in it are used again")
    return parser.parse_args()


def write_cases(tests: list[Test], folder: Path, args: argparse.Namespace) -> list[tuple[Test, Path]]:
    folder.mkdir(parents=True, exist_ok=True)
    cases = [(test, folder / f"{test.kernel}.{args.mcpu}.ll") for test in tests]
    missing = [(test, path) for test, path in cases if not path.exists()]
    module = Module(compile_to_ir([test for test, _ in missing], args) if missing else "")
    for test, path in missing:
        path.write_text(case_of(test, module, args.mcpu))
    return cases


def main() -> None:
    args = parse_arguments()
    files = [path for name in FOLDERS for path in sorted((args.builtins / name).glob("builtin-float-*.cl"))]
    width = re.compile(rf"test_([a-z]+_)?({args.widths.replace(',', '|')})_")
    tests = [t for path in files for t in read_tests(path) if width.match(t.kernel) and re.search(args.only, t.kernel)]
    if not tests:
        sys.exit(f"no such tests in {args.builtins}")
    sides = args.sides.split(",")
    runs: dict[str, list[str]] = {"interpreter": [], "disputed": ["--disputed"]}
    runs["emulator"] = ["--backend", args.backend]
    with tempfile.TemporaryDirectory() as scratch:
        cases = write_cases(tests, args.keep or Path(scratch), args)
        for side, options in runs.items():
            if side in sides:
                run_side(side, cases, options)
        if "check" in sides:
            run_check([path for _, path in cases], args.backend)


if __name__ == "__main__":
    main()
