//! One position, as a person types or pastes it: a board, the moves of either game, or a whole record.

use super::draft::Draft;
use super::scan::{self, is_blank};
use super::{Read, RecordErrorKind};
use crate::game::dots::Size;
use crate::game::{Game, Kind, Player, SetUp, Variant};

/// With this many squares in a row, a line is meant as a board.
const NEARLY_A_BOARD: usize = 40;

/// A game, and the side whose view is asked for: the one to move, or that would be if it had a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub game: Game,
    pub side: Player,
}

/// Without a `variant`, the text tells the game. Bare moves of Dots, or none, are then on the classic board.
pub fn read_position(text: &str, variant: Option<Variant>) -> Result<Standing, RecordErrorKind> {
    let text = text.trim_matches(is_blank);
    let game = match variant {
        _ if scan::opens_format(text) => only_game(text)?,
        _ if text.is_empty() => Game::new(variant.unwrap_or(Variant::CLASSIC)),
        Some(Variant::Dots(size)) if SetUp::leading(text).is_err() => dots_game(text, size)?,
        _ => match (SetUp::leading(text), only_game(text)) {
            (Ok((set_up, after)), _) if after.trim_start().is_empty() || after.trim_start().starts_with(';') => {
                return Ok(Standing { game: Game::from_board(set_up.board()), side: set_up.side });
            }
            (_, Err(error)) if variant.is_none() && is_meant_as_dots(text, &error) => dots_game(text, Size::CLASSIC)?,
            (_, read) => read?,
        },
    };
    let after_last_move = game.plies().last().map(|ply| ply.by.other());
    Ok(Standing { side: game.position().turn().or(after_last_move).unwrap_or(Player::One), game })
}

fn only_game(text: &str) -> Read<Game> {
    let only = |text: &str| {
        let mut games = scan::games(text);
        match (games.next(), games.next()) {
            (None, _) => Err(RecordErrorKind::NoGame),
            (Some(read), None) | (Some(read @ Err(_)), _) => read.map(|record| record.game),
            _ => Err(RecordErrorKind::SeveralGames),
        }
    };
    // Only one game is wanted here, so lines that could each be one are more likely wrapped.
    only(text).or_else(|error| match error {
        RecordErrorKind::SeveralGames => only(&text.replace(['\n', '\r'], " ")).map_err(|_| error),
        _ => Err(error),
    })
}

/// `text` has failed as Othello with `error`.
fn is_meant_as_dots(text: &str, error: &RecordErrorKind) -> bool {
    let first_word_is_a_line = Kind::Dots
        .leading_move(without_filler(text))
        .is_some_and(|(_, after)| !after.starts_with(char::is_alphanumeric));
    is_dots(text) || first_word_is_a_line && error.move_number().is_none_or(|number| number == 1)
}

fn dots_game(text: &str, size: Size) -> Read<Game> {
    let mut draft = Draft::new(Variant::Dots(size));
    play_moves(text, &mut draft)?;
    Ok(draft.game)
}

/// Plays a text that holds nothing but moves, their numbers and comments.
pub fn play_moves(text: &str, draft: &mut Draft) -> Read<()> {
    let (kind, mut rest) = (draft.game.variant().kind(), without_filler(text));
    while !rest.is_empty() {
        let word = || rest.split_whitespace().next().unwrap_or_default();
        let (mv, after) = kind.leading_move(rest).ok_or_else(|| draft.not_a_move(word()))?;
        draft.play(mv)?;
        rest = without_filler(after);
    }
    Ok(())
}

/// Whether all of `text` is lines of Dots.
pub fn is_dots(text: &str) -> bool {
    let mut rest = without_filler(text);
    while let Some((_, after)) = Kind::Dots.leading_move(rest) {
        rest = without_filler(after);
    }
    rest.is_empty()
}

/// Skips separators, move numbers and comments.
fn without_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| is_blank(c) || c == ',' || c == ';');
        let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.');
        let after_comment = || Some(text.strip_prefix('{')?.split_once('}')?.1);
        match after_number.or_else(after_comment) {
            Some(after) => text = after,
            None => return text,
        }
    }
}

/// The board at the start of `text` and what follows it. `None` if no board is meant, as in a rule of dashes.
pub fn leading_board(text: &str) -> Option<Read<(SetUp, &str)>> {
    let marks = || text.chars().filter(|&c| c != ' ' && c != '\t').map_while(SetUp::owner).take(65);
    match SetUp::leading(text) {
        Ok((set_up, after)) => {
            let is_rule = set_up.discs == [0, 0] || set_up.discs.contains(&u64::MAX) && text.starts_with('*');
            (!is_rule).then_some(Ok((set_up, after)))
        }
        Err(error) => {
            let has_both_colours = Player::BOTH.into_iter().all(|player| marks().any(|owner| owner == Some(player)));
            (has_both_colours && marks().count() >= NEARLY_A_BOARD).then(|| Err(error.into()))
        }
    }
}
