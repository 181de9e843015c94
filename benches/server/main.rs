//! The server against a bare relay under the same load: `cargo bench --no-default-features --bench server [-- PART…]`.
//! `--small` takes a hundredth of the games and a tenth of the time, to show that a part works.

mod club;
mod relay;
mod subject;

use std::io::{Seek, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use netdot_conformance::load::{Figures, Load};
use netdot_conformance::transport::Transport;
use subject::Subject;
use tempfile::TempDir;

const SECOND: Duration = Duration::from_secs(1);
const FLAT_OUT: Duration = Duration::ZERO;

type Part = (&'static str, fn() -> Result<()>);
const PARTS: [Part; 9] = [
    ("fsync", fsync),
    ("idle", idle),
    ("saturated", saturated),
    ("paced", paced),
    ("transports", transports),
    ("encrypted", encrypted),
    ("club", club::run),
    ("flat", flat),
    ("history", history),
];

fn main() -> Result<()> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench" && argument != "--small").collect();
    if arguments == ["--relay"] {
        return Ok(relay::run()?);
    }
    let names = PARTS.map(|(name, _)| name);
    anyhow::ensure!(arguments.iter().all(|name| names.contains(&name.as_str())), "the parts are {}", names.join(", "));
    let mut chosen =
        PARTS.into_iter().filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|part| part == name));
    chosen.try_for_each(|(_, part)| part())
}

fn is_small() -> bool {
    std::env::args().any(|argument| argument == "--small")
}

fn games(count: u32) -> u32 {
    if is_small() { count / 100 } else { count }
}

fn seconds(count: u32) -> Duration {
    count * if is_small() { SECOND / 10 } else { SECOND }
}

/// Beside the build, since the system's temporary folder may be in memory.
fn folder() -> Result<TempDir> {
    Ok(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

struct Sample {
    figures: Figures,
    /// Microseconds for each move.
    cpu: f64,
    kib_per_game: f64,
}

impl Sample {
    fn print(&self, name: &str, games: u32, interval: Duration) {
        let pace = if interval == FLAT_OUT { "flat out" } else { "a move a second" };
        let (rate, cpu) = (self.figures.moves_per_second(), self.cpu);
        let [p50, p99, max] = [50.0, 99.0, 100.0].map(|at| self.figures.latency_ms(at));
        println!(
            "  {name:9} {games} games, {pace}: {rate:.0} moves/s, {cpu:.1} µs CPU a move, p50 {p50:.2} ms, p99 {p99:.2} ms, max {max:.1} ms"
        );
    }
}

fn sample(subject: Subject, games: u32, time: Duration, interval: Duration) -> Result<Sample> {
    let (sample, load) = measure(&subject, games, time, interval)?;
    // Killed with its games in play, rather than left to see them abandoned.
    drop((subject, load));
    Ok(sample)
}

fn measure(subject: &Subject, games: u32, time: Duration, interval: Duration) -> Result<(Sample, Load)> {
    let empty = subject.resident_kib()?;
    let mut load = subject.load(games, "8x8")?;
    let before = subject.cpu()?;
    let figures = load.play(time, interval)?;
    let cpu = (subject.cpu()? - before).as_secs_f64() * 1e6 / figures.moves() as f64;
    let kib_per_game = (subject.resident_kib()? - empty) / f64::from(games);
    Ok((Sample { figures, cpu, kib_per_game }, load))
}

/// The relay's sample and the server's, and the folder that the server left.
fn compare(games: u32, time: Duration, interval: Duration) -> Result<([Sample; 2], TempDir)> {
    let (relay, data) = (sample(Subject::relay()?, games, time, interval)?, folder()?);
    let server = sample(Subject::server(data.path())?, games, time, interval)?;
    relay.print("relay", games, interval);
    server.print("server", games, interval);
    Ok(([relay, server], data))
}

fn fsync() -> Result<()> {
    let (mut file, mut times) = (tempfile::tempfile_in(env!("CARGO_TARGET_TMPDIR"))?, Vec::new());
    for _ in 0..1000 {
        let start = Instant::now();
        file.rewind().and_then(|()| file.write_all(&[1; 4096])).and_then(|()| file.sync_all())?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("write and fsync of 4 KiB: p50 {:.2?}, p99 {:.2?}", times[500], times[990]);
    Ok(())
}

fn idle() -> Result<()> {
    let data = folder()?;
    let server = Subject::server(data.path())?;
    std::thread::sleep(SECOND);
    let before = server.cpu()?;
    std::thread::sleep(3 * SECOND);
    println!(
        "empty server: {:?} of CPU in 3 s (target 0), {:.1} MiB",
        server.cpu()? - before,
        server.resident_kib()? / 1024.0
    );
    Ok(())
}

fn saturated() -> Result<()> {
    let rounds = (0..5).map(|_| Ok(compare(games(1000), seconds(3), FLAT_OUT)?.0)).collect::<Result<Vec<_>>>()?;
    let ratio = |of: fn(&Sample) -> f64| median(rounds.iter().map(|[relay, server]| of(server) / of(relay)));
    println!(
        "throughput: {:.2} of the relay's (target 0.6 or more)",
        ratio(|sample| sample.figures.moves_per_second())
    );
    println!("CPU a move: {:.2} of the relay's (target 2 or less)", ratio(|sample| sample.cpu));
    Ok(())
}

fn paced() -> Result<()> {
    let games = games(9000);
    let ([relay, server], data) = compare(games, seconds(30), SECOND)?;
    let [relay_p99, p99] = [&relay, &server].map(|sample| sample.figures.latency_ms(99.0));
    let ratio = p99 / relay_p99;
    println!("p99 at {games} games: {p99:.2} ms (target under 10), {ratio:.1} of the relay's (target 5 or less)");
    println!("memory: {:.1} KiB a game (target 8 or less)", server.kib_per_game);
    restart(&format!("{games} live games"), &data)
}

/// Each round runs all three, so that a slow moment of the machine falls on few of the ratios.
fn transports() -> Result<()> {
    let (games, mut ratios) = (games(1000), [Vec::new(), Vec::new()]);
    let rate = |transport: Transport| -> Result<f64> {
        let data = folder()?;
        let sample = sample(Subject::server_by(transport, data.path())?, games, seconds(3), FLAT_OUT)?;
        sample.print(&transport.to_string(), games, FLAT_OUT);
        Ok(sample.figures.moves_per_second())
    };
    for _ in 0..5 {
        let plain = rate(Transport::Tcp)?;
        ratios[0].push(rate(Transport::Tls)? / plain);
        ratios[1].push(rate(Transport::WebSocket)? / plain);
    }
    for (name, ratio) in ["TLS", "WebSocket"].into_iter().zip(ratios.map(median)) {
        println!("throughput over {name}: {ratio:.2} of the plain server's (target 0.75 or more)");
    }
    Ok(())
}

fn encrypted() -> Result<()> {
    let (games, data) = (games(9000), folder()?);
    let mut server = Subject::server_by(Transport::Tls, data.path())?;
    let (sample, mut load) = measure(&server, games, seconds(10), SECOND)?;
    sample.print("tls", games, SECOND);
    println!("memory over TLS: {:.1} KiB a game (target 20 or less)", sample.kib_per_game);
    let mut restarted = Ok(());
    let back = load.outlast(|| restarted = server.restart());
    restarted?;
    println!("after a kill, the clients of {games} games over TLS are all back in {:.1?} (target 15 s or less)", back?);
    drop((server, load));
    Ok(())
}

fn flat() -> Result<()> {
    for (time, interval) in [(seconds(5), FLAT_OUT), (seconds(8), SECOND)] {
        let (few, many) = (compare(games(900), time, interval)?.0, compare(games(9000), time, interval)?.0);
        let [relay, server] = [0, 1].map(|subject| many[subject].cpu / few[subject].cpu);
        println!("CPU a move at {} games against {}: server {server:.2}, relay {relay:.2}", games(9000), games(900));
    }
    Ok(())
}

fn history() -> Result<()> {
    let data = folder()?;
    let server = Subject::server(data.path())?;
    let (mut load, mut finished) = (server.load(games(1000), "2x2")?, 0);
    for milestone in [10_000, 60_000, 110_000].map(|count| u64::from(games(count))) {
        while finished < milestone {
            finished += load.play(SECOND, FLAT_OUT)?.finished;
        }
        println!("  after {finished} finished games: {:.1} MiB", server.resident_kib()? / 1024.0);
    }
    drop(server);
    println!("journal: {} bytes a game", data.path().join("journal.sqlite").metadata()?.len() / finished);
    restart(&format!("those and {} live games", games(1000)), &data)
}

fn restart(what: &str, data: &TempDir) -> Result<()> {
    let start = Instant::now();
    let server = Subject::server(data.path())?;
    println!("start after a kill with {what}: {:.0?}, {:.1} MiB", start.elapsed(), server.resident_kib()? / 1024.0);
    Ok(())
}
