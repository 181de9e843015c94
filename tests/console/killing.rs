//! `kill -9` in the middle of many games at full speed.

use std::collections::BTreeSet;
use std::sync::mpsc::{self, Sender};

use fastrand::Rng;
use netdot::game::{Game, Move};

use crate::support::{Home, PATIENCE, Peer};

const PAIRS: u64 = 32;
const GAMES: [(&str, &str); 3] = [("othello", "60+1"), ("dots 3x3", ""), ("dots 12x12", "")];

/// A game as its players were told it.
struct Told {
    id: String,
    tokens: [String; 2],
    confirmed: Game,
    in_flight: Option<Move>,
}

struct Pair {
    rng: Rng,
    ids: Vec<String>,
    /// Since the last restart. Only the last can be unfinished.
    games: Vec<Told>,
}

impl Pair {
    /// Checks every game against what the restarted server has, and sits down at the unfinished one.
    fn come_back(&mut self, address: &str) -> [Peer; 2] {
        for told in &mut self.games {
            let stored = Peer::resumed(address, &told.tokens[self.rng.usize(..2)]).1;
            if let Some(mv) = told.in_flight.take().filter(|_| stored != told.confirmed) {
                told.confirmed.play(mv).unwrap();
            }
            assert_eq!(stored.to_string(), told.confirmed.to_string(), "game {}", told.id);
        }
        self.games.retain(|told| told.confirmed.position().turn().is_some());
        match self.games.last() {
            Some(told) => told.tokens.each_ref().map(|token| Peer::resumed(address, token).0),
            None => [(); 2].map(|()| Peer::connect(address)),
        }
    }

    /// Ends when the server does.
    fn play_on(&mut self, mut players: [Peer; 2], confirmations: Sender<()>) -> Option<()> {
        loop {
            let Some(turn) = self.games.last().and_then(|told| told.confirmed.position().turn()) else {
                self.start_game(&mut players)?;
                continue;
            };
            let told = self.games.last_mut()?;
            let mv = *told.in_flight.insert(self.rng.choice(told.confirmed.position().legal_moves())?);
            players[turn].play(mv)?;
            told.confirmed.play(told.in_flight.take()?).unwrap();
            confirmations.send(()).unwrap();
        }
    }

    fn start_game(&mut self, players: &mut [Peer; 2]) -> Option<()> {
        let (variant, clock) = self.rng.choice(GAMES)?;
        let tokens = [(); 2].map(|()| format!("{:032x}", self.rng.u128(..)));
        let create = format!("board off\ntoken {}\ncreate {variant} {clock}", tokens[0]);
        let id = players[0].ask(&create, |line| line.starts_with("created"))?.split_off("created ".len());
        self.ids.push(id.clone());
        players[1].ask(&format!("board off\ntoken {}\njoin {id}", tokens[1]), |line| line.ends_with(&tokens[1]))?;
        self.games.push(Told { id, tokens, confirmed: Game::new(variant.parse().unwrap()), in_flight: None });
        Some(())
    }
}

fn kill_under_load(rounds: usize) {
    let (home, mut rng, mut moves) = (Home::new(), Rng::with_seed(9), 0);
    let mut pairs = Vec::from_iter((0..PAIRS).map(|_| Pair { rng: rng.fork(), ids: Vec::new(), games: Vec::new() }));
    for _ in 0..rounds {
        let ((mut server, address), (sender, confirmations)) = (home.listen("serve"), mpsc::channel());
        let seated = Vec::from_iter(pairs.iter_mut().map(|pair| (pair.come_back(&address), sender.clone(), pair)));
        std::thread::scope(|scope| {
            for (players, sender, pair) in seated {
                scope.spawn(move || pair.play_on(players, sender));
            }
            moves += (0..rng.usize(1..5000)).map_while(|_| confirmations.recv_timeout(PATIENCE).ok()).count();
            server.kill();
        });
        assert_eq!(server.wait().0.filter(|_| cfg!(unix)), None, "the server ended by itself");
    }
    let (_server, address) = home.listen("serve");
    pairs.iter_mut().for_each(|pair| drop(pair.come_back(&address)));
    let ids = Vec::from_iter(pairs.iter().flat_map(|pair| &pair.ids));
    assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len(), "an id was used twice");
    println!("{rounds} kills, {} games, {moves} confirmed moves", ids.len());
}

#[test]
fn no_confirmed_move_is_lost() {
    kill_under_load(4);
}

#[test]
#[ignore = "takes minutes"]
fn no_confirmed_move_is_lost_in_a_hundred_kills() {
    kill_under_load(100);
}
