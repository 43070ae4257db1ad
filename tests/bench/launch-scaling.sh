#!/bin/bash
# The CPU time and memory of checking a 256-thread matrix multiply: with chosen inputs, in a given grid, and on one
# stated input set. Needs clang-24, llc-24 and GNU time. $WAVEFUZZ names the program, and $LEVEL clang's -O.
#   tests/bench/launch-scaling.sh
set -euo pipefail
here=$(dirname "$0")
wavefuzz=${WAVEFUZZ:-$here/../../build/wavefuzz}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

clang-24 -x hip --offload-device-only -nogpulib -nogpuinc --offload-arch=gfx942 "-O${LEVEL:-3}" -S -emit-llvm \
    "$here/programs/matmul.hip" -o "$work/matmul.ll"
llc-24 "$work/matmul.ll" -o "$work/matmul.s"

# With --asm, the compiler's time and memory do not hide ours.
measure() {
    local name=$1
    shift
    env time -f "$name: %U + %S CPU seconds, %M KiB" "$wavefuzz" check --asm "$work/matmul.s" "$@" >/dev/null
}

measure "chosen launches" "$work/matmul.ll"
for grid in 2,2 8,5; do
    measure "--grid $grid" "$work/matmul.ll" --block 16,16 --grid "$grid"
done
for rows in 2 20 200; do
    {
        echo "; wavefuzz case 1"
        echo "; input: block=16,16 grid=2,$rows memory=1 fill=whole-f32"
        printf ';   %%%s\n' '0 = 0x1000000' '1 = 0x2000000' '2 = 0x3000000' '3 = 32'
        cat "$work/matmul.ll"
    } >"$work/stated.ll"
    measure "grid=2,$rows" "$work/stated.ll"
done
