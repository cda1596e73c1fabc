//! The hull that `outline` adds.

use glam::Vec3;
use serde_json::{Value, json};

use crate::keeping::assert_only_added_to;
use crate::model::{Model, list, number};
use crate::program::{BAKE, Folder, bake, run_on};
use crate::shapes::{CORNER, Cube, assert_close, character, cube, halves, sheet};

fn outline(model: &Model, flags: &str) -> Model {
    run_on(model, "outline", flags)
}

fn hull(model: &Model, mesh: usize) -> &Value {
    let primitives = list(&model.json["meshes"][mesh]["primitives"]);
    assert!(primitives.len() > 1);
    primitives.last().unwrap()
}

fn material<'a>(model: &'a Model, primitive: &Value) -> &'a Value {
    &model.json["materials"][number(&primitive["material"])]
}

/// The hull of a cube is a larger cube with these half sides.
#[track_caller]
fn assert_reaches(model: &Model, mesh: usize, half: Vec3) {
    let positions = model.positions(hull(model, mesh));
    let found: Vec<Vec3> = positions.iter().map(|at| at.abs()).collect();
    assert_close(
        &found,
        &vec![half; found.len()],
        0.02 * (half.min_element() - 1.0),
    );
}

#[test]
fn the_hull_is_unlit_faces_inward_and_follows_skin_and_morphs() {
    let mut model = character();
    model.set("COLOR_0", &[[1.0, 0.0, 0.0, 0.5]; 24]);
    let result = outline(&model, "--width 0.2 --color #ff8000");
    assert_reaches(&result, 0, Vec3::splat(1.0 + 0.1 * CORNER));
    let hull = hull(&result, 0);
    let positions = result.positions(hull);
    let triangles = result.triangles(hull);
    assert_eq!(triangles.len(), 12);
    for [a, b, c] in triangles
        .iter()
        .map(|corners| corners.map(|i| positions[i]))
    {
        assert!((b - a).cross(c - a).dot(a) < 0.0);
    }
    assert_eq!(result.read(&hull["attributes"]["WEIGHTS_0"])[5].x, 1.0);
    assert_eq!(
        result.vectors(&hull["targets"][0]["POSITION"]),
        [Vec3::Y / 2.0; 24]
    );
    assert_eq!(hull["extras"], model.first()["extras"]);
    let ink = material(&result, hull);
    assert!(ink["extensions"]["KHR_materials_unlit"].is_object() && ink["doubleSided"].is_null());
    assert_eq!(
        ink["pbrMetallicRoughness"]["baseColorFactor"],
        json!([1.0, 0.215861, 0.0, 1])
    );

    assert_eq!(result.first(), model.first());
    let mut rest = result.clone();
    for pointer in ["/meshes/0/primitives", "/materials", "/extensionsUsed"] {
        rest.json
            .pointer_mut(pointer)
            .unwrap()
            .as_array_mut()
            .unwrap()
            .pop();
    }
    assert_only_added_to(&model, &rest);
}

#[test]
fn the_hulls_weights_sum_to_one_though_the_models_do_not() {
    let mut model = character();
    model.set("WEIGHTS_0", &[[0.99, 0.0, 0.0, 0.0]; 24]);
    let result = Model::from_glb(&inkhull_cli::outline_bytes(&model.glb()).unwrap());
    assert_eq!(
        result.vectors(&hull(&result, 0)["attributes"]["WEIGHTS_0"]),
        [Vec3::X; 24]
    );
}

#[test]
fn a_morph_that_turns_the_surface_turns_the_hull() {
    let (mut model, cube) = (cube(), Cube::new());
    let turn = |values: &[[f32; 3]]| {
        Vec::from_iter(values.iter().map(|&[x, y, z]| [z - x, 0.0 * y, -x - z]))
    };
    model.first_mut()["targets"] = json!([{"POSITION": model.floats(&turn(&cube.positions)), "NORMAL": model.floats(&turn(&cube.normals))}]);
    let result = outline(&model, "--width 0.2");
    let hull = hull(&result, 0);
    let rest = result.positions(hull);
    let expected = Vec::from_iter(rest.iter().map(|at| Vec3::new(at.z, at.y, -at.x) - at));
    assert_close(
        &result.vectors(&hull["targets"][0]["POSITION"]),
        &expected,
        0.005,
    );
}

#[test]
fn the_width_is_in_the_models_units_at_every_scale_of_a_mesh() {
    let mut model = cube();
    model.json["nodes"] = json!([{"mesh": 0, "scale": [100, 100, 100]}, {"mesh": 0, "scale": [-10, 5, 10]}, {"mesh": 0, "scale": [100, -100, 100]}]);
    model.json["scenes"][0]["nodes"] = json!([0, 1, 2]);
    let result = outline(&model, "--width 1");
    let meshes: Vec<usize> = list(&result.json["nodes"])
        .iter()
        .map(|node| number(&node["mesh"]))
        .collect();
    assert_eq!(meshes, [0, 1, 0]);
    assert_reaches(&result, 0, Vec3::splat(1.0 + CORNER / 100.0));
    assert_reaches(&result, 1, 1.0 + CORNER / Vec3::new(10.0, 5.0, 10.0));
    assert!(outline(&result, "--width 1").glb() == result.glb());
    // The model is 200 long.
    assert!(outline(&model, "").glb() == outline(&model, "--width 0.4").glb());
}

/// A VRM 0.x sheet whose left half is cut away.
fn cut_out() -> Model {
    let mut model = Model::new();
    let mut sheet = sheet(&mut model, 4, 0.0);
    let texture = json!({"index": halves(&mut model, [0; 4], [0, 0, 255, 255])});
    let material = json!({"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {"baseColorTexture": texture}});
    sheet["material"] = model.push("materials", material).into();
    model.mesh(json!([sheet]));
    model.json["extensionsUsed"] = json!(["VRM"]);
    model.json["extensions"]["VRM"]["materialProperties"] = json!([{"shader": "VRM/UnlitCutout"}]);
    model
}

#[test]
fn a_cut_out_cuts_the_hull_and_does_not_tint_it() {
    let result = outline(&cut_out(), "--color ff0000 --width 0.1");
    let hull = hull(&result, 0);
    let ink = material(&result, hull);
    assert_eq!(
        (&ink["alphaMode"], &ink["alphaCutoff"]),
        (&json!("MASK"), &json!(0.25))
    );
    let texture =
        &result.json["textures"][number(&ink["pbrMetallicRoughness"]["baseColorTexture"]["index"])];
    let view = &result.json["images"][number(&texture["source"])]["bufferView"];
    let stencil = image::load_from_memory(result.view_bytes(view))
        .unwrap()
        .into_rgba8();
    assert_eq!(stencil.into_raw(), [255, 255, 255, 0, 255, 255, 255, 255]);
    assert!(hull["attributes"]["TEXCOORD_0"].is_number());
    // The rim is on the right alone.
    let bounds = result.accessor(&hull["attributes"]["POSITION"]);
    assert!(bounds["min"][0] == 0.0 && bounds["max"][0].as_f64() > Some(1.08));
    assert_eq!(
        list(&result.json["extensions"]["VRM"]["materialProperties"]).len(),
        2
    );
}

#[test]
fn a_second_run_replaces_the_hull_and_a_bake_leaves_it_alone() {
    for model in [character(), cut_out()] {
        let flags = "--color 00ff00 --width 0.05";
        let first = outline(&model, "--color ff0000 --width 0.3");
        assert!(outline(&first, flags).glb() == outline(&model, flags).glb());

        let baked = bake(&first, "");
        assert_eq!(hull(&baked, 0), hull(&first, 0));
        let again = outline(&baked, flags);
        assert_eq!(again.primitives().count(), 2);
        assert_eq!(again.first(), baked.first());
    }
}

#[test]
fn blended_and_masked_meshes_get_no_hull() {
    let mut model = cube();
    let [mut glass, mut masked] = [0, 1].map(|_| model.first().clone());
    glass["material"] = model
        .push("materials", json!({"alphaMode": "BLEND"}))
        .into();
    masked["attributes"]["COLOR_0"] = model.floats(&[[1.0, 1.0, 1.0, 0.0]; 24]).into();
    let mut only = model.clone();
    model.mesh(json!([glass]));
    model.mesh(json!([masked]));
    assert_eq!(outline(&model, "").primitives().count(), 4);

    *only.first_mut() = glass;
    Folder::with(&only).refuses("outline in.glb -o in.glb", "nothing in it has a line");
    // On a whole model, an alpha of 0 is an exporter's.
    *only.first_mut() = masked;
    assert_reaches(&outline(&only, "--width 1"), 0, Vec3::splat(1.0 + CORNER));
}

/// How far the hull lifts the middle of a sheet that lies 0.02 under a larger one.
fn lift_under(cells: u32, cover: Value, cover_faces: f32) -> f32 {
    let mut model = Model::new();
    let [under, mut over] = [sheet(&mut model, cells, 0.0), sheet(&mut model, 7, 0.0)];
    over["material"] = model.push("materials", cover).into();
    model.mesh(json!([under]));
    model.mesh(json!([over]));
    model.json["nodes"][1]["scale"] = json!([3, 3, cover_faces]);
    model.json["nodes"][1]["translation"] = json!([-1, -1, 0.02]);
    let result = outline(&model, "--width 0.03 --keep-geometry");
    let positions = result.positions(hull(&result, 0));
    let is_middle = |at: &&Vec3| (at.x - 0.5).hypot(at.y - 0.5) < 0.01;
    positions.iter().find(is_middle).unwrap().z
}

#[test]
fn the_hull_does_not_come_out_through_a_surface_that_covers_it() {
    for (cells, cover, cover_faces, lift) in [
        (8, json!({}), 1.0, 0.01),
        // It has no line to show in the other's place.
        (8, json!({"alphaMode": "BLEND"}), 1.0, 0.03),
        // It faces the sheet, so the hull goes into it and not out of it.
        (8, json!({}), -1.0, 0.03),
        // The line would thin far from the vertex.
        (2, json!({}), 1.0, 0.03),
    ] {
        let found = lift_under(cells, cover, cover_faces);
        assert!((found - lift).abs() < 0.001, "{found} is not {lift}");
    }
}

#[test]
fn the_hull_does_not_fold_over_in_a_narrow_hollow() {
    // A gutter of radius 0.05, under a line twice as wide.
    let mut model = Model::new();
    let mut gutter = sheet(&mut model, 8, 0.0);
    let flat = model.vectors(&gutter["attributes"]["POSITION"]);
    let normal = |at: &Vec3| Vec3::new((1.0 - 2.0 * at.x).sin(), 0.0, (1.0 - 2.0 * at.x).cos());
    let bent = |at: &Vec3| (Vec3::Y * at.y - 0.05 * normal(at)).to_array();
    let normals = Vec::from_iter(flat.iter().map(|at| normal(at).to_array()));
    gutter["attributes"]["POSITION"] = model.floats(&Vec::from_iter(flat.iter().map(bent))).into();
    gutter["attributes"]["NORMAL"] = model.floats(&normals).into();
    model.mesh(json!([gutter]));
    let result = outline(&model, "--width 0.1 --keep-geometry");
    let positions = result.positions(hull(&result, 0));
    let triangles = result.triangles(hull(&result, 0));
    assert_eq!(triangles.len(), 128);
    for [a, b, c] in triangles
        .iter()
        .map(|corners| corners.map(|i| positions[i]))
    {
        assert!((b - a).cross(c - a).z < 0.0, "{a} {b} {c}");
    }
    assert!(positions.iter().all(|at| at.z > -0.03));
}

#[test]
fn an_artists_own_outline_shell_gets_no_hull_and_no_warning() {
    let (mut model, mut shell) = (cube(), Cube::new());
    for position in &mut shell.positions {
        *position = position.map(|x| -1.1 * x);
    }
    let attributes = shell.attributes(&mut model, 0..24);
    let ink = json!({"pbrMetallicRoughness": {"baseColorFactor": [0.02, 0.01, 0.01, 1]}});
    let ink = model.push("materials", ink);
    let indices = model.indices(&shell.indices);
    model.mesh(json!([{"attributes": attributes, "indices": indices, "material": ink}]));
    // A dark part that faces outward is no shell.
    model.first_mut()["material"] = ink.into();
    let result = outline(&model, "--width 1");
    assert_reaches(&result, 0, Vec3::splat(1.0 + CORNER));
    assert_eq!(result.primitives().count(), 3);
    assert_eq!(Folder::with(&model).run(BAKE).err, "");
}

#[test]
fn bad_flags_are_refused() {
    let folder = Folder::with(&cube());
    for (flag, value, cause) in [
        ("--width", "0", "positive"),
        ("--width", "-1", "positive"),
        ("--width", "inf", "positive"),
        ("--color", "red", "hexadecimal"),
        ("--color", "+12345", "hexadecimal"),
    ] {
        folder.refuses(&format!("outline in.glb -o out.glb {flag} {value}"), cause);
    }
}
