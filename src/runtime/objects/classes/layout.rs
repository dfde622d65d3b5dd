//! What a class's bases decide: its metaclass, its method resolution order and its instances' fields.

use crate::runtime::class::SlotDescriptor;
use crate::runtime::objects::exceptions::adds_fields;
use crate::runtime::prelude::*;
use crate::runtime::text::unicode::is_identifier;

/// The one among `wanted` and the bases' metaclasses that derives from all the others.
pub fn most_derived_metaclass(wanted: &Obj<Class>, bases: &[Value]) -> PyResult<Gc<Class>> {
    let mut winner = wanted;
    for metaclass in bases.iter().map(Value::class) {
        if metaclass.is_subclass(winner) {
            winner = metaclass;
        } else if !winner.is_subclass(metaclass) {
            raise!(
                TypeError,
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the \
                 metaclasses of all its bases"
            );
        }
    }
    Ok(winner.to_gc())
}

/// The C3 merge of the bases' orders.
pub(super) fn linearise(bases: &[Gc<Class>]) -> PyResult<Vec<Gc<Class>>> {
    if let [only] = bases {
        reserve(only.ancestors.len(), size_of::<Value>())?;
        return Ok(only.mro().map(Obj::to_gc).collect());
    }
    if let Some((_, repeated)) = bases.iter().enumerate().find(|(at, base)| bases[..*at].iter().any(|it| it.is(base))) {
        raise!(TypeError, "duplicate base class {}", repeated.name());
    }
    let mut orders: Vec<Vec<&Obj<Class>>> = bases.iter().map(|base| base.mro().collect()).collect();
    orders.push(bases.iter().map(|base| &**base).collect());
    let mut pending: Vec<&[&Obj<Class>]> = orders.iter().map(Vec::as_slice).collect();
    let mut merged = Vec::new();
    loop {
        pending.retain(|order| !order.is_empty());
        let is_free = |head: &&Obj<Class>| !pending.iter().any(|order| order[1..].iter().any(|later| later.is(head)));
        let Some(next) = pending.iter().map(|order| order[0]).find(is_free) else { break };
        merged.push(next.to_gc());
        pending.iter_mut().filter(|order| order[0].is(next)).for_each(|order| *order = &order[1..]);
    }
    if pending.is_empty() {
        return Ok(merged);
    }
    let mut stuck: Vec<String> = Vec::new();
    for name in pending.iter().map(|order| order[0].name().to_string()) {
        if !stuck.contains(&name) {
            stuck.push(name);
        }
    }
    raise!(TypeError, "Cannot create a consistent method resolution order (MRO) for bases {}", stuck.join(", "))
}

/// The ancestor that last added to the instances' fields.
fn layout_owner(class: &Obj<Class>) -> &Obj<Class> {
    match class.slot_count {
        0 => class.mro().find(|ancestor| adds_fields(ancestor)).unwrap_or(class.native.class()),
        count => class.mro().filter(|ancestor| ancestor.slot_count == count).last().unwrap_or(class),
    }
}

/// The base whose fields include those of all the others: `__base__`.
pub(super) fn widest_base(bases: &[Gc<Class>]) -> PyResult<&Obj<Class>> {
    let mut widest = bases.first().map_or(Class::object(), |first| first);
    for base in bases {
        if base.is_builtin && !base.native.subclassable {
            raise!(TypeError, "type '{}' is not an acceptable base type", ops::qualified_name(base, false));
        }
        if layout_owner(widest).is_subclass(layout_owner(base)) {
            continue;
        }
        if !layout_owner(base).is_subclass(layout_owner(widest)) {
            raise!(TypeError, "multiple bases have instance lay-out conflict");
        }
        widest = base;
    }
    Ok(widest)
}

/// Whether an instance of one class could be an instance of the other.
pub(super) fn same_layout(first: &Obj<Class>, second: &Obj<Class>) -> bool {
    let slots = |class: &Obj<Class>| -> Vec<(Name, usize)> {
        let attributes = class.mro().filter(|class| class.slot_count > 0).flat_map(|class| class.dict().pairs());
        attributes.filter_map(|(_, it)| it.exact::<SlotDescriptor>().map(|slot| (slot.name, slot.field))).collect()
    };
    std::ptr::eq(first.native, second.native)
        && (first.has_dict, first.slot_count) == (second.has_dict, second.slot_count)
        && slots(first) == slots(second)
}

/// What a class adds to its instances, as its `__slots__` declare.
pub(super) struct Slots {
    pub names: Vec<Name>,
    pub has_dict: bool,
    pub has_weak_references: bool,
}

impl Slots {
    pub fn declared(namespace: &Dict, class_name: &str, base: &Obj<Class>) -> PyResult<Slots> {
        let Some(declared) = namespace.get_name("__slots__") else {
            return Ok(Slots { names: Vec::new(), has_dict: true, has_weak_references: true });
        };
        let declared = if declared.as_text().is_some() { vec![declared] } else { ops::collect(&declared)? };
        if !declared.is_empty() && matches!(base.native.name, "int" | "tuple" | "bytes" | "type") {
            raise!(TypeError, "nonempty __slots__ not supported for subtype of '{}'", base.name());
        }
        let mut slots = Slots { names: Vec::new(), has_dict: false, has_weak_references: false };
        for item in &declared {
            let Some(name) = item.as_str() else {
                raise!(TypeError, "__slots__ items must be strings, not '{}'", item.type_name())
            };
            match name {
                _ if !is_identifier(name) => raise!(TypeError, "__slots__ must be identifiers"),
                "__dict__" if slots.has_dict || base.has_dict => {
                    raise!(TypeError, "__dict__ slot disallowed: we already got one")
                }
                "__dict__" => slots.has_dict = true,
                "__weakref__" if slots.has_weak_references || base.lookup(name).is_some() => {
                    raise!(TypeError, "__weakref__ slot disallowed: we already got one")
                }
                "__weakref__" => slots.has_weak_references = true,
                _ => slots.names.push(mangled(name, class_name)),
            }
        }
        if let Some(name) = slots.names.iter().find(|&&name| namespace.get_name(name).is_some()) {
            raise!(ValueError, "'{name}' in __slots__ conflicts with class variable");
        }
        slots.names.sort_by(|first, second| str::cmp(first, second));
        Ok(slots)
    }
}

fn mangled(name: &str, class_name: &str) -> Name {
    match class_name.trim_start_matches('_') {
        class if !class.is_empty() && name.starts_with("__") && !name.ends_with("__") => {
            Name::new(&format!("_{class}{name}"))
        }
        _ => Name::new(name),
    }
}
