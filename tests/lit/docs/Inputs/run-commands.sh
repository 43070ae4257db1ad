#!/bin/bash
# Runs the commands that README.md, docs/ and `wavefuzz COMMAND --help` show, with short limits, in a folder
# that has the files which they name. Each must exit 0, or 1 if it is meant to find something.
#   run-commands.sh SOURCE_ROOT SCRATCH
set -uo pipefail
root=$1 scratch=$2
program=$(command -v wavefuzz)

# They need something special, or take minutes. Whoever changes one runs it by hand.
by_hand=(
  '^\./dev '                  # installs packages, and runs these tests
  '^sbatch '                  # Slurm
  '^git bisect '              # a clone of LLVM
  '^llvm-reduce-22 '          # minutes; `wavefuzz reduce` runs the same test in tests/lit/reduce
  'build/oss'                 # a second build, with a libFuzzer of one's own
  'librocrand'                # ROCm
  '^tests/bench/| out/\*\.s$' # benchmarks
)
finds_something='^(build/)?wavefuzz (check corpus/known/|verify shader\.s -mcpu=gfx900$)'
needs_engines='--engine |wavefuzz-(libfuzzer|afl)'

# Short limits, and the releases that the tests may use.
shorten() {
  sed -E -e 's/ --(time|count|jobs) [0-9][0-9hms]*//g' \
    -e 's/wavefuzz run /&--count 4 --size 10 --jobs 1 --no-seeds --no-known --reduce-share 0 /' \
    -e 's/wavefuzz compare /&--time 0.001s --seed 1 --size 1 --jobs 1 --no-known -mcpu=gfx900 /' \
    -e '/--out seeds/s/wavefuzz gen /&--count 4 /' \
    -e 's/wavefuzz selftest$/& nop-dropped/' \
    -e 's/-max_total_time=[0-9]+/-runs=20/; s/afl-fuzz -V [0-9]+/afl-fuzz -V 1/' \
    -e 's/llvm-(8|21)\b/llvm-7/; /shader\.ll/s/llvm-19/llvm-22/; s/llvm-19/llvm-9/'
}

# The lines of sh blocks, those that follow a prompt or start with a program in other blocks, and the
# README's table. A backslash or an open quote joins lines.
commands_in() {
  awk '
    /^```/ { inside = !inside; is_shell = /sh$/; is_plain = /^```$/; next }
    FILENAME ~ /README/ && /^\|/ {
      split($0, parts, "`")
      for (i = 2; i in parts; i += 2) if (parts[i] ~ /^wavefuzz [a-z]+ /) print parts[i]
    }
    !inside { next }
    !open && !is_shell && !(is_plain && /^(\$ |wavefuzz |llvm-reduce)/) { next }
    {
      sub(/^\$ /, ""); sub(/ +# .*/, "")
      command = command $0
      open = sub(/\\$/, "", command) || gsub(/\047/, "&", command) % 2
      if (!open) { print command; command = "" }
    }' "$@"
}

help_examples() {
  local name
  for name in $(wavefuzz --help | awk '/^  [a-z]/ { print $1 }'); do
    wavefuzz "$name" --help | sed -n '/^Example:/,$s/^  //p' | grep . || echo "false # $name has no example"
  done
}

# The bug is the writelane with two SGPRs: LLVM 9 is the old build, and LLVM 10 the fixed one.
make_files() {
  local tests=$root/tests/lit place
  mkdir -p base/bin build/bin old new llvm-project out/findings findings
  ln -s "$root/corpus" "$root/tests" "$root/tools" .
  ln -s "$program" build/
  ln -s "$(command -v llc-9)" base/bin/llc && cp -P base/bin/llc old/
  ln -s "$(command -v llc-10)" build/bin/llc && cp -P build/bin/llc new/
  ln -s ../build llvm-project/build
  mkdir mesa && ln -s "$MESA_RELEASES/26" mesa/build
  for place in "$(dirname "$program")"/{..,.}/wavefuzz-{libfuzzer,afl,afl-mutator.so}; do
    [ ! -e "$place" ] || ln -sf "$place" build/
  done
  cp "$tests/cli/Inputs/add.ll" shader.ll
  cp "$tests/cli/Inputs/writelane.ll" repro.ll
  cp "$tests/export/Inputs/dpp.ll" bug.ll && cp bug.ll crash.ll && cp bug.ll candidate.ll
  wavefuzz compile shader.ll --backend native >code.s && cp code.s edited.s
  printf '%s\n' '.text' 'main:' 's_nop 0' 'v_readfirstlane_b32 s4, v0' 's_nop 3' \
    'buffer_load_dword v1, off, s[0:3], s4' 's_endpgm' >shader.s
  llc-22 -mtriple=amdgcn-- -mcpu=gfx900 -filetype=obj shader.ll -o kernel.hsaco
  for place in night-a night-b; do
    wavefuzz run --backend native --count 2 --jobs 1 --out $place
  done
  wavefuzz compare --before llvm-9 --after llvm-10 -mcpu=gfx900 --time 1s --jobs 1 --no-known --out found repro.ll
  place=$(grep -l const-bus-writelane found/before-only/*/finding.json | head -1) &&
    cp -r "$(dirname "$place")" FINDING && cp -r FINDING out/findings/ID && cp -r FINDING findings/3f2a
}

rm -rf "$scratch" && mkdir -p "$scratch/files" && cd "$scratch/files" || exit 1
make_files >../files.log 2>&1 || { cat ../files.log && exit 1; }
mapfile -t commands < <({ commands_in "$root/README.md" "$root"/docs/*.md && help_examples; } | awk '!seen[$0]++')

export AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_NO_AFFINITY=1
ran=0 failed=0
for command in "${commands[@]}"; do
  if grep -Eq "$(printf '%s\n' "${by_hand[@]}")" <<<"$command"; then
    echo "by hand: $command"
    continue
  elif [[ $command =~ $needs_engines && ! -e build/wavefuzz-afl ]]; then
    echo "skipped, as the engines are not built: $command"
    continue
  fi
  # Commands share their folder, as a reader's would, but some overwrite or need what others bring.
  cp "$root/tests/lit/export/Inputs/dpp.ll" bug.ll
  [[ $command != *--out\ night ]] || rm -rf night
  [[ $command != *--same-as\ shader.ll ]] || command=${command/shader.ll/bug.ll}
  expected=0
  [[ ! $command =~ $finds_something ]] || expected=1
  # The engines are beside the optimised program, not the one under test.
  path=$PATH
  [[ ! $command =~ $needs_engines ]] || path=$(dirname "$(readlink -f build/wavefuzz-afl)"):$PATH
  HOME=$PWD PATH=$path bash -c "$(shorten <<<"$command")" >../output 2>&1 </dev/null
  status=$?
  ran=$((ran + 1))
  if [ $status != $expected ]; then
    failed=$((failed + 1))
    echo "exit status $status, not $expected: $command" && tail -n 8 ../output
  fi
done
echo "$ran commands were run, and $failed failed"
[ $ran -gt 30 ] && [ $failed = 0 ]
