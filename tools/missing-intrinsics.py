#!/usr/bin/env python3
"""Lists, in docs/intrinsics.md, the amdgcn intrinsics that llc-24 knows and core/ir/ops.def lacks.

With --check it changes nothing, and fails if the page is out of date.
"""
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "intrinsics.md"
MARK = "<!-- tools/missing-intrinsics.py writes the rest of this page. -->\n"
# The first pattern that matches the start of a name gives its group. A count stands for the names of a large one.
GROUPS = {
    "Images": r"image\.",
    "Buffers": r"(raw|struct|s|ptr\.s)\.(ptr\.)?(atomic\.)?t?buffer\.|buffer\.|make\.buffer",
    "Other memory": r"(global|flat|cluster\.load|cooperative|tensor|av|load|is)\b|ds\.(?!b?permute)|lds\.(?!kernel)"
                    r"|(wait\.)?asyncmark|s\.(dcache|prefetch)",
    "Graphics": r"(interp|exp|ps|live|pops|wqm|softwqm|strict\.wqm)\b",
    "Matrices and conversions": r"(mfma|smfmac|wmma|swmmac|cvt|perm\.pk16)\b",
    "Across lanes": r"(permlane|exclusive|wave\.(reduce|match)|mov\.dpp|set\.inactive)",
    "The launch": r"(cluster|dispatch|queue|kernarg|implicit|groupstaticsize|lds|wave\.id|reloc)\b",
    "Barriers, waits and other scalar instructions": r"(s|sched|iglp)\.",
    "Control flow and the rest": r"",
}
MOST_NAMED = 75
# One row of ops.def stands for all the forms of an image operation but these.
IMAGES_WITH_A_MEANING = r"image\.(?!bvh|msaa\.load\.x|.*\.nortn)"


def run(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, text=True, check=True, capture_output=True).stdout


def known_to_llvm() -> set[str]:
    """LLVM keeps the names in one table, which is by far the longest run of such strings."""
    llc = Path(shutil.which("llc-24") or sys.exit("llc-24 is not on PATH")).resolve()
    library = re.search(r"=> (\S*libLLVM\S*)", run("ldd", str(llc)))
    image = Path(library[1] if library else llc).read_bytes()
    table = max(re.findall(rb"llvm\.amdgcn\.[\w.]+\0(?:llvm\.amdgcn\.[\w.]+\0)*", image), key=len)
    return {name.removeprefix("llvm.amdgcn.") for name in table.decode().split("\0") if name}


def with_a_meaning() -> set[str]:
    source = '#define OP(...)\n#define INTRINSIC(id, name, ...) @name #__VA_ARGS__\n#include "core/ir/ops.def"\n'
    rows = run("cc", "-E", "-P", f"-I{ROOT}", "-", text=source).replace('"amdgcn." "', '"amdgcn.')
    rows = rows.replace('"amdgcn.cvt." "', '"amdgcn.cvt.')
    return {row.split('"')[1].removeprefix("amdgcn.") for row in rows.split("@")[1:]
            if not row.strip().endswith(('STEP(unknown)"', 'NONE"'))}


def table() -> str:
    known = known_to_llvm()
    missing = sorted(name for name in known - with_a_meaning() if not re.match(IMAGES_WITH_A_MEANING, name))
    lines = [f"\nOf the {len(known):,} `llvm.amdgcn` intrinsics of LLVM 24, these {len(missing):,} cannot be run.\n",
             "| Group | Count | Names |", "|---|---|---|"]
    for group, pattern in GROUPS.items():
        names = [name for name in missing if re.match(pattern, name)]
        missing = [name for name in missing if name not in names]
        shown = names if len(names) <= MOST_NAMED else sorted({".".join(name.split(".")[:2]) + "*" for name in names})
        if names:
            lines.append(f"| {group} | {len(names)} | {', '.join(f'`{name}`' for name in shown)} |")
    return "\n".join(lines) + "\n"


def main() -> None:
    old = PAGE.read_text()
    new = old[:old.index(MARK) + len(MARK)] + table()
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(new)
    elif new != old:
        sys.exit(f"{PAGE} is out of date: run tools/missing-intrinsics.py")


if __name__ == "__main__":
    main()
