//! The server's one kind of cache, which is bounded by the bytes that its entries take.
//!
//! Half of it is for entries that were used again, so a stream of new ones cannot push those out. The
//! other half keeps the newest. An entry larger than a half is not kept.

use std::hash::Hash;
use std::sync::Arc;

use quick_cache::{OptionsBuilder, Weighter};

/// What an entry costs besides its value.
const OVERHEAD: usize = 256;

pub struct Cache<K, V>(quick_cache::sync::Cache<K, (Arc<V>, usize), Bytes>);

#[derive(Clone)]
struct Bytes;

impl<K, V> Weighter<K, (V, usize)> for Bytes {
    fn weight(&self, _: &K, (_, bytes): &(V, usize)) -> u64 {
        bytes.saturating_add(OVERHEAD) as u64
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn new(bytes: usize) -> Self {
        // Shards would divide the room, and with it the size of the largest entry.
        let mut options = OptionsBuilder::new();
        options.shards(1).hot_allocation(0.5).weight_capacity(bytes as u64).estimated_items_capacity(4096);
        let options = options.build().expect("both capacities are given");
        Self(quick_cache::sync::Cache::with_options(options, Bytes, Default::default(), Default::default()))
    }

    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        self.0.get(key).map(|(value, _)| value)
    }

    pub fn keep(&self, key: K, value: impl Into<Arc<V>>, bytes: usize) -> Arc<V> {
        let value = value.into();
        self.0.insert(key, (Arc::clone(&value), bytes));
        value
    }

    /// The bytes of the largest entry that is kept.
    pub fn largest(&self) -> usize {
        self.0.capacity() as usize / 2 - OVERHEAD
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_neither_overfills_it_nor_evicts_what_is_in_use() {
        let cache = Cache::<u32, ()>::new(10 << 20);
        for key in 0..1000 {
            cache.keep(key, (), 1 << 20);
            assert!([0, key, key.saturating_sub(3)].iter().all(|key| cache.0.peek(key).is_some()));
            assert!(cache.get(&0).is_some() && cache.0.weight() <= 10 << 20);
        }
        for (bytes, kept) in [(cache.largest(), true), (cache.largest() + 1, false)] {
            cache.keep(1000, (), bytes);
            assert_eq!(cache.get(&1000).is_some(), kept);
        }
    }
}
