//! The plural of a kind, as controller-gen forms it, so that a port from Go keeps its CRD's name.
//!
//! It differs only where controller-gen misspells: octopuses, nebulae and the like, prices.

#[rustfmt::skip]
const INVARIANT: &[&str] = &[
    "aircraft", "beef", "bison", "blues", "chassis", "deer", "equipment", "fish", "graffiti",
    "information", "jeans", "media", "money", "moose", "news", "police", "rice", "salmon", "series",
    "sheep", "shrimp", "species", "swine", "trout", "tuna", "you",
];

/// These hold only for the whole last word: a box is no ox.
#[rustfmt::skip]
const WHOLE_WORDS: &[(&str, &str)] = &[
    ("ox", "oxen"), ("louse", "lice"), ("die", "dice"), ("axis", "axes"), ("alias", "aliases"),
    ("use", "uses"), ("toe", "toes"), ("id", "ids"),
];

/// Words or endings that drop the first text and gain the second. The first row that fits wins.
#[rustfmt::skip]
const ENDINGS: &[(&str, &str, &[&str])] = &[
    ("", "s", &[
        "human", "bureau", "stadium", "curriculum", "pretorium", "quota", "agenda", "formula",
        "vedalia", "base", "abuse", "cause", "clause", "cruse", "excuse", "fuse", "house", "misuse",
        "muse", "pause", "ache", "dwarf", "hoof", "chive", "hive", "move", "movie", "cookie", "shoe",
        "price",
    ]),
    ("", "", INVARIANT),
    ("", "ren", &["child"]),
    ("rson", "ople", &["person"]),
    ("an", "en", &["man"]),
    ("oot", "eet", &["foot"]),
    ("oose", "eese", &["goose"]),
    ("ooth", "eeth", &["tooth"]),
    ("ouse", "ice", &["mouse"]),
    ("f", "ves", &["thief"]),
    ("us", "ora", &["corpus"]),
    ("us", "era", &["genus"]),
    ("", "es", &["octopus", "topaz", "buffalo", "potato", "tomato"]),
    ("", "x", &["adieu", "fabliau"]),
    ("ex", "ices", &["apex", "codex", "index", "latex", "vertex", "vortex"]),
    ("ix", "ices", &["appendix", "radix", "helix"]),
    ("on", "a", &["criterion", "ganglion", "lexicon", "mitochondrion", "noumenon", "phenomenon", "taxon"]),
    ("us", "i", &["alumnus", "bacillus", "cactus", "coccus", "focus", "locus", "nucleus", "radius", "syllabus"]),
    ("", "e", &["alumna", "vertebra", "differentia", "minutia", "vita", "larva", "postcava", "praecava", "uva"]),
    ("is", "es", &["basis", "crisis", "ellipsis", "genesis", "oasis", "testis", "thesis"]),
    ("y", "ies", &["quy"]),
    ("", "s", &["tive", "ay", "ey", "oy", "uy", "seum", "ouse", "lause", "io", "ano", "lo", "to", "oo"]),
    ("y", "ies", &["y"]),
    ("f", "ves", &["eaf", "oaf", "rf", "lf"]),
    ("fe", "ves", &["fe"]),
    ("", "x", &["eau"]),
    ("on", "a", &["hedron"]),
    ("x", "ces", &["trix"]),
    ("", "e", &["bula", "dula", "lula", "nula", "vula"]),
    ("um", "a", &[
        "ium", "eum", "oum", "stracum", "dum", "elum", "ilum", "olum", "ulum", "llum", "ylum", "imum",
        "ernum", "gnum", "brum", "crum", "terum", "serum", "trum", "antum", "atum", "entum", "etum",
        "itum", "otum", "utum", "ctum", "ovum",
    ]),
    ("is", "es", &["iasis", "mesis", "kinesis", "resis", "gnosis", "opsis", "ysis"]),
    ("", "zes", &["ez", "iz"]),
    ("", "es", &["us", "ch", "sh", "ss", "tz", "zz", "x", "o"]),
];

pub(super) fn plural(kind: &str) -> String {
    let lower = kind.to_lowercase();
    let word_start = kind.char_indices().rev().find(|(position, c)| {
        let before = &kind[..*position];
        c.is_uppercase()
            && (!before.ends_with(char::is_uppercase)
                || kind[*position..].contains(char::is_lowercase))
    });
    let (head, last_word) = kind.split_at(word_start.map_or(0, |(position, _)| position));
    let word = last_word.to_lowercase();
    if let Some((_, plural)) = WHOLE_WORDS.iter().find(|(one, many)| word == *one || word == *many)
    {
        return head.to_lowercase() + plural;
    }
    // An acronym has no English ending.
    if !last_word.ends_with(char::is_lowercase) {
        return lower + if last_word.ends_with('S') { "es" } else { "s" };
    }
    for (dropped, gained, endings) in ENDINGS {
        for ending in *endings {
            let stem = ending.strip_suffix(dropped).unwrap_or(ending);
            if word.ends_with(ending) {
                return format!("{}{gained}", &lower[..lower.len() - dropped.len()]);
            }
            if word.strip_suffix(gained).is_some_and(|rest| rest.ends_with(stem)) {
                return lower;
            }
        }
    }
    if lower.ends_with('s') { lower } else { lower + "s" }
}

#[cfg(test)]
mod tests {
    #[test]
    fn forms_plurals() {
        let pairs = "Policy policies, Gateway gateways, Ingress ingresses, Status statuses, \
            SearchIndex searchindices, Analysis analyses, ExternalDNS externaldnses, Repo repoes, \
            Cache caches, Quota quotas, Endpoints endpoints, Redis redis, Metadata metadata, \
            Policies policies, Sandbox sandboxes, Ox oxen, UserID userids, HostAlias hostaliases, \
            Database databases, Octopus octopuses, Nebula nebulae, Cannula cannulae, Price prices, \
            Shelf shelves, Human humans, Person people, Radio radios, Schema schemas, S3 s3s, \
            HTTPRoute httproutes, Medium media, TimeSeries timeseries, Quiz quizzes, Service services, \
            Device devices, Slice slices, Matrix matrices, Warehouse warehouses";
        for (kind, plural) in pairs.split(", ").filter_map(|pair| pair.split_once(' ')) {
            assert_eq!(super::plural(kind), plural);
        }
    }
}
