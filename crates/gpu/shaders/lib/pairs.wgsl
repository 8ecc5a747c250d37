// Pairs of cell and light, between the search for them and their place in a list.

import package::lib::cells::cell_list;
import package::lib::counters::counters;

struct Pair {
    light: u32,
    cell: u32,
}

fn cell_count() -> u32 {
    return min(atomicLoad(&counters.cells), arrayLength(&cell_list));
}
