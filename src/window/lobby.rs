//! A lobby's list of games.

use std::rc::Rc;

use slint::{ComponentHandle, VecModel};

use super::board::update;
use super::shell::{Shell, shared};
use super::ui::{App, Item, Lobby, Setup};
use crate::ids::Ticket;
use crate::session::Command;
use crate::wire::native::Entry;

pub struct Listing {
    entries: Vec<Entry>,
    items: Rc<VecModel<Item>>,
}

impl Listing {
    pub fn new(ui: &App) -> Listing {
        let listing = Listing { entries: Vec::new(), items: Rc::default() };
        ui.global::<Lobby>().set_games(listing.items.clone().into());
        listing
    }
}

fn listed(entry: &Entry) -> Item {
    let title = entry.second.as_ref().map_or(entry.first.to_string(), |second| format!("{} – {second}", entry.first));
    Item {
        title: title.into(),
        detail: shared(format!("{} · {}", entry.id, entry.terms.title())),
        is_open: entry.is_open(),
    }
}

impl Shell {
    pub fn show_games(&mut self, entries: Vec<Entry>, total: usize) {
        update(&self.listing.items, entries.iter().map(listed).collect());
        self.global::<Lobby>().set_total(total as i32);
        self.listing.entries = entries;
    }

    pub fn join_listed(&self, index: usize) {
        let Some(entry) = self.listing.entries.get(index) else { return };
        self.command((if entry.is_open() { Command::Join } else { Command::Watch })(Ticket::Id(entry.id)));
    }

    pub fn use_ticket(&self, command: fn(Ticket) -> Command) {
        match self.global::<Setup>().get_ticket().parse() {
            Ok(ticket) => self.command(command(ticket)),
            Err(sentence) => self.say(sentence),
        }
    }
}
