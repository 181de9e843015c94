//! Whether the marks in closed boxes show their owners. The kit reads no letters: it compares marks with each other.

use crate::classic::board::{Board, Role};
use crate::grade::vision::{Cell, EmptyBoard, Image, Mark};

/// Each player's usual mark on one screen.
pub type Marks = [Mark; 2];

pub enum Owners {
    Shown(Marks),
    Alike(Cell),
    /// This box has the mark of the player who did not close it.
    Wrong(Cell, Role),
    /// A player has no marked box.
    Unseen,
}

pub fn owners(empty: &EmptyBoard, now: &Image, board: &Board) -> Owners {
    let marked = empty.grid.cells().filter(|&cell| empty.is_marked(now, cell));
    let closed: Vec<_> =
        marked.filter_map(|cell| Some((cell, board.owner(cell.0, cell.1)?, empty.mark(now, cell)))).collect();
    let usual = |role: Role| {
        let own: Vec<_> = closed.iter().filter(|(_, owner, _)| *owner == role).map(|(_, _, mark)| mark).collect();
        Mark::usual(&own).cloned()
    };
    let [Some(server), Some(client)] = Role::BOTH.map(usual) else {
        return Owners::Unseen;
    };
    if server.looks_like(&client) {
        return Owners::Alike(closed[0].0);
    }
    let marks = [server, client];
    let is_the_others = |(_, owner, mark): &&(Cell, Role, Mark)| {
        4 * mark.distance(&marks[owner.other().index()]) < mark.distance(&marks[owner.index()])
    };
    match closed.iter().find(is_the_others) {
        Some(&(cell, owner, _)) => Owners::Wrong(cell, owner),
        None => Owners::Shown(marks),
    }
}

/// With only the server's name changed, a mark that follows a name must change in the server's boxes.
pub fn are_swapped(before: &Marks, server_renamed: &Marks) -> bool {
    before[0].looks_like(&server_renamed[0]) && !before[1].looks_like(&server_renamed[1])
}
