//! The bytes of a source file as text.

use encoding_rs::{Encoding, GBK};

use super::error::Fault;
use super::{Source, Span, SyntaxError};

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Honours a byte order mark and a coding line.
pub fn decode_source(name: &str, bytes: &[u8]) -> Result<String, SyntaxError> {
    let body = bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes);
    let Some(declared) = declared_encoding(body) else { return undeclared(name, body) };
    let refuse = |message: String| Fault::new(message, Span::default()).in_source(Source::new(name, "").into());
    let label = declared.to_ascii_lowercase().replace('_', "-");
    let text = match label.as_str() {
        "utf-8" | "utf8" | "utf-8-sig" | "utf-8-unix" | "utf-8-dos" => return undeclared(name, body),
        _ if body.len() < bytes.len() => return Err(refuse(format!("encoding problem: {declared} with BOM"))),
        "latin-1" | "latin1" | "iso-8859-1" | "iso8859-1" | "iso-latin-1" | "l1" => {
            Some(encoding_rs::mem::decode_latin1(body))
        }
        "ascii" | "us-ascii" => body.is_ascii().then(|| String::from_utf8_lossy(body)),
        label => {
            legacy_encoding(label).and_then(|found| found.decode_without_bom_handling_and_without_replacement(body))
        }
    };
    text.map(String::from).ok_or_else(|| refuse(format!("encoding problem: {declared}")))
}

fn legacy_encoding(label: &str) -> Option<&'static Encoding> {
    let label = match label {
        "cp936" | "ms936" => "gbk",
        "cp950" => "big5",
        "cp932" => "shift_jis",
        "cp949" => "euc-kr",
        label => label,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}

/// From a comment in the first two lines, before any code.
fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(<[u8]>::trim_ascii);
    lines.take_while(|line| line.first().is_none_or(|&first| first == b'#')).find_map(|line| {
        let after = memchr::memmem::find_iter(line, "coding")
            .find_map(|at| line[at + "coding".len()..].split_first().filter(|(sign, _)| b":=".contains(sign)))?;
        let mut words = after.1.trim_ascii().split(|byte| !byte.is_ascii_alphanumeric() && !b"-_.".contains(byte));
        std::str::from_utf8(words.next()?).ok().filter(|name| !name.is_empty())
    })
}

fn undeclared(name: &str, bytes: &[u8]) -> Result<String, SyntaxError> {
    let valid = match std::str::from_utf8(bytes) {
        Ok(text) => return Ok(text.to_owned()),
        Err(error) => error.valid_up_to(),
    };
    let at = Source::new(name, &String::from_utf8_lossy(&bytes[..valid])).text.len();
    let source = Source::new(name, &String::from_utf8_lossy(bytes));
    let (byte, line) = (bytes[valid], source.line_of(at as u32));
    let message = format!(
        "Non-UTF-8 code starting with '\\x{byte:02x}' in file {name} on line {line}, but no encoding declared; \
         see https://peps.python.org/pep-0263/ for details"
    );
    let hint = if Encoding::for_bom(bytes).is_some() {
        "this file is saved as UTF-16: save it as UTF-8"
    } else if GBK.decode_without_bom_handling_and_without_replacement(bytes).is_some() {
        "this file seems to be saved as GBK: save it as UTF-8, or begin it with '# coding: gbk'"
    } else {
        "save this file as UTF-8, or name its encoding in a first line such as '# coding: latin-1'"
    };
    let error = Fault::new(message, Span::new(at, at)).in_source(source.into());
    Err(SyntaxError { hint: Some(hint.into()), ..error })
}
