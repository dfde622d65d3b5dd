//! Reading and writing variables that are not plain slots, and the errors for unbound ones.

use super::{CellObject, Frame};
use crate::runtime::builtins::builtins;
use crate::runtime::error::{ExceptionState, unless};
use crate::runtime::prelude::*;
use crate::syntax::tree::{LocalRole, Place, UnitKind};

fn name_error(kind: Exc, message: String, name: Name) -> Raised {
    let exception = kind.with([message.into()]);
    exception.cast::<ExceptionState>().inspect(|state| state.set_detail("name", name));
    Raised::new(exception)
}

#[cold]
pub fn unbound_variable(name: Name, place: Place) -> Raised {
    let no_value = "where it is not associated with a value";
    match place {
        Place::Local(_) | Place::Cell(_) => {
            name_error(Exc::UnboundLocalError, format!("cannot access local variable '{name}' {no_value}"), name)
        }
        Place::Free(_) | Place::NamespaceOrFree(_) => name_error(
            Exc::NameError,
            format!("cannot access free variable '{name}' {no_value} in enclosing scope"),
            name,
        ),
        Place::Global | Place::Namespace => name_error(Exc::NameError, format!("name '{name}' is not defined"), name),
    }
}

impl Obj<Frame> {
    /// The mapping that holds a module's or class body's variables.
    pub fn namespace(&self) -> Option<Value> {
        self.cells().first().filter(|_| self.code().unit.kind != UnitKind::Function)?.get().bound()
    }

    /// The cell object of a captured or free variable.
    #[inline]
    pub fn cell_at(&self, place: Place) -> Option<Gc<CellObject>> {
        match place {
            Place::Cell(slot) => self.cells()[slot as usize].get().into_exact().ok(),
            Place::Free(index) | Place::NamespaceOrFree(index) => {
                self.function.frozen_tail()[index as usize].exact().map(Obj::to_gc)
            }
            _ => None,
        }
    }

    fn in_namespace(&self, name: Name) -> PyResult<Option<Value>> {
        let Some(namespace) = self.namespace() else { return Ok(None) };
        match namespace.exact::<Dict>() {
            Some(dict) => Ok(dict.get_name(name)),
            None => unless(Exc::KeyError, ops::get_item(&namespace, name.as_value())),
        }
    }

    /// The dictionary that `exec` or `eval` was given to use in place of the built-ins.
    pub fn own_builtins(&self) -> Option<Gc<Dict>> {
        let given = self.function.globals.get_name("__builtins__")?.into_exact::<Dict>().ok();
        given.filter(|given| !given.is(builtins()))
    }

    fn in_globals(&self, name: Name) -> Option<Value> {
        let in_builtins = || self.own_builtins().as_deref().unwrap_or(builtins()).get_name(name);
        self.function.globals.get_name(name).or_else(in_builtins)
    }

    /// The value in a slot or cell, without running any Python.
    pub fn peek(&self, place: Place) -> Option<Value> {
        match place {
            Place::Local(slot) => self.cells()[slot as usize].get().bound(),
            _ => self.cell_at(place)?.content.get().bound(),
        }
    }

    pub fn load(&self, name: Name, place: Place) -> PyResult {
        let found = match place {
            Place::Global => self.in_globals(name),
            Place::Namespace => self.in_namespace(name)?.or_else(|| self.in_globals(name)),
            Place::NamespaceOrFree(_) => self.in_namespace(name)?.or_else(|| self.peek(place)),
            _ => self.peek(place),
        };
        found.ok_or_else(|| unbound_variable(name, place))
    }

    pub fn store(&self, name: Name, place: Place, value: Value) -> PyResult<()> {
        match place {
            Place::Local(slot) => self.cells()[slot as usize].set(value),
            Place::Cell(_) | Place::Free(_) => {
                self.cell_at(place).into_iter().for_each(|cell| cell.content.set(value.clone()))
            }
            Place::Global => self.function.globals.set_name(name, value),
            Place::Namespace | Place::NamespaceOrFree(_) => {
                ops::set_item(&self.namespace().into(), name.as_value(), value)?
            }
        }
        Ok(())
    }

    pub fn delete(&self, name: Name, place: Place) -> PyResult<()> {
        let was_bound = match place {
            Place::Local(slot) => self.cells()[slot as usize].take().bound().is_some(),
            Place::Cell(_) | Place::Free(_) => {
                self.cell_at(place).is_some_and(|cell| !cell.content.take().is_unbound())
            }
            Place::Global => self.function.globals.remove_name(name).is_some(),
            Place::Namespace | Place::NamespaceOrFree(_) => {
                unless(Exc::KeyError, ops::del_item(&self.namespace().into(), name.as_value()))?.is_some()
            }
        };
        if was_bound { Ok(()) } else { Err(unbound_variable(name, place)) }
    }

    /// The variables that a program can see in this frame's slots and cells, bound or not, in CPython's order.
    pub fn variable_places(&self) -> impl Iterator<Item = (Name, Place)> {
        let code = self.code();
        let locals = code.unit.locals.iter().zip(0..).filter(|(local, _)| local.role != LocalRole::Hidden);
        let locals = locals.map(|(local, slot)| {
            (code.local_names[slot as usize], if local.captured { Place::Cell(slot) } else { Place::Local(slot) })
        });
        let captures = code.unit.captures.iter().zip(0..).filter(|_| code.unit.kind == UnitKind::Function);
        locals.chain(captures.map(|(capture, index)| (Name::new(&capture.name), Place::Free(index))))
    }

    /// The bound ones. A comprehension's variable comes after one that it hides.
    pub fn variables(&self) -> impl Iterator<Item = (Name, Value)> {
        self.variable_places().filter_map(|(name, place)| Some((name, self.peek(place)?)))
    }
}
