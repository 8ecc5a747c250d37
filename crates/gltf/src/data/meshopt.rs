//! Buffer views compressed by `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use meshoptimizer_rs::codec::{self, Filter, Mode};
use meshoptimizer_rs::{Error, Limits, Workspace};

use super::Data;
use crate::error::{Result, invalid};
use crate::json::Meshopt;

/// `length` is the view's own, which the result has too.
pub fn unpack(data: &Data, packed: &Meshopt, length: u64) -> Result<Vec<u8>> {
    let held = u64::from(packed.count.0) * u64::from(packed.byte_stride.0);
    if held != length {
        return Err(invalid(format_args!("its meshopt data holds {held} bytes where {length} are needed")));
    }
    let source =
        data.buffer_range(packed.buffer, packed.byte_offset, packed.byte_length, 0..packed.byte_length.0)?;
    data.budget.spend::<u8>(usize::try_from(length).unwrap_or(usize::MAX))?;
    decode(packed, &source)
        .map_err(|error| invalid(format_args!("its meshopt data cannot be decoded: {error}")))
}

/// The decoder's own routine for buffer views refuses what the `KHR` extension added: version 1 of
/// the vertex codec, and the colour filter.
fn decode(packed: &Meshopt, source: &[u8]) -> std::result::Result<Vec<u8>, Error> {
    let count = packed.count.get();
    let stride = packed.byte_stride.get();
    let workspace = &mut Workspace::new(Limits { max_bytes: usize::MAX, ..Limits::default() });
    let mode = Mode::parse(&packed.mode)?;
    let filter = packed.filter.as_deref().unwrap_or("NONE");
    if mode != Mode::Attributes {
        return codec::decode_buffer_view(mode, Filter::parse(filter)?, count, stride, source, workspace);
    }
    let mut bytes = codec::decode_vertex_buffer(count, stride, source, workspace)?;
    match filter {
        "NONE" => {}
        "OCTAHEDRAL" => codec::decode_filter_oct(&mut bytes, count, stride, workspace)?,
        "QUATERNION" => codec::decode_filter_quat(&mut bytes, count, stride, workspace)?,
        "EXPONENTIAL" => codec::decode_filter_exp(&mut bytes, count, stride, workspace)?,
        "COLOR" => codec::decode_filter_color(&mut bytes, count, stride, workspace)?,
        _ => return Err(Error::InvalidParameter),
    }
    Ok(bytes)
}
