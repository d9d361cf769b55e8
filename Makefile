# For OpenBench, a profile-guided build, the release archives, the packages and the app. Everything else needs only Cargo.

EXE ?= tessera
# A branch for SPSA on OpenBench sets this to `tune`.
FEATURES ?=
LLVM_PROFDATA ?= $(firstword $(wildcard $(shell rustc --print target-libdir)/../bin/llvm-profdata*) llvm-profdata)

SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BUILD := cargo build --release --locked --bin tessera --features "$(FEATURES)"
PROFILES := $(CURDIR)/target/pgo/profiles

# The build script embeds this network, if it is set.
export EVALFILE

.PHONY: engine pgo dist dist-linux dist-windows dist-macos

engine:
	$(BUILD) --target-dir target
	cp "target/release/tessera$(SUFFIX)" "$(EXE)$(SUFFIX)"

pgo:
	rm -rf "$(PROFILES)"
	RUSTFLAGS="$(RUSTFLAGS) -Cprofile-generate=$(PROFILES)" $(BUILD) --target-dir target/pgo
	rm -rf "$(PROFILES)"
	"target/pgo/release/tessera$(SUFFIX)" bench
	"$(LLVM_PROFDATA)" merge -o "$(PROFILES)/merged" "$(PROFILES)"
	RUSTFLAGS="$(RUSTFLAGS) -Cprofile-use=$(PROFILES)/merged" $(BUILD) --target-dir target/pgo
	cp "target/pgo/release/tessera$(SUFFIX)" "$(EXE)$(SUFFIX)"

dist: dist-linux dist-windows

dist-linux dist-windows dist-macos:
	bash release/dist.sh $(@:dist-%=%)

.PHONY: npm wheel

npm:
	bash web/package/scripts/build.sh

wheel:
	bash release/wheel.sh

.PHONY: app serve

app: npm
	cd web/app && { [ node_modules -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund; } && npm run build

serve: app
	cd web/app && npm run serve
