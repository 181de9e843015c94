//! What the open base has on the position.

use slint::ComponentHandle;

use crate::app::{Gesture, Studying};
use crate::study::{Continuation, Results};
use crate::window::models::{model, shared};
use crate::window::remote::Remote;
use crate::window::ui::{self, App, Explorer};

pub fn connect(ui: &App, remote: &Remote) {
    ui.global::<Explorer>().on_list_games(remote.always(Gesture::ListGames { is_at_position: true }));
}

pub fn show(ui: &App, studying: &Studying) {
    let (explorer, statistics) = (ui.global::<Explorer>(), studying.statistics.clone().unwrap_or_default());
    explorer.set_games(statistics.results.games as i32);
    explorer.set_continuations(model(statistics.continuations.into_iter().map(continuation)));
}

fn continuation(Continuation { mv, results }: Continuation) -> ui::Continuation {
    let Results { games, wins: [one, two], draws } = results;
    let shares = [one, draws, two].map(|count| count as f32 / games as f32);
    ui::Continuation { name: shared(mv), games: games as i32, shares: model(shares) }
}
