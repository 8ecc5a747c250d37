use crate::{Handle, Layers, Mesh, Transform};

/// One placed copy of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// What is drawn.
    pub mesh: Handle<Mesh>,
    /// Where. A mirroring transform keeps the front of each triangle its front.
    pub transform: Transform,
    /// A hidden instance is neither drawn nor casts a shadow.
    pub visible: bool,
    /// Lights choose by these whom they light, and who blocks them.
    pub layers: Layers,
}

impl Instance {
    /// A visible instance on the first layer.
    pub fn new(mesh: Handle<Mesh>, transform: Transform) -> Self {
        Self { mesh, transform, visible: true, layers: Layers::FIRST }
    }
}
