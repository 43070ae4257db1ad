#!/usr/bin/env python3
"""Checks the LLVM IR that Mesa's RADV makes of the GLSL in tests/bench/radv/shaders, with inputs that wavefuzz chooses.

    tests/bench/radv.py FOLDER [--backend llvm-22] [--chips gfx900,gfx1030] [--only PATTERN]

It needs Debian 12's mesa-vulkan-drivers, libvulkan-dev and glslang-tools, and no GPU. FOLDER keeps the IR, which a
later run uses again. A shader has a full verdict on a chip if each executable that holds its stage passes or fails.
"""

import argparse
import os
import re
import subprocess
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
SHADERS = HERE / "radv/shaders"
WAVEFUZZ = os.environ.get("WAVEFUZZ", str(HERE.parents[1] / "build/wavefuzz"))
FAMILIES = {"gfx803": "polaris10", "gfx900": "vega10", "gfx1030": "navi21", "gfx1100": "gfx1100"}
STAGES = (".vert", ".tesc", ".tese", ".geom", ".frag", ".comp")  # in the order of Vulkan's bits
COMPANIONS = {".vert": "mesh.vert", ".tesc": "distance.tesc", ".tese": "terrain.tese", ".frag": "lit.frag"}


def pipeline_of(shader: Path) -> list[Path]:
    if shader.suffix == ".comp":
        return [shader]
    wanted = {".vert", ".frag", shader.suffix} | ({".tesc", ".tese"} if shader.suffix.startswith(".tes") else set())
    return [shader if stage == shader.suffix else SHADERS / COMPANIONS[stage] for stage in STAGES if stage in wanted]


def spirv(shader: Path, folder: Path) -> Path:
    path = folder / f"{shader.name}.spv"
    if not path.exists():
        subprocess.run(["glslangValidator", "--quiet", "--target-env", "vulkan1.2", "-o", path, shader], check=True)
    return path


def make_cases(shader: Path, chip: str, folder: Path) -> None:
    program = folder / "pipeline"
    if not program.exists():
        subprocess.run(["cc", "-o", program, HERE / "radv/pipeline.c", "-ldl"], check=True)
    settings = {"RADV_FORCE_FAMILY": FAMILIES[chip], "RADV_DEBUG": "llvm", "MESA_SHADER_CACHE_DISABLE": "true"}
    command = [program, folder / "executable", *(spirv(part, folder) for part in pipeline_of(shader))]
    run = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=True)
    for number, line in enumerate(run.stdout.splitlines()):
        path, stages, lanes = line.rsplit(maxsplit=2)
        if int(stages) >> STAGES.index(shader.suffix) & 1:
            wave = f" -mattr=+wavefrontsize{lanes}" if len(chip) > len("gfx900") else ""
            header = f"; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu={chip}{wave} < %s\n"
            (folder / f"{shader.name}.{chip}.{number}.ll").write_text(header + Path(path).read_text())
        Path(path).unlink()


def verdict(shader: Path, chip: str, folder: Path, backend: str) -> str:
    pattern = f"{shader.name}.{chip}.*.ll"
    if not any(folder.glob(pattern)):
        make_cases(shader, chip, folder)
    cases = sorted(folder.glob(pattern))
    run = subprocess.run([WAVEFUZZ, "check", "--backend", backend, *cases], capture_output=True, text=True, check=False)
    if run.returncode:
        print(run.stdout + run.stderr, end="", flush=True)
    return {0: "pass", 1: "fail"}.get(run.returncode, "no full verdict")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--backend", default="llvm-22")
    parser.add_argument("--chips", default=",".join(FAMILIES))
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    shaders = [path for path in sorted(SHADERS.iterdir()) if path.suffix in STAGES and re.search(options.only, path.name)]
    counts = {
        chip: Counter(verdict(shader, chip, options.folder, options.backend) for shader in shaders)
        for chip in options.chips.split(",")
    }
    for chip, count in counts.items():
        print(f"{chip}: of {len(shaders)} shaders, " + ", ".join(f"{number} {name}" for name, number in count.most_common()))


if __name__ == "__main__":
    main()
