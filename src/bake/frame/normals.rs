//! Making good the normals that are missing, unusable or not of unit length.

use glam::{Vec3, Vec4};

use super::is_unit;
use crate::bake::face::Face;
use crate::bake::input::triangles::Triangle;
use crate::bake::input::view::{JOB, View};
use crate::bake::options::Report;
use crate::error::Result;
use crate::support::parallel::Threads;
use crate::support::scratch::{Buffer, Packed};
use crate::support::simd::{self, Lanes, wide};
use crate::support::vector::{CANCELLED, Vector, try_unit};

/// The normals to bake with: the `given` ones, made good if the caller will store a `repair`.
pub(crate) fn normals<'a>(
    given: Option<View<'a>>,
    repair: bool,
    positions: &[[f32; 3]],
    triangles: &[Triangle],
    threads: Threads,
    report: &mut Report,
) -> Result<Packed<'a, [f32; 3]>> {
    let normals = match given {
        Some(view) if !repair => return view.packed(threads),
        Some(view) => view.packed(threads)?,
        None => Packed::Owned(Buffer::filled(positions.len(), [0.0; 3])?),
    };
    let [unsound] = threads.tally(normals.chunks(JOB), |normals| {
        let sound = wide!(L => simd::count::<L>(
            normals.len(),
            #[inline(always)]
            |first| is_sound(Vector::<L>::load(normals, first)),
        ));
        [normals.len() - sound]
    });
    if unsound == 0 {
        return Ok(normals);
    }
    report.repaired_normals = if repair { unsound } else { 0 };

    let mut normals = normals.into_owned()?;
    let mut missing = false;
    for normal in normals
        .iter_mut()
        .filter(|normal| !is_sound::<f32>((**normal).into()))
    {
        *normal = try_unit((*normal).into()).unwrap_or_default().into();
        missing |= *normal == [0.0; 3];
    }
    if missing {
        generate(&mut normals, positions, triangles)?;
    }
    Ok(Packed::Owned(normals))
}

#[inline(always)]
fn is_sound<L: Lanes>(normal: Vector<L>) -> L::Mask {
    is_unit(normal.dot(normal))
}

/// Replaces each zero with the mean normal of the vertex's own faces, weighted by corner angle.
/// Split vertices are not welded for this, so hard edges stay hard.
fn generate(
    normals: &mut [[f32; 3]],
    positions: &[[f32; 3]],
    triangles: &[Triangle],
) -> Result<()> {
    // For each vertex, the weighted sum with the weight in its fourth lane, and the first normal.
    let mut faces = Buffer::filled(normals.len(), [[0.0f32; 4]; 2])?;
    let (faces, missing) = (&mut faces[..], |normal: [f32; 3]| normal == [0.0; 3]);
    for &triangle in triangles {
        if triangle
            .iter()
            .any(|&vertex| missing(normals[vertex as usize]))
        {
            let face = Face::of(triangle, positions);
            let normal = Vec4::from(face.normal.extend(1.0));
            for (vertex, angle) in triangle.into_iter().zip(face.angles) {
                let [sum, first] = &mut faces[vertex as usize];
                if sum[3] == 0.0 {
                    *first = normal.into();
                }
                *sum = (Vec4::from(*sum) + normal * angle).into();
            }
        }
    }
    for (normal, [sum, first]) in normals
        .iter_mut()
        .zip(faces)
        .filter(|(normal, _)| missing(**normal))
    {
        // Back-to-back faces that share their vertices cancel, and then the first one decides.
        let cancelled = Vec3::from_slice(sum).length() <= CANCELLED * sum[3];
        let direction = Vec3::from_slice(if cancelled { first } else { sum });
        *normal = try_unit(direction).unwrap_or(Vec3::Z).into();
    }
    Ok(())
}
