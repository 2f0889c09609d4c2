mod choosing;
mod excerpts;
mod frames;
mod noise;
mod recognising;
mod reports;
mod samples;

use super::{Log, Role, read};

/// A log's failures as text, in the form of the fixtures' expected output.
fn describe(log: &Log) -> String {
    let mut text = String::new();
    for failure in &log.failures {
        text += &format!("== {}: {}\n", failure.tool.name(), failure.title);
        for test in &failure.tests {
            text += &format!("test {test}\n");
        }
        for place in &failure.places {
            let line = place.line.map(|line| format!(":{line}"));
            let role = match place.role {
                Role::Frame { depth } => format!("frame {depth}"),
                role => format!("{role:?}").to_lowercase(),
            };
            text += &format!("{role} {}{}\n", place.path, line.unwrap_or_default());
        }
        for line in &failure.lines {
            let mark = if line.is_error { '!' } else { '|' };
            text += format!("{:4} {mark} {}", line.number, line.text).trim_end();
            text.push('\n');
        }
    }
    text
}

fn titles(log: &str) -> Vec<String> {
    read(log).failures.into_iter().map(|it| it.title).collect()
}

fn numbered(line: &str, count: usize) -> String {
    let lines = (0..count).map(|number| line.replace("{n}", &number.to_string()) + "\n");
    lines.collect()
}

#[test]
fn an_error_is_found_among_progress_lines() {
    let log = "[1/3] Building C object a.c.o\n../src/b.c:7:2: error: no\n[3/3] Linking c.so\n";
    assert_eq!(
        describe(&read(log)),
        "== Compiler: b.c:7:2: error: no\nerror src/b.c:7\n   2 ! ../src/b.c:7:2: error: no\n"
    );
}
