#!/usr/bin/env bash
# Plants regressions, and tells which of them `compare` fails within a minute, with its default options and no named
# file. Then compares a build with itself on ten seeds, which must pass. Needs llc-22.
#   tests/bench/regressions.sh [SEED [JOBS]]     1 and 1 unless told
set -euo pipefail
wavefuzz=${WAVEFUZZ:-build/wavefuzz} seed=${1:-1} jobs=${2:-1} limit=60
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A name, and the sed script through which the new build reads its IR.
edits=(
  'smin-unsigned         /call /s/@llvm\.smin\./@llvm.umin./'
  'sext-of-i16-zeroes    s/= sext i16 /= zext i16 /'
  'srem-unsigned         s/= srem /= urem /'
  'fcmp-oge-strict       s/(fcmp [a-z ]*)oge /\1ogt /'
  'icmp-ule-64-signed    s/icmp ule i64/icmp sle i64/'
  'fshr-goes-left        /call /s/@llvm\.fshr\./@llvm.fshl./'
  'ceil-truncates        /call /s/@llvm\.ceil\./@llvm.trunc./'
  'atomic-umax-signed    s/(atomicrmw [a-z ]*)umax /\1max /'
  'usub-sat-signed       /call /s/@llvm\.usub\.sat\./@llvm.ssub.sat./'
  'wave-reduce-or-xors   /call /s/wave\.reduce\.or\./wave.reduce.xor./'
  'ctpop-does-not-parse  /call /s/@llvm\.ctpop\./@@llvm.ctpop./'
  'uitofp-signed         s/= uitofp (nneg )?i32 /= sitofp i32 /'
)

# A native fault, and those that both builds have.
faults=(
  'wait-missing-on-back-edge  wait-off-by-one'
  'init-exec-count-64         init-exec-offset-ignored,init-exec-late'
  'writelane-clobbers-m0      lds-clobbers-m0,lds-m0-unset'
  'cndmask-reads-sgpr         writelane-two-sgprs'
  'compare-not-mirrored       sub-commuted,ashr-logical'
  'loop-exit-uniform          phi-uniform-at-merge,register-freed-in-loop'
  'ballot-across-kill         ballot-unmasked,kill-forgotten-at-merge'
  'lane-select-short-nop      nop-dropped,sendmsg-no-nop'
)

write_wrapper() {
  cat >"$work/llc-$1" <<WRAPPER
#!/bin/sh
case " \$* " in *" --version "* | *" -version "* | *help*) exec llc-22 "\$@" ;; esac
sed -E '$2' | llc-22 "\$@"
WRAPPER
  chmod +x "$work/llc-$1"
}

# The first regression that is filed settles the verdict, so the run is stopped there.
try() {
  local name=$1 started=$SECONDS status=0 pid
  "$wavefuzz" compare --before "$2" --after "$3" --time "${limit}s" --seed "$seed" --jobs "$jobs" \
    --out "$work/$name" >"$work/log" 2>&1 &
  pid=$!
  while kill -0 "$pid" 2>/dev/null && ! compgen -G "$work/$name/after-only/*" >/dev/null; do sleep 0.2; done
  kill "$pid" 2>/dev/null || true
  wait "$pid" || status=$?
  local took=$((SECONDS - started))
  ((status != 1 || took > limit)) || caught=$((caught + 1))
  printf '%-26s exit %d %3d s %s\n' "$name" "$status" "$took" "$(sed -n '/^New bugs/{n;p}' "$work/log")"
}

caught=0
for row in "${edits[@]}"; do
  read -r name script <<<"$row"
  write_wrapper "$name" "$script"
  try "$name" llvm-22 "$work/llc-$name"
done
for row in "${faults[@]}"; do
  read -r name old <<<"$row"
  try "$name" "native -fault=$old" "native -fault=$old,$name"
done
echo "$caught of $((${#edits[@]} + ${#faults[@]})) regressions fail within $limit s"

passed=0
for ((own = seed; own < seed + 10; own++)); do
  if "$wavefuzz" compare --before llvm-22 --after llvm-22 --time 10s --seed "$own" --jobs "$jobs" \
    --out "$work/self-$own" >"$work/log" 2>&1; then
    passed=$((passed + 1))
  else
    cat "$work/log"
  fi
done
echo "a build against itself passes on $passed of 10 seeds"
