use proptest::prelude::*;

use super::{ChangeKind::*, scanner::Line, *};

fn changes(text: &str) -> Vec<FileChange> {
    files(text).map(|file| file.change).collect()
}

/// Each line as `old new sign text`, with a dot for a number that it lacks.
fn numbered(text: &str) -> Vec<String> {
    let number = |number: Option<u32>| number.map_or(".".into(), |number| number.to_string());
    let lines = files(text)
        .flat_map(|file| file.hunks())
        .flat_map(|hunk| hunk.lines());
    let show = |line: Line| {
        let sign = match line.kind {
            LineKind::Context => ' ',
            LineKind::Added => '+',
            LineKind::Removed => '-',
        };
        format!(
            "{} {} {sign}{}",
            number(line.old),
            number(line.new),
            line.text
        )
    };
    lines.map(show).collect()
}

const TWO_FILES: &str = "\
diff --git a/q.sql b/q.sql
index 1111111..2222222 100644
--- a/q.sql
+++ b/q.sql
@@ -10,3 +10,3 @@ create table t (
 a
--- a comment
+++ a sum

@@ -40 +40,2 @@
-z
\\ No newline at end of file
+z
+end
diff --git a/new.c b/new.c
new file mode 100755
--- /dev/null
+++ b/new.c
@@ -0,0 +1 @@
+int x;
";

#[test]
fn lines_are_numbered_on_both_sides_and_may_look_like_headers() {
    assert_eq!(
        numbered(TWO_FILES),
        [
            "10 10  a",
            "11 . --- a comment",
            ". 11 +++ a sum",
            "12 12  ",
            "40 . -z",
            ". 40 +z",
            ". 41 +end",
            ". 1 +int x;"
        ]
    );
}

#[test]
fn a_file_has_its_own_hunks_and_size() {
    let summary = |file: File<'static>| {
        let hunks = file.hunks().map(|hunk| (hunk.new_start, hunk.heading));
        (file.change.size, hunks.collect::<Vec<_>>())
    };
    assert_eq!(
        files(TWO_FILES).map(summary).collect::<Vec<_>>(),
        [
            (
                Size {
                    added: 3,
                    removed: 2
                },
                vec![(10, "create table t ("), (40, "")]
            ),
            (
                Size {
                    added: 1,
                    removed: 0
                },
                vec![(1, "")]
            ),
        ]
    );
}

#[test]
fn headers_give_renames_modes_and_binary_files() {
    let text = "\
diff --git a/old name.c b/a much newer name.c
similarity index 100%
rename from old name.c
rename to a much newer name.c
diff --git a/run b/run
old mode 100644
new mode 100755
diff --git \"a/caf\\303\\251\\t.png\" \"b/caf\\303\\251\\t.png\"
deleted file mode 100644
Binary files \"a/caf\\303\\251\\t.png\" and /dev/null differ
diff --git src/a.c src/a.c
";
    let file = |path: &str, kind| FileChange {
        path: path.into(),
        kind,
        ..FileChange::default()
    };
    let some = |text: &str| Some(text.to_owned());
    assert_eq!(
        changes(text),
        [
            FileChange {
                old_path: some("old name.c"),
                ..file("a much newer name.c", Renamed)
            },
            FileChange {
                old_mode: some("100644"),
                new_mode: some("100755"),
                ..file("run", Modified)
            },
            FileChange {
                old_mode: some("100644"),
                binary: true,
                ..file("café\t.png", Deleted)
            },
            file("src/a.c", Modified),
        ]
    );
}

#[test]
fn other_tools_name_a_file_above_its_hunks() {
    let text = "\
--- old/lib/a.c\t2024-01-01 10:00:00
+++ new/lib/a.c\t2024-01-02 10:00:00
@@ -1 +1 @@
-a
+b
--- \"a/caf\\303\\251.c\"
+++ /dev/null
@@ -1 +0,0 @@
-a
Index: trunk/b.c
===================================================================
--- trunk/b.c\t(nonexistent)
+++ trunk/b.c\t(revision 7)
@@ -0,0 +1 @@
+b
";
    let named: Vec<_> = changes(text)
        .into_iter()
        .map(|file| (file.path, file.kind))
        .collect();
    assert_eq!(
        named,
        [
            ("lib/a.c".into(), Modified),
            ("café.c".into(), Deleted),
            ("trunk/b.c".into(), Added)
        ]
    );
}

#[test]
fn a_merge_is_numbered_by_its_first_parent_and_its_result() {
    let text = "\
diff --cc a.c
index 1111111,2222222..3333333
--- a/a.c
+++ b/a.c
@@@ -5,3 -8,3 +5,4 @@@ int main()
  same
- ours
 -theirs
++both
 +only ours
+ only theirs
-- \n";
    assert!(changes(text)[0].combined);
    assert_eq!(
        numbered(text),
        [
            "5 5  same",
            "6 . -ours",
            ". . -theirs",
            ". 6 +both",
            "7 7 +only ours",
            ". 8 +only theirs"
        ]
    );
}

#[test]
fn a_carriage_return_is_noted_and_is_no_part_of_the_text() {
    let text = "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-x\r\n+x\n";
    let hunk = files(text).next().unwrap().hunks().next().unwrap();
    let lines: Vec<_> = hunk.lines().map(|line| (line.text, line.crlf)).collect();
    assert_eq!(lines, [("x", true), ("x", false)]);
}

#[test]
fn packing_keeps_the_diff_and_nothing_around_it() {
    let mail = format!("Hello\n{TWO_FILES}-- \n2.47.0\n");
    assert_eq!(
        Diff::of(&mail).unwrap().text(),
        TWO_FILES.replace("\n\n", "\n \n")
    );
    assert_eq!(Diff::of("Hello\n@@ -1 +1 @@\n"), None);
}

#[test]
fn a_quoted_path_reads_back() {
    assert_eq!(quote("a b/c.c"), "a b/c.c");
    assert_eq!(quote("é\"\n"), r#""\303\251\"\n""#);
    assert_eq!(unquote("\"a\\042\\012\""), "a\"\n");
}

/// Many chunks: a file of 30,000 added lines, each with its own number, and then `TWO_FILES`.
fn long_diff() -> Diff {
    let lines: String = (1..=30_000)
        .map(|number| format!("+Line {number};\n"))
        .collect();
    Diff::of(&format!(
        "--- /dev/null\n+++ b/long\n@@ -0,0 +1,30000 @@\n{lines}{TWO_FILES}"
    ))
    .unwrap()
}

#[test]
fn any_stretch_of_a_long_diff_is_read_with_its_line_numbers() {
    let diff = long_diff();
    let sections: Vec<_> = diff
        .sections()
        .iter()
        .map(|section| (&*section.change.path, section.lines.clone()))
        .collect();
    assert_eq!(
        sections,
        [
            ("long", 2..30_003),
            ("q.sql", 30_007..30_017),
            ("new.c", 30_021..30_023)
        ]
    );
    let lines = diff.lines(25_002..25_004);
    let lines: Vec<_> = lines.iter().map(|line| (line.new, &*line.text)).collect();
    assert_eq!(
        lines,
        [(Some(25_000), "Line 25000;"), (Some(25_001), "Line 25001;")]
    );
    assert_eq!(diff.section_at(30_008).unwrap().change.path, "q.sql");
}

#[test]
fn a_line_number_leads_to_the_nearest_line_that_the_diff_shows() {
    let diff = Diff::of(TWO_FILES).unwrap();
    let nearest = |number| diff.nearest_line(&diff.sections()[0], number);
    assert_eq!(
        [1, 11, 15, 38, 900].map(nearest),
        [5, 7, 8, 12, 13].map(Some)
    );
}

#[test]
fn a_search_unpacks_only_the_chunks_that_may_hold_its_word() {
    let mut looked_at = 0;
    let found = long_diff().find_changed(Diff::ALL_LINES, &[Probe::new("a comment")], |line| {
        looked_at += 1;
        line.text.contains("a comment")
    });
    assert_eq!(
        found.map(|line| (line.kind, line.old)),
        Some((Some(LineKind::Removed), Some(11)))
    );
    assert!(looked_at < 6000, "{looked_at}");
}

fn marked(hunk: &str) -> Vec<String> {
    let diff = Diff::of(&format!("--- a/a\n+++ b/a\n@@ -1,99 +1,99 @@\n{hunk}")).unwrap();
    let lines = diff.lines(3..99);
    let show = |(line, marks): (&OwnedLine, Vec<std::ops::Range<usize>>)| {
        let mut text = line.text.clone();
        for mark in marks.iter().rev() {
            text.insert(mark.end, '»');
            text.insert(mark.start, '«');
        }
        text
    };
    lines.iter().zip(changed_words(&lines)).map(show).collect()
}

#[test]
fn only_the_words_that_differ_are_marked_even_across_lines() {
    assert_eq!(
        marked("-call(first, größe);\n+call(first,\n+     other_size * 2, größe);\n"),
        [
            "call(first, größe);",
            "call(first,",
            "     «other_size * 2,» größe);"
        ]
    );
    assert_eq!(
        marked("-if (a < b)\n+if (a <= c)\n"),
        ["if (a < «b»)", "if (a <«= c»)"]
    );
}

#[test]
fn lines_with_little_in_common_get_no_marks() {
    assert_eq!(
        marked("-start(engine);\n+return nothing;\n"),
        ["start(engine);", "return nothing;"]
    );
}

proptest! {
    #![proptest_config(testing::seeded(200))]

    #[test]
    fn a_word_of_a_changed_line_passes_the_sieve_in_any_letter_case(
        before in "[a-z é]{0,9}", word in "[a-zA-Z_@ÉéΣςſK\u{212a}İß]{1,9}", after in "[a-z ]{0,9}",
    ) {
        let diff = Diff::of(&format!("--- a/a\n+++ b/a\n@@ -0,0 +1 @@\n+{before}{word}{after}\n")).unwrap();
        let probe = Probe::new(&crate::fold(&word));
        prop_assert!(diff.find_changed(Diff::ALL_LINES, &[probe], |_| true).is_some());
    }

    #[test]
    fn packed_or_as_text_any_lines_give_the_same_files(
        lines in prop::collection::vec(prop::sample::select(vec![
            "diff --git a/a b/a", "diff --cc é", "Index: c", "--- a/b", "+++ b/b", "@@ -1,2 +1,2 @@", "@@ -4294967295 +0,0 @@ é",
            "@@@ -1 -1 +1,2 @@@", "@@", "+é", "-", " ", "", "é", "\\ No newline", "rename to \"\\", "\r",
        ]), 0..40),
    ) {
        let diff = Diff::of(&lines.join("\n"));
        let packed: Vec<_> = diff.iter().flat_map(Diff::sections).map(|section| section.change.clone()).collect();
        prop_assert_eq!(packed, changes(&lines.join("\n")));
    }
}
