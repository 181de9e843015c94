//! A program's dialect, from what its two copies were heard to say.

use super::form::{Click, Form, Sample};
use crate::classic::board::{Role, Size};
use crate::classic::dialect::{Classic, Dialect, Message};
use crate::classic::geometry::{Geometry, Point};
use crate::grade::sheet::Protocol;
use crate::grade::vision::{Grid, Side};
use crate::transcript::printable;

const NAME: &str = "{name}";
const NATIVE_REQUEST: &str = "NetDot/1";
const ENOUGH_MOVES: usize = 2;
/// A dot is often drawn from its corner, so its centre lies a little off the board's origin.
const DOT_RADIUS: i64 = 6;

/// What one side said.
#[derive(Default)]
pub struct Overheard {
    /// With `NAME` for its player's name.
    greeting: Option<String>,
    moves: Vec<Sample>,
    quit: Option<String>,
    /// How many of the other side's moves it sent back.
    echoes: usize,
}

impl Overheard {
    /// The first of `names` that was said is taken for the player's.
    pub fn greeted(&mut self, said: &str, names: &[&str]) {
        let name = names.iter().find(|name| said.contains(**name));
        self.greeting.get_or_insert(name.map_or_else(|| said.to_owned(), |name| said.replace(name, NAME)));
    }

    pub fn moved(&mut self, click: Click, said: &str) {
        self.moves.push((click, said.replace("\r\n", "\n")));
    }

    pub fn echoed(&mut self) {
        self.echoes += 1;
    }

    pub fn quit(&mut self, said: &str) {
        self.quit = said.lines().last().map(String::from);
    }

    fn greeting_lines(&self) -> Vec<String> {
        self.greeting.iter().flat_map(|greeting| greeting.lines()).map(String::from).collect()
    }

    fn speech(&self) -> Option<Speech> {
        let line = |(click, said): &Sample| Some((*click, said.strip_suffix('\n')?.to_owned()));
        let form = Form::fit(&self.moves.iter().map(line).collect::<Option<Vec<_>>>()?)?;
        Some(Speech { greeting: self.greeting_lines(), form, quit: self.quit.clone() })
    }

    fn is_classic_with(&self, geometry: Geometry) -> bool {
        let greets = matches!(&self.greeting_lines()[..], [line] if [NAME, "N {name}"].contains(&line.trim()));
        let is_read_rightly = |(click, said): &Sample| {
            Point::from_click(said).is_some_and(|point| geometry.readings(point) == [click.side.of(click.cell)])
        };
        greets && self.moves.iter().all(is_read_rightly)
    }
}

struct Speech {
    greeting: Vec<String>,
    form: Form,
    quit: Option<String>,
}

pub struct Learned {
    pub protocol: Protocol,
    /// What each message is for, and how it reads.
    pub forms: Vec<(String, String)>,
    /// None if the kit cannot speak it.
    pub dialect: Option<(Box<dyn Dialect>, Geometry)>,
}

impl Learned {
    pub fn new(sides: &[Overheard; 2], grid: Grid) -> Self {
        let heard = |side: &Overheard| side.moves.iter().any(|(_, said)| !said.is_empty());
        if sides.iter().map(|side| side.moves.len()).sum::<usize>() < ENOUGH_MOVES || !sides.iter().any(heard) {
            return Self { protocol: Protocol::Unknown, forms: Vec::new(), dialect: None };
        }
        if sides.iter().all(|side| side.greeting_lines().iter().any(|line| line == NATIVE_REQUEST)) {
            let forms =
                vec![("between two copies".into(), "the native protocol, which begins as the classic one".into())];
            return Self { protocol: Protocol::Classic, forms, dialect: Some((Box::new(Classic), Geometry::STANDARD)) };
        }
        let speeches = sides.each_ref().map(Overheard::speech);
        let mut forms = describe(sides, &speeches);
        let first_dot = speeches[0].as_ref().and_then(|speech| speech.form.first_dot());
        if let Some(geometry) = classic_geometry(sides, first_dot).filter(|geometry| geometry.size == grid.size) {
            forms.push(("origin".into(), geometry.origin.to_string()));
            return Self { protocol: Protocol::Classic, forms, dialect: Some((Box::new(Classic), geometry)) };
        }
        forms
            .extend(first_dot.map(|(x, y)| {
                ("origin".into(), format!("first dot at {x}, {y}; {:.0} from dot to dot", grid.pitch.0))
            }));
        let dialect = match speeches {
            [Some(server), Some(client)] if server.form.can_be_spoken() && client.form.can_be_spoken() => {
                let echoes = sides.each_ref().map(|side| 2 * side.echoes > side.moves.len());
                let own = Own { speeches: [server, client], echoes, pitch: grid.pitch, size: grid.size };
                let geometry = own.geometry();
                Some((Box::new(own) as Box<dyn Dialect>, geometry))
            }
            _ => None,
        };
        Self { protocol: Protocol::Own, forms, dialect }
    }
}

fn classic_geometry(sides: &[Overheard; 2], first_dot: Option<(i64, i64)>) -> Option<Geometry> {
    let usual = [0, Geometry::STANDARD.pitch];
    let unusual = first_dot.map(|(x, _)| x).filter(|x| usual.iter().all(|origin| (x - origin).abs() > DOT_RADIUS));
    let mut geometries = unusual.into_iter().chain(usual).map(|origin| Geometry { origin, ..Geometry::STANDARD });
    geometries.find(|&geometry| sides.iter().all(|side| side.is_classic_with(geometry)))
}

fn describe(sides: &[Overheard; 2], speeches: &[Option<Speech>; 2]) -> Vec<(String, String)> {
    let mut forms = Vec::new();
    let mut add = |purpose: &str, [server, client]: [Option<String>; 2]| {
        if server == client {
            forms.extend(server.map(|form| (purpose.to_owned(), printable(&form))));
        } else {
            forms.extend(server.map(|form| (format!("server's {purpose}"), printable(&form))));
            forms.extend(client.map(|form| (format!("client's {purpose}"), printable(&form))));
        }
    };
    let moves = |role: Role| match &speeches[role.index()] {
        Some(speech) => {
            let mut phrases: Vec<_> = speech.form.phrases().iter().map(ToString::to_string).collect();
            phrases.dedup();
            Some(phrases.join("  |  "))
        }
        None => sides[role.index()].moves.first().map(|(_, said)| format!("no form was found; one was {said}")),
    };
    add(
        "greeting",
        sides.each_ref().map(|side| Some(side.greeting_lines().join("\n")).filter(|lines| !lines.is_empty())),
    );
    add("move", Role::BOTH.map(moves));
    add("quit", sides.each_ref().map(|side| side.quit.clone()));
    forms
}

/// A dialect that is not the classic one. Its cases are played in the standard geometry.
struct Own {
    speeches: [Speech; 2],
    echoes: [bool; 2],
    pitch: (f64, f64),
    size: Size,
}

impl Own {
    fn geometry(&self) -> Geometry {
        Geometry { size: self.size, ..Geometry::STANDARD }
    }

    /// The program's pixels for one of the standard geometry.
    fn scale(&self) -> (f64, f64) {
        let standard = Geometry::STANDARD.pitch as f64;
        (self.pitch.0 / standard, self.pitch.1 / standard)
    }
}

impl Dialect for Own {
    fn greeting(&self, role: Role, name: &[u8]) -> Vec<Vec<u8>> {
        let lines = self.speeches[role.index()].greeting.iter();
        lines.map(|line| line.replace(NAME, &String::from_utf8_lossy(name)).into_bytes()).collect()
    }

    fn greets(&self, role: Role) -> bool {
        !self.speeches[role.index()].greeting.is_empty()
    }

    fn echoes(&self, role: Role) -> bool {
        self.echoes[role.index()]
    }

    fn click(&self, role: Role, point: Point) -> String {
        let edge = self.geometry().readings(point)[0];
        let pitch = Geometry::STANDARD.pitch;
        let holds =
            |&((column, row), _): &((u8, u8), Side)| (point.x / pitch, point.y / pitch) == (column.into(), row.into());
        let sides = Side::both(edge, self.size);
        let (cell, side) = sides.iter().copied().find(holds).unwrap_or(sides[0]);
        let (x, y) = ((point.x as f64 * self.scale().0) as i64, (point.y as f64 * self.scale().1) as i64);
        self.speeches[role.index()].form.write(Click { x, y, cell, side }).expect("the form can be spoken")
    }

    fn read(&self, role: Role, line: String) -> Message {
        let Speech { form, quit, .. } = &self.speeches[role.index()];
        if let Some((x, y)) = form.pixel(&line) {
            return Message::Click(Point {
                x: (x as f64 / self.scale().0) as i64,
                y: (y as f64 / self.scale().1) as i64,
            });
        }
        let is_written = |(cell, side)| form.write(Click { x: 0, y: 0, cell, side }).as_ref() == Some(&line);
        match self.size.edges().find(|&edge| Side::both(edge, self.size).into_iter().any(is_written)) {
            Some(edge) => Message::Click(self.geometry().aim(edge)),
            None if quit.as_ref() == Some(&line) => Message::Quit,
            None => Message::Other(line),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::board::Edge;
    use crate::grade::learn::form::tests::clicks;

    fn learned(greeting: &str, write: impl Fn(Click) -> String) -> Learned {
        let sides = ["Mira", "Otto"].map(|name| {
            let mut side = Overheard::default();
            side.greeted(&greeting.replace('*', name), &[name]);
            clicks().for_each(|click| side.moved(click, &write(click)));
            side
        });
        Learned::new(&sides, Grid { first: (9.0, 9.0), pitch: (50.0, 50.0), size: Geometry::STANDARD.size })
    }

    #[test]
    fn classic_programs_are_known_with_their_origin() {
        for (greeting, first_dot, origin) in [("*\n", 2, 0), ("N *\r\n", 50, 50), ("*\n", 20, 20)] {
            let learned = learned(greeting, |click| format!("C {} {}\n", click.x + first_dot, click.y + first_dot));
            assert_eq!((learned.protocol, learned.dialect.unwrap().1.origin), (Protocol::Classic, origin));
        }
    }

    #[test]
    fn another_greeting_makes_a_protocol_its_own() {
        let learned = learned("* 8\n", |click| format!("C {} {}\n", click.x, click.y));
        assert_eq!(learned.protocol, Protocol::Own);
        assert_eq!(learned.dialect.unwrap().0.greeting(Role::Server, b"Kit"), [b"Kit 8"]);
    }

    #[test]
    fn every_line_is_read_back_from_a_learned_dialect() {
        let writers: [fn(Click) -> String; 2] = [
            |click| format!("Click {} {}\n", click.x + 3, click.y + 3),
            |click| format!("{:?}:{}:{}\n", click.side, click.cell.1, click.cell.0),
        ];
        for write in writers {
            let (dialect, geometry) = learned("*\n", write).dialect.unwrap();
            for point in geometry.size.edges().map(|edge: Edge| geometry.aim(edge)) {
                assert_eq!(dialect.read(Role::Client, dialect.click(Role::Client, point)), Message::Click(point));
            }
        }
    }

    #[test]
    fn bytes_that_are_no_lines_are_its_own_and_are_not_spoken() {
        let learned = learned("\0\u{4}*", |click| format!("\0{}", char::from(click.cell.0)));
        assert_eq!((learned.protocol, learned.dialect.is_some()), (Protocol::Own, false));
    }
}
