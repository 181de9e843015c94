//! "Find nearby", and its list.

use super::shell::{Shell, model, shared};
use super::ui::{Item, Screen, Setup, Tab};
use crate::nearby::{Found, Search, Venue};

impl Shell {
    pub fn set_searching(&mut self, on: bool) {
        let mailer = self.mailer.clone();
        let started = on.then(|| Search::start(move |found| mailer.post(|shell| shell.show_found(found))));
        self.search = started.and_then(|started| started.map_err(|error| self.say(error)).ok());
        self.global::<Setup>().set_searching(self.search.is_some());
        self.show_found(Vec::new());
    }

    fn show_found(&mut self, found: Vec<Found>) {
        self.found = if self.search.is_some() { found } else { Vec::new() };
        self.global::<Setup>().set_nearby(model(self.found.iter().map(|Found { venue, address }| {
            let (title, detail) = match venue {
                Venue::Game(name, variant) => (name.to_string(), variant.title()),
                Venue::Lobby => ("Lobby".into(), address.to_string()),
            };
            Item { title: title.into(), detail: detail.into(), is_open: true }
        })));
    }

    pub fn join_nearby(&mut self, index: usize) {
        let Some(Found { venue, address }) = self.found.get(index) else { return };
        let (screen, setup) = (self.global::<Screen>(), self.global::<Setup>());
        if *venue == Venue::Lobby {
            screen.set_tab(Tab::Lobby);
            setup.set_lobby_id(shared(address));
        } else {
            screen.set_tab(Tab::Network);
            setup.set_is_client(true);
            setup.set_host_id(shared(address));
        }
        self.start();
    }
}
