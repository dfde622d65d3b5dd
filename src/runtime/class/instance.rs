//! An instance of a class written in Python, or of an exception class.

use crate::heap::LentCell;
use crate::runtime::native::{Finalise, kinds};
use crate::runtime::prelude::*;

/// The shape of an instance whose attributes are in a dictionary.
const IN_DICT: u32 = u32::MAX;

native_type! {
    /// Its fields are its `__slots__`, then its attributes in the order of its shape. Those that the
    /// tail has no room for are in `more`.
    #[py("object", kind(kinds::INSTANCE), tail(Tail::Cells), finaliser, copy)]
    #[derive(Clone)]
    pub struct Instance {
        pub class: LentCell<Class>,
        /// The native object, if the class derives from a native type; otherwise unbound.
        pub base: Value,
        shape: Cell<u32>,
        more: RefCell<Option<Box<More>>>,
    }
}

traced! {
    #[derive(Clone, Default)]
    struct More { fields: Vec<Value>, dict: Option<Gc<Dict>> }
}

impl Instance {
    #[inline]
    pub fn blank(class: &Obj<Class>) -> Value {
        Instance::wrap(class, Value::UNBOUND)
    }

    #[inline]
    pub fn wrap(class: &Obj<Class>, base: Value) -> Value {
        let body =
            Instance { class: LentCell::new(class.to_gc()), base, shape: Cell::new(0), more: RefCell::new(None) };
        Gc::with_tail(body, class.slot_count as usize + class.shapes.expected(), |_| Value::UNBOUND).into()
    }

    /// Instances with equal layouts have the same attributes in the same fields, and the same class unchanged.
    #[inline(always)]
    pub fn layout(&self) -> u64 {
        u64::from(self.class.get().version()) << 32 | u64::from(self.shape.get())
    }

    pub fn has_shape(&self) -> bool {
        self.shape.get() != IN_DICT
    }

    /// The field that holds an attribute, while the instance has a shape.
    #[inline]
    pub fn field_of(&self, name: Name) -> Option<usize> {
        let class = self.class.get();
        Some(class.slot_count as usize + class.shapes.position(self.shape.get(), name)?)
    }

    /// Takes the layout that another instance went to from this one's, on gaining an attribute.
    #[inline(always)]
    pub fn advance_to(&self, layout: u64) {
        self.shape.set(layout as u32);
    }

    fn existing_dict(&self) -> Option<Gc<Dict>> {
        self.more.borrow().as_ref()?.dict.clone()
    }

    /// Makes `dict` the instance's `__dict__`.
    pub fn replace_dict(this: &Obj<Self>, dict: Gc<Dict>) {
        this.cells()[this.class.get().slot_count as usize..].iter().for_each(|field| drop(field.take()));
        this.shape.set(IN_DICT);
        this.more.replace(Some(Box::new(More { fields: Vec::new(), dict: Some(dict) })));
    }
}

impl Obj<Instance> {
    /// Unbound if the field is empty.
    #[inline(always)]
    pub fn field(&self, index: usize) -> Value {
        self.cells().get(index).map_or_else(|| self.spilled_field(index), ValueCell::get)
    }

    #[inline(never)]
    fn spilled_field(&self, index: usize) -> Value {
        let more = self.more.borrow();
        more.as_ref().and_then(|more| more.fields.get(index - self.cells().len())).cloned().unwrap_or(Value::UNBOUND)
    }

    #[inline(always)]
    pub fn replace_field(&self, index: usize, value: Value) -> Value {
        match self.cells().get(index) {
            Some(field) => field.replace(value),
            None => self.replace_spilled(index - self.cells().len(), value),
        }
    }

    #[inline(never)]
    fn replace_spilled(&self, index: usize, value: Value) -> Value {
        let mut more = self.more.borrow_mut();
        let fields = &mut more.get_or_insert_default().fields;
        fields.resize(fields.len().max(index + 1), Value::UNBOUND);
        std::mem::replace(&mut fields[index], value)
    }

    #[inline]
    pub fn own(&self, name: Name) -> Option<Value> {
        if self.has_shape() { self.field(self.field_of(name)?).bound() } else { self.existing_dict()?.get_name(name) }
    }

    pub fn set_own(&self, name: Name, value: Value) {
        let class = self.class.get();
        let add = || {
            let (shape, position) = class.shapes.extend(self.shape.get(), name)?;
            self.shape.set(shape);
            Some(class.slot_count as usize + position)
        };
        match self.field_of(name).or_else(add) {
            Some(field) => drop(self.replace_field(field, value)),
            None => self.dict().set_name(name, value),
        }
    }

    /// The attributes in order, without making a `__dict__`.
    pub fn attributes(&self) -> Vec<(Value, Value)> {
        if let Some(dict) = self.existing_dict() {
            return dict.pairs();
        }
        let class = self.class.get();
        let names = class.shapes.names(self.shape.get());
        names.into_iter().zip(class.slot_count as usize..).map(|(name, at)| (name.into(), self.field(at))).collect()
    }

    /// The `__dict__`. From here on the attributes live in it, which is slower than a shape.
    pub fn dict(&self) -> Gc<Dict> {
        self.existing_dict().unwrap_or_else(|| {
            let dict = Gc::new(Dict::default());
            for (name, value) in self.attributes() {
                name.exact_text().into_iter().for_each(|name| dict.set_name(name, &value));
            }
            Instance::replace_dict(self, dict.clone());
            dict
        })
    }

    /// The new class must have the same native type and slots.
    pub fn change_class(&self, class: &Obj<Class>) {
        if self.class.get().has_dict {
            self.dict();
        }
        self.class.set(class.to_gc());
    }
}

impl Finalise for Instance {
    #[inline]
    fn wants_finaliser(this: &Obj<Self>) -> bool {
        this.class.get().has_finaliser.get()
    }

    fn finalise(this: &Obj<Self>) -> PyResult<()> {
        ops::call_special(&this.into(), Special::Del, []).transpose().map(drop)
    }
}
