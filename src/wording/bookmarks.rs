//! Games to resume, as they are listed.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::app::Kept;
use crate::session::{Bookmark, Route};

/// In this machine's time zone.
fn moment(date: Timestamp) -> String {
    date.to_zoned(TimeZone::system()).strftime("%-d %b %Y, %R").to_string()
}

/// The players, the game, and where and when it was begun.
pub fn describe(Kept { record, bookmark: Bookmark { progress, route }, .. }: &Kept) -> [String; 3] {
    let (part, address) = match route {
        Route::Local { .. } => ("Local", None),
        Route::Host(_) => ("As server", None),
        Route::Guest(address, _) => ("As client", Some(address)),
        Route::Lobby(address, _) => ("Lobby", Some(address)),
    };
    let place = format!("{part} · {}", moment(record.date()));
    match progress {
        Some(progress) => {
            let [one, two] = &progress.names;
            [format!("{} – {}", one.brief(), two.brief()), progress.game.variant().title(), place]
        }
        None => ["A seat in a new game".into(), address.map(ToString::to_string).unwrap_or_default(), place],
    }
}
