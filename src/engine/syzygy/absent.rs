//! Stands in for Fathom in a build without the `syzygy` feature.

use super::{SyzygyError, TableResult};
use crate::chess::{Move, Position};

pub(super) enum Library {}

impl Library {
    pub fn load(_: &str, _: u32) -> Result<Self, SyzygyError> {
        Err(SyzygyError::Unavailable("this build has no tablebase support"))
    }

    pub fn probe(&self, _: &Position) -> Option<TableResult> {
        match *self {}
    }

    pub fn probe_moves(&self, _: &Position) -> Option<Vec<(Move, TableResult, u32)>> {
        match *self {}
    }
}
