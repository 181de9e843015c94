//! The lobby suite's part of the command line.

use std::net::ToSocketAddrs;
use std::time::Duration;

use clap::Args;

use super::server::{Doors, Reach, Target};
use crate::error::Error;
use crate::patience::Patience;
use crate::transport::{Destination, Route};

const LONGEST_WAIT: u16 = 20;

#[derive(Debug, Args)]
#[group(id = "lobby")]
#[command(next_help_heading = "The lobby suite")]
pub struct Options {
    /// Test a server that is already running, in place of a command: its HOST:PORT, or its link
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["command", "manual", "profile"])]
    server: Option<String>,
    #[command(flatten)]
    route: Route,
    /// Skip a case that would wait longer than this for the server's grace period
    #[arg(long, value_name = "SECONDS", default_value_t = LONGEST_WAIT)]
    longest_wait: u16,
}

impl Options {
    /// An option that was given and that means nothing to another suite.
    pub fn only_for_this_suite(&self) -> Option<String> {
        self.server.as_ref().map(|_| "--server".into()).or_else(|| self.route.arguments().into_iter().next())
    }

    pub(super) fn target(&self, command: &[String], patience: Patience) -> Result<Target, Error> {
        let reach = match &self.server {
            Some(address) => {
                let Destination { game, page, key } = self.route.destination(address).map_err(Error::Usage)?;
                let find = |address: String| match address.to_socket_addrs() {
                    Ok(found) => Ok(found.collect()),
                    Err(cause) => Err(Error::Usage(format!("cannot find `{address}`, a HOST:PORT: {cause}"))),
                };
                Reach::Address(Doors { game: find(game)?, page: page.map(find).transpose()?.unwrap_or_default(), key })
            }
            None if self.route.web_port.is_some() => return Err(Error::Usage("--web-port needs --server".into())),
            None if command.is_empty() => {
                return Err(Error::Usage("name the server's program after `--`, or pass --server HOST:PORT".into()));
            }
            None => Reach::Command(command.to_vec()),
        };
        Ok(Target {
            reach,
            transport: self.route.transport,
            patience,
            longest_wait: Duration::from_secs(self.longest_wait.into()),
        })
    }

    /// The arguments that bring the same run about again.
    pub(super) fn arguments(&self) -> Vec<String> {
        let mut arguments: Vec<_> =
            self.server.iter().flat_map(|address| ["--server".into(), address.clone()]).collect();
        arguments.extend(self.route.arguments());
        if self.longest_wait != LONGEST_WAIT {
            arguments.extend(["--longest-wait".into(), self.longest_wait.to_string()]);
        }
        arguments
    }
}
