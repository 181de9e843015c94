//! Search to the end of the game. Scores are in discs, and each search asks only whether a target is reached: it
//! returns a lower bound that reaches the target, or an upper bound below it.

use super::discs::{CORNERS, X_SQUARES, squares, weigh};
use super::kernel::Kernel;
use super::last_squares::{self, NO_MOVE};
use super::midgame::Node;
use super::moves::Moves;
use super::near_end;
use super::search::Search;
use super::weights::DISC;
use crate::engine::budget::Halted;
use crate::engine::transpositions::Question;

/// From this many empty squares, threads divide the moves between them.
const SHARED: u32 = 13;

/// How unlikely a line must look before it is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rigour {
    Rough,
    Careful,
    Thorough,
    Exact,
}

impl Rigour {
    fn margin(self) -> Option<i32> {
        match self {
            Rigour::Rough => Some(4 * DISC),
            Rigour::Careful => Some(7 * DISC),
            Rigour::Thorough => Some(12 * DISC),
            Rigour::Exact => None,
        }
    }

    /// The rank in the table of a result with this rigour.
    fn rank(self, empties: u32) -> u8 {
        empties.min(63) as u8 * 4 + self as u8
    }
}

impl<K: Kernel> Search<'_, '_, K> {
    pub fn probe(&mut self, node: &Node, target: i32, rigour: Rigour) -> Result<i32, Halted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let discs = node.discs;
                let (legal, empties) = (self.kernel.moves(discs), discs.empties());
                if empties <= near_end::MOST {
                    return Ok(self.probe_near_end(discs, legal, target));
                }
                self.budget.spend(1)?;
                if let Some(ceiling) = last_squares::ceiling_below(discs, target) {
                    return Ok(ceiling);
                }
                if legal == 0 {
                    return match self.kernel.moves(discs.passed()) {
                        0 => Ok(discs.final_margin()),
                        _ => Ok(-self.probe(&node.passed(), 1 - target, rigour)?),
                    };
                }
                let question = Question { key: discs.key(), target, rank: rigour.rank(empties) };
                let known = self.memory.endgame.get(question.key);
                if let Some(score) = question.answer(known) {
                    return Ok(score);
                }
                if let Some(score) = self.shortcut(node, legal, target, rigour)? {
                    return Ok(score);
                }
                let claims = self.claims.filter(|_| empties >= SHARED);
                let (mut moves, is_shared) = (Moves::new(legal, known, question.key, claims), claims.is_some());
                if is_shared {
                    self.path.enter(question);
                }
                let found = self.probe_moves(node, &mut moves, target, rigour);
                if is_shared && let Some(score) = self.path.leave() {
                    return Ok(score);
                }
                let (score, best) = found?;
                self.memory.endgame.put(question.key, question.entry(score, best));
                Ok(score)
            },
        )
    }

    /// An answer from what the table holds on the next positions, or from a shallow search if `rigour` allows one.
    #[inline(always)]
    fn shortcut(&mut self, node: &Node, legal: u64, target: i32, rigour: Rigour) -> Result<Option<i32>, Halted> {
        let (discs, empties) = (node.discs, node.discs.empties());
        if empties > near_end::MOST + 1 {
            let key_after = |square: u32| discs.after(square, self.kernel.flips(discs, square)).key();
            let mut keys = [0; 16];
            for (key, square) in keys.iter_mut().zip(squares(legal)) {
                *key = key_after(square);
                self.memory.endgame.prefetch(*key);
            }
            for &key in keys.iter().take(legal.count_ones() as usize) {
                let question = Question { key, target: 1 - target, rank: rigour.rank(empties - 1) };
                if let Some(reply) = question.answer(self.memory.endgame.get(key)).filter(|reply| -reply >= target) {
                    return Ok(Some(-reply));
                }
            }
        }
        let Some(margin) = rigour.margin() else { return Ok(None) };
        // Scores are even, so the line between reaching and missing runs along an odd number.
        let line = (target - 1) | 1;
        let reaches = self.foresee(node, (empties - 7) / 2, line * DISC, margin)?;
        Ok(reaches.map(|reaches| if reaches { line + 1 } else { line - 1 }))
    }

    /// The score, and the move that has it.
    #[inline(always)]
    fn probe_moves(
        &mut self,
        node: &Node,
        moves: &mut Moves,
        target: i32,
        rigour: Rigour,
    ) -> Result<(i32, u16), Halted> {
        let mut best = (NO_MOVE, 0);
        while best.0 < target {
            if moves.is_shared() {
                self.path.check(&self.memory.endgame)?;
            }
            self.order(node, moves, target)?;
            let Some(square) = moves.pop() else { break };
            let score = -self.probe(&node.after(self.kernel, square), 1 - target, rigour)?;
            if score > best.0 {
                best = (score, square as u16);
            }
        }
        Ok(best)
    }

    /// Good moves first, and above all those that leave few replies, because they are the quickest to prove.
    #[inline(always)]
    fn order(&mut self, node: &Node, moves: &mut Moves, target: i32) -> Result<(), Halted> {
        let unordered = moves.unordered();
        if unordered == 0 {
            return Ok(());
        }
        // Where all moves are likely to fail, their order matters little.
        let is_hopeless = self.evaluate(node) < (target - 10) * DISC;
        let depth = node.discs.empties().saturating_sub(if is_hopeless { 19 } else { 14 }) / 3;
        for square in squares(unordered) {
            let child = node.after(self.kernel, square);
            self.memory.endgame.prefetch(child.discs.key());
            let score = -self.estimate(&child, depth, (-target - 16) * DISC, (12 - target) * DISC)?;
            // Once a move is sure to reach the target, being better still is worth less.
            let excess = (score - (target + 8) * DISC).max(0);
            let replies = self.kernel.moves(child.discs);
            let burden = weigh(replies, [(!0, 18), (CORNERS, 9)]) + weigh(child.discs.frontier(), [(!0, 2)]);
            let placing = weigh(1 << square, [(CORNERS, 16), (X_SQUARES, -8)]);
            moves.push(square, score - excess * 5 / 8 + placing - burden);
        }
        Ok(())
    }
}
