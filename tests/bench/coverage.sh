#!/usr/bin/env bash
# The blocks of the compiler that guided runs, unguided runs and llvm-stress reach in the same CPU time.
#   tests/bench/coverage.sh OUT [WAY...]     WAY is guided, unguided or stress; with none, it only compares
# Each run is kept in OUT/WAY-SEED, and one that has finished is not repeated.
# Variables: SEEDS ("1 2 3"), CPU_SECONDS (600), BACKEND (llvm-22), and BUILD (build), which must have
# wavefuzz and bench_stress_bench.
set -euo pipefail
export LC_ALL=C
# shellcheck source=tests/bench/tree.sh
source "$(dirname "$0")/tree.sh"
build=${BUILD:-build} backend=${BACKEND:-llvm-22} budget=${CPU_SECONDS:-600}
read -ra seeds <<<"${SEEDS:-1 2 3}"
out=${1:?usage: coverage.sh OUT [WAY...]}

# llvm-stress has nothing reduced, so neither have the campaigns.
start() {
  local way=$1 seed=$2 folder=$3
  local run=("$build/wavefuzz" run --backend "$backend" --seed "$seed" --jobs 1 --reduce-share 0 --time 1000h)
  case $way in
    guided) exec "${run[@]}" --out "$folder" ;;
    unguided) exec "${run[@]}" --out "$folder" --no-guidance ;;
    stress) mkdir -p "$folder/signals" && exec "$build/bench_stress_bench" "$backend" "$seed" "$folder/signals/all" ;;
    *) echo "no such way: $way" && exit 2 ;;
  esac
}

measure() {
  local folder=$out/$1-$2 used=0
  [ ! -f "$folder/blocks" ] || return 0
  rm -rf "$folder"
  start "$1" "$2" "$folder" >"$folder.log" 2>&1 &
  local pid=$!
  trap 'kill "$pid"' EXIT
  while ((used < budget)); do
    sleep $((budget - used > 20 ? 10 : 1))
    kill -0 "$pid" 2>/dev/null || { trap - EXIT && cat "$folder.log" >&2 && exit 2; }
    used=$(tree_cpu "$pid")
  done
  trap - EXIT
  kill "$pid"
  wait "$pid" || true # a campaign with findings fails
  echo "$used" >"$folder/cpu-seconds"
  # Signals with the top bit set are not blocks.
  od -An -v -tu4 -w4 "$folder"/signals/* | awk '$1 < 2 ^ 31 { print $1 }' | sort -u >"$folder/blocks.part"
  mv "$folder/blocks.part" "$folder/blocks"
}

# compare LABEL SEED...: for each way, the blocks that those seeds reached, and how many no other way did.
compare() {
  local way seed
  for way in guided unguided stress; do
    for seed in "${@:2}"; do
      [ ! -f "$out/$way-$seed/blocks" ] || sed "s/\$/ $way/" "$out/$way-$seed/blocks"
    done | sort -u
  done | awk -v label="$1" '
    { reached[$2]++; ways[$1]++; last[$1] = $2 }
    END {
      for (block in ways) if (ways[block] == 1) alone[last[block]]++
      printf "%-8s", label
      split("guided unguided stress", names)
      for (i = 1; i <= 3; i++) printf " %9d %7d", reached[names[i]], alone[names[i]]
      print ""
    }'
}

mkdir -p "$out"
for seed in "${seeds[@]}"; do
  for way in "${@:2}"; do
    measure "$way" "$seed"
  done
done
printf '%-8s %9s %7s %9s %7s %9s %7s\n' seed guided only unguided only stress only
for seed in "${seeds[@]}"; do
  compare "$seed" "$seed"
done
compare together "${seeds[@]}"
