//! The window's state, and starting and stopping sessions.

use std::sync::mpsc::Receiver;
use std::thread::JoinHandle;

use slint::{ComponentHandle, Global, ModelRc, SharedString, VecModel};

use super::board::BoardView;
use super::library::Shelves;
use super::mail::{Disk, Letter, Mailer};
use super::play::Table;
use super::review::Reviewing;
use super::ui::{App, Item, Page, Screen, Setup, Stage, Tab};
use crate::app::{self, Handle, Input, Launch, Opening, Options};
use crate::nearby::{Found, Search, Venue};
use crate::session::{Closure, Command, Plan, Protocol};
use crate::store::StoreError;
use crate::store::seats::{self, Kept, SeatFile};
use crate::store::settings::Settings;

/// The latest games to offer for resuming. Older ones come up as these go.
const RESUMABLE_SHOWN: usize = 2;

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
    pub shelves: Shelves,
    pub review: Option<Reviewing>,
    resumable: Vec<Kept>,
    search: Option<Search>,
    found: Vec<Found>,
}

pub fn model<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(rows))
}

pub fn shared(text: impl ToString) -> SharedString {
    text.to_string().into()
}

impl Shell {
    pub fn new(ui: App, mailer: Mailer, mailbox: Receiver<Letter>) -> Shell {
        Shell {
            board: BoardView::new(&ui),
            table: Table::new(&ui),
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

    fn launch(&mut self, launch: Launch, options: Options) {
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
        self.session.take().into_iter().for_each(|session| session.stop(command.clone()));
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

    pub fn find_resumable(&self) {
        self.on_disk(
            || Ok(seats::waiting()),
            |shell, seats| {
                let unreadable = seats.iter().find_map(|seat| seat.as_ref().err());
                if let Some(error) = unreadable.filter(|_| shell.global::<Screen>().get_message().is_empty()) {
                    shell.say(error);
                }
                shell.resumable = seats.into_iter().flatten().take(RESUMABLE_SHOWN).collect();
                shell.global::<Setup>().set_resumable(model(shell.resumable.iter().map(|Kept { seat, .. }| Item {
                    title: shared(format!("{} – {}", seat.names[0], seat.names[1])),
                    detail: seat.game.variant().title().into(),
                    is_open: true,
                })));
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
