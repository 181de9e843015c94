//! The widgets of any toolkit that speaks AT-SPI, on a session bus that is started for it.

use std::process::Stdio;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use zbus::blocking::Connection;
use zbus::blocking::connection::Builder;
use zbus::zvariant::{DynamicType, ObjectPath, OwnedObjectPath, OwnedValue, Type, Value};

use super::trouble::Trouble;
use super::watch::until;
use super::widget::{Kind, Widget, Widgets};
use crate::grade::sandbox::split;
use crate::grade::vision::Rect;
use crate::lines::{Lines, Next};
use crate::process::Process;

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
const CALL_TIMEOUT: Duration = Duration::from_secs(60);
const MOST_NODES: usize = 1000;
/// A node with more children is the board, whose cells are read from pixels.
const MOST_CHILDREN: usize = 60;

/// Bits of `AtspiStateType`.
const CHECKED: u32 = 1 << 4;
const EDITABLE: u32 = 1 << 7;
const MULTI_LINE: u32 = 1 << 17;
const SENSITIVE: u32 = 1 << 24;
const SHOWING: u32 = 1 << 25;

/// Values of `AtspiRole`.
mod role {
    pub const ALERT: u32 = 2;
    pub const CHECK_BOX: u32 = 7;
    pub const COMBO_BOX: u32 = 11;
    pub const DIALOG: u32 = 16;
    pub const FRAME: u32 = 23;
    pub const LABEL: u32 = 29;
    pub const PUSH_BUTTON: u32 = 43;
    pub const RADIO_BUTTON: u32 = 44;
    pub const SCROLL_BAR: u32 = 48;
    pub const SPIN_BUTTON: u32 = 52;
    pub const STATUS_BAR: u32 = 54;
    pub const TEXT: u32 = 61;
    pub const TOGGLE_BUTTON: u32 = 62;
    pub const WINDOW: u32 = 69;
    pub const PARAGRAPH: u32 = 73;
    pub const ENTRY: u32 = 79;
    pub const HEADING: u32 = 83;
    pub const STATIC: u32 = 116;
}

/// A bus name and a path.
type Node = (String, OwnedObjectPath);

pub struct Bus {
    /// Of the session bus, through which a program finds the accessibility bus.
    pub address: String,
    connection: Connection,
    _daemon: Process,
}

/// What a walk found, and where each widget can be asked again.
#[derive(Default)]
pub struct Tree {
    pub widgets: Widgets,
    nodes: Vec<Node>,
}

impl Bus {
    /// `prefix` confines a command and gives it its environment.
    pub fn start(prefix: &[String], socket: &str) -> Result<Self, Trouble> {
        let command = split(&format!("dbus-daemon --session --nofork --print-address --address=unix:path={socket}"));
        let mut daemon = Process::spawn(&[prefix, &command].concat(), Stdio::piped())?;
        let mut output = Lines::new(daemon.take_stdout().expect("standard output is piped"));
        let first_line = until(20_000, || Ok(Some(output.next(Instant::now())).filter(|next| *next != Next::Silence)))?;
        let Some(Next::Line(address)) = first_line else {
            return Err(Trouble::Kit(format!("dbus-daemon did not start: {}", daemon.last_words().join(" "))));
        };
        let connection = Self::connect(&address).map_err(Trouble::kit)?;
        Ok(Self { address, connection, _daemon: daemon })
    }

    fn connect(session: &str) -> zbus::Result<Connection> {
        let open = |address: &str| Builder::address(address)?.method_timeout(CALL_TIMEOUT).build();
        let session = open(session)?;
        let launcher = ("org.a11y.Bus".to_owned(), ObjectPath::try_from("/org/a11y/bus")?.into());
        let address: String = call(&session, &launcher, "org.a11y.Bus", "GetAddress", &())?;
        // Toolkits say nothing until they are told that somebody listens.
        for property in ["IsEnabled", "ScreenReaderEnabled"] {
            call::<()>(&session, &launcher, PROPERTIES, "Set", &("org.a11y.Status", property, Value::from(true)))?;
        }
        open(&address)
    }

    /// Nodes that vanish meanwhile are left out.
    pub fn walk(&self) -> Tree {
        let root = ObjectPath::from_static_str_unchecked("/org/a11y/atspi/accessible/root");
        let programs = self.children(&("org.a11y.atspi.Registry".to_owned(), root.into()));
        let windows = programs.iter().flat_map(|program| self.children(program));
        let mut pending: Vec<_> = windows.map(|window| (window, false)).collect();
        let mut tree = Tree::default();
        for _ in 0..MOST_NODES {
            let Some((node, in_dialog)) = pending.pop() else {
                break;
            };
            let Ok(role) = call::<u32>(&self.connection, &node, ACCESSIBLE, "GetRole", &()) else {
                continue;
            };
            let in_dialog = in_dialog || matches!(role, role::ALERT | role::DIALOG);
            let is_leaf = match kind(role) {
                Some(kind) => kind != Kind::Window,
                None => matches!(role, role::COMBO_BOX | role::SCROLL_BAR | role::SPIN_BUTTON),
            };
            let children = if is_leaf { Vec::new() } else { self.children(&node) };
            if children.len() <= MOST_CHILDREN {
                pending.extend(children.into_iter().rev().map(|child| (child, in_dialog)));
            }
            if let Some(widget) = kind(role).and_then(|kind| self.widget(&node, kind, in_dialog)) {
                tree.widgets.0.push(widget);
                tree.nodes.push(node);
            }
        }
        tree
    }

    /// Reads the labels of an earlier walk again, which is far quicker. Says whether they are all still there.
    pub fn refresh(&self, tree: &mut Tree) -> bool {
        let mut labels = tree.widgets.0.iter_mut().zip(&tree.nodes).filter(|(widget, _)| widget.is_text());
        labels.all(|(widget, node)| self.text(node, widget.kind).map(|text| widget.text = text).is_some())
    }

    fn children(&self, node: &Node) -> Vec<Node> {
        call(&self.connection, node, ACCESSIBLE, "GetChildren", &()).unwrap_or_default()
    }

    fn widget(&self, node: &Node, kind: Kind, in_dialog: bool) -> Option<Widget> {
        let states: Vec<u32> = call(&self.connection, node, ACCESSIBLE, "GetState", &()).ok()?;
        let states = *states.first().filter(|&states| states & SHOWING != 0)?;
        let kind = if kind == Kind::Field && states & MULTI_LINE != 0 { Kind::Label } else { kind };
        let on_screen = 0_u32;
        let (x, y, width, height) =
            call(&self.connection, node, "org.a11y.atspi.Component", "GetExtents", &on_screen).ok()?;
        Some(Widget {
            kind,
            text: self.text(node, kind)?,
            caption: if kind == Kind::Field { self.name(node)? } else { String::new() },
            rect: Rect { x, y, width, height },
            usable: states & SENSITIVE != 0 && (kind != Kind::Field || states & EDITABLE != 0),
            checked: states & CHECKED != 0,
            wants_return: false,
            in_dialog,
        })
    }

    fn name(&self, node: &Node) -> Option<String> {
        let name: OwnedValue = call(&self.connection, node, PROPERTIES, "Get", &(ACCESSIBLE, "Name")).ok()?;
        name.try_into().ok()
    }

    fn text(&self, node: &Node, kind: Kind) -> Option<String> {
        let name = if kind == Kind::Field { String::new() } else { self.name(node)? };
        if !name.is_empty() {
            return Some(name);
        }
        Some(call(&self.connection, node, "org.a11y.atspi.Text", "GetText", &(0, -1)).unwrap_or_default())
    }
}

fn kind(role: u32) -> Option<Kind> {
    match role {
        role::ALERT | role::DIALOG | role::FRAME | role::WINDOW => Some(Kind::Window),
        role::RADIO_BUTTON => Some(Kind::Radio),
        role::CHECK_BOX | role::TOGGLE_BUTTON => Some(Kind::Toggle),
        role::PUSH_BUTTON => Some(Kind::Button),
        role::ENTRY | role::TEXT => Some(Kind::Field),
        role::HEADING | role::LABEL | role::PARAGRAPH | role::STATIC | role::STATUS_BAR => Some(Kind::Label),
        _ => None,
    }
}

fn call<T: DeserializeOwned + Type>(
    connection: &Connection,
    (name, path): &Node,
    interface: &str,
    method: &str,
    arguments: &(impl Serialize + DynamicType),
) -> zbus::Result<T> {
    connection.call_method(Some(name.as_str()), path, Some(interface), method, arguments)?.body().deserialize()
}
