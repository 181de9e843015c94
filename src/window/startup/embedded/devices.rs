//! Which input devices work. The toolkit says nothing when there are none.

use std::cell::Cell;
use std::fs::File;
use std::io::ErrorKind;
use std::os::fd::OwnedFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::rc::Rc;

use input::event::EventTrait;
use input::{DeviceCapability, Libinput, LibinputInterface};
use xkbcommon::xkb;

#[derive(Debug, thiserror::Error)]
pub enum NoTouch {
    #[error("No touch screen was found: connect one, or load its driver.")]
    Absent,
    #[error("This user may not read the touch screen: add it to the group input.")]
    Forbidden,
    #[error("Touch needs udev: start udevd, and run udevadm trigger.")]
    NoUdev,
}

struct Opener {
    was_forbidden: Rc<Cell<bool>>,
}

impl LibinputInterface for Opener {
    fn open_restricted(&mut self, path: &Path, flags: i32) -> Result<OwnedFd, i32> {
        File::options().read(true).write(true).custom_flags(flags).open(path).map(OwnedFd::from).map_err(|error| {
            self.was_forbidden.update(|before| before || error.kind() == ErrorKind::PermissionDenied);
            error.raw_os_error().unwrap_or(1)
        })
    }

    fn close_restricted(&mut self, _: OwnedFd) {}
}

pub fn find_touch_screen() -> Result<(), NoTouch> {
    let was_forbidden = Rc::new(Cell::new(false));
    let mut libinput = Libinput::new_with_udev(Opener { was_forbidden: was_forbidden.clone() });
    libinput.udev_assign_seat("seat0").map_err(|()| NoTouch::NoUdev)?;
    if libinput.any(|event| event.device().has_capability(DeviceCapability::Touch)) {
        Ok(())
    } else if was_forbidden.get() {
        Err(NoTouch::Forbidden)
    } else if Path::new("/run/udev/data").exists() {
        Err(NoTouch::Absent)
    } else {
        Err(NoTouch::NoUdev)
    }
}

pub fn has_keymap() -> bool {
    let context = xkb::Context::new(xkb::CONTEXT_NO_FLAGS);
    let found = !context.get_raw_ptr().is_null()
        && xkb::Keymap::new_from_names(&context, "", "", "", "", None, xkb::KEYMAP_COMPILE_NO_FLAGS).is_some();
    if !found {
        eprintln!("Keys are ignored, as there is no keymap: install xkb-data, or check XKB_DEFAULT_LAYOUT.");
    }
    found
}
