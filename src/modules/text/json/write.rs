//! Objects to JSON text.

use crate::heap::Word;
use crate::runtime::error::keeping_pending;
use crate::runtime::numbers::{BigInteger, float_repr};
use crate::runtime::prelude::*;
use crate::runtime::text::{push_hex, to_text};
use crate::syntax::surrogate;

/// The options that are attributes of an encoder as well as keywords.
const OPTIONS: [&str; 7] =
    ["skipkeys", "ensure_ascii", "check_circular", "allow_nan", "sort_keys", "indent", "default"];

#[derive(Default)]
pub struct Style {
    skips_keys: bool,
    keeps_unicode: bool,
    ignores_cycles: bool,
    refuses_nan: bool,
    sorts_keys: bool,
    indent: Option<Text>,
    /// Between items, and after a key.
    separators: Option<[Text; 2]>,
    default: Option<Value>,
}

fn require_text(value: &Value) -> PyResult<Text> {
    let refuse = || Exc::TypeError.raise(format!("a separator or indent must be str, not {}", value.type_name()));
    value.as_text().cloned().ok_or_else(refuse)
}

impl Style {
    /// `None` if a keyword is not one of the usual options.
    pub fn from_keywords(keywords: &Keywords) -> PyResult<Option<Style>> {
        let mut style = Style::default();
        for &(name, value) in keywords {
            if !style.set(name.as_str().unwrap_or_default(), value)? {
                return Ok(None);
            }
        }
        Ok(Some(style))
    }

    pub fn of(encoder: &Value) -> PyResult<Style> {
        let mut style = Style::default();
        for name in OPTIONS {
            style.set(name, &get_attr(encoder, name)?)?;
        }
        style.set("separators", &(get_attr(encoder, "item_separator")?, get_attr(encoder, "key_separator")?).into())?;
        Ok(style)
    }

    /// Whether there is such an option.
    fn set(&mut self, name: &str, value: &Value) -> PyResult<bool> {
        match name {
            "skipkeys" => self.skips_keys = ops::is_true(value)?,
            "ensure_ascii" => self.keeps_unicode = !ops::is_true(value)?,
            "check_circular" => self.ignores_cycles = !ops::is_true(value)?,
            "allow_nan" => self.refuses_nan = !ops::is_true(value)?,
            "sort_keys" => self.sorts_keys = ops::is_true(value)?,
            "indent" | "separators" | "default" | "cls" if value.is_none() => {}
            "indent" if value.as_text().is_some() => self.indent = value.as_text().cloned(),
            "indent" => self.indent = Some(require_text(&ops::binary(BinaryOp::Multiply, &" ".into(), value)?)?),
            "default" => self.default = Some(value.clone()),
            "separators" => {
                let [item, key] = ops::unpack_array(value)?;
                self.separators = Some([require_text(&item)?, require_text(&key)?]);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

pub struct Writer {
    pub text: String,
    style: Style,
    item_separator: Text,
    key_separator: Text,
    /// The containers that are being written.
    open: Vec<Word>,
    depth: usize,
    /// Where `iterencode` ends each piece, if that is wanted.
    breaks: Option<Vec<usize>>,
}

/// Says in a note where the pending exception arose.
#[cold]
fn explain(raised: Raised, container: &Value, place: impl FnOnce() -> PyResult<String>) -> Raised {
    if !raised.is(Exc::RecursionError) {
        let exception = raised.peek();
        keeping_pending(|| {
            let note = |place| format!("when serializing {} {place}", ops::qualified_name(container.class(), false));
            _ = place()
                .and_then(|place| call_method(&exception, "add_note", &[note(place).into()]))
                .map_err(Raised::take);
        });
    }
    raised
}

fn is_container(value: &Value) -> bool {
    value.cast::<List>().is_some() || value.cast::<Tuple>().is_some() || value.cast::<Dict>().is_some()
}

impl Writer {
    pub fn run(object: &Value, mut style: Style, is_split: bool) -> PyResult<Writer> {
        let usual = [Text::new(if style.indent.is_some() { "," } else { ", " }), Text::new(": ")];
        let ([item_separator, key_separator], breaks) =
            (style.separators.take().unwrap_or(usual), is_split.then(Vec::new));
        let (text, open) = (String::with_capacity(128), Vec::new());
        let mut writer = Writer { text, style, item_separator, key_separator, open, depth: 0, breaks };
        writer.value(object).map(|()| writer)
    }

    pub fn pieces(self) -> PyResult<Vec<Value>> {
        let mut ends: Vec<usize> = [0].into_iter().chain(self.breaks.into_iter().flatten()).collect();
        ends.push(self.text.len());
        ends.dedup();
        ends.windows(2).map(|pair| to_text(&self.text[pair[0]..pair[1]]).map(Value::from)).collect()
    }

    #[inline]
    fn end_piece(&mut self) {
        if let Some(breaks) = &mut self.breaks {
            breaks.push(self.text.len());
        }
    }

    fn value(&mut self, value: &Value) -> PyResult<()> {
        reserve(self.text.len(), 1)?;
        if let Some(text) = value.as_str() {
            self.string(text);
        } else if !self.scalar(value)? {
            self.compound(value)?;
        }
        self.end_piece();
        Ok(())
    }

    /// Whether the value is a number or a constant, and so has been written.
    #[inline]
    fn scalar(&mut self, value: &Value) -> PyResult<bool> {
        let native = value.native();
        if let Some(number) = native.small_int() {
            self.text.push_str(itoa::Buffer::new().format(number));
        } else if let Some(number) = native.exact_float() {
            match number {
                _ if number.is_finite() => self.text.push_str(&float_repr(number)),
                _ if self.style.refuses_nan => {
                    raise!(ValueError, "Out of range float values are not JSON compliant: {}", float_repr(number))
                }
                f64::INFINITY => self.text.push_str("Infinity"),
                f64::NEG_INFINITY => self.text.push_str("-Infinity"),
                _ => self.text.push_str("NaN"),
            }
        } else if let Some(truth) = value.as_bool() {
            self.text.push_str(if truth { "true" } else { "false" });
        } else if value.is_none() {
            self.text.push_str("null");
        } else if native.exact::<BigInteger>().is_some() {
            self.text.push_str(&ops::repr(native)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn string(&mut self, mut text: &str) {
        let (out, last_plain) = (&mut self.text, if self.style.keeps_unicode { u8::MAX } else { b'~' });
        out.push('"');
        while let Some(at) = text.bytes().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\') || byte > last_plain) {
            out.push_str(&text[..at]);
            let mut rest = text[at..].chars();
            rest.next().into_iter().for_each(|special| escape(special, out));
            text = rest.as_str();
        }
        out.push_str(text);
        out.push('"');
    }

    fn compound(&mut self, value: &Value) -> PyResult<()> {
        guard_depth()?;
        tick()?;
        // Searching only both ends keeps deep nesting linear. A longer cycle still ends in an error.
        let mut watched = self.open.iter().take(256).chain(self.open.iter().skip(256).rev().take(256));
        if !self.style.ignores_cycles && watched.any(|&open| open == value.word()) {
            raise!(ValueError, "Circular reference detected");
        }
        self.open.push(value.word());
        match self.style.default.clone() {
            _ if value.cast::<Dict>().is_some() => self.object(value)?,
            _ if is_container(value) => self.array(value)?,
            Some(default) => {
                let stand_in = call(&default, std::slice::from_ref(value))?;
                self.value(&stand_in).map_err(|raised| explain(raised, value, || Ok("object".to_owned())))?;
            }
            None => raise!(TypeError, "Object of type {} is not JSON serializable", value.class().name()),
        }
        self.open.pop();
        Ok(())
    }

    fn new_line(&mut self) -> PyResult<()> {
        if let Some(indent) = &self.style.indent {
            reserve(self.depth, indent.len())?;
            self.text.push('\n');
            (0..self.depth).for_each(|_| self.text.push_str(indent));
        }
        Ok(())
    }

    fn begin_item(&mut self, index: usize) -> PyResult<()> {
        if index == 0 {
            self.depth += 1
        } else {
            self.text.push_str(&self.item_separator)
        }
        self.new_line()
    }

    fn close(&mut self, bracket: char, count: usize) -> PyResult<()> {
        if count > 0 {
            self.depth -= 1;
            self.new_line()?;
            self.end_piece();
        }
        self.text.push(bracket);
        Ok(())
    }

    fn array(&mut self, items: &Value) -> PyResult<()> {
        self.text.push('[');
        let mut count = 0;
        ops::for_each(items, |item| {
            self.begin_item(count)?;
            if self.breaks.is_some() && is_container(&item) {
                self.end_piece();
            }
            count += 1;
            self.value(&item).map_err(|raised| explain(raised, items, || Ok(format!("item {}", count - 1))))
        })?;
        self.close(']', count)
    }

    fn members(&self, object: &Value) -> PyResult<Vec<(Value, Value)>> {
        if let Some(dict) = object.exact::<Dict>().filter(|_| !self.style.sorts_keys) {
            return Ok(dict.pairs());
        }
        let items = Value::from(ops::collect(&call_method(object, "items", &[])?)?);
        if self.style.sorts_keys {
            call_method(&items, "sort", &[])?;
        }
        ops::collect(&items)?.iter().map(|item| ops::unpack_array(item).map(Into::into)).collect()
    }

    fn object(&mut self, object: &Value) -> PyResult<()> {
        self.text.push('{');
        let mut count = 0;
        for (key, value) in self.members(object)? {
            let native = key.native();
            let is_number = native.is_instance(class_of::<BigInteger>()) || native.exact_float().is_some();
            if key.as_text().is_none() && !is_number && !key.is_none() {
                if self.style.skips_keys {
                    continue;
                }
                raise!(TypeError, "keys must be str, int, float, bool or None, not {}", key.class().name());
            }
            self.end_piece();
            self.begin_item(count)?;
            self.end_piece();
            self.key(&key)?;
            count += 1;
            self.value(&value)
                .map_err(|raised| explain(raised, object, || Ok(format!("item {}", ops::repr(&key)?))))?;
        }
        self.close('}', count)
    }

    fn key(&mut self, key: &Value) -> PyResult<()> {
        if let Some(text) = key.as_str() {
            self.string(text);
        } else {
            self.text.push('"');
            self.scalar(key)?;
            self.text.push('"');
        }
        self.end_piece();
        self.text.push_str(&self.key_separator);
        self.end_piece();
        Ok(())
    }
}

fn escape(character: char, out: &mut String) {
    let mut push_unit = |unit: u32| {
        out.push_str("\\u");
        push_hex(unit, 4, out);
    };
    match (character, surrogate::to_code_point(character)) {
        ('"' | '\\', _) => out.extend(['\\', character]),
        ('\x08'..='\n' | '\x0c' | '\r', code) => out.extend(['\\', char::from(b"btn_fr"[code as usize - 8])]),
        (_, code @ ..0x10000) => push_unit(code),
        _ => character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| push_unit(unit.into())),
    }
}
