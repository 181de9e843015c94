//! The report files that were asked for.

use std::fs;
use std::path::PathBuf;

use clap::Args;

use super::gradebook::Gradebook;
use super::{data, html};
use crate::error::Error;

type Render = fn(&Gradebook) -> String;

#[derive(Debug, Args)]
#[command(next_help_heading = "Reports")]
pub struct Files {
    /// Write one self-contained page: the class table, and each failure with screenshots and traffic
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a row for each submission
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

impl Files {
    pub fn write(&self, gradebook: &Gradebook) -> Result<(), Error> {
        let forms: [(_, Render); 3] = [(&self.html, html::render), (&self.csv, data::csv), (&self.json, data::json)];
        for (path, render) in forms {
            if let Some(path) = path {
                fs::write(path, render(gradebook)).map_err(|cause| Error::Write { path: path.clone(), cause })?;
            }
        }
        Ok(())
    }
}
