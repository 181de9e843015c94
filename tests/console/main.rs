//! Spawned `netdot` processes, driven through the JSON console and through raw sockets.

mod classic;
mod direct;
mod failures;
mod formats;
mod journal;
mod keeping;
mod killing;
mod load;
mod lobby;
mod local;
mod replay;
mod resuming;
mod server;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminal;
