/// The longest line, in bytes, without its line ending.
pub const MAX_LINE: usize = 4096;

#[derive(Debug, PartialEq, Eq)]
pub struct Overlong;

/// Cuts a byte stream into lines, wherever the network happened to split it.
#[derive(Default)]
pub struct LineBuffer {
    bytes: Vec<u8>,
    taken: usize,
}

impl LineBuffer {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.taken));
        self.bytes.extend_from_slice(bytes);
    }

    pub fn is_empty(&self) -> bool {
        self.taken == self.bytes.len()
    }

    /// Whether the waiting bytes open with a TLS record's type and major version.
    pub fn starts_with_tls(&self) -> bool {
        matches!(self.bytes[self.taken..], [0x14..=0x17, 0x03, ..])
    }

    /// The next whole line without its LF or CRLF. Bytes that are not UTF-8 become U+FFFD.
    pub fn next_line(&mut self) -> Result<Option<String>, Overlong> {
        let waiting = &self.bytes[self.taken..];
        let end = waiting.iter().position(|&byte| byte == b'\n');
        let line = &waiting[..end.unwrap_or(waiting.len())];
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > MAX_LINE {
            return Err(Overlong);
        }
        let Some(end) = end else { return Ok(None) };
        let line = String::from_utf8_lossy(line).into_owned();
        self.taken += end + 1;
        if self.is_empty() {
            // Thousands of connections are quiet most of the time, and hold no buffer meanwhile.
            *self = LineBuffer::default();
        }
        Ok(Some(line))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn the_limit_holds_with_or_without_a_line_ending() {
        let mut buffer = LineBuffer::default();
        buffer.push(&[b'x'; MAX_LINE]);
        buffer.push(b"\r");
        assert_eq!(buffer.next_line(), Ok(None));
        buffer.push(b"\n");
        assert_eq!(buffer.next_line(), Ok(Some("x".repeat(MAX_LINE))));
        buffer.push(&[b'x'; MAX_LINE + 1]);
        assert_eq!(buffer.next_line(), Err(Overlong));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_split_gives_the_same_lines(
            lines in prop::collection::vec(("[^\r\n]{0,20}", prop_oneof![Just("\n"), Just("\r\n")]), 0..12),
            chunk_sizes in prop::collection::vec(1..30_usize, 1..8),
        ) {
            let stream: String = lines.iter().map(|(line, ending)| format!("{line}{ending}")).collect();
            let (mut rest, mut buffer, mut read) = (stream.as_bytes(), LineBuffer::default(), Vec::new());
            for &size in chunk_sizes.iter().cycle() {
                if rest.is_empty() {
                    break;
                }
                buffer.push(rest.split_off(..size.min(rest.len())).unwrap());
                read.extend(std::iter::from_fn(|| buffer.next_line().unwrap()));
            }
            prop_assert_eq!(read, lines.into_iter().map(|(line, _)| line).collect::<Vec<_>>());
        }
    }
}
