//! The Python signatures of the shared methods.

/// Declares them for one type, whose receiver and like arguments convert to `$strand`.
macro_rules! shared_methods {
    ($table:ident for $owner:literal as $strand:ty) => {
        use $crate::runtime::text::shared::search::Bounds;
        use $crate::runtime::text::shared::{Side, Strand, case, layout, search, sequence, split};
        use $crate::runtime::text::unicode::{self, Case};

        natives! { $table for $owner:
            fn __len__(this: $strand) -> usize {
                this.unit_count()
            }

            fn __add__(this: $strand, other: &Value, /) -> PyResult {
                sequence::concatenate(&this, other, $owner)
            }

            fn __lt__(this: $strand, other: &Value, /) -> Value {
                sequence::compare(&this, OrderOp::Less, other)
            }

            fn __le__(this: $strand, other: &Value, /) -> Value {
                sequence::compare(&this, OrderOp::LessEqual, other)
            }

            fn __eq__(this: $strand, other: &Value, /) -> Value {
                sequence::compare(&this, OrderOp::Equal, other)
            }

            fn __ne__(this: $strand, other: &Value, /) -> Value {
                sequence::compare(&this, OrderOp::NotEqual, other)
            }

            fn __gt__(this: $strand, other: &Value, /) -> Value {
                sequence::compare(&this, OrderOp::Greater, other)
            }

            fn __ge__(this: $strand, other: &Value, /) -> Value {
                sequence::compare(&this, OrderOp::GreaterEqual, other)
            }

            /// The index where sub first occurs, or -1.
            fn find(this: $strand, sub: &Value, start: Option<&Value>, end: Option<&Value>, /) -> PyResult<i64> {
                search::find(&this, "find", Side::Left, sub, Bounds(start, end))
            }

            /// The index where sub last occurs, or -1.
            fn rfind(this: $strand, sub: &Value, start: Option<&Value>, end: Option<&Value>, /) -> PyResult<i64> {
                search::find(&this, "rfind", Side::Right, sub, Bounds(start, end))
            }

            /// Like find(), but raises ValueError if sub does not occur.
            fn index(this: $strand, sub: &Value, start: Option<&Value>, end: Option<&Value>, /) -> PyResult<i64> {
                search::index(&this, "index", Side::Left, sub, Bounds(start, end))
            }

            /// Like rfind(), but raises ValueError if sub does not occur.
            fn rindex(this: $strand, sub: &Value, start: Option<&Value>, end: Option<&Value>, /) -> PyResult<i64> {
                search::index(&this, "rindex", Side::Right, sub, Bounds(start, end))
            }

            /// How often sub occurs, not counting overlaps.
            fn count(this: $strand, sub: &Value, start: Option<&Value>, end: Option<&Value>, /) -> PyResult<usize> {
                search::count(&this, sub, Bounds(start, end))
            }

            /// Whether it begins with the prefix, or with any in a tuple.
            fn startswith(
                this: $strand, prefix: &Value, start: Option<&Value>, end: Option<&Value>, /
            ) -> PyResult<bool> {
                search::has_affix(&this, Side::Left, prefix, Bounds(start, end))
            }

            /// Whether it ends with the suffix, or with any in a tuple.
            fn endswith(
                this: $strand, suffix: &Value, start: Option<&Value>, end: Option<&Value>, /
            ) -> PyResult<bool> {
                search::has_affix(&this, Side::Right, suffix, Bounds(start, end))
            }

            /// A copy without the prefix, if it has it.
            fn removeprefix(this: $strand, prefix: $strand, /) -> Value {
                this.part(if this.raw().starts_with(prefix.raw()) { prefix.size() } else { 0 }..this.size())
            }

            /// A copy without the suffix, if it has it.
            fn removesuffix(this: $strand, suffix: $strand, /) -> Value {
                this.part(0..this.raw().strip_suffix(suffix.raw()).unwrap_or(this.raw()).len())
            }

            /// A copy with new in place of old, at most count times if that is given.
            fn replace(this: $strand, old: $strand, new: $strand, /, count: i64 = -1) -> PyResult {
                search::replace(&this, &old, &new, count)
            }

            /// A list of the parts between separators, by default runs of whitespace.
            fn split(this: $strand, sep: OrNone<&Value>, maxsplit: i64 = -1) -> PyResult<Vec<Value>> {
                split::split(&this, Side::Left, sep.0, maxsplit)
            }

            /// Like split(), but counts the splits from the end.
            fn rsplit(this: $strand, sep: OrNone<&Value>, maxsplit: i64 = -1) -> PyResult<Vec<Value>> {
                split::split(&this, Side::Right, sep.0, maxsplit)
            }

            /// A list of the lines.
            fn splitlines(this: $strand, keepends: bool = false) -> Vec<Value> {
                split::lines(&this, keepends)
            }

            /// What comes before the first separator, the separator, and what comes after it.
            fn partition(this: $strand, sep: &Value, /) -> PyResult {
                split::partition(&this, Side::Left, sep)
            }

            /// What comes before the last separator, the separator, and what comes after it.
            fn rpartition(this: $strand, sep: &Value, /) -> PyResult {
                split::partition(&this, Side::Right, sep)
            }

            /// The items one after another, with this between them.
            fn join(this: $strand, iterable: &Value, /) -> PyResult {
                split::with_items(iterable, |items| split::join(&this, items))
            }

            /// A copy without the given characters, by default whitespace, at either end.
            fn strip(this: $strand, chars: OrNone<&Value>, /) -> PyResult {
                split::strip(&this, Side::Both, chars.0)
            }

            /// Like strip(), for the start alone.
            fn lstrip(this: $strand, chars: OrNone<&Value>, /) -> PyResult {
                split::strip(&this, Side::Left, chars.0)
            }

            /// Like strip(), for the end alone.
            fn rstrip(this: $strand, chars: OrNone<&Value>, /) -> PyResult {
                split::strip(&this, Side::Right, chars.0)
            }

            /// A copy padded on the right.
            fn ljust(this: $strand, width: i64, fillchar: Option<&Value>, /) -> PyResult {
                layout::justify(&this, Side::Left, width, fillchar)
            }

            /// A copy padded on the left.
            fn rjust(this: $strand, width: i64, fillchar: Option<&Value>, /) -> PyResult {
                layout::justify(&this, Side::Right, width, fillchar)
            }

            /// A copy padded on both sides.
            fn center(this: $strand, width: i64, fillchar: Option<&Value>, /) -> PyResult {
                layout::justify(&this, Side::Both, width, fillchar)
            }

            /// A copy padded with zeros on the left, after any sign.
            fn zfill(this: $strand, width: i64, /) -> PyResult {
                layout::zero_fill(&this, width)
            }

            /// A copy with spaces in place of tabs.
            fn expandtabs(this: $strand, tabsize: i64 = 8) -> PyResult {
                layout::expand_tabs(&this, tabsize)
            }

            /// A copy with a capital at the start, and nowhere else.
            fn capitalize(this: $strand) -> PyResult {
                case::recase(&this, |letter| if letter.is_first { Case::Title } else { Case::Lower })
            }

            /// A copy with a capital at the start of each word, and nowhere else.
            fn title(this: $strand) -> PyResult {
                case::recase(&this, |letter| if letter.starts_word { Case::Title } else { Case::Lower })
            }

            /// A copy with each letter in the opposite case.
            fn swapcase(this: $strand) -> PyResult {
                case::recase(&this, |letter| match letter.case {
                    Case::Lower => Case::Upper,
                    Case::Upper => Case::Lower,
                    Case::Title => Case::Title,
                })
            }

            /// Whether it is all letters, and not empty.
            fn isalpha(this: $strand) -> bool {
                case::consists_of(&this, unicode::is_alpha)
            }

            /// Whether it is all letters and numerals, and not empty.
            fn isalnum(this: $strand) -> bool {
                case::consists_of(&this, unicode::is_alphanumeric)
            }

            /// Whether it is all digits, and not empty.
            fn isdigit(this: $strand) -> bool {
                case::consists_of(&this, unicode::is_digit)
            }

            /// Whether it is all whitespace, and not empty.
            fn isspace(this: $strand) -> bool {
                case::consists_of(&this, <$strand>::is_space)
            }

            /// Whether it is all ASCII.
            fn isascii(this: $strand) -> bool {
                this.is_ascii()
            }

            /// Whether it has small letters and no capitals.
            fn islower(this: $strand) -> bool {
                case::is_all_in(&this, Case::Lower)
            }

            /// Whether it has capitals and no small letters.
            fn isupper(this: $strand) -> bool {
                case::is_all_in(&this, Case::Upper)
            }

            /// Whether it has words, each with a capital at the start and nowhere else.
            fn istitle(this: $strand) -> bool {
                case::is_title(&this)
            }

            fn __rmod__(this: &Value, template: &Value, /) -> PyResult {
                match <$strand>::of(template) {
                    Some(_) => call_method(template.native(), "__mod__", std::slice::from_ref(this)),
                    None => Ok(Value::NOT_IMPLEMENTED),
                }
            }
        }
    };
}
pub(in crate::runtime::text) use shared_methods;
