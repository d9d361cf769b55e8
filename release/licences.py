"""Copies the licences of all that a binary links into a folder: licences.py TARGET FOLDER [PACKAGE]."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

LICENCE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")
MINGW_LICENCES = Path("/usr/share/doc/mingw-w64-common/copyright")


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def linked_crates(target: str, package: str) -> set[tuple[str, str]]:
    """The names and versions of the crates that end up in the binary."""
    chosen = ("--target", target, "--package", package)
    tree = output_of("cargo", "tree", "--locked", *chosen, "--edges=normal,no-proc-macro", "--prefix=none")
    return {(name, version.removeprefix("v")) for name, version, *_ in map(str.split, tree.splitlines())}


def copy_licences(source: Path, destination: Path) -> None:
    """Looks in every folder, as a crate may bundle a C library with a licence of its own."""
    for file in source.rglob("*"):
        if file.is_file() and file.name.lower().startswith(LICENCE_NAMES):
            copy = destination / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def main(target: str, folder: Path, package: str = "tessera") -> None:
    folder.mkdir(parents=True)
    linked = linked_crates(target, package)
    metadata = json.loads(
        output_of("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target)
    )
    index = []
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], crate["version"]) in linked:
            name = f"{crate['name']}-{crate['version']}"
            copy_licences(Path(crate["manifest_path"]).parent, folder / name)
            index.append("\t".join([name, crate["license"] or "see its folder", *crate["authors"]]) + "\n")
    (folder / "INDEX.txt").write_text("".join(index), encoding="utf-8")

    sysroot = Path(output_of("rustc", "--print", "sysroot").strip())
    shutil.copyfile(sysroot / "share/doc/rust/COPYRIGHT-library.html", folder / "rust-standard-library.html")
    if target.endswith("windows-gnu"):
        shutil.copyfile(MINGW_LICENCES, folder / "mingw-w64-runtime.txt")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), *sys.argv[3:])
