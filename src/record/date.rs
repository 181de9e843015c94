//! Dates as files write them, which is often to the day or the year only.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::{Read, RecordErrorKind};
use crate::text::quoted;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// How much of a date is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Year,
    Month,
    Day,
    Second,
}

#[derive(Clone, Copy, Debug)]
pub struct Date {
    pub at: Timestamp,
    pub precision: Precision,
}

impl Date {
    /// `None` for a date that is left open, such as `????.??.??`. A time with no offset is taken as UTC.
    pub fn read(text: &str) -> Read<Option<Date>> {
        let text = text.trim();
        if let Some(at) = text.parse().ok().filter(|_| text.starts_with(|c| ('1'..='9').contains(&c))) {
            return Ok(Some(Date { at, precision: Precision::Second }));
        }
        if text.starts_with("????") || !text.contains(|c: char| ('1'..='9').contains(&c)) {
            return Ok(None);
        }
        let date = from_digits(text).or_else(|| Date::from_fields(&year_first(text)?));
        date.map(Some).ok_or_else(|| RecordErrorKind::Date(quoted(text)))
    }

    /// From the year down, as far as is known.
    pub fn from_fields(fields: &[u32]) -> Option<Date> {
        let (precision, known) = match fields {
            [_] | [_, 0, ..] => (Precision::Year, &fields[..1]),
            [_, _] | [_, _, 0, ..] => (Precision::Month, &fields[..2]),
            [_, _, _] => (Precision::Day, fields),
            [_, _, _, _, _, ..] => (Precision::Second, fields),
            _ => return None,
        };
        let year = i16::try_from(known[0]).ok().filter(|&year| year >= 1000)?;
        let field = |index: usize, unknown: i8| known.get(index).map_or(Some(unknown), |&n| i8::try_from(n).ok());
        // At noon the day is the same nearly all over the world.
        let civil = DateTime::new(year, field(1, 1)?, field(2, 1)?, field(3, 12)?, field(4, 0)?, field(5, 0)?, 0);
        Some(Date { at: Offset::UTC.to_timestamp(civil.ok()?).ok()?, precision })
    }

    /// Adds a time of day that the file gives apart. It stays as it is if that holds none.
    pub fn at_time(self, time: &str) -> Date {
        let day = Offset::UTC.to_datetime(self.at);
        let day = [day.year() as u32, day.month() as u32, day.day() as u32];
        let fields: Vec<u32> = day.into_iter().chain(numbers(time).filter_map(|number| number.parse().ok())).collect();
        Date::from_fields(&fields).filter(|_| self.precision == Precision::Day).unwrap_or(self)
    }

    /// The known ones of year, month and day.
    pub fn day_fields(self) -> Vec<String> {
        let fields = [(Precision::Year, "%Y"), (Precision::Month, "%m"), (Precision::Day, "%d")];
        let known = fields.into_iter().filter(|&(needs, _)| needs <= self.precision);
        known.map(|(_, field)| self.at.strftime(field).to_string()).collect()
    }

    /// In UTC.
    pub fn time(self) -> Option<String> {
        (self.precision == Precision::Second).then(|| self.at.strftime("%T").to_string())
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.precision {
            Precision::Second => self.at.fmt(f),
            _ => self.day_fields().join("-").fmt(f),
        }
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// `20261201`, or seconds since 1970.
fn from_digits(text: &str) -> Option<Date> {
    let number: u32 = text.parse().ok()?;
    match text.len() {
        8 => Date::from_fields(&[number / 10_000, number / 100 % 100, number % 100]),
        9.. => Some(Date { at: Timestamp::from_second(number.into()).ok()?, precision: Precision::Second }),
        _ => None,
    }
}

/// The numbers of a date from the year down. `None` if day and month cannot be told apart.
fn year_first(text: &str) -> Option<Vec<u32>> {
    let year_place = numbers(text).position(|digits| digits.len() == 4)?;
    let mut fields: Vec<u32> = numbers(text).take(7).map(|digits| digits.parse().ok()).collect::<Option<_>>()?;
    let lower = text.to_ascii_lowercase();
    let named_month = (1..).zip(MONTHS).find(|(_, name)| lower.contains(name)).map(|(month, _)| month);
    match (named_month, year_place, &fields[..]) {
        (Some(month), ..) if year_place < fields.len() => {
            let year = fields.remove(year_place);
            fields.splice(..0, [year, month]);
        }
        (None, 0, _) => {}
        (None, 2, &[day, month, year, ..]) if day > 12 || day == month => {
            fields[..3].copy_from_slice(&[year, month, day])
        }
        (None, 2, &[month, day @ 13..=31, year, ..]) => fields[..3].copy_from_slice(&[year, month, day]),
        _ => return None,
    }
    if let Some(hour) = fields.get_mut(3) {
        let has = |word: &str| lower.split(|c: char| !c.is_ascii_alphabetic()).any(|found| found == word);
        match *hour {
            12 if has("am") => *hour = 0,
            ..12 if has("pm") => *hour += 12,
            _ => {}
        }
    }
    Some(fields)
}
