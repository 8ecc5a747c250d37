//! Reads and writes SPIR-V, and makes two changes to it that `naga` cannot be asked for.

pub const HEADER_WORDS: usize = 5;

pub mod op {
    pub const CAPABILITY: u32 = 17;
    pub const TYPE_INT: u32 = 21;
    pub const TYPE_VECTOR: u32 = 23;
    pub const TYPE_IMAGE: u32 = 25;
    pub const TYPE_ARRAY: u32 = 28;
    pub const TYPE_RUNTIME_ARRAY: u32 = 29;
    pub const TYPE_STRUCT: u32 = 30;
    pub const TYPE_POINTER: u32 = 32;
    pub const CONSTANT: u32 = 43;
    pub const SPEC_CONSTANT: u32 = 50;
    pub const FUNCTION: u32 = 54;
    pub const VARIABLE: u32 = 59;
    pub const LOAD: u32 = 61;
    pub const ACCESS_CHAIN: u32 = 65;
    pub const ARRAY_LENGTH: u32 = 68;
    pub const DECORATE: u32 = 71;
    pub const MEMBER_DECORATE: u32 = 72;
    pub const COMPOSITE_CONSTRUCT: u32 = 80;
    pub const COMPOSITE_EXTRACT: u32 = 81;
    pub const COPY_OBJECT: u32 = 83;
    pub const IMAGE_FETCH: u32 = 95;
    pub const IMAGE_QUERY_SIZE: u32 = 104;
    pub const BITCAST: u32 = 124;
    pub const I_ADD: u32 = 128;
    pub const I_MUL: u32 = 132;
    pub const U_DIV: u32 = 134;
}

/// Each instruction's opcode and operands.
pub fn instructions(words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = &words[HEADER_WORDS..];
    std::iter::from_fn(move || {
        let instruction = rest.split_off(..(rest.first()? >> 16) as usize)?;
        Some((instruction[0] & 0xffff, &instruction[1..]))
    })
}

pub fn push(words: &mut Vec<u32>, code: u32, operands: &[u32]) {
    words.push((operands.len() as u32 + 1) << 16 | code);
    words.extend(operands);
}

const SPEC_ID: u32 = 1;
const PRIVATE: u32 = 6;

/// What `features()` returns in `shaders/lib/frame.wgsl`.
const FEATURES: u32 = 0x5bec_0000;

/// Makes [`FEATURES`] specialisation constant 0, and leaves private arrays uninitialised: they are
/// traversal stacks, and zeroing one costs more than the ray that uses it.
pub fn patch(words: &[u32]) -> Vec<u32> {
    let mut patched = words[..HEADER_WORDS].to_vec();
    let (mut arrays, mut pointers_to_arrays) = (Vec::new(), Vec::new());
    let (mut first_decoration, mut features) = (None, None);
    for (code, operands) in instructions(words) {
        let start = patched.len();
        push(&mut patched, code, operands);
        match (code, operands) {
            (op::DECORATE, _) => _ = first_decoration.get_or_insert(start),
            (op::TYPE_ARRAY, &[id, ..]) => arrays.push(id),
            (op::TYPE_POINTER, &[id, PRIVATE, to]) if arrays.contains(&to) => pointers_to_arrays.push(id),
            (op::VARIABLE, &[pointer, _, PRIVATE, _]) if pointers_to_arrays.contains(&pointer) => {
                patched[start] = 4 << 16 | op::VARIABLE;
                patched.pop();
            }
            (op::CONSTANT, &[_, id, FEATURES]) => {
                patched[start] = 4 << 16 | op::SPEC_CONSTANT;
                features = Some(id);
            }
            _ => {}
        }
    }
    if let Some((at, id)) = first_decoration.zip(features) {
        patched.splice(at..at, [4 << 16 | op::DECORATE, id, SPEC_ID, 0]);
    }
    patched
}
