//! Events as text for a person.

use std::time::Instant;

use super::invitation;
use crate::app::Message;
use crate::game::{Game, Kind, Player};
use crate::session::{Closure, Doubt, Event, Failure, Gate, Match, Notice, Protocol};
use crate::table::clock_face;
use crate::text::Name;
use crate::wire::Reach;
use crate::wire::native::{Entry, Online};

pub fn render(event: &Event) -> Option<String> {
    Some(match event {
        Event::Listening(gate) => waiting(gate),
        Event::Dialling(address) => format!("Connecting to {address}…"),
        Event::Connected(address, security) => {
            format!("Connected to the lobby at {address}. Type list, create, join or help.\n{security}")
        }
        Event::Created(id, terms, code, invite) => {
            let way_in = code.map_or(id.to_string(), |code| code.to_string());
            format!(
                "Game {id} is open: {}. The other player types: join {way_in}\n{}",
                terms.title(),
                invitation(invite)
            )
        }
        Event::Admitted { club, name } => format!("You are {name}, a member of {club}."),
        Event::Online(club) => club.online.iter().map(online).collect::<Vec<_>>().join("\n"),
        Event::Games(_, 0) => "There are no games. Type create to open one.".into(),
        Event::Games(entries, total) => {
            let more =
                (entries.len() < *total).then(|| format!("{} of {total} games. Other pages: list 2", entries.len()));
            entries.iter().map(entry).chain(more).collect::<Vec<_>>().join("\n")
        }
        Event::Started(shown) => {
            let [one, two] = &shown.names;
            let side = shown.you.map(|you| format!(" You are Player {you}.")).unwrap_or_default();
            let security =
                if shown.protocol == Protocol::Local { String::new() } else { format!("\n{}", shown.security) };
            format!(
                "{}: {one} against {two}.{side} Type help for the commands.{security}",
                shown.game.variant().title()
            )
        }
        Event::State(shown) => {
            format!("\n{}\n{}", picture(&shown.game, &shown.names, shown.is_your_turn()), status(shown))
        }
        Event::Over(shown) => shown.outcome?.sentence(&shown.names, shown.game.position().score()),
        Event::Said(by, names, text) => format!("<{}> {text}", by.called(names)),
        Event::Hint(mv) => Message::Hint(*mv).to_string(),
        Event::Refused(refusal) => refusal.to_string(),
        Event::Notice(notice) => with_advice(notice),
        Event::Closed(Closure::PeerQuit(name)) => Message::PeerQuit(name.clone()).to_string(),
        Event::InLobby | Event::Club(_) | Event::Small(_) | Event::Closed(_) | Event::Changed(_) => return None,
    })
}

fn waiting(gate: &Gate) -> String {
    let addresses: Vec<String> = gate.listener.addresses.iter().map(ToString::to_string).collect();
    let nearby = format!("Waiting for the other player, who connects to {}", addresses.join(" or "));
    match gate.reach {
        Reach::Asking => "Asking the router for a way in from the internet…".into(),
        Reach::On(_) => {
            format!("{nearby}\nFrom the internet, only the link lets a player in.\n{}", invitation(&gate.invite()))
        }
        Reach::Off | Reach::Failed(_) => format!("{nearby}\n{}", invitation(&gate.invite())),
    }
}

/// The failure, and what to type to get past it.
pub fn failure_with_advice(failure: &Failure) -> String {
    if failure.is_about_a_remembered_key() {
        format!("{failure} For that, add --forget-key to netdot lobby or netdot resume.")
    } else {
        failure.to_string()
    }
}

/// The notice, and what to type in answer.
pub fn with_advice(notice: &Notice) -> String {
    match notice {
        Notice::Offered(_, offer) => format!("{notice} Type {} to agree, or decline.", offer.word()),
        Notice::Challenged(it) => format!("{notice} Type join {0} to agree, or refuse {0}.", it.ticket),
        Notice::Claimable(_) => format!("{notice} Type claim to win it."),
        Notice::Away(_, None) => format!("{notice} Type aside for that."),
        Notice::InDoubt(Doubt { readings: [shown, other] }) => {
            format!("{notice} Type origin {} to keep the first, or origin {} to switch.", shown.origin, other.origin)
        }
        Notice::NoLobby(failure) if failure.is_about_a_remembered_key() => failure_with_advice(failure),
        Notice::NoLobby(_) => format!("{notice} Type connect HOST PORT to try again."),
        _ => notice.to_string(),
    }
}

/// The board, and under it each player's mark and score.
pub fn picture(game: &Game, names: &[Name; 2], show_legal: bool) -> String {
    // A wide letter would bend the grid, so such a player's boxes get a number.
    let narrow = |player: Player| names[player].initial().parse().ok().filter(|&initial| initial < '\u{590}');
    let marks = Player::BOTH.map(|player| narrow(player).unwrap_or(char::from(b'0' + player.number())));
    let keys = match game.variant().kind() {
        Kind::Dots => [format!("[{}]", marks[0]), format!("({})", marks[1])],
        Kind::Othello => ["X".into(), "O".into()],
    };
    let scores =
        Player::BOTH.map(|player| format!("{} {} {}", keys[player], names[player], game.position().score()[player]));
    format!("{}\n{}", game.position().picture(marks, show_legal).join("\n"), scores.join("   "))
}

fn status(shown: &Match) -> String {
    let last = shown.game.plies().last().map(|ply| format!("Last move {}.", ply.mv));
    let clocks =
        shown.clocks.map(|clocks| format!("Clocks {}.", clocks.left(Instant::now()).map(clock_face).join(" and ")));
    let turn = shown.turn().map(|mover| match shown.you {
        Some(you) if you == mover => "Your turn.".into(),
        _ => format!("{} to move.", shown.called(mover)),
    });
    [last, clocks, turn].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn entry(entry: &Entry) -> String {
    let Entry { id, terms, first, second } = entry;
    match second {
        None => format!("{:>5}  open     {}  {first}", id.0, terms.title()),
        Some(second) => format!("{:>5}  playing  {}  {first} against {second}", id.0, terms.title()),
    }
}

fn online(Online { name, othello, dots }: &Online) -> String {
    format!("Othello {:5}  Dots {:5}  {name}", othello.to_string(), dots.to_string())
}
