//! Room to recurse over a deep rule.

/// A tree up to this depth is safe to recurse over on any thread.
const SHALLOW: usize = 32;
const BYTES_PER_LEVEL: usize = 64 * 1024;

/// Runs `work`, which recurses over a tree of this depth, on a stack that is large enough.
///
/// `None` if the tree needs a thread of its own and the system gives none.
pub(in crate::cel) fn with_stack_for<T: Send>(
    depth: usize,
    mut work: impl FnMut() -> T + Send,
) -> Option<T> {
    if depth <= SHALLOW {
        return Some(work());
    }
    let mut result = None;
    on_new_thread(depth * BYTES_PER_LEVEL, &mut || result = Some(work()));
    result
}

/// Not generic, because each instance of `spawn_scoped` is slow to compile.
fn on_new_thread(stack_size: usize, work: &mut (dyn FnMut() + Send)) {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(stack_size);
        if let Ok(thread) = builder.spawn_scoped(scope, work)
            && let Err(panic) = thread.join()
        {
            std::panic::resume_unwind(panic);
        }
    });
}
