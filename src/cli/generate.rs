//! `tessera completions` and `tessera manual`, both made from the description of the command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap_complete::Shell;

use crate::chess::notation::quote_path;
use crate::os;

#[derive(clap::Args)]
pub(super) struct CompletionsArguments {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(clap::Args)]
pub(super) struct ManualArguments {
    /// Write a page for each subcommand too, into this folder, instead of printing the main page
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub(super) fn completions(arguments: &CompletionsArguments, mut command: clap::Command) -> ExitCode {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "tessera", &mut script);
    exit_status(io::stdout().write_all(&script), "the output")
}

pub(super) fn manual(arguments: &ManualArguments, command: clap::Command) -> ExitCode {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = |command: &clap::Command| clap_mangen::Man::new(command.clone());
    let Some(folder) = &arguments.output else {
        return exit_status(page(&command).render(&mut io::stdout()), "the output");
    };
    let mut pages = std::iter::once(&command).chain(command.get_subcommands()).map(page);
    let written = std::fs::create_dir_all(folder).and_then(|()| {
        pages.try_for_each(|page| {
            let name = page.get_filename();
            let is_ours = |start: &[u8]| String::from_utf8_lossy(start).contains("\n.TH tessera");
            os::Destination::claim(&folder.join(&name), "one of tessera's pages", is_ours)
                .and_then(|file| file.replace(|out| page.render(out)))
                .map_err(|cause| io::Error::other(format!("{name}: {cause}")))
        })
    });
    exit_status(written, &format!("into {}", quote_path(&folder.to_string_lossy())))
}

fn exit_status(written: io::Result<()>, destination: &str) -> ExitCode {
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "error: cannot write {destination}: {cause}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
