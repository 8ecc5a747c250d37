//! Turns errors and panics into a status and a message.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lampgrid::{Error, RenderError, SceneError};
use lampgrid_cluster::{ClusterError, GridError};

/// How a call ended. Later versions may add more kinds of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum LampgridStatus {
    /// It did what was asked.
    Ok = 0,
    /// A pointer is null or misaligned.
    BadPointer = 1,
    /// A handle is null, stale, or of another scene.
    BadHandle = 2,
    /// A struct's size is none that this library knows.
    BadSize = 3,
    /// A value is out of range.
    Invalid = 4,
    /// The caller's array cannot hold the result.
    TooSmall = 5,
    /// Something else in the scene still uses the item.
    InUse = 6,
    /// A file cannot be read or used.
    File = 7,
    /// This backend or device cannot do what was asked.
    Unsupported = 8,
    /// There is no usable device.
    NoDevice = 9,
    /// The work does not fit the device's memory or limits.
    OutOfMemory = 10,
    /// The device has been reset. What was made on it must be destroyed.
    DeviceLost = 11,
    /// The driver has failed in another way.
    Driver = 12,
    /// A bug in lampgrid. The objects of that call can then only be destroyed.
    Panic = 13,
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    status: LampgridStatus,
    message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl LampgridStatus {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure { status: self, message: cause.to_string() }
    }
}

/// The failure for a number that is none of its type's constants.
pub(crate) fn unknown(what: &str, number: u32) -> Failure {
    LampgridStatus::Invalid.because(format_args!("{number} is no {what}"))
}

impl From<SceneError> for Failure {
    fn from(error: SceneError) -> Self {
        let status = match error {
            SceneError::Missing(_) => LampgridStatus::BadHandle,
            SceneError::InUse(_) => LampgridStatus::InUse,
            _ => LampgridStatus::Invalid,
        };
        status.because(error)
    }
}

impl From<RenderError> for Failure {
    fn from(error: RenderError) -> Self {
        let status = match error {
            RenderError::Unsupported(_) | RenderError::Lacks { .. } | RenderError::CutShort { .. } => {
                LampgridStatus::Unsupported
            }
            RenderError::NoDevice(_) | RenderError::NoAdapter(_) => LampgridStatus::NoDevice,
            RenderError::OutOfMemory | RenderError::TooLarge { .. } => LampgridStatus::OutOfMemory,
            RenderError::DeviceLost => LampgridStatus::DeviceLost,
            RenderError::Driver(_) | RenderError::Validation(_) => LampgridStatus::Driver,
            _ => LampgridStatus::Invalid,
        };
        status.because(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Scene(cause) => cause.into(),
            Error::Render(cause) => cause.into(),
            Error::Read { .. } | Error::ReadSky { .. } | Error::Sky { .. } => {
                LampgridStatus::File.because(error)
            }
            _ => LampgridStatus::Invalid.because(error),
        }
    }
}

impl From<ClusterError> for Failure {
    fn from(error: ClusterError) -> Self {
        LampgridStatus::Invalid.because(error)
    }
}

impl From<GridError> for Failure {
    fn from(error: GridError) -> Self {
        LampgridStatus::Invalid.because(error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failed call failed. It is never null, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_last_error() -> *const c_char {
    // The destructors of C++'s globals run after those of thread-locals.
    let gone = c"no message is kept while a thread ends";
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(gone.as_ptr())
}

/// Runs the body of a C function. A panic poisons the objects that it had locked, so none is seen half edited.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> LampgridStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => LampgridStatus::Ok,
        Ok(Err(failure)) => remember(failure),
        Err(payload) => remember(of_panic(&*payload)),
    }
}

fn remember(failure: Failure) -> LampgridStatus {
    let message = CString::new(failure.message.replace('\0', "\\0")).unwrap_or_default();
    _ = LAST_ERROR.try_with(|last| last.replace(message));
    failure.status
}

fn of_panic(payload: &(dyn Any + Send)) -> Failure {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let text = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    LampgridStatus::Panic.because(format_args!("a bug in lampgrid: {text}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_error() -> String {
        LAST_ERROR.with_borrow(|message| message.to_str().unwrap().to_owned())
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("plain")), LampgridStatus::Panic);
        assert_eq!(last_error(), "a bug in lampgrid: plain");
        let zero = std::hint::black_box('\0');
        assert_eq!(guard(|| panic!("before{zero}after")), LampgridStatus::Panic);
        assert_eq!(last_error(), "a bug in lampgrid: before\\0after");
    }

    #[test]
    fn each_thread_has_a_message_of_its_own() {
        guard(|| Err(unknown("colour", 1)));
        std::thread::spawn(|| guard(|| Err(unknown("colour", 2)))).join().unwrap();
        assert_eq!(last_error(), "1 is no colour");
    }
}
