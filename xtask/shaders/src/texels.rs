//! Rewrites a shader to read its read-only storage buffers as texel buffers.
//!
//! Lavapipe loads from a storage buffer in a loop over its lanes, one word at a time, but fetches
//! texels for all lanes at once.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::spirv::{HEADER_WORDS, instructions, op, push};

const NON_WRITABLE: u32 = 24;
const ARRAY_STRIDE: u32 = 6;
const BINDING: u32 = 33;
const OFFSET: u32 = 35;
const UNIFORM_CONSTANT: u32 = 0;
const DIM_BUFFER: u32 = 5;
/// `SampledBuffer` and `ImageQuery`.
const CAPABILITIES: [u32; 2] = [46, 50];

/// The new shader, and the words in a texel of each binding that has changed: 1 or 4.
pub fn rewrite(words: &[u32]) -> (Vec<u32>, BTreeMap<u32, u32>) {
    let mut module = Module::read(words);
    let mut head = words[..HEADER_WORDS].to_vec();
    CAPABILITIES.iter().for_each(|&capability| push(&mut head, op::CAPABILITY, &[capability]));
    let mut all = instructions(words).peekable();
    while let Some((code, operands)) = all.next_if(|&(code, _)| code != op::FUNCTION) {
        match (code, operands) {
            (op::DECORATE, &[id, NON_WRITABLE]) | (op::VARIABLE, &[_, id, _])
                if module.places.contains_key(&id) => {}
            _ => push(&mut head, code, operands),
        }
    }
    all.for_each(|(code, operands)| module.rewrite(code, operands));
    head[3] = module.next_id;
    ([head, module.declarations, module.body].concat(), module.widths)
}

/// What a pointer into such a buffer points at.
#[derive(Clone, Copy)]
struct Place {
    variable: u32,
    /// Words in a texel, and words in an element of the buffer.
    width: u32,
    stride: u32,
    /// The id of a number of texels, and a number of words beyond that.
    texel: Option<u32>,
    word: u32,
    pointee: u32,
}

#[derive(Default)]
struct Module<'a> {
    /// Types and constants by id: the opcode, and the operands after the id.
    declared: HashMap<u32, (u32, &'a [u32])>,
    /// By id, member and decoration.
    decorations: HashMap<(u32, Option<u32>, u32), u32>,
    places: HashMap<u32, Place>,
    widths: BTreeMap<u32, u32>,
    /// Types and constants by what they are, since no type may be declared twice.
    ids: HashMap<(u32, Vec<u32>), u32>,
    next_id: u32,
    declarations: Vec<u32>,
    body: Vec<u32>,
}

impl<'a> Module<'a> {
    fn read(words: &'a [u32]) -> Self {
        let (mut module, mut read_only) = (Self { next_id: words[3], ..Self::default() }, HashSet::new());
        let mut buffers = Vec::new();
        for (code, operands) in instructions(words) {
            match (code, operands) {
                (op::DECORATE, &[id, NON_WRITABLE]) => _ = read_only.insert(id),
                (op::DECORATE, &[id, kind, value]) => _ = module.decorations.insert((id, None, kind), value),
                (op::MEMBER_DECORATE, &[id, member, kind, value]) => {
                    module.decorations.insert((id, Some(member), kind), value);
                }
                (op::TYPE_INT..=op::TYPE_POINTER, [id, rest @ ..]) | (op::CONSTANT, [_, id, rest @ ..]) => {
                    module.declared.insert(*id, (code, rest));
                    module.ids.extend((code != op::CONSTANT).then(|| ((code, rest.to_vec()), *id)));
                }
                (op::VARIABLE, &[pointer, id, _]) if read_only.contains(&id) => buffers.push((id, pointer)),
                _ => {}
            }
        }
        for (variable, pointer) in buffers {
            // A buffer is a struct around its contents. Only arrays are worth the change.
            let pointee = module.declared[&pointer].1[1];
            let contents = module.declared[&pointee].1[0];
            if module.declared[&contents].0 == op::TYPE_RUNTIME_ARRAY {
                let stride = module.decorations[&(contents, None, ARRAY_STRIDE)] / 4;
                let width = if stride.is_multiple_of(4) { 4 } else { 1 };
                module
                    .places
                    .insert(variable, Place { variable, width, stride, texel: None, word: 0, pointee });
                module.widths.insert(module.decorations[&(variable, None, BINDING)], width);
                let image = module.image_type();
                let pointer = module.declare(op::TYPE_POINTER, &[UNIFORM_CONSTANT, image]);
                push(&mut module.declarations, op::VARIABLE, &[pointer, variable, UNIFORM_CONSTANT]);
            }
        }
        module
    }

    fn rewrite(&mut self, code: u32, operands: &[u32]) {
        let place = operands.get(2).and_then(|pointer| self.places.get(pointer)).copied();
        match (code, operands, place) {
            (op::ACCESS_CHAIN, [_, id, _, indices @ ..], Some(place)) => {
                let inner = indices.iter().fold(place, |place, &index| self.index(place, index));
                self.places.insert(*id, inner);
            }
            (op::LOAD, &[kind, id, ..], Some(place)) => {
                let value = self.load(place, &mut HashMap::new());
                push(&mut self.body, op::COPY_OBJECT, &[kind, id, value]);
            }
            (op::ARRAY_LENGTH, &[kind, id, ..], Some(place)) => {
                let (image, each) = (self.image(place), self.constant(place.stride / place.width));
                let texels = self.emit(op::IMAGE_QUERY_SIZE, kind, &[image]);
                push(&mut self.body, op::U_DIV, &[kind, id, texels, each]);
            }
            _ => push(&mut self.body, code, operands),
        }
    }

    /// The part whose number is the value of the id `index`.
    fn index(&mut self, place: Place, index: u32) -> Place {
        if let Some(&(op::CONSTANT, &[number])) = self.declared.get(&index) {
            return self.part(place, number);
        }
        let second = self.part(place, 1);
        let words = second.word - place.word;
        assert!(words.is_multiple_of(place.width), "a shader picks a word of a texel by a variable");
        let (uint, texels) = (self.uint(), self.constant(words / place.width));
        let step = self.emit(op::I_MUL, uint, &[index, texels]);
        let texel = place.texel.map_or(step, |texel| self.emit(op::I_ADD, uint, &[texel, step]));
        Place { texel: Some(texel), pointee: second.pointee, ..place }
    }

    fn part(&self, place: Place, number: u32) -> Place {
        let (pointee, bytes) = match self.declared[&place.pointee] {
            (op::TYPE_STRUCT, members) => {
                (members[number as usize], self.decorations[&(place.pointee, Some(number), OFFSET)])
            }
            (op::TYPE_VECTOR, operands) => (operands[0], 4 * number),
            (_, operands) => (operands[0], self.decorations[&(place.pointee, None, ARRAY_STRIDE)] * number),
        };
        Place { word: place.word + bytes / 4, pointee, ..place }
    }

    /// `fetched` holds the texels that this load has so far.
    fn load(&mut self, place: Place, fetched: &mut HashMap<u32, u32>) -> u32 {
        let parts = match self.declared[&place.pointee] {
            (op::TYPE_STRUCT, members) => members.len() as u32,
            (op::TYPE_VECTOR, &[_, length]) => length,
            (op::TYPE_ARRAY, &[_, length]) => self.declared[&length].1[0],
            _ => {
                let (uint, beyond) = (self.uint(), place.word / place.width);
                let texel = *fetched.entry(beyond).or_insert_with(|| self.fetch(place, beyond));
                let word = self.emit(op::COMPOSITE_EXTRACT, uint, &[texel, place.word % place.width]);
                return if place.pointee == uint {
                    word
                } else {
                    self.emit(op::BITCAST, place.pointee, &[word])
                };
            }
        };
        let parts: Vec<u32> = (0..parts).map(|number| self.load(self.part(place, number), fetched)).collect();
        self.emit(op::COMPOSITE_CONSTRUCT, place.pointee, &parts)
    }

    fn fetch(&mut self, place: Place, beyond: u32) -> u32 {
        let (uint, beyond, image) = (self.uint(), self.constant(beyond), self.image(place));
        let at = place.texel.map_or(beyond, |texel| self.emit(op::I_ADD, uint, &[texel, beyond]));
        let texel = self.declare(op::TYPE_VECTOR, &[uint, 4]);
        self.emit(op::IMAGE_FETCH, texel, &[image, at])
    }

    fn image(&mut self, place: Place) -> u32 {
        let image = self.image_type();
        self.emit(op::LOAD, image, &[place.variable])
    }

    fn image_type(&mut self) -> u32 {
        let uint = self.uint();
        // No depth, layers or samples; read through a sampled view, of any format.
        self.declare(op::TYPE_IMAGE, &[uint, DIM_BUFFER, 0, 0, 0, 1, 0])
    }

    fn uint(&mut self) -> u32 {
        self.declare(op::TYPE_INT, &[32, 0])
    }

    fn constant(&mut self, value: u32) -> u32 {
        let uint = self.uint();
        self.declare(op::CONSTANT, &[uint, value])
    }

    fn declare(&mut self, code: u32, operands: &[u32]) -> u32 {
        *self.ids.entry((code, operands.to_vec())).or_insert_with(|| {
            let (kind, rest) = operands.split_at(usize::from(code == op::CONSTANT));
            push(&mut self.declarations, code, &[kind, &[self.next_id], rest].concat());
            self.next_id += 1;
            self.next_id - 1
        })
    }

    fn emit(&mut self, code: u32, kind: u32, operands: &[u32]) -> u32 {
        push(&mut self.body, code, &[&[kind, self.next_id], operands].concat());
        self.next_id += 1;
        self.next_id - 1
    }
}
