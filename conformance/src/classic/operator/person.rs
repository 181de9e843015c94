//! A person who works the program, following the kit's instructions.

use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream};

use super::interface::{Connected, FailedStart, Launcher, Operator, Start, accept};
use crate::classic::board::{Board, Edge, Role};
use crate::classic::case::Sight;
use crate::classic::picture::picture;
use crate::outcome::Stop;
use crate::patience::poll;
use crate::transcript::{Speaker, Transcript};

pub struct PersonLauncher {
    pub connect: SocketAddr,
    pub listen: SocketAddr,
}

struct Person {
    transcript: Transcript,
}

impl Launcher for PersonLauncher {
    fn sight(&self) -> Sight {
        Sight::Wire
    }

    fn launch(&self, &Start { role, patience, transcript, .. }: &Start) -> Result<Connected, FailedStart> {
        let Self { connect, listen } = *self;
        let stream = match role {
            Role::Server => {
                ask(&format!("Start the program afresh as the server, on port {}.", connect.port()))?;
                poll(patience.deadline(), || TcpStream::connect_timeout(&connect, patience.timeout()).ok())
            }
            Role::Client => {
                let listener = free(listen)?;
                ask(&format!("Start the program afresh as the client, and connect it to {listen}."))?;
                accept(&listener, patience.deadline(), || true)?
            }
        };
        let Some(stream) = stream else {
            eprintln!("No connection was made.");
            let stop = Stop::Kit("no connection with the program: check --connect and --listen".into());
            return Err(FailedStart { worth_retrying: true, ..stop.into() });
        };
        Ok((Box::new(Person { transcript: transcript.clone() }), stream))
    }
}

impl Operator for Person {
    fn click(&mut self, edge: Edge, board: &Board) -> Result<(), Stop> {
        self.transcript.record(Speaker::Player, &format!("clicks {edge}"));
        eprintln!("\n{}", picture(board, Some(edge)));
        ask(&format!("Click {edge}, the starred line, once, even if the program refuses it."))
    }

    fn quit(&mut self) -> Result<(), Stop> {
        self.transcript.record(Speaker::Player, "quits");
        ask("Quit the game with the program's own button.")
    }
}

/// Listens, once the server of an earlier case has let go of the port.
fn free(address: SocketAddr) -> Result<TcpListener, Stop> {
    loop {
        match TcpListener::bind(address) {
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse => {
                ask(&format!("Close the program that is using port {}.", address.port()))?;
            }
            bound => {
                return bound.map_err(|cause| Stop::Kit(format!("cannot listen on {address}: {cause}")));
            }
        }
    }
}

fn ask(instruction: &str) -> Result<(), Stop> {
    eprintln!("> {instruction} Then press Enter.");
    match io::stdin().read_line(&mut String::new())? {
        0 => Err(Stop::Kit("standard input ended, and --manual needs a person there".into())),
        _ => Ok(()),
    }
}
