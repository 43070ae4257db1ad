#!/usr/bin/env python3
"""Deletes or weakens each wait, nop and other fix-up in llc's code, and counts how many the verifier misses.

    tests/bench/verify-sensitivity.py [--shaders N] [--chips A,B] [--keep DIR]

The code comes from the generator, from the lines of MIR in programs/hazards.txt, and from the matrix operations
below. The verifier has no say in whether a fix-up is needed: it is if LLVM's own passes, run again on the changed
MIR, put something back. So waits that only order memory and a shader's own s_nop do not count.
"""
import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHIPS = (
    "gfx600 gfx700 gfx803 gfx900 gfx908 gfx90a gfx942 gfx950 gfx1010 gfx1030 gfx1100 gfx1100/64 gfx1150 gfx1170 "
    "gfx1170/64 gfx1200 gfx1200/64 gfx1250 gfx1310"
).split()
XNACK_CHIPS = ("gfx9", "gfx101", "gfx10-1", "gfx125")
PIPELINES = (["-O2"], ["-O2", "-global-isel"], ["-O2"], ["-O0"])
CHANGES_PER_FUNCTION = 8
FIELD_LIMITS = (7, 15, 63)  # MIR has no spelling for a field that waits for nothing
LAST_PASS = "branch-relaxation"
GUARDING_PASSES = "si-insert-waitcnts,post-RA-hazard-rec,amdgpu-wait-sgpr-hazards"
SNIPPET = "---\nname: {}\nmachineFunctionInfo:\n  isEntryFunction: true\nbody: |\n  bb.0:\n{}    S_ENDPGM 0\n...\n"

# The chips, an intrinsic, the types of its result and its factors, and its operands.
MFMA = "{a}, {b}, {c}, i32 0, i32 0, i32 0"
MATRIX = [
    ("gfx908 gfx90a gfx942 gfx950", "mfma.f32.4x4x1f32", "<4 x float>", "float", MFMA),
    ("gfx908 gfx90a gfx942 gfx950", "mfma.f32.32x32x2f32", "<16 x float>", "float", MFMA),
    ("gfx908 gfx90a gfx942 gfx950", "mfma.f32.16x16x16f16", "<4 x float>", "<4 x half>", MFMA),
    ("gfx908 gfx90a gfx942 gfx950", "mfma.f32.32x32x8f16", "<16 x float>", "<4 x half>", MFMA),
    ("gfx90a gfx942 gfx950", "mfma.f64.16x16x4f64", "<4 x double>", "double", MFMA),
    ("gfx942 gfx950", "mfma.i32.16x16x32.i8", "<4 x i32>", "i64", MFMA),
    ("gfx950", "mfma.f32.32x32x16.f16", "<16 x float>", "<8 x half>", MFMA),
    ("gfx942 gfx950", "smfmac.f32.16x16x32.f16", "<4 x float>", "<4 x half>",
     "{a}, <8 x half> zeroinitializer, {c}, i32 %index, i32 0, i32 0"),
    ("gfx1100 gfx1150", "wmma.f32.16x16x16.f16", "<8 x float>", "<16 x half>", "{a}, {b}, {c}"),
    ("gfx1170 gfx1200", "wmma.f32.16x16x16.f16", "<8 x float>", "<8 x half>", "{a}, {b}, {c}"),
    ("gfx1250 gfx1251", "wmma.f32.16x16x32.f16", "<8 x float>", "<16 x half>", "{a}, {b}, i16 0, {c}, i1 0, i1 0"),
    ("gfx1250 gfx1251", "wmma.f32.16x16x64.fp8.fp8", "<8 x float>", "<8 x i32>", "{a}, {b}, i16 0, {c}, i1 0, i1 0"),
]  # fmt: skip

FIX_UP = re.compile(
    r"\s*(S_NOP|V_NOP_e32|S_WAITCNT\w*|S_WAIT_\w+CNT)\b|\s*\$sgpr_null = S_MOV_B32 0"
    r"|\s*(?:dead )?(\$vgpr\d+|\$vcc) = (?:V_MOV_B32_e32|S_MOV_B64) (?:killed |undef )?\2\b"
)
# Liveness makes a part of a tuple seem to use all of it, which the machine instruction does not.
TUPLE_USE = re.compile(r", implicit(?:-def)? (?:[a-z]+ )*\$[sva]gpr\w+")
NEEDS_TUPLE_USES = re.compile(r"MOVREL|indirect|tied-def|SI_|SETPC|SWAPPC|ENDPGM|INLINEASM|BUNDLE|KILL")


class ToolFailed(Exception):
    pass


@dataclass
class Change:
    function: str
    text: str  # the function's MIR, changed
    line: str  # as it was
    place: str  # the instruction before it


@dataclass
class Bench:
    llc: str
    wavefuzz: str
    folder: Path
    by_rule: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_chip: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    chips_of_rule: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    others: Counter[str] = field(default_factory=Counter)


def run(command: list[str], text: str = "", statuses: tuple[int, ...] = (0,)) -> str:
    try:
        result = subprocess.run(command, input=text, text=True, capture_output=True, timeout=300, check=False)
    except subprocess.TimeoutExpired as timeout:
        raise ToolFailed(f"{command[0]} hangs") from timeout
    if result.returncode not in statuses:
        lines = [line for line in result.stderr.splitlines() if line and not line.startswith("warning")]
        raise ToolFailed(" ".join(lines[:3])[:300])
    return result.stdout


def target_flags(chip: str) -> list[str]:
    return ["-mcpu=" + chip.removesuffix("/64")] + ["-mattr=+wavefrontsize64"] * chip.endswith("/64")


# ---- The code


def snippets() -> dict[str, str]:
    """A module of MIR for each chip."""
    functions = defaultdict(list)
    for section in (HERE / "programs/hazards.txt").read_text().split("\n== ")[1:]:
        head, *lines = section.replace(", FP", ", implicit $mode, EX").replace(", EX", ", implicit $exec").split("\n")
        name, *chips = head.split()
        body = "".join(("  " if line.startswith("bb.") else "    ") + line + "\n" for line in lines)
        for chip in chips:
            functions[chip].append((name.replace("-", "_"), body))
    return {
        chip: "--- |\n"
        + "".join(f"  define amdgpu_ps void @{name}() {{\n    ret void\n  }}\n" for name, _ in pairs)
        + "...\n"
        + "".join(SNIPPET.format(name, body) for name, body in pairs)
        for chip, pairs in functions.items()
    }


def matrix_functions(name: str, intrinsic: str, result: str, factor: str, operands: str) -> Iterator[str]:
    def product(a: str, c: str) -> str:
        arguments = operands.format(a=f"{factor} {a}", b=f"{factor} %b", c=f"{result} {c}")
        return f"call {result} @llvm.amdgcn.{intrinsic}({arguments})"

    uses = {
        "stored": f"%r = freeze {result} %d",
        "added": f"%r = {'add' if 'i32' in result else 'fadd'} {result} %d, %d",
        "accumulated": f"%r = {product('%b', '%d')}",
        "multiplied": f"%slot = alloca {result}, addrspace(5)\n  store {result} %d, ptr addrspace(5) %slot\n"
        f"  %part = load {factor}, ptr addrspace(5) %slot\n  %r = {product('%part', 'zeroinitializer')}",
    }
    for use, text in uses.items():
        yield (
            f"define amdgpu_cs void @{name}_{use}(ptr addrspace(1) %out, {factor} %a, {factor} %b, {result} %c, "
            f"i32 %index) {{\n  %d = {product('%a', '%c')}\n  {text}\n"
            f"  store {result} %r, ptr addrspace(1) %out\n  ret void\n}}\n"
        )


def matrix_modules() -> dict[str, str]:
    modules: defaultdict[str, str] = defaultdict(str)
    for number, (chips, *operation) in enumerate(MATRIX):
        for chip in chips.split():
            modules[chip] += "".join(matrix_functions(f"matrix{number}", *operation))
    return modules


# ---- The changes


def weakenings(line: str) -> Iterator[str]:
    """The line, letting one more operation be pending on one counter, or with one wait state less."""
    if "DEPCTR" in line:
        fields = re.findall(r"[A-Z][A-Za-z]+_\d+", line)
        for dropped in fields if len(fields) > 1 else []:
            yield line.split(".")[0] + "." + "_".join(kept for kept in fields if kept != dropped)
    elif "S_NOP" in line or "S_WAIT" in line:
        for number in re.finditer(r"(?<=[ _])\d+(?![a-zA-Z0-9])", line.split(", implicit")[0]):
            weaker = int(number[0]) + (-1 if "S_NOP" in line else 1)
            if weaker >= 0 and ("." not in line or weaker not in FIELD_LIMITS):
                yield line[: number.start()] + str(weaker) + line[number.end() :]


def is_instruction(line: str) -> bool:
    return bool(re.match(r"\s+(.* = )?([a-z-]+ )*[A-Z]+_", line)) and not re.search("CFI_|IMPLICIT_DEF", line)


def places(text: str) -> Iterator[tuple[int, str, str]]:
    """Each fix-up, with its line number and the instruction or label before it."""
    place = ""
    for number, line in enumerate(text.split("\n")):
        if FIX_UP.match(line):
            yield number, place, line
        elif is_instruction(line) or line.startswith("  bb."):
            place = " ".join(re.findall(r"bb\.\d+|\b[A-Z]+_\w+|\$\w+", line.split(", implicit")[0]))


def changes_of(name: str, text: str) -> list[Change]:
    lines, changes = text.split("\n"), []
    for number, place, line in places(text):
        for new in ["", *weakenings(line)]:
            changes.append(Change(name, "\n".join([*lines[:number], new, *lines[number + 1 :]]), line, place))
    return random.Random(text).sample(changes, min(len(changes), CHANGES_PER_FUNCTION))


def readable(mir: str) -> str:
    """Without the two things that llc prints this late and cannot read back."""
    mir = re.sub(r"^  scavengeFI:.*\n", "", mir, flags=re.M)
    return re.sub(r"(implicit(?:-def)? (?:[a-z]+ )*\$vcc)_lo", r"\1", mir)


def split_module(mir: str) -> tuple[str, dict[str, str]]:
    head, *functions = re.split(r"^---\n", mir, flags=re.M)
    return head, {text.split(None, 2)[1]: text for text in functions}


def with_copies(head: str, functions: dict[str, str], changes: list[Change]) -> str:
    """The module, and a copy of a function for each change, named changeN."""
    definitions, bodies = "", list(functions.values())
    for number, change in enumerate(changes):
        name = re.escape(change.function)
        definition = re.findall(rf"^  define [^\n]*@{name}\(.*?^  }}\n", head, flags=re.M | re.S)[0]
        definitions += definition.replace(f"@{change.function}(", f"@change{number}(", 1)
        bodies.append(re.sub(r"name: +\S+", f"name: change{number}", change.text, count=1))
    return head.removesuffix("...\n") + definitions + "...\n" + "".join("---\n" + body for body in bodies)


# ---- The judgement


def without_tuple_uses(mir: str) -> str:
    lines = (line if NEEDS_TUPLE_USES.search(line) else TUPLE_USE.sub("", line) for line in mir.split("\n"))
    return "\n".join(lines).replace("tracksRegLiveness: true", "tracksRegLiveness: false")


def fix_ups(text: str) -> Counter[tuple[str, str]]:
    return Counter((place, line.strip()) for _, place, line in places(text))


def is_needed(change: Change, put_back: Counter[tuple[str, str]], put_anyway: Counter[tuple[str, str]]) -> bool:
    # Some fix-ups are added each time the pass runs, whether or not they are there already.
    return bool(put_back - put_anyway) or (change.place, change.line.strip()) in put_back


def reports(bench: Bench, path: Path, flags: list[str]) -> defaultdict[str, Counter[tuple[str, str]]]:
    """How often each function breaks each rule, by severity."""
    output = run([bench.wavefuzz, "verify", "--json", "--advisory", str(path), *flags], statuses=(0, 1, 3))
    found: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for finding in json.loads(output)["findings"]:
        found[finding["function"]][finding["severity"], finding["rule"]] += 1
    return found


def tally(bench: Bench, chip: str, change: Change, new: Counter[tuple[str, str]]) -> str:
    named = change.function.replace("_", "-")
    missed = named if f"== {named} " in (HERE / "programs/hazards.txt").read_text() else "(missed elsewhere)"
    outcome, rule = max(new, default=("missed", missed))  # an error before an advisory
    for counts in (bench.by_rule[rule], bench.by_chip[chip], bench.by_chip["all"]):
        counts[outcome] += 1
    bench.chips_of_rule[rule].add(chip.removeprefix("gfx"))
    return outcome


def measure(bench: Bench, name: str, chip: str, source: str, flags: list[str]) -> None:
    llc = [bench.llc, "-mtriple=amdgcn--", *target_flags(chip), "-o", "-"]
    mir = run([*llc, *flags, f"-stop-after={LAST_PASS}", "-simplify-mir"], source)
    head, functions = split_module(readable(mir))
    changes = [change for function, text in functions.items() for change in changes_of(function, text)]
    module = with_copies(head, functions, changes)
    path = bench.folder / f"{name}.{chip.replace('/', '.')}.s"
    # llc guards against replays unless it is told not to. The verifier insists only if it is told to.
    target = f'.amdgcn_target "amdgcn-amd-amdhsa--{chip}:xnack+"\n' * chip.startswith(XNACK_CHIPS)
    path.write_text(target + run([*llc, "-x", "mir", f"-start-after={LAST_PASS}"], module))
    found = reports(bench, path, target_flags(chip))
    for function in functions:
        bench.others["functions"] += 1
        for severity, rule in found[function]:
            if severity == "error":
                print(f"{path.name}: {function} breaks {rule} as it stands", file=sys.stderr)
                bench.others["errors in unchanged functions"] += 1

    rerun = [*llc, "-x", "mir", f"-run-pass={GUARDING_PASSES}", "-simplify-mir"]
    _, again = split_module(readable(run(rerun, without_tuple_uses(module))))
    for number, change in enumerate(changes):
        copy, original = f"change{number}", change.function
        new = found[copy] - found[original]
        put_back = fix_ups(again[copy]) - fix_ups(change.text)
        if not is_needed(change, put_back, fix_ups(again[original]) - fix_ups(functions[original])):
            bench.others["changes that LLVM does not undo"] += 1
            bench.others["of those, errors"] += any(severity == "error" for severity, _ in new)
        elif tally(bench, chip, change, new) == "missed":
            print(f"{path.name}: {copy} missed: {change.line.strip()} after {change.place[:90]}", file=sys.stderr)


def sources(bench: Bench, chips: list[str], shaders: int) -> Iterator[tuple[str, str, str, list[str]]]:
    for chip, mir in snippets().items():
        yield "hazards", chip, mir, ["-x", "mir", "-start-before=si-insert-waitcnts"]
    for chip, module in matrix_modules().items():
        yield "matrix", chip, module, []
    for chip in chips:
        for number in range(shaders):
            flags, seed = PIPELINES[number % len(PIPELINES)], str(CHIPS.index(chip) * 1000 + number)
            generate = [bench.wavefuzz, "gen", "--backend", bench.llc, "--size", "40", "--seed", seed]
            yield f"seed{seed}", chip, run([*generate, *target_flags(chip), *flags]), flags


def print_table(title: str, rows: dict[str, Counter[str]], notes: dict[str, set[str]]) -> None:
    print(f"{title:26} needed  error advisory missed noticed")
    for name, counts in sorted(rows.items()):
        noticed = 1 - counts["missed"] / counts.total()
        numbers = f"{counts.total():6} {counts['error']:6} {counts['advisory']:8} {counts['missed']:6} {noticed:7.1%}"
        print(f"{name:26} {numbers}  {' '.join(sorted(notes.get(name, ())))}".rstrip())
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shaders", type=int, default=4, help="generated for each chip")
    parser.add_argument("--chips", help="only these, with commas")
    parser.add_argument("--keep", type=Path, help="leave the changed assembly in this folder")
    parser.add_argument("--llc", default="llc-24")
    parser.add_argument("--wavefuzz", default=str(HERE.parents[1] / "build/wavefuzz"))
    options = parser.parse_args()
    chosen = options.chips.split(",") if options.chips else None
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(options.llc, options.wavefuzz, options.keep or Path(temporary))
        bench.folder.mkdir(exist_ok=True)
        chips = [chip for chip in CHIPS if not chosen or chip in chosen]
        for name, chip, source, flags in sources(bench, chips, options.shaders):
            try:
                if not chosen or chip in chosen:
                    measure(bench, name, chip, source, flags)
            except ToolFailed as failure:
                print(f"{name} on {chip} is left out: {failure}", file=sys.stderr)
                bench.others["modules left out"] += 1
    print_table("rule", bench.by_rule, bench.chips_of_rule)
    print_table("chip", bench.by_chip, {})
    for what, count in bench.others.items():
        print(f"{count:6} {what}")


if __name__ == "__main__":
    main()
