//! JSON text to objects.

use crate::modules::text::raise_from;
use crate::runtime::numbers::BigInteger;
use crate::runtime::prelude::*;
use crate::syntax::surrogate;

#[derive(Default)]
pub struct Hooks {
    object: Option<Value>,
    pairs: Option<Value>,
    float: Option<Value>,
    int: Option<Value>,
    constant: Option<Value>,
    allows_control_characters: bool,
}

impl Hooks {
    pub fn of(decoder: &Value) -> PyResult<Hooks> {
        let hook = |name| get_attr(decoder, name).map(|hook| Some(hook).filter(|hook| !hook.is_none()));
        Ok(Hooks {
            object: hook("object_hook")?,
            pairs: hook("object_pairs_hook")?,
            float: hook("parse_float")?,
            int: hook("parse_int")?,
            constant: hook("parse_constant")?,
            allows_control_characters: !ops::is_true(&get_attr(decoder, "strict")?)?,
        })
    }
}

pub struct Parser<'a> {
    source: &'a Text,
    text: &'a str,
    at: usize,
    hooks: Hooks,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Text, offset: usize, hooks: Hooks) -> Self {
        Self { source, text: source, at: offset, hooks }
    }

    /// How many characters have been read.
    pub fn index(&self) -> usize {
        if self.at == self.text.len() { self.source.char_count() } else { self.source.char_index(self.at) }
    }

    #[cold]
    pub fn fail<T>(&self, offset: usize, message: &str) -> PyResult<T> {
        let index = self.source.char_index(offset).into();
        Err(raise_from("json.decoder", "JSONDecodeError", &[message.into(), self.source.into(), index]))
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn skip(&mut self, wanted: u8) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    #[inline]
    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> bool {
        let count = self.text.as_bytes()[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
        self.at += count;
        count > 0
    }

    #[inline]
    fn skip_space(&mut self) {
        self.skip_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
    }

    pub fn document(&mut self) -> PyResult {
        self.skip_space();
        let value = self.value()?;
        self.skip_space();
        if self.peek().is_some() { self.fail(self.at, "Extra data") } else { Ok(value) }
    }

    pub fn value(&mut self) -> PyResult {
        match self.text.as_bytes()[self.at..] {
            [b'"', ..] => self.string(),
            [b'{', ..] => self.object(),
            [b'[', ..] => self.array(),
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => self.number(),
            _ => self.word(),
        }
    }

    fn word(&mut self) -> PyResult {
        let words = ["null", "true", "false", "NaN", "Infinity", "-Infinity"];
        let Some(word) = words.into_iter().find(|word| self.text[self.at..].starts_with(word)) else {
            return self.fail(self.at, "Expecting value");
        };
        self.at += word.len();
        match (word, &self.hooks.constant) {
            ("null", _) => Ok(Value::NONE),
            ("true" | "false", _) => Ok((word == "true").into()),
            (_, Some(hook)) => call(hook, &[word.into()]),
            (_, None) => Ok(word.parse::<f64>().ok().into()),
        }
    }

    fn number(&mut self) -> PyResult {
        let (start, is_digit) = (self.at, |byte: u8| byte.is_ascii_digit());
        self.skip(b'-');
        _ = self.skip(b'0') || self.skip_while(is_digit);
        let whole_end = self.at;
        if self.skip(b'.') && !self.skip_while(is_digit) {
            self.at = whole_end;
        }
        let fraction_end = self.at;
        if self.skip(b'e') || self.skip(b'E') {
            _ = self.skip(b'+') || self.skip(b'-');
            if !self.skip_while(is_digit) {
                self.at = fraction_end;
            }
        }
        let (digits, is_whole) = (&self.text[start..self.at], self.at == whole_end);
        match if is_whole { &self.hooks.int } else { &self.hooks.float } {
            Some(hook) => call(hook, &[digits.into()]),
            None if !is_whole => Ok(digits.parse::<f64>().ok().into()),
            None => match digits.parse::<i64>() {
                Ok(number) => Ok(number.into()),
                Err(_) => call(&class_of::<BigInteger>().into(), &[digits.into()]),
            },
        }
    }

    fn string(&mut self) -> PyResult {
        let (start, mut unescaped) = (self.at, String::new());
        self.at += 1;
        loop {
            let from = self.at;
            self.skip_while(|byte| byte != b'"' && byte != b'\\' && byte >= b' ');
            let (plain, stop) = (&self.text[from..self.at], self.peek());
            self.at += 1;
            if stop == Some(b'"') && unescaped.is_empty() {
                return Ok(plain.into());
            }
            unescaped.push_str(plain);
            match stop {
                Some(b'"') => return Ok(unescaped.into()),
                Some(b'\\') if self.peek().is_some() => unescaped.extend(self.escape()?),
                Some(b'\\') | None => return self.fail(start, "Unterminated string starting at"),
                Some(control) if self.hooks.allows_control_characters => unescaped.push(control.into()),
                Some(_) => return self.fail(self.at - 1, "Invalid control character at"),
            }
        }
    }

    /// The backslash has been read.
    fn escape(&mut self) -> PyResult<Option<char>> {
        if let Some(position) = b"\"\\/bfnrt".iter().position(|&letter| self.peek() == Some(letter)) {
            self.at += 1;
            return Ok(Some(b"\"\\/\x08\x0c\n\r\t"[position].into()));
        }
        if self.peek() != Some(b'u') {
            return self.fail(self.at - 1, "Invalid \\escape");
        }
        let Some(first) = self.code_unit(self.at - 1) else { return self.fail(self.at, "Invalid \\uXXXX escape") };
        self.at += 5;
        if (0xD800..0xDC00).contains(&first)
            && let Some(second @ 0xDC00..0xE000) = self.code_unit(self.at)
        {
            self.at += 6;
            return Ok(char::decode_utf16([first, second]).next().and_then(Result::ok));
        }
        Ok(surrogate::to_char(first.into()))
    }

    /// `\uXXXX`
    fn code_unit(&self, offset: usize) -> Option<u16> {
        let digits = self.text.get(offset..offset + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
    }

    /// Reads what lies between a pair of brackets.
    #[inline]
    fn items(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> PyResult<()>) -> PyResult<()> {
        guard_depth()?;
        self.at += 1;
        self.skip_space();
        if self.skip(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            self.skip_space();
            let comma = self.at;
            if self.skip(close) {
                return tick();
            }
            if !self.skip(b',') {
                return self.fail(comma, "Expecting ',' delimiter");
            }
            self.skip_space();
            if self.peek() == Some(close) {
                let kind = if close == b']' { "array" } else { "object" };
                return self.fail(comma, &format!("Illegal trailing comma before end of {kind}"));
            }
        }
    }

    fn array(&mut self) -> PyResult {
        let mut items = Vec::new();
        self.items(b']', |parser| parser.value().map(|item| items.push(item)))?;
        Ok(items.into())
    }

    fn member(&mut self) -> PyResult<(Value, Value)> {
        if self.peek() != Some(b'"') {
            return self.fail(self.at, "Expecting property name enclosed in double quotes");
        }
        let key = self.string()?;
        self.skip_space();
        if !self.skip(b':') {
            return self.fail(self.at, "Expecting ':' delimiter");
        }
        self.skip_space();
        Ok((key, self.value()?))
    }

    fn object(&mut self) -> PyResult {
        if let Some(hook) = self.hooks.pairs.clone() {
            let mut pairs: Vec<Value> = Vec::new();
            self.items(b'}', |parser| parser.member().map(|pair| pairs.push(pair.into())))?;
            return call(&hook, &[pairs.into()]);
        }
        let object = Dict::default();
        self.items(b'}', |parser| parser.member().and_then(|(key, value)| object.set(key, value)))?;
        match &self.hooks.object {
            Some(hook) => call(hook, &[object.into()]),
            None => Ok(object.into()),
        }
    }
}
