use jiff::Timestamp;

/// Names a game's record, or a bookmark. Labels sort by age, and no player's name goes into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label {
    /// Seconds since 1970.
    pub began: u32,
    /// Keeps apart the games that begin in the same second.
    pub salt: u32,
}

impl Label {
    const RANDOM_BITS: u32 = 22;

    pub fn new(date: Timestamp, random: u128) -> Label {
        // The high bits keep games of one second in order.
        let millis = date.subsec_millisecond() as u32;
        let salt = (millis << Label::RANDOM_BITS) | (random as u32 % (1 << Label::RANDOM_BITS));
        Label { began: date.as_second() as u32, salt }
    }

    pub fn date(self) -> Timestamp {
        Timestamp::from_second(self.began.into()).unwrap_or_default()
    }
}
