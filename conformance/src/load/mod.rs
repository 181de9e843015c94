//! Many real games at once against a lobby server, checked and timed.

mod comeback;
mod command;
mod dialler;
mod figures;
mod link;
mod pair;
mod script;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;
use std::time::{Duration, Instant};

use clap::Args;
pub(crate) use command::Options;
use dialler::Dialler;
pub use figures::Figures;
use link::Link;
use mio::{Events, Poll, Token};
use pair::{Pair, Progress};
use script::Scripts;

use crate::classic::board::Size;
use crate::native::report::Report;
use crate::transport::Route;

/// How long the server may leave every request unanswered.
const PATIENCE: Duration = Duration::from_secs(10);

/// How many connections are in their handshakes at once, as the load starts.
const OPENING: usize = 64;

/// What to put on the server.
#[derive(Clone, Debug, Args)]
pub struct Shape {
    /// The server's HOST:PORT, or its link
    #[arg(default_value = "localhost:3030")]
    pub address: String,
    #[command(flatten)]
    pub route: Route,
    /// Games at once, each on two connections
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub games: u32,
    /// More connections, which follow the list
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub followers: u16,
    /// The board of the half of the games that are Dots
    #[arg(long, value_name = "CxR", default_value = "8x8")]
    pub size: Size,
    /// The server is a bare relay, which pairs connections as they come and sends each line to both
    #[arg(long, conflicts_with_all = ["followers", "transport"])]
    pub relay: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("{0}")]
    Address(String),
    #[error("{missing} connections were not back after {} s", comeback::LIMIT.as_secs())]
    NotBack { missing: usize },
    #[error("cannot open connection {number} to {address}: {cause}")]
    Connect { number: usize, address: String, cause: io::Error },
    #[error("a connection failed: {0}")]
    Broken(#[from] io::Error),
    #[error("the server answered nothing for {} s", PATIENCE.as_secs())]
    Silence,
    #[error("expected {expected}, but the server sent {line:?}")]
    Wrong { expected: String, line: String },
}

/// Games in progress, and their connections.
pub struct Load {
    poll: Poll,
    dialler: Dialler,
    /// Two for each pair, and then the followers.
    links: Vec<Link>,
    pairs: Vec<Pair>,
    scripts: Scripts,
    /// Pairs that have asked the server for something.
    waiting: usize,
    /// Pairs whose next move is due, and when.
    resting: BinaryHeap<Reverse<(Instant, usize)>>,
    figures: Figures,
}

impl Load {
    /// Connects, and plays each game to a random point so that they do not all end together.
    pub fn start(shape: &Shape) -> Result<Load, LoadError> {
        Load::start_after(shape, |index| format!("name Load {index}"))
    }

    /// The same on a server that wants other first lines than a name.
    pub fn start_after(shape: &Shape, introduction: impl Fn(usize) -> String) -> Result<Load, LoadError> {
        // If this fails, the connection that cannot be opened says so.
        let _ = rlimit::increase_nofile_limit(u64::MAX);
        let (mut poll, players) = (Poll::new()?, 2 * shape.games as usize);
        let followers = if shape.relay { 0 } else { shape.followers.into() };
        let (mut dialler, mut links) = (Dialler::new(&shape.address, shape.route)?, Vec::new());
        for first in (0..players + followers).step_by(OPENING) {
            for index in (first..players + followers).take(OPENING) {
                links.push(dialler.connect(index, poll.registry())?);
            }
            await_open(&mut poll, &mut links, first)?;
        }
        for (index, link) in links.iter_mut().enumerate().filter(|_| !shape.relay) {
            let wish = if index < players { "board off" } else { "follow on" };
            link.send(format_args!("{}\n{wish}", introduction(index)))?;
        }
        let mut scripts = Scripts::new(shape.size);
        let pairs = (0..players / 2).map(|index| Pair::new(scripts.pick(index), shape.relay)).collect();
        let mut load = Load {
            poll,
            dialler,
            links,
            pairs,
            scripts,
            waiting: 0,
            resting: BinaryHeap::new(),
            figures: Figures::new(),
        };

        let mut head_starts: Vec<usize> = load.pairs.iter().map(|pair| load.scripts.any_point(pair.script())).collect();
        load.resting.extend((0..load.pairs.len()).map(|index| Reverse((Instant::now(), index))));
        load.run(|index, _, now| {
            head_starts[index].checked_sub(1).map(|left| head_starts[index] = left).map(|()| now)
        })?;
        Ok(load)
    }

    /// Each game moves once in every `interval`, or with zero as soon as both players have been told.
    pub fn play(&mut self, time: Duration, interval: Duration) -> Result<Figures, LoadError> {
        let (start, count) = (Instant::now(), self.pairs.len() as u32);
        let mut slots: Vec<Instant> = (0..count).map(|index| start + interval * index / count).collect();
        let is_in_time = |at: &Instant| *at < start + time;
        self.resting.extend(slots.iter().copied().take_while(is_in_time).zip(0..).map(Reverse));
        self.figures = Figures::new();
        self.run(|index, has_moved, now| {
            slots[index] = now.max(slots[index] + interval * has_moved.into());
            Some(slots[index]).filter(is_in_time)
        })?;
        self.figures.time = start.elapsed();
        Ok(self.figures.clone())
    }

    /// Calls `restart`, which kills the server and starts it again on the same port. Returns the time from then until
    /// every player has resumed and found the game as it was, and every follower has the list.
    pub fn outlast(&mut self, restart: impl FnOnce()) -> Result<Duration, LoadError> {
        let between_games = (0..self.pairs.len()).filter(|&index| !self.pairs[index].has_started());
        self.resting.extend(between_games.map(|index| Reverse((Instant::now(), index))));
        self.run(|_, _, _| None)?;
        let start = Instant::now();
        restart();
        let count = std::mem::take(&mut self.links).len();
        self.links = comeback::run(&mut self.poll, &self.dialler, &self.pairs, count)?;
        Ok(start.elapsed())
    }

    /// Goes on until no pair is waiting or resting. `next` says when a pair moves again, if at all.
    fn run(&mut self, mut next: impl FnMut(usize, bool, Instant) -> Option<Instant>) -> Result<(), LoadError> {
        let (mut events, mut answered) = (Events::with_capacity(1024), Instant::now());
        let mut buffer = vec![0; 1 << 16];
        loop {
            let now = Instant::now();
            if self.waiting == 0 {
                answered = now;
            }
            while let Some(&Reverse((_, index))) = self.resting.peek().filter(|Reverse((at, _))| *at <= now) {
                self.resting.pop();
                self.waiting += 1;
                self.pairs[index].ask(&mut self.links[2 * index..][..2])?;
            }
            let rest_ends = self.resting.peek().map(|&Reverse((at, _))| at);
            let Some(wake) = rest_ends.into_iter().chain((self.waiting > 0).then_some(answered + PATIENCE)).min()
            else {
                return Ok(());
            };
            wait(&mut self.poll, &mut events, wake)?;
            for event in &events {
                let Token(link) = event.token();
                let lines = self.links[link].receive(&mut buffer, event.is_read_closed())?;
                for line in lines.lines() {
                    let Some(has_moved) = self.hear(link, line)? else { continue };
                    answered = Instant::now();
                    self.waiting -= 1;
                    match next(link / 2, has_moved, answered) {
                        Some(at) if at <= answered => {
                            self.waiting += 1;
                            self.pairs[link / 2].ask(&mut self.links[link / 2 * 2..][..2])?;
                        }
                        at => self.resting.extend(at.map(|at| Reverse((at, link / 2)))),
                    }
                }
            }
            if self.waiting > 0 && answered.elapsed() >= PATIENCE {
                return Err(LoadError::Silence);
            }
        }
    }

    /// If the line completes what a pair asked for, says whether that was a move.
    fn hear(&mut self, link: usize, line: &str) -> Result<Option<bool>, LoadError> {
        let index = link / 2;
        let Some(pair) = self.pairs.get_mut(index) else {
            self.figures.lists += u64::from(matches!(pair::read(line)?, Report::Games { .. }));
            return Ok(None);
        };
        match pair.hear(link % 2, line, &mut self.links[2 * index..][..2])? {
            None => Ok(None),
            Some(Progress::Started) => Ok(Some(false)),
            Some(Progress::Moved { latency, ends_game }) => {
                self.figures.note_move(latency);
                if ends_game {
                    self.figures.finished += 1;
                    pair.begin(self.scripts.pick(index));
                }
                Ok(Some(true))
            }
        }
    }
}

fn wait(poll: &mut Poll, events: &mut Events, until: Instant) -> io::Result<()> {
    match poll.poll(events, Some(until - Instant::now())) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
        polled => polled,
    }
}

/// Sees the links from `first` on through their handshakes.
fn await_open(poll: &mut Poll, links: &mut [Link], first: usize) -> Result<(), LoadError> {
    let (mut events, mut buffer, deadline) = (Events::with_capacity(OPENING), [0; 4096], Instant::now() + PATIENCE);
    while !links[first..].iter().all(Link::is_open) {
        if Instant::now() >= deadline {
            return Err(LoadError::Silence);
        }
        wait(poll, &mut events, deadline)?;
        for event in &events {
            let lines = links[event.token().0].receive(&mut buffer, event.is_read_closed())?;
            lines.lines().try_for_each(|line| pair::read(line).map(drop))?;
        }
    }
    Ok(())
}
