use std::fmt;
use std::time::Duration;

use super::Failure;
use crate::game::Variant;
use crate::text::Name;
use crate::wire::native::Offer;

/// Something worth a sentence, after which the session goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Passed(Name),
    Offered(Name, Offer),
    Declined(Name, Offer),
    Away(Name, Duration),
    Claimable(Name),
    Back(Name),
    Left(Name),
    Withdrawn,
    Reconnecting,
    Reconnected,
    SeatGone,
    /// A lobby could not be reached; another may be tried.
    NoLobby(Failure),
    TurnedAway(Name, Variant),
    NoClassicClock,
    /// With the line, quoted.
    ForeignLine(String),
    BoardMoved(u16),
    OriginInDoubt(u16),
    Quiet(Name),
    /// Words from outside the session, such as help or a failed save.
    Text(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Notice::Passed(name) => write!(f, "{name} has no move and passes."),
            Notice::Offered(name, Offer::Undo) => write!(f, "{name} asks to take back a move."),
            Notice::Offered(name, Offer::Rematch) => write!(f, "{name} offers a rematch."),
            Notice::Declined(name, Offer::Undo) => write!(f, "{name} declined the takeback."),
            Notice::Declined(name, Offer::Rematch) => write!(f, "{name} declined the rematch."),
            Notice::Away(name, wait) => {
                write!(
                    f,
                    "{name} is reconnecting. The game can be claimed if that takes more than {} s.",
                    wait.as_secs()
                )
            }
            Notice::Claimable(name) => write!(f, "{name} has stayed away. You may claim the game, or wait."),
            Notice::Back(name) => write!(f, "{name} is back."),
            Notice::Left(name) => write!(f, "{name} has left."),
            Notice::Withdrawn => f.write_str("The game was withdrawn before it began."),
            Notice::Reconnecting => f.write_str("Connection lost. Reconnecting."),
            Notice::Reconnected => f.write_str("Connected again."),
            Notice::SeatGone => f.write_str("The server no longer has your game."),
            Notice::NoLobby(failure) => failure.fmt(f),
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
            Notice::OriginInDoubt(origin) => write!(
                f,
                "If the two screens disagree on whose turn it is, the other board may start at pixel {origin}."
            ),
            Notice::Quiet(name) => write!(f, "Nothing has come from {name} for a minute. You can wait, or quit."),
            Notice::Text(text) => f.write_str(text),
        }
    }
}
