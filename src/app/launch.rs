//! From a plan to a running session.

use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use super::Options;
use super::keeper::Keeper;
use crate::entropy;
use crate::game::Terms;
use crate::net::{Net, own_addresses};
use crate::session::{Event, Guest, Host, Local, Outbox, Plan, Route, Session, Visitor};
use crate::store::games::Label;
use crate::store::seats::{Kept, SeatFile};

/// What a front end asks the app to run.
#[derive(Clone, Debug)]
pub enum Launch {
    New(Plan),
    Resume(Label),
}

type Started = (Box<dyn Session>, Keeper);

pub fn start(launch: Launch, options: &Options, net: &mut Net, out: &mut Outbox) -> anyhow::Result<Started> {
    let (now, follow) = (Instant::now(), !options.is_console);
    let session: Box<dyn Session> = match launch {
        Launch::Resume(label) => return resume(label, follow, net, out),
        Launch::New(Plan::Local { game, names, computer }) => Box::new(Local::start(game, names, computer, out)),
        Launch::New(Plan::Host { name, bind, port, variant, clock, classic }) => {
            let (listening, terms) = (listen(bind, port, net, out)?, Terms { variant, clock, unlisted: false });
            Box::new(Host::start(name, listening, terms, classic, entropy::from_system(), now, out))
        }
        Launch::New(Plan::Join { name, address, classic }) => Box::new(Guest::start(name, address, classic, now, out)),
        Launch::New(Plan::Lobby { name, address, insist }) => {
            Box::new(Visitor::start(name, address, insist, follow, now, out))
        }
    };
    Ok((session, Keeper::default()))
}

fn resume(label: Label, follow: bool, net: &mut Net, out: &mut Outbox) -> anyhow::Result<Started> {
    let file = SeatFile::take(label)?;
    let (Kept { seat, .. }, now) = (file.load()?, Instant::now());
    let session: Box<dyn Session> = match seat.route.clone() {
        Route::Local { opponent } => {
            let computer = seat.you.map(|you| you.other()).zip(opponent);
            Box::new(Local::start(seat.game, seat.names, computer, out))
        }
        Route::Host { listening, table } => {
            let listening = listen(Some(listening.ip()), listening.port(), net, out)?;
            Box::new(Host::resume(&seat, (listening, table.into()), file.age(), entropy::from_system(), now, out))
        }
        Route::Guest { address, token } => Box::new(Guest::resume(&seat, address, token, now, out)),
        Route::Lobby { address, token } => Box::new(Visitor::resume(&seat, address, token, follow, now, out)),
    };
    let shown = out.shown().ok_or_else(|| anyhow::anyhow!("That game cannot be resumed."))?;
    Ok((session, Keeper::resuming(label, file, shown.clone())))
}

fn listen(bind: Option<IpAddr>, port: u16, net: &mut Net, out: &mut Outbox) -> anyhow::Result<SocketAddr> {
    let listening = net.listen(bind, port)?;
    out.emit(Event::Listening(own_addresses(listening)));
    Ok(listening)
}
