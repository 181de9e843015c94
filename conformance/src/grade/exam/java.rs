//! Just enough reading of Java sources to find the class to run.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::grade::class::file_name;

pub struct JavaFile {
    pub path: PathBuf,
    /// The folder that its package counts from.
    pub root: PathBuf,
    /// With its package.
    pub class: String,
    /// The words and signs outside comments and strings.
    words: Vec<String>,
}

impl JavaFile {
    /// Reads a file, and writes it back as plain UTF-8. A module's description is removed: programs run on the class path.
    pub fn tidy(path: &Path) -> io::Result<Option<Self>> {
        if file_name(path) == "module-info.java" {
            return fs::remove_file(path).map(|()| None);
        }
        let text = String::from_utf8_lossy(&fs::read(path)?).trim_start_matches('\u{feff}').to_owned();
        fs::write(path, &text)?;
        Ok(Some(Self::new(path, &text)))
    }

    fn new(path: &Path, text: &str) -> Self {
        let words = words(text);
        let package: Vec<_> = match words.split_first() {
            Some((first, rest)) if first == "package" => rest.iter().take_while(|word| *word != ";").cloned().collect(),
            _ => Vec::new(),
        };
        let folder = path.parent().unwrap_or(path);
        let in_its_folders = folder.ends_with(package.iter().collect::<PathBuf>());
        let root = folder.ancestors().nth(if in_its_folders { package.len() } else { 0 }).unwrap_or(folder);
        let class = [package, vec![file_name(&path.with_extension(""))]].concat().join(".");
        Self { path: path.to_owned(), root: root.to_owned(), class, words }
    }

    fn has_main(&self) -> bool {
        self.words.windows(3).any(|three| three == ["void", "main", "("])
    }

    fn uses(&self, names: &[&str]) -> bool {
        self.words.iter().any(|word| names.contains(&word.as_str()))
    }
}

/// Earlier assignments and small tests are often handed in too. The game is what reaches both a window and the network.
pub fn choose_main(sources: &[JavaFile]) -> Option<&JavaFile> {
    let rank = |main: &&JavaFile| {
        let reached = reached_from(main, sources);
        let reaches = |names: &[&str]| reached.iter().any(|file| file.uses(names));
        let is_test = main.class.to_lowercase().contains("test");
        (reaches(&["JFrame", "Frame"]), reaches(&["ServerSocket", "ServerSocketChannel"]), !is_test, reached.len())
    };
    sources.iter().rev().filter(|file| file.has_main()).max_by_key(rank)
}

fn reached_from<'a>(main: &'a JavaFile, sources: &'a [JavaFile]) -> Vec<&'a JavaFile> {
    let mut others: Vec<_> = sources.iter().filter(|file| file.root == main.root && file.path != main.path).collect();
    let (mut reached, mut next) = (vec![main], 0);
    while let Some(&file) = reached.get(next) {
        reached.extend(others.extract_if(.., |other| file.uses(&[other.class.rsplit('.').next().unwrap_or_default()])));
        next += 1;
    }
    reached
}

fn words(text: &str) -> Vec<String> {
    let is_letter = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let past = |start: usize, end: &str| rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len());
        let length = match first {
            _ if rest.starts_with("//") => past(2, "\n"),
            _ if rest.starts_with("/*") => past(2, "*/"),
            '"' | '\'' => literal_length(rest, first),
            _ if is_letter(first) => rest.find(|character| !is_letter(character)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        if is_letter(first) || matches!(first, '(' | ';') {
            words.push(rest[..length].to_owned());
        }
        rest = &rest[length..];
    }
    words
}

fn literal_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote || character == '\n' {
            return at + 1;
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "public static void main (String[] args) {}";

    #[test]
    fn the_networked_game_is_chosen_over_earlier_work_and_tests() {
        let files = [
            ("pa4/Dots.java", format!("class Dots extends JFrame {{ {MAIN} }} // no ServerSocket yet")),
            ("pa5/src/a/Echo.java", format!("package a; class Echo {{ ServerSocket s; {MAIN} }}")),
            ("pa5/src/a/GameTest.java", format!("package a; class GameTest {{ Game g; {MAIN} }}")),
            (
                "pa5/src/a/b/Game.java",
                format!("/* é */ package a.b; class Game extends JFrame {{ Net n; char c = '\"'; {MAIN} }}"),
            ),
            ("pa5/src/a/Net.java", format!("package a; class Net {{ ServerSocket s; /* {MAIN} */ }}")),
        ];
        let sources = files.map(|(path, text)| JavaFile::new(Path::new(path), &text));
        let main = choose_main(&sources).unwrap();
        assert_eq!((main.class.as_str(), main.root.to_str()), ("a.b.Game", Some("pa5/src")));
        assert!(choose_main(&sources[4..]).is_none());
    }

    #[test]
    fn any_text_can_be_split_into_words() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..rng.usize(..12))
                .map(|_| rng.choice("/*\"'\\\né李a(; ".chars().collect::<Vec<_>>()).unwrap())
                .collect();
            assert!(words(&text).iter().all(|word| text.contains(word)), "{text}");
        }
    }

    #[test]
    fn a_file_outside_the_folders_of_its_package_keeps_the_package() {
        let file = JavaFile::new(Path::new("ann/Game.java"), "package dots; \"unfinished \\");
        assert_eq!((file.class.as_str(), file.root.to_str()), ("dots.Game", Some("ann")));
    }
}
