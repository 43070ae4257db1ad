#!/bin/bash
# Compiles OpenCL kernels with LLVM 22 for every generation, as input for `wavefuzz verify` and for the
# sensitivity benchmark. Needs Debian's clang-22 and rocm-device-libs. $TARGETS narrows the chips.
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

# gfx90a and its successors cannot sample images, so for them an image is an array.
cat >"$out/arrays.h" <<'END'
#define image2d_t global float4 *
#define read_only
#define write_only
#define __read_only
#define __write_only
#define read_imagef(image, sampler, ...) (image)[(int)(__VA_ARGS__).y * 4096 + (int)(__VA_ARGS__).x]
#define read_imageui(...) as_uint4(read_imagef(__VA_ARGS__))
#define write_imageui(image, ...) write_integers(image, __VA_ARGS__)
#define write_imagef(image, ...) write_array(image, __VA_ARGS__)
static void write_array(global float4 *image, int2 at, float4 value) { image[at.y * 4096 + at.x] = value; }
static void write_integers(global float4 *image, int2 at, uint4 value) { write_array(image, at, as_float4(value)); }
END

to_ir() {
    clang-22 -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -nogpulib -O2 -w "${libraries[@]}" -S -emit-llvm "$@" -o - |
        sed -E 's/"target-(cpu|features)"="[^"]*"//g'
}

for source in "$@"; do
    stem=$out/$(basename "$source" .cl)
    [ "${TARGETS-}" = ' ' ] || to_ir "$source" >"$stem.ll"
    to_ir "$source" -include "$out/arrays.h" >"$stem.arrays.ll"
    for target in ${TARGETS:-$(echo gfx{600,700,803,900,90a,942,950,1010,1030,1100,1150,1200,1010w,1100w,1200w})}; do
        flags=(-mcpu="${target%w}" "$stem.ll")
        [[ $target != gfx9@(0a|42|50) ]] || flags[1]=$stem.arrays.ll
        [[ $target != *w ]] || flags+=(-mattr=+wavefrontsize64)
        llc-22 "${flags[@]}" -o "$stem.$target.s" 2>/dev/null || echo "llc-22 fails on $source for $target" >&2
    done
done
