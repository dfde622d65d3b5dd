//! Exception groups.

use super::class_to_make;
use crate::runtime::call::is_callable;
use crate::runtime::error::{ExceptionState, matches_clause, new_exception};
use crate::runtime::objects::{generic_alias, items_or_self};
use crate::runtime::prelude::*;

fn message(this: &ExceptionState) -> Value {
    this.detail("message").or_else(|| this.argument(0)).into()
}

fn members(this: &ExceptionState) -> PyResult {
    this.detail("exceptions").map_or_else(|| ops::collect(&this.argument(1).into()).map(Tuple::from_vec), Ok)
}

fn checked_members(exceptions: &Value) -> PyResult<Vec<Value>> {
    if exceptions.class().special(Special::GetItem).is_none() || exceptions.cast::<Dict>().is_some() {
        raise!(TypeError, "second argument (exceptions) must be a sequence");
    }
    let members = ops::collect(exceptions)?;
    if members.is_empty() {
        raise!(ValueError, "second argument (exceptions) must be a non-empty sequence");
    }
    if let Some(at) = members.iter().position(|member| member.cast::<ExceptionState>().is_none()) {
        raise!(ValueError, "Item {at} of second argument (exceptions) is not an exception");
    }
    Ok(members)
}

/// What `split` and `subgroup` select by.
enum Condition<'a> {
    Classes(&'a Value),
    Predicate(&'a Value),
}

impl<'a> Condition<'a> {
    fn new(condition: &'a Value) -> PyResult<Self> {
        let is_class = |it: &Value| it.exact::<Class>().is_some_and(|it| it.is_subclass(Exc::BaseException.class()));
        if items_or_self(condition).iter().all(is_class) {
            return Ok(Self::Classes(condition));
        }
        if condition.exact::<Class>().is_some() || !is_callable(condition) {
            raise!(
                TypeError,
                "expected an exception type, a tuple of exception types, or a callable (other than a class)"
            );
        }
        Ok(Self::Predicate(condition))
    }

    fn accepts(&self, exception: &Value) -> PyResult<bool> {
        match self {
            Self::Classes(classes) => matches_clause(exception, classes),
            Self::Predicate(predicate) => ops::is_true(&call(predicate, std::slice::from_ref(exception))?),
        }
    }

    /// The part that matches, and if `wants_rest` the part that does not.
    fn split(&self, exception: &Value, wants_rest: bool) -> PyResult<(Option<Value>, Option<Value>)> {
        guard_depth()?;
        if self.accepts(exception)? {
            return Ok((Some(exception.clone()), None));
        }
        let group =
            exception.cast::<ExceptionState>().filter(|_| exception.is_instance(Exc::BaseExceptionGroup.class()));
        let Some(group) = group else { return Ok((None, wants_rest.then(|| exception.clone()))) };
        let (mut matching, mut rest) = (Vec::new(), Vec::new());
        for member in items_or_self(&members(group)?) {
            let parts = self.split(member, wants_rest)?;
            matching.extend(parts.0);
            rest.extend(parts.1);
        }
        Ok((part_of(exception, group, matching)?, part_of(exception, group, rest)?))
    }
}

/// A group like `whole`, with its traceback, links and notes, but only these members.
fn part_of(whole: &Value, state: &ExceptionState, members: Vec<Value>) -> PyResult<Option<Value>> {
    if members.is_empty() {
        return Ok(None);
    }
    let part = call_method(whole, "derive", &[members.into()])?;
    let Some(new) = part.cast::<ExceptionState>().filter(|_| part.is_instance(Exc::BaseExceptionGroup.class())) else {
        raise!(TypeError, "derive must return an instance of BaseExceptionGroup");
    };
    new.traceback.set(state.traceback.get());
    new.context.set(state.context.get());
    new.set_cause(state.cause.get());
    if let Some(notes) = find_attr(whole, "__notes__")?.filter(ops::is_iterable) {
        set_attr(&part, "__notes__", ops::collect(&notes)?)?;
    }
    Ok(Some(part))
}

natives! { pub GROUP for "BaseExceptionGroup":
    fn __new__(class: &Value, ..args) -> PyResult {
        let mut class = class_to_make(class, Exc::BaseExceptionGroup)?;
        let [message, exceptions] = args.positional() else {
            let given = args.positional().len();
            raise!(TypeError, "BaseExceptionGroup.__new__() takes exactly 2 arguments ({given} given)");
        };
        if message.as_text().is_none() {
            raise!(TypeError, "BaseExceptionGroup.__new__() argument 1 must be str, not {}", message.type_name());
        }
        let members = checked_members(exceptions)?;
        if members.iter().all(|member| member.is_instance(Exc::Exception.class())) {
            class = if class.is_builtin { Exc::ExceptionGroup.class() } else { class };
        } else if class.is(Exc::ExceptionGroup.class()) {
            raise!(TypeError, "Cannot nest BaseExceptions in an ExceptionGroup");
        } else if class.is_subclass(Exc::Exception.class()) {
            raise!(TypeError, "Cannot nest BaseExceptions in '{}'", class.name());
        }
        let group = new_exception(class, Tuple::from_slice(args.positional()));
        if let Some(state) = group.cast::<ExceptionState>() {
            state.set_detail("message", message);
            state.set_detail("exceptions", Tuple::from_vec(members));
        }
        Ok(group)
    }

    #[classmethod]
    fn __class_getitem__(class: &Value, arguments: &Value, /) -> Value {
        generic_alias(class, arguments)
    }

    fn __str__(this: &ExceptionState) -> PyResult<String> {
        let count = ops::len(&members(this)?)?;
        Ok(format!("{} ({count} sub-exception{})", ops::str(&message(this))?, if count == 1 { "" } else { "s" }))
    }

    #[getter]
    #[name = "message"]
    fn title(this: &ExceptionState) -> Value {
        message(this)
    }

    #[getter]
    fn exceptions(this: &ExceptionState) -> PyResult {
        members(this)
    }

    /// A group with the same message and other members.
    fn derive(this: &ExceptionState, exceptions: Value, /) -> PyResult {
        call(&Exc::BaseExceptionGroup.class().into(), &[message(this), exceptions])
    }

    /// The part of the group that meets a condition, and the rest.
    fn split(this: &Value, condition: &Value, /) -> PyResult<(Option<Value>, Option<Value>)> {
        Condition::new(condition)?.split(this, true)
    }

    /// The part of the group that meets a condition.
    fn subgroup(this: &Value, condition: &Value, /) -> PyResult<Option<Value>> {
        Ok(Condition::new(condition)?.split(this, false)?.0)
    }
}
