//! The names that Othello players give to the common openings.

use std::sync::LazyLock;

use super::symmetry::Key;
use crate::game::{Game, Variant};

const OPENINGS: [(&str, &str); 30] = [
    ("Parallel", "c4 c5"),
    ("Diagonal", "c4 c3"),
    ("Wing", "c4 c3 e6 c5"),
    ("Semi-Wing", "c4 c3 f5 c5"),
    ("Snake", "c4 c3 d3 c5 b3"),
    ("Heath", "c4 c3 d3 c5 b4"),
    ("Raccoon Dog", "c4 c3 d3 c5 b5"),
    ("Cow", "c4 c3 d3 c5 d6"),
    ("Chimney", "c4 c3 d3 c5 d6 e3"),
    ("Bat", "c4 c3 d3 c5 d6 f4 b4"),
    ("Buffalo", "c4 c3 d3 c5 f6"),
    ("Perpendicular", "c4 e3"),
    ("Horse", "c4 e3 f4 c5 e6"),
    ("Mimura", "c4 e3 f4 c5 d6 e6"),
    ("Shaman", "c4 e3 f4 c5 d6 f3 c6"),
    ("Inoue", "c4 e3 f4 c5 d6 f3 d3"),
    ("Bhagat", "c4 e3 f4 c5 d6 f3 e2"),
    ("Ralle", "c4 e3 f4 c5 d6 f3 e6 c6"),
    ("Rose", "c4 e3 f4 c5 d6 f3 e6 c3 d3 e2"),
    ("No-Cat", "c4 e3 f5 b4"),
    ("Italian", "c4 e3 f5 e6 d3"),
    ("Cat", "c4 e3 f5 e6 f4"),
    ("Tiger", "c4 e3 f6 e6 f5"),
    ("Aubrey", "c4 e3 f6 e6 f5 g6"),
    ("Stephenson", "c4 e3 f6 e6 f5 c5 c3"),
    ("No-Kung", "c4 e3 f6 e6 f5 c5 c3 b4"),
    ("Kung", "c4 e3 f6 e6 f5 c5 c3 g5"),
    ("Leader's Tiger", "c4 e3 f6 e6 f5 c5 d3"),
    ("Brightwell", "c4 e3 f6 e6 f5 c5 d6"),
    ("Rose-Bill", "c4 e3 f6 e6 f5 c5 f4 g6 f7"),
];

/// The last named position that the game went through, by any order of moves and on a board turned any way.
pub fn opening_name(game: &Game) -> Option<&'static str> {
    static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
        let game = |moves: &str| format!("othello: {moves}").parse::<Game>().expect("the openings are legal");
        OPENINGS.into_iter().map(|(_, moves)| Key::of(game(moves).position())).collect()
    });
    if game.variant() != Variant::Othello {
        return None;
    }
    let (mut position, mut name) = (game.start(), None);
    for mv in game.moves() {
        position.play(mv).ok()?;
        let key = Key::of(&position);
        name = KEYS.iter().position(|known| known.is_same_position(key)).map(|index| OPENINGS[index].0).or(name);
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::symmetry::Symmetry;
    use crate::testing::play;

    #[test]
    fn each_opening_is_known_under_all_four_symmetries() {
        for (name, moves) in OPENINGS {
            let game = play("othello", moves);
            for symmetry in Symmetry::ALL {
                let turned = Game::replay(Variant::Othello, game.moves().map(|mv| symmetry.of_move(mv))).unwrap();
                assert_eq!(opening_name(&turned), Some(name));
            }
        }
    }

    #[test]
    fn a_name_lasts_past_its_last_move() {
        assert_eq!(opening_name(&play("othello", "f5")), None);
        assert_eq!(opening_name(&play("othello", "f5 d6 c3 d3 c4 b3")), Some("Aubrey"));
        assert_eq!(opening_name(&play("othello", "f5 d6 c3 d3 c4 f4")), Some("Tiger"));
    }
}
