//! Passing control between greenlets.
//!
//! All greenlets share the native stack. One that switches away from inside a call by Rust is *pinned*: Rust
//! frames are waiting for it, and those can only be returned to newest first. So of the pinned greenlets,
//! only the latest may be resumed. The main greenlet is always the first.

use std::mem::ManuallyDrop;

use super::{Greenlet, Life, exit_class, lineage, python_part};
use crate::modules::concurrency::contextvars::swap_current;
use crate::runtime::call::frame_for;
use crate::runtime::coroutine::events::{Event, listener};
use crate::runtime::exec::{Frame, Function, NATIVE_CALLER, current_frame, request_switch, running_frames, stack};
use crate::runtime::prelude::*;

struct Scheduler {
    current: ValueCell,
    pinned: RefCell<Vec<Value>>,
    /// The engine is still in a finished greenlet's bottom frame as it switches, so that is kept a while.
    retired: RefCell<Option<Gc<Frame>>>,
}

thread_local! {
    static SCHEDULER: ManuallyDrop<Scheduler> = ManuallyDrop::new(Scheduler {
        current: Value::from(Greenlet { life: Cell::new(Life::Active), ..Greenlet::default() }).into(),
        pinned: RefCell::default(),
        retired: RefCell::default(),
    });
}

pub fn current() -> Value {
    SCHEDULER.with(|scheduler| scheduler.current.get())
}

pub enum Message<'a> {
    Arguments(Args<'a>),
    Value(Value),
    Exception(Value),
}

impl Message<'_> {
    /// What the `switch` that the receiver is paused in gives.
    fn into_outcome(self) -> PyResult {
        match self {
            Message::Value(value) => Ok(value),
            Message::Exception(exception) => Err(Raised::again(exception)),
            Message::Arguments(args) => Ok(match (args.positional(), args.names) {
                ([only], []) => only.clone(),
                (positional, []) => Tuple::from_slice(positional),
                ([], _) => args.keyword_dict()?.into(),
                (positional, _) => (Tuple::from_slice(positional), args.keyword_dict()?).into(),
            }),
        }
    }

    /// `GreenletExit` ends a greenlet quietly: beyond it, the exception is only a value.
    fn past_dead_greenlet(self) -> Self {
        match self {
            Message::Exception(exception) if exception.is_instance(exit_class()) => Message::Value(exception),
            other => other,
        }
    }
}

fn report(event: Event) {
    listener().into_iter().for_each(|listener| listener(event));
}

/// Where a message ends up. `first_frame` is there if that greenlet has yet to start.
struct Delivery<'a> {
    receiver: Value,
    first_frame: Option<Gc<Frame>>,
    message: Message<'a>,
}

/// A dead greenlet passes a message on to its parent, and so does a new one that gets an exception.
fn route<'a>(target: &Value, mut message: Message<'a>) -> PyResult<Delivery<'a>> {
    for receiver in lineage(target) {
        let Some(greenlet) = receiver.cast::<Greenlet>() else { break };
        let first_frame = match (greenlet.life.get(), &message) {
            (Life::Pending, Message::Arguments(args)) => Some(first_frame(&receiver, *args)?),
            (Life::Pending, Message::Value(value)) => {
                Some(first_frame(&receiver, Args::new(std::slice::from_ref(value)))?)
            }
            _ => None,
        };
        // Looking up `run` can run Python, which may have started the greenlet.
        let first_frame = first_frame.filter(|_| greenlet.life.get() == Life::Pending);
        if first_frame.is_some() || greenlet.life.get() == Life::Active {
            return Ok(Delivery { receiver, first_frame, message });
        }
        greenlet.life.set(Life::Dead);
        message = message.past_dead_greenlet();
    }
    raise!(RuntimeError, "no greenlet is left to switch to")
}

fn first_frame(greenlet: &Value, args: Args) -> PyResult<Gc<Frame>> {
    let arguments = [get_attr(greenlet, "run")?, Tuple::from_slice(args.positional()), args.keyword_dict()?.into()];
    let Ok(bottom) = python_part("_bottom")?.into_exact::<Function>() else {
        raise!(TypeError, "greenlet._bottom must be a function");
    };
    frame_for(&bottom, None, Args::new(&arguments), 0)
}

fn latest_pinned() -> Value {
    SCHEDULER.with(|scheduler| scheduler.pinned.borrow().last().cloned()).into()
}

fn is_pinned(greenlet: &Value) -> bool {
    SCHEDULER.with(|scheduler| scheduler.pinned.borrow().iter().any(|pinned| pinned.is(greenlet)))
}

fn crossing_error() -> Value {
    let advice = "(such as sorted, map or a special method that it calls); switch from plain Python calls";
    Exc::RuntimeError.with([format!("cannot switch out of a greenlet from inside a built-in function {advice}").into()])
}

pub fn switch(target: &Value, message: Message) -> PyResult {
    let delivery = route(target, message)?;
    let sender = current();
    let Some(greenlet) = sender.cast::<Greenlet>().filter(|_| !sender.is(&delivery.receiver)) else {
        return delivery.message.into_outcome();
    };
    // Its bottom frame is marked as called by Rust too.
    let pins = greenlet.is_main() || running_frames().filter(|it| it.return_to.get() == NATIVE_CALLER).nth(1).is_some();
    if is_pinned(&delivery.receiver) && (pins || !latest_pinned().is(&delivery.receiver)) {
        return Err(Raised::new(crossing_error()));
    }
    if pins {
        SCHEDULER.with(|scheduler| scheduler.pinned.borrow_mut().push(sender.clone()));
    }
    greenlet.top.replace(current_frame());
    deliver(&sender, delivery)
}

/// Ends the running greenlet, from its bottom frame.
pub fn finish(message: Message) -> PyResult {
    let sender = current();
    let is_at_bottom = |greenlet: &&Obj<Greenlet>| {
        greenlet.bottom.borrow().as_ref().zip(stack::top()).is_some_and(|(bottom, top)| bottom.is(&top))
    };
    let Some(greenlet) = sender.cast::<Greenlet>().filter(is_at_bottom) else {
        raise!(RuntimeError, "a greenlet finishes only by returning");
    };
    greenlet.life.set(Life::Dead);
    let fail =
        |exception| Delivery { receiver: latest_pinned(), first_frame: None, message: Message::Exception(exception) };
    let delivery = match route(&sender, message) {
        Ok(delivery) if is_pinned(&delivery.receiver) && !latest_pinned().is(&delivery.receiver) => {
            fail(crossing_error())
        }
        Ok(delivery) => delivery,
        Err(raised) => fail(raised.take()),
    };
    SCHEDULER.with(|scheduler| scheduler.retired.replace(greenlet.bottom.take()));
    stack::top().map(stack::pop);
    report(Event::GreenletFinished(&sender));
    deliver(&sender, delivery)
}

fn deliver(sender: &Value, Delivery { receiver, first_frame, message }: Delivery) -> PyResult {
    let outcome = message.into_outcome();
    let (Some(from), Some(to)) = (sender.cast::<Greenlet>(), receiver.cast::<Greenlet>()) else { return outcome };
    SCHEDULER.with(|scheduler| {
        scheduler.pinned.borrow_mut().pop_if(|latest| latest.is(&receiver));
        scheduler.current.set(receiver.clone());
    });
    from.context.set(swap_current(to.context.replace(Value::NONE)));
    let passed = outcome.as_ref().map_or_else(Raised::peek, Value::clone);
    report(Event::Switched { from: sender, to: &receiver, passed: &passed, is_exception: outcome.is_err() });
    let Some(frame) = first_frame else {
        to.top.take().inspect(|top| request_switch(top));
        return outcome;
    };
    to.life.set(Life::Active);
    to.run.take();
    to.bottom.replace(Some(frame.clone()));
    request_switch(&stack::push_with_room(frame, None, NATIVE_CALLER));
    Ok(Value::NONE)
}
