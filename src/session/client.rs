//! A player's side of the native protocol, wherever the referee runs. It shows only what the referee has confirmed.

use std::collections::VecDeque;
use std::time::Instant;

use super::{Closure, Command, Event, Failure, Match, Notice, Outbox, Protocol, Refused};
use crate::game::{Game, Move, Player, Terms};
use crate::ids::{Ticket, Token};
use crate::table::{Clocks, Presence};
use crate::text::Name;
use crate::wire::native::{Action, Entry, ErrorWord, Phase, Query, Refusal, Report, Request, Said, Status};

/// More than the referee sends again to a returning player.
const CHAT_REMEMBERED: usize = 32;

pub struct Client {
    protocol: Protocol,
    /// For the owner to deliver.
    pub requests: Vec<Request>,
    pub token: Option<Token>,
    /// A `Create` or `Join` that is not answered yet, with the token chosen for its seat.
    pub seeking: Option<(Token, Request)>,
    /// How a spectator finds the table in view again.
    pub ticket: Option<Ticket>,
    asked_to_watch: Option<Ticket>,
    /// The table as the reports so far describe it. It is shown once a status line completes it.
    draft: Option<Match>,
    in_snapshot: bool,
    event: u64,
    /// Sent, with the event that it answers, and not yet confirmed.
    unconfirmed: Option<(Move, u64)>,
    claim_at: Option<Instant>,
    creating: Option<Terms>,
    list: Vec<Entry>,
    chat: VecDeque<Said>,
}

impl Client {
    pub fn new(protocol: Protocol, token: Option<Token>) -> Client {
        Client {
            protocol,
            requests: Vec::new(),
            token,
            seeking: None,
            ticket: None,
            asked_to_watch: None,
            draft: None,
            in_snapshot: false,
            event: 0,
            unconfirmed: None,
            claim_at: None,
            creating: None,
            list: Vec::new(),
            chat: VecDeque::new(),
        }
    }

    pub fn awaits_referee(&self) -> bool {
        self.unconfirmed.is_some()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.claim_at
    }

    pub fn handle_timeout(&mut self, now: Instant, out: &mut Outbox) {
        if self.claim_at.take_if(|at| *at <= now).is_some() {
            self.publish(now, out);
        }
    }

    /// Forgets what the link left half said.
    pub fn handle_link_lost(&mut self) {
        (self.draft, self.claim_at) = (None, None);
        self.list.clear();
        self.requests.clear();
    }

    pub fn leave_table(&mut self, out: &mut Outbox) {
        (self.token, self.draft, self.unconfirmed, self.claim_at) = (None, None, None, None);
        self.chat.clear();
        out.leave_table();
    }

    /// A move is held until the referee has it, even across a lost link.
    pub fn play(&mut self, mv: Move, out: &mut Outbox) -> Result<(), Refused> {
        match out.shown() {
            None => return Refused::not_started(&Command::Play(mv)),
            Some(shown) if shown.is_spectator() => return Refused::because("You are only watching this game."),
            Some(_) if self.awaits_referee() => return Refused::because("Your last move is not confirmed yet."),
            Some(_) if self.event == 0 => return Refused::because("Wait until the connection is back."),
            Some(shown) => shown.tried(mv)?,
        };
        self.unconfirmed = Some((mv, self.event));
        // Otherwise the end of the next snapshot sends it.
        if self.draft.is_some() && !self.in_snapshot {
            self.requests.push(Request::Act(Action::Move(mv, Some(self.event))));
        }
        out.amend(|shown| shown.awaits_referee = true);
        Ok(())
    }

    pub fn handle_command(&mut self, command: Command, out: &mut Outbox) -> Result<(), Refused> {
        let request = match command {
            Command::Play(mv) | Command::Computed(mv) => return self.play(mv, out),
            Command::Offer(offer) => Request::Act(Action::Offer(offer)),
            Command::Decline => Request::Act(Action::Decline),
            Command::Resign => Request::Act(Action::Resign),
            Command::Claim => Request::Act(Action::Claim),
            Command::Say(text) => Request::Act(Action::Say(text)),
            Command::Quit => self.after_resigning(Request::Close, out),
            other if self.protocol != Protocol::Lobby => return Refused::elsewhere(&other),
            Command::Create(terms) => {
                self.creating = Some(terms);
                self.with_token(Request::Create(terms), out)
            }
            Command::List(query) => Request::List(query),
            Command::Join(ticket) => self.with_token(Request::Join(Some(ticket)), out),
            Command::Watch(ticket) => Request::Watch(*self.asked_to_watch.insert(ticket)),
            Command::Leave => self.after_resigning(Request::Leave, out),
            other => return Refused::elsewhere(&other),
        };
        self.requests.push(request);
        Ok(())
    }

    /// Queues the token for the seat that `request` asks for.
    pub fn with_token(&mut self, request: Request, out: &mut Outbox) -> Request {
        self.seeking = out.fresh_token().map(|token| (token, request.clone()));
        self.requests.extend(self.seeking.as_ref().map(|&(token, _)| Request::Token(token)));
        request
    }

    /// Leaving would resign too, but then we would not hear the result.
    fn after_resigning(&mut self, leave: Request, out: &Outbox) -> Request {
        if out.shown().is_some_and(|shown| shown.is_yours_to_finish()) {
            self.requests.push(Request::Act(Action::Resign));
        }
        leave
    }

    pub fn handle_report(&mut self, report: Report, now: Instant, out: &mut Outbox) {
        match report {
            Report::Created(id, code) => {
                if let Some(terms) = self.creating.take() {
                    self.leave_table(out);
                    out.emit(Event::Created(id, terms, code));
                }
            }
            Report::Game(entry) if self.list.len() < Query::PAGE_SIZE => self.list.push(entry),
            Report::Games(_, total) => out.emit(Event::Games(std::mem::take(&mut self.list), total)),
            Report::Table(id, terms) => {
                if out.shown().is_none_or(|shown| shown.number != id.0) {
                    self.chat.clear();
                }
                let asked = self.asked_to_watch.take();
                self.ticket = if terms.unlisted { asked.or(self.ticket) } else { Some(Ticket::Id(id)) };
                let names = [Name::or("", "Player 1"), Name::or("", "Player 2")];
                self.draft = Some(Match::new(id.0, self.protocol, Game::new(terms.variant), names, None));
                self.in_snapshot = true;
            }
            Report::Status(status) => self.handle_status(status, now, out),
            Report::Lobby => self.leave_table(out),
            Report::Error(refusal) => self.handle_refusal(refusal, out),
            Report::Bye => out.finish(Closure::Quit),
            news => self.handle_news(news, now, out),
        }
    }

    fn handle_refusal(&mut self, refusal: Refusal, out: &mut Outbox) {
        match refusal.word() {
            ErrorWord::Replaced => out.fail(Failure::Other(refusal.to_string())),
            // The link closes next, and is dialled again.
            ErrorWord::Idle => {}
            // A referee that does not know `token` chooses the tokens itself.
            ErrorWord::UnknownCommand if self.seeking.take().is_some() => {}
            ErrorWord::BadToken if self.protocol == Protocol::Lobby => {
                self.leave_table(out);
                out.notify(Notice::SeatGone);
            }
            // The token is kept: the host may yet resume the game.
            ErrorWord::BadToken => out.fail(Failure::GameGone),
            ErrorWord::Full if self.protocol == Protocol::Direct => out.fail(Failure::Other(refusal.to_string())),
            fault => {
                self.asked_to_watch = None;
                // A move that came too late was settled by a status line, and another may be on its way by now.
                if matches!(fault, ErrorWord::IllegalMove | ErrorWord::NotYourTurn) {
                    self.unconfirmed = None;
                    out.amend(|shown| shown.awaits_referee = false);
                }
                out.emit(Event::Refused(refusal.to_string()));
            }
        }
    }

    fn handle_news(&mut self, report: Report, now: Instant, out: &mut Outbox) {
        let Some(draft) = &mut self.draft else { return };
        let (you, is_live) = (draft.you, draft.outcome.is_none() && out.shown().is_some());
        let other = |player: Player, draft: &Match| (Some(player) != you).then(|| draft.names[player].clone());
        let notice = match report {
            Report::Seat(player, token) => {
                self.seeking.take_if(|(chosen, _)| *chosen == token);
                return (draft.you, self.token) = (Some(player), Some(token));
            }
            Report::Player(player, name) => return draft.names[player] = name,
            Report::Undone(kept) => return draft.game = draft.game.after(kept),
            Report::Moves(moves) => return play_all(&mut draft.game, &moves, out),
            Report::Moved(_, mv) => return play_all(&mut draft.game, &[mv], out),
            Report::Said(said) => return self.handle_chat(said, out),
            Report::Watchers(count) => {
                draft.watchers = count;
                None
            }
            Report::Offered(player, offer) => {
                draft.offer = Some((player, offer));
                other(player, draft).map(|name| Notice::Offered(name, offer))
            }
            Report::Declined(player, offer) => {
                draft.offer = None;
                other(player, draft).map(|name| Notice::Declined(name, offer))
            }
            Report::Away(player, wait) => {
                draft.presence[player] = Presence::Away(now + wait);
                other(player, draft).filter(|_| is_live).map(|name| Notice::Away(name, wait))
            }
            Report::Back(player) => {
                draft.presence[player] = Presence::Here;
                other(player, draft).filter(|_| is_live).map(Notice::Back)
            }
            Report::Left(player) => {
                (draft.presence[player], draft.offer) = (Presence::Left, None);
                other(player, draft).filter(|_| self.protocol == Protocol::Lobby).map(Notice::Left)
            }
            _ => return,
        };
        if !self.in_snapshot {
            self.publish(now, out);
            notice.into_iter().for_each(|notice| out.notify(notice));
        }
    }

    fn handle_chat(&mut self, said: Said, out: &mut Outbox) {
        let Some(draft) = self.draft.as_ref().filter(|_| !(self.in_snapshot && self.chat.contains(&said))) else {
            return;
        };
        out.emit(Event::Said(said.by, draft.names[said.by].clone(), said.text.clone()));
        self.chat.push_front(said);
        self.chat.truncate(CHAT_REMEMBERED);
    }

    fn handle_status(&mut self, status: Status, now: Instant, out: &mut Outbox) {
        let Some(draft) = &mut self.draft else { return };
        let was_snapshot = std::mem::take(&mut self.in_snapshot);
        self.token.take_if(|_| draft.you.is_none());
        let position = draft.game.position();
        draft.outcome = match status.phase {
            Phase::Waiting => {
                // Nothing can be shown until the snapshot that starts the game.
                self.in_snapshot = true;
                if out.shown().is_some() {
                    out.leave_table();
                }
                return;
            }
            Phase::Over(outcome)
                if outcome.winner.is_none() && draft.game.plies().is_empty() && out.shown().is_none() =>
            {
                self.leave_table(out);
                return out.notify(Notice::Withdrawn);
            }
            _ if position.score() != status.score => return out.fail(Failure::BadReferee),
            Phase::Turn(player) if position.turn() != Some(player) => return out.fail(Failure::BadReferee),
            Phase::Turn(_) => None,
            Phase::Over(outcome) => Some(outcome),
        };
        draft.clocks = status.clocks.map(|reading| {
            let mut clocks = Clocks::stopped(reading.left);
            clocks.run(draft.turn().filter(|_| reading.running), now);
            clocks
        });
        if status.event != self.event && !was_snapshot {
            draft.offer = None;
        }
        self.event = status.event;
        self.unconfirmed.take_if(|(_, cited)| *cited != status.event);
        if let Some((mv, cited)) = self.unconfirmed.filter(|_| was_snapshot) {
            self.requests.push(Request::Act(Action::Move(mv, Some(cited))));
        }
        self.publish(now, out);
    }

    fn publish(&mut self, now: Instant, out: &mut Outbox) {
        let Some(draft) = self.draft.as_mut().filter(|_| !self.in_snapshot) else { return };
        let opponent = draft.you.map(|you| (draft.names[you.other()].clone(), draft.presence[you.other()]));
        let claim_at = match opponent {
            Some((_, Presence::Away(at))) if draft.outcome.is_none() => Some(at),
            _ => None,
        };
        let could_claim = std::mem::replace(&mut draft.can_claim, claim_at.is_some_and(|at| at <= now));
        self.claim_at = claim_at.filter(|&at| at > now);
        draft.awaits_referee = self.unconfirmed.is_some();
        out.show(draft.clone());
        match opponent {
            Some((name, Presence::Left)) if self.protocol == Protocol::Direct => out.finish(Closure::PeerQuit(name)),
            Some((name, _)) if draft.can_claim && !could_claim => out.notify(Notice::Claimable(name)),
            _ => {}
        }
    }
}

fn play_all(game: &mut Game, moves: &[Move], out: &mut Outbox) {
    if moves.iter().try_for_each(|&mv| game.play(mv)).is_err() {
        out.fail(Failure::BadReferee);
    }
}
