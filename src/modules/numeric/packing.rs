//! `array` and `struct`: numbers as machine bytes.

use crate::modules::raise_from;
use crate::runtime::import::ModuleDef;
use crate::runtime::numbers::to_f64;
use crate::runtime::prelude::*;
use crate::runtime::text::{Array, Bytes, BytesLike, Element, MemoryView, Misfit};

pub const ARRAY: ModuleDef = ModuleDef {
    classes: &[class_of::<Array>],
    init: Some(|namespace| {
        namespace.set_name("ArrayType", class_of::<Array>());
        namespace.set_name("typecodes", Array::TYPE_CODES);
        Ok(())
    }),
    ..ModuleDef::named("array")
};

pub const STRUCT: ModuleDef =
    ModuleDef { functions: &[FUNCTIONS], ..ModuleDef::python("struct", include_str!("struct_classes.py")) };

fn fail<T>(message: impl Into<Value>) -> PyResult<T> {
    Err(raise_from("struct", "error", &[message.into()]))
}

#[derive(Clone, Copy)]
enum Field {
    Number(Element),
    Character,
    String(usize),
}

impl Field {
    fn size(self) -> usize {
        match self {
            Field::Number(element) => element.size,
            Field::Character => 1,
            Field::String(size) => size,
        }
    }
}

/// `count` fields of one kind, side by side from `offset`.
struct Run {
    field: Field,
    offset: usize,
    count: usize,
}

struct Layout {
    runs: Vec<Run>,
    size: usize,
    is_big_endian: bool,
}

impl FromArg<'_> for Layout {
    fn from_arg(value: &Value) -> Result<Self, Mismatch> {
        match (value.as_str(), value.cast::<Bytes>()) {
            (Some(text), _) => Ok(Layout::parse(text.as_bytes())?),
            (_, Some(bytes)) => Ok(Layout::parse(&bytes.bytes)?),
            _ => Err(Mismatch::Expected("a str or bytes object")),
        }
    }
}

impl Layout {
    fn parse(format: &[u8]) -> PyResult<Layout> {
        let (order, mut rest) = match format {
            [order @ (b'@' | b'=' | b'<' | b'>' | b'!'), rest @ ..] => (*order, rest),
            _ => (b'@', format),
        };
        let mut layout = Layout { runs: Vec::new(), size: 0, is_big_endian: matches!(order, b'>' | b'!') };
        while let trimmed @ [_, ..] = rest.trim_ascii_start() {
            let (digits, after) = trimmed.split_at(trimmed.iter().take_while(|it| it.is_ascii_digit()).count());
            let [code, after @ ..] = after else { return fail("repeat count given without format specifier") };
            let append = |count: usize, digit: &u8| count.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
            let count = if digits.is_empty() { 1 } else { digits.iter().fold(0, append) };
            layout.add(char::from(*code), count, order == b'@')?;
            rest = after;
        }
        Ok(layout)
    }

    fn add(&mut self, code: char, count: usize, is_native: bool) -> PyResult<()> {
        let (field, count) = match (code, Element::native(code)) {
            ('c' | 'x', _) => (Field::Character, count),
            ('s', _) => (Field::String(count), 1),
            ('p' | 'F' | 'D', _) => {
                raise!(NotImplementedError, "struct's '{code}' format is outside pykont's subset")
            }
            (_, Some(element)) if is_native => {
                self.size = self.size.next_multiple_of(element.size);
                (Field::Number(element), count)
            }
            ('l' | 'L', _) => (Field::Number(Element { code, size: 4 }), count),
            ('n' | 'N' | 'P', _) | (_, None) => return fail("bad char in struct format"),
            (_, Some(element)) => (Field::Number(element), count),
        };
        if code != 'x' {
            self.runs.push(Run { field, offset: self.size, count });
        }
        self.size = self.size.saturating_add(field.size().saturating_mul(count));
        if isize::try_from(self.size).is_err() { fail("total struct size too long") } else { Ok(()) }
    }

    /// Each field, with the bytes that it takes.
    fn fields(&self) -> impl Iterator<Item = (Field, std::ops::Range<usize>)> {
        self.runs.iter().flat_map(|&Run { field, offset, count }| {
            (0..count).map(move |at| (field, offset + at * field.size()..offset + (at + 1) * field.size()))
        })
    }

    fn pack(&self, caller: &str, values: &[Value]) -> PyResult<Vec<u8>> {
        let wanted: usize = self.runs.iter().map(|run| run.count).sum();
        if values.len() != wanted {
            return fail(format!("{caller} expected {wanted} items for packing (got {})", values.len()));
        }
        reserve(self.size, 1)?;
        let mut packed = vec![0; self.size];
        for ((field, span), value) in self.fields().zip(values) {
            let place = &mut packed[span];
            match (field, BytesLike::of(value).as_deref()) {
                (Field::Character, Some(&[byte])) => place.fill(byte),
                (Field::Character, _) => return fail("char format requires a bytes object of length 1"),
                (Field::String(_), Some(bytes)) => place.iter_mut().zip(bytes).for_each(|(to, from)| *to = *from),
                (Field::String(_), None) => return fail("argument for 's' must be a bytes object"),
                (Field::Number(element), _) => {
                    place.copy_from_slice(&pack_number(element, value)?[..element.size]);
                    if self.is_big_endian {
                        place.reverse();
                    }
                }
            }
        }
        Ok(packed)
    }

    /// `bytes` has at least `size` bytes.
    fn unpack(&self, bytes: &[u8]) -> PyResult {
        reserve(self.runs.iter().map(|run| run.count).sum(), size_of::<Value>())?;
        let values = self.fields().map(|(field, span)| match field {
            Field::Number(element) if self.is_big_endian => {
                element.unpack(&bytes[span].iter().rev().copied().collect::<smallvec::SmallVec<u8, 8>>())
            }
            Field::Number(element) => element.unpack(&bytes[span]),
            _ => Bytes::new(bytes[span].to_vec()).into(),
        });
        Ok(Tuple::from_vec(values.collect()))
    }

    /// Where the record starts in a buffer of `len` bytes. `verb` is "pack" or "unpack".
    fn start(&self, offset: Index, len: usize, caller: &str, verb: &str) -> PyResult<usize> {
        let (offset, size) = (i128::from(offset.0), self.size as i128);
        let start = if offset < 0 { offset + len as i128 } else { offset };
        if offset < 0 && offset + size > 0 {
            let lack = if verb == "pack" { "no space" } else { "not enough data" };
            fail(format!("{lack} to {verb} {size} bytes at offset {offset}"))
        } else if start < 0 {
            fail(format!("offset {offset} out of range for {len}-byte buffer"))
        } else if start + size > len as i128 {
            fail(format!(
                "{caller} requires a buffer of at least {} bytes for {verb}ing {size} bytes at offset {offset} \
                 (actual buffer size is {len})",
                start + size
            ))
        } else {
            Ok(start as usize)
        }
    }
}

fn pack_number(element: Element, value: &Value) -> PyResult<[u8; 8]> {
    let is_infinite = |number: &Value| to_f64(number).map(f64::is_infinite);
    match element.pack(value)? {
        Ok(bytes)
            if element.is_float()
                && element.size < 8
                && is_infinite(&element.unpack(&bytes))?
                && !is_infinite(value)? =>
        {
            raise!(OverflowError, "float too large to pack with {} format", element.code)
        }
        Ok(bytes) => Ok(bytes),
        Err(Misfit::WrongType) if element.is_float() => fail("required argument is not a float"),
        Err(Misfit::WrongType) => fail("required argument is not an integer"),
        Err(_) => {
            let (least, greatest) = element.bounds();
            fail(format!("'{}' format requires {least} <= number <= {greatest}", element.code))
        }
    }
}

natives! { FUNCTIONS for "struct":
    /// How many bytes a record of this format takes.
    fn calcsize(format: Layout, /) -> usize {
        format.size
    }

    /// The values as one record.
    fn pack(format: Layout, /, *values) -> PyResult<Bytes> {
        format.pack("pack", values).map(Bytes::new)
    }

    /// Writes the values as one record into a writable buffer.
    fn pack_into(format: Layout, buffer: &Value, offset: Index, /, *values) -> PyResult<()> {
        let Some(view) = MemoryView::of_writable_bytes(buffer) else {
            raise!(TypeError, "argument must be read-write bytes-like object, not {}", buffer.type_name());
        };
        let packed = format.pack("pack_into", values)?;
        view.write_bytes(format.start(offset, view.byte_count(), "pack_into", "pack")?, &packed)
    }

    /// The values in one record, as a tuple.
    fn unpack(format: Layout, buffer: &Value, /) -> PyResult {
        let bytes = BytesLike::require(buffer)?;
        if bytes.len() != format.size {
            return fail(format!("unpack requires a buffer of {} bytes", format.size));
        }
        format.unpack(&bytes)
    }

    /// The values in the record that starts at `offset`.
    fn unpack_from(format: Layout, /, buffer: &Value, offset: Index = Index(0)) -> PyResult {
        let bytes = BytesLike::require(buffer)?;
        format.unpack(&bytes[format.start(offset, bytes.len(), "unpack_from", "unpack")?..])
    }
}
