//! One program that is both a window and a console command on Windows.
//!
//! It is built for the console subsystem. A shell does not wait for a GUI-subsystem program: it would lose the exit
//! status, and compete with the game for what is typed. So the console that a double click would bring is avoided
//! instead: by the manifest since Windows 11 24H2, and by closing it at once before that.

use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::System::Console::{
    AllocConsole, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

pub fn open_if_missing() {
    if std::io::stdout().as_raw_handle().is_null() {
        // SAFETY: it takes no arguments, and fails harmlessly if there is a console.
        unsafe { AllocConsole() };
    }
}

/// Leaves alone a console that a shell is using too.
pub fn close_if_own() {
    let mut processes = [0; 2];
    // SAFETY: the length is the buffer's. The closed handles are cleared, so that nothing writes to a reused one.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && std::io::IsTerminal::is_terminal(&std::io::stderr())
        {
            FreeConsole();
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}

/// Puts a failure in a message box when there is no standard error to read it from.
pub fn show_if_unseen(failure: &str) {
    if std::io::stderr().as_raw_handle().is_null() {
        let text: Vec<u16> = failure.encode_utf16().chain([0]).collect();
        // SAFETY: both strings end in a zero and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), windows_sys::w!("NetDot"), MB_ICONERROR) };
    }
}
