//! A position with nothing to capture, as junctions joined by strands. A move cuts a strand.

/// A junction's number, or one of the two below.
pub type Node = u16;
pub const BORDER: Node = 0;
/// Both ends of a loop that touches no junction.
pub const LOOP: Node = 1;
pub const FIRST_JUNCTION: Node = 2;
/// More than the nodes of the largest board.
pub const NODES: usize = 512;

/// From this length, whoever is given a chain may hand back its last two boxes and so keep control.
pub const LONG: u16 = 3;

/// A row of boxes with two sides drawn. With no boxes, it is a line that gives nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strand {
    pub ends: [Node; 2],
    pub boxes: u16,
}

/// What a move does with boxes, and who must move next in what is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    /// The opponent takes these boxes, perhaps none, and moves.
    Give(i32),
    /// The mover gains these boxes and moves again.
    Take(i32),
    /// The opponent either takes all `boxes` and moves, or hands back the last `declined` and makes the mover move.
    Offer { boxes: i32, declined: i32 },
}

impl Deal {
    /// The mover's margin, if whoever moves next makes `rest` of what is left.
    pub fn margin(self, rest: i32) -> i32 {
        match self {
            Deal::Give(boxes) => -boxes - rest,
            Deal::Take(boxes) => boxes + rest,
            Deal::Offer { boxes, declined } => declined - boxes - (rest + declined).abs(),
        }
    }
}

impl Strand {
    pub fn is_long(self) -> bool {
        self.boxes >= LONG
    }

    pub fn junctions(self) -> impl Iterator<Item = Node> {
        self.ends.into_iter().filter(|&end| end >= FIRST_JUNCTION)
    }

    /// The end that is not `node`, or `node` again if both are.
    fn beyond(self, node: Node) -> Node {
        self.ends[0] ^ self.ends[1] ^ node
    }

    /// A rough order for cutting strands: safe lines, short chains, then what gains least for a player in control.
    pub fn price(self) -> u16 {
        match self.ends {
            _ if !self.is_long() => self.boxes,
            [LOOP, _] => self.boxes,
            _ => self.boxes + 4,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    pub strands: Vec<Strand>,
    /// In strands and junctions together.
    pub boxes: i32,
}

impl Graph {
    /// What one pass over the graph counts for in a budget.
    pub fn work(&self) -> u64 {
        1 + self.strands.len() as u64 / 4
    }

    pub fn after(&self, index: usize) -> (Deal, Graph) {
        let mut rest = self.clone();
        (rest.cut(index), rest)
    }

    /// Plays in a strand, and removes the boxes that fall. A chain of two is cut in the middle, so that it cannot be
    /// declined.
    pub fn cut(&mut self, index: usize) -> Deal {
        let strand = self.strands.swap_remove(index);
        let (mut boxes, mut ends) = (i32::from(strand.boxes), strand.ends);
        if ends[0] == ends[1]
            && let Some([stem]) = self.strands_at(ends[0])
        {
            // A loop on a stem takes its junction and the stem with it.
            let stem = self.strands.swap_remove(stem);
            boxes += 1 + i32::from(stem.boxes);
            ends = [stem.beyond(ends[0]), BORDER];
        }
        self.boxes -= boxes;
        ends.into_iter().for_each(|end| self.splice(end));
        match ends {
            [LOOP, _] => Deal::Offer { boxes, declined: 4 },
            _ if strand.is_long() => Deal::Offer { boxes, declined: 2 },
            _ => Deal::Give(boxes),
        }
    }

    /// Turns a junction with only two strands left into one more box of a single strand.
    fn splice(&mut self, node: Node) {
        let Some([first, second]) = self.strands_at(node) else { return };
        self.strands[first] = if first == second {
            Strand { ends: [LOOP; 2], boxes: self.strands[first].boxes + 1 }
        } else {
            let (kept, joined) = (self.strands[first], self.strands.swap_remove(second));
            Strand { ends: [kept.beyond(node), joined.beyond(node)], boxes: kept.boxes + 1 + joined.boxes }
        };
    }

    /// The strands that end at `node`, in rising order, if it is a junction with exactly `COUNT` ends.
    fn strands_at<const COUNT: usize>(&self, node: Node) -> Option<[usize; COUNT]> {
        if node < FIRST_JUNCTION {
            return None;
        }
        let (mut found, mut count) = ([0; 8], 0);
        for (index, strand) in self.strands.iter().enumerate() {
            for end in strand.ends {
                found[count % 8] = index;
                count += usize::from(end == node);
            }
        }
        found[..count].try_into().ok()
    }

    /// The strands worth cutting. Among free short chains, free long chains and loops, the shortest is never worse.
    pub fn sensible_cuts(&self) -> impl Iterator<Item = usize> {
        let kind = |strand: &Strand| match strand.ends {
            [BORDER, BORDER] => Some(usize::from(strand.is_long())),
            [LOOP, _] => Some(2),
            _ => None,
        };
        let mut shortest = [(u16::MAX, 0); 3];
        for (index, strand) in self.strands.iter().enumerate() {
            if let Some(kind) = kind(strand) {
                shortest[kind] = shortest[kind].min((strand.boxes, index));
            }
        }
        (0..self.strands.len())
            .filter(move |&index| kind(&self.strands[index]).is_none_or(|kind| shortest[kind].1 == index))
    }
}
