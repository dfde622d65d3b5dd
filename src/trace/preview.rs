//! Short texts for values, read from their native parts: no `__repr__` runs and no iterator moves.

use super::cast::Cast;
use crate::runtime::class::BoundMethod;
use crate::runtime::containers::{FrozenSet, Range, Set};
use crate::runtime::coroutine::AsyncGenerator;
use crate::runtime::error::ExceptionState;
use crate::runtime::exec::{Code, Function, generator};
use crate::runtime::native::BuiltinFunction;
use crate::runtime::numbers::{BigInteger, Complex};
use crate::runtime::prelude::*;
use crate::runtime::text::Bytes;
use crate::runtime::text::printable;

/// In characters.
const LONGEST: usize = 80;
const DEEPEST: usize = 4;
/// Past this, the digits would not fit, and working them out could take long.
const MOST_BITS: u64 = 256;

pub fn preview(value: &Value, cast: &Cast) -> String {
    let mut writer = Writer { text: String::new(), room: LONGEST + 1, depth: 0, cast };
    writer.value(value);
    let text = printable(&writer.text);
    if text.chars().count() > LONGEST { text.chars().take(LONGEST - 1).chain(['…']).collect() } else { text }
}

struct Writer<'a> {
    text: String,
    room: usize,
    depth: usize,
    cast: &'a Cast,
}

impl Writer<'_> {
    fn write(&mut self, piece: &str) {
        for character in piece.chars().take(self.room) {
            self.text.push(character);
            self.room -= 1;
        }
    }

    /// Only for exact built-in values that hold no others.
    fn plain_repr(&mut self, value: &Value) {
        self.write(&ops::repr(value).map_err(Raised::take).unwrap_or_else(|_| Text::new("?")));
    }

    fn each<T>(&mut self, open: &str, items: impl Iterator<Item = T>, close: &str, show: impl Fn(&mut Self, T)) {
        self.write(open);
        self.depth += 1;
        for (at, item) in items.enumerate() {
            if self.room == 0 || self.depth > DEEPEST {
                self.write("…");
                break;
            }
            self.write(if at == 0 { "" } else { ", " });
            show(self, item);
        }
        self.depth -= 1;
        self.write(close);
    }

    fn values(&mut self, open: &str, items: impl Iterator<Item = Value>, close: &str) {
        self.each(open, items, close, |this, item| this.value(&item));
    }

    fn value(&mut self, value: &Value) {
        let (name, native) = (value.type_name(), value.native());
        let frame = generator::frame_of(value).or_else(|| value.exact::<AsyncGenerator>().map(|it| &*it.frame));
        if let Some(actor) = self.cast.find(&frame.map_or_else(|| value.clone(), Obj::to_value)) {
            self.write(&actor.label);
        } else if let Some(frame) = frame {
            self.write(&format!("<{name} {}>", frame.code().unit.name));
        } else if let Some(exception) = value.cast::<ExceptionState>() {
            self.values(&format!("{name}("), (0..).map_while(|at| exception.argument(at)), ")");
        } else if !native.is(value) {
            self.values(&format!("{name}("), std::iter::once(native.clone()), ")");
        } else if !self.scalar(value) && !self.container(value, &name) {
            self.object(value, &name);
        }
    }

    fn scalar(&mut self, value: &Value) -> bool {
        if let Some(text) = value.exact_text() {
            self.plain_repr(&text.chars().take(LONGEST).collect::<String>().into());
        } else if let Some(bytes) = value.exact::<Bytes>() {
            self.plain_repr(&Bytes::new(bytes.bytes.iter().copied().take(LONGEST).collect()).into());
        } else if let Some(big) = value.exact::<BigInteger>() {
            let bits = big.value.bits();
            self.write(&if bits > MOST_BITS { format!("<int of {bits} bits>") } else { big.value.to_string() });
        } else if value.kind().is_none() || value.exact_float().is_some() || value.exact::<Complex>().is_some() {
            self.plain_repr(value);
        } else {
            return false;
        }
        true
    }

    fn container(&mut self, value: &Value, name: &str) -> bool {
        if let Some(list) = value.exact::<List>() {
            self.values("[", (0..).map_while(|at| list.items.try_borrow().ok()?.get(at).cloned()), "]");
        } else if let Some(tuple) = value.exact::<Tuple>() {
            self.values("(", tuple.items().iter().cloned(), if tuple.items().len() == 1 { ",)" } else { ")" });
        } else if let Some(dict) = value.cast::<Dict>() {
            let (open, close) = if name == "dict" { ("{".to_owned(), "}") } else { (format!("{name}({{"), "})") };
            let entries = std::iter::successors(dict.entry_from(0), |(at, ..)| dict.entry_from(at + 1));
            self.each(&open, entries, close, |this, (_, key, value)| {
                this.value(&key);
                this.write(": ");
                this.value(&value);
            });
        } else if let Some(set) = value.exact::<Set>() {
            let (open, close) = if set.is_empty() { ("set(", ")") } else { ("{", "}") };
            self.values(open, set.entries().map(|(item, _)| item), close);
        } else if let Some(frozen) = value.exact::<FrozenSet>() {
            self.values("frozenset({", frozen.set.entries().map(|(item, _)| item), "})");
        } else if value.class().is_builtin && &*value.class().name() == "deque" {
            let item = |at: usize| ops::get_item(value, &at.into()).map_err(Raised::take).ok();
            self.values("deque([", (0..).map_while(item), "])");
        } else if let Some(range) = value.exact::<Range>() {
            let step = Some(&range.step).filter(|step| step.small_int() != Some(1));
            self.values("range(", [&range.start, &range.stop].into_iter().chain(step).cloned(), ")");
        } else {
            return false;
        }
        true
    }

    fn object(&mut self, value: &Value, name: &str) {
        let attributes = value.exact::<Instance>().map(|instance| instance.attributes()).unwrap_or_default();
        if let Some(function) = value.exact::<Function>() {
            self.write(&format!("<function {}>", function.name()));
        } else if let Some(function) = value.exact::<BuiltinFunction>() {
            self.write(&format!("<function {}>", function.def.signature.name));
        } else if let Some(function) = value.exact::<BoundMethod>().and_then(|it| it.function.exact::<Function>()) {
            self.write(&format!("<method {}>", function.qualname()));
        } else if let Some(code) = value.exact::<Code>() {
            self.write(&format!("<code {}>", code.unit.name));
        } else if let Some(class) = value.exact::<Class>() {
            self.write(&format!("<class {}>", class.name()));
        } else if name.ends_with("FutureIter") {
            // What `await` waits for is the future, to a reader.
            value.for_each_referent(&mut |future| self.write(&format!("<{}>", future.class().name())));
        } else {
            let is_public = |(key, _): &(Value, Value)| key.as_str().is_some_and(|key| !key.starts_with('_'));
            let mut public = attributes.into_iter().filter(is_public).peekable();
            let open = format!("<{name}{}", if public.peek().is_some() { " " } else { "" });
            self.each(&open, public, ">", |this, (key, value)| {
                this.write(key.as_str().unwrap_or_default());
                this.write("=");
                this.value(&value);
            });
        }
    }
}
