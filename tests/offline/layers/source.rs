//! What one Rust file defines and uses, read from its tokens.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// A token, with `::` and `->` as one word each, and `$crate` as `crate`.
enum Token {
    Word(String),
    Group(Delimiter, Vec<Token>),
}

use Token::{Group, Word};

fn tokens(stream: TokenStream) -> Vec<Token> {
    let (mut all, mut is_joined) = (Vec::new(), false);
    for tree in stream {
        let token = match &tree {
            TokenTree::Group(group) => Group(group.delimiter(), tokens(group.stream())),
            other => Word(other.to_string()),
        };
        match (all.last_mut(), word(Some(&token))) {
            (Some(Word(last)), next @ ":") if is_joined && last == ":" => *last += next,
            (Some(Word(last)), next @ ">") if is_joined && last == "-" => *last += next,
            (Some(Word(last)), "crate") if last == "$" => *last = "crate".to_owned(),
            _ => all.push(token),
        }
        is_joined = matches!(tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
    }
    all
}

/// Empty for a group, and for no token.
fn word(token: Option<&Token>) -> &str {
    if let Some(Word(text)) = token { text } else { "" }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// A function or constant in an `impl` or a trait.
pub struct Member {
    pub name: String,
    /// The type, if the `impl` is an inherent one.
    pub inherent_on: Option<String>,
}

/// What a member is reached through.
pub enum Receiver {
    /// `Type::member`, `Self::member` or `self.member()`.
    Type(String),
    /// `variable.member()` or `a.field.member()`.
    Variable(String),
    Expression,
}

#[derive(Default)]
pub struct Source {
    pub file: String,
    pub module: Vec<String>,
    /// The first name below the crate's root of each path that leads there.
    pub reaches: BTreeSet<String>,
    pub test_modules: Vec<Vec<String>>,
    pub lends_macros: bool,
    pub types: BTreeSet<String>,
    pub members: Vec<Member>,
    pub calls: Vec<(Receiver, String)>,
    /// Each `variable: Type`, for parameters, fields and `let`.
    pub annotations: BTreeSet<(String, String)>,
}

/// The `impl` or trait that tokens are in.
#[derive(Clone)]
struct Block {
    ty: String,
    is_inherent: bool,
}

impl Source {
    pub fn read(file: &str, text: &str) -> Self {
        let steps = file.trim_end_matches(".rs").split('/');
        let module: Vec<_> =
            steps.filter(|step| *step != "mod" && file != "lib.rs").map(str::to_owned).collect();
        let mut source = Self { file: file.to_owned(), module: module.clone(), ..Self::default() };
        let stream = text.parse().unwrap_or_else(|error| panic!("{file}: {error}"));
        source.scan(&tokens(stream), &module, None);
        source
    }

    fn scan(&mut self, tokens: &[Token], module: &[String], block: Option<&Block>) {
        // What the next `{` or `;` ends, as far as the tokens before it have told.
        let (mut is_for_tests, mut inner_module, mut inner_block) = (false, None, None);
        for (at, token) in tokens.iter().enumerate() {
            let before = |steps: usize| word(at.checked_sub(steps).map(|at| &tokens[at]));
            let next = word(tokens.get(at + 1));
            let name = match token {
                Word(text) if text != ";" => text.as_str(),
                Group(Delimiter::Bracket, attribute) if before(1) == "#" => {
                    is_for_tests |= is_cfg_test(attribute);
                    self.scan(attribute, module, block);
                    continue;
                }
                Group(Delimiter::Bracket | Delimiter::Parenthesis, inner) => {
                    self.scan(inner, module, block);
                    continue;
                }
                end => {
                    let (own_block, own_module) = (inner_block.take(), inner_module.take());
                    match (end, own_module, std::mem::take(&mut is_for_tests)) {
                        (_, Some(own), true) => self.test_modules.push(own),
                        (Group(_, inner), Some(own), false) => self.scan(inner, &own, None),
                        (Group(_, inner), ..) => {
                            self.scan(inner, module, own_block.as_ref().or(block));
                        }
                        _ => {}
                    }
                    continue;
                }
            };
            let starts_item = matches!(before(1), "" | ";");
            match name {
                "mod" if is_name(next) => inner_module = Some([module, &[next.into()]].concat()),
                "impl" if starts_item && !is_signature(&tokens[..at]) => {
                    inner_block = Some(impl_block(&tokens[at + 1..]));
                }
                "trait" => inner_block = Some(Block { ty: next.into(), is_inherent: false }),
                "struct" | "enum" => drop(self.types.insert(next.to_owned())),
                "fn" | "const" if is_name(next) && next != "fn" => {
                    self.members.extend(block.map(|Block { ty, is_inherent }| Member {
                        name: next.to_owned(),
                        inherent_on: is_inherent.then(|| ty.clone()),
                    }));
                }
                "macro_use" => self.lends_macros = true,
                "path" if next == "=" => self.follow_file(word(tokens.get(at + 2))),
                "include" if next == "!" => {
                    if let Some(Group(_, arguments)) = tokens.get(at + 2) {
                        self.follow_file(word(arguments.first()));
                    }
                }
                "self" if before(2) == "extern" => drop(self.reaches.insert("self".into())),
                "crate" | "crd_schema" if matches!(next, "::" | "as") => {
                    self.follow(&tokens[at + 1..], Vec::new());
                }
                "self" | "super" if before(1) != "::" && matches!(next, "::" | "as") => {
                    self.follow(&tokens[at..], module.to_vec());
                }
                _ => {}
            }
            if next == ":" {
                self.annotations.insert((name.to_owned(), type_name(&tokens[at + 2..])));
            }
            let is_called = next == "::"
                || matches!(tokens.get(at + 1), Some(Group(Delimiter::Parenthesis, _)));
            let receiver = match (before(2), before(1), block) {
                (_, ".", _) if !is_called => continue,
                ("self", ".", Some(block)) | ("Self", "::", Some(block)) => {
                    Receiver::Type(block.ty.clone())
                }
                (ty, "::", _) => Receiver::Type(ty.to_owned()),
                (variable, ".", _) if is_name(variable) => Receiver::Variable(variable.to_owned()),
                (_, ".", _) => Receiver::Expression,
                _ => continue,
            };
            self.calls.push((receiver, name.to_owned()));
        }
    }

    /// Follows the rest of a path, or of a tree of `use`, from `module`.
    fn follow(&mut self, path: &[Token], mut module: Vec<String>) {
        match path {
            [Word(step), rest @ ..] if matches!(step.as_str(), "::" | "self" | "super") => {
                if step == "super" {
                    module.pop();
                }
                self.follow(rest, module);
            }
            [Group(Delimiter::Brace, branches), ..] => {
                let branches = branches.split(|token| word(Some(token)) == ",");
                for branch in branches.filter(|branch| !branch.is_empty()) {
                    self.follow(branch, module.clone());
                }
            }
            _ if !module.is_empty() => {}
            _ => {
                let name = word(path.first());
                self.reaches.insert(if matches!(name, "" | "as") { "self" } else { name }.into());
            }
        }
    }

    /// Follows the string of `#[path]` or `include!`.
    fn follow_file(&mut self, literal: &str) {
        let Some(relative) = literal.strip_suffix(".rs\"") else { return };
        let mut steps: Vec<_> = self.file.split('/').collect();
        steps.pop();
        for step in relative.trim_start_matches('"').split('/') {
            if step != ".." || steps.pop().is_none() {
                steps.push(step);
            }
        }
        self.reaches.insert(steps[0].to_owned());
    }
}

/// `cfg(test)`, or `cfg(all(..))` with `test` among its conditions.
fn is_cfg_test(attribute: &[Token]) -> bool {
    let [Word(name), Group(_, condition)] = attribute else { return false };
    let conditions = match &condition[..] {
        [Word(all), Group(_, conditions)] if all == "all" => conditions,
        _ => condition,
    };
    name == "cfg" && conditions.iter().any(|condition| word(Some(condition)) == "test")
}

/// Whether these tokens end within a function's signature, where `impl` starts a type.
fn is_signature(tokens: &[Token]) -> bool {
    let ends_item =
        |token: &&Token| matches!(token, Group(Delimiter::Brace, _)) || word(Some(token)) == ";";
    tokens.iter().rev().take_while(|token| !ends_item(token)).any(|token| word(Some(token)) == "fn")
}

/// Reads what is between `impl` and `{`.
fn impl_block(header: &[Token]) -> Block {
    let (mut block, mut depth) = (Block { ty: String::new(), is_inherent: true }, 0);
    for token in header.iter().take_while(|token| !matches!(token, Group(Delimiter::Brace, _))) {
        match word(Some(token)) {
            "<" => depth += 1,
            ">" => depth -= 1,
            "where" => break,
            "for" if depth == 0 => block.is_inherent = false,
            name if depth == 0 && is_name(name) => block.ty = name.to_owned(),
            _ => {}
        }
    }
    block
}

/// The first capitalised name of a type: `Crd` for `&'a mut model::Crd`.
fn type_name(ty: &[Token]) -> String {
    let words = ty.iter().map(|token| word(Some(token)));
    let mut words = words.take_while(|word| is_name(word) || matches!(*word, "&" | "'" | "::"));
    words.find(|word| word.starts_with(char::is_uppercase)).unwrap_or_default().to_owned()
}
