use fastrand::Rng;

use super::*;

fn newcomer(rounds_missed: usize) -> Contender {
    Contender { half_points: 0, is_active: true, past: vec![Past::Absent; rounds_missed] }
}

/// Plays rounds with random results, and checks the hard rules in each.
struct Tournament {
    problem: Problem,
    rng: Rng,
    no_shows_in_100: u32,
}

impl Tournament {
    fn new(system: System, size: usize, rounds: usize, seed: u64) -> Tournament {
        let problem = Problem { system, rounds_left: rounds as u32, players: vec![newcomer(0); size] };
        Tournament { problem, rng: Rng::with_seed(seed), no_shows_in_100: 0 }
    }

    fn rounds_played(&self) -> usize {
        self.problem.players[0].past.len()
    }

    fn enter(&mut self) {
        self.problem.players.push(newcomer(self.rounds_played()));
    }

    fn withdraw(&mut self) {
        if let Some(index) = self.rng.choice(self.problem.active()) {
            self.problem.players[index].is_active = false;
        }
    }

    fn play_round(&mut self) -> Option<Pairing> {
        let pairing = pair(&self.problem)?;
        assert_hard_rules(&self.problem, &pairing);
        let round = self.rounds_played();
        let players = &mut self.problem.players;
        players.iter_mut().for_each(|player| player.past.push(Past::Absent));
        for &[one, two] in &pairing.boards {
            let was_played = self.rng.u32(..100) >= self.no_shows_in_100;
            let result = self.rng.u32(0..=2);
            players[one].past[round] = Past::Met { opponent: two, side: Player::One, was_played };
            players[two].past[round] = Past::Met { opponent: one, side: Player::Two, was_played };
            players[one].half_points += result;
            players[two].half_points += 2 - result;
        }
        if let Some(bye) = pairing.bye {
            players[bye].past[round] = Past::Bye;
            players[bye].half_points += 2;
        }
        self.problem.rounds_left = self.problem.rounds_left.saturating_sub(1);
        Some(pairing)
    }

    /// The number of further rounds that could be paired.
    fn play_out(&mut self) -> usize {
        std::iter::from_fn(|| self.play_round()).count()
    }
}

fn assert_hard_rules(problem: &Problem, pairing: &Pairing) {
    let players = &problem.players;
    assert!(!pairing.boards.is_empty());
    assert!(pairing.boards.iter().all(|&[one, two]| !players[one].has_met(two)), "a pairing repeats");
    assert!(pairing.bye.is_none_or(|bye| !players[bye].has_had_bye()), "a second bye");
    let mut placed: Vec<_> = pairing.boards.iter().flatten().copied().chain(pairing.bye).collect();
    placed.sort_unstable();
    assert!(placed.windows(2).all(|two| two[0] != two[1]), "someone is in two places");
    assert!(placed.iter().all(|&index| players[index].is_active), "someone withdrawn is paired");
    if problem.system == System::Swiss {
        assert_eq!(placed, problem.active());
    }
}

fn assert_sides_balance(problem: &Problem, widest_difference: i32) {
    for player in &problem.players {
        let sign = |past: &Past| match past {
            Past::Met { side, was_played: true, .. } => Some(if *side == Player::One { 1 } else { -1 }),
            _ => None,
        };
        let signs: Vec<i32> = player.past.iter().filter_map(sign).collect();
        assert!(signs.iter().sum::<i32>().abs() <= widest_difference, "{signs:?}");
        assert!(signs.windows(3).all(|three| three.iter().sum::<i32>().abs() < 3), "{signs:?}");
    }
}

/// The rounds in which everyone meets everyone.
fn most_rounds(size: usize) -> usize {
    size.next_multiple_of(2) - 1
}

#[test]
fn a_small_swiss_lasts_until_everyone_has_met() {
    for size in 2..=12 {
        for seed in 0..20 {
            let mut swiss = Tournament::new(System::Swiss, size, most_rounds(size), seed);
            assert_eq!(swiss.play_out(), most_rounds(size), "{size} players, seed {seed}");
        }
    }
}

#[test]
fn a_swiss_keeps_its_rules_through_entries_withdrawals_and_no_shows() {
    for seed in 0..40 {
        let mut swiss = Tournament::new(System::Swiss, 20 + seed as usize, 7, seed);
        swiss.no_shows_in_100 = 10;
        for _ in 0..7 {
            assert!(swiss.play_round().is_some(), "seed {seed}");
            assert_sides_balance(&swiss.problem, 2);
            match swiss.rng.u8(..3) {
                0 => swiss.enter(),
                1 => swiss.withdraw(),
                _ => {}
            }
        }
    }
}

#[test]
fn a_round_robin_takes_the_fewest_rounds_and_balances_sides() {
    for size in 2..=21 {
        let mut robin = Tournament::new(System::RoundRobin, size, 0, 1);
        assert_eq!(robin.play_out(), most_rounds(size));
        assert_sides_balance(&robin.problem, 1);
        assert!(robin.problem.players.iter().all(|player| player.has_had_bye() == (size % 2 == 1)));
    }
}

#[test]
fn fewer_than_two_players_make_no_round() {
    for system in [System::Swiss, System::RoundRobin] {
        for size in 0..2 {
            assert_eq!(pair(&Tournament::new(system, size, 3, 1).problem), None);
        }
    }
}

#[test]
fn a_swiss_begins_with_top_half_against_bottom_half_and_the_bye_last() {
    let expected = Pairing { boards: vec![[0, 4], [5, 1], [2, 6], [7, 3]], bye: Some(8) };
    assert_eq!(Tournament::new(System::Swiss, 9, 4, 1).play_round(), Some(expected));
}

fn with_points(half_points: &[u32]) -> Problem {
    let players = half_points.iter().map(|&half_points| Contender { half_points, ..newcomer(1) }).collect();
    Problem { system: System::Swiss, rounds_left: 1, players }
}

#[test]
fn neighbours_in_points_meet_with_the_leaders_on_the_top_board() {
    let expected = Pairing { boards: vec![[3, 1], [5, 4], [6, 2]], bye: Some(0) };
    assert_eq!(pair(&with_points(&[0, 5, 1, 6, 4, 3, 2])), Some(expected));
}

#[test]
fn whoever_has_just_had_the_bye_is_spared_a_float() {
    let mut problem = with_points(&[2, 2, 2, 0]);
    assert_eq!(pair(&problem).unwrap().boards, [[0, 1], [3, 2]]);
    problem.players[2].past = vec![Past::Bye];
    assert_eq!(pair(&problem).unwrap().boards, [[0, 2], [3, 1]]);
}

#[test]
fn the_side_of_a_no_show_does_not_count() {
    for (was_played, expected) in [(true, [2, 0]), (false, [0, 2])] {
        let mut problem = with_points(&[0, 0, 0]);
        problem.players[0].past = vec![Past::Met { opponent: 1, side: Player::One, was_played }];
        problem.players[1].past = vec![Past::Met { opponent: 0, side: Player::Two, was_played }];
        problem.players[1].is_active = false;
        assert_eq!(pair(&problem).unwrap().boards, [expected]);
    }
}

#[test]
fn six_players_avoid_the_third_round_that_leaves_two_triangles() {
    let mut problem = with_points(&[4, 2, 0, 2, 0, 4]);
    problem.players.iter_mut().for_each(|player| player.past.clear());
    for [one, two] in [[0, 3], [1, 4], [2, 5], [4, 0], [5, 1], [3, 2]] {
        problem.players[one].past.push(Past::Met { opponent: two, side: Player::One, was_played: false });
        problem.players[two].past.push(Past::Met { opponent: one, side: Player::Two, was_played: false });
    }
    let greedy = pair(&problem).unwrap();
    assert_eq!(greedy.boards, [[0, 5], [3, 1], [2, 4]]);
    problem.rounds_left = 3;
    let mut swiss = Tournament { problem, rng: Rng::with_seed(1), no_shows_in_100: 0 };
    assert_ne!(swiss.play_round(), Some(greedy));
    assert_eq!(swiss.play_out(), 2);
}

/// Whether `rounds` more can be paired, by trying everything. `None` stands for the bye.
fn can_last(open: &[[Option<usize>; 2]], field: &[Option<usize>], unseated: &[Option<usize>], rounds: usize) -> bool {
    let Some(first) = unseated.first() else {
        return rounds == 0 || can_last(open, field, field, rounds - 1);
    };
    open.iter().filter(|board| board[0] == *first && unseated.contains(&board[1])).any(|board| {
        let still_open: Vec<_> = open.iter().copied().filter(|other| other != board).collect();
        let still_unseated: Vec<_> = unseated.iter().copied().filter(|seat| !board.contains(seat)).collect();
        can_last(&still_open, field, &still_unseated, rounds)
    })
}

fn most_rounds_possible(problem: &Problem) -> usize {
    let mut field: Vec<_> = problem.active().into_iter().map(Some).collect();
    if field.len() % 2 == 1 {
        field.push(None);
    }
    let is_open = |board: &[Option<usize>; 2]| {
        let player = &problem.players[board[0].unwrap()];
        board[1].map_or(!player.has_had_bye(), |opponent| !player.has_met(opponent))
    };
    let open: Vec<_> = matching::edges(field.len()).map(|edge| edge.map(|at| field[at])).filter(is_open).collect();
    (1..).take_while(|&rounds| can_last(&open, &field, &[], rounds)).count()
}

#[test]
fn a_disturbed_small_swiss_lasts_as_long_as_any_pairing_could() {
    for seed in 0..200 {
        let mut swiss = Tournament::new(System::Swiss, 5 + seed as usize % 3, 20, seed);
        for _ in 0..3 {
            swiss.play_round();
            match swiss.rng.u8(..3) {
                0 if swiss.problem.active().len() < 8 => swiss.enter(),
                1 => swiss.withdraw(),
                _ => {}
            }
        }
        let possible = most_rounds_possible(&swiss.problem);
        assert_eq!(swiss.play_out(), possible, "seed {seed}");
    }
}

#[test]
fn a_large_swiss_pairs_players_within_half_a_point() {
    let mut swiss = Tournament::new(System::Swiss, 200, 4, 1);
    for _ in 0..4 {
        let before = swiss.problem.players.clone();
        let boards = swiss.play_round().unwrap().boards;
        assert!(boards.iter().all(|&[one, two]| before[one].half_points.abs_diff(before[two].half_points) <= 1));
    }
    assert_sides_balance(&swiss.problem, 2);
}

#[test]
fn a_round_robin_of_four_follows_berger() {
    let mut robin = Tournament::new(System::RoundRobin, 4, 0, 1);
    let rounds: Vec<_> = std::iter::from_fn(|| robin.play_round()).map(|round| round.boards).collect();
    assert_eq!(rounds, [[[0, 3], [1, 2]], [[0, 1], [3, 2]], [[2, 0], [1, 3]]]);
}

/// For each active player with games to play, how many.
fn games_left(problem: &Problem) -> Vec<usize> {
    let active = problem.active();
    let unmet =
        |index: usize| active.iter().filter(|&&other| other != index && !problem.players[index].has_met(other)).count();
    active.iter().map(|&index| unmet(index)).filter(|&games| games > 0).collect()
}

#[test]
fn a_disturbed_round_robin_ends_within_a_round_of_the_soonest_possible() {
    for seed in 0..120 {
        let size = 6 + seed as usize % 10;
        let mut robin = Tournament::new(System::RoundRobin, size, 0, seed);
        robin.no_shows_in_100 = 10;
        for _ in 0..robin.rng.usize(1..size / 2) {
            robin.play_round();
        }
        let (entries, withdrawals) = (robin.rng.u8(..3), robin.rng.u8(..3));
        (0..withdrawals).for_each(|_| robin.withdraw());
        (0..entries).for_each(|_| robin.enter());

        let left = games_left(&robin.problem);
        let (games, boards_a_round) = (left.iter().sum::<usize>() / 2, left.len() / 2);
        let soonest = left.into_iter().fold(games.div_ceil(boards_a_round), usize::max);
        assert!(robin.play_out() <= soonest + 1, "seed {seed}");
        assert_eq!(games_left(&robin.problem), [0; 0], "seed {seed}");
        assert!(entries > 0 || robin.rounds_played() <= most_rounds(size), "seed {seed}");
    }
}
