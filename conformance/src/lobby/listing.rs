//! Pages of the list, and finding one game among any number of others.

use std::cmp::Reverse;

use crate::native::report::Report;
use crate::outcome::Stop;

const PAGE_SIZE: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Open,
    Playing,
}

/// Sorts as the list does.
pub type Place = (Section, Reverse<u64>);

/// The latest page that a client was sent.
#[derive(Clone, Default)]
pub struct Page {
    entries: Vec<(Place, String)>,
    /// The games on all pages, which is known once this one ends.
    all: Option<usize>,
    /// The next `game` line answers `peek`, and is part of no list.
    pub is_peeking: bool,
}

impl Page {
    pub fn note(&mut self, report: &Report, line: &str) -> Result<(), Stop> {
        let wrong = |clause, expected: &str| Err(Stop::mismatch(expected, line).under(clause));
        if matches!(report, Report::Game { .. } | Report::Error { .. }) && std::mem::take(&mut self.is_peeking) {
            return Ok(());
        }
        if matches!(report, Report::Game { .. } | Report::Games { .. }) && self.all.take().is_some() {
            self.entries.clear();
        }
        let count = self.entries.len();
        match *report {
            Report::Game { terms, .. } if terms.unlisted => return wrong("N3.8", "no unlisted game in a list"),
            Report::Game { .. } if count == PAGE_SIZE => return wrong("N4.2", "the end of the page, after 50 games"),
            Report::Game { id, second, .. } => {
                let place = (second.map_or(Section::Open, |_| Section::Playing), Reverse(id));
                if self.entries.last().is_some_and(|(last, _)| *last >= place) {
                    return wrong("N4.2", "open games before those in play, and the highest id first");
                }
                self.entries.push((place, line.into()));
            }
            Report::Games { shown, all } if shown != count || all < count => {
                return wrong("N4.1", &format!("games {count} of {count} or more"));
            }
            Report::Games { all, .. } => self.all = Some(all),
            _ => {}
        }
        Ok(())
    }
}

pub struct Search {
    pub entry: Option<String>,
    /// Other clients may have moved the entry from one page to another between two requests.
    pub took_several_pages: bool,
}

/// Halves the pages, so that a server with 50,000 games is asked about ten times.
pub fn search(place: Place, mut fetch: impl FnMut(usize) -> Result<Page, Stop>) -> Result<Search, Stop> {
    let (mut first, mut last, mut number) = (1, usize::MAX, 1);
    loop {
        let page = fetch(number)?;
        let (all, count) = (page.all.unwrap_or_default(), page.entries.len());
        let due = all.saturating_sub((number - 1).saturating_mul(PAGE_SIZE)).min(PAGE_SIZE);
        if count != due {
            return Err(
                Stop::mismatch(format!("{due} of {all} games on page {number}"), count.to_string()).under("N4.2")
            );
        }
        let found = page.entries.binary_search_by_key(&place, |(place, _)| *place);
        match found {
            Err(0) => last = number - 1,
            Err(index) if index == count => (first, last) = (number + 1, last.min(all.div_ceil(PAGE_SIZE))),
            _ => last = 0,
        }
        if first > last {
            let entry = found.ok().map(|index| page.entries[index].1.clone());
            return Ok(Search { entry, took_several_pages: number > 1 });
        }
        number = first.midpoint(last);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_among_thousands_is_found_in_a_few_pages() {
        let games: Vec<_> =
            (1..=5000).rev().map(|id| ((Section::Open, Reverse(2 * id)), format!("{}", 2 * id))).collect();
        for id in [1, 2, 101, 102, 4444, 9900, 9901, 9902, 10_000, 10_001] {
            let mut requests = 0;
            let fetch = |number: usize| {
                requests += 1;
                Ok(Page {
                    entries: games.chunks(PAGE_SIZE).nth(number - 1).unwrap().to_vec(),
                    all: Some(games.len()),
                    is_peeking: false,
                })
            };
            let found = search((Section::Open, Reverse(id)), fetch).unwrap().entry;
            assert_eq!(found, (id % 2 == 0).then(|| id.to_string()));
            assert!(requests <= 8, "{requests} requests for game {id}");
        }
    }
}
