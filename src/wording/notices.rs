//! What a client tells its player.

use std::fmt;

use crate::app::Message;
use crate::game::Variant;
use crate::session::{Breach, Doubt, Failure, Notice, SystemError};
use crate::wire::MAX_LINE;
use crate::wire::native::{Offer, VERSION};

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Message::Refused(refusal) => refusal.fmt(f),
            Message::Notice(notice) => notice.fmt(f),
            Message::Hint(mv) => write!(f, "Hint: {mv}"),
            Message::PeerQuit(name) => write!(f, "{name} has quit."),
            Message::Failed(failure) => failure.fmt(f),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Notice::Passed(name) => write!(f, "{name} has no move and passes."),
            Notice::Offered(name, Offer::Undo) => write!(f, "{name} asks to take back a move."),
            Notice::Offered(name, Offer::Rematch) => write!(f, "{name} offers a rematch."),
            Notice::Declined(name, Offer::Undo) => write!(f, "{name} declined the takeback."),
            Notice::Declined(name, Offer::Rematch) => write!(f, "{name} declined the rematch."),
            Notice::TakenBack => f.write_str("The move was taken back."),
            Notice::Away(name, None) => write!(f, "{name} is reconnecting. You can wait, or put the game aside."),
            Notice::Away(name, Some(wait)) => write!(
                f,
                "{name} is reconnecting. The game can be claimed if that takes more than {} s.",
                wait.as_secs()
            ),
            Notice::Claimable(name) => write!(f, "{name} has stayed away. You may claim the game, or wait."),
            Notice::Back(name) => write!(f, "{name} is back."),
            Notice::Left(name) => write!(f, "{name} has left."),
            Notice::PlainPeer(name) => write!(
                f,
                "{name}'s connection is not encrypted, so this game and its chat can be read on that network."
            ),
            Notice::Withdrawn => f.write_str("The game was withdrawn before it began."),
            Notice::Challenged(challenge) => {
                write!(f, "{} challenges you: {}.", challenge.by.brief(), challenge.terms.title())
            }
            Notice::ChallengeRefused(name) => write!(f, "{name} declined your challenge."),
            Notice::Paired { round, must_wait: false } => write!(f, "Round {round} has begun."),
            Notice::Paired { round, must_wait: true } => {
                write!(f, "Round {round} has begun. You go to your board when this game ends.")
            }
            Notice::Resting(round) => write!(f, "You have the bye in round {round}, which counts as a win."),
            Notice::Announced(text) => write!(f, "From the organiser: {text}"),
            Notice::DeviceCode { code, minutes } => {
                write!(f, "On your other device, give the code {code} within {minutes} minutes.")
            }
            Notice::Reconnecting => f.write_str("Connection lost. Reconnecting."),
            Notice::Reconnected => f.write_str("Connected again."),
            Notice::SeatGone => f.write_str("The server no longer has your game."),
            Notice::Paused => f.write_str("The game is paused: the host cannot save it. It goes on once the host can."),
            Notice::Unpaused => f.write_str("The host has saved the game, and it goes on."),
            Notice::NotSaved(cause) => write!(f, "The game is not being saved. {cause}"),
            Notice::SavedAgain => f.write_str("The game is being saved again."),
            Notice::NoLobby(failure) => failure.fmt(f),
            Notice::Unreachable(cause) => cause.fmt(f),
            Notice::Nameless => f.write_str("The other program has connected, but has sent no name yet."),
            Notice::TurnedAway(name, variant) => write!(
                f,
                "{name} was turned away: that program plays only {}, and this game is {}.",
                Variant::CLASSIC.title(),
                variant.title()
            ),
            Notice::NoClassicClock => f.write_str("The other program has no clocks, so this game is untimed."),
            Notice::ForeignLine(line) => write!(f, "The other program may not speak NetDot. It sent {line}."),
            Notice::BoardMoved(origin) => {
                write!(f, "The board moved: the other program's board starts at pixel {origin}.")
            }
            Notice::InDoubt(Doubt { readings: [shown, other] }) => write!(
                f,
                "A click can mean two lines: {} if the other board starts at pixel {}, or {} if it starts at pixel {}.",
                shown.line, shown.origin, other.line, other.origin
            ),
            Notice::Quiet(name) => write!(f, "Nothing has come from {name} for a minute. You can wait, or quit."),
            Notice::SettingsKept(cause) => {
                write!(f, "{cause} The file is kept, and settings are not saved until it is mended.")
            }
            Notice::StudyKept(cause) => {
                write!(f, "{cause} The file is kept, and this study is not saved until it is mended or deleted.")
            }
            Notice::KeyNotSaved(cause) => {
                write!(f, "{cause} So a guest cannot come back to this game once this program has ended.")
            }
            Notice::System(error) => error.fmt(f),
            Notice::Help => f.write_str(include_str!("help.txt").trim_end()),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Dial(error) => error.fmt(f),
            Failure::HungUp(address) => {
                write!(f, "{address} closed the connection before the game began: it may already be in a game.")
            }
            Failure::Silent(address) => {
                write!(f, "{address} took the connection but sent no name or greeting: it may not be a NetDot program.")
            }
            Failure::IsLobby(address) => {
                write!(f, "{address} is a lobby server, not a direct game: use the Lobby tab, or netdot lobby.")
            }
            Failure::NotLobby(address) => {
                write!(f, "{address} is not a lobby server: if it is a direct game, use the Network tab, or netdot join.")
            }
            Failure::Version(version) => {
                write!(f, "The server speaks version {version} of the protocol, and this program speaks version {VERSION}.")
            }
            Failure::Lost(peer) => write!(f, "The connection to {peer} was lost."),
            Failure::GameGone => f.write_str(
                "The connection was lost, and the host has started another game: yours is kept, to resume if the host does.",
            ),
            Failure::Distrust(address, distrust) => write!(f, "{address} {distrust}"),
            Failure::LineTooLong => {
                write!(f, "The other program sent a line of more than {MAX_LINE} bytes, so the connection was ended.")
            }
            Failure::WrongReferee(breach) => write!(f, "{breach}, so the connection was ended. Your record is kept."),
            Failure::Refused(refusal) | Failure::NotAdmitted(refusal) => refusal.fmt(f),
            Failure::System(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}

/// The start of a sentence.
impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("The referee ")?;
        match self {
            Breach::Unreadable(line) => write!(f, "sent {line}, which this program cannot follow"),
            Breach::IllegalMove(mv) => write!(f, "reported the move {mv}, which the rules do not allow"),
            Breach::ForgedMove(mv) => write!(f, "reported the move {mv} for you, which you did not make"),
            Breach::ForgedResignation => f.write_str("reported that you resigned, which you did not"),
            Breach::UnaskedTakeback => f.write_str("reported a takeback that was not agreed"),
            Breach::Score => f.write_str("reported a score that the rules do not allow"),
            Breach::Turn => f.write_str("reported a turn that the rules do not allow"),
            Breach::Result => f.write_str("reported a result that the rules do not allow"),
            Breach::OtherTerms => f.write_str("reported another game than the one that was agreed"),
            Breach::LostMoves { confirmed, kept } => {
                write!(f, "came back with fewer moves: it has {kept} of the {confirmed} that it had confirmed")
            }
        }
    }
}

impl fmt::Display for SystemError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
