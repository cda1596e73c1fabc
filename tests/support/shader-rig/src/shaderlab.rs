//! Reads the package's `.shader` files. It knows only the ShaderLab that they use, one statement a
//! line, and panics on anything else, so that no render state is ignored in silence.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::Pipeline;
use crate::compiler::with_pragmas;

pub static OUTLINE: LazyLock<Shader> = LazyLock::new(|| Shader::load("Outline"));
pub static TOON: LazyLock<Shader> = LazyLock::new(|| Shader::load("Toon"));
pub static FACE: LazyLock<Shader> = LazyLock::new(|| Shader::load("Face"));

#[derive(Debug, Default)]
pub struct Shader {
    pub name: String,
    pub properties: Vec<Property>,
    pub subshaders: Vec<SubShader>,
}

#[derive(Debug, PartialEq)]
pub struct Property {
    pub name: String,
    pub label: String,
    /// `Float`, `Range`, `Color`, `Vector` or `2D`.
    pub kind: String,
    /// The default as written, without brackets or quotes.
    pub default: String,
}

#[derive(Debug, Default)]
pub struct SubShader {
    pub tags: BTreeMap<String, String>,
    pub passes: Vec<Pass>,
    /// The render state that its passes start from.
    state: BTreeMap<String, String>,
}

#[derive(Debug, Default)]
pub struct Pass {
    pub name: String,
    pub light_mode: String,
    /// Render state by command, with the stencil block's entries among them.
    pub state: BTreeMap<String, String>,
    /// All of its HLSL, with the `HLSLINCLUDE` blocks and every pragma.
    pub source: String,
}

impl Shader {
    pub fn all() -> [&'static Self; 3] {
        [&OUTLINE, &TOON, &FACE]
    }

    fn load(name: &str) -> Self {
        let path = crate::shader_folder().join(name).with_extension("shader");
        Self::parse(&std::fs::read_to_string(path).expect("a shipped shader"))
    }

    fn parse(text: &str) -> Self {
        let mut shader = Self::default();
        let mut prelude = String::new();
        let mut lines = text.lines().map(str::trim);
        while let Some(line) = lines.next() {
            let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
            let mut block = |end: &str| -> Vec<&str> {
                lines.by_ref().take_while(|&line| line != end).collect()
            };
            match command {
                "" | "//" | "{" | "}" | "PackageRequirements" | "CustomEditor" => {}
                "Shader" => shader.name = quoted(rest)[0].to_owned(),
                "Properties" => {
                    shader.properties = block("}").into_iter().filter_map(property).collect();
                }
                "HLSLINCLUDE" => {
                    assert!(
                        shader.subshaders.is_empty(),
                        "Unity's manual gives an HLSLINCLUDE to the whole file, not to one SubShader"
                    );
                    prelude += &(block("ENDHLSL").join("\n") + "\n");
                }
                "HLSLPROGRAM" => {
                    let program = with_pragmas(&block("ENDHLSL").join("\n"));
                    shader.last_pass().source = prelude.clone() + &program;
                }
                "SubShader" => shader.subshaders.push(SubShader::default()),
                "Pass" => {
                    let subshader = shader.last_subshader();
                    subshader.passes.push(Pass {
                        state: subshader.state.clone(),
                        ..Pass::default()
                    });
                }
                "Name" => shader.last_pass().name = quoted(rest)[0].to_owned(),
                "Tags" => match quoted(rest)[..] {
                    ["LightMode", mode] => shader.last_pass().light_mode = mode.to_owned(),
                    ref tags => shader.last_subshader().tags = pairs(tags),
                },
                "Stencil" => {
                    let words: Vec<&str> =
                        rest.trim_matches(['{', '}']).split_whitespace().collect();
                    shader.last_pass().state.extend(pairs(&words));
                }
                "Cull" | "ZWrite" | "ColorMask" | "Blend" | "BlendOp" | "Offset" => {
                    let SubShader { passes, state, .. } = shader.last_subshader();
                    let state = passes.last_mut().map_or(state, |pass| &mut pass.state);
                    state.insert(command.to_owned(), rest.to_owned());
                }
                _ => panic!("the rig does not know the ShaderLab statement `{line}`"),
            }
        }
        shader
    }

    fn last_subshader(&mut self) -> &mut SubShader {
        self.subshaders.last_mut().expect("a SubShader")
    }

    fn last_pass(&mut self) -> &mut Pass {
        self.last_subshader().passes.last_mut().expect("a Pass")
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties
            .iter()
            .find(|property| property.name == name)
    }

    /// The first SubShader that the pipeline can use, as Unity picks it.
    pub fn subshader(&self, pipeline: Pipeline) -> &SubShader {
        let fits = |subshader: &&SubShader| match subshader.tags.get("RenderPipeline") {
            Some(tag) => tag == pipeline.tag(),
            None => true,
        };
        self.subshaders
            .iter()
            .find(fits)
            .expect("a SubShader for the pipeline")
    }
}

impl SubShader {
    pub fn queue(&self) -> u32 {
        let tag = &self.tags["Queue"];
        let (name, offset) = tag.split_once('+').unwrap_or((tag, "0"));
        let base = match name {
            "Geometry" => 2000,
            "AlphaTest" => 2450,
            _ => panic!("the rig does not know the queue {name}"),
        };
        base + offset.parse::<u32>().expect("a queue offset")
    }
}

fn quoted(text: &str) -> Vec<&str> {
    text.split('"').skip(1).step_by(2).collect()
}

fn pairs(words: &[&str]) -> BTreeMap<String, String> {
    words
        .chunks(2)
        .map(|pair| (pair[0].to_owned(), pair[1].to_owned()))
        .collect()
}

/// `[Drawer] _Name ("Label", Kind) = default`
fn property(line: &str) -> Option<Property> {
    let (head, rest) = line.split_once(" (\"")?;
    let (label, rest) = rest.split_once("\", ").expect("a label");
    let (kind, default) = rest.split_once(") = ").expect("a default");
    Some(Property {
        name: head.rsplit(' ').next()?.to_owned(),
        label: label.to_owned(),
        kind: kind.split('(').next()?.to_owned(),
        default: default
            .trim_matches(['(', ')', '"', '{', '}', ' '])
            .to_owned(),
    })
}
