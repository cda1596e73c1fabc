//! Running out of memory at any point of a bake is a status. This has a process to itself, since
//! it watches the allocator.

use std::ptr::{null, null_mut};

use inkhull_testkit::abi::{self, Mesh, Options, Outputs, View};
use inkhull_testkit::abi_model::{Model, Part, inkhull_motion_add_morph};
use inkhull_testkit::memory::{Capped, SMALL, with_cap};
use inkhull_testkit::{TestMesh, pathological, shapes};

#[global_allocator]
static ALLOCATOR: Capped = Capped;

const UNWRITTEN: [f32; 4] = [7.0; 4];

/// The status and the three outputs of a bake with `cap` bytes to spare.
fn bake(mesh: &TestMesh, method: u32, cap: usize, exempt: usize) -> (i32, [Vec<[f32; 4]>; 3]) {
    let mut buffers = [(); 3].map(|()| vec![UNWRITTEN; mesh.len()]);
    let [baked, normals, tangents] = buffers.each_mut().map(|buffer| View::of_mut(buffer));
    let outputs = Outputs {
        normals,
        tangents,
        ..Outputs::new(baked)
    };
    // SAFETY: the structs describe `mesh` and buffers of its length.
    let status = with_cap(cap, exempt, || unsafe {
        abi::inkhull_bake(
            &Mesh::of(mesh),
            &Options::new(method, 0),
            &outputs,
            null_mut(),
        )
    });
    (status, buffers)
}

/// Raises the cap by `step` until the bake succeeds.
fn assert_survives_every_cap(mesh: &TestMesh, method: u32, step: usize, exempt: usize) {
    let expected = bake(mesh, method, 1 << 32, exempt);
    assert_eq!(expected.0, abi::OK);
    for cap in (0..).step_by(step) {
        let (status, buffers) = bake(mesh, method, cap, exempt);
        if status == abi::OK {
            assert!(cap > 0 && buffers == expected.1, "{cap} bytes");
            return;
        }
        assert_eq!(status, abi::OUT_OF_MEMORY, "{}", abi::last_error());
        assert!(abi::last_error().contains("out of memory"));
        assert!(buffers.iter().flatten().all(|&value| value == UNWRITTEN));
    }
}

/// Two sheets that meet, of which one is bent, then a card.
fn assert_a_model_survives_every_cap() {
    let meshes = [
        shapes::sphere_band(4, 4, 1..2),
        shapes::sphere_band(4, 4, 2..3)
            .unindexed()
            .without_normals(),
        shapes::card(1),
    ];
    let given = meshes.each_ref().map(Mesh::of);
    let mut parts = given.each_ref().map(Part::of);
    let (mut motion, deltas) = ([0; 24], [[0.3; 3]; 24]);
    // SAFETY: the arrays have an element for each vertex of the second mesh.
    unsafe {
        inkhull_motion_add_morph(motion.as_mut_ptr(), 24, null(), &View::of(&deltas), null())
    };
    parts[1].motion = motion.as_ptr();
    // SAFETY: the structs describe the meshes.
    let bake = |cap| with_cap(cap, 0, || unsafe { Model::bake(&parts) });
    let refused =
        |outcome: &Result<Model, i32>| outcome.as_ref().err() == Some(&abi::OUT_OF_MEMORY);
    let found = (0..).step_by(8).map(bake).find(|outcome| !refused(outcome));
    let (found, expected) = (found.unwrap().unwrap(), bake(1 << 32).unwrap());
    assert!(expected.part(1).0.stitch_triangles > 0);
    assert!((0..3).all(|part| found.part(part).2 == expected.part(part).2));
}

#[test]
fn a_bake_gives_its_result_or_a_status_under_any_cap() {
    assert_a_model_survives_every_cap();
    for method in [1, 3] {
        // Small meshes stay on this thread, where not even one byte may be taken for granted.
        for (mesh, step) in [(shapes::card(1), 4), (pathological::medley(600, 1), 256)] {
            let mesh = mesh.shuffled(1);
            assert_survives_every_cap(&mesh, method, step, 0);
            assert_survives_every_cap(
                &mesh.without_normals().without_tangents(),
                method,
                4 * step,
                0,
            );
        }
        let mesh = pathological::medley(40_000, 2).shuffled(2);
        assert_survives_every_cap(&mesh, method, 100_000, SMALL);
        assert_survives_every_cap(&mesh.without_tangents(), method, 200_000, SMALL);
    }
    // Large enough for the weld to work by regions.
    let mesh = pathological::medley(140_000, 3).shuffled(3);
    assert_survives_every_cap(&mesh, 1, 200_000, SMALL);
}
