//! A saved file as the `data` of a link.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use import::decode::Decoder;
use model::{FileRef, Problem};
use protocol::link::{CUT_SHORT, TOO_NEW};

use super::{Part, Reader};

/// What a link's data may inflate to. It is far more than the longest link holds of real messages.
pub const LINK_BYTES: usize = 32_000_000;

pub fn to_link_data(saved_file: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(saved_file)
}

pub fn from_link_data(data: &str) -> Result<Vec<u8>, Problem> {
    URL_SAFE_NO_PAD
        .decode(data)
        .map_err(|_| Problem::error(CUT_SHORT))
}

/// Checks a link's data from end to end, and names the files in it.
pub fn list_files(bytes: &[u8]) -> Result<Vec<FileRef>, Problem> {
    let text = inflate(bytes)?;
    let (mut reader, mut files) = (Reader::default(), Vec::new());
    let read = reader.push(&text, &mut |part| {
        if let Part::File(source) = part {
            files.push(source.file());
        }
        Ok(())
    });
    match read.and_then(|()| reader.finish()) {
        Ok(_) => Ok(files),
        Err(problem) if problem.cause == TOO_NEW => Err(problem),
        Err(_) => Err(Problem::error(CUT_SHORT)),
    }
}

fn inflate(bytes: &[u8]) -> Result<String, Problem> {
    let cut_short = |_| Problem::error(CUT_SHORT);
    let check_size = |text: &str| match text.len() {
        0..=LINK_BYTES => Ok(()),
        _ => Err(Problem::error(
            "This link's data inflates to over 32 MB, which is past the limit for a link. \
            Ask the sender for the files instead.",
        )),
    };
    let (mut decoder, mut text) = (Decoder::new(u64::MAX), String::new());
    for piece in bytes.chunks(4096) {
        decoder.push(piece, &mut text).map_err(cut_short)?;
        check_size(&text)?;
    }
    let damage = decoder.finish(&mut text).map_err(cut_short)?;
    check_size(&text)?;
    match damage.is_empty() {
        true => Ok(text),
        false => Err(Problem::error(CUT_SHORT)),
    }
}
