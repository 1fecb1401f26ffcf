//! Bytes to text, and places in that text.

use std::ops::Range;
use std::sync::OnceLock;

use crate::model::{Code, Diagnostic, Excerpt, Location};

/// The most bytes that one file may have.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

const BLOCK_BYTES: usize = 1024;

/// How much of a long line an excerpt has on each side of a finding, since JSON may be one line.
const CONTEXT_BYTES: usize = 200;

/// The content of one file.
pub(crate) struct Text {
    name: Option<String>,
    content: String,
    /// Why the content is not what the file's author wrote.
    damage: Option<Diagnostic>,
    line_starts: OnceLock<Vec<usize>>,
    /// The characters before each block, so that a column in a file of one line is found quickly.
    block_starts: OnceLock<Vec<usize>>,
    /// Where each document starts, and the bytes of the name in its `# Source:` line.
    sources: OnceLock<Vec<(usize, Option<Range<usize>>)>>,
}

impl Text {
    /// Reads UTF-8, or UTF-16 after a byte order mark, as kubectl does.
    pub(crate) fn decode(bytes: &[u8]) -> Self {
        if bytes.len() > MAX_FILE_BYTES {
            let message = format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
            let error = Diagnostic::error(Code::FileTooLarge, message)
                .at_bytes(0..0)
                .with_help("split it into several");
            return Self::new(String::new(), Some(error));
        }
        let (content, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        let damage = content.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged).map(|at| {
            let message = format!("the file is not valid {}", encoding.name());
            Diagnostic::error(Code::FileEncoding, message)
                .at_bytes(at..at + char::REPLACEMENT_CHARACTER.len_utf8())
                .with_help("save it as UTF-8: kubectl would replace this character with U+FFFD")
        });
        // kubectl ends the last line too, which shows in a block of text.
        let last_break = if content.ends_with('\n') { "" } else { "\n" };
        Self::new([&content, last_break].concat(), damage)
    }

    fn new(content: String, damage: Option<Diagnostic>) -> Self {
        Self {
            name: None,
            content,
            damage,
            line_starts: OnceLock::new(),
            block_starts: OnceLock::new(),
            sources: OnceLock::new(),
        }
    }

    pub(crate) fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.content
    }

    pub(crate) fn intact(&self) -> Result<&str, Diagnostic> {
        self.damage.clone().map_or(Ok(&self.content), Err)
    }

    /// The number of the line that holds a byte, and the line's bytes without its line break.
    fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let bytes = self.content.as_bytes();
            let later = (1..=bytes.len()).filter(|at| match bytes[at - 1] {
                b'\r' => !matches!(bytes[*at..], [b'\n', ..] | [b'\r', b'\n', ..]),
                other => other == b'\n',
            });
            std::iter::once(0).chain(later).collect()
        });
        let number = starts.partition_point(|start| *start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(self.content.len());
        (number, start..start + self.content[start..end].trim_end_matches(['\n', '\r']).len())
    }

    /// Gives a finding about some bytes of this text its location.
    pub(crate) fn locate(&self, found: Diagnostic) -> Diagnostic {
        let excerpt = self.excerpt(found.bytes());
        found.with_excerpt(excerpt)
    }

    /// Of a span of several lines, only the first is kept.
    pub(super) fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let (number, line) = self.line_at(span.start);
        let at = span.start.min(line.end);
        let column = self.characters_before(at) - self.characters_before(line.start) + 1;
        let boundary = |offset: &usize| self.content.is_char_boundary(*offset);
        let start =
            (at.saturating_sub(CONTEXT_BYTES).max(line.start)..at).find(boundary).unwrap_or(at);
        let end = (at..=line.end.min(at + CONTEXT_BYTES)).rfind(boundary).unwrap_or(at);
        Excerpt {
            location: Location {
                file: self.name.clone(),
                line: number,
                column: Some(column),
                source: self.source_at(at),
            },
            text: self.content[start..end].to_owned(),
            marked: at - start..span.end.clamp(at, end) - start,
        }
    }

    /// `helm template` opens each document with a comment that names its template.
    fn source_at(&self, offset: usize) -> Option<String> {
        const MARK: &str = "# Source: ";
        let sources = self.sources.get_or_init(|| {
            let (mut sources, mut start, mut is_first) = (vec![], 0, true);
            for line in self.content.split_inclusive('\n') {
                let name = start + MARK.len()..start + line.trim_end().len();
                if is_first {
                    let is_named =
                        line.starts_with(MARK) && (1..=CONTEXT_BYTES).contains(&name.len());
                    sources.push((start, is_named.then_some(name)));
                }
                (start, is_first) = (start + line.len(), line.starts_with("---"));
            }
            sources
        });
        let (_, name) = sources[..sources.partition_point(|(start, _)| *start <= offset)].last()?;
        Some(self.content[name.clone()?].to_owned())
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
