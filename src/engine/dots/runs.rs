//! The open lines of a board, joined into runs through the boxes that have two sides drawn.

use crate::game::dots::{Board, Cell, Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The run leaves the board.
    Border,
    /// A box with three or four open sides.
    Junction(Cell),
    /// A box that the next line would close.
    Capturable(Cell),
    /// The run has come back to its start.
    Loop,
}

pub struct Run {
    /// If either end is capturable, the first is.
    pub ends: [End; 2],
    /// In order from the first end.
    pub lines: Vec<Line>,
    /// The boxes between those lines.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Chain,
    Loop,
}

/// Boxes that fall together once one of them is given away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Structure {
    pub shape: Shape,
    /// In order along it.
    pub cells: Vec<Cell>,
}

/// The loops, and the chains of two boxes or more.
pub fn structures(board: &Board) -> Vec<Structure> {
    let structure = |run: Run| {
        let [first, last] = run.ends.map(End::capturable);
        let cells: Vec<Cell> = first.into_iter().chain(run.cells).chain(last).collect();
        let shape = if run.ends[0] == End::Loop { Shape::Loop } else { Shape::Chain };
        (cells.len() >= 2).then_some(Structure { shape, cells })
    };
    runs(board).into_iter().filter_map(structure).collect()
}

/// Each open line is in exactly one run.
pub fn runs(board: &Board) -> Vec<Run> {
    let size = board.size();
    let index = |line: Line| size.line_index(line).expect("the line is on the board");
    let (mut seen, mut runs) = (vec![false; size.line_count()], Vec::new());
    for line in board.open_lines() {
        if !seen[index(line)] {
            let run = Run::through(board, line);
            run.lines.iter().for_each(|&line| seen[index(line)] = true);
            runs.push(run);
        }
    }
    runs
}

impl End {
    pub fn capturable(self) -> Option<Cell> {
        if let End::Capturable(cell) = self { Some(cell) } else { None }
    }
}

impl Run {
    fn through(board: &Board, line: Line) -> Run {
        let mut run = Run { ends: [End::Border; 2], lines: vec![line], cells: Vec::new() };
        for cell in board.size().cells_beside(line) {
            run.reverse();
            run.ends[1] = run.extend(board, cell);
            if run.ends[1] == End::Loop {
                return Run { ends: [End::Loop; 2], ..run };
            }
        }
        if run.ends[1].capturable().is_some() {
            run.reverse();
        }
        run
    }

    /// Follows the run from its last line into `cell`, and on to its end.
    fn extend(&mut self, board: &Board, mut cell: Cell) -> End {
        loop {
            let entrance = self.lines[self.lines.len() - 1];
            let mut exits = cell.sides().into_iter().filter(|&side| side != entrance && board.drawn_by(side).is_none());
            let Some(exit) = exits.next() else { return End::Capturable(cell) };
            if exits.next().is_some() {
                return End::Junction(cell);
            }
            self.cells.push(cell);
            if exit == self.lines[0] {
                return End::Loop;
            }
            self.lines.push(exit);
            match board.size().cells_beside(exit).find(|&next| next != cell) {
                Some(next) => cell = next,
                None => return End::Border,
            }
        }
    }

    fn reverse(&mut self) {
        self.ends.reverse();
        self.lines.reverse();
        self.cells.reverse();
    }
}
