//! What protects a link, why a referee is not trusted, and why a router does not help.

use std::fmt;

use crate::session::{Basis, Distrust, Impostor, Security};
use crate::wire::Unreachable;

impl fmt::Display for Security {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Security::Verified => "Encrypted and verified.",
            Security::Unverified => "Encrypted, but not verified: this is a first contact by a typed address.",
            Security::Plain => "Not encrypted: others on the network can read this game and its chat.",
        })
    }
}

/// Follows the referee's address.
impl fmt::Display for Distrust {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let expected = match self.basis {
            Basis::Link => "the link says",
            Basis::Seat { .. } => "when your game began",
            Basis::Visit => "at your last visit",
        };
        match self.found {
            Impostor::OtherKey => write!(f, "has another key than {expected}")?,
            Impostor::Plain => write!(f, "offers no encryption, unlike {}", self.precedent())?,
            Impostor::Classic => {
                write!(f, "speaks only the classic protocol, with no encryption, unlike {}", self.precedent())?
            }
        }
        f.write_str(", so nothing was sent to it. It may be a new installation, or somebody posing as it. ")?;
        f.write_str(match self.basis {
            Basis::Link => "Ask for a new link.",
            Basis::Seat { is_lobby: false } => "Your game is kept.",
            Basis::Seat { is_lobby: true } | Basis::Visit => "If its owner confirms the change, forget the old key.",
        })
    }
}

impl Distrust {
    fn precedent(self) -> &'static str {
        match self.basis {
            Basis::Link => "the program that made the link",
            Basis::Seat { .. } => "when your game began",
            Basis::Visit => "at your last visit",
        }
    }
}

impl fmt::Display for Unreachable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unreachable::NoRouter => f.write_str("No router answered by UPnP or PCP")?,
            Unreachable::Refused => f.write_str("The router refused to open a port")?,
            Unreachable::CarrierNat(address) if address.is_unspecified() => {
                f.write_str("The router has no public address, as happens behind carrier NAT or a second router")?;
            }
            Unreachable::CarrierNat(address) => {
                write!(f, "The router's own address, {address}, lies behind carrier NAT or a second router")?;
            }
        }
        f.write_str(", so only your own network can join. To play further away, open an unlisted game in a lobby and send its link.")
    }
}
