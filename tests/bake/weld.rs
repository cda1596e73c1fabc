//! Which vertices count as one position.

use std::f32::consts::TAU;

use glam::Vec3;
use inkhull::{Encoding, Method, Weld};
use inkhull_testkit::{
    Baked, METHODS, Random, TestMesh, assert_near, bake, check, measure, options, shapes,
};

fn bake_welded(mesh: &TestMesh, weld: Weld) -> Baked {
    let mut options = options(Method::Sum, Encoding::ObjectSpace);
    options.weld = weld;
    bake(mesh, &options)
}

/// Pairs of loose vertices, the first with the normal X and the second with Y.
fn pairs(ends: impl IntoIterator<Item = [Vec3; 2]>) -> TestMesh {
    let mut mesh = TestMesh::named("pairs");
    for [a, b] in ends {
        mesh.push_vertex(a, Vec3::X, Vec3::Z, [0.0; 2]);
        mesh.push_vertex(b, Vec3::Y, Vec3::Z, [0.0; 2]);
    }
    mesh
}

/// One point in each cell of a lattice from -1 to 1, no two closer than a quarter of a cell.
fn scattered(side: usize, random: &mut Random) -> Vec<Vec3> {
    let cell =
        |i: usize| Vec3::from([i % side, i / side % side, i / side / side].map(|x| x as f32));
    let point = |i| (cell(i) + 0.5 + 0.375 * random.point()) * (2.0 / side as f32) - 1.0;
    (0..side.pow(3)).map(point).collect()
}

#[track_caller]
fn assert_pairs_join(mesh: &TestMesh, weld: Weld) {
    let baked = bake_welded(mesh, weld);
    for (vertex, &offset) in baked.offsets.iter().enumerate() {
        let pair = [vertex & !1, vertex | 1].map(|end| mesh.positions[end]);
        assert_near(
            offset,
            Vec3::new(1.0, 1.0, 0.0).normalize(),
            1e-6,
            format_args!("{weld:?}, {pair:?}"),
        );
    }
    assert_eq!(baked.report.groups, mesh.len() / 2);
}

#[test]
fn a_ring_closed_with_the_sine_of_two_pi_has_no_seam() {
    let point =
        |step: usize, z: f32| Vec3::from((glam::Vec2::from_angle(TAU * step as f32 / 12.0), z));
    let mut ring = TestMesh::named("ring");
    for step in 0..12 {
        ring.push_face(&[
            point(step, 0.0),
            point(step + 1, 0.0),
            point(step + 1, 1.0),
            point(step, 1.0),
        ]);
    }
    assert_eq!(bake_welded(&ring, Weld::Exact).report.groups, 26);
    for method in METHODS {
        let baked = check(&ring, method);
        assert_eq!(baked.report.groups, 24);
        assert_eq!(baked.offsets[0], baked.offsets[45]);
        assert_eq!(baked.offsets[3], baked.offsets[46]);
    }
}

#[test]
fn noisy_seams_close_wherever_the_mesh_lies() {
    let mut random = Random::new(1);
    for seed in 0..40 {
        let clean =
            shapes::torus(if seed < 2 { 160_000 } else { 1600 }).moved(random.point() * 3.0);
        let noisy = clean.clone().jittered(3e-6, seed);
        let baked = bake(
            &noisy,
            &options(METHODS[seed as usize % 3], Encoding::Color),
        );
        assert_eq!(baked.report.groups, clean.len() / 4, "seed {seed}");
        assert_eq!(measure(&clean, &baked.offsets).torn_seams, 0, "seed {seed}");
    }
}

#[test]
fn seams_a_float_step_wide_close_far_from_the_origin() {
    let mut random = Random::new(2);
    for far in [100.0, 1024.0, 5000.0, -4096.0] {
        for (mesh, groups) in [
            (shapes::cube(), 8),
            (shapes::torus(1600), 400),
            (shapes::torus(140_000).scaled(4.0), 187 * 187),
        ] {
            let mut nudge = |x: f32| if random.below(2) == 0 { x } else { x.next_up() };
            let mesh = mesh
                .moved(Vec3::splat(far + 1.0))
                .map_positions(|p| p.to_array().map(&mut nudge).into());
            assert_eq!(
                bake_welded(&mesh, Weld::Auto).report.groups,
                groups,
                "at {far}"
            );
        }
    }
}

#[test]
fn pairs_just_within_the_distance_always_join() {
    let mut random = Random::new(3);
    for (side, distance) in [(10, 1e-2), (20, 3e-3), (20, 1e-4), (40, 1e-3), (40, 2e-5)] {
        let points = scattered(side, &mut random);
        let mesh = pairs(
            points
                .into_iter()
                .map(|a| [a, a + random.direction() * 0.99 * distance]),
        );
        assert_pairs_join(&mesh, Weld::Distance(distance));
    }
}

#[test]
fn pairs_just_within_the_default_distance_always_join() {
    let mut random = Random::new(4);
    let points = scattered(40, &mut random);
    let distance = bake_welded(&pairs(points.iter().map(|&a| [a, a])), Weld::Auto)
        .report
        .weld_distance;
    assert!((0.5..2.0).contains(&(distance * 65536.0)), "{distance}");
    let mesh = pairs(
        points
            .into_iter()
            .map(|a| [a, a + random.direction() * 0.9 * distance]),
    );
    assert_pairs_join(&mesh, Weld::Auto);
}

#[test]
fn pairs_join_across_round_coordinates() {
    // Zero and multiples of powers of two are where the cells of a grid would end.
    let corner = |i: i32| Vec3::from([i % 17, i / 17 % 17, i / 289].map(|x| (x - 8) as f32 / 8.0));
    let mut random = Random::new(5);
    for weld in [
        Weld::Auto,
        Weld::Distance(1.0 / 65536.0),
        Weld::Distance(1e-5),
    ] {
        let mesh = pairs((0..17 * 289).map(|i| {
            let half = random.direction() * 3e-6;
            [corner(i) - half, corner(i) + half]
        }));
        assert_pairs_join(&mesh, weld);
    }
}

#[test]
fn pairs_past_the_grey_zone_never_join() {
    let mut random = Random::new(6);
    let points = scattered(30, &mut random);
    let mesh = pairs(
        points
            .into_iter()
            .map(|a| [a, a + random.direction() * 1.76e-3]),
    );
    assert_eq!(
        bake_welded(&mesh, Weld::Distance(1e-3)).report.groups,
        mesh.len()
    );
}

#[test]
fn a_chain_of_close_vertices_joins_as_a_whole() {
    let step = Vec3::new(0.5, 0.4, -0.6) * 1e-3;
    let chain = pairs((0..20_000).map(|i| [2 * i, 2 * i + 1].map(|n| step * n as f32))).shuffled(7);
    assert_eq!(bake_welded(&chain, Weld::Distance(1e-3)).report.groups, 1);
}

#[test]
fn an_exact_weld_joins_equal_positions_only() {
    let zeros = [Vec3::new(0.0, -0.0, 1.0), Vec3::new(-0.0, 0.0, 1.0)];
    let steps = [Vec3::ONE, Vec3::ONE.with_y(1f32.next_up())];
    for weld in [Weld::Exact, Weld::Distance(0.0)] {
        assert_pairs_join(&pairs([zeros]), weld);
        let baked = bake_welded(&pairs([steps]), weld);
        assert_eq!(baked.offsets, [Vec3::X, Vec3::Y]);
        assert_eq!(baked.report.weld_distance, 0.0);
    }
}

#[test]
fn extreme_distances_do_what_they_say() {
    let torus = shapes::torus(400);
    for (distance, groups) in [
        (1e-45, 100),
        (1e-30, 100),
        (1e-12, 100),
        (3.0, 1),
        (1e30, 1),
        (f32::MAX, 1),
    ] {
        assert_eq!(
            bake_welded(&torus, Weld::Distance(distance)).report.groups,
            groups,
            "{distance:e}"
        );
    }
}

#[test]
fn a_scaled_mesh_welds_and_bakes_the_same() {
    let torus = shapes::torus(1600).jittered(2e-6, 8);
    for method in METHODS {
        let expected = check(&torus, method);
        for scale in [1e-12, 1e-4, 1e4, 1e12] {
            let baked = check(&torus.clone().scaled(scale), method);
            assert_eq!(
                (baked.report.groups, baked.report.degenerate_triangles),
                (400, 0),
                "at {scale:e}"
            );
            for (&found, &expected) in baked.offsets.iter().zip(&expected.offsets) {
                assert_near(
                    found,
                    expected,
                    1e-3,
                    format_args!("{method:?} at {scale:e}"),
                );
            }
        }
    }
}

#[test]
fn a_stray_vertex_does_not_change_the_weld() {
    for clean in [shapes::cube(), shapes::torus(1600), shapes::torus(140_000)] {
        let mesh = clean.jittered(2e-6, 9);
        let expected = bake_welded(&mesh, Weld::Auto);
        for far in [1e3, -1e7, 1e20, f32::MAX] {
            let mut stray = TestMesh::default();
            stray.push_vertex(Vec3::splat(far), Vec3::Z, Vec3::X, [0.0; 2]);
            let last = bake_welded(&mesh.clone().joined(&stray), Weld::Auto);
            let first = bake_welded(&stray.joined(&mesh), Weld::Auto);
            assert_eq!(
                [first.report.groups, last.report.groups],
                [expected.report.groups + 1; 2]
            );
            assert!(
                first.offsets[1..] == expected.offsets,
                "{}, first at {far:e}",
                mesh.name
            );
            assert!(
                last.offsets[..mesh.len()] == expected.offsets,
                "{}, last at {far:e}",
                mesh.name
            );
        }
    }
}

#[test]
fn neighbours_on_a_tiny_cad_sphere_stay_apart() {
    let sphere = shapes::sphere(96, 48).scaled(0.00035);
    let distinct = 96 * 47 + 2;
    assert_eq!(check(&sphere, Method::Even).report.groups, distinct);
    assert!(bake_welded(&sphere, Weld::Distance(1e-5)).report.groups < distinct);
}
