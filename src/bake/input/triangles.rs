//! The index buffer's faces, as one checked list of triangles.

use crate::bake::input::mesh::{Indices, Mesh, Submesh, Topology};
use crate::bake::input::view::JOB;
use crate::error::{Error, Result, require};
use crate::support::parallel::Threads;
use crate::support::scratch::{Buffer, Packed};
use crate::support::simd;

/// Keeps the number of a corner within 32 bits.
const MAX_TRIANGLES: u64 = 200_000_000;

pub(crate) type Triangle = [u32; 3];

impl Indices<'_> {
    fn len(&self) -> usize {
        self.bytes.len() / if self.wide { 4 } else { 2 }
    }

    #[inline(always)]
    fn get(&self, at: usize) -> u32 {
        if self.wide {
            u32::from_ne_bytes(self.bytes.as_chunks().0[at])
        } else {
            u16::from_ne_bytes(self.bytes.as_chunks().0[at]).into()
        }
    }
}

impl Submesh {
    /// How many indices a face has, or `None` if there are no faces.
    fn corners(&self) -> Option<usize> {
        match self.topology {
            Topology::Triangles => Some(3),
            Topology::Quads => Some(4),
            Topology::Lines | Topology::Points => None,
        }
    }

    /// How many triangles a face gives.
    pub(crate) fn triangles_a_face(&self) -> usize {
        self.corners().map_or(0, |corners| corners - 2)
    }

    pub(crate) fn triangle_count(&self) -> usize {
        self.corners().map_or(0, |corners| {
            self.index_count as usize / corners * (corners - 2)
        })
    }

    /// Where the corners of one of its triangles are in the index buffer.
    #[inline(always)]
    fn places(&self, triangle: usize) -> [usize; 3] {
        let first = self.first_index as usize;
        if self.topology == Topology::Quads {
            let (quad, half) = (first + triangle / 2 * 4, triangle % 2);
            [quad, quad + 1 + half, quad + 2 + half]
        } else {
            [0, 1, 2].map(|corner| first + triangle * 3 + corner)
        }
    }

    fn check(&self, number: usize, indices: &Indices) -> Result<()> {
        let Self {
            first_index,
            index_count,
            topology,
            ..
        } = *self;
        let (end, len) = (
            u64::from(first_index) + u64::from(index_count),
            indices.len(),
        );
        require!(
            end <= len as u64,
            "submesh {number}: indices {first_index} to {end} are past the end of the {len} indices"
        );
        require!(
            (index_count as usize).is_multiple_of(self.corners().unwrap_or(1)),
            "submesh {number}: {index_count} indices are not a whole number of {topology:?}"
        );
        Ok(())
    }

    /// The vertex of each of its indices, or an error that names the one that points at none.
    pub(crate) fn vertices(&self, number: usize, mesh: &Mesh) -> impl Iterator<Item = Result<u32>> {
        let (first, vertices) = (self.first_index as usize, mesh.positions.layout.count);
        (first..first + self.index_count as usize).map(move |place| {
            let vertex = i64::from(mesh.indices.get(place)) + i64::from(self.base_vertex);
            require!(
                (0..vertices as i64).contains(&vertex),
                "submesh {number}: index {place} is out of range: it points at vertex {vertex} of {vertices}"
            );
            Ok(vertex as u32)
        })
    }
}

impl Mesh<'_> {
    /// Its submeshes, or the one that all the indices form if it names none.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = Submesh> + Clone + Send {
        let whole = self.submeshes.is_empty().then(|| self.whole());
        self.submeshes.iter().copied().chain(whole)
    }

    fn whole(&self) -> Submesh {
        Submesh {
            first_index: 0,
            index_count: self.indices.len().try_into().unwrap_or(u32::MAX),
            base_vertex: 0,
            topology: Topology::Triangles,
        }
    }
}

pub(crate) fn check_count(count: u64) -> Result<()> {
    if count > MAX_TRIANGLES {
        return Err(Error::too_large(format!(
            "{count} triangles are more than the limit of {MAX_TRIANGLES}"
        )));
    }
    Ok(())
}

/// The triangles of all the submeshes, in order. Every index in them is that of a vertex.
pub(crate) fn read<'a>(mesh: &Mesh<'a>, threads: Threads) -> Result<Packed<'a, Triangle>> {
    let (indices, vertices) = (&mesh.indices, mesh.positions.layout.count);
    let mut count = 0;
    for (number, submesh) in mesh.ranges().enumerate() {
        submesh.check(number, indices)?;
        count += submesh.triangle_count() as u64;
    }
    check_count(count)?;

    let triangles = match bytemuck::try_cast_slice(indices.bytes) {
        Ok(triangles) if indices.wide && mesh.ranges().eq([mesh.whole()]) => {
            Packed::Borrowed(triangles)
        }
        _ => Packed::Owned(convert(mesh, count as usize, threads)?),
    };
    let [bad_jobs] = threads.tally(triangles.as_flattened().chunks(8 * JOB), |indices| {
        let highest = simd::choose(
            #[inline(always)]
            |_| indices.iter().fold(0, |a, &b| a.max(b)),
        );
        [usize::from(highest as usize >= vertices)]
    });
    if bad_jobs > 0 {
        let ranges = mesh.ranges().enumerate();
        for (number, submesh) in ranges.filter(|(_, submesh)| submesh.corners().is_some()) {
            (submesh.vertices(number, mesh)).try_for_each(|vertex| vertex.map(drop))?;
        }
    }
    Ok(triangles)
}

fn convert(mesh: &Mesh, count: usize, threads: Threads) -> Result<Buffer<Triangle>> {
    let mut triangles = Buffer::<Triangle>::stale(count)?;
    let mut rest = &mut triangles[..];
    let jobs = mesh.ranges().flat_map(|submesh| {
        let own = rest
            .split_off_mut(..submesh.triangle_count())
            .unwrap_or_default();
        own.chunks_mut(JOB)
            .enumerate()
            .map(move |(job, out)| (submesh, job * JOB, out))
    });
    threads.each(jobs, |(submesh, first, out)| {
        let (indices, base) = (mesh.indices, i64::from(submesh.base_vertex));
        let vertex = |index: u32| u32::try_from(i64::from(index) + base).unwrap_or(u32::MAX);
        if submesh.topology == Topology::Quads {
            for (triangle, corners) in (first..).zip(out) {
                *corners = submesh.places(triangle).map(|at| vertex(indices.get(at)));
            }
            return;
        }
        // Flat loops, which vectorise.
        let (start, out) = (submesh.places(first)[0], out.as_flattened_mut().iter_mut());
        if indices.wide {
            let given = out.zip(&indices.bytes.as_chunks().0[start..]);
            given.for_each(|(out, &index)| *out = vertex(u32::from_ne_bytes(index)));
        } else {
            let given = out.zip(&indices.bytes.as_chunks().0[start..]);
            given.for_each(|(out, &index)| *out = vertex(u16::from_ne_bytes(index).into()));
        }
    });
    Ok(triangles)
}

/// A mesh whose attributes are packed and whose indices are checked.
#[derive(Clone, Copy)]
pub(crate) struct Surface<'a> {
    pub positions: &'a [[f32; 3]],
    pub normals: &'a [[f32; 3]],
    pub triangles: &'a [Triangle],
}
