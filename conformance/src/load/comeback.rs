//! Every client of a load finding its way back to a server that was killed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use mio::event::Event;
use mio::{Events, Poll};

use super::{Dialler, Link, LoadError, Pair, pair, wait};
use crate::native::report::Report;

pub const LIMIT: Duration = Duration::from_secs(120);

/// After a failed call a client pauses, each time twice as long.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// A call has failed if it takes this long to connect, or if it then brings nothing for this long (N13.2).
const CONNECTING: Duration = Duration::from_secs(3);
const SILENCE: Duration = Duration::from_secs(12);

/// Calls between two looks at the sockets, so that answers do not wait for thousands of them.
const CALLS_PER_ROUND: usize = 256;

enum State {
    Pausing,
    Dialling(Link),
    Calling(Link),
    Asked(Link),
    Back(Link),
}

struct Caller {
    state: State,
    pause: Duration,
    /// When to call, or to give the call up.
    alarm: Instant,
}

/// Returns `count` new links, once each is where its old one was.
pub fn run(poll: &mut Poll, dialler: &Dialler, pairs: &[Pair], count: usize) -> Result<Vec<Link>, LoadError> {
    let start = Instant::now();
    let mut callers: Vec<_> =
        (0..count).map(|_| Caller { state: State::Pausing, pause: FIRST_PAUSE, alarm: start }).collect();
    // One entry for each caller who is not back, and more that are out of date.
    let mut alarms: BinaryHeap<_> = (0..count).map(|index| Reverse((start, index))).collect();
    let (mut events, mut buffer, mut missing) = (Events::with_capacity(1024), vec![0; 1 << 16], count);
    while missing > 0 {
        if start.elapsed() >= LIMIT {
            return Err(LoadError::NotBack { missing });
        }
        wait(poll, &mut events, alarms.peek().map_or(start + LIMIT, |&Reverse((at, _))| at))?;
        for event in &events {
            let (index, caller) = (event.token().0, &mut callers[event.token().0]);
            let was_back = matches!(caller.state, State::Back(_));
            caller.hear(index, event, pairs.get(index / 2), &mut buffer)?;
            match caller.state {
                State::Back(_) => missing -= usize::from(!was_back),
                _ => alarms.push(Reverse((caller.alarm, index))),
            }
        }
        for _ in 0..CALLS_PER_ROUND {
            let Some(&Reverse((at, index))) = alarms.peek().filter(|Reverse((at, _))| *at <= Instant::now()) else {
                break;
            };
            alarms.pop();
            let caller = &mut callers[index];
            if at != caller.alarm || matches!(caller.state, State::Back(_)) {
                continue;
            }
            match std::mem::replace(&mut caller.state, State::Pausing) {
                State::Pausing => match dialler.redial(index, poll.registry()) {
                    Ok(link) => (caller.state, caller.alarm) = (State::Dialling(link), Instant::now() + CONNECTING),
                    Err(_) => caller.back_off(),
                },
                State::Dialling(link) if link.is_connected() => {
                    (caller.state, caller.alarm) = (State::Calling(link), at - CONNECTING + SILENCE);
                }
                _ => caller.back_off(),
            }
            alarms.push(Reverse((caller.alarm, index)));
        }
    }
    let back = |caller: Caller| if let State::Back(link) = caller.state { Some(link) } else { None };
    Ok(callers.into_iter().filter_map(back).collect())
}

impl Caller {
    fn back_off(&mut self) {
        (self.state, self.alarm) = (State::Pausing, Instant::now() + self.pause);
        self.pause = LONGEST_PAUSE.min(2 * self.pause);
    }

    /// A follower has no `pair`.
    fn hear(&mut self, index: usize, event: &Event, pair: Option<&Pair>, buffer: &mut [u8]) -> Result<(), LoadError> {
        let (State::Dialling(link) | State::Calling(link) | State::Asked(link) | State::Back(link)) = &mut self.state
        else {
            return Ok(());
        };
        let lines = match link.receive(buffer, event.is_read_closed()) {
            Ok(lines) => lines,
            Err(error) if error.kind() == ErrorKind::InvalidData || matches!(self.state, State::Back(_)) => {
                return Err(error.into());
            }
            Err(_) => {
                self.back_off();
                return Ok(());
            }
        };
        let mut has_arrived = false;
        for line in lines.lines() {
            match (pair::read(line)?, pair) {
                (Report::Status(status), Some(pair)) => pair.check_resumed(status, line)?,
                (Report::Games { .. }, None) => {}
                _ => continue,
            }
            has_arrived = true;
        }
        self.alarm = Instant::now() + SILENCE;
        self.state = match std::mem::replace(&mut self.state, State::Pausing) {
            State::Dialling(mut link) | State::Calling(mut link) if link.is_open() => {
                match pair {
                    Some(pair) => {
                        link.send(format_args!("name Load {index}\nboard off\nresume {}", pair.token(index % 2)))
                    }
                    None => link.send(format_args!("name Load {index}\nfollow on")),
                }?;
                State::Asked(link)
            }
            State::Dialling(link) => State::Calling(link),
            State::Asked(link) if has_arrived => State::Back(link),
            state => state,
        };
        Ok(())
    }
}
