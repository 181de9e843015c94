//! An X server with no window manager, its mouse and keys, and its pixels.

use std::process::Stdio;
use std::time::Instant;

use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyError};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _,
    EventMask, GetKeyboardMappingReply, ImageFormat, InputFocus, MapState,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::trouble::Trouble;
use super::watch::{eventually, until};
use crate::grade::sandbox::split;
use crate::grade::vision::{Image, Pixel, Rect};
use crate::lines::{Lines, Next};
use crate::process::Process;

pub const SCREEN: Rect = Rect { x: 0, y: 0, width: 1600, height: 1200 };
/// Toolkits keep helper windows that are smaller.
const LEAST_WINDOW: i32 = 20;

/// An X keysym. That of a Latin-1 character is its code.
#[derive(Clone, Copy)]
pub struct Key(u32);

impl Key {
    pub const BACKSPACE: Self = Self(0xff08);
    pub const RETURN: Self = Self(0xff0d);
    pub const END: Self = Self(0xff57);
    const SHIFT: Self = Self(0xffe1);

    pub fn of(character: char) -> Self {
        Self(character.into())
    }

    pub fn named(name: &str) -> Option<Self> {
        let keys = [
            ("BackSpace", Self::BACKSPACE),
            ("Return", Self::RETURN),
            ("End", Self::END),
            ("Tab", Self(0xff09)),
            ("Escape", Self(0xff1b)),
            ("space", Self::of(' ')),
        ];
        keys.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, key)| key)
    }
}

#[derive(Clone, Copy)]
pub struct TopWindow {
    id: xproto::Window,
    pub rect: Rect,
}

pub struct Display {
    pub name: String,
    connection: RustConnection,
    root: xproto::Window,
    keyboard: GetKeyboardMappingReply,
    protocols: Atom,
    ping: Atom,
    _server: Process,
}

impl From<ConnectionError> for Trouble {
    fn from(cause: ConnectionError) -> Self {
        Self::Kit(format!("the display failed: {cause}"))
    }
}

impl From<ReplyError> for Trouble {
    fn from(cause: ReplyError) -> Self {
        Self::Kit(format!("the display failed: {cause}"))
    }
}

impl Display {
    pub fn start(confinement: &[String]) -> Result<Self, Trouble> {
        let Rect { width, height, .. } = SCREEN;
        let command = split(&format!("Xvfb -displayfd 1 -nolisten tcp -noreset -dpi 96 -screen 0 {width}x{height}x24"));
        let mut server = Process::spawn(&[confinement, &command].concat(), Stdio::piped())?;
        let mut output = Lines::new(server.take_stdout().expect("standard output is piped"));
        let first_line = until(30_000, || Ok(Some(output.next(Instant::now())).filter(|next| *next != Next::Silence)))?;
        let Some(Next::Line(number)) = first_line else {
            return Err(Trouble::Kit(format!("Xvfb did not start: {}", server.last_words().join(" "))));
        };
        let name = format!(":{number}");
        let (connection, _) = RustConnection::connect(Some(&name)).map_err(Trouble::kit)?;
        let setup = connection.setup();
        let root = setup.roots[0].root;
        let keyboard =
            connection.get_keyboard_mapping(setup.min_keycode, setup.max_keycode - setup.min_keycode + 1)?.reply()?;
        let protocols = connection.intern_atom(false, b"WM_PROTOCOLS")?.reply()?.atom;
        let ping = connection.intern_atom(false, b"_NET_WM_PING")?.reply()?.atom;
        // Answers to pings are sent to whoever listens for this.
        let listening = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        connection.change_window_attributes(root, &listening)?.check()?;
        Ok(Self { name, connection, root, keyboard, protocols, ping, _server: server })
    }

    /// Those that show, from the bottom up, without menus and tooltips.
    pub fn windows(&self) -> Result<Vec<TopWindow>, Trouble> {
        let showing = |id: xproto::Window| {
            let attributes = self.connection.get_window_attributes(id).ok()?.reply().ok()?;
            (attributes.map_state == MapState::VIEWABLE && !attributes.override_redirect).then_some(())?;
            let place = self.connection.get_geometry(id).ok()?.reply().ok()?;
            let rect =
                Rect { x: place.x.into(), y: place.y.into(), width: place.width.into(), height: place.height.into() };
            let visible = rect.within(SCREEN);
            (visible.width.min(visible.height) >= LEAST_WINDOW).then_some(TopWindow { id, rect })
        };
        Ok(self.connection.query_tree(self.root)?.reply()?.children.into_iter().filter_map(showing).collect())
    }

    pub fn move_window(&self, window: TopWindow, (x, y): Pixel) -> Result<(), Trouble> {
        self.connection.configure_window(window.id, &ConfigureWindowAux::new().x(x).y(y))?.ignore_error();
        Ok(self.connection.flush()?)
    }

    /// Gives the keyboard to the window at `pixel`, as a window manager would.
    pub fn focus(&self, pixel: Pixel) -> Result<(), Trouble> {
        if let Some(window) = self.windows()?.into_iter().rfind(|window| window.rect.contains(pixel)) {
            self.connection.set_input_focus(InputFocus::POINTER_ROOT, window.id, CURRENT_TIME)?.ignore_error();
        }
        Ok(self.connection.flush()?)
    }

    pub fn capture(&self, area: Rect) -> Result<Image, Trouble> {
        let area = Some(area.within(SCREEN)).filter(|area| !area.is_empty()).unwrap_or(SCREEN);
        let (x, y, width, height) = (area.x as i16, area.y as i16, area.width as u16, area.height as u16);
        let reply = self.connection.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, !0)?.reply()?;
        Image::new(area, reply.data).ok_or_else(|| Trouble::kit("the display has an unexpected pixel format"))
    }

    fn input(&self, kind: u8, detail: u8, (x, y): Pixel) -> Result<(), Trouble> {
        self.connection.xtest_fake_input(kind, detail, CURRENT_TIME, NONE, x as i16, y as i16, 0)?;
        Ok(self.connection.flush()?)
    }

    pub fn point_at(&self, pixel: Pixel) -> Result<(), Trouble> {
        self.input(xproto::MOTION_NOTIFY_EVENT, 0, pixel)
    }

    pub fn click(&self, pixel: Pixel) -> Result<(), Trouble> {
        self.point_at(pixel)?;
        self.input(xproto::BUTTON_PRESS_EVENT, 1, pixel)?;
        self.input(xproto::BUTTON_RELEASE_EVENT, 1, pixel)
    }

    pub fn press(&self, key: Key) -> Result<(), Trouble> {
        let (code, shifted) = self.key_code(key)?;
        let codes = if shifted { vec![self.key_code(Key::SHIFT)?.0, code] } else { vec![code] };
        codes.iter().try_for_each(|&code| self.input(xproto::KEY_PRESS_EVENT, code, (0, 0)))?;
        codes.iter().rev().try_for_each(|&code| self.input(xproto::KEY_RELEASE_EVENT, code, (0, 0)))
    }

    /// The key that gives `key`, and whether it needs Shift.
    fn key_code(&self, key: Key) -> Result<(u8, bool), Trouble> {
        let symbols = self.keyboard.keysyms.chunks(self.keyboard.keysyms_per_keycode.into());
        let mut keys = (self.connection.setup().min_keycode..=u8::MAX).zip(symbols);
        keys.find_map(|(code, symbols)| Some((code, symbols.iter().take(2).position(|&symbol| symbol == key.0)? == 1)))
            .ok_or_else(|| Trouble::Kit(format!("the keyboard has no key for the symbol {:#x}", key.0)))
    }

    /// Whether the top window works through its input in time. None if it takes no pings.
    pub fn answers_ping(&self, millis: u64) -> Result<Option<bool>, Trouble> {
        let Some(window) = self.windows()?.into_iter().rfind(|window| self.takes_pings(window.id)) else {
            return Ok(None);
        };
        let stamp = fastrand::u32(1..);
        let ping = ClientMessageEvent::new(32, window.id, self.protocols, [self.ping, stamp, window.id, 0, 0]);
        self.connection.send_event(false, window.id, EventMask::NO_EVENT, ping)?.ignore_error();
        self.connection.flush()?;
        let answered = eventually(millis, || {
            while let Some(event) = self.connection.poll_for_event()? {
                match event {
                    Event::ClientMessage(answer) if answer.data.as_data32()[1] == stamp => return Ok(true),
                    Event::UnmapNotify(gone) if gone.window == window.id => return Ok(true),
                    _ => {}
                }
            }
            Ok(false)
        });
        answered.map(Some)
    }

    fn takes_pings(&self, window: xproto::Window) -> bool {
        let request = self.connection.get_property(false, window, self.protocols, AtomEnum::ATOM, 0, 32);
        let reply = request.ok().and_then(|request| request.reply().ok());
        reply.is_some_and(|reply| reply.value32().is_some_and(|mut atoms| atoms.any(|atom| atom == self.ping)))
    }
}
