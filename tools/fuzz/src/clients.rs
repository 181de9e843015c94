#![no_main]

mod script;

use std::time::Instant;

use netdot::session::{ClassicOptions, Guest, Outbox, Visitor};
use netdot::text::Name;
use netdot::wire::{Address, LinkEvent};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (name, address, now) = (Name::or("Ann", ""), Address::parse("", 1).unwrap(), Instant::now());

    let mut out = Outbox::with_entropy(script::counting());
    let guest = Guest::start(name.clone(), address.clone(), ClassicOptions::DEFAULT, now, &mut out);
    script::drive(guest, out, now, bytes, LinkEvent::Dialled);

    let mut out = Outbox::with_entropy(script::counting());
    let visitor = Visitor::start(name, address, false, true, now, &mut out);
    script::drive(visitor, out, now, bytes, LinkEvent::Dialled);
});
