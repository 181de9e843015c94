//! Real sessions and a real lobby, joined in memory on virtual time.

mod audit;
mod network;
mod random;
mod server;
mod sessions;
mod world;
