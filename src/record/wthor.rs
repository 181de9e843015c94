//! The WTHOR base of the Fédération Française d'Othello: a year of games in a `.wtb`, and the names of its players and
//! tournaments in `WTHOR.JOU` and `WTHOR.TRN`. Each file is a header and entries of one size, all little-endian.

use super::date::Date;
use super::draft::{Draft, Stated, known_name};
use super::{Read, Record, RecordError, RecordErrorKind, numbered};
use crate::game::othello::Square;
use crate::game::{Move, Player, Variant};
use crate::text::Name;

const HEADER: usize = 16;
const GAME: usize = 68;
const PLAYER: usize = 20;
const TOURNAMENT: usize = 26;

pub const PLAYERS_FILE: &str = "WTHOR.JOU";
pub const TOURNAMENTS_FILE: &str = "WTHOR.TRN";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Games,
    GamesOnTenByTen,
    Puzzles,
    Names,
}

/// `None` if the header is not WTHOR's. It opens with the day on which the file was made, and no text does.
pub fn content(bytes: &[u8]) -> Option<Content> {
    match *bytes.first_chunk::<HEADER>()? {
        [19..=21, ..=99, ..=12, ..=31, _, _, _, 0, names_low, names_high, _, _, side, is_puzzles, ..] => {
            Some(match side {
                _ if is_puzzles == 1 => Content::Puzzles,
                _ if [names_low, names_high] != [0, 0] => Content::Names,
                10 => Content::GamesOnTenByTen,
                _ => Content::Games,
            })
        }
        _ => None,
    }
}

fn number(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn names(list: &[u8], size: usize) -> Vec<Option<Name>> {
    let name = |entry: &[u8]| {
        let letters = entry.split(|&byte| byte == 0).next().unwrap_or_default();
        known_name(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(letters).0)
    };
    list.get(HEADER..).unwrap_or_default().chunks_exact(size).map(name).collect()
}

/// The games of a `.wtb`. A player who is not in the list, which may be empty, goes by their number in the base.
pub fn read<'a>(
    games: &'a [u8],
    players: &[u8],
    tournaments: &[u8],
) -> impl Iterator<Item = Result<Record, RecordError>> + use<'a> {
    let (players, tournaments) = (names(players, PLAYER), names(tournaments, TOURNAMENT));
    let (header, entries) = games.split_first_chunk::<HEADER>().unwrap_or((&[0; HEADER], &[]));
    let promised = number(header, 4) | number(header, 6) << 16;
    let year = Date::from_fields(&[number(header, 10) as u32]);

    let whole = entries.chunks_exact(GAME);
    let is_cut = whole.len() < promised || !whole.remainder().is_empty();
    let read = move |entry: &[u8]| {
        let mut draft = read_play(entry)?;
        let player =
            |index: usize| players.get(index).map_or_else(|| known_name(&format!("Player {index}")), Clone::clone);
        draft.names = Player::BOTH.map(|side| player(number(entry, [2, 4][side])));
        (draft.event, draft.date) = (tournaments.get(number(entry, 0)).cloned().flatten(), year);
        Ok(draft.finish())
    };
    numbered(whole.map(read).chain(is_cut.then_some(Err(RecordErrorKind::BreaksOff(1)))))
}

/// Byte 6 is Black's score. From byte 8 on, each is ten times a move's row plus its column, until a 0.
fn read_play(entry: &[u8]) -> Read<Draft> {
    let mut draft = Draft::new(Variant::Othello);
    let moves = &entry[8..];
    for &code in &moves[..moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1)] {
        let square = Square::new((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1));
        draft.play(Move::Square(square.ok_or_else(|| draft.not_a_move(&code.to_string()))?))?;
    }
    let black = u32::from(entry[6]);
    draft.stated = 64_u32.checked_sub(black).map(|white| Stated::by_score([black, white]));
    Ok(draft)
}
