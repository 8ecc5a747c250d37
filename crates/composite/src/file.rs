//! Layers and shadow buffers as OpenEXR. `docs/splitting.md` lists the channels and attributes.

use std::collections::HashMap;
use std::io::{BufReader, Read, Seek, Write};

use exr::meta::MetaData;
use exr::prelude::{
    AnyChannel, AnyChannels, AttributeValue, Encoding, FlatSamples, ImageAttributes, IntegerBounds,
    LayerAttributes, ReadChannels, ReadLayers, Text, Vec2, WritableImage,
};

use crate::error::{CompositeError, Result, require};
use crate::samples::Samples;
use crate::{Label, Layer, ShadowBuffer, ShadowBuffers, memory};

/// A file gets the earliest version that can hold it.
const FIRST_VERSION: i32 = 1;
const VERSION_WITH_SAMPLES: i32 = 2;
/// The cd/m² of a pixel whose R, G and B are 1.
const WHITE_LUMINANCE: f32 = 1.0;
const COLOR: [&str; 4] = ["R", "G", "B", "A"];
const UNLIT: [&str; 3] = ["unlit.R", "unlit.G", "unlit.B"];
const PASSED: [&str; 3] = ["passed.R", "passed.G", "passed.B"];
/// OpenEXR has no empty image, so this channel of one pixel stands for one.
const NOTHING: &str = "nothing";

type Part = exr::image::Layer<AnyChannels<FlatSamples>>;
type BorrowedPart<'a> = exr::image::Layer<AnyChannels<Samples<'a>>>;
type Attributes = HashMap<Text, AttributeValue>;

fn broken(error: impl ToString) -> CompositeError {
    CompositeError::File(error.to_string())
}

fn write_failure(error: std::io::Error) -> CompositeError {
    CompositeError::Write { kind: error.kind(), message: error.to_string() }
}

fn unwritable(error: exr::error::Error) -> CompositeError {
    match error {
        exr::error::Error::Io(error) => write_failure(error),
        other => write_failure(std::io::Error::other(other)),
    }
}

fn text(text: &str) -> Result<Text> {
    Text::new_or_none(text)
        .filter(|_| text.is_ascii())
        .ok_or(CompositeError::Invalid("names and jobs must be ASCII"))
}

fn channel<'a>(name: &str, sample_data: Samples<'a>) -> Result<AnyChannel<Samples<'a>>> {
    Ok(AnyChannel::new(text(name)?, sample_data))
}

fn part(window: [u32; 4], mut channels: Vec<AnyChannel<Samples<'_>>>) -> Result<BorrowedPart<'_>> {
    let [x, y, width, height] = if channels.is_empty() { [0, 0, 1, 1] } else { window };
    if channels.is_empty() {
        channels.push(channel(NOTHING, Samples::Words(&[0]))?);
    }
    let attributes = LayerAttributes::default().with_position(Vec2(x as i32, y as i32));
    Ok(BorrowedPart::new(
        (width as usize, height as usize),
        attributes,
        Encoding::SMALL_LOSSLESS,
        AnyChannels::sort(channels.into()),
    ))
}

fn write(
    size: [u32; 2],
    label: Option<&Label>,
    mut parts: Vec<BorrowedPart>,
    mut file: impl Write + Seek,
) -> Result<()> {
    let first = &mut parts[0].attributes.other;
    let version =
        if attribute(first, "lampgridSamples").is_some() { VERSION_WITH_SAMPLES } else { FIRST_VERSION };
    first.insert(text("lampgridVersion")?, AttributeValue::I32(version));
    if let Some(Label { job, index, count }) = label {
        first.insert(text("lampgridJob")?, AttributeValue::Text(text(job)?));
        first.insert(text("lampgridPart")?, AttributeValue::IntVec2(Vec2(*index as i32, *count as i32)));
    }
    let whole = ImageAttributes::new(IntegerBounds::from_dimensions((size[0] as usize, size[1] as usize)));
    exr::image::Image::from_layers(whole, parts).write().to_buffered(&mut file).map_err(unwritable)?;
    file.flush().map_err(write_failure)
}

fn attribute<'a>(attributes: &'a Attributes, name: &str) -> Option<&'a AttributeValue> {
    attributes.get(name.as_bytes())
}

/// The parts, their label, and the display window.
fn read(file: impl Read + Seek) -> Result<(Vec<Part>, Option<Label>, IntegerBounds)> {
    let mut file = BufReader::new(file);
    let headers = MetaData::read_from_buffered(&mut file, false).map_err(broken)?.headers;
    let first = &headers.first().ok_or_else(|| broken("it has no image"))?.own_attributes.other;
    if let Some(&AttributeValue::I32(version)) = attribute(first, "lampgridVersion")
        && !(FIRST_VERSION..=VERSION_WITH_SAMPLES).contains(&version)
    {
        return Err(CompositeError::Version(version));
    }
    let label = match (attribute(first, "lampgridJob"), attribute(first, "lampgridPart")) {
        (Some(AttributeValue::Text(job)), Some(&AttributeValue::IntVec2(Vec2(index, count)))) => {
            Some(Label::new(job.to_string(), index as u32, count as u32))
        }
        _ => None,
    };
    let samples =
        headers.iter().map(|it| it.layer_size.area() as u128 * it.channels.list.len() as u128).sum::<u128>();
    // Deflate, the best that a flat image gets, shrinks nothing by more than this.
    let length = u128::from(file.seek(std::io::SeekFrom::End(0)).map_err(broken)?);
    require(samples <= 16 * u128::from(Layer::MAX_PIXELS), "it has too many pixels")?;
    if samples > (1 << 24) + 4096 * length {
        return Err(broken("it is far too short for its pixels"));
    }
    // The reader's channels, and then the layer's own lists.
    memory::available::<[f32; 2]>(usize::try_from(samples).unwrap_or(usize::MAX))?;
    file.rewind().map_err(broken)?;
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels().all_layers();
    let image = reader.all_attributes().from_buffered(file).map_err(broken)?;
    Ok((image.layer_data.into_vec(), label, image.attributes.display_window))
}

fn floats<'a>(part: &'a Part, name: &str) -> Option<impl Iterator<Item = f32> + use<'a>> {
    part.channel_data
        .list
        .iter()
        .find(|channel| channel.name == *name)
        .map(|it| it.sample_data.values_as_f32())
}

/// Interleaves the channels that have these names; none if the first is absent.
fn colors(part: &Part, names: &[&str], absent: [f32; 4]) -> Result<Vec<[f32; 4]>> {
    let mut colors = Vec::new();
    memory::grow(&mut colors, floats(part, names[0]).map_or(0, |_| part.size.area()), absent)?;
    for (component, name) in names.iter().enumerate() {
        colors
            .iter_mut()
            .zip(floats(part, name).into_iter().flatten())
            .for_each(|(color, value)| color[component] = value);
    }
    Ok(colors)
}

impl Layer {
    /// Writes it losslessly, with its window as the data window.
    pub fn write(&self, file: impl Write + Seek) -> Result<()> {
        self.validate()?;
        let mut channels = Vec::new();
        for (names, colors) in
            [(&COLOR[..], &self.color), (&UNLIT[..], &self.unlit), (&PASSED[..], &self.passed)]
        {
            for (component, name) in names.iter().enumerate() {
                channels.push(channel(name, Samples::Component(colors, component))?);
            }
        }
        channels.push(channel("Z", Samples::Floats(&self.depth))?);
        for (name, words) in &self.words {
            channels.push(channel(name, Samples::Words(words))?);
        }
        channels.retain(|channel| !channel.sample_data.is_empty());
        let mut part = part(self.window, channels)?;
        part.attributes.white_luminance = (!self.color.is_empty()).then_some(WHITE_LUMINANCE);
        if self.samples > 1 {
            part.attributes.other.insert(text("lampgridSamples")?, AttributeValue::I32(self.samples as i32));
        }
        if let Some(ev) = self.exposure_ev {
            part.attributes.other.insert(text("lampgridExposure")?, AttributeValue::F32(ev));
        }
        write(self.size, self.label.as_ref(), vec![part], file)
    }

    /// Reads a layer, or the first image of another program's file.
    pub fn read(file: impl Read + Seek) -> Result<Self> {
        let (parts, label, display) = read(file)?;
        let part = &parts[0];
        let mut layer = Self { label, ..Self::empty([display.size.0 as u32, display.size.1 as u32]) };
        if let Some(&AttributeValue::F32(ev)) = attribute(&part.attributes.other, "lampgridExposure") {
            layer.exposure_ev = Some(ev);
        }
        if let Some(&AttributeValue::I32(samples)) = attribute(&part.attributes.other, "lampgridSamples") {
            layer.samples = samples as u32;
        }
        if floats(part, NOTHING).is_none() {
            let corner = part.attributes.layer_position;
            let [x, y] =
                [corner.0.wrapping_sub(display.position.0), corner.1.wrapping_sub(display.position.1)];
            layer.window = [x as u32, y as u32, part.size.0 as u32, part.size.1 as u32];
            layer.color = colors(part, &COLOR, [0.0, 0.0, 0.0, 1.0])?;
            layer.unlit = colors(part, &UNLIT, [0.0; 4])?;
            layer.passed = colors(part, &PASSED, [0.0; 4])?;
            layer.depth = floats(part, "Z").into_iter().flatten().map(|depth| depth.min(Self::FAR)).collect();
            let words = part.channel_data.list.iter().filter_map(|channel| match &channel.sample_data {
                FlatSamples::U32(words) => Some((channel.name.to_string(), words.clone())),
                _ => None,
            });
            layer.words = words.collect();
            let has_any = layer.color.len() + layer.depth.len() + layer.words.len() > 0;
            require(has_any, "it has no channels called R, G, B or Z")?;
        }
        layer.validate().map(|()| layer)
    }
}

impl ShadowBuffers {
    /// Writes one image for each light, named by its number.
    pub fn write(&self, file: impl Write + Seek) -> Result<()> {
        let mut parts = vec![part([0; 4], Vec::new())?];
        parts[0].attributes.layer_name = Some(text(NOTHING)?);
        for (light, ShadowBuffer { size, range, depths }) in &self.lights {
            let channels =
                vec![channel("A", Samples::Covered(depths))?, channel("Z", Samples::Clamped(depths))?];
            let mut part = part([0, 0, size[0], size[1]], channels)?;
            part.attributes.layer_name = Some(text(&light.to_string())?);
            part.attributes
                .other
                .insert(text("lampgridRange")?, AttributeValue::FloatVec2(Vec2(range[0], range[1])));
            parts.push(part);
        }
        write([1, 1], self.label.as_ref(), parts, file)
    }

    /// Reads the buffers of the lights that are `wanted`.
    pub fn read(file: impl Read + Seek, wanted: impl Fn(u32) -> bool) -> Result<Self> {
        let (parts, label, _) = read(file)?;
        let mut buffers = Self { label, ..Self::default() };
        require(floats(&parts[0], NOTHING).is_some(), "it holds no shadow buffers")?;
        for part in parts.into_iter().skip(1) {
            let light = part.attributes.layer_name.as_ref().and_then(|name| name.to_string().parse().ok());
            let (Some(light), Some(&AttributeValue::FloatVec2(Vec2(near, far))), Some(covered), Some(depths)) = (
                light,
                attribute(&part.attributes.other, "lampgridRange"),
                floats(&part, "A"),
                floats(&part, "Z"),
            ) else {
                return Err(CompositeError::Invalid("one of its images is not a shadow buffer"));
            };
            if wanted(light) {
                let depths = covered
                    .zip(depths)
                    .map(|(covered, depth)| if covered > 0.0 { depth } else { f32::INFINITY });
                let size = [part.size.0 as u32, part.size.1 as u32];
                buffers
                    .lights
                    .insert(light, ShadowBuffer { size, range: [near, far], depths: depths.collect() });
            }
        }
        Ok(buffers)
    }
}
