//! The lessons and puzzles that are done.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::versioned::{self, Versioned};
use super::{StoreError, home, if_present};
use crate::study::course::{Achieved, Progress};

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Format1 {
    dots: Course,
    othello: Course,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Course {
    lessons: BTreeSet<String>,
    puzzles: u16,
}

fn path() -> Result<PathBuf, StoreError> {
    Ok(home()?.join("progress.toml"))
}

pub fn load() -> Result<Progress, StoreError> {
    read(&path()?)
}

pub fn add(more: &Progress) -> Result<(), StoreError> {
    add_to(&path()?, more)
}

fn read(path: &Path) -> Result<Progress, StoreError> {
    let Some(file) = if_present(Versioned::read(path, FORMAT))? else { return Ok(Progress::default()) };
    let Format1 { dots, othello } = file.body()?;
    let achieved = |Course { lessons, puzzles }| Achieved { lessons, puzzles };
    Ok(Progress { dots: achieved(dots), othello: achieved(othello) })
}

/// The file is read again under a lock, since another copy of the program may have added to it. One that cannot be
/// read is left as it is.
fn add_to(path: &Path, more: &Progress) -> Result<(), StoreError> {
    let _lock = super::wait_for_lock(path)?;
    let mut progress = read(path)?;
    progress.add(more);
    let stored = |Achieved { lessons, puzzles }| Course { lessons, puzzles };
    versioned::write(path, FORMAT, Format1 { dots: stored(progress.dots), othello: stored(progress.othello) })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT_1: &str = include_str!("../../tests/data/format-1/progress.toml");

    fn file_with(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.toml");
        std::fs::write(&path, text).unwrap();
        (folder, path)
    }

    fn lesson_done(id: &str) -> Progress {
        Progress { dots: Achieved { lessons: [id.to_owned()].into(), puzzles: 1 }, ..Progress::default() }
    }

    #[test]
    fn progress_is_added_to_what_the_file_holds() {
        for text in [FORMAT_1.to_owned(), format!("\u{feff}\r\n{}", FORMAT_1.replace('\n', "\r\n"))] {
            let (_folder, path) = file_with(&text);
            add_to(&path, &lesson_done("loops")).unwrap();
            let Progress { dots, othello } = read(&path).unwrap();
            assert_eq!(Vec::from_iter(dots.lessons), ["closing-a-box", "loops", "safe-lines"]);
            assert_eq!((dots.puzzles, othello.lessons.len()), (4, 1));
        }
    }

    #[test]
    fn a_file_that_cannot_be_read_is_left_as_it_is() {
        for (text, cause) in [("format = 2", "newer NetDot"), ("format = 1\n[dots]\npuzzles = -1", "line 3")] {
            let (_folder, path) = file_with(text);
            let error = add_to(&path, &lesson_done("loops")).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_file_that_cannot_be_reached_is_not_taken_for_a_missing_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.toml");
        assert_eq!(read(&path).unwrap(), Progress::default());
        std::os::unix::fs::symlink(&path, &path).unwrap();
        assert!(matches!(read(&path), Err(StoreError::Read(..))));
    }
}
