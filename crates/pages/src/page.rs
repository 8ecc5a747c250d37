/// A square of texels in one light's map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Page {
    /// The caller's number for the light.
    pub light: u32,
    /// +x, −x, +y, −y, +z, −z; always 0 for parallel light.
    pub face: u8,
    /// A face is 2^level pages wide.
    pub level: u8,
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Page {
    /// Texels along a side. The outermost lie on the page's edges and are repeated in its neighbours,
    /// so a filter of 2 × 2 never needs a second page, not even across the edge of a cube.
    pub const SIDE: u32 = 32;
    /// The bytes of a page of 32-bit depths.
    pub const BYTES: u32 = 4 * Self::SIDE * Self::SIDE;

    /// The page that holds this one, so many levels up or else at level 0.
    #[must_use]
    pub fn coarser(self, levels: u8) -> Self {
        let levels = levels.min(self.level).min(31);
        Self { level: self.level - levels, x: self.x >> levels, y: self.y >> levels, ..self }
    }
}
