//! The sittings of an exam, in order, and who is blamed when one goes wrong.

use super::both_boards::BothBoards;
use super::boxes::{self, Marks};
use super::incident::Incident;
use super::names::{self, NamePlaces};
use super::plan::{GamePlan, Hazard};
use super::playout::{Played, Playout};
use super::result::{self, Finale};
use super::room::Room;
use super::sitting::{DEFAULT_NAMES, Names, Sitting};
use super::starts::{Attempt, BadStart, Starts};
use super::{controls, quit};
use crate::classic::board::{Role, Size};
use crate::grade::desk::Trouble;
use crate::grade::learn::{Learned, Overheard};
use crate::grade::sheet::{Evidence, Sheet};
use crate::grade::vision::{EmptyBoard, Spot};

/// Their initials differ from each other, and from those of the default names.
const NAMES: Names = ["Mira", "Otto"];
/// Only the server's differs from `NAMES`, which shows whose initial is in whose boxes.
const FIRST_NAMES: Names = ["Vera", "Otto"];
const TWO_WORDS: Names = ["Mira Lind", "Otto Berg"];
/// An incident before this move, which does not come again, is a bad start.
const OPENING: usize = 2;
const MOST_REPLAYS: usize = 10;

/// What the kit needs to play the program itself.
pub struct Acquaintance {
    pub learned: Learned,
    pub boards: [EmptyBoard; 2],
}

pub struct Course<'a> {
    room: &'a Room,
    sheet: &'a mut Sheet,
    doing: fn(&str),
    starts: Starts<'a>,
    heard: [Overheard; 2],
    /// Whose QUIT has been tried.
    has_quit: [bool; 2],
    /// Those that the program has failed on.
    avoided: Vec<Hazard>,
}

/// What the first sitting found.
#[derive(Default)]
struct Introduction {
    marks: [Option<Marks>; 2],
    /// Shows the box that the client closed in the short game.
    first_box: Evidence,
    name_places: Option<NamePlaces>,
    short_game_works: bool,
}

impl<'a> Course<'a> {
    pub fn new(room: &'a Room, sheet: &'a mut Sheet, doing: fn(&str)) -> Self {
        let starts = Starts::new(room);
        Self { room, sheet, doing, starts, heard: Default::default(), has_quit: [false; 2], avoided: Vec::new() }
    }

    pub fn run(mut self) -> Result<Option<Acquaintance>, Trouble> {
        let outcome = self.sit_all();
        self.starts.report(self.sheet);
        outcome?;
        let Some(boards) = self.starts.boards else {
            return Ok(None);
        };
        let learned = Learned::new(&self.heard, boards[0].grid);
        (self.sheet.protocol, self.sheet.forms) = (learned.protocol, learned.forms.clone());
        Ok(Some(Acquaintance { learned, boards }))
    }

    fn sit_all(&mut self) -> Result<(), Trouble> {
        (self.doing)("controls, names and a short game");
        let Some(introduction) = self.introduce()? else {
            return Ok(());
        };
        if let Some(boards) = &self.starts.boards {
            self.play_games(boards[0].grid.size, &introduction)?;
        }
        if let Some(places) = &introduction.name_places {
            (self.doing)("empty names, and names of two words");
            self.try_names(["", ""], "A3.2", "the names left empty", places, introduction.short_game_works)?;
            self.try_names(
                TWO_WORDS,
                "A3.3",
                "the names “Mira Lind” and “Otto Berg”",
                places,
                introduction.short_game_works,
            )?;
        }
        for role in Role::BOTH {
            if !self.has_quit[role.index()]
                && let Some(mut sitting) = self.plain_sitting(NAMES)?
            {
                self.quit(&mut sitting, role)?;
            }
        }
        if self.has_quit == [true; 2] {
            self.sheet.held("A9.1");
        }
        Ok(())
    }

    /// With names that any program should take, so that a failure is the start's own.
    fn plain_sitting(&mut self, names: Names) -> Result<Option<Box<Sitting>>, Trouble> {
        match self.starts.attempt(names, self.sheet)? {
            Attempt::Started(sitting) => return Ok(Some(sitting)),
            Attempt::Failed(bad) => {
                self.sheet.blocked_by(bad[0].clause, "No game could be started");
                self.starts.count(bad);
            }
            Attempt::Blind(why, evidence) => {
                self.sheet.unseen("A1.2", &why, evidence);
                self.sheet.blocked(why);
            }
        }
        Ok(None)
    }

    fn introduce(&mut self) -> Result<Option<Introduction>, Trouble> {
        let mut introduction = Introduction::default();
        // What goes wrong in the short game is left for the whole ones to find.
        for plays in [true, false] {
            let Some(mut sitting) = self.plain_sitting(FIRST_NAMES)? else {
                return Ok(None);
            };
            for role in Role::BOTH {
                let names = [sitting.names, DEFAULT_NAMES].map(|names| names[role.index()]);
                self.heard[role.index()].greeted(&sitting.tap.traffic().said_since(0, role), &names);
            }
            if sitting.boards.is_none() {
                let why = "No grid of dots was found on the screen. --profile can say where it is.";
                self.sheet.unseen("A4.1", why, sitting.evidence(None));
                self.sheet.blocked(why);
            } else if plays {
                let Ok(played) = play(&mut sitting, &GamePlan::short(), self.sheet, &mut self.heard)? else {
                    continue;
                };
                (introduction.marks, introduction.short_game_works) = (played.marks, true);
                introduction.first_box = sitting.evidence(Some(Spot::Box(GamePlan::CLIENTS_BOX)));
            }
            quit::tolerate(self.judge_widgets(&mut sitting).map(|places| introduction.name_places = places))?;
            self.quit(&mut sitting, Role::Server)?;
            break;
        }
        Ok(Some(introduction))
    }

    fn judge_widgets(&mut self, sitting: &mut Sitting) -> Result<Option<NamePlaces>, Trouble> {
        if sitting.set_ups.iter().any(|set_up| set_up.button.is_none()) {
            for clause in ["A2.1", "A3.1"] {
                self.sheet.unseen(
                    clause,
                    "A profile worked the controls, so the kit did not see them.",
                    Evidence::default(),
                );
            }
            return Ok(None);
        }
        controls::judge_in_play(sitting, self.sheet)?;
        names::judge_plain(sitting, self.sheet)
    }

    fn quit(&mut self, sitting: &mut Sitting, role: Role) -> Result<(), Trouble> {
        let judged = quit::judge(self.room, sitting, role, &mut self.heard[role.index()], self.sheet);
        self.has_quit[role.index()] |= judged.is_ok();
        quit::tolerate(judged)
    }

    /// The first game has no hazards, so that it shows what goes wrong without them.
    fn play_games(&mut self, size: Size, introduction: &Introduction) -> Result<(), Trouble> {
        let games = [
            (Some(Role::Server), "a win for the server"),
            (Some(Role::Client), "a win for the client"),
            (None, "a tie"),
        ];
        let plans: Vec<_> =
            games.iter().filter_map(|&(winner, title)| Some((GamePlan::whole(size, winner)?, title))).collect();
        let (count, mut finales) = (plans.len(), Vec::<Finale>::new());
        for (number, (plan, title)) in plans.into_iter().enumerate() {
            (self.doing)(&format!("game {} of {count}, to {title}", number + 1));
            let plan = if number == 0 { plan } else { plan.with_hazards(size) };
            let Some(played) = self.play_to_the_end(plan)? else {
                break;
            };
            ["A4.1", "A5.1", "A5.3", "A6.1", "A7.1"].into_iter().for_each(|clause| self.sheet.held(clause));
            self.compare_marks(&played.marks, introduction);
            finales.extend(played.finale);
        }
        result::judge(&finales, count > 1 && finales.len() == count, self.sheet);
        Ok(())
    }

    fn compare_marks(&mut self, marks: &[Option<Marks>; 2], introduction: &Introduction) {
        for role in Role::BOTH {
            if let (Some(before), Some(after)) = (&marks[role.index()], &introduction.marks[role.index()])
                && boxes::are_swapped(before, after)
            {
                let sentence = format!(
                    "On the {role}'s screen, the client's boxes are marked with the server's name. The framed box is the client's."
                );
                self.sheet.broke("A6.2", sentence, introduction.first_box.clone());
            }
        }
        if marks.iter().all(Option::is_some) {
            self.sheet.held("A6.2");
        }
    }

    /// A game that is cut short is played again: to see whether that happens twice, and then without its cause.
    fn play_to_the_end(&mut self, mut plan: GamePlan) -> Result<Option<Played>, Trouble> {
        let mut unconfirmed: Vec<(Incident, Evidence)> = Vec::new();
        for _ in 0..MOST_REPLAYS {
            self.avoided.iter().for_each(|&hazard| plan.avoid(hazard));
            let Some(mut sitting) = self.plain_sitting(NAMES)? else {
                break;
            };
            let incident = match play(&mut sitting, &plan, self.sheet, &mut self.heard)? {
                Ok(played) => {
                    for (_, kind, _) in &plan.wrong_clicks {
                        self.sheet.held(if *kind == Hazard::OutOfTurn { "A5.2" } else { "A4.2" });
                    }
                    unconfirmed.into_iter().for_each(|(incident, evidence)| self.blame_chance(incident, evidence));
                    return Ok(Some(played));
                }
                Err(incident) => incident,
            };
            let is_same = |(other, _): &(Incident, _)| (other.at, other.clause) == (incident.at, incident.clause);
            let repeats = unconfirmed.iter().filter(|other| is_same(other)).count();
            // An opening that fails may be a start that comes and goes, so it gets more chances.
            let chances = if incident.at < OPENING && incident.cause.is_none() { 2 } else { 1 };
            let is_erratic = unconfirmed.iter().filter(|(other, _)| other.at >= OPENING).count() >= 2;
            if repeats < chances && !is_erratic {
                let evidence = sitting.last_evidence(incident.place);
                unconfirmed.push((incident, evidence));
                continue;
            }
            unconfirmed.retain(|other| !is_same(other));
            self.sheet.broke(incident.clause, incident.sentence, sitting.last_evidence(incident.place));
            match incident.cause {
                Some(cause) => self.avoided.push(cause),
                None => {
                    self.sheet.blocked_by(incident.clause, "No game could be played to its end");
                    break;
                }
            }
        }
        unconfirmed.into_iter().for_each(|(incident, evidence)| self.blame_chance(incident, evidence));
        Ok(None)
    }

    fn blame_chance(&mut self, incident: Incident, evidence: Evidence) {
        if incident.at < OPENING {
            let clause = if incident.clause == "A1.3" { "A1.3" } else { "A1.2" };
            let sentence = format!("The game does not always begin. {}", incident.sentence);
            self.starts.take_back(BadStart { clause, sentence, evidence });
        } else {
            let sentence =
                format!("{} That did not happen every time: look for a race between threads.", incident.sentence);
            self.sheet.broke(incident.clause, sentence, evidence);
        }
    }

    /// Whatever goes wrong here, and did not with plain names, is the fault of the names.
    fn try_names(
        &mut self,
        names: Names,
        clause: &str,
        typed: &str,
        places: &NamePlaces,
        plays: bool,
    ) -> Result<(), Trouble> {
        let mut fault = None;
        for _ in 0..2 {
            let mut sitting = match self.starts.attempt(names, self.sheet)? {
                Attempt::Started(sitting) => sitting,
                Attempt::Failed(mut bad) => {
                    let BadStart { sentence, evidence, .. } = bad.swap_remove(0);
                    fault = Some((sentence, evidence));
                    break;
                }
                Attempt::Blind(why, evidence) => {
                    self.sheet.unseen(clause, why, evidence);
                    return Ok(());
                }
            };
            if plays
                && let Err(incident) =
                    play(&mut sitting, &GamePlan::short(), &mut self.sheet.clone(), &mut Default::default())?
            {
                fault = Some((incident.sentence, sitting.last_evidence(incident.place)));
                continue;
            }
            quit::tolerate(places.judge(clause, typed, &mut sitting, self.sheet))?;
            return if self.has_quit[1] { Ok(()) } else { self.quit(&mut sitting, Role::Client) };
        }
        if let Some((sentence, evidence)) = fault {
            self.sheet.broke(clause, format!("With {typed} there is no game. {sentence}"), evidence);
        }
        Ok(())
    }
}

fn play(
    sitting: &mut Sitting,
    plan: &GamePlan,
    sheet: &mut Sheet,
    heard: &mut [Overheard; 2],
) -> Result<Result<Played, Incident>, Trouble> {
    let boards = sitting.boards.clone().expect("a start that loses the boards has failed");
    Playout::new(BothBoards::new(sitting, boards, plan), sheet, heard).play(plan)
}
