#![no_main]

mod program;
mod script;

use netdot::session::{ClassicOptions, Plan};
use netdot::text::Name;
use netdot::wire::{Address, Invite, LinkEvent};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (name, address) = (Name::or("Ann", ""), Address::parse("", 1).unwrap());
    let guest =
        Plan::Join { name: name.clone(), invite: Invite::host_at(address.clone()), classic: ClassicOptions::DEFAULT };
    program::drive(guest, bytes, LinkEvent::Dialled);
    program::drive(Plan::Lobby { name, invite: Invite::lobby_at(address), insist: false }, bytes, LinkEvent::Dialled);
});
