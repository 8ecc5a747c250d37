//! Says when a command needs a barrier before it.

use std::sync::Arc;

use lampgrid_gpu::encoder::{Call, Handle};

/// What a command does with a resource.
#[derive(Clone, Copy)]
pub(super) enum Access<'a> {
    Read(&'a Handle),
    /// It may be read too.
    Write(&'a Handle),
}

impl<'a> Access<'a> {
    pub fn handle(self) -> &'a Handle {
        let (Self::Read(handle) | Self::Write(handle)) = self;
        handle
    }

    /// The frame holds the resource, so no other gets this address.
    fn address(self) -> usize {
        Arc::as_ptr(self.handle()).addr()
    }
}

pub(super) fn accesses_of<'a>(call: &Call<'a>) -> impl Iterator<Item = Access<'a>> {
    let kinds = call.program.bindings.iter();
    kinds.zip(&call.resources).map(|(kind, resource)| {
        if kind.is_written() { Access::Write(resource.handle()) } else { Access::Read(resource.handle()) }
    })
}

/// The resources that have been used since the last barrier.
#[derive(Default)]
pub(super) struct Hazards {
    read: Vec<usize>,
    written: Vec<usize>,
}

impl Hazards {
    pub fn conflicts_with(&self, access: Access) -> bool {
        let address = access.address();
        self.written.contains(&address) || matches!(access, Access::Write(_)) && self.read.contains(&address)
    }

    pub fn note(&mut self, access: Access) {
        let list = if matches!(access, Access::Write(_)) { &mut self.written } else { &mut self.read };
        if !list.contains(&access.address()) {
            list.push(access.address());
        }
    }

    pub fn clear(&mut self) {
        self.read.clear();
        self.written.clear();
    }
}
