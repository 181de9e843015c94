//! What keeps the wire from showing what a program believes.

use super::script::Script;

/// Which refused clicks a program sends all the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    pub sends_out_of_turn: bool,
    pub sends_drawn_lines: bool,
}

impl Habits {
    /// Why these habits hide what the script is about, if they do.
    pub fn hide(self, script: &Script) -> Option<&'static str> {
        if script.case.wire_only {
            None
        } else if self.sends_out_of_turn {
            Some("the program sends even refused clicks, so the wire does not show whose turn it believes it is")
        } else if self.sends_drawn_lines && script.tries_drawn_line {
            Some("the program sends clicks on drawn lines, so the wire does not show which lines it has drawn")
        } else {
            None
        }
    }
}
