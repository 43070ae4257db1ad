#!/usr/bin/env bash
# How many times as fast `run` checks shaders as a loop of one llc each compiles the same ones.
#   tests/bench/speed.sh [COUNT [OPTION...]]     the options go to `run`, such as --route llc
set -euo pipefail
wavefuzz=${WAVEFUZZ:-build/wavefuzz}
count=${1:-1000}
shaders=(--backend llvm-22 -mtriple=amdgcn-- -mcpu=gfx900 -O2 --size 50 --seed 1 --count "$count")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$wavefuzz" gen "${shaders[@]}" --out "$work/shaders"

compile_each() {
  for shader in "$work"/shaders/*.ll; do
    llc-22 -mtriple=amdgcn-- -mcpu=gfx900 -O2 "$shader" -o /dev/null || true
  done
}

# Prints the elapsed seconds.
timed() {
  local TIMEFORMAT=%R
  { time "$@" >/dev/null 2>&1; } 2>&1
}

loop=$(timed compile_each)
for share in 0 25; do
  run=$(timed "$wavefuzz" run "${shaders[@]}" --jobs 1 --reduce-share "$share" --out "$work/run$share" "${@:2}")
  awk -v loop="$loop" -v run="$run" -v count="$count" -v share="$share" 'BEGIN {
    printf "--reduce-share %d: llc %.1f ms a shader, run %.1f ms: %.1f times as fast\n",
      share, 1000 * loop / count, 1000 * run / count, loop / run }'
done
