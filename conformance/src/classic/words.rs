//! Splits a line of a case into words and quoted text.

use std::str::Chars;

/// The words in lower case, with [`QUOTED`] standing for the quoted text.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Words {
    pub words: Vec<String>,
    pub quoted: Vec<u8>,
}

pub const QUOTED: &str = "\"";

pub fn split(line: &str) -> Result<Words, String> {
    let mut found = Words::default();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        if let Some(inside) = rest.strip_prefix('"') {
            let mut characters = inside.chars();
            found.quoted = unquote(&mut characters)?;
            found.words.push(QUOTED.into());
            rest = characters.as_str();
        } else {
            let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            found.words.push(word.to_lowercase());
            rest = after;
        }
        rest = rest.trim_start();
    }
    Ok(found)
}

fn unquote(characters: &mut Chars) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    loop {
        match characters.next().ok_or("the closing quote is missing")? {
            '"' => return Ok(bytes),
            '\\' => bytes.push(escape(characters).ok_or(r#"the escapes are \", \\, \t and \xNN"#)?),
            character => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}

fn escape(characters: &mut Chars) -> Option<u8> {
    match characters.next()? {
        '"' => Some(b'"'),
        '\\' => Some(b'\\'),
        't' => Some(b'\t'),
        'x' => u8::from_str_radix(&characters.take(2).collect::<String>(), 16).ok(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_keeps_its_case_spaces_and_bytes() {
        let found = split(r#"Peer   greets "A #\"\xE9 "  # why"#).unwrap();
        assert_eq!(found.words, ["peer", "greets", QUOTED]);
        assert_eq!(found.quoted, b"A #\"\xE9 ");
    }
}
