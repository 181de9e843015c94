//! Two fresh copies, connected to each other.

use super::room::{CONNECT_MILLIS, NoStart, PROMPT_MILLIS, Room, SetUp};
use super::screen::{at_rest, find_board};
use crate::classic::board::Role;
use crate::grade::desk::watch::{eventually, pause, until};
use crate::grade::desk::{Desk, Trouble, Widgets};
use crate::grade::learn::{PORT, Tap, sockets};
use crate::grade::sheet::{Evidence, Sheet};
use crate::grade::vision::{EmptyBoard, Grid, Rect, Spot};

/// What is typed as the server's name, and as the client's.
pub type Names = [&'static str; 2];
pub const DEFAULT_NAMES: Names = ["Server", "Client"];

pub struct Sitting {
    /// The server's first. The client's is missing only from a sitting that did not start.
    pub desks: Vec<Desk>,
    pub set_ups: Vec<SetUp>,
    /// What the players should now be called.
    pub names: Names,
    /// What the server showed while it waited for the client, or the evidence that it froze.
    pub waiting: Result<Widgets, Evidence>,
    /// None if the kit finds no grid on either screen.
    pub boards: Option<[EmptyBoard; 2]>,
    pub tap: Tap,
}

impl Sitting {
    pub fn new() -> Self {
        let waiting = Ok(Widgets::default());
        Self { desks: Vec::new(), set_ups: Vec::new(), names: DEFAULT_NAMES, waiting, boards: None, tap: Tap::open() }
    }

    pub fn desk(&mut self, role: Role) -> &mut Desk {
        &mut self.desks[role.index()]
    }

    pub fn start(
        &mut self,
        room: &Room,
        names: Names,
        known: Option<&[EmptyBoard; 2]>,
        sheet: &mut Sheet,
    ) -> Result<(), NoStart> {
        self.fill_in(room, Role::Server, names, sheet)?;
        self.listen(room)?;
        self.fill_in(room, Role::Client, names, sheet)?;
        room.press_start(&mut self.desks[1], &self.set_ups[1], true)?;
        if !eventually(CONNECT_MILLIS, || self.acknowledge(Role::Client).map(|()| sockets().are_connected()))? {
            let was_open = self.tap.traffic().end() > 0;
            return Err(NoStart::Wrong(
                "A1.2",
                match self.tap.dialled.first() {
                    _ if was_open => "The connection closes again as soon as it is made.".into(),
                    Some(port) => format!("The client connects to port {port}, not {PORT}."),
                    None => format!("The client does not connect to localhost:{PORT} when CONNECT is pressed."),
                },
            ));
        }
        self.find_boards(room, known)
    }

    fn fill_in(&mut self, room: &Room, role: Role, names: Names, sheet: &mut Sheet) -> Result<(), NoStart> {
        self.desks.push(room.desk(role)?);
        let name = names[role.index()];
        let set_up = room.fill_in(self.desk(role), name, sheet)?;
        if set_up.name_field.is_some() && !name.is_empty() {
            self.names[role.index()] = name;
        }
        self.set_ups.push(set_up);
        Ok(())
    }

    /// A server that freezes while it waits may still play, so that does not end the sitting.
    fn listen(&mut self, room: &Room) -> Result<(), NoStart> {
        let others = sockets().listening();
        let new_ports = || sockets().listening().into_iter().filter(|port| !others.contains(port)).collect::<Vec<_>>();
        let waiting = room.press_start(&mut self.desks[0], &self.set_ups[0], true).and_then(|()| {
            eventually(CONNECT_MILLIS, || self.acknowledge(Role::Server).map(|()| new_ports().contains(&PORT)))?;
            let shows_a_way_out = |desk: &mut Desk| Ok(desk.look()?.button(&["quit", "cancel", "stop"]).is_some());
            eventually(500, || shows_a_way_out(&mut self.desks[0]))?;
            Ok(self.desks[0].widgets.clone())
        });
        self.waiting = match waiting {
            Err(Trouble::Frozen(_)) if new_ports().contains(&PORT) => Err(self.evidence(None)),
            other => Ok(other?),
        };
        match new_ports()[..] {
            ref ports if ports.contains(&PORT) => Ok(()),
            [] => {
                Err(NoStart::Wrong("A1.2", format!("The server does not listen on port {PORT} when START is pressed.")))
            }
            [port, ..] => Err(NoStart::Wrong("A1.2", format!("The server listens on port {port}, not {PORT}."))),
        }
    }

    pub fn acknowledge(&mut self, role: Role) -> Result<(), Trouble> {
        self.desk(role).look()?;
        self.desk(role).acknowledge()
    }

    fn find_boards(&mut self, room: &Room, known: Option<&[EmptyBoard; 2]>) -> Result<(), NoStart> {
        self.await_greetings()?;
        let mut grids: [Option<Grid>; 2] = [None; 2];
        eventually(CONNECT_MILLIS, || {
            for role in Role::BOTH {
                self.acknowledge(role)?;
                let index = role.index();
                if grids[index].is_none() || grids[0].zip(grids[1]).is_some() {
                    grids[index] =
                        find_board(&self.desks[index], known.map(|known| &known[index]), room.profile.as_ref())?;
                }
            }
            Ok(grids[0].zip(grids[1]).is_some_and(|(one, two)| one.size == two.size))
        })?;
        let wrong = |sentence| Err(NoStart::Wrong("A1.2", sentence));
        match grids {
            [Some(one), Some(two)] if one.size != two.size => {
                wrong(format!("The server shows {} boxes, and the client {}.", one.size, two.size))
            }
            [Some(one), Some(two)] => {
                let empty =
                    |index: usize, grid| at_rest(&self.desks[index], &grid).map(|image| EmptyBoard { grid, image });
                self.boards = Some([empty(0, one)?, empty(1, two)?]);
                Ok(())
            }
            [None, None] if known.is_none() => Ok(()),
            [server, _] => {
                let role = if server.is_none() { Role::Server } else { Role::Client };
                wrong(format!("The two connect, but the {role} never shows the board."))
            }
        }
    }

    /// Until both have spoken, or seem not to, and then until nothing more changes.
    fn await_greetings(&mut self) -> Result<(), Trouble> {
        eventually(PROMPT_MILLIS / 2, || {
            Role::BOTH.into_iter().try_for_each(|role| self.acknowledge(role))?;
            let traffic = self.tap.traffic();
            Ok(Role::BOTH.iter().all(|&role| !traffic.said_since(0, role).is_empty()))
        })?;
        let mut last = None;
        until(PROMPT_MILLIS, || {
            pause(0)?;
            Role::BOTH.into_iter().try_for_each(|role| self.acknowledge(role))?;
            let now = Some((self.tap.traffic().end(), self.desks[0].widgets.clone(), self.desks[1].widgets.clone()));
            Ok((std::mem::replace(&mut last, now.clone()) == now).then_some(()))
        })
        .map(drop)
    }

    pub fn evidence(&mut self, place: Option<Spot>) -> Evidence {
        let on = |index: usize| self.boards.as_ref().zip(place).map(|(boards, place)| boards[index].grid.rect(place));
        self.evidence_at([0, 1].map(|index| on(index).into_iter().collect()))
    }

    /// With `places` framed on one screen.
    pub fn evidence_on(&mut self, role: Role, places: Vec<Rect>) -> Evidence {
        let mut both = [Vec::new(), Vec::new()];
        both[role.index()] = places;
        self.evidence_at(both)
    }

    pub fn evidence_at(&mut self, places: [Vec<Rect>; 2]) -> Evidence {
        let screenshots = self.desks.iter().zip(&places).filter_map(|(desk, places)| desk.exhibit(places)).collect();
        Evidence { screenshots, traffic: self.tap.traffic().excerpt(), output: Vec::new() }
    }

    /// Ends the sitting, to hear what the programs complained of.
    pub fn last_evidence(&mut self, place: Option<Spot>) -> Evidence {
        let evidence = self.evidence(place);
        Evidence { output: self.desks.iter_mut().flat_map(Desk::last_words).collect(), ..evidence }
    }
}
