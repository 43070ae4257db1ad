#!/bin/sh
# accepts.sh LLC DIR: reads and verifies each case in DIR with the flags of its RUN line. It stops before
# instruction selection, since a crash from there on would be a finding, not a fault of the generator.
set -e
count=0
for file in "$2"/*.ll; do
    flags=$(sed -n 's/^; RUN: llc \(.*\) %s.*/\1/p' "$file")
    # shellcheck disable=SC2086
    "$1" $flags -stop-after=verify "$file" -o /dev/null
    count=$((count + 1))
done
echo "$count accepted"
