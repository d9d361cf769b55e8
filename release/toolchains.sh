# shellcheck shell=bash
# Installs what it takes to build for Windows, and for old Linux, on Debian or Ubuntu. Source this file.
# Whatever is not a system package goes into one folder, and is reused.

tools=${TESSERA_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/tessera}
mkdir -p "$tools"
# Wine takes no relative path, and the scripts change folder.
tools=$(cd "$tools" && pwd)

apt_install() {
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" apt-get install -qq -y --no-install-recommends "$@"
}

# Takes the name of a folder, then packages.
conda_install() {
  [ ! -e "$tools/$1/.complete" ] || return 0
  # An interrupted run may have left part of it.
  rm -rf "${tools:?}/$1"
  micromamba create --yes --quiet --prefix "$tools/$1" --channel conda-forge "${@:2}"
  touch "$tools/$1/.complete"
}

# Linking against glibc 2.17 gives a binary that runs on distributions from 2014 on.
use_old_glibc() {
  command -v patchelf >/dev/null || apt_install patchelf
  conda_install old-glibc gcc_impl_linux-64=12 sysroot_linux-64=2.17
  export CC_x86_64_unknown_linux_gnu=$tools/old-glibc/bin/x86_64-conda-linux-gnu-gcc
  export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=$CC_x86_64_unknown_linux_gnu
}

use_mingw() {
  command -v x86_64-w64-mingw32-gcc >/dev/null || apt_install gcc-mingw-w64-x86-64-win32
  [ ! -d "$(rustc --print target-libdir --target x86_64-pc-windows-gnu)" ] || return 0
  # Without `rustup target add x86_64-pc-windows-gnu`, the standard library is built from its source.
  local version
  version=$(rustc --version | cut -d ' ' -f 2)
  conda_install "rust-src-$version" --no-deps "rust-src=$version"
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
  export __CARGO_TESTS_ONLY_SRC_ROOT=$tools/rust-src-$version/lib/rustlib/src/rust/library
}

use_wine() {
  command -v wine >/dev/null || apt_install wine wine64
  # Wine takes the encoding of file names from the locale.
  export WINEPREFIX=$tools/wine WINEDEBUG=-all LC_ALL=C.UTF-8 CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
  if [ ! -e "$WINEPREFIX/.complete" ]; then
    WINEDLLOVERRIDES='mscoree,mshtml=' wine wineboot --init
    touch "$WINEPREFIX/.complete"
  fi

  # Rust takes its random seeds from a system DLL that Wine 8 lacks.
  local dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [ -e "$dll" ] || x86_64-w64-mingw32-gcc -shared -o "$dll" -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *buffer, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) { return SystemFunction036(buffer, length); }
C
}
