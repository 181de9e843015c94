//! Who stood better after each move of the game as played.

use crate::app::Studying;
use crate::window::models::number;
use crate::window::ui::Bar;

/// The axis ends on a multiple of this, so that its labels are round and a close game looks close.
const SCALE_STEP: f32 = 5.0;

/// With the lead at which a bar is full.
pub fn bars(studying: &Studying) -> (f32, Vec<Bar>) {
    let values: Vec<_> = (0..=studying.verdicts.len()).map(|step| studying.value(step)).collect();
    let largest = values.iter().flatten().map(|(lead, _)| lead.abs()).fold(SCALE_STEP, f32::max);
    let scale = (largest / SCALE_STEP).ceil() * SCALE_STEP;
    let bar = |(step, value): (usize, &Option<(f32, bool)>)| {
        let (lead, is_exact) = value.unwrap_or_default();
        let erred = studying.is_mistake(step).then(|| studying.study.record.game.plies()[step].by);
        Bar { lead: lead / scale, is_known: value.is_some(), is_exact, mistake_by: number(erred) }
    };
    (scale, values.iter().enumerate().map(bar).collect())
}
