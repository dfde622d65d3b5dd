//! The loop's state, and running it.

use std::collections::VecDeque;
use std::mem::ManuallyDrop;

use super::future::{Future, Waiter};
use super::gather::Gathering;
use super::handle::Handle;
use super::loop_methods::{EVENT_LOOP, UNSUPPORTED};
use super::task::{self, Task};
use super::timers::Timers;
use super::{ends_program, reporting};
use crate::heap::Weak;
use crate::runtime::class::LazyDict;
use crate::runtime::coroutine::Hooks;
use crate::runtime::native::HasDict;
use crate::runtime::prelude::*;
use crate::runtime::{clock, exec};

traced! {
    /// One entry of the ready queue.
    pub struct Job {
        pub waiter: Waiter,
        /// The future that finished. For a task's step with no future, an exception to throw or `None`.
        pub argument: Value,
    }
}

native_type! {
    #[py(
        "_UnixSelectorEventLoop", module("asyncio.unix_events"), methods(&[EVENT_LOOP, UNSUPPORTED]),
        subclassable, dict, bare_name,
    )]
    #[derive(Default)]
    pub struct EventLoop {
        ready: RefCell<VecDeque<Job>>,
        pub timers: RefCell<Timers>,
        /// The unfinished tasks. Each knows its place here.
        pub tasks: RefCell<Vec<Value>>,
        pub current_task: ValueCell,
        /// The task that the first Ctrl-C cancels; `None` once it has.
        pub main_task: ValueCell,
        pub async_generators: RefCell<Vec<Weak>>,
        pub exception_handler: ValueCell,
        pub task_factory: ValueCell,
        pub is_running: Cell<bool>,
        pub is_stopping: Cell<bool>,
        pub is_closed: Cell<bool>,
        pub is_debugging: Cell<bool>,
        dict: LazyDict,
    }
}

impl HasDict for EventLoop {
    fn dict(&self) -> Gc<Dict> {
        self.dict.get()
    }
}

thread_local! {
    static RUNNING: ManuallyDrop<ValueCell> = const { ManuallyDrop::new(ValueCell::new(Value::NONE)) };
    static INSTALLED: ManuallyDrop<ValueCell> = const { ManuallyDrop::new(ValueCell::new(Value::NONE)) };
}

traced! {
    /// A loop, with the object that programs see, which may be an instance of a subclass.
    #[derive(Clone)]
    pub struct Loop { value: Value }
}

impl std::ops::Deref for Loop {
    type Target = EventLoop;
    #[inline]
    fn deref(&self) -> &EventLoop {
        self.value.cast::<EventLoop>().expect("`Loop::of` checked it")
    }
}

impl FromArg<'_> for Loop {
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        Loop::of(value.clone()).ok_or(Mismatch::Expected("an event loop"))
    }
}

impl From<Loop> for Value {
    fn from(event_loop: Loop) -> Value {
        event_loop.value
    }
}

impl EventLoop {
    #[inline]
    pub fn require_open(&self) -> PyResult<()> {
        if self.is_closed.get() {
            raise!(RuntimeError, "Event loop is closed");
        }
        Ok(())
    }

    #[inline]
    pub fn schedule(&self, waiter: Waiter, argument: Value) -> PyResult<()> {
        self.require_open()?;
        self.ready.borrow_mut().push_back(Job { waiter, argument });
        Ok(())
    }

    pub fn close(&self) -> PyResult<()> {
        if self.is_running.get() {
            raise!(RuntimeError, "Cannot close a running event loop");
        }
        self.is_closed.set(true);
        drop((self.ready.take(), self.timers.take(), self.tasks.take()));
        Ok(())
    }

    pub fn require_startable(&self) -> PyResult<()> {
        self.require_open()?;
        if self.is_running.get() {
            raise!(RuntimeError, "This event loop is already running");
        }
        if Loop::running().is_some() {
            raise!(RuntimeError, "Cannot run the event loop while another loop is running");
        }
        Ok(())
    }
}

impl Loop {
    #[inline]
    fn of(value: Value) -> Option<Loop> {
        value.cast::<EventLoop>().is_some().then_some(Loop { value })
    }

    pub fn as_value(&self) -> &Value {
        &self.value
    }

    #[inline]
    pub fn running() -> Option<Loop> {
        Loop::of(RUNNING.with(|running| running.get()))
    }

    #[inline]
    pub fn require_running() -> PyResult<Loop> {
        Loop::running().ok_or_else(|| Exc::RuntimeError.raise("no running event loop"))
    }

    /// The one that was asked for, or the running one, or the one that `set_event_loop` installed.
    pub fn given_or_current(given: Option<Loop>) -> PyResult<Loop> {
        let found = given.or_else(Loop::running).or_else(|| Loop::of(INSTALLED.with(|installed| installed.get())));
        found.ok_or_else(|| Exc::RuntimeError.raise("There is no current event loop in thread 'MainThread'."))
    }

    pub fn install(event_loop: Option<Loop>) {
        INSTALLED.with(|installed| installed.set(event_loop.into()));
    }

    pub fn run_forever(&self) -> PyResult<()> {
        self.require_startable()?;
        let first_iteration = get_attr(&self.value, "_note_generator")?;
        let outer_hooks = Hooks { first_iteration, finaliser: get_attr(&self.value, "_close_generator")? }.install();
        self.is_running.set(true);
        RUNNING.with(|running| running.set(self.value.clone()));
        let result = self.run_until_stopped();
        RUNNING.with(|running| running.set(Value::NONE));
        self.is_running.set(false);
        self.is_stopping.set(false);
        outer_hooks.install();
        result
    }

    fn run_until_stopped(&self) -> PyResult<()> {
        loop {
            self.wait_for_work().or_else(|raised| self.cancel_main_task(raised))?;
            let mut ready = self.ready.borrow_mut();
            let queue = |target| ready.push_back(Job { waiter: Waiter::native(target), argument: Value::NONE });
            self.timers.borrow_mut().take_due(queue);
            // What these jobs schedule waits for the next pass.
            let count = ready.len();
            drop(ready);
            for _ in 0..count {
                let Some(job) = self.ready.borrow_mut().pop_front() else { break };
                self.run_job(job)?;
                exec::run_finalisers();
            }
            if self.is_stopping.get() {
                return Ok(());
            }
        }
    }

    fn wait_for_work(&self) -> PyResult<()> {
        exec::poll()?;
        if self.is_stopping.get() || !self.ready.borrow().is_empty() {
            return Ok(());
        }
        let wake_time = self.timers.borrow_mut().wake_time().filter(|when| when.is_finite());
        match wake_time {
            Some(when) => clock::sleep(when - clock::monotonic()),
            None if clock::is_virtual() => raise!(RuntimeError, "deadlock: every task is waiting, and no timer is set"),
            None => clock::sleep(f64::INFINITY),
        }
    }

    fn cancel_main_task(&self, raised: Raised) -> PyResult<()> {
        let main = self.main_task.get();
        if !raised.is(Exc::KeyboardInterrupt) || main.cast::<Future>().is_none_or(|main| main.is_done()) {
            return Err(raised);
        }
        raised.take();
        self.main_task.set(Value::NONE);
        call_method(&main, "cancel", &[]).map(drop)
    }

    #[inline]
    fn run_job(&self, job: Job) -> PyResult<()> {
        let (target, argument) = (&job.waiter.target, &job.argument);
        let result = if let Some(context) = &job.waiter.context {
            context.run(|| call(target, std::slice::from_ref(argument))).map(drop)
        } else if let Some(task) = target.cast::<Task>() {
            task::wake(&This { value: target, object: task }, argument)
        } else if let Some(sleep) = target.exact::<Future>() {
            if sleep.is_done() { Ok(()) } else { sleep.set_result(target, Value::NONE) }
        } else if let Some(gathering) = target.exact::<Gathering>() {
            gathering.child_finished(argument)
        } else if let Some(handle) = target.cast::<Handle>() {
            handle.run()
        } else {
            // The loop itself waits for the future of `run_until_complete`. One that ends the program has
            // stopped it already, and must not stop its next run.
            let future = Future::of(argument)?;
            future.must_be_noticed.set(false);
            self.is_stopping.update(|is_stopping| is_stopping || !future.failure().is_some_and(|it| ends_program(&it)));
            Ok(())
        };
        match result {
            Err(raised) if !ends_program(&raised.peek()) => reporting::callback_failed(self, &job, raised.take()),
            result => result,
        }
    }
}
