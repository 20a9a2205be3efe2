//! [`Values`] holds one value of each type, so that features can keep things where the framework doesn't know their types.

use std::any::Any;

/// A small map from a type to its one value.
#[derive(Default)]
pub struct Values(Vec<Box<dyn Any + Send + Sync>>);

impl Values {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| value.downcast_ref())
    }

    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|value| value.downcast_mut())
    }

    /// Adds a value, in place of any other of its type.
    pub fn set<T: Any + Send + Sync>(&mut self, value: T) {
        match self.get_mut() {
            Some(known) => *known = value,
            None => self.0.push(Box::new(value)),
        }
    }

    pub fn remove<T: Any>(&mut self) {
        self.0.retain(|value| !value.is::<T>());
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
