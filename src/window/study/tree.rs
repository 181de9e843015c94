//! The tree of moves as rows: the main line, with each variation indented below the move that it replaces.

use slint::ModelRc;

use super::margin_text;
use crate::app::Studying;
use crate::game::Position;
use crate::study::{NodeId, Tree};
use crate::window::models::{model, number, shared};
use crate::window::ui::{TreeMove, TreeRow};

#[derive(Default)]
pub struct Rows(Vec<Row>);

#[derive(Default)]
struct Row {
    depth: usize,
    starts_variation: bool,
    /// How many moves it has room for.
    width: usize,
    moves: Vec<TreeMove>,
    comment: String,
}

/// Where a line begins.
#[derive(Clone)]
struct Fork {
    position: Position,
    moves_made: usize,
}

impl Rows {
    pub fn of(studying: &Studying) -> Rows {
        let (tree, mut rows) = (&studying.study.tree, Rows::default());
        rows.add_comment(tree, Tree::ROOT, 0);
        if let Some(&first) = tree.children(Tree::ROOT).first() {
            rows.add_line(studying, first, Fork { position: studying.game.start(), moves_made: 0 }, 0);
        }
        rows
    }

    pub fn row_of(&self, node: NodeId) -> usize {
        self.0.iter().position(|row| row.moves.iter().any(|mv| mv.node == node.0 as i32)).unwrap_or(0)
    }

    pub fn model(&self) -> ModelRc<TreeRow> {
        model(self.0.iter().map(|row| TreeRow {
            depth: row.depth as i32,
            starts_variation: row.starts_variation,
            columns: row.width as i32,
            moves: model(row.moves.iter().cloned()),
            comment: shared(&row.comment),
        }))
    }

    fn add_line(&mut self, studying: &Studying, first: NodeId, mut fork: Fork, depth: usize) {
        let tree = &studying.study.tree;
        // The game as played needs room for its values, also once another line has been made the main one.
        let width = if depth == 0 || tree.step_of(first).is_some() { 2 } else { 3 };
        let mut is_row_open = false;
        for node in tree.line_from(first) {
            if !is_row_open {
                self.0.push(Row { depth, starts_variation: depth > 0 && node == first, width, ..Row::default() });
            }
            let (rows, row) = (self.0.len(), self.0.last_mut().expect("a row is open"));
            row.moves.push(tree_move(studying, node, &fork));
            let is_full = row.moves.len() == width;

            self.add_comment(tree, node, depth);
            let siblings = tree.parent(node).map_or(&[][..], |parent| tree.children(parent));
            for &variation in siblings.strip_prefix(&[node]).unwrap_or_default() {
                self.add_line(studying, variation, fork.clone(), depth + 1);
            }
            is_row_open = !is_full && self.0.len() == rows;
            tree.move_to(node)
                .into_iter()
                .for_each(|mv| fork.position.play(mv).expect("a tree holds only legal moves"));
            fork.moves_made += 1;
        }
    }

    fn add_comment(&mut self, tree: &Tree, node: NodeId, depth: usize) {
        self.0.extend(tree.comment(node).map(|comment| Row { depth, comment: comment.to_string(), ..Row::default() }));
    }
}

fn tree_move(studying: &Studying, node: NodeId, before: &Fork) -> TreeMove {
    let tree = &studying.study.tree;
    let step = tree.step_of(node);
    let value = step.and_then(|step| studying.value(step));
    TreeMove {
        node: node.0 as i32,
        number: before.moves_made as i32 + 1,
        name: tree.move_to(node).map(shared).unwrap_or_default(),
        by: number(before.position.turn()),
        value: value.map(|(lead, is_exact)| margin_text(lead, is_exact)).unwrap_or_default().into(),
        is_mistake: step.is_some_and(|step| studying.is_mistake(step - 1)),
    }
}
