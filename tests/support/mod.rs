//! What the process tests share. Everything waits on events; the time limit only turns a hang into a failure.
#![allow(dead_code, reason = "each test program uses its own part")]

mod native;
mod peer;
mod process;
mod relay;

use std::time::Duration;

pub use peer::Peer;
pub use process::{Home, Process};
#[allow(unused_imports)]
pub use relay::Relay;

pub const PATIENCE: Duration = Duration::from_secs(60);

/// Moves on 2 × 2 boxes that end 2–2.
pub const TIE: &str = "a1b1 b1c1 a2b2 b2c2 a1a2 c1c2 a3b3 b1b2 b3c3 a2a3 c2c3 b2b3";

/// After these Black has no move, and White moves again.
pub const UP_TO_A_PASS: &str = "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8";

/// Plays `moves` in a game that has just shown its first state, each by whoever is to move,
/// and checks that both sides agree after every one. Returns the last state.
pub fn play_out(players: &mut [Process; 2], moves: &str) -> serde_json::Value {
    let mut state = serde_json::json!({"turn": 1});
    for mv in moves.split_whitespace() {
        players[state["turn"].as_u64().unwrap() as usize - 1].say(mv);
        state = players[0].expect("state");
        assert_eq!(players[1].expect("state")["moves"], state["moves"]);
        assert_eq!(state["moves"].as_array().unwrap().last().unwrap(), mv);
    }
    state
}
