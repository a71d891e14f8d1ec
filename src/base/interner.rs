//! Numbers short keys, so that the counters can treat equal remainders as one.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::bytes::Bytes;
use crate::Stopped;

/// Keys of one length, stored end to end and numbered in order of arrival.
pub struct Interner<T> {
    key_length: usize,
    keys: Vec<T>,
    table: HashTable<u32>,
}

#[inline]
fn hash<T: Hash>(key: &[T]) -> u64 {
    match key {
        [only] => FixedState::default().hash_one(only),
        _ => FixedState::default().hash_one(key),
    }
}

/// Many keys are one word, which is not worth a call.
#[inline]
fn are_equal<T: Eq>(one: &[T], other: &[T]) -> bool {
    if let ([one], [other]) = (one, other) { one == other } else { one == other }
}

impl<T: Copy + Eq + Hash> Interner<T> {
    pub fn new(key_length: usize) -> Self {
        Self { key_length, keys: Vec::new(), table: HashTable::new() }
    }

    pub fn reserve(&mut self, more: usize) {
        let (keys, length) = (&self.keys, self.key_length);
        self.table.reserve(more, |&number| hash(&keys[number as usize * length..][..length]));
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn get(&self, number: usize) -> &[T] {
        &self.keys[number * self.key_length..][..self.key_length]
    }

    pub fn find(&self, key: &[T]) -> Option<u32> {
        self.table.find(hash(key), |&number| self.get(number as usize) == key).copied()
    }

    /// The key's number, which is the next one if the key is new.
    #[inline]
    pub fn intern(&mut self, key: &[T]) -> u32 {
        let (keys, length, next) = (&self.keys, self.key_length, self.table.len() as u32);
        let stored = |&number: &u32| &keys[number as usize * length..][..length];
        let entry = self.table.entry(
            hash(key),
            |number| are_equal(stored(number), key),
            |number| hash(stored(number)),
        );
        let number = *entry.or_insert(next).get();
        if number == next {
            if let [only] = *key { self.keys.push(only) } else { self.keys.extend_from_slice(key) }
        }
        number
    }

    /// Makes sure that so many more keys would still have numbers.
    pub fn expect_room(&self, keys: usize) -> Result<(), Stopped> {
        let has_room = self.len().checked_add(keys).is_some_and(|total| total < u32::MAX as usize);
        if has_room { Ok(()) } else { Err(Stopped::OutOfReach) }
    }

    /// What it holds and has outgrown, and the room that its table needs to double.
    pub fn bytes(&self) -> Bytes {
        Bytes::grown(&self.keys) + Bytes::block::<u8>(self.table.allocation_size()) * 3
    }
}
