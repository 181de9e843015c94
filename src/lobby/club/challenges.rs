//! One member asks another to a waiting game.

use crate::ids::{GameId, MemberId, Ticket};
use crate::lobby::Lobby;
use crate::lobby::connection::Place;
use crate::text::Name;
use crate::wire::LinkId;
use crate::wire::native::{Challenge, ClubRefusal, ClubReport, Phase};

/// A challenge that has no answer yet.
pub struct Standing {
    to: MemberId,
    challenge: Challenge,
}

impl Lobby {
    pub(super) fn challenge(&mut self, link: LinkId, by: MemberId, name: &Name) -> Result<(), ClubRefusal> {
        let premises = self.premises();
        let to = premises.club.roll.by_name(name).ok().map(|member| member.id);
        let to = to
            .filter(|&to| to != by && premises.online.contains_key(&to))
            .ok_or_else(|| ClubRefusal::NotOnline(name.clone()))?;
        let Some(Place { game, player: Some(_) }) = self.connections[&link].place else {
            return Err(ClubRefusal::NothingToOffer);
        };
        let table = &self.rooms.get(game).filter(|room| room.is_open()).ok_or(ClubRefusal::NothingToOffer)?.table;
        let ticket = table.code().map_or(Ticket::Id(game), Ticket::Code);
        let challenge = Challenge { ticket, terms: table.terms(), by: premises.club.roll.name_of(by) };
        self.drop_challenge(game);
        self.tell_member(to, &ClubReport::Challenged(challenge.clone().into()));
        self.premises_mut().challenges.insert(game, Standing { to, challenge });
        Ok(())
    }

    /// The game goes on waiting, until its creator leaves or challenges another.
    pub(super) fn refuse_challenge(&mut self, member: MemberId, ticket: Ticket) -> Result<(), ClubRefusal> {
        let mut all = self.premises().challenges.iter();
        let (&game, _) =
            all.find(|(_, it)| it.to == member && it.challenge.ticket == ticket).ok_or(ClubRefusal::NoChallenge)?;
        self.drop_challenge(game);
        if let Some(creator) = self.rooms.get(game).and_then(|room| room.players[0]) {
            self.tell(creator, ClubReport::Refused(self.premises().club.roll.name_of(member)));
        }
        Ok(())
    }

    pub(super) fn repeat_challenges(&mut self, link: LinkId, member: MemberId) {
        let standing = self.premises().challenges.values().filter(|standing| standing.to == member);
        for challenge in standing.map(|standing| standing.challenge.clone()).collect::<Vec<_>>() {
            self.tell(link, ClubReport::Challenged(challenge.into()));
        }
    }

    /// Makes the challenge to that game again, if one stands, under its maker's new name.
    pub(super) fn rename_challenger(&mut self, game: GameId, name: &Name) {
        let Some(standing) = self.premises_mut().challenges.get_mut(&game) else { return };
        standing.challenge.by = name.clone();
        let (to, challenge) = (standing.to, standing.challenge.clone());
        self.tell_member(to, &ClubReport::Unchallenged(challenge.ticket));
        self.tell_member(to, &ClubReport::Challenged(challenge.into()));
    }

    pub(in crate::lobby) fn drop_challenge_unless_waiting(&mut self, game: GameId) {
        if self.premises.is_some() && self.rooms.get(game).is_none_or(|room| room.table.phase() != Phase::Waiting) {
            self.drop_challenge(game);
        }
    }

    fn drop_challenge(&mut self, game: GameId) {
        if let Some(Standing { to, challenge }) = self.premises_mut().challenges.remove(&game) {
            self.tell_member(to, &ClubReport::Unchallenged(challenge.ticket));
        }
    }
}
