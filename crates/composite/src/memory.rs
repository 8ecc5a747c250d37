//! Allocations the size of an image, whose failure is an error and not an abort.

use crate::error::{CompositeError, Result};

fn refused<T>(count: usize) -> CompositeError {
    CompositeError::Memory { bytes: (count as u64).saturating_mul(size_of::<T>() as u64) }
}

/// Lengthens `values` to `length`, if they are shorter.
pub(crate) fn grow<T: Clone>(values: &mut Vec<T>, length: usize, value: T) -> Result<()> {
    let added = length.saturating_sub(values.len());
    values.try_reserve_exact(added).map_err(|_| refused::<T>(length))?;
    values.resize(values.len() + added, value);
    Ok(())
}

pub(crate) fn append<T: Clone>(values: &mut Vec<T>, more: &[T]) -> Result<()> {
    values.try_reserve_exact(more.len()).map_err(|_| refused::<T>(values.len() + more.len()))?;
    values.extend_from_slice(more);
    Ok(())
}

pub(crate) fn push<T>(values: &mut Vec<T>, value: T) -> Result<()> {
    values.try_reserve(1).map_err(|_| refused::<T>(2 * values.len()))?;
    values.push(value);
    Ok(())
}

/// Tries an allocation of `count` values, before code that would abort makes it.
pub(crate) fn available<T>(count: usize) -> Result<()> {
    let mut trial = Vec::<T>::new();
    trial.try_reserve_exact(count).map_err(|_| refused::<T>(count))?;
    std::hint::black_box(trial);
    Ok(())
}
