#!/bin/sh
# lit-with.sh FILE LLC [FLAG...]: runs an exported test under lit, with that compiler as its llc.
set -e
suite=$1.suite
rm -rf "$suite"
mkdir -p "$suite/bin"
cp "$1" "$suite"
shift
printf '#!/bin/sh\nexec %s "$@"\n' "$*" >"$suite/bin/llc"
chmod +x "$suite/bin/llc"
cat >"$suite/lit.cfg" <<'CONFIG'
import lit.formats
config.name = "exported"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mir"]
CONFIG
PATH=$suite/bin:$PATH exec lit "$suite"
