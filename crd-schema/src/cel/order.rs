//! Sorting for all of CEL. Each use of the standard library's sort takes long to compile.

/// The numbers below `count` in order, by merge sort. Those of which neither precedes keep theirs.
pub(super) fn stable_order(count: usize, precedes: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    ordered(0, count, precedes)
}

fn ordered(start: usize, end: usize, precedes: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    if end - start < 2 {
        return vec![start; end - start];
    }
    let middle = usize::midpoint(start, end);
    let (left, right) = (ordered(start, middle, precedes), ordered(middle, end, precedes));
    let (mut merged, mut taken) = (Vec::with_capacity(end - start), 0);
    for &index in &left {
        while taken < right.len() && precedes(right[taken], index) {
            merged.push(right[taken]);
            taken += 1;
        }
        merged.push(index);
    }
    merged.extend_from_slice(&right[taken..]);
    merged
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..40 {
            let keys: Vec<_> = (0..count).map(|_| random.u8(..5)).collect();
            let mut expected: Vec<_> = (0..count).collect();
            expected.sort_by_key(|index| keys[*index]);
            assert_eq!(
                super::stable_order(count, &|left, right| keys[left] < keys[right]),
                expected
            );
        }
    }
}
