//! Stops without leaving temporary files, workers or queued jobs behind.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use lampgrid::OutputFile;

type Actions = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

/// The thread that cleans up holds the lock until the process ends, so no other can start more work.
static ACTIONS: Mutex<Actions> = Mutex::new(BTreeMap::new());

fn actions() -> MutexGuard<'static, Actions> {
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Something that is done if the process is told to stop while this lives.
#[must_use]
pub struct OnInterrupt(u64);

impl OnInterrupt {
    pub fn new(action: impl FnOnce() + Send + 'static) -> Self {
        let mut actions = actions();
        let key = actions.last_key_value().map_or(0, |(last, _)| last + 1);
        actions.insert(key, Box::new(action));
        Self(key)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        actions().remove(&self.0);
    }
}

/// Cleans up, and exits with status 1 unless `end` has ended the process in another way.
fn stop(end: impl FnOnce()) -> ! {
    let mut actions = actions();
    OutputFile::discard_unfinished();
    std::mem::take(&mut *actions).into_values().for_each(|action| action());
    end();
    std::process::exit(1)
}

/// Does not return if the process is being stopped, so that the errors which that causes are not reported.
pub fn yield_to_clean_up() {
    drop(actions());
}

/// Stops when standard input ends. A worker's is a pipe from its parent, which closes however that dies.
pub fn watch_parent() -> io::Result<()> {
    let watch = || {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        stop(|| {})
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Where they cannot be watched, signals keep their usual effect.
pub fn watch_signals() {
    #[cfg(unix)]
    unix::watch();
}

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::sync::mpsc;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    pub fn watch() {
        let (ready, is_ready) = mpsc::channel::<()>();
        let watch = move || {
            let wanted = [SIGHUP, SIGINT, SIGTERM, SIGXFSZ].into_iter().filter(|&signal| !is_ignored(signal));
            let Ok(mut signals) = Signals::new(wanted) else { return };
            drop(ready);
            // Once it is caught, a file that is too large is an ordinary error of the write.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                super::stop(|| _ = emulate_default_handler(signal));
            }
        };
        _ = std::thread::Builder::new().spawn(watch);
        _ = is_ready.recv();
    }

    /// As `nohup` arranges. Where the system does not tell, a hang-up may be.
    fn is_ignored(signal: c_int) -> bool {
        let mask =
            crate::report::process_status("SigIgn").and_then(|mask| u64::from_str_radix(&mask, 16).ok());
        mask.map_or(signal == SIGHUP, |mask| mask >> (signal - 1) & 1 == 1)
    }
}
