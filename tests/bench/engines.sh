#!/usr/bin/env bash
# How soon libFuzzer and AFL++ find planted native faults and LLVM 9's writelane bug, and AFL++'s stability.
# `run` seeds each with generated shaders that all pass on that backend.
#   tests/bench/engines.sh [ENGINE...]     after ./dev engines
set -euo pipefail
# shellcheck source=tests/bench/tree.sh
source "$(dirname "$0")/tree.sh"
wavefuzz=${WAVEFUZZ:-build/wavefuzz} budget=${CPU_SECONDS:-120} engines=("$@")
[ $# -gt 0 ] || engines=(libfuzzer afl)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# BACKEND:CHIP:what the finding's kind or rule is
bugs=(
  'native -fault=sendmsg-no-nop:gfx803:m0-sendmsg'
  'native -fault=wait-off-by-one:gfx900:waitcnt'
  'native -fault=sub-commuted:gfx900:miscompile'
  'native -fault=ballot-unmasked:gfx900:miscompile'
  'llvm-9:gfx900:const-bus-writelane'
)

hunt() {
  local engine=$1 backend=$2 chip=$3 wanted=$4 out=$work/out used=0 verdict=missed
  rm -rf "$out"
  "$wavefuzz" run --engine "$engine" --backend "$backend" -mcpu="$chip" -O2 --seed "${SEED:-1}" --jobs 1 \
    --reduce-share 0 --no-known --out "$out" --json >"$work/result" 2>"$work/log" &
  local pid=$!
  while [ "$verdict" = missed ] && ((used < budget)); do
    sleep 0.5
    kill -0 "$pid" 2>/dev/null || { cat "$work/log" >&2 && exit 2; }
    used=$(tree_cpu "$pid")
    ! grep -qs "\"$wanted\"" "$out"/pending/*/finding.json || verdict=found
  done
  kill "$pid"
  wait "$pid"
  printf '%-10s %-30s %-7s %6s %8s %10s\n' "$engine" "$backend" "$verdict" "$used" \
    "$(sed -n 's/.*"shaders": \([0-9]*\).*/\1/p' "$work/result")" \
    "$(sed -n 's/^stability *: //p' "$out/engines/afl/job0/fuzzer_stats" 2>/dev/null)"
  [ "$verdict" = found ]
}

printf '%-10s %-30s %-7s %6s %8s %10s\n' engine backend '' 'CPU, s' shaders stability
status=0
for engine in "${engines[@]}"; do
  for bug in "${bugs[@]}"; do
    IFS=: read -r backend chip wanted <<<"$bug"
    hunt "$engine" "$backend" "$chip" "$wanted" || status=1
  done
done
exit "$status"
