//! Writing a baked mesh back into its primitives.

use anyhow::Result;
use glam::{Vec3, Vec4};
use inkhull::BakedPart;
use serde_json::{Value, json};

use super::layout::Layout;
use super::morph::Frames;
use super::source::{Set, Source};
use super::summary::Summary;
use super::vertices::Baked;
use crate::gltf::{Accessor, Document, Format, Role, json};

pub fn store(
    document: &mut Document,
    source: &Source,
    part: &BakedPart,
    summary: &mut Summary,
) -> Result<()> {
    let baked = Baked::of(part)?;
    let positions = &source.vertices.positions;
    let layouts: Vec<Layout> = (source.sets.iter())
        .map(|set| Layout::new(set, part, positions))
        .collect();
    let buffers = || source.sets.iter().zip(&layouts);

    // The targets come first, while the primitives still show which of them had tangents.
    let mut frames = None;
    for target in 0..source.target_count(document) {
        let normals = source.deltas(document, target, "NORMAL")?;
        let mut tangents = source.deltas(document, target, "TANGENT")?;
        let lacks_turn = |set: &Set| {
            let moves = set.first().target(document, target);
            !set.first().has(document, "TANGENT")
                && matches!(json::index(moves, "NORMAL"), Ok(Some(_)))
        };
        let turning: Vec<bool> = source.sets.iter().map(lacks_turn).collect();
        if let Some(normals) = normals.as_ref().filter(|_| turning.contains(&true)) {
            let frames = frames.get_or_insert_with(|| Frames::new(positions, part, &baked));
            let turns = frames.tangent_deltas(normals);
            let tangents = tangents.get_or_insert_with(|| vec![[0.0; 3]; turns.len()]);
            for (Set { range, .. }, _) in source.sets.iter().zip(&turning).filter(|pair| *pair.1) {
                tangents[range.clone()].copy_from_slice(&turns[range.clone()]);
            }
            summary.morphs += 1;
        }
        for ((set, layout), gains_tangents) in buffers().zip(turning) {
            let deltas = [
                ("NORMAL", &normals, false),
                ("TANGENT", &tangents, gains_tangents),
            ];
            let deltas = deltas.map(|(name, all, needed)| {
                let sources = layout
                    .baked
                    .iter()
                    .map(|&i| part.sources()[i as usize] as usize);
                let own = sources.map(|i| all.as_ref().map_or([0.0; 3], |all| all[i]));
                (name, own.collect(), needed)
            });
            store_target(document, set, layout, target, deltas)?;
        }
    }

    for (set, layout) in buffers() {
        store_attributes(document, set, layout, &baked)?;
        store_indices(document, source, set, layout)?;
        summary.vertices += layout.baked.len() - layout.added;
        summary.added_vertices += layout.added;
    }
    summary.rim_triangles += part.added().rim_triangles;
    summary.stitch_triangles += part.added().stitch_triangles;
    summary.reports.push(baked.report);
    Ok(())
}

fn store_attributes(
    document: &mut Document,
    set: &Set,
    layout: &Layout,
    baked: &Baked,
) -> Result<()> {
    let mut item = set.first().attributes(document).clone();
    let own = ["NORMAL", "TANGENT", "COLOR_0"];
    copy_others(document, &mut item, &own, set, layout, |name| {
        Role::Attribute(name)
    })?;
    let [normal, tangent, color] = own.map(Role::Attribute);
    let normals = layout.share(&baked.normals);
    replace(document, &mut item, normal, layout, &normals, |n| {
        unit(n.into()).into()
    })?;
    let tangents = layout.share(&baked.tangents);
    replace(document, &mut item, tangent, layout, &tangents, |t| {
        unit(Vec3::from_slice(&t))
            .extend(if t[3] < 0.0 { -1.0 } else { 1.0 })
            .into()
    })?;
    let clamp = |color: [f32; 4]| Vec4::from(color).clamp(Vec4::ZERO, Vec4::ONE).to_array();
    let colors: Vec<_> = layout.share(&baked.colors).into_iter().map(clamp).collect();
    // Normals that an earlier bake repaired move the last bit, which is no reason to grow the file.
    let same = |had: Vec<[f32; 4]>| {
        let mut pairs = had.as_flattened().iter().zip(colors.as_flattened());
        had.len() == colors.len() && pairs.all(|(had, new)| (had - new).abs() < 1e-5)
    };
    if !document
        .attribute(&item, "COLOR_0")
        .ok()
        .flatten()
        .is_some_and(same)
    {
        let old = json::index(&item, "COLOR_0")?;
        item["COLOR_0"] = document
            .put(old, &Accessor::of_floats(&colors), color)?
            .into();
    }
    for (primitive, _) in &set.primitives {
        set_members(&mut primitive.json_mut(document)["attributes"], &item);
    }
    Ok(())
}

/// `deltas` has the normals' and the tangents', each with whether it is needed even if all zero.
fn store_target(
    document: &mut Document,
    set: &Set,
    layout: &Layout,
    target: usize,
    deltas: [(&str, Vec<[f32; 3]>, bool); 2],
) -> Result<()> {
    let Some(mut item) = set.first().targets(document).get(target).cloned() else {
        return Ok(());
    };
    // A colour morph would now bend the outline.
    json::remove(&mut item, "COLOR_0");
    copy_others(
        document,
        &mut item,
        &["NORMAL", "TANGENT"],
        set,
        layout,
        |name| Role::Deltas(name),
    )?;
    for (name, values, needed) in deltas {
        let moves = || values.iter().any(|delta| *delta != [0.0; 3]);
        // glTF forbids an empty target, and dropping one would renumber the others' weights.
        if needed || item == json!({}) || json::index(&item, name)?.is_some() || moves() {
            replace(
                document,
                &mut item,
                Role::Deltas(name),
                layout,
                &values,
                |delta| delta,
            )?;
        }
    }
    for (primitive, _) in &set.primitives {
        primitive.targets_mut(document)[target] = item.clone();
    }
    Ok(())
}

/// Copies each attribute of `item` but `except` for the buffer's new vertices, bit for bit.
fn copy_others(
    document: &mut Document,
    item: &mut Value,
    except: &[&str],
    set: &Set,
    layout: &Layout,
    role: fn(&str) -> Role,
) -> Result<()> {
    if layout.picks.iter().copied().eq(0..set.range.len() as u32) {
        return Ok(());
    }
    let old = item.clone();
    for (name, index) in json::attributes(&old)? {
        if !except.contains(&name) {
            let values = document.accessor(index)?.picked(&layout.picks);
            item[name] = document.put(Some(index), &values, role(name))?.into();
        }
    }
    Ok(())
}

/// Gives an attribute `values`. It keeps its format if they are the values that it had, and
/// otherwise becomes floats, each passed through `finish`.
fn replace<const N: usize>(
    document: &mut Document,
    item: &mut Value,
    role: Role,
    layout: &Layout,
    values: &[[f32; N]],
    finish: impl Fn([f32; N]) -> [f32; N],
) -> Result<()> {
    let old = json::index(item, role.name())?;
    let copy = old.map(|old| document.accessor(old)).transpose()?;
    let copy = copy.map(|copy| copy.picked(&layout.picks));
    let new = match copy.filter(|copy| copy.floats().is_ok_and(|had| had == values)) {
        Some(copy) => copy,
        None => Accessor::of_floats(&values.iter().copied().map(finish).collect::<Vec<_>>()),
    };
    item[role.name()] = document.put(old, &new, role)?.into();
    Ok(())
}

/// Quantised vectors are only nearly unit, which glTF does not allow once they are floats.
fn unit(vector: Vec3) -> Vec3 {
    if vector.is_normalized() {
        vector
    } else {
        vector.normalize_or(Vec3::Z)
    }
}

/// Primitives may list the same attributes in different orders, and each keeps its own.
fn set_members(object: &mut Value, members: &Value) {
    for (name, value) in members.as_object().into_iter().flatten() {
        object[name] = value.clone();
    }
}

/// A strip, a fan or a bare list of vertices that gains triangles becomes an indexed list.
fn store_indices(
    document: &mut Document,
    source: &Source,
    set: &Set,
    layout: &Layout,
) -> Result<()> {
    for (&(primitive, submesh), indices) in set.primitives.iter().zip(&layout.indices) {
        let old = json::index(primitive.json(document), "indices")?;
        let had = &source.vertices.indices[source.vertices.submesh(submesh)];
        let same = had
            .iter()
            .map(|index| index - set.range.start as u32)
            .eq(indices.iter().copied());
        if same && (old.is_some() || layout.picks.len() == set.range.len()) {
            continue;
        }
        let format = old
            .map(|old| Format::of(&document.json["accessors"][old]))
            .transpose()?;
        let values = Accessor::of_indices(indices, format.map(|format| format.component));
        let accessor = document.put(old, &values, Role::Indices)?;
        let item = primitive.json_mut(document);
        item["indices"] = accessor.into();
        if json::index(item, "mode")? != Some(4) {
            json::remove(item, "mode");
        }
    }
    Ok(())
}
