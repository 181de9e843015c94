//! What names a game, a seat or a referee.

use std::fmt;
use std::str::FromStr;

use aws_lc_rs::digest::{SHA256, digest};
use data_encoding::BASE64URL_NOPAD;
use serde::{Deserialize, Serialize};

use crate::text::serde_as_text;

/// Gives 128 bits that nobody can guess.
pub type Entropy = Box<dyn FnMut() -> u128 + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// The secret that proves a seat, a member's device or a club's desk: 128 random bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Token(pub u128);

/// All that a referee keeps of a token: the first half of its SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TokenHash(u128);

/// The SHA-256 of a referee's public key, as a certificate holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint([u8; 32]);

/// The secret way into an unlisted game, or to a host's seat: ten random letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code([u8; 10]);

/// How a client names the game that it wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ticket {
    Id(GameId),
    Code(Code),
}

fn sha256(bytes: &[u8]) -> [u8; 32] {
    digest(&SHA256, bytes).as_ref().try_into().expect("SHA-256 has 32 bytes")
}

impl Token {
    pub fn hashed(self) -> TokenHash {
        let hash = sha256(&self.0.to_be_bytes());
        TokenHash(u128::from_be_bytes(*hash.first_chunk().expect("SHA-256 has 32 bytes")))
    }

    /// A second secret that follows from this one, and does not give it away.
    pub fn lesser(self) -> Token {
        Token(self.hashed().0)
    }
}

impl Fingerprint {
    pub fn of(public_key_info: &[u8]) -> Fingerprint {
        Fingerprint(sha256(public_key_info))
    }
}

impl Code {
    /// No i, l or o, which pass for digits.
    const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz";

    pub fn from_random(mut bits: u128) -> Code {
        let base = Code::LETTERS.len() as u128;
        Code([(); 10].map(|()| {
            let letter = Code::LETTERS[(bits % base) as usize];
            bits /= base;
            letter
        }))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// Keeps tokens out of logs and panic messages.
impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

impl fmt::Display for TokenHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&BASE64URL_NOPAD.encode(&self.0))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ticket::Id(id) => id.fmt(f),
            Ticket::Code(code) => code.fmt(f),
        }
    }
}

impl FromStr for GameId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<GameId, Self::Err> {
        text.parse().map(GameId)
    }
}

impl FromStr for Token {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Token, Self::Err> {
        u128::from_str_radix(text, 16).map(Token)
    }
}

impl FromStr for TokenHash {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<TokenHash, Self::Err> {
        u128::from_str_radix(text, 16).map(TokenHash)
    }
}

impl FromStr for Fingerprint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Fingerprint, Self::Err> {
        let bytes = BASE64URL_NOPAD.decode(text.as_bytes()).ok().and_then(|bytes| bytes.try_into().ok());
        bytes.map(Fingerprint).ok_or("a key's fingerprint is 43 characters of base64url")
    }
}

impl FromStr for Code {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Code, Self::Err> {
        let letters = text.to_ascii_lowercase().into_bytes().try_into().ok();
        letters.map(Code).filter(|code| code.0.iter().all(u8::is_ascii_lowercase)).ok_or("A code is ten letters.")
    }
}

impl FromStr for Ticket {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Ticket, Self::Err> {
        let text = text.trim();
        let ticket = text.parse().map(Ticket::Id).or_else(|_| text.parse().map(Ticket::Code));
        ticket.map_err(|_| "A game is named by its number, or by its code of ten letters.")
    }
}

serde_as_text!(Token, TokenHash, Fingerprint, Code);
