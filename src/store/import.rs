//! Game files from anywhere on the disk.

use std::path::Path;

use super::{StoreError, read_text};
use crate::record::{self, Record, RecordError};

/// Every game in the file, in whichever format it is. One bad game does not hide the others.
pub fn read_games(path: &Path) -> Result<Vec<Result<Record, RecordError>>, StoreError> {
    Ok(record::read_all(&read_text(path)?).collect())
}
