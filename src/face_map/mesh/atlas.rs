//! Draws the head's shadow in UV space, in the simplest layout that the UVs allow.
//!
//! No rule about the UVs picks the layout. A small map is drawn in each, and read back as the
//! shader would read it.

use bytemuck::Pod;
use glam::{DVec2, Vec2, Vec3};

use super::super::angles::Angles;
use super::super::map::{Layout, Map, Placement, Plane};
use super::super::raster::{self, Triangle};
use super::Options;
use super::model::Scene;
use super::pad::pad;
use super::region::{Piece, Role};
use super::shade::Shade;
use crate::error::{Result, require};
use crate::support::parallel::Threads;
use crate::support::scratch::{self, Buffer};
use crate::support::sort;

const TRIAL_SIZE: [usize; 2] = [512; 2];
/// A triangle that reads back further off than this, in degrees, is wrong.
const TOLERANCE: f32 = 5.0;
/// The share of the face that may be wrong in a mirrored map, and in the last resort.
const WRONG_IF_MIRRORED: f64 = 0.02;
const WRONG_AT_MOST: f64 = 0.25;
/// Rows are shared among threads in blocks of this many.
const BLOCK_ROWS: usize = 64;

pub(super) fn draw(
    scene: &Scene,
    pieces: &[Piece],
    shade: &Shade,
    options: &Options,
    name: &str,
) -> Result<Map> {
    let has_uvs = |piece: &Piece| scene.uvs(piece.triangle).iter().all(|uv| uv.is_finite());
    require!(
        pieces
            .iter()
            .any(|piece| piece.role != Role::Body && has_uvs(piece)),
        "the face in the material {name:?} has no UVs; unwrap it, or choose a UV set that it has"
    );
    let mut atlas = Atlas {
        scene,
        pieces,
        shade,
        center: 0.5,
    };
    atlas.center = atlas.line_of_symmetry()?;
    let mirrorable = atlas.wrong_share(Layout::Mirrored)? <= WRONG_IF_MIRRORED;
    let layout = match (options.lil_toon, mirrorable) {
        (true, _) => Layout::LilToon,
        (false, true) => Layout::Mirrored,
        (false, false) => Layout::TwoSided,
    };
    if !mirrorable {
        require!(
            atlas.wrong_share(Layout::TwoSided)? <= WRONG_AT_MOST,
            "the UVs of the face in the material {name:?} overlap or have no area, as on a \
             palette texture, so no map can hold its shadow; unwrap it, in another UV set if need be"
        );
        require!(
            !options.lil_toon || atlas.wrong_share(layout)? <= WRONG_AT_MOST,
            "the face in the material {name:?} has its left stacked on its right in UV space, \
             which lilToon cannot shade; unfold the UVs, or use Inkhull's face shader"
        );
    }

    let (size, angles) = (options.size, Angles::whole_turn());
    let plane = |channel: usize| -> Result<Plane> {
        let lit_ticks = atlas.plane(layout, channel, size)?;
        Ok(Plane { lit_ticks, angles })
    };
    Ok(Map {
        size,
        placement: Placement {
            layout,
            mirror_center: atlas.center,
            repeats: atlas.repeats(layout),
        },
        left: plane(0)?,
        right: (layout != Layout::Mirrored).then(|| plane(1)).transpose()?,
        face: atlas.face_mask(size)?,
        mirrorable,
    })
}

struct Atlas<'a> {
    scene: &'a Scene<'a>,
    pieces: &'a [Piece],
    shade: &'a Shade<'a>,
    center: f32,
}

/// A triangle in UV space, and what its corners carry.
type Stroke = ([Vec2; 3], [Vec3; 3]);

impl Atlas<'_> {
    fn points(&self, piece: &Piece) -> [Vec3; 3] {
        (self.scene.corners(piece.triangle)).map(|at| self.shade.head.local(at))
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.role == role)
    }

    fn on_face(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.with_role(Role::Feature)
            .chain(self.with_role(Role::Face))
    }

    /// The median U at which the face's edges meet the midline.
    fn line_of_symmetry(&self) -> Result<f32> {
        let crossings = self.with_role(Role::Face).flat_map(|piece| {
            let (points, uvs) = (self.points(piece), self.scene.uvs(piece.triangle));
            [(0, 1), (1, 2), (2, 0)]
                .into_iter()
                .filter_map(move |(a, b)| {
                    let share = points[a].x / (points[a].x - points[b].x);
                    let u = uvs[a].x + (uvs[b].x - uvs[a].x) * share;
                    ((-0.01..=1.01).contains(&share) && u.is_finite()).then_some(u)
                })
        });
        let mut crossings = scratch::collect(crossings)?;
        sort::by(&mut crossings, f32::total_cmp)?;
        let median = crossings.get(crossings.len() / 2);
        // Rounded to what a person can type.
        Ok(median.map_or(0.5, |&u| ((f64::from(u) * 1e4).round() / 1e4) as f32))
    }

    /// Where a shader reads a triangle for the light on the left (0) or the right (1): the UVs, and
    /// the channel.
    fn reading(&self, piece: &Piece, layout: Layout, side: usize) -> ([Vec2; 3], usize) {
        let uvs @ [a, b, c] = self.scene.uvs(piece.triangle);
        match layout {
            Layout::Mirrored if side == 1 => (uvs.map(|uv| uv.with_x(2.0 * self.center - uv.x)), 0),
            // In glTF and in Unity alike, a texture that reads the right way round winds negatively.
            Layout::TwoSided if (b - a).perp_dot(c - a) > 0.0 => (uvs, 1 - side),
            _ => (uvs, side),
        }
    }

    fn repeats(&self, layout: Layout) -> bool {
        let read = |piece| [0, 1].map(|side| self.reading(piece, layout, side).0);
        let mut uvs = self.on_face().flat_map(read).flatten();
        uvs.any(|uv| (uv - 0.5).abs().max_element() > 0.502)
    }

    /// One channel's ticks. Each triangle is drawn wherever it will be read. So an ear that has no
    /// mirror image in UV space gets one, if that place is free or belongs to the body.
    fn plane(&self, layout: Layout, channel: usize, size: [usize; 2]) -> Result<Buffer<i32>> {
        let order = [
            (Role::Surround, 1),
            (Role::Surround, 0),
            (Role::Feature, 1),
            (Role::Feature, 0),
            (Role::Face, 1),
            (Role::Face, 0),
        ];
        let strokes = order.into_iter().flat_map(|(role, turn)| {
            // Of a stacked pair, the same triangle must come last in both channels.
            let side = turn ^ channel;
            self.with_role(role).filter_map(move |piece| {
                let (uvs, read) = self.reading(piece, layout, side);
                (read == channel).then(|| (uvs, self.points(piece).map(|at| seen_from(side, at))))
            })
        });
        let ticks_a_degree = Angles::whole_turn().total_ticks() as f32 / 180.0;
        paint(strokes, size, -1, |at| {
            (self.shade.degrees(at) * ticks_a_degree) as i32
        })
    }

    fn face_mask(&self, size: [usize; 2]) -> Result<Option<Buffer<u8>>> {
        if self.pieces.iter().all(|piece| piece.weights == Vec3::ONE) {
            return Ok(None);
        }
        let body = self
            .with_role(Role::Body)
            .chain(self.with_role(Role::Surround));
        let strokes = body.chain(self.on_face()).map(|piece| {
            let weights = piece.weights.to_array().map(Vec3::splat);
            (self.scene.uvs(piece.triangle), weights)
        });
        // 1 marks an empty texel, and is as good as 0.
        let byte = |weight: Vec3| match (weight.x * 255.0 + 0.5) as u8 {
            1 => 0,
            byte => byte,
        };
        paint(strokes, size, 1, byte).map(Some)
    }

    /// The share of the face's area that reads the wrong angle from a map in this layout.
    fn wrong_share(&self, layout: Layout) -> Result<f64> {
        let first = self.plane(layout, 0, TRIAL_SIZE)?;
        let second = (layout != Layout::Mirrored).then(|| self.plane(layout, 1, TRIAL_SIZE));
        let planes = [Some(first), second.transpose()?];
        let degrees_a_tick = 180.0 / Angles::whole_turn().total_ticks() as f32;
        let (mut wrong, mut total) = (0.0, f64::MIN_POSITIVE);
        for piece in self.on_face() {
            let is_right = |side: usize| {
                let (uvs, channel) = self.reading(piece, layout, side);
                let uv = uvs.iter().sum::<Vec2>() / 3.0;
                let [x, y] = (uv - uv.floor())
                    .to_array()
                    .map(|share| ((share * TRIAL_SIZE[0] as f32) as usize).min(TRIAL_SIZE[0] - 1));
                let middle = seen_from(side, self.points(piece).iter().sum::<Vec3>() / 3.0);
                planes[channel].as_ref().is_some_and(|plane| {
                    let read = plane[y * TRIAL_SIZE[0] + x] as f32 * degrees_a_tick;
                    (read - self.shade.degrees(middle)).abs() <= TOLERANCE
                })
            };
            let area = self.scene.area(piece.triangle) * f64::from(piece.weights.element_sum());
            total += area;
            if !(is_right(0) && is_right(1)) {
                wrong += area;
            }
        }
        Ok(wrong / total)
    }
}

/// A light on the right sees the head as one on the left sees its mirror image.
fn seen_from(side: usize, at: Vec3) -> Vec3 {
    if side == 0 { at } else { at.with_x(-at.x) }
}

/// Draws later strokes over earlier ones on a texture that repeats, and pads the rest.
fn paint<T: Pod + PartialEq + Send + Sync>(
    strokes: impl Iterator<Item = Stroke>,
    size @ [width, height]: [usize; 2],
    empty: T,
    value: impl Fn(Vec3) -> T + Sync,
) -> Result<Buffer<T>> {
    let scale = DVec2::new(width as f64, height as f64);
    let tiled = strokes.flat_map(|(uvs, carried)| {
        let uvs @ [a, b, c] = uvs.map(|uv| uv.as_dvec2());
        let (first, high) = (a.min(b).min(c).floor(), a.max(b).max(c));
        let tiles = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|step| first + step);
        let met = tiles.into_iter().filter(move |tile| tile.cmplt(high).all());
        met.filter_map(move |tile| {
            Some((Triangle::new(uvs.map(|uv| (uv - tile) * scale))?, carried))
        })
    });
    let triangles = scratch::collect(tiled)?;
    raster::check_work(triangles.iter().map(|it| it.0), size, "in UV space")?;

    let mut texels = Buffer::filled(width * height, empty)?;
    let blocks = texels.chunks_mut(BLOCK_ROWS * width).enumerate();
    Threads::for_items(width * height).each(blocks, |(block, texels)| {
        let rows = block * BLOCK_ROWS..block * BLOCK_ROWS + texels.len() / width;
        // Last first, so that a texel is worked out once.
        for (triangle, [a, b, c]) in triangles.iter().rev() {
            for (y, span) in triangle.spans(rows.clone(), width) {
                let row = &mut texels[(y - rows.start) * width..][span.clone()];
                for (x, texel) in span.zip(row).filter(|(_, texel)| **texel == empty) {
                    let shares = triangle.weights(x, y).as_vec3();
                    *texel = value(a * shares.x + b * shares.y + c * shares.z);
                }
            }
        }
    });
    pad(&mut texels, width, empty)?;
    Ok(texels)
}
