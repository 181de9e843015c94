//! What the window needs from the system, and a sentence for whatever is missing.

#[cfg(any(feature = "desktop", not(feature = "embedded")))]
mod desktop;
#[cfg(all(feature = "embedded", not(feature = "desktop")))]
mod embedded;

use std::sync::Arc;

#[cfg(any(feature = "desktop", not(feature = "embedded")))]
pub use desktop::{explain, open};
#[cfg(all(feature = "embedded", not(feature = "desktop")))]
pub use embedded::{explain, open};
use slint::fontique_011::fontique::{Blob, GenericFamily};

/// Makes the bundled typeface the last resort too, so that a system with no fonts works.
pub fn register_font() {
    let mut fonts = slint::fontique_011::shared_collection();
    let families = fonts.register_fonts(Blob::new(Arc::new(include_bytes!("../../ui/font/Inter.ttf"))), None);
    for generic in [GenericFamily::SansSerif, GenericFamily::SystemUi] {
        fonts.append_generic_families(generic, families.iter().map(|(family, _)| *family));
    }
}
