//! The text that Go writes for a float.

use std::fmt::{Display, LowerExp};

/// `%g`, with the fewest digits that tell the number from others of its width.
pub(crate) fn general(float: impl Display + LowerExp) -> String {
    let scientific = format!("{float:e}");
    match digits_and_power(&scientific) {
        Some((digits, power @ (..-4 | 6..))) => format!("{digits}e{power:+03}"),
        Some(_) => float.to_string(),
        None => match scientific.as_str() {
            "inf" => "+Inf".to_owned(),
            "-inf" => "-Inf".to_owned(),
            _ => "NaN".to_owned(),
        },
    }
}

/// As `encoding/json` writes a finite number.
pub(super) fn json(float: f64) -> String {
    match digits_and_power(&format!("{float:e}")) {
        Some((digits, power @ (..-6 | 21..))) => format!("{digits}e{power:+}"),
        _ => float.to_string(),
    }
}

/// `None` for an infinity or NaN.
fn digits_and_power(scientific: &str) -> Option<(&str, i32)> {
    let (digits, power) = scientific.split_once('e')?;
    Some((digits, power.parse().ok()?))
}

/// `int64(float)`, as the server's x86-64 code does it.
pub(crate) fn cast(float: f64) -> i64 {
    if float < crate::model::I64_END { float as i64 } else { i64::MIN }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exponent_starts_where_go_starts_it() {
        for (float, with_g, in_json) in [
            (0.0, "0", "0"),
            (0.0001, "0.0001", "0.0001"),
            (1e-6, "1e-06", "0.000001"),
            (-1.5e-7, "-1.5e-07", "-1.5e-7"),
            (999_999.5, "999999.5", "999999.5"),
            (1e6, "1e+06", "1000000"),
            (1e21, "1e+21", "1e+21"),
        ] {
            assert_eq!((general(float), json(float)), (with_g.into(), in_json.into()));
        }
        assert_eq!(general(0.1_f32), "0.1");
        assert_eq!([f64::INFINITY, -f64::INFINITY, f64::NAN].map(general), ["+Inf", "-Inf", "NaN"]);
    }
}
