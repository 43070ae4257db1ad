#!/bin/bash
# CPU time and peak memory of `wavefuzz verify` on one large function, beside llvm-mc assembling it.
#   tests/bench/verify-scaling.sh [CHIP...]    (gfx900, gfx1010, gfx1100 or gfx1200)
set -euo pipefail
wavefuzz=${WAVEFUZZ:-build/wavefuzz}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Each block leaves a load pending, and ends in a branch: forwards, or back into loops that overlap.
generate() { # chip, blocks, instructions in each
    awk -v chip="$1" -v blocks="$2" -v size="$3" 'BEGIN {
        load = chip ~ /gfx1[12]/ ? "global_load_b32" : "global_load_dword"
        wait = chip ~ /gfx12/ ? "s_wait_loadcnt 0" : "s_waitcnt vmcnt(0)"
        print "main:"
        for (b = 0; b < blocks; b++) {
            printf ".L%d:\n  %s\n  %s v%d, v[0:1], off offset:%d\n", b, wait, load, 128 + b % 100, b % 256 * 4
            for (i = 3; i < size; i++)
                if (i % 4) printf "  v_fma_f32 v%d, v%d, s%d, v3\n", 4 + i % 120, 4 + (i + b) % 120, (i + b) % 60
                else printf "  s_add_u32 s%d, s%d, 0x%x\n", 64 + i % 30, 64 + b % 30, 100 + b
            target = b % 3 ? b + 2 : b - 7
            printf "  s_cbranch_scc1 .L%d\n", (target < 0 ? 0 : target > blocks ? blocks : target)
        }
        printf ".L%d:\n  s_endpgm\n", blocks
    }'
}

measure() {
    /usr/bin/time -f '%U %S %M' -o "$folder/time" "$@" >/dev/null
    awk '{ printf " %7.2f s %5d MB", $1 + $2, $3 / 1024 }' "$folder/time"
}

printf '%-8s %12s %7s %18s %18s\n' chip instructions blocks 'wavefuzz verify' llvm-mc
[ $# -gt 0 ] || set -- gfx900 gfx1200
for chip in "$@"; do
    for shape in "1000 100" "10000 10" "10000 100" "100000 10"; do
        read -r blocks size <<<"$shape"
        generate "$chip" "$blocks" "$size" >"$folder/large.s"
        printf '%-8s %12d %7d' "$chip" $((blocks * size)) "$blocks"
        measure "$wavefuzz" verify -mcpu="$chip" "$folder/large.s"
        measure llvm-mc-22 -triple=amdgcn -mcpu="$chip" -filetype=obj "$folder/large.s" -o "$folder/large.o"
        echo
    done
done
