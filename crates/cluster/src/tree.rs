use lampgrid_grid::{Cell, CellBox};

const LEAF: usize = 8;

/// Finds which of many boxes meet a given one. Node `n` has the children `2n + 1` and `2n + 2`, which
/// hold the lower and the upper half of its items.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    items: Vec<(CellBox, u32)>,
    nodes: Vec<CellBox>,
}

impl BoxTree {
    /// Holds these boxes in place of those before. They are numbered from 0.
    pub fn rebuild(&mut self, boxes: impl Iterator<Item = CellBox>) {
        self.items.clear();
        self.items.extend(boxes.zip(0..));
        self.nodes.clear();
        self.nodes.resize(2 * self.items.len().div_ceil(LEAF).next_power_of_two(), CellBox::EMPTY);
        split(&mut self.nodes, 0, &mut self.items);
    }

    /// Calls `visit` with the number of each box that meets `wanted`, in no set order.
    pub fn search(&self, wanted: CellBox, mut visit: impl FnMut(u32)) {
        self.descend(0, &self.items, wanted, &mut visit);
    }

    fn descend(&self, node: usize, items: &[(CellBox, u32)], wanted: CellBox, visit: &mut impl FnMut(u32)) {
        let meets = |bounds: CellBox| !bounds.intersection(wanted).is_empty();
        if !meets(self.nodes[node]) {
            return;
        }
        if items.len() <= LEAF {
            items.iter().filter(|item| meets(item.0)).for_each(|item| visit(item.1));
        } else {
            let (lower, upper) = items.split_at(items.len() / 2);
            self.descend(2 * node + 1, lower, wanted, visit);
            self.descend(2 * node + 2, upper, wanted, visit);
        }
    }
}

fn split(nodes: &mut [CellBox], node: usize, items: &mut [(CellBox, u32)]) {
    if items.len() <= LEAF {
        nodes[node] = items.iter().fold(CellBox::EMPTY, |all, item| all.union(item.0));
        return;
    }
    // The spread of the middles picks the axis, since one huge box would fix that of the bounds.
    let middle = |&(CellBox { min, max }, _): &(CellBox, u32)| {
        Cell::new(min.i.midpoint(max.i), min.j.midpoint(max.j), min.layer.midpoint(max.layer))
    };
    let spread =
        items.iter().map(middle).fold(CellBox::EMPTY, |all, at| all.union(CellBox { min: at, max: at }));
    let [along_i, along_j, layers] = spread.size();
    let half = items.len() / 2;
    if layers > along_i.max(along_j) {
        items.select_nth_unstable_by_key(half, |item| middle(item).layer);
    } else if along_j > along_i {
        items.select_nth_unstable_by_key(half, |item| middle(item).j);
    } else {
        items.select_nth_unstable_by_key(half, |item| middle(item).i);
    }
    let (lower, upper) = items.split_at_mut(half);
    split(nodes, 2 * node + 1, lower);
    split(nodes, 2 * node + 2, upper);
    nodes[node] = nodes[2 * node + 1].union(nodes[2 * node + 2]);
}
