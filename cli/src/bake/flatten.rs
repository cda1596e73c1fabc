//! Normals for primitives that have none, which glTF defines to be flat-shaded.
//!
//! The bake is relative to the normal, so the file must state one. The library's own are smooth
//! across shared vertices, which would change how the model looks.

use anyhow::{Result, bail};
use glam::{DVec3, Vec3};
use serde_json::Value;

use crate::gltf::{Accessor, Document, Primitive, Role, json};

pub fn add_flat_normals(document: &mut Document, primitive: &mut Primitive) -> Result<()> {
    // glTF ignores tangents that come without normals; beside new ones they would come to life.
    json::remove(&mut primitive.json_mut(document)["attributes"], "TANGENT");
    for target in primitive.targets_mut(document) {
        json::remove(target, "TANGENT");
        json::remove(target, "NORMAL");
    }
    let triangles = primitive.triangles(document)?;
    let mut positions = primitive.read(document, "POSITION")?;
    let (mut normals, creased) = flat_normals(&positions, &triangles);
    let shares_vertices = primitive.is_indexed(document) || triangles.len() * 3 > positions.len();
    // A morph target can crease what is flat at rest.
    if creased || (shares_vertices && !primitive.targets(document).is_empty()) {
        split(document, primitive, triangles.as_flattened())?;
        positions = primitive.read(document, "POSITION")?;
        normals = flat_normals(&positions, &primitive.triangles(document)?).0;
    }
    let accessor = document.put(
        None,
        &Accessor::of_floats(&normals),
        Role::Attribute("NORMAL"),
    )?;
    primitive.json_mut(document)["attributes"]["NORMAL"] = accessor.into();

    let triangles = primitive.triangles(document)?;
    for target in 0..primitive.targets(document).len() {
        let Some(moves) = document.attribute(primitive.target(document, target), "POSITION")?
        else {
            continue;
        };
        let morphed = flat_normals(&combine(&positions, &moves, 1.0), &triangles).0;
        let deltas = Accessor::of_floats(&combine(&morphed, &normals, -1.0));
        let deltas = document.put(None, &deltas, Role::Deltas("NORMAL"))?;
        primitive.targets_mut(document)[target]["NORMAL"] = deltas.into();
    }
    Ok(())
}

/// `a + b * weight` for each vertex.
fn combine(a: &[[f32; 3]], b: &[[f32; 3]], weight: f32) -> Vec<[f32; 3]> {
    a.iter()
        .zip(b)
        .map(|(&a, &b)| (Vec3::from(a) + Vec3::from(b) * weight).into())
        .collect()
}

/// Each vertex's face normal, and whether any vertex lies on faces that disagree.
fn flat_normals(positions: &[[f32; 3]], triangles: &[[u32; 3]]) -> (Vec<[f32; 3]>, bool) {
    let mut normals: Vec<Option<Vec3>> = vec![None; positions.len()];
    let mut creased = false;
    for triangle in triangles {
        // In doubles, since the squared area of a tiny triangle underflows a float.
        let [a, b, c] = triangle.map(|i| DVec3::from(Vec3::from(positions[i as usize])));
        if let Some(face) = (b - a)
            .cross(c - a)
            .try_normalize()
            .map(|face| face.as_vec3())
        {
            for &i in triangle {
                creased |= !normals[i as usize]
                    .get_or_insert(face)
                    .abs_diff_eq(face, 1e-4);
            }
        }
    }
    (
        normals
            .into_iter()
            .map(|normal| normal.unwrap_or(Vec3::Z).into())
            .collect(),
        creased,
    )
}

/// Makes the primitive an unindexed list with a vertex for each of `corners`.
fn split(document: &mut Document, primitive: &mut Primitive, corners: &[u32]) -> Result<()> {
    let mut item = primitive.json(document).clone();
    if let Some(name) = primitive.fragile_extension(document) {
        bail!(
            "it has no normals, and splitting its vertices for flat ones could break {name:?}; export it with normals"
        );
    }
    let mut pick = |set: &Value, role: fn(&str) -> Role| -> Result<Value> {
        let mut picked = set.clone();
        for (name, old) in json::attributes(set)? {
            let values = document.accessor(old)?.picked(corners);
            picked[name] = document.put(Some(old), &values, role(name))?.into();
        }
        Ok(picked)
    };
    item["attributes"] = pick(&item["attributes"], |name| Role::Attribute(name))?;
    if item["targets"].is_array() {
        item["targets"] = json::list(&item, "targets")
            .iter()
            .map(|target| pick(target, |name| Role::Deltas(name)))
            .collect::<Result<_>>()?;
    }
    json::remove(&mut item, "indices");
    json::remove(&mut item, "mode");
    *primitive.json_mut(document) = item;
    *primitive = primitive.unindexed();
    Ok(())
}
