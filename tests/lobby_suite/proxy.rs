//! Stands in front of the real server, and makes it look as if it had a fault.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::support::Peer;

/// Lines come with their endings, so a change can remove one or make several.
#[derive(Clone, Copy)]
pub enum Tamper {
    Nothing,
    /// The server hears the second text in place of the first.
    Hears(&'static str, &'static str),
    Says(&'static str, &'static str),
    /// The requests that start like this.
    Ignores(&'static str),
    /// The reports that start like this.
    Omits(&'static str),
    Repeats(&'static str),
    Report(fn(&str) -> String),
    /// Changes reports with the help of what followed this start in the first one that had it.
    Recalls(&'static str, fn(&str, &str) -> String),
}

pub struct Proxy {
    pub address: String,
}

impl Proxy {
    pub fn to(server: &str, tamper: Tamper) -> Proxy {
        let request = move |line: &str| match tamper {
            Tamper::Hears(from, to) => line.replace(from, to),
            Tamper::Ignores(start) if line.starts_with(start) => String::new(),
            _ => line.into(),
        };
        let kept = OnceLock::new();
        let report = move |line: &str| match tamper {
            Tamper::Says(from, to) => line.replace(from, to),
            Tamper::Omits(start) if line.starts_with(start) => String::new(),
            Tamper::Repeats(start) if line.starts_with(start) => line.repeat(2),
            Tamper::Report(change) => change(line),
            Tamper::Recalls(start, change) => match (line.strip_prefix(start), kept.get()) {
                (Some(rest), None) => {
                    kept.get_or_init(|| rest.trim_end().to_owned());
                    line.into()
                }
                (_, kept) => kept.map_or(line.into(), |kept| change(line, kept)),
            },
            _ => line.into(),
        };
        Proxy::rewriting(server, request, report)
    }

    pub fn rewriting(
        server: &str,
        request: impl Fn(&str) -> String + Send + Sync + 'static,
        report: impl Fn(&str) -> String + Send + Sync + 'static,
    ) -> Proxy {
        let ((listener, address), server) = (Peer::listener(), server.to_owned());
        let (request, report) = (Arc::new(request), Arc::new(report));
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&server) else { continue };
                carry(&client, &server, request.clone());
                carry(&server, &client, report.clone());
            }
        });
        Proxy { address }
    }
}

/// Longer than a line may be, so that one with no ending still gets through.
const LONGEST_PIECE: u64 = 5000;

fn carry(from: &TcpStream, to: &TcpStream, change: Arc<dyn Fn(&str) -> String + Send + Sync>) {
    let (mut from, mut to) = (BufReader::new(from.try_clone().unwrap()), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut line = Vec::new();
        while from.by_ref().take(LONGEST_PIECE).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
            let changed = str::from_utf8(&line).map(|line| change(line));
            let _ = to.write_all(changed.as_ref().map_or(&line, |changed| changed.as_bytes()));
            line.clear();
        }
        let _ = to.shutdown(Shutdown::Write);
    });
}
