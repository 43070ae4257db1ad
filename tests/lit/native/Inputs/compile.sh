#!/bin/sh
# Usage: compile.sh FILE.ll CHIP [FLAGS]. The first line of the assembly gives llvm-mc's arguments.
set -eu
file=$1 chip=$2
shift 2
assembly=$(wavefuzz compile "$file" --backend native -mcpu="$chip" "$@")
arguments=$(printf '%s\n' "$assembly" | sed -n '1s/^; llvm-mc //p')
# shellcheck disable=SC2086
printf '%s\n' "$assembly" | llvm-mc $arguments -filetype=obj -o /dev/null
printf '%s\n' "$assembly"
