use super::{Launch, Options};
use crate::nearby::{Announcement, Venue};
use crate::session::{Event, Notice, Plan};

/// Wraps `sink` so that a host who asked for it is shown to nearby players, for as long as its seat is free.
pub fn while_waiting<S: FnMut(Event)>(launch: &Launch, options: &Options, mut sink: S) -> impl FnMut(Event) + use<S> {
    let venue = match launch {
        Launch::New(Plan::Host { name, variant, .. }) if options.announce => Some(Venue::Game(name.clone(), *variant)),
        _ => None,
    };
    let mut announcement = None;
    move |event| {
        let started = match (&event, &venue) {
            (Event::Listening(addresses), Some(venue)) => {
                addresses.first().map(|&first| Announcement::start(venue, first))
            }
            _ => None,
        };
        announcement.take_if(|_| matches!(event, Event::Started(_) | Event::Closed(_)));
        sink(event);
        match started {
            Some(Ok(started)) => announcement = Some(started),
            Some(Err(error)) => sink(Event::Notice(Notice::Text(error.to_string()))),
            None => {}
        }
    }
}
