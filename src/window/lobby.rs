//! A lobby's list of games.

use std::rc::Rc;

use slint::{ComponentHandle, VecModel};

use super::models::{row, security, shared, update};
use super::remote::Remote;
use super::ui::{App, Item, Lobby, Setup};
use crate::app::{Gesture, View};
use crate::ids::Ticket;
use crate::wire::native::Entry;

#[derive(Default)]
pub struct LobbyPage {
    items: Rc<VecModel<Item>>,
}

impl LobbyPage {
    pub fn connect(ui: &App, remote: &Remote) -> LobbyPage {
        let (page, lobby) = (LobbyPage::default(), ui.global::<Lobby>());
        let typed = |ui: &App| ui.global::<Setup>().get_ticket().into();
        lobby.set_games(page.items.clone().into());
        lobby.on_create(remote.always(Gesture::Create));
        lobby.on_join_ticket(remote.reading(move |ui, _| Gesture::JoinTyped(typed(ui))));
        lobby.on_watch_ticket(remote.reading(move |ui, _| Gesture::WatchTyped(typed(ui))));
        lobby.on_join(remote.given(|_, view, index| {
            let entry = row(&view.games, index)?;
            let ticket = Ticket::Id(entry.id);
            Some(if entry.is_open() { Gesture::Join(ticket) } else { Gesture::Watch(ticket) })
        }));
        page
    }

    pub fn show(&self, ui: &App, view: &View) {
        update(&self.items, view.games.iter().map(listed).collect());
        ui.global::<Lobby>().set_total(view.games_in_all as i32);
        ui.global::<Lobby>().set_security(security(view.lobby_security));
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
