//! Why a club, or its desk, did nothing. The sentences are in `wording`.

use super::ErrorWord;
use crate::text::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClubRefusal {
    NotAClub,
    MembersOnly,
    UnknownDevice,
    Removed,
    OldInvite,
    JoiningClosed,
    WrongCode,
    TooManyGuesses,
    AlreadyIn,
    NameTaken(Name),
    NoLetters,
    /// With the most members that a club has.
    Full(usize),
    NamedByTheClub,

    NotOnline(Name),
    NothingToOffer,
    NoChallenge,
    Muted,
    ChatIsOff,
    NoTakebacks,
    NoRematch,

    DeskOnly,
    DeskInTheOpen,
    /// In the words of the JSON reader.
    NotAnOrder(String),
    NotTerms(String),
    NoMember(Name),
    StillPairing,
    NoTournament,
    TournamentRuns,
    TournamentIsOver,
    /// With how many of its games have no result.
    RoundRuns(usize),
    NoPairing,
    TooFewPlayers,
    TooManyPlayers(usize),
    NotEntered(Name),
    NoBoard(Name),
    NoRound(u32),
    NoPastGame,
}

impl ClubRefusal {
    pub(super) fn word(&self) -> ErrorWord {
        match self {
            ClubRefusal::MembersOnly | ClubRefusal::UnknownDevice | ClubRefusal::Removed => ErrorWord::MembersOnly,
            ClubRefusal::OldInvite | ClubRefusal::JoiningClosed | ClubRefusal::WrongCode => ErrorWord::NotInvited,
            ClubRefusal::NameTaken(_) | ClubRefusal::NoLetters => ErrorWord::BadName,
            ClubRefusal::DeskOnly | ClubRefusal::DeskInTheOpen => ErrorWord::DeskOnly,
            ClubRefusal::TooManyGuesses | ClubRefusal::Full(_) | ClubRefusal::TooManyPlayers(_) => ErrorWord::Limit,
            ClubRefusal::NotAnOrder(_) | ClubRefusal::NotTerms(_) => ErrorWord::Syntax,
            _ => ErrorWord::NotNow,
        }
    }
}
