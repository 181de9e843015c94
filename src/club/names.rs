//! Which names a person would take for the same.

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use crate::text::Name;

/// Two names are alike if they have either key in common. One key is blind to case in every script, and the other
/// to small letters that resemble each other only while they are small, as the Greek ν and v do.
pub fn keys(name: &str) -> [String; 2] {
    let plain: String = name.nfkc().collect();
    [shape(&plain.to_uppercase()), shape(&plain)]
}

pub fn looks_alike(one: &Name, other: &str) -> bool {
    keys(one.as_str()).into_iter().zip(keys(other)).any(|(one, other)| one == other)
}

/// Whether they differ only in case, spacing, punctuation or accents.
pub fn is_same(one: &Name, other: &Name) -> bool {
    let typed = |name: &Name| name.as_str().nfkd().filter(|c| c.is_alphanumeric()).collect::<String>().to_uppercase();
    typed(one) == typed(other)
}

/// The letters and digits, without accents, each as the one that Unicode says it can be confused with.
fn shape(text: &str) -> String {
    // These count as letters, and leave no mark.
    let is_filler = |c: char| matches!(c, '\u{115f}' | '\u{1160}');
    let letters = |text: &str| skeleton(text).filter(|&c| c.is_alphanumeric() && !is_filler(c)).collect::<String>();
    // A capital I passes for an l, and case does not count, so neither does the dot.
    letters(&letters(text).to_lowercase()).replace('i', "l")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_letters_of_other_scripts_make_no_new_name() {
        for (name, twins) in [
            ("Amy", &["AMY", "a m y", "Аmу", "Arny", "Ａｍｙ", "Amy!", "A\u{200d}my", "Amy\u{3164}", "Ámy", "𝐀𝐦𝐲"][..]),
            ("Ian", &["lan", "1an", "IAN", "Ιan"]),
            ("Eva", &["Eνa", "ΕVA"]),
            ("Мила", &["мила", "МИЛА"]),
            ("Straße", &["STRASSE"]),
        ] {
            twins.iter().for_each(|twin| assert!(looks_alike(&name.parse().unwrap(), twin), "{twin}"));
        }
    }

    #[test]
    fn names_that_differ_to_the_eye_are_free() {
        for (name, other) in
            [("Amy", "Amy B"), ("Amy", "Ami"), ("李雷", "李娜"), ("Bot 1", "Bot 2"), ("Bot 1", "Bot 11")]
        {
            assert!(!looks_alike(&name.parse().unwrap(), other), "{other}");
        }
    }
}
