//! The widgets of a Java program, from a small class inside it. That needs no desktop session.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use nix::fcntl::OFlag;
use nix::sys::stat::Mode;
use serde::Deserialize;

use super::trouble::Trouble;
use super::widget::Widgets;

/// The name of its file, and its text.
pub const AGENT_SOURCE: (&str, &str) = ("NetDotKitAgent.java", include_str!("NetDotKitAgent.java"));
const LONGEST_ANSWER: u64 = 4 << 20;

#[derive(Deserialize)]
pub struct Answer {
    question: u64,
    /// Rises with each click that the program has handled.
    pub clicks: u64,
    pub widgets: Widgets,
}

pub struct Agent {
    questions: File,
    answers: File,
    unread: Vec<u8>,
    asked: u64,
}

impl Agent {
    pub fn new(folder: &Path) -> Result<Self, Trouble> {
        let pipe = |name: &str| {
            let path = folder.join(name);
            nix::unistd::mkfifo(&path, Mode::S_IRWXU).map_err(Trouble::kit)?;
            // Open both ways, a pipe waits for nobody.
            let mut options = OpenOptions::new();
            options.read(true).write(true).custom_flags(OFlag::O_NONBLOCK.bits());
            options.open(path).map_err(Trouble::kit)
        };
        Ok(Self { questions: pipe("questions")?, answers: pipe("answers")?, unread: Vec::new(), asked: 0 })
    }

    /// What makes a JVM load the agent, which is compiled in `classes`.
    pub fn java_options(classes: &Path, folder: &Path) -> String {
        format!(
            "-Xbootclasspath/a:{} -Djavax.accessibility.assistive_technologies=NetDotKitAgent -Dnetdot.kit.pipes={}",
            classes.display(),
            folder.display()
        )
    }

    pub fn ask(&mut self) {
        self.asked += 1;
        // A full pipe means that nobody is listening, which the missing answer will show.
        let _ = self.questions.write_all(format!("{}\n", self.asked).as_bytes());
    }

    /// The answer to the latest question, if it has come. An agent that has loaded answers once unasked.
    pub fn answer(&mut self) -> Option<Answer> {
        // This ends with an error as soon as the pipe is empty.
        let _ = (&self.answers).take(LONGEST_ANSWER).read_to_end(&mut self.unread);
        let whole = self.unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let lines: Vec<_> = self.unread.drain(..whole).collect();
        self.unread.truncate(LONGEST_ANSWER as usize);
        let mut answers = lines.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        answers.find(|answer: &Answer| answer.question == self.asked)
    }
}
