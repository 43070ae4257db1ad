#!/usr/bin/env python3
"""Runs piglit's OpenCL program tests in the interpreter and the emulator, and compares each with piglit's values.

    tests/bench/piglit.py [--mcpu gfx900] [--only REGEX] BITCODE_FOLDER FILE_OR_FOLDER...

The tests are in Debian's piglit, and BITCODE_FOLDER is amdgcn/bitcode of its rocm-device-libs. Tests with images are
left out. Every test that misses is listed, with its worst value; --keep leaves the cases, for `wavefuzz exec --trace`.
"""

import argparse
import json
import math
import os
import re
import shlex
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

WAVEFUZZ = os.environ.get("WAVEFUZZ", str(Path(__file__).parents[2] / "build/wavefuzz"))
# From best to worst. A test has the grade of its worst value.
# "meets": its bounds reach into piglit's range. "accepted": piglit lists a NaN, and then takes any number.
RIGHT = ("within", "meets", "accepted")
GRADES = (*RIGHT, "too wide", "open", "not run", "wrong")
VAGUE = 1 << 17  # floats between bounds that do not count as compared, as in docs/floats.md
FORMATS = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I", "long": "q", "ulong": "Q",
           "half": "e", "float": "f", "double": "d"}  # fmt: skip
ARGUMENT = re.compile(r"(\d+)\s+(buffer\s+)?([a-z]+)(\d*)(?:\[(\d+)\])?\s+(repeat)?(.*?)(?:tolerance\s+(\S+).*)?")


@dataclass
class Argument:
    index: int
    is_output: bool
    is_buffer: bool
    format: str  # for struct
    elements: list[int | None]  # their bits; None for the padding of a vector of three
    tolerance: float

    @property
    def address(self) -> int:
        return (self.index + 1) << 20

    @property
    def size(self) -> int:
        return struct.calcsize("<" + self.format)

    @property
    def is_float(self) -> bool:
        return self.format in "efd"

    @cached_property
    def data(self) -> bytes:
        return b"".join((bits or 0).to_bytes(self.size, "little") for bits in self.elements)

    def number(self, bits: int) -> float:
        value: float = struct.unpack("<" + self.format, bits.to_bytes(self.size, "little"))[0]
        return value

    def rank(self, bits: int) -> int:
        sign = 1 << (8 * self.size - 1)
        return sign - 1 - bits if bits & sign else bits


@dataclass
class Test:
    name: str
    fields: dict[str, str]
    arguments: list[Argument]

    def sizes(self, field: str) -> list[int]:
        given = [int(size) for size in self.fields.get(field, "").split()][: int(self.fields.get("dimensions", "1"))]
        return [max(size, 1) for size in [*given, 1, 1, 1][:3]]


def bits_of(text: str, form: str) -> int:
    text = {"true": "1", "false": "0"}.get(text.lower(), text)
    if form not in "efd":
        return int(text, 16 if "x" in text.lower() else 10) % (1 << 8 * struct.calcsize("<" + form))
    value = float.fromhex(text) if "x" in text.lower() else float(text)
    try:
        return int.from_bytes(struct.pack("<" + form, value), "little")
    except OverflowError:
        return bits_of(str(value * math.inf), form)


def read_argument(text: str, is_output: bool) -> Argument:
    found = ARGUMENT.fullmatch(text)
    assert found, text
    index, buffer, kind, width, length, repeats, values, tolerance = found.groups()
    elements: list[int | None] = [bits_of(value, FORMATS[kind]) for value in values.split() if value != "NULL"]
    count = int(width or 1) * int(length or 1)
    elements = (elements * count if repeats else elements)[:count]
    if width == "3" and buffer:
        elements = [bits for i in range(0, len(elements), 3) for bits in (*elements[i : i + 3], None)]
    return Argument(int(index), is_output, bool(buffer), FORMATS[kind], elements, float(tolerance or 0))


def read_tests(path: Path) -> Iterator[Test]:
    header = path.read_text(errors="replace").split("!*/")[0]
    header = re.sub(r"\\[ \t]*\n", " ", re.sub(r"#.*", "", header))
    config, *sections = [re.findall(r"^[ \t]*(\w+)[ \t]*:[ \t]*(.*?)[ \t]*$", part, re.M) for part in header.split("[test]")]
    for number, section in enumerate(sections):
        fields = dict(config + section)
        lines = [(key, value) for key, value in section if key in ("arg_in", "arg_out")]
        if not any(re.search("image|sampler", value) for _, value in lines):
            arguments = [read_argument(value, key == "arg_out") for key, value in lines]
            yield Test(f"{path.stem}.{number}.{fields['kernel_name']}", fields, arguments)


def compile_to_ir(path: Path, fields: dict[str, str], args: argparse.Namespace) -> str:
    """Empty if it does not compile."""
    standard = "CL2.0" if fields.get("clc_version_min") == "20" else "CL1.2"
    command = [args.clang, "-x", "cl", f"-cl-std={standard}", "--target=amdgcn-amd-amdhsa", f"-mcpu={args.mcpu}",
               f"-O{args.level}", "-w", "-Wno-incompatible-pointer-types", f"--rocm-device-lib-path={args.bitcode}",
               *shlex.split(fields.get("build_options", "")), "-S", "-emit-llvm", "-o", "-",
               str(path.parent / fields.get("program_source_file", path.name))]  # fmt: skip
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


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


def launch_of(test: Test, code: str) -> str:
    """Where piglit leaves the block to the runtime, work-items that could race for LDS get a group each."""
    items = test.sizes("global_size")
    block = items if math.prod(items) <= 256 and "addrspace(3)" not in code else [1, 1, 1]
    block = test.sizes("local_size") if "local_size" in test.fields else block
    grid = [total // size for total, size in zip(items, block)]
    return f"block={','.join(map(str, block))} grid={','.join(map(str, grid))}"


def argument_lines(argument: Argument, parameter: str) -> Iterator[str]:
    name = parameter.split()[-1]
    if "addrspace(3)" in parameter:
        yield f"{name} = {(argument.index + 1) << 12:#x}"
    elif argument.is_buffer:
        yield f"{name} = {argument.address if argument.elements else 0:#x}"
    else:
        for i, bits in enumerate(argument.elements):
            yield f"{name}{f'[{i}]' if len(argument.elements) > 1 else ''} = {bits or 0:#x}"
    if argument.is_buffer and argument.elements and not argument.is_output:
        words = [int.from_bytes(argument.data[i : i + 4], "little") for i in range(0, len(argument.data), 4)]
        yield f"global[{argument.address:#x}] = {', '.join(map(hex, words))}"


def case_of(test: Test, module: Module, args: argparse.Namespace) -> str:
    kernel = test.fields["kernel_name"]
    code = module.cut(kernel)
    parameters = re.findall(r"[^%]*%[\w.]+(?=[,)])", module.parts[f"@{kernel}"].split("\n")[0].split(f"@{kernel}(")[1])
    lines = ["wavefuzz case 1", f"RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu={args.mcpu} -O{args.level} %s -o -",
             f"entry: @{kernel}", f"input: {launch_of(test, code)} memory=1"]  # fmt: skip
    for argument in sorted(test.arguments, key=lambda each: each.index):
        lines += [f"  {line}" for line in argument_lines(argument, parameters[argument.index])]
    return "".join(f"; {line}\n" for line in lines) + "\n" + code


def tolerated(argument: Argument, bits: int) -> tuple[float, float]:
    """For piglit, a ULP is the step from the expected float away from zero. A fraction is a distance."""
    value = argument.number(bits)
    if not math.isfinite(value) or not argument.tolerance:
        return value, value
    in_ulps = argument.is_float and argument.tolerance >= 1
    slack = argument.tolerance * (abs(argument.number(bits + 1) - value) if in_ulps else 1)
    return value - slack, value + slack


def grade_value(argument: Argument, expected: int, bits: int | None, inexact: dict[str, Any]) -> str:
    state = inexact.get("state")
    if bits is None:
        return "wrong"
    if state == "open" or (state and inexact["width"] != 8 * argument.size):
        return "open"
    if state == "any NaN":
        return "within" if math.isnan(argument.number(expected)) else "wrong"
    ends = [int(end, 16) for end in inexact["bounds"]] if "bounds" in inexact else [bits] * 2
    least, greatest = sorted(argument.number(end) for end in ends)
    low, high = tolerated(argument, expected)
    if math.isnan(low):
        return "within" if math.isnan(least) else "accepted"
    if math.isnan(least):
        return "wrong"
    if low <= least and greatest <= high:
        return "within"
    if greatest < low or high < least:
        return "wrong"
    return "meets" if argument.is_float and argument.rank(ends[1]) - argument.rank(ends[0]) < VAGUE else "too wide"


def wavefuzz(*args: str | Path) -> Any:
    done = subprocess.run([WAVEFUZZ, *args, "--json"], capture_output=True, text=True, check=False)
    return json.loads(done.stdout or "{}") | {"stderr": done.stderr.strip()}


def grade_run(test: Test, result: Any) -> list[tuple[str, str]]:
    """A grade and a description for each value."""
    outputs = [(argument, i, bits) for argument in test.arguments if argument.is_output
               for i, bits in enumerate(argument.elements) if bits is not None]  # fmt: skip
    run = result.get("run", {"end": "error", "reason": result["stderr"]})
    if run["end"] not in ("returned", "ended"):
        return [("not run", f"{run['end']}: {run['reason']}")] * max(len(outputs), 1)
    memory = {a.address + i: byte for a in test.arguments if not a.is_output for i, byte in enumerate(a.data)}
    inexact = {}
    for entry in (entry for entry in run["memory"] if entry["space"] == "global"):
        memory.update(enumerate(entry["value"].to_bytes(4, "little"), int(entry["address"], 16)))
    for entry in (entry for entry in run["inexact"] if entry.get("space") == "global"):
        inexact.update({int(entry["address"], 16) + i: entry for i in range(entry["width"] // 8)})
    grades = []
    for argument, i, expected in outputs:
        places = range(argument.address + argument.size * i, argument.address + argument.size * (i + 1))
        bits = int.from_bytes(bytes(memory[at] for at in places), "little") if all(at in memory for at in places) else None
        doubt: dict[str, Any] = next((inexact[at] for at in places if at in inexact), {})
        got = doubt.get("state") or (None if bits is None else argument.number(bits))
        description = f"output {argument.index}[{i}] is to be {argument.number(expected)}: {got}"
        grades.append((grade_value(argument, expected, bits, doubt), description))
    return grades or [("within", "")]


def run_side(side: str, cases: list[tuple[Test, Path]], options: list[str]) -> None:
    tests: Counter[str] = Counter()
    values: Counter[str] = Counter()
    for test, path in cases:
        grades = grade_run(test, wavefuzz("exec", path, *options))
        worst, description = max(grades, key=lambda grade: GRADES.index(grade[0]))
        tests[worst] += 1
        values.update(grade for grade, _ in grades)
        if worst not in ("within", "meets"):
            print(f"{side}: {test.name}: {worst}: {description}", flush=True)
    for unit, counts in (("tests", tests), ("values", values)):
        right = sum(counts[grade] for grade in RIGHT)
        shares = ", ".join(f"{counts[grade]} {grade}" for grade in GRADES)
        print(f"{side}: {right} of {counts.total()} {unit} are right ({right / counts.total():.1%}): {shares}")


def run_check(paths: list[Path], backend: str) -> None:
    result = wavefuzz("check", *paths, "--backend", backend, "--no-known")
    for file in result["files"]:
        if file["verdict"] != "pass":
            reasons = [finding["rule"] for finding in file["findings"]] or [file["reason"]]
            print(f"check: {Path(file['path']).stem}: {file['verdict']}: {', '.join(map(str, reasons))}")
    print(f"check: {dict(Counter(file['verdict'] for file in result['files']))}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bitcode", type=Path)
    parser.add_argument("tests", type=Path, nargs="+")
    parser.add_argument("--level", default="2", help="of optimisation")
    parser.add_argument("--mcpu", default="gfx900")
    parser.add_argument("--clang", default="clang-24")
    parser.add_argument("--backend", default="llvm-24")
    parser.add_argument("--only", default="", help="a pattern for the names of tests: FILE.NUMBER.KERNEL")
    parser.add_argument("--sides", default="interpreter,disputed,emulator,check", help="what to run")
    parser.add_argument("--keep", type=Path, help="a folder for the cases; those already in it are used again")
    return parser.parse_args()


def write_cases(path: Path, folder: Path, args: argparse.Namespace) -> Iterator[tuple[Test, Path]]:
    module = None
    for test in (test for test in read_tests(path) if re.search(args.only, test.name)):
        case = folder / f"{test.name}.{args.mcpu}.O{args.level}.ll"
        if not case.exists():
            module = module or Module(compile_to_ir(path, test.fields, args))
            if f"@{test.fields['kernel_name']}" not in module.parts:
                print(f"clang: {test.name}: does not compile")
                continue
            case.write_text(case_of(test, module, args))
        yield test, case


def main() -> None:
    args = parse_arguments()
    files = [file for path in args.tests for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
             if file.suffix in (".cl", ".program_test")]  # fmt: skip
    sides = args.sides.split(",")
    runs: dict[str, list[str]] = {"interpreter": [], "disputed": ["--disputed"]}
    runs["emulator"] = ["--backend", args.backend]
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        cases = [case for file in files for case in write_cases(file, folder, args)]
        if not cases:
            sys.exit("there are no such tests")
        for side, options in runs.items():
            if side in sides:
                run_side(side, cases, options)
        if "check" in sides:
            run_check([path for _, path in cases], args.backend)


if __name__ == "__main__":
    main()
