#!/usr/bin/env bash
# Builds one system's archive and checksum in target/dist, then unpacks it and plays a move.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=release/toolchains.sh
source release/toolchains.sh

case ${1-} in
  linux) target=x86_64-unknown-linux-gnu program=tessera format=tar.gz; use_old_glibc ;;
  windows) target=x86_64-pc-windows-gnu program=tessera.exe format=zip; use_mingw; use_wine ;;
  macos) target=aarch64-apple-darwin program=tessera format=tar.gz ;;
  *) echo "usage: $0 linux|windows|macos" >&2 && exit 2 ;;
esac
system=$1
run() { if [ "$system" = windows ]; then wine "$@"; else "$@"; fi; }

CARGO_PROFILE_RELEASE_STRIP=symbols cargo build --release --locked --bin tessera --target "$target" --target-dir target
built=$PWD/target/$target/release/$program
name=tessera-$(run "$built" --version | tr -d '\r' | cut -d ' ' -f 2)-$system-${target%%-*}
archive=$PWD/target/dist/$name.$format
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p target/dist "$work/$name/completions" "$work/unpacked"
cp "$built" release/README.txt "$work/$name"
# conda-forge's linker makes a program look for libraries in the folder of the toolchain.
[ "$system" != linux ] || patchelf --remove-rpath "$work/$name/$program"
cp LICENSE "$work/$name/LICENSE.txt"
cp -R docs "$work/$name"
python3 release/licences.py "$target" "$work/$name/licences"

cd "$work/$name"
run "$built" completions powershell >completions/tessera.ps1
if [ "$system" != windows ]; then
  run "$built" completions bash >completions/tessera.bash
  run "$built" completions zsh >completions/_tessera
  run "$built" completions fish >completions/tessera.fish
  run "$built" manual --output man1
fi

cd "$work"
# Or the tar of macOS adds a hidden twin of each file.
export COPYFILE_DISABLE=1
rm -f "$archive"
if [ "$format" = zip ]; then python3 -m zipfile --create "$archive" "$name"; else tar -czf "$archive" "$name"; fi
(cd "${archive%/*}" && shasum -a 256 "$name.$format" >"$archive.sha256")

cd unpacked
if [ "$format" = zip ]; then python3 -m zipfile --extract "$archive" .; else tar -xzf "$archive"; fi
printf 'uci\nposition startpos moves e2e4\ngo depth 12\n' | run "$name/$program" | grep '^bestmove [a-h]'
case $system in
  linux)
    old_root=$tools/old-glibc/x86_64-conda-linux-gnu/sysroot
    "$old_root/lib64/ld-linux-x86-64.so.2" --library-path "$old_root/lib64:$tools/old-glibc/lib" \
      "$name/$program" "go depth 12" | grep '^bestmove [a-h]'
    ;;
  windows)
    imports=$(x86_64-w64-mingw32-objdump -p "$name/$program" | sed -n 's/.*DLL Name: //p')
    if grep -viE '^(api-ms-win-.*|advapi32|bcryptprimitives|gdi32|kernel32|msvcrt|ntdll|shell32|user32|userenv|ws2_32)\.dll$' <<<"$imports"; then
      echo "these DLLs are not known to come with Windows" >&2 && exit 1
    fi
    ;;
esac
echo "$archive"
