//! Every callback of the markup, and what it calls.

use std::cell::RefCell;
use std::rc::Rc;

use slint::ComponentHandle;
use slint::platform::WindowEvent;

use super::board;
use super::shell::Shell;
use super::ui::{App, Board, Keys, Library, Lobby, Play, Prefs, Review, Screen, Setup};
use crate::app::Input;
use crate::session::Command;
use crate::wire::native::Offer;

/// Negative indices become 0.
fn index(number: i32) -> usize {
    number.max(0) as usize
}

pub fn connect(ui: &App, shell: &Rc<RefCell<Shell>>) {
    // The shell owns the window, so the window's callbacks must not own the shell.
    macro_rules! on {
        ($global:ident . $callback:ident, |$shell:ident $(, $argument:ident)*| $body:expr) => {
            let weak = Rc::downgrade(shell);
            ui.global::<$global>().$callback(move |$($argument),*| {
                if let Some(strong) = weak.upgrade() {
                    let $shell = &mut *strong.borrow_mut();
                    $body;
                }
            });
        };
    }

    on!(Screen.on_wake, |shell| shell.read_mail());
    on!(Prefs.on_save, |shell| shell.save_settings());

    on!(Setup.on_start, |shell| shell.start());
    on!(Setup.on_quit, |shell| shell.quit());
    on!(Setup.on_board_chosen, |shell| shell.show_table());
    on!(Setup.on_toggle_search, |shell| shell.set_searching(!shell.global::<Setup>().get_searching()));
    on!(Setup.on_join_nearby, |shell, row| shell.join_nearby(index(row)));
    on!(Setup.on_resume, |shell, row| shell.resume(index(row)));
    on!(Setup.on_forget, |shell, row| shell.forget(index(row)));

    on!(Lobby.on_create, |shell| shell.command(Command::Create(shell.chosen_terms())));
    on!(Lobby.on_join, |shell, row| shell.join_listed(index(row)));
    on!(Lobby.on_join_ticket, |shell| shell.use_ticket(Command::Join));
    on!(Lobby.on_watch_ticket, |shell| shell.use_ticket(Command::Watch));
    on!(Lobby.on_leave, |shell| shell.command(Command::Leave));

    on!(Board.on_play, |shell, spot| shell.play(index(spot)));
    on!(Play.on_undo, |shell| shell.command(Command::Offer(Offer::Undo)));
    on!(Play.on_rematch, |shell| shell.command(Command::Offer(Offer::Rematch)));
    on!(Play.on_hint, |shell| shell.send(Input::Hint));
    on!(Play.on_answer, |shell, yes| shell.answer(yes));
    on!(Play.on_say, |shell, text| shell.chat(&text));
    on!(Play.on_review, |shell| shell.review_shown());

    on!(Library.on_show_saved, |shell| shell.show_saved());
    on!(Library.on_browse, |shell| shell.browse());
    on!(Library.on_open_path, |shell, typed| shell.open_path(&typed));
    on!(Library.on_open, |shell, row| shell.open_row(index(row)));
    on!(Library.on_delete, |shell, row| shell.delete_row(index(row)));
    on!(Library.on_turn_page, |shell, by| shell.turn_page(by as isize));
    on!(Library.on_paste, |shell, text| shell.paste(&text));

    on!(Review.on_go_to, |shell, step| shell.go_to(index(step)));
    on!(Review.on_next_mistake, |shell| shell.next_mistake());
    on!(Review.on_play_on, |shell| shell.play_on());
    on!(Review.on_close, |shell| shell.close_review());

    // These run while the shell may be busy, so they use the markup's own state only.
    let weak = ui.as_weak();
    ui.global::<Board>().on_spot_at(move |x, y| board::spot_at(&weak.unwrap().global(), x, y) as i32);
    let weak = ui.as_weak();
    ui.global::<Board>().on_neighbour(move |spot, dx, dy| {
        board::neighbour(&weak.unwrap().global(), spot.try_into().ok(), dx, dy) as i32
    });
    let weak = ui.as_weak();
    ui.global::<Keys>().on_press(move |text| {
        let ui = weak.unwrap();
        ui.window().dispatch_event(WindowEvent::KeyPressed { text: text.clone() });
        ui.window().dispatch_event(WindowEvent::KeyReleased { text });
    });
}
