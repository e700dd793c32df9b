//! The kinds of mistake.

use serde::{Deserialize, Serialize};

/// The more a kind tells a pupil, the earlier it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CauseKind {
    Ko,
    SelfAtari,
    Liberties,
    Atari,
    Snapback,
    Ladder,
    Net,
    Capture,
    Race,
    Cut,
    Group,
    WeakGroup,
    Wasted,
    Unanswered,
    Needless,
    Sente,
    Bigger,
}

/// Each kind with its name in JSON, and its title in a list of a player's mistakes.
const NAMES: [(CauseKind, &str, &str); 17] = [
    (CauseKind::Ko, "ko", "Ko and ko threats"),
    (CauseKind::SelfAtari, "self_atari", "Self-atari"),
    (CauseKind::Liberties, "liberties", "Shortage of liberties"),
    (CauseKind::Atari, "atari", "Missed ataris"),
    (CauseKind::Snapback, "snapback", "Snapbacks"),
    (CauseKind::Ladder, "ladder", "Ladders"),
    (CauseKind::Net, "net", "Nets"),
    (CauseKind::Capture, "capture", "Captures"),
    (CauseKind::Race, "race", "Capturing races"),
    (CauseKind::Cut, "cut", "Cuts and connections"),
    (CauseKind::Group, "group", "Life and death"),
    (CauseKind::WeakGroup, "weak_group", "Weak groups"),
    (CauseKind::Wasted, "wasted", "Wasted moves"),
    (CauseKind::Unanswered, "unanswered", "Answers that were needed"),
    (CauseKind::Needless, "needless", "Moves that were not needed"),
    (CauseKind::Sente, "sente", "Giving up sente"),
    (CauseKind::Bigger, "bigger", "Bigger points elsewhere"),
];

impl CauseKind {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|it| it.1 == name).map(|it| it.0)
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn title(self) -> &'static str {
        NAMES[self as usize].2
    }

    /// Whether it is about what the move overlooks, which other moves may overlook too, and not
    /// about what the move does.
    pub fn is_an_oversight(self) -> bool {
        use CauseKind::{Ko, Liberties, Needless, SelfAtari, Sente, Wasted};
        !matches!(self, Ko | SelfAtari | Liberties | Wasted | Needless | Sente)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_has_its_own_name() {
        for (kind, name, _) in NAMES {
            assert_eq!((kind.name(), CauseKind::named(name)), (name, Some(kind)));
        }
    }
}
