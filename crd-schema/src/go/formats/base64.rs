//! Base64, as Go reads it: the padding must be right, but the last digit may have spare bits set.

use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

const AS_GO: GeneralPurposeConfig = GeneralPurposeConfig::new()
    .with_decode_allow_trailing_bits(true)
    .with_decode_padding_mode(DecodePaddingMode::RequireCanonical);

static STANDARD: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, AS_GO);
static URL_SAFE: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, AS_GO);

/// The format `byte`, which unlike the decoders takes no empty text and no line break.
pub(super) fn is_byte_format(text: &str) -> bool {
    !text.is_empty() && STANDARD.decode(text).is_ok()
}

pub(crate) fn decode_standard(text: &str) -> Option<Vec<u8>> {
    decode(&STANDARD, text)
}

/// A rule sees a string of the format `byte` through this alphabet, although the format itself
/// asks for the standard one.
pub(crate) fn decode_url_safe(text: &str) -> Option<Vec<u8>> {
    decode(&URL_SAFE, text)
}

fn decode(engine: &GeneralPurpose, text: &str) -> Option<Vec<u8>> {
    engine.decode(text.replace(['\r', '\n'], "").as_str()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_what_go_takes() {
        for text in ["aGk=", "aGl=", "a\r\nGk\n=\n"] {
            assert_eq!(decode_standard(text).unwrap(), b"hi", "{text:?}");
        }
        for text in ["aGk", "aGk==", "a===", "====", "aQ=", "aQ==aQ==", "aG k=", "-_8="] {
            assert_eq!(decode_standard(text), None, "{text:?}");
        }
        assert_eq!(decode_standard("").unwrap(), b"");
        assert_eq!(decode_url_safe("-_8="), Some(vec![0xfb, 0xff]));
        assert_eq!(decode_url_safe("+/8="), None);
        assert!(is_byte_format("aGl=") && !is_byte_format("aGk=\n") && !is_byte_format(""));
    }
}
