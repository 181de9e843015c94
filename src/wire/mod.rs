//! What travels between programs: lines, their parsers, and the classic protocol's pixels.

mod address;
pub mod classic;
pub mod foreign;
mod invite;
mod lines;
mod link;
pub mod native;
pub mod pixels;
mod reach;
mod site;
mod venue;

pub use address::{Address, AddressError};
pub use invite::{Admission, Invite, Target};
pub use lines::{LineBuffer, MAX_LINE, Overlong};
pub use link::{DialError, Hangup, LinkEvent, LinkId};
pub use reach::{Doors, Listener, Mapping, Reach, Unreachable, WebPort};
pub use site::Site;
pub use venue::{Found, Venue};

/// Where a direct game listens unless told otherwise.
pub const DIRECT_PORT: u16 = 1234;
pub const LOBBY_PORT: u16 = 3030;

type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

/// What `parser` makes of all of `text`.
fn whole<'a, T>(parser: impl nom::Parser<&'a str, Output = T, Error = ()>, text: &'a str) -> Option<T> {
    nom::Parser::parse(&mut nom::combinator::all_consuming(parser), text).ok().map(|(_, parsed)| parsed)
}
