//! The compiled shaders, and the check that Rust lays out their structs as they do.

use crate::gpu::Shader;

macro_rules! shader {
    ($constant:ident, $name:literal, [$($kind:ident $binding:literal),*] $(, $widths:expr)?) => {
        pub(crate) static $constant: Shader = Shader {
            name: $name,
            spirv: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/compiled/", $name, ".spv")),
            bindings: &[$((ash::vk::DescriptorType::$kind, $binding)),*],
            texels: shader!(@texels $name $(, $widths)?),
        };
    };
    (@texels $name:literal) => { None };
    (@texels $name:literal, $widths:expr) => {
        Some(crate::gpu::Texels {
            spirv: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/compiled/", $name, ".texels.spv")),
            widths: &$widths,
        })
    };
}

include!("../compiled/shaders.rs");

/// The bits of specialisation constant 0, as `shaders/lib/frame.wgsl` names them.
pub(crate) mod feature {
    pub const ALPHA: u32 = 1;
    pub const TEXTURES: u32 = 2;
    pub const UNLIT: u32 = 4;
    pub const SOFT: u32 = 8;
    pub const REST: u32 = 16;
    pub const BOUNCE: u32 = 32;
    pub const IRRADIANCE: u32 = 64;
    pub const SHADOWS: u32 = 128;
    pub const FRUSTUM: u32 = 256;
    pub const HYBRID: u32 = 512;
    pub const SOFTWARE: u32 = 1024;
}

/// Fails unless the compiled struct `name` has these fields at these offsets, and ends in `size` bytes.
#[cfg(test)]
pub(crate) fn assert_layout(name: &str, size: usize, fields: &[(&str, usize)]) {
    let fields = fields.iter().filter(|(field, _)| !field.starts_with('_'));
    let fields: String = fields.map(|(field, offset)| format!(" {field}@{offset}")).collect();
    let compiled =
        include_str!("../compiled/layouts.txt").lines().find(|line| line.split(' ').next() == Some(name));
    assert_eq!(compiled, Some(&*format!("{name} {size}{fields}")));
}

/// Declares structs that shaders share, and a test that the compiled shaders lay them out alike.
/// Fields that start with an underscore are padding.
macro_rules! shared {
    ($($(#[$meta:meta])* $visibility:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* })*) => {
        $(
            $(#[$meta])*
            #[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
            #[repr(C)]
            $visibility struct $name { $($(#[$doc])* pub $field: $type,)* }
        )*

        #[test]
        fn structs_are_laid_out_as_in_the_shaders() {
            $($crate::shaders::assert_layout(
                stringify!($name),
                size_of::<$name>(),
                &[$((stringify!($field), std::mem::offset_of!($name, $field))),*],
            );)*
        }
    };
}
pub(crate) use shared;

#[test]
fn the_structs_of_other_crates_are_laid_out_as_in_the_shaders() {
    macro_rules! check {
        ($name:literal, $type:ty, $($field:ident)*) => {
            assert_layout($name, size_of::<$type>(), &[$((stringify!($field), std::mem::offset_of!($type, $field))),*])
        };
    }
    check!("Triangle", lampgrid_trace::Triangle, a material b source c mesh);
    check!("Placement", lampgrid_trace::Placement, object_from_world root flags mesh stretch world_from_object);
    check!("Light", lampgrid_frame::PackedLight,
        position reach emitted inverse_range direction flags cone_scale cone_offset cone_cosine radius);
}
