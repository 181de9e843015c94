//! Reads English labels: their numbers, whom they mention, and whom they call the winner.

use crate::classic::board::Role;

const TIE: [&str; 9] = ["tie", "tied", "ties", "draw", "drawn", "stalemate", "both", "nobody", "neither"];
/// The subject comes before these, as a rule; it comes after the nouns.
const WINS: [&str; 6] = ["win", "wins", "won", "beats", "beat", "victorious"];
const WINNER: [&str; 4] = ["winner", "victory", "champion", "victor"];
const LOSES: [&str; 5] = ["lose", "loses", "lost", "loose", "looses"];
const LOSER: [&str; 1] = ["loser"];

/// Whose screen is read, and what the players are called.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub own: Role,
    pub names: [&'static str; 2],
}

pub fn words(text: &str) -> Vec<&str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// Whole numbers, without the parts of addresses and clocks, and without the number in `Player 1`.
pub fn numbers(text: &str) -> Vec<u16> {
    let pieces = text.split(|character: char| !character.is_alphanumeric() && character != '.');
    let pieces: Vec<_> = pieces.map(|piece| piece.trim_matches('.')).filter(|piece| !piece.is_empty()).collect();
    let names_a_player = |index: usize| {
        let is_bare =
            index > 0 && pieces[index - 1].eq_ignore_ascii_case("player") && matches!(pieces[index], "1" | "2");
        is_bare && !text.to_lowercase().contains("player:")
    };
    let value = |piece: &str| piece.trim_end_matches(char::is_alphabetic).parse().ok();
    (0..pieces.len()).filter(|&index| !names_a_player(index)).filter_map(|index| value(pieces[index])).collect()
}

/// Whether `text` has `name` as whole words, in any case.
pub fn has_name(text: &str, name: &str) -> bool {
    let (text, name) = (text.to_lowercase(), name.to_lowercase());
    words(&text).windows(words(&name).len()).any(|window| window == words(&name))
}

/// So that two texts which differ only in their scores are the same.
pub fn without_scores(text: &str) -> String {
    let words = words(text);
    let is_score = |index: usize| {
        words[index].parse::<u32>().is_ok() && (index == 0 || !words[index - 1].eq_ignore_ascii_case("player"))
    };
    (0..words.len()).filter(|&index| !is_score(index)).map(|index| words[index]).collect::<Vec<_>>().join(" ")
}

impl Viewpoint {
    /// Whom the word at `index` stands for.
    fn player(self, words: &[&str], index: usize) -> Option<Role> {
        let word = words[index].to_lowercase();
        let is_named = |role: &Role| {
            let name = self.names[role.index()];
            name.to_lowercase().split(' ').any(|part| part == word) || words[index] == &name[..1]
        };
        let next = words.get(index + 1).map(|next| next.to_lowercase()).unwrap_or_default();
        let word = if word == "player" { format!("player{next}") } else { word.clone() };
        Role::BOTH.into_iter().find(is_named).or(match word.as_str() {
            "server" | "host" | "player1" | "playerone" | "playera" | "p1" => Some(Role::Server),
            "client" | "guest" | "player2" | "playertwo" | "playerb" | "p2" => Some(Role::Client),
            "your" if next == "opponent" => None,
            "you" | "your" | "me" => Some(self.own),
            "opponent" | "they" | "them" | "other" => Some(self.own.other()),
            _ => None,
        })
    }

    /// In order, with none twice in a row.
    pub fn mentions(self, text: &str) -> Vec<Role> {
        let words = words(text);
        let mut players: Vec<_> = (0..words.len()).filter_map(|index| self.player(&words, index)).collect();
        players.dedup();
        players
    }

    /// Whom a text that is no more than a caption, such as `Mira's score`, is about.
    pub fn caption_of(self, text: &str) -> Option<Role> {
        let words = words(text);
        let is_plain = |index: usize| {
            self.player(&words, index).is_some()
                || (index > 0 && words[index - 1].eq_ignore_ascii_case("player"))
                || ["s", "score", "points", "boxes"].contains(&&*words[index].to_lowercase())
        };
        match self.mentions(text)[..] {
            [only] if (0..words.len()).all(is_plain) => Some(only),
            _ => None,
        }
    }

    /// Each winner that the text declares, with None for a tie.
    pub fn claims(self, text: &str) -> Vec<Option<Role>> {
        let lower = words(&text.to_lowercase()).join(" ");
        if lower.split(' ').any(|word| TIE.contains(&word)) || lower.contains("no winner") || lower.contains("no one") {
            return vec![None];
        }
        let sentences = text.split(['.', '!', ';', '\n', '|', '—']).flat_map(|part| part.split("  "));
        let mut claims: Vec<_> = sentences.flat_map(|sentence| self.winners(sentence)).map(Some).collect();
        if claims.is_empty() {
            claims.extend(self.winners(text).into_iter().map(Some));
        }
        claims
    }

    fn winners(self, sentence: &str) -> Vec<Role> {
        let words = words(sentence);
        let lower: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
        let word = |index: usize| lower.get(index).map_or("", String::as_str);
        let claim = |index: usize| {
            let before = (0..index).rev().find_map(|at| self.player(&words, at));
            let after = (index + 1..words.len()).find_map(|at| self.player(&words, at));
            let earlier = || (index.saturating_sub(2)..index).map(word);
            let is_noun = WINNER.contains(&word(index)) || LOSER.contains(&word(index));
            let follows = if is_noun {
                !earlier().any(|word| matches!(word, "is" | "are" | "re"))
            } else {
                word(index + 1) == "by"
            };
            let subject = if follows { after.or(before) } else { before.or(after) }?;
            let is_denied = earlier().any(|word| matches!(word, "not" | "t"));
            let has_won = WINS.contains(&word(index)) || WINNER.contains(&word(index));
            let has_lost = LOSES.contains(&word(index)) || LOSER.contains(&word(index));
            let is_about_the_game = word(index + 1) != "t" && !lower.iter().any(|word| word.starts_with("connect"));
            ((has_won || has_lost) && is_about_the_game).then_some(if has_won != is_denied {
                subject
            } else {
                subject.other()
            })
        };
        (0..words.len()).filter_map(claim).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT_THE_CLIENT: Viewpoint = Viewpoint { own: Role::Client, names: ["Mira", "Otto"] };

    #[test]
    fn a_winner_is_read_however_it_is_put() {
        let texts = [
            "Mira is the Winner",
            "GAME OVER! M wins!",
            "Mira: 40 Otto: 24 Winner: Mira",
            "Mira is the winner Otto: 24",
            "You lose",
            "Sorry Otto, you didn't win",
            "Your opponent won.",
            "Player 1 wins, 40 to Otto's 24",
            "Mira wins! Otto loses!",
            "Otto, the game was won by the server",
            "Winner!\nMira",
        ];
        for text in texts {
            let claims = AT_THE_CLIENT.claims(text);
            assert!(
                !claims.is_empty() && claims.iter().all(|&claim| claim == Some(Role::Server)),
                "{text}: {claims:?}"
            );
        }
        for text in ["Tie Game!", "you both WIN", "It's a draw, Otto", "There is no winner"] {
            assert_eq!(AT_THE_CLIENT.claims(text), [None], "{text}");
        }
        for text in ["Game over", "Red wins", "Otto's turn", "You lost the connection"] {
            assert_eq!(AT_THE_CLIENT.claims(text), [], "{text}");
        }
    }

    #[test]
    fn any_text_can_be_read() {
        let pieces =
            ["Mira", "wins", "player", "1", "99999999", "is", "by", "t", "İ", "é", ".", " ", "  ", "\n", "M", "winner"];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..rng.usize(..9)).map(|_| rng.choice(pieces).unwrap()).collect();
            assert!(AT_THE_CLIENT.claims(&text).len() + numbers(&text).len() <= 2 * words(&text).len(), "{text}");
            assert!(without_scores(&text).len() <= text.len());
        }
    }

    #[test]
    fn only_numbers_that_may_be_scores_are_read() {
        assert_eq!(numbers("Mira, Player 1 · you: 12. P2=3pts, at 127.0.0.1"), [12, 3]);
        assert_eq!(numbers("40-24 (Player: 1)"), [40, 24, 1]);
    }
}
