//! All reading and writing of the caller's memory. "The caller's promise" is that of the crate's first page.

use std::any::type_name;
use std::ffi::{CStr, c_char};
use std::path::PathBuf;

use crate::status::{LampgridStatus, Result, guard};

/// A struct that later versions may lengthen, and only past its whole former size.
///
/// # Safety
///
/// It is `repr(C)`, starts with its `struct_size` as a `u32`, and any bytes are a valid value of it.
pub(crate) unsafe trait Growing: Copy + Default {
    /// Its size in the first header that had it. A struct that grows must state this.
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// The `struct_size` of today's `T`.
pub(crate) const fn struct_size<T>() -> u32 {
    size_of::<T>() as u32
}

fn name_of<T>() -> &'static str {
    type_name::<T>().rsplit("::").next().unwrap_or_default()
}

fn check_size<T: Growing>(size: usize) -> Result<()> {
    if (T::FIRST_SIZE..=size_of::<T>()).contains(&size) {
        return Ok(());
    }
    Err(LampgridStatus::BadSize.because(format_args!(
        "a {} is said to have {size} bytes, and in this library it has {}; start from its defaults, \
         and use a library that is as new as the header",
        name_of::<T>(),
        size_of::<T>()
    )))
}

/// Checks what can be known of a pointer to `count` items.
fn check_pointer<T>(pointer: *const T, count: usize, name: &str) -> Result<()> {
    if count > 0 && (pointer.is_null() || !pointer.is_aligned()) {
        let flaw = if pointer.is_null() { "null" } else { "misaligned" };
        return Err(LampgridStatus::BadPointer.because(format_args!("`{name}` is {flaw}")));
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(LampgridStatus::Invalid.because(format_args!("`{name}` cannot have {count} items")));
    }
    Ok(())
}

/// Copies a struct. Fields that the caller's header does not have take their defaults.
pub(crate) unsafe fn read<T: Growing>(pointer: *const T, name: &str) -> Result<T> {
    check_pointer(pointer, 1, name)?;
    // SAFETY: the caller's promise, and the struct starts with its size.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    check_size::<T>(size)?;
    let mut value = T::default();
    // SAFETY: both have `size` bytes, and any bytes are valid.
    unsafe { (&raw mut value).cast::<u8>().copy_from_nonoverlapping(pointer.cast(), size) };
    Ok(value)
}

/// Likewise, where the pointer may be null.
pub(crate) unsafe fn read_optional<T: Growing>(pointer: *const T, name: &str) -> Result<Option<T>> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { read(pointer, name) }).transpose()
}

/// Copies an array of structs, whose stride is their size in the caller's header.
pub(crate) unsafe fn read_all<T: Growing>(first: *const T, count: usize, name: &str) -> Result<Vec<T>> {
    check_pointer(first, count, name)?;
    let mut all = Vec::new();
    let mut next = first;
    for _ in 0..count {
        // SAFETY: the caller's promise; each struct's checked size leads to the next, or to the array's end.
        unsafe {
            all.push(read(next, name)?);
            next = next.byte_add(next.cast::<u32>().read() as usize);
        }
    }
    Ok(all)
}

/// Borrows an array of plain values, for no longer than the call.
pub(crate) unsafe fn slice<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    check_pointer(first, count, name)?;
    // SAFETY: the caller's promise, and the check.
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } })
}

/// Likewise, where null is an empty array.
pub(crate) unsafe fn optional_slice<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    // SAFETY: the caller's promise.
    unsafe { slice(first, if first.is_null() { 0 } else { count }, name) }
}

/// Borrows text, for no longer than the call.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a CStr> {
    check_pointer(pointer, 1, name)?;
    // SAFETY: the caller's promise.
    Ok(unsafe { CStr::from_ptr(pointer) })
}

/// A path is any bytes on Unix, and UTF-8 elsewhere.
pub(crate) unsafe fn path(pointer: *const c_char) -> Result<PathBuf> {
    // SAFETY: the caller's promise.
    let text = unsafe { text(pointer, "path") }?;
    #[cfg(unix)]
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(text.to_bytes());
    #[cfg(not(unix))]
    let path = text.to_str().map_err(|_| LampgridStatus::Invalid.because("the path is not UTF-8"))?;
    Ok(path.into())
}

/// The place for one result. It is checked before any work, so that a bad pointer leaves nothing half done.
pub(crate) struct Out<T>(*mut T);

impl<T: Default> Out<T> {
    /// It holds zero until it is set, so a call that fails gives a null handle.
    pub unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        check_pointer(pointer, 1, name)?;
        // SAFETY: the caller's promise, and the check.
        unsafe { pointer.write(T::default()) };
        Ok(Self(pointer))
    }

    pub fn set(self, value: T) {
        // SAFETY: as in `new`.
        unsafe { self.0.write(value) };
    }
}

/// The place for a struct, of the size that it has in the caller's header.
pub(crate) struct OutStruct<T> {
    pointer: *mut T,
    size: usize,
}

impl<T: Growing> OutStruct<T> {
    pub unsafe fn new(pointer: *mut T, size: usize, name: &str) -> Result<Self> {
        check_pointer(pointer, 1, name)?;
        check_size::<T>(size)?;
        Ok(Self { pointer, size })
    }

    pub fn set(self, value: T) {
        // SAFETY: the promise to `new`; both have `size` bytes, and the struct starts with its size.
        unsafe {
            self.pointer.cast::<u8>().copy_from_nonoverlapping((&raw const value).cast(), self.size);
            self.pointer.cast::<u32>().write(self.size as u32);
        }
    }
}

/// The whole of a `_defaults` function.
pub(crate) unsafe fn write_defaults<T: Growing>(pointer: *mut T, size: usize) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        unsafe { OutStruct::new(pointer, size, name_of::<T>()) }?.set(T::default());
        Ok(())
    })
}

/// The place for an array, which may be uninitialised.
pub(crate) struct OutArray<T> {
    first: *mut T,
    capacity: usize,
}

impl<T> OutArray<T> {
    pub unsafe fn new(first: *mut T, capacity: usize, name: &str) -> Result<Self> {
        check_pointer(first, capacity, name)?;
        Ok(Self { first, capacity })
    }

    pub fn require(&self, count: usize) -> Result<()> {
        if count <= self.capacity {
            return Ok(());
        }
        let room = self.capacity;
        Err(LampgridStatus::TooSmall
            .because(format_args!("there is room for {room}, and {count} are needed")))
    }

    pub fn fill(self, items: impl IntoIterator<Item = T>) {
        for (index, item) in (0..self.capacity).zip(items) {
            // SAFETY: the promise to `new`, and the index is within the capacity.
            unsafe { self.first.add(index).write(item) };
        }
    }
}

impl OutArray<u8> {
    pub fn copy(self, bytes: &[u8]) {
        // SAFETY: the promise to `new`, and no more is copied than the capacity.
        unsafe { self.first.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len().min(self.capacity)) };
    }
}

/// The place for a list whose length the caller may not know.
pub(crate) struct OutList<T> {
    items: OutArray<T>,
    count: Out<usize>,
}

impl<T> OutList<T> {
    pub unsafe fn new(items: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            Ok(Self { count: Out::new(count, "count")?, items: OutArray::new(items, capacity, "items")? })
        }
    }

    pub fn set(self, count: usize, items: impl IntoIterator<Item = T>) -> Result<()> {
        self.count.set(count);
        if !self.items.first.is_null() {
            self.items.require(count)?;
            self.items.fill(items);
        }
        Ok(())
    }
}

impl OutList<c_char> {
    pub fn set_text(self, text: &str) -> Result<()> {
        self.set(text.len() + 1, text.bytes().chain([0]).map(|byte| byte as c_char))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A struct whose first version had two words.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(C)]
    struct Grown([u32; 3]);

    impl Default for Grown {
        fn default() -> Self {
            Self([12, 1, 2])
        }
    }

    // SAFETY: it is three integers, of which the first is its size.
    unsafe impl Growing for Grown {
        const FIRST_SIZE: usize = 8;
    }

    #[test]
    fn structs_of_an_older_header_are_read_at_their_own_stride_and_get_defaults() {
        let old: [u32; 4] = [8, 30, 8, 40];
        // SAFETY: there are two structs of eight bytes.
        let all = unsafe { read_all(old.as_ptr().cast::<Grown>(), 2, "all") }.unwrap();
        assert_eq!(all, [Grown([8, 30, 2]), Grown([8, 40, 2])]);
    }

    #[test]
    fn nothing_is_written_past_the_struct_of_an_older_header() {
        let mut words: [u32; 3] = [99; 3];
        // SAFETY: there are eight bytes and more.
        assert_eq!(unsafe { write_defaults(words.as_mut_ptr().cast::<Grown>(), 8) }, LampgridStatus::Ok);
        assert_eq!(words, [8, 1, 99]);
    }
}
