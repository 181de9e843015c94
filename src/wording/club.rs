//! Why a club, or its desk, did nothing.

use std::fmt;

use crate::text::quoted;
use crate::wire::native::ClubRefusal;

impl fmt::Display for ClubRefusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ClubRefusal::NotAClub => f.write_str("That works only in a club."),
            ClubRefusal::MembersOnly => f.write_str("This is a club, for its members only: open its invite, or give the code for a new device."),
            ClubRefusal::UnknownDevice => f.write_str("This device is not signed in to the club: ask the organiser for a code."),
            ClubRefusal::Removed => f.write_str("The organiser has removed you from the club."),
            ClubRefusal::OldInvite => f.write_str("That invite is wrong or out of date: ask the organiser for the current one."),
            ClubRefusal::JoiningClosed => f.write_str("The club takes no new members just now."),
            ClubRefusal::WrongCode => f.write_str("That code is wrong, used or out of date."),
            ClubRefusal::TooManyGuesses => f.write_str("There have been too many wrong codes from your address. Try again in a minute."),
            ClubRefusal::AlreadyIn => f.write_str("You are signed in already."),
            ClubRefusal::NameTaken(name) => write!(
                f,
                "{} is taken, or looks like a name that is. Choose another; if it is yours, add this device with a code.",
                quoted(name.as_str())
            ),
            ClubRefusal::NoLetters => f.write_str("A member's name needs a letter or a digit."),
            ClubRefusal::Full(most) => write!(f, "A club has at most {most} members."),
            ClubRefusal::NamedByTheClub => f.write_str("In a club, only the organiser can change a name."),

            ClubRefusal::NotOnline(name) => write!(f, "No other member called {} is online.", quoted(name.as_str())),
            ClubRefusal::NothingToOffer => f.write_str("A challenge is to a game that you have opened and nobody has joined."),
            ClubRefusal::NoChallenge => f.write_str("There is no such challenge."),
            ClubRefusal::Muted => f.write_str("The organiser has muted you."),
            ClubRefusal::ChatIsOff => f.write_str("Chat is off in this club."),
            ClubRefusal::NoTakebacks => f.write_str("A rated game has no takebacks."),
            ClubRefusal::NoRematch => f.write_str("A tournament game has no rematch."),

            ClubRefusal::DeskOnly => f.write_str("That is for the organiser's desk, and takes its link."),
            ClubRefusal::DeskInTheOpen => f.write_str("The desk works only on the server's own machine, or over HTTPS."),
            ClubRefusal::NotAnOrder(cause) => write!(f, "That is no order: {}.", quoted(cause)),
            ClubRefusal::NotTerms(typed) => write!(
                f,
                "{} are no terms: use [othello | dots [1x1 to 20x20]] [clock, such as 5+3] [rated | casual].",
                quoted(typed)
            ),
            ClubRefusal::NoMember(name) => write!(f, "No member is called {}.", quoted(name.as_str())),
            ClubRefusal::StillPairing => f.write_str("A round is being paired. Try again in a moment."),
            ClubRefusal::NoTournament => f.write_str("There is no such tournament."),
            ClubRefusal::TournamentRuns => f.write_str("A tournament is under way: finish or end it first."),
            ClubRefusal::TournamentIsOver => f.write_str("The tournament has had its last round."),
            ClubRefusal::RoundRuns(1) => f.write_str("One game of this round has no result yet."),
            ClubRefusal::RoundRuns(count) => write!(f, "{count} games of this round have no result yet."),
            ClubRefusal::NoPairing => f.write_str(
                "No round can be made without a repeated pairing or a second bye: enter another player, or end the tournament.",
            ),
            ClubRefusal::TooFewPlayers => f.write_str("A tournament needs two players, and enters the members who are online."),
            ClubRefusal::TooManyPlayers(most) => write!(f, "Such a tournament has at most {most} players."),
            ClubRefusal::NotEntered(name) => write!(f, "{} is not in the tournament.", quoted(name.as_str())),
            ClubRefusal::NoBoard(name) => write!(f, "{} has no game in that round.", quoted(name.as_str())),
            ClubRefusal::NoRound(round) => write!(f, "There is no round {round}."),
            ClubRefusal::NoPastGame => f.write_str("The club has no such finished game."),
        }
    }
}
