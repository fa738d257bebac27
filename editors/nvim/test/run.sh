#!/usr/bin/env bash
# Tests the plugin and the server of a release archive, in each Neovim given.
# Usage: editors/nvim/test/run.sh ARCHIVE NVIM...
set -euo pipefail

archive=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -C "$scratch" --strip-components 1 -xzf "$archive"

for nvim in "$@"; do
	"$nvim" --version | sed -n 1p
	OD_LSP_PACKAGE=$scratch timeout 900 "$nvim" --clean --headless -l "$(dirname "$0")/main.lua"
done
