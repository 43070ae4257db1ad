#!/usr/bin/env bash
# Every speed figure, side by side, on the same shaders: llvm-24, gfx900, -O2, --size 50.
#   ./dev bench [SECONDS]     about so long for each short campaign, 20 unless told
# The campaigns with default options are five times as long, and start in a new folder. A night's run spends next to
# nothing on the compiler's common blocks and bugs, so the short ones go on from a copy of a folder that has met those.
set -euo pipefail
# shellcheck source=tests/bench/tree.sh
source "$(dirname "$0")/tree.sh"
wavefuzz=${WAVEFUZZ:-build/wavefuzz} seconds=${1:-20}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "usage: ./dev bench [SECONDS]" >&2 && exit 2; }
target=(-mtriple=amdgcn-- -mcpu=gfx900 -O2)
loop_stride=80
work=$(mktemp -d) pid=
trap '[ -z "$pid" ] || { kill "$pid" && wait "$pid"; }; rm -rf "$work"' EXIT

# The next two print a line: a name, shaders, CPU seconds, those spent in the compiler, seconds and peak kB.

# llc_loop PART: one llc for each of a sample of the shaders. The machine's speed drifts, so the parts are timed
# between the campaigns.
llc_loop() {
  local shader sample TIMEFORMAT='%U %S %R'
  mapfile -t sample < <(printf '%s\n' "$work"/shaders/*.ll | sed -n "$1~${loop_stride}p")
  { time for shader in "${sample[@]}"; do
    { llc-24 "${target[@]}" "$shader" -o /dev/null || true; } 2>/dev/null
  done; } 2>&1 | awk -v count="${#sample[@]}" '{ print "loop", count, $1 + $2, $1 + $2, $3 }'
}

# campaign NAME FOLDER OPTION...: goes on from a copy of the folder, if there is one.
campaign() {
  local peak=0 pss
  [ ! -d "$work/$2" ] || cp -r "$work/$2" "$work/$1"
  "$wavefuzz" run "${target[@]}" --size 50 --out "$work/$1" --json "${@:3}" >"$work/result" 2>"$work/log" &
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

measure() {
  local long=$((500 * seconds)) short=(--jobs 1 --seed 2 --count $((100 * seconds)) --no-guidance --reduce-share 0)
  "$wavefuzz" gen --backend llvm-24 "${target[@]}" --size 50 --seed 1 --count $long --out "$work/shaders" >/dev/null
  llc_loop 1
  campaign default none --backend llvm-24 --jobs 1 --seed 1 --count $long
  llc_loop 2
  campaign two none --backend llvm-24 --jobs 2 --seed 1 --count $((2 * long))
  llc_loop 3
  campaign library default --backend llvm-24 --route library "${short[@]}"
  campaign llc default --backend llvm-24 --route llc "${short[@]}"
  campaign native none --backend native "${short[@]}"
  llc_loop 4
}

measure >"$work/figures"

awk '
  {
    shaders[$1] += $2
    cpu[$1] = 1000 * (seconds[$1] += $3) / shaders[$1]
    own[$1] = 100 * (1 - $4 / $3)
    rate[$1] = $2 / $5
    peak[$1] = $6 / 1024
  }
  function row(label, name) {
    printf "| %s | %d | %.1f ms | %.2f | %s |\n", label, shaders[name], cpu[name], cpu["loop"] / cpu[name],
      name == "loop" || name == "native" ? "" : sprintf("%.0f%%", own[name])
  }
  END {
    print "| | Shaders | CPU time a shader | Times as fast as the loop | Outside the compiler |\n|---|---|---|---|---|"
    row("A loop of `llc`", "loop")
    row("`run` with default options", "default")
    row("The same with two jobs", "two")
    row("Checking only, library route", "library")
    row("Checking only, `llc` route", "llc")
    row("Checking only, `native`", "native")
    printf "\nTwo jobs check %.2f times as many shaders a second as one.\n", rate["two"] / rate["default"]
    printf "The processes of one job peak at %.0f MiB (PSS).\n", peak["default"]
  }' "$work/figures"
