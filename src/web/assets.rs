//! The files of `ui/web`, which are part of the program.

use std::io::Read;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::read::GzEncoder;

macro_rules! files {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../ui/web/", $name)))),+] };
}

const FILES: &[(&str, &str)] = files![
    "boards/board.js",
    "boards/touch.js",
    "client.js",
    "commentary.js",
    "connection.js",
    "desk.html",
    "desk/announcement.js",
    "desk/asking.js",
    "desk/controls.js",
    "desk/desk.css",
    "desk/desk.js",
    "desk/entrance.js",
    "desk/games.js",
    "desk/invite.js",
    "desk/leaders.js",
    "desk/lists.js",
    "desk/live.js",
    "desk/member.js",
    "desk/members.js",
    "desk/orders.js",
    "desk/pairing.js",
    "desk/poll.js",
    "desk/projector.css",
    "desk/projector.js",
    "desk/qr.js",
    "desk/review.js",
    "desk/rounds.js",
    "desk/rows.js",
    "desk/secret.js",
    "desk/standings.js",
    "desk/start.js",
    "desk/words.js",
    "dom.js",
    "early.js",
    "icon.svg",
    "index.html",
    "link.js",
    "main.js",
    "parts/chat.js",
    "parts/dialogs.js",
    "parts/player.js",
    "parts/prompt.js",
    "parts/share.js",
    "projector.html",
    "record.js",
    "reports.js",
    "screens/game.js",
    "screens/invitation.js",
    "screens/lobby.js",
    "storage.js",
    "style.css",
    "table.js",
    "words.js",
];

pub struct Asset {
    name: &'static str,
    pub media_type: &'static str,
    pub text: &'static str,
    pub gzipped: Vec<u8>,
}

static ASSETS: LazyLock<Vec<Asset>> = LazyLock::new(|| FILES.iter().map(|&(name, text)| prepare(name, text)).collect());

pub fn find(path: &str) -> Option<&'static Asset> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        "desk" => "desk.html",
        "projector" => "projector.html",
        name => name,
    };
    ASSETS.iter().find(|asset| asset.name == name)
}

fn prepare(name: &'static str, text: &'static str) -> Asset {
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => unreachable!("{name} has no media type"),
    };
    let mut gzipped = Vec::new();
    GzEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut gzipped).expect("memory can be read");
    Asset { name, media_type, text, gzipped }
}
