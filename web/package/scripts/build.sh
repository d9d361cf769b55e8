#!/usr/bin/env bash
# Builds the npm package: unpacked in target/npm/package, and as a .tgz in target/dist. PROFILE=quick builds sooner.
set -euo pipefail
cd "$(dirname "$0")/../../.."

target=wasm32-unknown-unknown
profile=${PROFILE:-release}
work=$PWD/target/npm
tools=${TESSERA_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/tessera}
export PATH=$PWD/web/package/node_modules/.bin:$tools/wasm-bindgen/bin:$PATH

command -v npm >/dev/null || { echo "this needs Node.js 20 or later, with npm" >&2 && exit 1; }
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
[ web/package/node_modules -nt web/package/package-lock.json ] ||
  npm ci --prefix web/package --ignore-scripts --no-audit --no-fund

# The tool must have the crate's version. It runs for seconds, so optimising it would not pay.
bindgen_version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
[ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen_version" ] ||
  CARGO_PROFILE_DEV_DEBUG=false cargo install wasm-bindgen-cli --version "$bindgen_version" --locked --debug \
    --bin wasm-bindgen --force --root "$tools/wasm-bindgen"

# RUSTFLAGS would replace the flags in .cargo/config.toml.
env -u RUSTFLAGS cargo build --locked --package tessera-wasm --target $target --profile "$profile" --target-dir "$work/cargo"
wasm-bindgen --no-typescript --out-name tessera --out-dir "$work/binding" "$work/cargo/$target/$profile/tessera_wasm.wasm"

rm -rf "$work/package"
mkdir -p "$work/package" target/dist
cp "$work/binding/tessera_bg.wasm" "$work/package/tessera.wasm"
# The code for browsers without JSPI. Panics and the allocator never pause, but their indirect calls would make it
# seem that nearly every function can.
never_pause='core*::panicking::*,core*::fmt::*,core*::slice::index::*,*::unwrap_failed*,*::expect_failed*,alloc*::raw_vec::*,alloc*::alloc::*'
wasm-opt "$work/package/tessera.wasm" --output "$work/package/tessera-asyncify.wasm" \
  --separate-data-segments="$work/binding/data" --pass-arg=separate-data-segments-global-base@0 \
  --asyncify --pass-arg='asyncify-imports@#host.pause' --pass-arg="asyncify-removelist@$never_pause" --optimize-level 1

node web/package/scripts/bundle.js "$work/binding/tessera_bg.js" "$work/package"
tsc --project web/package/tsconfig.types.json --outDir "$work/package/types"
cp LICENSE "$work/package"
cp docs/packages.md "$work/package/README.md"
python3 release/licences.py $target "$work/package/licences" tessera-wasm

rm -f target/dist/tessera-chess-*.tgz
echo "target/dist/$(npm pack "$work/package" --pack-destination target/dist --silent)"
