//! An abstract class's virtual subclasses, and its memory of the classes that it has been asked about.

use foldhash::HashMap;

use crate::heap::Weak;
use crate::runtime::objects::{is_subclass, name};
use crate::runtime::prelude::*;

/// Past this many, answers about classes that may be long dead are dropped.
const MOST_ANSWERS: usize = 1024;

thread_local!(static EPOCH: Cell<usize> = const { Cell::new(0) });

/// How many registrations there have been. Any of them can turn a refusal into an acceptance.
pub fn epoch() -> usize {
    EPOCH.get()
}

native_type! {
    #[py("_abc_data", module("_abc"), shared)]
    #[derive(Default)]
    pub struct Registry {
        registered: RefCell<Vec<Weak>>,
        /// By the candidate's version, which no other class shares: the answer, and the epoch that it is from.
        answers: Plain<RefCell<HashMap<u32, (bool, usize)>>>,
        /// Having all these methods is enough, for an [`Interface`](super::Interface).
        pub methods: OnceCell<Vec<&'static str>>,
    }
}

impl Registry {
    #[inline]
    pub fn of(class: &Obj<Class>) -> Gc<Registry> {
        let name = name!("_abc_impl");
        class.dict().get_name(name).and_then(|found| found.into_exact().ok()).unwrap_or_else(|| {
            let registry = Gc::new(Registry::default());
            if !class.is_builtin {
                class.set_own(name, Some(registry.clone().into()));
            }
            registry
        })
    }

    #[inline]
    pub fn answer_for(&self, candidate: &Class) -> Option<bool> {
        let &(answer, when) = self.answers.borrow().get(&candidate.version())?;
        (answer || when == epoch()).then_some(answer)
    }

    fn remember(&self, candidate: &Class, answer: bool) {
        let mut answers = self.answers.borrow_mut();
        if answers.len() == MOST_ANSWERS {
            answers.clear();
        }
        answers.insert(candidate.version(), (answer, epoch()));
    }
}

pub fn register(class: &Obj<Class>, subclass: &Value) -> PyResult<()> {
    if subclass.exact::<Class>().is_none() {
        raise!(TypeError, "Can only register classes");
    }
    if is_subclass(subclass, &class.into())? {
        return Ok(());
    }
    if is_subclass(&class.into(), subclass)? {
        raise!(RuntimeError, "Refusing to create an inheritance cycle");
    }
    Registry::of(class).registered.borrow_mut().extend(Weak::new(subclass));
    EPOCH.set(epoch() + 1);
    Ok(())
}

/// `ABCMeta.__subclasscheck__`
pub fn admits(class: &Obj<Class>, candidate: &Obj<Class>) -> PyResult<bool> {
    let registry = Registry::of(class);
    if let Some(answer) = registry.answer_for(candidate) {
        return Ok(answer);
    }
    let answer = decide(class, &registry, candidate)?;
    registry.remember(candidate, answer);
    Ok(answer)
}

fn decide(class: &Obj<Class>, registry: &Registry, candidate: &Obj<Class>) -> PyResult<bool> {
    let verdict = call_method(&class.into(), name!("__subclasshook__"), &[candidate.into()])?;
    if !verdict.is_not_implemented() {
        let complaint = "__subclasshook__ must return either False, True, or NotImplemented";
        return verdict.as_bool().ok_or_else(|| Exc::AssertionError.raise(complaint));
    }
    if candidate.is_subclass(class) {
        return Ok(true);
    }
    let registered: Vec<Value> = registry.registered.borrow().iter().filter_map(Weak::upgrade).collect();
    // A protocol objects to most questions, and those derived from an abstract class did not ask for this one.
    let is_protocol = |class: &Gc<Class>| class.dict().get_name("__protocol_attrs__").is_some();
    let subclasses = class.subclasses().into_iter().filter(|class| !is_protocol(class));
    let derived = registered.into_iter().chain(subclasses.map(Value::from));
    is_subclass(&candidate.into(), &Tuple::from_vec(derived.collect()))
}
