//! Saves the game in view after every change: its record, and the seat from which it can be resumed.

use std::sync::Arc;

use crate::session::{Event, Match, Route, Suspended};
use crate::store::StoreError;
use crate::store::games::{self, Label};
use crate::store::seats::{Kept, SeatFile};

#[derive(Default)]
pub struct Keeper {
    current: Option<(Label, Arc<Match>)>,
    is_unsaved: bool,
    seat: Option<SeatFile>,
    /// The first failure since the last success; one message is enough.
    trouble: Option<StoreError>,
    is_failing: bool,
}

impl Keeper {
    /// Goes on with the files of a resumed game.
    pub fn resuming(label: Label, seat: SeatFile, shown: Arc<Match>) -> Keeper {
        Keeper { current: Some((label, shown)), seat: Some(seat), ..Keeper::default() }
    }

    pub fn note(&mut self, event: &Event) {
        let Event::State(next) = event else { return };
        // Playing on after an undo makes a new game, and leaves the finished one as it was.
        let goes_on =
            |last: &Match| last.number == next.number && (last.outcome.is_none() || last.outcome == next.outcome);
        let label = match &self.current {
            Some((label, last)) if goes_on(last) => *label,
            _ => {
                self.save(|| None);
                self.give_up_seat();
                Label::fresh()
            }
        };
        (self.current, self.is_unsaved) = (Some((label, next.clone())), true);
    }

    pub fn save(&mut self, route: impl FnOnce() -> Option<Route>) {
        let Some((label, shown)) = self.current.clone().filter(|_| std::mem::take(&mut self.is_unsaved)) else {
            return;
        };
        let seat = match route().filter(|_| shown.is_yours_to_finish()) {
            Some(route) => self.save_seat(Kept { label, seat: Suspended::new(&shown, route) }),
            None => {
                self.give_up_seat();
                Ok(())
            }
        };
        let record = shown.record(Some(label.date()));
        let record = if record.game.plies().is_empty() { Ok(()) } else { games::save(label, &record) };
        let failure = seat.and(record).err();
        if !std::mem::replace(&mut self.is_failing, failure.is_some()) {
            self.trouble = self.trouble.take().or(failure);
        }
    }

    /// Marks the seat as in use until now.
    pub fn save_again(&mut self, route: Route) {
        self.is_unsaved = true;
        self.save(|| Some(route));
    }

    pub fn take_trouble(&mut self) -> Option<StoreError> {
        self.trouble.take()
    }

    pub fn give_up_seat(&mut self) {
        self.seat.take().into_iter().for_each(SeatFile::discard);
    }

    fn save_seat(&mut self, kept: Kept) -> Result<(), StoreError> {
        let file = self.seat.take().map_or_else(|| SeatFile::take(kept.label), Ok)?;
        self.seat.insert(file).save(&kept)
    }
}
