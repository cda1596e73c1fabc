using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using static Inkhull.ShaderNames;

namespace Inkhull.Editor.Tests
{
    /// <summary>Runs each command on the real characters, which are not part of the project.</summary>
    [Category("Corpus")]
    public class CharacterCorpusTests : CharacterStandInTest
    {
        // Each material's shader after Set Up Toon Character, its queue, its features and its line in millimetres,
        // and what Add Outline Only does with it. The values are read off the saved files.
        private static readonly Dictionary<string, (string Name, string Toon, string OutlineOnly)[]> Expected =
            new Dictionary<string, (string, string, string)[]>
            {
                ["Vita"] = new[]
                {
                    ("F00_000_00_EyeExtra_01_EYE", "Toon 3000 blend normal matcap", "see-through"),
                    ("F00_000_00_EyeHighlight_00_EYE", "Toon 3000 blend normal matcap", "see-through"),
                    ("F00_000_00_EyeIris_00_EYE", "Toon 2450 clip normal matcap", "stays off"),
                    ("F00_000_00_EyeWhite_00_EYE", "Toon 2000 normal matcap", "stays off"),
                    ("F00_000_00_FaceBrow_00_FACE", "Toon 3000 blend normal matcap", "see-through"),
                    ("F00_000_00_FaceEyelash_00_FACE", "Toon 4500 blend normal matcap", "see-through"),
                    ("F00_000_00_FaceEyeline_00_FACE", "Toon 3000 blend normal matcap", "see-through"),
                    ("F00_000_00_FaceMouth_00_FACE", "Toon 2000 normal matcap", "stays off"),
                    ("F00_000_00_Face_00_SKIN", "Face 2000 normal matcap 0.75mm unlit masked0", "its own line"),
                    ("F00_000_HairBack_00_HAIR", "Toon 3000 blend normal emission matcap", "see-through"),
                    ("F00_000_Hair_00_HAIR_01", "Toon 2450 clip normal emission matcap", "stays off"),
                    ("F00_000_Hair_00_HAIR_02", "Toon 2450 clip normal emission matcap", "stays off"),
                    ("F00_000_Hair_00_HAIR_03", "Toon 2450 clip normal matcap", "stays off"),
                    ("F00_002_01_Shoes_01_CLOTH", "Toon 2450 clip normal matcap 0.75mm", "its own line"),
                    ("F00_002_01_Tops_01_CLOTH", "Toon 2450 clip normal matcap 0.75mm unlit", "its own line"),
                    ("F00_002_02_Body_00_SKIN", "Toon 2450 clip normal matcap 0.75mm unlit", "its own line"),
                },
                ["SeedSan"] = new[]
                {
                    ("anim_logo", "Toon 2000 scroll", "stays off"),
                    ("arm_mat", "Toon 2000 rim 1.5mm", "its own line"),
                    ("arm_plastic", "Toon 2000 matcap rim 2mm", "its own line"),
                    ("armgear_plastic", "Toon 2000 matcap rim 1mm", "its own line"),
                    ("backpack_metal", "kept hull", "added Outline"),
                    ("backpack_nm", "Toon 2000 normal 1.1mm", "added Outline"),
                    ("backpack_plastic", "Toon 2000 normal 1.1mm", "added Outline"),
                    ("body_bake", "Face 2000 1.1mm masked1", "its own line"),
                    ("body_nm", "Toon 2000 normal 1mm", "its own line"),
                    ("eye", "Toon 2000", "stays off"),
                    ("eye_trans", "Toon 3000 blend", "see-through"),
                    ("glass", "kept", "see-through"),
                    ("green_emit", "Toon 2000 emission 1.1mm", "added Outline"),
                    ("hair", "Toon 2000 0.5mm masked1", "its own line"),
                    ("huku_bake", "Toon 2000 normal 1.5mm", "its own line"),
                    ("robo_face", "kept", "stays off"),
                    ("wear_metal", "kept hull", "added Outline"),
                },
            };

        [TestCase("Vita"), TestCase("SeedSan")]
        public void SetUpToonCharacterCarriesEveryLookOrKeepsTheMaterial(string name)
        {
            (CharacterSetup setup, Dictionary<string, Material> sources, List<(Material Body, Material Hull)> results) =
                Run(name, SetupKind.Toon, "toon");
            Assert.AreEqual(Expected[name].Select(row => $"{row.Name}: {row.Toon}").ToArray(),
                results.Select(each => $"{each.Body.name}: {Outcome(each)}").ToArray());
            foreach ((Material body, Material _) in results)
            {
                StringAssert.StartsWith(InkhullMaterials.IsOurs(body) ? "Converted." : "Keeps its shader, because",
                    setup.Summary[body.name]);
                AssertSameLook(sources[body.name], body);
            }
            if (name == "SeedSan")
            {
                StringAssert.Contains("an expression or an animation drives", setup.Summary["robo_face"]);
            }
        }

        [TestCase("Vita"), TestCase("SeedSan")]
        public void AddOutlineOnlyAddsALineOnlyWhereThereIsNoneAndNothingBlends(string name)
        {
            (CharacterSetup setup, Dictionary<string, Material> sources, List<(Material Body, Material Hull)> results) =
                Run(name, SetupKind.OutlineOnly, "outline");
            Assert.AreEqual(Expected[name].Select(row => (sources[row.Name], row.OutlineOnly == "added Outline")).ToArray(),
                results.Select(each => (each.Body, each.Hull != null)).ToArray());
            foreach ((string material, string _, string said) in Expected[name])
            {
                StringAssert.Contains(said, setup.Summary[material]);
            }
        }

        private static (CharacterSetup, Dictionary<string, Material>, List<(Material, Material)>) Run(
            string name, SetupKind kind, string export)
        {
            GameObject root = new RealCharacter(name).Root;
            List<Renderer> renderers = RendererMeshes.Under(new[] { root });
            List<Mesh> meshes = renderers.ConvertAll(RendererMeshes.Get);
            Dictionary<string, Material> sources = renderers.SelectMany(renderer => renderer.sharedMaterials).Distinct()
                .ToDictionary(material => material.name);
            CharacterSetup setup = CharacterSetup.Run(root, kind);

            List<(Material Body, Material Hull)> results = renderers.Zip(meshes, BodiesAndHulls).SelectMany(each => each).Distinct()
                .OrderBy(each => each.Body.name, System.StringComparer.Ordinal).ToList();
            GalleryExport.Write($"{name}.{export}", results);
            // Vita's lines are all MToon's own, or off.
            Assert.AreEqual(name == "Vita" && kind == SetupKind.OutlineOnly ? new[] { "No line was added or changed" } : new string[0],
                setup.Summary.Notes.Select(note => note.Split('.')[0]).ToArray(), setup.Summary.ToString());
            foreach ((Renderer renderer, Mesh source) in renderers.Zip(meshes, (a, b) => (a, b)))
            {
                Mesh baked = RendererMeshes.Get(renderer);
                Assert.Less(
                    source.normals.Zip(baked.normals, (a, b) => a == Vector3.zero ? 0 : Vector3.Distance(a.normalized, b.normalized)).Max(),
                    1e-5f, "Only missing normals may change.");
                foreach (BakeSettings channel in renderer.sharedMaterials.Select(MaterialSwitch.Reads).OfType<BakeSettings>().Distinct())
                {
                    Assert.IsNotNull(ChannelProbe.Find(baked, channel), $"{renderer.name} has no bake where its materials read one.");
                }
            }
            return (setup, sources, results);
        }

        private static IEnumerable<(Material Body, Material Hull)> BodiesAndHulls(Renderer renderer, Mesh source)
        {
            (Mesh baked, Material[] all) = (RendererMeshes.Get(renderer), renderer.sharedMaterials);
            HashSet<int>[] drawn = Enumerable.Range(0, all.Length)
                .Select(slot => new HashSet<int>(baked.GetIndices(Mathf.Min(slot, baked.subMeshCount - 1)))).ToArray();
            return Enumerable.Range(0, source.subMeshCount).Select(submesh =>
                (all[submesh],
                    all.Where((_, slot) => slot >= source.subMeshCount && drawn[slot].IsSupersetOf(drawn[submesh])).SingleOrDefault()));
        }

        private static string Outcome((Material Body, Material Hull) result)
        {
            (Material body, Material hull) = result;
            if (!InkhullMaterials.IsOurs(body))
            {
                return hull == null ? "kept" : "kept hull";
            }
            bool line = InkhullMaterials.DrawsOutline(body), metres = body.GetFloat(OutlineWidthMode) == WidthInMetres;
            (bool On, string Word)[] words =
            {
                (true, $"{body.shader.name.Split('/')[1]} {body.renderQueue}"), (body.AnyOn(SurfaceBlend), "blend"),
                (body.AnyOn(AlphaClip), "clip"),
                (body.AnyOn(NormalMapEnabled), "normal"), (body.AnyOn(EmissionEnabled), "emission"), (body.AnyOn(MatcapEnabled), "matcap"),
                (body.AnyOn(RimEnabled), "rim"), (body.AnyOn(UvAnimEnabled), "scroll"), (body.AnyOn(VertexColorMode), "paint"),
                (line, System.FormattableString.Invariant($"{body.GetFloat(OutlineWidth) * 1000:0.###}{(metres ? "mm" : "?")}")),
                (line && !body.AnyOn("_OutlineLightingMix"), "unlit"),
                (body.GetTexture(OutlineWidthMap) != null, $"masked{body.GetFloat(OutlineWidthChannel)}"), (hull != null, "hull"),
            };
            return string.Join(" ", words.Where(word => word.On).Select(word => word.Word));
        }

        private static void AssertSameLook(Material source, Material result)
        {
            if (!InkhullMaterials.IsOurs(result))
            {
                Assert.AreSame(source, result);
                return;
            }
            (string Ours, string[] Theirs)[] textures =
            {
                (BaseMap, new[] { "_MainTex" }), ("_ShadeTex", new[] { "_ShadeTex", "_ShadeTexture" }), ("_BumpMap", new[] { "_BumpMap" }),
                ("_EmissionMap", new[] { "_EmissionMap" }), ("_MatcapTex", new[] { "_MatcapTex", "_SphereAdd" }),
                ("_ShadingShiftTex", new[] { "_ShadingShiftTex" }),
                (OutlineWidthMap, new[] { "_OutlineWidthTex", "_OutlineWidthTexture" }),
            };
            foreach ((string ours, string[] theirs) in textures)
            {
                Assert.AreSame(source.TextureOf(theirs), result.GetTexture(ours), $"{source.name} {ours}");
            }
            Assert.AreEqual((source.GetColor("_Color"), source.FloatOf("_CullMode", "_M_CullMode") ?? 2),
                (result.GetColor(BaseColor), result.GetFloat(Cull)));
            foreach (string color in new[]
            {
                ShadeColor, "_OutlineColor", "_RimColor", "_EmissionColor"
            }.Where(_ => MToonLook.Reads(source)))
            {
                Assert.AreEqual(source.GetColor(color), result.GetColor(color), $"{source.name} {color}");
            }
            Assert.AreEqual(InkhullMaterials.Uses(result, Face), result.TextureOf(FaceMap) != null);
        }
    }
}
