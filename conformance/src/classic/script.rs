//! A case made concrete for one role and one geometry, and checked against the rules.

use super::board::{Board, Edge, Role};
use super::case::{Action, Case, Fate, Line, Party, Shown, Sight, Step};
use super::geometry::{Geometry, Point};
use crate::selection::word;
use crate::spec::Level;

/// Shuffles tried in search of a game that ends as wanted.
const SHUFFLES: u64 = 2000;

/// Why a case cannot be played.
#[derive(Debug)]
pub struct Misfit {
    pub line: usize,
    pub message: String,
}

pub struct Script<'a> {
    pub case: &'a Case,
    pub role: Role,
    pub actions: Vec<(&'a Line, Action)>,
    /// Whether the player clicks a drawn line in their own turn.
    pub tries_drawn_line: bool,
    geometry: Geometry,
    board: Board,
    greeted: bool,
    /// A free line that the peer has clicked out of turn.
    in_flight: Option<Edge>,
}

impl<'a> Script<'a> {
    pub fn new(case: &'a Case, role: Role, geometry: Geometry) -> Result<Self, Misfit> {
        let mut script = Self {
            case,
            role,
            actions: Vec::new(),
            tries_drawn_line: false,
            geometry,
            board: Board::new(geometry.size),
            greeted: false,
            in_flight: None,
        };
        for line in &case.lines {
            let actions = script.expand(&line.step).map_err(|message| Misfit { line: line.number, message })?;
            script.actions.extend(actions.into_iter().map(|action| (line, action)));
        }
        Ok(script)
    }

    pub fn needs(&self) -> Sight {
        let to_start = if self.case.player_name.is_some() { Sight::Console } else { Sight::Wire };
        self.actions.iter().map(|(_, action)| action.needs()).fold(to_start, Sight::max)
    }

    fn expand(&mut self, step: &Step) -> Result<Vec<Action>, String> {
        let (size, standing) = (self.geometry.size, self.board.standing());
        let shown_if = |holds, shown, otherwise: String| {
            if holds { Ok(vec![Action::Shown(shown)]) } else { Err(format!("by the rules {otherwise}")) }
        };
        match *step {
            Step::Do(ref action) => self.check(action).map(|()| vec![action.clone()]),
            Step::GiveTurn(side) if self.turn() == Some(side) => Ok(Vec::new()),
            // The spare line is in the far corner, out of most cases' way.
            Step::GiveTurn(_) => self.play_all(None, &[Edge::down(size.columns - 1, size.rows - 1)]),
            Step::Plays(side, ref edges) => self.play_all(side, edges),
            Step::PlayEveryLine => self.play_all(None, &self.free_lines()),
            Step::PlayTo(fate) => self.play_all(None, &self.game_to(fate)?),
            Step::PeerClicks(point) => Ok(vec![self.peer_click(self.geometry.place(point))?]),
            Step::ExpectScore { player, peer } => {
                let [own, other] = [self.role, self.role.other()].map(|role| standing.score[role.index()]);
                let score = format!("the score is player {own} peer {other}");
                shown_if((own, other) == (player, peer), Shown::Board, score)
            }
            Step::ExpectTurn(side) => shown_if(self.turn() == Some(side), Shown::Board, self.whose_turn()),
            Step::ExpectFate(fate) => {
                let holds = self.fate(&self.board) == Some(fate);
                shown_if(holds, Shown::Result, format!("the game has not ended in a {}", word(&fate)))
            }
        }
    }

    fn check(&mut self, action: &Action) -> Result<(), String> {
        match action {
            Action::PeerGreets(_) if self.greeted => {
                return Err("the peer has already greeted".into());
            }
            Action::PeerGreets(_) => self.greeted = true,
            Action::PeerSends(_) if !self.greeted => {
                return Err("`peer greets` must come first".into());
            }
            Action::PeerSends(line) if Point::from_click(&String::from_utf8_lossy(line)).is_some() => {
                return Err("write a click as `peer clicks X Y`".into());
            }
            &Action::PlayerTries(edge) => {
                self.require_playable(edge)?;
                if self.board.allows(self.role, edge) {
                    return Err(format!("{edge} is a legal move, and `player tries` is for refused ones"));
                }
                self.tries_drawn_line |= self.turn() == Some(Party::Player);
            }
            Action::PlayerHurries(edges) => drop(self.play_all(Some(Party::Player), edges)?),
            &Action::PlayerTypes(_, Some(edge)) => drop(self.play(Some(Party::Player), edge)?),
            _ => {}
        }
        Ok(())
    }

    fn play_all(&mut self, side: Option<Party>, edges: &[Edge]) -> Result<Vec<Action>, String> {
        edges.iter().map(|&edge| self.play(side, edge)).collect()
    }

    fn play(&mut self, side: Option<Party>, edge: Edge) -> Result<Action, String> {
        self.require_playable(edge)?;
        if side.is_some() && side != self.turn() {
            return Err(self.whose_turn());
        }
        // Unless that line is drawn first, a late click would be a legal move.
        if let Some(early) = self.in_flight.take().filter(|&early| early != edge) {
            return Err(format!(
                "the peer's click on {early} may still be on its way, so the player must play it next"
            ));
        }
        match self.board.play(edge) {
            Some(role) if role == self.role => Ok(Action::PlayerPlays(edge)),
            Some(_) => Ok(Action::PeerClicks(self.geometry.aim(edge), edge)),
            None => Err(format!("{edge} is already drawn")),
        }
    }

    fn peer_click(&mut self, point: Point) -> Result<Action, String> {
        let [edge] = self.geometry.readings(point)[..] else {
            return Err("the click is equally near two sides, which the specification leaves open".into());
        };
        self.require_playable(edge)?;
        if !self.geometry.is_on_board(point) && self.case.heading.clauses[0].level == Level::Must {
            return Err("a click off the board can test only a SHOULD".into());
        }
        if !self.board.click(self.role.other(), edge) && !self.board.is_drawn(edge) {
            self.in_flight = Some(edge);
        }
        Ok(Action::PeerClicks(point, edge))
    }

    fn require_playable(&self, edge: Edge) -> Result<(), String> {
        if !self.greeted {
            Err("`peer greets` must come first".into())
        } else if !self.geometry.size.contains(edge) {
            Err(format!("{edge} is not on the {} board", self.geometry.size))
        } else {
            Ok(())
        }
    }

    fn free_lines(&self) -> Vec<Edge> {
        self.geometry.size.edges().filter(|&edge| !self.board.is_drawn(edge)).collect()
    }

    /// The same game every time.
    fn game_to(&self, fate: Fate) -> Result<Vec<Edge>, String> {
        let possible = fate != Fate::Tie || self.geometry.size.boxes().is_multiple_of(2);
        let mut edges = self.free_lines();
        for seed in (0..SHUFFLES).take_while(|_| possible) {
            fastrand::Rng::with_seed(seed).shuffle(&mut edges);
            let mut board = self.board.clone();
            if edges.iter().all(|&edge| board.play(edge).is_some()) && self.fate(&board) == Some(fate) {
                return Ok(edges);
            }
        }
        Err(format!("no game from here was found to end in a {}", word(&fate)))
    }

    fn fate(&self, board: &Board) -> Option<Fate> {
        let standing = board.standing();
        standing.turn.is_none().then(|| match standing.leader() {
            None => Fate::Tie,
            Some(role) if role == self.role => Fate::Win,
            Some(_) => Fate::Loss,
        })
    }

    fn turn(&self) -> Option<Party> {
        self.board.standing().turn.map(|role| if role == self.role { Party::Player } else { Party::Peer })
    }

    fn whose_turn(&self) -> String {
        self.turn().map_or("the game is over".into(), |side| format!("it is the {}'s turn", word(&side)))
    }
}
