//! Making good the tangents, so that shaders that use the raw frame agree with ours.

use glam::{Vec2, Vec3};

use super::corners::Textured;
use super::{is_unit, mikktspace, straightened};
use crate::bake::around;
use crate::bake::face::Face;
use crate::bake::input::mesh::Mesh;
use crate::bake::input::triangles::{Surface, Triangle};
use crate::bake::input::view::JOB;
use crate::bake::options::Report;
use crate::bake::weld::Groups;
use crate::error::Result;
use crate::support::parallel::Threads;
use crate::support::scratch::{self, Buffer, Packed};
use crate::support::simd::{self, Lanes, Wide, wide};
use crate::support::vector::{Vector, extent, try_unit};

/// A tangent that is still to be made. No finished one has a w of zero.
pub(super) const MISSING: [f32; 4] = [0.0; 4];
/// The largest dot product of a sound tangent and its normal: what 8-bit components can leave.
const SKEW: f32 = 0.015;

/// Sound tangents as they are, skewed ones straightened, and the rest from MikkTSpace, from the
/// UVs of one triangle, or from the geometry, whichever first has an answer.
pub(crate) fn tangents<'a>(
    mesh: &Mesh<'a>,
    surface: Surface,
    groups: &Groups,
    threads: Threads,
    report: &mut Report,
) -> Result<Packed<'a, [f32; 4]>> {
    let given = mesh.tangents.map(|view| view.packed(threads)).transpose()?;
    let kept = given.map(|given| keep(given, surface, threads, report));
    let kept = match kept.transpose()? {
        Some(kept) if report.generated_tangents == 0 => return Ok(kept),
        // Unity's `Mesh.Clear` leaves a channel of zeros, which is as good as none.
        Some(kept) if report.generated_tangents < kept.len() => Some(kept.into_owned()?),
        _ => {
            report.generated_tangents = surface.normals.len();
            None
        }
    };

    let uvs = mesh.uvs.map(|view| view.packed(threads)).transpose()?;
    // The UVs of a palette are as good as none.
    let uvs = uvs.filter(|uvs| surface.triangles.iter().any(|&at| uv_area(at, uvs) != 0.0));
    let mut tangents = match (kept, &uvs) {
        (Some(mut kept), Some(uvs)) => {
            fill_gaps(&mut kept, Textured { surface, uvs }, groups)?;
            kept
        }
        (Some(kept), None) => kept,
        (None, Some(uvs)) => mikktspace::tangents(Textured { surface, uvs }, groups)?,
        (None, None) => Buffer::filled(surface.normals.len(), MISSING)?,
    };
    if tangents.iter().any(is_missing) {
        invent(&mut tangents, surface, uvs.as_deref())?;
    }
    Ok(Packed::Owned(tangents))
}

/// The `given` tangents, with the skewed ones straightened and the unusable ones `MISSING`.
fn keep<'a>(
    given: Packed<'a, [f32; 4]>,
    surface: Surface,
    threads: Threads,
    report: &mut Report,
) -> Result<Packed<'a, [f32; 4]>> {
    let jobs = given.chunks(JOB).zip(surface.normals.chunks(JOB));
    let [unsound] = threads.tally(jobs, |(tangents, normals)| {
        let sound = wide!(L => simd::count::<L>(
            normals.len(),
            #[inline(always)]
            |first| is_sound::<L>(Vector::load(normals, first), simd::load(tangents, first)),
        ));
        [normals.len() - sound]
    });
    if unsound == 0 {
        return Ok(given);
    }

    let mut tangents = given.into_owned()?;
    let jobs = tangents.chunks_mut(JOB).zip(surface.normals.chunks(JOB));
    let [missing] = threads.tally(jobs, |(tangents, normals)| {
        let mut missing = 0;
        for (normal, tangent) in normals
            .iter()
            .zip(tangents)
            .filter(|(normal, tangent)| !is_sound((**normal).into(), **tangent))
        {
            *tangent = straightened(*normal, *tangent);
            missing += usize::from(is_missing(tangent));
        }
        [missing]
    });
    report.generated_tangents = missing;
    report.straightened_tangents = unsound - missing;
    Ok(Packed::Owned(tangents))
}

/// Takes the missing tangents from MikkTSpace, which needs only the triangles around them.
fn fill_gaps(tangents: &mut [[f32; 4]], mesh: Textured, groups: &Groups) -> Result<()> {
    let group_of = &groups.of_vertex[..];
    let mut wanting = Buffer::filled(groups.bound, 0u8)?;
    for (tangent, &group) in tangents.iter().zip(group_of) {
        wanting[group as usize] |= u8::from(is_missing(tangent));
    }
    let wants = |vertex: u32| wanting[group_of[vertex as usize] as usize] == 1;
    let triangles = &around::triangles(mesh.surface.triangles, wants)?;
    let surface = Surface {
        triangles,
        ..mesh.surface
    };
    let made = mikktspace::tangents(Textured { surface, ..mesh }, groups)?;
    for (tangent, made) in tangents.iter_mut().zip(made.iter()) {
        if is_missing(tangent) {
            *tangent = *made;
        }
    }
    Ok(())
}

/// Makes the missing tangents from the UVs of one triangle, from an edge, or else from an axis.
fn invent(tangents: &mut [[f32; 4]], surface: Surface, uvs: Option<&[[f32; 2]]>) -> Result<()> {
    let lacks = |vertex: u32| is_missing(&tangents[vertex as usize]);
    let corners = around::corners(surface.triangles, lacks)?;
    if let Some(uvs) = uvs {
        fill(tangents, surface, &corners, |triangle, _| {
            along_u(triangle, surface, uvs)
        });
    }
    first_edges(tangents, surface, &corners)?;
    if !tangents.iter().any(is_missing) {
        return Ok(());
    }
    fill(tangents, surface, &corners, |triangle, corner| {
        let [from, to] = [corner, (corner + 1) % 3].map(|at| triangle[at] as usize);
        Some(along_edge(
            surface.positions[from].into(),
            surface.positions[to].into(),
        ))
    });
    for (tangent, &normal) in tangents
        .iter_mut()
        .zip(surface.normals)
        .filter(|(tangent, _)| is_missing(tangent))
    {
        let normal = try_unit(normal.into()).unwrap_or(Vec3::Z);
        let axis = if normal.x.abs() < 0.9 {
            Vec3::X
        } else {
            Vec3::Y
        };
        *tangent = straightened(normal, axis.extend(1.0).into());
    }
    Ok(())
}

#[inline]
pub(super) fn is_missing(tangent: &[f32; 4]) -> bool {
    tangent[3].to_bits() == 0
}

#[inline(always)]
fn is_sound<L: Lanes>(normal: Vector<L>, tangent: [L; 4]) -> L::Mask {
    let along = Vector::of(tangent);
    let skew = normal.dot(along);
    is_unit(along.dot(along))
        & (normal.dot(normal) * (SKEW * SKEW)).at_least(skew * skew)
        & tangent[3].abs().equals(1.0)
}

/// Gives each vertex that lacks a tangent the first usable one that `source` has for its `corners`.
fn fill(
    tangents: &mut [[f32; 4]],
    surface: Surface,
    corners: &[u32],
    source: impl Fn(Triangle, usize) -> Option<[f32; 4]>,
) {
    for corner in corners.iter().map(|&corner| corner as usize) {
        let triangle = surface.triangles[corner / 3];
        let vertex = triangle[corner % 3] as usize;
        if is_missing(&tangents[vertex])
            && let Some(tangent) = source(triangle, corner % 3)
        {
            tangents[vertex] = straightened(surface.normals[vertex], tangent);
        }
    }
}

/// What `fill` would do with the edge that leaves the first corner, which nearly always serves.
fn first_edges(tangents: &mut [[f32; 4]], surface: Surface, corners: &[u32]) -> Result<()> {
    let mut ahead = scratch::collect(0..tangents.len() as u32)?;
    for corner in corners.iter().rev().map(|&corner| corner as usize) {
        let triangle = &surface.triangles[corner / 3];
        ahead[triangle[corner % 3] as usize] = triangle[(corner + 1) % 3];
    }
    wide!(L => for first in (0..tangents.len()).step_by(8) {
        let given = simd::load::<L, _>(tangents, first);
        let missing = given[3].equals(0.0);
        if L::flags(missing) != 0 {
            let to = Vector::of(simd::look_up(surface.positions, &ahead, first));
            let along = along_edge::<L>(Vector::load(surface.positions, first), to);
            let made = straightened(Vector::load(surface.normals, first), along);
            let all = Vector::select(missing, Vector::of(made), Vector::of(given));
            simd::put(tangents, first, L::rows(all.extend(L::select(missing, made[3], given[3]))));
        }
    });
    Ok(())
}

/// Twice the area of a triangle's UVs, negative where they are mirrored.
#[inline(always)]
fn uv_area([a, b, c]: Triangle, uvs: &[[f32; 2]]) -> f32 {
    let uv = |vertex: u32| Vec2::from(uvs[vertex as usize]);
    (uv(b) - uv(a)).perp_dot(uv(c) - uv(a))
}

/// The direction in which U grows across a triangle, mirrored where its UVs are.
fn along_u(triangle: Triangle, surface: Surface, uvs: &[[f32; 2]]) -> Option<[f32; 4]> {
    let area = uv_area(triangle, uvs);
    (area.abs() > 0.0 && Face::of(triangle, surface.positions).has_area()).then(|| {
        let [a, b, c] = triangle.map(|vertex| Vec3::from(surface.positions[vertex as usize]));
        let [s, t, u] = triangle.map(|vertex| uvs[vertex as usize][1]);
        let along = ((b - a) * (u - s) - (c - a) * (t - s)) * area.sign();
        (along / extent(along)).extend(area.sign()).into()
    })
}

/// The direction of an edge, as a tangent that is still to be straightened.
#[inline(always)]
fn along_edge<L: Lanes>(from: Vector<L>, to: Vector<L>) -> [L; 4] {
    let (edge, extent) = (to - from, (to - from).extent());
    [
        edge.x / extent,
        edge.y / extent,
        edge.z / extent,
        1.0.into(),
    ]
}
