VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
TOOLS ?= $(CURDIR)/.tools
FUZZTIME ?= 2m
GOLANGCI = $(TOOLS)/lint/bin/golangci-lint

.PHONY: build test test-mcp test-wine race lint docs fuzz bench record

build:
	CGO_ENABLED=0 go build -trimpath -ldflags "-X main.release=$(VERSION)" -o od-lsp ./cmd/od-lsp

test:
	go test ./...

MCP_CLIENTS = $(TOOLS)/mcp

test-mcp: build $(MCP_CLIENTS)/node_modules
	OD_LSP="$(CURDIR)/od-lsp" MCP_CLIENTS="$(MCP_CLIENTS)" node --test --test-reporter=spec mcp/client.test.mjs

$(MCP_CLIENTS)/node_modules:
	npm install --prefix $(MCP_CLIENTS) --ignore-scripts --no-audit --no-fund \
		@modelcontextprotocol/sdk@1.32.3 @modelcontextprotocol/client@2.6.0

# Needs Wine and MinGW, and is no part of CI. WORKSPACE names another folder to check.
test-wine:
	tools/wine/test.sh $(TOOLS)/wine $(or $(WORKSPACE),testdata/demo)

race:
	go test -race ./cmd/... ./daemon ./engine ./lsp ./mcp ./vfs ./workspace

# The linter gets a cache for each clone: a shared one gives the paths of another, which no exclusion matches.
lint: $(GOLANGCI)
	go vet ./...
	GOOS=windows go vet ./...
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache" $(GOLANGCI) run ./...

$(GOLANGCI):
	micromamba create -y -q -p $(TOOLS)/lint -c conda-forge golangci-lint=2.12

docs:
	go test ./report -run TestGeneratedPages -update

fuzz:
	grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z]*' core kinds completion | sed 's|/[^/]*:func | |' | while read package target; do \
		go test ./$$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s || exit 1; done

PEERS = $(TOOLS)/peers/node_modules/.bin

CLAUDE = $(TOOLS)/hosts/node_modules/.bin/claude

# QUICK=1 takes few samples, only to see that everything runs.
bench: build $(PEERS) $(CLAUDE)
	@test -n "$(WORKSPACE)" || { echo "usage: make bench WORKSPACE=/an/open-design/checkout"; exit 2; }
	go run ./tools/bench -server ./od-lsp -peers $(PEERS) -claude $(CLAUDE) -page "$(PAGE)" \
		$(if $(QUICK),-quick) $(WORKSPACE)

$(PEERS):
	npm install --prefix $(TOOLS)/peers --ignore-scripts --no-audit --no-fund vscode-langservers-extracted@4.10.0

$(CLAUDE):
	npm install --prefix $(TOOLS)/hosts --save-exact --no-audit --no-fund @anthropic-ai/claude-code@2.1.358

HOSTS_NODE = $(TOOLS)/node/bin/node

# HOSTS picks some, or other versions: make record HOSTS="codex@latest opencode"
record: $(HOSTS_NODE)
	PATH="$(dir $(HOSTS_NODE)):$$PATH" go run ./tools/record -tools $(TOOLS)/hosts $(HOSTS)

$(HOSTS_NODE):
	micromamba create -y -q -p $(TOOLS)/node -c conda-forge nodejs=22

include editors/editors.mk
