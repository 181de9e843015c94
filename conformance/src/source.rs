//! Text files that people write: cases, profiles and lists of known failures.

use std::fs;
use std::io;
use std::path::Path;

use crate::error::Error;

pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = fs::read_to_string(path).map_err(|cause| unreadable(path, cause))?;
        Ok(Self::new(&path.display().to_string(), &text))
    }

    /// Every `.case` file in `folder`, by name.
    pub fn read_cases(folder: &Path) -> Result<Vec<Self>, Error> {
        let mut paths: Vec<_> = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(|cause| unreadable(folder, cause))?;
        paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("case")));
        paths.sort();
        if paths.is_empty() {
            return Err(Error::Usage(format!("{} holds no .case file", folder.display())));
        }
        paths.iter().map(|path| Self::read(path)).collect()
    }

    /// The trimmed lines with their numbers, without blank lines and comments.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    pub fn error(&self, line: usize, message: impl Into<String>) -> Error {
        Error::Malformed { file: self.name.clone(), line, message: message.into() }
    }
}

fn unreadable(path: &Path, cause: io::Error) -> Error {
    Error::Read { path: path.to_owned(), cause }
}
