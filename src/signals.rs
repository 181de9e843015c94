//! Being told to stop.

/// Calls `handler` on Ctrl-C, SIGTERM and SIGHUP. Under `nohup`, SIGHUP stays ignored.
pub fn on_stop(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    let was_ignored = ignore_hangups();
    ctrlc::set_handler(handler)?;
    if was_ignored {
        ignore_hangups();
    }
    Ok(())
}

/// Says whether they were ignored already.
#[cfg(unix)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code to run.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
