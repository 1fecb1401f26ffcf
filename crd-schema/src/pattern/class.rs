//! Sets of characters.

use regex_syntax::hir::{self, ClassUnicode, ClassUnicodeRange, HirKind};

/// Go's tables are of this Unicode release; those of `regex-syntax` are newer.
const GO_UNICODE: &str = r"\p{age=15.0}";

const CATEGORIES: &str = "C Cc Cf Co Cs L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No \
    P Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs";

const SCRIPTS: &str = "Adlam Ahom Anatolian_Hieroglyphs Arabic Armenian Avestan Balinese Bamum \
    Bassa_Vah Batak Bengali Bhaiksuki Bopomofo Brahmi Braille Buginese Buhid Canadian_Aboriginal \
    Carian Caucasian_Albanian Chakma Cham Cherokee Chorasmian Common Coptic Cuneiform Cypriot \
    Cypro_Minoan Cyrillic Deseret Devanagari Dives_Akuru Dogra Duployan Egyptian_Hieroglyphs \
    Elbasan Elymaic Ethiopic Georgian Glagolitic Gothic Grantha Greek Gujarati Gunjala_Gondi \
    Gurmukhi Han Hangul Hanifi_Rohingya Hanunoo Hatran Hebrew Hiragana Imperial_Aramaic Inherited \
    Inscriptional_Pahlavi Inscriptional_Parthian Javanese Kaithi Kannada Katakana Kawi Kayah_Li \
    Kharoshthi Khitan_Small_Script Khmer Khojki Khudawadi Lao Latin Lepcha Limbu Linear_A \
    Linear_B Lisu Lycian Lydian Mahajani Makasar Malayalam Mandaic Manichaean Marchen \
    Masaram_Gondi Medefaidrin Meetei_Mayek Mende_Kikakui Meroitic_Cursive Meroitic_Hieroglyphs \
    Miao Modi Mongolian Mro Multani Myanmar Nabataean Nag_Mundari Nandinagari New_Tai_Lue Newa \
    Nko Nushu Nyiakeng_Puachue_Hmong Ogham Ol_Chiki Old_Hungarian Old_Italic Old_North_Arabian \
    Old_Permic Old_Persian Old_Sogdian Old_South_Arabian Old_Turkic Old_Uyghur Oriya Osage \
    Osmanya Pahawh_Hmong Palmyrene Pau_Cin_Hau Phags_Pa Phoenician Psalter_Pahlavi Rejang Runic \
    Samaritan Saurashtra Sharada Shavian Siddham SignWriting Sinhala Sogdian Sora_Sompeng Soyombo \
    Sundanese Syloti_Nagri Syriac Tagalog Tagbanwa Tai_Le Tai_Tham Tai_Viet Takri Tamil Tangsa \
    Tangut Telugu Thaana Thai Tibetan Tifinagh Tirhuta Toto Ugaritic Vai Vithkuqi Wancho \
    Warang_Citi Yezidi Yi Zanabazar_Square";

/// Each class as the two ends of each of its ranges.
const POSIX: &[(&str, &str)] = &[
    ("alnum", "09AZaz"),
    ("alpha", "AZaz"),
    ("ascii", "\0\x7f"),
    ("blank", "\t\t  "),
    ("cntrl", "\0\x1f\x7f\x7f"),
    ("digit", "09"),
    ("graph", "!~"),
    ("lower", "az"),
    ("print", " ~"),
    ("punct", "!/:@[`{~"),
    ("space", "\t\r  "),
    ("upper", "AZ"),
    ("word", "09AZ__az"),
    ("xdigit", "09AFaf"),
];

/// Characters that a pattern names in one breath.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Set {
    /// Numbers rather than `char`s, because Go lets a pattern name a surrogate.
    Range(u32, u32),
    Ascii(&'static str),
    Category(&'static str),
    Script(&'static str),
}

impl Set {
    pub(super) const ANY: Self = Self::Range(0, char::MAX as u32);

    pub(super) fn posix(name: &str) -> Option<Self> {
        POSIX.iter().find(|(known, _)| *known == name).map(|(_, ends)| Self::Ascii(ends))
    }

    /// `\d`, `\s` and `\w` are ASCII in Go, and `\s` lacks the vertical tab.
    pub(super) fn perl(letter: char) -> Option<Self> {
        match letter {
            'd' => Self::posix("digit"),
            's' => Some(Self::Ascii("\t\n\x0c\r  ")),
            'w' => Self::posix("word"),
            _ => None,
        }
    }

    pub(super) fn unicode(name: &str) -> Option<Self> {
        let among = |names: &'static str| names.split(' ').find(|known| *known == name);
        match name {
            "Any" => Some(Self::ANY),
            _ => among(CATEGORIES).map(Self::Category).or_else(|| among(SCRIPTS).map(Self::Script)),
        }
    }

    fn characters(self) -> ClassUnicode {
        match self {
            Self::Range(low, high) => {
                let low = char::from_u32(low).unwrap_or('\u{e000}');
                let high = char::from_u32(high).unwrap_or('\u{d7ff}');
                ClassUnicode::new((low <= high).then(|| ClassUnicodeRange::new(low, high)))
            }
            Self::Ascii(ends) => ClassUnicode::new(
                (ends.as_bytes().chunks(2))
                    .map(|ends| ClassUnicodeRange::new(ends[0].into(), ends[1].into())),
            ),
            Self::Category(name) => table(&format!(r"[\p{{gc={name}}}&&{GO_UNICODE}--\p{{Cn}}]")),
            Self::Script(name) => table(&format!(r"[\p{{sc={name}}}&&{GO_UNICODE}]")),
        }
    }
}

/// The characters of a class in Rust's syntax. Surrogates have no table, and no text holds one.
fn table(class: &str) -> ClassUnicode {
    match regex_syntax::parse(class).map(hir::Hir::into_kind) {
        Ok(HirKind::Class(hir::Class::Unicode(class))) => class,
        Ok(HirKind::Literal(only)) => ClassUnicode::new(
            String::from_utf8_lossy(&only.0).chars().map(|c| ClassUnicodeRange::new(c, c)),
        ),
        _ => ClassUnicode::empty(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member {
    pub(super) set: Set,
    pub(super) negated: bool,
}

impl Member {
    pub(super) fn range(low: u32, high: u32) -> Self {
        Self { set: Set::Range(low, high), negated: false }
    }
}

/// What one character of the text may be, as the pattern wrote it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    pub(super) members: Vec<Member>,
    pub(super) negated: bool,
    pub(super) ignore_case: bool,
}

impl Class {
    pub(super) fn characters(&self) -> ClassUnicode {
        let distinct: std::collections::BTreeSet<_> = self.members.iter().collect();
        let mut ranges = Vec::new();
        for member in distinct {
            let mut characters = member.set.characters();
            if self.ignore_case && member.set != Set::ANY {
                characters.case_fold_simple();
            }
            if member.negated {
                characters.negate();
            }
            ranges.extend(characters.iter());
        }
        let mut all = ClassUnicode::new(ranges);
        if self.negated {
            all.negate();
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unicode_name_but_the_surrogates_has_characters() {
        for name in CATEGORIES.split(' ').chain(SCRIPTS.split(' ')) {
            let characters = Set::unicode(name).unwrap().characters();
            assert_eq!(characters.ranges().is_empty(), name == "Cs", "{name}");
        }
    }
}
