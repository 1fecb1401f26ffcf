//! A Pike machine: all ways through the pattern advance together, so a search reads the text once.

use std::collections::HashMap;
use std::ops::Range;

use super::parse::{Anchor, Op};
use crate::go::unicode::Characters;

/// Jumps are relative, so that a run of instructions can be moved and copied.
#[derive(Clone, Copy, Debug)]
enum Instruction {
    Class(usize),
    Anchor(Anchor),
    Jump(isize),
    /// Both ways, the first preferred.
    Fork(isize, isize),
    Match,
}

#[derive(Clone, Debug)]
pub(super) struct Program {
    code: Vec<Instruction>,
    classes: Vec<Characters>,
}

impl Program {
    pub(super) fn new(postfix: &[Op]) -> Self {
        let (mut code, mut classes) = (Vec::new(), Vec::new());
        let mut class_numbers = HashMap::new();
        // Where the code of each expression that is not yet part of a larger one begins.
        let mut starts: Vec<usize> = Vec::new();
        for op in postfix {
            let operands = match op {
                Op::Class(_) | Op::Anchor(_) => 0,
                Op::Repeat { .. } => 1,
                Op::Sequence(count) | Op::Choice(count) => *count,
            };
            let operands = starts.split_off(starts.len() - operands);
            let start = operands.first().copied().unwrap_or(code.len());
            starts.push(start);
            match op {
                Op::Class(class) => {
                    let number = class_numbers.entry(class).or_insert_with(|| {
                        classes.push(class.characters());
                        classes.len() - 1
                    });
                    code.push(Instruction::Class(*number));
                }
                Op::Anchor(anchor) => code.push(Instruction::Anchor(*anchor)),
                Op::Sequence(_) => {}
                Op::Choice(_) => choose(&mut code, &operands),
                Op::Repeat { min, max, greedy } => {
                    let body = code.split_off(start);
                    repeat(&mut code, &body, *min, *max, *greedy);
                }
            }
        }
        code.push(Instruction::Match);
        Self { code, classes }
    }

    pub(super) fn searcher<'t>(&self, text: &'t str) -> Searcher<'_, 't> {
        Searcher {
            program: self,
            text,
            visited: vec![0; self.code.len()],
            step: 0,
            todo: Vec::new(),
        }
    }
}

fn choose(code: &mut Vec<Instruction>, starts: &[usize]) {
    let branches = code.split_off(starts[0]);
    let end = code.len() + branches.len() + 2 * (starts.len() - 1);
    let mut rest = branches.as_slice();
    for pair in starts.windows(2) {
        let branch;
        (branch, rest) = rest.split_at(pair[1] - pair[0]);
        code.push(Instruction::Fork(1, branch.len() as isize + 2));
        code.extend(branch);
        code.push(Instruction::Jump((end - code.len()) as isize));
    }
    code.extend(rest);
}

fn repeat(
    code: &mut Vec<Instruction>,
    body: &[Instruction],
    min: usize,
    max: Option<usize>,
    greedy: bool,
) {
    let fork = |again, onward| match greedy {
        true => Instruction::Fork(again, onward),
        false => Instruction::Fork(onward, again),
    };
    let length = body.len() as isize;
    (0..min).for_each(|_| code.extend(body));
    if let Some(max) = max {
        for left in (1..=max - min).rev() {
            code.push(fork(1, left as isize * (length + 1)));
            code.extend(body);
        }
    } else {
        // `x*` is `(x+)?`, which keeps the order of preference when `x` can be empty.
        if min == 0 {
            code.push(fork(1, length + 2));
            code.extend(body);
        }
        code.push(fork(-length, 1));
    }
}

/// One way through the pattern.
#[derive(Clone, Copy)]
struct Thread {
    instruction: usize,
    start: usize,
}

pub(super) struct Searcher<'p, 't> {
    program: &'p Program,
    text: &'t str,
    /// For each instruction, the last step at which a thread reached it.
    visited: Vec<u64>,
    step: u64,
    todo: Vec<usize>,
}

impl Searcher<'_, '_> {
    pub(super) fn is_match(&mut self) -> bool {
        self.search(0, true).is_some()
    }

    pub(super) fn find(&mut self, from: usize) -> Option<Range<usize>> {
        self.search(from, false)
    }

    fn search(&mut self, mut at: usize, any_will_do: bool) -> Option<Range<usize>> {
        let Program { code, classes } = self.program;
        let anchored = matches!(code[0], Instruction::Anchor(Anchor::TextStart));
        let (mut threads, mut advanced) = (Vec::new(), Vec::new());
        let mut found = None;
        self.step += 1;
        loop {
            if found.is_none() {
                self.spread(Thread { instruction: 0, start: at }, at, &mut threads);
            }
            let c = self.text[at..].chars().next();
            let next = at + c.map_or(0, char::len_utf8);
            self.step += 1;
            for Thread { instruction, start } in threads.drain(..) {
                let Instruction::Class(class) = code[instruction] else {
                    found = Some(start..at);
                    break;
                };
                if c.is_some_and(|c| classes[class].contains(c)) {
                    self.spread(
                        Thread { instruction: instruction + 1, start },
                        next,
                        &mut advanced,
                    );
                }
            }
            let stuck = advanced.is_empty() && (anchored || found.is_some());
            if c.is_none() || stuck || (any_will_do && found.is_some()) {
                return found;
            }
            std::mem::swap(&mut threads, &mut advanced);
            at = next;
        }
    }

    /// Follows `thread` to every instruction that reads a character or matches, best first.
    fn spread(&mut self, thread: Thread, at: usize, threads: &mut Vec<Thread>) {
        self.todo.push(thread.instruction);
        while let Some(instruction) = self.todo.pop() {
            if std::mem::replace(&mut self.visited[instruction], self.step) == self.step {
                continue;
            }
            let by = |offset| instruction.wrapping_add_signed(offset);
            match self.program.code[instruction] {
                Instruction::Jump(offset) => self.todo.push(by(offset)),
                Instruction::Fork(first, second) => self.todo.extend([by(second), by(first)]),
                Instruction::Anchor(anchor) if holds(anchor, self.text, at) => {
                    self.todo.push(by(1))
                }
                Instruction::Anchor(_) => {}
                Instruction::Class(_) | Instruction::Match => {
                    threads.push(Thread { instruction, ..thread });
                }
            }
        }
    }
}

fn holds(anchor: Anchor, text: &str, at: usize) -> bool {
    let (before, after) = (text.as_bytes()[..at].last(), text.as_bytes().get(at));
    let is_word = |byte: Option<&u8>| byte.is_some_and(|b| b.is_ascii_alphanumeric() || *b == b'_');
    match anchor {
        Anchor::TextStart => before.is_none(),
        Anchor::TextEnd => after.is_none(),
        Anchor::LineStart => matches!(before, None | Some(b'\n')),
        Anchor::LineEnd => matches!(after, None | Some(b'\n')),
        Anchor::WordEdge => is_word(before) != is_word(after),
        Anchor::NotWordEdge => is_word(before) == is_word(after),
    }
}
