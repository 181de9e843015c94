//! The first screen's fields and the Settings page: filled from the settings, and read back as a plan.

use slint::SharedString;

use super::shell::{Shell, model, shared};
use super::ui::{Prefs, Screen, Setup, Tab};
use crate::engine::Level;
use crate::game::dots::Size;
use crate::game::{Game, Kind, Player, Terms, TimeControl, Variant};
use crate::session::{CLIENT_NAME, ClassicOptions, Plan, SERVER_NAME, VISITOR_NAME};
use crate::store::settings::{Scheme, Settings, Way};
use crate::text::{Name, quoted};
use crate::wire::pixels::Geometry;
use crate::wire::{Address, DIRECT_PORT, LOBBY_PORT};

const CLOCKS: [&str; 3] = ["3+2", "5+3", "15+10"];
const SCHEMES: [Scheme; 3] = [Scheme::System, Scheme::Light, Scheme::Dark];

/// An empty field is `None`.
fn number(typed: &str, range: std::ops::RangeInclusive<i64>, what: &str) -> Result<Option<u16>, String> {
    let wrong = || format!("{} is no {what}: in Settings, use {} to {}.", quoted(typed), range.start(), range.end());
    let read = || typed.trim().parse().ok().filter(|&number: &u16| range.contains(&number.into())).ok_or_else(wrong);
    (!typed.trim().is_empty()).then(read).transpose()
}

impl Shell {
    pub fn fill_form(&self) {
        let (saved, setup, prefs) = (&self.settings, self.global::<Setup>(), self.global::<Prefs>());
        self.global::<Screen>().set_tab(match saved.way {
            Way::Server | Way::Client => Tab::Network,
            Way::Lobby => Tab::Lobby,
            Way::Local => Tab::Local,
        });
        setup.set_is_client(saved.way == Way::Client);
        setup.set_name(shared(&saved.name));
        setup.set_second_name(shared(&saved.second_name));
        setup.set_host_id(shared(&saved.host));
        setup.set_lobby_id(shared(&saved.lobby));
        setup.set_is_othello(saved.game == Kind::Othello);
        setup.set_columns(saved.size.columns().into());
        setup.set_rows(saved.size.rows().into());
        let clocks = self.clocks();
        setup.set_clocks(model(clocks.iter().flatten().map(shared)));
        setup.set_clock(clocks.iter().position(|&clock| clock == saved.clock).unwrap_or(0) as i32);
        setup.set_against_computer(saved.against_computer);
        setup.set_level(saved.level.number().into());
        setup.set_computer_starts(saved.computer_starts);
        setup.set_announce(saved.announce);
        prefs.set_scheme(SCHEMES.iter().position(|&scheme| scheme == saved.scheme).unwrap_or(0) as i32);
        prefs.set_animations(saved.animations);
        prefs.set_touch(saved.touch);
        prefs.set_port(shared(saved.port));
        prefs.set_origin(saved.origin.map(shared).unwrap_or_default());
        prefs.set_pitch(saved.pitch.map(shared).unwrap_or_default());
    }

    /// No clock, and three to choose from. One that was written into the settings file takes the last place.
    fn clocks(&self) -> [Option<TimeControl>; 4] {
        let [a, b, c] = CLOCKS.map(|clock| clock.parse().ok());
        [None, a, b, self.settings.clock.filter(|&own| ![a, b].contains(&Some(own))).or(c)]
    }

    /// The form as it stands, and what is wrong with a number in it. Such a number keeps its saved value.
    fn read_form(&self) -> (Settings, Option<String>) {
        let (setup, prefs) = (self.global::<Setup>(), self.global::<Prefs>());
        let mut wrong = None;
        let mut read = |typed: SharedString, range, what, saved| {
            number(&typed, range, what).map_err(|sentence| wrong = Some(sentence)).unwrap_or(saved)
        };
        let settings = Settings {
            name: setup.get_name().into(),
            second_name: setup.get_second_name().into(),
            host: setup.get_host_id().into(),
            lobby: setup.get_lobby_id().into(),
            way: match self.global::<Screen>().get_tab() {
                Tab::Network if setup.get_is_client() => Way::Client,
                Tab::Network => Way::Server,
                Tab::Lobby => Way::Lobby,
                Tab::Local => Way::Local,
            },
            game: self.chosen_variant().kind(),
            size: self.chosen_size(),
            clock: self.chosen_terms().clock,
            against_computer: setup.get_against_computer(),
            level: self.chosen_level(),
            computer_starts: setup.get_computer_starts(),
            announce: setup.get_announce(),
            scheme: SCHEMES[prefs.get_scheme() as usize],
            animations: prefs.get_animations(),
            touch: prefs.get_touch(),
            port: read(prefs.get_port(), 0..=65535, "port", Some(self.settings.port)).unwrap_or(DIRECT_PORT),
            origin: read(prefs.get_origin(), 0..=65535, "place for the first dot", self.settings.origin),
            pitch: read(prefs.get_pitch(), Geometry::PITCHES, "distance from dot to dot", self.settings.pitch),
            ..Settings::default()
        };
        (settings, wrong)
    }

    pub fn save_settings(&mut self) {
        let (settings, wrong) = self.read_form();
        wrong.into_iter().for_each(|sentence| self.say(sentence));
        if settings != self.settings {
            self.settings = settings.clone();
            self.on_disk(move || settings.save(), |_, ()| {});
        }
    }

    fn chosen_size(&self) -> Size {
        let setup = self.global::<Setup>();
        Size::new(setup.get_columns() as u8, setup.get_rows() as u8).unwrap_or(Size::CLASSIC)
    }

    pub fn chosen_variant(&self) -> Variant {
        if self.global::<Setup>().get_is_othello() { Variant::Othello } else { Variant::Dots(self.chosen_size()) }
    }

    pub fn chosen_terms(&self) -> Terms {
        let setup = self.global::<Setup>();
        Terms {
            variant: self.chosen_variant(),
            clock: self.clocks()[setup.get_clock() as usize],
            unlisted: setup.get_unlisted(),
        }
    }

    pub fn chosen_level(&self) -> Level {
        Level::new(self.global::<Setup>().get_level() as u8).unwrap_or(Level::TOP)
    }

    /// What START or CONNECT should do, or why it cannot.
    pub fn plan(&self) -> Result<Plan, String> {
        let ((form, wrong), variant) = (self.read_form(), self.chosen_variant());
        wrong.map_or(Ok(()), Err)?;
        let classic = ClassicOptions { geometry: Geometry::chosen(form.origin, form.pitch), ..ClassicOptions::DEFAULT };
        let address = |typed: &str, port| Address::parse(typed, port).map_err(|error| error.to_string());
        let name = |fallback| Name::or(&form.name, fallback);
        Ok(match form.way {
            Way::Server => {
                Plan::Host { name: name(SERVER_NAME), bind: None, port: form.port, variant, clock: form.clock, classic }
            }
            Way::Client => Plan::Join { name: name(CLIENT_NAME), address: address(&form.host, form.port)?, classic },
            Way::Lobby => {
                Plan::Lobby { name: name(VISITOR_NAME), address: address(&form.lobby, LOBBY_PORT)?, insist: true }
            }
            Way::Local if form.against_computer => {
                let computer = if form.computer_starts { Player::One } else { Player::Two };
                Plan::local(Game::new(variant), [&form.name; 2], Some((computer, form.level)))
            }
            Way::Local => Plan::local(Game::new(variant), [&form.name, &form.second_name], None),
        })
    }
}
