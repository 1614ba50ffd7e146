#!/usr/bin/env bash
# Checks the format of all code, and lints it. `./run lint` prepares the build folder and calls this.
set -euo pipefail
build=$1
cd "$(dirname "$0")/.."

find src tests tools bench fuzz -name '*.[ch]pp' -print0 | xargs -0 clang-format --dry-run --Werror
flake8 tools bench tests
mypy --strict --cache-dir "$build/mypy" tools bench

# Most entries are unity files, whose sources the header filter covers. The fuzz targets are built only with clang, so
# they are not in the database, and borrow the flags of their nearest neighbour.
{
    sed -n 's/^ *"file": "\(.*\.c[px][px]\)",\?$/\1/p' "$build/compile_commands.json"
    ls fuzz/*.cpp
} | xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy -p "$build" --config-file .clang-tidy --quiet \
    --extra-arg=-Wno-unknown-warning-option 2> >(grep -v 'warnings\? generated\.$' >&2)
echo "Format and lint: clean."
