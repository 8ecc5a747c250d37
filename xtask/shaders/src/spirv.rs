//! Two changes to SPIR-V that `naga` cannot be asked for.

const HEADER_WORDS: usize = 5;
const OP_CONSTANT: u32 = 43;
const OP_SPEC_CONSTANT: u32 = 50;
const OP_TYPE_ARRAY: u32 = 28;
const OP_TYPE_POINTER: u32 = 32;
const OP_VARIABLE: u32 = 59;
const OP_DECORATE: u32 = 71;
const SPEC_ID: u32 = 1;
const PRIVATE: u32 = 6;

/// What `features()` returns in `shaders/lib/frame.wgsl`.
const FEATURES: u32 = 0x5bec_0000;

/// Makes [`FEATURES`] specialisation constant 0, and leaves private arrays uninitialised: they are
/// traversal stacks, and zeroing one costs more than the ray that uses it.
pub fn patch(words: &[u32]) -> Vec<u32> {
    let (header, mut rest) = words.split_at(HEADER_WORDS);
    let mut patched = header.to_vec();
    let (mut arrays, mut pointers_to_arrays) = (Vec::new(), Vec::new());
    let (mut first_decoration, mut features) = (None, None);
    while let Some(first) = rest.first() {
        let (instruction, after) = rest.split_at((first >> 16) as usize);
        let start = patched.len();
        patched.extend(instruction);
        match (first & 0xffff, &instruction[1..]) {
            (OP_DECORATE, _) => _ = first_decoration.get_or_insert(start),
            (OP_TYPE_ARRAY, &[id, ..]) => arrays.push(id),
            (OP_TYPE_POINTER, &[id, PRIVATE, to]) if arrays.contains(&to) => pointers_to_arrays.push(id),
            (OP_VARIABLE, &[pointer, _, PRIVATE, _]) if pointers_to_arrays.contains(&pointer) => {
                patched[start] = 4 << 16 | OP_VARIABLE;
                patched.pop();
            }
            (OP_CONSTANT, &[_, id, FEATURES]) => {
                patched[start] = 4 << 16 | OP_SPEC_CONSTANT;
                features = Some(id);
            }
            _ => {}
        }
        rest = after;
    }
    if let Some((at, id)) = first_decoration.zip(features) {
        patched.splice(at..at, [4 << 16 | OP_DECORATE, id, SPEC_ID, 0]);
    }
    patched
}
