//! Shapes: the orders in which a class's instances have gained attributes. An instance keeps only
//! its shape's number and the values, and a site that has seen the shape knows where to look.

use crate::runtime::prelude::*;

/// Past either limit, an instance is being used as a table, and gets a real dictionary.
const MOST_NAMES: usize = 64;
const MOST_SHAPES: usize = 512;

#[derive(Default)]
struct Shape {
    names: Vec<Name>,
    successors: Vec<(Name, u32)>,
}

#[derive(Default)]
pub struct Shapes {
    /// Shape 0 has no names, and is made when it first gains a successor.
    all: RefCell<Vec<Shape>>,
    most_names: Cell<usize>,
    has_instance: Cell<bool>,
}

impl Shapes {
    /// How many attributes a new instance should have room for.
    #[inline]
    pub fn expected(&self) -> usize {
        // Nothing is known yet for the first, which is often the only one.
        if self.has_instance.replace(true) { self.most_names.get() } else { 16 }
    }

    #[inline]
    pub fn position(&self, shape: u32, name: Name) -> Option<usize> {
        self.all.borrow().get(shape as usize)?.names.iter().position(|&known| known == name)
    }

    pub fn names(&self, shape: u32) -> Vec<Name> {
        self.all.borrow().get(shape as usize).map(|shape| shape.names.clone()).unwrap_or_default()
    }

    /// The shape with `name` added, and the position of `name` in it.
    pub fn extend(&self, shape: u32, name: Name) -> Option<(u32, usize)> {
        let mut all = self.all.borrow_mut();
        if all.is_empty() {
            all.push(Shape::default());
        }
        let (successor, from) = (all.len(), all.get_mut(shape as usize)?);
        let position = from.names.len();
        if let Some(&(_, known)) = from.successors.iter().find(|(added, _)| *added == name) {
            return Some((known, position));
        }
        if position == MOST_NAMES || successor == MOST_SHAPES {
            return None;
        }
        from.successors.push((name, successor as u32));
        let names = [&from.names[..], &[name]].concat();
        self.most_names.set(self.most_names.get().max(names.len()));
        all.push(Shape { names, successors: Vec::new() });
        Some((successor as u32, position))
    }
}
