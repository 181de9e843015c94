//! How views reach the window's thread. Only the latest counts, so a window that is behind holds up nobody.

use std::sync::{Arc, Mutex, PoisonError};

use slint::ComponentHandle;

use super::ui::{App, Screen};
use crate::app::View;
use crate::driver::FrontEnd;

#[derive(Clone, Default)]
pub struct Inbox(Arc<Mutex<Option<View>>>);

impl Inbox {
    pub fn take(&self) -> Option<View> {
        self.swap(None)
    }

    fn swap(&self, view: Option<View>) -> Option<View> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), view)
    }
}

pub struct Postbox {
    ui: slint::Weak<App>,
    inbox: Inbox,
    posted: View,
}

impl Postbox {
    pub fn new(ui: &App, on_screen: View) -> Postbox {
        Postbox { ui: ui.as_weak(), inbox: Inbox::default(), posted: on_screen }
    }

    pub fn inbox(&self) -> Inbox {
        self.inbox.clone()
    }
}

impl FrontEnd for Postbox {
    fn show(&mut self, view: &View) {
        if *view == self.posted {
            return;
        }
        self.posted = view.clone();
        if self.inbox.swap(Some(view.clone())).is_none() {
            // This fails only once the window has closed.
            let _ = self.ui.upgrade_in_event_loop(|ui| ui.global::<Screen>().invoke_wake());
        }
    }
}
