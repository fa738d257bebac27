#!/usr/bin/env bash
# Installs the server outside the checkout, from an archive and from a clone, and has each check a workspace.
# Usage: editors/test-install.sh ARCHIVE VERSION
set -euo pipefail

archive=$1 version=$2
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
workspace="$scratch/潮汐 [draft] (1)"
cp -R "$checkout/testdata/demo" "$workspace"

expect() {
	local wanted=$1 output=$2
	if [[ $output != *"$wanted"* ]]; then
		printf 'FAIL: expected "%s" in:\n%s\n' "$wanted" "$output" >&2
		exit 1
	fi
}

check_with() {
	# Findings may fail a check; what matters here is that it reports them.
	expect '[unknown-craft]' "$(cd "$workspace" && { "$1" check || [[ $? == 1 ]]; })"
}

expect "$(basename "$archive"): OK" "$(cd "$(dirname "$archive")" && sha256sum --check SHA256SUMS)"
tar -C "$scratch" --strip-components 1 -xzf "$archive"
expect "od-lsp $version" "$("$scratch/od-lsp" --version)"
check_with "$scratch/od-lsp"
for module in $(go version -m "$scratch/od-lsp" | awk '$1 == "dep" { print $2 }'); do
	expect "$module v" "$(cat "$scratch/THIRD-PARTY-NOTICES.txt")"
done
echo 'ok  installed from the archive'

extension_notices=$(unzip -p "${archive%.tar.gz}.vsix" extension/server/THIRD-PARTY-NOTICES.txt)
expect 'The Go Authors' "$extension_notices"
expect 'vscode-languageclient' "$extension_notices"
echo 'ok  the extension carries its notices'

git clone --quiet "$checkout" "$scratch/clone"
git -C "$scratch/clone" tag v1.99.0
# Go stamps the version by default, but a machine's GOFLAGS may switch that off.
CGO_ENABLED=0 GOBIN=$scratch/bin go -C "$scratch/clone" install -buildvcs=true -trimpath ./cmd/od-lsp
rm -rf "$scratch/clone"
expect 'od-lsp v1.99.0' "$("$scratch/bin/od-lsp" --version)"
check_with "$scratch/bin/od-lsp"
echo 'ok  installed from a clone'
