//! The moves of a game, and variations on them.

use std::collections::BTreeMap;

use crate::game::{Game, Illegal, Move, Position};
use crate::text::Chat;

/// Six times the longest game.
const MAX_MOVES: usize = 5_000;

/// Names a position in a tree, by the move that leads to it. It is never used again once that move is pruned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotAdded {
    Illegal(Illegal),
    /// With the most moves that a tree holds.
    Full(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    /// The position before, and the move from there. `None` for the root.
    origin: Option<(NodeId, Move)>,
    /// The first is the main line.
    children: Vec<NodeId>,
    comment: Option<Chat>,
}

/// The game as played has the ids from 0 to its length, so that an id is also its number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    start: Position,
    played: u32,
    nodes: BTreeMap<NodeId, Node>,
    last_id: u32,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn of(game: &Game) -> Tree {
        let root = Node { origin: None, children: Vec::new(), comment: None };
        let played = game.plies().len() as u32;
        let mut tree = Tree { start: game.start(), played, nodes: [(Tree::ROOT, root)].into(), last_id: 0 };
        game.moves().fold(Tree::ROOT, |at, mv| tree.add(at, mv));
        tree
    }

    pub fn contains(&self, node: NodeId) -> bool {
        self.nodes.contains_key(&node)
    }

    /// How many moves of the game as played lead here, if this is a position of it.
    pub fn step_of(&self, node: NodeId) -> Option<usize> {
        (node.0 <= self.played).then_some(node.0 as usize)
    }

    /// The position of the game as played after `step` moves, or its last.
    pub fn at_step(&self, step: usize) -> NodeId {
        NodeId(self.played.min(step.try_into().unwrap_or(u32::MAX)))
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[&node].origin.map(|(parent, _)| parent)
    }

    pub fn move_to(&self, node: NodeId) -> Option<Move> {
        self.nodes[&node].origin.map(|(_, mv)| mv)
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[&node].children
    }

    pub fn comment(&self, node: NodeId) -> Option<&Chat> {
        self.nodes[&node].comment.as_ref()
    }

    /// From `node` back to the root.
    pub fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// From `node` on along the main line.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.children(node).first().copied())
    }

    /// Every move, each after its parent and its elder siblings.
    pub fn all(&self) -> Vec<NodeId> {
        self.below(Tree::ROOT)
    }

    pub fn game(&self, node: NodeId) -> Game {
        let moves: Vec<Move> = self.ancestry(node).filter_map(|node| self.move_to(node)).collect();
        let mut game = Game::from_position(self.start.clone());
        moves.into_iter().rev().for_each(|mv| game.play(mv).expect("a tree holds only legal moves"));
        game
    }

    /// Follows the move if the tree has it, and else starts a variation.
    pub fn play(&mut self, at: NodeId, mv: Move) -> Result<NodeId, NotAdded> {
        if let Some(&known) = self.children(at).iter().find(|&&child| self.move_to(child) == Some(mv)) {
            return Ok(known);
        }
        self.game(at).play(mv).map_err(NotAdded::Illegal)?;
        if self.nodes.len() > MAX_MOVES {
            return Err(NotAdded::Full(MAX_MOVES));
        }
        Ok(self.add(at, mv))
    }

    pub fn set_comment(&mut self, node: NodeId, comment: Option<Chat>) {
        self.node(node).comment = comment;
    }

    pub fn is_main_line(&self, node: NodeId) -> bool {
        self.ancestry(node).all(|node| self.parent(node).is_none_or(|parent| self.children(parent)[0] == node))
    }

    /// Makes the way to `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        let way: Vec<NodeId> = self.ancestry(node).collect();
        for pair in way.windows(2) {
            let siblings = &mut self.node(pair[1]).children;
            let place = siblings.iter().position(|&sibling| sibling == pair[0]).expect("a parent knows its child");
            siblings[..=place].rotate_right(1);
        }
    }

    /// Puts a move behind its siblings.
    pub fn demote(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.node(parent).children.sort_by_key(|&sibling| sibling == node);
        }
    }

    /// Removes the move and all that follows it, and gives the position before. The game as played cannot be pruned.
    pub fn prune(&mut self, node: NodeId) -> Option<NodeId> {
        let parent = self.parent(node).filter(|_| self.step_of(node).is_none())?;
        for gone in self.below(node).into_iter().chain([node]) {
            self.nodes.remove(&gone);
        }
        self.node(parent).children.retain(|&child| child != node);
        Some(parent)
    }

    fn below(&self, top: NodeId) -> Vec<NodeId> {
        let (mut found, mut next) = (self.children(top).to_vec(), 0);
        while let Some(&node) = found.get(next) {
            found.extend(self.children(node));
            next += 1;
        }
        found
    }

    fn add(&mut self, at: NodeId, mv: Move) -> NodeId {
        self.last_id += 1;
        let id = NodeId(self.last_id);
        self.nodes.insert(id, Node { origin: Some((at, mv)), children: Vec::new(), comment: None });
        self.node(at).children.push(id);
        id
    }

    fn node(&mut self, node: NodeId) -> &mut Node {
        self.nodes.get_mut(&node).expect("the node is in the tree")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::play;

    fn main_line(tree: &Tree) -> String {
        tree.game(tree.line_from(Tree::ROOT).last().unwrap()).to_string()
    }

    #[test]
    fn a_variation_is_promoted_and_pruned_and_the_game_as_played_stays() {
        let game = play("othello", "f5 d6 c3");
        let mut tree = Tree::of(&game);
        assert_eq!(tree.play(tree.at_step(1), "d6".parse().unwrap()), Ok(tree.at_step(2)));
        assert!(matches!(tree.play(Tree::ROOT, "a1".parse().unwrap()), Err(NotAdded::Illegal(_))));
        let branch = tree.play(tree.at_step(1), "f6".parse().unwrap()).unwrap();
        let leaf = tree.play(branch, "e6".parse().unwrap()).unwrap();
        tree.promote(leaf);
        assert_eq!((main_line(&tree).as_str(), tree.game(tree.at_step(9))), ("othello 8x8: f5 f6 e6", game.clone()));
        assert_eq!((tree.prune(tree.at_step(2)), tree.prune(branch)), (None, Some(tree.at_step(1))));
        assert_eq!((main_line(&tree), tree.contains(leaf)), (game.to_string(), false));
    }
}
