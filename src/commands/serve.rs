//! `serve`: the lobby server.

mod club;
mod page;

use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::Args;
use page::PageChoice;
use serde_json::json;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::console::invitation;
use crate::lobby::{Limits, Lobby};
use crate::nearby::Announcement;
use crate::net::{DEFAULT_MAX_UNSENT, Net, own_addresses};
use crate::server::Server;
use crate::store::{self, StoreError, journal::Journal, keys};
use crate::text::Name;
use crate::wire::native::{Refusal, Report};
use crate::wire::{Invite, LOBBY_PORT, Venue};
use crate::{entropy, signals};

#[derive(Args)]
pub struct Arguments {
    /// 0 takes any free port
    #[arg(long, default_value_t = LOBBY_PORT)]
    port: u16,
    /// Listen on this address only [default: all]
    #[arg(long, value_name = "ADDR")]
    bind: Option<IpAddr>,
    #[command(flatten)]
    data: DataFolder,
    /// Print a JSON event once listening
    #[arg(long)]
    json: bool,
    /// Show the lobby to nearby players, by mDNS
    #[arg(long)]
    announce: bool,
    /// Make the lobby a club of this name, for members only. It stays one
    #[arg(long, value_name = "NAME")]
    club: Option<Name>,
    /// Seats for the computer, each with a game that anyone can join
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=20))]
    house_bots: u8,
    #[command(flatten)]
    page: PageChoice,
    #[command(flatten)]
    limits: LimitChoice,
}

#[derive(Args)]
pub struct DataFolder {
    /// The journal's folder [default: "server" in NetDot's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub fn path(self) -> Result<PathBuf, StoreError> {
        self.data.map_or_else(|| store::home().map(|home| home.join("server")), Ok)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitChoice {
    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.connections)]
    max_connections: usize,
    /// Games open or in play
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.games)]
    max_games: usize,
    /// Connections, and games created, from one address other than this machine's
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.per_address)]
    max_per_address: usize,
    /// Lines a second from one client, legal moves apart; more are read more slowly
    #[arg(long, value_name = "N", default_value_t = Limits::DEFAULT.rate)]
    max_rate: NonZeroU32,
    /// What the games that one address starts in an hour may add to the journal
    #[arg(long, value_name = "MIB", default_value_t = Limits::DEFAULT.stored_mib)]
    max_stored: NonZeroU32,
    /// Output that may wait for a client that does not read
    #[arg(long, value_name = "BYTES", default_value_t = DEFAULT_MAX_UNSENT)]
    max_unsent: usize,
    /// How long a new connection may stay silent
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::DEFAULT.greeting.as_secs() as u32)]
    greeting_timeout: u32,
    /// How long a player may be away before the other can claim the game
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::DEFAULT.grace.as_secs() as u32)]
    grace: u32,
}

impl LimitChoice {
    fn limits(&self) -> Limits {
        Limits {
            connections: self.max_connections,
            games: self.max_games,
            per_address: self.max_per_address,
            rate: self.max_rate,
            stored_mib: self.max_stored,
            greeting: Duration::from_secs(self.greeting_timeout.into()),
            grace: Duration::from_secs(self.grace.into()),
        }
    }
}

pub fn run(
    Arguments { port, bind, data, json, announce, club, house_bots, page, limits }: Arguments,
) -> anyhow::Result<()> {
    let folder = data.path()?;
    let (journal, tables) = Journal::open(&folder)?;
    let mut net = Net::new(limits.max_unsent)?;
    let listening = net.listen(bind, port)?;
    let identity = keys::identity(&folder)?;
    let key = identity.fingerprint();
    net.set_identity(identity);
    net.set_last_line(Report::Error(Refusal::ServerFull));

    let _flushes_the_log = start_log();
    let stop = stop_on_signal(&net)?;
    let page = page.start((bind, port), listening, &folder, limits.limits(), net.door())?;
    let invite = page.invite(listening, key);

    tracing::info!(live_games = tables.len(), last_id = journal.last_id().0, "opened the journal");
    let mut lobby = Lobby::new(limits.limits(), entropy::from_system(), journal.last_id(), tables, Instant::now())
        .with_invite(invite.clone());
    let mut desk = None;
    if let Some(club) = club::found(journal.club()?, club) {
        let secret = club::open_desk(&folder, listening, key)?;
        desk = invite.page.as_ref().zip(page.port()).map(|(site, port)| club::desk_link(site, port, listening, secret));
        lobby = lobby.with_club(club, secret);
    }
    lobby.seat_the_house(house_bots.into(), Instant::now());
    let invite = lobby.club_invite().unwrap_or(invite);
    let mut server = Server::new(net, journal, lobby, stop);
    server.settle()?;

    let descriptors = rlimit::increase_nofile_limit(u64::MAX).ok();
    tracing::info!(journal = %folder.display(), descriptors, "listening on {}", own_addresses(listening)[0]);
    let announced = announce.then(|| Announcement::start(&Venue::Lobby, listening));
    let _announcement = announced.transpose().inspect_err(|error| tracing::warn!("{error}"));
    print_links(&invite, desk, listening, page.port(), json);

    server.run()?;
    tracing::info!("stopped; games in progress go on at the next start");
    Ok(())
}

/// A log that nobody reads loses lines; it does not stop the games.
fn start_log() -> WorkerGuard {
    let (log, guard) = NonBlockingBuilder::default().buffered_lines_limit(4096).finish(std::io::stderr());
    tracing_subscriber::fmt().with_writer(log).with_target(false).init();
    guard
}

fn stop_on_signal(net: &Net) -> anyhow::Result<&'static AtomicBool> {
    static STOP: AtomicBool = AtomicBool::new(false);
    let waker = net.waker();
    signals::on_stop(move || {
        STOP.store(true, Ordering::Relaxed);
        let _ = waker.wake();
    })?;
    Ok(&STOP)
}

fn print_links(invite: &Invite, desk: Option<String>, listening: SocketAddr, web_port: Option<u16>, as_json: bool) {
    let mut event =
        json!({"event": "listening", "port": listening.port(), "web": web_port, "invite": invite.to_string()});
    let mut text = invitation(invite);
    if invite.admission.is_some() {
        event["desk"] = json!(desk);
        text.extend(desk.map(|desk| format!("\nThe desk, for the organiser alone: {desk}")));
    }
    // A closed output is no reason not to serve.
    let _ = writeln!(std::io::stdout(), "{}", if as_json { event.to_string() } else { text });
}
