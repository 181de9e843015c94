//! What the case files of every suite have in common: a heading, the clauses, and then the suite's own lines.

use std::path::Path;

use crate::error::Error;
use crate::source::Source;
use crate::spec::Clause;
use crate::trial::Heading;

/// The names and texts of a suite's built-in files.
macro_rules! case_files {
    ($suite:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../cases/", $suite, "/", $name)))),*]
    };
}
pub(crate) use case_files;

/// One case, with its lines still unread.
pub struct Block<'a> {
    pub source: &'a Source,
    pub heading: Heading,
    pub first_line: usize,
    pub lines: Vec<(usize, &'a str)>,
}

pub fn sources(folder: Option<&Path>, built_in: &[(&str, &str)]) -> Result<Vec<Source>, Error> {
    folder.map_or_else(|| Ok(built_in.iter().map(|(name, text)| Source::new(name, text)).collect()), Source::read_cases)
}

pub fn blocks(sources: &[Source]) -> Result<Vec<Block<'_>>, Error> {
    let mut blocks: Vec<Block> = Vec::new();
    for source in sources {
        let lines: Vec<_> = source.lines().collect();
        if lines.is_empty() {
            return Err(source.error(1, "the file holds no case"));
        }
        for lines in lines.chunk_by(|_, (_, next)| after_keyword("case", next).is_none()) {
            let block = Block::read(source, lines)?;
            if blocks.iter().any(|other| other.heading.id == block.heading.id) {
                return Err(source.error(block.first_line, format!("there is already a case `{}`", block.heading.id)));
            }
            blocks.push(block);
        }
    }
    Ok(blocks)
}

impl<'a> Block<'a> {
    fn read(source: &'a Source, lines: &[(usize, &'a str)]) -> Result<Self, Error> {
        let (first_line, heading) = lines[0];
        let (id, title) = after_keyword("case", heading)
            .and_then(|rest| rest.split_once(':'))
            .map(|(id, title)| (id.trim().to_lowercase(), title.trim().to_owned()))
            .filter(|(id, _)| !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_/".contains(c)))
            .ok_or_else(|| source.error(first_line, "a case starts like `case group/name: What it shows`"))?;
        let (mut clauses, mut own_lines) = (Vec::new(), Vec::new());
        for &(number, text) in &lines[1..] {
            match after_keyword("clauses", text) {
                Some(ids) => clauses = cited(ids).map_err(|message| source.error(number, message))?,
                None => own_lines.push((number, text)),
            }
        }
        if clauses.is_empty() {
            return Err(source.error(first_line, "the case cites no clause: add a line like `clauses C4.3`"));
        }
        Ok(Self { source, heading: Heading { id, title, clauses }, first_line, lines: own_lines })
    }

    pub fn has_no_step(&self) -> Error {
        self.source.error(self.first_line, "the case has no step")
    }
}

fn after_keyword<'a>(keyword: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace)?;
    first.eq_ignore_ascii_case(keyword).then_some(rest)
}

fn cited(ids: &str) -> Result<Vec<&'static Clause>, String> {
    let ids = ids.split_whitespace().take_while(|word| !word.starts_with('#'));
    ids.map(|id| Clause::find(id.trim_end_matches(','))).collect()
}
