//! The same input gives the same bytes: for any number of threads, and whatever ran before.

use std::sync::Barrier;

use inkhull::{Encoding, Method, Report};
use inkhull_testkit::{ENCODINGS, METHODS, TestMesh, abi, bake, options, pathological, shapes};

/// The bits of all that a bake wrote, since 0 and -0 compare equal as floats.
fn bits(mesh: &TestMesh, options: &inkhull::Options) -> (Vec<u32>, Report) {
    let baked = bake(mesh, options);
    let floats = [
        baked.data.as_flattened(),
        baked.normals.as_flattened(),
        baked.tangents.as_flattened(),
    ];
    (
        floats.concat().into_iter().map(f32::to_bits).collect(),
        baked.report,
    )
}

/// Large enough for threads, and for the weld to work by regions.
fn hard_mesh(seed: u64) -> TestMesh {
    pathological::medley(140_000, seed)
}

/// FNV-1a over the output of every encoding, with given frames and with generated ones.
fn hash(method: Method) -> u64 {
    let bare = pathological::medley(3000, 5)
        .without_normals()
        .without_tangents();
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for mesh in [hard_mesh(4), bare.clone().without_uvs(), bare.shuffled(5)] {
        for encoding in ENCODINGS {
            for word in bits(&mesh, &options(method, encoding)).0 {
                hash = (hash ^ u64::from(word))
                    .wrapping_mul(0x100_0000_01b3)
                    .rotate_left(5);
            }
        }
    }
    hash
}

/// Unity shares import results between machines, and keys them on the algorithm's version.
#[test]
fn the_output_is_that_of_this_algorithm_version() {
    const GOLDEN: &str =
        "version 3: sum e2b3099ce7d977c3, angle f2f3650aa8e3dcce, even ce8b6eeb04748cd2";
    let [sum, angle, even] = METHODS.map(hash);
    let version = inkhull::ALGORITHM_VERSION;
    assert_eq!(
        format!("version {version}: sum {sum:x}, angle {angle:x}, even {even:x}"),
        GOLDEN,
        "if the change is meant, update GOLDEN, and raise ALGORITHM_VERSION if it was released"
    );
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let pools = [1, 2, 3, 8].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    });
    let bare = hard_mesh(2)
        .shuffled(2)
        .without_normals()
        .without_tangents();
    for mesh in [
        hard_mesh(1),
        bare,
        shapes::torus(300_000).jittered(3e-6, 3).shuffled(3),
    ] {
        for method in METHODS {
            let options = options(method, Encoding::Color);
            let expected = bits(&mesh, &options);
            for pool in &pools {
                let threads = pool.current_num_threads();
                assert!(
                    pool.install(|| bits(&mesh, &options)) == expected,
                    "{method:?} on {threads} threads"
                );
            }
        }
    }
}

#[test]
fn eight_threads_baking_at_once_get_their_own_answers() {
    let job = |thread: usize| {
        let mesh = if thread % 4 == 3 {
            shapes::torus(900 * thread)
        } else {
            hard_mesh(thread as u64)
        };
        let options = options(METHODS[thread % 3], Encoding::Color);
        let mesh = if thread.is_multiple_of(2) {
            mesh.without_tangents()
        } else {
            mesh
        };
        (bits(&mesh, &options), mesh, options)
    };
    let start = Barrier::new(8);
    std::thread::scope(|scope| {
        for (thread, (expected, mesh, options)) in
            (0..8).map(job).collect::<Vec<_>>().into_iter().enumerate()
        {
            let start = &start;
            scope.spawn(move || {
                start.wait();
                for round in 0..4 {
                    assert!(
                        bits(&mesh, &options) == expected,
                        "thread {thread}, round {round}"
                    );
                    if thread == round {
                        abi::inkhull_release_memory();
                    }
                }
            });
        }
    });
}

#[test]
fn bakes_that_are_jobs_of_the_callers_pool_finish() {
    use rayon::prelude::*;
    let (mesh, options) = (
        shapes::torus(40_000),
        options(Method::Even, Encoding::Color),
    );
    let expected = bits(&mesh, &options);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    assert!(pool.install(|| {
        (0..12)
            .into_par_iter()
            .all(|_| bits(&mesh, &options) == expected)
    }));
}

/// The caller's thread may be an engine's worker, whose stack is small.
#[test]
fn a_bake_fits_in_a_stack_of_128_kib() {
    for mesh in [pathological::medley(3000, 1), hard_mesh(1)] {
        let (mesh, options) = (mesh.without_tangents(), inkhull::Options::default());
        let expected = bits(&mesh, &options);
        let thread = std::thread::Builder::new().stack_size(128 << 10);
        assert!(
            thread
                .spawn(move || bits(&mesh, &options))
                .unwrap()
                .join()
                .unwrap()
                == expected
        );
    }
}
