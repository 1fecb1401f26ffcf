//! Base64.

/// The characters before the padding, if the padding is right.
fn unpadded(text: &str) -> Option<&str> {
    let body = text.trim_end_matches('=');
    (text.len().is_multiple_of(4) && text.len() - body.len() <= 2).then_some(body)
}

pub(crate) fn is_standard(text: &str) -> bool {
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    !text.is_empty() && unpadded(text).is_some_and(|body| body.bytes().all(is_digit))
}

/// Reads the URL-safe alphabet, as the server does for a rule, although the format itself asks for
/// the standard one.
#[cfg(feature = "cel")]
pub(crate) fn decode_url_safe(text: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut pending, mut bits) = (Vec::new(), 0_u32, 0);
    for byte in unpadded(&text.replace(['\r', '\n'], ""))?.bytes() {
        let digit = match byte {
            b'A'..=b'Z' => byte - b'A',
            b'a'..=b'z' => byte - b'a' + 26,
            b'0'..=b'9' => byte - b'0' + 52,
            b'-' => 62,
            b'_' => 63,
            _ => return None,
        };
        pending = pending << 6 | u32::from(digit);
        bits += 6;
        if bits >= 8 {
            bits -= 8;
            bytes.push((pending >> bits) as u8);
        }
    }
    Some(bytes)
}
