//! Whether QUIT closes the connection.

use super::layout;
use super::room::{CONNECT_MILLIS, Room, perform};
use super::sitting::Sitting;
use crate::classic::board::Role;
use crate::grade::desk::watch::eventually;
use crate::grade::desk::{Desk, Kind, Trouble, Widget, Widgets};
use crate::grade::learn::{Overheard, sockets};
use crate::grade::sheet::Sheet;

const CLAUSE: &str = "A9.1";
const AGREEMENT: [&str; 7] = ["yes", "ok", "quit", "leave", "exit", "confirm", "resign"];

pub fn judge(
    room: &Room,
    sitting: &mut Sitting,
    role: Role,
    heard: &mut Overheard,
    sheet: &mut Sheet,
) -> Result<(), Trouble> {
    if !sockets().are_connected() {
        sheet.unseen(CLAUSE, "The connection closed before QUIT was pressed.", sitting.evidence(None));
        return Ok(());
    }
    let (start, pressed) = (sitting.tap.traffic().end(), sitting.set_ups[role.index()].button.clone());
    let before = sitting.desk(role).look()?.clone();
    let in_its_place = || {
        before
            .of(Kind::Button)
            .find(|button| pressed.as_ref().is_some_and(|pressed| pressed.rect.overlaps(button.rect)))
    };
    let button = layout::quit_button(&before).or_else(in_its_place);
    let gestures = room.profile.as_ref().map_or(&[][..], |profile| &profile.quit);
    if button.is_none() && gestures.is_empty() {
        sheet.unseen(CLAUSE, format!("The {role} has no QUIT button to press."), sitting.evidence(None));
        return Ok(());
    }
    // A program may ignore a press that comes soon after START.
    for _ in 0..2 {
        tolerate(match button.filter(|_| gestures.is_empty()) {
            Some(button) => sitting.desk(role).click(button.rect.centre()),
            None => perform(sitting.desk(role), gestures),
        })?;
        let is_closed = || {
            if sockets().are_connected() {
                tolerate(agree(sitting.desk(role), &before))?;
                tolerate(sitting.acknowledge(role.other()))?;
            }
            Ok(!sockets().are_connected())
        };
        if eventually(CONNECT_MILLIS / 2, is_closed)? {
            heard.quit(&sitting.tap.traffic().said_since(start, role));
            return Ok(());
        }
    }
    let evidence = sitting.evidence_on(role, button.iter().map(|button| button.rect).collect());
    if button.is_some_and(|button| layout::quit_button(&before) != Some(button)) {
        sheet.unseen(CLAUSE, format!("The {role} has no QUIT button to press."), evidence);
    } else {
        sheet.broke(CLAUSE, format!("The connection stays open after the {role} presses QUIT."), evidence);
    }
    Ok(())
}

/// Says yes to a question that was not there `before`.
pub fn agree(desk: &mut Desk, before: &Widgets) -> Result<(), Trouble> {
    let is_new = |button: &&Widget| !before.0.iter().any(|old| old.text == button.text && old.rect == button.rect);
    let answer = desk.look()?.of(Kind::Button).filter(is_new).find(|button| button.usable && button.says(&AGREEMENT));
    answer.map(|button| button.rect.centre()).map_or(Ok(()), |centre| desk.click(centre))
}

/// Only the connection is judged: a program may end or hang on its way out.
pub fn tolerate(outcome: Result<(), Trouble>) -> Result<(), Trouble> {
    outcome.or_else(|trouble| if matches!(trouble, Trouble::Kit(_)) { Err(trouble) } else { Ok(()) })
}
