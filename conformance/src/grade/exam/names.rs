//! Whether each side shows the other's name.

use super::layout;
use super::room::PROMPT_MILLIS;
use super::score::quote;
use super::sitting::Sitting;
use super::wording::{has_name, words};
use crate::classic::board::Role;
use crate::grade::desk::watch::eventually;
use crate::grade::desk::{Trouble, Widget};
use crate::grade::sheet::Sheet;

/// For each screen, the texts that held the other player's name when that was a plain one.
pub struct NamePlaces {
    places: [Vec<Widget>; 2],
}

fn await_text(sitting: &mut Sitting, role: Role, wanted: impl Fn(&Widget) -> bool) -> Result<bool, Trouble> {
    let desk = sitting.desk(role);
    eventually(PROMPT_MILLIS, || {
        desk.look()?;
        Ok(desk.remembered.iter().any(&wanted))
    })
}

/// For a sitting with names of one word, after its first moves.
pub fn judge_plain(sitting: &mut Sitting, sheet: &mut Sheet) -> Result<Option<NamePlaces>, Trouble> {
    for role in Role::BOTH {
        if sitting.set_ups[role.index()].name_field.is_none() {
            sheet.broke("A3.1", format!("The {role} has no field in which to type a name."), sitting.evidence(None));
            return Ok(None);
        }
    }
    for role in Role::BOTH {
        let (other, name) = (role.other(), sitting.names[role.other().index()]);
        if await_text(sitting, role, |widget| has_name(&widget.text, name))? {
            continue;
        }
        let was_withheld = sitting.tap.works() && !sitting.tap.traffic().said_since(0, other).contains(name);
        let fields: Vec<_> = layout::name_fields(&sitting.desk(role).widgets).map(|field| field.rect).collect();
        let has_a_place = fields.len() > 1;
        let evidence = sitting.evidence_on(role, fields);
        let choices = layout::name_fields(&sitting.set_ups[other.index()].chosen).filter(|field| field.usable).count();
        if was_withheld && choices > 1 {
            let sentence = format!("The {other} has several fields that take a name, and did not send the one typed.");
            sheet.unseen("A3.1", sentence, evidence);
        } else if was_withheld {
            sheet.broke(
                "A3.1",
                format!("The {other} never sends its name “{name}”, so the {role} cannot show it."),
                evidence,
            );
        } else if has_a_place {
            sheet.broke("A3.1", format!("The {role}'s screen does not show the {other}'s name “{name}”."), evidence);
        } else {
            let sentence = format!("No text of the {role} holds the name “{name}”. If it is painted, check it by eye.");
            sheet.unseen("A3.1", sentence, evidence);
        }
        return Ok(None);
    }
    sheet.held("A3.1");
    let places = Role::BOTH.map(|role| {
        let texts = sitting.desks[role.index()].remembered.iter();
        texts.filter(|widget| has_name(&widget.text, sitting.names[role.other().index()])).cloned().collect()
    });
    Ok(Some(NamePlaces { places }))
}

impl NamePlaces {
    /// The name must stand where a plain one stood: `Client` is also the caption of many a field.
    pub fn judge(&self, clause: &str, typed: &str, sitting: &mut Sitting, sheet: &mut Sheet) -> Result<(), Trouble> {
        for role in Role::BOTH {
            let (other, places) = (role.other(), &self.places[role.index()]);
            let name = sitting.names[other.index()];
            let is_there = |widget: &Widget| {
                places.iter().any(|place| place.kind == widget.kind && place.rect.overlaps(widget.rect))
            };
            let times =
                |text: &str, name: &str| words(text).iter().filter(|word| word.eq_ignore_ascii_case(name)).count();
            let is_caption = |widget: &Widget| {
                let captions = places.iter().filter(|place| place.rect.overlaps(widget.rect));
                captions
                    .map(|place| times(&place.text, name))
                    .min()
                    .is_some_and(|had| had > 0 && times(&widget.text, name) <= had)
            };
            if !await_text(sitting, role, |widget| {
                is_there(widget) && has_name(&widget.text, name) && !is_caption(widget)
            })? {
                let shown: Vec<_> =
                    sitting.desk(role).widgets.texts().filter(|widget| is_there(widget)).cloned().collect();
                let instead = if shown.is_empty() { String::new() } else { format!(" It shows {}.", quote(&shown)) };
                let sentence =
                    format!("With {typed}, the {role}'s screen does not show the {other} as “{name}”.{instead}");
                sheet.broke(
                    clause,
                    sentence,
                    sitting.evidence_on(role, shown.iter().map(|widget| widget.rect).collect()),
                );
            }
        }
        sheet.held(clause);
        Ok(())
    }
}
