//! How state reaches the views: shared, so that what has not changed is not drawn again.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

/// A value that equals only itself, so that comparing props costs nothing.
#[derive(Debug, Default)]
pub struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T: Clone> Shared<T> {
    /// Views keep the old value, and see this as a new one.
    pub fn edit(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> yew::html::ImplicitClone for Shared<T> {}

type Known<K, V> = Option<(K, Shared<V>)>;

/// A value that follows from a key, and is worked out again only when the key is another.
pub struct Derived<K, V>(Rc<RefCell<Known<K, V>>>);

impl<K: PartialEq, V> Derived<K, V> {
    pub fn get(&self, key: K, derive: impl FnOnce(&K) -> V) -> Shared<V> {
        if let Some((_, value)) = self.0.borrow().as_ref().filter(|(known, _)| *known == key) {
            return value.clone();
        }
        let value = Shared::new(derive(&key));
        self.0.replace(Some((key, value.clone())));
        value
    }
}

impl<K, V> Default for Derived<K, V> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<K, V> Clone for Derived<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
