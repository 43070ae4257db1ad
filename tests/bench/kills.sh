#!/usr/bin/env bash
# Kills a campaign with SIGKILL at random moments, 1 to 8 seconds after each start. After each kill no process
# may be left, and every finding must be whole. At the end the campaign must have every finding that an
# undisturbed run over the same shaders has.
#   tests/bench/kills.sh [KILLS [OPTION...]]     20 unless told; the options go to `run`
set -euo pipefail
# shellcheck source=tests/bench/tree.sh
source "$(dirname "$0")/tree.sh"
wavefuzz=${WAVEFUZZ:-build/wavefuzz} kills=${1:-20} options=("${@:2}")
[ $# -gt 1 ] || options=(--backend llvm-9 -mcpu=gfx900 -O2 --size 20)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
run=("$wavefuzz" run "${options[@]}" --seed 1 --jobs 1 --no-guidance --no-coverage --no-known --reduce-share 100)

fail() {
  echo "$*" >&2
  exit 1
}

kill_once() {
  local pid pids finding file
  "${run[@]}" --out "$work/killed" >>"$work/log" 2>&1 &
  pid=$!
  sleep "$((1 + RANDOM % 7)).$(printf %03d $((RANDOM % 1000)))"
  mapfile -t pids < <(tree_pids "$pid")
  kill -9 "$pid" || fail "the run had ended: $(tail -n 1 "$work/log")"
  wait "$pid" 2>/dev/null || true
  for _ in {1..50}; do
    tree_alive "${pids[@]}" || break
    sleep 0.1
  done
  ! tree_alive "${pids[@]}" || fail "a process has outlived the campaign"
  for finding in "$work"/killed/{findings,pending}/*/; do
    for file in case.ll report.md finding.json; do
      [ ! -d "$finding" ] || [ -s "$finding$file" ] || fail "$finding has no $file"
    done
  done
  [ ! -f "$work/killed/campaign.json" ] || "$wavefuzz" report "$work/killed" >/dev/null
}

reducing=0
for ((round = 0; round < kills; round++)); do
  kill_once
  ! compgen -G "$work/killed/pending/*" >/dev/null || reducing=$((reducing + 1))
done

# One more run reduces what waits. Then the tally says how many shaders were tried.
"${run[@]}" --out "$work/killed" --count 1 >>"$work/log" 2>&1
count=$("$wavefuzz" report "$work/killed" --json | sed -n 's/.*"shaders": \([0-9]*\).*/\1/p')
"${run[@]}" --out "$work/calm" --count "$count" >/dev/null 2>&1
mapfile -t lost < <(comm -13 <(ls "$work/killed/findings") <(ls "$work/calm/findings"))
echo "$kills kills, $reducing of them with a finding to reduce; $count shaders"
echo "$(find "$work/calm/findings" -name finding.json | wc -l) findings in an undisturbed run; ${#lost[@]} lost"
echo "$(find "$work/killed" -name '.draft-*' | wc -l) drafts left"
[ ${#lost[@]} = 0 ] || fail "lost: ${lost[*]}"
