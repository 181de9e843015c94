//! The window's front end: events become properties of the markup in `ui/`, and its callbacks become commands.

mod board;
mod events;
mod form;
mod library;
mod lobby;
mod mail;
mod nearby;
mod play;
mod resuming;
mod review;
mod shell;
mod startup;
mod table;
mod wiring;

/// Generated from `ui/app.slint`.
pub mod ui {
    slint::include_modules!();
}

use std::cell::RefCell;
use std::rc::Rc;

use shell::Shell;
use slint::ComponentHandle;

use crate::app::Opening;

pub struct Window {
    pub ui: ui::App,
    shell: Rc<RefCell<Shell>>,
}

impl Window {
    pub fn open(opening: Opening) -> Result<Window, slint::PlatformError> {
        let ui = ui::App::new()?;
        let (mailer, mailbox) = mail::channel(&ui);
        let shell = Rc::new(RefCell::new(Shell::new(ui.clone_strong(), mailer, mailbox)));
        wiring::connect(&ui, &shell);
        shell.borrow_mut().begin(opening);
        Ok(Window { ui, shell })
    }

    /// Keeps a game in progress to resume, and returns once everything is on disk.
    pub fn close(self) {
        self.shell.borrow_mut().close();
    }
}

pub fn run(opening: Opening) -> anyhow::Result<()> {
    startup::explain_missing_fonts();
    let window = startup::open(opening)?;
    // Logging out and Ctrl-C close the window, as its button does.
    ctrlc::set_handler(|| drop(slint::quit_event_loop()))?;
    let ran = slint::set_xdg_app_id("netdot").and_then(|()| window.ui.run());
    // Saying goodbye to a peer can take a moment, which the player need not watch.
    let _ = window.ui.hide();
    window.close();
    ran.map_err(startup::explain)
}
