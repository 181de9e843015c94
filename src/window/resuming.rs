//! The games that the first screen offers to resume.

use super::shell::{Shell, model, moment, shared};
use super::ui::{Item, Screen, Setup, Tab};
use crate::app::{Launch, Options};
use crate::session::{Protocol, Route};
use crate::store::seats::{self, Kept, SeatFile};

/// The latest games to offer for resuming. Older ones come up as these go.
const RESUMABLE_SHOWN: usize = 5;

fn item(Kept { label, seat }: &Kept) -> Item {
    let part = match seat.route {
        Route::Local { .. } => "Local",
        Route::Host { .. } => "As server",
        Route::Guest { .. } => "As client",
        Route::Lobby { .. } => "Lobby",
    };
    let title = format!("{} – {}", seat.names[0].brief(), seat.names[1].brief());
    let detail = format!("{}\n{part} · {}", seat.game.variant().title(), moment(label.date()));
    Item { title: shared(title), detail: shared(detail), is_open: true }
}

impl Shell {
    pub fn find_resumable(&self) {
        self.on_disk(
            || Ok(seats::waiting()),
            |shell, seats| {
                let unreadable = seats.iter().find_map(|seat| seat.as_ref().err());
                if let Some(error) = unreadable.filter(|_| shell.global::<Screen>().get_message().is_empty()) {
                    shell.say(error);
                }
                shell.resumable = seats.into_iter().flatten().take(RESUMABLE_SHOWN).collect();
                shell.global::<Setup>().set_resumable(model(shell.resumable.iter().map(item)));
            },
        );
    }

    pub fn resume(&mut self, index: usize) {
        let Some(kept) = self.resumable.get(index) else { return };
        self.global::<Screen>().set_tab(match kept.seat.protocol() {
            Protocol::Local => Tab::Local,
            Protocol::Classic | Protocol::Direct => Tab::Network,
            Protocol::Lobby => Tab::Lobby,
        });
        self.launch(Launch::Resume(kept.label), Options::for_window());
    }

    pub fn forget(&mut self, index: usize) {
        let Some(label) = self.resumable.get(index).map(|kept| kept.label) else { return };
        self.on_disk(move || SeatFile::take(label).map(SeatFile::discard), |shell, ()| shell.find_resumable());
    }
}
