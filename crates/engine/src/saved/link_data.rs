//! A saved file as the `data` of a link.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use import::{Ending, Found, Intake, ReadAs};
use model::FileRef;
use protocol::link::LinkError;

use super::{Part, Reader, read::Error};

/// What a link's data may inflate to. It is far more than the longest link holds of real messages.
pub const LINK_BYTES: usize = 32_000_000;

pub fn to_link_data(saved_file: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(saved_file)
}

pub fn from_link_data(data: &str) -> Result<Vec<u8>, LinkError> {
    (URL_SAFE_NO_PAD.decode(data)).map_err(|_| LinkError::CutShort)
}

/// Checks a link's data from end to end, and names the files in it.
pub fn list_files(bytes: &[u8]) -> Result<Vec<FileRef>, LinkError> {
    let text = inflate(bytes)?;
    let (mut reader, mut files) = (Reader::default(), Vec::new());
    let read = reader.push(&text, &mut |part| {
        if let Part::File(source) = part {
            files.push(source.file());
        }
        Ok(())
    });
    match read.and_then(|()| reader.finish(false)) {
        Ok(_) => Ok(files),
        Err(Error::Link(error)) => Err(error),
        Err(_) => Err(LinkError::CutShort),
    }
}

fn inflate(bytes: &[u8]) -> Result<String, LinkError> {
    let (mut intake, mut text) = (Intake::new(0, ReadAs::Detected), String::new());
    let mut keep = |found: Found| {
        match found {
            Found::SavedText(piece) => text.push_str(piece),
            _ => return Err(LinkError::CutShort.into()),
        }
        match text.len() {
            0..=LINK_BYTES => Ok(()),
            _ => Err(LinkError::TooLarge.into()),
        }
    };
    let ending = (intake.push(bytes, &mut keep)).and_then(|()| intake.finish(&mut keep));
    match ending {
        Ok(Ending::Saved { is_damaged: false }) => Ok(text),
        _ if text.len() > LINK_BYTES => Err(LinkError::TooLarge),
        _ => Err(LinkError::CutShort),
    }
}
