//! A program that speaks the driver interface.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::Stdio;
use std::time::Instant;

use super::event::{Event, agree};
use super::interface::{Connected, FailedStart, Keyboard, Launcher, Operator, Showing, Start, accept, crash};
use crate::classic::board::{Board, Edge, Role};
use crate::classic::case::{Shown, Sight};
use crate::lines::{FLOOD, Lines, Next};
use crate::outcome::Stop;
use crate::patience::Patience;
use crate::process::Process;
use crate::transcript::{Speaker, Transcript, printable};

const PLAYER_NAME: &str = "Tess";
/// Wrong arguments, and a shell's statuses for a command that it cannot run.
const NEVER_RAN: [i32; 3] = [2, 126, 127];

pub struct ConsoleLauncher {
    pub command: Vec<String>,
}

struct Console {
    process: Process,
    name: String,
    output: Lines,
    role: Role,
    patience: Patience,
    transcript: Transcript,
    seen: Seen,
}

/// What the events so far have said.
#[derive(Default)]
struct Seen {
    players: Option<[String; 2]>,
    moves: Option<usize>,
    result: bool,
    /// A refusal that no step has accounted for.
    refusal: Option<String>,
    notices: Vec<String>,
    closed: Option<String>,
}

impl Launcher for ConsoleLauncher {
    fn sight(&self) -> Sight {
        Sight::Console
    }

    fn launch(&self, &Start { role, name, patience, transcript, .. }: &Start) -> Result<Connected, FailedStart> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = listener.local_addr()?;
        let listener = (role == Role::Client).then_some(listener);
        let place = match role {
            Role::Server => format!("host --port {} --bind {}", address.port(), address.ip()),
            Role::Client => format!("join {address}"),
        };
        let name = name.unwrap_or(PLAYER_NAME).to_owned();
        transcript.record(Speaker::Player, &format!("starts the program with: {place} --name {name:?} --json"));
        let mut words = self.command.clone();
        words.extend(place.split(' ').chain(["--name", &name, "--json"]).map(String::from));

        let mut process = Process::spawn(&words, Stdio::piped())?;
        let output = Lines::new(process.take_stdout().expect("standard output is piped"));
        let transcript = transcript.clone();
        let mut console = Console { process, name, output, role, patience, transcript, seen: Seen::default() };
        let connected = match listener {
            Some(listener) => console.accept(&listener),
            None => console.connect(address),
        };
        match connected {
            Ok(stream) => Ok((Box::new(console), stream)),
            Err(stop) => Err(console.failed_start(stop)),
        }
    }
}

impl Operator for Console {
    fn click(&mut self, edge: Edge, board: &Board) -> Result<(), Stop> {
        // A wrong state that is already here might look right once this move is made.
        while let Some(event) = self.read(Instant::now(), "the game to go on")? {
            self.absorb(event, board)?;
        }
        self.type_line(&format!("move {edge}"));
        Ok(())
    }

    fn quit(&mut self) -> Result<(), Stop> {
        self.type_line("quit");
        Ok(())
    }

    fn given_name(&self) -> Option<String> {
        Some(self.name.clone())
    }

    fn showing(&mut self) -> Option<&mut dyn Showing> {
        Some(self)
    }

    fn keyboard(&mut self) -> Option<&mut dyn Keyboard> {
        Some(self)
    }

    fn process(&mut self) -> Option<&mut Process> {
        Some(&mut self.process)
    }

    fn is_mute(&self) -> bool {
        self.output.is_closed()
    }

    fn has_left(&mut self) -> bool {
        let deadline = Instant::now() + self.patience.millis(2000);
        while self.seen.closed.is_none()
            && let Ok(Some(event)) = self.read(deadline, "")
        {
            if let Event::Closed { reason } = event {
                self.seen.closed = Some(reason);
            }
        }
        self.seen.closed.is_some()
    }
}

impl Keyboard for Console {
    fn type_line(&mut self, line: &str) {
        self.transcript.record(Speaker::Player, &format!("types: {line}"));
        self.process.type_line(line);
    }

    fn end_input(&mut self) {
        self.transcript.record(Speaker::Player, "ends the input");
        self.process.end_input();
    }
}

impl Showing for Console {
    fn await_board(&mut self, board: &Board) -> Result<(), Stop> {
        let expected = match board.moves().last() {
            Some(edge) => format!("a state with {edge} as move {}", board.moves().len()),
            None => "`started` and a state with no moves".into(),
        };
        self.wait(&expected, board, |seen| seen.moves == Some(board.moves().len()))
    }

    fn await_refusal(&mut self, expected: &str, board: &Board) -> Result<(), Stop> {
        self.wait(expected, board, |seen| seen.refusal.take().is_some())
    }

    fn expect(&mut self, shown: &Shown, board: &Board) -> Result<(), Stop> {
        let quote = |text: &str| format!("`{}`", printable(text));
        match shown {
            Shown::Board => self.await_board(board),
            Shown::Result => {
                self.await_board(board)?;
                self.wait("`over` with the reason `finished`", board, |seen| seen.result)
            }
            Shown::PeerName(name) => {
                self.wait("`started`", board, |seen| seen.players.is_some())?;
                let mut names = [self.name.clone(), name.clone()];
                names.swap(0, self.role.index());
                let describe = |names: &[String]| printable(&format!("the players {names:?}"));
                agree(describe(&names), describe(self.seen.players.as_ref().map_or(&[], |names| names)))
            }
            Shown::Refusal => self.await_refusal("`refused`", board),
            Shown::Notice(text) => {
                let expected = format!("a notice that quotes {}", quote(text));
                self.wait(&expected, board, |seen| seen.notices.iter().any(|notice| notice.contains(text)))
            }
            Shown::NoNotice(text) => match self.seen.notices.iter().find(|notice| notice.contains(text)) {
                Some(notice) => Err(Stop::mismatch(format!("no notice about {}", quote(text)), quote(notice))),
                None => Ok(()),
            },
            Shown::Closed(reason) => {
                let describe = |reason: &str| format!("`closed` with the reason {}", quote(reason));
                self.wait(&describe(reason), board, |seen| seen.closed.is_some())?;
                agree(describe(reason), describe(self.seen.closed.as_deref().unwrap_or_default()))
            }
            Shown::Exit(code) => self.expect_exit(*code, board),
        }
    }
}

impl Console {
    fn accept(&mut self, listener: &TcpListener) -> Result<TcpStream, Stop> {
        let running = || self.process.exit_status(Instant::now()).is_none();
        accept(listener, self.patience.for_starting().deadline(), running)?
            .ok_or_else(|| Stop::mismatch("a connection from the client", "none").under("C1.1"))
    }

    fn connect(&mut self, address: SocketAddr) -> Result<TcpStream, Stop> {
        let expected = format!("`listening` on port {}", address.port());
        let starting = self.patience.for_starting();
        let deadline = starting.deadline();
        loop {
            match self.read(deadline, &expected).map_err(|stop| stop.under("D1"))? {
                Some(Event::Listening { port }) if port == address.port() => break,
                Some(Event::Listening { port }) => {
                    return Err(Stop::mismatch(expected, format!("port {port}")).under("D1"));
                }
                Some(Event::Closed { reason }) => self.seen.closed = Some(reason),
                Some(_) => {}
                None => return Err(Stop::mismatch(expected, starting.silence()).under("D1")),
            }
        }
        TcpStream::connect_timeout(&address, self.patience.timeout())
            .map_err(|cause| Stop::mismatch(format!("a server at {address}"), cause.to_string()).under("C1.1"))
    }

    fn failed_start(mut self, stop: Stop) -> FailedStart {
        let deadline = if self.is_mute() { self.patience.deadline() } else { Instant::now() };
        let status = self.process.exit_status(deadline);
        let crash = status.and_then(|status| crash(status, self.has_left()));
        let stderr = self.process.last_words();
        let code = status.and_then(|status| status.code());
        if let Some(code) = code.filter(|code| NEVER_RAN.contains(code)) {
            let words = stderr.first().map_or("it printed no error", String::as_str);
            return Stop::Kit(format!("the command exited with status {code} before connecting: {words}")).into();
        }
        FailedStart { stop, crash, stderr, worth_retrying: self.role == Role::Server && code == Some(1) }
    }

    fn expect_exit(&mut self, code: i32, board: &Board) -> Result<(), Stop> {
        let expected = format!("exit status {code}");
        match self.process.exit_status(self.patience.deadline()) {
            None => return Err(Stop::mismatch(expected, "a program that is still running")),
            Some(status) if status.code() != Some(code) => {
                return Err(Stop::mismatch(expected, status.to_string()));
            }
            Some(_) => {}
        }
        let deadline = Instant::now() + self.patience.millis(200);
        while let Next::Line(line) = self.output.next(deadline) {
            self.transcript.record(Speaker::Event, &line);
            self.absorb(Event::parse(&line)?, board)?;
        }
        Ok(())
    }

    fn wait(&mut self, expected: &str, board: &Board, done: impl Fn(&mut Seen) -> bool) -> Result<(), Stop> {
        let deadline = self.patience.deadline();
        while !done(&mut self.seen) {
            if let Some(reason) = &self.seen.refusal {
                return Err(Stop::mismatch(expected, format!("a refusal: {}", printable(reason))));
            }
            if let Some(reason) = &self.seen.closed {
                return Err(Stop::mismatch(expected, format!("`closed` with the reason `{}`", printable(reason))));
            }
            let event = self.read(deadline, expected)?;
            self.absorb(event.ok_or_else(|| Stop::mismatch(expected, self.patience.silence()))?, board)?;
        }
        Ok(())
    }

    fn read(&mut self, deadline: Instant, expected: &str) -> Result<Option<Event>, Stop> {
        match self.output.next(deadline) {
            Next::Line(line) => {
                self.transcript.record(Speaker::Event, &line);
                Event::parse(&line).map(Some)
            }
            Next::Silence => Ok(None),
            Next::Closed => Err(Stop::mismatch(expected, "the end of the program's output")),
            Next::Flood => Err(Stop::mismatch(expected, FLOOD)),
        }
    }

    fn absorb(&mut self, event: Event, board: &Board) -> Result<(), Stop> {
        let seen = &mut self.seen;
        match event {
            _ if seen.closed.is_some() => {
                return Err(Stop::mismatch("no event after `closed`", "another").under("D9"));
            }
            Event::Started(_) if seen.players.is_some() => {
                return Err(Stop::mismatch("one `started`", "two").under("D3"));
            }
            Event::Started(started) => {
                started.check(self.role, board)?;
                seen.players = Some(started.players);
            }
            Event::State(_) if seen.players.is_none() => {
                return Err(Stop::mismatch("`started`", "`state`").under("D3"));
            }
            Event::State(state) => {
                state.check(board)?;
                seen.moves = Some(state.moves.len());
            }
            Event::Over(over) if over.is_finished() => {
                over.check(board)?;
                seen.result = true;
            }
            Event::Refused { reason } => seen.refusal = Some(reason),
            Event::Notice { text } => seen.notices.push(text),
            Event::Closed { reason } => seen.closed = Some(reason),
            Event::Listening { .. } | Event::Over(_) | Event::Unknown => {}
        }
        Ok(())
    }
}
