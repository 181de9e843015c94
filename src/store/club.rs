//! A club's parts as the journal holds them, and the file by which `netdot club` finds its server.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::versioned::{self, Versioned};
use super::{StoreError, if_present};
use crate::club::pairing::System;
use crate::club::{Board, Charter, Entrant, Member, Rating, Round, Tournament, Verdict};
use crate::game::{Player, Terms, TimeControl, Variant};
use crate::ids::{Code, Fingerprint, GameId, MemberId, Token, TokenHash};
use crate::text::{Chat, Name};
use crate::wire::Address;

const DESK_FORMAT: u32 = 1;

/// Only its owner can read it. It is no part of the journal, so no backup holds the secret.
#[derive(Serialize, Deserialize)]
pub struct DeskFile {
    pub secret: Token,
    /// Where the server listened at its latest start.
    pub address: Address,
    pub key: Fingerprint,
}

impl DeskFile {
    /// `None` if no club has been served from `folder`.
    pub fn load(folder: &Path) -> Result<Option<DeskFile>, StoreError> {
        let path = folder.join("desk.toml");
        if_present(Versioned::read(&path, DESK_FORMAT))?.map(|file| file.body()).transpose()
    }

    pub fn save(&self, folder: &Path) -> Result<(), StoreError> {
        versioned::write(&folder.join("desk.toml"), DESK_FORMAT, self)
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredCharter {
    name: Name,
    invite: Code,
    joining: bool,
    chat: bool,
    announcement: Option<Chat>,
    last_member: MemberId,
}

impl From<Charter> for StoredCharter {
    fn from(Charter { name, invite, is_joining_open, has_chat, announcement, last_member }: Charter) -> StoredCharter {
        StoredCharter { name, invite, joining: is_joining_open, chat: has_chat, announcement, last_member }
    }
}

impl From<StoredCharter> for Charter {
    fn from(StoredCharter { name, invite, joining, chat, announcement, last_member }: StoredCharter) -> Charter {
        Charter { name, invite, is_joining_open: joining, has_chat: chat, announcement, last_member }
    }
}

/// The value, the deviation and the volatility.
type StoredRating = [f64; 3];

fn stored(Rating { value, deviation, volatility }: Rating) -> StoredRating {
    [value, deviation, volatility]
}

fn rating([value, deviation, volatility]: StoredRating) -> Rating {
    Rating { value, deviation, volatility }
}

#[derive(Serialize, Deserialize)]
pub struct StoredMember {
    id: MemberId,
    name: Name,
    devices: Vec<TokenHash>,
    othello: StoredRating,
    dots: StoredRating,
    muted: bool,
    removed: bool,
}

impl From<Member> for StoredMember {
    fn from(Member { id, name, devices, othello, dots, is_muted, is_removed }: Member) -> StoredMember {
        StoredMember {
            id,
            name,
            devices,
            othello: stored(othello),
            dots: stored(dots),
            muted: is_muted,
            removed: is_removed,
        }
    }
}

impl From<StoredMember> for Member {
    fn from(StoredMember { id, name, devices, othello, dots, muted, removed }: StoredMember) -> Member {
        Member { id, name, devices, othello: rating(othello), dots: rating(dots), is_muted: muted, is_removed: removed }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredTournament {
    number: u32,
    swiss: bool,
    game: Variant,
    clock: Option<TimeControl>,
    rated: bool,
    round_limit: Option<u32>,
    /// Each with whether they have withdrawn.
    entrants: Vec<(MemberId, bool)>,
    /// The boards, and the bye.
    rounds: Vec<(Vec<StoredBoard>, Option<MemberId>)>,
    closed: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredBoard(GameId, [MemberId; 2], Option<StoredVerdict>, Option<[StoredRating; 2]>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredVerdict {
    Played(Option<Player>),
    NoShow(Option<Player>),
}

impl From<&Board> for StoredBoard {
    fn from(board: &Board) -> StoredBoard {
        let verdict = board.verdict.map(|verdict| match verdict {
            Verdict::Played(winner) => StoredVerdict::Played(winner),
            Verdict::NoShow(winner) => StoredVerdict::NoShow(winner),
        });
        StoredBoard(board.game, board.players, verdict, board.ratings_before.map(|both| both.map(stored)))
    }
}

impl From<StoredBoard> for Board {
    fn from(StoredBoard(game, players, verdict, before): StoredBoard) -> Board {
        let verdict = verdict.map(|verdict| match verdict {
            StoredVerdict::Played(winner) => Verdict::Played(winner),
            StoredVerdict::NoShow(winner) => Verdict::NoShow(winner),
        });
        Board { game, players, verdict, ratings_before: before.map(|both| both.map(rating)) }
    }
}

impl From<&Tournament> for StoredTournament {
    fn from(tournament: &Tournament) -> StoredTournament {
        let Terms { variant, clock, rated, .. } = tournament.terms;
        StoredTournament {
            number: tournament.number,
            swiss: tournament.system == System::Swiss,
            game: variant,
            clock,
            rated,
            round_limit: tournament.round_limit,
            entrants: tournament.entrants.iter().map(|entrant| (entrant.member, entrant.has_withdrawn)).collect(),
            rounds: tournament
                .rounds
                .iter()
                .map(|round| (round.boards.iter().map(Into::into).collect(), round.bye))
                .collect(),
            closed: tournament.is_closed,
        }
    }
}

impl TryFrom<StoredTournament> for Tournament {
    type Error = &'static str;

    fn try_from(stored: StoredTournament) -> Result<Tournament, &'static str> {
        let round =
            |(boards, bye): (Vec<StoredBoard>, _)| Round { boards: boards.into_iter().map(Into::into).collect(), bye };
        let rounds: Vec<Round> = stored.rounds.into_iter().map(round).collect();
        let entered: HashSet<MemberId> = stored.entrants.iter().map(|&(member, _)| member).collect();
        let mut paired =
            rounds.iter().flat_map(|round| round.boards.iter().flat_map(|board| board.players).chain(round.bye));
        if rounds.is_empty() || entered.len() < 2 || !paired.all(|member| entered.contains(&member)) {
            return Err("a tournament's rounds do not fit its players");
        }
        drop(paired);
        Ok(Tournament {
            number: stored.number,
            system: if stored.swiss { System::Swiss } else { System::RoundRobin },
            terms: Terms { clock: stored.clock, rated: stored.rated, ..Terms::plain(stored.game) },
            round_limit: stored.round_limit,
            entrants: stored
                .entrants
                .into_iter()
                .map(|(member, has_withdrawn)| Entrant { member, has_withdrawn })
                .collect(),
            rounds,
            is_closed: stored.closed,
        })
    }
}
