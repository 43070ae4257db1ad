#!/bin/bash
# Writes each OpenCL kernel of the files as IR of its own, as input for `wavefuzz check` and for one-change.py.
# Needs Debian's clang-22 and rocm-device-libs. $CHIP names the chip.
#   tests/bench/real-kernels.sh OUT_FOLDER FILE.cl...
set -euo pipefail
out=$1
shift
mkdir -p "$out"
whole=$(mktemp -d)
trap 'rm -r "$whole"' EXIT

TARGETS=' ' "$(dirname "$0")/verify-opencl.sh" "$whole" "$@"
for file in "$whole"/*.arrays.ll; do
    sed -nE 's/^define .*amdgpu_kernel void @(\w+).*/\1/p' "$file" | while read -r kernel; do
        {
            echo "; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=${CHIP:-gfx900} < %s"
            opt-22 -S -passes=internalize,globaldce -internalize-public-api-list="$kernel" "$file"
        } >"$out/$(basename "$file" .arrays.ll).$kernel.ll"
    done
done
