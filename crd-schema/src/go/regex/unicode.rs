//! The names that `\p{...}` takes, which changed with Go 1.25.

use super::class::Set;

pub(in crate::go) const CATEGORIES: &str = "C Cc Cf Co Cs L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No \
    P Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs";

pub(in crate::go) const SCRIPTS: &str = "Adlam Ahom Anatolian_Hieroglyphs Arabic Armenian Avestan Balinese Bamum \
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

/// Each further name that Go 1.25 takes, and then the category that it stands for.
const ALIASES: &str = "LC LC Cn Cn Assigned Assigned ASCII ASCII Other C Control Cc cntrl Cc \
    Format Cf Unassigned Cn PrivateUse Co Surrogate Cs Letter L CasedLetter LC LowercaseLetter Ll \
    ModifierLetter Lm OtherLetter Lo TitlecaseLetter Lt UppercaseLetter Lu Mark M CombiningMark M \
    SpacingMark Mc EnclosingMark Me NonspacingMark Mn Number N DecimalNumber Nd digit Nd \
    LetterNumber Nl OtherNumber No Punctuation P punct P ConnectorPunctuation Pc \
    DashPunctuation Pd ClosePunctuation Pe FinalPunctuation Pf InitialPunctuation Pi \
    OtherPunctuation Po OpenPunctuation Ps Symbol S CurrencySymbol Sc ModifierSymbol Sk \
    MathSymbol Sm OtherSymbol So Separator Z LineSeparator Zl ParagraphSeparator Zp \
    SpaceSeparator Zs";

/// The releases of Go that take a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KnownTo {
    All,
    /// Go 1.25 cannot find the scripts whose names have a second capital.
    Older,
    /// Go 1.25 has long names, and overlooks case, spaces, `_` and `-`.
    Newer,
}

pub(super) fn lookup(name: &str) -> Option<(Set, KnownTo)> {
    let exact = find(|known| known == name);
    let loose_name = name.replace([' ', '_', '-'], "");
    let is_meant = |known: &str| known.eq_ignore_ascii_case(&loose_name);
    let loose = find(|known| is_meant(known) && !known[1..].contains(char::is_uppercase));
    match (exact, loose) {
        (Some(set), Some(_)) => Some((set, KnownTo::All)),
        (Some(set), None) => Some((set, KnownTo::Older)),
        (None, Some(set)) => Some((set, KnownTo::Newer)),
        (None, None) => {
            let mut words = ALIASES.split(' ');
            let mut pairs = std::iter::from_fn(|| words.next().zip(words.next()));
            let (_, category) = pairs.find(|(alias, _)| is_meant(alias))?;
            Some((Set::Category(category), KnownTo::Newer))
        }
    }
}

fn find(is_wanted: impl Fn(&str) -> bool) -> Option<Set> {
    let among = |names: &'static str| names.split(' ').find(|known| is_wanted(known));
    (is_wanted("Any").then_some(Set::ANY))
        .or_else(|| among(CATEGORIES).map(Set::Category))
        .or_else(|| among(SCRIPTS).map(Set::Script))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_but_the_surrogates_has_characters() {
        for name in [CATEGORIES, SCRIPTS, ALIASES].iter().flat_map(|names| names.split(' ')) {
            let characters = lookup(name).unwrap().0.characters();
            assert_eq!(
                characters.ranges().is_empty(),
                matches!(name, "Cs" | "Surrogate"),
                "{name}"
            );
        }
    }

    #[test]
    fn some_names_depend_on_the_release_of_go() {
        let known_to = |name| lookup(name).map(|(_, known_to)| known_to);
        assert_eq!(["Lu", "Greek"].map(known_to), [Some(KnownTo::All); 2]);
        assert_eq!(["Old_Italic", "SignWriting"].map(known_to), [Some(KnownTo::Older); 2]);
        assert_eq!(["lu", "Cased_Letter"].map(known_to), [Some(KnownTo::Newer); 2]);
        assert_eq!(["OldItalic", "Grek"].map(known_to), [None; 2]);
    }
}
