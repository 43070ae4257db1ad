#!/usr/bin/env python3
"""Deletes or moves one switch between whole quad and exact mode at a time, and counts the edits that `check` catches.

usage: mode-switches.py WAVEFUZZ FIRST_SEED SHADERS [FOLDER_FOR_MISSES]

Whether a switch is needed is read from llc-24's assembly alone, before anything runs, and within straight code. The
last switch before it in the listing must be to the other mode, and:
- One to exact mode is needed if a store or atomic through a descriptor, an export or the epilog comes before the next
  write of EXEC.
- One to whole quad mode is needed if a permutation within quads comes before that, or an instruction whose result
  flows into such a permutation or into the address of a sample that takes derivatives.
Shaders that branch on live.mask are left out, as helper lanes never reach the switches in such a branch.
A move puts the switch just after the instruction that needs it. Only a wrong result counts as caught, on the shader's
own input sets.
"""
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Iterator, Optional

CHIPS = ["gfx700", "gfx803", "gfx900", "gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1200"]
EXEC = r"exec(?:_lo)?"
ENDS_STRAIGHT_CODE = re.compile(r"\.L|s_c?branch|s_endpgm|s_swappc|s_setpc")
WRITES_EXEC = re.compile(rf"s_\w+ {EXEC},|s_\w+_(save|wr)exec|v_cmpx")
IS_EFFECT = re.compile(r"(buffer|image)_(store|atomic)(?!.*Folded Spill)|exp(ort)? (?!.*off, off, off, off)")
PERMUTES = re.compile(r".*(quad_perm|QUAD_PERM)")
TAKES_DERIVATIVES = re.compile(r"image_(get_lod|(sample|gather4)(_c)?(_b)?(_cl)?(_o)?) ")
BRANCHES_ON_LIVE = re.compile(r"(%\S+) = call i1 @llvm.amdgcn.live.mask.*br i1 \1,", re.DOTALL)
READS_SCC = re.compile(r"s_(cselect|cmov|addc|subb|add_co_ci|sub_co_ci|cbranch_scc)")
WRITES_SCC = re.compile(r"s_(cmp|bitcmp|and|or|xor|not|add|sub|lsh|ashr|bfe|wqm|min|max)")


def vgprs(operands: str) -> set[int]:
    return {number for one, first, last in re.findall(r"\bv(?:(\d+)|\[(\d+):(\d+)\])", operands)
            for number in range(int(one or first), int(one or last) + 1)}


def straight_code(code: list[str], start: int) -> Iterator[int]:
    for at in range(start + 1, len(code)):
        if ENDS_STRAIGHT_CODE.match(code[at]):
            return
        yield at


def needing_exact(code: list[str], switch: int, returns: bool) -> Optional[int]:
    """The instruction that needs it; the switch itself stands for the epilog."""
    last = switch
    for last in straight_code(code, switch):
        if WRITES_EXEC.match(code[last]):
            return None
        if IS_EFFECT.match(code[last]):
            return last
    return switch if returns and code[last + 1].startswith(".Lfunc_end") else None


def needing_quads(code: list[str], switch: int) -> Optional[int]:
    origins: dict[int, int] = {}  # for a VGPR, the first instruction after the switch that it depends on
    under_switch = True
    for at in straight_code(code, switch):
        under_switch = under_switch and not WRITES_EXEC.match(code[at])
        if under_switch and PERMUTES.match(code[at]):
            return at
        halves = [half.partition(",") for half in code[at].split("::")]
        sources = [[origins[reg] for reg in vgprs(rest) if reg in origins] for _, _, rest in halves]
        if sources[0] and (PERMUTES.match(code[at]) or TAKES_DERIVATIVES.match(code[at])):
            return min(sources[0])
        for (head, _, _), used in zip(halves, sources):
            for reg in set() if re.search("store|write|^exp", head) else vgprs(head):
                origins.pop(reg, None)
                if under_switch or used:
                    origins[reg] = min(used, default=at)
    return None


def switches(code: list[str]) -> Iterator[tuple[str, int]]:
    """Those that change the mode. LLVM copies EXEC to the register of live lanes before it first switches."""
    live = saved = None
    mode = "exact"
    for at, line in enumerate(code):
        before = mode
        if not live and (copy := re.match(rf"s_mov_b\d+ (\S+), {EXEC}$", line)):
            live = re.escape(copy[1])
        elif re.match(rf"s_wqm_b\d+ {EXEC}, {EXEC}$", line) or re.match(rf"s_mov_b\d+ {EXEC}, {saved}$", line):
            mode, saved = "whole quad", None
        elif match := re.match(rf"s_and_b\d+ {EXEC}, {EXEC}, {live}$|s_and_saveexec_b\d+ (\S+), {live}$", line):
            mode, saved = "exact", re.escape(match[1]) if match[1] else None
        if mode != before:
            yield mode, at


def scc_is_live(code: list[str], after: int) -> bool:
    following = next((line for line in code[after + 1:] if READS_SCC.match(line) or WRITES_SCC.match(line)), "")
    return bool(READS_SCC.match(following))


def edits(code: list[str], returns: bool) -> Iterator[tuple[str, int, list[str]]]:
    for mode, at in switches(code):
        needing = needing_exact(code, at, returns) if mode == "exact" else needing_quads(code, at)
        if needing is None:
            continue
        # The saved mask must still be there, or its restoring would give the edit away.
        save = re.sub(r"s_and_saveexec_b(32|64) (\S+), .*",
                      lambda m: f"s_mov_b{m[1]} {m[2]}, exec{'_lo' if m[1] == '32' else ''}", code[at])
        yield f"deleted, to {mode}", at, code[:at] + [save] * (save != code[at]) + code[at + 1:]
        operands = set(re.findall(r"s\d+|s\[\S+\]|vcc", code[at]))
        clear = not any(WRITES_EXEC.match(line) or any(name in line for name in operands) for line in code[at + 1:needing + 1])
        if needing != at and clear and not scc_is_live(code, needing):
            yield f"moved, to {mode}", at, code[:at] + code[at + 1:needing + 1] + [code[at]] + code[needing + 1:]


def run(*command: object) -> "subprocess.CompletedProcess[str]":
    return subprocess.run([str(word) for word in command], capture_output=True, text=True)


def main() -> None:
    wavefuzz, first, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    tried: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        shader, listing = Path(folder, "shader.ll"), Path(folder, "code.s")

        def check(code: list[str]) -> "subprocess.CompletedProcess[str]":
            listing.write_text("\n".join(code) + "\n")
            return run(wavefuzz, "check", shader, "--asm", listing, "--backend", "llvm-24", "--no-known", "--json")

        for seed in range(first, first + count):
            chip = f"-mcpu={CHIPS[seed % len(CHIPS)]}"
            shader.write_text(run(wavefuzz, "gen", "--backend", "llvm-24", "--features", "quads,images", "--seed", seed,
                                  "-mtriple=amdgcn--", chip, "-O2").stdout)
            code = [line.strip() for line in run("llc-24", "-mtriple=amdgcn--", chip, shader, "-o", "-").stdout.splitlines()]
            if BRANCHES_ON_LIVE.search(shader.read_text()) or check(code).returncode:
                continue
            for kind, at, edited in edits(code, "amdgpu_ps void" not in shader.read_text()):
                found = '"miscompile"' in check(edited).stdout
                tried[kind] += 1
                caught[kind] += found
                if not found and len(sys.argv) > 4:
                    Path(sys.argv[4], f"{seed}.ll").write_text(shader.read_text())
                    Path(sys.argv[4], f"{seed}-{at + 1}-{kind.split(',')[0]}.s").write_text(listing.read_text())
    for kind in sorted(tried):
        print(f"{kind}: {caught[kind]} of {tried[kind]}")
    print(f"all: {caught.total()} of {tried.total()} ({100 * caught.total() / tried.total():.1f}%)")


if __name__ == "__main__":
    main()
