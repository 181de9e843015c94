//! The network thread's loop.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::bot::{Answer, Bot};
use super::keeper::Keeper;
use super::{Input, Launch, Options, TYPE_AHEAD, launch};
use crate::entropy;
use crate::net::Net;
use crate::session::{Closure, Command, Effect, Event, Failure, Notice, Outbox, Protocol, Refused, Session, earliest};

type Queues = (Receiver<Input>, Receiver<Command>);

pub fn run(launch: Launch, options: Options, mut net: Net, queues: Queues, mut sink: impl FnMut(Event)) -> Closure {
    let mut out = Outbox::with_entropy(entropy::from_system());
    let result = launch::start(launch, &options, &mut net, &mut out).and_then(|(session, keeper)| {
        let (inputs, stops) = queues;
        let bot = Bot::new(options, net.waker());
        let runner = Runner {
            options,
            net,
            session,
            keeper,
            bot,
            out,
            inputs,
            stops,
            next: None,
            progress: Progress::default(),
        };
        Ok(runner.run(&mut sink)?)
    });
    result.unwrap_or_else(|error| {
        let closure = Closure::Failed(Failure::Other(error.to_string()));
        sink(Event::Closed(closure.clone()));
        closure
    })
}

#[derive(Default)]
struct Progress {
    input_has_ended: bool,
    has_quit: bool,
    has_claimed: bool,
}

struct Runner {
    options: Options,
    net: Net,
    session: Box<dyn Session>,
    keeper: Keeper,
    bot: Bot,
    out: Outbox,
    inputs: Receiver<Input>,
    stops: Receiver<Command>,
    /// Taken from the queue, and waiting for the computer.
    next: Option<Input>,
    progress: Progress,
}

impl Runner {
    fn run(mut self, sink: &mut impl FnMut(Event)) -> io::Result<Closure> {
        loop {
            let now = Instant::now();
            while let Some(event) = self.net.next_event().filter(|_| self.out.closure().is_none()) {
                self.session.handle_link(event, now, &mut self.out);
                self.apply_effects();
            }
            self.session.handle_timeout(now, &mut self.out);
            while let Ok(command) = self.stops.try_recv() {
                self.command(command, now);
            }
            let has_more = (0..TYPE_AHEAD).all(|_| self.step(now));

            // The disk comes before the wire: a host tells its guest nothing that it could forget.
            self.save();
            self.apply_effects();
            self.net.flush();
            self.out.events.drain(..).for_each(&mut *sink);
            if let Some(closure) = self.out.closure() {
                // The last lines have been handed over; a failure while waiting for the peer changes nothing.
                let _ = self.net.shut_down();
                return Ok(closure.clone());
            }
            self.net.wait(earliest([self.session.deadline(), self.bot.deadline(), has_more.then_some(now)]))?;
        }
    }

    /// Takes one answer from the computer or one input from the front end, and says whether there was one.
    fn step(&mut self, now: Instant) -> bool {
        self.bot.follow(self.out.shown().map(AsRef::as_ref), now);
        self.bot.handle_timeout(now);
        if self.out.closure().is_some() || !self.session.is_ready() {
            return false;
        }
        match self.bot.take_answer() {
            Some(Answer::Move(mv)) => self.command(Command::Computed(mv), now),
            Some(Answer::Hint(mv)) => self.out.emit(Event::Hint(mv)),
            None => match self.next_input().or_else(|| self.own_accord().map(Input::Command)) {
                Some(Input::Command(command)) => self.command(command, now),
                Some(Input::Hint) => {
                    let result = self.bot.hint(self.out.shown().map(AsRef::as_ref), now);
                    self.report(result);
                }
                Some(Input::Echo(event)) => self.out.emit(event),
                Some(Input::End) => self.progress.input_has_ended = true,
                None => return false,
            },
        }
        true
    }

    /// A move typed ahead in a game against the computer waits for its reply, and everything waits for a hint.
    fn next_input(&mut self) -> Option<Input> {
        self.next = self.next.take().or_else(|| self.inputs.try_recv().ok());
        let is_replying = self.bot.is_thinking() && self.options.bot.is_none() && self.options.is_console;
        let waits = |input: &Input| matches!(input, Input::Command(Command::Play(_)) | Input::Hint | Input::End);
        self.next.take_if(|input| !(is_replying && (waits(input) || self.bot.is_hinting())))
    }

    /// What to do with nobody asking: quit when there is nothing left to do, and let a bot claim its win.
    fn own_accord(&mut self) -> Option<Command> {
        let (shown, progress) = (self.out.shown(), &mut self.progress);
        let is_over = shown.is_some_and(|shown| shown.outcome.is_some());
        let is_done = match (self.options.bot, self.session.is_lobby()) {
            (None, _) => progress.input_has_ended,
            (Some(_), true) => progress.input_has_ended && (is_over || self.session.route().is_none()),
            (Some(_), false) => is_over && self.options.is_console,
        };
        let can_claim = self.options.bot.is_some() && shown.is_some_and(|shown| shown.can_claim);
        let claims = can_claim && !progress.has_claimed;
        progress.has_claimed = can_claim;
        (is_done && !progress.has_quit).then_some(Command::Quit).or(claims.then_some(Command::Claim))
    }

    fn command(&mut self, command: Command, now: Instant) {
        if self.out.closure().is_none() {
            self.progress.has_quit |= command == Command::Quit;
            let result = self.session.handle_command(command, now, &mut self.out);
            self.report(result);
        }
    }

    fn report(&mut self, result: Result<(), Refused>) {
        if let Err(Refused(reason)) = result {
            self.out.emit(Event::Refused(reason));
        }
    }

    fn save(&mut self) {
        self.out.events.iter().for_each(|event| self.keeper.note(event));
        self.keeper.save(|| self.session.route());
        let has_left = self.out.events.contains(&Event::InLobby) && self.out.shown().is_none();
        // Over a network, quitting ends the game only once the referee confirms the resignation.
        let is_local = self.out.shown().is_some_and(|shown| shown.protocol == Protocol::Local);
        match (self.out.closure(), has_left || self.progress.has_quit && is_local) {
            (None, false) => {}
            (Some(_), false) => match self.session.route().filter(|_| self.out.shown().is_some()) {
                Some(route) => self.keeper.save_again(route),
                None => self.keeper.give_up_seat(),
            },
            (_, true) => self.keeper.give_up_seat(),
        }
        let trouble = self.keeper.take_trouble();
        if self.out.closure().is_some() {
            // Whoever hears `Closed` may look for the seat at once, so its lock goes first.
            self.keeper = Keeper::default();
        }
        if let Some(error) = trouble {
            let notice = Event::Notice(Notice::Text(format!("The game is not being saved. {error}")));
            let before_closing = self.out.events.len() - usize::from(self.out.closure().is_some());
            self.out.events.insert(before_closing, notice);
        }
    }

    fn apply_effects(&mut self) {
        for effect in self.out.effects.drain(..) {
            match effect {
                Effect::Dial(address, patience) => self.net.dial(address, patience),
                Effect::Send(link, line) => self.net.send(link, line.as_bytes()),
                Effect::Pause(link, until) => self.net.pause(link, Some(until)),
                Effect::Close(link) => self.net.close(link),
            }
        }
    }
}
