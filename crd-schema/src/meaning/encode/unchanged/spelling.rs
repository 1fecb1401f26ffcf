//! Comparisons that see through the spellings of one value.

use super::term::{Term, reading, term};
use crate::cel::charges::LIST_LITERAL;
use crate::cel::compose;
use crate::meaning::ValueSet;
use crate::meaning::annotations::Respelling;
use crate::model::{CollectVec, Release, Since, Types};

/// What all spellings of the value share, if that can be worked out for every valid one.
pub(super) fn canonical(set: &ValueSet, value: &Term) -> Option<Term> {
    Some(match set.rust.respelling? {
        // `type(x) == int` would be charged for the longest string.
        Respelling::NumberAsText if set.types.non_null() == Types::INT_OR_STRING => {
            term!(LIST_LITERAL + 5, "type({}) in [int] ? string(int({})) : {}", value, value, value)
        }
        _ if !set.types.is_only(Types::STRING) => return None,
        Respelling::WholeSeconds if set.is_parsed() => term!(1, "int({})", value),
        _ if set.is_parsed() => return None,
        Respelling::LowerCase => term!(reading(set), "{}.lowerAscii()", value),
        Respelling::Fallback(fallback) => {
            let names =
                set.docs.variants.iter().map(|(name, _)| compose::string(name)).collect_vec();
            let (cost, names) = (LIST_LITERAL + names.len() as u64, names.join(", "));
            let fallback = compose::string(fallback);
            term!(cost, "{} in [{names}] ? {} : {fallback}", value, value)
        }
        _ => return None,
    })
}

/// The value as CEL parses it. That fails for a few valid texts, such as 300 years or a leap second.
pub(super) fn parsed(set: &ValueSet, text: &Term, target: Release) -> Option<Term> {
    let read = reading(set) + 2;
    Some(
        match set
            .rust
            .respelling
            .filter(|_| set.types.is_only(Types::STRING) && !set.is_parsed())?
        {
            Respelling::GoDuration => term!(read, "duration({})", text),
            Respelling::IsoDuration => {
                term!(
                    6 * read,
                    "duration({}.lowerAscii().replace('pt', '').replace(' ', ''))",
                    text
                )
            }
            Respelling::TimeOfDay => term!(3 * read, "timestamp('2000-01-01T' + {} + 'Z')", text),
            Respelling::LocalTime => term!(2 * read, "timestamp({} + 'Z')", text),
            // Before 1.32 the server knows no size for an address, but does for a list of one.
            Respelling::Address if Since::AddressLibrary.holds_on(target) => {
                term!(read + LIST_LITERAL, "[ip({})]", text)
            }
            _ => return None,
        },
    )
}
