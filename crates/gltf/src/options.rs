/// What to load, and what a file may ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The index of the scene. By default it is the one that the file names, or else the first.
    pub scene: Option<usize>,
    /// Lets URIs and symbolic links lead out of the file's folder. They never reach the network.
    pub allow_outside_files: bool,
    /// `(i, n)` loads part `i` of `n`, counted from 0. The parts are compact in space, hold about as
    /// many triangles each, and share no instance. Each has every light and camera.
    pub subscene: Option<(u32, u32)>,
    /// Lends a [part](Self::subscene) what it needs in order to judge lamps as the whole does: the other parts'
    /// instances that glow or are unlit, and one on each layer. They are listed as [`lent`](crate::Loaded::lent).
    pub lend_lamps: bool,
    /// The most bytes of vertices, texels, instances and keys that the file may decode to. It is
    /// 16 GiB by default; lower it for files from strangers.
    pub memory_limit: u64,
    /// Makes an error of whatever would be one of the [warnings](crate::Loaded::warnings).
    pub strict: bool,
    /// The name of one of the file's [material variants](crate::Loaded::variants), to load it with.
    pub variant: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            scene: None,
            allow_outside_files: false,
            subscene: None,
            lend_lamps: false,
            memory_limit: 16 << 30,
            strict: false,
            variant: None,
        }
    }
}
