#!/bin/sh
# follow-issue.sh ISSUE.md: saves the SPIR-V and the C program that an exported issue shows, and runs its command.
set -e
block_after() {
  awk -v mark="$2" 'index($0, mark) == 1 { near = 1 } inside && /^```$/ { exit } inside { print } near && /^```/ { inside = 1 }' "$1"
}
block_after "$1" "\`bug.spvasm\`" >bug.spvasm
block_after "$1" '```c' >radv-compile.c
sh -c "$(block_after "$1" '```sh')"
