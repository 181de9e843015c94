use crate::classic::board::Role;
use crate::outcome::Stop;

/// Why a copy cannot be worked or seen.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("the {0}'s window froze")]
    Frozen(Role),
    #[error("the {0}'s program ended")]
    Exited(Role),
    /// The kit's own failure, or the end of an exam that has passed a limit.
    #[error("{0}")]
    Kit(String),
}

impl Trouble {
    pub fn kit(cause: impl ToString) -> Self {
        Self::Kit(cause.to_string())
    }
}

impl From<std::io::Error> for Trouble {
    fn from(cause: std::io::Error) -> Self {
        Self::kit(cause)
    }
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Self::kit(stop)
    }
}

impl From<Trouble> for Stop {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Frozen(_) => Self::mismatch("a window that answers", "a frozen one"),
            Trouble::Exited(_) => Self::mismatch("the window to stay open", "a closed window"),
            Trouble::Kit(reason) => Self::Kit(reason),
        }
    }
}
