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

#[derive(Clone)]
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
            let operands = starts.split_off(starts.len() - op.operands());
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
        Searcher { program: self, text, spreader: Spreader::new(self) }
    }

    pub(super) fn size(&self) -> usize {
        self.code.len()
    }

    pub(super) fn is_anchored(&self) -> bool {
        matches!(self.code[0], Instruction::Anchor(Anchor::TextStart))
    }

    /// Whether a way that waits at `instruction` reads on. `None` if it has matched.
    pub(super) fn reads(&self, instruction: usize, next: Option<char>) -> Option<bool> {
        let Instruction::Class(class) = self.code[instruction] else { return None };
        Some(next.is_some_and(|c| self.classes[class].contains(c)))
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
    for _ in 0..min {
        code.extend(body);
    }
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
    spreader: Spreader,
}

impl Searcher<'_, '_> {
    pub(super) fn is_match(&mut self) -> bool {
        self.search(0, true).is_some()
    }

    pub(super) fn find(&mut self, from: usize) -> Option<Range<usize>> {
        self.search(from, false)
    }

    fn search(&mut self, mut at: usize, any_will_do: bool) -> Option<Range<usize>> {
        let anchored = self.program.is_anchored();
        let (mut threads, mut advanced) = (Vec::new(), Vec::new());
        let mut found = None;
        self.spreader.start_step();
        loop {
            if found.is_none() {
                self.spread(Thread { instruction: 0, start: at }, at, &mut threads);
            }
            let c = self.text[at..].chars().next();
            let next = at + c.map_or(0, char::len_utf8);
            self.spreader.start_step();
            for Thread { instruction, start } in threads.drain(..) {
                let Some(reads) = self.program.reads(instruction, c) else {
                    found = Some(start..at);
                    break;
                };
                if reads {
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

    fn spread(&mut self, thread: Thread, at: usize, threads: &mut Vec<Thread>) {
        let (before, after) = self.text.split_at(at);
        let place = (Before::of(before.chars().next_back()), after.chars().next());
        let wait = &mut |instruction| threads.push(Thread { instruction, ..thread });
        self.spreader.spread(self.program, thread.instruction, place, wait);
    }
}

/// All that an anchor asks about the character before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Before {
    Nothing,
    LineBreak,
    Word,
    Other,
}

impl Before {
    pub(super) fn of(character: Option<char>) -> Self {
        match character {
            None => Self::Nothing,
            Some('\n') => Self::LineBreak,
            Some(c) if c.is_ascii_alphanumeric() || c == '_' => Self::Word,
            Some(_) => Self::Other,
        }
    }
}

/// Follows jumps, forks and anchors, and no instruction twice in one step.
pub(super) struct Spreader {
    /// For each instruction, the last step at which a way reached it.
    visited: Vec<u64>,
    step: u64,
    todo: Vec<usize>,
}

impl Spreader {
    pub(super) fn new(program: &Program) -> Self {
        Self { visited: vec![0; program.size()], step: 0, todo: Vec::new() }
    }

    pub(super) fn start_step(&mut self) {
        self.step += 1;
    }

    /// Gives `wait` each instruction from `start` on that reads a character or matches, best first.
    pub(super) fn spread(
        &mut self,
        program: &Program,
        start: usize,
        place: (Before, Option<char>),
        wait: &mut impl FnMut(usize),
    ) {
        self.todo.push(start);
        while let Some(instruction) = self.todo.pop() {
            if std::mem::replace(&mut self.visited[instruction], self.step) == self.step {
                continue;
            }
            let by = |offset| instruction.wrapping_add_signed(offset);
            match program.code[instruction] {
                Instruction::Jump(offset) => self.todo.push(by(offset)),
                Instruction::Fork(first, second) => self.todo.extend([by(second), by(first)]),
                Instruction::Anchor(anchor) if holds(anchor, place) => self.todo.push(by(1)),
                Instruction::Anchor(_) => {}
                Instruction::Class(_) | Instruction::Match => wait(instruction),
            }
        }
    }
}

fn holds(anchor: Anchor, (before, after): (Before, Option<char>)) -> bool {
    let is_edge = || (before == Before::Word) != (Before::of(after) == Before::Word);
    match anchor {
        Anchor::TextStart => before == Before::Nothing,
        Anchor::TextEnd => after.is_none(),
        Anchor::LineStart => matches!(before, Before::Nothing | Before::LineBreak),
        Anchor::LineEnd => matches!(after, None | Some('\n')),
        Anchor::WordEdge => is_edge(),
        Anchor::NotWordEdge => !is_edge(),
    }
}
