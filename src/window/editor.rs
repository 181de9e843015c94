//! The panel beside a position that is being set up.

use slint::{ComponentHandle, SharedString};

use super::models::{colours, number, player};
use super::remote::Remote;
use super::ui::{App, Editor};
use crate::app::{EditorGesture, Gesture, View};

pub struct EditorPage;

impl EditorPage {
    pub fn connect(ui: &App, remote: &Remote) -> EditorPage {
        let (editor, editing) = (ui.global::<Editor>(), |gesture: EditorGesture| Some(Gesture::Editor(gesture)));
        editor.on_set_brush(remote.given(move |_, _, side: i32| editing(EditorGesture::Brush(player(side)?))));
        editor.on_set_mover(remote.given(move |_, _, side: i32| editing(EditorGesture::Mover(player(side)?))));
        editor.on_paste(remote.given(move |_, _, text: SharedString| editing(EditorGesture::Paste(text.into()))));
        editor.on_clear(remote.always(Gesture::Editor(EditorGesture::Clear)));
        editor.on_reset(remote.always(Gesture::Editor(EditorGesture::Reset)));
        editor.on_done(remote.always(Gesture::Editor(EditorGesture::Done)));
        EditorPage
    }

    pub fn show(&self, ui: &App, view: &View) {
        let Some(edited) = &view.editor else { return };
        let editor = ui.global::<Editor>();
        editor.set_colours(colours(edited.position().variant()));
        editor.set_brush(number(Some(edited.brush)));
        editor.set_mover(number(Some(edited.mover())));
    }
}
