//! The form of a move: fixed text, and numbers that follow from the click.

use std::fmt;

use crate::grade::vision::{Cell, Side};

const LEAST_SAMPLES: usize = 4;

/// A click as a program may describe it. Pixels count from the centre of the first dot.
#[derive(Clone, Copy, Debug)]
pub struct Click {
    pub x: i64,
    pub y: i64,
    pub cell: Cell,
    pub side: Side,
}

pub type Sample = (Click, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Number {
    X(i64),
    Y(i64),
    /// So much for each column and each row of boxes, and a constant.
    Cell {
        column: i64,
        row: i64,
        plus: i64,
    },
    /// It follows from something else, such as a count of moves.
    Other,
}

impl Number {
    fn value(self, click: Click) -> Option<i64> {
        match self {
            Self::X(plus) => Some(click.x + plus),
            Self::Y(plus) => Some(click.y + plus),
            Self::Cell { column, row, plus } => {
                Some(column * i64::from(click.cell.0) + row * i64::from(click.cell.1) + plus)
            }
            Self::Other => None,
        }
    }

    fn fit(values: &[(Click, i64)]) -> Self {
        let (first, value) = values[0];
        // From two clicks that differ in only one of column and row.
        let slope = |part: fn(Cell) -> (u8, u8)| {
            let mut pairs = values.iter().flat_map(|a| values.iter().map(move |b| (a, b)));
            let found = pairs.find_map(|((a, at_a), (b, at_b))| {
                let ((varied_a, fixed_a), (varied_b, fixed_b)) = (part(a.cell), part(b.cell));
                (fixed_a == fixed_b && varied_a > varied_b).then(|| (at_a - at_b) / i64::from(varied_a - varied_b))
            });
            found.unwrap_or(0)
        };
        let (column, row) = (slope(|cell| cell), slope(|(column, row)| (row, column)));
        let plus = value - column * i64::from(first.cell.0) - row * i64::from(first.cell.1);
        let guesses = [Self::Cell { column, row, plus }, Self::X(value - first.x), Self::Y(value - first.y)];
        let explains = |guess: &Self| values.iter().all(|&(click, value)| guess.value(click) == Some(value));
        guesses.into_iter().find(explains).unwrap_or(Self::Other)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let term = |factor: i64, name: &str| match factor {
            0 => None,
            1 => Some(name.to_owned()),
            _ => Some(format!("{factor}×{name}")),
        };
        match *self {
            Self::X(_) => write!(f, "{{x}}"),
            Self::Y(_) => write!(f, "{{y}}"),
            Self::Cell { column: 0, row: 0, plus } => write!(f, "{plus}"),
            Self::Cell { column, row, plus } => {
                let terms = [term(row, "row"), term(column, "column"), (plus != 0).then(|| plus.to_string())];
                write!(f, "{{{}}}", terms.into_iter().flatten().collect::<Vec<_>>().join("+").replace("+-", "-"))
            }
            Self::Other => write!(f, "{{?}}"),
        }
    }
}

/// There is one more text than there are numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    texts: Vec<String>,
    numbers: Vec<Number>,
}

fn take_apart(message: &str) -> Option<(Vec<String>, Vec<i64>)> {
    let (mut texts, mut numbers, mut rest) = (Vec::new(), Vec::new(), message);
    while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
        let (text, from_number) = rest.split_at(start);
        let end = from_number.find(|character: char| !character.is_ascii_digit()).unwrap_or(from_number.len());
        texts.push(text.to_owned());
        numbers.push(from_number[..end].parse::<i32>().ok()?.into());
        rest = &from_number[end..];
    }
    texts.push(rest.to_owned());
    Some((texts, numbers))
}

impl Phrase {
    fn fit(samples: &[&Sample]) -> Option<Self> {
        let parts: Vec<_> = samples.iter().map(|(_, message)| take_apart(message)).collect::<Option<_>>()?;
        let (texts, _) = parts.first().filter(|_| parts.len() >= LEAST_SAMPLES)?;
        parts.iter().all(|(other, _)| other == texts).then_some(())?;
        let values = |index: usize| -> Vec<_> {
            samples.iter().zip(&parts).map(|((click, _), (_, numbers))| (*click, numbers[index])).collect()
        };
        Some(Self {
            texts: texts.clone(),
            numbers: (0..texts.len() - 1).map(|index| Number::fit(&values(index))).collect(),
        })
    }

    fn spell(&self, number: impl Fn(Number) -> Option<String>) -> Option<String> {
        let pieces = self.numbers.iter().zip(&self.texts[1..]).map(|(&each, text)| Some(number(each)? + text));
        Some(self.texts[0].clone() + &pieces.collect::<Option<String>>()?)
    }

    fn is_whole(&self) -> bool {
        !self.numbers.contains(&Number::Other)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spell(|number| Some(number.to_string())).unwrap_or_default())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    One(Phrase),
    /// In the order of `Side::ALL`.
    BySide(Vec<Phrase>),
}

impl Form {
    pub fn fit(samples: &[Sample]) -> Option<Self> {
        let one = Phrase::fit(&samples.iter().collect::<Vec<_>>());
        let of_side =
            |side: Side| Phrase::fit(&samples.iter().filter(|(click, _)| click.side == side).collect::<Vec<_>>());
        let by_side: Option<Vec<_>> = Side::ALL.into_iter().map(of_side).collect();
        match (one, by_side) {
            (Some(one), Some(by_side)) if !one.is_whole() && by_side.iter().all(Phrase::is_whole) => {
                Some(Self::BySide(by_side))
            }
            (Some(one), _) => Some(Self::One(one)),
            (None, by_side) => by_side.map(Self::BySide),
        }
    }

    pub fn phrases(&self) -> &[Phrase] {
        match self {
            Self::One(phrase) => std::slice::from_ref(phrase),
            Self::BySide(phrases) => phrases,
        }
    }

    /// Whether any move can be written in it, as one line.
    pub fn can_be_spoken(&self) -> bool {
        self.phrases().iter().all(|phrase| phrase.is_whole() && !phrase.to_string().contains('\n'))
    }

    pub fn write(&self, click: Click) -> Option<String> {
        let phrases = self.phrases();
        phrases[click.side as usize % phrases.len()].spell(|number| Some(number.value(click)?.to_string()))
    }

    /// The numbers that stand for the centre of the first dot, in a form that sends pixels.
    pub fn first_dot(&self) -> Option<(i64, i64)> {
        let numbers = &self.phrases()[0].numbers;
        let x = numbers.iter().find_map(|number| if let Number::X(plus) = number { Some(*plus) } else { None });
        let y = numbers.iter().find_map(|number| if let Number::Y(plus) = number { Some(*plus) } else { None });
        x.zip(y)
    }

    /// The pixel in a message, if the form sends pixels.
    pub fn pixel(&self, message: &str) -> Option<(i64, i64)> {
        let (texts, values) = take_apart(message)?;
        let phrase = self.phrases().iter().find(|phrase| phrase.texts == texts)?;
        let (first_x, first_y) = self.first_dot()?;
        let value = |wanted: Number| Some(values[phrase.numbers.iter().position(|&number| number == wanted)?]);
        Some((value(Number::X(first_x))? - first_x, value(Number::Y(first_y))? - first_y))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn clicks() -> impl Iterator<Item = Click> {
        let mut rng = fastrand::Rng::with_seed(1);
        (0..72).map(move |_| {
            let (cell, side, along) = ((rng.u8(..8), rng.u8(..8)), Side::ALL[rng.usize(..4)], rng.i64(20..30));
            let (x, y) = [(along, 4), (along, 46), (4, along), (46, along)][side as usize];
            Click { x: 50 * i64::from(cell.0) + x, y: 50 * i64::from(cell.1) + y, cell, side }
        })
    }

    fn fitted(write: impl Fn(Click) -> String) -> Form {
        Form::fit(&clicks().map(|click| (click, write(click))).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn pixels_are_found_in_any_order_with_their_origin() {
        let form = fitted(|click| format!("1,{},{}", click.y + 30, click.x + 20));
        assert_eq!((form.phrases()[0].to_string(), form.first_dot()), ("1,{y},{x}".into(), Some((20, 30))));
        assert_eq!((form.pixel("1,130,25"), form.pixel("quit")), (Some((5, 100)), None));
    }

    #[test]
    fn a_box_and_its_side_are_found() {
        let form = fitted(|Click { cell, side, .. }| format!("box {} {side:?}", 8 * cell.1 + cell.0 + 1));
        assert_eq!(form.phrases()[3].to_string(), "box {8×row+column+1} Right");
        assert_eq!(form.write(Click { x: 0, y: 0, cell: (7, 7), side: Side::Left }).unwrap(), "box 64 Left");
    }

    #[test]
    fn a_number_that_no_click_explains_cannot_be_spoken() {
        let form = fitted(|click| format!("M {} {} {}", click.x, click.y, click.x * click.y));
        assert_eq!((form.phrases()[0].to_string(), form.can_be_spoken()), ("M {x} {y} {?}".into(), false));
    }
}
