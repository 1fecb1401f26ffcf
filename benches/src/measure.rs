//! Runs a program and tells what it cost.

use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]

pub struct Cost {
    /// User and system seconds, of the program and all that it ran.
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
}

/// Panics if the program fails, so that no figure comes from a run that did not do the work.
pub fn run(command: &mut Command) -> Cost {
    run_to(command, 0)
}

/// The same for a program that must exit with `status`.
pub fn run_to(command: &mut Command, status: i32) -> Cost {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::null()).spawn().expect("a program that exists");
    let ended = child.wait4().expect("the program's end");
    assert_eq!(ended.status.code(), Some(status), "{command:?}");
    Cost {
        cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        wall: start.elapsed().as_secs_f64(),
        megabytes: ended.rusage.maxrss as f64 / 1e6,
    }
}

/// How often each figure is measured. The least counts: whatever else the machine does can only add.
#[derive(Clone, Copy)]
pub struct Runs(pub usize);

impl Runs {
    /// The least of each figure. `round` measures the rivals in turn, so that a busy spell of the
    /// machine falls on all of them.
    pub fn least<const N: usize>(self, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
        (0..self.0).fold([f64::INFINITY; N], |least, _| {
            let figures = round();
            std::array::from_fn(|index| least[index].min(figures[index]))
        })
    }
}

/// A figure with no unit is a count.
pub fn row(measure: &str, unit: &str, ours: f64, against: &str, theirs: f64) {
    let shown = |figure: f64| {
        if unit.is_empty() { format!("{figure}") } else { format!("{figure:.2} {unit}") }
    };
    println!(
        "| {measure} | {} | {against}: {} | {:.3} |",
        shown(ours),
        shown(theirs),
        ours / theirs
    );
}
