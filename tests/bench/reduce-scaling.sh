#!/bin/bash
# Reduces chains of instructions in which one is miscompiled, to see how the time grows with their length.
# Times are CPU seconds.
#
# Usage: tests/bench/reduce-scaling.sh [LENGTH...]
# WAVEFUZZ names the program.
set -euo pipefail
wavefuzz=${WAVEFUZZ:-build/wavefuzz}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
TIMEFORMAT='%U %S'
[ $# -gt 0 ] || set -- 200 400 800 1600 3200 6400

# chain LENGTH PLACE: each instruction uses the one before. That at PLACE is a subtraction that the fault breaks.
chain() {
    awk -v length_="$1" -v place="$2" 'BEGIN {
        split("add xor mul", operations)
        print "define amdgpu_ps float @main(i32 inreg %s, i32 %v0) {"
        for (i = 1; i <= length_; i++)
            printf "  %%v%d = %s i32 %%v%d, %s\n", i, i == place ? "sub" : operations[i % 3 + 1], i - 1,
                i == place ? "%s" : 2 * i + 1
        printf "  %%result = bitcast i32 %%v%d to float\n  ret float %%result\n}\n", length_
    }'
}

field() { sed -n "s/^ *\"$1\": \([0-9]*\).*/\1/p" "$work/result.json"; }

echo "length place seconds candidates left"
for length; do
    for place in 1 $((length / 3)) "$length"; do
        chain "$length" "$place" >"$work/chain.ll"
        seconds=$({ time "$wavefuzz" reduce "$work/chain.ll" --backend 'native -fault=sub-commuted' \
            -o "$work/small.ll" --json >"$work/result.json"; } 2>&1 | awk '{ print $1 + $2 }')
        echo "$length $place $seconds $(field candidates) $(field instructions_after)"
    done
done
