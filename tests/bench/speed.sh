#!/usr/bin/env bash
# Every speed figure, side by side, on the same shaders: llvm-22, gfx900, -O2, at --size 50 and in the default mix.
#   ./dev bench [SECONDS]     about so long for each campaign, 20 unless told
# A night's run spends next to nothing on the compiler's common blocks and on the first sighting of its common bugs.
# So a first campaign meets those, on other shaders, and each of the rest goes on from a copy of its folder.
set -euo pipefail
# shellcheck source=tests/bench/tree.sh
source "$(dirname "$0")/tree.sh"
wavefuzz=${WAVEFUZZ:-build/wavefuzz} seconds=${1:-20}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "usage: ./dev bench [SECONDS]" >&2 && exit 2; }
target=(-mtriple=amdgcn-- -mcpu=gfx900 -O2)
loop_stride=20
work=$(mktemp -d) pid=
trap '[ -z "$pid" ] || { kill "$pid" && wait "$pid"; }; rm -rf "$work"' EXIT

# The next two print a line: a name, shaders, CPU seconds, those spent in the compiler, seconds and peak kB.

# llc_loop PART: one llc for each of a sample of the shaders. The machine's speed drifts, so the parts are timed
# between the campaigns.
llc_loop() {
  local shader sample TIMEFORMAT='%U %S %R'
  mapfile -t sample < <(printf '%s\n' "$work"/shaders/*.ll | sed -n "$1~${loop_stride}p")
  { time for shader in "${sample[@]}"; do
    { llc-22 "${target[@]}" "$shader" -o /dev/null || true; } 2>/dev/null
  done; } 2>&1 | awk -v count="${#sample[@]}" '{ print "loop", count, $1 + $2, $1 + $2, $3 }'
}

# campaign NAME FOLDER OPTION...: goes on from a copy of the folder, if there is one.
campaign() {
  local peak=0 pss options=()
  [ ! -d "$work/$2" ] || cp -r "$work/$2" "$work/$1"
  [ "$1" = default ] || options=(--no-guidance --reduce-share 0)
  "$wavefuzz" run "${target[@]}" "${options[@]}" --out "$work/$1" --json "${@:3}" >"$work/result" 2>"$work/log" &
  pid=$!
  while sleep 2 && tree_alive "$pid"; do
    read -r pss _ < <(tree_memory "$pid")
    peak=$((pss > peak ? pss : peak))
  done
  wait "$pid" || { pid= && cat "$work/log" >&2 && exit 2; }
  pid=
  rm -r "$work/$1/streams" # or its figures would be added to the next one's
  sed -n '/"stats": {/,/}/ s/[":,]//gp' "$work/result" | awk -v name="$1" -v peak="$peak" '
    { stat[$1] = $2 }
    END { print name, stat["shaders"], stat["cpu_total"], stat["cpu_compiler"], stat["seconds"], peak }'
}

# measure COUNT OPTION...
measure() {
  local shaders=(--seed 1 --count "$@") llvm=(--backend llvm-22 --route library)
  rm -rf "${work:?}"/*/
  "$wavefuzz" gen --backend llvm-22 "${target[@]}" "${shaders[@]}" --out "$work/shaders" >/dev/null
  campaign first none "${llvm[@]}" --jobs 1 --seed 2 --count "$@"
  llc_loop 1
  campaign library first "${llvm[@]}" --jobs 1 "${shaders[@]}"
  campaign two first "${llvm[@]}" --jobs 2 --seed 1 --count $((2 * $1)) "${@:2}"
  llc_loop 2
  campaign llc first --backend llvm-22 --route llc --jobs 1 "${shaders[@]}"
  llc_loop 3
  campaign uncovered first "${llvm[@]}" --jobs 1 --no-coverage "${shaders[@]}"
  campaign native none --backend native --jobs 1 "${shaders[@]}"
  campaign default none --backend llvm-22 --jobs 1 "${shaders[@]}"
  llc_loop 4
}

measure $((96 * seconds)) --size 50 >"$work/small"
measure $((64 * seconds)) >"$work/mixed"

awk '
  FNR == 1 { set++ }
  {
    count = shaders[set, $1] += $2
    cpu[set, $1] = 1000 * (seconds[set, $1] += $3) / count
    compiler[set, $1] = 1000 * $4 / $2
    rate[set, $1] = $2 / $5
  }
  $1 == "library" { peak[set] = $6 / 1024; own[set] = 100 * (1 - $4 / $3) }
  function row(label, format, first, second) {
    printf "| %-46s | %11s | %11s |\n", label, sprintf(format, first), sprintf(format, second)
  }
  function cost(label, table, name) { row(label, "%.1f ms", table[1, name], table[2, name]) }
  function ratio(label, table, over, under) {
    row(label, "%.2f", table[1, over] / table[1, under], table[2, over] / table[2, under])
  }
  END {
    row("", "%s", "`--size 50`", "Default mix")
    print "|---|---|---|"
    row("Shaders in a campaign", "%d", shaders[1, "library"], shaders[2, "library"])
    cost("CPU time a shader: a loop of `llc`", cpu, "loop")
    cost("`run` with default options", cpu, "default")
    cost("`run`, library route", cpu, "library")
    cost("  of which in the compiler", compiler, "library")
    cost("  the same with `--no-coverage`", compiler, "uncovered")
    cost("`run`, library route, in a new folder", cpu, "first")
    cost("`run`, `llc` route", cpu, "llc")
    cost("  of which in the compiler", compiler, "llc")
    cost("`run`, `native`", cpu, "native")
    ratio("Times as fast as the loop: default options", cpu, "loop", "default")
    ratio("Times as fast as the loop: library route", cpu, "loop", "library")
    ratio("Times as fast as the loop: `llc` route", cpu, "loop", "llc")
    ratio("`native` against the library route", cpu, "library", "native")
    ratio("Two jobs against one, in shaders a second", rate, "two", "library")
    row("Share of CPU time outside the compiler", "%.1f%%", own[1], own[2])
    row("Memory of a one-job campaign (PSS)", "%.0f MiB", peak[1], peak[2])
  }' "$work/small" "$work/mixed"
