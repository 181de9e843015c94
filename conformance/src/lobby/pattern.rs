//! The text in a case: what is sent, with its variables and escapes, and what is expected.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::native::report::Report;

/// Reports that end in text, so that a further word is a difference and not an extension.
const END_IN_TEXT: [&str; 4] = ["name", "player", "said", "game"];

pub type Variables = BTreeMap<String, String>;

#[derive(Debug)]
pub struct Template(Vec<Piece>);

#[derive(Debug)]
enum Piece {
    Bytes(Vec<u8>),
    Variable(String),
}

impl Template {
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Variable(name) => Some(name.as_str()),
            Piece::Bytes(_) => None,
        })
    }

    /// A variable with no value stays as it is written.
    pub fn bytes(&self, variables: &Variables) -> Vec<u8> {
        let filled = self.0.iter().flat_map(|piece| match piece {
            Piece::Bytes(bytes) => bytes.clone(),
            Piece::Variable(name) => variables.get(name).cloned().unwrap_or_else(|| format!("${name}")).into_bytes(),
        });
        filled.collect()
    }

    pub fn text(&self, variables: &Variables) -> String {
        String::from_utf8_lossy(&self.bytes(variables)).into_owned()
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(mut rest: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while !rest.is_empty() {
            let piece;
            (piece, rest) = if let Some(after) = rest.strip_prefix('$') {
                let (name, rest) =
                    after.split_at(after.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(after.len()));
                (Piece::Variable(variable(&format!("${name}"))?), rest)
            } else if let Some(after) = rest.strip_prefix('\\') {
                let (byte, rest) = escape(after).ok_or(r"the escapes are \n, \r, \t and \xNN")?;
                (Piece::Bytes(vec![byte]), rest)
            } else if let Some(after) = rest.strip_prefix('{') {
                let (bytes, rest) = repetition(after).ok_or("write a repetition like {ab*300}")?;
                (Piece::Bytes(bytes), rest)
            } else {
                let (text, rest) = rest.split_at(rest.find(['$', '\\', '{']).unwrap_or(rest.len()));
                (Piece::Bytes(text.into()), rest)
            };
            pieces.push(piece);
        }
        Ok(Self(pieces))
    }
}

/// The name in `$name`.
pub fn variable(word: &str) -> Result<String, String> {
    let name = word.strip_prefix('$').filter(|name| is_name(name));
    name.map(str::to_lowercase).ok_or_else(|| format!("`{word}` is not a variable, such as $id"))
}

pub fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_alphabetic())
}

fn escape(text: &str) -> Option<(u8, &str)> {
    match text.split_at_checked(1)? {
        ("n", rest) => Some((b'\n', rest)),
        ("r", rest) => Some((b'\r', rest)),
        ("t", rest) => Some((b'\t', rest)),
        ("x", rest) => rest.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest))),
        _ => None,
    }
}

fn repetition(text: &str) -> Option<(Vec<u8>, &str)> {
    let (inside, rest) = text.split_once('}')?;
    let (unit, count) = inside.rsplit_once('*')?;
    Some((unit.repeat(count.parse::<u16>().ok()?.into()).into_bytes(), rest))
}

/// One or more forms, any of which a report may take.
#[derive(Debug)]
pub struct Pattern(Vec<Vec<Word>>);

#[derive(Debug)]
enum Word {
    Any,
    /// `...`, at the end.
    Rest,
    Number(RangeInclusive<u64>),
    /// Takes the word as its value, unless it has one.
    Variable(String),
    Text(Template),
}

/// For a text of the kit's own.
pub fn pattern(text: &str) -> Pattern {
    text.parse().expect("the kit's own patterns are well formed")
}

impl Pattern {
    /// Those that a match gives a value to.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().filter_map(|word| match word {
            Word::Variable(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Whether this asks for the kind of report that `line` is.
    pub fn is_about(&self, line: &str) -> bool {
        let verb = line.split(' ').next().unwrap_or_default();
        self.0.iter().any(|form| form[0].accepts(verb, &mut Variables::new()))
    }

    pub fn matches(&self, line: &str, variables: &mut Variables) -> bool {
        let found = self.0.iter().find_map(|form| {
            let (mut trial, mut words) = (variables.clone(), line.split(' '));
            let fits = form.iter().all(|word| words.next().is_some_and(|found| word.accepts(found, &mut trial)));
            let may_go_on = matches!(form.last(), Some(Word::Rest))
                || !END_IN_TEXT.iter().any(|verb| line.split(' ').next() == Some(verb));
            (fits && (may_go_on || words.next().is_none())).then_some(trial)
        });
        found.map(|bound| *variables = bound).is_some()
    }

    pub fn describe(&self, variables: &Variables) -> String {
        let word = |word: &Word| match word {
            Word::Any => "*".into(),
            Word::Rest => "...".into(),
            Word::Number(range) => format!("{}..{}", range.start(), range.end()),
            Word::Variable(name) => variables.get(name).cloned().unwrap_or_else(|| format!("${name}")),
            Word::Text(text) => text.text(variables),
        };
        let form = |words: &Vec<Word>| words.iter().map(word).collect::<Vec<_>>().join(" ");
        self.0.iter().map(form).collect::<Vec<_>>().join(", or ")
    }
}

impl Word {
    fn accepts(&self, found: &str, variables: &mut Variables) -> bool {
        match self {
            Self::Any | Self::Rest => true,
            Self::Number(range) => found.parse().is_ok_and(|number| range.contains(&number)),
            Self::Variable(name) => variables.entry(name.clone()).or_insert_with(|| found.into()) == found,
            Self::Text(text) => text.text(variables) == found,
        }
    }

    fn parse(word: &str) -> Result<Self, String> {
        let range = word.split_once("..").and_then(|(low, high)| Some(low.parse().ok()?..=high.parse().ok()?));
        Ok(match (word, range) {
            ("*", _) => Self::Any,
            ("...", _) => Self::Rest,
            (_, Some(range)) => Self::Number(range),
            _ if word.starts_with('$') => Self::Variable(variable(word)?),
            _ => Self::Text(word.parse()?),
        })
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words: Vec<_> = text.split_whitespace().collect();
        let form = |words: &[&str]| match words.first() {
            None => Err("say which report is expected".into()),
            // `NetDot/1` and `Q` belong to the start of a direct game.
            Some(&verb) if Report::parse(verb) == Ok(Report::Unknown) && !["NetDot/1", "Q"].contains(&verb) => {
                Err(format!("no report starts with `{verb}`"))
            }
            Some(_) => words.iter().map(|word| Word::parse(word)).collect(),
        };
        words.split(|&word| word == "|").map(form).collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_spells_out_any_bytes() {
        let variables = Variables::from([("id".into(), "7".into())]);
        let template: Template = r"join$id\r\n{é*2}\xe9".parse().unwrap();
        assert_eq!(template.bytes(&variables), b"join7\r\n\xc3\xa9\xc3\xa9\xe9");
    }

    #[test]
    fn only_a_report_that_ends_in_text_must_end_with_the_pattern() {
        for (pattern, line, fits) in [
            ("away 1 1..60", "away 1 60 later", true),
            ("away 1 1..60", "away 1 61", false),
            ("away 1 *", "away 1", false),
            ("name Ann", "name Ann Lee", false),
            ("name ...", "name Ann Lee", true),
            ("error syntax | error full", "error full No.", true),
            ("games $n of $n", "games 2 of 3", false),
        ] {
            assert_eq!(pattern.parse::<Pattern>().unwrap().matches(line, &mut Variables::new()), fits, "{pattern}");
        }
    }

    #[test]
    fn a_failed_match_binds_nothing() {
        let (pattern, mut variables) = ("created $id abc".parse::<Pattern>().unwrap(), Variables::new());
        assert!(!pattern.matches("created 1 xyz", &mut variables) && pattern.matches("created 2 abc", &mut variables));
        assert_eq!(variables["id"], "2");
    }
}
