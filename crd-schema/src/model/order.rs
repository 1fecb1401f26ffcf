//! The one sort of the default build, and grouping by it. Each use of the standard library's sort,
//! and each type of B-tree, takes long to compile.

/// The numbers below `count` in order, by merge sort. Those of which neither precedes keep theirs.
pub(crate) fn stable_order(count: usize, precedes: &dyn Fn(usize, usize) -> bool) -> Vec<usize> {
    ordered(0, count, precedes)
}

/// The items in the order of their keys. Those with equal keys keep theirs.
pub(crate) fn sorted_by<T: Clone, K: Ord>(items: &[T], key: fn(&T) -> K) -> Vec<T> {
    let (mut keys, mut sorted) = (Vec::new(), Vec::new());
    for item in items {
        keys.push(key(item));
    }
    for index in stable_order(items.len(), &|left, right| keys[left] < keys[right]) {
        sorted.push(items[index].clone());
    }
    sorted
}

/// Each name once, in order, with its values in the order that they were given.
pub(crate) fn grouped_by_name<'a, T: Clone>(entries: &[(&'a str, T)]) -> Vec<(&'a str, Vec<T>)> {
    let mut groups: Vec<(&str, Vec<T>)> = Vec::new();
    for index in stable_order(entries.len(), &|left, right| entries[left].0 < entries[right].0) {
        let (name, value) = entries[index].clone();
        match groups.last_mut() {
            Some((last, values)) if *last == name => values.push(value),
            _ => groups.push((name, Vec::from([value]))),
        }
    }
    groups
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
    fn groups_keep_the_order_of_their_values() {
        let groups = super::grouped_by_name(&[("b", 3), ("a", 2), ("b", 1)]);
        assert_eq!(groups, [("a", vec![2]), ("b", vec![3, 1])]);
    }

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
