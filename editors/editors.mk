# Packages, lints and tests the editor integrations. Paths are relative to the repository's top.

VERSION ?= dev
# Worked out once, so that a commit during a run cannot change the names of the packages.
VERSION := $(VERSION)
TOOLS ?= $(CURDIR)/.tools
PLATFORMS ?= $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)
CHROMIUM ?= chromium

EXTENSION := editors/vscode
EXTENSION_MODULES := $(EXTENSION)/node_modules/.package-lock.json
EXTENSION_RUN := npm --prefix $(EXTENSION) --silent run
LOCAL_PLATFORM = $(shell go env GOHOSTOS)/$(shell go env GOHOSTARCH)
LOCAL_PACKAGE = $(CURDIR)/dist/od-lsp-$(VERSION)-$(subst /,-,$(LOCAL_PLATFORM))

NVIM := $(TOOLS)/nvim/bin/nvim
OLDEST_NVIM := $(TOOLS)/nvim-oldest/bin/nvim
CODE_SERVER := $(TOOLS)/code-server/bin/code-server
LUA_LS := $(TOOLS)/lua/bin/lua-language-server
VSCODE_ENV = VSIX="$(LOCAL_PACKAGE).vsix" CODE_SERVER="$(CODE_SERVER)" CHROMIUM="$$(command -v $(CHROMIUM))"

.PHONY: dist dist-local extension lint-editors test-editors test-install test-nvim test-vscode screenshots browser

dist: extension ## Build archives, extensions, npm packages and checksums for every platform, in dist/
	tools/packaging/dist.sh $(VERSION) $(PLATFORMS)

dist-local: extension ## Build the packages for this machine only
	tools/packaging/dist.sh $(VERSION) $(LOCAL_PLATFORM)

# The metafile names what was bundled, for the licence notices.
extension: $(EXTENSION_MODULES)
	$(EXTENSION_RUN) build -- --metafile=out/bundled.json

lint-editors: $(EXTENSION_MODULES) $(LUA_LS) $(NVIM) ## Lint and type-check the TypeScript and the Lua
	$(EXTENSION_RUN) lint
	$(TOOLS)/lua/bin/stylua --check editors/nvim
	VIMRUNTIME=$(TOOLS)/nvim/share/nvim/runtime $(LUA_LS) --check editors/nvim --checklevel Hint --logpath $(TOOLS)/lua/log

test-editors: test-install test-nvim test-vscode ## Test the packages in real Neovim and VS Code

test-install: dist-local
	editors/test-install.sh "$(LOCAL_PACKAGE).tar.gz" $(VERSION)
	node --test --test-reporter=spec npm/install.test.mjs

test-nvim: dist-local $(NVIM) $(OLDEST_NVIM)
	editors/nvim/test/run.sh "$(LOCAL_PACKAGE).tar.gz" $(NVIM) $(OLDEST_NVIM)

test-vscode: dist-local $(CODE_SERVER) browser
	$(VSCODE_ENV) $(EXTENSION_RUN) test

screenshots: dist-local $(CODE_SERVER) browser ## Take the pictures in docs/images
	$(VSCODE_ENV) $(EXTENSION_RUN) screenshots

$(EXTENSION_MODULES): $(EXTENSION)/package-lock.json
	npm --prefix $(EXTENSION) ci --no-audit --no-fund

conda_install = micromamba create --quiet --yes --prefix $(patsubst %/bin,%,$(@D)) --channel conda-forge

$(NVIM):
	$(conda_install) nvim=0.12.2

$(OLDEST_NVIM):
	$(conda_install) nvim=0.11.7

$(CODE_SERVER):
	$(conda_install) code-server=4.114.0

$(LUA_LS):
	$(conda_install) lua-language-server=3.17.1 stylua=2.5.2

browser:
	command -v $(CHROMIUM) >/dev/null || { apt-get update && apt-get install --yes chromium; }
