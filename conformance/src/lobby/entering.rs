//! The steps that open a connection, by each transport, to a lobby or a host.

use std::ops::ControlFlow::{Break, Continue};

use super::cast::Cast;
use super::pattern::pattern;
use super::stage::{Flow, go_on};
use crate::outcome::Stop;
use crate::transport::{Transport, tls};

/// A client of the kit's own, under a name that no case can use.
const PROBE: &str = "(kit)";

/// Is greeted by a lobby.
pub fn connect(cast: &mut Cast, name: &str, transport: Transport) -> Flow {
    if transport == Transport::WebSocket {
        go_on!(open_websocket(cast, name)?);
        return be_greeted(cast, name, "NetDot/1 lobby").map_err(|stop| stop.under("N16.3"));
    }
    cast.connect(name, cast.server.connect()?)?;
    go_on!(be_greeted(cast, name, "NetDot/1 lobby").map_err(|stop| stop.under("N1.1"))?);
    if transport == Transport::Tls { secure(cast, name) } else { Ok(Continue(())) }
}

pub fn arrive(cast: &mut Cast, name: &str, transport: Transport) -> Flow {
    go_on!(connect(cast, name, transport)?);
    give_name(cast, name)
}

/// Reads a host's name, in the classic protocol.
pub fn call(cast: &mut Cast, name: &str) -> Flow {
    cast.connect(name, cast.server.connect()?)?;
    let line = cast.next_line(name, cast.patience.deadline());
    let is_marked = line.map_err(|actual| Stop::mismatch("the host's name", actual))?.ends_with("  ");
    Ok(if is_marked { Continue(()) } else { Break("the host does not offer the native protocol".into()) })
}

/// Comes to speak the native protocol with a host, under the client's name.
pub fn visit(cast: &mut Cast, name: &str, transport: Transport) -> Flow {
    if transport == Transport::WebSocket {
        go_on!(open_websocket(cast, name)?);
        go_on!(be_greeted(cast, name, "NetDot/1 host").map_err(|stop| stop.under("N16.3"))?);
        return give_name(cast, name);
    }
    go_on!(call(cast, name)?);
    cast.send(name, &format!("{}  \nNetDot/1", capitalised(name)));
    cast.expect(name, &pattern("NetDot/1")).map_err(|stop| stop.under("N12.1"))?;
    if transport == Transport::Tls { secure(cast, name) } else { Ok(Continue(())) }
}

/// Skips the case if a new connection is refused `request` as unknown.
pub fn probe(cast: &mut Cast, request: &str) -> Flow {
    go_on!(if cast.server.is_host() {
        visit(cast, PROBE, Transport::Tcp)
    } else {
        connect(cast, PROBE, Transport::Tcp)
    }?);
    let answer = ask(cast, PROBE, request)?;
    cast.remove(PROBE);
    Ok(answer.map_or_else(|| Break(lacks(request)), |_| Continue(())))
}

/// Sends the hello of TLS 1.2, which may be answered with an alert and with nothing else.
pub fn offer_old_tls(cast: &mut Cast, name: &str) -> Result<(), Stop> {
    const ALERT: char = '\x15';
    cast.client(name).write_unrecorded(&tls::old_hello());
    match cast.next_line(name, cast.patience.deadline()) {
        Ok(bytes) if !bytes.starts_with(ALERT) => Err(Stop::mismatch("an alert or the end of the connection", bytes)),
        _ => cast.await_cut(name),
    }
}

fn open_websocket(cast: &mut Cast, name: &str) -> Flow {
    go_on!(cast.server.has_page());
    let (stream, host) = cast.server.connect_to_page()?;
    cast.connect(name, stream)?;
    let deadline = cast.patience.deadline();
    cast.client(name).open_websocket(&host, deadline).map_err(|stop| stop.under("N16.2"))?;
    Ok(Continue(()))
}

fn be_greeted(cast: &mut Cast, name: &str, greeting: &str) -> Flow {
    let greeting = pattern(greeting);
    let line = cast.next_line(name, cast.patience.deadline());
    let line = line.map_err(|actual| cast.mismatch(name, &greeting, &actual))?;
    cast.check(name, &line)?;
    if greeting.matches(&line, &mut cast.variables) {
        Ok(Continue(()))
    } else {
        Err(cast.mismatch(name, &greeting, &line))
    }
}

fn secure(cast: &mut Cast, name: &str) -> Flow {
    let Some(answer) = ask(cast, name, "secure")? else { return Ok(Break(lacks("secure"))) };
    if answer.split(' ').next() != Some("secure") {
        return Err(cast.mismatch(name, &pattern("secure"), &answer).under("N15.1"));
    }
    let deadline = cast.patience.deadline();
    let key = cast.client(name).secure(deadline).map_err(|stop| stop.under("N15.1"))?;
    match cast.server.key().filter(|&expected| expected != key) {
        Some(expected) => Err(Stop::mismatch(format!("the link's key, {expected}"), key).under("N15.4")),
        None => Ok(Continue(())),
    }
}

/// The answer, unless the referee does not know the request.
fn ask(cast: &mut Cast, name: &str, request: &str) -> Result<Option<String>, Stop> {
    cast.send(name, request);
    let unknown = pattern("error unknown-command");
    let answer = cast.next_report(name, &unknown, cast.patience.deadline()).map_err(|stop| stop.under("N1.7"))?;
    Ok(Some(answer).filter(|answer| !unknown.matches(answer, &mut cast.variables)))
}

fn lacks(request: &str) -> String {
    format!("the server does not know `{request}`, which is optional")
}

fn give_name(cast: &mut Cast, name: &str) -> Flow {
    let naming = format!("name {}", capitalised(name));
    cast.send(name, &naming);
    cast.expect(name, &pattern(&naming)).map(Continue).map_err(|stop| stop.under("N2.1"))
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}
