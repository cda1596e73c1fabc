//! Lifting the two sides of a double-sided card apart.
//!
//! A card's rim moves out in the card's plane. A face with all its corners on the rim therefore
//! has its hull in its own surface, where the ink of the other side shows as a blot. There, and
//! nowhere else, each side rises a little. That parts the rim, which a stitch can close again.

use glam::Vec3;

use super::Directions;
use super::edges::Corner;
use super::planes::{Plane, fit};
use crate::bake::input::triangles::Triangle;
use crate::error::Result;
use crate::support::scratch;
use crate::support::sort;

/// How far each face is to be from the surface: enough to outweigh 8-bit colour and a twist in the
/// card, and too little to lose the line that is seen from the side.
const LIFT: f32 = 0.125;
/// Where the offset pulls a face in by more than this, the folds are those of a crumpled solid, such
/// as a twisted strand, and lifting would only tear it.
const CRUMPLED: f32 = -0.25;
/// A rim with more corners at one position is left alone, which keeps the time linear.
const CROWDED: usize = 32;

/// A corner on a card's rim.
#[derive(Clone, Copy)]
pub(super) struct OnRim {
    corner: u32,
    /// Whether its offset leaves its face in the surface.
    flat: bool,
    /// What would lift its side.
    lift: Vec3,
}

/// Lists the corners of one connected surface, given in order, if its folds give it two sides.
/// `fan` has all the corners at their position.
pub(super) fn find(
    fan: &[Corner],
    corners: impl Iterator<Item = Corner> + Clone,
    offset: Vec3,
    rims: &mut Vec<OnRim>,
) -> Result<()> {
    if fan.len() > CROWDED {
        return Ok(());
    }
    let sided = corners.scan(false, |back, corner| {
        let side = *back;
        *back ^= corner.folds;
        Some((side, *back, corner))
    });
    let side = |back: bool| {
        let own = sided.clone().filter(move |(side, ..)| *side == back);
        own.map(|(.., corner)| corner)
    };
    // A fin that grows out of a solid has only one fold, and a shared vertex only one offset.
    let fin = (sided.clone().last()).is_some_and(|(_, back, last)| back && last.next.is_some());
    let shared = |back: bool| {
        let stranger = |other: &&Corner| side(back).all(|own| own.number != other.number);
        (fan.iter().filter(stranger)).any(|other| side(back).any(|own| own.vertex == other.vertex))
    };
    let crumpled = (sided.clone()).any(|(.., corner)| corner.normal.dot(offset) < CRUMPLED);
    if fin || crumpled || shared(false) || shared(true) {
        return Ok(());
    }
    for corners in [side(false), side(true)] {
        let mut planes: [Plane; CROWDED] = [(Vec3::ZERO, 0.0); CROWDED];
        let (mut count, mut least) = (0, LIFT);
        for corner in corners.clone().filter(|corner| corner.angle > 0.0) {
            planes[count] = (corner.normal, corner.angle);
            count += 1;
            least = least.min(corner.normal.dot(offset));
        }
        let lift = Vec3::from(fit(&planes[..count]).even) * (LIFT - least);
        for corner in corners {
            let flat = corner.angle > 0.0 && corner.normal.dot(offset) < LIFT;
            let corner = corner.number;
            scratch::push(rims, OnRim { corner, flat, lift })?;
        }
    }
    Ok(())
}

/// Lifts the sides at the corners of each face that is flat at all three.
pub(super) fn lift(
    directions: &mut Directions,
    mut rims: Vec<OnRim>,
    triangles: &[Triangle],
) -> Result<()> {
    let vertex = |rim: &OnRim| triangles.as_flattened()[rim.corner as usize];
    sort::by_number(&mut rims, |rim| rim.corner)?;
    let faces = rims.chunk_by(|a, b| a.corner / 3 == b.corner / 3);
    let blots = faces.filter(|face| face.len() == 3 && face.iter().all(|rim| rim.flat));
    let mut groups = scratch::collect(blots.flatten().map(|rim| directions.group(vertex(rim))))?;
    sort::by_number(&mut groups, |&group| group)?;
    rims.retain(|rim| groups.binary_search(&directions.group(vertex(rim))).is_ok());
    let lifted = |rim: &OnRim| (vertex(rim), directions.get(vertex(rim)) + rim.lift);
    let splits = scratch::collect(rims.iter().map(lifted))?;
    directions.split(splits.into_iter())
}
