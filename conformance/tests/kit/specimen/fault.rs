use clap::ValueEnum;

/// One mistake that the specimen can be told to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Fault {
    None,
    // Connecting and greeting
    Hangs,
    SendsWrongName,
    WaitsForName,
    SendsEmptyName,
    TakesQuinnForQuit,
    IgnoresNGreeting,
    DropsOnLatin1,
    // Framing
    ReadIsALine,
    OneLinePerRead,
    KeepsCarriageReturn,
    // Clicks
    SendsCommas,
    SendsSwappedAxes,
    StartsAtFifty,
    ReadsOnlyTopAndLeft,
    LosesFarBorders,
    IgnoresClicksOffBoard,
    SendsPointOnLine,
    RepeatsX,
    SendsTooFast,
    // Rules
    ClientMovesFirst,
    NoExtraMove,
    CountsOneOfTwoBoxes,
    TwoExtraMoves,
    BoxGoesToOpponent,
    ChainFillsItself,
    DrawnLinePassesTurn,
    PlayerMovesOutOfTurn,
    PeerMovesOutOfTurn,
    SendsEveryClick,
    TieIsAWin,
    FewerBoxesWin,
    LastBoxUncounted,
    // Leaving
    QuitsSilently,
    OnlyBareQ,
    DropLooksLikeQuit,
    // Other lines
    CrashesOnJunk,
    Chatters,
    FloodsTheWire,
    // Console
    PrintsDebugText,
    FloodsTheConsole,
    WrongExitStatus,
}

impl Fault {
    pub fn name(self) -> String {
        self.to_possible_value().unwrap().get_name().to_owned()
    }

    /// The command that starts the specimen with this fault.
    pub fn command(self) -> [String; 3] {
        [std::env::current_exe().unwrap().display().to_string(), super::MODE.into(), self.name()]
    }
}
