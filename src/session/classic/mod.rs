//! A game against a classic program. There is no referee: each side works the game out from the clicks.

mod clicks;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use clicks::Clicks;
pub use clicks::{Doubt, Reading};

use super::{Closure, Command, Failure, Match, MatchKey, Notice, Outbox, Protocol, Route, Session, earliest};
use crate::game::dots::Size;
use crate::game::{Illegal, Move, Player};
use crate::text::{Name, quoted};
use crate::wire::classic::{Greeting, Message, Skipped, Style};
use crate::wire::native::{HELLO, Refusal};
use crate::wire::pixels::{Geometry, Pixel};
use crate::wire::{Hangup, LinkEvent, LinkId};

/// One program draws a phantom line when two moves arrive within about 25 ms. This is 50, and a margin.
const MOVE_GAP: Duration = Duration::from_millis(55);

const QUIET: Duration = Duration::from_secs(60);

/// How to treat a program that speaks only the classic protocol.
#[derive(Clone, Copy, Debug)]
pub struct ClassicOptions {
    /// Never offer the native protocol.
    pub only: bool,
    /// `None` works the origin out from the peer's clicks.
    pub geometry: Option<Geometry>,
    /// The board that a guest takes its host to have.
    pub size: Size,
}

impl ClassicOptions {
    pub const DEFAULT: ClassicOptions = ClassicOptions { only: false, geometry: None, size: Size::CLASSIC };

    pub(super) fn greeting(&self, name: &Name) -> Greeting {
        Greeting { name: name.clone(), style: if self.only { Style::Plain } else { Style::Marked } }
    }
}

pub struct Classic {
    key: MatchKey,
    link: LinkId,
    you: Player,
    names: [Name; 2],
    /// Both names were marked, and the hello did not come in time.
    may_go_native: bool,
    clicks: Clicks,
    peer_last_x: Option<i64>,
    /// Our moves that wait for `gap_ends`.
    unsent: VecDeque<Pixel>,
    gap_ends: Option<Instant>,
    quiet_at: Option<Instant>,
    has_warned: bool,
}

impl Classic {
    /// Both names have been sent.
    pub fn start(
        link: LinkId,
        (you, name): (Player, Name),
        peer: Greeting,
        options: ClassicOptions,
        now: Instant,
        out: &mut Outbox,
    ) -> Classic {
        if peer.style == Style::Prefixed {
            out.send(link, Greeting { name: name.clone(), style: Style::Prefixed });
        }
        let mut classic = Classic {
            key: out.fresh_key(),
            link,
            you,
            may_go_native: peer.style == Style::Marked && !options.only,
            names: you.pair(name, peer.name),
            clicks: Clicks::new(options.size, options.geometry, you.other()),
            peer_last_x: None,
            unsent: VecDeque::new(),
            gap_ends: None,
            quiet_at: None,
            has_warned: false,
        };
        classic.show(now, out);
        classic
    }

    /// The link and the peer's name, if `event` is the hello after all and no move has been made.
    pub fn late_hello(&self, event: &LinkEvent) -> Option<(LinkId, Name)> {
        let is_hello = matches!(event, LinkEvent::Line(link, line) if *link == self.link && line == HELLO);
        let can_switch = self.may_go_native && self.clicks.game().plies().is_empty();
        (is_hello && can_switch).then(|| (self.link, self.names[self.you.other()].clone()))
    }

    fn peer(&self) -> String {
        self.you.other().called(&self.names)
    }

    fn as_shown(&self) -> Match {
        let (game, names) = (self.clicks.game().clone(), self.names.clone());
        Match { doubt: self.clicks.doubt(), ..Match::new(self.key, Protocol::Classic, game, names, Some(self.you)) }
    }

    fn show(&mut self, now: Instant, out: &mut Outbox) {
        let next = self.as_shown();
        let new_doubt = next.doubt.filter(|_| out.shown().is_some_and(|shown| shown.doubt != next.doubt));
        self.quiet_at = (next.turn() == Some(self.you.other())).then(|| now + QUIET);
        out.show(next);
        if let Some(doubt) = new_doubt {
            out.notify(Notice::InDoubt(doubt));
        }
    }

    fn play(&mut self, mv: Move, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        let size = self.as_shown().tried(mv)?.variant().size();
        let Move::Line(line) = mv else { return Err(Illegal::NotALine.into()) };
        let mut pixel = self.clicks.geometry().pixel_for(size, line);
        // One program drops a move whose x equals that of its own last click.
        pixel.x += i64::from(self.peer_last_x == Some(pixel.x));
        self.clicks.click(self.you, pixel);
        self.unsent.push_back(pixel);
        self.send_if_due(now, out);
        Ok(())
    }

    fn send_if_due(&mut self, now: Instant, out: &mut Outbox) {
        if self.gap_ends.is_some_and(|at| at > now) {
            return;
        }
        self.gap_ends = self.unsent.pop_front().map(|pixel| {
            out.send(self.link, Message::Click(pixel));
            now + MOVE_GAP
        });
    }

    fn choose_origin(&mut self, origin: u16, out: &mut Outbox) -> Result<(), Refusal> {
        let before = self.clicks.geometry().origin;
        if !self.clicks.fix_origin(origin) {
            return Err(Refusal::TooManyClicks);
        }
        if origin != before {
            out.notify(Notice::BoardMoved(origin));
        }
        Ok(())
    }

    fn handle_line(&mut self, line: &str, now: Instant, out: &mut Outbox) {
        match Message::parse(line) {
            Ok(Message::Click(pixel)) => {
                let before = self.clicks.geometry();
                self.peer_last_x = Some(pixel.x);
                self.clicks.click(self.you.other(), pixel);
                if self.clicks.geometry() != before {
                    out.notify(Notice::BoardMoved(self.clicks.geometry().origin));
                }
                self.show(now, out);
            }
            Ok(Message::Quit) => out.finish(Closure::PeerQuit(self.peer())),
            Err(Skipped::Foreign) if !self.has_warned => {
                self.has_warned = true;
                out.notify(Notice::ForeignLine(quoted(line)));
            }
            Err(_) => {}
        }
    }
}

impl Session for Classic {
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refusal> {
        match command {
            Command::Play(mv) | Command::Computed(mv) => self.play(mv, now, out)?,
            Command::Origin(origin) => self.choose_origin(origin, out)?,
            Command::Quit | Command::PutAside => {
                self.unsent.drain(..).for_each(|pixel| out.send(self.link, Message::Click(pixel)));
                out.send(self.link, Message::Quit);
                out.finish(Closure::Quit);
            }
            other => return Err(other.belongs_elsewhere()),
        }
        self.show(now, out);
        Ok(())
    }

    fn handle_link(&mut self, event: LinkEvent, now: Instant, out: &mut Outbox) {
        let is_over = self.clicks.game().position().turn().is_none();
        match event {
            LinkEvent::Line(link, line) if link == self.link => self.handle_line(&line, now, out),
            LinkEvent::Ended(link, hangup) if link == self.link => match hangup {
                _ if is_over => out.finish(Closure::PeerQuit(self.peer())),
                Hangup::LineTooLong => out.fail(Failure::LineTooLong),
                _ => out.fail(Failure::Lost(self.peer())),
            },
            LinkEvent::Accepted(link, _) | LinkEvent::Upgraded { link, .. } => out.close(link),
            _ => {}
        }
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        self.send_if_due(now, out);
        if self.quiet_at.take_if(|at| *at <= now).is_some() {
            out.notify(Notice::Quiet(self.peer()));
        }
    }

    fn deadline(&self) -> Option<Instant> {
        earliest([self.gap_ends, self.quiet_at])
    }

    fn is_ready(&self) -> bool {
        self.gap_ends.is_none()
    }

    fn route(&self) -> Option<Route> {
        None
    }
}
