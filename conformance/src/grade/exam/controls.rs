//! The controls, judged once a game has begun.

use super::layout;
use super::room::PROMPT_MILLIS;
use super::score::quote;
use super::sitting::{DEFAULT_NAMES, Sitting};
use super::wording::has_name;
use crate::classic::board::Role;
use crate::grade::desk::watch::eventually;
use crate::grade::desk::{Kind, Trouble, Widget};
use crate::grade::sheet::Sheet;

pub fn judge_in_play(sitting: &mut Sitting, sheet: &mut Sheet) -> Result<(), Trouble> {
    for role in Role::BOTH {
        let desk = sitting.desk(role);
        if !eventually(PROMPT_MILLIS, || Ok(desk.look()?.button(&["quit"]).is_some()))? {
            let pressed = sitting.set_ups[role.index()].button.iter().map(|button| button.rect).collect();
            sheet.broke(
                "A2.5",
                format!("Once the game has begun, no button of the {role} reads QUIT."),
                sitting.evidence_on(role, pressed),
            );
        }
        if let Some(field) = editable_other_name(sitting, role) {
            let sentence = format!("The {role} can edit the field for the {}'s name.", role.other());
            sheet.broke("A2.4", sentence, sitting.evidence_on(role, vec![field.rect]));
        }
    }
    if let Ok(waiting) = &sitting.waiting
        && waiting.button(&["quit"]).is_none()
    {
        match waiting.button(&["cancel", "stop"]) {
            Some(button) => sheet.remark(format!(
                "While the server waits, its button reads {}; QUIT comes with the game.",
                quote([button])
            )),
            None => sheet.broke(
                "A2.5",
                "While the server waits for a client, its button does not read QUIT.",
                sitting.evidence(None),
            ),
        }
    }
    sheet.held("A2.4");
    sheet.held("A2.5");
    Ok(())
}

/// The field is known by the name that it now holds, or else by the default that it held.
fn editable_other_name(sitting: &Sitting, role: Role) -> Option<Widget> {
    let (set_up, other) = (&sitting.set_ups[role.index()], role.other().index());
    let is_own = |field: &Widget| set_up.name_field.as_ref().is_some_and(|own| own.rect == field.rect);
    let mut before = layout::name_fields(&set_up.chosen).filter(|field| field.usable && !is_own(field));
    let mut fields = sitting.desks[role.index()].widgets.of(Kind::Field);
    match fields.find(|field| field.text.trim().eq_ignore_ascii_case(sitting.names[other])) {
        Some(field) => (field.usable || before.any(|earlier| earlier.rect == field.rect)).then(|| field.clone()),
        None => before.find(|field| has_name(&field.text, DEFAULT_NAMES[other])).cloned(),
    }
}
