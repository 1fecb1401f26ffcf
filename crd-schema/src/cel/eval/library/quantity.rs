//! Resource quantities, such as `500m` and `2Gi`.

use std::cmp::Ordering;

use super::{Function, overloads};
use crate::cel::eval::Stop;
use crate::cel::eval::value::Value::{Bool, Double, Int, Semver, String as Str};
use crate::cel::eval::value::{Value, error, invalid, no_overload};

const TOO_PRECISE: Stop = Stop::Unsupported("a quantity of more than 38 digits");
const NANO: i32 = -9;

/// `digits` times ten to the `power`.
#[derive(Clone, Copy)]
pub(in crate::cel) struct Quantity {
    digits: i128,
    power: i32,
    /// Whether the server holds it in 64 bits. Only then can it be an integer.
    is_compact: bool,
}

pub(super) fn named(name: &str) -> Option<Function> {
    use Value::Quantity as Q;
    Some(match name {
        "quantity" => overloads!(in call; [Str(text)] => Q(Quantity::parse(call.read(text)?)?)),
        "isQuantity" => overloads!(in call; [Str(text)] => {
            Bool(!matches!(Quantity::parse(call.read(text)?), Err(Stop::Error(_))))
        }),
        "sign" => overloads!([Q(amount)] => Int(amount.digits.signum() as i64)),
        "isInteger" => overloads!([Q(amount)] => Bool(amount.as_integer().is_some())),
        "asInteger" => {
            overloads!([Q(amount)] => Int(amount.as_integer().ok_or_else(|| error("the quantity is not an integer"))?))
        }
        "asApproximateFloat" => overloads!([Q(amount)] => {
            let scale = 10_f64.powi(amount.power.saturating_abs());
            Double(amount.digits as f64 * if amount.power < 0 { 1.0 / scale } else { scale })
        }),
        "add" => overloads! {
            [Q(a), Q(b)] => Q(a.plus(*b)?),
            [Q(a), Int(b)] => Q(a.plus(Quantity::whole(*b))?),
        },
        "sub" => overloads! {
            [Q(a), Q(b)] => Q(a.plus(b.negated())?),
            [Q(a), Int(b)] => Q(a.plus(Quantity::whole(*b).negated())?),
        },
        "compareTo" => |pair, _| Ok(Int(order(pair)? as i64)),
        "isLessThan" => |pair, _| Ok(Bool(order(pair)?.is_lt())),
        "isGreaterThan" => |pair, _| Ok(Bool(order(pair)?.is_gt())),
        _ => return None,
    })
}

/// Versions have the same three methods.
fn order(arguments: &[Value]) -> Result<Ordering, Stop> {
    match arguments {
        [Value::Quantity(a), Value::Quantity(b)] => Ok(a.order(b)),
        [Semver(a), Semver(b)] => Ok(a.cmp(b)),
        _ => Err(no_overload(arguments)),
    }
}

/// The powers of 2 and of 10 that a suffix stands for.
fn suffix_powers(suffix: &str) -> Option<(u32, i32)> {
    const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
    const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    if let Some(step) = DECIMAL.iter().position(|known| *known == suffix) {
        return Some((0, NANO + 3 * step as i32));
    }
    if let Some(step) = BINARY.iter().position(|known| *known == suffix) {
        return Some((10 * (step as u32 + 1), 0));
    }
    Some((0, suffix.strip_prefix(['e', 'E'])?.parse::<i64>().ok()? as i32))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

impl Quantity {
    fn whole(number: i64) -> Self {
        Self { digits: number.into(), power: 0, is_compact: true }
    }

    fn parse(text: &str) -> Result<Self, Stop> {
        let malformed = || invalid(text, "a quantity");
        let (written, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let (twos, tens) =
            suffix_powers(suffix).filter(|_| !text.is_empty()).ok_or_else(malformed)?;
        let whole = written.trim_start_matches('0');
        let width = whole.len().max(1) + fraction.len();
        let power = tens.saturating_sub(i32::try_from(fraction.len()).unwrap_or(i32::MAX));
        let is_compact = match twos {
            0 => width <= 18 && power >= NANO,
            _ => fraction.is_empty() && width + twos as usize * 3 / 10 <= 14,
        };
        if !is_compact && written.is_empty() && fraction.is_empty() {
            return Err(malformed());
        }
        let digits = format!("0{whole}{fraction}").parse::<i128>().ok();
        let digits = digits.and_then(|digits| digits.checked_mul(1 << twos)).ok_or(TOO_PRECISE)?;
        let mut quantity = Self { digits, power, is_compact };
        if !is_compact && digits != 0 {
            quantity = quantity.in_nanos();
            let most = Self { is_compact, ..Self::whole(i64::MAX) };
            if twos > 0 && quantity.order(&most).is_gt() {
                quantity = most;
            }
        }
        Ok(if text.starts_with('-') { quantity.negated() } else { quantity })
    }

    /// Rounds a positive quantity up.
    fn in_nanos(self) -> Self {
        let digits = match 10_i128.checked_pow(NANO.abs_diff(self.power)) {
            _ if self.power >= NANO => self.digits_at(NANO),
            Some(divisor) => Some((self.digits - 1) / divisor + 1),
            None => Some(1),
        };
        digits.map_or(self, |digits| Self { digits, power: NANO, ..self })
    }

    /// The digits for a `power` that is no higher than its own.
    fn digits_at(self, power: i32) -> Option<i128> {
        match self.digits {
            0 => Some(0),
            digits => digits.checked_mul(10_i128.checked_pow(self.power.abs_diff(power))?),
        }
    }

    fn negated(self) -> Self {
        Self { digits: self.digits.saturating_neg(), ..self }
    }

    fn as_integer(self) -> Option<i64> {
        (self.is_compact && self.power >= 0).then(|| self.digits_at(0)?.try_into().ok())?
    }

    fn plus(self, other: Self) -> Result<Self, Stop> {
        let is_compact = self.is_compact && other.is_compact;
        match (self.digits, other.digits) {
            (_, 0) if is_compact => return Ok(self),
            (0, _) if is_compact => return Ok(other),
            _ => {}
        }
        let power = self.power.min(other.power);
        let (left, right) = self.digits_at(power).zip(other.digits_at(power)).ok_or(TOO_PRECISE)?;
        let digits = left.checked_add(right).ok_or(TOO_PRECISE)?;
        let fits = [left, right, digits].into_iter().all(|digits| i64::try_from(digits).is_ok());
        Ok(Self { digits, power, is_compact: is_compact && fits })
    }

    pub(in crate::cel::eval) fn order(&self, other: &Self) -> Ordering {
        let power = self.power.min(other.power);
        // At most one side is scaled, and if it overflows then it is the further from zero.
        match (self.digits_at(power), other.digits_at(power)) {
            (Some(left), Some(right)) => left.cmp(&right),
            (None, _) => self.digits.cmp(&0),
            (_, None) => 0.cmp(&other.digits),
        }
    }
}
