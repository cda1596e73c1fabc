//! The bake against its peers. Prints the Markdown tables of docs/benchmarks.md.

mod jobs;
mod measure;
mod model;
mod peers;

use clap::{Parser, ValueEnum};
use inkhull_testkit::{TestMesh, corpus, pathological, shapes};

use measure::{Out, bytes_a_vertex, in_turns, milliseconds, on_one_core};

#[derive(Parser)]
struct Args {
    /// The tables to print
    #[arg(default_values = ["characters", "torus", "growth", "models", "memory", "worst-cases", "whole-models"])]
    tables: Vec<Table>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    Characters,
    Torus,
    Growth,
    Models,
    Memory,
    WorstCases,
    WholeModels,
}

const MILLION: usize = 1_000_000;

fn heading(columns: &str) {
    let numbers = "--:|".repeat(columns.matches('|').count());
    println!("\n| {columns} |\n|---|{numbers}");
}

/// A count with its thousands marked.
fn grouped(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// A time with three significant digits.
fn short(time: f64) -> String {
    let decimals = (2.0 - time.log10().floor()).max(0.0) as usize;
    format!("{time:.decimals$}")
}

/// The meshes of a real model that have faces, with all that any job needs of them, and the first
/// three cells of its row.
fn model(file: &str) -> (Vec<TestMesh>, String) {
    let mut meshes = corpus::load(file);
    meshes.retain(|mesh| !mesh.triangles().is_empty());
    for mesh in &mut meshes {
        let baked = inkhull_testkit::bake(mesh, &Default::default());
        (mesh.normals, mesh.tangents) = (baked.normals, baked.tangents);
        mesh.uvs.resize(mesh.len(), [0.0; 2]);
        mesh.indices = Vec::from_iter(mesh.triangles().as_flattened().iter().map(|&at| at as u32));
        mesh.submeshes.clear();
    }
    let name = std::path::Path::new(file).file_stem().unwrap_or_default();
    let vertices = grouped(meshes.iter().map(TestMesh::len).sum());
    let cells = format!("{} | {} | {vertices}", name.display(), meshes.len());
    (meshes, cells)
}

/// Stops the benchmark unless two jobs give the same `result`, at all but a share of the vertices.
fn check_agreement(
    meshes: &[TestMesh],
    jobs: [measure::Job; 2],
    result: fn(Out) -> Vec<[f32; 4]>,
    but: f64,
) {
    let [ours, theirs] = jobs.map(|job| {
        Vec::from_iter(meshes.iter().flat_map(|mesh| {
            let mut out = Out::new(mesh.len());
            job(mesh, &mut out);
            result(out).into_iter().map(glam::Vec4::from)
        }))
    });
    let pairs = ours.iter().zip(theirs);
    let apart = pairs.filter(|(a, b)| !a.abs_diff_eq(*b, 2e-3)).count();
    assert!(
        apart as f64 <= but * ours.len() as f64,
        "{}: a peer disagrees at {apart} vertices",
        meshes[0].name
    );
}

fn characters() {
    heading(
        "Model | Meshes | Vertices | `inkhull_bake`, ms | meshoptimizer, ms | Ratio | Ratio on one core \
         | `bake_model`, ms | On one core, ms",
    );
    for file in ["Godette.vrm", "LeePerrySmith.glb", "../characters/Vita.glb"] {
        let (meshes, cells) = model(file);
        let pair = [jobs::making_tangents, peers::meshopt_bake];
        // Where the UVs are collapsed each makes up its own tangents, and meshoptimizer's are
        // not quite MikkTSpace's.
        check_agreement(&meshes, pair, |out| out.tangents, 0.1);
        let measure = || {
            let [whole] = in_turns(|_| jobs::whole_model(&meshes));
            (milliseconds(&meshes, pair), short(whole))
        };
        let (([ours, peer], whole), ([alone, again], whole_alone)) =
            (measure(), on_one_core(measure));
        let (ratio, ratio_alone, ours, peer) =
            (peer / ours, again / alone, short(ours), short(peer));
        println!(
            "| {cells} | {ours} | {peer} | {ratio:.1} | {ratio_alone:.1} | {whole} | {whole_alone} |"
        );
    }
}

fn torus() {
    heading(
        "Vertices | `inkhull_smooth_colors`, ms | meshoptimizer, ms | Ratio | Ratio on one core \
         | Ratio with no memory kept | Times the streaming",
    );
    let sizes = [36, 100, 324, 10_000, 100_000, MILLION];
    let in_order = sizes.map(|size| shapes::torus(size).renamed(&grouped(size)));
    let shuffled = shapes::torus(MILLION)
        .shuffled(1)
        .renamed("1,000,000, shuffled");
    for mesh in in_order.into_iter().chain([shuffled]) {
        let pair = [jobs::smooth_colors, peers::meshopt_sum];
        let meshes = std::slice::from_ref(&mesh);
        check_agreement(meshes, pair, |out| out.colors, 0.0);
        let all = [pair[0], pair[1], peers::stream, jobs::smooth_colors_cold];
        let [ours, peer, stream, cold] = milliseconds(meshes, all);
        let [alone, again] = on_one_core(|| milliseconds(meshes, pair));
        println!(
            "| {} | {} | {} | {:.1} | {:.1} | {:.1} | {:.0} |",
            mesh.name,
            short(ours),
            short(peer),
            peer / ours,
            again / alone,
            peer / cold,
            ours / stream,
        );
    }
}

fn growth() {
    heading(
        "Cores | 1,000,000 vertices, ms | 10,000,000 vertices, ms | Growth | Growth of the streaming",
    );
    let meshes = [MILLION, 10 * MILLION].map(shapes::torus);
    let mut out = Out::new(10 * MILLION);
    let mut row = |cores: &str| {
        let jobs: [measure::Job; 2] = [jobs::smooth_colors, peers::stream];
        let [small, large, small_stream, large_stream] =
            in_turns(|job| jobs[job / 2](&meshes[job % 2], &mut out));
        let (growth, of_stream) = (large / small, large_stream / small_stream);
        println!(
            "| {cores} | {} | {} | {growth:.1} | {of_stream:.1} |",
            short(small),
            short(large)
        );
    };
    row("All");
    on_one_core(|| row("One"));
}

fn models() {
    heading(
        "Model | Meshes | Vertices | `inkhull_bake`, ms | Given tangents, ms | Ratio \
         | `inkhull_smooth_colors`, ms | Ratio",
    );
    for file in corpus::SEVEN.into_iter().chain(corpus::OTHERS) {
        let (meshes, cells) = model(file);
        let all = [
            jobs::making_tangents,
            peers::meshopt_bake,
            jobs::given_tangents,
            jobs::smooth_colors,
            peers::meshopt_sum,
        ];
        let [making, peer, given, sum, sum_peer] = milliseconds(&meshes, all);
        let (ratio, sum_ratio) = (peer / making, sum_peer / sum);
        let [making, given, sum] = [making, given, sum].map(short);
        println!("| {cells} | {making} | {given} | {ratio:.1} | {sum} | {sum_ratio:.1} |");
    }
}

fn memory() {
    heading("Mesh | `inkhull_smooth_colors` | `inkhull_bake`, given tangents | Making tangents");
    let torus = |size| shapes::torus(size).renamed(&format!("The torus, {}", grouped(size)));
    let tori = [10_000, 100_000, MILLION, 10 * MILLION]
        .into_iter()
        .map(torus);
    let smooth = shapes::sphere(1000, 1000).renamed("A smooth sphere, 1,000,000");
    let noisy = noisy_torus(MILLION).renamed("The torus with noise on every vertex, 1,000,000");
    for mesh in tori.chain([smooth, noisy]) {
        let all = [
            jobs::smooth_colors,
            jobs::given_tangents,
            jobs::making_tangents,
        ];
        let [sum, given, making] = all.map(|job| bytes_a_vertex(&mesh, job));
        println!("| {} | {sum:.0} | {given:.0} | {making:.0} |", mesh.name);
    }
}

/// No two vertices of it are equal, so that all take the weld's slow path.
fn noisy_torus(vertices: usize) -> TestMesh {
    shapes::torus(vertices).jittered(1e-6, 1)
}

fn worst_cases() {
    heading(
        "Input | Vertices | Triangles | `inkhull_smooth_colors`, ms | Growth | `inkhull_bake`, ms | Growth",
    );
    type Make = fn(usize) -> TestMesh;
    let inputs: [(&str, Make); 6] = [
        ("All at one point", pathological::one_point),
        ("All within one weld distance", pathological::one_tolerance),
        ("A fan around one vertex", pathological::fan),
        ("Triangles with no area", |size| {
            pathological::degenerate(size / 4)
        }),
        ("The torus with noise on every vertex", noisy_torus),
        ("The clean torus", shapes::torus),
    ];
    for (name, make) in inputs {
        let meshes = [MILLION / 10, MILLION].map(make);
        let [small, [sum, bake]] = meshes.each_ref().map(|mesh| {
            milliseconds(
                std::slice::from_ref(mesh),
                [jobs::smooth_colors, jobs::making_tangents],
            )
        });
        println!(
            "| {name} | {} | {} | {} | {:.1} | {} | {:.1} |",
            grouped(meshes[1].len()),
            grouped(meshes[1].indices.len() / 3),
            short(sum),
            sum / small[0],
            short(bake),
            bake / small[1],
        );
    }
}

/// The CPU, as Linux names it, and the widest vectors that the library uses on it.
fn machine() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        let found = fields.find(|(key, _)| key.trim() == name);
        found.map_or("unknown", |(_, value)| value.trim())
    };
    let avx2 = field("flags").contains("avx2");
    format!(
        "{} (family {}, model {}), {}, {} threads",
        field("model name"),
        field("cpu family"),
        field("model"),
        if avx2 { "AVX2" } else { "no AVX2" },
        rayon::current_num_threads(),
    )
}

fn main() {
    let Args { tables } = Args::parse();
    println!("{}", machine());
    for table in tables {
        match table {
            Table::Characters | Table::Models if !corpus::folder().is_dir() => {
                println!("\nNOT RUN: the real models need ../shared");
            }
            Table::Characters => characters(),
            Table::Torus => torus(),
            Table::Growth => growth(),
            Table::Models => models(),
            Table::Memory => memory(),
            Table::WorstCases => worst_cases(),
            Table::WholeModels => model::table(),
        }
    }
}
