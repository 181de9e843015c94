//! The window's state, and starting and stopping sessions.

use std::sync::mpsc::Receiver;
use std::thread::JoinHandle;

use slint::{ComponentHandle, Global, ModelRc, SharedString, VecModel};

use super::board::BoardView;
use super::library::Shelves;
use super::lobby::Listing;
use super::mail::{Disk, Letter, Mailer};
use super::review::Reviewing;
use super::table::Table;
use super::ui::{App, Page, Screen, Setup, Stage, Tab};
use crate::app::{self, Handle, Input, Launch, Opening, Options};
use crate::nearby::{Found, Search};
use crate::session::{Closure, Command, Event, Plan};
use crate::store::StoreError;
use crate::store::seats::Kept;
use crate::store::settings::Settings;

pub struct Shell {
    pub ui: App,
    pub mailer: Mailer,
    mailbox: Option<Receiver<Letter>>,
    disk: Option<Disk>,
    /// As they are on disk.
    pub settings: Settings,
    session: Option<Handle>,
    session_thread: Option<JoinHandle<Closure>>,
    /// Counts sessions, so that the last words of one that was quit are not shown in the next.
    generation: u64,
    pub board: BoardView,
    pub table: Table,
    pub listing: Listing,
    pub shelves: Shelves,
    pub review: Option<Reviewing>,
    pub resumable: Vec<Kept>,
    pub search: Option<Search>,
    pub found: Vec<Found>,
}

pub fn model<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(rows))
}

pub fn shared(text: impl ToString) -> SharedString {
    text.to_string().into()
}

/// In this machine's time zone.
pub fn moment(date: jiff::Timestamp) -> String {
    date.to_zoned(jiff::tz::TimeZone::system()).strftime("%-d %b %Y, %R").to_string()
}

impl Shell {
    pub fn new(ui: App, mailer: Mailer, mailbox: Receiver<Letter>) -> Shell {
        Shell {
            board: BoardView::new(&ui),
            table: Table::new(&ui),
            listing: Listing::new(&ui),
            disk: Some(Disk::spawn(mailer.clone())),
            ui,
            mailer,
            mailbox: Some(mailbox),
            settings: Settings::default(),
            session: None,
            session_thread: None,
            generation: 0,
            shelves: Shelves::default(),
            review: None,
            resumable: Vec::new(),
            search: None,
            found: Vec::new(),
        }
    }

    pub fn global<'a, T: Global<'a, App>>(&'a self) -> T {
        self.ui.global()
    }

    pub fn begin(&mut self, opening: Opening) {
        self.global::<Screen>().set_version(env!("CARGO_PKG_VERSION").into());
        let loaded = Settings::load().map(|settings| self.settings = settings);
        self.fill_form();
        self.show_first_screen();
        match opening {
            Opening::FirstScreen => {}
            Opening::Play(launch, options) => self.launch(launch, options),
            Opening::Review(path) => {
                self.global::<Screen>().set_page(Page::Games);
                self.show_saved();
                self.open_file(path);
            }
        }
        if let Err(error) = loaded {
            self.say(format!("{error} The file is kept, and settings are not saved until it is mended."));
        }
    }

    pub fn read_mail(&mut self) {
        if let Some(letter) = self.mailbox.as_ref().and_then(|mailbox| mailbox.try_recv().ok()) {
            letter(self);
        }
    }

    pub fn on_disk<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, StoreError> + Send + 'static,
        then: impl FnOnce(&mut Shell, T) + Send + 'static,
    ) {
        if let Some(disk) = &self.disk {
            disk.run(work, |shell, result| match result {
                Ok(value) => then(shell, value),
                Err(error) => shell.say(error),
            });
        }
    }

    pub fn say(&self, sentence: impl ToString) {
        self.global::<Screen>().set_message(shared(sentence));
    }

    pub fn send(&self, input: Input) {
        self.say("");
        if let Some(session) = &self.session {
            session.try_send(input);
        }
    }

    pub fn command(&self, command: Command) {
        self.send(Input::Command(command));
    }

    pub fn start(&mut self) {
        match self.plan() {
            Ok(plan) => self.start_plan(plan),
            Err(sentence) => self.say(sentence),
        }
    }

    pub fn start_plan(&mut self, plan: Plan) {
        self.save_settings();
        let announce = self.global::<Setup>().get_announce();
        self.launch(Launch::New(plan), Options { announce, ..Options::for_window() });
    }

    pub fn launch(&mut self, launch: Launch, options: Options) {
        self.stop(Command::Suspend);
        self.set_searching(false);
        let (screen, setup) = (self.global::<Screen>(), self.global::<Setup>());
        match &launch {
            Launch::New(Plan::Local { .. }) => screen.set_tab(Tab::Local),
            Launch::New(Plan::Lobby { .. }) => screen.set_tab(Tab::Lobby),
            Launch::New(plan) => {
                screen.set_tab(Tab::Network);
                setup.set_is_client(matches!(plan, Plan::Join { .. }));
            }
            Launch::Resume(_) => {}
        }
        setup.set_whereabouts("".into());
        screen.set_stage(Stage::Connecting);
        screen.set_page(Page::Main);
        self.say("");
        self.ui.invoke_refocus();

        let (mailer, generation) = (self.mailer.clone(), self.generation);
        let sink = move |event| {
            mailer.post(move |shell| {
                if shell.generation == generation {
                    shell.handle_event(event);
                } else if matches!(event, Event::Closed(_)) {
                    shell.find_resumable();
                }
            });
        };
        match app::spawn(launch, options, self.session_thread.take(), sink) {
            Ok((handle, thread)) => (self.session, self.session_thread) = (Some(handle), Some(thread)),
            Err(error) => {
                self.show_first_screen();
                self.say(format!("The game cannot start: {error}."));
            }
        }
    }

    fn stop(&mut self, command: Command) {
        self.generation += 1;
        if let Some(session) = self.session.take() {
            session.stop(command);
        }
    }

    pub fn quit(&mut self) {
        self.stop(Command::Quit);
        self.say("");
        self.show_first_screen();
    }

    pub fn close(&mut self) {
        self.stop(Command::Suspend);
        self.save_settings();
        // With the mailbox gone, no thread can be kept waiting on the window.
        (self.mailbox, self.search, self.review) = (None, None, None);
        self.disk.take().into_iter().for_each(Disk::finish);
        let _ = self.session_thread.take().map(JoinHandle::join);
    }

    pub fn show_first_screen(&mut self) {
        self.global::<Screen>().set_stage(Stage::Idle);
        self.clear_table();
        self.find_resumable();
    }
}
