//! Storing offsets in a vertex channel: the last stage of the bake, and one that cannot fail.

use bytemuck::Pod;

use crate::bake::direction::Directions;
use crate::bake::frame::Frame;
use crate::bake::input::mesh::Outputs;
use crate::bake::input::view::{BLOCK, ViewMut};
use crate::bake::options::{Encoding, Method, Report};
use crate::bake::weld::NOWHERE;
use crate::error::Result;
use crate::support::parallel::Threads;
use crate::support::scratch::{Buffer, Packed};
use crate::support::simd::{self, Lanes, Wide, wide};
use crate::support::vector::Vector;

/// A finished bake that has not been written yet.
pub(crate) struct Offsets<'a> {
    pub directions: Directions,
    pub normals: Packed<'a, [f32; 3]>,
    pub tangents: Option<Packed<'a, [f32; 4]>>,
    pub alpha: Option<Packed<'a, [f32; 1]>>,
    pub encoding: Encoding,
    pub threads: Threads,
    pub report: Report,
}

/// A run of vertices.
struct Block<'a> {
    /// Where each one's offset is among all the `offsets`.
    groups: &'a [u32],
    offsets: &'a [[f32; 4]],
    normals: &'a [[f32; 3]],
    tangents: &'a [[f32; 4]],
}

/// Skipped vertices, unusable tangents and undirected vertices.
type Counts = [usize; 3];

impl Offsets<'_> {
    /// Copies what is still borrowed from the mesh, if `doomed` says that it will be overwritten.
    pub fn rescue(&mut self, doomed: impl Fn(&[u8]) -> bool) -> Result<()> {
        self.normals.own_if(&doomed)?;
        self.tangents
            .iter_mut()
            .try_for_each(|items| items.own_if(&doomed))?;
        self.alpha
            .iter_mut()
            .try_for_each(|items| items.own_if(&doomed))
    }

    /// A copy that owns its data, with a vertex for each of `sources`.
    pub fn gathered(self, sources: &[u32]) -> Result<Offsets<'static>> {
        fn owned<T: Pod>(items: &[T], sources: &[u32]) -> Result<Packed<'static, T>> {
            Buffer::gathered(items, sources).map(Packed::Owned)
        }
        let mut directions = self.directions;
        directions.of_vertex = Buffer::gathered(&directions.of_vertex, sources)?;
        Ok(Offsets {
            directions,
            normals: owned(&self.normals, sources)?,
            tangents: self.tangents.map(|all| owned(&all, sources)).transpose()?,
            alpha: self.alpha.map(|all| owned(&all, sources)).transpose()?,
            encoding: self.encoding,
            threads: self.threads,
            report: self.report,
        })
    }

    /// The outputs have been checked.
    pub fn write_all(&self, outputs: Outputs) -> Report {
        (outputs.normals.into_iter()).for_each(|out| self.write_normals(out));
        (outputs.tangents.into_iter()).for_each(|out| self.write_tangents(out));
        self.write(outputs.baked)
    }

    pub fn write_normals(&self, out: ViewMut) {
        out.copy_from(&self.normals, self.threads);
    }

    pub fn write_tangents(&self, out: ViewMut) {
        out.copy_from(self.tangents.as_deref().unwrap_or_default(), self.threads);
    }

    pub fn write(&self, out: ViewMut) -> Report {
        let components = match self.encoding {
            Encoding::Color | Encoding::Tangent => out.layout.components,
            encoding => encoding.components(),
        };
        let [skipped_vertices, unusable_tangents, undirected_vertices] =
            out.write(components, self.threads, |first, values| {
                self.fill(first, values)
            });
        Report {
            skipped_vertices,
            unusable_tangents,
            undirected_vertices,
            ..self.report
        }
    }

    fn fill(&self, first: usize, values: &mut [[f32; 4]]) -> Counts {
        static NO_TANGENTS: [[f32; 4]; BLOCK] = [[0.0; 4]; BLOCK];
        let vertices = first..first + values.len();
        let groups = &self.directions.of_vertex[vertices.clone()];
        let block = Block {
            groups,
            offsets: &self.directions.offsets,
            normals: &self.normals[first..],
            tangents: self
                .tangents
                .as_ref()
                .map_or(&NO_TANGENTS, |all| &all[vertices.clone()]),
        };
        let even = self.report.method == Method::Even;
        let counts = wide!(L => block.encode::<L>(self.encoding, even, values));
        if let Some(alpha) = &self.alpha {
            for (value, [alpha]) in values.iter_mut().zip(&alpha[vertices]) {
                value[3] = *alpha;
            }
        }
        counts
    }
}

impl Block<'_> {
    #[inline(always)]
    fn encode<L: Wide>(&self, encoding: Encoding, even: bool, out: &mut [[f32; 4]]) -> Counts {
        let (len, mut counts) = (out.len(), [0; 3]);
        // Half length is what marks an even bake in colours, and makes room for its long offsets.
        let scale = L::from(if even { 0.25 } else { 0.5 });
        simd::overlapped(
            len,
            #[inline(always)]
            |first| match encoding.in_tangent_space() {
                true => self.offsets::<L, true>(first, len, &mut counts),
                false => self.offsets::<L, false>(first, len, &mut counts),
            },
            #[inline(always)]
            |first, (v, found, w): (Vector<L>, L::Mask, L)| {
                let or_z = Vector::select(found, v, Vector::new(0.0, 0.0, 1.0));
                let stored = if encoding == Encoding::Color {
                    let v = Vector::select(found, v * scale, Vector::new(0.0, 0.0, 0.5));
                    [channel(v.x), channel(v.y), channel(v.z), 1.0.into()]
                } else if encoding == Encoding::Octahedral {
                    octahedral(or_z)
                } else if matches!(encoding, Encoding::Tangent | Encoding::Normal) {
                    or_z.unit().0.extend(w.sign())
                } else {
                    or_z.extend(w)
                };
                simd::put(out, first, L::rows(stored));
            },
        );
        counts
    }

    /// The offsets of the eight vertices from `first` on, which of them were found, and the w of
    /// their tangents. A vertex keeps its normal if it has no offset, or could not decode it.
    #[inline(always)]
    fn offsets<L: Wide, const TANGENT_SPACE: bool>(
        &self,
        first: usize,
        len: usize,
        counts: &mut Counts,
    ) -> (Vector<L>, L::Mask, L) {
        let offset = Vector::<L>::of(simd::look_up(self.offsets, self.groups, first));
        let tangents = simd::load::<L, _>(self.tangents, first);
        let frame = Frame::new(Vector::load(self.normals, first), tangents);
        let directed = offset.dot(offset).above(0.0);
        let (value, framed) = if TANGENT_SPACE {
            (frame.to_tangent_space(offset), frame.has_tangent)
        } else {
            (
                Vector::select(directed, offset, frame.normal_or_z()),
                frame.has_normal,
            )
        };
        if L::flags(directed & framed) != u8::MAX {
            let groups = simd::numbers::<L>(self.groups, first);
            let skipped = L::same(groups, NOWHERE.into()) | !frame.has_normal;
            let cases = [skipped, !skipped & !framed, !skipped & framed & !directed];
            for (count, case) in counts.iter_mut().zip(cases) {
                *count += simd::count_lanes::<L>(case, len - first);
            }
        }
        let found = if TANGENT_SPACE {
            directed & framed
        } else {
            directed | framed
        };
        (value, found, tangents[3])
    }
}

#[inline(always)]
fn channel<L: Lanes>(value: L) -> L {
    let channel = (value + 0.5).larger(0.0);
    L::select(channel.above(1.0), 1.0, channel)
}

/// Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors", 2014.
#[inline(always)]
fn octahedral<L: Lanes>(v: Vector<L>) -> [L; 4] {
    let size = v.x.abs() + v.y.abs() + v.z.abs();
    let (x, y, folded, one) = (
        v.x / size,
        v.y / size,
        (v.z / size).below(0.0),
        L::from(1.0),
    );
    [
        L::select(folded, (one - y.abs()) * x.sign(), x),
        L::select(folded, (one - x.abs()) * y.sign(), y),
        0.0.into(),
        0.0.into(),
    ]
}
