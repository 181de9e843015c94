//! Touches, turned with the picture. The toolkit turns only the picture.
//!
//! A libinput calibration matrix would come too late for the first touch, which is read together with the news of
//! its device. Turning them here also leaves that matrix free for calibrating the panel.

use std::cell::Cell;

use input::event::touch::{TouchEvent, TouchEventPosition, TouchEventSlot};
use slint::LogicalPosition;
use slint::platform::{PointerEventButton, WindowEvent};

/// Clockwise.
#[derive(Clone, Copy)]
pub enum Rotation {
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

impl Rotation {
    /// Reads the variable that the toolkit reads for the picture.
    pub fn from_environment() -> anyhow::Result<Rotation> {
        match std::env::var("SLINT_KMS_ROTATION").map_or(Ok(0), |degrees| degrees.parse::<u16>()) {
            Ok(0) => Ok(Rotation::None),
            Ok(90) => Ok(Rotation::Quarter),
            Ok(180) => Ok(Rotation::Half),
            Ok(270) => Ok(Rotation::ThreeQuarters),
            _ => anyhow::bail!("SLINT_KMS_ROTATION must be 0, 90, 180 or 270."),
        }
    }

    /// From fractions of the panel to fractions of the picture.
    fn undo(self, x: f32, y: f32) -> (f32, f32) {
        match self {
            Rotation::None => (x, y),
            Rotation::Quarter => (y, 1.0 - x),
            Rotation::Half => (1.0 - x, 1.0 - y),
            Rotation::ThreeQuarters => (1.0 - y, x),
        }
    }
}

/// The first finger down acts as the pointer, until it lifts.
pub struct Finger {
    rotation: Rotation,
    down: Cell<Option<(u32, LogicalPosition)>>,
}

impl Finger {
    pub fn new(rotation: Rotation) -> Finger {
        Finger { rotation, down: Cell::new(None) }
    }

    pub fn follow(&self, event: &TouchEvent, window: &slint::Window) {
        let button = PointerEventButton::Left;
        match (event, self.down.get()) {
            (TouchEvent::Down(down), None) => {
                let position = self.locate(down, window);
                self.down.set(Some((down.seat_slot(), position)));
                window.dispatch_event(WindowEvent::PointerPressed { position, button });
            }
            (TouchEvent::Motion(motion), Some((slot, _))) if motion.seat_slot() == slot => {
                let position = self.locate(motion, window);
                self.down.set(Some((slot, position)));
                window.dispatch_event(WindowEvent::PointerMoved { position });
            }
            (TouchEvent::Up(up), Some((slot, position))) if up.seat_slot() == slot => {
                window.dispatch_event(WindowEvent::PointerReleased { position, button });
                self.lift(window);
            }
            (TouchEvent::Cancel(cancel), Some((slot, _))) if cancel.seat_slot() == slot => self.lift(window),
            _ => {}
        }
    }

    fn lift(&self, window: &slint::Window) {
        self.down.set(None);
        window.dispatch_event(WindowEvent::PointerExited);
    }

    fn locate(&self, touch: &impl TouchEventPosition, window: &slint::Window) -> LogicalPosition {
        let (x, y) = self.rotation.undo(touch.x_transformed(1) as f32, touch.y_transformed(1) as f32);
        let size = window.size().to_logical(window.scale_factor());
        LogicalPosition::new(x * size.width, y * size.height)
    }
}
