//! An encoder as the passes use it: with typed buffers, which come from a pool.

use bytemuck::Pod;
use lampgrid_frame::RenderError;

use crate::encoder::{
    Bindings, Buffer, BufferSlice, Capabilities, CopyRegion, Encoder, Groups, Result, Texture, TextureDesc,
};
use crate::interface::{Features, GROUP_ITEMS, GROUPS_A_ROW, TILE_SIDE, call};
use crate::pool::Pool;
use crate::supervision::Supervision;

/// A buffer serves for any need down to this fraction of its size.
const MOST_WASTE: u64 = 4;

/// Workgroups that cover a row of items, as `item_index` in the shaders numbers them.
pub(crate) fn over_items(items: impl Into<u64>) -> Groups<'static> {
    let groups = items.into().div_ceil(GROUP_ITEMS.into());
    let row = u64::from(GROUPS_A_ROW);
    Groups::Known([groups.min(row) as u32, groups.div_ceil(row) as u32])
}

/// Workgroups that cover so many columns and rows.
pub(crate) fn over_grid(size: [u32; 2]) -> Groups<'static> {
    Groups::Known(size.map(|side| side.div_ceil(TILE_SIDE)))
}

/// Whether a buffer of `held` bytes serves for `needed`.
pub(crate) fn serves(held: u64, needed: u64) -> bool {
    (needed..MOST_WASTE * needed).contains(&held)
}

pub(crate) struct Gpu<'a> {
    pub encoder: &'a mut dyn Encoder,
    pub supervision: Supervision,
    pool: &'a mut Pool,
    /// While this is set, passes are timed as parts of the one that ends next.
    merges_passes: bool,
}

impl<'a> Gpu<'a> {
    pub fn new(encoder: &'a mut dyn Encoder, pool: &'a mut Pool) -> Self {
        pool.next_recording();
        Self { encoder, supervision: Supervision::default(), pool, merges_passes: false }
    }

    pub fn capabilities(&self) -> &Capabilities {
        self.encoder.capabilities()
    }

    pub fn end_pass(&mut self, pass: &'static str) {
        match &mut self.supervision.pace {
            _ if self.merges_passes => {}
            Some(pace) if pace.is_slicing => pace.end_pass(pass),
            _ => self.encoder.end_pass(pass),
        }
    }

    /// Times all the passes that `record` records as one.
    pub fn as_one_pass<T>(
        &mut self,
        pass: &'static str,
        record: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.merges_passes, true);
        let recorded = record(self);
        self.merges_passes = outer;
        self.end_pass(pass);
        recorded
    }

    /// The bytes of an array of `len` items, if a shader can bind so many.
    pub fn bytes_of<T>(&self, label: &'static str, len: u64) -> Result<u64> {
        let needed = len.max(1).saturating_mul(Buffer::<T>::ITEM_BYTES);
        let limit = self.capabilities().binding_bytes;
        if needed > limit {
            return Err(RenderError::TooLarge { what: label, needed, limit, unit: "bytes" });
        }
        Ok(needed)
    }

    /// What has grown once is likely to grow again.
    pub fn with_headroom(&self, bytes: u64) -> u64 {
        (bytes + bytes / 4).next_multiple_of(4).min(self.capabilities().binding_bytes).max(bytes)
    }

    /// An array with any contents, which goes back to the pool when it is dropped.
    pub fn buffer<T>(&mut self, label: &'static str, len: impl Into<u64>) -> Result<Buffer<T>> {
        let bytes = self.bytes_of::<T>(label, len.into())?;
        let (handle, lease) = match self.pool.buffers.take(label, |held| serves(held, bytes)) {
            Some(found) => found,
            None => {
                let has_grown = self.pool.buffers.evict(label, |held| held < bytes);
                let size = if has_grown { self.with_headroom(bytes) } else { bytes };
                let handle = self.encoder.create_buffer(label, size)?;
                self.pool.buffers.insert(label, handle, size)
            }
        };
        Ok(Buffer::new(BufferSlice { handle, offset: 0, bytes }, Some(lease)))
    }

    /// One item.
    pub fn single<T>(&mut self, label: &'static str) -> Result<Buffer<T>> {
        self.buffer(label, 1_u32)
    }

    pub fn zeroed<T>(&mut self, label: &'static str, len: impl Into<u64>) -> Result<Buffer<T>> {
        let buffer = self.buffer(label, len)?;
        self.encoder.clear(buffer.slice())?;
        Ok(buffer)
    }

    /// Sets every bit.
    pub fn fill_with_none<T>(&mut self, buffer: &Buffer<T>) -> Result<()> {
        let words = buffer.cast::<u32>();
        self.run(&call::FillWithNone { words: &words }, over_items(words.len()))
    }

    pub fn upload<T: Pod>(&mut self, label: &'static str, items: &[T]) -> Result<Buffer<T>> {
        let buffer = self.buffer(label, items.len() as u64)?;
        self.write(&buffer, items)?;
        Ok(buffer)
    }

    /// Overwrites the first items.
    pub fn write<T: Pod>(&mut self, buffer: &Buffer<T>, items: &[T]) -> Result<()> {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if bytes.is_empty() {
            return Ok(());
        }
        let staged = self.encoder.stage(bytes.len() as u64, &mut |staged| staged.copy_from_slice(bytes))?;
        self.encoder.copy(&staged, buffer.slice(), &[CopyRegion { from: 0, to: 0, bytes: staged.bytes }])
    }

    /// A texture with any contents, which goes back to the pool when it is dropped.
    pub fn texture(&mut self, label: &'static str, desc: TextureDesc) -> Result<Texture> {
        let (handle, lease) = match self.pool.textures.take(label, |held| held == desc) {
            Some(found) => found,
            None => {
                self.pool.textures.evict(label, |held| held.bytes() < desc.bytes());
                let handle = self.lasting_texture(label, desc)?.handle;
                self.pool.textures.insert(label, handle, desc)
            }
        };
        Ok(Texture { handle, desc, _lease: Some(lease) })
    }

    /// A texture that is the caller's alone.
    pub fn lasting_texture(&mut self, label: &'static str, desc: TextureDesc) -> Result<Texture> {
        let limits = self.capabilities();
        let longer_side = desc.size[0].max(desc.size[1]);
        let extents =
            [(longer_side, limits.texture_side, "rows"), (desc.layers, limits.texture_layers, "layers")];
        if let Some((needed, limit, unit)) = extents.into_iter().find(|(needed, limit, _)| needed > limit) {
            return Err(RenderError::TooLarge {
                what: label,
                needed: needed.into(),
                limit: limit.into(),
                unit,
            });
        }
        Ok(Texture::new(self.encoder.create_texture(label, &desc)?, desc))
    }

    /// Runs a compute shader that is specialised for `features`.
    pub fn dispatch(&mut self, features: &Features, bindings: &impl Bindings, groups: Groups) -> Result<()> {
        if matches!(groups, Groups::Known(counts) if counts.contains(&0)) {
            return Ok(());
        }
        self.supervise(bindings.call(features), groups)
    }

    /// Runs a compute shader that has no features.
    pub fn run(&mut self, bindings: &impl Bindings, groups: Groups) -> Result<()> {
        debug_assert!(bindings.program().constants.is_empty(), "{}", bindings.program().name);
        self.dispatch(&Features::default(), bindings, groups)
    }
}
