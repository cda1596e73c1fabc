//! Draco and meshopt files.

use glam::Vec3;
use optimesh::indexcodec::encode_index_buffer;
use optimesh::vertexcodec::encode_vertex_buffer_level;
use serde_json::{Value, json};

use crate::model::{Model, list, number};
use crate::node;
use crate::program::{BAKE, Folder, PREVIEW, bake, run_on};
use crate::shapes::{assert_close, assert_even_cube, character, cube, skin};

const DRACO: &str = "KHR_draco_mesh_compression";
const MESHOPT: &str = "EXT_meshopt_compression";

/// Prints the stream, as a JSON list, for the JSON of `[indices, [[width, values], ...]]`.
const ENCODE: &str = r#"
const [indices, attributes] = JSON.parse(process.argv[1]);
require("draco3d").createEncoderModule({}).then(draco => {
  const mesh = new draco.Mesh(), builder = new draco.MeshBuilder(), encoder = new draco.Encoder();
  builder.AddFacesToMesh(mesh, indices.length / 3, new Uint32Array(indices));
  attributes.forEach(([width, values], i) => {
    const kind = [draco.POSITION, draco.NORMAL, draco.TEX_COORD][i] ?? draco.GENERIC, count = values.length / width;
    if (i === 3) builder.AddUInt8Attribute(mesh, kind, count, width, new Uint8Array(values));
    else builder.AddFloatAttribute(mesh, kind, count, width, new Float32Array(values));
    encoder.SetAttributeQuantization(kind, 10);
  });
  const stream = new draco.DracoInt8Array(), length = encoder.EncodeMeshToDracoBuffer(mesh, stream);
  console.log(JSON.stringify(Array.from({ length }, (_, i) => stream.GetValue(i) & 255)));
});
"#;

fn require(model: &mut Model, extension: &str) {
    model.push("extensionsUsed", extension.into());
    model.push("extensionsRequired", extension.into());
}

/// A skinned cube whose weights do not survive rounding.
fn draco() -> Model {
    let mut model = cube();
    skin(&mut model, |at| 0.4 + 0.27 * at.y + 0.05 * at.x);
    let item = model.first().clone();
    let (mut attributes, mut ids) = (Vec::new(), json!({}));
    for ((name, accessor), width) in item["attributes"]
        .as_object()
        .unwrap()
        .iter()
        .zip([3, 3, 2, 4, 4])
    {
        let values = model.read(accessor);
        let values = values
            .iter()
            .flat_map(|value| value.to_array().into_iter().take(width));
        ids[name] = attributes.len().into();
        attributes.push((width, values.collect::<Vec<f32>>()));
    }
    let input = json!([model.triangles(&item).concat(), attributes]).to_string();
    let stream = node::run("draco3d@1.5.9", &["-e", ENCODE, &input].map(AsRef::as_ref));
    let view = model.view(&serde_json::from_str::<Vec<u8>>(&stream).unwrap());
    model.first_mut()["extensions"][DRACO] = json!({"bufferView": view, "attributes": ids});
    for accessor in model.json["accessors"].as_array_mut().unwrap() {
        accessor.as_object_mut().unwrap().remove("bufferView");
    }
    require(&mut model, DRACO);
    model
}

/// Moves a view into the fallback buffer, with `stream` in its place.
fn compress(model: &mut Model, view: usize, stream: &[u8], mut extension: Value) {
    let length = number(&extension["count"]) * number(&extension["byteStride"]);
    let start = model.json["buffers"][1].get("byteLength").map_or(0, number);
    extension["buffer"] = 0.into();
    extension["byteOffset"] = model.bin.len().into();
    extension["byteLength"] = stream.len().into();
    model.bin.extend(stream);
    model.bin.resize(model.bin.len().next_multiple_of(4), 0);
    model.json["buffers"] = json!([
        {"byteLength": model.bin.len()},
        {"byteLength": start + length, "extensions": {MESHOPT: {"fallback": true}}},
    ]);
    model.json["bufferViews"][view] = json!({"buffer": 1, "byteOffset": start, "byteLength": length, "extensions": {MESHOPT: extension}});
}

/// What `encode` writes. It returns the length.
fn encoded(encode: impl FnOnce(&mut [u8]) -> usize) -> Vec<u8> {
    let mut stream = vec![0; 1 << 16];
    let length = encode(&mut stream);
    stream[..length].to_vec()
}

/// The character, with its positions, its indices and the keys of its clip compressed.
fn meshopt() -> Model {
    let mut model = character();
    let keys = model.json["animations"][0]["samplers"][0]["output"].clone();
    // Whole numbers, in the exponential filter's form: 24 bits, times two to the power of 0.
    let whole = |at: &Vec3| at.to_array().map(|x| x as i32 & 0xff_ffff);
    for accessor in [0.into(), keys] {
        let values: Vec<[i32; 3]> = model.vectors(&accessor).iter().map(whole).collect();
        let bytes = bytemuck::cast_slice(&values);
        let stream = encoded(|out| encode_vertex_buffer_level(out, bytes, values.len(), 12, 2, 0));
        let extension = json!({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": values.len(), "byteStride": 12});
        let view = number(&model.accessor(&accessor)["bufferView"]);
        compress(&mut model, view, &stream, extension);
    }
    let indices = model.corners();
    let stream = encoded(|out| encode_index_buffer(out, &indices));
    compress(
        &mut model,
        3,
        &stream,
        json!({"mode": "TRIANGLES", "count": 36, "byteStride": 4}),
    );
    require(&mut model, MESHOPT);
    model
}

#[test]
#[ignore = "needs Node.js and npm, for Draco's encoder"]
fn every_command_reads_them_and_writes_plain_geometry() {
    for (model, kind) in [(draco(), "Draco"), (meshopt(), "meshopt")] {
        let folder = Folder::with(&model);
        assert!(
            folder
                .run(BAKE)
                .out
                .contains(&format!("compressed with {kind}"))
        );
        folder.run(PREVIEW);
        let baked = bake(&model, "");
        assert_even_cube(&baked);
        for result in [baked, run_on(&model, "outline", "")] {
            let text = result.json.to_string();
            assert!(
                !text.contains("compression") && !text.contains("extensionsRequired"),
                "{text}"
            );
            assert_eq!(list(&result.json["buffers"]).len(), 1);
        }
    }
}

#[test]
#[ignore = "needs Node.js and npm, for Draco's encoder"]
fn the_decoded_values_are_those_that_were_encoded() {
    let baked = bake(&draco(), "");
    let [positions, joints, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"]
        .map(|name| baked.vectors(&baked.first()["attributes"][name]));
    let shares = positions.iter().map(|at| 0.4 + 0.27 * at.y + 0.05 * at.x);
    assert_close(
        &weights,
        &Vec::from_iter(shares.map(|share| Vec3::new(1.0 - share, share, 0.0))),
        0.002,
    );
    assert_eq!(joints, [Vec3::Y; 24]);

    let baked = bake(&meshopt(), "");
    assert_eq!(baked.vectors(&0.into()), character().vectors(&0.into()));
    assert_eq!(
        baked.vectors(&baked.json["animations"][0]["samplers"][0]["output"]),
        [Vec3::ZERO, Vec3::ONE]
    );
}

#[test]
#[ignore = "needs Node.js and npm, for Draco's encoder"]
fn a_damaged_stream_names_its_mesh_and_never_panics() {
    let draco = draco();
    let streams = [
        (
            format!(
                "/bufferViews/{}",
                draco.first()["extensions"][DRACO]["bufferView"]
            ),
            draco,
        ),
        (format!("/bufferViews/0/extensions/{MESHOPT}"), meshopt()),
        (format!("/bufferViews/3/extensions/{MESHOPT}"), meshopt()),
    ];
    for (pointer, model) in streams {
        let stream = model.json.pointer(&pointer).unwrap();
        let (start, length) = (number(&stream["byteOffset"]), number(&stream["byteLength"]));
        let mut cut = model.clone();
        cut.json.pointer_mut(&pointer).unwrap()["byteLength"] = (length / 2).into();
        Folder::with(&cut).refuses(BAKE, "mesh 0 \"Prop\", ");
        for (at, flip) in
            (start..start + length).flat_map(|at| [1, 0x80, 0xff].map(|flip| (at, flip)))
        {
            let mut damaged = model.clone();
            damaged.bin[at] ^= flip;
            if let Err(error) = inkhull_cli::bake_bytes(&damaged.glb()) {
                assert!(
                    format!("{error:#}").contains("mesh 0 \"Prop\""),
                    "{error:#}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs Node.js and npm, for Draco's encoder"]
fn the_limits_hold_for_the_decoded_size() {
    let mut many = draco();
    let mut few = many.clone();
    many.json["accessors"][3]["count"] = 90_000_000.into();
    Folder::with(&many).refuses(BAKE, "30,000,000 triangles, over the limit");
    // A stream gets no more room than its primitive declares.
    few.json["accessors"][3]["count"] = 6.into();
    Folder::with(&few).refuses(BAKE, "12 faces");

    let mut large = meshopt();
    large.json["buffers"][1]["byteLength"] = 3_600_000_000u32.into();
    large.json["bufferViews"][0]["byteLength"] = 3_600_000_000u32.into();
    large.json["bufferViews"][0]["extensions"][MESHOPT]["count"] = 300_000_000.into();
    Folder::with(&large).refuses(BAKE, "unpacked, it is over the limit of 2 GiB");
}

#[test]
fn the_fuzzer_starts_from_files_that_bake() {
    let seeds =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../fuzz/seeds/gltf")).unwrap();
    let paths: Vec<_> = seeds.map(|seed| seed.unwrap().path()).collect();
    assert!(paths.len() >= 7);
    for path in paths {
        let baked = inkhull_cli::bake_bytes(&std::fs::read(&path).unwrap());
        assert!(baked.is_ok(), "{path:?}: {baked:?}");
    }
}
