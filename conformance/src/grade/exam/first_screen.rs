//! The controls, judged before the button is pressed.

use super::layout::{self, HOST};
use super::score::quote;
use crate::classic::board::Role;
use crate::grade::desk::{Desk, Kind, Widget, Widgets};
use crate::grade::sheet::{Evidence, Sheet};

/// A clause, a sentence, and the widget at fault if there is one.
type Complaint<'a> = (&'static str, String, Option<&'a Widget>);

/// Judges one copy whose role is chosen and whose button is not yet pressed.
pub fn judge(desk: &Desk, chosen: &Widgets, sheet: &mut Sheet) {
    for (clause, sentence, widget) in complaints(chosen, desk.role) {
        if !sheet.is_broken(clause) {
            let screenshots = desk.exhibit(widget.map(|widget| widget.rect).as_slice()).into_iter().collect();
            sheet.broke(clause, sentence, Evidence { screenshots, ..Evidence::default() });
        }
    }
    if desk.role == Role::Client {
        ["A2.1", "A2.2", "A2.3"].into_iter().for_each(|clause| sheet.held(clause));
    }
}

fn complaints(chosen: &Widgets, role: Role) -> Vec<Complaint<'_>> {
    let mut found = Vec::new();
    let chooser = layout::chooser(chosen, role);
    if chooser.is_none_or(|chooser| chooser.kind != Kind::Radio) {
        found.push(("A2.1", format!("What chooses the {role}'s role is not a radio button."), chooser));
    } else if let Some(other) = layout::chooser(chosen, role.other()).filter(|other| other.checked) {
        found.push((
            "A2.1",
            "Server and Client can both be chosen at once. Put them in one group.".into(),
            Some(other),
        ));
    }
    let (right, wrong) = if role == Role::Server { ("start", "connect") } else { ("connect", "start") };
    if let Some(button) =
        layout::begin_button(chosen, role).filter(|button| !button.says(&[right]) || button.says(&[wrong]))
    {
        let sentence =
            format!("With {role} chosen, the button reads {}, not {}.", quote([button]), right.to_uppercase());
        found.push(("A2.3", sentence, Some(button)));
    }
    let host = layout::host_field(chosen);
    let sentence = match host {
        _ if role == Role::Server => None,
        None => Some(format!("Choosing client shows no field that holds “{HOST}”, or is called Host ID.")),
        Some(host) if host.text.trim() != HOST => {
            Some(format!("The Host ID field starts as {}, not “{HOST}”.", quote([host])))
        }
        Some(host) => (!host.usable).then(|| "The client cannot edit the Host ID field.".to_owned()),
    };
    found.extend(sentence.map(|sentence| ("A2.2", sentence, host)));
    found
}
