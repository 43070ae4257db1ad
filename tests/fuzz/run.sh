#!/bin/bash
# Fuzzes one of our own readers under ASan and UBSan, starting from the files of the tests. Needs clang.
#   tests/fuzz/run.sh ir|assembly|object [CPU-SECONDS]
set -euo pipefail
reader=$1
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build/fuzz
corpus=$build/inputs/$reader # $build/corpus is a link to the source tree

[ -f "$build/build.ninja" ] || cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING \
    -DCMAKE_C_COMPILER="${CC:-clang}" -DWAVEFUZZ_SANITIZE=ON -DWAVEFUZZ_FUZZ_READERS=ON
cmake --build "$build" --target "${reader}_fuzzer"

mkdir -p "$corpus"
case $reader in
    ir) find "$root/tests" "$root/corpus" -name '*.ll' -size -8k -exec cp --backup=numbered -t "$corpus" {} + ;;
    assembly) find "$root/tests" -name '*.s' -size -8k -exec cp --backup=numbered -t "$corpus" {} + ;;
    object)
        for triple in amdgcn-- amdgcn-amd-amdhsa; do
            "${LLC:-llc-22}" -mtriple=$triple -mcpu=gfx900 -filetype=obj "$root/tests/isa/data/calls.ll" \
                -o "$corpus/$triple.o"
        done
        cp "$root"/tests/isa/data/*.bundle "$corpus"
        ;;
esac

# libFuzzer's own limit is in wall time, which says little on a shared machine. SIGUSR1 asks it to stop.
"$build/${reader}_fuzzer" "$corpus" -max_len=8192 -timeout=120 -print_final_stats=1 \
    -artifact_prefix="$build/$reader-" &
fuzzer=$!
trap 'kill $fuzzer' INT TERM
while used=$(ps -o cputimes= -p $fuzzer) && ((used < ${2:-900})); do
    sleep 2
done
[ -z "$used" ] || kill -USR1 $fuzzer
wait $fuzzer
echo "$reader: clean after $((used)) CPU seconds"
