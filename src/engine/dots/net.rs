//! A position as Nimstring sees it: junctions joined by short strands.
//!
//! Nobody cuts a long strand there, so all that matters of one is the stub that it leaves at a junction. A junction
//! with two stubs can never become part of a short strand, which makes it the same as the border.

use super::graph::{FIRST_JUNCTION, Graph, LONG, NODES, Node};
use crate::engine::transpositions::scramble;

/// One end of a strand: where it leads, and in the lowest two bits its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link(u8);

const GROUND: u8 = 2;
const FIRST: u8 = 3;
const PLACES: usize = 64;

impl Link {
    const NONE: Link = Link::new(0, 0);
    const STUB: Link = Link::new(1, 0);

    const fn new(far: u8, boxes: u8) -> Link {
        Link(far << 2 | boxes)
    }

    fn far(self) -> u8 {
        self.0 >> 2
    }

    fn boxes(self) -> u8 {
        self.0 & 3
    }

    fn is_short(self) -> bool {
        self.far() >= GROUND
    }
}

#[derive(Clone)]
pub struct Net {
    links: [[Link; 4]; PLACES],
    /// The set of places that hold one.
    junctions: u64,
    /// Short strands that touch no junction. Each has the nimber 1.
    pub free: u8,
}

/// Junctions of a net that hang together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Part {
    junctions: u64,
    pub key: u64,
    /// Its short strands.
    pub moves: u8,
}

/// A junction and one of its links.
#[derive(Clone, Copy)]
pub struct Cut(u8, Link);

/// A random number for each link, by the junction's place on the board, so that keys hold from one net to the next.
pub struct Names([u64; 4 * PLACES]);

impl Net {
    pub fn parts<'a>(&'a self, names: &'a Names) -> impl Iterator<Item = Part> + 'a {
        let mut left = self.junctions;
        std::iter::from_fn(move || {
            let part = (left != 0).then(|| self.part_around(left & left.wrapping_neg(), names))?;
            left ^= part.junctions;
            Some(part)
        })
    }

    #[inline(always)]
    fn part_around(&self, start: u64, names: &Names) -> Part {
        let (mut reached, mut seen, mut key, mut ends) = (start, (1 << FIRST) - 1_u64, 0_u64, 0);
        while reached & !seen != 0 {
            let junction = (reached & !seen).trailing_zeros() as usize % PLACES;
            seen |= 1 << junction;
            let mut around = names.0[junction * 4].rotate_left(32);
            for link in self.links[junction] {
                reached |= 1 << link.far();
                around = around.wrapping_add(names.0[usize::from(link.0)]);
                ends += ENDS[usize::from(link.0)];
            }
            key = key.wrapping_add(scramble(around));
        }
        Part { junctions: seen >> FIRST << FIRST, key, moves: (ends / 2) as u8 }
    }

    /// The moves in `part`, but only one of those that are alike.
    pub fn cuts(&self, part: Part) -> impl Iterator<Item = Cut> {
        let junctions = (FIRST..PLACES as u8).filter(move |junction| part.junctions >> junction & 1 == 1);
        junctions.flat_map(|junction| {
            let links = &self.links[usize::from(junction)];
            let is_new = move |&slot: &usize| !links[..slot].contains(&links[slot]);
            let is_own = move |&slot: &usize| (GROUND..junction).contains(&links[slot].far());
            (0..4).filter(is_own).filter(is_new).map(move |slot| Cut(junction, links[slot]))
        })
    }

    /// What is left of `part` alone.
    #[inline(always)]
    pub fn after(&self, part: Part, Cut(junction, link): Cut) -> Net {
        let mut net = Net { links: self.links, junctions: part.junctions, free: 0 };
        net.relink(link, junction, Link::NONE);
        net.relink(Link::new(junction, link.boxes()), link.far(), Link::NONE);
        net.simplify(junction);
        net.simplify(link.far());
        net
    }

    /// At the junction that `link` leads to, replaces the way back to `from`.
    #[inline(always)]
    fn relink(&mut self, link: Link, from: u8, new: Link) {
        const ONES: u32 = 0x0101_0101;
        let (links, back) = (&mut self.links[usize::from(link.far())], Link::new(from, link.boxes()));
        let word = u32::from_le_bytes(links.map(|link| link.0));
        let differences = word ^ (u32::from(back.0) * ONES);
        // The top bit of the first byte that is zero.
        let matches = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        let first = (matches & matches.wrapping_neg()) >> 7;
        *links = (word ^ (first * u32::from(back.0 ^ new.0))).to_le_bytes().map(Link);
    }

    /// Removes a junction that has only two links left, or has two stubs.
    fn simplify(&mut self, junction: u8) {
        if self.junctions >> junction & 1 == 0 {
            return;
        }
        let links = &mut self.links[usize::from(junction) % PLACES];
        let (mut short, mut count, mut stubs) = ([Link::NONE; 4], 0, 0);
        for &link in &*links {
            short[count % 4] = link;
            count += usize::from(link.is_short());
            stubs += usize::from(link == Link::STUB);
        }
        if stubs < 2 && count + stubs > 2 {
            // Beside a stub, a strand to the ground can only become long, whatever boxes it has.
            if stubs == 1 {
                *links = links.map(|link| if link.far() == GROUND { Link::new(GROUND, 0) } else { link });
            }
            return;
        }
        self.junctions ^= 1 << junction;
        let (short, [first, second, ..]) = (&short[..count], short);
        let joined = first.boxes() + 1 + second.boxes();
        if stubs >= 2 {
            for &link in short {
                self.relink(link, junction, Link::new(GROUND, link.boxes()));
                self.free += u8::from(link.far() == GROUND);
            }
        } else if stubs == 1 || u16::from(joined) >= LONG {
            short.iter().for_each(|&link| self.relink(link, junction, Link::STUB));
        } else {
            self.relink(first, junction, Link::new(second.far(), joined));
            self.relink(second, junction, Link::new(first.far(), joined));
            self.free += u8::from(first.far() == GROUND && second.far() == GROUND);
        }
        short.iter().for_each(|link| self.simplify(link.far()));
    }
}

/// How many of a short strand's two ends each link stands for.
static ENDS: [u16; 4 * PLACES] = {
    let mut ends = [1; 4 * PLACES];
    let mut link = 0;
    while link < 4 * FIRST as usize {
        ends[link] = if link / 4 == GROUND as usize { 2 } else { 0 };
        link += 1;
    }
    ends
};

/// A graph as nets of one part each.
pub struct Nets {
    pub parts: Vec<(Net, Names)>,
    /// Short strands that touch no junction.
    pub free: usize,
}

impl Nets {
    /// `None` if a part has too many junctions for a net, and so far too many to solve.
    pub fn of(graph: &Graph) -> Option<Nets> {
        let mut stubs = [0_u8; NODES];
        for junction in graph.strands.iter().filter(|strand| strand.is_long()).flat_map(|strand| strand.junctions()) {
            stubs[usize::from(junction)] += 1;
        }
        let is_junction = |node: Node| node >= FIRST_JUNCTION && stubs[usize::from(node)] < 2;
        let short = || graph.strands.iter().filter(|strand| !strand.is_long());
        let free = short().filter(|strand| !strand.ends.into_iter().any(is_junction)).count();

        let (mut exits, mut counts) = ([[(0, 0); 4]; NODES], [0_u8; NODES]);
        for strand in short() {
            let [a, b] = strand.ends;
            for (near, far) in [(a, b), (b, a)].into_iter().filter(|&(near, _)| is_junction(near)) {
                let count = &mut counts[usize::from(near)];
                exits[usize::from(near)][usize::from(*count)] = (far, strand.boxes as u8);
                *count += 1;
            }
        }

        let (mut parts, mut places) = (Vec::new(), [GROUND; NODES]);
        for start in short().flat_map(|strand| strand.ends).filter(|&node| is_junction(node)) {
            if places[usize::from(start)] != GROUND {
                continue;
            }
            let (mut net, mut names) = (Net { links: [[Link::NONE; 4]; PLACES], junctions: 0, free: 0 }, Names::new());
            let (mut members, mut done) = (vec![usize::from(start)], 0);
            places[usize::from(start)] = FIRST;
            while let Some(&node) = members.get(done) {
                let place = usize::from(places[node]);
                for (slot, &(far, boxes)) in exits[node][..usize::from(counts[node])].iter().enumerate() {
                    if is_junction(far) && places[usize::from(far)] == GROUND {
                        places[usize::from(far)] = Some(FIRST + members.len() as u8).filter(|&it| it < PLACES as u8)?;
                        members.push(usize::from(far));
                    }
                    net.links[place][slot] = Link::new(places[usize::from(far)], boxes);
                }
                if stubs[node] == 1 {
                    net.links[place][3] = Link::STUB;
                }
                net.junctions |= 1 << place;
                net.simplify(place as u8);
                names.christen(place, PLACES + node);
                done += 1;
            }
            parts.push((net, names));
        }
        Some(Nets { parts, free })
    }
}

impl Names {
    fn new() -> Names {
        let mut names = Names([0; 4 * PLACES]);
        (1..usize::from(FIRST)).for_each(|place| names.christen(place, place));
        names
    }

    fn christen(&mut self, place: usize, identity: usize) {
        for boxes in 0..4 {
            self.0[place * 4 + boxes] = scramble((identity * 4 + boxes) as u64);
        }
    }
}
