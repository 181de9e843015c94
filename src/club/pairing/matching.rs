//! The largest matching of least cost, where a cost has several parts in order of importance.

/// Two vertices, the lower first.
pub type Edge = [usize; 2];

#[derive(Clone)]
pub struct Graph {
    size: usize,
    /// The upper triangle of a square matrix. Heavier is cheaper, and zero is no edge.
    weights: Vec<i128>,
}

impl Graph {
    /// `cost` is `None` for two that may not be joined. No saving in later parts outweighs one in an earlier part.
    pub fn new<const PARTS: usize>(size: usize, cost: impl Fn(Edge) -> Option<[usize; PARTS]>) -> Graph {
        let costs: Vec<_> = edges(size).filter_map(|edge| Some((edge, cost(edge)?))).collect();
        let radices: [i128; PARTS] = std::array::from_fn(|part| {
            let dearest = costs.iter().map(|(_, parts)| parts[part]).max().unwrap_or(0);
            dearest as i128 * (size / 2) as i128 + 1
        });
        // More than any whole matching costs, so that one more edge is always worth having.
        let reward: i128 = radices.iter().product();
        let mut weights = vec![0; size * size];
        for ([low, high], parts) in costs {
            let cost = parts.iter().zip(radices).fold(0, |sum, (&part, radix)| sum * radix + part as i128);
            weights[low * size + high] = reward - cost;
        }
        Graph { size, weights }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        edges(self.size).filter(|&edge| self.weight(&[edge]) > 0)
    }

    pub fn without(&self, [low, high]: Edge) -> Graph {
        let mut graph = self.clone();
        graph.weights[low * self.size + high] = 0;
        graph
    }

    /// The better of two matchings is the heavier.
    pub fn weight(&self, matching: &[Edge]) -> i128 {
        matching.iter().map(|[low, high]| self.weights[low * self.size + high]).sum()
    }

    /// In order of the lower vertex.
    pub fn best_matching(&self) -> Vec<Edge> {
        let mates = integer_blossom::max_weight_matching(&self.weights, self.size);
        let both_ways = mates.into_iter().enumerate().filter_map(|(vertex, mate)| Some([vertex, mate?]));
        both_ways.filter(|[vertex, mate]| vertex < mate).collect()
    }

    pub fn best_perfect_matching(&self) -> Option<Vec<Edge>> {
        Some(self.best_matching()).filter(|matching| matching.len() * 2 == self.size)
    }
}

/// Every edge that `size` vertices could have.
pub fn edges(size: usize) -> impl Iterator<Item = Edge> {
    (0..size).flat_map(move |low| (low + 1..size).map(move |high| [low, high]))
}
