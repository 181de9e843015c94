//! Turning both players' clicks into a game, when it is not known where the peer's board starts.
//!
//! Most programs put the first dot at pixel 0, and one puts it at 50. That is exactly one box, so an
//! inner click fits both. The clicks are logged, and played again whenever the origin changes.

use crate::game::dots::Size;
use crate::game::{Game, Move, Player, Variant};
use crate::wire::pixels::{Geometry, Pixel};

const SHIFTED_ORIGIN: u16 = 50;

/// How far past the last dot the clicks of a program with origin 0 go.
const OVERSHOOT: i64 = 12;

/// Real games stay under 200 clicks. Past this many the log stops, and the origin stays as it is.
const MAX_CLICKS: usize = 10_000;

struct Reading {
    geometry: Geometry,
    game: Game,
}

impl Reading {
    fn of(size: Size, geometry: Geometry, clicks: &[(Player, Pixel)]) -> Reading {
        let mut reading = Reading { geometry, game: Game::new(Variant::Dots(size)) };
        clicks.iter().for_each(|&(player, pixel)| reading.click(player, pixel));
        reading
    }

    fn click(&mut self, player: Player, pixel: Pixel) {
        let line = self.geometry.line_at(self.game.variant().size(), pixel);
        // A click on a drawn line, or out of turn, changes nothing.
        let _ = self.game.play_as(player, Move::Line(line));
    }
}

pub struct Clicks {
    peer: Player,
    log: Vec<(Player, Pixel)>,
    reading: Reading,
    /// The game under the other origin, for as long as that is possible.
    rival: Option<Reading>,
    far_clicks: u8,
}

impl Clicks {
    /// Without a `fixed` geometry, the origin is worked out from the clicks of `peer`.
    pub fn new(size: Size, fixed: Option<Geometry>, peer: Player) -> Clicks {
        let shifted = Geometry { origin: SHIFTED_ORIGIN, ..Geometry::USUAL };
        let reading = Reading::of(size, fixed.unwrap_or(Geometry::USUAL), &[]);
        Clicks {
            peer,
            log: Vec::new(),
            far_clicks: 0,
            reading,
            rival: fixed.is_none().then(|| Reading::of(size, shifted, &[])),
        }
    }

    pub fn game(&self) -> &Game {
        &self.reading.game
    }

    pub fn geometry(&self) -> Geometry {
        self.reading.geometry
    }

    /// The other possible origin, if under it the turn would be the other player's.
    /// One far click may be a stray, but a second is reason enough not to trouble the player.
    pub fn doubt(&self) -> Option<u16> {
        let rival = self.rival.as_ref().filter(|_| self.far_clicks < 2)?;
        (rival.game.position().turn() != self.game().position().turn()).then_some(rival.geometry.origin)
    }

    pub fn click(&mut self, player: Player, pixel: Pixel) {
        if self.log.len() < MAX_CLICKS {
            self.log.push((player, pixel));
        } else {
            self.rival = None;
        }
        self.reading.click(player, pixel);
        let Some(rival) = &mut self.rival else { return };
        rival.click(player, pixel);
        if player != self.peer {
            return;
        }

        let size = rival.game.variant().size();
        let beyond = |at: i64, boxes: u8| at > i64::from(boxes) * i64::from(Geometry::USUAL.pitch) + OVERSHOOT;
        let proves_zero = pixel.x.min(pixel.y) < SHIFTED_ORIGIN.into();
        let suggests_shifted = beyond(pixel.x, size.columns()) || beyond(pixel.y, size.rows());
        self.far_clicks = self.far_clicks.saturating_add(suggests_shifted.into());
        if (proves_zero || suggests_shifted) && proves_zero == (rival.geometry.origin == 0) {
            std::mem::swap(&mut self.reading, rival);
        }
        if proves_zero {
            self.rival = None;
        }
    }

    /// Reads every click so far from `origin`, and stops guessing. False if the log has overflowed.
    pub fn fix_origin(&mut self, origin: u16) -> bool {
        let is_whole = self.log.len() < MAX_CLICKS;
        if is_whole {
            self.reading = Reading::of(self.game().variant().size(), Geometry { origin, ..self.geometry() }, &self.log);
            self.rival = None;
        }
        is_whole
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::classic::Message;

    fn moves(clicks: &Clicks) -> String {
        clicks.game().moves().map(|mv| format!("{mv} ")).collect::<String>().trim_end().into()
    }

    #[test]
    fn the_captured_games_replay_to_their_recorded_scores() {
        let captures = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/captures")).unwrap();
        let mut replayed = 0;
        for path in captures.map(|entry| entry.unwrap().path()) {
            let text = std::fs::read_to_string(&path).unwrap();
            let java = if text.contains("program as the server") { Player::One } else { Player::Two };
            let mut clicks = Clicks::new(Size::CLASSIC, None, java);
            for (sender, line) in text.lines().filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once("> "))
            {
                if let Ok(Message::Click(pixel)) = Message::parse(line) {
                    clicks.click(if sender == "S" { Player::One } else { Player::Two }, pixel);
                }
            }
            let [one, two] = clicks.game().position().score();
            assert!(text.contains(&format!("server first: {one}-{two}.")), "{path:?} gave {one}-{two}");
            replayed += 1;
        }
        assert_eq!(replayed, 6);
    }

    #[test]
    fn a_far_click_moves_the_board_and_a_near_one_moves_it_back_for_good() {
        let mut clicks = Clicks::new(Size::CLASSIC, None, Player::Two);
        clicks.click(Player::One, Pixel { x: 125, y: 110 });
        clicks.click(Player::Two, Pixel { x: 413, y: 175 });
        assert_eq!(moves(&clicks), "b2c2 h3h4");
        clicks.click(Player::Two, Pixel { x: 49, y: 75 });
        assert_eq!(moves(&clicks), "c3d3 i4i5");
        clicks.click(Player::Two, Pixel { x: 450, y: 175 });
        assert_eq!(clicks.geometry().origin, 0);
    }

    #[test]
    fn a_second_far_click_ends_the_doubt() {
        let mut clicks = Clicks::new(Size::CLASSIC, None, Player::Two);
        clicks.click(Player::One, Pixel { x: 390, y: 175 });
        clicks.click(Player::Two, Pixel { x: 448, y: 175 });
        assert_eq!(clicks.doubt(), Some(0));
        clicks.click(Player::Two, Pixel { x: 448, y: 175 });
        assert_eq!(clicks.doubt(), None);
    }

    #[test]
    fn readings_that_disagree_on_the_turn_raise_a_doubt_until_one_is_chosen() {
        let mut clicks = Clicks::new(Size::CLASSIC, None, Player::Two);
        clicks.click(Player::One, Pixel { x: 75, y: 10 });
        assert_eq!(clicks.doubt(), None);
        clicks.click(Player::Two, Pixel { x: 75, y: 55 });
        assert_eq!(clicks.doubt(), Some(50));
        assert!(clicks.fix_origin(50));
        assert_eq!((clicks.doubt(), moves(&clicks).as_str()), (None, "a1b1"));
    }
}
