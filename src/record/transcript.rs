//! An Othello game on one line, such as `f5d6c3` or `1. F5 D6 2. C3`.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{digit0, digit1, satisfy};
use nom::combinator::{recognize, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Flaw, Record, next_number, pass, play};
use crate::game::othello::Square;
use crate::game::{Game, Kind, Move, Variant};
use crate::text::quoted;

/// A line with words in it is a title, unless it starts with two moves or holds this many.
const MOVES_THAT_OUTWEIGH_WORDS: usize = 5;

#[derive(Clone, Copy)]
enum Token<'a> {
    Square(Square),
    Pass,
    /// A damaged move.
    Broken(&'a str),
    Word(&'a str),
}

fn step(input: &str) -> IResult<&str, Token<'_>, ()> {
    let letter = satisfy(|c| c.is_ascii_alphabetic()).map(|c| c.to_ascii_lowercase() as u8 - b'a');
    let digit = satisfy(|c| ('1'..='8').contains(&c)).map(|c| c as u8 - b'1');
    let square = (letter, digit).map_opt(|(column, row)| Square::new(column, row)).map(Token::Square);
    alt((square, value(Token::Pass, alt((tag_no_case("pass"), tag_no_case("pa"), tag_no_case("ps")))))).parse(input)
}

/// The moves in one run of letters and digits. Digits before a move are its number.
fn read_word<'a>(word: &'a str, tokens: &mut Vec<Token<'a>>) {
    let (start, mut rest) = (tokens.len(), word);
    while let Ok((after, token)) = preceded(digit0, step).parse(rest) {
        tokens.push(token);
        rest = after;
    }
    // In `1.f52.d6` the next move's number is glued to this move.
    if rest.bytes().all(|byte| byte.is_ascii_digit()) {
        return;
    }
    let off_board = recognize((satisfy::<_, _, ()>(|c| c.is_ascii_alphabetic()), digit1)).parse(rest).is_ok();
    if off_board || tokens[start..].iter().any(|token| matches!(token, Token::Square(_))) {
        tokens.push(Token::Broken(rest));
    } else {
        tokens.truncate(start);
        tokens.push(Token::Word(word));
    }
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
    while let Some(word) = words.next() {
        let spaced = words.peek().filter(|next| word.len() == 1 && next.len() == 1).map(|next| format!("{word}{next}"));
        match spaced.and_then(|spaced| spaced.parse().ok()) {
            Some(Move::Square(square)) => {
                tokens.push(Token::Square(square));
                words.next();
            }
            _ => read_word(word, &mut tokens),
        }
    }
    tokens
}

/// `None` for a line that holds no game. Words may stand before the moves and after them.
pub fn read(line: &str) -> Option<Result<Record, Flaw>> {
    if line.starts_with('#') {
        return None;
    }
    let tokens = tokens(line);
    let is_word = |token: &Token| matches!(token, Token::Word(_));
    let is_square = |token: &Token| matches!(token, Token::Square(_));
    let last = tokens.iter().rposition(is_square)?;
    let first_pair = tokens.windows(2).position(|pair| pair.iter().all(is_square));
    let squares = tokens.iter().filter(|token| is_square(token)).count();
    if tokens.iter().any(is_word) && squares < MOVES_THAT_OUTWEIGH_WORDS && first_pair != Some(0) {
        return None;
    }

    let label_end = tokens[..first_pair.unwrap_or(0)].iter().rposition(is_word).filter(|_| !is_square(&tokens[0]));
    let comment = tokens[last..].iter().position(is_word).map_or(tokens.len(), |offset| last + offset);
    let mut game = Game::new(Variant::Othello);
    let played = tokens[label_end.map_or(0, |end| end + 1)..comment].iter().try_for_each(|token| match *token {
        Token::Square(square) => play(&mut game, Move::Square(square)),
        Token::Pass => pass(&game),
        Token::Broken(text) | Token::Word(text) => Err(Flaw::NotAMove(next_number(&game), quoted(text))),
    });
    if game.plies().is_empty() && Kind::Dots.leading_move(line).is_some() {
        let advice = "These look like moves of Dots and Boxes, which need a NetDot record to give the board's size.";
        return Some(Err(Flaw::Unreadable(advice.into())));
    }
    Some(played.map(|()| Record::bare(game)))
}
