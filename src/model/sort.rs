//! One sort for every type and key. Each use of the standard library's adds 2 KB to the worker's
//! download, so only the few that handle every commit call it directly.

use std::cmp::Ordering;

/// Stable.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut order = ranking(items.len(), &|left, right| {
        key(&items[left]).cmp(&key(&items[right]))
    });
    for start in 0..order.len() {
        let mut at = start;
        while order[at] != start {
            let from = std::mem::replace(&mut order[at], at);
            items.swap(at, from);
            at = from;
        }
        order[at] = at;
    }
}

pub fn sort<T: Ord + Copy>(items: &mut [T]) {
    sort_by_key(items, |&item| item);
}

#[inline(never)]
fn ranking(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..length).collect();
    order.sort_by(|&left, &right| compare(left, right));
    order
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn it_sorts_as_the_standard_library_does(mut items: Vec<(bool, u8)>) {
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.1 % 8);
        sort_by_key(&mut items, |item| item.1 % 8);
        proptest::prop_assert_eq!(items, expected);
    }
}
