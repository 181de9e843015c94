use std::collections::VecDeque;
use std::io::Write;

use super::Task;
use crate::wire::LinkId;
use crate::wire::native::Report;

/// Output that waits for a commit, so that nobody learns of anything that a crash could undo.
#[derive(Default)]
pub struct Held {
    bytes: Vec<u8>,
    /// Each link with the end of its stretch of `bytes`.
    stretches: VecDeque<(LinkId, usize)>,
    /// Where the first stretch starts.
    taken: usize,
    /// What follows the lines.
    tasks: VecDeque<Task<'static>>,
}

impl Held {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.stretches.is_empty() && self.tasks.is_empty()
    }

    pub fn send(&mut self, link: LinkId, report: &Report) {
        writeln!(self.bytes, "{report}").expect("a vector takes any bytes");
        self.stretches.pop_back_if(|(last, _)| *last == link);
        self.stretches.push_back((link, self.bytes.len()));
    }

    pub fn then(&mut self, task: Task<'static>) {
        self.tasks.push_back(task);
    }

    pub fn take_next(&mut self) -> Option<Task<'_>> {
        let Some((link, end)) = self.stretches.pop_front() else { return self.tasks.pop_front() };
        let start = std::mem::replace(&mut self.taken, end);
        Some(Task::Send(link, &self.bytes[start..end]))
    }
}
