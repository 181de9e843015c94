//! GTP's clocks: main time, and then periods in each of which a number of moves must be made.

use std::time::Duration;

/// Kept back for the pipe and the controller, and for `time_left` being rounded to seconds.
const RESERVE: Duration = Duration::from_secs(1);
/// With this few empty squares, a move is solved at once.
const INSTANT_EMPTIES: u32 = 14;

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeControl {
    main: Duration,
    period: Duration,
    /// In each period; 0 if there are no periods.
    moves: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: TimeControl,
    left: Duration,
    /// To make in the time `left`; 0 in the main time.
    moves: u32,
}

impl TimeControl {
    /// `None` for no limit, which GTP writes as a period without moves.
    pub fn new(main: Duration, period: Duration, moves: u32) -> Option<TimeControl> {
        match (period.is_zero(), moves) {
            (true, _) => Some(TimeControl { main, period, moves: 0 }),
            (false, 0) => None,
            (false, _) => Some(TimeControl { main, period, moves }),
        }
    }

    pub fn start(self) -> Clock {
        self.clock(self.main, 0)
    }

    pub fn clock(self, left: Duration, moves: u32) -> Clock {
        let first_period = left.is_zero() && moves == 0;
        if first_period { self.new_period() } else { Clock { control: self, left, moves } }
    }

    fn new_period(self) -> Clock {
        Clock { control: self, left: self.period, moves: self.moves }
    }
}

impl Clock {
    /// The time to think about a board with `empties` empty squares.
    pub fn share(self, empties: u32) -> Duration {
        let spread = |time: Duration, moves: u32| (time - RESERVE.min(time / 2)).checked_div(moves).unwrap_or_default();
        if self.moves > 0 {
            return spread(self.left, self.moves);
        }
        let long_thoughts = empties.saturating_sub(INSTANT_EMPTIES) / 2 + 2;
        spread(self.left, long_thoughts).max(spread(self.control.period, self.control.moves))
    }

    pub fn after_move(self, spent: Duration) -> Clock {
        let left = self.left.saturating_sub(spent);
        match self.moves {
            0 if left.is_zero() && self.control.moves > 0 => self.control.new_period().after_move(spent - self.left),
            0 => Clock { left, ..self },
            1 => self.control.new_period(),
            moves => Clock { left, moves: moves - 1, ..self },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time that one side takes for each move of a game, if every answer comes 5 ms late.
    fn times(main: u64, period: u64, moves: u32) -> Vec<Duration> {
        let mut clock =
            TimeControl::new(Duration::from_secs(main), Duration::from_secs(period), moves).unwrap().start();
        let spend = |empties| {
            let spent = clock.share(empties) + Duration::from_millis(5);
            clock = clock.after_move(spent);
            spent
        };
        (1..=60).rev().step_by(2).map(spend).collect()
    }

    #[test]
    fn most_of_the_main_time_is_used_but_never_all() {
        for main in [1, 10, 300] {
            let used = times(main, 0, 0).iter().sum::<Duration>().as_secs_f64() / main as f64;
            assert!((0.6..1.0).contains(&used), "{used} of {main} s");
        }
    }

    #[test]
    fn each_period_is_enough_for_its_moves() {
        for period in times(0, 10, 5).chunks(5) {
            assert!((8..10).contains(&period.iter().sum::<Duration>().as_secs()), "{period:?}");
        }
        assert!(times(20, 3, 1).iter().all(|time| time.as_secs() == 2));
    }
}
