//! For a large pattern: remembers where each set of ways through it leads, so that a character
//! costs one lookup and not a step on each way.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::matcher::{Before, Program, Spreader};
use crate::model::order::sorted_by;

/// How much an automaton may weigh between searches, for each instruction of its program...
const KEPT_WEIGHT: usize = 32;
/// ...and how much more during one. A way weighs 1.
const SEARCH_WEIGHT: usize = 1 << 20;
/// Of a state or a step, beside the ways.
const ENTRY_WEIGHT: usize = 8;

/// The automata of one program that no thread is using.
#[derive(Default)]
pub(super) struct Automata(Mutex<Vec<Automaton>>);

/// A copy starts afresh.
impl Clone for Automata {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Automata {
    pub(super) fn is_match(&self, program: &Program, text: &str) -> bool {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = idle().pop();
        let mut automaton = known.unwrap_or_else(|| Automaton::new(program));
        let is_match = automaton.is_match(program, text);
        if automaton.weight <= KEPT_WEIGHT * program.size() {
            idle().push(automaton);
        }
        is_match
    }
}

/// The ways that have read the text so far, less the one that starts here.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    before: Before,
    instructions: Arc<[usize]>,
}

struct Automaton {
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    /// From a state, by a character or the end of the text, to a state or to a match.
    steps: HashMap<(usize, Option<char>), Option<usize>>,
    weight: usize,
    spreader: Spreader,
}

impl Automaton {
    fn new(program: &Program) -> Self {
        let (states, numbers, steps) = Default::default();
        Self { states, numbers, steps, weight: 0, spreader: Spreader::new(program) }
    }

    fn is_match(&mut self, program: &Program, text: &str) -> bool {
        let mut state = self.number(Before::Nothing, Vec::new());
        for next in text.chars().map(Some).chain([None]) {
            if self.weight > KEPT_WEIGHT * program.size() + SEARCH_WEIGHT {
                let State { before, instructions } = self.states.swap_remove(state);
                *self = Self::new(program);
                state = self.number(before, instructions.to_vec());
            }
            let Some(reached) = self.step(program, state, next) else { return true };
            if program.is_anchored() && self.states[reached].instructions.is_empty() {
                break;
            }
            state = reached;
        }
        false
    }

    fn step(&mut self, program: &Program, state: usize, next: Option<char>) -> Option<usize> {
        if let Some(known) = self.steps.get(&(state, next)) {
            return *known;
        }
        let reached = self.work_out(program, state, next);
        self.steps.insert((state, next), reached);
        self.weight += ENTRY_WEIGHT;
        reached
    }

    fn work_out(&mut self, program: &Program, state: usize, next: Option<char>) -> Option<usize> {
        let State { before, instructions } = self.states[state].clone();
        // The start may have thousands of branches, so its step is worked out once, by itself.
        let (from, mut reached) = if instructions.is_empty() {
            (&[0][..], Vec::new())
        } else {
            let start = self.number(before, Vec::new());
            let from_start = self.step(program, start, next)?;
            (&instructions[..], self.states[from_start].instructions.to_vec())
        };
        let mut waiting = Vec::new();
        self.spreader.start_step();
        for instruction in from {
            self.spreader.spread(program, *instruction, (before, next), &mut |at| waiting.push(at));
        }
        for instruction in waiting {
            if program.reads(instruction, next)? {
                reached.push(instruction + 1);
            }
        }
        let mut reached = sorted_by(&reached, Clone::clone);
        reached.dedup();
        Some(self.number(Before::of(next), reached))
    }

    fn number(&mut self, before: Before, instructions: Vec<usize>) -> usize {
        let state = State { before, instructions: instructions.into() };
        if let Some(known) = self.numbers.get(&state) {
            return *known;
        }
        self.weight += ENTRY_WEIGHT + state.instructions.len();
        self.numbers.insert(state.clone(), self.states.len());
        self.states.push(state);
        self.states.len() - 1
    }
}
