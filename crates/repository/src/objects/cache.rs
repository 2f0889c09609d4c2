//! Keeps the values that were last used, within a limit on their memory.

use std::{hash::Hash, num::NonZeroUsize};

use clru::{CLruCache, CLruCacheConfig, WeightScale};
use foldhash::fast::RandomState;

/// About what the cache and the allocator need for each value, besides its bytes.
const OVERHEAD: usize = 160;

pub trait Weight: Clone {
    fn bytes(&self) -> usize;
}

struct Scale;

impl<K, V: Weight> WeightScale<K, V> for Scale {
    fn weight(&self, _: &K, value: &V) -> usize {
        value.bytes() + OVERHEAD
    }
}

pub struct Cache<K, V: Weight>(CLruCache<K, V, RandomState, Scale>);

impl<K: Clone + Eq + Hash, V: Weight> Cache<K, V> {
    pub fn new(bytes: usize) -> Self {
        let config = CLruCacheConfig::new(NonZeroUsize::MIN.saturating_add(bytes));
        Self(CLruCache::with_config(
            config.with_hasher(RandomState::default()).with_scale(Scale),
        ))
    }

    pub fn get(&mut self, key: &K) -> Option<V> {
        self.0.get(key).cloned()
    }

    pub fn has(&self, key: &K) -> bool {
        self.0.peek(key).is_some()
    }

    /// Gives the value back. One that is larger than the whole cache isn't kept.
    pub fn put(&mut self, key: K, value: V) -> V {
        _ = self.0.put_with_weight(key, value.clone());
        value
    }
}
