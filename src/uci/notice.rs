//! What setting an option has to say.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Notice {
    Info(String),
    Error(String),
}

pub(super) type Notices = Vec<Notice>;
