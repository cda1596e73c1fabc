//! Reading accessors: interleaved, sparse and quantised.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{Document, json};

const BYTE: usize = 5120;
const UNSIGNED_BYTE: usize = 5121;
const SHORT: usize = 5122;
const UNSIGNED_SHORT: usize = 5123;
pub const UNSIGNED_INT: usize = 5125;
pub const FLOAT: usize = 5126;

/// How one element is stored.
#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    /// Such as `VEC3`.
    pub kind: &'static str,
    pub component: usize,
    pub width: usize,
    pub normalized: bool,
    /// Bytes an element, with the padding of small matrix columns.
    pub size: usize,
}

/// Each type's name, rows and columns.
const KINDS: [(&str, usize, usize); 7] = [
    ("SCALAR", 1, 1),
    ("VEC2", 2, 1),
    ("VEC3", 3, 1),
    ("VEC4", 4, 1),
    ("MAT2", 2, 2),
    ("MAT3", 3, 3),
    ("MAT4", 4, 4),
];

impl Format {
    pub fn of(accessor: &Value) -> Result<Self> {
        let component = json::required(accessor, "componentType")?;
        let bytes = component_size(component)?;
        let name = accessor["type"].as_str().unwrap_or_default();
        let (kind, rows, columns) = *KINDS
            .iter()
            .find(|kind| kind.0 == name)
            .with_context(|| format!("its type {name:?} is unknown"))?;
        let column = if columns > 1 {
            (rows * bytes).next_multiple_of(4)
        } else {
            rows * bytes
        };
        let normalized = accessor["normalized"] == true;
        Ok(Self {
            kind,
            component,
            width: rows * columns,
            normalized,
            size: column * columns,
        })
    }
}

fn component_size(component: usize) -> Result<usize> {
    match component {
        BYTE | UNSIGNED_BYTE => Ok(1),
        SHORT | UNSIGNED_SHORT => Ok(2),
        UNSIGNED_INT | FLOAT => Ok(4),
        other => bail!("its component type {other} is unknown"),
    }
}

/// Component `i` of `bytes` as stored. A double holds every glTF component exactly.
fn component_at(component: usize, bytes: &[u8], i: usize) -> f64 {
    match component {
        BYTE => f64::from(bytes[i] as i8),
        UNSIGNED_BYTE => f64::from(bytes[i]),
        SHORT => f64::from(i16::from_le_bytes(bytes.as_chunks().0[i])),
        UNSIGNED_SHORT => f64::from(u16::from_le_bytes(bytes.as_chunks().0[i])),
        UNSIGNED_INT => f64::from(u32::from_le_bytes(bytes.as_chunks().0[i])),
        _ => f64::from(f32::from_le_bytes(bytes.as_chunks().0[i])),
    }
}

/// An accessor's elements, packed, with its sparse values applied.
#[derive(PartialEq)]
pub struct Accessor {
    pub format: Format,
    pub bytes: Vec<u8>,
}

impl Accessor {
    /// Vectors of 2 to 4 floats.
    pub fn of_floats<const N: usize>(values: &[[f32; N]]) -> Self {
        let format = Format {
            kind: KINDS[N - 1].0,
            component: FLOAT,
            width: N,
            normalized: false,
            size: 4 * N,
        };
        Self::of_stored(format, values.as_flattened())
    }

    /// Components as they are to be stored, not normalised.
    pub fn of_stored(format: Format, components: &[f32]) -> Self {
        let size = format.size / format.width;
        let bytes = |value: &f32| match format.component {
            FLOAT => value.to_le_bytes(),
            _ => (value.round() as i64 as u32).to_le_bytes(),
        };
        let bytes = components
            .iter()
            .flat_map(|value| bytes(value).into_iter().take(size));
        Self {
            format,
            bytes: bytes.collect(),
        }
    }

    /// Indices of the type `least` (16 bits if none), or wider if they must be. A type's top value is reserved.
    pub fn of_indices(indices: &[u32], least: Option<usize>) -> Self {
        let (component, size) = match indices.iter().copied().max().unwrap_or(0) {
            ..0xff if least == Some(UNSIGNED_BYTE) => (UNSIGNED_BYTE, 1),
            ..0xffff if least != Some(UNSIGNED_INT) => (UNSIGNED_SHORT, 2),
            _ => (UNSIGNED_INT, 4),
        };
        let bytes = indices
            .iter()
            .flat_map(|index| index.to_le_bytes().into_iter().take(size));
        Self {
            format: Format {
                kind: "SCALAR",
                component,
                width: 1,
                normalized: false,
                size,
            },
            bytes: bytes.collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.elements().len()
    }

    /// The elements `picks`, bit for bit. Every pick must be below the length.
    pub fn picked(&self, picks: &[u32]) -> Self {
        let size = self.format.size;
        let mut bytes = Vec::with_capacity(picks.len() * size);
        for &pick in picks {
            bytes.extend_from_slice(&self.bytes[pick as usize * size..][..size]);
        }
        Self { bytes, ..*self }
    }

    pub fn elements(&self) -> std::slice::ChunksExact<'_, u8> {
        self.bytes.chunks_exact(self.format.size)
    }

    /// Component `i` of one of [`Self::elements`], not normalised.
    pub fn stored(&self, element: &[u8], i: usize) -> f64 {
        component_at(self.format.component, element, i)
    }

    pub fn floats<const N: usize>(&self) -> Result<Vec<[f32; N]>> {
        let width = self.format.width;
        ensure!(width == N, "it has {width} components where {N} are needed");
        let (scale, floor) = match (self.format.normalized, self.format.component) {
            (true, BYTE) => (127.0, -127.0),
            (true, UNSIGNED_BYTE) => (255.0, 0.0),
            (true, SHORT) => (32767.0, -32767.0),
            (true, UNSIGNED_SHORT) => (65535.0, 0.0),
            _ => (1.0, f64::NEG_INFINITY),
        };
        // `clamp` lets NaN through, for the library to count.
        let value =
            |element, i| (self.stored(element, i).clamp(floor, f64::INFINITY) / scale) as f32;
        Ok(self
            .elements()
            .map(|element| std::array::from_fn(|i| value(element, i)))
            .collect())
    }

    pub fn indices(&self) -> Result<Vec<u32>> {
        let unsigned =
            [UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT].contains(&self.format.component);
        ensure!(
            unsigned && self.format.width == 1,
            "indices must be unsigned integer scalars"
        );
        Ok(self
            .elements()
            .map(|element| self.stored(element, 0) as u32)
            .collect())
    }
}

/// Where `count` elements of `size` bytes lie in a view; checked to fit it.
struct Run {
    view: usize,
    offset: usize,
    stride: usize,
    size: usize,
    count: usize,
}

impl Run {
    fn new(document: &Document, owner: &Value, size: usize, count: usize) -> Result<Self> {
        let view = json::required(owner, "bufferView")?;
        let offset = json::index(owner, "byteOffset")?.unwrap_or(0);
        let stride = json::index(document.item("bufferViews", view)?, "byteStride")?;
        // Some exporters write a stride of 0 for packed data.
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
        ensure!(
            stride >= size,
            "buffer view {view} has a stride of {stride} for elements of {size} bytes"
        );
        let needed = count
            .checked_sub(1)
            .map_or(0, |last| offset + last * stride + size);
        let held = document.view_range(view)?.1.len();
        ensure!(
            needed <= held,
            "its {count} elements need {needed} bytes but buffer view {view} has {held}"
        );
        Ok(Self {
            view,
            offset,
            stride,
            size,
            count,
        })
    }

    fn read(&self, document: &Document) -> Result<Vec<u8>> {
        let view = document.view_bytes(self.view)?;
        let mut packed = Vec::with_capacity(self.count * self.size);
        for i in 0..self.count {
            packed.extend_from_slice(&view[self.offset + i * self.stride..][..self.size]);
        }
        Ok(packed)
    }
}

struct Layout {
    format: Format,
    count: usize,
    dense: Option<Run>,
    /// The indices' component type, the indices and the values.
    sparse: Option<(usize, Run, Run)>,
}

impl Layout {
    fn of(document: &Document, accessor: &Value) -> Result<Self> {
        let format = Format::of(accessor)?;
        let count = json::required(accessor, "count")?;
        let dense = json::index(accessor, "bufferView")?;
        let dense = dense
            .map(|_| Run::new(document, accessor, format.size, count))
            .transpose()?;
        let patch = &accessor["sparse"];
        let mut sparse = None;
        if let Some(changed @ 1..) = json::index(patch, "count")? {
            let component = json::required(&patch["indices"], "componentType")?;
            let indices = Run::new(
                document,
                &patch["indices"],
                component_size(component)?,
                changed,
            )?;
            let values = Run::new(document, &patch["values"], format.size, changed)?;
            sparse = Some((component, indices, values));
        }
        Ok(Self {
            format,
            count,
            dense,
            sparse,
        })
    }
}

/// Checks that an accessor's declared counts fit its views, without reading them.
pub fn check(document: &Document, accessor: &Value) -> Result<()> {
    Layout::of(document, accessor).map(drop)
}

impl Document {
    /// The buffer that a view lies in, and where.
    pub(super) fn view_range(&self, index: usize) -> Result<(usize, Range<usize>)> {
        let view = self.item("bufferViews", index)?;
        self.locate(view)
            .with_context(|| format!("buffer view {index}"))
    }

    /// The same for any object that names a buffer, an offset and a length.
    pub(super) fn locate(&self, view: &Value) -> Result<(usize, Range<usize>)> {
        let buffer = json::required(view, "buffer")?;
        let start = json::index(view, "byteOffset")?.unwrap_or(0);
        let end = start + json::required(view, "byteLength")?;
        let held = json::required(self.item("buffers", buffer)?, "byteLength")?;
        ensure!(
            end <= held,
            "it ends at byte {end} but buffer {buffer} has {held}"
        );
        Ok((buffer, start..end))
    }

    pub(super) fn view_bytes(&self, index: usize) -> Result<&[u8]> {
        let (buffer, range) = self.view_range(index)?;
        if let Some(data) = &self.buffers[buffer] {
            return Ok(&data[range]);
        }
        let extensions = self.json["bufferViews"][index]["extensions"].as_object();
        match extensions.and_then(|extensions| extensions.keys().next()) {
            Some(name) => bail!(
                "it is compressed with {name:?}, which is not supported; export it without compression"
            ),
            None => bail!("buffer {buffer} stores no data"),
        }
    }

    pub fn stored_bytes(&self) -> usize {
        self.buffers.iter().flatten().map(Vec::len).sum()
    }

    pub fn count(&self, accessor: usize) -> Result<usize> {
        json::required(self.item("accessors", accessor)?, "count")
    }

    pub fn accessor(&self, index: usize) -> Result<Accessor> {
        let accessor = self.item("accessors", index)?;
        self.unpack(accessor)
            .with_context(|| format!("accessor {index}"))
    }

    fn unpack(&self, accessor: &Value) -> Result<Accessor> {
        let Layout {
            format,
            count,
            dense,
            sparse,
        } = Layout::of(self, accessor)?;
        let mut bytes = match dense {
            Some(run) => run.read(self)?,
            None => {
                // Implied zeros cost the file nothing, so this count alone is unbounded by its size.
                let stored = self.stored_bytes();
                ensure!(
                    count <= stored,
                    "it declares {count} elements in a model of {stored} bytes"
                );
                vec![0; count * format.size]
            }
        };
        if let Some((component, indices, values)) = sparse {
            let indices = indices.read(self)?;
            for (i, value) in values.read(self)?.chunks_exact(format.size).enumerate() {
                let at = component_at(component, &indices, i) as usize;
                ensure!(
                    at < count,
                    "its sparse index {at} is past its {count} elements"
                );
                bytes[at * format.size..][..format.size].copy_from_slice(value);
            }
        }
        Ok(Accessor { format, bytes })
    }

    /// The accessor `set[name]` as floats, if it is set.
    pub fn attribute<const N: usize>(
        &self,
        set: &Value,
        name: &str,
    ) -> Result<Option<Vec<[f32; N]>>> {
        let read = |index| self.accessor(index)?.floats();
        json::index(set, name)?
            .map(read)
            .transpose()
            .with_context(|| name.to_owned())
    }
}
