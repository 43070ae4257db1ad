#!/bin/bash
# Compiles OpenCL kernels with LLVM 22 for every generation, as input for `wavefuzz verify` and for the
# sensitivity benchmark. Needs Debian's clang-22 and rocm-device-libs.
#   tests/bench/verify-opencl.sh OUT_FOLDER FILE.cl...
set -euo pipefail
out=$1
shift
mkdir -p "$out"

libraries=()
for name in opencl ocml ockl oclc_{correctly_rounded_sqrt,daz_opt,finite_only,unsafe_math}_off \
    oclc_{wavefrontsize64_on,isa_version_803,abi_version_500}; do
    libraries+=(-Xclang -mlink-builtin-bitcode -Xclang "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode/$name.bc")
done

for source in "$@"; do
    stem=$out/$(basename "$source" .cl)
    clang-22 -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -nogpulib -O2 -w -I"$(dirname "$source")" \
        "${libraries[@]}" -S -emit-llvm "$source" -o - | sed -E 's/"target-(cpu|features)"="[^"]*"//g' >"$stem.ll"
    for target in gfx{600,700,803,900,90a,942,950,1010,1030,1100,1150,1200} gfx{1010,1100,1200}w; do
        flags=(-mcpu="${target%w}")
        [[ $target != *w ]] || flags+=(-mattr=+wavefrontsize64)
        # gfx942 and gfx950 have no image instructions.
        llc-22 "${flags[@]}" "$stem.ll" -o "$stem.$target.s" 2>/dev/null ||
            echo "$source does not compile for $target" >&2
    done
done
