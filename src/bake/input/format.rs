//! The number formats of vertex attributes.

use half::f16;

/// How each component of an attribute is stored, in the machine's byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A 32-bit float.
    Float32,
    /// A 16-bit float.
    Float16,
    /// 0 to 1 in an unsigned byte.
    UNorm8,
    /// -1 to 1 in a signed byte.
    SNorm8,
    /// 0 to 1 in 16 unsigned bits.
    UNorm16,
    /// -1 to 1 in 16 signed bits.
    SNorm16,
}

impl Format {
    pub(crate) fn size(self) -> usize {
        match self {
            Self::Float32 => 4,
            Self::Float16 | Self::UNorm16 | Self::SNorm16 => 2,
            Self::UNorm8 | Self::SNorm8 => 1,
        }
    }

    pub(crate) fn holds(self, value: f32) -> bool {
        match self {
            Self::Float32 | Self::Float16 => true,
            Self::UNorm8 | Self::UNorm16 => (0.0..=1.0).contains(&value),
            Self::SNorm8 | Self::SNorm16 => (-1.0..=1.0).contains(&value),
        }
    }

    /// Reads the first `N` components of the elements that start every `stride` bytes.
    pub(crate) fn load<const N: usize>(self, bytes: &[u8], stride: usize, out: &mut [[f32; N]]) {
        let signed = |value: f32, full: f32| (value / full).max(-1.0);
        match self {
            Self::Float32 => load(bytes, stride, out, f32::from_ne_bytes),
            Self::Float16 => load(bytes, stride, out, |b| f16::from_ne_bytes(b).to_f32()),
            Self::UNorm8 => load(bytes, stride, out, |[b]| f32::from(b) / 255.0),
            Self::SNorm8 => load(bytes, stride, out, |[b]| signed((b as i8).into(), 127.0)),
            Self::UNorm16 => load(bytes, stride, out, |b| {
                f32::from(u16::from_ne_bytes(b)) / 65535.0
            }),
            Self::SNorm16 => load(bytes, stride, out, |b| {
                signed(i16::from_ne_bytes(b).into(), 32767.0)
            }),
        }
    }

    /// Writes the first `N` components of each value, rounded to nearest, every `stride` bytes.
    pub(crate) fn store<const N: usize>(self, values: &[[f32; 4]], out: &mut [u8], stride: usize) {
        match self {
            Self::Float32 => store::<N, _>(values, out, stride, f32::to_ne_bytes),
            Self::Float16 => store::<N, _>(values, out, stride, |v| f16::from_f32(v).to_ne_bytes()),
            Self::UNorm8 => store::<N, _>(values, out, stride, |v| [steps(v, 0.0, 255.0) as u8]),
            Self::SNorm8 => store::<N, _>(values, out, stride, |v| [steps(v, -1.0, 127.0) as u8]),
            Self::UNorm16 => store::<N, _>(values, out, stride, |v| {
                (steps(v, 0.0, 65535.0) as u16).to_ne_bytes()
            }),
            Self::SNorm16 => store::<N, _>(values, out, stride, |v| {
                (steps(v, -1.0, 32767.0) as u16).to_ne_bytes()
            }),
        }
    }
}

/// `value`, kept between `least` and 1, in steps of 1 / `full`. The low 16 bits hold the count in
/// two's complement.
#[inline(always)]
fn steps(value: f32, least: f32, full: f32) -> u32 {
    // Written out, since `clamp` would let NaN through and its bits differ between CPUs.
    let value = if value > least { value } else { least };
    let value = if value < 1.0 { value } else { 1.0 };
    crate::support::vector::nearest_integer(value * full).to_bits()
}

#[inline(always)]
fn load<const N: usize, const SIZE: usize>(
    bytes: &[u8],
    stride: usize,
    out: &mut [[f32; N]],
    convert: impl Fn([u8; SIZE]) -> f32,
) {
    for (value, element) in out.iter_mut().zip(bytes.chunks(stride)) {
        let components = &element.as_chunks().0[..N];
        *value = std::array::from_fn(|i| convert(components[i]));
    }
}

#[inline(always)]
fn store<const N: usize, const SIZE: usize>(
    values: &[[f32; 4]],
    out: &mut [u8],
    stride: usize,
    convert: impl Fn(f32) -> [u8; SIZE],
) {
    if N == 4 && stride == 4 * SIZE {
        // Packed: one flat loop, which vectorises.
        for (component, value) in out.as_chunks_mut().0.iter_mut().zip(values.as_flattened()) {
            *component = convert(*value);
        }
        return;
    }
    for (value, element) in values.iter().zip(out.chunks_mut(stride)) {
        for (component, value) in element.as_chunks_mut().0[..N].iter_mut().zip(value) {
            *component = convert(*value);
        }
    }
}
