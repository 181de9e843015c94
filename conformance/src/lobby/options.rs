//! The lobby suite's part of the command line.

use std::net::ToSocketAddrs;
use std::time::Duration;

use clap::Args;

use super::server::{Reach, Target};
use crate::error::Error;
use crate::patience::Patience;

const LONGEST_WAIT: u16 = 20;

#[derive(Debug, Args)]
#[group(id = "lobby")]
#[command(next_help_heading = "The lobby suite")]
pub struct Options {
    /// Test a server that is already running, in place of a command
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["command", "manual", "profile"])]
    server: Option<String>,
    /// Skip a case that would wait longer than this for the server's grace period
    #[arg(long, value_name = "SECONDS", default_value_t = LONGEST_WAIT)]
    longest_wait: u16,
}

impl Options {
    pub fn names_a_server(&self) -> bool {
        self.server.is_some()
    }

    pub(super) fn target(&self, command: &[String], patience: Patience) -> Result<Target, Error> {
        let reach = match &self.server {
            Some(address) => {
                let unknown = |cause| Error::Usage(format!("cannot find `{address}`, a HOST:PORT: {cause}"));
                Reach::Address(address.to_socket_addrs().map_err(unknown)?.collect())
            }
            None if command.is_empty() => {
                return Err(Error::Usage("name the server's program after `--`, or pass --server HOST:PORT".into()));
            }
            None => Reach::Command(command.to_vec()),
        };
        Ok(Target { reach, patience, longest_wait: Duration::from_secs(self.longest_wait.into()) })
    }

    /// The arguments that bring the same run about again.
    pub(super) fn arguments(&self) -> Vec<String> {
        let mut arguments: Vec<_> =
            self.server.iter().flat_map(|address| ["--server".into(), address.clone()]).collect();
        if self.longest_wait != LONGEST_WAIT {
            arguments.extend(["--longest-wait".into(), self.longest_wait.to_string()]);
        }
        arguments
    }
}
