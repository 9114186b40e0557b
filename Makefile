# `make` builds bin/skillpls and needs only Go. `make help` lists the other targets.

# Tools from conda-forge. With micromamba on PATH, each is installed under .tools/ when first needed.
WITH        := $(CURDIR)/scripts/with-tools.sh
GO_LINTERS  := golangci-lint=2.12.2
SH_LINTERS  := shellcheck=0.11.0
BENCH_PEERS := ripgrep=15.2.0 lychee=0.23.0 marksman=2025_11_30

.PHONY: build help generate test race coverage test-model bench lint vet tidy-check cross

build: ## Build bin/skillpls
	go build -o bin/ ./cmd/skillpls

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile

generate: ## Rewrite the generated files
	go generate ./...

test: ## Run the Go tests
	go test ./...

race: ## Run the Go tests under the race detector
	go test -race ./...

coverage: ## Check that tests cover 95% of package loader
	scripts/coverage.sh ./loader 95

test-model: ## Load context and run a prompt on a real llama-server (downloads a small model)
	scripts/test-model.sh

bench: ## Time skillpls beside other tools on CORPUS, a folder of skills
	$(if $(CORPUS),,$(error name a folder of skills: make bench CORPUS=DIR))
	$(WITH) '$(BENCH_PEERS)' go run ./bench -corpus '$(CORPUS)'

lint: ## Lint the Go code, its import direction, and the shell scripts
	$(WITH) '$(GO_LINTERS)' golangci-lint run
	$(WITH) '$(SH_LINTERS)' shellcheck .ci/run scripts/*.sh

vet: ## Run go vet
	go vet ./...

tidy-check: ## Check that go.mod and go.sum are tidy
	go mod tidy -diff

cross: ## Build and vet for macOS and Windows
	GOOS=darwin GOARCH=arm64 go build ./...
	GOOS=darwin GOARCH=arm64 go vet ./...
	GOOS=windows GOARCH=amd64 go build ./...
	GOOS=windows GOARCH=amd64 go vet ./...
