use crate::{Cell, CellBox};

/// Eight by eight cells of one layer, so that any set of them is one `u64`: the cell `x` along `i`
/// and `y` along `j` from the tile's corner is bit `8 * y + x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    pub(crate) corner: Cell,
}

impl Tile {
    /// The tile that holds `cell`, and the cell's bit in it.
    #[inline]
    pub fn of(cell: Cell) -> (Self, u32) {
        let corner = Cell::new(cell.i & !7, cell.j & !7, cell.layer);
        (Self { corner }, (8 * (cell.j & 7) + (cell.i & 7)) as u32)
    }

    /// The cell of a bit, which is taken modulo 64.
    #[inline]
    pub fn cell(self, bit: u32) -> Cell {
        Cell::new(self.corner.i + (bit & 7) as i32, self.corner.j + (bit >> 3 & 7) as i32, self.corner.layer)
    }

    /// All of its cells.
    #[inline]
    pub fn bounds(self) -> CellBox {
        CellBox { min: self.corner, max: self.cell(63) }
    }

    /// The bits that are set in `mask`, from the lowest.
    #[inline]
    pub fn bits(mut mask: u64) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let bit = std::num::NonZeroU64::new(mask)?.trailing_zeros();
            mask &= mask - 1;
            Some(bit)
        })
    }

    /// The tiles that hold any of `cells`.
    pub fn over(cells: CellBox) -> impl Iterator<Item = Self> {
        let shrink = |cell: Cell| Cell::new(cell.i >> 3, cell.j >> 3, cell.layer);
        let CellBox { min, max } = if cells.is_empty() { CellBox::EMPTY } else { cells };
        let tiles = CellBox { min: shrink(min), max: shrink(max) };
        tiles.cells().map(|tile| Self { corner: Cell::new(tile.i << 3, tile.j << 3, tile.layer) })
    }
}
