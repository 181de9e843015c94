//! A raw socket as a player in a lobby.

use std::io::Write;

use netdot::game::{Game, Move};
use netdot::wire::native::Report;

use super::Peer;

impl Peer {
    /// The players of a new game, and their tokens.
    pub fn seated(address: &str, terms: &str) -> ([Peer; 2], [String; 2]) {
        let mut players = [Peer::connect(address), Peer::connect(address)];
        players[0].send(&format!("board off\ncreate {terms}"));
        let join = players[0].expect("created").replace("created", "board off\njoin");
        players[1].send(&join);
        let tokens = players.each_mut().map(|player| player.expect("seat").split_off("seat 1 ".len()));
        players.iter_mut().for_each(|player| drop(player.expect("status 1")));
        (players, tokens)
    }

    /// With the game as the server has it.
    pub fn resumed(address: &str, token: &str) -> (Peer, Game) {
        let (mut player, mut game) = (Peer::connect(address), None);
        player.send(&format!("board off\nresume {token}\nping"));
        let lines = player.lines_through("pong");
        for line in &lines {
            match (Report::parse(line).ok(), &mut game) {
                (Some(Report::Table(_, terms)), _) => game = Some(Game::new(terms.variant)),
                (Some(Report::Moves(moves)), Some(game)) => moves.into_iter().for_each(|mv| game.play(mv).unwrap()),
                _ => {}
            }
        }
        (player, game.unwrap_or_else(|| panic!("no seat: {lines:#?}")))
    }

    /// Sends `line`, and returns the first answer that is `wanted`, or `None` if the server dies first.
    pub fn ask(&mut self, line: &str, wanted: impl Fn(&str) -> bool) -> Option<String> {
        self.stream().write_all(format!("{line}\n").as_bytes()).ok()?;
        std::iter::from_fn(|| self.line())
            .inspect(|line| assert!(!line.starts_with("error"), "{line}"))
            .find(|line| wanted(line))
    }

    /// `Some` once the move is confirmed.
    pub fn play(&mut self, mv: Move) -> Option<String> {
        self.ask(&mv.to_string(), |line| line.starts_with("moved") && line.ends_with(&format!(" {mv}")))
    }
}
