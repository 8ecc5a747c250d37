use glam::Vec3;

use crate::RenderError;
use crate::error::require;

const NONE: u32 = u32::MAX;
/// In a link, in place of an edge.
const LEAF: u32 = 3;

/// One triangle in a tree of halved triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BounceNode {
    /// Cut at the middle of the edge from corner `edge` to the next. The first half has that
    /// middle in place of the next corner, and the second has it in place of corner `edge`.
    Split {
        /// 0, 1 or 2.
        edge: u8,
        /// The indices of two nodes that come before this one.
        halves: [u32; 2],
    },
    /// The irradiance at the three corners, in lux.
    Leaf([Vec3; 3]),
}

/// Irradiance, over a scene's triangles, that is added to the direct light.
///
/// It is one array of words, which shaders read as it is (`shaders/lib/bounce.wgsl`).
//
//     | instances | for each: its first root, its triangles | two links a triangle | nodes |
//
// A link is `address << 2 | edge`. A split is the links of its halves, and a leaf three RGBs.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounce {
    words: Vec<u32>,
    has_emission: bool,
}

impl Bounce {
    /// For each instance index, `instances` has the roots of its mesh's triangles, in their order.
    /// A root names the nodes of a triangle's front and back; `None` is dark.
    pub fn new(
        instances: &[&[[Option<u32>; 2]]],
        nodes: impl IntoIterator<Item = BounceNode>,
    ) -> Result<Self, RenderError> {
        let first_root = 1 + 2 * instances.len();
        let nodes = nodes.into_iter();
        let first_node = first_root + instances.iter().map(|roots| 2 * roots.len()).sum::<usize>();
        // About half of the nodes are leaves.
        let mut words = Vec::with_capacity(first_node + 6 * nodes.size_hint().0);
        words.resize(first_node, NONE);
        let mut links: Vec<u32> = Vec::with_capacity(nodes.size_hint().0);
        for node in nodes {
            let address = (words.len() as u32) << 2;
            match node {
                BounceNode::Leaf(corners) => {
                    let finite = |lux: f32| if lux.is_finite() { lux.max(0.0) } else { 0.0 };
                    for corner in corners {
                        words.extend(corner.to_array().map(|lux| finite(lux).to_bits()));
                    }
                    links.push(address | LEAF);
                }
                BounceNode::Split { edge, halves } => {
                    let known = halves.iter().all(|&half| (half as usize) < links.len());
                    require(edge < 3 && known, "a split needs an edge, and two halves before it")?;
                    words.extend(halves.map(|half| links[half as usize]));
                    links.push(address | u32::from(edge));
                }
            }
        }
        require(words.len() < 1 << 30, "the bounce light has too many elements")?;

        words[0] = instances.len() as u32;
        let mut at = first_root;
        for (index, roots) in instances.iter().enumerate() {
            words[1 + 2 * index] = at as u32;
            words[2 + 2 * index] = roots.len() as u32;
            for root in roots.as_flattened() {
                require(root.is_none_or(|node| (node as usize) < links.len()), "a root's node is missing")?;
                words[at] = root.map_or(NONE, |node| links[node as usize]);
                at += 1;
            }
        }
        Ok(Self { words, has_emission: true })
    }

    /// This light, if it leaves out what comes straight from emissive surfaces.
    #[must_use]
    pub fn without_emission(self) -> Self {
        Self { has_emission: false, ..self }
    }

    /// Whether it holds what comes straight from emissive surfaces, which a frame then does not light with again.
    pub fn has_emission(&self) -> bool {
        self.has_emission
    }

    /// The irradiance on one side of a triangle, where its corners have these weights.
    pub fn lux(&self, instance: u32, triangle: u32, front: bool, mut weights: Vec3) -> Vec3 {
        let word = |at: u32| self.words[at as usize];
        if instance >= word(0) || triangle >= word(2 + 2 * instance) {
            return Vec3::ZERO;
        }
        let mut link = word(word(1 + 2 * instance) + 2 * triangle + u32::from(!front));
        if link == NONE {
            return Vec3::ZERO;
        }
        while link & 3 != LEAF {
            let start = link as usize & 3;
            let end = (start + 1) % 3;
            let second = weights[end] > weights[start];
            let (kept, replaced) = if second { (end, start) } else { (start, end) };
            weights[kept] -= weights[replaced];
            weights[replaced] *= 2.0;
            link = word((link >> 2) + u32::from(second));
        }
        let color = |at: u32| Vec3::from_array([0, 1, 2].map(|channel| f32::from_bits(word(at + channel))));
        let leaf = link >> 2;
        color(leaf) * weights.x + color(leaf + 3) * weights.y + color(leaf + 6) * weights.z
    }

    /// The array that shaders read.
    pub fn words(&self) -> &[u32] {
        &self.words
    }
}
