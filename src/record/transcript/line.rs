//! One line of a transcript: a label, the moves, and a result or a remark.

use crate::game::{Move, Variant};
use crate::record::draft::{Draft, Stated};
use crate::record::position::is_dots;
use crate::record::tokens::{Lexer, Token};
use crate::record::{Read, RecordErrorKind};

/// A line that opens with words is a title, unless it holds this many squares or a colon sets its moves apart.
const MOVES_THAT_OUTWEIGH_WORDS: usize = 5;

/// A game with one line's moves added.
pub struct Attempt {
    pub read: Read<Draft>,
    /// How many of them were legal.
    pub moves: usize,
}

fn is_square(token: &Token) -> bool {
    matches!(token, Token::Square(_))
}

fn is_word(token: &Token) -> bool {
    matches!(token, Token::Word(_))
}

pub struct Line<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Line<'a> {
        let mut lexer = Lexer::default();
        let mut tokens = lexer.line(text);
        if lexer.is_inside_brackets() {
            // Moves may have been taken for a part of the comment.
            tokens.push(Token::Broken(&text[text.rfind(['{', '(']).unwrap_or(0)..]));
        }
        Line { text, tokens }
    }

    pub fn move_number(&self) -> Option<usize> {
        match self.tokens.first() {
            Some(&Token::MoveNumber(number)) => Some(number),
            _ => None,
        }
    }

    /// The first word after the last move.
    pub fn remark(&self) -> Option<String> {
        let tail = self.tokens.iter().rev().take_while(|token| !is_square(token));
        tail.filter_map(|token| if let Token::Word(word) = token { Some(word.to_string()) } else { None }).last()
    }

    pub fn is_only_broken(&self) -> bool {
        !self.tokens.iter().any(|token| is_word(token) || is_square(token))
    }

    /// It opens with a move, sound or damaged, and has no label.
    pub fn may_go_on(&self) -> bool {
        let is_filler =
            |token: &&Token| matches!(token, Token::MoveNumber(_) | Token::Number(_) | Token::Pass | Token::Dashes);
        match self.tokens.iter().find(|token| !is_filler(token)) {
            Some(Token::Square(_) | Token::Broken(_)) => self.label_end() == 0,
            _ => false,
        }
    }

    /// Where the moves begin, after a label such as `Round R1:` or `Ann against Bo`.
    fn label_end(&self) -> usize {
        let squares = self.tokens.iter().enumerate().filter(|(_, token)| !matches!(token, Token::MoveNumber(_)));
        let first_pair = squares.clone().zip(squares.skip(1)).find(|((_, a), (_, b))| is_square(a) && is_square(b));
        let Some(((pair, _), _)) = first_pair else { return 0 };
        let last =
            |is_wanted: fn(&Token) -> bool| self.tokens[..pair].iter().rposition(is_wanted).map(|index| index + 1);
        let opens_with_square =
            self.tokens.iter().find(|token| is_square(token) || is_word(token)).is_some_and(is_square);
        match last(|token| *token == Token::Colon) {
            Some(end) => end,
            None if opens_with_square => 0,
            None if opens_a_game(&self.tokens[pair]) => {
                last(|token| matches!(token, Token::Word(_) | Token::Broken(_) | Token::Dashes)).unwrap_or(0)
            }
            None => last(is_word).unwrap_or(0),
        }
    }

    /// `None` for a title, or any other line that holds no game.
    pub fn as_new_game(&self) -> Option<Read<Draft>> {
        if self.tokens.contains(&Token::Overflow) {
            return Some(Err(RecordErrorKind::TooLong));
        }
        let (label, moves) = self.tokens.split_at(self.label_end());
        let squares = self.tokens.iter().filter(|token| is_square(token)).count();
        let mut opening = moves.iter().filter(|token| !matches!(token, Token::MoveNumber(_) | Token::Number(_)));
        let opens_like_a_game = match (opening.next(), opening.next()) {
            (Some(Token::Square(_)), Some(Token::Square(_))) => true,
            (Some(first), _) => {
                opens_a_game(first) && (squares > 1 || moves.iter().any(|token| matches!(token, Token::Broken(_))))
            }
            _ => false,
        };
        let is_set_apart = !label.iter().any(is_word) || label.last() == Some(&Token::Colon);
        let has_words = self.tokens.iter().any(is_word);
        if squares == 0 || has_words && squares < MOVES_THAT_OUTWEIGH_WORDS && !(is_set_apart && opens_like_a_game) {
            return None;
        }
        Some(match self.alone() {
            Attempt { moves: 0, .. } if is_dots(self.text) => Err(RecordErrorKind::BareDots),
            attempt => attempt.read,
        })
    }

    pub fn alone(&self) -> Attempt {
        self.played_on(Draft::new(Variant::Othello))
    }

    pub fn played_on(&self, mut draft: Draft) -> Attempt {
        let before = draft.game.plies().len();
        let played = play(&self.tokens[self.label_end()..], &mut draft);
        let moves = draft.game.plies().len() - before;
        Attempt { read: played.map(|()| draft), moves }
    }
}

fn opens_a_game(token: &Token) -> bool {
    matches!(*token, Token::Square(square) if Draft::new(Variant::Othello).play(Move::Square(square)).is_ok())
}

fn play(tokens: &[Token], draft: &mut Draft) -> Read<()> {
    if tokens.contains(&Token::Overflow) {
        return Err(RecordErrorKind::TooLong);
    }
    let first = tokens.iter().position(is_square).unwrap_or(0);
    let (moves, tail) = tokens.split_at(tokens.iter().rposition(is_square).map_or(0, |last| last + 1));
    for (index, token) in moves.iter().enumerate() {
        match *token {
            Token::Square(square) => draft.play(Move::Square(square))?,
            Token::Pass => draft.pass()?,
            Token::Dashes if index > first => draft.pass()?,
            Token::Broken(text) | Token::Word(text) => return Err(draft.not_a_move(text)),
            Token::Number(digits) if index > first => draft.number(digits)?,
            _ => {}
        }
    }
    if draft.is_over() { Ok(()) } else { read_tail(tail, draft) }
}

/// What follows the last move of an unfinished game: a result or a remark, unless it looks like one more move.
fn read_tail(tail: &[Token], draft: &mut Draft) -> Read<()> {
    let lacks_its_row = |word: &str| matches!(word.as_bytes(), [b'a'..=b'h'] | [b'a'..=b'h', _]);
    for (index, token) in tail.iter().enumerate() {
        match *token {
            Token::Pass => draft.pass()?,
            Token::Broken(text) => return Err(draft.not_a_move(text)),
            Token::Word(word) if lacks_its_row(word) && !tail[index + 1..].iter().any(is_word) => {
                return Err(draft.not_a_move(word));
            }
            Token::Word(_) => break,
            Token::Score(score @ [black, white]) if matches!(black.checked_add(white), Some(1 | 64)) => {
                draft.stated = Some(Stated::by_score(score));
            }
            _ => {}
        }
    }
    Ok(())
}
