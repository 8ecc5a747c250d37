//! Divides instances into parts by recursive bisection, each cut across the longest side.

use glam::DVec3;
use lampgrid_scene::Bounds;

pub struct Piece {
    pub id: u32,
    pub center: DVec3,
    pub triangles: u64,
}

/// The ids in part `part` of `parts`, ascending. Only the halves that hold that part are cut further.
pub fn choose(mut pieces: &mut [Piece], mut part: u32, mut parts: u32) -> Vec<u32> {
    while parts > 1 {
        let axis = Bounds::around(pieces.iter().map(|piece| piece.center)).size().max_position();
        // Ties fall to the next axis, so that a row of a regular grid is cut in one place.
        pieces.sort_unstable_by(|a, b| {
            let along = |turn: usize| a.center[(axis + turn) % 3].total_cmp(&b.center[(axis + turn) % 3]);
            along(0).then_with(|| along(1)).then_with(|| along(2)).then(a.id.cmp(&b.id))
        });
        let low_parts = parts / 2;
        let total: u128 = pieces.iter().map(|piece| u128::from(piece.triangles)).sum();
        let mut before = 0;
        // A piece goes to the side on which its middle triangle falls.
        let low = pieces.iter().take_while(|piece| {
            let twice_middle = 2 * before + u128::from(piece.triangles);
            before += u128::from(piece.triangles);
            twice_middle * u128::from(parts) <= 2 * total * u128::from(low_parts)
        });
        let cut = low.count();
        let (low, high) = pieces.split_at_mut(cut);
        if part < low_parts {
            pieces = low;
            parts = low_parts;
        } else {
            pieces = high;
            part -= low_parts;
            parts -= low_parts;
        }
    }
    let mut ids: Vec<u32> = pieces.iter().map(|piece| piece.id).collect();
    ids.sort_unstable();
    ids
}
