#!/usr/bin/env bash
# Writes a release to dist/: for each platform an archive and a VS Code extension, and checksums of them all.
# Usage: scripts/dist.sh VERSION OS/ARCH...
# `make dist` calls it, after building the extension's JavaScript.
set -euo pipefail

version=${1:?usage: scripts/dist.sh VERSION OS/ARCH...}
shift
cd "$(dirname "$0")/.."
dist=$PWD/dist
extension=$PWD/editors/vscode
stage=$(mktemp -d)
trap 'rm -rf "$stage" "$extension/server"' EXIT

# The archive holds the server and the Neovim plugin.
pack_archive() {
	local name=$1 os=$2
	mkdir "$stage/$name/nvim"
	cp -R editors/nvim/{doc,lsp,lua,plugin} "$stage/$name/nvim"
	find . -maxdepth 1 \( -name README.md -o -name 'LICENSE*' \) -exec cp {} "$stage/$name" \;
	if [[ $os == windows ]]; then
		(cd "$stage" && zip -qr "$dist/$name.zip" "$name")
	else
		tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
	fi
}

pack_extension() {
	local name=$1 os=$2 arch=$3 binary=$4
	local options=(--target "${os/windows/win32}-${arch/amd64/x64}" --out "$dist/$name.vsix")
	# VS Code takes only x.y.z, so any other build keeps the version in package.json.
	if [[ $version =~ ^v?([0-9]+\.[0-9]+\.[0-9]+) ]]; then
		options+=(--no-update-package-json --no-git-tag-version "${BASH_REMATCH[1]}")
	fi
	rm -rf "$extension/server"
	mkdir "$extension/server"
	cp "$binary" "$extension/server"
	(cd "$extension" && node_modules/.bin/vsce package --no-dependencies --allow-missing-repository --skip-license "${options[@]}" >/dev/null)
}

rm -rf "$dist"
mkdir "$dist"
for platform in "$@"; do
	os=${platform%/*} arch=${platform#*/}
	name=od-lsp-$version-$os-$arch
	binary=$stage/$name/od-lsp$(GOOS=$os go env GOEXE)
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$binary" ./cmd/od-lsp
	pack_archive "$name" "$os"
	pack_extension "$name" "$os" "$arch" "$binary"
done

cd "$dist"
if command -v sha256sum >/dev/null; then
	sha256sum od-lsp-*
else
	shasum -a 256 od-lsp-* # macOS
fi | tee SHA256SUMS
