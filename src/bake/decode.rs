//! Reading offsets back as the shaders do. Their HLSL is this file's twin.

use glam::Vec3;

use crate::bake::frame::Frame;
use crate::bake::input::validate;
use crate::bake::input::view::{BLOCK, View, ViewMut};
use crate::bake::options::Encoding;
use crate::error::{Result, require};
use crate::support::parallel::Threads;
use crate::support::simd::Lanes;
use crate::support::vector::try_unit;

/// Turns baked `data` back into offsets in object space, and returns how many vertices hold no
/// bake. Those get their normal, as do the ones whose tangent is unusable.
///
/// # Errors
/// If a view is malformed or has another length than `offsets`, or the encoding is in tangent
/// space and there are no tangents.
pub fn decode(
    encoding: Encoding,
    data: View,
    normals: View,
    tangents: Option<View>,
    offsets: &mut [[f32; 3]],
) -> Result<usize> {
    decode_to(encoding, data, normals, tangents, offsets.into())
}

pub(crate) fn decode_to(
    encoding: Encoding,
    data: View,
    normals: View,
    tangents: Option<View>,
    offsets: ViewMut,
) -> Result<usize> {
    let count = offsets.layout.count;
    validate::vertex_count(count)?;
    data.check("data", count, encoding.components())?;
    normals.check("normals", count, 3)?;
    tangents.map_or(Ok(()), |view| view.check("tangents", count, 4))?;
    require!(
        tangents.is_some() || !encoding.in_tangent_space() || count == 0,
        "tangents: the {encoding:?} encoding needs them"
    );

    let [unbaked] = offsets.write(3, Threads::for_items(count), |first, out| {
        let normals = block::<3>(Some(normals), first);
        let tangents = block::<4>(tangents, first);
        let values = match encoding.components() {
            2 => block(Some(data), first).map(|[x, y]| [x, y, 0.0]),
            _ => block(Some(data), first),
        };
        let mut unbaked = 0;
        for (i, out) in out.iter_mut().enumerate() {
            let frame = Frame::new(normals[i], tangents[i]);
            let stored = stored_offset(encoding, values[i].into());
            unbaked += usize::from(stored.is_none());
            let offset = match stored {
                Some(offset) if !encoding.in_tangent_space() => offset,
                Some(offset) if frame.has_tangent => frame.to_object_space(offset),
                _ => frame.normal_or_z().into(),
            };
            *out = [offset.x, offset.y, offset.z, 0.0];
        }
        [unbaked]
    });
    Ok(unbaked)
}

/// The elements from `first` on, and zeros past the end of the view.
fn block<const N: usize>(view: Option<View>, first: usize) -> [[f32; N]; BLOCK] {
    let mut block = [[0.0; N]; BLOCK];
    if let Some(view) = view {
        view.read(first, &mut block[..BLOCK.min(view.layout.count - first)]);
    }
    block
}

/// The offset in the encoding's own space, or `None` if no bake would have stored `value`.
pub(super) fn stored_offset(encoding: Encoding, value: Vec3) -> Option<Vec3> {
    match encoding {
        Encoding::Color => {
            let v = value * 2.0 - 1.0;
            match v.length() {
                0.2..0.95 => Some(v * 2.0),
                0.95..=1.1 => try_unit(v),
                _ => None,
            }
        }
        Encoding::TangentSpace | Encoding::ObjectSpace => {
            (0.4..=1.9).contains(&value.length()).then_some(value)
        }
        Encoding::Octahedral => {
            let (x, y) = (value.x, value.y);
            let z = 1.0 - x.abs() - y.abs();
            let fold = if z < 0.0 { z } else { 0.0 };
            try_unit(Vec3::new(x + fold * x.sign(), y + fold * y.sign(), z))
                .filter(|_| x.abs() <= 1.0 && y.abs() <= 1.0)
        }
        Encoding::Tangent | Encoding::Normal => try_unit(value),
    }
}
