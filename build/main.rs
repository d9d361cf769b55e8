//! Chooses and checks the network to embed, and gives a Windows binary its manifest.

use std::path::PathBuf;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    let chosen = env::var_os("EVALFILE").filter(|path| !path.is_empty());
    // A copy, because a remembered path would go stale when the checkout is moved.
    let network = PathBuf::from(chosen.unwrap_or("networks/default.nnue".into()));
    let bytes =
        fs::read(&network).unwrap_or_else(|error| panic!("cannot read {}: {error}", network.display()));
    // The program takes this on trust, to start sooner.
    let is_sound = bytes
        .split_last_chunk()
        .is_some_and(|(covered, &sum)| crc32fast::hash(covered) == u32::from_le_bytes(sum));
    assert!(is_sound, "cannot embed {}: it is damaged, or not a tessera network", network.display());
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets this variable"));
    fs::write(output.join("network.nnue"), bytes)?;
    println!("cargo::rerun-if-changed={}", network.display());
    println!("cargo::rerun-if-env-changed=EVALFILE");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        // Fathom opens paths in the process's code page, which this manifest makes UTF-8.
        let manifest = embed_manifest::new_manifest("tessera")
            .active_code_page(embed_manifest::manifest::ActiveCodePage::Utf8)
            .remove_dependency("Microsoft.Windows.Common-Controls");
        embed_manifest::embed_manifest(manifest).expect("cannot embed the Windows manifest");
    }
    println!("cargo::rerun-if-changed=build");
    Ok(())
}
