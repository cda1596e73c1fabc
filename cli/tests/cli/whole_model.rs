//! Meshes baked together, and the warnings for those that can show no line.

use glam::{Mat4, Vec3};
use serde_json::json;

use crate::model::Model;
use crate::program::{BAKE, Folder, assert_has, bake};
use crate::shapes::{CORNER, Cube, assert_close, cube, skin};

/// A cube without its +X face, and that face as a second mesh, stored as `undo` leaves it.
fn box_and_lid(undo: Mat4) -> Model {
    let mut model = Model::new();
    let mut lid = Cube::new();
    for (position, normal) in lid.positions.iter_mut().zip(&mut lid.normals) {
        *position = undo.transform_point3((*position).into()).into();
        *normal = undo.transform_vector3((*normal).into()).normalize().into();
    }
    for (cube, vertices) in [(Cube::new(), 4..24), (lid, 0..4)] {
        let indices = model.indices(&cube.indices[..vertices.len() / 4 * 6]);
        let attributes = cube.attributes(&mut model, vertices);
        model.mesh(json!([{"attributes": attributes, "indices": indices}]));
    }
    model
}

fn placing() -> Mat4 {
    Mat4::from_translation(Vec3::new(3.0, 4.0, 5.0))
        * Mat4::from_rotation_y(1.0)
        * Mat4::from_scale(Vec3::splat(2.0))
}

#[track_caller]
fn assert_joined(model: &Model) {
    let baked = bake(model, "");
    let lid = baked.primitives().nth(1).unwrap();
    let offsets = baked.offsets(lid, None).into_iter();
    let placed: Vec<Vec3> = offsets
        .map(|offset| placing().transform_vector3(offset) / 2.0)
        .collect();
    let corners = Cube::new().positions.into_iter().take(4);
    assert_close(
        &placed,
        &Vec::from_iter(corners.map(|at| Vec3::from(at) * CORNER)),
        0.05,
    );
    assert_eq!(baked.first()["indices"], model.first()["indices"]);
}

#[test]
fn meshes_share_a_border_through_their_nodes() {
    let mut model = box_and_lid(placing().inverse());
    model.json["nodes"][1]["matrix"] = json!(placing().to_cols_array());
    assert_joined(&model);
}

#[test]
fn skins_share_a_border_through_their_bind_poses_however_they_are_posed() {
    let mut model = box_and_lid(placing().inverse());
    let [root, tip] = skin(&mut model, |_| 1.0);
    let binds = model.floats(&[placing().to_cols_array(); 2]);
    model.json["nodes"][1]["skin"] = model
        .push(
            "skins",
            json!({"joints": [root, tip], "inverseBindMatrices": binds}),
        )
        .into();
    model.json["nodes"][tip]["translation"] = json!([0, 7, 0]);
    assert_joined(&model);
}

#[test]
fn a_mesh_that_is_placed_twice_or_in_another_scene_is_baked_alone() {
    let mut twice = box_and_lid(Mat4::IDENTITY);
    let mut apart = twice.clone();
    twice.push("nodes", json!({"mesh": 1, "translation": [9, 0, 0]}));
    twice.json["scenes"][0]["nodes"] = json!([0, 1, 2]);
    apart.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
    for model in [twice, apart] {
        let baked = bake(&model, "");
        let offsets = baked.offsets(baked.primitives().nth(1).unwrap(), None);
        assert_close(&offsets[..4], &[Vec3::X; 4], 0.02);
        assert!(offsets.len() > 4);
    }
}

fn warnings(model: &Model) -> String {
    Folder::with(model).run(BAKE).err
}

#[test]
fn a_vertex_alpha_of_zero_throughout_is_named() {
    let mut model = cube();
    let mut colors = [[1.0, 1.0, 1.0, 0.0]; 24];
    model.set("COLOR_0", &colors);
    let warning = warnings(&model);
    assert!(
        warning.starts_with("warning: mesh 0 \"Prop\" will show no line: its vertex alpha"),
        "{warning}"
    );
    colors[3][3] = 1.0;
    model.set("COLOR_0", &colors);
    assert_eq!(warnings(&model), "");
}

#[test]
fn a_part_that_is_inside_out_is_named() {
    // Mirrored with its normals, which then disagree with the winding; or with the normals made
    // again, which leaves only the closed shape to tell by.
    for (normal_sign, faces, count) in [(1.0, 5, 10), (1.0, 6, 12), (-1.0, 6, 12)] {
        let (mut model, mut mirrored) = (cube(), Cube::new());
        for (position, normal) in mirrored.positions.iter_mut().zip(&mut mirrored.normals) {
            position[0] = 5.0 - position[0];
            *normal = (Vec3::from(*normal) * Vec3::new(-1.0, 1.0, 1.0) * normal_sign).into();
        }
        let attributes = mirrored.attributes(&mut model, 0..24);
        let part = json!({"attributes": attributes, "indices": model.indices(&mirrored.indices[..6 * faces])});
        model.json["meshes"][0]["primitives"] = json!([model.first(), part]);
        let warning = warnings(&model);
        assert!(
            warning.contains(&format!(
                "mesh 0 \"Prop\" has {count} triangles that are inside out"
            )),
            "{warning}"
        );
    }
    // A mirroring node is no fault: glTF turns its winding round.
    let mut model = cube();
    model.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    assert_eq!(warnings(&model), "");
}

#[test]
fn a_leaf_with_edited_normals_is_not_inside_out() {
    let mut model = Model::new();
    let mut leaf = crate::shapes::sheet(&mut model, 2, 0.0);
    leaf["attributes"]["NORMAL"] = model.floats(&[[0.0, 0.8, -0.6]; 9]).into();
    model.mesh(json!([leaf]));
    assert_eq!(warnings(&model), "");
}

/// 900 million deltas are within the limit on morph targets, and their tangent deltas take 10 GiB.
#[cfg(unix)]
#[test]
fn morph_targets_that_could_not_fit_a_glb_are_refused_before_the_work() {
    let mut model = Model::new();
    let sheet = crate::shapes::sheet(&mut model, 299, 0.0);
    let target = json!({"NORMAL": sheet["attributes"]["POSITION"]});
    model.mesh(json!([sheet]));
    model.first_mut()["targets"] = vec![target; 10_000].into();
    let folder = Folder::with(&model);
    for command in ["bake", "bake --keep-geometry", "outline"] {
        // 256 MiB, and 5 seconds on a core.
        let line = format!("{command} in.glb -o out.glb");
        let message = folder.under("ulimit -v 262144; ulimit -t 5", &line);
        assert_has(&message, &["over a GLB's 4 GiB"]);
    }
}
