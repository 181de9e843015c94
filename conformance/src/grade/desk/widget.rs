//! The controls and texts of a program, whichever toolkit told of them.

use serde::Deserialize;

use crate::grade::vision::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Its text is its title.
    Window,
    Radio,
    /// A check box, or a button that stays down.
    Toggle,
    Button,
    /// One line that may take typing.
    Field,
    Label,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Widget {
    pub kind: Kind,
    pub text: String,
    /// What a field is called, where the toolkit knows.
    pub caption: String,
    pub rect: Rect,
    /// Enabled and, for a field, editable.
    pub usable: bool,
    pub checked: bool,
    /// A field whose program listens for Return.
    pub wants_return: bool,
    pub in_dialog: bool,
}

impl Widget {
    /// Whether the text has one of these lower-case words.
    pub fn says(&self, wanted: &[&str]) -> bool {
        has_word(&self.text, wanted)
    }

    pub fn is_called(&self, wanted: &[&str]) -> bool {
        has_word(&self.caption, wanted)
    }

    /// Whether it is there to be read, rather than pressed.
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Window | Kind::Field | Kind::Label)
    }
}

fn has_word(text: &str, wanted: &[&str]) -> bool {
    text.to_lowercase().split(|character: char| !character.is_alphanumeric()).any(|word| wanted.contains(&word))
}

/// All that is showing at one moment. Each window comes before what it holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Widgets(pub Vec<Widget>);

impl Widgets {
    pub fn of(&self, kind: Kind) -> impl Iterator<Item = &Widget> {
        self.0.iter().filter(move |widget| widget.kind == kind)
    }

    pub fn texts(&self) -> impl Iterator<Item = &Widget> {
        self.0.iter().filter(|widget| widget.is_text())
    }

    pub fn button(&self, words: &[&str]) -> Option<&Widget> {
        self.of(Kind::Button).filter(|button| button.says(words)).max_by_key(|button| button.usable)
    }

    /// With no window manager, a toolkit may believe that a window is in the screen's corner when it is not.
    pub fn has_unplaced_window(&self) -> bool {
        self.of(Kind::Window).any(|window| (window.rect.x, window.rect.y) == (0, 0))
    }

    /// Moves each such window, with what it holds, to the real one of its size.
    pub fn place(&mut self, real: &[Rect]) {
        let mut shift = (0, 0);
        for widget in &mut self.0 {
            if widget.kind == Kind::Window {
                let found = real.iter().rfind(|real| Rect { x: 0, y: 0, ..**real } == widget.rect);
                shift = found.map_or((0, 0), |real| (real.x, real.y));
            }
            (widget.rect.x, widget.rect.y) =
                (widget.rect.x.saturating_add(shift.0), widget.rect.y.saturating_add(shift.1));
        }
    }

    /// The only button of a dialog that tells something and asks nothing.
    pub fn acknowledgement(&self) -> Option<&Widget> {
        let mut buttons = self.of(Kind::Button).filter(|button| button.in_dialog);
        let only = buttons.next().filter(|_| buttons.next().is_none())?;
        (!only.says(&["cancel", "quit", "stop"])).then_some(only)
    }
}

#[cfg(test)]
impl Widget {
    pub fn sample(kind: Kind, text: &str, x: i32, y: i32) -> Self {
        let rect = Rect { x, y, width: 80, height: 20 };
        let (text, caption) = (text.to_owned(), String::new());
        Self { kind, text, caption, rect, usable: true, checked: false, wants_return: false, in_dialog: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_window_that_is_believed_to_be_in_the_corner_is_moved() {
        let places = [(Kind::Window, 0), (Kind::Button, 5), (Kind::Window, 40), (Kind::Button, 45)];
        let mut widgets = Widgets(places.map(|(kind, at)| Widget::sample(kind, "", at, at)).into());
        widgets.place(&[Rect { x: 200, y: 100, ..widgets.0[0].rect }]);
        assert_eq!(widgets.0.iter().map(|widget| widget.rect.x).collect::<Vec<_>>(), [200, 205, 40, 45]);
    }
}
