//! Turns what earlier releases stored into today's form, so that the other readers know only that.
//! The fragment of a link has had one version so far, and needs no step.

use model::{Correction, Origin};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::store::Source;

/// Mends a source that was read from `line` of a saved file, or of a link's data, of this version.
/// `corrections` are those of the view that came with it.
pub(super) fn source(source: &mut Source, version: u64, line: &str, corrections: &[Correction]) {
    // Version 2 only added diffs, so version 1 needs no step of its own.
    if version >= 3 {
        return;
    }
    #[derive(Deserialize)]
    struct Line {
        file: File,
    }
    #[derive(Deserialize)]
    struct File {
        uncorrected: bool,
    }
    // Unless a file said otherwise, its commits were saved with the corrections already made. Knowing
    // where, the engine can undo them.
    let is_as_read = serde_json::from_str(line).is_ok_and(|line: Line| line.file.uncorrected);
    if source.guessed_boundaries && !is_as_read {
        // Backwards, so that the first correction at a place is the one that stays in the map.
        let made = (corrections.iter().rev()).filter(|it| it.at.head == source.fingerprint.head);
        source.starts_as_read = made.map(|made| (made.at.number, !made.starts)).collect();
    }
    // Gaps could be among the warnings, where only their wording told them apart.
    for warning in &mut source.warnings {
        let cause = &warning.cause;
        warning.leaves_gap |= cause.contains("incomplete") || cause.contains("cut short");
    }
}

/// Mends the record of a file in the browser's storage. Those of version 1 all have the key `original`.
pub fn file_record(record: &mut Map<String, Value>) {
    let Some(original) = record.remove("original") else {
        return;
    };
    let copied_from = record.remove("copied_from").unwrap_or_default();
    let (origin, unrecorded_diffs) = match original == true {
        // Where the count wasn't recorded, the file itself is taken to have all the diffs there are.
        true => (json!(Origin::Original), u32::MAX),
        false => (copied_from, 0),
    };
    record.insert("origin".into(), origin);
    record.entry("diffs").or_insert(unrecorded_diffs.into());
}

#[cfg(test)]
mod tests {
    use model::Place;

    use super::*;
    use crate::saved::{Part, Reader};

    /// The source in a saved file of this version, whose view has a join at place 4.
    fn read(version: u32, fields: &str) -> Source {
        let at = Place {
            head: 0xaa,
            number: 4,
        };
        let mut reader = Reader::new(vec![Correction { at, starts: false }]);
        let text = format!(
            "{{\"changeline\":{version}}}\n{{\"file\":{{\"fingerprint\":\"00000000aa0000000000000001\",{fields}}}}}\n"
        );
        let mut found = Source::default();
        let read = reader.push(&text, &mut |part| {
            if let Part::File(source) = part {
                found = *source;
            }
            Ok(())
        });
        assert!(read.is_ok());
        found
    }

    #[test]
    fn before_version_3_corrections_are_already_made_unless_the_file_says_otherwise() {
        for (version, fields, made) in [
            (1, r#""guessed":true"#, vec![(4, true)]),
            (1, r#""guessed":true,"uncorrected":true"#, vec![]),
            (2, r#""guessed":true,"uncorrected":true"#, vec![]),
            (3, r#""guessed":true"#, vec![]),
        ] {
            let found = Vec::from_iter(read(version, fields).starts_as_read);
            assert_eq!(found, made, "{version}: {fields}");
        }
    }

    #[test]
    fn before_version_3_a_gap_may_be_among_the_warnings() {
        let fields = r#""warnings":[[null,"This is cut short."]]"#;
        assert!(read(1, fields).gap().is_some());
        assert!(read(3, fields).gap().is_none());
    }

    #[test]
    fn a_record_of_version_1_gets_its_origin_and_its_count_of_diffs() {
        #[rustfmt::skip]
        let records = [
            (json!({"original": true}), json!({"origin": "original", "diffs": 4294967295_u32})),
            (json!({"original": true, "diffs": 2}), json!({"origin": "original", "diffs": 2})),
            (json!({"original": false, "copied_from": "link"}), json!({"origin": "link", "diffs": 0})),
            (json!({"original": false}), json!({"origin": null, "diffs": 0})),
            (json!({"origin": "link", "diffs": 1}), json!({"origin": "link", "diffs": 1})),
        ];
        for (mut record, upgraded) in records {
            file_record(record.as_object_mut().unwrap());
            assert_eq!(record, upgraded);
        }
    }
}
