//! The connection to the club's running server, as its desk.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use serde_json::Value;

use crate::lobby::Order;
use crate::net::{DEFAULT_MAX_UNSENT, Net};
use crate::store::club::DeskFile;
use crate::wire::native::{ClubReport, ClubRequest, Report, Request};
use crate::wire::{LinkEvent, LinkId};

/// Pairing the largest tournament takes far less.
const PATIENCE: Duration = Duration::from_secs(120);
const DIAL_PATIENCE: Duration = Duration::from_secs(3);

pub struct DeskLine {
    net: Net,
    link: LinkId,
}

impl DeskLine {
    pub fn open(folder: &Path) -> anyhow::Result<DeskLine> {
        let place = folder.display();
        let file = DeskFile::load(folder)?.with_context(|| {
            format!("There is no club in {place}: start netdot serve --club NAME, or give its folder with --data.")
        })?;
        let mut desk = DeskLine { net: Net::new(DEFAULT_MAX_UNSENT)?, link: LinkId(0) };
        desk.net.dial(file.address.clone(), DIAL_PATIENCE);
        loop {
            match desk.next_event()? {
                LinkEvent::Dialled(link) => desk.link = link,
                LinkEvent::Secured(_, key) if key == file.key => break,
                LinkEvent::Line(link, line) => match Report::parse(&line) {
                    Ok(Report::Greeting(_)) => desk.send(Request::Secure),
                    Ok(Report::Secure) => desk.net.call_securely(link),
                    Ok(Report::Error(refusal)) => return Err(refusal.into()),
                    _ => bail!("The club in {place} is not running: another program has its port."),
                },
                _ => bail!("The club in {place} is not running: start it with netdot serve."),
            }
        }
        desk.send(Request::Club(ClubRequest::Desk(file.secret)));
        desk.rows()?;
        Ok(desk)
    }

    pub fn ask(&mut self, order: &Order) -> anyhow::Result<Vec<Value>> {
        self.send(Request::Club(ClubRequest::Order(serde_json::to_string(order)?)));
        self.rows()
    }

    fn send(&mut self, request: Request) {
        self.net.send(self.link, format!("{request}\n").as_bytes());
    }

    fn rows(&mut self) -> anyhow::Result<Vec<Value>> {
        let (mut rows, mut text) = (Vec::new(), String::new());
        loop {
            let LinkEvent::Line(_, line) = self.next_event()? else {
                bail!("The server stopped before it answered, so this may or may not have been done.");
            };
            match Report::parse(&line) {
                Ok(Report::Club(ClubReport::Part(part))) => text += &part,
                Ok(Report::Club(ClubReport::Row(end))) => {
                    rows.push(serde_json::from_str(&(std::mem::take(&mut text) + &end))?)
                }
                Ok(Report::Club(ClubReport::Done)) => return Ok(rows),
                Ok(Report::Error(refusal)) => return Err(refusal.into()),
                _ => {}
            }
        }
    }

    fn next_event(&mut self) -> anyhow::Result<LinkEvent> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if let Some(event) = self.net.next_event() {
                return Ok(event);
            }
            self.net.flush();
            self.net.wait(Some(deadline))?;
        }
        Err(anyhow!("The server has not answered for {} s.", PATIENCE.as_secs()))
    }
}
