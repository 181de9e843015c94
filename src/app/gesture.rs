//! What a person can do to a view. Where a gesture's meaning depends on what was shown, it says what that was.

use std::path::PathBuf;

use super::label::Label;
use super::library::{Row, Source};
use super::settings::Form;
use super::view::{MainAction, Page, Question, Stamp};
use crate::game::Move;
use crate::ids::Ticket;
use crate::wire::Found;

#[derive(Clone, Debug)]
pub enum Gesture {
    Edit(Box<Form>),
    /// The one large button, as it read.
    Press(MainAction),
    /// Enter in a field of the form.
    Start,
    /// Escape.
    Back,
    Open(Page),
    Answer(Question, Reply),

    Resume(Label),
    Forget(Label),
    ToggleSearch,
    JoinNearby(Found),

    Create,
    Join(Ticket),
    Watch(Ticket),
    /// With a number or code as it was typed.
    JoinTyped(String),
    WatchTyped(String),

    /// A move in the position that was on the screen.
    Play(Move, Stamp),
    Undo,
    Hint,
    Resign,
    /// A rematch, or at one screen a restart.
    PlayAgain,
    Say(String),
    Review,

    Browse(Source),
    TurnPage(isize),
    OpenRow(Box<Row>),
    Delete(PathBuf),

    /// The position of a review after this many moves.
    GoTo(usize),
    /// This many moves on, or back.
    Step(isize),
    NextMistake,
    PlayOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Yes,
    No,
    /// Neither: keep the game to resume later.
    PutAside,
}
