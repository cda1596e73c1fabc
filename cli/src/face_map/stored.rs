//! A face map as a PNG holds it, with the labels that say how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use inkhull::face_map::{Curve, Format, Layout, Map, Placement};
use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Filter, Transformations};

use super::files;

/// The keywords of the text chunks. The first holds the format's version, the curve and the layout.
const FORMAT: &str = "Inkhull face map";
const CENTER: &str = "Inkhull mirror center";
const REPEATS: &str = "Inkhull repeats";
const FACE_MASK: &str = "Inkhull face mask";
const CHECKSUM: &str = "Inkhull checksum";

const FORMATS: [(&str, Curve, Layout); 5] = [
    ("1 cosine", Curve::Cosine, Layout::Mirrored),
    ("1 angle", Curve::Angle, Layout::Mirrored),
    ("1 cosine two-sided", Curve::Cosine, Layout::TwoSided),
    ("1 angle two-sided", Curve::Angle, Layout::TwoSided),
    ("1 liltoon", Curve::Cosine, Layout::LilToon),
];

pub struct Stored {
    /// As the library writes them, the top row first.
    pub texels: Vec<u8>,
    pub size: [usize; 2],
    pub format: Format,
    pub curve: Curve,
    pub placement: Placement,
}

impl Stored {
    pub fn blank(size: [usize; 2], format: Format, curve: Curve) -> Result<Self> {
        Ok(Self {
            texels: files::zeroed(size[0] * size[1] * format.texel_bytes())?,
            size,
            format,
            curve,
            placement: Placement::default(),
        })
    }

    pub fn of(map: &Map, format: Format, curve: Curve) -> Result<Self> {
        let mut stored = Self::blank(map.size(), format, curve)?;
        stored.placement = map.placement();
        map.write(format, curve, &mut stored.texels)?;
        Ok(stored)
    }

    /// Any PNG. A map from another program is taken to follow the cosine, and to be placed as
    /// `unlabelled` says.
    pub fn read(path: &Path, unlabelled: Placement) -> Result<Self> {
        files::with_file(path, |file| {
            let mut decoder = Decoder::new(file);
            decoder.set_transformations(Transformations::EXPAND);
            let (mut reader, size) = files::open(decoder)?;
            let texts = &reader.info().uncompressed_latin1_text;
            let label = |key: &str| texts.iter().find(|it| it.keyword == key).map(|it| &it.text);
            let (mut curve, mut placement) = (Curve::Cosine, unlabelled);
            if let Some(name) = label(FORMAT) {
                let Some(known) = FORMATS.iter().find(|known| known.0 == name) else {
                    bail!("its format is {name:?}, which needs a newer inkhull-cli");
                };
                (curve, placement.layout) = (known.1, known.2);
            }
            if let Some(center) = label(CENTER) {
                placement.mirror_center = center.parse().context("its mirror center is corrupt")?;
            }
            placement.repeats = label(REPEATS).is_some();

            let (color, depth) = reader.output_color_type();
            let is_grey = placement.layout == Layout::Mirrored;
            let format = if is_grey {
                Format::Grey16
            } else {
                Format::Rgba16
            };
            let mut stored = Self {
                placement,
                ..Self::blank(size, format, curve)?
            };
            let (samples, bytes) = (files::samples(&mut reader)?, depth as usize / 8);
            let texels = stored.texels.chunks_exact_mut(format.texel_bytes());
            for (out, texel) in texels.zip(samples.chunks_exact(color.samples() * bytes)) {
                for (channel, out) in out.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                    let at = if color.samples() < 3 {
                        0
                    } else {
                        channel.min(2) * bytes
                    };
                    // A byte is widened by reading it twice.
                    *out = u16::from_be_bytes([texel[at], texel[at + bytes - 1]]).to_ne_bytes();
                }
            }
            Ok(stored)
        })
    }

    /// One channel of one texel, from 0 to 1.
    pub fn sample(&self, texel: usize, channel: usize) -> f32 {
        let at = &self.texels[texel * self.format.texel_bytes()..];
        match self.format {
            Format::Grey8 | Format::Rgba8 => f32::from(at[channel]) / 255.0,
            _ => f32::from(u16::from_ne_bytes([at[2 * channel], at[2 * channel + 1]])) / 65535.0,
        }
    }

    pub fn into_png(mut self) -> Result<Vec<u8>> {
        let Placement {
            layout,
            mirror_center,
            repeats,
            ..
        } = self.placement;
        let known = FORMATS
            .iter()
            .find(|it| (it.1, it.2) == (self.curve, layout));
        let mut labels = vec![(FORMAT, known.context("no such format")?.0.to_owned())];
        if mirror_center != 0.5 {
            labels.push((CENTER, mirror_center.to_string()));
        }
        if repeats {
            labels.push((REPEATS, "1".into()));
        }
        if matches!(self.format, Format::Grey16 | Format::Rgba16) {
            for sample in self.texels.as_chunks_mut::<2>().0 {
                *sample = u16::from_ne_bytes(*sample).to_be_bytes();
            }
        }
        png(&self.texels, self.size, self.format, labels)
    }
}

/// Where the texture that parts face from body is kept: beside its map.
pub fn face_mask_path(map: &Path) -> PathBuf {
    let mut name = map.file_stem().unwrap_or_default().to_owned();
    name.push("-mask.png");
    map.with_file_name(name)
}

pub fn face_mask_png(texels: &[u8], size: [usize; 2]) -> Result<Vec<u8>> {
    let sum = checksum(&png(texels, size, Format::Grey8, Vec::new())?);
    png(
        texels,
        size,
        Format::Grey8,
        vec![(FACE_MASK, "1".into()), (CHECKSUM, sum)],
    )
}

/// Whether a face mask is just as Inkhull wrote it. Some paint programs keep the labels.
pub fn is_unpainted(path: &Path) -> bool {
    let file = std::fs::read(path).unwrap_or_default();
    let sum = checksum(&file);
    Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .is_ok_and(|reader| {
            let mut texts = reader.info().uncompressed_latin1_text.iter();
            texts.any(|it| it.keyword == CHECKSUM && it.text == sum)
        })
}

/// The two sums that end a PNG's picture data, before its closing chunk of 12 bytes.
fn checksum(file: &[u8]) -> String {
    let sums = file.iter().skip(file.len().saturating_sub(20)).take(8);
    sums.map(|byte| format!("{byte:02X}")).collect()
}

/// The face mask that Inkhull wrote beside a map, if there is one.
pub fn read_face_mask(map: &Path) -> Result<Option<Stored>> {
    let path = face_mask_path(map);
    let read = || Stored::read(&path, Placement::default());
    files::is_labelled(&path).then(read).transpose()
}

/// 16-bit samples must be big-endian already.
pub(super) fn png(
    samples: &[u8],
    [width, height]: [usize; 2],
    format: Format,
    labels: Vec<(&str, String)>,
) -> Result<Vec<u8>> {
    let (color, depth) = match format {
        Format::Grey16 => (ColorType::Grayscale, BitDepth::Sixteen),
        Format::Grey8 => (ColorType::Grayscale, BitDepth::Eight),
        Format::Rgba16 => (ColorType::Rgba, BitDepth::Sixteen),
        Format::Rgba8 => (ColorType::Rgba, BitDepth::Eight),
    };
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    for (keyword, text) in labels {
        encoder.add_text_chunk(keyword.into(), text)?;
    }
    // The map is smooth, so the filter does most of the work that a slower search would.
    encoder.set_compression(Compression::Fast);
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(bytes)
}
