#!/bin/bash
# Reduces the same findings with wavefuzz and with llvm-reduce, whose test is `wavefuzz check --same-as`.
# Times are CPU seconds, children included.
#
# Usage: tests/bench/reduce.sh [RELEASE [FINDINGS [FOLDER]]]
# WAVEFUZZ names the program. With LLVM_REDUCE=none only our side runs.
set -euo pipefail
release=${1:-19} wanted=${2:-20} work=${3:-$(mktemp -d)}
wavefuzz=$(realpath "${WAVEFUZZ:-build/wavefuzz}")
llvm_reduce=${LLVM_REDUCE:-llvm-reduce-$release}
TIMEFORMAT='%U %S'

cpu_seconds() { { time "$@" >"$work/log" 2>&1; } 2>&1 | awk '{ print $1 + $2 }'; }
instructions() { grep -cE '^  [%a-z]' "$1"; }
field() { sed -n "s/^ *\"$1\": \"\(.*\)\",*$/\1/p" "$2/finding.json" | head -1; }
median() { sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'; }

# Takes the kinds in turn, so that the sample is mixed.
choose_findings() {
    for finding in "$work"/campaign/pending/*; do
        if [ "$(instructions "$finding/case.ll")" -ge 200 ] && [ "$(field rule "$finding")" != missing-feature ]; then
            echo "$(field kind "$finding") $finding"
        fi
    done | awk '{ print ++seen[$1], $0 }' | sort -s -n -k1,1 | awk -v n="$wanted" 'NR <= n' | cut -d' ' -f3-
}

[ -d "$work/campaign" ] || "$wavefuzz" run --backend "llvm-$release" --seed 1 --size 330 --count 600 --jobs 1 \
    --reduce-share 0 --out "$work/campaign" >/dev/null
echo "kind before ours seconds stock-llc theirs seconds ratio"
choose_findings | while read -r finding; do
    ours=$work/$(basename "$finding").ours.ll theirs=$work/$(basename "$finding").theirs.ll
    our_time=$(cpu_seconds "$wavefuzz" reduce "$finding" -o "$ours")
    "$wavefuzz" check --route llc --same-as "$finding" "$ours" >/dev/null && stock=yes || stock=no
    row="$(field kind "$finding") $(instructions "$finding/case.ll") $(instructions "$ours") $our_time $stock"
    if [ "$llvm_reduce" != none ]; then
        cp "$finding/case.ll" "$theirs"
        their_time=$(cpu_seconds "$llvm_reduce" --test="$wavefuzz" --test-arg=check --test-arg=--same-as \
            --test-arg="$finding" --output="$theirs" "$finding/case.ll")
        row+=" $(instructions "$theirs") $their_time $(awk "BEGIN { printf \"%.0f\", $their_time / $our_time }")"
    fi
    echo "$row"
done | tee "$work/rows"
echo -n "median"
for column in 2 3 4 6 7 8; do
    [ $column -gt 4 ] && [ "$llvm_reduce" = none ] || echo -n " $(cut -d' ' -f$column "$work/rows" | median)"
done
echo
