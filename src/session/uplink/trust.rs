//! Holding a referee to the key that is expected of it.

use std::time::Instant;

use super::{Arrival, Uplink};
use crate::ids::Fingerprint;
use crate::session::handshake::Verdict;
use crate::session::{Basis, Distrust, Failure, Impostor, Outbox, Security};

impl Uplink {
    /// What has answered in place of the referee whose key we know.
    pub(super) fn impostor(&self, verdict: &Verdict) -> Option<Impostor> {
        let expected = self.client.credentials.key?;
        match verdict {
            Verdict::Referee(Some(key)) => (*key != expected).then_some(Impostor::OtherKey),
            Verdict::Referee(None) => Some(Impostor::Plain),
            Verdict::Classic(..) => Some(Impostor::Classic),
            _ => None,
        }
    }

    /// It has been told nothing, and is not dialled again. A seat is kept.
    pub(super) fn turn_from(&mut self, found: Impostor, now: Instant, out: &mut Outbox) -> Option<Arrival> {
        let has_seat = self.client.credentials.are_worth_keeping();
        let basis = if has_seat { Basis::Seat { is_lobby: self.greeting.is_none() } } else { self.basis };
        let failure = Failure::Distrust(self.address.clone(), Distrust { found, basis });
        self.hang_up(now, out);
        if self.outage.is_none() {
            return Some(Arrival::Failed(failure));
        }
        out.fail(failure);
        None
    }

    /// From now on only this key will do.
    pub(super) fn trust(&mut self, key: Option<Fingerprint>) {
        if self.client.credentials.key != key {
            (self.client.credentials.key, self.client.security) = (key, Security::Unverified);
        }
    }
}
