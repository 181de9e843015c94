//! Whether a screen's texts hold the scores, and give each to its player.

use super::wording::{Viewpoint, numbers};
use crate::classic::board::Role;
use crate::grade::desk::{Widget, Widgets};
use crate::transcript::printable;

const MOST_QUOTED: usize = 4;

pub fn all_numbers(widgets: &Widgets) -> Vec<u16> {
    widgets.texts().flat_map(|widget| numbers(&widget.text)).collect()
}

/// In either order, and anywhere.
pub fn is_shown(widgets: &Widgets, score: [u16; 2]) -> bool {
    let mut shown = all_numbers(widgets);
    score.iter().all(|wanted| shown.iter().position(|number| number == wanted).map(|at| shown.remove(at)).is_some())
}

pub fn with_numbers(widgets: &Widgets) -> Vec<&Widget> {
    widgets.texts().filter(|widget| !numbers(&widget.text).is_empty()).collect()
}

/// Such as `“3” and “12”`.
pub fn quote<'a>(widgets: impl IntoIterator<Item = &'a Widget>) -> String {
    let plain = |widget: &Widget| printable(&widget.text.split_whitespace().collect::<Vec<_>>().join(" "));
    let mut quoted: Vec<String> = Vec::new();
    for text in widgets.into_iter().map(|widget| format!("“{}”", plain(widget))) {
        // Two equal numbers are two scores.
        if quoted.len() < MOST_QUOTED && (!quoted.contains(&text) || !numbers(&text).is_empty()) {
            quoted.push(text);
        }
    }
    quoted.join(" and ")
}

/// Whether each score plainly stands with the other player's name. The scores must differ.
pub fn is_swapped(widgets: &Widgets, score: [u16; 2], viewpoint: Viewpoint) -> bool {
    let owners = |widget: &Widget| -> Vec<_> {
        let owner = |number| Role::BOTH.into_iter().find(|role| score[role.index()] == number);
        numbers(&widget.text).into_iter().filter_map(owner).collect()
    };
    let labelled = widgets.texts().filter_map(|widget| {
        let (owners, mentions) = (owners(widget), viewpoint.mentions(&widget.text));
        (!owners.is_empty() && owners.len() == mentions.len()).then(|| owners != mentions)
    });
    let verdicts: Vec<_> = labelled.collect();
    if !verdicts.is_empty() {
        return verdicts.iter().all(|&swapped| swapped);
    }
    // From one player's score to the nearest caption of `named`.
    let distance = |scorer: Role, named: Role| {
        let number = widgets.texts().find(|widget| owners(widget) == [scorer])?;
        let captions = widgets.0.iter().filter(|widget| viewpoint.caption_of(&widget.text) == Some(named));
        captions.map(|caption| caption.rect.distance(number.rect)).min_by(f64::total_cmp)
    };
    let total =
        |named: fn(Role) -> Role| Role::BOTH.into_iter().map(|role| distance(role, named(role))).sum::<Option<f64>>();
    total(Role::other).zip(total(|role| role)).is_some_and(|(crossed, straight)| 2.0 * crossed < straight)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::desk::Kind;

    fn labels(texts: &[(&str, i32, i32)]) -> Widgets {
        Widgets(texts.iter().map(|&(text, x, y)| Widget::sample(Kind::Label, text, x, y)).collect())
    }

    #[test]
    fn equal_scores_must_both_be_there() {
        assert!(is_shown(&labels(&[("Player 1: 1", 0, 0), ("1", 0, 0)]), [1, 1]));
        assert!(!is_shown(&labels(&[("Player 1: 0", 0, 0), ("1", 0, 0)]), [1, 1]));
    }

    #[test]
    fn scores_are_swapped_only_where_that_is_plain() {
        let viewpoint = Viewpoint { own: Role::Client, names: ["Mira", "Otto"] };
        let swapped = |texts: &[_]| is_swapped(&labels(texts), [40, 23], viewpoint);
        assert!(swapped(&[("Mira: 23  Otto: 40", 0, 0)]));
        assert!(!swapped(&[("You: 23  Mira: 40", 0, 0)]));
        assert!(swapped(&[("Mira", 0, 0), ("23", 0, 30), ("Otto", 400, 0), ("40", 400, 30)]));
        assert!(!swapped(&[("Mira", 0, 0), ("40", 100, 0), ("Otto", 150, 0), ("23", 250, 0)]));
        assert!(!swapped(&[("Otto's turn", 0, 0), ("40", 0, 30), ("23", 400, 30)]));
    }
}
