use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::time::Instant;

/// At most one alarm for each key. An alarm may ring early, and its owner then sets it again:
/// that way the common change, putting a deadline off, costs nothing.
pub struct Alarms<K> {
    by_time: BTreeSet<(Instant, K)>,
    by_key: HashMap<K, Instant>,
}

impl<K: Copy + Ord + Hash> Alarms<K> {
    pub fn new() -> Self {
        Alarms { by_time: BTreeSet::new(), by_key: HashMap::new() }
    }

    pub fn ring_by(&mut self, key: K, deadline: Option<Instant>) {
        if let Some(at) = deadline.filter(|at| self.by_key.get(&key).is_none_or(|set| at < set)) {
            self.cancel(key);
            self.by_time.insert((at, key));
            self.by_key.insert(key, at);
        }
    }

    pub fn cancel(&mut self, key: K) {
        if let Some(at) = self.by_key.remove(&key) {
            self.by_time.remove(&(at, key));
        }
    }

    pub fn next(&self) -> Option<Instant> {
        self.by_time.first().map(|&(at, _)| at)
    }

    pub fn pop_due(&mut self, now: Instant) -> Option<K> {
        let &(_, key) = self.by_time.first().filter(|&&(at, _)| at <= now)?;
        self.cancel(key);
        Some(key)
    }
}
