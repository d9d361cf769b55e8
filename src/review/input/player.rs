//! Picking out one player's games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Item, Items, Problem};
use crate::chess::Color;
use crate::chess::notation::{pgn, text};
use crate::review::entry::Content;
use crate::review::header;

/// Bounds the memory for the names that may be listed.
const MAX_REMEMBERED_NAMES: usize = 10_000;
const MAX_LISTED_NAMES: usize = 40;

/// Keeps the games played under one of `names`. If there are none, the last item lists the names that there are.
pub(crate) fn games_of(names: &[String], mut items: Items) -> Items {
    let mut search = NameSearch {
        asked: names.iter().map(|name| format!("'{}'", text::shown(name.as_bytes()))).collect(),
        wanted: names.iter().map(|name| words(name)).collect(),
        others: Some(BTreeMap::new()),
    };
    Box::new(std::iter::from_fn(move || {
        for mut item in items.by_ref() {
            let Some(entry) = &mut item.entry else { return Some(item) };
            if let Content::Game(game) = &entry.content
                && let Some(side) = search.side_in(game)
            {
                entry.player = Some(side);
                return Some(item);
            }
        }
        search.failure().map(Item::from)
    }))
}

struct NameSearch {
    asked: Vec<String>,
    wanted: Vec<Vec<String>>,
    /// How many games each name has, until a wanted one is found.
    others: Option<BTreeMap<String, u64>>,
}

impl NameSearch {
    fn side_in(&mut self, game: &pgn::Record) -> Option<Color> {
        for side in Color::ALL {
            let Some(name) = header::known_tag(game, side.name()) else { continue };
            if self.wanted.contains(&words(&name)) {
                self.others = None;
                return Some(side);
            }
            let is_close = self.is_close(&name);
            if let Some(others) = &mut self.others
                && (others.len() < MAX_REMEMBERED_NAMES * (1 + usize::from(is_close))
                    || others.contains_key(&name))
            {
                *others.entry(name).or_default() += 1;
            }
        }
        None
    }

    fn is_close(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.wanted.iter().flatten().any(|word| word.len() > 1 && name.contains(word))
    }

    fn failure(&mut self) -> Option<Problem> {
        let mut others: Vec<_> = self.others.take()?.into_iter().collect();
        others.sort_by_cached_key(|(name, games)| Reverse((self.is_close(name), *games)));
        let mut message = format!("no game has a player named {}", self.asked.join(" or "));
        message += if others.is_empty() {
            "; the input names no players"
        } else {
            "; the names, with their games, are:"
        };
        for (name, games) in others.iter().take(MAX_LISTED_NAMES) {
            message += &format!("\n  {name} ({games})");
        }
        if others.len() > MAX_LISTED_NAMES {
            message += "\n  and others";
        }
        Some(Problem::error(message))
    }
}

/// What is left of a name without its letter case, punctuation and word order.
fn words(name: &str) -> Vec<String> {
    let is_separator = |letter: char| letter.is_whitespace() || matches!(letter, ',' | '.');
    let mut words: Vec<_> =
        name.split(is_separator).filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    words.sort();
    words
}
