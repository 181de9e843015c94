//! The end of a game, where a program may open a dialog, paint over its board, or exit.

use super::both_boards::BothBoards;
use super::incident::{Halt, box_name, line_name};
use super::quit::tolerate;
use super::result::{Announcement, Finale};
use super::room::PROMPT_MILLIS;
use super::score::{self, quote};
use super::screen::wrong_box;
use super::wording::numbers;
use crate::classic::board::{Edge, Role};
use crate::grade::desk::watch::eventually;
use crate::grade::desk::{Kind, Trouble, Widget, Widgets};
use crate::grade::sheet::{Evidence, Sheet};
use crate::grade::vision::{Cell, Image, Rect, Spot};

/// One screen, from before the last move on.
struct Onlooker {
    role: Role,
    earlier: Vec<Widget>,
    picture: Option<Image>,
    announcement: Announcement,
    /// Each of these stays once it has been seen, since a program may clear its board.
    has_score: bool,
    has_line: bool,
    has_box: bool,
    /// The board lacks the last line, and nothing else.
    lacks_line: bool,
    unmarked: Option<Cell>,
}

pub fn play(both: &mut BothBoards, edge: Edge, sheet: &mut Sheet) -> Result<Finale, Halt> {
    let mover = both.board.standing().turn.expect("the game is not over");
    let mut onlookers = [Onlooker::new(both, Role::Server, sheet)?, Onlooker::new(both, Role::Client, sheet)?];
    tolerate(both.click(mover, edge).map(drop))?;
    both.board.play(edge);
    let mut evidence = None;
    // First with dialogs left open, as the result may be in one; then with them closed, as they may hold the rest up.
    for closes_dialogs in [false, true] {
        let all_is_right = eventually(PROMPT_MILLIS / 2, || {
            onlookers.iter_mut().try_for_each(|onlooker| tolerate(onlooker.look(both, edge, closes_dialogs)))?;
            Ok(onlookers.iter().all(|onlooker| onlooker.is_content(both)))
        })?;
        if all_is_right {
            break;
        }
        if onlookers.iter().all(|onlooker| onlooker.lacks_line && onlooker.announcement.news.is_empty()) {
            tolerate(both.click(mover, edge).map(drop))?;
        } else if evidence.is_none() {
            let places =
                onlookers.each_ref().map(|one| one.announcement.news.iter().map(|widget| widget.rect).collect());
            evidence = Some(both.sitting.evidence_at(places));
        }
    }
    for onlooker in &mut onlookers {
        onlooker.report(both, edge, sheet)?;
    }
    let announcements = onlookers.map(|onlooker| onlooker.announcement);
    Ok(Finale { standing: both.board.standing(), announcements, evidence: evidence.unwrap_or_default() })
}

/// A sentence about a screen whose latest look did not have the scores right.
pub fn wrong_score(both: &mut BothBoards, role: Role, after: &str) -> (String, Evidence) {
    let ([server, client], [first, second]) = (both.board.standing().score, both.sitting.names);
    let texts = score::with_numbers(&both.sitting.desks[role.index()].widgets);
    let shown = if texts.is_empty() { "no score".to_owned() } else { quote(texts.iter().copied()) };
    let places = texts.iter().filter(|widget| widget.kind != Kind::Window).map(|widget| widget.rect).collect();
    let sentence =
        format!("After {after}, {first} has {server} and {second} {client}, but the {role}'s screen shows {shown}.");
    (sentence, both.sitting.evidence_on(role, places))
}

impl Onlooker {
    fn new(both: &mut BothBoards, role: Role, sheet: &Sheet) -> Result<Self, Trouble> {
        let (viewpoint, desk) = (both.viewpoint(role), both.sitting.desk(role));
        Ok(Self {
            role,
            picture: desk.screenshot()?,
            earlier: std::mem::take(&mut desk.remembered),
            announcement: Announcement::new(&[], &Widgets::default(), viewpoint),
            has_score: !sheet.is_open("A7.1"),
            has_line: false,
            has_box: !sheet.is_open("A6.1"),
            lacks_line: false,
            unmarked: None,
        })
    }

    fn look(&mut self, both: &mut BothBoards, edge: Edge, closes_dialogs: bool) -> Result<(), Trouble> {
        let (role, viewpoint, wanted) = (self.role, both.viewpoint(self.role), both.board.standing().score);
        let desk = both.sitting.desk(role);
        let mut widgets = desk.look()?.clone();
        widgets.0.extend(
            desk.remembered.iter().filter(|widget| widget.in_dialog && !desk.widgets.0.contains(widget)).cloned(),
        );
        self.announcement = Announcement::new(&self.earlier, &widgets, viewpoint);
        let news = &self.announcement.news;
        let tie_is_told =
            wanted[0] == wanted[1] && news.iter().any(|widget| numbers(&widget.text).contains(&wanted[0]));
        self.has_score |= !news.is_empty() && (score::is_shown(&widgets, wanted) || tie_is_told);
        if closes_dialogs && desk.widgets.acknowledgement().is_some() {
            return desk.acknowledge();
        }
        desk.uncover()?;

        let difference = both.difference(role)?;
        self.has_line |= difference.count() == 0;
        self.lacks_line = !self.has_line && difference.missing == [edge];
        if difference.count() == 0 {
            self.unmarked = wrong_box(&both.empties[role.index()], &both.capture(role)?, &both.board, None);
            self.has_box |= self.unmarked.is_none();
        }
        Ok(())
    }

    fn is_content(&self, both: &BothBoards) -> bool {
        self.has_line && self.has_box && self.has_score && self.announcement.declares(both.board.standing().leader())
    }

    fn report(&mut self, both: &mut BothBoards, edge: Edge, sheet: &mut Sheet) -> Result<(), Halt> {
        let role = self.role;
        if self.lacks_line {
            let sentence = format!("The last line, {}, is not drawn on the {role}'s screen.", line_name(edge));
            if self.announcement.news.is_empty() {
                return Err(Halt::on_line("A4.1", sentence, edge));
            }
            sheet.broke("A4.1", sentence, both.sitting.evidence(Some(Spot::Line(edge))));
        }
        if let Some(cell) = self.unmarked.filter(|_| !self.has_box) {
            let sentence = format!("After the last move, {} is not marked on the {role}'s screen.", box_name(cell));
            sheet.broke("A6.1", sentence, both.sitting.evidence(Some(Spot::Box(cell))));
        }
        if !self.has_score && !score::is_shown(&both.sitting.desks[role.index()].widgets, both.board.standing().score) {
            let (sentence, evidence) = wrong_score(both, role, "the last move");
            sheet.broke("A7.1", sentence, evidence);
        }
        self.announcement.painted = self.announcement.claims.is_empty() && self.has_painted(both)?;
        Ok(())
    }

    /// Whether anything has changed but widgets and the surroundings of the last moves.
    fn has_painted(&self, both: &BothBoards) -> Result<bool, Trouble> {
        let (desk, grid) = (&both.sitting.desks[self.role.index()], both.empties[self.role.index()].grid);
        let (Some(before), Some(now)) = (&self.picture, desk.screenshot()?) else {
            return Ok(true);
        };
        let widgets = desk.widgets.0.iter().chain(&self.earlier).filter(|widget| widget.kind != Kind::Window);
        let lines =
            both.board.moves().iter().rev().take(3).map(|&edge| grid.rect(Spot::Line(edge)).grown(grid.span(1.0)));
        let mut explained: Vec<Rect> = widgets.map(|widget| widget.rect).chain(lines).collect();
        explained.sort();
        explained.dedup();
        Ok(now.changes(before, before.area).any(|pixel| !explained.iter().any(|rect| rect.contains(pixel))))
    }
}
