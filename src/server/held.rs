use std::io::Write;

use crate::net::Net;
use crate::wire::LinkId;
use crate::wire::native::Report;

/// Output that waits for a commit, so that nobody learns of anything that a crash could undo.
#[derive(Default)]
pub struct Held {
    bytes: Vec<u8>,
    /// Each link with the end of its stretch of `bytes`.
    stretches: Vec<(LinkId, usize)>,
    closes: Vec<LinkId>,
}

impl Held {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn send(&mut self, link: LinkId, report: &Report) {
        writeln!(self.bytes, "{report}").expect("a vector takes any bytes");
        self.stretches.pop_if(|(last, _)| *last == link);
        self.stretches.push((link, self.bytes.len()));
    }

    pub fn close(&mut self, link: LinkId) {
        self.closes.push(link);
    }

    pub fn release(self, net: &mut Net) {
        self.stretches.into_iter().fold(0, |start, (link, end)| {
            net.send(link, &self.bytes[start..end]);
            end
        });
        self.closes.into_iter().for_each(|link| net.close(link));
    }
}
