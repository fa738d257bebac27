#!/usr/bin/env bash
# Runs the Windows build under Wine: first the tests that only Windows can run, then a check of a workspace, whose
# output must equal that of the Linux build.
#
# usage: test.sh FOLDER_FOR_WINE WORKSPACE
set -euo pipefail

for program in wine x86_64-w64-mingw32-gcc; do
	command -v "$program" >/dev/null || {
		echo "$program is missing. On Debian: apt-get install wine wine64 gcc-mingw-w64-x86-64-win32" >&2
		exit 2
	}
done

mkdir -p "$1"
work=$(realpath "$1")
workspace=$(realpath "$2")
export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="

standIn="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
[ -d "$WINEPREFIX" ] || wine wineboot --init
[ -e "$standIn" ] || x86_64-w64-mingw32-gcc -shared -o "$standIn" tools/wine/bcryptprimitives.c -ladvapi32

packages=$(find . -name '*_windows_test.go' -not -path './.tools/*' -printf '%h\n' | sort -u)
# shellcheck disable=SC2086 # one word for each package
GOOS=windows go test -exec wine -count 1 -run '^TestWindows' $packages

GOOS=windows go build -o "$work/od-lsp.exe" ./cmd/od-lsp
go build -o "$work/od-lsp" ./cmd/od-lsp

# check exits with 1 when it has findings.
check() { (cd "$workspace" && "$@") || [ $? = 1 ]; }
check env HOME="$work/home" "$work/od-lsp" check --format json >"$work/linux.json"
check wine "$work/od-lsp.exe" check --format json >"$work/windows.json"
diff "$work/linux.json" "$work/windows.json"

# A path from the top of the current drive, such as \Proj\x.
check wine "$work/od-lsp.exe" check --format json "${workspace//\//\\}" >"$work/rooted.json"
diff "$work/linux.json" "$work/rooted.json"
echo "check gives the same $(wc -c <"$work/linux.json") bytes on Windows as on Linux"
