//! What the window needs from the system, and a sentence for whatever is missing.

use std::sync::Arc;

use slint::fontique_011::fontique::{Blob, GenericFamily};

/// Makes the bundled typeface the last resort too, so that a system with no fonts works.
pub fn register_font() {
    let mut fonts = slint::fontique_011::shared_collection();
    let families = fonts.register_fonts(Blob::new(Arc::new(include_bytes!("../../ui/font/Inter.ttf"))), None);
    for generic in [GenericFamily::SansSerif, GenericFamily::SystemUi] {
        fonts.append_generic_families(generic, families.iter().map(|(family, _)| *family));
    }
}

/// The toolkit panics on a missing library, so they are looked for first.
#[cfg(all(target_os = "linux", feature = "desktop"))]
pub fn check() -> anyhow::Result<()> {
    const WAYLAND: &[(&str, &str)] =
        &[("libwayland-client.so.0", "libwayland-client0"), ("libxkbcommon.so.0", "libxkbcommon0")];
    const X11: &[(&str, &str)] = &[
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let libraries = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        WAYLAND
    } else if is_set("DISPLAY") {
        X11
    } else {
        anyhow::bail!("There is no display: start NetDot from a desktop, or play here with netdot local --console.");
    };
    // SAFETY: these are the libraries that the toolkit loads next. They stay loaded, so no finaliser runs.
    let is_missing = |file: &str| unsafe { libloading::Library::new(file) }.map(std::mem::forget).is_err();
    let packages: Vec<&str> =
        libraries.iter().filter(|(file, _)| is_missing(file)).map(|&(_, package)| package).collect();
    anyhow::ensure!(
        packages.is_empty(),
        "The window needs a library that is missing: on Debian or Ubuntu, run sudo apt install {}.",
        packages.join(" ")
    );
    Ok(())
}

#[cfg(not(all(target_os = "linux", feature = "desktop")))]
pub fn check() -> anyhow::Result<()> {
    Ok(())
}

pub fn explain(error: slint::PlatformError) -> anyhow::Error {
    // The toolkit's words end with the cause, after the source file in which it arose.
    let text = crate::text::printable(&error.to_string());
    let cause = text.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
    anyhow::anyhow!("The window cannot open ({cause}): check the display, or play here with netdot local --console.")
}
