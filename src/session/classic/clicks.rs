//! Turning both players' clicks into a game, when it is not known where the peer's board starts.
//!
//! Most programs put the first dot at pixel 0, some a few pixels further on, and one at 50. Every click is played
//! under each of these origins. The origins are weighed by where the peer's clicks fall and by how many of them
//! draw nothing, and the game in use is the one with the most weight behind it.

mod aim;

use aim::{Aim, MAX_OFFSET};

use crate::game::dots::{Line, Size};
use crate::game::{Game, Move, Player, Variant};
use crate::wire::pixels::{Geometry, Pixel};

/// Exactly one box on, so that an inner click fits it as well as it fits 0.
const SHIFTED_ORIGIN: u16 = 50;

/// How common an origin is, against 0.
const SHIFTED_PRIOR: f64 = 0.15;
const OFFSET_PRIOR: f64 = 0.02;

/// How far outside its board a program's clicks go, and how likely one is to stray further.
const OVERSHOOT: i64 = 12;
const STRAY: f64 = 0.005;

// The least weight, against the game in use, for which a rival raises a doubt.
/// It only has another line.
const DOUBT_OF_LINE: f64 = 0.3;
/// Under it both sides would be waiting.
const DOUBT_OF_WAITING: f64 = 0.02;
/// They would be waiting because the latest click was dropped.
const DOUBT_OF_DROPPED: f64 = 0.004;
/// It is a whole box away, and has the other player to move.
const DOUBT_OF_SHIFT: f64 = 0.001;

/// The origin in use gives way to one that reads the same game once that is this much likelier.
const CLEARLY_LIKELIER: f64 = 3.0;

/// Real games stay under 200 clicks. Past this many the log stops, and the origin stays as it is.
const MAX_CLICKS: usize = 10_000;

/// A click that may mean either of two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// Under the origin in use, and then under its rival.
    pub readings: [Reading; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub origin: u16,
    pub line: Line,
}

/// The game as it stands if the peer has this geometry.
struct Guess {
    geometry: Geometry,
    game: Game,
    /// Whether the latest click drew a line: one on a drawn line, or out of turn, changes nothing.
    has_just_drawn: bool,
    /// The chance of this origin, before the clicks' places within their boxes are counted.
    chance: f64,
    peer_clicks: u32,
    /// The peer's clicks that drew nothing.
    idle_clicks: u32,
}

impl Guess {
    fn new(size: Size, geometry: Geometry, chance: f64) -> Guess {
        let game = Game::new(Variant::Dots(size));
        Guess { geometry, game, has_just_drawn: false, chance, peer_clicks: 0, idle_clicks: 0 }
    }

    fn read(&self, pixel: Pixel) -> Reading {
        Reading { origin: self.geometry.origin, line: self.geometry.line_at(self.game.variant().size(), pixel) }
    }

    fn click(&mut self, player: Player, pixel: Pixel) {
        self.has_just_drawn = self.game.play_as(player, Move::Line(self.read(pixel).line)).is_ok();
    }

    fn weigh_peer_click(&mut self, pixel: Pixel) {
        // Most programs send only moves. One that has sent an idle click is expected to send more.
        let idle = (f64::from(self.idle_clicks) + 0.1) / (f64::from(self.peer_clicks) + 2.0);
        self.chance *= if self.has_just_drawn { 1.0 - idle } else { idle };
        self.peer_clicks += 1;
        self.idle_clicks += u32::from(!self.has_just_drawn);

        let (size, origin) = (self.game.variant().size(), i64::from(self.geometry.origin));
        let far_edge = |boxes: u8| origin + i64::from(boxes) * i64::from(self.geometry.pitch) + OVERSHOOT;
        if pixel.x > far_edge(size.columns()) || pixel.y > far_edge(size.rows()) {
            self.chance *= STRAY;
        }
    }

    fn is_shifted(&self) -> bool {
        self.geometry.origin == SHIFTED_ORIGIN
    }

    fn agrees_with(&self, other: &Guess) -> bool {
        self.is_shifted() == other.is_shifted() && self.game.position() == other.game.position()
    }
}

pub struct Clicks {
    peer: Player,
    log: Vec<(Player, Pixel)>,
    aim: Aim,
    /// Never empty. The first is in use.
    guesses: Vec<Guess>,
}

impl Clicks {
    /// Without a `fixed` geometry, the origin is worked out from the clicks of `peer`.
    pub fn new(size: Size, fixed: Option<Geometry>, peer: Player) -> Clicks {
        let mut guesses = vec![Guess::new(size, fixed.unwrap_or(Geometry::USUAL), 1.0)];
        if fixed.is_none() {
            let at = |origin: u16, prior: f64| Guess::new(size, Geometry { origin, ..Geometry::USUAL }, prior);
            guesses.extend((1..=MAX_OFFSET).map(|origin| at(origin, OFFSET_PRIOR)));
            guesses.push(at(SHIFTED_ORIGIN, SHIFTED_PRIOR));
        }
        Clicks { peer, log: Vec::new(), aim: Aim::new(), guesses }
    }

    pub fn game(&self) -> &Game {
        &self.guesses[0].game
    }

    /// Our own clicks are to be made with this.
    pub fn geometry(&self) -> Geometry {
        self.guesses[0].geometry
    }

    /// The two readings of a click that the player should choose between, by `fix_origin`.
    pub fn doubt(&self) -> Option<Doubt> {
        self.deciding_click().map(|(_, doubt)| doubt)
    }

    pub fn click(&mut self, player: Player, pixel: Pixel) {
        if self.log.len() < MAX_CLICKS {
            self.log.push((player, pixel));
        } else {
            self.guesses.truncate(1);
        }
        for guess in &mut self.guesses {
            guess.click(player, pixel);
            if player == self.peer {
                guess.weigh_peer_click(pixel);
            }
        }
        if player != self.peer || self.guesses.len() == 1 {
            return;
        }
        // The program whose board starts at 50 sends no click from the margin before it.
        if pixel.x.min(pixel.y) < SHIFTED_ORIGIN.into() {
            self.guesses.retain(|guess| !guess.is_shifted());
        }
        self.aim.note(pixel);
        self.rescale();
        self.use_the_likeliest();
    }

    /// Reads every click so far from `origin`. False if the log has overflowed.
    ///
    /// An answer to the doubt settles what its click meant, and the origins that agree on that stay possible.
    /// Any other origin ends the guessing.
    pub fn fix_origin(&mut self, origin: u16) -> bool {
        if self.log.len() >= MAX_CLICKS {
            return false;
        }
        let answered = self.deciding_click().and_then(|(pixel, doubt)| {
            doubt.readings.into_iter().find(|reading| reading.origin == origin).map(|reading| (pixel, reading.line))
        });
        if let Some((pixel, line)) = answered {
            self.guesses.retain(|guess| guess.read(pixel).line == line);
            self.guesses.sort_by_key(|guess| guess.geometry.origin != origin);
            self.rescale();
        } else {
            let mut fixed = Guess::new(self.game().variant().size(), Geometry { origin, ..self.geometry() }, 1.0);
            for &(player, pixel) in &self.log {
                fixed.click(player, pixel);
            }
            self.guesses = vec![fixed];
        }
        true
    }

    /// Keeps a long run of clicks from wearing every chance down to 0.
    fn rescale(&mut self) {
        let best = self.guesses.iter().map(|guess| guess.chance).fold(0.0, f64::max);
        self.guesses.iter_mut().for_each(|guess| guess.chance = (guess.chance / best).max(f64::MIN_POSITIVE));
    }

    fn weight(&self, guess: &Guess) -> f64 {
        guess.chance * self.aim.fit(guess.geometry.origin)
    }

    /// The weight of all the origins that give the same game as `guess`.
    fn support(&self, guess: &Guess) -> f64 {
        self.guesses.iter().filter(|other| other.agrees_with(guess)).map(|other| self.weight(other)).sum()
    }

    /// The likeliest origin of the likeliest game, as its place in `guesses`.
    fn likeliest(&self, is_wanted: impl Fn(&Guess) -> bool) -> Option<usize> {
        let wanted = self.guesses.iter().enumerate().filter(|(_, guess)| is_wanted(guess));
        let ranked = wanted.map(|(index, guess)| (index, self.support(guess), self.weight(guess)));
        ranked.max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2))).map(|(index, ..)| index)
    }

    fn use_the_likeliest(&mut self) {
        let best = self.likeliest(|_| true).unwrap_or(0);
        let (used, rival) = (&self.guesses[0], &self.guesses[best]);
        if !rival.agrees_with(used) || self.weight(rival) > CLEARLY_LIKELIER * self.weight(used) {
            self.guesses.swap(0, best);
        }
    }

    fn is_worth_asking_about(&self, rival: &Guess) -> bool {
        let used = &self.guesses[0];
        let [used_turn, rival_turn] = [used, rival].map(|guess| guess.game.position().turn());
        let is_a_box_away = rival.is_shifted() != used.is_shifted();
        // A whole box away every line differs, and the first click near an edge will tell.
        if rival.agrees_with(used) || is_a_box_away && rival_turn == used_turn {
            return false;
        }
        let both_would_wait = rival_turn != Some(self.peer) && used_turn == Some(self.peer);
        let least = if is_a_box_away {
            DOUBT_OF_SHIFT
        } else if both_would_wait && rival.has_just_drawn && !used.has_just_drawn {
            DOUBT_OF_DROPPED
        } else if both_would_wait {
            DOUBT_OF_WAITING
        } else {
            DOUBT_OF_LINE
        };
        self.support(rival) >= least * self.support(used)
    }

    /// The latest click that the likeliest rival reads as another line.
    fn deciding_click(&self) -> Option<(Pixel, Doubt)> {
        let rival = &self.guesses[self.likeliest(|guess| self.is_worth_asking_about(guess))?];
        let read = |&(_, pixel): &(Player, Pixel)| {
            (pixel, Doubt { readings: [self.guesses[0].read(pixel), rival.read(pixel)] })
        };
        self.log.iter().rev().map(read).find(|(_, Doubt { readings: [used, other] })| used.line != other.line)
    }
}

#[cfg(test)]
mod tests;
