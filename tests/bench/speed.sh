#!/usr/bin/env bash
# Every speed figure, side by side, on the same shaders: llvm-22, gfx900, -O2, at --size 50 and in the default mix.
#   ./dev bench [SECONDS]     for each campaign, 14 unless told; the whole takes about ten times as long
# Campaigns make no mutants and reduce nothing. Coverage is on, and their start-up counts.
set -euo pipefail
# shellcheck source=tests/bench/tree.sh
source "$(dirname "$0")/tree.sh"
wavefuzz=${WAVEFUZZ:-build/wavefuzz} seconds=${1:-14}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "usage: ./dev bench [SECONDS]" >&2 && exit 2; }
target=(-mtriple=amdgcn-- -mcpu=gfx900 -O2)
loop_count=$((12 * seconds))
work=$(mktemp -d) pid=
trap '[ -z "$pid" ] || { kill "$pid" && wait "$pid"; }; rm -rf "$work"' EXIT

# own_share PID: the share of the tree's CPU time so far that went to wavefuzz itself, and not to LLVM's programs
# or to the workers that hold it.
own_share() {
  local member
  for member in $(tree_pids "$1"); do
    cat "/proc/$member/stat" 2>/dev/null || true
  done | awk '{ all += $14 + $15 + $16 + $17 } $2 == "(wavefuzz)" { own += $14 + $15 } END { print own / all }'
}

# The next two print a line: a name, shaders, CPU seconds, those spent compiling, seconds, peak kB and own share.

# llc_loop OPTION...: one llc for each of the first shaders of the campaigns.
llc_loop() {
  local shader TIMEFORMAT='%U %S %R'
  rm -rf "$work/shaders"
  "$wavefuzz" gen --backend llvm-22 "${target[@]}" --seed 1 --count "$loop_count" --out "$work/shaders" "$@" >/dev/null
  { time for shader in "$work"/shaders/*.ll; do
    { llc-22 "${target[@]}" "$shader" -o /dev/null || true; } 2>/dev/null
  done; } 2>&1 | awk -v count="$loop_count" '{ print "loop", count, $1 + $2, $1 + $2, $3 }'
}

# campaign NAME SECONDS OPTION...
campaign() {
  local peak=0 pss own
  rm -rf "$work/campaign"
  "$wavefuzz" run "${target[@]}" --seed 1 --no-guidance --reduce-share 0 --out "$work/campaign" --json \
    --time "$2s" "${@:3}" >"$work/result" 2>"$work/log" &
  pid=$!
  for _ in 1 2 3; do
    sleep "$(($2 * 3 / 10)).$(($2 * 3 % 10))"
    read -r pss _ < <(tree_memory "$pid")
    peak=$((pss > peak ? pss : peak))
  done
  own=$(own_share "$pid" 2>/dev/null) || true
  wait "$pid" || { pid= && cat "$work/log" >&2 && exit 2; }
  pid=
  sed -n '/"stats": {/,/}/ s/[":,]//gp' "$work/result" | awk -v name="$1" -v peak="$peak" -v own="$own" '
    { stat[$1] = $2 }
    END { if (!stat["shaders"]) { print "bench: a campaign finished no shader; give more SECONDS" >"/dev/stderr"; exit 2 } }
    END { print name, stat["shaders"], stat["cpu_total"], stat["cpu_compiler"], stat["seconds"], peak, own }'
}

measure() {
  llc_loop "$@"
  campaign library "$seconds" --backend llvm-22 --route library --jobs 1 "$@"
  campaign uncovered "$seconds" --backend llvm-22 --route library --jobs 1 --no-coverage "$@"
  campaign llc "$seconds" --backend llvm-22 --route llc --jobs 1 "$@"
  campaign two "$seconds" --backend llvm-22 --route library --jobs 2 "$@"
  campaign native $(((seconds + 3) / 4)) --backend native --jobs 1 "$@"
}

measure --size 50 >"$work/small"
measure >"$work/mixed"

awk '
  FNR == 1 { set++ }
  { cpu[set, $1] = 1000 * $3 / $2; compiler[set, $1] = 1000 * $4 / $2; rate[set, $1] = $2 / $5 }
  $1 == "library" { peak[set] = $6 / 1024; own[set] = 100 * $7 }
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
    cost("CPU time a shader: a loop of `llc`", cpu, "loop")
    cost("`run`, library route", cpu, "library")
    cost("  of which compiling", compiler, "library")
    cost("  the same with `--no-coverage`", compiler, "uncovered")
    cost("`run`, `llc` route", cpu, "llc")
    cost("  of which compiling", compiler, "llc")
    cost("`run`, `native`", cpu, "native")
    ratio("Times as fast as the loop: library route", cpu, "loop", "library")
    ratio("Times as fast as the loop: `llc` route", cpu, "loop", "llc")
    ratio("`native` against the library route", cpu, "library", "native")
    ratio("Two jobs against one, in shaders a second", rate, "two", "library")
    row("Share of CPU time in wavefuzz itself", "%.1f%%", own[1], own[2])
    row("Memory of a one-job campaign (PSS)", "%.0f MiB", peak[1], peak[2])
  }' "$work/small" "$work/mixed"
