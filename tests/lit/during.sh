#!/usr/bin/env bash
# during.sh WHEN THEN COMMAND...: starts the command, waits until the shell text WHEN succeeds, and runs the
# shell text THEN, in which $pid is the command's. Then it stops the command, if that is still running.
set -u
"${@:3}" &
pid=$!
trap 'kill "$pid" 2>/dev/null; wait "$pid" || true' EXIT

await() {
  until eval "$1" >/dev/null 2>&1; do
    ((SECONDS < 300)) || { echo "it never came true: $1" >&2 && exit 1; }
    sleep 0.1
  done
}

await "{ $1; } || ! kill -0 $pid"
kill -0 "$pid" || exit
eval "$2"
