//! Tests of the kit's binary. This program is also the implementation that they test.

mod client;
mod command_line;
mod harness;
mod manual;
mod planted;
mod specimen;
#[cfg(unix)]
mod window;

use std::process::ExitCode;

use libtest_mimic::Arguments;

/// The tests mostly wait, some of them for a whole timeout.
const THREADS: usize = 8;

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().collect();
    match &words[..] {
        [_, mode, fault, arguments @ ..] if mode == specimen::MODE => return specimen::main(fault, arguments),
        [_, mode, fault, arguments @ ..] if mode == client::MODE => return client::main(fault, arguments),
        _ => {}
    }
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert(THREADS);
    let tests = [
        client::tests(),
        planted::tests(),
        command_line::tests(),
        manual::tests(),
        #[cfg(unix)]
        window::tests(),
    ];
    libtest_mimic::run(&arguments, tests.into_iter().flatten().collect()).exit_code()
}
