//! What each address is using, over all its connections, those that have closed among them.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::limits::{Limits, Meter, Source};
use crate::game::{Terms, Variant};

/// An address may store this much of its future allowance at once, so any one hour holds twice the allowance at most.
const HOUR: Duration = Duration::from_secs(3600);

struct Account {
    connections: usize,
    lines: Meter,
    /// The most that a closed connection still owed. A new one starts from there, so that redialling gains nothing.
    left_owing: Meter,
    storage: Meter,
}

#[derive(Default)]
pub struct Accounts(HashMap<Source, Account>);

impl Accounts {
    pub fn connections(&self, source: Source) -> usize {
        self.0.get(&source).filter(|_| source.is_counted()).map_or(0, |account| account.connections)
    }

    /// Returns the new connection's own meter of lines.
    pub fn connect(&mut self, source: Source, now: Instant) -> Meter {
        let unused = Meter::paid_at(now);
        let fresh = Account { connections: 0, lines: unused, left_owing: unused, storage: unused };
        let account = self.0.entry(source).or_insert(fresh);
        account.connections += 1;
        account.left_owing
    }

    pub fn disconnect(&mut self, source: Source, lines: Meter) {
        if let Some(account) = self.0.get_mut(&source) {
            account.connections -= 1;
            account.left_owing = account.left_owing.max(lines);
        }
    }

    /// Counts a line, and says until when to stop reading if the address's rate is used up.
    pub fn charge_line(&mut self, source: Source, limits: &Limits, now: Instant) -> Option<Instant> {
        let account = self.0.get_mut(&source).filter(|_| source.is_counted())?;
        account.lines.charge_line(limits.address_line_cost(), now)
    }

    /// Counts a game that is about to start, unless the address cannot afford it.
    pub fn charge_game(&mut self, source: Source, terms: Terms, limits: &Limits, now: Instant) -> bool {
        let Some(account) = self.0.get_mut(&source).filter(|_| source.is_counted()) else { return true };
        let allowance = f64::from(limits.stored_mib.get()) * f64::from(1 << 20) / 2.0;
        let charged = account.storage.plus(HOUR.mul_f64(most_bytes(terms) as f64 / allowance), now);
        let is_affordable = charged.paid_until() <= now + HOUR;
        if is_affordable {
            account.storage = charged;
        }
        is_affordable
    }

    /// Forgets an address that has no connection and owes nothing. If it only owes, says when to try again.
    pub fn settle(&mut self, source: Source, now: Instant) -> Option<Instant> {
        let account = self.0.get(&source).filter(|account| account.connections == 0)?;
        let paid = account.lines.max(account.left_owing).max(account.storage).paid_until();
        if paid > now {
            return Some(paid);
        }
        self.0.remove(&source);
        None
    }
}

/// The most that a game on these terms can come to in the journal, with the longest names and every move played.
pub fn most_bytes(terms: Terms) -> usize {
    let moves = match terms.variant {
        Variant::Othello => 60,
        Variant::Dots(size) => size.line_count(),
    };
    let per_move = if terms.clock.is_some() { 32 } else { 8 };
    2048 + moves * per_move
}
