//! The words of Othello's move text, which transcripts and PGN share.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{one_of, satisfy, space0, space1, u32 as number};
use nom::combinator::{not, value};
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use super::MAX_PARTS;
use crate::game::othello::Square;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

const PASSES: [&str; 3] = ["pass", "pa", "ps"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Square(Square),
    Pass,
    /// `--`: a pass among the moves, and else only a dash.
    Dashes,
    /// `12.`
    MoveNumber(usize),
    /// Digits with no dot.
    Number(&'a str),
    /// `26-38`, `1-0`, or `1/2-1/2` as 32 each.
    Score([u32; 2]),
    /// `*`
    NoResult,
    Colon,
    /// A damaged move, such as `cc4`.
    Broken(&'a str),
    Word(&'a str),
    /// The rest of the line was not read.
    Overflow,
}

/// Cuts lines into tokens. It leaves out comments in braces and variations in parentheses, also across lines.
#[derive(Default)]
pub struct Lexer {
    /// `;` starts a comment, and `$1` judges a move.
    is_pgn: bool,
    pub is_in_comment: bool,
    open_variations: usize,
    /// Before a move outside any, parentheses only group the moves.
    has_bare_move: bool,
    is_grouping: bool,
}

impl Lexer {
    pub fn for_pgn() -> Lexer {
        Lexer { is_pgn: true, has_bare_move: true, ..Lexer::default() }
    }

    pub fn is_inside_brackets(&self) -> bool {
        self.is_in_comment || self.open_variations > 0
    }

    pub fn line<'a>(&mut self, mut rest: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        while let Some(first) = rest.chars().next() {
            if tokens.len() >= MAX_PARTS {
                tokens.push(Token::Overflow);
                break;
            }
            let mut after = &rest[first.len_utf8()..];
            match first {
                '}' => self.is_in_comment = false,
                _ if self.is_in_comment => {}
                '{' => self.is_in_comment = true,
                ';' if self.is_pgn => break,
                '$' if self.is_pgn => after = after.trim_start_matches(|c: char| c.is_ascii_digit()),
                '(' if self.has_bare_move => self.open_variations += 1,
                '(' => self.is_grouping = true,
                ')' => (self.open_variations, self.is_grouping) = (self.open_variations.saturating_sub(1), false),
                _ if self.open_variations > 0 => {}
                ':' => tokens.push(Token::Colon),
                '*' => tokens.push(Token::NoResult),
                '-' if after.starts_with('-') => {
                    after = after.trim_start_matches('-');
                    tokens.push(Token::Dashes);
                }
                _ if is_in_word(first) => {
                    after = take_word(rest, &mut tokens);
                    self.has_bare_move |= !self.is_grouping && matches!(tokens.last(), Some(Token::Square(_)));
                }
                _ => {}
            }
            rest = after;
        }
        tokens
    }
}

pub fn is_pass(text: &str) -> bool {
    text == "--" || text == "-" || PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(text))
}

/// A byte that was no text may have been a move's letter.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER
}

pub fn score(input: &str) -> Parsed<'_, [u32; 2]> {
    let dash = || (space0, one_of("-–"), space0);
    let half = || alt((tag("1/2"), tag("½"), tag("0.5")));
    let draw = value([32, 32], (half(), dash(), half()));
    terminated(alt((draw, separated_pair(number, dash(), number).map(Into::into))), not(satisfy(is_in_word)))
        .parse(input)
}

fn square<'a>(gap: impl Parser<&'a str, Error = ()>) -> impl Parser<&'a str, Output = Square, Error = ()> {
    let column = satisfy(|c| c.is_ascii_alphabetic()).map(|c| c.to_ascii_lowercase() as u8 - b'a');
    let row = satisfy(|c| ('1'..='8').contains(&c)).map(|c| c as u8 - b'1');
    separated_pair(column, gap, row).map_opt(|(column, row)| Square::new(column, row))
}

fn step(input: &str) -> Parsed<'_, Token<'_>> {
    let pass = value(Token::Pass, alt((tag_no_case(PASSES[0]), tag_no_case(PASSES[1]), tag_no_case(PASSES[2]))));
    alt((square(tag("")).map(Token::Square), pass)).parse(input)
}

/// Reads one run of letters and digits, which may hold many moves, and returns the text after it.
fn take_word<'a>(text: &'a str, tokens: &mut Vec<Token<'a>>) -> &'a str {
    let spaced = terminated(square(space1), not(satisfy(|c| is_in_word(c) || c == '.'))).map(Token::Square);
    if let Ok((after, token)) = alt((score.map(Token::Score), spaced)).parse(text) {
        tokens.push(token);
        return after;
    }

    let (word, after) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    let (start, mut rest) = (tokens.len(), word);
    while tokens.len() < MAX_PARTS {
        let (digits, unnumbered) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let Ok((unread, token)) = step(unnumbered) else { break };
        tokens.extend((!digits.is_empty()).then_some(Token::Number(digits)));
        tokens.push(token);
        rest = unread;
    }

    let has_square = tokens[start..].iter().any(|token| matches!(token, Token::Square(_)));
    let is_number = rest.bytes().all(|byte| byte.is_ascii_digit());
    match rest {
        "" => {}
        // In `1.f52.d6` the next move's number is glued to this move.
        _ if is_number && after.starts_with(['.', ')']) => tokens.push(Token::MoveNumber(rest.parse().unwrap_or(0))),
        _ if is_number && has_square => {
            tokens.pop();
            tokens.push(Token::Broken(&word[word.len() - rest.len() - 2..]));
        }
        _ if is_number => tokens.push(Token::Number(rest)),
        _ if has_square => tokens.push(Token::Broken(rest)),
        _ => {
            tokens.truncate(start);
            let is_like_a_move = word.chars().count() <= 3 && word.contains(char::is_numeric);
            tokens.push(if is_like_a_move { Token::Broken(word) } else { Token::Word(word) });
        }
    }
    after
}
