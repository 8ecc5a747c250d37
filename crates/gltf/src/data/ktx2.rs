//! KTX2 files with Basis Universal data. They are kept, to be transcoded for whichever device draws them.
//!
//! The transcoder allocates by the header's fields, so those are checked before it sees them.

use std::sync::Arc;

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};
use lampgrid_scene::{BlockFormat, BlockSource, Texture};

use crate::error::{ErrorKind, GltfError, Result, invalid};
use crate::limits;

pub const MAGIC: &[u8] = b"\xabKTX 20\xbb";

// Byte offsets in the header.
const WIDTH: usize = 20;
const HEIGHT: usize = 24;
const LAYER_COUNT: usize = 32;
const FACE_COUNT: usize = 36;
const LEVEL_INDEX: usize = 80;
/// A level's entry in the index is its offset, its stored length and its inflated length.
const LEVEL_ENTRY_BYTES: usize = size_of::<[u64; 3]>();
const INFLATED_LENGTH: usize = size_of::<[u64; 2]>();

const BLOCK_SIDE: u32 = 4;
const BLOCK_BYTES: u64 = 16;

#[derive(Clone)]
struct Ktx2(Arc<[u8]>);

/// The width and height that a file declares.
pub fn size(bytes: &[u8]) -> [u32; 2] {
    [WIDTH, HEIGHT].map(|offset| u32::from_le_bytes(field(bytes, offset)))
}

/// A texture that holds only the file, until its texels are asked for.
pub fn texture(bytes: &[u8], srgb: bool) -> Result<Texture> {
    let layers = u32::from_le_bytes(field(bytes, LAYER_COUNT));
    let faces = u32::from_le_bytes(field(bytes, FACE_COUNT));
    if layers > 1 || faces > 1 {
        return Err(invalid("it is an array or a cube map"));
    }
    let [width, height] = size(bytes);
    limits::available(u64::from(width) * u64::from(height) * size_of::<[[u8; 4]; 2]>() as u64)?;
    let file = Ktx2(bytes.into());
    // Only decoding tells whether the data is sound, and a flaw must be reported now.
    file.transcode(0, TargetFormat::Rgba32)?;
    let blocks = file.clone();
    let decode = move || file.transcode(0, TargetFormat::Rgba32).unwrap_or_default().as_chunks().0.to_vec();
    Ok(Texture::deferred(width, height, decode, srgb)?.with_blocks(blocks))
}

impl Ktx2 {
    fn transcode(&self, level: u32, target: TargetFormat) -> Result<Vec<u8>> {
        let entry = LEVEL_INDEX + LEVEL_ENTRY_BYTES * level as usize;
        let inflated_bytes = u64::from_le_bytes(field(&self.0, entry + INFLATED_LENGTH));
        let [columns, rows] = size(&self.0).map(|side| side.unbounded_shr(level).max(1).div_ceil(BLOCK_SIDE));
        if inflated_bytes > BLOCK_BYTES * u64::from(columns) * u64::from(rows) {
            return Err(invalid(format_args!("its level {level} is larger than its size allows")));
        }
        let transcoder = Transcoder::new(&self.0).map_err(undecodable)?;
        if !matches!(transcoder.source_format(), SourceFormat::Etc1s | SourceFormat::UastcLdr) {
            return Err(ErrorKind::Unsupported.because("its KTX2 data is neither ETC1S nor UASTC"));
        }
        transcoder.transcode(level, target, DecodeFlags::NONE).map_err(undecodable)
    }
}

impl BlockSource for Ktx2 {
    fn blocks(&self, format: BlockFormat, level: u32) -> Option<Vec<u8>> {
        let target = match format {
            BlockFormat::Bc7 => TargetFormat::Bc7Rgba,
            BlockFormat::Astc4x4 => TargetFormat::Astc4x4Rgba,
            BlockFormat::Etc2Rgba8 => TargetFormat::Etc2Rgba,
            _ => return None,
        };
        self.transcode(level, target).ok()
    }
}

/// Zeros past the end of the file, which the transcoder then refuses.
fn field<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
}

fn undecodable(error: basisu::Error) -> GltfError {
    invalid(format_args!("it cannot be decoded: KTX2 error {error:?}"))
}
