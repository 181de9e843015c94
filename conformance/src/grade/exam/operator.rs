//! Works one copy for a case of the classic suite, and reads its screen.

use std::net::{Ipv4Addr, TcpListener, TcpStream};

use super::result::Announcement;
use super::room::{CONNECT_MILLIS, NoStart, PROMPT_MILLIS, Room, perform};
use super::score::{self, quote};
use super::screen::Difference;
use super::wording::{Viewpoint, has_name};
use super::{layout, quit};
use crate::classic::board::{Board, Edge, Role};
use crate::classic::case::{Shown, Sight};
use crate::classic::operator::{Connected, FailedStart, Gesture, Launcher, Operator, Pace, Showing, Start};
use crate::classic::wire::PEER_NAME;
use crate::grade::desk::watch::{eventually, pause, until};
use crate::grade::desk::{Desk, Trouble, Widget, Widgets};
use crate::grade::learn::PORT;
use crate::grade::sheet::Sheet;
use crate::grade::vision::{EmptyBoard, Side};
use crate::outcome::Stop;
use crate::process::Process;

const PLAYER_NAME: &str = "Tess";
const DEPTH: f64 = 0.12;

pub struct ScreenLauncher<'a> {
    pub room: &'a Room,
    pub boards: &'a [EmptyBoard; 2],
}

struct ScreenOperator {
    desk: Desk,
    empty: EmptyBoard,
    has_name: bool,
    has_left: bool,
    hovered: Option<Edge>,
    quit_gestures: Vec<Gesture>,
    /// The texts from before the game was over.
    earlier: Vec<Widget>,
}

impl Launcher for ScreenLauncher<'_> {
    fn sight(&self) -> Sight {
        Sight::Screen
    }

    fn launch(&self, start: &Start) -> Result<Connected, FailedStart> {
        self.try_launch(start.role).map_err(|failure| {
            let stop = match failure {
                NoStart::Wrong(_, sentence) => Stop::mismatch("a connection", sentence).under("C1.1"),
                NoStart::Blind(why) => Stop::Kit(why),
                NoStart::Trouble(trouble) => trouble.into(),
            };
            FailedStart { worth_retrying: true, ..stop.into() }
        })
    }
}

impl ScreenLauncher<'_> {
    fn try_launch(&self, role: Role) -> Result<Connected, NoStart> {
        let address = (Ipv4Addr::LOCALHOST, PORT);
        self.room.await_free_port()?;
        let listener = (role == Role::Client).then(|| TcpListener::bind(address)).transpose().map_err(Trouble::kit)?;
        listener.iter().try_for_each(|listener| listener.set_nonblocking(true)).map_err(Trouble::kit)?;
        let mut desk = self.room.desk(role)?;
        let set_up = self.room.fill_in(&mut desk, PLAYER_NAME, &mut Sheet::default())?;
        // A window may stand still until its peer has spoken.
        quit::tolerate(self.room.press_start(&mut desk, &set_up, false))?;
        let stream = until(CONNECT_MILLIS, || {
            Ok(match &listener {
                Some(listener) => listener.accept().ok().map(|(stream, _)| stream),
                None => TcpStream::connect(address).ok(),
            })
        })?;
        let operator = ScreenOperator {
            desk,
            empty: self.boards[role.index()].clone(),
            has_name: set_up.name_field.is_some(),
            has_left: false,
            hovered: None,
            quit_gestures: self.room.profile.as_ref().map(|profile| profile.quit.clone()).unwrap_or_default(),
            earlier: Vec::new(),
        };
        Ok((Box::new(operator), stream.ok_or_else(|| NoStart::Wrong("A1.2", "none".into()))?))
    }
}

impl Operator for ScreenOperator {
    fn click(&mut self, edge: Edge, board: &Board) -> Result<(), Stop> {
        let aim = |edge| self.empty.grid.aim(Side::both(edge, board.size)[0], 0.0, DEPTH);
        let far_corner = Edge::down(board.size.columns, board.size.rows - 1);
        let rest = board.moves().last().copied().unwrap_or(far_corner);
        self.desk.click(aim(edge))?;
        self.hovered = Some(rest);
        Ok(self.desk.point_at(aim(rest))?)
    }

    fn quit(&mut self) -> Result<(), Stop> {
        self.has_left = true;
        // A program may ignore a press that comes soon after START.
        pause(600)?;
        let before = self.desk.look()?.clone();
        let mut press = || {
            match layout::quit_button(&before).filter(|_| self.quit_gestures.is_empty()) {
                Some(button) => self.desk.click(button.rect.centre())?,
                None => perform(&mut self.desk, &self.quit_gestures)?,
            }
            pause(300)?;
            quit::agree(&mut self.desk, &before)
        };
        Ok(quit::tolerate(press())?)
    }

    fn pace(&self) -> Pace {
        Pace { before_answer: 0, ..Pace::WINDOW }
    }

    fn given_name(&self) -> Option<String> {
        self.has_name.then(|| PLAYER_NAME.to_owned())
    }

    fn showing(&mut self) -> Option<&mut dyn Showing> {
        Some(self)
    }

    fn process(&mut self) -> Option<&mut Process> {
        Some(&mut self.desk.process)
    }

    fn has_left(&mut self) -> bool {
        self.has_left
    }
}

impl Showing for ScreenOperator {
    fn await_board(&mut self, board: &Board) -> Result<(), Stop> {
        let (area, is_over) = (self.empty.grid.area(), board.standing().turn.is_none());
        if board.moves().is_empty() && self.hovered.is_none() {
            eventually(PROMPT_MILLIS, || Ok(self.desk.capture(area)? == self.empty.image))?;
            pause(0)?;
        }
        let mut difference = Difference::default();
        eventually(PROMPT_MILLIS, || {
            self.desk.glance()?;
            if is_over { self.desk.uncover() } else { self.desk.acknowledge() }?;
            difference = Difference::new(&self.empty, &self.desk.capture(area)?, board, self.hovered);
            Ok(difference.count() == 0)
        })?;
        if !is_over && board.moves().len() + 2 == board.size.edges().count() {
            self.earlier = self.desk.remembered.clone();
        }
        match (difference.extra.first(), difference.missing.first()) {
            (Some(extra), _) => Err(Stop::mismatch(format!("no line {extra} on the screen"), "one")),
            (_, Some(missing)) => Err(Stop::mismatch(format!("the line {missing} on the screen"), "none")),
            _ => Ok(()),
        }
    }

    fn await_refusal(&mut self, expected: &str, board: &Board) -> Result<(), Stop> {
        pause(0)?;
        self.await_board(board).map_err(|stop| match stop {
            Stop::Mismatch(_) => Stop::mismatch(expected, "a changed screen"),
            kit => kit,
        })
    }

    fn expect(&mut self, shown: &Shown, board: &Board) -> Result<(), Stop> {
        let (standing, own) = (board.standing(), self.desk.role);
        let mut names = [PLAYER_NAME, PEER_NAME];
        names.swap(0, own.index());
        self.await_board(board)?;
        let earlier = self.earlier.clone();
        match shown {
            Shown::PeerName(name) => self.await_texts(&format!("the name {name}"), |widgets| {
                widgets.texts().any(|widget| has_name(&widget.text, name))
            }),
            Shown::Result => self.await_texts("the right result", |widgets| {
                Announcement::new(&earlier, widgets, Viewpoint { own, names }).declares(standing.leader())
            }),
            _ => self.await_texts(&format!("the scores {:?}", standing.score), |widgets| {
                score::is_shown(widgets, standing.score)
            }),
        }
    }
}

impl ScreenOperator {
    fn await_texts(&mut self, expected: &str, is_right: impl Fn(&Widgets) -> bool) -> Result<(), Stop> {
        if eventually(PROMPT_MILLIS, || Ok(is_right(self.desk.look()?)))? {
            return Ok(());
        }
        let texts = self.desk.widgets.texts().filter(|widget| !widget.text.trim().is_empty());
        Err(Stop::mismatch(format!("{expected} on the screen"), quote(texts)))
    }
}
