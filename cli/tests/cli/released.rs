//! The files that version 0.1 wrote, and the command lines in its manual.

use glam::Vec3;

use crate::face_strip::{STRIP, assert_follows_the_masks};
use crate::model::Model;
use crate::program::{Folder, assert_has, bake, run_on};
use crate::shapes::{assert_close, cube};

fn stored(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/released/cli");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

#[test]
fn its_bakes_are_replaced_unasked_and_come_out_as_new_ones() {
    let offsets = |model: &Model, morphed: bool| -> Vec<Vec3> {
        let own = |item: &_| model.offsets(item, morphed.then(|| &item["targets"][0]));
        model.primitives().flat_map(own).collect()
    };
    let mask = |model: &Model| Vec::from_iter(model.get("COLOR_0").iter().map(|color| color.w));
    for name in ["tent-even", "tent-sum", "tent-angle", "painted-even"] {
        let [old, source] = [name, name.split('-').next().unwrap()]
            .map(|name| Model::from_glb(&stored(&format!("{name}.glb"))));
        for flags in ["", "--keep-geometry"] {
            let again = bake(&old, flags);
            let fresh = bake(&source, &format!("{flags} --overwrite"));
            assert_close(&offsets(&again, false), &offsets(&fresh, false), 1e-3);
            assert_close(&offsets(&again, true), &offsets(&fresh, true), 1e-2);
            assert_eq!(mask(&again), mask(&fresh));
            assert!(mask(&again).starts_with(&mask(&old)) && again.bin.starts_with(&old.bin));
        }
        let [again, fresh] = [&old, &source].map(|model| {
            let outlined = run_on(model, "outline", "--width 0.01");
            outlined.positions(outlined.primitives().last().unwrap())
        });
        assert_close(&again, &fresh, 1e-4);
    }
}

#[test]
fn its_face_maps_shade_a_model_and_give_back_their_masks() {
    for kind in ["cosine", "angle", "8-bit", "alpha"] {
        let folder = Folder::with(&cube());
        folder.write("map.png", &stored(&format!("face-map-1-{kind}.png")));
        assert_eq!(folder.run(STRIP).err, "");
        assert_follows_the_masks(&folder);

        folder.run("face-map --map map.png --export-masks cut");
        let side = folder.image("cut/5.png").into_luma8();
        let is_right = |(x, _, texel): (u32, u32, &image::Luma<u8>)| (texel[0] < 128) == (x < 32);
        assert!(side.enumerate_pixels().all(is_right), "{kind}");
    }
}

#[test]
fn the_command_lines_of_its_manual_run() {
    let (folder, tent) = (Folder::with_masks(3), Model::from_glb(&stored("tent.glb")));
    folder.write("robot.gltf", &tent.gltf("robot.bin"));
    folder.write("robot.bin", &tent.bin);
    folder.write("character.vrm", &tent.glb());
    for line in [
        "bake robot.gltf -o robot-outlined.glb",
        "preview character.vrm -o before-after.png --width 4 --turn -30",
        "face-map 1.png 2.png 3.png -o face-map.png --strip strip.png",
        "preview character.vrm --face-map face-map.png --face-material Face -o strip.png",
    ] {
        let output = line.split(' ').skip_while(|&word| word != "-o").nth(1);
        assert_has(&folder.run(line).out, &[output.unwrap()]);
        assert!(!folder.read(output.unwrap()).is_empty());
    }
}
