#!/usr/bin/env bash
# The memory of a campaign's processes, minute by minute, and how its end compares with its tenth minute.
#   tests/bench/memory.sh OUT [MINUTES [OPTION...]]     60 minutes unless told; the options go to `run`
# Compilers come and go, so a minute's figure is the median of twelve samples.
set -euo pipefail
# shellcheck source=tests/bench/tree.sh
source "$(dirname "$0")/tree.sh"
wavefuzz=${WAVEFUZZ:-build/wavefuzz} out=${1:?usage: memory.sh OUT [MINUTES [OPTION...]]} minutes=${2:-60}

"$wavefuzz" run --time 1000h --out "$out" "${@:3}" >"$out.log" 2>&1 &
pid=$!
trap 'kill "$pid" && wait "$pid" || true' EXIT

median() {
  cut -d' ' -f"$1" <<<"$2" | sort -n | awk '{ sorted[NR] = $1 } END { print int(sorted[int(NR / 2) + 1] / 1024) }'
}

printf '%6s %8s %8s %6s\n' minute 'PSS, MB' 'RSS, MB' 'CPU, s'
for ((minute = 1; minute <= minutes; minute++)); do
  samples=$(for _ in {1..12}; do sleep 5 && tree_memory "$pid"; done)
  kill -0 "$pid" 2>/dev/null || { trap - EXIT && cat "$out.log" >&2 && exit 2; }
  pss[minute]=$(median 1 "$samples")
  printf '%6d %8d %8d %6d\n' "$minute" "${pss[minute]}" "$(median 2 "$samples")" "$(tree_cpu "$pid")"
done
((minutes <= 10)) || echo "PSS at the end is $((100 * pss[minutes] / pss[10]))% of that in minute 10"
