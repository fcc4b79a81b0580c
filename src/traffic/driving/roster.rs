//! The drivers, by key. A slot map would do, but it reads a second cache line for each, and that is what a step costs.

use super::Driver;

/// It may name another driver once its own has gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u32);

#[derive(Default)]
pub struct Roster {
    slots: Vec<Driver>,
    free: Vec<Key>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn insert(&mut self, driver: Driver) -> Key {
        let Some(key) = self.free.pop() else {
            self.slots.push(driver);
            return Key(self.slots.len() as u32 - 1);
        };
        self[key] = driver;
        key
    }

    /// What it was stays readable until the slot is used again.
    pub fn remove(&mut self, key: Key) {
        self[key].is_gone = true;
        self.free.push(key);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &Driver)> {
        (0..).map(Key).zip(&self.slots).filter(|(_, driver)| !driver.is_gone)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut Driver)> {
        (0..).map(Key).zip(&mut self.slots).filter(|(_, driver)| !driver.is_gone)
    }
}

impl std::ops::Index<Key> for Roster {
    type Output = Driver;

    fn index(&self, key: Key) -> &Driver {
        &self.slots[key.0 as usize]
    }
}

impl std::ops::IndexMut<Key> for Roster {
    fn index_mut(&mut self, key: Key) -> &mut Driver {
        &mut self.slots[key.0 as usize]
    }
}
