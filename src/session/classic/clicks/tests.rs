use fastrand::Rng;

use super::*;
use crate::game::Position;
use crate::game::dots::Direction;
use crate::wire::classic::Message;

const SIZE: Size = Size::CLASSIC;
const US: Player = Player::One;
const PEER: Player = Player::Two;

fn moves(clicks: &Clicks) -> String {
    clicks.game().moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

fn shown(doubt: Option<Doubt>) -> Option<[String; 2]> {
    doubt.map(|doubt| doubt.readings.map(|Reading { origin, line }| format!("{line} from {origin}")))
}

fn at(origin: u16) -> Geometry {
    Geometry { origin, ..Geometry::USUAL }
}

#[test]
fn the_captured_games_replay_to_their_recorded_scores_with_no_needless_doubt() {
    let captures = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/captures")).unwrap();
    let mut replayed = 0;
    for path in captures.map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let java = if text.contains("program as the server") { Player::One } else { Player::Two };
        let geometry = at(if text.contains("origin 50") { 50 } else { 0 });
        // The other side was a script. Its pixel for a far border is not ours, and is ambiguous from offset 8 on.
        let (mut as_captured, mut as_we_click) = (Clicks::new(SIZE, None, java), Clicks::new(SIZE, None, java));
        let mut far_clicks = 0;
        for (sender, line) in text.lines().filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once("> ")) {
            let Ok(Message::Click(pixel)) = Message::parse(line) else { continue };
            let player = if sender == "S" { Player::One } else { Player::Two };
            let ours = geometry.pixel_for(SIZE, geometry.line_at(SIZE, pixel));
            as_captured.click(player, pixel);
            as_we_click.click(player, if player == java { pixel } else { ours });
            far_clicks += u32::from(player == java && pixel.x.max(pixel.y) > 412);
            // One far click may be a stray, so a doubt about the whole box is right until the second.
            if let Some(Doubt { readings: [used, rival] }) = as_we_click.doubt() {
                assert_eq!((used.origin, rival.origin, far_clicks), (50, 0, 1), "{path:?} at {line}");
            }
        }
        assert_eq!(as_captured.game(), as_we_click.game());
        let [one, two] = as_captured.game().position().score();
        assert!(text.contains(&format!("server first: {one}-{two}.")), "{path:?} gave {one}-{two}");
        replayed += 1;
    }
    assert_eq!(replayed, 6);
}

#[test]
fn a_far_click_moves_the_board_and_a_near_one_moves_it_back_for_good() {
    let mut clicks = Clicks::new(SIZE, None, PEER);
    clicks.click(US, Pixel { x: 125, y: 110 });
    clicks.click(PEER, Pixel { x: 440, y: 175 });
    assert_eq!(moves(&clicks), "b2c2 i3i4");
    clicks.click(PEER, Pixel { x: 49, y: 75 });
    assert_eq!(moves(&clicks), "c3d3 i4i5");
    clicks.click(PEER, Pixel { x: 450, y: 175 });
    assert_eq!(clicks.geometry().origin, 0);
}

#[test]
fn a_second_far_click_ends_the_doubt() {
    let mut clicks = Clicks::new(SIZE, None, PEER);
    clicks.click(US, Pixel { x: 390, y: 175 });
    clicks.click(PEER, Pixel { x: 448, y: 175 });
    assert_eq!(shown(clicks.doubt()).unwrap(), ["i3i4 from 50", "i4i5 from 0"]);
    clicks.click(PEER, Pixel { x: 448, y: 175 });
    assert_eq!(clicks.doubt(), None);
}

#[test]
fn readings_that_disagree_on_the_turn_raise_a_doubt_until_one_is_chosen() {
    for (origin, game) in [(0, "b1c1 b2c2"), (50, "a1b1")] {
        let mut clicks = Clicks::new(SIZE, None, PEER);
        clicks.click(US, Pixel { x: 75, y: 10 });
        assert_eq!(clicks.doubt(), None);
        clicks.click(PEER, Pixel { x: 75, y: 55 });
        assert_eq!(shown(clicks.doubt()).unwrap(), ["b2c2 from 0", "a1b1 from 50"]);
        assert!(clicks.fix_origin(origin));
        assert_eq!((clicks.doubt(), moves(&clicks).as_str()), (None, game));
    }
}

#[test]
fn an_origin_that_nobody_asked_about_ends_the_guessing() {
    let mut clicks = Clicks::new(SIZE, None, PEER);
    clicks.click(US, Pixel { x: 125, y: 110 });
    assert!(clicks.fix_origin(100));
    clicks.click(PEER, Pixel { x: 10, y: 125 });
    assert_eq!((clicks.geometry().origin, moves(&clicks).as_str()), (100, "a1b1 a1a2"));
}

/// The first dot is at 5, and `C 137 265` means c6d6. From 0 it is d6d7, which is drawn.
#[test]
fn a_click_that_is_idle_from_0_and_a_move_from_5_is_never_dropped_in_silence() {
    let (meant, drawn) = (Line::across(2, 5), Line::down(3, 5));
    let harmless = SIZE.lines().filter(|line| line.direction == Direction::Across && line.row < 8 && *line != meant);
    let harmless: Vec<Line> = harmless.collect();
    // Even from a hand that has so far aimed exactly as if its board began at 0.
    for (earlier, apparent_origin) in (0..30).flat_map(|earlier| [(earlier, 5), (earlier, 0)]) {
        let mut clicks = Clicks::new(SIZE, None, PEER);
        for pair in harmless.chunks(2).take(earlier) {
            clicks.click(US, clicks.geometry().pixel_for(SIZE, pair[0]));
            clicks.click(PEER, at(apparent_origin).pixel_for(SIZE, pair[1]));
        }
        clicks.click(US, clicks.geometry().pixel_for(SIZE, drawn));
        clicks.click(PEER, Pixel { x: 137, y: 265 });
        if !moves(&clicks).ends_with("c6d6") {
            let [used, rival] = clicks.doubt().expect("a word").readings;
            assert_eq!((used.line, rival.line), (drawn, meant));
            assert!(clicks.fix_origin(rival.origin));
        }
        assert!(moves(&clicks).ends_with("d6d7 c6d6"), "after {earlier}: {}", moves(&clicks));
    }
}

#[derive(Clone, Copy, Debug)]
enum Hand {
    /// The scatter across the line and along it.
    Person(f64, f64),
    Script,
    Anywhere,
}

const HANDS: [Hand; 4] = [Hand::Person(3.0, 6.0), Hand::Person(6.0, 10.0), Hand::Script, Hand::Anywhere];

/// A classic program and its player, who also answers our doubts from what their screen shows.
struct Peer {
    geometry: Geometry,
    hand: Hand,
    bias: [f64; 2],
    sends_every_click: bool,
    game: Game,
}

#[derive(Debug, Default)]
struct Tally {
    games: u32,
    /// Games that ended with the same board on both sides.
    right: u32,
    with_doubt: u32,
    doubts: u32,
    /// Games in which each side waited for the other, with no doubt shown.
    silent_stalls: u32,
}

fn normal(rng: &mut Rng) -> f64 {
    (0..12).map(|_| rng.f64()).sum::<f64>() - 6.0
}

/// Closes a box if it can, and else gives none away if it can.
fn choose(game: &Game, rng: &mut Rng) -> Line {
    let Position::Dots(board) = game.position() else { unreachable!() };
    let rank = |&line: &Line| {
        let most_sides = SIZE.cells_beside(line).map(|cell| board.sides_drawn(cell)).max().unwrap();
        ([1, 1, 2, 0][most_sides], rng.u32(..))
    };
    board.open_lines().min_by_key(rank).unwrap()
}

impl Peer {
    fn aim_at(&self, line: Line, rng: &mut Rng) -> Pixel {
        let (across, along) = match self.hand {
            Hand::Script => return self.geometry.pixel_for(SIZE, line),
            Hand::Person(across, along) => (across * normal(rng), along * normal(rng)),
            Hand::Anywhere => {
                let (a, b) = (25.0 * (rng.f64() - 0.5), 25.0 * (rng.f64() - 0.5));
                (a + b, a - b)
            }
        };
        let (x, y) = if line.direction == Direction::Across { (25.0 + along, across) } else { (across, 25.0 + along) };
        let origin = i64::from(self.geometry.origin);
        let first = if origin == 50 { 50 } else { 0 };
        let place =
            |dot: u8, offset: f64| (origin + 50 * i64::from(dot) + offset.round() as i64).clamp(first, origin + 412);
        Pixel { x: place(line.column, x + self.bias[0]), y: place(line.row, y + self.bias[1]) }
    }

    fn read(&mut self, player: Player, pixel: Pixel) -> bool {
        self.game.play_as(player, Move::Line(self.geometry.line_at(SIZE, pixel))).is_ok()
    }

    fn click(&mut self, line: Line, clicks: &mut Clicks, rng: &mut Rng) {
        let pixel = self.aim_at(line, rng);
        if self.read(PEER, pixel) || self.sends_every_click {
            clicks.click(PEER, pixel);
        }
    }

    fn play(mut self, rng: &mut Rng, tally: &mut Tally) {
        let (mut clicks, doubts_before) = (Clicks::new(SIZE, None, PEER), tally.doubts);
        for _ in 0..1000 {
            let turns = (clicks.game().position().turn(), self.game.position().turn());
            if let Some((pixel, doubt)) = clicks.deciding_click() {
                let truth = doubt.readings.into_iter().find(|it| it.line == self.geometry.line_at(SIZE, pixel));
                clicks.fix_origin(truth.map_or(self.geometry.origin, |reading| reading.origin));
                tally.doubts += 1;
            } else if self.sends_every_click && rng.u8(..8) == 0 {
                self.click(SIZE.lines().nth(rng.usize(..SIZE.line_count())).unwrap(), &mut clicks, rng);
            } else if turns.1 == Some(PEER) {
                self.click(choose(&self.game, rng), &mut clicks, rng);
            } else if turns.0 == Some(US) {
                let pixel = clicks.geometry().pixel_for(SIZE, choose(clicks.game(), rng));
                clicks.click(US, pixel);
                self.read(US, pixel);
            } else {
                tally.silent_stalls += u32::from(turns != (None, None));
                break;
            }
        }
        tally.games += 1;
        tally.right += u32::from(clicks.game().position() == self.game.position());
        tally.with_doubt += u32::from(tally.doubts > doubts_before);
    }
}

fn simulate(origin: u16, hand: Hand, sends_every_click: bool, games: u32, tally: &mut Tally) {
    let mut rng = Rng::with_seed(origin.into());
    for _ in 0..games {
        let bias = [1.5 * normal(&mut rng), 1.5 * normal(&mut rng)];
        let game = Game::new(Variant::CLASSIC);
        Peer { geometry: at(origin), hand, bias, sends_every_click, game }.play(&mut rng, tally);
    }
}

#[test]
fn whole_games_end_on_the_same_board_at_every_origin() {
    let mut tally = Tally::default();
    for origin in (0..=MAX_OFFSET).chain([SHIFTED_ORIGIN]) {
        simulate(origin, HANDS[1], origin % 2 == 1, 1, &mut tally);
    }
    assert_eq!((tally.right, tally.silent_stalls), (tally.games, 0));
}

#[test]
fn a_script_at_0_is_never_doubted() {
    let mut tally = Tally::default();
    simulate(0, Hand::Script, false, 5, &mut tally);
    assert_eq!((tally.right, tally.doubts), (5, 0));
}

/// `cargo test --release --no-default-features --lib clicks -- --ignored --nocapture`
#[test]
#[ignore = "a measurement"]
fn figures() {
    let games = std::env::var("GAMES").map_or(200, |games| games.parse().unwrap());
    let mut stalls = 0;
    for (hand, sends_every_click) in HANDS.into_iter().flat_map(|hand| [(hand, false), (hand, true)]) {
        for origins in [0..=0, 1..=MAX_OFFSET, SHIFTED_ORIGIN..=SHIFTED_ORIGIN] {
            let (mut tally, each) = (Tally::default(), games / origins.len() as u32);
            origins.clone().for_each(|origin| simulate(origin, hand, sends_every_click, each, &mut tally));
            println!("{hand:?}, every click {sends_every_click}, origins {origins:?}: {tally:?}");
            stalls += tally.silent_stalls;
        }
    }
    assert!(stalls <= games / 10, "{stalls} silent stalls");
}
