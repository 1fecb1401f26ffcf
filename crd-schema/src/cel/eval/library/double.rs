//! The texts that `double()` reads, which are those of Go's `strconv.ParseFloat`.

/// The power of two of the least double.
const LEAST_POWER: i64 = -1074;

/// Go refuses a number too large to hold, and a sign on NaN.
pub(super) fn parse(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let double = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => {
            // The prefix counts as a digit, so an underscore may follow it.
            let digits = without_underscores(&format!("0{}", &unsigned[2..]), 16)?;
            let magnitude = hexadecimal(&digits[1..])?;
            if text.starts_with('-') { -magnitude } else { magnitude }
        }
        _ => without_underscores(text, 10)?.parse().ok()?,
    };
    let is_overflow = double.is_infinite() && text.contains(|c: char| c.is_ascii_digit());
    let is_signed_nan = double.is_nan() && unsigned != text;
    (!is_overflow && !is_signed_nan).then_some(double)
}

/// `None` unless each is between two digits.
fn without_underscores(text: &str, radix: u32) -> Option<String> {
    let is_digit = |character: char| character.is_digit(radix);
    for (at, _) in text.match_indices('_') {
        if !text[..at].ends_with(is_digit) || !text[at + 1..].starts_with(is_digit) {
            return None;
        }
    }
    Some(text.replace('_', ""))
}

/// Reads a text such as `1.8p-3`.
fn hexadecimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut power = 0;
    let exponent_digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    if exponent_digits.is_empty() || whole.len() + fraction.len() == 0 {
        return None;
    }
    for digit in exponent_digits.chars() {
        power = (power * 10 + i64::from(digit.to_digit(10)?)).min(i32::MAX.into());
    }
    if exponent.starts_with('-') {
        power = -power;
    }
    power -= 4 * fraction.len() as i64;
    let mut mantissa = 0;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa < 1 << 56 {
            mantissa = mantissa * 16 + digit;
        } else {
            // A digit this far down can only break a tie.
            mantissa |= u64::from(digit != 0);
            power += 4;
        }
    }
    Some(scaled(mantissa, power))
}

/// The double nearest to `mantissa` times two to the `power`. The mantissa has at most 60 bits.
fn scaled(mut mantissa: u64, mut power: i64) -> f64 {
    let spare_bits = 64 - i64::from(mantissa.leading_zeros()) - i64::from(f64::MANTISSA_DIGITS);
    let dropped = spare_bits.max(LEAST_POWER - power);
    if dropped > 0 {
        let shift = dropped.min(62);
        let is_odd = (mantissa >> shift) & 1;
        mantissa = (mantissa + (1 << (shift - 1)) - 1 + is_odd) >> shift;
        power += dropped;
    }
    // In two steps, because the power alone may be out of range.
    let power = power.min(2000) as i32;
    mantissa as f64 * 2_f64.powi(power / 2) * 2_f64.powi(power - power / 2)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn reads_hexadecimal_and_underscores() {
        for (text, expected) in [
            ("1_0.2_5e0_1", 102.5),
            ("-0X_a.8P+1", -21.0),
            ("0x.4p0", 0.25),
            ("0x0p99999999999999999999", 0.0),
            ("0x1.fffffffffffffp1023", f64::MAX),
            ("0x1.00000000000008p0", 1.0),
            ("0x1.0000000000000800000001p0", 1.0 + f64::EPSILON),
            ("0x1p-1075", 0.0),
            ("0x1.01p-1075", 5e-324),
            ("0x1p-99999999999999999999", 0.0),
            ("-Infinity", f64::NEG_INFINITY),
        ] {
            assert_eq!(parse(text), Some(expected), "{text}");
        }
    }

    #[test]
    fn refuses_what_go_refuses() {
        let malformed = ["", "_1", "1_", "1__0", "1_.0", "1_e1", "0x1", "0xp0", "0x1p", "0xép0"];
        for text in malformed.into_iter().chain(["-NaN", "--0x1p0", "1e309", "0x1p1024"]) {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
