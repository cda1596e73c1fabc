//! Files as people save them, linked files, and writing.

use std::fs;

use serde_json::json;

use crate::model::{Model, data_uri, glb};
use crate::program::{BAKE, Folder, assert_has, word};
use crate::shapes::{assert_even_cube, cube, png, texture};
use crate::validator::assert_valid;

#[test]
fn untidy_files_give_the_same_data_as_a_clean_one() {
    let model = cube();
    let text = String::from_utf8(model.gltf(&data_uri(&model.bin))).unwrap();
    let mut early_vrm = cube();
    early_vrm.first_mut()["attributes"]["TANGENT"] = (-1).into();
    early_vrm.first_mut()["attributes"]["COLOR_0"] = (-1).into();
    early_vrm.first_mut()["targets"] =
        json!([{"extra": {"name": "A"}, "POSITION": 0, "NORMAL": -1}]);
    early_vrm.json["bufferViews"][0]["byteStride"] = 0.into();
    let cases: [(&str, Vec<u8>); 10] = [
        (
            "notepad.gltf",
            format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into(),
        ),
        (
            "decimals.gltf",
            text.replace("\"count\": 24", "\"count\": 24.0").into(),
        ),
        ("escaped.gltf", model.gltf("my%20data/%E7%8C%AB.bin")),
        ("unescaped.gltf", model.gltf("./my data/猫.bin")),
        ("windows.gltf", model.gltf("my data\\猫.bin")),
        (
            "zeros.glb",
            glb(&[
                (b"JSON", &[&model.text()[..], &[0; 4]].concat()),
                (b"BIN\0", &model.bin),
            ]),
        ),
        ("trailing.glb", [&model.glb()[..], b"\r\n"].concat()),
        ("renamed.gltf", model.glb()),
        ("私の モデル (1).GLB", model.glb()),
        ("early.vrm", early_vrm.glb()),
    ];
    let folder = Folder::with(&model);
    folder.write("my data/猫.bin", &model.bin);
    folder.run(BAKE);
    for (name, bytes) in cases {
        folder.write(name, &bytes);
        folder.run(&format!("bake {} -o Other.GLB", word(name.as_ref())));
        assert!(
            folder.model("Other.GLB").bin == folder.model("out.glb").bin,
            "{name}"
        );
    }
}

/// `models/in.gltf`, with its buffer beside it, an image at `uri`, and an empty `baked` folder.
fn linked(uri: &str) -> Folder {
    let (mut model, folder) = (cube(), Folder::new());
    texture(&mut model, json!({"uri": uri, "name": "Skin"}));
    folder.write("models/in.gltf", &model.gltf("in.bin"));
    folder.write("models/in.bin", &model.bin);
    fs::create_dir(folder.path("baked")).unwrap();
    folder
}

const MOVE: &str = "bake models/in.gltf -o baked/out.glb";

#[test]
fn images_stay_linked_beside_the_input_and_are_embedded_elsewhere() {
    let (folder, image) = (linked("maps/skin%201.png"), png([1, 2, 3, 255]));
    folder.write("models/maps/skin 1.png", &image);
    folder.run("bake models/in.gltf -o models/out.glb");
    assert_eq!(
        folder.model("models/out.glb").json["images"][0]["uri"],
        "maps/skin%201.png"
    );

    assert_eq!(folder.run(MOVE).err, "");
    fs::remove_dir_all(folder.path("models")).unwrap();
    assert_valid(&folder.path("baked/out.glb"));
    let baked = folder.model("baked/out.glb");
    assert_eq!(
        baked.view_bytes(&baked.json["images"][0]["bufferView"]),
        image
    );
    assert_eq!(baked.json["images"][0]["name"], "Skin");
}

#[test]
fn images_that_are_not_read_are_linked_from_the_output_with_a_warning() {
    for (uri, expected, cause) in [
        (
            "../art/maps/a%20b.png",
            "../../art/maps/a%20b.png",
            "outside the model's folder",
        ),
        (
            "lost.png",
            "../../models/lost.png",
            "cannot read \"lost.png\"",
        ),
        ("in.bin", "../../models/in.bin", "not a known kind of image"),
    ] {
        let folder = linked(uri);
        folder.write("art/maps/a b.png", &png([0; 4]));
        fs::create_dir(folder.path("baked/deep")).unwrap();
        let warning = folder.run("bake models/in.gltf -o baked/deep/out.glb").err;
        assert!(
            warning.starts_with("warning: image 0") && warning.contains(cause),
            "{warning}"
        );
        assert_eq!(
            folder.model("baked/deep/out.glb").json["images"][0]["uri"],
            expected
        );
    }
}

#[test]
fn remote_links_are_never_followed() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let uri = format!("http://{}/file", server.local_addr().unwrap());
    let folder = linked(&uri);
    folder.run(MOVE);
    assert_eq!(folder.model("baked/out.glb").json["images"][0]["uri"], uri);
    folder.write("models/in.gltf", &cube().gltf(&uri));
    folder.refuses(MOVE, "remote or absolute");
    assert!(server.accept().is_err());
}

#[test]
fn buffers_outside_the_models_folder_are_refused() {
    let (model, folder) = (cube(), linked("skin.png"));
    folder.write("other.bin", &model.bin);
    let absolute = folder.path("other.bin");
    let mut cases = vec![
        ("../other.bin", "outside the model's folder"),
        ("%2E%2E%2Fother.bin", "outside the model's folder"),
        (absolute.to_str().unwrap(), "remote or absolute"),
    ];
    cases.push(("lost.bin", "cannot read \"lost.bin\""));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, folder.path("models/link.bin")).unwrap();
        cases.push(("link.bin", "outside the model's folder"));
    }
    for (uri, cause) in cases {
        folder.write("models/in.gltf", &model.gltf(uri));
        folder.refuses(MOVE, cause);
    }
}

#[test]
fn a_file_linked_by_an_extension_is_pointed_out() {
    let (mut model, folder) = (cube(), linked("skin.png"));
    model.json["extensions"] = json!({"EXT_lights_ies": {"lights": [{"uri": "lamp.ies"}]}});
    folder.write("models/in.gltf", &model.gltf("in.bin"));
    assert!(
        folder
            .run(MOVE)
            .err
            .contains("an extension links \"lamp.ies\"")
    );
}

#[test]
fn the_output_may_be_the_input() {
    let (model, folder) = (cube(), Folder::with(&cube()));
    // A second name for the old file shows that it was replaced, not rewritten.
    fs::hard_link(folder.path("in.glb"), folder.path("old.glb")).unwrap();
    folder.run("bake in.glb -o in.glb");
    assert_even_cube(&folder.model("in.glb"));
    assert!(folder.read("old.glb") == model.glb());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);

    folder.write("in.gltf", &model.gltf("in.bin"));
    folder.write("in.bin", &model.bin);
    folder.run("bake in.gltf -o in.gltf");
    assert!(folder.read("in.bin") == model.bin);
    assert_valid(&folder.path("in.gltf"));
    let again = inkhull_cli::bake_bytes(&folder.read("in.gltf")).unwrap();
    assert!(Model::from_glb(&again).bin == folder.model("in.glb").bin);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&cube());
    let mode = |name| {
        fs::metadata(folder.path(name))
            .unwrap()
            .permissions()
            .mode()
            & 0o777
    };
    folder.run(BAKE);
    assert_eq!(mode("out.glb"), mode("in.glb"));

    fs::set_permissions(folder.path("in.glb"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("in.glb", folder.path("link.glb")).unwrap();
    folder.run("bake link.glb -o link.glb");
    assert!(folder.path("link.glb").is_symlink());
    assert_eq!(mode("in.glb"), 0o640);
    assert_even_cube(&folder.model("in.glb"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let folder = Folder::with(&cube());
    // The limit is in blocks; ignoring its signal makes the write fail as on a full disk.
    let message = folder.under("trap '' XFSZ; ulimit -f 1", "bake in.glb -o in.glb");
    assert_has(&message, &["cannot write in.glb"]);
    assert!(folder.read("in.glb") == cube().glb());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn unusable_outputs_are_refused() {
    let folder = Folder::with(&cube());
    folder.write("folder.glb/file", b"");
    folder.write("locked.glb", b"old");
    let mut permissions = fs::metadata(folder.path("locked.glb"))
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.glb"), permissions).unwrap();
    for (output, cause) in [
        ("lost/out.glb", "its folder does not exist"),
        ("folder.glb", "not a regular file"),
        ("locked.glb", "read-only"),
        ("out.fbx", "must end in .glb, .vrm or .gltf"),
    ] {
        folder.refuses(&format!("bake in.glb -o {output}"), cause);
    }
    folder.refuses("preview in.glb -o in.glb", "must end in .png");
}

#[test]
fn closed_streams_change_nothing() {
    let folder = Folder::with(&cube());
    for (arguments, code) in [(BAKE, 0), ("bake lost.glb -o out.glb", 1)] {
        let (_, writer) = std::io::pipe().unwrap();
        let status = folder
            .command(arguments)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status();
        assert_eq!(status.unwrap().code(), Some(code));
    }
    assert_even_cube(&folder.model("out.glb"));
}
