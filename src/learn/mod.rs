//! `pykont learn`: the lessons of `repl_examples`, built into the binary and run at the prompt a step at a time.

mod lesson;

use std::io::Write;

use lexopt::prelude::*;

use crate::interpreter::{Settings, launch};
use crate::repl::{Prompt, Stop};
use crate::runtime::io::write_stdout;
use crate::runtime::report::attempt;
use lesson::{LESSONS, Lesson};

const HOW_TO: &str = "Press Enter for each next step. In between, type any Python or :help. Type exit to leave.\n";

/// `arguments` are those after the subcommand. Gives the exit status.
pub fn main(mut settings: Settings, mut arguments: lexopt::Parser) -> Result<u8, lexopt::Error> {
    let mut chosen = None;
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("engine") => settings.engine = arguments.value()?.parse()?,
            Short('h') | Long("help") => return Ok(list()),
            Value(number) if chosen.is_none() => chosen = Some(number.string()?),
            _ => return Err(argument.unexpected()),
        }
    }
    let Some(chosen) = chosen else { return Ok(list()) };
    let Some(number) = chosen.parse().ok().filter(|number| (1..=LESSONS.len()).contains(number)) else {
        return Err(format!("there is no lesson '{chosen}': choose from 1 to {}", LESSONS.len()).into());
    };
    Ok(launch(settings, move || {
        let mut prompt = Prompt::new();
        match teach(&LESSONS[number - 1], number, &mut prompt) {
            Ok(()) => prompt.run_to_end(),
            Err(Stop::EndOfInput) => 0,
            Err(Stop::Exit(status)) => status,
        }
    }))
}

fn list() -> u8 {
    let titles = LESSONS.iter().zip(1..).map(|(lesson, number)| format!("{number:3}  {}\n", lesson.title()));
    let text = titles.collect::<String>() + "\nStep through one with: pykont learn NUMBER\n";
    u8::from(std::io::stdout().write_all(text.as_bytes()).is_err())
}

fn show(text: &str) {
    attempt(write_stdout(text));
}

fn teach(lesson: &Lesson, number: usize, prompt: &mut Prompt) -> Result<(), Stop> {
    show(&format!("Lesson {number}: {}\n{HOW_TO}", lesson.title()));
    let mut waits = true;
    for step in lesson.steps() {
        show(&format!("\n{}\n\n", step.prose.trim()));
        for statement in step.statements() {
            prompt.demonstrate(&statement)?;
        }
        if waits && !step.code.is_empty() {
            match prompt.run_to_empty_line() {
                // With nobody there to press Enter, the lesson runs straight through.
                Err(Stop::EndOfInput) if !prompt.is_terminal() => waits = false,
                outcome => outcome?,
            }
        }
    }
    let next = LESSONS.get(number).map(|next| format!(" Next: pykont learn {} ({})", number + 1, next.title()));
    show(&format!("That is the end of lesson {number}.{}\n", next.unwrap_or_default()));
    Ok(())
}
