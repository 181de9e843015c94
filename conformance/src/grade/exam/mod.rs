//! The exam of one submission, inside its sandbox.
//!
//! `order` is the way in. `build` makes something that runs, and `course` says which sittings there are. A `sitting`
//! is two fresh copies, connected; in it `playout` plays a `plan`. Each check's own reasoning is in the module of its name.

mod both_boards;
mod boxes;
mod build;
mod controls;
mod course;
mod diagnosis;
mod first_screen;
mod incident;
mod interop;
mod java;
mod last_move;
mod layout;
mod names;
mod operator;
mod order;
mod plan;
mod playout;
mod quit;
mod result;
mod room;
mod score;
mod screen;
mod sitting;
mod starts;
mod unpack;
mod wording;

pub use interop::Interop;
pub use order::{News, Order};
