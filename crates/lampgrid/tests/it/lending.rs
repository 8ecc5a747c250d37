//! Renderers that pass from test to test, since a new one must compile its shaders again.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use lampgrid::{BackendChoice, Renderer, Settings};

static IDLE: Mutex<Vec<Renderer>> = Mutex::new(Vec::new());

/// A renderer that may have drawn other scenes. It goes back when dropped, unless its test failed.
pub struct Lent(Option<Renderer>);

impl Lent {
    pub fn new(backend: BackendChoice) -> Self {
        let mut idle = IDLE.lock().unwrap();
        let place = idle.iter().rposition(|renderer| renderer.backend() == backend);
        let used = place.map(|place| idle.remove(place));
        drop(idle);
        Self(used.or_else(|| Some(Renderer::new(backend, &Settings::default()).unwrap())))
    }

    /// Ends it, for a test that has changed how it draws for good.
    pub fn retire(&mut self) {
        self.0 = None;
    }
}

impl Deref for Lent {
    type Target = Renderer;

    fn deref(&self) -> &Renderer {
        self.0.as_ref().unwrap()
    }
}

impl DerefMut for Lent {
    fn deref_mut(&mut self) -> &mut Renderer {
        self.0.as_mut().unwrap()
    }
}

impl fmt::Debug for Lent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Renderer::fmt(self, formatter)
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            IDLE.lock().unwrap().extend(self.0.take());
        }
    }
}
