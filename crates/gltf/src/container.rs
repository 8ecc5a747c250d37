//! Tells `.glb` from `.gltf`, and parses the JSON. A `.glb` file is laid out as
//!
//! ```text
//! | "glTF" | 2 | file length | length | "JSON" | text … | length | "BIN\0" | buffer 0 … |
//! ```

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use crate::error::{ErrorKind, GltfError, Result, invalid};
use crate::json::Document;
use crate::limits;

pub trait Input: Read + Seek {}
impl<T: Read + Seek> Input for T {}

/// The document, and where the binary chunk lies if there is one. That chunk is not read.
pub fn open(input: &mut dyn Input, length: u64) -> Result<(Document, Option<Range<u64>>)> {
    let (text, binary) = parts(input, length)?;
    let bytes = read(input, text)?;
    Ok((parse(trimmed(&String::from_utf8_lossy(&bytes)))?, binary))
}

/// Where the JSON lies, and the binary chunk.
pub fn parts(input: &mut dyn Input, length: u64) -> Result<(Range<u64>, Option<Range<u64>>)> {
    let head = read(input, 0..length.min(256))?;
    let (text, binary) = if head.starts_with(b"glTF") {
        chunks(input, length)?
    } else if trimmed(&String::from_utf8_lossy(&head)).chars().next().is_none_or(|first| first == '{') {
        (0..length, None)
    } else {
        return Err(invalid("it is not glTF: it is neither a binary .glb nor a JSON object in UTF-8"));
    };
    limits::at_most(text.end - text.start, limits::JSON_BYTES, "bytes of JSON")?;
    Ok((text, binary))
}

/// The same file with other JSON in place of its `text`. Every later chunk stays as it is.
pub fn with_text(file: &[u8], text: Range<usize>, mut json: String) -> Result<Vec<u8>> {
    const WORD: usize = size_of::<u32>();
    if text.start == 0 {
        return Ok(json.into_bytes());
    }
    json.push_str(&" ".repeat(json.len().next_multiple_of(WORD) - json.len()));
    let declared = u32::from_le_bytes(file.as_chunks().0[2]) as usize;
    let rest = file.get(text.end..declared).unwrap_or_default();
    let length = text.start + json.len() + rest.len();
    limits::at_most(length as u64, u32::MAX.into(), "bytes in a .glb file")?;
    let [length, json_length] = [length, json.len()].map(|bytes| (bytes as u32).to_le_bytes());
    Ok([&file[..2 * WORD], &length, &json_length, b"JSON", json.as_bytes(), rest].concat())
}

/// Editors add a byte-order mark, and some exporters pad with zeros.
pub fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches('\0').trim_ascii_start()
}

pub fn parse(text: &str) -> Result<Document> {
    if text.is_empty() {
        return Err(invalid("it is empty"));
    }
    serde_json::from_str(text).map(Document::with_lights_joined).map_err(|error| match error.to_string() {
        message if message.contains("EOF while parsing") => {
            invalid("it is cut off in the middle of its JSON")
        }
        message if message.starts_with("missing field `asset`") => {
            invalid("it is JSON, but not glTF: it has no `asset`")
        }
        message if message.contains(crate::json::TOO_MANY) => ErrorKind::Limit.because(message),
        message => invalid(format_args!("its JSON is not valid glTF 2: {message}")),
    })
}

fn chunks(input: &mut dyn Input, length: u64) -> Result<(Range<u64>, Option<Range<u64>>)> {
    let cut_off = |needed: u64| -> GltfError {
        invalid(format_args!("it is cut off: it has {length} bytes, and needs at least {needed}"))
    };
    let mut two_words = |at: u64| -> Result<[u32; 2]> {
        let bytes = if at + 8 <= length { read(input, at..at + 8)? } else { return Err(cut_off(at + 8)) };
        Ok([0, 1].map(|word| u32::from_le_bytes(bytes.as_chunks().0[word])))
    };
    let [version, declared] = two_words(4)?;
    if version != 2 {
        let problem = format_args!("it is binary glTF {version}, and only glTF 2 is supported");
        return Err(ErrorKind::Unsupported.because(problem));
    }
    let declared = u64::from(declared);
    if declared > length {
        return Err(cut_off(declared));
    }
    let mut chunk = |at: u64, tag: &[u8; 4]| -> Result<Option<Range<u64>>> {
        let [size, found] = two_words(at)?;
        let end = at + 8 + u64::from(size);
        if end > length {
            Err(cut_off(end))
        } else {
            Ok((found.to_le_bytes() == *tag).then_some(at + 8..end))
        }
    };
    let text = chunk(12, b"JSON")?.ok_or_else(|| invalid("its first chunk is not JSON"))?;
    let binary = if text.end + 8 <= declared { chunk(text.end, b"BIN\0")? } else { None };
    Ok((text, binary))
}

fn read(input: &mut dyn Input, range: Range<u64>) -> Result<Vec<u8>> {
    limits::available(range.end - range.start)?;
    let mut bytes = vec![0; (range.end - range.start) as usize];
    input.seek(SeekFrom::Start(range.start))?;
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}
