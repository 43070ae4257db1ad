#!/usr/bin/env bash
# inspect.sh PAGE: prints what headless Chromium makes of a report in the current folder.
set -euo pipefail
flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --allow-file-access-from-files "--user-data-dir=$PWD/profile")
[ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
cp "$(dirname "$0")/inspect.html" .
chromium "${flags[@]}" --dump-dom "file://$PWD/inspect.html#$1" 2>chromium.log
