//! The most promising turns found so far, for each set of dice that they spend.

use crate::chess::PieceKind;
use crate::dice::{Dice, Turn};

/// The best turns that spend exactly some dice.
#[derive(Default)]
pub(super) struct List {
    /// One of each face that a wanted roll has left after these dice.
    pub next_faces: Dice,
    /// What a turn must beat to be kept.
    pub threshold: f32,
    /// Best first, with their promise and the key of the position that they lead to.
    kept: Vec<(f32, u64, Turn)>,
}

impl List {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }
}

/// A list for every part of the wanted rolls.
pub(super) struct Lists {
    /// Indexed by the bits of some dice: their place in `lists`, or 0 if no wanted roll includes them.
    places: [u8; 1 << Dice::BITS],
    lists: Vec<List>,
    width: usize,
}

impl Lists {
    pub fn new(rolls: &[Dice], width: usize) -> Self {
        let mut all = Self { places: [0; _], lists: vec![List::default()], width };
        rolls.iter().for_each(|&dice| all.add_with_parts(dice));
        all
    }

    fn add_with_parts(&mut self, dice: Dice) {
        if self.wants(dice) {
            return;
        }
        self.places[usize::from(dice.bits())] = self.lists.len() as u8;
        self.lists.push(List { threshold: f32::MIN, ..List::default() });
        for face in PieceKind::ALL.into_iter().filter(|&face| dice.has(face)) {
            let part = dice.without(Dice::one(face));
            self.add_with_parts(part);
            let place = self.place(part);
            self.lists[place].next_faces = self.lists[place].next_faces.and(face);
        }
    }

    #[inline(always)]
    fn place(&self, dice: Dice) -> usize {
        self.places[usize::from(dice.bits()) % self.places.len()].into()
    }

    #[inline(always)]
    pub fn wants(&self, dice: Dice) -> bool {
        self.place(dice) != 0
    }

    #[inline(always)]
    pub fn of(&self, dice: Dice) -> &List {
        &self.lists[self.place(dice)]
    }

    #[inline(always)]
    pub fn keep(&mut self, spent: Dice, promise: f32, key: u64, turn: Turn) {
        let place = self.place(spent);
        let List { kept, threshold, .. } = &mut self.lists[place];
        if kept.iter().any(|&(_, known, _)| known == key) {
            return;
        }
        if kept.len() == self.width {
            kept.pop();
        }
        kept.push((promise, key, turn));
        let mut at = kept.len() - 1;
        while at > 0 && kept[at - 1].0 < promise {
            kept.swap(at - 1, at);
            at -= 1;
        }
        if kept.len() == self.width {
            *threshold = kept[self.width - 1].0;
        }
    }

    /// By the maximum rule, those that spend the most of `dice`.
    pub fn legal_turns(&self, dice: Dice) -> Vec<Turn> {
        let mut parts = vec![dice];
        while parts[0] != Dice::NONE {
            let mut kept: Vec<_> = parts.iter().flat_map(|&part| &self.of(part).kept).collect();
            if !kept.is_empty() {
                kept.sort_by(|one, other| other.0.total_cmp(&one.0));
                return kept.iter().take(self.width).map(|&&(_, _, turn)| turn).collect();
            }
            parts = parts
                .iter()
                .flat_map(|&part| part.faces().map(move |face| part.without(Dice::one(face))))
                .collect();
            parts.sort_by_key(|part| part.bits());
            parts.dedup();
        }
        vec![Turn::PASS]
    }
}
