//! `tessera analyse`, run as a user runs it.

mod cache;
mod exercises;
mod files;
mod formats;
mod input;
mod packed;
mod players;
mod searches;
mod support;
