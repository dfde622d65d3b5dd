//! The steps of an `except*` statement.

use crate::runtime::error::{ExceptionState, add_traceback, matches_clause};
use crate::runtime::exec::Frame;
use crate::runtime::objects::items_or_self;
use crate::runtime::prelude::*;

native_type! {
    #[py("except_star_state", copy)]
    #[derive(Clone)]
    pub struct GroupState {
        caught: Value,
        /// What no clause has taken yet, or `None`.
        rest: ValueCell,
        /// What the clauses have raised.
        raised: RefCell<Vec<Value>>,
    }
}

fn is_group(exception: &Value) -> bool {
    exception.is_instance(Exc::BaseExceptionGroup.class())
}

fn group_of(members: Value) -> PyResult {
    call(&Exc::BaseExceptionGroup.class().to_value(), &["".into(), members])
}

pub fn begin(frame: &Obj<Frame>) -> Value {
    let caught: Value = frame.handled().into();
    GroupState { rest: caught.clone().into(), caught, raised: RefCell::default() }.into()
}

pub fn split(state: &Obj<GroupState>, clause: &Value, frame: &Obj<Frame>) -> PyResult {
    let rest = state.rest.get();
    let takes_all = matches_clause(&rest, clause)?;
    let mut classes = items_or_self(clause).iter().filter_map(Value::exact::<Class>);
    if classes.any(|class| class.is_subclass(Exc::BaseExceptionGroup.class())) {
        raise!(TypeError, "catching ExceptionGroup with except* is not allowed. Use except instead.");
    }
    let [taken, rest] = match (takes_all, is_group(&rest)) {
        (true, true) => [rest, Value::NONE],
        (true, false) => [group_of(Tuple::of([rest])).inspect(|group| add_traceback(group, frame))?, Value::NONE],
        (false, true) => ops::unpack_array(&call_method(&rest, "split", std::slice::from_ref(clause))?)?,
        (false, false) => return Ok(Value::NONE),
    };
    if !taken.is_none() {
        state.rest.set(rest);
        frame.replace_handled(taken.clone());
    }
    Ok(taken)
}

pub fn record(state: &Obj<GroupState>, frame: &Obj<Frame>) -> Value {
    state.raised.borrow_mut().extend(frame.handled());
    Value::NONE
}

/// New exceptions come first. What was raised again or never taken follows, in the shape that it had when caught.
pub fn end(state: &Obj<GroupState>, frame: &Obj<Frame>) -> PyResult<bool> {
    let is_old = |raised: &Value| is_group(&state.caught) && has_same_history(raised, &state.caught);
    let (mut old, mut pending): (Vec<_>, Vec<_>) = state.raised.take().into_iter().partition(is_old);
    old.extend(Some(state.rest.get()).filter(|rest| !rest.is_none()));
    if old.len() > 1 {
        let leaves = List::new(Vec::new());
        old.iter().try_for_each(|part| add_leaves(part, &leaves))?;
        old = vec![call_method(&state.caught, "subgroup", &[get_attr(&leaves.into(), "__contains__")?])?];
    }
    pending.extend(old);
    let Some(outcome) = (if pending.len() > 1 { Some(group_of(pending.into())?) } else { pending.pop() }) else {
        return Ok(false);
    };
    frame.replace_handled(outcome);
    Ok(true)
}

/// A part that a bare `raise` sent on has the traceback and links of the whole.
fn has_same_history(part: &Value, whole: &Value) -> bool {
    let (Some(part), Some(whole)) = (part.cast::<ExceptionState>(), whole.cast::<ExceptionState>()) else {
        return false;
    };
    [(&part.traceback, &whole.traceback), (&part.cause, &whole.cause), (&part.context, &whole.context)]
        .iter()
        .all(|(one, other)| one.get().is(&other.get()))
}

fn add_leaves(exception: &Value, leaves: &List) -> PyResult<()> {
    guard_depth()?;
    if is_group(exception) {
        return ops::for_each(&get_attr(exception, "exceptions")?, |member| add_leaves(&member, leaves));
    }
    leaves.push(exception.clone());
    Ok(())
}
