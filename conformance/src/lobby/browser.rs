//! The steps that ask the page's port something over HTTP.

use std::time::{Duration, Instant};

use super::case::Resource;
use super::cast::Cast;
use crate::lines::{Lines, Next};
use crate::outcome::Stop;
use crate::transcript::{Speaker, Transcript};
use crate::transport::Channel;
use crate::transport::http::{self, Request};

/// How long a head may take (N16.6).
const SLOWEST_HEAD: Duration = Duration::from_secs(30);

const NAME: &str = "(web)";

pub struct Browser {
    channel: Channel,
    lines: Lines,
    host: String,
    transcript: Transcript,
}

impl Browser {
    pub fn connect(cast: &Cast, transcript: &Transcript) -> Result<Self, Stop> {
        let (stream, host) = cast.server.connect_to_page()?;
        let (channel, incoming) = Channel::new(stream, cast.patience.timeout())?;
        Ok(Self { channel, lines: Lines::new(incoming), host, transcript: transcript.clone() })
    }

    /// `headers` has one a line, and they take the place of the usual ones.
    pub fn ask(mut self, resource: Resource, headers: &str, granted: bool, deadline: Instant) -> Result<(), Stop> {
        let (usual, grant) = match resource {
            Resource::Page => (Request::page(&self.host), "status 200 and text/html"),
            Resource::Socket => (Request::socket(&self.host), "status 101 and the right Sec-WebSocket-Accept"),
        };
        let changes = headers.lines().filter_map(|header| header.split_once(':'));
        let request = changes.fold(usual, |request, (name, value)| request.with(name.trim(), value.trim()));
        self.send(&request.head());
        let head = self.answer(deadline)?;
        let actual = head.lines().next().unwrap_or("the connection closed");
        match granted {
            true if !request.is_granted_by(&head) => Err(Stop::mismatch(grant, actual)),
            false if !is_refusal(&head) => Err(Stop::mismatch("a refusal", actual)),
            _ => Ok(()),
        }
    }

    /// Begins a request, and never ends it.
    pub fn dawdle(mut self, deadline: Instant) -> Result<(), Stop> {
        self.send(Request::page(&self.host).head().trim_end());
        let head = self.answer(deadline + SLOWEST_HEAD)?;
        if is_refusal(&head) { Ok(()) } else { Err(Stop::mismatch("a refusal", head)) }
    }

    fn send(&self, head: &str) {
        head.trim_end().lines().for_each(|line| self.transcript.record_for(NAME, Speaker::Peer, line));
        self.channel.write(head.as_bytes());
    }

    /// The head of the answer, which is empty if the connection closes without one.
    fn answer(&mut self, deadline: Instant) -> Result<String, Stop> {
        let mut head = String::new();
        loop {
            match self.lines.next(deadline) {
                Next::Line(line) if !line.is_empty() => {
                    self.transcript.record_for(NAME, Speaker::Program, &line);
                    head += &format!("{line}\n");
                }
                Next::Line(_) | Next::Closed => return Ok(head),
                Next::Silence | Next::Flood => {
                    return Err(Stop::mismatch("an answer or the end of the connection", "neither in time"));
                }
            }
        }
    }
}

fn is_refusal(head: &str) -> bool {
    head.is_empty() || http::status(head).is_some_and(|status| status >= 400)
}
