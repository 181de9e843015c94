//! The files of `ui/web`, which are part of the program.

use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use flate2::Compression;
use flate2::read::GzEncoder;

use super::inline::{self, Page};

macro_rules! files {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../ui/web/", $name)))),+] };
}

const FILES: &[(&str, &str)] = files![
    "boards/board.js",
    "boards/touch.js",
    "client.js",
    "club.js",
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
    "door.js",
    "early.js",
    "icon.svg",
    "index.html",
    "link.js",
    "main.js",
    "parts/account.js",
    "parts/calls.js",
    "parts/chat.js",
    "parts/dialogs.js",
    "parts/fields.js",
    "parts/live.js",
    "parts/online.js",
    "parts/player.js",
    "parts/prompt.js",
    "parts/rows.js",
    "parts/share.js",
    "projector.html",
    "record.js",
    "reports.js",
    "screens/door.js",
    "screens/game.js",
    "screens/invitation.js",
    "screens/lobby.js",
    "state.js",
    "storage.js",
    "style.css",
    "table.js",
    "text.js",
    "words.js",
];

pub struct Asset {
    name: &'static str,
    pub media_type: &'static str,
    pub text: &'static str,
    gzipped: OnceLock<Vec<u8>>,
}

impl Asset {
    pub fn gzipped(&self) -> &[u8] {
        self.gzipped.get_or_init(|| {
            let (mut encoder, mut bytes) = (GzEncoder::new(self.text.as_bytes(), Compression::default()), Vec::new());
            encoder.read_to_end(&mut bytes).expect("memory can be read");
            bytes
        })
    }
}

/// The players' page, in one piece. The organiser's pages fetch their modules one by one.
pub static INDEX: LazyLock<Page> = LazyLock::new(|| inline::page("index.html", FILES).expect("a test has joined it"));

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
    let text = if name == "index.html" { &INDEX.html } else { text };
    Asset { name, media_type, text, gzipped: OnceLock::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_players_page_has_only_forms_that_can_be_joined() {
        let page = inline::page("index.html", FILES).unwrap();
        assert!(page.html.contains("class Client") && !page.html.contains(" src="));
    }
}
