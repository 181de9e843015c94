//! The input as things that happen. A line's first byte says what, and its second to which of four connections.

use std::time::{Duration, Instant};

use netdot::ids::Entropy;
use netdot::session::{Command, Effect, Event, Outbox, Session};
use netdot::wire::native::{Action, Request};
use netdot::wire::{Hangup, LineBuffer, LinkEvent, LinkId, MAX_LINE};

pub enum Step {
    /// `+`
    Connect(usize),
    /// `-`, or a line that is too long.
    Hangup(usize, Hangup),
    /// `~`, for as many quarter seconds as the square of the second byte.
    Wait(Duration),
    /// `!`
    Restart,
    /// `:`, and what the player types.
    Command(Command),
    /// Any other byte, and what arrives.
    Line(usize, String),
}

pub fn steps(bytes: &[u8]) -> impl Iterator<Item = Step> {
    bytes.split_inclusive(|&byte| byte == b'\n').filter_map(|line| {
        let (&[what, which], rest) = line.split_first_chunk()?;
        let (slot, mut buffer) = (usize::from(which % 4), LineBuffer::default());
        buffer.push(rest);
        Some(match (what, buffer.next_line()) {
            (b'+', _) => Step::Connect(slot),
            (b'-', _) => Step::Hangup(slot, Hangup::Dropped),
            (b'~', _) => Step::Wait(Duration::from_millis(250) * u32::from(which).pow(2)),
            (b'!', _) => Step::Restart,
            (_, Err(_)) => Step::Hangup(slot, Hangup::LineTooLong),
            (b':', Ok(line)) => Step::Command(command(&line?)?),
            (_, Ok(line)) => Step::Line(slot, line?),
        })
    })
}

fn command(line: &str) -> Option<Command> {
    Some(match line.parse().ok()? {
        Request::Act(Action::Move(mv, _)) => Command::Play(mv),
        Request::Act(Action::Offer(offer)) => Command::Offer(offer),
        Request::Act(Action::Decline) => Command::Decline,
        Request::Act(Action::Resign) => Command::Resign,
        Request::Act(Action::Claim) => Command::Claim,
        Request::Act(Action::Say(text)) => Command::Say(text),
        Request::Create(terms) => Command::Create(terms),
        Request::Join(ticket) => Command::Join(ticket?),
        Request::Watch(ticket) => Command::Watch(ticket),
        Request::Leave => Command::Leave,
        Request::Ping => Command::Origin(50),
        _ => Command::Quit,
    })
}

/// Tokens that the fuzzer can guess.
pub fn counting() -> Entropy {
    let mut count = 0;
    Box::new(move || {
        count += 1;
        count
    })
}

pub fn check_line(line: &str) {
    assert!(line.len() <= MAX_LINE && !line.contains(|c: char| c.is_control() && c != '\t'), "{line:?}");
}

/// `connected` is the event by which this kind of session gets a link.
pub fn drive(
    mut session: impl Session,
    mut out: Outbox,
    mut now: Instant,
    bytes: &[u8],
    connected: fn(LinkId) -> LinkEvent,
) {
    let mut links = [LinkId(1); 4];
    for (step, fresh) in steps(bytes).zip(2..) {
        match step {
            Step::Connect(slot) => {
                links[slot] = LinkId(fresh);
                session.handle_link(connected(links[slot]), now, &mut out);
            }
            Step::Hangup(slot, how) => session.handle_link(LinkEvent::Ended(links[slot], how), now, &mut out),
            Step::Line(slot, line) => session.handle_link(LinkEvent::Line(links[slot], line), now, &mut out),
            Step::Command(command) if session.is_ready() => drop(session.handle_command(command, now, &mut out)),
            Step::Wait(time) => now += time,
            Step::Command(_) | Step::Restart => {}
        }
        let settles = (0..10).any(|_| {
            session.handle_timeout(now, &mut out);
            out.closure().is_some() || session.deadline().is_none_or(|at| at > now)
        });
        assert!(settles, "a timer spins");
        for effect in out.effects.drain(..) {
            if let Effect::Send(_, line) = effect {
                check_line(line.strip_suffix('\n').unwrap());
            }
        }
        for event in out.events.drain(..) {
            match event {
                Event::Notice(notice) => assert!(!notice.to_string().contains(char::is_control)),
                Event::Refused(reason) => assert!(!reason.contains(char::is_control)),
                Event::Over(shown) => {
                    drop(shown.outcome.unwrap().sentence(&shown.names, shown.game.position().score()))
                }
                Event::Closed(_) => return,
                _ => {}
            }
        }
    }
}
