//! Bytes to text, and places in that text.

use std::ops::Range;
use std::sync::OnceLock;

use super::Flaw;
use crate::model::Code;

/// The most bytes that one file may have.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

const BLOCK_BYTES: usize = 1024;

/// The content of one file.
pub(crate) struct Text {
    content: String,
    /// Why the content is not what the file's author wrote.
    damage: Option<Flaw>,
    line_starts: OnceLock<Vec<usize>>,
    /// The characters before each block, so that a column in a file of one line is found quickly.
    block_starts: OnceLock<Vec<usize>>,
}

/// Both are counted from 1, the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Text {
    /// Reads UTF-8, or UTF-16 after a byte order mark, as kubectl does.
    pub(crate) fn decode(bytes: &[u8]) -> Self {
        if bytes.len() > MAX_FILE_BYTES {
            let message = format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
            let flaw =
                Flaw::new(Code::FileTooLarge, 0..0, message).with_help("split it into several");
            return Self::new(String::new(), Some(flaw));
        }
        let (content, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        let damage = content.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged).map(|at| {
            let message = format!("the file is not valid {}", encoding.name());
            Flaw::new(Code::FileEncoding, at..at + char::REPLACEMENT_CHARACTER.len_utf8(), message)
                .with_help("save it as UTF-8: kubectl would replace this character with U+FFFD")
        });
        Self::new(content.into_owned(), damage)
    }

    fn new(content: String, damage: Option<Flaw>) -> Self {
        Self { content, damage, line_starts: OnceLock::new(), block_starts: OnceLock::new() }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.content
    }

    pub(super) fn intact(&self) -> Result<&str, Flaw> {
        self.damage.clone().map_or(Ok(&self.content), Err)
    }

    /// The number of the line that holds a byte, and the line's bytes without its line break.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let bytes = self.content.as_bytes();
            let later = (1..=bytes.len()).filter(|at| match bytes[at - 1] {
                b'\r' => bytes.get(*at) != Some(&b'\n'),
                other => other == b'\n',
            });
            std::iter::once(0).chain(later).collect()
        });
        let number = starts.partition_point(|start| *start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(self.content.len());
        (number, start..start + self.content[start..end].trim_end_matches(['\n', '\r']).len())
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let (line, bytes) = self.line_at(offset);
        Position {
            line,
            column: self.characters_before(offset) - self.characters_before(bytes.start) + 1,
        }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let bytes = self.content.as_bytes();
        let characters = |bytes: &[u8]| bytes.iter().filter(|byte| *byte & 0xc0 != 0x80).count();
        let starts = self.block_starts.get_or_init(|| {
            let later = bytes.chunks(BLOCK_BYTES).scan(0, |sum, block| {
                *sum += characters(block);
                Some(*sum)
            });
            std::iter::once(0).chain(later).collect()
        });
        starts[offset / BLOCK_BYTES] + characters(&bytes[offset - offset % BLOCK_BYTES..offset])
    }
}
