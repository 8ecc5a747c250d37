//! Which features a scene's materials use, kept up edit by edit.

use lampgrid_scene::{AlphaMode, Material, Revision, Table};

/// The features of one material, or of any among several.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Features<T = bool> {
    pub textured: T,
    /// It has a clear coat, a sheen, or a texture of its finish.
    pub finished: T,
    /// Some part of it may be a mirror.
    pub smooth: T,
    /// It is that, and not translucent.
    pub smooth_solid: T,
    pub masked: T,
    pub blended: T,
    pub unlit: T,
    pub shadowless: T,
    /// It is translucent, and casts a shadow.
    pub filters: T,
    /// It may filter some colours more than others.
    pub tints: T,
}

impl Features {
    fn of(material: &Material) -> Self {
        let filters = material.is_translucent() && material.casts_shadow;
        let smooth = material.clearcoat > 0.0
            || material.roughness < crate::Settings::MIRROR_ROUGHNESS[1]
            || material.metallic_roughness_texture.is_some();
        Self {
            textured: material.used_textures().next().is_some(),
            finished: material.clearcoat > 0.0
                || material.sheen_color.max_element() > 0.0
                || material.finish_textures().iter().any(Option::is_some),
            smooth,
            smooth_solid: smooth && !material.is_translucent(),
            masked: matches!(material.alpha_mode, AlphaMode::Mask { .. }),
            blended: material.is_translucent(),
            unlit: material.unlit,
            shadowless: !material.casts_shadow,
            filters,
            tints: filters && material.transmission > 0.0,
        }
    }

    /// Whether an edit that leads from these features to `new` may change what blocks light.
    fn may_change_occluders(self, new: Self) -> bool {
        self.masked || new.masked || self.blended != new.blended || self.shadowless != new.shadowless
    }
}

impl Features<u32> {
    fn count(&mut self, features: Features, step: i32) {
        let add =
            |count: &mut u32, applies: bool| *count = count.wrapping_add_signed(step * i32::from(applies));
        add(&mut self.textured, features.textured);
        add(&mut self.finished, features.finished);
        add(&mut self.smooth, features.smooth);
        add(&mut self.smooth_solid, features.smooth_solid);
        add(&mut self.masked, features.masked);
        add(&mut self.blended, features.blended);
        add(&mut self.unlit, features.unlit);
        add(&mut self.shadowless, features.shadowless);
        add(&mut self.filters, features.filters);
        add(&mut self.tints, features.tints);
    }
}

/// What edits to the materials have done to the surfaces that block light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occluders {
    Unchanged,
    MayHaveChanged,
}

#[derive(Debug, Default)]
pub(crate) struct MaterialStatistics {
    /// By material index.
    features: Vec<Features>,
    /// How many materials have each feature.
    pub counts: Features<u32>,
    seen: Revision,
}

impl MaterialStatistics {
    pub fn sync(&mut self, materials: &Table<Material>) -> Occluders {
        let edited = materials.edited_since(self.seen).map(<[u32]>::to_vec).unwrap_or_else(|| {
            *self = Self::default();
            (0..materials.index_end()).collect()
        });
        self.features.resize(materials.index_end() as usize, Features::default());
        let mut occluders = Occluders::Unchanged;
        for index in edited {
            let new = materials.at(index).map(Features::of).unwrap_or_default();
            let old = std::mem::replace(&mut self.features[index as usize], new);
            self.counts.count(old, -1);
            self.counts.count(new, 1);
            if old.may_change_occluders(new) {
                occluders = Occluders::MayHaveChanged;
            }
        }
        self.seen = materials.revision();
        occluders
    }
}
