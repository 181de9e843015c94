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

/// All that is showing at one moment.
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
