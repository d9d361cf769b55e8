//! Reading the files that were named, as one stream of items.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::players::Players;
use super::unpack;
use crate::chess::notation::{PieceLetters, text};
use crate::review::input::read_named;
use crate::review::{Item, Problem};

#[derive(Clone)]
pub(super) struct Input {
    /// `None` is standard input.
    pub files: Vec<Option<PathBuf>>,
    pub letters: PieceLetters,
    /// Only their games are taken, unless there are none.
    pub players: Vec<String>,
}

impl Input {
    /// Each file is opened when its turn comes, and read no further than `take` wants.
    pub fn read(&self, mut take: impl FnMut(Item) -> ControlFlow<()>) {
        let mut players = Players::new(&self.players);
        let mut pick = |item| players.pick(item).map_or(ControlFlow::Continue(()), &mut take);
        if self.files.iter().try_for_each(|file| self.read_file(file.as_ref(), &mut pick)).is_continue()
            && let Some(problem) = players.unmatched()
        {
            let _ = take(problem.into());
        }
    }

    fn read_file(
        &self,
        path: Option<&PathBuf>,
        take: &mut impl FnMut(Item) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let name = super::name(path.map(PathBuf::as_path), "standard input");
        let mut read_part = |member: Option<&str>, bytes: &mut dyn Read| {
            let name = member.map_or(name.clone(), |member| format!("{name}/{member}"));
            let is_named = self.files.len() > 1 || member.is_some();
            let file: Option<Arc<str>> = is_named.then(|| text::shown(name.as_bytes()).into());
            read_named(bytes, name, self.letters.clone())
                .try_for_each(|item| take(in_file(item, file.as_ref())))
        };
        let read = match path {
            Some(path) => File::open(path).and_then(|file| unpack::file(file, &mut read_part)),
            None => unpack::stream(io::stdin(), &mut read_part),
        };
        read.unwrap_or_else(|error| take(Problem::error(format!("cannot read {name}: {error}")).into()))
    }
}

fn in_file(mut item: Item, file: Option<&Arc<str>>) -> Item {
    let Some(file) = file else { return item };
    for problem in item.problems.iter_mut().filter(|problem| !problem.message.starts_with("cannot read ")) {
        problem.message = format!("{file}: {}", problem.message);
    }
    item.subject.iter_mut().for_each(|subject| subject.file = Some(Arc::clone(file)));
    item
}
