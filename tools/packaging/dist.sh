#!/usr/bin/env bash
# Writes a release to dist/: for each platform an archive, a VS Code extension and an npm package,
# then the npm launcher, and checksums of them all.
# Usage: tools/packaging/dist.sh VERSION OS/ARCH...
# `make dist` calls it, after building the extension's JavaScript.
set -euo pipefail

version=${1:?usage: tools/packaging/dist.sh VERSION OS/ARCH...}
shift
cd "$(dirname "$0")/../.."
dist=$PWD/dist
extension=$PWD/editors/vscode
stage=$(mktemp -d)
trap 'rm -rf "$stage" "$extension/server"' EXIT
notices=THIRD-PARTY-NOTICES.txt

# Node and VS Code have their own names for a platform such as windows/amd64.
node_platform() {
	local os=${1%/*} arch=${1#*/}
	echo "${os/windows/win32}-${arch/amd64/x64}"
}

# The project's licence goes into each package, if it has one.
copy_licence() {
	find . -maxdepth 1 -name 'LICENSE*' -exec cp {} "$1" \;
}

# The archive holds the server and the Neovim plugin.
pack_archive() {
	local name=$1 os=$2
	mkdir "$stage/$name/nvim"
	cp -R editors/nvim/{doc,lsp,lua,plugin} "$stage/$name/nvim"
	cp README.md "$stage/$name"
	copy_licence "$stage/$name"
	if [[ $os == windows ]]; then
		(cd "$stage" && zip -qr "$dist/$name.zip" "$name")
	else
		tar -C "$stage" -czf "$dist/$name.tar.gz" "$name"
	fi
}

pack_extension() {
	local name=$1 target=$2 binary=$3
	local options=(--no-dependencies --allow-missing-repository --skip-license)
	options+=(--target "$target" --out "$dist/$name.vsix")
	# VS Code takes only x.y.z, so any other build keeps the version in package.json.
	if [[ $version =~ ^v?([0-9]+\.[0-9]+\.[0-9]+) ]]; then
		options+=(--no-update-package-json --no-git-tag-version "${BASH_REMATCH[1]}")
	fi
	rm -rf "$extension/server"
	mkdir "$extension/server"
	cp "$binary" "$extension/server"
	go_for_platform node tools/packaging/notices.mjs "$extension/out/bundled.json" >"$extension/server/$notices"
	(cd "$extension" && node_modules/.bin/vsce package "${options[@]}" >/dev/null)
}

# Usage: pack_npm MANIFEST FILE...
pack_npm() {
	local manifest=$1 folder=$stage/npm
	shift
	rm -rf "$folder"
	mkdir "$folder"
	echo "$manifest" >"$folder/package.json"
	cp "$@" "$folder"
	copy_licence "$folder"
	(cd "$folder" && npm pack --loglevel error --pack-destination "$dist" >/dev/null)
}

# Runs a command with Go set up for the platform in hand, since what the server links depends on it.
go_for_platform() {
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch "$@"
}

rm -rf "$dist"
mkdir "$dist"
targets=()
for platform in "$@"; do
	os=${platform%/*} arch=${platform#*/}
	target=$(node_platform "$platform")
	targets+=("$target")
	name=od-lsp-$version-$os-$arch
	binary=$stage/$name/od-lsp$(GOOS=$os go env GOEXE)
	go_for_platform go build -trimpath -ldflags "-s -w -X main.release=$version" -o "$binary" ./cmd/od-lsp
	go_for_platform node tools/packaging/notices.mjs >"$stage/$name/$notices"
	pack_archive "$name" "$os"
	pack_extension "$name" "$target" "$binary"
	manifest=$(node tools/packaging/npm-manifest.mjs "$version" binary "$target")
	pack_npm "$manifest" "$binary" "$stage/$name/$notices"
done
manifest=$(node tools/packaging/npm-manifest.mjs "$version" launcher "${targets[@]}")
pack_npm "$manifest" npm/od-lsp.js README.md

cd "$dist"
if command -v sha256sum >/dev/null; then
	sha256sum od-lsp-*
else
	shasum -a 256 od-lsp-* # macOS
fi | tee SHA256SUMS
