#!/usr/bin/env bash
# Builds the Python wheel in target/dist. Any arguments go to `maturin build`, in place of those for a release.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=release/toolchains.sh
source release/toolchains.sh

target=$(rustc --print host-tuple)
requirements=(maturin==1.17.3 wheel==0.48.0)
if [ $# = 0 ]; then
  set -- --release --strip
  if [[ $target = *linux-gnu ]]; then
    # Zig links against glibc 2.17, so that the wheel installs on distributions from 2014 on.
    requirements+=(ziglang==0.15.2)
    set -- "$@" --zig --compatibility manylinux2014
  fi
fi

[ -d "$tools/maturin" ] || python3 -m venv "$tools/maturin"
# shellcheck source=/dev/null
source "$tools"/maturin/*/activate
python -m pip install --quiet --disable-pip-version-check "${requirements[@]}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
maturin build --locked --out "$work" "$@"

# The program holds other crates, whose licences go with it.
python -m wheel unpack --dest "$work/unpacked" "$work"/*.whl
metadata=("$work"/unpacked/*/*.dist-info)
python release/licences.py "$target" "${metadata[0]}/licenses/crates"
mkdir -p target/dist
rm -f target/dist/tessera_chess-*.whl
python -m wheel pack --dest-dir target/dist "$work"/unpacked/*
