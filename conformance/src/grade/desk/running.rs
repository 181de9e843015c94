//! A display that lasts for a whole exam, and each copy of the program that is started on it.

use std::path::PathBuf;
use std::process::Stdio;
use std::rc::Rc;
use std::time::Instant;

use base64::Engine;
use tempfile::TempDir;

use super::atspi::{Bus, Tree};
use super::display::{Display, Key, SCREEN};
use super::swing::Agent;
use super::trouble::Trouble;
use super::watch::{eventually, pause, until};
use super::widget::{Kind, Widget, Widgets};
use crate::classic::board::Role;
use crate::grade::sandbox::{Confinement, split, text};
use crate::grade::vision::{Image, Pixel, Rect};
use crate::process::Process;

const WINDOW_MILLIS: u64 = 30_000;
const FROZEN_MILLIS: u64 = 4000;
const MOST_REMEMBERED: usize = 5000;
/// These make a JVM start sooner.
const JAVA_OPTIONS: &str = "-Xmx384m -XX:TieredStopAtLevel=1 -XX:-UsePerfData";

/// How a submission is started.
pub struct Launch {
    pub command: Vec<String>,
    pub folder: PathBuf,
    /// Where the Swing agent is compiled, if there is a compiler.
    pub agent: Option<PathBuf>,
    pub is_java: bool,
}

pub struct Station {
    role: Role,
    /// Confines a command, and points it at this display.
    prefix: Vec<String>,
    /// Or why there is none.
    pub bus: Result<Bus, String>,
    display: Display,
    _folder: TempDir,
}

impl Station {
    pub fn new(role: Role, confinement: Confinement, launch: &Launch) -> Result<Rc<Self>, Trouble> {
        let (display, folder) = (Display::start(&confinement.inner())?, TempDir::new()?);
        let mut prefix = confinement.inner();
        prefix.extend(split("env -u WAYLAND_DISPLAY -u AT_SPI_BUS_ADDRESS GSETTINGS_BACKEND=memory"));
        prefix.extend([format!("DISPLAY={}", display.name), format!("XDG_RUNTIME_DIR={}", text(folder.path()))]);
        let bus = if launch.is_java {
            Err("Java needs none".to_owned())
        } else {
            Bus::start(&prefix, &text(&folder.path().join("bus"))).map_err(|trouble| trouble.to_string())
        };
        let address = bus.as_ref().map_or("disabled:", |bus| &bus.address);
        prefix.push(format!("DBUS_SESSION_BUS_ADDRESS={address}"));
        Ok(Rc::new(Self { role, prefix, bus, display, _folder: folder }))
    }
}

/// Where the widgets come from.
enum Toolkit {
    Swing { clicks: u64 },
    Atspi(Tree),
}

pub struct Desk {
    pub role: Role,
    pub process: Process,
    /// At the latest look.
    pub widgets: Widgets,
    /// Each different text that has been seen since `forget`.
    pub remembered: Vec<Widget>,
    toolkit: Toolkit,
    agent: Agent,
    station: Rc<Station>,
    _home: TempDir,
}

impl Desk {
    pub fn start(station: &Rc<Station>, launch: &Launch) -> Result<Self, Trouble> {
        eventually(10_000, || Ok(station.display.windows()?.is_empty()))?;
        station.display.point_at((SCREEN.right() - 1, 0))?;
        let home = TempDir::new()?;
        let agent = Agent::new(home.path())?;
        let loading = launch.agent.as_ref().map(|classes| Agent::java_options(classes, home.path()));
        let home_text = text(home.path());
        let settings = [
            "env".into(),
            format!("--chdir={}", text(&launch.folder)),
            format!("HOME={home_text}"),
            format!("JAVA_TOOL_OPTIONS={JAVA_OPTIONS} -Duser.home={home_text} {}", loading.unwrap_or_default()),
        ];
        let process = Process::spawn(&[&station.prefix, &settings[..], &launch.command].concat(), Stdio::null())?;
        Ok(Self {
            role: station.role,
            process,
            widgets: Widgets::default(),
            remembered: Vec::new(),
            toolkit: Toolkit::Atspi(Tree::default()),
            agent,
            station: Rc::clone(station),
            _home: home,
        })
    }

    /// Says whether a window came.
    pub fn await_window(&mut self) -> Result<bool, Trouble> {
        let opened = eventually(WINDOW_MILLIS, || {
            self.require_running()?;
            Ok(self.window()?.is_some())
        })?;
        if self.agent.answer().is_some() {
            self.toolkit = Toolkit::Swing { clicks: 0 };
        }
        Ok(opened)
    }

    fn require_running(&mut self) -> Result<(), Trouble> {
        self.process.exit_status(Instant::now()).map_or(Ok(()), |_| Err(Trouble::Exited(self.role)))
    }

    /// The largest.
    pub fn window(&self) -> Result<Option<Rect>, Trouble> {
        let windows = self.station.display.windows()?;
        Ok(windows.iter().map(|window| window.rect).max_by_key(|rect| i64::from(rect.width) * i64::from(rect.height)))
    }

    pub fn look(&mut self) -> Result<&Widgets, Trouble> {
        self.read(true)
    }

    /// May miss a widget that has come since the last `look`.
    pub fn glance(&mut self) -> Result<&Widgets, Trouble> {
        self.read(false)
    }

    fn read(&mut self, thoroughly: bool) -> Result<&Widgets, Trouble> {
        self.widgets = match &mut self.toolkit {
            Toolkit::Swing { .. } => self.ask_agent()?,
            Toolkit::Atspi(tree) => {
                if self.station.display.answers_ping(FROZEN_MILLIS)? == Some(false) {
                    return Err(Trouble::Frozen(self.role));
                }
                if let Ok(bus) = &self.station.bus
                    && (thoroughly || !bus.refresh(tree))
                {
                    *tree = bus.walk();
                }
                tree.widgets.clone()
            }
        };
        self.require_running()?;
        if self.widgets.has_unplaced_window() {
            self.widgets.place(&self.station.display.windows()?.iter().map(|window| window.rect).collect::<Vec<_>>());
        }
        self.widgets.0.retain(|widget| widget.rect.overlaps(SCREEN));
        self.widgets.0.iter_mut().for_each(|widget| widget.rect = widget.rect.within(SCREEN));
        for widget in self.widgets.texts() {
            if self.remembered.len() < MOST_REMEMBERED && !self.remembered.iter().rev().any(|known| known == widget) {
                self.remembered.push(widget.clone());
            }
        }
        Ok(&self.widgets)
    }

    fn ask_agent(&mut self) -> Result<Widgets, Trouble> {
        self.agent.ask();
        let answer = until(FROZEN_MILLIS, || self.require_running().map(|()| self.agent.answer()))?;
        let answer = answer.ok_or(Trouble::Frozen(self.role))?;
        self.toolkit = Toolkit::Swing { clicks: answer.clicks };
        Ok(answer.widgets)
    }

    pub fn forget(&mut self) {
        self.remembered.clear();
    }

    pub fn send_click(&self, pixel: Pixel) -> Result<(), Trouble> {
        self.station.display.click(pixel)
    }

    /// Clicks, and waits until the program has taken the click.
    pub fn click(&mut self, pixel: Pixel) -> Result<(), Trouble> {
        self.send_click(pixel)?;
        match self.toolkit {
            Toolkit::Swing { clicks: before } => {
                // A click on a disabled widget, or behind a dialog, may never be counted.
                eventually(1000, || {
                    self.look()?;
                    Ok(matches!(self.toolkit, Toolkit::Swing { clicks } if clicks > before))
                })?;
            }
            Toolkit::Atspi(_) => match self.station.display.answers_ping(FROZEN_MILLIS)? {
                Some(true) => {}
                Some(false) => return Err(Trouble::Frozen(self.role)),
                None => pause(0)?,
            },
        }
        self.require_running()
    }

    pub fn point_at(&self, pixel: Pixel) -> Result<(), Trouble> {
        self.station.display.point_at(pixel)
    }

    /// A click that the keyboard follows.
    pub fn focus(&mut self, pixel: Pixel) -> Result<(), Trouble> {
        self.station.display.focus(pixel)?;
        self.click(pixel)
    }

    pub fn press(&self, keys: impl IntoIterator<Item = Key>) -> Result<(), Trouble> {
        keys.into_iter().try_for_each(|key| self.station.display.press(key))
    }

    /// Closes a dialog that only tells something, if the latest look found one.
    pub fn acknowledge(&mut self) -> Result<(), Trouble> {
        match self.widgets.acknowledgement() {
            Some(button) => self.click(button.rect.centre()),
            None => Ok(()),
        }
    }

    /// Moves the dialogs of the latest look off the main window, unanswered.
    pub fn uncover(&mut self) -> Result<(), Trouble> {
        let Some(main) = self.window()?.filter(|_| self.widgets.of(Kind::Window).any(|window| window.in_dialog)) else {
            return Ok(());
        };
        for window in self.station.display.windows()? {
            if window.rect != main && window.rect.overlaps(main) {
                let below = main.bottom().min(SCREEN.bottom() - window.rect.height);
                self.station.display.move_window(window, (main.x, below))?;
            }
        }
        Ok(())
    }

    pub fn capture(&self, area: Rect) -> Result<Image, Trouble> {
        self.station.display.capture(area)
    }

    /// All its windows.
    pub fn screenshot(&self) -> Result<Option<Image>, Trouble> {
        let area = self.station.display.windows()?.iter().map(|window| window.rect).reduce(Rect::union);
        area.map(|area| self.capture(area)).transpose()
    }

    /// A caption and a PNG file in Base64, with a frame around each of `places`.
    pub fn exhibit(&self, places: &[Rect]) -> Option<(String, String)> {
        let mut image = self.screenshot().ok()??;
        places.iter().for_each(|&place| image.point_out(place));
        Some((format!("The {}'s screen", self.role), base64::engine::general_purpose::STANDARD.encode(image.png())))
    }

    /// Stops the program, and returns the start and the end of what it complained of.
    pub fn last_words(&mut self) -> Vec<String> {
        let lines =
            self.process.last_words().into_iter().filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"));
        lines.map(|line| format!("{}: {line}", self.role)).collect()
    }
}
