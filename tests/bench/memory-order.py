#!/usr/bin/env python3
"""Deletes each wait, invalidate and write-back that llc emits for fences and atomics, and counts how many are caught.

    tests/bench/memory-order.py [--kernels N] [--seed N] [--chips A,B] [--keep DIR]

Each is deleted from the MIR right after si-memory-legalizer, so the waits that registers need come back. The
emulator and the verifier have no say in whether it is needed. It is if both of these hold:

- In the IR: without the half of the fence or atomic that it serves (release or acquire, of LDS or of global
  memory), the interpreter finds a race, between parties that AMDGPUUsage prescribes the instruction for.
- In the changed code: some path leads from the access that it guards, through its place, to what must come after,
  and nothing on the path does its work.
"""
import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

CHIPS = "gfx900,gfx90a,gfx942,gfx1030,gfx1200,gfx1250"
WGP_CHIPS = ("gfx1030", "gfx1200")  # where the waves of a group have different caches
IN_ORDER_CHIPS = ("gfx900", "gfx90a", "gfx942")  # where they have one queue
ONE_L2_CHIPS = ("gfx90a", "gfx1200")  # which write back only for other devices
FEATURES = "groups,flags,lds-dma,-calls"
PASS = "si-memory-legalizer"
MARKER_MIR, MARKER = "S_SLEEP 99", "s_sleep 0x63"
KINDS = ("LDS wait", "memory wait", "transfer wait", "invalidate", "write-back")
INPUTS = 3  # that are searched for a race
OLDEST = 64  # more than any counter holds

ORDERED = re.compile(r'( syncscope\("[^"]*"\))? (acquire|release|acq_rel|seq_cst)\b')
RACE = re.compile(r"a race between (\S+) \(the (\S+) on line (\d+), and the (\S+) on line (\d+)\)")
INVALIDATE = re.compile(r"buffer_(wbinvl1|inv|gl._inv)|global_inv")
WRITE_BACK = re.compile(r"buffer_wbl2|global_wb")
WAITS = {  # the fields of the waits in MIR: the kind and the counter
    "Lgkmcnt": ("LDS wait", "lds"),
    "DSCNT": ("LDS wait", "lds"),
    "Vmcnt": ("memory wait", "load"),
    "LOADCNT": ("memory wait", "load"),
    "VSCNT": ("memory wait", "store"),
    "STORECNT": ("memory wait", "store"),
    "lds_direct": ("transfer wait", "load"),
}
COUNTERS = {"lds": "lgkmcnt|dscnt", "load": "vmcnt|loadcnt", "store": "vscnt|storecnt"}


@dataclass(frozen=True)
class Race:
    between_groups: bool
    between_waves: bool
    first: int  # a line of the IR
    second: int
    first_stores: bool
    second_loads: bool


@dataclass
class Deletion:
    kind: str
    counter: str  # of a wait
    was: str  # the instruction in MIR
    line: int  # of the fence or atomic
    mir: str


@dataclass
class Kernel:
    path: Path
    chip: str
    lines: list[str]
    llc: list[str]
    wavefuzz: str
    races: dict[tuple[int, str, str], set[Race]] = field(default_factory=dict)

    def check(self, code: str) -> tuple[str, set[str]]:
        """The verdict, and the kinds of the findings."""
        assembly = self.path.with_suffix(".s")
        assembly.write_text(code)
        result = json.loads(run([self.wavefuzz, "check", "--json", "--no-known", str(self.path), f"--asm={assembly}"]))
        return result["verdict"], {finding["kind"] for finding in result["findings"]}


def run(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, text=True, capture_output=True, timeout=300, check=False).stdout


# ---- The deletions


def with_line_numbers(lines: list[str]) -> str:
    """The module, with debug information that gives each access its line in the file."""
    located, places, inside = [], [], False
    for number, line in enumerate(lines, 1):
        if line.startswith("define"):
            inside = "@main(" in line
            line = line.removesuffix("{") + "!dbg !9002 {" if inside else line
        elif inside and re.match(r"  (%\S+ = )?(load|store|fence|atomicrmw|cmpxchg|call)\b", line):
            line += f", !dbg !{10000 + number}"
            places.append(f"!{10000 + number} = !DILocation(line: {number}, scope: !9002)")
        located.append(line)
    return "\n".join([
        *located,
        *places,
        "!llvm.dbg.cu = !{!9000}",
        "!llvm.module.flags = !{!9003}",
        "!9000 = distinct !DICompileUnit(language: DW_LANG_C, file: !9001, emissionKind: DebugDirectivesOnly)",
        '!9001 = !DIFile(filename: "kernel.ll", directory: "")',
        '!9002 = distinct !DISubprogram(name: "main", file: !9001, type: !DISubroutineType(types: !{}), unit: !9000,'
        " spFlags: DISPFlagDefinition)",
        '!9003 = !{i32 2, !"Debug Info Version", i32 3}',
    ])  # fmt: skip


def parts_of(instruction: str) -> Iterator[tuple[str, str, str]]:
    """The kind and counter of each thing that an instruction in MIR does, and what is left without it."""
    if re.search(r"_(WBINVL1|INV)", instruction):
        yield "invalidate", "", ""
    elif re.search(r"_WBL2|GLOBAL_WB", instruction):
        yield "write-back", "", ""
    elif re.search(r"S_WAIT\w*_(soft|lds_direct)", instruction):
        for name, (kind, counter) in WAITS.items():
            if name in instruction:
                rest = instruction.replace(f"{name}_0_", "").replace(f"_{name}_0", "")
                yield kind, counter, rest if rest != instruction else ""


def deletions_of(mir: str) -> Iterator[Deletion]:
    line_of = dict(re.findall(r"(!\d+) = !DILocation\(line: (\d+)", mir))
    lines = mir.split("\n")
    for index, text in enumerate(lines):
        place = re.search(r"debug-location (!\d+)|debug-location !DILocation\(line: (\d+)", text)
        for kind, counter, rest in parts_of(text) if place else []:
            assert place
            changed = "\n".join([*lines[:index], rest, "    " + MARKER_MIR, *lines[index + 1 :]])
            yield Deletion(kind, counter, text.split(", debug")[0].strip(), int(place[2] or line_of[place[1]]), changed)


# ---- What the IR needs


def without_half(line: str, half: str, space: str) -> str | None:
    """The fence or atomic with a fence for each half and space that it orders, but for one. It stays on one line."""
    match = ORDERED.search(line)
    if not match or "cmpxchg" in line:
        return None
    scope, is_fence = match[1] or "", line.lstrip().startswith("fence")
    spaces = [name for name in ("local", "global") if "!mmra" not in line or f'!"{name}"' in line]
    if "one-as" in scope:
        spaces = [] if is_fence else ["local" if "addrspace(3)" in line else "global"]
    halves = {"acquire", "release"} if match[2] in ("acq_rel", "seq_cst") else {match[2]}
    halves -= {"release"} if "load atomic" in line else {"acquire"} if "store atomic" in line else set()
    if half not in halves or space not in spaces:
        return None
    scope = re.sub(r"-?one-as", "", scope).replace(' syncscope("")', "")
    # An atomic in LDS is seen in its group alone.
    scope = ' syncscope("workgroup")' if "addrspace(3)" in line and "wavefront" not in scope else scope

    def fences(order: str) -> str:
        kept = [name for name in spaces if order in halves and (order, name) != (half, space)]
        return "".join(f' fence{scope} {order}, !mmra !{{!"amdgpu-synchronize-as", !"{name}"}} ' for name in kept)

    relaxed = "" if is_fence else ORDERED.sub(r"\1 monotonic", line)
    return fences("release") + relaxed + fences("acquire")


def race_report(kernel: Kernel, lines: list[str]) -> str:
    """The interpreter's trace for the first input set that has a race."""
    path = kernel.path.with_suffix(".weak")
    path.write_text("\n".join(lines))
    traces = (run([kernel.wavefuzz, "exec", "--trace", f"--input={number}", str(path)]) for number in range(INPUTS))
    return next((trace for trace in traces if "a race" in trace), "")


def races_without(kernel: Kernel, line: int, half: str, space: str) -> set[Race]:
    if (line, half, space) not in kernel.races:
        weaker = without_half(kernel.lines[line - 1], half, space)
        lines = [*kernel.lines[: line - 1], weaker or "", *kernel.lines[line:]]
        kernel.races[line, half, space] = {
            Race(kind == "work-groups", kind == "waves", int(first), int(second), a != "load", b == "load")
            for kind, a, first, b, second in RACE.findall("" if weaker is None else race_report(kernel, lines))
        }
    return kernel.races[line, half, space]


def needs_instruction(kernel: Kernel, instruction: str, race: Race) -> bool:
    """Whether the chip needs this invalidate or write-back, in MIR or in assembly, for such a race."""
    text = instruction.lower()
    is_for_devices = "invl2" in text or (kernel.chip in ONE_L2_CHIPS and WRITE_BACK.search(text))
    if is_for_devices and any('syncscope("agent' in line for line in kernel.lines):
        return False
    if WRITE_BACK.search(text):
        return race.between_groups and race.first_stores
    parts_waves = kernel.chip in WGP_CHIPS and "gl1" not in text
    return race.second_loads and race.first_stores and (race.between_groups or (race.between_waves and parts_waves))


def races_of(kernel: Kernel, deletion: Deletion) -> Iterator[tuple[str, Race]]:
    """Those that it may be there to prevent, each with the half that prevents it."""
    halves = {"invalidate": ["acquire"], "memory wait": ["release", "acquire"]}.get(deletion.kind, ["release"])
    space = "local" if deletion.kind in ("LDS wait", "transfer wait") else "global"
    for half in halves:
        for race in races_without(kernel, deletion.line, half, space):
            if not deletion.counter:
                matters = needs_instruction(kernel, deletion.was, race)
            elif deletion.kind == "transfer wait":
                matters = race.between_waves and ".lds" in kernel.lines[race.first - 1]
            else:
                in_order = space == "global" and kernel.chip in IN_ORDER_CHIPS
                matters = race.between_groups or (race.between_waves and not in_order)
            if matters:
                yield half, race


# ---- What the code needs


@dataclass
class Instruction:
    text: str
    line: int  # of the IR
    successors: list[int] = field(default_factory=list)


def read_code(code: str) -> list[Instruction]:
    instructions: list[Instruction] = []
    labels, line = {}, 0
    for text in (raw.split(";")[0].strip() for raw in code[code.index("\nmain:") :].split(".Lfunc_end")[0].split("\n")):
        if text.startswith(".loc"):
            line = int(text.split()[2])
        elif text.endswith(":"):
            labels[text[:-1]] = len(instructions)
        elif text and not text.startswith("."):
            instructions.append(Instruction(text, line))
    for index, instruction in enumerate(instructions):
        mnemonic, *operands = instruction.text.split()
        if mnemonic not in ("s_branch", "s_endpgm") and index + 1 < len(instructions):
            instruction.successors.append(index + 1)
        if "branch" in mnemonic and labels.get(operands[0], len(instructions)) < len(instructions):
            instruction.successors.append(labels[operands[0]])
    return instructions


def counters_of(chip: str, text: str) -> set[str]:
    mnemonic = text.split()[0]
    counters = {"lds"} if re.match("ds_|flat_", mnemonic) else set()
    is_uncounted = re.search("async|prefetch|_gl._inv|wbinvl1", mnemonic)
    if re.match("global_|buffer_|flat_|scratch_", mnemonic) and not is_uncounted:
        returns = re.search("load|inv", mnemonic) or ("atomic" in mnemonic and re.search("glc|RETURN", text))
        counters.add("load" if returns or chip in IN_ORDER_CHIPS else "store")
    return counters


def waits_for(text: str, counter: str) -> int:
    """How many may stay pending on the counter."""
    names = COUNTERS[counter]
    if match := re.search(rf"(?:{names})\((\d+)\)", text):
        return int(match[1])
    if match := re.fullmatch(r"s_wait(?:cnt)?_(\w+) (?:null, )?(\w+)", text):
        for shift, name in enumerate(reversed(match[1].split("_"))):
            if re.fullmatch(names, name):
                return int(match[2], 0) >> 8 * shift & 0xFF
    return OLDEST + 1


Test = Callable[[Instruction], bool]


def has_bare_path(chip: str, code: list[Instruction], deletion: Deletion, is_source: Test, is_target: Test) -> bool:
    """From a source, through the marker, to a target, without a wait that covers the source or a like instruction."""
    counter = deletion.counter
    twin = deletion.was.split()[0].lower().removesuffix("_vol")
    work = [
        (after, 0, False)
        for instruction in code
        if is_source(instruction) and (not counter or counter in counters_of(chip, instruction.text))
        for after in instruction.successors
    ]
    seen = set(work)
    while work:
        index, age, passed = work.pop()
        text = code[index].text
        if passed and is_target(code[index]):
            return True
        if waits_for(text, counter) <= age if counter else passed and text.startswith(twin):
            continue
        age = min(age + (counter in counters_of(chip, text)), OLDEST)
        states = {(after, age, passed or text == MARKER) for after in code[index].successors} - seen
        seen |= states
        work += states
    return False


def is_needed(kernel: Kernel, code: list[Instruction], deletion: Deletion, half: str, race: Race) -> bool:
    def source_of(instruction: Instruction) -> str:
        is_access = counters_of(kernel.chip, instruction.text) and not re.search("_inv|_wb", instruction.text)
        return kernel.lines[instruction.line - 1] if is_access and instruction.line else ""

    def is_at(line: int) -> Test:
        return lambda instruction: instruction.line == line and bool(source_of(instruction))

    def acts(pattern: re.Pattern[str], instruction: Instruction) -> bool:
        return bool(pattern.match(instruction.text)) and needs_instruction(kernel, instruction.text, race)

    def signals(instruction: Instruction) -> bool:
        if re.match(r"s_barrier(_signal|$)", instruction.text):
            return not race.between_groups
        in_order = deletion.kind == "LDS wait" and instruction.text.startswith("ds_")
        return bool(re.search("store atomic|atomicrmw xchg", source_of(instruction))) and not in_order

    def reads_flag(instruction: Instruction) -> bool:
        return "load atomic" in source_of(instruction)

    def leads(is_source: Test, is_target: Test) -> bool:
        return has_bare_path(kernel.chip, code, deletion, is_source, is_target)

    if deletion.kind == "invalidate":
        return leads(lambda _: True, is_at(race.second))
    if deletion.kind == "write-back":
        return leads(lambda _: True, signals)
    is_gfx1250 = kernel.chip == "gfx1250"  # which must also wait before a write-back, and after an invalidate
    if half == "acquire":
        return leads(reads_flag, lambda i: acts(INVALIDATE, i)) or (
            is_gfx1250 and leads(lambda i: acts(INVALIDATE, i), is_at(race.second))
        )
    return (
        leads(is_at(race.first), lambda i: signals(i) or (is_gfx1250 and acts(WRITE_BACK, i)))
        or leads(lambda i: acts(WRITE_BACK, i), signals)
    )  # fmt: skip


# ---- The judgement


def judge_kernel(kernel: Kernel, keep: Path | None) -> Iterator[tuple[str, str]]:
    """The kind of each needed deletion, and what caught it: "run", "verifier" or "missed"."""
    mir = run([*kernel.llc, f"-stop-after={PASS}"], with_line_numbers(kernel.lines))
    # llc prints these two, and cannot read them back.
    mir = re.sub(r"(implicit(?:-def)? (?:[a-z]+ )*\$vcc)_lo", r"\1", re.sub(r"  scavengeFI:.*\n", "", mir))
    finish = [*kernel.llc, "-x=mir", f"-start-after={PASS}"]
    code = run(finish, mir)
    if not code or kernel.check(code)[0] != "pass":
        yield "kernels", "left out"
        return
    yield "kernels", "used"
    for number, deletion in enumerate(deletions_of(mir)):
        races = list(races_of(kernel, deletion))
        changed = run(finish, deletion.mir) if races else ""
        if not changed or not any(is_needed(kernel, read_code(changed), deletion, *race) for race in races):
            yield "others", "not needed"
            continue
        _, kinds = kernel.check(changed)
        yield deletion.kind, "run" if "miscompile" in kinds else "verifier" if kinds else "missed"
        if keep and not kinds:
            name = f"{kernel.chip}-{kernel.path.stem}"
            (keep / f"{name}.ll").write_text(kernel.path.read_text())
            (keep / f"{name}-{number}.s").write_text(f"; {deletion.kind}: {deletion.was}\n; {races}\n{changed}")


def kernels_for(options: argparse.Namespace, chip: str, folder: Path) -> Iterator[Kernel]:
    """Those with several waves and a release."""
    target = [f"-mcpu={chip}", "-mtriple=amdgcn-amd-amdhsa"]
    run([options.wavefuzz, "gen", f"--backend={options.backend}", f"--features={FEATURES}", *target, "--size=50",
         f"--seed={options.seed}", f"--count={options.kernels}", f"--out={folder}"])  # fmt: skip
    for path in sorted(folder.glob("*.ll")):
        text = path.read_text()
        if "block=" in text and ORDERED.search(text):
            yield Kernel(path, chip, text.split("\n"), [options.llc, *target, "-O2", "-o", "-"], options.wavefuzz)


def print_row(name: str, counts: Counter[str]) -> None:
    needed = counts["run"] + counts["verifier"] + counts["missed"]
    share = f"{100 * (needed - counts['missed']) / needed:.0f}%" if needed else "-"
    print(f"| {name} | {needed} | {counts['run']} | {counts['verifier']} | {counts['missed']} | {share} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kernels", type=int, default=100, help="to generate for each chip")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chips", default=CHIPS)
    parser.add_argument("--llc", default="llc-24")
    parser.add_argument("--backend", default="llvm-24")
    parser.add_argument("--wavefuzz", default=str(Path(__file__).resolve().parents[2] / "build/wavefuzz"))
    parser.add_argument("--keep", type=Path, help="a folder for the code of what is missed")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for chip in options.chips.split(","):
        with tempfile.TemporaryDirectory() as folder:
            for kernel in kernels_for(options, chip, Path(folder)):
                for kind, result in judge_kernel(kernel, options.keep):
                    for row in (kind, chip, "all"):
                        counts[row][result] += 1
    print("| | Needed | Caught by a run | By the verifier alone | Missed | Caught |\n|---|---|---|---|---|---|")
    for row in (*KINDS, *options.chips.split(","), "all"):
        print_row(row, counts[row])
    print(f"\n{counts['all']['used']} kernels; {counts['all']['left out']} more do not pass as they are. "
          f"{counts['all']['not needed']} further waits, invalidates and write-backs are not needed.")  # fmt: skip
    return 0


if __name__ == "__main__":
    sys.exit(main())
