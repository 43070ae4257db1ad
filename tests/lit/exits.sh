#!/bin/sh
# exits.sh STATUS COMMAND...: succeeds if the command exits with exactly that status.
wanted=$1
shift
"$@"
status=$?
[ "$status" = "$wanted" ] && exit 0
echo "exit status $status, not $wanted: $*" >&2
exit 1
