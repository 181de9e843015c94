//! The operating system's random numbers, for tokens and codes.

use crate::ids::Entropy;

pub fn from_system() -> Entropy {
    Box::new(|| {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the operating system has random numbers");
        u128::from_ne_bytes(bytes)
    })
}
