//! Picking out the games of the players who were asked for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::chess::Color;
use crate::chess::notation::{pgn, text};
use crate::review::header::{self, person};
use crate::review::{Item, Problem};

/// Bounds the memory for the names that may be listed.
const MAX_REMEMBERED_NAMES: usize = 10_000;
const MAX_LISTED_NAMES: usize = 40;

pub(super) struct Players {
    /// As they were typed, by person, until they are found.
    missing: Vec<(String, String)>,
    wanted: Vec<String>,
    /// How many games each other name has, while one is missing.
    others: BTreeMap<String, u64>,
}

impl Players {
    pub fn new(names: &[String]) -> Self {
        let missing = names.iter().map(|name| (format!("'{}'", text::shown(name.as_bytes())), person(name)));
        Self {
            missing: missing.collect(),
            wanted: names.iter().map(|name| person(name)).collect(),
            others: BTreeMap::new(),
        }
    }

    /// `None` for what is not one of their games. Without names, everything is.
    pub fn pick(&mut self, mut item: Item) -> Option<Item> {
        if self.wanted.is_empty() {
            return Some(item);
        }
        let Some(subject) = &mut item.subject else { return item.afterword.is_empty().then_some(item) };
        let game = subject.record()?;
        subject.chosen = Color::ALL.map(|side| self.is_wanted(game, side));
        subject.chosen.contains(&true).then_some(item)
    }

    /// About the names that matched nobody, with those that there are. It is an error if no name matched.
    pub fn unmatched(&self) -> Option<Problem> {
        if self.missing.is_empty() {
            return None;
        }
        let is_error = self.missing.len() == self.wanted.len();
        let mut others: Vec<_> = self.others.iter().collect();
        others.sort_by_cached_key(|&(name, games)| Reverse((self.is_close(name), *games)));
        let asked: Vec<_> = self.missing.iter().map(|(typed, _)| typed.as_str()).collect();
        let mut message = format!("no game has a player named {}", asked.join(" or "));
        message += match (others.is_empty(), is_error) {
            (true, true) => "; the input names no players",
            (true, false) => "",
            (false, true) => "; the names, with their games, are:",
            (false, false) => "; the other names, with their games, are:",
        };
        for (name, games) in others.iter().take(MAX_LISTED_NAMES) {
            message += &format!("\n  {name} ({games})");
        }
        if others.len() > MAX_LISTED_NAMES {
            message += "\n  and others";
        }
        Some(if is_error { Problem::error(message) } else { Problem::warning(message) })
    }

    fn is_wanted(&mut self, game: &pgn::Record, side: Color) -> bool {
        let Some(name) = header::known_tag(game, side.name()) else { return false };
        let found = person(&name);
        if self.wanted.contains(&found) {
            self.missing.retain(|(_, missing)| *missing != found);
            return true;
        }
        let has_room = self.others.len() < MAX_REMEMBERED_NAMES * (1 + usize::from(self.is_close(&name)));
        if !self.missing.is_empty() && (has_room || self.others.contains_key(&name)) {
            *self.others.entry(name).or_default() += 1;
        }
        false
    }

    fn is_close(&self, name: &str) -> bool {
        let name = person(name);
        self.missing
            .iter()
            .flat_map(|(_, missing)| missing.split(' '))
            .any(|word| word.len() > 1 && name.contains(word))
    }
}
