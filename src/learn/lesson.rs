//! The lessons, and how one divides into steps. A script's prose is its top-level comments.

use crate::repl::{is_typed, split_statements, without_prompts};

pub struct Lesson {
    file: &'static str,
    text: &'static str,
}

macro_rules! lessons {
    ($($file:literal,)*) => {
        &[$(Lesson { file: $file, text: include_str!(concat!("../../repl_examples/", $file)) }),*]
    };
}

pub static LESSONS: &[Lesson] = lessons![
    "01_iterators.py",
    "02_first_generator.py",
    "03_four_states.py",
    "04_generator_expressions.py",
    "05_pipelines.py",
    "06_log_scanner.py",
    "07_send.py",
    "08_throw_and_close.py",
    "09_yield_from.py",
    "10_frames.py",
    "11_bytecode.py",
    "12_continuations.txt",
    "13_backtracking.py",
    "14_rewinding.txt",
    "15_scheduler_and_asyncio.py",
    "16_greenlets.py",
    "17_ten_million.py",
];

/// Some prose, and the code that follows it.
#[derive(Default)]
pub struct Step {
    pub prose: String,
    pub code: String,
}

impl Step {
    pub fn statements(&self) -> Vec<String> {
        split_statements(&self.code)
    }
}

impl Lesson {
    pub fn title(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The prose and the code of one paragraph. It has one or the other.
    fn read(&self, paragraph: &str) -> (String, String) {
        let paragraph = paragraph.trim_start_matches('\n');
        if self.file.ends_with(".py") && paragraph.starts_with('#') {
            let uncommented = paragraph.lines().flat_map(|line| [line.trim_start_matches('#').trim_start(), "\n"]);
            (uncommented.collect::<String>() + "\n", String::new())
        } else if self.file.ends_with(".py") {
            (String::new(), format!("{paragraph}\n\n"))
        } else if is_typed(paragraph) {
            (String::new(), without_prompts(paragraph))
        } else {
            (format!("{paragraph}\n\n"), String::new())
        }
    }

    pub fn steps(&self) -> Vec<Step> {
        let body = self.text.lines().skip(1).collect::<Vec<_>>().join("\n");
        let (mut steps, mut step) = (Vec::new(), Step::default());
        for (prose, code) in body.split("\n\n").map(|paragraph| self.read(paragraph)) {
            if !prose.is_empty() && !step.code.is_empty() {
                steps.push(std::mem::take(&mut step));
            }
            step.prose += &prose;
            step.code += &code;
        }
        steps.push(step);
        steps
    }
}
