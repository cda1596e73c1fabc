//! Open edges within one mesh: edited normals, rounding to a grid, and T-junctions.

use glam::{Mat3, Vec3};
use inkhull::{Encoding, Method, Weld};
use inkhull_testkit::model::bake_alone;
use inkhull_testkit::{Random, TestMesh, assert_near, bake, check, check_welded, options, shapes};

use crate::hull::{can, least_move, widest_gap};

#[test]
fn edited_normals_on_a_border_never_pull_the_hull_into_the_body() {
    let mut random = Random::new(1);
    for edit in 0..20 {
        let mut neck = shapes::sphere_band(16, 12, 4..9).without_tangents();
        let ahead = random.direction();
        for normal in &mut neck.normals {
            *normal = if edit < 10 { ahead } else { random.direction() }.into();
        }
        for method in [Method::Angle, Method::Even] {
            let least = least_move(&neck, &check(&neck, method).offsets);
            assert!(least >= 0.5, "{method:?}, edit {edit}: {least}");
        }
    }
}

#[test]
fn a_bake_into_the_normals_changes_only_those_that_would_tear() {
    let mut face = shapes::sphere(12, 8).moved(Vec3::X * 5.0);
    face.normals.fill([0.0, 0.6, 0.8]);
    let mesh = face.clone().joined(&shapes::cube());
    for method in [Method::Sum, Method::Angle, Method::Even] {
        let offsets = bake(&mesh, &options(method, Encoding::Normal)).offsets;
        for (vertex, &offset) in offsets.iter().enumerate() {
            let smooth = mesh.position(vertex).normalize();
            let expected = if vertex < face.len() {
                mesh.normal(vertex)
            } else {
                smooth
            };
            assert_near(offset, expected, 1e-4, vertex);
        }
    }
}

/// Rounds positions as Draco does: to a grid of so many bits over the mesh's own box.
fn quantised(mesh: &TestMesh, bits: i32) -> TestMesh {
    let points = (0..mesh.len()).map(|vertex| mesh.position(vertex));
    let low = points.clone().fold(Vec3::MAX, Vec3::min);
    let step = (points.fold(Vec3::MIN, Vec3::max) - low).max_element() / (2f32.powi(bits) - 1.0);
    (mesh.clone()).map_positions(|position| low + ((position - low) / step).round() * step)
}

#[test]
fn primitives_rounded_to_separate_grids_close() {
    let mut random = Random::new(2);
    for bits in [11, 12, 14, 16].repeat(5) {
        let turn = Mat3::from_axis_angle(random.direction(), random.between(0.0, 3.0));
        let parts = can().map(|part| part.rotated(turn));
        let join = |all: TestMesh, part: TestMesh| all.joined(&part);
        let rounded = parts
            .iter()
            .map(|part| quantised(part, bits))
            .reduce(join)
            .unwrap();
        let clean = parts.into_iter().reduce(join).unwrap();
        let (found, expected) = (check(&rounded, Method::Even), check(&clean, Method::Even));
        assert!(widest_gap(&clean, &found.offsets) < 1e-4, "{bits} bits");
        assert_eq!(found.report.groups, expected.report.groups);
        for (&found, &expected) in found.offsets.iter().zip(&expected.offsets) {
            assert_near(found, expected, 0.02, bits);
        }
        assert_eq!(
            bake_alone(&rounded, |_| ()).added.vertices,
            0,
            "{bits} bits"
        );
        let exact = check_welded(&rounded, Method::Even, Weld::Exact);
        assert!(widest_gap(&clean, &exact.offsets) > 1.0, "{bits} bits");
    }
}

#[test]
fn sheets_with_a_real_gap_between_them_stay_apart() {
    let mut wall = shapes::grid(1).rotated(Mat3::from_rotation_x(std::f32::consts::FRAC_PI_2));
    wall = wall.moved(Vec3::new(0.0, 1.01, 1.0));
    let mesh = shapes::grid(1).joined(&wall);
    for (vertex, &offset) in check(&mesh, Method::Even).offsets.iter().enumerate() {
        assert_near(offset, mesh.normal(vertex), 1e-4, vertex);
    }
}

/// A cube whose faces are each cut into strips at places of their own.
fn cut_cube(random: &mut Random) -> TestMesh {
    let mut mesh = TestMesh::named("cut cube");
    for face in shapes::cube().positions.as_chunks::<4>().0 {
        let first = random.below(2);
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| Vec3::from(face[(first + corner) % 4]));
        let strips = 1 + random.below(4);
        let mut cuts = vec![0.0];
        cuts.extend(
            (1..strips).map(|cut| (cut as f32 + random.between(-0.3, 0.3)) / strips as f32),
        );
        cuts.push(1.0);
        for cut in cuts.windows(2) {
            let [from, to] = [cut[0], cut[1]];
            mesh.push_face(&[
                a.lerp(b, from),
                a.lerp(b, to),
                d.lerp(c, to),
                d.lerp(c, from),
            ]);
        }
    }
    mesh
}

/// How far a vertex that lies on an edge leaves it in the hull, at the most.
fn widest_junction(mesh: &TestMesh, offsets: &[Vec3]) -> f32 {
    let mut widest = 0f32;
    for [a, b] in (mesh.triangles().into_iter()).flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]) {
        let edge = mesh.position(b) - mesh.position(a);
        for vertex in 0..mesh.len() {
            let from = mesh.position(vertex) - mesh.position(a);
            let along = from.dot(edge) / edge.length_squared();
            if (0.0..=1.0).contains(&along) && from.distance(edge * along) < 1e-5 {
                widest = widest.max(offsets[vertex].distance(offsets[a].lerp(offsets[b], along)));
            }
        }
    }
    widest
}

#[test]
fn a_vertex_at_a_t_junction_stays_on_its_edge_and_gets_no_rim() {
    for seed in 0..100 {
        let random = &mut Random::new(seed);
        let turn = Mat3::from_axis_angle(random.direction(), random.between(0.0, 3.0));
        let mesh = cut_cube(random).rotated(turn);
        let offsets = check(&mesh, Method::Even).offsets;
        let gap = widest_junction(&mesh, &offsets);
        assert!(gap <= 0.05, "seed {seed}: {gap}");
        assert!(least_move(&mesh, &offsets) >= 0.5, "seed {seed}");
        assert_eq!(bake_alone(&mesh, |_| ()).added.vertices, 0, "seed {seed}");
    }
}

#[test]
fn one_long_edge_carries_twenty_thousand_junctions() {
    let steps = 20_000;
    let mut mesh = TestMesh::named("comb");
    let point = |step: usize, y: f32, z: f32| Vec3::new(step as f32, y, z);
    mesh.push_face(&[
        point(0, 0.0, 0.0),
        point(steps, 0.0, 0.0),
        point(steps, 9.0, 0.0),
        point(0, 9.0, 0.0),
    ]);
    for step in 0..steps {
        let corners = [(0, -1.0), (1, -1.0), (1, 0.0), (0, 0.0)];
        mesh.push_face(&corners.map(|(ahead, z)| point(step + ahead, 0.0, z)));
    }
    let offsets = bake(&mesh, &options(Method::Even, Encoding::ObjectSpace)).offsets;
    for vertex in (0..mesh.len()).filter(|&at| mesh.positions[at][1..] == [0.0; 2]) {
        assert_near(
            offsets[vertex],
            Vec3::new(0.0, -0.8409, 0.8409),
            1e-3,
            vertex,
        );
    }
}

#[test]
fn a_far_off_triangle_parts_no_borders_that_meet() {
    const SIDE: usize = 100;
    let mut floor = TestMesh::named("tiles");
    let mut order = Vec::from_iter(0..SIDE * SIDE);
    Random::new(1).shuffle(&mut order);
    for tile in order {
        let corners = [
            (0.005, 0.005),
            (0.995, 0.005),
            (0.995, 0.995),
            (0.005, 0.995),
        ];
        let place = Vec3::new((tile % SIDE) as f32, (tile / SIDE) as f32, 0.0);
        floor.push_face(&corners.map(|(x, y)| place + Vec3::new(x, y, 0.0)));
    }
    let mut stray = TestMesh::named("stray");
    stray.push_face(&[Vec3::ZERO, Vec3::X, Vec3::Y].map(|at| 1e4 * at + 1e9 * Vec3::X));
    let mesh = floor.joined(&stray);
    let rims = bake_alone(&mesh, |_| ()).added.rim_triangles;
    assert_eq!(rims, 6 * (4 * SIDE + 3));
}
