//! Starts sittings, again if need be, and reports the starts that went wrong once, with their rate.

use super::room::{NoStart, Room};
use super::sitting::{Names, Sitting};
use crate::grade::desk::Trouble;
use crate::grade::sheet::{Evidence, Sheet};
use crate::grade::vision::EmptyBoard;

/// For a fault that is likely to be the same every time, and for one that comes and goes.
const FEW_TRIES: usize = 3;
const MANY_TRIES: usize = 10;

pub struct BadStart {
    pub clause: &'static str,
    pub sentence: String,
    pub evidence: Evidence,
}

pub enum Attempt {
    Started(Box<Sitting>),
    /// Every try went wrong.
    Failed(Vec<BadStart>),
    /// The kit cannot work the program.
    Blind(String, Evidence),
}

pub struct Starts<'a> {
    room: &'a Room,
    /// From the first start that showed them.
    pub boards: Option<[EmptyBoard; 2]>,
    /// Those that led to a game.
    connected: usize,
    /// Those that did not.
    failed: usize,
    bad: Vec<BadStart>,
}

impl<'a> Starts<'a> {
    pub fn new(room: &'a Room) -> Self {
        Self { room, boards: None, connected: 0, failed: 0, bad: Vec::new() }
    }

    /// Starts that go wrong before one works are counted here. If none works, the caller says whose fault that is.
    pub fn attempt(&mut self, names: Names, sheet: &mut Sheet) -> Result<Attempt, Trouble> {
        let mut bad: Vec<BadStart> = Vec::new();
        loop {
            self.room.await_free_port()?;
            let mut sitting = Sitting::new();
            let (clause, sentence) = match sitting.start(self.room, names, self.boards.as_ref(), sheet) {
                Ok(()) => {
                    self.count(bad);
                    self.note_success(&sitting);
                    return Ok(Attempt::Started(Box::new(sitting)));
                }
                Err(NoStart::Wrong(clause, sentence)) => (clause, sentence),
                Err(NoStart::Trouble(Trouble::Frozen(role))) => {
                    ("A1.3", format!("The {role}'s window freezes before the first move."))
                }
                Err(NoStart::Trouble(Trouble::Exited(role))) => {
                    ("A1.2", format!("The {role}'s program ends before the first move."))
                }
                Err(NoStart::Trouble(trouble)) => return Err(trouble),
                Err(NoStart::Blind(why)) => return Ok(Attempt::Blind(why, sitting.last_evidence(None))),
            };
            let evidence = if bad.iter().any(|other| other.clause == clause) {
                Evidence::default()
            } else {
                sitting.last_evidence(None)
            };
            bad.push(BadStart { clause, sentence, evidence });
            let comes_and_goes = self.failed > 0 || clause == "A1.3";
            let tries = if comes_and_goes { MANY_TRIES } else { FEW_TRIES - usize::from(clause == "A1.1") };
            if bad.len() >= tries {
                return Ok(Attempt::Failed(bad));
            }
        }
    }

    fn note_success(&mut self, sitting: &Sitting) {
        self.connected += 1;
        if self.boards.is_none() {
            self.boards.clone_from(&sitting.boards);
        }
        if let Err(evidence) = &sitting.waiting {
            let sentence = "The server's window freezes while it waits for the client. Wait on another thread.".into();
            self.bad.push(BadStart { clause: "A1.3", sentence, evidence: evidence.clone() });
        }
    }

    pub fn count(&mut self, bad: Vec<BadStart>) {
        self.failed += bad.len();
        self.bad.extend(bad);
    }

    /// For a start that seemed to work, and whose first moves did not.
    pub fn take_back(&mut self, bad: BadStart) {
        self.connected -= 1;
        self.count(vec![bad]);
    }

    pub fn report(&self, sheet: &mut Sheet) {
        for BadStart { clause, evidence, .. } in &self.bad {
            let sentences: Vec<_> =
                self.bad.iter().filter(|bad| bad.clause == *clause).map(|bad| &*bad.sentence).collect();
            // A missing control is missing every time.
            let told = if clause.starts_with("A1") {
                with_rates(&sentences, self.connected + self.failed)
            } else {
                sentences[0].to_owned()
            };
            sheet.broke(clause, told, evidence.clone());
        }
        if self.connected > 0 {
            ["A1.2", "A1.3"].into_iter().for_each(|clause| sheet.held(clause));
        }
    }
}

/// Each different sentence once, with how often it was true.
fn with_rates(sentences: &[&str], starts: usize) -> String {
    let firsts = sentences.iter().enumerate().filter(|(index, sentence)| !sentences[..*index].contains(sentence));
    let rated = firsts.map(|(_, sentence)| {
        let times = sentences.iter().filter(|other| *other == sentence).count();
        format!("{sentence} That happened in {times} of {starts} starts.")
    });
    rated.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_going_wrong_has_its_own_rate() {
        let told = with_rates(&["It hangs.", "It ends.", "It hangs."], 9);
        assert_eq!(told, "It hangs. That happened in 2 of 9 starts. It ends. That happened in 1 of 9 starts.");
    }
}
