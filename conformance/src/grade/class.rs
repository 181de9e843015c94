//! Which submissions a folder holds.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Error;

/// What stands at the top of one student's project, and not of a class.
const SIGNS_OF_A_PROJECT: [&str; 6] = ["run", "run.sh", "src", ".project", "pom.xml", "build.gradle"];

pub struct Submission {
    pub name: String,
    pub path: PathBuf,
}

pub fn submissions(given: &Path, just_one: bool) -> Result<Vec<Submission>, Error> {
    let unreadable = |cause| Error::Read { path: given.to_owned(), cause };
    let path = given.canonicalize().map_err(unreadable)?;
    if path.is_file() && !is_archive(&path) {
        return Err(Error::Usage(format!("{} is not a folder, a zip or a jar", given.display())));
    }
    if just_one || path.is_file() {
        return Ok(vec![submission(path)]);
    }
    let mut entries: Vec<_> =
        fs::read_dir(&path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()).map_err(unreadable)?;
    if entries.iter().any(|entry| SIGNS_OF_A_PROJECT.contains(&&*file_name(entry)) || has_extension(entry, "java")) {
        return Ok(vec![submission(path)]);
    }
    entries.retain(|entry| !is_litter(entry) && (entry.is_dir() || is_archive(entry)));
    entries.sort_by_key(|entry| file_name(entry).to_lowercase());
    if entries.is_empty() {
        return Err(Error::Usage(format!("{} holds no subfolder, zip or jar to grade", given.display())));
    }
    let mut found: Vec<_> = entries.into_iter().map(submission).collect();
    let names: Vec<_> = found.iter().map(|one| one.name.clone()).collect();
    for twin in found.iter_mut().filter(|one| names.iter().filter(|name| **name == one.name).count() > 1) {
        twin.name = file_name(&twin.path);
    }
    Ok(found)
}

fn submission(path: PathBuf) -> Submission {
    let name = if path.is_file() { file_name(&path.with_extension("")) } else { file_name(&path) };
    Submission { name, path }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_archive(path: &Path) -> bool {
    has_extension(path, "zip") || has_extension(path, "jar")
}

/// What editors, Git and macOS leave behind.
pub fn is_litter(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with('.') || name == "__MACOSX"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(files: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for file in files {
            let path = folder.path().join("class").join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        submissions(&folder.path().join("class"), false).unwrap().into_iter().map(|one| one.name).collect()
    }

    #[test]
    fn subfolders_and_archives_are_submissions() {
        let files = ["bo/A.java", "Cy.ZIP", "a.b/run", "bo.zip", "di.jar", "notes.txt", "__MACOSX/x", ".git/x"];
        assert_eq!(names(&files), ["a.b", "bo", "bo.zip", "Cy", "di"]);
    }

    #[test]
    fn a_project_is_graded_alone() {
        for sign in ["Dots.java", "run", "src/dots/Dots.java"] {
            assert_eq!(names(&[sign, "images/dot.png"]), ["class"]);
        }
    }
}
