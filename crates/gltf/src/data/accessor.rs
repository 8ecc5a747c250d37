//! Reads accessors: interleaved, sparse or quantized, whole or in part.

use std::borrow::Cow;
use std::ops::Range;

use super::Data;
use crate::error::{Result, Within, invalid};
use crate::json::{Accessor, Component, Index, Shape, Size, Sparse};
use crate::limits;

/// Some of an accessor's elements. Many primitives may each use a few vertices of one long list.
pub enum Rows {
    Run(Range<u32>),
    /// In ascending order.
    Picked(Vec<u32>),
}

impl Rows {
    pub fn len(&self) -> usize {
        match self {
            Self::Run(run) => run.len(),
            Self::Picked(rows) => rows.len(),
        }
    }

    fn nth(&self, n: usize) -> u32 {
        match self {
            Self::Run(run) => run.start + n as u32,
            Self::Picked(rows) => rows[n],
        }
    }

    /// Where `row` is among these.
    pub fn find(&self, row: u32) -> Option<usize> {
        match self {
            Self::Run(run) => run.contains(&row).then(|| (row - run.start) as usize),
            Self::Picked(rows) => rows.binary_search(&row).ok(),
        }
    }
}

/// `count` elements of `size` bytes in a buffer view.
struct Stored {
    view: Index,
    offset: Size,
    count: u64,
    size: usize,
}

impl Data<'_> {
    /// How many elements an accessor has.
    pub fn count(&self, index: Index) -> Result<u32> {
        let count = self.document.accessors.at(index)?.count.0;
        limits::at_most(count, limits::ACCESSOR_ELEMENTS, "elements").within("accessor", index)?;
        Ok(count as u32)
    }

    /// Every component of every element. All are finite.
    pub fn all_floats(&self, index: Index, shape: Shape) -> Result<Vec<f32>> {
        self.floats(index, shape, &Rows::Run(0..self.count(index)?))
    }

    /// The components of `rows`, which the accessor has. All are finite.
    pub fn floats(&self, index: Index, shape: Shape, rows: &Rows) -> Result<Vec<f32>> {
        let values = self.raw_floats(index, shape, rows)?;
        if let Some(at) = values.iter().position(|value| !value.is_finite()) {
            let row = rows.nth(at / shape.width());
            return Err(invalid(format_args!("element {row} holds a NaN or an infinity")))
                .within("accessor", index);
        }
        Ok(values)
    }

    /// The same, finite or not.
    pub fn raw_floats(&self, index: Index, shape: Shape, rows: &Rows) -> Result<Vec<f32>> {
        let accessor = self.document.accessors.at(index)?;
        let bytes = self.packed(accessor, shape, rows).within("accessor", index)?;
        let mut values = match accessor.component_type {
            Component::I8 => each(&bytes, |bytes| f32::from(i8::from_le_bytes(bytes))),
            Component::U8 => each(&bytes, |[byte]| f32::from(byte)),
            Component::I16 => each(&bytes, |bytes| f32::from(i16::from_le_bytes(bytes))),
            Component::U16 => each(&bytes, |bytes| f32::from(u16::from_le_bytes(bytes))),
            Component::U32 => each(&bytes, |bytes| u32::from_le_bytes(bytes) as f32),
            Component::F32 => each(&bytes, f32::from_le_bytes),
        };
        if accessor.normalized {
            values.iter_mut().for_each(|value| *value = accessor.dequantize(*value));
        }
        Ok(values)
    }

    pub fn indices(&self, index: Index) -> Result<Vec<u32>> {
        let accessor = self.document.accessors.at(index)?;
        let rows = Rows::Run(0..self.count(index)?);
        let bytes = self.packed(accessor, Shape::Scalar, &rows);
        bytes.and_then(|bytes| unsigned(&bytes, Some(accessor.component_type))).within("accessor", index)
    }

    /// The bytes of `rows` with no gaps, and with the sparse elements in their places.
    fn packed(&self, accessor: &Accessor, shape: Shape, rows: &Rows) -> Result<Cow<'_, [u8]>> {
        if accessor.shape != shape {
            let [found, needed] = [accessor.shape, shape].map(|shape| format!("{shape:?}").to_uppercase());
            return Err(invalid(format_args!("its type is {found} where {needed} is needed")));
        }
        let count = accessor.count.0;
        let size = shape.width() * accessor.component_type.bytes();
        let stored =
            accessor.buffer_view.map(|view| Stored { view, offset: accessor.byte_offset, count, size });
        match &stored {
            Some(stored) => self.stride(stored).map(drop)?,
            None => limits::at_most(count, limits::UNSTORED_ELEMENTS, "elements without a buffer view")?,
        }
        self.budget.spend::<f32>(rows.len().saturating_mul(shape.width()))?;
        let mut bytes = match &stored {
            Some(stored) => self.elements(stored, rows)?,
            None => vec![0; rows.len() * size].into(),
        };
        if let Some(sparse) = &accessor.sparse {
            self.overlay(sparse, count, size, rows, bytes.to_mut()).within("sparse", "storage")?;
        }
        Ok(bytes)
    }

    fn overlay(&self, sparse: &Sparse, count: u64, size: usize, rows: &Rows, bytes: &mut [u8]) -> Result<()> {
        if sparse.count.0 > count {
            return Err(invalid(format_args!("it replaces {} of {count} elements", sparse.count.0)));
        }
        let index_size = sparse.indices.component_type.map_or(1, Component::bytes);
        let [indices, values] =
            [(&sparse.indices, index_size), (&sparse.values, size)].map(|(list, size)| {
                let stored =
                    Stored { view: list.buffer_view, offset: list.byte_offset, count: sparse.count.0, size };
                self.elements(&stored, &Rows::Run(0..sparse.count.0 as u32))
            });
        for (row, value) in
            unsigned(&indices?, sparse.indices.component_type)?.into_iter().zip(values?.chunks(size))
        {
            if u64::from(row) >= count {
                return Err(invalid(format_args!("it replaces element {row}, but there are only {count}")));
            }
            if let Some(at) = rows.find(row) {
                bytes[at * size..][..size].copy_from_slice(value);
            }
        }
        Ok(())
    }

    /// The bytes from one element to the next, once it is sure that all lie within the view.
    fn stride(&self, &Stored { view: index, offset, count, size }: &Stored) -> Result<u64> {
        let view = self.document.buffer_views.at(index)?;
        let size = size as u64;
        let stride = view.byte_stride.filter(|stride| stride.0 > 0).map_or(size, |stride| stride.0.into());
        if stride < size {
            return Err(invalid(format_args!(
                "its elements have {size} bytes, but buffer view {index} steps by {stride}"
            )));
        }
        let end = offset.0 + count.checked_sub(1).map_or(0, |last| last * stride + size);
        let length = view.byte_length.0;
        if end > length {
            return Err(invalid(format_args!(
                "it ends at byte {end} of buffer view {index}, which has {length}"
            )));
        }
        Ok(stride)
    }

    fn elements(&self, stored: &Stored, rows: &Rows) -> Result<Cow<'_, [u8]>> {
        let stride = self.stride(stored)?;
        let size = stored.size;
        let Some(last) = rows.len().checked_sub(1) else { return Ok(Cow::default()) };
        let start_of = |n: usize| stored.offset.0 + u64::from(rows.nth(n)) * stride;
        let first = start_of(0);
        let window = self.view_range(stored.view, first..start_of(last) + size as u64)?;
        if window.len() == rows.len() * size {
            return Ok(window);
        }
        let mut bytes = Vec::with_capacity(rows.len() * size);
        for n in 0..rows.len() {
            bytes.extend_from_slice(&window[(start_of(n) - first) as usize..][..size]);
        }
        Ok(bytes.into())
    }
}

fn each<const N: usize, T>(bytes: &[u8], convert: impl Fn([u8; N]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(convert).collect()
}

fn unsigned(bytes: &[u8], component: Option<Component>) -> Result<Vec<u32>> {
    match component {
        Some(Component::U8) => Ok(each(bytes, |[byte]| byte.into())),
        Some(Component::U16) => Ok(each(bytes, |bytes| u16::from_le_bytes(bytes).into())),
        Some(Component::U32) => Ok(each(bytes, u32::from_le_bytes)),
        _ => Err(invalid("indices must be unsigned integers")),
    }
}
