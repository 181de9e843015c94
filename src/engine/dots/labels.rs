//! Keys for graphs that do not depend on where on the board a shape lies.
//!
//! Junctions are labelled by their surroundings, and no two alike. So the same key means the same shape, and the same
//! shape nearly always has the same key.

use super::graph::{BORDER, FIRST_JUNCTION, LOOP, NODES, Node, Strand};
use crate::engine::transpositions::scramble;

const LABELS: usize = 1 << 10;
const UNLABELLED: u16 = u16::MAX;

#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// Hashes of what lies within one, two and three strands.
    within: [u32; 3],
    label: u16,
}

pub struct Labels {
    nodes: Box<[Surroundings; NODES]>,
}

impl Labels {
    pub fn new() -> Labels {
        Labels { nodes: Box::new([Surroundings::default(); NODES]) }
    }

    fn at(&mut self, node: Node) -> &mut Surroundings {
        &mut self.nodes[usize::from(node) % NODES]
    }

    pub fn key(&mut self, strands: &[Strand]) -> u64 {
        for end in strands.iter().flat_map(|strand| strand.ends) {
            *self.at(end) = Surroundings { within: [0; 3], label: UNLABELLED };
        }
        for reach in 0..3 {
            self.spread(strands, reach);
        }
        (self.at(BORDER).label, self.at(LOOP).label) = (BORDER, LOOP);
        let mut taken = [0_u64; LABELS / 64];
        taken[0] = 1 << BORDER | 1 << LOOP;
        for end in strands.iter().flat_map(|strand| strand.ends) {
            let node = self.at(end);
            if node.label == UNLABELLED {
                let mut label = (node.within[2] >> 16) as usize % LABELS;
                while taken[label / 64] >> (label % 64) & 1 != 0 {
                    label = (label + 1) % LABELS;
                }
                taken[label / 64] |= 1 << (label % 64);
                node.label = label as u16;
            }
        }
        strands.iter().fold(1, |key, &strand| key.wrapping_add(self.name(strand)))
    }

    /// Names a strand of the graph last given to `key`. Strands with one name are the same move.
    pub fn name(&self, strand: Strand) -> u64 {
        let [a, b] = strand.ends.map(|end| u64::from(self.nodes[usize::from(end) % NODES].label));
        scramble(a.min(b) << 40 | a.max(b) << 20 | u64::from(strand.boxes))
    }

    #[inline(always)]
    fn spread(&mut self, strands: &[Strand], reach: usize) {
        for &Strand { ends: [a, b], boxes } in strands {
            for (near, far) in [(a, b), (b, a)] {
                let beyond = if reach == 0 { 1 } else { self.at(far).within[reach - 1] };
                let seen = if far < FIRST_JUNCTION { 0x5bd1 } else { beyond };
                let mixed = (seen ^ u32::from(boxes) << 16).wrapping_mul(0x9e37_79b1);
                let sum = &mut self.at(near).within[reach];
                *sum = sum.wrapping_add(mixed ^ mixed >> 15);
            }
        }
    }
}
