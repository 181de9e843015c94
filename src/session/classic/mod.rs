//! A game against a classic program. There is no referee: each side works the game out from the clicks.

mod clicks;

use std::time::{Duration, Instant};

use clicks::Clicks;

use super::{Closure, Command, Failure, Match, Notice, Outbox, Protocol, Refused, Route, Session, earliest};
use crate::game::dots::Size;
use crate::game::{Illegal, Move, Player};
use crate::text::{Name, quoted};
use crate::wire::classic::{Greeting, Message, Skipped, Style};
use crate::wire::pixels::Geometry;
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

    /// Whether a peer that greets like this may want the native protocol.
    pub(super) fn expects_hello(&self, greeting: &Greeting) -> bool {
        !self.only && greeting.style == Style::Marked
    }
}

pub struct Classic {
    link: LinkId,
    you: Player,
    names: [Name; 2],
    clicks: Clicks,
    peer_last_x: Option<i64>,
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
            link,
            you,
            names: you.pair(name, peer.name),
            clicks: Clicks::new(options.size, options.geometry, you.other()),
            peer_last_x: None,
            gap_ends: None,
            quiet_at: None,
            has_warned: false,
        };
        classic.show(now, out);
        classic
    }

    pub fn has_moves(&self) -> bool {
        !self.clicks.game().plies().is_empty()
    }

    fn peer(&self) -> Name {
        self.names[self.you.other()].clone()
    }

    fn view(&self) -> Match {
        let view = Match::new(0, Protocol::Classic, self.clicks.game().clone(), self.names.clone(), Some(self.you));
        Match { other_origin: self.clicks.doubt().map(|doubt| doubt.readings[1].origin), ..view }
    }

    fn show(&mut self, now: Instant, out: &mut Outbox) {
        let view = self.view();
        let new_doubt = view.other_origin.filter(|_| out.shown().is_some_and(|shown| shown.other_origin.is_none()));
        self.quiet_at = (view.turn() == Some(self.you.other())).then(|| now + QUIET);
        out.show(view);
        if let Some(origin) = new_doubt {
            out.notify(Notice::OriginInDoubt(origin));
        }
    }

    fn play(&mut self, mv: Move, now: Instant, out: &mut Outbox) -> Result<(), Refused> {
        let size = self.view().tried(mv)?.variant().size();
        let Move::Line(line) = mv else { return Err(Illegal::NotALine.into()) };
        let mut pixel = self.clicks.geometry().pixel_for(size, line);
        // One program drops a move whose x equals that of its own last click.
        pixel.x += i64::from(self.peer_last_x == Some(pixel.x));
        out.send(self.link, Message::Click(pixel));
        self.clicks.click(self.you, pixel);
        self.gap_ends = Some(now + MOVE_GAP);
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
    fn handle_command(&mut self, command: Command, now: Instant, out: &mut Outbox) -> Result<(), Refused> {
        match command {
            Command::Play(mv) | Command::Computed(mv) => self.play(mv, now, out)?,
            Command::Origin(origin) if self.clicks.fix_origin(origin) => out.notify(Notice::BoardMoved(origin)),
            Command::Origin(_) => return Refused::because("There have been too many clicks to read them again."),
            Command::Quit | Command::Suspend => {
                out.send(self.link, Message::Quit);
                out.finish(Closure::Quit);
            }
            other => return Refused::elsewhere(&other),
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
                _ => out.fail(Failure::Lost(self.peer().to_string())),
            },
            LinkEvent::Accepted(link, _) => out.close(link),
            _ => {}
        }
    }

    fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        self.gap_ends.take_if(|at| *at <= now);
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
