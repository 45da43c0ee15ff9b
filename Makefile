# Building and serving need only Go. The other targets install the tools that they lack, through
# .ci/install, and say so first. docs/development.md describes each target.

TOOLS   := $(CURDIR)/.cache/tools
BINARY  := $(CURDIR)/.cache/chessroom
MODULES := frontend/node_modules/.package-lock.json

# Debian keeps nginx and pgn-extract off an ordinary user's PATH.
export PATH := $(TOOLS)/bin:$(PATH):/usr/sbin:/usr/games

# These shorten a cold run on two cores. golangci-lint runs vet, nothing uses Gin's MessagePack or a
# debugger, SQLite's pointers are not ours to check, and a third package uses the cores while the
# others wait for clocks.
RACEFLAGS := -race -tags nomsgpack -gcflags=all=-dwarf=false '-gcflags=modernc.org/...=-dwarf=false -d=checkptr=0'
TESTFLAGS := -vet=off -p 3 -timeout 20m
# These start no goroutine, and take ten times as long under the race detector.
SERIAL    := ./chess/... ./internal/helpmate ./internal/illegal ./internal/learn/textbook \
	./internal/club/pairing/... ./internal/club/tournament \
	./internal/dev/phrases ./internal/dev/puzzlegen ./internal/dev/wiregen
# Compilers and linters are quicker with fewer collections. The tests keep the default.
ROOMY     := GOGC=300

.PHONY: build release test test-go test-browser test-firefox test-slow test-faults test-image test-release test-tools test-binary \
	lint lint-go lint-frontend dist dist-fresh wire load
.NOTPARALLEL:

build:
	go build -o chessroom ./cmd/chessroom

release:
	@.ci/install zip
	.ci/release

test: test-go test-browser

test-tools:
	@.ci/install cc redis-server nginx pgn-extract python3 chromium npm

test-binary:
	$(ROOMY) go build -o $(BINARY) ./cmd/chessroom

# Building first keeps the compiler from starving tests that run on real clocks. -short leaves out
# only the engine's long searches, which the last line runs.
test-go: test-tools test-binary
	$(ROOMY) go build $(RACEFLAGS) ./...
	go test $(RACEFLAGS) $(TESTFLAGS) -short $$(go list ./... | grep -vxF "$$(go list $(SERIAL))")
	go test $(TESTFLAGS) ./ai ./internal/learn/review $(SERIAL)

test-browser: test-tools test-binary $(MODULES)
	cd frontend && CHESSROOM_BINARY=$(BINARY) npm test

test-firefox: test-binary $(MODULES)
	@.ci/install firefox-esr
	cd frontend && CHESSROOM_BINARY=$(BINARY) npm test -- test/slow/firefox.test.js

test-slow: test-tools test-firefox
	CHESSROOM_SLOW=1 go test -timeout 90m ./...

test-faults: test-tools
	CHESSROOM_SLOW=1 go test -count 1 -timeout 30m -v -run 'TestNo(Move|Result)IsLost' ./internal/dev/systemtest

test-image:
	@.ci/install buildah docker-compose jq curl pgrep redis-server nginx
	.ci/test-image

# Some of the system tests, against the Linux arm64 archive under emulation, and the engine's NEON loops.
test-release: test-tools
	@.ci/install qemu-aarch64
	cd release && sha256sum --check SHA256SUMS
	tar -C .cache -xzf release/chessroom-linux-arm64.tar.gz
	printf '#!/bin/sh\nexec qemu-aarch64 %s "$$@"\n' $(CURDIR)/.cache/chessroom-linux-arm64/chessroom >.cache/emulated
	chmod +x .cache/emulated
	CHESSROOM_BINARY=$(CURDIR)/.cache/emulated go test -count 1 -v -run 'Installed|Backup|Admin|Computer' ./internal/dev/systemtest
	GOARCH=arm64 go test -count 1 -exec qemu-aarch64 -run 'Bits|Version|AsReleased' ./ai ./ai/internal/nnue

lint: lint-go lint-frontend dist-fresh

lint-go:
	@.ci/install golangci-lint
	$(ROOMY) golangci-lint run

lint-frontend: $(MODULES)
	cd frontend && npx --no -- biome ci .
	cd frontend && npm run typecheck

wire:
	go run ./internal/dev/wiregen

dist: $(MODULES)
	cd frontend && npm run build

dist-fresh: $(MODULES)
	rm -rf .cache/dist && mkdir -p .cache && cp -R frontend/dist .cache/dist
	cd frontend && npm run build
	@diff -rq .cache/dist frontend/dist || \
		{ echo "frontend/dist was stale and has been rebuilt: commit it." >&2; exit 1; }

load: test-binary
	@.ci/install redis-server
	go run ./cmd/loadtest -binary $(BINARY) $(LOADFLAGS)

$(MODULES): frontend/package-lock.json
	@.ci/install npm
	@echo "Installing the npm packages into frontend/node_modules."
	cd frontend && npm ci --no-audit --no-fund
