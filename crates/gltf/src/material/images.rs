//! The images that materials use. Every header is checked against the limits before any is decoded.

use std::collections::{BTreeMap, BTreeSet};

use lampgrid_scene::Texture;
use rayon::prelude::*;

use crate::data::{Data, Encoding, ImageHeader};
use crate::error::{Result, Within};
use crate::json::Index;
use crate::limits;

/// An image is decoded once for each encoding in which it is read.
pub type ImageKey = (Index, Encoding);

/// The images whose headers are sound.
pub struct Images(BTreeMap<ImageKey, ImageHeader>);

impl Images {
    /// Sets their memory aside.
    pub fn admit(data: &Data, keys: BTreeSet<ImageKey>) -> Result<Self> {
        let keys = Vec::from_iter(keys);
        let read: Vec<_> = keys.par_iter().map(|&(image, _)| data.image_header(image)).collect();
        let mut headers = BTreeMap::new();
        for (key @ (image, _), header) in keys.into_iter().zip(read) {
            headers.extend(data.warnings.optional("image", image.0, header)?.map(|header| (key, header)));
        }
        let at_most = headers.values().map(ImageHeader::greatest_bytes).sum();
        let at_once = headers.values().map(ImageHeader::loaded_bytes).sum();
        let admitted = data.budget.reserve(at_most).and_then(|()| limits::available(at_once));
        admitted.within("the set of", format_args!("{} images", headers.len()))?;
        Ok(Self(headers))
    }

    pub fn size(&self, key: ImageKey) -> Option<[u32; 2]> {
        self.0.get(&key).map(|header| header.size)
    }

    /// Those that turn out to be broken are left out.
    pub fn decode(self, data: &Data) -> Result<BTreeMap<ImageKey, Texture>> {
        let keys = Vec::from_iter(self.0.into_keys());
        let decoded: Vec<_> =
            keys.par_iter().with_max_len(1).map(|&(image, encoding)| data.texture(image, encoding)).collect();
        let mut textures = BTreeMap::new();
        for (key @ (image, _), texture) in keys.into_iter().zip(decoded) {
            textures.extend(data.warnings.optional("image", image.0, texture)?.map(|texture| (key, texture)));
        }
        Ok(textures)
    }
}
