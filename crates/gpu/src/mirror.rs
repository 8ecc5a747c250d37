//! Arrays that last on the device, and follow the host's at the cost of what was edited.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
use lampgrid_trace::Store;
use rayon::prelude::*;

use crate::encoder::{
    Buffer, BufferSlice, CopyRegion, Format, Handle, Result, Texture, TextureDesc, TextureUsage,
};
use crate::gpu::{Gpu, over_items, serves};
use crate::interface::{NONE, ScatterParams, TEXEL_ARRAY_WIDTH, TEXEL_BYTES, call};

const WORD_BYTES: usize = size_of::<u32>();
/// The items that one thread stages at a time.
const TASK: usize = 2048;
/// Fewer items than this are staged before other threads would wake.
const PARALLEL: usize = 8 * TASK;

/// An array is first given this fraction more than it needs. A tree gains a few nodes as things move, and sending all
/// of a large one again would stall that frame.
const SLACK: u64 = 64;

fn with_slack(bytes: u64, most: u64) -> u64 {
    (bytes + bytes / SLACK).next_multiple_of(WORD_BYTES as u64).min(most).max(bytes)
}

/// Past three quarters, sending all is cheaper.
fn is_sent_whole<T: Pod>(store: &Store<T>, is_lost: bool) -> bool {
    let edits = store.edits();
    let edited = edits.items.len() + edits.runs.iter().map(Range::len).sum::<usize>();
    is_lost || 4 * edited > 3 * store.len()
}

/// The runs and the single items to send.
fn edits_of<T: Pod>(store: &Store<T>, is_lost: bool) -> (Vec<Range<u32>>, &[u32]) {
    let edits = store.edits();
    if is_sent_whole(store, is_lost) {
        return (std::iter::once(0..store.len() as u32).collect(), &[]);
    }
    let mut runs = edits.runs.clone();
    runs.sort_unstable_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let touches = next.start <= run.end;
        if touches {
            run.end = run.end.max(next.end);
        }
        touches
    });
    (runs, &edits.items)
}

fn bytes_in<T: Pod>(items: &[T], run: Range<u32>) -> &[u8] {
    bytemuck::cast_slice(&items[run.start as usize..run.end as usize])
}

/// Stages indices and then their values, in pieces that a shader can bind, and hands on each piece
/// with its number of items.
fn stage_indexed<Value: Pod>(
    gpu: &mut Gpu,
    indices: &[u32],
    value_of: impl Fn(u32) -> Value + Sync,
    mut scatter: impl FnMut(&mut Gpu, &Buffer<u32>, u32) -> Result<()>,
) -> Result<()> {
    let item_bytes = WORD_BYTES + size_of::<Value>();
    let most = gpu.capabilities().binding_bytes as usize / item_bytes;
    for indices in indices.chunks(most) {
        let staged = gpu.encoder.stage((indices.len() * item_bytes) as u64, &mut |bytes| {
            let (head, values) = bytes.split_at_mut(size_of_val(indices));
            head.copy_from_slice(bytemuck::cast_slice(indices));
            let fill = |(values, indices): (&mut [u8], &[u32])| {
                for (slot, &index) in values.chunks_exact_mut(size_of::<Value>()).zip(indices) {
                    slot.copy_from_slice(bytemuck::bytes_of(&value_of(index)));
                }
            };
            if indices.len() < PARALLEL {
                fill((values, indices));
            } else {
                values.par_chunks_mut(TASK * size_of::<Value>()).zip(indices.par_chunks(TASK)).for_each(fill);
            }
        })?;
        scatter(gpu, &Buffer::new(staged, None), indices.len() as u32)?;
    }
    Ok(())
}

/// An array in a buffer.
pub(crate) struct Mirror<T> {
    /// The buffer and its bytes.
    held: Option<(Handle, u64)>,
    /// Whether the last [`follow`](Self::follow) overwrote what was not edited.
    pub was_sent_whole: bool,
    item: PhantomData<fn() -> T>,
}

impl<T> Default for Mirror<T> {
    fn default() -> Self {
        Self { held: None, was_sent_whole: false, item: PhantomData }
    }
}

/// A mirror after a change of its length.
pub(crate) struct Resized<T> {
    pub buffer: Buffer<T>,
    /// Whether it is a new buffer, with any contents.
    pub is_lost: bool,
}

impl<T: Pod + Sync> Mirror<T> {
    pub fn resize(&mut self, gpu: &mut Gpu, label: &'static str, len: u64) -> Result<Resized<T>> {
        let bytes = gpu.bytes_of::<T>(label, len)?;
        let has_grown = self.held.as_ref().is_some_and(|(_, held)| *held < bytes);
        let kept = self.held.take().filter(|(_, held)| serves(*held, bytes));
        let is_lost = kept.is_none();
        let (handle, size) = match kept {
            Some(kept) => kept,
            None => {
                let size = if has_grown {
                    gpu.with_headroom(bytes)
                } else {
                    with_slack(bytes, gpu.capabilities().binding_bytes)
                };
                (gpu.encoder.create_buffer(label, size)?, size)
            }
        };
        self.held = Some((handle.clone(), size));
        Ok(Resized { buffer: Buffer::new(BufferSlice { handle, offset: 0, bytes }, None), is_lost })
    }

    /// Catches up with the edits that `store` remembers.
    pub fn follow(&mut self, gpu: &mut Gpu, label: &'static str, store: &Store<T>) -> Result<Buffer<T>> {
        let Resized { buffer, is_lost } = self.resize(gpu, label, store.len() as u64)?;
        self.was_sent_whole = is_sent_whole(store, is_lost);
        let (runs, items) = edits_of(store, is_lost);
        copy_runs(gpu, &buffer, store, &runs)?;
        scatter(gpu, &buffer, items, |index| store[index as usize])?;
        Ok(buffer)
    }
}

fn copy_runs<T: Pod>(gpu: &mut Gpu, buffer: &Buffer<T>, items: &[T], runs: &[Range<u32>]) -> Result<()> {
    let mut total = 0;
    let mut regions = Vec::with_capacity(runs.len());
    for run in runs {
        let bytes = run.len() as u64 * Buffer::<T>::ITEM_BYTES;
        regions.push(CopyRegion { from: total, to: u64::from(run.start) * Buffer::<T>::ITEM_BYTES, bytes });
        total += bytes;
    }
    if total == 0 {
        return Ok(());
    }
    let staged = gpu.encoder.stage(total, &mut |staged| {
        for (run, region) in runs.iter().zip(&regions) {
            let bytes = bytes_in(items, run.clone());
            staged[region.from as usize..][..bytes.len()].copy_from_slice(bytes);
        }
    })?;
    gpu.encoder.copy(&staged, buffer.slice(), &regions)
}

/// Overwrites the start of some items.
pub(crate) fn scatter<T, Start: Pod>(
    gpu: &mut Gpu,
    buffer: &Buffer<T>,
    indices: &[u32],
    value_of: impl Fn(u32) -> Start + Sync,
) -> Result<()> {
    let written = (size_of::<Start>() / WORD_BYTES) as u32;
    let stride = (size_of::<T>() / WORD_BYTES) as u32;
    stage_indexed(gpu, indices, value_of, |gpu, source, items| {
        let params = ScatterParams { items, written, stride, first_value: items, first_item: NONE };
        gpu.run(&call::ScatterWords { params, source, words: &buffer.cast() }, over_items(items * written))
    })
}

/// An array in a texture (`shaders/lib/texel_array.wgsl`).
pub(crate) struct TexelArray<T> {
    pub store: Store<T>,
    /// Whether the last [`upload`](Self::upload) overwrote what was not edited.
    pub was_sent_whole: bool,
    texture: Option<Texture>,
}

impl<T> Default for TexelArray<T> {
    fn default() -> Self {
        Self { store: Store::default(), was_sent_whole: false, texture: None }
    }
}

impl<T: Pod + Sync> TexelArray<T> {
    const ITEM_TEXELS: u32 = (size_of::<T>() / TEXEL_BYTES) as u32;

    /// Sends the store's edits.
    pub fn upload(&mut self, gpu: &mut Gpu, label: &'static str) -> Result<Texture> {
        let texels = self.store.len() as u64 * u64::from(Self::ITEM_TEXELS);
        let rows = texels.div_ceil(TEXEL_ARRAY_WIDTH.into()).max(1) as u32;
        let has_grown = self.texture.as_ref().is_some_and(|texture| texture.desc.size[1] < rows);
        let kept = self.texture.take().filter(|texture| serves(texture.desc.size[1].into(), rows.into()));
        self.was_sent_whole = is_sent_whole(&self.store, kept.is_none());
        let (runs, items) = edits_of(&self.store, kept.is_none());
        let texture = match kept {
            Some(kept) => kept,
            None => {
                let headroom = if has_grown { rows / 4 } else { 0 };
                let height = (rows + headroom).min(gpu.capabilities().texture_side).max(rows);
                let size = [TEXEL_ARRAY_WIDTH, height];
                gpu.lasting_texture(
                    label,
                    TextureDesc::single(Format::Rgba32Uint, size, TextureUsage::Storage),
                )?
            }
        };
        let scatter = |gpu: &mut Gpu, source: &Buffer<u32>, items: u32, first_item: u32| {
            let first_value = if first_item == NONE { items } else { 0 };
            let (written, stride) = (Self::ITEM_TEXELS, Self::ITEM_TEXELS);
            let params = ScatterParams { items, written, stride, first_value, first_item };
            gpu.run(&call::ScatterTexels { params, source, texels: &texture }, over_items(items * written))
        };
        let most = (gpu.capabilities().binding_bytes / Buffer::<T>::ITEM_BYTES).min(1 << 24) as u32;
        for run in runs {
            for first in run.clone().step_by(most as usize) {
                let piece = first..run.end.min(first + most);
                let bytes = bytes_in(&self.store, piece.clone());
                let staged = gpu.encoder.stage(bytes.len() as u64, &mut |it| it.copy_from_slice(bytes))?;
                scatter(gpu, &Buffer::new(staged, None), piece.len() as u32, first)?;
            }
        }
        let store = &self.store;
        let value_of = |index: u32| store[index as usize];
        stage_indexed(gpu, items, value_of, |gpu, source, items| scatter(gpu, source, items, NONE))?;
        self.store.forget_edits();
        Ok(self.texture.insert(texture).clone())
    }
}

#[test]
fn a_new_array_can_grow_by_a_hundredth_without_being_sent_again() {
    const MOST: u64 = 1 << 31;
    for bytes in (4..31).map(|power| 1 << power) {
        assert!(
            serves(with_slack(bytes, MOST), bytes) && serves(with_slack(bytes, MOST), bytes + bytes / 100)
        );
    }
    assert_eq!(with_slack(MOST, MOST), MOST);
}
