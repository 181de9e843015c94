//! A position as the markup's spots and boxes.

use std::rc::Rc;

use slint::{ComponentHandle, VecModel};

use super::models::{has_changed, number, shared, update};
use super::remote::Remote;
use super::spots::{move_at, moves, neighbour, shown_variant, spot_at};
use super::study::margin_text;
use super::ui::{App, Board, Box as BoxView, Run, Spot};
use crate::app::{EditorGesture, Gesture, LearnGesture, Page, Question, Stage, StudyGesture, View};
use crate::engine::analysis::Choice;
use crate::engine::dots::{Shape, structures};
use crate::game::dots::{Direction, Size};
use crate::game::{Game, Move, Player, Position, Variant};

#[derive(Default)]
pub struct BoardPart {
    drawn: Option<Scene>,
    spots: Rc<VecModel<Spot>>,
    boxes: Rc<VecModel<BoxView>>,
}

#[derive(Clone, PartialEq)]
struct Scene {
    game: Game,
    /// Whose legal moves are marked.
    mover: Option<Player>,
    pending: Option<Move>,
    pointed_out: Vec<Move>,
    /// Whether to shade the chains and loops of Dots.
    with_runs: bool,
    /// The best first.
    values: Vec<Choice>,
    /// What the game went on with from here.
    played: Option<Move>,
    /// Any spot takes a click.
    is_canvas: bool,
}

impl Scene {
    fn plain(game: Game) -> Scene {
        let (pointed_out, values) = (Vec::new(), Vec::new());
        Scene {
            game,
            mover: None,
            pending: None,
            pointed_out,
            with_runs: false,
            values,
            played: None,
            is_canvas: false,
        }
    }

    /// A lesson, the position that is being set up or studied, the game in view, or an empty board until there is one.
    fn of(view: &View) -> Scene {
        let plain = Scene::plain;
        if let Some(learning) = &view.learning {
            let pointed_out = Vec::from_iter(learning.exercise.as_ref().and_then(|exercise| exercise.pointed_out()));
            let (mover, with_runs) = (learning.mover(), learning.shades_chains());
            return Scene { mover, pointed_out, with_runs, ..plain(learning.game().into_owned()) };
        }
        if let Some(editor) = &view.editor {
            let game = Game::from_position(editor.position().clone());
            return Scene { mover: Some(editor.brush), is_canvas: true, ..plain(game) };
        }
        if let Some(studying) = &view.study {
            let values = studying.shown_appraisal().map(|appraisal| appraisal.choices.clone()).unwrap_or_default();
            let mover = studying.game.position().turn().filter(|_| view.page == Page::Study);
            return Scene { mover, values, played: studying.played(), with_runs: true, ..plain(studying.game.clone()) };
        }
        // The first screen shows no board, and opens sooner with the smallest.
        if view.stage == Stage::Idle {
            return plain(Game::new(Variant::Dots(Size::new(1, 1).expect("a board may be one box"))));
        }
        let Some(shown) = &view.shown else { return plain(Game::new(view.form.variant())) };
        let with_runs = view.form.choices.shades_chains && shown.opponent.is_some();
        if let Some(moves) = view.looking_back {
            return Scene { with_runs, ..plain(shown.game.after(moves)) };
        }
        let pointed_out = match view.question() {
            Some(Question::Doubt(doubt)) => doubt.readings.map(|reading| Move::Line(reading.line)).into(),
            _ => Vec::from_iter(view.hint),
        };
        let pending = view.running().and_then(|running| running.pending);
        Scene { mover: view.mover(), pending, pointed_out, with_runs, ..plain(shown.game.clone()) }
    }

    fn spot(&self, mv: Move) -> Spot {
        let position = self.game.position();
        let (column, row, down, owner, is_legal) = match (position, mv) {
            (Position::Dots(dots), Move::Line(line)) => {
                let owner = dots.drawn_by(line);
                (line.column, line.row, line.direction == Direction::Down, owner, owner.is_none())
            }
            (Position::Othello(discs), Move::Square(square)) => {
                (square.column(), square.row(), false, discs.owner(square), discs.legal_set() & square.bit() != 0)
            }
            _ => unreachable!("a position has the moves of its own game"),
        };
        Spot {
            name: shared(mv),
            column: column.into(),
            row: row.into(),
            down,
            owner: number(owner),
            is_last: self.game.plies().last().is_some_and(|ply| ply.mv == mv),
            is_legal: is_legal && self.mover.is_some() || self.is_canvas,
            is_hint: self.pointed_out.contains(&mv),
            pending: number(position.turn().filter(|_| self.pending == Some(mv))),
            ..self.value_of(mv).unwrap_or_default()
        }
    }

    fn value_of(&self, mv: Move) -> Option<Spot> {
        let (choice, group) = self.values.iter().zip(1..).find(|(choice, _)| choice.moves.contains(&mv))?;
        let best = &self.values[0];
        // A line that was played stands for its group.
        let speaker = self.played.filter(|played| choice.moves.contains(played)).unwrap_or(choice.moves[0]);
        Some(Spot {
            value: margin_text(choice.margin, choice.is_exact).into(),
            is_exact: choice.is_exact,
            group,
            speaks: mv == speaker,
            is_best: group == 1 && matches!(mv, Move::Square(_))
                || choice.is_exact && best.is_exact && choice.margin == best.margin,
            is_played: self.played == Some(mv),
            ..Spot::default()
        })
    }
}

impl BoardPart {
    pub fn connect(ui: &App, remote: &Remote) -> BoardPart {
        let (part, board) = (BoardPart::default(), ui.global::<Board>());
        board.set_spots(part.spots.clone().into());
        board.set_boxes(part.boxes.clone().into());
        board.on_play(remote.given(|ui, view, spot: i32| {
            let board = ui.global::<Board>();
            stop_aiming(&board);
            let mv = move_at(&board, spot.try_into().ok()?)?;
            Some(match view.page {
                Page::Study => Gesture::Study(StudyGesture::Play(mv)),
                Page::Learn => Gesture::Learn(LearnGesture::Play(mv)),
                Page::SetUp => Gesture::Editor(EditorGesture::Paint(mv)),
                _ => Gesture::Play(mv, view.stamp),
            })
        }));
        let weak = ui.as_weak();
        board.on_spot_at(move |x, y| spot_at(&weak.unwrap().global(), x, y) as i32);
        let weak = ui.as_weak();
        board.on_neighbour(move |spot, dx, dy| neighbour(&weak.unwrap().global(), spot.try_into().ok(), dx, dy) as i32);
        part
    }

    pub fn show(&mut self, ui: &App, view: &View) {
        let scene = Scene::of(view);
        if !has_changed(&mut self.drawn, &Some(scene.clone())) {
            return;
        }
        let (board, variant) = (ui.global::<Board>(), scene.game.variant());
        if shown_variant(&board) != variant {
            board.set_cursor(-1);
        }
        board.set_is_othello(variant == Variant::Othello);
        board.set_columns(variant.size().columns().into());
        board.set_rows(variant.size().rows().into());
        board.set_is_canvas(scene.is_canvas);
        board.set_mover(number(scene.mover));
        if scene.mover.is_none() || board.get_cursor() < 0 {
            stop_aiming(&board);
        }
        let of_interest = scene.pointed_out.first().copied().or(scene.game.moves().last());
        board.set_last_row(of_interest.map_or(0, |mv| scene.spot(mv).row));
        update(&self.spots, moves(variant).into_iter().map(|mv| scene.spot(mv)).collect());
        update(&self.boxes, boxes(scene.game.position(), scene.with_runs));
    }
}

fn stop_aiming(board: &Board) {
    if board.get_aiming() {
        board.set_aiming(false);
        board.set_cursor(-1);
    }
}

fn boxes(position: &Position, with_runs: bool) -> Vec<BoxView> {
    let Position::Dots(board) = position else { return Vec::new() };
    let mut boxes: Vec<BoxView> = (board.size().cells())
        .map(|cell| BoxView {
            column: cell.column.into(),
            row: cell.row.into(),
            owner: number(board.owner(cell)),
            ..BoxView::default()
        })
        .collect();
    for structure in if with_runs { structures(board) } else { Vec::new() } {
        for (place, &cell) in structure.cells.iter().enumerate() {
            let view = &mut boxes[board.size().cell_index(cell)];
            view.run = if structure.shape == Shape::Loop { Run::Loop } else { Run::Chain };
            view.run_length = if place == structure.cells.len() / 2 { structure.cells.len() as i32 } else { 0 };
        }
    }
    boxes
}
