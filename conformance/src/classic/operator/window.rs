//! An unmodified program, worked through xdotool.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Output, Stdio};
use std::sync::OnceLock;
use std::thread;
use std::time::Instant;

use super::interface::{Connected, FailedStart, Launcher, Operator, Pace, Start, accept};
use super::profile::{Gesture, Profile};
use crate::classic::board::{Board, Edge, Role};
use crate::classic::case::Sight;
use crate::classic::geometry::Geometry;
use crate::lines::Lines;
use crate::outcome::Stop;
use crate::patience::{Patience, poll};
use crate::process::Process;
use crate::transcript::{Speaker, Transcript, printable};

pub struct WindowLauncher {
    pub command: Vec<String>,
    pub profile: Profile,
    pub first_dot: [i32; 2],
}

struct Window {
    process: Process,
    has_quit: bool,
    id: String,
    first_dot: [i32; 2],
    profile: Profile,
    /// The board on the screen, from its first dot.
    screen: Geometry,
    patience: Patience,
    transcript: Transcript,
}

impl Launcher for WindowLauncher {
    fn sight(&self) -> Sight {
        Sight::Wire
    }

    fn launch(&self, &Start { role, geometry, patience, transcript, .. }: &Start) -> Result<Connected, FailedStart> {
        let Self { command, profile, first_dot } = self;
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, profile.port.get()));
        // For a server too, so that the kit never plays against some other program on that port.
        let listener = bind_when_free(address, patience)?;
        let listener = (role == Role::Client).then_some(listener);

        hold_display(patience);
        let earlier = visible_windows(profile.window.as_deref())?;
        let mut process = Process::spawn(command, Stdio::null())?;
        let id = new_window(&mut process, profile.window.as_deref(), earlier, patience)?;
        let pitch = profile.spacing.map_or(geometry.pitch, |spacing| spacing.get().into());
        let screen = Geometry { origin: 0, pitch, ..geometry };
        let (profile, transcript) = (profile.clone(), transcript.clone());
        let window =
            Window { process, has_quit: false, id, first_dot: *first_dot, profile, screen, patience, transcript };

        // A window is on the screen a little before it takes clicks.
        thread::sleep(patience.millis(500));
        let (gestures, name) = match role {
            Role::Server => (&window.profile.server, "server"),
            Role::Client => (&window.profile.client, "client"),
        };
        window.transcript.record(Speaker::Player, &format!("starts the program as the {name}"));
        window.perform(gestures)?;
        let stream = match listener {
            Some(listener) => accept(&listener, patience.deadline(), || true)?,
            None => poll(patience.deadline(), || TcpStream::connect(address).ok()),
        };
        let Some(stream) = stream else {
            let stop = Stop::Kit(format!("no connection on {address}: check `{name}` and `port` in the profile"));
            return Err(FailedStart { worth_retrying: true, ..stop.into() });
        };
        Ok((Box::new(window), stream))
    }
}

impl Operator for Window {
    fn click(&mut self, edge: Edge, _: &Board) -> Result<(), Stop> {
        self.transcript.record(Speaker::Player, &format!("clicks {edge}"));
        let (point, [left, top]) = (self.screen.aim(edge), self.first_dot);
        self.click_at(point.x + i64::from(left), point.y + i64::from(top))
    }

    fn quit(&mut self) -> Result<(), Stop> {
        self.transcript.record(Speaker::Player, "quits");
        self.has_quit = true;
        self.perform(&self.profile.quit)
    }

    fn pace(&self) -> Pace {
        Pace::WINDOW
    }

    fn process(&mut self) -> Option<&mut Process> {
        Some(&mut self.process)
    }

    fn has_left(&mut self) -> bool {
        self.has_quit
    }
}

impl Window {
    fn perform(&self, gestures: &[Gesture]) -> Result<(), Stop> {
        for gesture in gestures {
            match gesture {
                &Gesture::Click([x, y]) => self.click_at(x.into(), y.into())?,
                // The last click has set the focus. Setting it again would take it from a Swing text field.
                Gesture::Type(text) => self.act(&["type", "--", text])?,
                Gesture::Key(key) => self.act(&["key", "--", key])?,
                &Gesture::Wait(millis) => thread::sleep(self.patience.millis(millis.into())),
            }
            thread::sleep(self.patience.millis(100));
        }
        Ok(())
    }

    fn click_at(&self, x: i64, y: i64) -> Result<(), Stop> {
        let (id, x, y) = (&self.id, x.to_string(), y.to_string());
        self.act(&["windowraise", id, "mousemove", "--window", id, "--", &x, &y, "mousedown", "1", "mouseup", "1"])
    }

    fn act(&self, arguments: &[&str]) -> Result<(), Stop> {
        let output = xdotool(arguments)?;
        if output.status.success() {
            Ok(())
        } else if complaint(&output).contains("BadWindow") {
            Err(Stop::mismatch("the window to stay open", "a closed window"))
        } else {
            Err(Stop::Kit(format!("xdotool failed: {}", complaint(&output))))
        }
    }
}

/// The child of the last case's launcher script may hold the port for a moment after it is killed.
fn bind_when_free(address: SocketAddr, patience: Patience) -> Result<TcpListener, Stop> {
    poll(patience.deadline(), || TcpListener::bind(address).ok())
        .map_or_else(|| TcpListener::bind(address), Ok)
        .map_err(|cause| Stop::Kit(format!("cannot use {address}: {cause}")))
}

/// An X server such as Xvfb resets when its last client leaves, and refuses new ones meanwhile.
/// So one xdotool stays connected until its input ends with the kit.
fn hold_display(patience: Patience) {
    static HOLDER: OnceLock<Option<Child>> = OnceLock::new();
    // If this fails, the next use of xdotool says why.
    HOLDER.get_or_init(|| {
        let mut command = Command::new("xdotool");
        command.arg("-").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut holder = command.spawn().ok()?;
        writeln!(holder.stdin.as_ref()?, "getmouselocation").ok()?;
        Lines::new(holder.stdout.take()?).next(patience.deadline());
        Some(holder)
    });
}

fn new_window(
    process: &mut Process,
    title: Option<&str>,
    mut earlier: Vec<String>,
    patience: Patience,
) -> Result<String, Stop> {
    let attempt = || {
        let visible = visible_windows(title).ok()?;
        // The last case's window may still have been closing, and X gives its id out again.
        earlier.retain(|id| visible.contains(id));
        let id = visible.into_iter().find(|id| !earlier.contains(id));
        let failed = process.exit_status(Instant::now()).is_some_and(|status| !status.success());
        (id.is_some() || failed).then_some(id)
    };
    poll(patience.for_starting().deadline(), attempt).flatten().ok_or_else(|| {
        let words = process.last_words().first().map_or_else(String::new, |line| format!("; the program said: {line}"));
        let titled = title.map_or_else(String::new, |title| format!(" titled `{title}`"));
        Stop::Kit(format!("no window{titled} appeared{words}"))
    })
}

fn visible_windows(title: Option<&str>) -> Result<Vec<String>, Stop> {
    let output = match title {
        Some(title) => xdotool(&["search", "--onlyvisible", "--name", "--", title])?,
        None => xdotool(&["search", "--onlyvisible", "--maxdepth", "1", "--class", "--", "."])?,
    };
    // It also fails when nothing matches, and when a window closes during the search.
    if complaint(&output).contains("display") {
        return Err(Stop::Kit(format!("xdotool needs an X display, such as xvfb-run gives: {}", complaint(&output))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).lines().map(String::from).collect())
}

fn xdotool(arguments: &[&str]) -> Result<Output, Stop> {
    let output = Command::new("xdotool").args(arguments).output();
    output.map_err(|cause| Stop::Kit(format!("cannot run xdotool, which --profile needs: {cause}")))
}

fn complaint(output: &Output) -> String {
    printable(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default())
}
