//! The `angle` and `even` methods, which work from the faces around each group.
//!
//! Most groups lie inside one closed surface, and a single pass of sums over the faces settles
//! them. The others, on a border, a fold or a meeting of surfaces, have their fan gathered.

use glam::{Vec3, Vec4};

use super::fan::{Fan, Findings, Spoke};
use super::planes::{self, Fit};
use super::{Directions, Share, cards, plain};
use crate::bake::around;
use crate::bake::face::{BATCH, Face, Faces};
use crate::bake::input::triangles::{Surface, Triangle};
use crate::bake::input::view::JOB;
use crate::bake::options::Report;
use crate::bake::weld::NOWHERE;
use crate::error::Result;
use crate::support::parallel::Threads;
use crate::support::scratch::{self, Buffer};
use crate::support::simd::{self, Lanes, Wide, wide};

/// A closed group is settled if the mean square by which its offset misses its faces is below
/// this. A second surface passes only if it is a needle with under 0.5% of the corner angles.
const SETTLED: f32 = 0.001;

/// Returns the corners whose leaving edge is an open border, in order.
pub(super) fn fill(
    directions: &mut Directions,
    surface: Surface,
    threads: Threads,
    report: &mut Report,
) -> Result<Vec<u32>> {
    let welded = weld_triangles(surface.triangles, &directions.of_vertex, threads)?;
    let even = directions.even;
    let mut shares: [(usize, Findings); super::MAX_SHARES] = Default::default();
    let jobs = Share::all(&mut directions.offsets, threads).zip(&mut shares);
    threads.try_each(jobs, |(mut share, (degenerate, findings))| {
        let mut sums = Sums::new(share.offsets.len())?;
        *degenerate = sums.add_faces(&share, surface, &welded);
        let mut unsettled = sums.settle(share.offsets, even)?;
        resolve(&mut share, &mut unsettled, surface, &welded, even, findings)
    })?;

    let found = shares.iter().map(|(_, findings)| findings);
    report.degenerate_triangles = shares.iter().map(|(degenerate, _)| degenerate).sum();
    report.split_groups = found.clone().map(|found| found.split_groups).sum();
    directions.split(found.clone().flat_map(|found| &found.splits).copied())?;
    let rims = scratch::collect(found.clone().flat_map(|found| &found.card_rims).copied())?;
    cards::lift(directions, rims, surface.triangles)?;
    let mut open = scratch::collect(found.flat_map(|found| &found.open).map(|&at| u64::from(at)))?;
    open.sort_unstable();
    scratch::collect(open.iter().map(|&corner| corner as u32))
}

/// The triangles, with groups for corners.
fn weld_triangles(
    triangles: &[Triangle],
    groups: &[u32],
    threads: Threads,
) -> Result<Buffer<Triangle>> {
    let mut welded = Buffer::<Triangle>::stale(triangles.len())?;
    threads.each(
        welded.chunks_mut(JOB).zip(triangles.chunks(JOB)),
        |(out, triangles)| {
            for (group, &vertex) in out
                .as_flattened_mut()
                .iter_mut()
                .zip(triangles.as_flattened())
            {
                *group = groups[vertex as usize];
            }
        },
    );
    Ok(welded)
}

/// Whether the weld has left a triangle with only two corners, or one.
#[inline(always)]
fn collapsed([a, b, c]: Triangle) -> bool {
    (a == b) | (b == c) | (c == a)
}

/// What the faces around each group of a share add up to.
struct Sums {
    /// The first eight of the planes' terms.
    planes: Buffer<[f32; 8]>,
    /// The ninth, and the bits of the balance. For that, a hash of the neighbour is added for each
    /// edge that leaves, and taken off for each that arrives. It is zero where the surface is closed.
    rest: Buffer<[f32; 2]>,
}

impl Sums {
    fn new(groups: usize) -> Result<Self> {
        Ok(Self {
            planes: Buffer::filled(groups, [0.0; 8])?,
            rest: Buffer::filled(groups, [0.0; 2])?,
        })
    }

    /// Returns how many degenerate triangles have their first corner in the share.
    fn add_faces(&mut self, share: &Share, surface: Surface, welded: &[Triangle]) -> usize {
        let (planes, rest) = (&mut self.planes[..], &mut self.rest[..]);
        let mut degenerate = 0;
        let (mut faces, mut own) = (Faces::new(), [[[0; 3]; BATCH]; 2]);
        for (triangles, welded) in surface.triangles.chunks(BATCH).zip(welded.chunks(BATCH)) {
            let (triangles, welded) = match share.count(welded.as_flattened()) {
                0 => continue,
                own if own == 3 * welded.len() => (triangles, welded),
                _ => {
                    // No branch decides, since on a shuffled mesh it could not be predicted.
                    let mut len = 0;
                    for (&triangle, &[a, b, c]) in triangles.iter().zip(welded) {
                        (own[0][len % BATCH], own[1][len % BATCH]) = (triangle, [a, b, c]);
                        len += usize::from(share.has(a) | share.has(b) | share.has(c));
                    }
                    let (triangles, welded) = (&own[0][..len], &own[1][..len]);
                    // There each corner is also a cache miss, which are best taken all at once.
                    for (&vertex, &group) in
                        triangles.as_flattened().iter().zip(welded.as_flattened())
                    {
                        simd::prefetch(surface.positions, vertex as usize);
                        let place = share.place(group).min(planes.len());
                        simd::prefetch(planes, place);
                        simd::prefetch(rest, place);
                    }
                    (triangles, welded)
                }
            };
            faces.measure(triangles, surface.positions);
            wide!(L => for (i, &groups) in welded.iter().enumerate() {
                let face = faces.get(i);
                if collapsed(groups) | !face.has_area() {
                    degenerate += usize::from(share.has(groups[0]));
                }
                if !collapsed(groups) {
                    add_face::<L>(share, planes, rest, groups, face);
                }
            });
        }
        degenerate
    }

    /// Writes every group's offset. Returns a list that is 1 where it is not final.
    fn settle(self, offsets: &mut [[f32; 4]], even: bool) -> Result<Buffer<u32>> {
        let mut unsettled = Buffer::stale(offsets.len())?;
        wide!(L => simd::overlapped(
            offsets.len(),
            #[inline(always)]
            |first| {
                let spare = &mut None;
                let planes = simd::eight(&self.planes, first, spare);
                let [x, y, z, xx] = L::columns(|lane| Vec4::from_slice(&planes[lane]));
                let [yy, zz, xy, yz] = L::columns(|lane| Vec4::from_slice(&planes[lane][4..]));
                let [zx, balance, ..] = simd::load::<L, _>(&self.rest, first);
                let closed = L::same(balance.to_bits(), 0.into());
                (Fit::new([x, y, z, xx, yy, zz, xy, yz], zx), closed)
            },
            #[inline(always)]
            |first, (fit, closed)| {
                simd::put(offsets, first, L::rows(fit.offset(even)));
                let flags = L::from_bits(1).only(!closed | fit.miss.above(SETTLED));
                simd::put(&mut unsettled, first, flags.to_bits().into());
            },
        ));
        Ok(unsettled)
    }
}

#[inline(always)]
fn add_face<L: Wide>(
    share: &Share,
    planes: &mut [[f32; 8]],
    rest: &mut [[f32; 2]],
    groups: Triangle,
    face: Face,
) {
    let (terms, ninth) = planes::terms::<L>(face.normal);
    let hashes = [
        scramble(groups[0]),
        scramble(groups[1]),
        scramble(groups[2]),
    ];
    let rest = &mut rest[..planes.len()];
    for (corner, angle) in face.angles.into_iter().enumerate() {
        let place = share.place(groups[corner]);
        if let Some(planes) = planes.get_mut(place) {
            *planes = (L::from(*planes) + terms * angle).into();
            let edges = hashes[(corner + 1) % 3].wrapping_sub(hashes[(corner + 2) % 3]);
            let [sum, balance] = &mut rest[place];
            *sum += ninth * angle;
            *balance = f32::from_bits(balance.to_bits().wrapping_add(edges));
        }
    }
}

/// A one-to-one hash that does not keep sums, so that two borders cannot cancel by their numbers.
#[inline(always)]
fn scramble(group: u32) -> u32 {
    let mixed = group.wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA77)
}

/// Has the fan of each `unsettled` group find its offsets.
fn resolve(
    share: &mut Share,
    unsettled: &mut [u32],
    surface: Surface,
    welded: &[Triangle],
    even: bool,
    findings: &mut Findings,
) -> Result<()> {
    if let Some(flag) = unsettled.get_mut(share.place(NOWHERE)) {
        *flag = 0;
    }
    if !unsettled.contains(&1) {
        return Ok(());
    }
    let spokes = gather(share, unsettled, surface, welded)?;
    let (mut fan, mut start) = (Fan::default(), 1);
    let groups = share.offsets.iter_mut().zip(&*unsettled);
    for (offset, &end) in groups.filter(|(_, end)| **end > 0) {
        let own = &spokes[std::mem::replace(&mut start, end as usize)..end as usize];
        if let Some((found, open)) = plain::solve(own, *offset, surface.normals) {
            *offset = found;
            open.map_or(Ok(()), |open| scratch::push(&mut findings.open, open))?;
        } else {
            fan.gather(own, surface)?;
            *offset = fan.solve(surface, even, findings)?;
        }
    }
    Ok(())
}

/// The corners of the groups that have a 1 in `ends`, group by group from place 1 on. Each 1 becomes
/// the end of the group's run, or 0 if it has none.
fn gather(
    share: &Share,
    ends: &mut [u32],
    surface: Surface,
    welded: &[Triangle],
) -> Result<Buffer<Spoke>> {
    let (flags, first) = (&*ends, share.first);
    let unsettled = move |group: u32| flags.get(group.wrapping_sub(first) as usize) == Some(&1);
    let mut corners = around::corners(welded, unsettled)?;
    corners.retain(|&corner| {
        // A face with a bad vertex is kept, to tell its neighbours of the hole.
        let groups = &welded[corner as usize / 3];
        let kept = !collapsed(*groups) || groups.contains(&NOWHERE);
        ends[share.place(groups[corner as usize % 3])] += u32::from(kept);
        kept
    });
    let mut next = 1;
    for end in ends.iter_mut() {
        let count = end.saturating_sub(1);
        (*end, next) = (next * u32::from(count > 0), next + count);
    }

    let (mut all, mut faces) = (Buffer::stale(next as usize)?, Faces::new());
    let spokes = &mut all[..];
    around::batches(&corners, surface.triangles, |batch, numbers, places| {
        faces.measure(batch, surface.positions);
        for (&number, &place) in numbers.iter().zip(places) {
            let (groups, at) = (&welded[number as usize / 3], number as usize % 3);
            let (face, end) = (faces.get(place.into()), &mut ends[share.place(groups[at])]);
            spokes[*end as usize] = Spoke {
                number,
                vertex: batch[usize::from(place)][at],
                to: groups[(at + 1) % 3],
                from: groups[(at + 2) % 3],
                normal: Vec3::from(face.normal).into(),
                angle: face.angles[at],
            };
            *end += 1;
        }
    });
    Ok(all)
}
