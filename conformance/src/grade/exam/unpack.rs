//! Makes the copy of a submission that is built and run.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::grade::class::{file_name, has_extension, is_litter};

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u128 = 512 << 20;
/// How deep zips may lie in zips.
const NESTING: usize = 2;

/// Returns the files of the copy, the shallowest first.
pub fn copy(submission: &Path, target: &Path) -> io::Result<Vec<PathBuf>> {
    fs::create_dir_all(target)?;
    let base = if submission.is_dir() { submission } else { submission.parent().unwrap_or(submission) };
    for file in files(submission)? {
        let copy = target.join(file.strip_prefix(base).expect("a walk stays below its start"));
        fs::create_dir_all(copy.parent().expect("a file is in a folder"))?;
        fs::copy(&file, &copy)?;
        fs::set_permissions(copy, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    for _ in 0..NESTING {
        for archive in files(target)?.iter().filter(|file| has_extension(file, "zip")) {
            let unzipped = unzip(archive);
            fs::remove_file(archive)?;
            // A broken zip beside the sources is no obstacle.
            if files(target)?.is_empty() {
                unzipped?;
            }
        }
    }
    files(target)
}

/// Into a new folder beside it.
pub fn unzip(archive: &Path) -> io::Result<PathBuf> {
    let explain = |cause: &dyn ToString| io::Error::other(format!("{}: {}", file_name(archive), cause.to_string()));
    let mut zip = ZipArchive::new(File::open(archive)?).map_err(|cause| explain(&cause))?;
    if zip.len() > MOST_FILES || zip.decompressed_size().is_some_and(|size| size > MOST_BYTES) {
        return Err(explain(&format!("it holds more than {MOST_FILES} files or {} MiB", MOST_BYTES >> 20)));
    }
    let folder = archive.with_file_name(file_name(archive).replace('.', "-"));
    zip.extract(&folder).map_err(|cause| explain(&cause))?;
    Ok(folder)
}

/// Links are not followed.
pub fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.path())).take(MOST_FILES + 1);
    let mut entries = entries.collect::<Result<Vec<_>, _>>()?;
    if entries.len() > MOST_FILES {
        return Err(io::Error::other(format!("it holds more than {MOST_FILES} files")));
    }
    entries.retain(|entry| entry.file_type().is_file());
    entries.sort_by_key(walkdir::DirEntry::depth);
    Ok(entries.into_iter().map(walkdir::DirEntry::into_path).collect())
}
