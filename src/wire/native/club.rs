//! What a club adds to the protocol.

use std::fmt;
use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, success, value};

use super::report::{name, text};
use super::{Refusal, Usage, field, keyword};
use crate::game::Terms;
use crate::ids::{Code, GameId, Ticket, Token};
use crate::text::{Chat, Name};
use crate::wire::{Parsed, whole};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClubRequest {
    /// Asks what club this is.
    Club,
    /// After `invite`: makes a member whose first device has this secret.
    Enrol(Token, Name),
    /// Signs in with a device's secret.
    Member(Token),
    /// Adds a device with this secret to the member who was given the code.
    Device(Code, Token),
    /// Asks for such a code.
    Code,
    SignOut,
    Online,
    /// Invites a member to the sender's waiting game.
    Challenge(Name),
    Refuse(Ticket),
    /// The secret of the desk or of the projector.
    Desk(Token),
    /// An `Order`, in JSON.
    Order(String),
}

impl ClubRequest {
    /// `None` if `verb` is none of a club's.
    pub(super) fn parse(verb: &str, arguments: &str) -> Option<Result<ClubRequest, Refusal>> {
        let bare = |request: ClubRequest| (whole(success(request), arguments), "");
        let secret =
            |input| super::word.map_opt(|word: &str| word.parse().ok().filter(|_| word.len() == 32)).parse(input);
        let typed_name = |input| nom::combinator::rest.map_opt(|text: &str| text.parse().ok()).parse(input);
        let (request, form) = match verb {
            "club" => bare(ClubRequest::Club),
            "code" => bare(ClubRequest::Code),
            "signout" => bare(ClubRequest::SignOut),
            "online" => bare(ClubRequest::Online),
            "enrol" => (
                whole((secret, typed_name).map(|(secret, name)| ClubRequest::Enrol(secret, name)), arguments),
                " TOKEN NAME",
            ),
            "member" => (whole(secret.map(ClubRequest::Member), arguments), " TOKEN"),
            "device" => (
                whole((field, secret).map(|(code, secret)| ClubRequest::Device(code, secret)), arguments),
                " CODE TOKEN",
            ),
            "challenge" => (whole(typed_name.map(ClubRequest::Challenge), arguments), " NAME"),
            "refuse" => (whole(field.map(ClubRequest::Refuse), arguments), " NUMBER | CODE"),
            "desk" => (whole(secret.map(ClubRequest::Desk), arguments), " TOKEN"),
            "order" => (Some(ClubRequest::Order(arguments.into())), ""),
            _ => return None,
        };
        Some(request.ok_or_else(|| Refusal::Usage(Usage::Bare(format!("{verb}{form}")))))
    }
}

impl fmt::Display for ClubRequest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ClubRequest::Club => f.write_str("club"),
            ClubRequest::Enrol(secret, name) => write!(f, "enrol {secret} {name}"),
            ClubRequest::Member(secret) => write!(f, "member {secret}"),
            ClubRequest::Device(code, secret) => write!(f, "device {code} {secret}"),
            ClubRequest::Code => f.write_str("code"),
            ClubRequest::SignOut => f.write_str("signout"),
            ClubRequest::Online => f.write_str("online"),
            ClubRequest::Challenge(name) => write!(f, "challenge {name}"),
            ClubRequest::Refuse(ticket) => write!(f, "refuse {ticket}"),
            ClubRequest::Desk(secret) => write!(f, "desk {secret}"),
            ClubRequest::Order(json) => write!(f, "order {json}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClubReport {
    /// With whether it takes new members.
    Club(bool, Name),
    /// The member whom the connection is signed in as.
    You(Name),
    /// With the seconds for which it is good.
    Code(Code, u32),
    /// Starts the list of members online, which has this many.
    Online(usize),
    /// In that list, or later: one who has come, or whose rating has changed.
    Member(Online),
    Gone(Name),
    Challenged(Box<Challenge>),
    Unchallenged(Ticket),
    /// That member has turned down the reader's challenge.
    Refused(Name),
    /// The reader has a seat to `join` in this round.
    Paired(GameId, u32),
    /// The reader has the bye in this round.
    Resting(u32),
    Announced(Option<Chat>),
    /// The start of a row that is too long for a line.
    Part(String),
    /// One JSON object of the answer to an order, or its end.
    Row(String),
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Online {
    pub name: Name,
    pub othello: ShownRating,
    pub dots: ShownRating,
}

/// Written `1500?` while it is provisional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownRating {
    pub value: i32,
    pub is_provisional: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub ticket: Ticket,
    pub terms: Terms,
    pub by: Name,
}

impl ClubReport {
    pub(super) fn parse<'a>(verb: &str, input: &'a str) -> Parsed<'a, ClubReport> {
        let is_open = alt((value(true, keyword("open")), value(false, keyword("closed"))));
        let online = |(othello, dots, name)| ClubReport::Member(Online { name, othello, dots });
        let challenge = |(ticket, terms, (), by)| ClubReport::Challenged(Challenge { ticket, terms, by }.into());
        match verb {
            "club" => (is_open, name).map(|(is_open, name)| ClubReport::Club(is_open, name)).parse(input),
            "you" => name.map(ClubReport::You).parse(input),
            "code" => (field, field).map(|(code, seconds)| ClubReport::Code(code, seconds)).parse(input),
            "online" => field.map(ClubReport::Online).parse(input),
            "member" => (field, field, name).map(online).parse(input),
            "gone" => name.map(ClubReport::Gone).parse(input),
            "challenged" => (field, Terms::parse_reported, keyword("by"), name).map(challenge).parse(input),
            "unchallenged" => field.map(ClubReport::Unchallenged).parse(input),
            "refused" => name.map(ClubReport::Refused).parse(input),
            "paired" => (field, field).map(|(game, round)| ClubReport::Paired(game, round)).parse(input),
            "resting" => field.map(ClubReport::Resting).parse(input),
            "announced" => opt(text).map(ClubReport::Announced).parse(input),
            "part" => Ok(("", ClubReport::Part(input.into()))),
            "row" => Ok(("", ClubReport::Row(input.into()))),
            "done" => Ok(("", ClubReport::Done)),
            _ => Err(nom::Err::Error(())),
        }
    }
}

impl fmt::Display for ClubReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ClubReport::Club(is_open, name) => write!(f, "club {} {name}", if *is_open { "open" } else { "closed" }),
            ClubReport::You(name) => write!(f, "you {name}"),
            ClubReport::Code(code, seconds) => write!(f, "code {code} {seconds}"),
            ClubReport::Online(count) => write!(f, "online {count}"),
            ClubReport::Member(Online { name, othello, dots }) => write!(f, "member {othello} {dots} {name}"),
            ClubReport::Gone(name) => write!(f, "gone {name}"),
            ClubReport::Challenged(it) => write!(f, "challenged {} {} by {}", it.ticket, it.terms, it.by),
            ClubReport::Unchallenged(ticket) => write!(f, "unchallenged {ticket}"),
            ClubReport::Refused(name) => write!(f, "refused {name}"),
            ClubReport::Paired(game, round) => write!(f, "paired {game} {round}"),
            ClubReport::Resting(round) => write!(f, "resting {round}"),
            ClubReport::Announced(None) => f.write_str("announced"),
            ClubReport::Announced(Some(text)) => write!(f, "announced {text}"),
            ClubReport::Part(json) => write!(f, "part {json}"),
            ClubReport::Row(json) => write!(f, "row {json}"),
            ClubReport::Done => f.write_str("done"),
        }
    }
}

impl FromStr for ShownRating {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<ShownRating, Self::Err> {
        Ok(ShownRating { value: text.trim_end_matches('?').parse()?, is_provisional: text.ends_with('?') })
    }
}

impl fmt::Display for ShownRating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.value, if self.is_provisional { "?" } else { "" })
    }
}
