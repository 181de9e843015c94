//! The specimen's rules, on a grid of half boxes: dots are even-even cells and boxes odd-odd.

use super::Fault;

pub type Cell = (i64, i64);

const LAST: i64 = 16;
const LINES: usize = 144;

pub fn name((x, y): Cell) -> String {
    let dot = |x: i64, y: i64| format!("{}{}", char::from(b'a' + (x / 2) as u8), y / 2 + 1);
    dot(x, y) + &dot(x + x % 2, y + y % 2)
}

pub fn named(text: &str) -> Option<Cell> {
    let text = text.to_lowercase().replace([' ', '-'], "");
    let turned = format!("{}{}", text.get(2..)?, text.get(..2)?);
    let mut lines = (0..=LAST).flat_map(|x| (0..=LAST).map(move |y| (x, y))).filter(|(x, y)| (x + y) % 2 == 1);
    lines.find(|&line| [&text, &turned].contains(&&name(line)))
}

fn neighbours((x, y): Cell) -> [Cell; 4] {
    [(x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y)]
}

pub fn line_at(x: i64, y: i64, fault: Fault) -> Option<Cell> {
    let (x, y) = if fault == Fault::StartsAtFifty { (x - 50, y - 50) } else { (x, y) };
    let [column, row] = [x, y].map(|value| value.div_euclid(50).clamp(0, 7));
    let (left, top) = (x - 50 * column, y - 50 * row);
    let sides = neighbours((2 * column + 1, 2 * row + 1)).into_iter().zip([top, left, 50 - top, 50 - left]);
    let considered = if fault == Fault::ReadsOnlyTopAndLeft { 2 } else { 4 };
    let (line, distance) = sides.take(considered).min_by_key(|&(_, distance)| distance)?;
    match fault {
        Fault::LosesFarBorders if line.0 == LAST || line.1 == LAST => None,
        Fault::IgnoresClicksOffBoard if distance < 0 => None,
        _ => Some(line),
    }
}

pub fn point_on((x, y): Cell, fault: Fault) -> (i64, i64) {
    let pixel = |half: i64| match (half, fault) {
        (_, Fault::SendsPointOnLine) => 25 * half,
        (LAST, _) => 390,
        _ => 25 * half + if half % 2 == 0 { 10 } else { 0 },
    };
    match fault {
        Fault::SendsSwappedAxes => (pixel(y), pixel(x)),
        Fault::StartsAtFifty => (pixel(x) + 50, pixel(y) + 50),
        _ => (pixel(x), pixel(y)),
    }
}

pub struct Game {
    pub moves: Vec<Cell>,
    pub score: [usize; 2],
    /// 0 or 1.
    pub turn: usize,
    spare_move: bool,
    fault: Fault,
}

impl Game {
    pub fn new(fault: Fault) -> Self {
        let turn = usize::from(fault == Fault::ClientMovesFirst);
        Self { moves: Vec::new(), score: [0, 0], turn, spare_move: false, fault }
    }

    pub fn is_over(&self) -> bool {
        self.moves.len() == LINES
    }

    pub fn play(&mut self, player: usize, line: Cell) -> bool {
        if player != self.turn {
            return false;
        }
        if self.moves.contains(&line) {
            self.turn ^= usize::from(self.fault == Fault::DrawnLinePassesTurn);
            return false;
        }
        self.moves.push(line);
        let boxes = neighbours(line).into_iter().filter(|(x, y)| x % 2 == 1 && y % 2 == 1);
        let open_sides = |cell| neighbours(cell).into_iter().filter(|side| !self.moves.contains(side)).collect();
        let open: Vec<Vec<Cell>> = boxes.map(open_sides).collect();
        let closed = open.iter().filter(|sides| sides.is_empty()).count();

        self.score[player ^ usize::from(self.fault == Fault::BoxGoesToOpponent)] += match self.fault {
            Fault::CountsOneOfTwoBoxes => closed.min(1),
            Fault::LastBoxUncounted if self.is_over() => 0,
            _ => closed,
        };
        if (closed == 0 && !self.spare_move) || self.fault == Fault::NoExtraMove {
            self.turn ^= 1;
        }
        self.spare_move = closed == 2 && self.fault == Fault::TwoExtraMoves;
        if self.fault == Fault::ChainFillsItself
            && closed > 0
            && let Some(sides) = open.iter().find(|sides| sides.len() == 1)
        {
            self.play(player, sides[0]);
        }
        true
    }

    pub fn winner(&self) -> Option<usize> {
        let [first, second] = self.score;
        match self.fault {
            Fault::TieIsAWin if first == second => Some(2),
            _ if first == second => None,
            Fault::FewerBoxesWin => Some(if first < second { 1 } else { 2 }),
            _ => Some(if first > second { 1 } else { 2 }),
        }
    }
}
