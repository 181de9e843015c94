//! `backup`: a copy of the server's journal.

use std::path::PathBuf;

use clap::Args;

use super::serve::DataFolder;
use crate::store::journal;

#[derive(Args)]
pub struct Arguments {
    /// Where to write the copy. An earlier backup there is replaced
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

pub fn run(Arguments { file, data }: Arguments) -> anyhow::Result<()> {
    Ok(journal::back_up(&data.path()?, &file)?)
}
