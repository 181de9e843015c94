//! What a click means.

use netdot::app::{MainAction, Question, Reply, Stage, Stake};
use netdot::game::{Ending, Game};

use super::*;

impl World {
    fn press_main(&mut self, machine: Machine) {
        self.gesture(machine, Gesture::Press(self.view(machine).unwrap().main_action()));
    }

    fn answer(&mut self, machine: Machine, question: Question, reply: Reply) {
        assert_eq!(self.view(machine).unwrap().question(), Some(question));
        self.gesture(machine, Gesture::Answer(question, reply));
        self.wait(SECOND);
    }

    fn local_game(&mut self) -> Machine {
        self.launch(|_| Plan::local(Game::new(terms("othello").variant), ["Ann", "Bo"], None))
    }
}

#[test]
fn a_click_is_pending_at_once_and_a_second_lands_in_no_later_position() {
    for (mut world, players @ [_, two]) in both_kinds("dots 2x1") {
        world.play_out(players, "a1b1 a2b2 a1a2");
        world.network.latency = 200..201;
        let (stamp, closing) = (world.view(two).unwrap().stamp, "b1b2".parse().unwrap());
        world.gesture(two, Gesture::Play(closing, stamp));
        assert_eq!((world.shown(two).pending, world.view(two).unwrap().mover()), (Some(closing), None));
        // One click comes before the confirmation, and one after it but before the screen has followed.
        for _ in 0..2 {
            world.gesture(two, Gesture::Play("b1c1".parse().unwrap(), stamp));
            world.wait(SECOND);
        }
        assert_eq!((world.moves(two).as_str(), world.shown(two).pending), ("a1b1 a2b2 a1a2 b1b2", None));
    }
}

#[test]
fn after_resuming_the_main_button_follows_the_game_and_asks_first() {
    let [direct, lobby] = both_kinds("othello");
    for ((mut world, [_, two]), action, stake) in
        [(direct, MainAction::Quit, Stake::Quit), (lobby, MainAction::Leave, Stake::Leave)]
    {
        world.resume(two);
        world.wait(2 * SECOND);
        assert_eq!(world.view(two).unwrap().main_action(), action);
        world.press_main(two);
        world.answer(two, Question::Confirm(stake), Reply::No);
        assert_eq!(world.shown(two).outcome, None);
        world.press_main(two);
        world.answer(two, Question::Confirm(stake), Reply::Yes);
        world.expect(
            two,
            |event| matches!(event, Event::Over(shown) if shown.outcome.unwrap().ending == Ending::Resigned),
        );
    }
}

#[test]
fn a_local_game_is_discarded_or_restarted_only_after_a_question() {
    let mut world = World::new(1);
    let player = world.local_game();
    world.give(player, play("f5"));
    world.gesture(player, Gesture::PlayAgain);
    world.answer(player, Question::Confirm(Stake::Restart), Reply::No);
    world.press_main(player);
    world.answer(player, Question::Confirm(Stake::Quit), Reply::PutAside);
    world.resume(player);
    world.wait(SECOND);
    assert_eq!(world.moves(player), "f5");
    world.press_main(player);
    world.answer(player, Question::Confirm(Stake::Quit), Reply::Yes);
    assert_eq!((&world.view(player).unwrap().stage, world.view(player).unwrap().resumable.len()), (&Stage::Idle, 0));
    assert_eq!(world.records(player).len(), 1);
}

#[test]
fn a_double_click_on_start_does_not_quit() {
    let mut world = World::new(1);
    let player = world.add_machine();
    world.start(player, Opening::FirstScreen, Options::WINDOW);
    for is_hosting in [true, true, false] {
        world.press_main(player);
        world.wait(Duration::from_millis(300));
        assert_eq!(matches!(world.view(player).unwrap().stage, Stage::Hosting(_)), is_hosting);
    }
}

#[test]
fn a_hint_does_not_outlast_a_restart() {
    let mut world = World::new(1);
    let player = world.local_game();
    world.gesture(player, Gesture::Hint);
    world.wait(SECOND);
    assert!(world.view(player).unwrap().hint.is_some());
    world.gesture(player, Gesture::PlayAgain);
    assert_eq!((world.view(player).unwrap().hint, &world.view(player).unwrap().message), (None, &None));
}

#[test]
fn settings_reach_the_disk_without_the_window_closing() {
    let mut world = World::new(1);
    let player = world.add_machine();
    world.start(player, Opening::FirstScreen, Options::WINDOW);
    let mut form = netdot::app::Form::clone(&world.view(player).unwrap().form);
    form.choices.name = "Ann".into();
    world.gesture(player, Gesture::Edit(form.into()));
    world.wait(SECOND);
    assert_eq!(world.programs[&player].disk.settings.choices.name, "Ann");
}
