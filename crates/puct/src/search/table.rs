//! A hash table that keeps no keys, and that workers share.

use parking_lot::Mutex;
use tengen_mcts::{Claim, MemoryBudget};

#[derive(Default)]
pub struct SlotTable<T> {
    /// The number of slots is zero or a power of two.
    slots: Box<[Mutex<T>]>,
    _claim: Option<Claim>,
}

impl<T: Copy + Default> SlotTable<T> {
    /// The slot of a key, which other keys may share. `None` if the table has found no memory.
    pub fn slot(&self, key: u64) -> Option<&Mutex<T>> {
        self.slots.get(key as usize & self.slots.len().wrapping_sub(1))
    }

    /// Grows to so many slots if `budget` has room. Every key still finds what it found before.
    pub fn reserve(&mut self, slots: usize, budget: &MemoryBudget) {
        let slots = slots.next_power_of_two();
        if slots > self.slots.len()
            && let Some(claim) = budget.claim(slots * size_of::<Mutex<T>>())
        {
            let old = |key| self.slot(key).map_or_else(T::default, |slot| *slot.lock());
            let slots = (0..slots as u64).map(|key| Mutex::new(old(key))).collect();
            *self = Self { slots, _claim: Some(claim) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_within_its_budget_and_loses_nothing() {
        let (mut table, budget) = (SlotTable::<u32>::default(), MemoryBudget::megabytes(1));
        assert!(table.slot(77).is_none());
        table.reserve(8, &budget);
        *table.slot(77).unwrap().lock() = 5;
        for slots in [1000, 1_000_000] {
            table.reserve(slots, &budget);
            assert_eq!((*table.slot(77).unwrap().lock(), budget.used()), (5, 8 * 1024));
        }
    }
}
