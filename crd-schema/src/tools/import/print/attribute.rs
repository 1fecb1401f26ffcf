//! Attributes, broken into lines where rustfmt would break them.

use super::WIDTH;
use crate::tools::import::model::{DefId, Key};

/// Several arguments that take more than this have a line each.
const ARGUMENTS_WIDTH: usize = 70;

/// Gives the path of a variant.
pub(super) type Variants<'a> = &'a mut dyn FnMut(DefId, usize) -> String;

/// A key whose variants have their paths.
enum Argument {
    Plain(String),
    Call(&'static str, Vec<Argument>),
}

/// `#[name(..)]` as often as it takes. Short keys share an attribute.
pub(super) fn attributes(
    name: &'static str,
    keys: &[Key],
    indent: usize,
    variants: Variants<'_>,
) -> String {
    let mut packs: Vec<Vec<Argument>> = vec![];
    for argument in merged(keys).iter().map(|key| argument(key, variants)) {
        let is_plain = |argument: &Argument| matches!(argument, Argument::Plain(_));
        let has_room = |pack: &&mut Vec<Argument>| {
            let width = width(&on_one_line(pack))
                + ", ".len()
                + width(&on_one_line(std::slice::from_ref(&argument)));
            is_plain(&argument)
                && pack.iter().all(is_plain)
                && width <= ARGUMENTS_WIDTH.min(WIDTH - indent - "#[()] ".len() - name.len())
        };
        match packs.last_mut().filter(has_room) {
            Some(pack) => pack.push(argument),
            None => packs.push(vec![argument]),
        }
    }
    let attribute = |pack| {
        format!(
            "{:indent$}#[{}]\n",
            "",
            laid_out(&Argument::Call(name, pack), indent, indent + "#[]".len())
        )
    };
    packs.into_iter().map(attribute).collect()
}

/// `items` and `values` may each appear once.
fn merged(keys: &[Key]) -> Vec<Key> {
    let mut all: Vec<Key> = vec![];
    for key in keys {
        let Key::Call(name @ ("items" | "values"), more) = key else {
            all.push(key.clone());
            continue;
        };
        match all.iter_mut().find(|known| matches!(known, Key::Call(own, _) if own == name)) {
            Some(Key::Call(_, own)) => own.extend_from_slice(more),
            _ => all.push(key.clone()),
        }
    }
    all
}

fn argument(key: &Key, variants: Variants<'_>) -> Argument {
    match key {
        Key::Bare(text) => Argument::Plain(text.clone()),
        Key::Is(name, value) => Argument::Plain(format!("{name} = {value}")),
        Key::IsVariant(name, id, position) => {
            Argument::Plain(format!("{name} = {}", variants(*id, *position)))
        }
        Key::Call(name, keys) => {
            Argument::Call(name, merged(keys).iter().map(|key| argument(key, variants)).collect())
        }
    }
}

fn on_one_line(arguments: &[Argument]) -> String {
    let each = arguments.iter().map(|argument| match argument {
        Argument::Plain(text) => text.clone(),
        Argument::Call(name, inner) => format!("{name}({})", on_one_line(inner)),
    });
    Vec::from_iter(each).join(", ")
}

fn width(text: &str) -> usize {
    text.chars().count()
}

/// `taken` is the width of all else on its line.
fn laid_out(argument: &Argument, indent: usize, taken: usize) -> String {
    let (name, arguments) = match argument {
        Argument::Plain(text) => return text.clone(),
        Argument::Call(name, arguments) => (name, arguments),
    };
    // rustfmt keeps a column free for each call.
    let (line, taken) = (on_one_line(arguments), taken + name.len() + "() ".len());
    if let [only @ Argument::Call(..)] = &arguments[..] {
        return format!("{name}({})", laid_out(only, indent, taken));
    }
    if taken + width(&line) <= WIDTH && (arguments.len() == 1 || width(&line) <= ARGUMENTS_WIDTH) {
        return format!("{name}({line})");
    }
    let inner = indent + 4;
    let lines = arguments
        .iter()
        .map(|argument| format!("{:inner$}{}", "", laid_out(argument, inner, inner + ",".len())));
    format!("{name}(\n{}\n{:indent$})", Vec::from_iter(lines).join(",\n"), "")
}
