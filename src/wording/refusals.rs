//! Why a request or a command did nothing.

use std::fmt;

use crate::game::NotationError;
use crate::record::NO_GAME;
use crate::text::{TextError, quoted};
use crate::wire::MAX_LINE;
use crate::wire::native::{Offer, Refusal, Setting, Usage};

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::UnknownCommand(line) => write!(f, "{} is not a command. Try help.", quoted(line)),
            Refusal::Usage(usage) => write!(f, "Usage: {usage}."),
            Refusal::NotAMove => NotationError::Move.fmt(f),
            Refusal::TextTooLong(bytes) => TextError::TooLong(*bytes).fmt(f),
            Refusal::LineTooLong => write!(f, "A line is at most {MAX_LINE} bytes."),
            Refusal::Foreign => f.write_str("This port speaks NetDot, not HTTP or TLS."),
            Refusal::TooLateToSecure => f.write_str("Only the first request on the game's port can ask for TLS."),

            Refusal::NoGame(ticket) => write!(f, "There is no game {ticket}. It may be over."),
            Refusal::CreatorGone(ticket) => write!(f, "The creator of game {ticket} has gone."),
            Refusal::GameFull(ticket) => write!(f, "Game {ticket} is full."),
            Refusal::OwnGame => f.write_str("That is your own game."),
            Refusal::Busy(game) => write!(f, "You are already in game {game}. Leave it first."),
            Refusal::BadToken => f.write_str("No seat has that token."),
            Refusal::Replaced => f.write_str("Your seat was taken up from another connection."),
            Refusal::HouseName => f.write_str("That name is the computer's. Choose another."),
            Refusal::Club(refusal) => refusal.fmt(f),

            Refusal::NotSeated => f.write_str("You are not in a game."),
            Refusal::Spectator => f.write_str("You are only watching this game."),
            Refusal::NotStarted => f.write_str("The game has not started yet."),
            Refusal::Illegal(illegal) => illegal.fmt(f),
            Refusal::Stale => f.write_str("The game has changed since that move was made."),
            Refusal::NotOver => f.write_str("The game is not over yet."),
            Refusal::NothingToUndo => f.write_str("You have no move to take back."),
            Refusal::AlreadyAsked => f.write_str("You have already asked."),
            Refusal::Declined(Offer::Undo) => f.write_str("That was declined. You can ask again after the next move."),
            Refusal::Declined(Offer::Rematch) => f.write_str("That was declined. Only the other player can ask now."),
            Refusal::NoOffer => f.write_str("There is no offer to decline."),
            Refusal::OpponentLeft => f.write_str("The other player has left."),
            Refusal::OpponentHere => f.write_str("The other player is still here."),
            Refusal::OpponentMayReturn { seconds } => write!(f, "The other player has {seconds} s more to come back."),

            Refusal::NotALobby => f.write_str("This is a direct game, not a lobby."),
            Refusal::SeatTaken => f.write_str("The host is already in a game."),
            Refusal::NoClaims => {
                f.write_str("A direct game cannot be claimed: wait for the other player, or put the game aside.")
            }
            Refusal::NotInvited => f.write_str("This game takes the link that its host shows now. Ask for that link."),

            Refusal::ServerFull => f.write_str("The server is full. Try again later."),
            Refusal::AddressHasItsConnections => f.write_str("There are too many connections from your address."),
            Refusal::ServerHasItsGames => f.write_str("The server has as many games as it allows. Try again later."),
            Refusal::AddressHasItsGames => f.write_str("There are too many games from your address."),
            Refusal::AddressHasItsStorage => f.write_str("Your address has started too many games. Try again later."),
            Refusal::GameHasItsSpectators(ticket) => write!(f, "Game {ticket} has all the spectators it can take."),
            Refusal::NoFirstCommand => f.write_str("You sent no command in time."),
            Refusal::HeartbeatsStopped => f.write_str("Your heartbeats stopped."),

            Refusal::Relayed { sentence, .. } => f.write_str(sentence),

            Refusal::Offline => f.write_str("Wait until the connection is back."),
            Refusal::Paused => f.write_str("The game is paused until the host can save it."),
            Refusal::Unconfirmed => f.write_str("Your last move is not confirmed yet."),
            Refusal::StillAsking => f.write_str("The lobby has not answered your last request yet."),
            Refusal::StillPlaying => f.write_str("You are in a game. Leave it first."),
            Refusal::OnlyClassic => f.write_str("Only a game against a classic program has an origin."),
            Refusal::OnlyInLobby => f.write_str("That works only in a lobby."),
            Refusal::OnlyNative => f.write_str("That works only in a network game between two NetDot programs."),
            Refusal::OnlyHost => f.write_str("That works only for the host of a game between NetDot programs."),
            Refusal::NothingPlayed => f.write_str("There is no move to take back."),
            Refusal::NothingToSay => TextError::Empty.fmt(f),
            Refusal::NoHintsOnline => f.write_str("Hints are off in network games."),
            Refusal::HintOutOfTurn => f.write_str("A hint is for your own turn."),
            Refusal::PassIsAutomatic => f.write_str("Passes are automatic."),
            Refusal::TooManyClicks => f.write_str("There have been too many clicks to read them again."),
            Refusal::NotATicket => f.write_str("A game is named by its number, or by its code of ten letters."),
            Refusal::NotACode => f.write_str("The code for a new device is ten letters."),
            Refusal::NeedsName => {
                f.write_str("Give your name: a new one with the invite, or the one that the club knows you by.")
            }
            Refusal::Address(error) => error.fmt(f),
            Refusal::WrongNumber { typed, setting, range } => {
                write!(f, "{} is no {setting}: in Settings, use {} to {}.", quoted(typed), range.start(), range.end())
            }
            Refusal::PasteTooLong { mib } => write!(f, "That is more than {mib} MiB of text: open it as a file."),
            Refusal::StillInPlay => {
                f.write_str("A network game that is still in play is not analysed. Finish it, or forget it, first.")
            }
            Refusal::GameAsPlayed => f.write_str("Only a variation can be deleted. The game stays as it was played."),
            Refusal::StudyFull(moves) => write!(f, "A study holds at most {moves} moves. Delete a variation first."),
            Refusal::NotAPosition(cause) => write!(f, "That is no position. {cause}"),
            Refusal::NobodyCanMove => f.write_str("Neither side can move in this position."),
            Refusal::HoldsNoGame => f.write_str(NO_GAME),
        }
    }
}

impl std::error::Error for Refusal {}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Usage::Name => "name NAME",
            Usage::Say => "say TEXT",
            Usage::Create => "create [othello | dots [1x1 to 20x20]] [clock, such as 5+3] [rated] [unlisted]",
            Usage::List => "list [othello | dots] [PAGE]",
            Usage::Follow => "follow on | off",
            Usage::Board => "board [on | off | data]",
            Usage::Join => "join NUMBER | CODE",
            Usage::Watch => "watch NUMBER | CODE",
            Usage::Peek => "peek NUMBER | CODE",
            Usage::Invite => "invite SECRET, with the ten letters from the link",
            Usage::Internet => "internet on | off",
            Usage::Challenge => "challenge NAME, or with terms: challenge NAME: dots 5x5 5+3 rated",
            Usage::Resume => "resume TOKEN",
            Usage::Token => "token TOKEN, with 32 random hexadecimal digits",
            Usage::Origin => "origin PX, such as origin 50",
            Usage::Bare(verb) => verb,
        })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Setting::Port => "port",
            Setting::Origin => "place for the first dot",
            Setting::Pitch => "distance from dot to dot",
        })
    }
}
