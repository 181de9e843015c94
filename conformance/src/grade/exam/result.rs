//! Whether the end of each game is announced rightly.

use super::score::quote;
use super::wording::{Viewpoint, has_name, without_scores};
use crate::classic::board::{Role, Standing};
use crate::grade::desk::{Widget, Widgets};
use crate::grade::sheet::{Evidence, Sheet};

const CLAUSE: &str = "A8.1";

/// What one screen said when a game ended.
pub struct Announcement {
    /// The texts that it had not shown during the game.
    pub news: Vec<Widget>,
    pub claims: Vec<Option<Role>>,
    /// Something else changed too, which may be text that is painted.
    pub painted: bool,
    viewpoint: Viewpoint,
}

impl Announcement {
    pub fn new(earlier: &[Widget], now: &Widgets, viewpoint: Viewpoint) -> Self {
        let mut old: Vec<_> = earlier.iter().map(|widget| (without_scores(&widget.text), widget)).collect();
        old.dedup_by(|a, b| a.0 == b.0);
        let is_new = |widget: &&Widget| {
            let text = without_scores(&widget.text);
            !text.is_empty() && !old.iter().any(|(known, there)| *known == text && there.rect.overlaps(widget.rect))
        };
        let news: Vec<_> = now.texts().filter(is_new).cloned().collect();
        let mut claims: Vec<_> = news.iter().flat_map(|widget| viewpoint.claims(&widget.text)).collect();
        if claims.is_empty() && now.texts().any(|widget| has_name(&widget.text, "winner")) {
            claims.extend(news.iter().filter_map(|widget| viewpoint.caption_of(&widget.text)).map(Some));
        }
        Self { news, claims, painted: false, viewpoint }
    }

    pub fn declares(&self, winner: Option<Role>) -> bool {
        !self.claims.is_empty() && self.claims.iter().all(|&claim| claim == winner)
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let gist =
            |one: &Self| one.news.iter().map(|widget| (without_scores(&widget.text), widget.rect)).collect::<Vec<_>>();
        gist(self) == gist(other)
    }

    /// In words that the kit does not know, a win names only the winner, and a tie names no one player.
    fn fits(&self, winner: Option<Role>) -> bool {
        let texts: Vec<_> = self.news.iter().map(|widget| widget.text.as_str()).collect();
        let named: Vec<_> = Role::BOTH
            .into_iter()
            .filter(|role| has_name(&texts.join(" "), self.viewpoint.names[role.index()]))
            .collect();
        !self.news.is_empty() && winner.map_or(named.len() != 1, |winner| named == [winner])
    }
}

pub struct Finale {
    pub standing: Standing,
    pub announcements: [Announcement; 2],
    pub evidence: Evidence,
}

/// `all` says whether these are a win, a loss and, where the board allows one, a tie.
pub fn judge(finales: &[Finale], all: bool, sheet: &mut Sheet) {
    for (finale, role) in finales.iter().flat_map(|finale| Role::BOTH.map(|role| (finale, role))) {
        let (said, winner) = (&finale.announcements[role.index()], finale.standing.leader());
        if said.declares(winner) {
            continue;
        }
        let mut others = finales.iter().filter(|other| !std::ptr::eq(*other, finale));
        let is_repeated = others.any(|other| other.announcements[role.index()].is_same_as(said));
        let (truth, quoted) = (truth(finale.standing, said.viewpoint.names), quote(&said.news));
        let evidence = finale.evidence.clone();
        if !said.claims.is_empty() {
            sheet.broke(CLAUSE, format!("When {truth}, the {role}'s screen says {quoted}."), evidence);
        } else if said.news.is_empty() && !said.painted {
            sheet.broke(CLAUSE, format!("When {truth}, the {role}'s screen announces no result."), evidence);
        } else if is_repeated && !said.painted {
            let sentence =
                format!("When {truth}, the {role}'s screen says only {quoted}, as it does for another result.");
            sheet.broke(CLAUSE, sentence, evidence);
        } else if is_repeated || !said.fits(winner) {
            let sentence =
                format!("When {truth}, the kit cannot read a result on the {role}'s screen. Check it by eye.");
            sheet.unseen(CLAUSE, sentence, evidence);
        }
    }
    if all {
        sheet.held(CLAUSE);
    }
}

fn truth(standing: Standing, names: [&str; 2]) -> String {
    let [server, client] = standing.score;
    match standing.leader() {
        Some(role) => {
            format!("{}, the {role}, wins {}–{}", names[role.index()], server.max(client), server.min(client))
        }
        None => format!("the game ends {server}–{client}"),
    }
}
