//! The real app and the real server's hold-until-commit in memory, on virtual time, with links and disks that fail.

mod audit;
mod club;
mod disk;
mod network;
mod person;
mod program;
mod random;
mod scenes;
mod server;
mod world;
