//! Typed commands. Most are spelled as on the native protocol, and share its parser.

use crate::app::Input;
use crate::session::{Command, Event, Notice, Refused};
use crate::text::{printable, quoted};
use crate::wire::native::{Action, Offer, Request, split_verb};
use crate::wire::{Address, LOBBY_PORT};

/// `None` for a blank line.
pub fn parse(line: &str) -> Option<Input> {
    let line = printable(line);
    (!line.is_empty()).then(|| input(&line).unwrap_or_else(|Refused(reason)| Input::Echo(Event::Refused(reason))))
}

fn input(line: &str) -> Result<Input, Refused> {
    let (verb, arguments) = split_verb(line);
    let command = match verb.as_str() {
        "hint" => return Ok(Input::Hint),
        "help" => return Ok(Input::Echo(Event::Notice(Notice::Text(include_str!("help.txt").trim_end().into())))),
        "pass" => return Err(Refused("Passes are automatic.".into())),
        "restart" => Command::Offer(Offer::Rematch),
        "origin" => {
            Command::Origin(arguments.parse().map_err(|_| Refused("Usage: origin PX, such as origin 50.".into()))?)
        }
        "connect" if arguments.parse::<u32>().is_ok() => {
            Command::Connect(Address::parse(&format!(":{arguments}"), LOBBY_PORT)?)
        }
        "connect" => Command::Connect(Address::parse(arguments, LOBBY_PORT)?),
        _ => match line.parse()? {
            Request::Act(Action::Move(mv, None)) => Command::Play(mv),
            Request::Act(Action::Offer(offer)) => Command::Offer(offer),
            Request::Act(Action::Decline) => Command::Decline,
            Request::Act(Action::Resign) => Command::Resign,
            Request::Act(Action::Claim) => Command::Claim,
            Request::Act(Action::Say(text)) => Command::Say(text),
            Request::Create(terms) => Command::Create(terms),
            Request::List(query) => Command::List(query),
            Request::Join(ticket) => Command::Join(ticket.ok_or_else(|| Refused("Usage: join NUMBER | CODE.".into()))?),
            Request::Watch(ticket) => Command::Watch(ticket),
            Request::Leave => Command::Leave,
            Request::Close => Command::Quit,
            _ => return Err(Refused(format!("{} is not a command. Try help.", quoted(line)))),
        },
    };
    Ok(Input::Command(command))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connect_takes_a_host_a_port_both_or_neither() {
        for (typed, meant) in [
            ("connect", "localhost:3030"),
            ("connect 4000", "localhost:4000"),
            ("\u{feff}Connect den\r\n", "den:3030"),
            ("connect 127.0.0.1 4000", "127.0.0.1:4000"),
            ("connect ::1 4000", "[::1]:4000"),
        ] {
            let Some(Input::Command(Command::Connect(address))) = parse(typed) else { panic!("{typed}") };
            assert_eq!(address.to_string(), meant);
        }
    }
}
