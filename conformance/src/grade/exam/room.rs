//! Starts a copy, and fills in its first screen as a player would.

use std::rc::Rc;

use super::first_screen;
use super::layout::{self, HOST};
use crate::classic::board::Role;
use crate::classic::operator::{Gesture, Profile};
use crate::grade::desk::watch::{eventually, pause};
use crate::grade::desk::{Desk, Key, Kind, Launch, Station, Trouble, Widget, Widgets};
use crate::grade::learn::{PORT, sockets};
use crate::grade::sandbox::Confinement;
use crate::grade::sheet::Sheet;

const CONTROLS_MILLIS: u64 = 8000;
/// How long anything that a program does at once may take.
pub const PROMPT_MILLIS: u64 = 2500;
pub const CONNECT_MILLIS: u64 = 6000;

/// Why there is no game to play.
pub enum NoStart {
    /// A clause, and a sentence for the student.
    Wrong(&'static str, String),
    /// The kit cannot work this program, which may be right all the same.
    Blind(String),
    Trouble(Trouble),
}

impl From<Trouble> for NoStart {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}

/// What a copy showed while it was set up. It is empty where a profile did the work.
#[derive(Default)]
pub struct SetUp {
    /// With the role chosen, and nothing typed.
    pub chosen: Widgets,
    pub name_field: Option<Widget>,
    pub button: Option<Widget>,
}

/// Two displays, and the program to start on them.
pub struct Room {
    stations: [Rc<Station>; 2],
    launch: Launch,
    pub profile: Option<Profile>,
}

impl Room {
    pub fn new(launch: Launch, confinement: Confinement, profile: Option<Profile>) -> Result<Self, Trouble> {
        let station = |role| Station::new(role, confinement, &launch);
        Ok(Self { stations: [station(Role::Server)?, station(Role::Client)?], launch, profile })
    }

    /// Waits for the copies of the last sitting to be gone.
    pub fn await_free_port(&self) -> Result<(), Trouble> {
        let is_free = || Ok(!sockets().listening().contains(&PORT) && !sockets().are_connected());
        eventually(10_000, is_free)?.then_some(()).ok_or_else(|| Trouble::Kit(format!("port {PORT} is in use")))
    }

    pub fn desk(&self, role: Role) -> Result<Desk, Trouble> {
        Desk::start(&self.stations[role.index()], &self.launch)
    }

    /// Those that the profile gives for starting in `role`.
    pub fn gestures(&self, role: Role) -> &[Gesture] {
        self.profile.as_ref().map_or(&[], |profile| [&profile.server, &profile.client][role.index()])
    }

    /// Does all but press the button.
    pub fn fill_in(&self, desk: &mut Desk, name: &str, sheet: &mut Sheet) -> Result<SetUp, NoStart> {
        let role = desk.role;
        match desk.await_window() {
            Ok(true) => sheet.held("A1.1"),
            Ok(false) => return Err(NoStart::Wrong("A1.1", "The program opens no window within 30 seconds.".into())),
            Err(Trouble::Exited(_)) => {
                return Err(NoStart::Wrong("A1.1", "The program ends before it opens a window.".into()));
            }
            Err(trouble) => return Err(trouble.into()),
        }
        if !self.gestures(role).is_empty() {
            // A window is on the screen a little before it takes clicks.
            pause(500)?;
            return Ok(SetUp::default());
        }
        self.choose_role(desk)?;
        let chosen = desk.widgets.clone();
        first_screen::judge(desk, &chosen, sheet);
        if let Some(host) =
            layout::host_field(&chosen).filter(|host| role == Role::Client && host.usable && host.text != HOST)
        {
            retype(desk, host, HOST)?;
        }
        let name_field = layout::own_name_field(&chosen, role).cloned();
        if let Some(field) = &name_field {
            retype(desk, field, name)?;
            if field.wants_return {
                desk.press([Key::RETURN])?;
                pause(100)?;
            }
        }
        let button = layout::begin_button(&chosen, role).cloned();
        let missing = || NoStart::Wrong("A2.3", format!("The {role} has no START or CONNECT button."));
        Ok(SetUp { button: Some(button.ok_or_else(missing)?), chosen, name_field })
    }

    fn choose_role(&self, desk: &mut Desk) -> Result<(), NoStart> {
        let role = desk.role;
        eventually(CONTROLS_MILLIS, || {
            desk.look()?;
            desk.acknowledge()?;
            Ok(layout::chooser(&desk.widgets, role).is_some())
        })?;
        let Some(chooser) = layout::chooser(&desk.widgets, role).cloned() else {
            return Err(if desk.widgets.of(Kind::Button).next().is_some() {
                NoStart::Wrong("A2.1", format!("Nothing on the first screen chooses the {role}'s role."))
            } else {
                let why = self.stations[role.index()].bus.as_ref().err().filter(|_| !self.launch.is_java);
                let why = why.map_or_else(String::new, |why| format!(" (AT-SPI did not start: {why})"));
                NoStart::Blind(format!(
                    "No controls were found through accessibility{why}. --profile can say where they are."
                ))
            });
        };
        let is_checked = |desk: &mut Desk| Ok(layout::chooser(desk.look()?, role).is_none_or(|now| now.checked));
        for _ in 0..2 {
            desk.click(chooser.rect.centre())?;
            if chooser.kind != Kind::Radio || eventually(PROMPT_MILLIS, || is_checked(desk))? {
                break;
            }
        }
        let is_ready = |widgets: &Widgets| {
            layout::own_name_field(widgets, role).is_some()
                && (role == Role::Server || widgets.button(&["connect"]).is_some())
        };
        eventually(500, || Ok(is_ready(desk.look()?)))?;
        Ok(())
    }

    /// Without `waits`, the program need not have taken the click on return.
    pub fn press_start(&self, desk: &mut Desk, set_up: &SetUp, waits: bool) -> Result<(), Trouble> {
        let Some(button) = &set_up.button else {
            return perform(desk, self.gestures(desk.role));
        };
        desk.look()?;
        desk.acknowledge()?;
        desk.forget();
        // Return in the name field may have done the same as the button.
        let unpressed = desk.look()?.of(Kind::Button).find(|now| now.text == button.text).map(|now| now.rect.centre());
        match unpressed {
            Some(centre) if waits => desk.click(centre),
            Some(centre) => desk.send_click(centre),
            None => Ok(()),
        }
    }
}

fn retype(desk: &mut Desk, field: &Widget, text: &str) -> Result<(), NoStart> {
    let content = |desk: &mut Desk| -> Result<_, Trouble> {
        Ok(desk.look()?.of(Kind::Field).find(|now| now.rect.contains(field.rect.centre())).map(|now| now.text.clone()))
    };
    // The first keys can be lost while a window takes the keyboard.
    for _ in 0..3 {
        desk.focus(field.rect.centre())?;
        let length = content(desk)?.map_or(0, |old| old.chars().count());
        let erase = [Key::END].into_iter().chain(std::iter::repeat_n(Key::BACKSPACE, length));
        desk.press(erase.chain(text.chars().map(Key::of)))?;
        if eventually(1000, || Ok(content(desk)?.is_some_and(|now| now.eq_ignore_ascii_case(text))))? {
            return Ok(());
        }
    }
    Err(NoStart::Blind(format!("The {}'s field does not take the text “{text}”.", desk.role)))
}

pub fn perform(desk: &mut Desk, gestures: &[Gesture]) -> Result<(), Trouble> {
    let window = desk.window()?.ok_or(Trouble::Exited(desk.role))?;
    for gesture in gestures {
        match gesture {
            &Gesture::Click([x, y]) => desk.focus((window.x.saturating_add(x), window.y.saturating_add(y)))?,
            Gesture::Type(text) => desk.press(text.chars().map(Key::of))?,
            Gesture::Key(name) => {
                let key =
                    Key::named(name).ok_or_else(|| Trouble::Kit(format!("the profile's key `{name}` is not known")))?;
                desk.press([key])?;
            }
            &Gesture::Wait(millis) => pause(millis.into())?,
        }
    }
    Ok(())
}
