//! The board in text.

use super::board::{Board, Edge};

/// Draws the board, with stars on the `marked` line and the owner's number in each closed box.
pub fn picture(board: &Board, marked: Option<Edge>) -> String {
    let glyph = |edge: Edge, [free, drawn, starred]: [&'static str; 3]| match edge {
        _ if marked == Some(edge) => starred,
        _ if board.is_drawn(edge) => drawn,
        _ => free,
    };
    let columns = 0..=board.size.columns;
    let letters: String = columns.clone().map(|column| format!("   {}", char::from(b'a' + column))).collect();
    let mut lines = vec![letters];
    for row in 0..=board.size.rows {
        let (mut dots, mut boxes) = (format!("{:>2} ", row + 1), "   ".to_owned());
        for column in columns.clone() {
            dots += &format!("+{}", glyph(Edge::across(column, row), ["   ", "---", "***"]));
            let owner = board.owner(column, row).map_or(" ".into(), |role| role.number().to_string());
            boxes += &format!("{} {owner} ", glyph(Edge::down(column, row), [" ", "|", "*"]));
        }
        lines.extend([dots, boxes]);
    }
    lines.pop();
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::board::tests::after;

    #[test]
    fn shows_lines_owners_and_the_mark() {
        let drawn = picture(&after("a1b1 a2b2 a1a2 b1b2"), Some(Edge::across(1, 2)));
        let expected = ["   a   b   c", " 1 +---+   +", "   | 2 |", " 2 +---+   +", "", " 3 +   +***+"];
        assert_eq!(drawn, expected.join("\n"));
    }
}
