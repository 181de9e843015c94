//! Compares our Swiss pairings with bbpPairings' Dutch system, giving both the same history for each round.

mod peer;
mod tally;
mod tournament;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Parser;
use netdot::club::pairing;

use tally::{Agreement, Quality};
use tournament::Tournament;

#[derive(Parser)]
#[command(about = "Compare Swiss pairings with bbpPairings on generated tournaments")]
struct Arguments {
    /// The bbpPairings program
    peer: PathBuf,
    /// Each as PLAYERSxROUNDSxTOURNAMENTS
    #[arg(default_values = ["6x5x100", "9x7x100", "17x5x100", "40x7x50", "200x9x4", "1000x3x1"])]
    fields: Vec<Field>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play the peer's pairings instead of ours
    #[arg(long)]
    follow_peer: bool,
}

#[derive(Clone, Copy)]
struct Field {
    players: usize,
    rounds: usize,
    tournaments: usize,
}

impl std::str::FromStr for Field {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Field> {
        let numbers: Vec<usize> = text.split('x').map(str::parse).collect::<Result<_, _>>()?;
        match numbers[..] {
            [players @ 2..=1000, rounds @ (1..), tournaments @ (1..)] => Ok(Field { players, rounds, tournaments }),
            _ => anyhow::bail!("expected 2 to 1000 players, rounds and tournaments, as in 40x7x50"),
        }
    }
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    for &field in &arguments.fields {
        compare(field, &arguments)?;
    }
    Ok(())
}

fn compare(field: Field, arguments: &Arguments) -> anyhow::Result<()> {
    let mut rng = fastrand::Rng::with_seed(arguments.seed);
    let (mut agreement, mut our_quality, mut peer_quality) =
        (Agreement::default(), Quality::default(), Quality::default());
    for _ in 0..field.tournaments {
        let mut tournament = Tournament::new(field.players, field.rounds);
        for round in 0..field.rounds {
            let (ours, our_time) = timed(|| pairing::pair(&tournament.problem));
            let (peers, peer_time) = timed(|| peer::pair(&arguments.peer, &tournament));
            let peers = peers?;
            our_quality.add_attempt(ours.is_some(), our_time);
            peer_quality.add_attempt(peers.is_some(), peer_time);
            // The first round follows from the seeds alone, so counting it would flatter.
            if let (Some(ours), Some(peers), 1..) = (&ours, &peers, round) {
                agreement.add(ours, peers);
                our_quality.add_round(&tournament.problem, ours);
                peer_quality.add_round(&tournament.problem, peers);
            }
            let Some(played) = (if arguments.follow_peer { peers } else { ours }) else { break };
            tournament.play(&played, &mut rng);
        }
    }
    println!("{} players, {} rounds, {} tournaments", field.players, field.rounds, field.tournaments);
    println!("  after round 1: {agreement}\n  ours: {our_quality}\n  peer: {peer_quality}");
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
